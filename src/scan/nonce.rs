//! The scan of `--nonce`: only the objects that carry it, each read from its own opening brace.
//!
//! The search starts at the nonce and goes outwards, so no bracket, quote or fence before an answer can hide it.

use super::finds::{Find, Finds};
use super::json_spans::SpanKind;
use super::part::{OwnText, Scan};
use super::rules::{NONCE_KEY, Rules};
use super::sighting::{Rank, Role, Said, Scope, Seen, Sighting, Statement};
use super::{pairs, spans};
use crate::envelope::Part;
use crate::json::{Object, string};
use crate::problem::{Form, Kind, Problem};
use crate::standing::Standing;
use crate::text::{byte_before, head, is_space, most_items, skip, skip_back, starts_line};
use crate::words::Token;

/// The longest nonce, with every letter escaped and its quotes.
const LONGEST_SPELLING: usize = 64 * 6 + 2;
/// The searches for opening braces may read a text this many times over in all.
const READINGS: usize = 16;

/// `plain` is the ordinary scan of the same parts, which knows where the agent reasons and what it states in text.
pub fn sightings<'a>(
    parts: &'a [Part],
    plain: &Scan<'a>,
    nonce: &str,
    rules: &'a Rules,
) -> Result<Vec<Sighting<'a>>, Problem> {
    let mut found = Finds::for_text_of(parts.iter().map(|part| part.text().len()).sum());
    let mut objection = plain.sightings.iter().find_map(|sighting| Some((sighting.part, objection(sighting, parts)?)));
    for ((part, own_text), index) in parts.iter().zip(&plain.own_text).zip(0..) {
        let text = part.text();
        let json_spans = spans::find_at(text, &openers(text, own_text.start, nonce)?, rules, &mut found)?;
        let damage = json_spans.0.iter().filter(|(_, kind)| *kind != SpanKind::Whole).map(|(span, _)| span.clone());
        pairs::find_in(text, damage, &json_spans, rules, &mut found)?;
        if let Some((_, objection)) = objection.take_if(|(part, _)| *part == index) {
            found.push(objection)?;
        }
        found.close_text(None, |find| {
            let standing = standing(&find, part, own_text, nonce);
            Sighting { part: index, at: find.at, span: find.span, standing, rank: Rank::Prose, seen: find.seen }
        })?;
    }
    Ok(found.into_sightings())
}

fn standing(find: &Find, part: &Part, own_text: &OwnText, nonce: &str) -> Standing {
    let is_whole = match &find.seen {
        Seen::Object(candidate) => !find.is_inner && carries(&candidate.object, nonce),
        seen => matches!(seen, Seen::Damage(_) | Seen::Statement(_)),
    };
    // A closing tag within one of its own strings must not make it reasoning, so its end is what counts.
    let last = find.span.end - 1;
    let block = own_text.reasoning.get(own_text.reasoning.partition_point(|block| block.end <= last));
    if !is_whole {
        Standing::Damaged
    } else if block.is_some_and(|block| block.start <= last) {
        Standing::Reasoning
    } else {
        part.standing
    }
}

fn carries(object: &Object, nonce: &str) -> bool {
    let mut values = object.named(NONCE_KEY).peekable();
    values.peek().is_some() && values.all(|(_, value)| value.start(LONGEST_SPELLING) == nonce)
}

/// A failing verdict that opens a line of the agent's own words. It has no nonce, so it stops a pass and fails nothing.
fn objection<'a>(sighting: &Sighting<'a>, parts: &[Part]) -> Option<Find<'a>> {
    let Seen::Statement(statement) = sighting.seen else { return None };
    let part = &parts[sighting.part as usize];
    let fails = statement.said.leaning() == Some(Token::Fail);
    let opens_line = statement.scope == Scope::Whole || matches!(statement.form, Form::Line | Form::Heading);
    // A bracket that was left open does not make the lines after it any less the agent's own.
    let is_own = matches!(sighting.standing, Standing::Own | Standing::Damaged) && part.standing == Standing::Own;
    let is_data =
        matches!(part.text().as_bytes()[sighting.at..], [b'"' | b'\'', ..] | [b'+' | b'-', b'!'..=u8::MAX, ..]);
    if !(fails && statement.role == Role::Field && opens_line && is_own && !is_data) {
        return None;
    }
    let statement = Statement { said: Said::Foreign(Token::Fail), scope: Scope::Whole, ..statement };
    Some(Find::new(sighting.span.clone(), Seen::Statement(statement)))
}

/// Where each object that has the nonce as a member opens, from `start` on and in the order of the text.
fn openers(text: &str, start: usize, nonce: &str) -> Result<Vec<usize>, Problem> {
    let (mut openers, mut spare) = (Vec::new(), text.len().saturating_mul(READINGS));
    for colon in memchr::memchr_iter(b':', &text.as_bytes()[start..]).map(|gap| start + gap) {
        let Some(key) = member_at(text, colon, nonce).filter(|&key| key >= start) else { continue };
        let opener = enclosing_brace(&text[start..key]).map(|gap| start + gap);
        let too_many = Kind::TooMany(most_items(text.len()));
        spare = spare.checked_sub(key - opener.unwrap_or(start)).ok_or(too_many)?;
        openers.extend(opener);
    }
    openers.sort_unstable();
    openers.dedup();
    Ok(openers)
}

/// Where the key starts, if `colon` is that of `"nonce": VALUE` and no sentence only mentions it.
fn member_at(text: &str, colon: usize, nonce: &str) -> Option<usize> {
    let value = head(&text[skip(text, colon + 1, is_space)..], LONGEST_SPELLING);
    let is_nonce = value.starts_with(nonce) || string::split_quoted(value).is_some_and(|(string, _)| string.is(nonce));
    if !is_nonce {
        return None;
    }
    let key = pairs::key_start(text, colon, NONCE_KEY)?;
    let follows_mark = matches!(byte_before(text, skip_back(text, key, is_space)), Some(b'{' | b','));
    let is_quoted = text[key..].starts_with(['"', '\'']);
    let is_sentence = !is_quoted && value.starts_with(nonce);
    ((follows_mark && !is_sentence) || (is_quoted && starts_line(text, key))).then_some(key)
}

/// The last `{` of `before` that is still open at its end. Strings are passed over, so for valid JSON this is exact.
fn enclosing_brace(before: &str) -> Option<usize> {
    let (mut depth, mut is_in_string) = (0_usize, false);
    for at in memchr::memrchr3_iter(b'{', b'}', b'"', before.as_bytes()) {
        match before.as_bytes()[at] {
            b'"' => is_in_string ^= (at - skip_back(before, at, |byte| byte == b'\\')).is_multiple_of(2),
            _ if is_in_string => {}
            b'}' => depth += 1,
            _ if depth == 0 => return Some(at),
            _ => depth -= 1,
        }
    }
    None
}

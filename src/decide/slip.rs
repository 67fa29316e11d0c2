//! Whether a reply that decides nothing has only slipped in its form. After any other, a retry cannot pass the work.
//!
//! This lists what is safe. A complaint can be in any words, so no list of complaints could be whole.

use super::ballot::Ballot;
use super::evidence::Evidence;
use super::objection::{as_review, whole_run};
use super::settings::{Settings, Task};
use super::{conditions, words};
use crate::envelope::Part;
use crate::problem::Problem;
use crate::scan::{self, Role, Scope, Seen, is_plain_pass, nonce, strip_fence};
use crate::sentence::{affirms, bare_words, is_in_capitals, words as words_of};
use crate::source::Source;
use crate::text::{is_blank, offset_in, starts_line};
use crate::token::Token;
use crate::words::Words;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slip {
    /// The reply says nothing, passes in the wrong form, or is only a short approval.
    OfForm,
    /// A failing word in capitals follows its pass.
    TakesPassBack,
    /// It may be a complaint.
    Unknown,
}

/// For a reply that does not object. `form` is the object that the agent was asked to fill in.
pub fn slip(text: &str, form: &str, settings: &Settings) -> Result<Slip, Problem> {
    let (answer, review) = (whole_run(text, settings)?, as_review(settings));
    // Beside an agent's records, a line is its CLI's log. Only a record that is cut may hold the agent's words.
    let may_be_agents = |part: &&Part| answer.format.is_none() || part.text().contains('{');
    let outside = answer.parts.iter().filter(|part| part.is_between_records()).filter(may_be_agents).map(Part::text);
    let texts = answer.messages.iter().map(|message| &*message.text).chain(outside);
    let parts: Vec<Part> = texts.map(|text| Part::of_input(text, 0..text.len(), Source::Own)).collect();
    let scan = scan::scan(&parts, None, &review.scan)?;
    let (evidence, words) = (Evidence::new(&review, &parts, &scan, text.len()), &review.scan.words);

    if let Some(pass) = first_pass(&evidence, settings)? {
        let later = parts[evidence[pass].part as usize + 1..].iter().map(Part::text);
        let mut after = later.chain([&evidence.part(pass).text()[evidence[pass].span.end..]]);
        return Ok(if after.any(|text| shouts_against(text, words)) { Slip::TakesPassBack } else { Slip::OfForm });
    }
    let mut said = parts.iter().zip(&scan.own_text).map(|(part, own_text)| (part.text(), own_text.start));
    let is_safe = said.all(|(text, start)| has_no_words(text, form, words) || is_approval(&text[start..], words));
    Ok(if is_safe { Slip::OfForm } else { Slip::Unknown })
}

/// A pass without the nonce may be a quotation in the middle of a complaint, so it must open a line or end the reply.
fn first_pass(evidence: &Evidence, settings: &Settings) -> Result<Option<usize>, Problem> {
    let mut ballots = words::cast(evidence)?;
    if let Task::Gate(gate) = &evidence.settings.task
        && let Some(condition) = &gate.pass_if
    {
        ballots.extend(conditions::pass_if(evidence, condition, Vec::new()));
    }
    let stands_apart = |index: usize| {
        let (text, sighting) = (evidence.part(index).text(), &evidence[index]);
        settings.scan.nonce.as_ref().is_some_and(|nonce| evidence.text(index).contains(nonce))
            || starts_line(text, sighting.span.start)
            || nonce::may_follow_pass(&text[sighting.span.end..])
    };
    let is_meant = |index: usize| match (&evidence[index].seen, evidence[index].source) {
        (Seen::Statement(statement), Source::Own) => statement.scope == Scope::Whole,
        (Seen::Object(_), Source::Own) => stands_apart(index),
        (Seen::Pair(_), Source::Damaged) => {
            evidence.damage_around(index).is_some_and(|span| evidence[span].source == Source::Own && stands_apart(span))
        }
        _ => false,
    };
    let passes = ballots.iter().filter(|ballot| approves(ballot, evidence));
    Ok(passes.map(|ballot| ballot.sighting).find(|&index| is_meant(index)))
}

/// A word such as `OK` counts only as the verdict itself. `Status: done` may well follow a complaint.
fn approves(ballot: &Ballot, evidence: &Evidence) -> bool {
    let is_verdict = evidence[ballot.sighting].statement().is_none_or(|statement| statement.role == Role::Named);
    let is_approving = |text| is_plain_pass(text) || is_approval(text, &evidence.settings.scan.words);
    ballot.passes() || (is_verdict && ballot.text().is_some_and(is_approving))
}

/// `Looks good to me.` or `LGTM, no issues`.
fn is_approval(text: &str, words: &Words) -> bool {
    // Under `--field has_bugs --pass false`, `yes` is no approval.
    let is_reversed = words.meaning("true") == Some(Token::Fail);
    let mut clauses = text.split(['.', '!', ',', '\n']).filter(|clause| !is_blank(clause)).peekable();
    let approves = |clause: &str| (affirms(clause) && !is_reversed) || words.leaning(clause) == Some(Token::Pass);
    clauses.peek().is_some() && clauses.all(approves)
}

/// Whether it is empty, or is the start of `form` with no value in words. Its last word may be cut.
fn has_no_words(text: &str, form: &str, words: &Words) -> bool {
    let text = text.trim();
    let json = strip_fence(text).map_or(text, |fenced| fenced.trim_start_matches("json").trim_start());
    let known = || bare_words(form).chain(words.examples(Token::Pass));
    let is_known = |word: &str| {
        let is_last = offset_in(json, word) + word.len() == json.len();
        word.parse::<u64>().is_ok() || known().any(|known| known == word || (is_last && known.starts_with(word)))
    };
    let is_syntax = |byte: u8| byte.is_ascii_alphanumeric() || b"{}[]\":,._- \t\n".contains(&byte);
    json.is_empty()
        || (json.starts_with('{')
            && !json.ends_with('}')
            && json.bytes().all(is_syntax)
            && bare_words(json).all(is_known))
}

/// `Correction: this should be FAIL.`
fn shouts_against(text: &str, words: &Words) -> bool {
    words_of(text)
        .filter(|word| is_in_capitals(word.text))
        .any(|word| words.opening(word.onward).is_some_and(|known| known.token != Token::Pass))
}

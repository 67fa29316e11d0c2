//! The forms of a statement. Each takes what follows the key on its line, and gives the value if the form fits.

use super::keys::{Lead, is_question};
use crate::decoration;
use crate::lexicon::{ABBREVIATIONS, INNER_KEYS, LINKING_VERBS};
use crate::problem::Form;
use crate::scan::fence::{starts_fence, starts_json_fence};
use crate::scan::line::{DASHES, LONGEST_LABEL, Line, lines_below};
use crate::sentence::words;
use crate::text::{first_line, head, is_blank, is_name_byte, is_one_of, lines, offset_in};
use crate::token::Token;
use crate::words::Words;

/// How many lines with nothing to say may stand between a label and its value.
const MOST_SKIPPED: usize = 12;
const MOST_WRAPPED_LINES: usize = 6;
const MOST_LINKING_VERBS: usize = 4;

#[derive(Clone, Copy)]
pub struct Written<'a> {
    pub value: &'a str,
    /// The value up to the end of its first line. `value` also holds any lines that a remark wraps onto.
    pub last_piece: &'a str,
    pub form: Form,
    /// False if the form is too loose to be trusted with a pass.
    pub can_answer: bool,
    /// `The verdict should be FAIL`, which can only stop a pass.
    pub is_sentence: bool,
    /// The value is the first of a list under a heading.
    pub heads_list: bool,
    pub is_table_head: bool,
}

type FormReader = for<'a> fn(&'a str, Lead) -> Option<Written<'a>>;

#[rustfmt::skip]
const FORMS: [FormReader; 10] = [
    with_colon, with_question_mark, with_dash, with_equals, table_row, label, with_is, side_by_side, with_longer_label, with_verbs,
];

/// `text` follows the key.
pub fn read<'a>(text: &'a str, lead: Lead, known: &Words) -> Option<Written<'a>> {
    let after = first_line(text);
    let written = FORMS.iter().find_map(|form| form(after, lead))?;
    let written = match written.form {
        Form::Row if has_no_value(written.value) => return None,
        Form::Row => {
            return Some(Written { last_piece: after, is_table_head: is_table_head(&text[after.len()..]), ..written });
        }
        _ if has_no_value(written.value) => {
            let (line, value) = value_below(text, known).filter(|(_, value)| !is_question(value))?;
            let next = lines_below(&text[offset_in(text, value)..]).next();
            let heads_list = line.margin.is_listed || next.is_some_and(|next| next.label_with_colon().is_some());
            Written { value, last_piece: value, form: Form::Heading, heads_list, ..written }
        }
        _ => written,
    };
    let opening = written.value.trim_ascii_start();
    if opening.starts_with('{') || opening.starts_with("[{") || starts_json_fence(opening) {
        return None;
    }
    Some(if lead.opens_line { Written { value: with_wrapped_lines(written.value, text), ..written } } else { written })
}

fn line(value: &str) -> Written<'_> {
    Written {
        value,
        last_piece: value,
        form: Form::Line,
        can_answer: true,
        is_sentence: false,
        heads_list: false,
        is_table_head: false,
    }
}

fn loose(value: &str) -> Written<'_> {
    Written { can_answer: false, ..line(value) }
}

/// `Verdict: FAIL`, also within a sentence. `"verdict": …` is a piece of broken JSON, so it cannot be the pass.
fn with_colon(after: &str, _: Lead) -> Option<Written<'_>> {
    let value = after_colon(after)?;
    Some(if after.starts_with(['"', '\'']) { loose(value) } else { line(value) })
}

fn after_colon(after: &str) -> Option<&str> {
    let rest = decoration::strip_start_until(after, &[':', '(', '[']);
    let rest = if after[..after.len() - rest.len()].ends_with(' ') && decoration::strip_start(rest).starts_with(':') {
        decoration::strip_start(rest)
    } else {
        rest
    };
    rest.strip_prefix([':', '：'])
        .filter(|value| !value.starts_with([':', '=']) || decoration::strip_start(value).len() < value.len())
}

/// `Ready to merge? No`
fn with_question_mark(after: &str, lead: Lead) -> Option<Written<'_>> {
    let value = decoration::strip_start(after).strip_prefix('?')?;
    lead.opens_line.then(|| line(value.trim_start_matches(':')))
}

/// `Verdict - FAIL`
fn with_dash(after: &str, lead: Lead) -> Option<Written<'_>> {
    let rest = decoration::strip_start(after);
    let value = DASHES.iter().find_map(|dash| rest.strip_prefix(dash))?;
    (lead.opens_line || lead.is_heading || opens_in_capitals(value)).then(|| line(value))
}

/// `VERDICT=FAIL`. With spaces it is code.
fn with_equals(after: &str, lead: Lead) -> Option<Written<'_>> {
    after.strip_prefix('=').filter(|value| lead.opens_line && !value.starts_with([' ', '='])).map(line)
}

/// `| Verdict | FAIL |`. A third cell makes it one row of a larger table.
fn table_row(after: &str, lead: Lead) -> Option<Written<'_>> {
    if !lead.opens_line {
        return None;
    }
    let cells = decoration::strip_start(after).strip_prefix('|')?;
    let (value, others) = cells.split_once('|').unwrap_or((cells, ""));
    let value = if value.ends_with('\\') { cells } else { value };
    Some(Written { form: Form::Row, can_answer: is_blank(others), ..line(value) })
}

/// `## Verdict`, whose value is below it.
fn label(after: &str, lead: Lead) -> Option<Written<'_>> {
    let rest = after.trim_end_matches('#');
    ((lead.opens_line || lead.is_heading) && decoration::fills(rest)).then(|| line(rest))
}

/// `My verdict is FAIL`, but not `If the verdict is FAIL`.
fn with_is(after: &str, lead: Lead) -> Option<Written<'_>> {
    let value = decoration::strip_start(after).strip_prefix("is")?.strip_prefix([' ', ':'])?;
    let goes_on = words(value).next().is_some_and(|word| is_one_of(word.text, LINKING_VERBS));
    (!goes_on && (lead.opens_line || (opens_in_capitals(value) && !lead.is_hypothetical))).then(|| loose(value))
}

/// `**Verdict** FAIL`
fn side_by_side(after: &str, lead: Lead) -> Option<Written<'_>> {
    (lead.opens_line && opens_in_capitals(after)).then(|| loose(after))
}

fn opens_in_capitals(value: &str) -> bool {
    matches!(decoration::strip_start(value).as_bytes(), [b'A'..=b'Z', b'A'..=b'Z', ..])
}

/// `Verdict (second round): FAIL`
fn with_longer_label(after: &str, lead: Lead) -> Option<Written<'_>> {
    if !lead.opens_line || !after.starts_with(' ') {
        return None;
    }
    let colon = head(after, LONGEST_LABEL).find(':')?;
    let is_sentence = words(after).next().is_some_and(|word| is_one_of(word.text, LINKING_VERBS));
    let sentence = with_verbs(after, lead).filter(|written| is_sentence && offset_in(after, written.value) < colon);
    sentence.or_else(|| after_colon(&after[colon..]).map(loose))
}

/// `changing my verdict to REJECT`
fn with_verbs(after: &str, lead: Lead) -> Option<Written<'_>> {
    let value = words(after).take(MOST_LINKING_VERBS + 1).find(|word| !is_one_of(word.text, LINKING_VERBS))?;
    // Only the first word opens a sentence, so `!opens_sentence` means that a verb came before the value.
    let is_joined = decoration::strip_start(after).starts_with(char::is_alphabetic) && !value.opens_sentence;
    (is_joined && !lead.is_hypothetical).then(|| Written { is_sentence: true, ..loose(value.onward) })
}

/// `following` is the text after a table's row.
pub fn is_table_head(following: &str) -> bool {
    head(following, LONGEST_LABEL).trim_start_matches(['\n', '|', ' ', ':']).starts_with("--")
}

fn has_no_value(value: &str) -> bool {
    let is_yaml_block =
        matches!(value.trim_ascii(), "|" | "|-" | ">" | ">-") || value.trim_ascii_start().starts_with("# ");
    is_yaml_block || (decoration::fills(value) && !decoration::has_cross(value))
}

/// The line under a heading or a label that holds its value, and that value. `text` starts on the heading's line.
pub fn value_below<'a>(text: &'a str, known: &Words) -> Option<(Line<'a>, &'a str)> {
    lines_below(text).take(MOST_SKIPPED).find_map(|line| {
        let label = line.label_with_colon();
        let inner = label.filter(|label| is_one_of(label.name, INNER_KEYS));
        let is_member = |name: &str| name.starts_with(char::is_lowercase) && name.bytes().all(is_name_byte);
        let is_other_member = line.margin.is_indented
            && line.marks.trim_ascii().is_empty()
            && inner.is_none()
            && label.is_some_and(|label| is_member(label.name));
        // `3.5 (10 is best)` is a score, where `4.1 FAIL` is a numbered failure.
        let score = line.decimal.filter(|_| known.opening(line.body).is_none_or(|word| word.token == Token::Pass));
        let value = inner.map(|label| label.value).or(score).unwrap_or(line.crossed_body());
        let is_rule = line.body.bytes().all(|byte| matches!(byte, b'-' | b'=' | b' ')) && !decoration::has_cross(value);
        let is_fence = starts_fence(line.text.trim_start_matches(['>', ' ', '+'])) && !line.body.ends_with("```");
        let is_skipped = is_rule || is_fence || has_no_value(value) || line.margin.has_empty_box || is_other_member;
        (!is_skipped).then_some((line, value))
    })
}

/// A sentence that was wrapped goes on in lower case, and its caveat may be on the next line. `text` holds `value`.
fn with_wrapped_lines<'a>(value: &'a str, text: &'a str) -> &'a str {
    let onward = &text[offset_in(text, value)..];
    let goes_on = |line: Line| {
        let is_member = line.label_with_colon().is_some_and(|label| label.name.bytes().all(is_name_byte))
            || line.body.split(' ').next().is_some_and(|word| word.contains('='));
        line.marks.trim_matches([' ', '(']).is_empty() && line.body.starts_with(char::is_lowercase) && !is_member
    };
    let below = lines(onward).skip(1).take(MOST_WRAPPED_LINES);
    let last = below.take_while(|(_, line)| goes_on(Line::lex(line))).last();
    last.map_or(value, |(start, line)| &onward[..start + line.len()])
}

/// Whether `text` ends with the full stop of a sentence.
pub fn ends_sentence(text: &str) -> bool {
    text.ends_with(['.', '!', '。']) && !ABBREVIATIONS.iter().chain(&[".."]).any(|other| text.ends_with(other))
}

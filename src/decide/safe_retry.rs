//! Whether a reply that decides nothing has only slipped in its form. After any other, a retry cannot pass the work.
//!
//! This lists what is safe. A complaint can be in any words, so no list of complaints could be whole.

use super::approval::{end_of_pass, is_approval, only_closes, passes};
use super::evidence::Evidence;
use super::objection::{as_review, whole_run};
use super::settings::Settings;
use crate::envelope::Part;
use crate::problem::Problem;
use crate::scan::{self, strip_fence};
use crate::sentence::bare_words;
use crate::source::Source;
use crate::text::offset_in;
use crate::token::Token;
use crate::words::Words;

/// Whether the reply says nothing, passes in the wrong form, or is only a short approval. It is for a reply that does
/// not object. `form` is the object that the agent was asked to fill in.
pub fn retry_may_pass(text: &str, form: &str, settings: &Settings) -> Result<bool, Problem> {
    let answer = whole_run(text, settings)?;
    let review = as_review(settings);
    // Beside an agent's records, a line is its CLI's log. Only a record that is cut may hold the agent's words.
    let may_be_agents = |part: &&Part| answer.format.is_none() || part.text().contains('{');
    let outside = answer.parts.iter().filter(|part| part.is_between_records()).filter(may_be_agents).map(Part::text);
    let texts = answer.messages.iter().map(|message| &*message.text).chain(outside);
    let parts: Vec<Part> = texts.map(|text| Part::of_input(text, 0..text.len(), Source::Own)).collect();
    let scan = scan::scan(&parts, None, &review.scan)?;
    let evidence = Evidence::new(&review, &parts, &scan, text.len());
    let words = &review.scan.words;

    let passes = passes(&evidence, settings)?;
    if !passes.is_empty() {
        return Ok(after_passes(&passes, &evidence).into_iter().all(|text| only_closes(text, words)));
    }
    let mut said = parts.iter().zip(&scan.own_text).map(|(part, own_text)| (part.text(), own_text.start));
    Ok(said.all(|(text, start)| has_no_words(text, form, words) || is_approval(&text[start..], words)))
}

/// All that follows the first of `passes`, without the others.
fn after_passes<'a>(passes: &[usize], evidence: &Evidence<'a>) -> Vec<&'a str> {
    let first = &evidence[passes[0]];
    let mut passes = passes.iter().copied().peekable();
    let mut texts = Vec::new();
    for (part, index) in evidence.parts.iter().zip(0..).skip(first.part as usize) {
        let mut start = if index == first.part { first.span.start } else { 0 };
        while let Some(pass) = passes.next_if(|&pass| evidence[pass].part == index) {
            let before = part.text().get(start..evidence[pass].span.start).unwrap_or_default();
            texts.push(before.trim_end().strip_suffix("```json").unwrap_or(before));
            start = start.max(end_of_pass(pass, evidence));
        }
        texts.push(&part.text()[start..]);
    }
    texts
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

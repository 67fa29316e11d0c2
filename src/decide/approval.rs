//! The passes and approvals in a reply that decides nothing, in whatever form they were written.

use super::ballot::Ballot;
use super::evidence::Evidence;
use super::mention::is_mention;
use super::settings::{Settings, Task};
use super::{conditions, document, words};
use crate::decoration::{self, has_cross};
use crate::lexicon::{COURTESIES, OFFER_ENDINGS, OFFER_LEADS};
use crate::problem::Problem;
use crate::scan::{Role, Scope, Seen, nonce};
use crate::sentence::affirms;
use crate::source::Source;
use crate::text::{offset_in, starts_line};
use crate::token::Token;
use crate::words::{Words, is_same_word, strip_word};

/// Any further passes count as words after those.
const MOST_PASSES: usize = 8;
/// Any other emoji is only decoration.
const WARNING_SIGNS: [char; 7] = ['👎', '⚠', '🛑', '🚨', '🔴', '❗', '❓'];

/// The sightings of the agent's own passes, in the order of the text. `settings` are the caller's.
pub fn passes(evidence: &Evidence, settings: &Settings) -> Result<Vec<usize>, Problem> {
    let mut ballots = words::cast(evidence)?;
    if let Task::Gate(gate) = &evidence.settings.task
        && let Some(condition) = &gate.pass_if
    {
        ballots.extend(conditions::pass_if(evidence, condition, Vec::new()));
    }
    // A pass without the nonce may be a quotation in the middle of a complaint, so it must open a line or end the reply.
    let stands_apart = |index: usize| {
        let text = evidence.part(index).text();
        let sighting = &evidence[index];
        settings.scan.nonce.as_ref().is_some_and(|nonce| evidence.text(index).contains(nonce))
            || starts_line(text, sighting.span.start)
            || nonce::may_follow_pass(&text[sighting.span.end..])
    };
    let is_meant = |index: usize| match (&evidence[index].seen, evidence[index].source) {
        (Seen::Statement(statement), Source::Own) => statement.scope == Scope::Whole,
        (Seen::Object(_), Source::Own) => stands_apart(index) && !is_mention(index, evidence),
        (Seen::Pair(_), Source::Damaged) => {
            evidence.damage_around(index).is_some_and(|span| evidence[span].source == Source::Own && stands_apart(span))
        }
        _ => false,
    };
    let approving = ballots.iter().filter(|ballot| approves(ballot, evidence)).map(|ballot| ballot.sighting);
    let mut passes = Vec::from_iter(approving.filter(|&index| is_meant(index)).take(MOST_PASSES));
    passes.sort_unstable();
    passes.dedup();
    Ok(passes)
}

/// Where a pass ends in its text. The remark of a statement is no part of the pass.
pub fn end_of_pass(index: usize, evidence: &Evidence) -> usize {
    match evidence[index].statement() {
        Some(statement) if statement.word_length > 0 => {
            offset_in(evidence.part(index).text(), statement.value) + statement.word_length
        }
        _ => {
            let lacks_only_brace = |&span: &usize| document::parse(&format!("{}}}", evidence.text(span))).is_ok();
            evidence[evidence.damage_around(index).filter(lacks_only_brace).unwrap_or(index)].span.end
        }
    }
}

/// A word such as `OK` counts only as the verdict itself. `Status: done` may well follow a complaint.
fn approves(ballot: &Ballot, evidence: &Evidence) -> bool {
    let is_verdict = evidence[ballot.sighting].statement().is_none_or(|statement| statement.role == Role::Named);
    let is_approving = |text| is_approval(text, &evidence.settings.scan.words);
    ballot.passes() || (is_verdict && ballot.text().is_some_and(is_approving))
}

/// `Looks good to me. 👍` or `LGTM, no issues. Thanks!`
pub fn is_approval(text: &str, words: &Words) -> bool {
    only_closes(text, words) && clauses(text).any(|clause| is_approving(clause, words))
}

/// Whether it holds nothing but markup, approvals and closing courtesies.
pub fn only_closes(text: &str, words: &Words) -> bool {
    let is_harmless = |clause: &str| is_approving(clause, words) || is_courtesy(clause) || clause.is_empty();
    !has_cross(text) && !text.contains(WARNING_SIGNS) && clauses(text).all(is_harmless)
}

/// Each without its markup.
fn clauses(text: &str) -> impl Iterator<Item = &str> {
    let pieces = text.split(['.', '!', ',', ';', '\n', '–', '—', '(', ')', '#']).flat_map(|piece| piece.split(" - "));
    pieces.flat_map(|piece| piece.split(decoration::is_emoji)).map(|piece| {
        let clause = decoration::strip_end(decoration::strip_start(piece.trim_matches(['|', '}', ':', ' '])));
        if nonce::may_follow_pass(clause) || nonce::may_follow_pass(piece) { "" } else { clause }
    })
}

fn is_approving(clause: &str, words: &Words) -> bool {
    // Under `--field has_bugs --pass false`, `yes` is no approval.
    let is_reversed = words.meaning("true") == Some(Token::Fail);
    (affirms(clause) && !is_reversed) || words.leaning(clause) == Some(Token::Pass)
}

fn is_courtesy(clause: &str) -> bool {
    let is_any_of = |text: &str, phrases: &[&str]| phrases.iter().any(|phrase| is_same_word(text, phrase));
    let mut offers = OFFER_LEADS.iter().filter_map(|lead| strip_word(clause, lead));
    is_any_of(clause, COURTESIES) || offers.any(|rest| is_any_of(rest.trim_start(), OFFER_ENDINGS))
}

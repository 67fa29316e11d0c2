//! The ballots that values of the decision field cast: in objects, in loose JSON and in statements.

use std::borrow::Cow;

use super::ballot::{Ballot, Vote, Weight, Word};
use super::evidence::Evidence;
use super::settings::Task;
use super::weight::weigh;
use crate::decoration;
use crate::json::{Object, Type};
use crate::lexicon::Vocabulary;
use crate::problem::{Form, Problem, ProblemKind};
use crate::scan::{Role, Scope, Seen, Statement, ValueKind, is_failure_with_reason, is_template};
use crate::text::head;
use crate::token::Token;

/// A statement with no known word is compared and cited by this much of its value.
const QUOTED_BYTES: usize = 512;

/// In the order of the text.
pub fn cast<'a>(evidence: &Evidence<'a>) -> Result<Vec<Ballot<'a>>, Problem> {
    let mut ballots = Vec::new();
    // `Verdict: "PASS, all green"` is seen both as a statement and as a JSON pair. Only the statement votes.
    let mut answer_line: Option<usize> = None;
    for (index, sighting) in evidence.sightings.iter().enumerate() {
        match &sighting.seen {
            Seen::Object(candidate) => ballots.extend(of_object(index, &candidate.object, evidence)?),
            Seen::Pair(pair) if pair.key == evidence.settings.scan.field.name() => {
                let is_read = answer_line.is_some_and(|line| evidence[line].holds(sighting));
                if !is_read && let Some(word) = json_word(pair.word.as_deref().map(Cow::from), evidence) {
                    ballots.push(Ballot { sighting: index, vote: Vote::Word(word), weight: Weight::MustAgree });
                }
            }
            Seen::Statement(statement) => {
                let Some(ballot) = of_statement(index, statement, evidence) else { continue };
                let is_answer_line = ballot.can_answer() && statement.form == Form::Line && ballot.token().is_some();
                answer_line = is_answer_line.then_some(index);
                ballots.push(ballot);
            }
            _ => {}
        }
    }
    for ballot in &mut ballots {
        if ballot.can_answer() && !evidence.can_answer(ballot.sighting) {
            ballot.weight = if is_progress(ballot, evidence) { Weight::Ignored } else { Weight::MustAgree };
        }
    }
    Ok(ballots)
}

/// Under a schema, even "still reading" must look like an answer. So `INCONCLUSIVE` in an earlier message is ignored.
fn is_progress(ballot: &Ballot, evidence: &Evidence) -> bool {
    let settings = evidence.settings;
    let is_earlier = evidence.part(ballot.sighting).is_earlier_message() && settings.tool.is_none();
    settings.scan.nonce.is_some() && is_earlier && ballot.token() == Some(Token::Insufficient)
}

/// An object may repeat its key. Only three values can matter: the first, the first that differs, and the first that
/// fails.
fn of_object<'a>(index: usize, object: &'a Object<'a>, evidence: &Evidence) -> Result<Vec<Ballot<'a>>, Problem> {
    let (field, words) = (&evidence.settings.scan.field, &evidence.settings.scan.words);
    let values = field.values(object, evidence.limit());
    if values.len() >= evidence.limit() {
        return Err(ProblemKind::TooMany(evidence.limit()).into());
    }
    let (mut ballots, mut has_template): (Vec<Ballot>, bool) = (Vec::new(), false);
    for value in values {
        let Some(word) = json_word(Some(value.text()), evidence) else {
            has_template = true;
            continue;
        };
        let word = Word { is_null: value.kind() == Type::Null, ..word };
        let ballot = Ballot { sighting: index, vote: Vote::Word(word), weight: Weight::Answer };
        let is_new = match &ballots[..] {
            [] => true,
            [first] if first.fails() && ballot.fails() && !words.are_options => false,
            [first] => !first.agrees_with(&ballot, words),
            more => ballot.fails() && !more.iter().any(Ballot::fails),
        };
        if is_new {
            ballots.push(ballot);
        }
    }
    let is_duplicate = ballots.len() > 1 || (!ballots.is_empty() && field.read(object).is_err());
    for ballot in &mut ballots {
        if let Vote::Word(word) = &mut ballot.vote {
            word.is_duplicate = is_duplicate;
        }
        if has_template {
            ballot.weight = Weight::MustAgree;
        }
    }
    if has_template {
        ballots.push(Ballot { sighting: index, vote: Vote::Template, weight: Weight::Ignored });
    }
    Ok(ballots)
}

/// None for a template.
fn json_word<'a>(text: Option<Cow<'a, str>>, evidence: &Evidence) -> Option<Word<'a>> {
    let words = &evidence.settings.scan.words;
    let text: Cow<str> = match text {
        None => return Some(Word::default()),
        Some(Cow::Borrowed(text)) => text.trim().into(),
        Some(Cow::Owned(text)) if text.trim().len() < text.len() => text.trim().to_owned().into(),
        Some(text) => text,
    };
    let meaning = match words.meaning(&text) {
        None if is_template(&text, words) => return None,
        None if matches!(evidence.settings.task, Task::Gate(_)) && is_failure_with_reason(&text, words) => {
            Some(Token::Fail)
        }
        // An agent that was asked for a verdict means any failing word as one.
        None if evidence.settings.scan.nonce.is_some() => {
            let widest = words.with_vocabulary(Vocabulary::Prose);
            (widest.meaning(&text) == Some(Token::Fail) || is_failure_with_reason(&text, &widest))
                .then_some(Token::Fail)
        }
        meaning => meaning,
    };
    Some(Word { text: Some(text), meaning, ..Word::default() })
}

fn of_statement<'a>(index: usize, statement: &Statement<'a>, evidence: &Evidence) -> Option<Ballot<'a>> {
    let is_known = !matches!(statement.kind, ValueKind::Unknown | ValueKind::Text);
    // A message that is only `Done`, beside other messages, was not meant as a verdict.
    let is_chatter = !is_known && statement.form == Form::Word && evidence.parts.len() > 1;
    if is_chatter {
        return None;
    }
    let weight = weigh(statement, evidence[index].source, evidence.settings.scan.words.are_options)?;
    Some(Ballot { sighting: index, vote: Vote::Word(word_of(statement)), weight })
}

pub fn word_of<'a>(statement: &Statement<'a>) -> Word<'a> {
    let is_of_a_part = statement.scope == Scope::Item || matches!(statement.role, Role::Objection(_));
    let meaning = match statement.kind {
        ValueKind::Known(Token::Fail) if is_of_a_part => Some(Token::Insufficient),
        ValueKind::Known(token) => Some(token),
        _ => None,
    };
    let text =
        if meaning.is_some() { statement.word() } else { decoration::strip(head(statement.value, QUOTED_BYTES)) };
    Word { text: Some(if text.is_empty() { statement.value } else { text }.into()), meaning, ..Word::default() }
}

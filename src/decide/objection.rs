//! Whether a reply that decides nothing still speaks against the work.
//!
//! A retry, a suggested option and `--allow-insufficient=no-json` can each turn such a reply into exit 0, so all ask here.

use super::ballot::{Ballot, Vote, Weight};
use super::evidence::Evidence;
use super::settings::{Gate, Keep, Settings, Task};
use super::{gate, words};
use crate::condition::{Condition, Subject};
use crate::decoration;
use crate::envelope::{self, Part, Request, Wrapping};
use crate::json::{Type, string};
use crate::lexicon::{AFFIRMATIONS, BLOCKING};
use crate::problem::{Form, Problem, ProblemKind};
use crate::scan::{self, FindingSearch, Seen, holds_objection, is_plain_pass};
use crate::source::Source;
use crate::text::is_blank;
use crate::token::Token;
use crate::words::is_same_word;

/// How often JSON may have been written into a string of other JSON.
const DEEPEST_STRING: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Objection {
    No,
    /// It says something that is no verdict, and is not known to be bad: `Status: DONE`, or an object with other keys.
    Perhaps,
    Yes,
}

/// Reads every message of the run as a written review. What cannot be read counts as an objection.
pub fn reply_objects(text: &str, settings: &Settings) -> Objection {
    let request = Request { wrapping: Wrapping::Any, keeps_messages: true, ..settings.request() };
    let Ok(answer) = envelope::unwrap(text, &request) else { return Objection::Yes };
    let messages = answer.messages.iter().map(|message| &*message.text);
    let outside = answer.parts.iter().filter(|part| part.is_between_records()).map(Part::text);
    in_texts(&messages.chain(outside).collect::<Vec<_>>(), &as_review(settings), settings, 0).unwrap_or(Objection::Yes)
}

/// Settings that read the reply as `--prose` would, with every sign of failure that stops the weakest pass.
fn as_review(settings: &Settings) -> Settings {
    let gate = match &settings.task {
        Task::Gate(gate) => gate.clone(),
        Task::Findings(severities) => Gate { severities: severities.clone(), ..Gate::default() },
        _ => Gate::default(),
    };
    let mut review = Settings { task: Task::Gate(gate), pick: None, keep: Keep::default(), ..settings.clone() };
    let options = &mut review.scan;
    (options.nonce, options.findings) = (None, FindingSearch::InJson);
    (options.no_answer_may_pass, options.lone_word, options.quotes_unfenced_code) = (true, true, true);
    options.severity_labels.extend(BLOCKING.iter().map(|&word| word.to_owned()));
    options.read_prose();
    review
}

fn in_texts(texts: &[&str], review: &Settings, settings: &Settings, depth: usize) -> Result<Objection, Problem> {
    let worst = read(texts, review, settings)?;
    if worst == Objection::Yes || depth == DEEPEST_STRING {
        return Ok(worst);
    }
    // An envelope that is not known, or is cut, holds the agent's words in a string.
    let mut unescaped = String::new();
    for string in texts.iter().flat_map(|text| string::escaped_in(text)) {
        let text = string.try_text()?;
        unescaped.try_reserve(text.len() + 2)?;
        unescaped.extend([&*text, "\n\n"]);
    }
    Ok(if unescaped.is_empty() { worst } else { worst.max(in_texts(&[&unescaped], review, settings, depth + 1)?) })
}

fn read(texts: &[&str], review: &Settings, settings: &Settings) -> Result<Objection, Problem> {
    let Task::Gate(gate) = &review.task else { unreachable!("a review is read by a gate") };
    let parts: Vec<Part> = texts.iter().map(|text| Part::of_input(text, 0..text.len(), Source::Own)).collect();
    let scan = scan::scan(&parts, None, &review.scan)?;
    let evidence = Evidence::new(review, &parts, &scan, texts.iter().map(|text| text.len()).sum());
    let mut own_texts =
        texts.iter().zip(&scan.own_text).flat_map(|(text, own)| own.own.iter().map(|piece| &text[piece.clone()]));
    let is_against = |object| gate.conditions().any(|condition| is_against(condition, settings.subject(object)));
    if gate::decide(&evidence, gate)?.outcome.decision.token == Token::Fail
        || evidence.objects().any(|(_, object)| is_against(object))
        || own_texts.any(|text| holds_objection(text, &review.scan.words))
    {
        return Ok(Objection::Yes);
    }
    // An object with no verdict may well be a complaint under another key.
    let has_object = evidence.objects().any(|(index, _)| evidence[index].source == Source::Own);
    let votes = words::cast(&evidence)?.into_iter().map(|ballot| of_ballot(&ballot, &evidence));
    Ok(votes.chain(has_object.then_some(Objection::Perhaps)).max().unwrap_or(Objection::No))
}

/// Only the verdicts listed here are harmless. Any other may be a way to say no.
fn of_ballot(ballot: &Ballot, evidence: &Evidence) -> Objection {
    if ballot.weight == Weight::Ignored || ballot.passes() {
        return Objection::No;
    }
    let Vote::Word(word) = &ballot.vote else { return Objection::Yes };
    // A reply such as `Hm.` is read as a verdict only because it is one word.
    let is_chatter = matches!(evidence[ballot.sighting].seen, Seen::Statement(statement) if statement.form == Form::Word && !statement.sounds_negative);
    let words = &evidence.settings.scan.words;
    let is_harmless = match word.text.as_deref() {
        _ if word.meaning.is_some() => false,
        Some(text) => {
            is_blank(text) || affirms(text) || is_plain_pass(text) || (is_chatter && words.leaning(text).is_none())
        }
        None => true,
    };
    if is_harmless { Objection::Perhaps } else { Objection::Yes }
}

/// Whether a field fails `condition`, is `null`, or has words that may fail it: `"High: injection"` for `risk != 'high'`.
fn is_against(condition: &Condition, subject: Subject) -> bool {
    let is_harmless = |unknown: &Problem| match &*unknown.kind {
        ProblemKind::NoField { .. } => true,
        ProblemKind::WrongType { found, .. } => *found != Type::Null,
        ProblemKind::UnfitText { field, text } => {
            let first_word = decoration::strip_start(text).split([' ', ':', ',']).next().unwrap_or_default();
            affirms(text) || matches!(condition.given(&[(field.name(), first_word)]).evaluate(subject), Ok(true))
        }
        _ => false,
    };
    match condition.evaluate(subject) {
        Ok(holds) => !holds,
        Err(_) => !condition.unknowns(subject).iter().all(is_harmless),
    }
}

fn affirms(text: &str) -> bool {
    !decoration::has_cross(text) && AFFIRMATIONS.iter().any(|word| is_same_word(decoration::strip(text), word))
}

//! Whether a reply that decides nothing still speaks against the work.
//!
//! A retry, a suggested option and `--allow-insufficient=no-json` can each turn such a reply into exit 0, so all ask here.

use super::ballot::{Ballot, Vote, Weight};
use super::evidence::Evidence;
use super::settings::{Gate, Keep, Settings, Task};
use super::{approval, claims, gate, words};
use crate::condition::{Condition, Subject};
use crate::decoration;
use crate::envelope::{self, Answer, Part, Request, Wrapping};
use crate::json::{Type, string};
use crate::lexicon::BLOCKING;
use crate::problem::{Form, Problem, ProblemKind};
use crate::scan::{self, Candidate, FindingSearch, Seen, Sighting, holds_objection, is_plain_pass};
use crate::sentence::{self, affirms, is_in_capitals};
use crate::source::Source;
use crate::text::is_blank;
use crate::token::Token;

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
///
/// `problem` is why the reply decides nothing.
pub fn reply_objects(text: &str, problem: &Problem, settings: &Settings) -> Objection {
    if is_objection(problem) {
        return Objection::Yes;
    }
    let Ok(answer) = whole_run(text, settings) else { return Objection::Yes };
    let messages = answer.messages.iter().map(|message| &*message.text);
    let outside = answer.parts.iter().filter(|part| part.is_between_records()).map(Part::text);
    in_texts(&messages.chain(outside).collect::<Vec<_>>(), &as_review(settings), settings, 0).unwrap_or(Objection::Yes)
}

fn is_objection(problem: &Problem) -> bool {
    matches!(
        *problem.kind,
        ProblemKind::Contradiction { .. }
            | ProblemKind::LineAgainstPass(_)
            | ProblemKind::FailingDraft
            | ProblemKind::NoSeverity
            | ProblemKind::UnknownSeverity(_)
    )
}

/// With each of the agent's messages. Text in no known format stands between records.
pub fn whole_run<'a>(text: &'a str, settings: &'a Settings) -> Result<Answer<'a>, Problem> {
    envelope::unwrap(text, &Request { wrapping: Wrapping::Any, keeps_messages: true, ..settings.request() })
}

/// Settings that read the reply as `--prose` would, with every sign of failure that stops the weakest pass.
pub fn as_review(settings: &Settings) -> Settings {
    let gate = match &settings.task {
        Task::Gate(gate) => gate.clone(),
        Task::Findings(severities) => Gate { severities: severities.clone(), ..Gate::default() },
        _ => Gate::default(),
    };
    let mut review = Settings { task: Task::Gate(gate), pick: None, keep: Keep::default(), ..settings.clone() };
    // So that a finding with no known severity is counted.
    review.keep.findings = usize::from(settings.scan.nonce.is_some());
    let options = &mut review.scan;
    // So that the fields of every condition are found in broken JSON too.
    options.judged.clone_from(&options.fields);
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
    let outcome = gate::decide(&evidence, gate)?.outcome;
    if outcome.decision.token == Token::Fail
        || outcome.review.counts.unrated > 0
        || scan.sightings.iter().any(|sighting| has_field_against(sighting, gate, settings))
        || own_texts.any(|text| holds_objection(text, &review.scan.words))
        || takes_pass_back(&evidence, settings)?
    {
        return Ok(Objection::Yes);
    }
    // An object with no verdict may well be a complaint under another key.
    let has_object = evidence.objects().any(|(index, _)| evidence[index].source == Source::Own);
    let votes = words::cast(&evidence)?.into_iter().map(|ballot| of_ballot(&ballot, &evidence));
    Ok(votes.chain(has_object.then_some(Objection::Perhaps)).max().unwrap_or(Objection::No))
}

/// Whether a word in capitals that does not pass follows a pass, as in `Correction: this should be FAIL.`
fn takes_pass_back(evidence: &Evidence, settings: &Settings) -> Result<bool, Problem> {
    let Some(&pass) = approval::passes(evidence, settings)?.first() else { return Ok(false) };
    let later = evidence.parts[evidence[pass].part as usize + 1..].iter().map(Part::text);
    let after = later.chain([&evidence.part(pass).text()[approval::end_of_pass(pass, evidence)..]]);
    let mut shouted = after.flat_map(sentence::words).filter(|word| is_in_capitals(word.text));
    let words = &evidence.settings.scan.words;
    Ok(shouted.any(|word| words.opening(word.onward).is_some_and(|known| known.token != Token::Pass)))
}

fn has_field_against(sighting: &Sighting, gate: &Gate, settings: &Settings) -> bool {
    let options = &settings.scan;
    match &sighting.seen {
        Seen::Object(Candidate { object, .. }) => {
            let claims = || claims::beside_verdict(object, &options.field, &options.fields, &options.words);
            gate.conditions().any(|condition| is_against(condition, settings.subject(object)))
                || (sighting.source == Source::Own && options.field.is_in(object) && !claims().is_empty())
        }
        Seen::Pair(pair) => pair.word.as_deref().is_some_and(|word| {
            gate.conditions()
                .any(|condition| matches!(condition.evaluate(Subject::Texts(&[(pair.key, word)])), Ok(false)))
        }),
        _ => false,
    }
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

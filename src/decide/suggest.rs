//! Finds a flag that would have given an answer, by trying it.

use super::findings::Severities;
use super::objection::{Objection, reply_objects};
use super::outcome::Outcome;
use super::settings::{Keep, Settings, Task};
use crate::decoration;
use crate::envelope::{self, Part, Request, Wrapping};
use crate::json::{Field, Object};
use crate::lexicon::{EXPECTED, OTHER_TIMES};
use crate::problem::{Cause, Problem, ProblemKind, Remedy};
use crate::scan::{self, Line, ScanOptions, is_status_key, is_tag_byte, value_below};
use crate::text::lines;
use crate::token::Token;
use crate::words::Words;

/// Each try reads the whole input again.
const LONGEST_INPUT: usize = 256 << 10;
const MOST_OF_A_KIND: usize = 3;
const MOST_LABEL_WORDS: usize = 4;
const LONGEST_NAME: usize = 40;

fn may_need_an_option(cause: Cause) -> bool {
    match cause {
        Cause::NoInput | Cause::NoJson | Cause::Malformed | Cause::Truncated | Cause::Conflict => true,
        Cause::NoField | Cause::UnknownWord | Cause::Invalid => true,
        Cause::Unreadable | Cause::TooLarge | Cause::Unmet | Cause::AgentError | Cause::Timeout | Cause::Unseen => {
            false
        }
    }
}

/// `decide` runs the stages again on the same text.
pub fn remedy(
    text: &str,
    problem: &Problem,
    settings: &Settings,
    decide: impl Fn(&Settings) -> Outcome,
) -> Option<Remedy> {
    if text.len() > LONGEST_INPUT || !may_need_an_option(problem.cause()) {
        return None;
    }
    for remedy in candidates(text, problem, settings)? {
        let changed = applied(&remedy, settings);
        let outcome = decide(&changed);
        if outcome.decision.problem().is_none() {
            return (!passes(&outcome, &changed) || is_safe_to_pass(&remedy, text, problem, &changed))
                .then_some(remedy);
        }
    }
    None
}

fn passes(outcome: &Outcome, settings: &Settings) -> bool {
    match (&settings.task, &outcome.answer) {
        (Task::Choose, Some(option)) => settings.scan.words.meaning(option) == Some(Token::Pass),
        _ => outcome.decision.token == Token::Pass,
    }
}

/// No option is suggested that would skip `Tests: FAIL` to pass on `Lint: PASS`, or would read `previous_verdict`.
fn is_safe_to_pass(remedy: &Remedy, text: &str, problem: &Problem, settings: &Settings) -> bool {
    if let Remedy::Line(name) | Remedy::Tag(name) | Remedy::Field(name) | Remedy::Tool(name) = remedy
        && OTHER_TIMES.iter().chain(EXPECTED).any(|word| name.to_ascii_lowercase().contains(word))
    {
        return false;
    }
    reply_objects(text, problem, settings) != Objection::Yes
}

/// The likeliest first.
fn candidates(text: &str, problem: &Problem, settings: &Settings) -> Option<Vec<Remedy>> {
    let options = &settings.scan;
    let request = Request::plain(settings.wrapping, settings.tool.as_deref());
    let answer = envelope::unwrap(text, &request).ok()?;
    let sightings = scan::scan(&answer.parts, None, options).ok()?.sightings;
    let objects = || sightings.iter().filter_map(|sighting| sighting.object());
    let mut all = Vec::new();
    if answer.format.is_none() {
        all.extend(objects().find_map(|object| envelope::format_of(object, &options.field)).map(Remedy::From));
    }
    if let ProblemKind::WaitsForTool(name) = &*problem.kind
        && is_plain(name)
    {
        all.push(Remedy::Tool(name.clone()));
    }
    if !options.repair {
        all.push(Remedy::Repair);
    }
    if let ProblemKind::NoVerdict(field) = &*problem.kind {
        all.extend(objects().find_map(|object| one_level_down(field, object)).map(Remedy::Field));
    }
    // No flag that reads text goes with a nonce.
    if options.nonce.is_some() {
        return Some(all);
    }
    if matches!(settings.task, Task::Gate(_) | Task::Choose) && problem.cause() != Cause::Conflict {
        let texts = || answer.parts.iter().map(Part::text);
        let (own, others): (Vec<_>, Vec<_>) = texts()
            .flat_map(|text| labels(text, settings))
            .partition(|label| label.eq_ignore_ascii_case(options.field.last_key()));
        all.extend(own.into_iter().take(1).map(Remedy::Line));
        if options.tag.is_none() {
            all.extend(texts().flat_map(|text| tags(text, &options.words)).take(MOST_OF_A_KIND).map(Remedy::Tag));
        }
        all.extend(others.into_iter().rev().take(MOST_OF_A_KIND).map(Remedy::Line));
        if !options.prose {
            all.push(Remedy::Prose);
        }
    }
    if matches!((&settings.task, &*problem.kind), (Task::Gate(_), ProblemKind::NoVerdict(_))) {
        all.push(Remedy::LoadFindings);
    }
    Some(all)
}

fn applied(remedy: &Remedy, settings: &Settings) -> Settings {
    let mut changed = Settings { keep: Keep::default(), ..settings.clone() };
    let options = &mut changed.scan;
    match remedy {
        Remedy::Repair => options.repair = true,
        Remedy::Line(key) => options.lines.push(key.clone()),
        Remedy::Tag(name) => options.tag = Some(name.clone()),
        Remedy::Field(path) => options.field = Field::new(path),
        Remedy::From(format) => changed.wrapping = Wrapping::Named(format),
        Remedy::Tool(name) => changed.tool = Some(name.clone()),
        Remedy::Prose => options.read_prose(),
        Remedy::LoadFindings => {
            *options = ScanOptions { repair: options.repair, ..ScanOptions::for_findings() };
            (changed.task, changed.pick, changed.at_end) = (Task::Findings(Severities::default()), None, false);
        }
        Remedy::ExtractJson { .. } | Remedy::Version { .. } | Remedy::Login | Remedy::Sandbox | Remedy::Split(_) => {}
    }
    changed
}

/// Only a short name that a shell would leave alone is offered.
fn is_plain(name: &str) -> bool {
    (1..=LONGEST_NAME).contains(&name.len()) && name.bytes().all(is_tag_byte) && !name.starts_with('-')
}

fn one_level_down(field: &Field, object: &Object) -> Option<String> {
    let holds_field = |value| Object::of(value).get(field.name()).is_ok_and(|found| found.is_some());
    let (key, _) = object.members().find(|(key, value)| is_plain(key.0) && holds_field(*value))?;
    Some(format!("{}.{}", key.0, field.name()))
}

/// The keys of the lines, and the headings, that a known word follows. One item's key is never offered.
fn labels(text: &str, settings: &Settings) -> Vec<String> {
    let words = &settings.scan.words;
    let mut labels: Vec<String> = Vec::new();
    for (start, line) in lines(text) {
        let line = Line::lex(line);
        let (label, value) = match line.label() {
            Some(label) if !decoration::fills(label.value) => (label.name, Some(label.value)),
            Some(label) => (label.name, value_below(&text[start..], words).map(|(_, value)| value)),
            None if line.margin.is_heading() => {
                (decoration::strip_end(line.body), value_below(&text[start..], words).map(|(_, value)| value))
            }
            None => continue,
        };
        let is_item = line.margin.is_row || (settings.scan.prose && (is_status_key(label) || line.margin.is_nested()));
        let is_known =
            value.and_then(|value| words.opening(decoration::strip_start(value))).is_some_and(|word| word.is_in_use);
        let is_sentence = label.split(' ').nth(MOST_LABEL_WORDS).is_some() || label.contains(". ");
        if is_known && !is_item && !is_sentence && is_plain(&label.replace(' ', "_")) {
            labels.push(label.to_owned());
        }
    }
    labels
}

fn tags<'a>(text: &'a str, words: &'a Words) -> impl Iterator<Item = String> {
    text.split('<').skip(1).filter_map(|element| {
        let (name, content) = element.split_once('>')?;
        // HTML such as `<b>` is only decoration.
        let is_own_tag = is_plain(name) && decoration::strip_start(&format!("<{name}>")).starts_with('<');
        (is_own_tag && words.meaning(content).is_some()).then(|| name.to_owned())
    })
}

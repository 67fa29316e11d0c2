//! `--explain`: one screen that says what was found, what decided and what to change.

use std::cmp::Reverse;

use super::colour::{BOLD, paint, shade_of};
use super::finding;
use super::inert::{self, excerpt};
use super::names::{form_name, json_error_phrase, opening_name, plain_name, voter_name};
use super::reasons::{advice, reason};
use super::result::Report;
use crate::decide::{Note, Reason, Review, Trace};
use crate::place::Place;
use crate::problem::QuotedVote;
use crate::scan::BrokenSpan;
use crate::source::Source;
use crate::token::Token;

const WIDTH: usize = 100;
const LABEL_WIDTH: usize = 12;
pub const FINDINGS_SHOWN: usize = 4;
const UNEXAMINED_SHOWN: usize = 2;
const INPUTS_SHOWN: usize = 3;
const SUMMARY_CHARACTERS: usize = 160;

/// What `ask` shows besides the token.
#[derive(Clone, Copy, Default)]
pub struct Shown<'a> {
    /// The review stands above, so the explanation leaves out what is in it.
    pub review: bool,
    /// The line that `--agent` ran.
    pub command: Option<&'a str>,
    /// The result is no cause for a warning or an annotation.
    pub is_expected: bool,
}

/// `result` replaces the token in the headline, for a command that prints none.
pub fn render(report: &Report, result: Option<&str>, shown: Shown, colour: bool) -> String {
    let outcome = report.outcome;
    let token = report.outcome.decision.token;
    let result = match result {
        Some(result) => result.to_owned(),
        None if shown.review => report.result(),
        None => format!("{} ({})", report.result(), plain_name(token)),
    };
    let mut screen =
        Screen { text: format!("verdict {}: {}\n", report.command, paint(shade_of(token), &result, colour)), colour };
    if let Some(command) = shown.command {
        // On one line, so that it can be copied.
        screen.text += &format!("{}{}\n", screen.label("Command"), inert::line(command));
    }
    let why = match &outcome.decision.reason {
        Reason::Blocking { at, .. } if shown.review => format!("the answer at {at} has a blocking finding"),
        _ => reason(&outcome.decision),
    };
    screen.section("Why", wrap(&why));
    let agent_summary = outcome.agent_summary.as_deref().filter(|_| !shown.review);
    screen.section(
        "Agent says",
        agent_summary.map(|agent_summary| wrap(&excerpt(agent_summary, SUMMARY_CHARACTERS))).unwrap_or_default(),
    );
    screen.section("Inputs", inputs(report.inputs));
    screen.section("Format", outcome.format.map(|format| format!("{format}, of which only the final answer can pass")));
    screen.section("Found", sightings(&outcome.trace, outcome.answer.is_some()));
    if !shown.review {
        screen.section("Findings", findings(report));
        screen.section("Unexamined", unexamined(&outcome.review));
    }
    screen.section("Next", advice(report).as_deref().map(wrap).unwrap_or_default());
    screen.text
}

struct Screen {
    text: String,
    colour: bool,
}

impl Screen {
    fn label(&self, label: &str) -> String {
        paint(BOLD, &format!("{label:LABEL_WIDTH$}"), self.colour)
    }

    fn section(&mut self, label: &str, lines: impl IntoIterator<Item = String>) {
        let mut margin = self.label(label);
        for line in lines {
            // A wrapped line must not start with `::`, even if its closing `::` went to the next.
            let line = excerpt(&line, WIDTH - LABEL_WIDTH - 1);
            let line = line.trim_start().strip_prefix("::").map_or(line.clone(), |rest| format!("\\u003a:{rest}"));
            self.text.push_str(&format!("{margin}{line}\n"));
            margin = " ".repeat(LABEL_WIDTH);
        }
    }
}

fn wrap(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in inert::line(text).split(' ') {
        match lines.last_mut() {
            Some(line) if LABEL_WIDTH + line.chars().count() + 1 + word.chars().count() < WIDTH => {
                *line = format!("{line} {word}")
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

fn left_out(count: usize) -> Option<String> {
    (count > 0).then(|| format!("({count} more not shown)"))
}

fn inputs(inputs: &[(String, Token)]) -> Vec<String> {
    let mut worst_first: Vec<_> = inputs.iter().collect();
    worst_first.sort_by_key(|(_, token)| Reverse(*token));
    let shown = worst_first.iter().take(INPUTS_SHOWN).map(|(name, token)| format!("{:10} {name}", plain_name(*token)));
    shown.chain(left_out(inputs.len().saturating_sub(INPUTS_SHOWN))).collect()
}

fn sightings(trace: &Trace, has_answer: bool) -> Vec<String> {
    if trace.notes.is_empty() && !has_answer {
        return vec!["no object and no vote".to_owned()];
    }
    // The line for the format has said which text the places are in.
    let line = |(place, note): &(Place, Note)| format!("{}: {}", Place { in_answer: false, ..*place }, describe(note));
    trace.notes.iter().map(line).chain(left_out(trace.left_out)).collect()
}

fn describe(note: &Note) -> String {
    match note {
        Note::Vote { cited, meaning, is_option, source, is_repaired } => {
            let (word, unless_known) = match &cited.vote {
                QuotedVote::Word(word) => (inert::quote(word), "no clear word"),
                QuotedVote::Qualified(text, _) => (inert::quote(text), "with a condition"),
                QuotedVote::Judged(..) | QuotedVote::Unreadable => ("something unreadable".to_owned(), "not a pass"),
            };
            let meaning = if *is_option { "an option" } else { meaning.map_or(unless_known, plain_name) };
            let scope = match source {
                Source::Own | Source::Damaged => "",
                Source::Quoted => ", quoted,",
                Source::Reasoning => ", in reasoning,",
                Source::Outside => ", outside the agent's answer,",
            };
            let repaired = if *is_repaired { "repaired " } else { "" };
            format!("{repaired}{}{scope} votes {word} ({meaning})", voter_name(cited))
        }
        Note::Judged(form, Some(holds)) => format!("{} makes --pass-if {holds}", form_name(*form)),
        Note::Judged(form, None) => format!("{} leaves --pass-if unknown", form_name(*form)),
        Note::Template => "object is a template, so it does not vote".to_owned(),
        Note::LacksField => "object lacks the field, so it does not vote".to_owned(),
        Note::Findings(Some(1)) => "result with 1 finding".to_owned(),
        Note::Findings(Some(count)) => format!("result with {count} findings"),
        Note::Findings(None) => "object has no list of findings".to_owned(),
        Note::Item => "list item with a severity".to_owned(),
        Note::Damage(BrokenSpan::Cut(opening)) => format!("{} never closes", opening_name(*opening)),
        Note::Damage(BrokenSpan::Broken(error, _)) => format!("object {}", json_error_phrase(*error)),
        Note::Damage(_) => "object is not valid JSON".to_owned(),
        Note::SkippedReasoning => "reasoning block, skipped".to_owned(),
        Note::EndOfReasoning => "reasoning ends here: what it holds votes, but cannot be the answer".to_owned(),
    }
}

fn findings(report: &Report) -> Vec<String> {
    let review = &report.outcome.review;
    let blocking = review.counts.blocking;
    let advisory = review.counts.advisory;
    if blocking + advisory == 0 {
        return Vec::new();
    }
    let mut lines =
        vec![with_left_out(&format!("{blocking} blocking, {advisory} advisory"), blocking + advisory, FINDINGS_SHOWN)];
    for finding in review.findings.iter().take(FINDINGS_SHOWN) {
        let action = finding.action.map(|action| format!("({})", action.name())).unwrap_or_default();
        let mut parts =
            vec![finding::place(finding, report.roots, 30), action, inert::shorten(finding::title(finding), WIDTH)];
        parts.retain(|part| !part.is_empty());
        lines.push(format!("{:8}{}", finding.severity.name(), parts.join(" ")));
    }
    lines
}

fn unexamined(review: &Review) -> Vec<String> {
    let total = review.counts.unexamined;
    if total == 0 {
        return Vec::new();
    }
    let mut lines = vec![with_left_out("the agent's own claim, with no effect on the result", total, UNEXAMINED_SHOWN)];
    for entry in review.unexamined.iter().take(UNEXAMINED_SHOWN) {
        lines.push(format!("- {}: {}", inert::shorten(&entry.aspect, 30), inert::shorten(&entry.reason, WIDTH)));
    }
    lines
}

fn with_left_out(line: &str, total: usize, shown: usize) -> String {
    match left_out(total.saturating_sub(shown)) {
        Some(more) => format!("{line} {more}"),
        None => line.to_owned(),
    }
}

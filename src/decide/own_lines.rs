//! Under a nonce, the lines of the agent's own that stop its pass. They lack the nonce, so they cannot fail the work.

use super::evidence::Evidence;
use super::findings::Severity;
use super::settings::{Settings, Task};
use super::{drafts, words};
use crate::envelope::Part;
use crate::lexicon::{CITING, OTHER_TIMES, OTHER_VERDICTS, SUPPOSING};
use crate::problem::{Form, Problem, ProblemKind, sample};
use crate::scan::{self, Line, Scope, Seen, nonce, opens_with_refusal};
use crate::sentence::bare_words;
use crate::source::Source;
use crate::text::{first_line, is_blank, is_one_of, line_start, lines, starts_line, tail};

/// How much of a sentence is read before a verdict in it.
const LEAD_REACH: usize = 200;

/// Fails with the first line that `--prose` would fail on, or that opens with a refusal, or with a failing draft.
/// The pass ends the last message.
pub fn check(messages: &[&str], settings: &Settings) -> Result<(), Problem> {
    let (Some((last, earlier)), Some(nonce)) = (messages.split_last(), &settings.scan.nonce) else { return Ok(()) };
    // Some words count only where they end a review, so the pass itself is taken off.
    let texts = earlier.iter().copied().chain([nonce::before_answer(last, nonce)?]).filter(|text| !is_blank(text));
    let parts: Vec<Part> = texts.map(|text| Part::of_input(text, 0..text.len(), Source::Own)).collect();
    let mut prose = settings.clone();
    (prose.scan.nonce, prose.scan.repair) = (None, false);
    (prose.scan.fields, prose.scan.judged) = Default::default();
    prose.scan.read_prose();
    let scan = scan::scan(&parts, None, &prose.scan)?;
    let evidence = Evidence::new(&prose, &parts, &scan, messages.iter().map(|text| text.len()).sum());
    match failing_line(&evidence)?.or_else(|| refusing_line(&evidence)) {
        Some(line) => Err(ProblemKind::LineAgainstPass(sample(line.trim())).into()),
        None => drafts::check(&parts, settings),
    }
}

fn failing_line<'a>(evidence: &Evidence<'a>) -> Result<Option<&'a str>, Problem> {
    let Task::Gate(gate) = &evidence.settings.task else { return Ok(None) };
    let statements = words::cast(evidence)?.into_iter().filter(|ballot| ballot.fails()).map(|ballot| ballot.sighting);
    let findings = (0..evidence.sightings.len()).filter(|&index| {
        matches!(evidence[index].seen, Seen::Item(label, _) if gate.severities.of(label) == Some(Severity::Error))
    });
    let mut own = statements.filter(|&index| is_this_replys(index, evidence)).chain(findings).filter_map(|index| {
        let text = evidence.part(index).text();
        let sighting = &evidence[index];
        let start = line_start(text, sighting.at);
        nonce::is_own_line(sighting.source, &text[start..]).then(|| &text[start..sighting.span.end.max(sighting.at)])
    });
    Ok(own.next())
}

/// In a sentence, `its verdict: FAIL` and `the previous verdict was FAIL` tell of another, and `` `Verdict: FAIL` `` is quoted.
fn is_this_replys(index: usize, evidence: &Evidence) -> bool {
    let text = evidence.part(index).text();
    let sighting = &evidence[index];
    let Some(statement) = sighting.statement() else { return false };
    if statement.scope == Scope::Whole || statement.form != Form::Sentence {
        return true;
    }
    let before = tail(&text[..sighting.at], LEAD_REACH).rsplit('\n').next().unwrap_or_default();
    let is_quoted =
        ['`', '"'].iter().any(|&mark| before.matches(mark).count() % 2 == 1) || before.ends_with(['\'', '“']);
    let is_another = |word| [OTHER_TIMES, SUPPOSING, CITING].iter().any(|row| is_one_of(word, row));
    let is_anothers = bare_words(before).last().is_some_and(|word| is_one_of(word, OTHER_VERDICTS));
    !is_quoted && !is_anothers && !bare_words(before).any(is_another)
}

fn refusing_line<'a>(evidence: &Evidence<'a>) -> Option<&'a str> {
    let refuses = |text: &str| {
        let line = Line::lex(text);
        let is_shown = line.margin.has_empty_box || line.margin.is_row || line.marks.ends_with(['`', '"', '\'', '“']);
        !is_shown && nonce::is_own_line(Source::Own, text) && opens_with_refusal(line.body)
    };
    evidence.parts.iter().zip(evidence.own_text).find_map(|(part, own_text)| {
        let text = part.text();
        let mut own_lines = own_text.own.iter().flat_map(|piece| {
            let whole = lines(&text[piece.clone()]).map(|(start, line)| (piece.start + start, line));
            whole.filter(|&(start, _)| start == own_text.start || starts_line(text, start))
        });
        own_lines.find(|(_, line)| refuses(line)).map(|(start, _)| first_line(&text[start..]))
    })
}

//! Whether a reply that gives no answer also flags nothing, which `--allow-insufficient=no-json` relies on.

use super::ballot::Weight;
use super::evidence::Evidence;
use super::pipeline::decide_once;
use super::settings::Settings;
use super::words;
use crate::envelope::{self, Request};
use crate::lexicon::BLOCKING;
use crate::problem::Problem;
use crate::scan;
use crate::standing::Standing;
use crate::words::Token;

/// Silence is the weakest pass of all, so whatever would stop a bare `PASS` under `--prose` breaks it.
pub fn is_broken(text: &str, settings: &Settings) -> bool {
    let mut as_prose = settings.as_prose();
    as_prose.rules.silence_passes = true;
    as_prose.rules.severity_labels.extend(BLOCKING.iter().map(|&word| word.to_owned()));
    decide_once(text, &as_prose).decision.token == Token::Fail || has_objection(text, &as_prose).unwrap_or(true)
}

fn has_objection(text: &str, settings: &Settings) -> Result<bool, Problem> {
    let answer = envelope::unwrap(text, &Request::plain(settings.wrapping, settings.tool.as_deref()))?;
    let scan = scan::scan(&answer.parts, None, &settings.rules)?;
    let evidence = Evidence::new(settings, &answer.parts, &scan, text.len());
    // An object with no verdict may well be a complaint under another key.
    if evidence.objects().any(|(index, _)| evidence[index].standing == Standing::Own) {
        return Ok(true);
    }
    Ok(words::cast(&evidence)?.iter().any(|ballot| ballot.weight != Weight::Ignored && !ballot.passes()))
}

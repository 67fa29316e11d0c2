//! `verdict gate --hook`: the same decision, as a Stop hook's reply.

use std::path::Path;

use clap::ValueEnum;

use super::console::{Console, Status};
use super::gating::GateOptions;
use super::reports;
use crate::decide::{self, Outcome, Settings, document};
use crate::envelope::Event;
use crate::problem::{Problem, ProblemKind};
use crate::report::{Report, hook};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Hook {
    Once,
    UntilPass,
}

impl Hook {
    pub fn reply(
        self,
        file: Option<&Path>,
        options: &GateOptions,
        mut settings: Settings,
        console: &mut Console,
    ) -> anyhow::Result<Status> {
        settings.keep.findings = settings.keep.findings.max(hook::FINDINGS_SHOWN);
        let (event, outcome) = match console.read(file, &options.common) {
            Ok(text) => decide_on_event(&text, &mut settings),
            Err(problem) => (None, problem.into()),
        };
        let outcome = options.complete(outcome);
        let report = Report { command: "gate", outcome: &outcome, inputs: &[], roots: &reports::roots() };
        let is_unreadable = event.as_ref().is_some_and(|event| event.wrapping.is_none());
        // A sub-agent's report wakes the agent, and the hook is then asked again.
        let is_let_go = event.is_some_and(|event| event.awaits_sub_agent || (self == Self::Once && event.is_retry));
        let may_stop = is_unreadable || is_let_go || options.status(&outcome.decision) == Status::Success;
        options.warn(&report, if may_stop { "nothing" } else { "the hook's reply" }, &settings, console);
        let replied = if may_stop { Ok(()) } else { console.print(|out| hook::write_block(&report, &settings, out)) };
        replied.and(options.write_reports(&report, &settings, console))?;
        // Exit 1 blocks no agent, and makes its CLI show the warning.
        Ok(if is_unreadable { Status::Failed } else { Status::Success })
    }
}

/// An event is read as one whatever `--from` says, so that its own keys are never the answer.
fn decide_on_event(text: &str, settings: &mut Settings) -> (Option<Event>, Outcome) {
    let event = document::parse(text).ok().and_then(|object| Event::of(&object));
    match event.as_ref().map(|event| event.wrapping) {
        Some(None) => return (event, Problem::from(ProblemKind::EventWithoutMessage).into()),
        Some(Some(wrapping)) => settings.wrapping = wrapping,
        None => {}
    }
    (event, decide::decide(text, settings))
}

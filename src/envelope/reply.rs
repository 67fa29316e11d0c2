//! What is known of one reply so far, and the texts that it comes to.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::draft::Draft;
use super::sub_agents::SubAgents;
use crate::problem::{Problem, ProblemKind};
use crate::source::Source;

#[derive(Default)]
pub struct Reply<'a> {
    /// An API can give several choices, whose pieces take turns in a stream.
    pub choices: BTreeMap<usize, Choice<'a>>,
    /// Texts that can count against the answer, never for it.
    pub asides: Vec<Draft<'a>>,
    pub fault: Option<Problem>,
    /// An error that a good ending would still clear.
    pub notice: Option<Problem>,
    /// Its stream has a closing line, which has not come.
    pub awaits_closing: bool,
    /// A record that only opens a run was seen.
    pub was_opened: bool,
    pub sub_agents: SubAgents<'a>,
    /// Its last turn has given its result, though the run goes on.
    pub is_between_turns: bool,
}

#[derive(Default)]
pub struct Choice<'a> {
    pub draft: Draft<'a>,
    /// Why the draft cannot be trusted, which matters only if it turns out to be the answer.
    pub doubt: Option<Problem>,
    /// The last text that a tool call or a new prompt put an end to.
    pub discarded: Draft<'a>,
    /// The next text carries on from the draft in mid-word.
    pub is_continued: bool,
    pub calls: Vec<Call<'a>>,
    pub has_ended: bool,
}

pub struct Call<'a> {
    pub id: Cow<'a, str>,
    pub name: Cow<'a, str>,
    pub arguments: Draft<'a>,
    pub is_answered: bool,
}

impl<'a> Reply<'a> {
    pub fn has_begun(&self) -> bool {
        !self.choices.is_empty() || self.fault.is_some() || self.notice.is_some() || self.awaits_closing
    }

    pub fn has_ended(&self) -> bool {
        !self.choices.is_empty() && self.choices.values().all(|choice| choice.has_ended)
    }

    /// The drafts, and the arguments of the calls to `tool`, however the reply ended.
    pub fn last_words(&self, tool: Option<&str>) -> impl Iterator<Item = &Draft<'a>> {
        let calls = self.choices.values().flat_map(|choice| &choice.calls);
        let arguments = calls.filter(move |call| Some(&*call.name) == tool).map(|call| &call.arguments);
        self.choices.values().map(|choice| &choice.draft).chain(arguments)
    }

    /// With `tool`, the answer is the arguments of the calls to it.
    pub fn into_texts(mut self, format: &'static str, tool: Option<&str>) -> Result<Vec<(Draft<'a>, Source)>, Problem> {
        let is_whole = self.has_ended() && !self.awaits_closing;
        let doubt = self.choices.values_mut().find_map(|choice| choice.doubt.take());
        let unfinished = || (!is_whole).then(|| ProblemKind::RecordsEndEarly(format).into());
        let too_soon = self.sub_agents.are_awaited().then(|| ProblemKind::WaitsForSubAgent.into());
        if let Some(problem) = self.fault.or(doubt).or(self.notice).or(too_soon).or_else(unfinished) {
            return Err(problem);
        }
        let calls = || self.choices.values().flat_map(|choice| &choice.calls);
        if let Some(tool) = tool.filter(|tool| calls().all(|call| call.name != *tool)) {
            return Err(ProblemKind::NoSuchCall(tool.to_owned()).into());
        }
        if let Some(call) = calls().find(|call| !call.is_answered && Some(&*call.name) != tool) {
            return Err(ProblemKind::WaitsForTool(call.name.to_string()).into());
        }
        let mut texts: Vec<_> = self.asides.into_iter().map(|text| (text, Source::Outside)).collect();
        for choice in self.choices.into_values() {
            texts.push((choice.draft, if tool.is_some() { Source::Outside } else { Source::Own }));
            let wanted = choice.calls.into_iter().filter(|call| Some(&*call.name) == tool);
            texts.extend(wanted.map(|call| (call.arguments, Source::Own)));
        }
        Ok(texts)
    }
}

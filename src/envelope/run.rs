//! The rules that all formats share. A format only says what each of its records means.

use std::borrow::Cow;
use std::mem::take;

use super::answer::{Answer, Part};
use super::draft::Draft;
use super::node::Node;
use super::reply::{Call, Choice, Reply};
use super::sub_agents::SubAgents;
use super::transcript::Transcript;
use crate::json::{Str, Value};
use crate::problem::{Cause, Problem, ProblemKind};
use crate::source::Source;

/// How many choices a reply may have, and how many tool calls each of them.
const MOST_AT_ONCE: usize = 256;

#[derive(Default)]
pub struct Run<'a> {
    /// The replies that are closed.
    pub answer: Answer<'a>,
    pub format: &'static str,
    pub tool: Option<&'a str>,
    /// None unless the caller wants every message.
    pub transcript: Option<Transcript<'a>>,
    reply: Reply<'a>,
    replies: usize,
    choice: usize,
    session: Cow<'a, str>,
    /// Where the parts of the last reply start, if it was of this session.
    last_turn: Option<usize>,
    last_turn_may_await_report: bool,
}

// Runs and replies.
impl<'a> Run<'a> {
    pub fn is_open(&self) -> bool {
        self.reply.has_begun()
    }

    pub fn has_ended(&self) -> bool {
        self.reply.has_ended()
    }

    /// Whether a reply has come to its end, and no other is under way.
    pub fn follows_reply(&self) -> bool {
        if self.is_open() { self.has_ended() } else { self.replies > 0 }
    }

    pub fn is_unread(&self) -> bool {
        self.replies == 0 && !self.is_open()
    }

    pub fn texts(&self) -> usize {
        let messages = self.transcript.as_ref().map_or(0, |transcript| transcript.messages.len());
        self.answer.parts.len() + self.answer.earlier.len() + self.reply.asides.len() + messages
    }

    /// A new run starts, whatever became of the one before it.
    pub fn begin(&mut self) {
        self.close();
        self.reply.was_opened = true;
        if self.may_follow_report() {
            self.reply.sub_agents.note_call();
        }
    }

    fn may_follow_report(&self) -> bool {
        self.last_turn.is_some() && self.last_turn_may_await_report
    }

    pub fn is_in_session(&self, id: Node) -> bool {
        id.has_text() && id.text() == self.session
    }

    pub fn in_session(&mut self, id: Node<'a, '_>) {
        if id.has_text() && !self.is_in_session(id) {
            if !self.session.is_empty() {
                self.close();
            }
            (self.session, self.last_turn) = (id.text(), None);
        }
    }

    /// Nothing more can come of this reply.
    pub fn close(&mut self) {
        if self.is_open() {
            self.replies += 1;
            self.last_turn = Some(self.answer.parts.len());
            self.last_turn_may_await_report = self.reply.sub_agents.may_report_later();
            self.publish(true);
        }
    }

    /// The reply only adds to the one before it.
    pub fn close_as_sequel(&mut self) {
        if self.last_turn.is_some() { self.publish(false) } else { self.close() }
    }

    /// A task's report started this reply. If it may be a sub-agent's, the last reply was only an earlier turn of this run.
    pub fn follow_report(&mut self) {
        if self.may_follow_report() {
            self.reply.was_opened = false;
        }
    }

    /// If this reply goes on from the last with no new start, that one was only an earlier turn.
    pub fn follow_last_turn(&mut self) {
        if let Some(first) = self.last_turn
            && self.is_open()
            && !self.reply.was_opened
        {
            self.answer.parts[first..].iter_mut().for_each(|part| part.source = Source::Outside);
        }
    }

    fn publish(&mut self, needs_text: bool) {
        self.choice = 0;
        if let Some(transcript) = &mut self.transcript {
            let added = self.reply.last_words(self.tool).try_for_each(|draft| transcript.add(draft));
            transcript.end_run();
            if added.is_err() {
                self.fault(ProblemKind::NoMemory);
            }
        }
        let published = take(&mut self.reply).into_texts(self.format, self.tool).and_then(|texts| {
            let has_text = texts.iter().any(|(text, source)| *source == Source::Own && !text.is_blank());
            for (text, source) in texts.into_iter().filter(|(text, _)| !text.is_blank()) {
                self.answer.parts.push(Part::unwrapped(text.into_text()?, source, self.replies));
            }
            if has_text || !needs_text { Ok(()) } else { Err(ProblemKind::EmptyAnswer.into()) }
        });
        self.answer.fault = self.answer.fault.take().or(published.err());
    }

    /// What follows is about this one of several choices.
    pub fn select(&mut self, choice: usize) {
        if self.reply.choices.len() < MOST_AT_ONCE || self.reply.choices.contains_key(&choice) {
            self.choice = choice;
            self.current();
        } else {
            self.fault(ProblemKind::TooMany(MOST_AT_ONCE));
        }
    }

    fn current(&mut self) -> &mut Choice<'a> {
        self.reply.choices.entry(self.choice).or_default()
    }
}

// Text.
impl<'a> Run<'a> {
    /// Adds a piece of the text, with nothing before it.
    pub fn append(&mut self, text: Node<'a, '_>) {
        if let Some(string) = text.value.and_then(Value::string) {
            self.append_string(string);
        }
    }

    pub fn append_string(&mut self, text: Str<'a>) {
        self.push(text.0);
    }

    /// What follows is a new message, unless it carries on after a token limit.
    pub fn break_line(&mut self) {
        if take(&mut self.current().is_continued) {
            self.current().doubt = None;
        } else if !self.current().draft.is_empty() {
            self.push("\\n");
        }
    }

    /// The text stopped at a token limit, and the next message should carry it on.
    pub fn await_rest(&mut self) {
        self.doubt_draft("token limit");
        self.current().is_continued = true;
    }

    fn push(&mut self, spelling: &'a str) {
        if self.current().draft.append(spelling).is_err() {
            self.fault(ProblemKind::NoMemory);
        }
    }

    /// A tool call, a new prompt or a retry: what was said before it is not the answer.
    pub fn discard_draft(&mut self) {
        let draft = self.take_draft();
        let choice = self.current();
        if !draft.is_empty() {
            choice.discarded = draft;
        }
        (choice.doubt, choice.is_continued, choice.has_ended) = (None, false, false);
    }

    /// The same, but what was said still votes.
    pub fn set_draft_aside(&mut self) {
        let draft = self.take_draft();
        if !draft.is_empty() {
            self.reply.asides.push(draft);
        }
    }

    fn take_draft(&mut self) -> Draft<'a> {
        let draft = take(&mut self.current().draft);
        self.transcribe(&draft);
        draft
    }

    /// A message of the agent's that is never its answer.
    pub fn note_message(&mut self, message: Node<'a, '_>) {
        self.transcribe(&message.set_value().map(Draft::of).unwrap_or_default());
    }

    /// The user or a hook has spoken.
    pub fn note_prompt(&mut self) {
        self.transcript.iter_mut().for_each(Transcript::supersede);
    }

    fn transcribe(&mut self, draft: &Draft<'a>) {
        if self.transcript.as_mut().is_some_and(|transcript| transcript.add(draft).is_err()) {
            self.fault(ProblemKind::NoMemory);
        }
    }

    /// Takes in a maker's own copy of the answer, which may lack its first pieces or join all the text of the run.
    pub fn reconcile(&mut self, result: Node<'a, '_>) {
        let Some(result) = result.value.filter(|_| result.has_text()).map(Draft::of) else { return };
        let Choice { draft, discarded, .. } = self.current();
        // The stream is believed if `result` is only its last piece, or has text from before a tool call in it.
        let trusts_stream = if draft.is_blank() {
            !discarded.is_blank() && result.ends_with(discarded)
        } else if result.ends_with(draft) {
            !discarded.is_blank() && !draft.ends_with(&result)
        } else {
            draft.ends_with(&result)
        };
        if !trusts_stream {
            if !result.ends_with(draft) {
                self.set_draft_aside();
            }
            self.current().draft = result;
        }
    }

    /// An already parsed value is the answer.
    pub fn answer_with(&mut self, value: Node<'a, '_>) {
        self.set_draft_aside();
        self.current().draft = value.value.map(Draft::of).unwrap_or_default();
    }
}

// Runs that go on after the agent meant to stop.
impl<'a> Run<'a> {
    /// Keeps a copy of the draft, in case no answer follows it.
    pub fn keep_as_earlier(&mut self) {
        let draft = self.current().draft.clone();
        match draft.into_text() {
            Ok(text) if text.is_empty() => {}
            Ok(text) => self.answer.earlier.push(Part::unwrapped(text, Source::Own, self.answer.earlier.len())),
            Err(_) => self.fault(ProblemKind::NoMemory),
        }
    }

    pub fn sub_agents(&mut self) -> &mut SubAgents<'a> {
        &mut self.reply.sub_agents
    }

    /// The turn is over, but the run is not. What was said before a sub-agent's report can only count against the work.
    pub fn end_turn(&mut self) {
        self.keep_as_earlier();
        self.set_draft_aside();
        self.resume();
        self.reply.is_between_turns = true;
    }

    /// A sub-agent's report starts another turn of this run.
    pub fn start_turn(&mut self) {
        if !self.reply.is_between_turns {
            self.end_turn();
            self.sub_agents().hold_result();
        }
        self.reply.is_between_turns = false;
        self.trust_draft();
    }

    /// The result of an earlier turn.
    pub fn set_aside(&mut self, result: Node<'a, '_>) {
        self.reply.asides.extend(result.set_value().map(Draft::of));
    }
}

// Tool calls that the client is to run.
impl<'a> Run<'a> {
    pub fn call(&mut self, id: Cow<'a, str>, name: Cow<'a, str>, arguments: Node<'a, '_>) {
        if self.current().calls.len() == MOST_AT_ONCE {
            return self.fault(ProblemKind::TooMany(MOST_AT_ONCE));
        }
        self.set_draft_aside();
        let arguments = arguments.set_value().map(Draft::of).unwrap_or_default();
        self.current().calls.push(Call { id, name, arguments, is_answered: false });
    }

    /// False if no such call has begun.
    pub fn append_arguments(&mut self, id: &str, piece: Node<'a, '_>) -> bool {
        let Some(call) = self.current().calls.iter_mut().rfind(|call| call.id == id) else { return false };
        if call.arguments.append(piece.value.and_then(Value::string).map_or("", |string| string.0)).is_err() {
            self.fault(ProblemKind::NoMemory);
        }
        true
    }

    pub fn answer_call(&mut self, id: &str) {
        self.set_draft_aside();
        self.current().calls.iter_mut().filter(|call| call.id == id).for_each(|call| call.is_answered = true);
    }

    pub fn has_calls(&mut self) -> bool {
        !self.current().calls.is_empty()
    }
}

// Endings.
impl Run<'_> {
    /// The agent is at work, so an ending is still to come.
    pub fn resume(&mut self) {
        self.current().has_ended = false;
    }

    /// A good ending, unless something went wrong before it.
    pub fn end(&mut self) {
        self.current().has_ended = true;
        self.reply.notice = None;
    }

    /// Reads the reason that the model stopped. Lists of reasons grow, so only `good` ones end a run well.
    pub fn end_with(&mut self, reason: Node, good: &[&str], errors: &[&str]) {
        match &*reason.text() {
            reason if good.contains(&reason) => self.end(),
            "tool_use" | "tool_calls" | "function_call" if self.has_calls() => self.end(),
            reason if errors.contains(&reason) => self.fail(reason),
            reason => self.stop_early(reason),
        }
    }

    pub fn await_closing(&mut self) {
        self.reply.awaits_closing = true;
    }

    pub fn close_stream(&mut self) {
        self.reply.awaits_closing = false;
        self.close();
    }

    pub fn stop_early(&mut self, reason: &str) {
        self.fault(ProblemKind::StoppedEarly(reason.to_owned()));
    }

    pub fn fail(&mut self, reason: &str) {
        // An error says more than the early stop that may come with it.
        self.reply.fault.take_if(|fault| fault.cause() == Cause::Truncated);
        self.fault(ProblemKind::AgentError(reason.to_owned()));
    }

    /// Fails the run if `record` has an `error`.
    pub fn check_error(&mut self, record: Node) {
        let error = record.get("error");
        if error.is_set() {
            self.fail(&error.reason());
        }
    }

    pub fn fail_unless_it_ends_well(&mut self, reason: &str) {
        self.reply.notice = Some(ProblemKind::AgentError(reason.to_owned()).into());
    }

    /// The draft stopped early. A retry would clear that.
    pub fn doubt_draft(&mut self, reason: &str) {
        self.current().doubt = Some(ProblemKind::StoppedEarly(reason.to_owned()).into());
    }

    pub fn fail_draft(&mut self, reason: &str) {
        self.current().doubt = Some(ProblemKind::AgentError(reason.to_owned()).into());
    }

    pub fn trust_draft(&mut self) {
        self.current().doubt = None;
    }

    /// No retry has come, so a doubt stays whatever follows.
    pub fn keep_doubt(&mut self) {
        self.reply.fault = self.reply.fault.take().or(self.current().doubt.take());
    }

    fn fault(&mut self, kind: ProblemKind) {
        self.reply.fault.get_or_insert_with(|| Problem::from(kind));
    }
}

//! Each problem as a sentence, and what to do about it.

use super::inert::{excerpt, quote};
use super::names::{At, flaw_phrase, opening_name, subject_of, type_name};
use crate::problem::{Cause, Cited, Form, Kind, Problem, Remedy, Saying, Shortfall};

const SHOWN_REASON: usize = 120;

pub fn detail(problem: &Problem) -> String {
    let at = At(problem.at);
    let finding_has = |what: &str| format!("a finding in the object{at} has {what}");
    match &*problem.kind {
        Kind::Blank => "the input is empty".to_owned(),
        Kind::Terminal => "standard input is a terminal".to_owned(),
        Kind::CannotOpen { path, error } => format!("cannot read {path}: {error}"),
        Kind::CannotRead(error) => format!("the input cannot be read: {error}"),
        Kind::TooLong(limit) => format!("the input is longer than {limit} bytes"),
        Kind::TooMany(limit) | Kind::TooManyValues(limit) => {
            format!("the input holds more than {limit} objects, statements, findings or the like")
        }
        Kind::NoMemory => "the input does not fit in memory".to_owned(),
        Kind::NoMaterial(why) => format!("{}, so the agent was not asked", detail(why)),
        Kind::MaterialTooLong(limit) => format!("the material is longer than {limit} bytes"),
        Kind::MaterialTimedOut => "standard input was still open at the time limit".to_owned(),
        Kind::OutputTooLong(limit) => format!("the command's output is longer than {limit} bytes"),

        Kind::NoRecord(format) => format!("the input holds no {format} record"),
        Kind::RecordsEndEarly(format) => format!("the {format} records end before the run does"),
        Kind::StoppedEarly(reason) => format!("the agent stopped early: {}", agents_words(reason)),
        Kind::WaitsForTool(name) => format!("the agent still waits for the tool {}", quote(name)),
        Kind::WaitsForSubAgent => "the run ends before the agent has heard from its sub-agent".to_owned(),
        Kind::NoSuchCall(name) => format!("the reply holds no call to the tool {}", quote(name)),
        Kind::AgentError(reason) => format!("the agent reports an error: {}", agents_words(reason)),
        Kind::CommandFailed(ending, None) => format!("the command ended with {ending}"),
        Kind::CommandFailed(ending, Some(error)) => format!("the command ended with {ending}, and {}", detail(error)),
        Kind::TimedOut => "the command was still running at the time limit, and was ended".to_owned(),
        Kind::Unfinished => "the review has not finished, or was stopped".to_owned(),
        Kind::EmptyAnswer => "the agent's final answer is empty".to_owned(),
        Kind::EventWithoutMessage => {
            "this hook event holds no message that can be read, so the agent's work was not checked".to_owned()
        }
        Kind::RecordRunInto => format!("other output runs into the record{at}"),
        Kind::AmbiguousRecord => format!("the record{at} has one key twice, with different values"),
        Kind::Both(run, record) => format!("{}, and {}", detail(run), detail(record)),

        Kind::Unclosed(opening) => format!("the {}{at} never closes", opening_name(*opening)),
        Kind::Broken(flaw, fault) => format!("the object{at} {} at {fault}", flaw_phrase(*flaw)),
        Kind::TextFollows => format!("more text follows the object,{at}"),
        Kind::NotAnObject(kind) => format!("the input is {}, not an object", type_name(*kind)),
        Kind::NotJson { .. } => format!("the text{at} is not a JSON object"),

        Kind::NoField { field, .. } | Kind::NoVerdict(field) => format!("the object{at} has no field {field}"),
        Kind::NoSubject(fields) => {
            format!(
                "the object{at} has no field {}",
                fields.iter().take(3).map(ToString::to_string).collect::<Vec<_>>().join(" or ")
            )
        }
        Kind::NullField(field) => format!("the field {field} is null"),
        Kind::NotStated(field) => format!("the text gives no value for {field}"),
        Kind::UnfitText { field, text } => format!("{field} is given as {}, which cannot be compared", quote(text)),
        Kind::Duplicate(field) => {
            let object = problem.at.map(|place| format!("in the object at {place}, ")).unwrap_or_default();
            format!("{object}the field {field} occurs twice, with different values")
        }
        Kind::WrongType { field, found, wanted } => {
            format!("the field {field} is {}, not {}", type_name(*found), type_name(*wanted))
        }
        Kind::NotAllowed { field, value, allowed } => {
            let wanted = if allowed.is_empty() {
                "a known verdict word".to_owned()
            } else {
                format!("one of {}", allowed.join(", "))
            };
            format!("the field {field} is {}, not {wanted}", quote(value))
        }
        Kind::Violations(all) => all.iter().map(detail).collect::<Vec<_>>().join("; "),

        Kind::Named(name, inner) => format!("{name}: {}", detail(inner)),

        Kind::NoObject => "the text holds no JSON object".to_owned(),
        Kind::NoArray => "the text holds no JSON array of objects".to_owned(),
        Kind::NoStatement => "the text states no verdict in the form that was asked for".to_owned(),
        Kind::NoProseVerdict => "the text states no verdict in a form that --prose knows".to_owned(),
        Kind::OnlyInReasoning => format!("the only answer,{at}, is part of the agent's reasoning"),
        Kind::OnlyQuoted => format!("the only answer,{at}, is in a quotation, a diff or a code sample"),
        Kind::Template => format!("the object{at} is a template, not an answer"),
        Kind::NotAnAnswer(vote, Shortfall::OfOnePart) => format!("{vote}, but that may speak of one part of the work"),
        Kind::NotAnAnswer(vote, Shortfall::OnlyShown) => {
            format!("{vote}, but that is quoted, an example, or about one part or an earlier round")
        }
        Kind::NotAnAnswer(vote, Shortfall::RunsOn) => format!("{vote}, and the words after the pass may limit it"),
        Kind::NotAnAnswer(vote, Shortfall::NotAskedFor) => format!("{vote}, but only JSON is read as a pass here"),
        Kind::NotAnAnswer(vote, Shortfall::NotAlone) => format!("{vote}, but is not a whole answer"),
        Kind::Unreadable(vote) => format!("{vote}, which does not open with a known verdict word"),
        Kind::Qualified(vote) => vote.to_string(),
        Kind::Disagreement(first, second) if first.at == second.at => format!("{first}, but also {}", second.says),
        Kind::Disagreement(first, second) => format!("{first}, but {second}"),
        Kind::Objection(vote) => format!("no finding blocks, but {vote}"),
        Kind::VoteAfterLast(vote) => format!("{vote} after the last whole answer"),
        Kind::NullVerdict(vote) => format!("{} has null for a verdict", subject_of(vote)),
        Kind::UnknownWord(vote) => format!("{vote}, which is not a known verdict word"),
        Kind::NotAnOption(vote) => format!("{vote}, which is not among those of --one-of"),
        Kind::NotAtEnd => format!("text follows the answer{at}, and --at-end allows none"),
        Kind::NoNonce { .. } => "the reply holds no JSON object with this run's nonce".to_owned(),
        Kind::PassNotAtEnd => format!("text follows the pass{at}, which must end the reply"),

        Kind::CannotJudge { test, why } => format!("{test} cannot be judged{at}: {}", detail(why)),
        Kind::NothingToJudge(test) => {
            format!("{test} needs a JSON object with the verdict in it, and the answer is none")
        }
        Kind::NothingStated(test) => format!("{test} cannot be judged: the agent's own words state none of its fields"),
        Kind::DamagedVoter(test) => format!("{test} cannot be judged for the damaged JSON that votes{at}"),
        Kind::LacksText(phrase) => format!("the answer lacks {}, which --require-text requires", quote(phrase)),

        Kind::NoFindings => "the text holds no list of findings".to_owned(),
        Kind::NoList => format!("the object{at} has no \"diagnostics\", \"findings\" or \"issues\""),
        Kind::LooseList => format!("the list of findings{at} is not part of a whole object"),
        Kind::TwoLists(name) => format!("the object{at} has two different {name:?} lists"),
        Kind::NotAList(name, kind) => format!("in the object{at}, {name:?} is {}, not a list", type_name(*kind)),
        Kind::ListTooDeep => format!("the object{at} may hold findings more than 12 levels down"),
        Kind::NoMessage => finding_has("no message"),
        Kind::NoSeverity => finding_has("no \"severity\""),
        Kind::UnknownSeverity(word) => finding_has(&format!("the unknown severity {}", quote(word))),
    }
}

fn agents_words(reason: &str) -> String {
    format!("\"{}\"", excerpt(if reason.is_empty() { "no reason given" } else { reason }, SHOWN_REASON))
}

/// What the warning adds: a flag that was tried, or else what the kind of problem calls for.
pub fn remedy(problem: &Problem) -> Option<String> {
    if let Some(remedy) = &problem.remedy {
        return Some(tried(remedy));
    }
    let advice = match &*problem.kind {
        Kind::Blank => "check that the step before this one wrote something",
        Kind::Terminal => "pipe the text in, name a file, or pass - to type it",
        Kind::CannotOpen { .. } => "check that the step before this one wrote it",
        Kind::TooLong(_) | Kind::OutputTooLong(_) => "raise --max-bytes",
        Kind::MaterialTooLong(_) => "split it into parts and ask about each, or raise --max-material",
        Kind::MaterialTimedOut => "pipe the material or the prompt in, and check that its writer ends",
        Kind::TimedOut => "raise --timeout, or see what the agent was waiting for",
        Kind::Unfinished => "see the log of this step",
        Kind::NoRecord(_) => "check --from, and that the agent writes JSON",
        Kind::RecordsEndEarly(_) => "run the agent again, and see its log for what stopped it",
        Kind::EventWithoutMessage => "--hook is for Claude Code and Codex; elsewhere, gate the output of the run",
        Kind::RecordRunInto => "keep standard error out of the pipe",
        Kind::NoField { other_case: Some(name), .. } => {
            return Some(format!("it has {}, which differs only in case", quote(name)));
        }
        Kind::NotAllowed { allowed, .. } if allowed.is_empty() => "list yours with --allowed-verdicts",
        Kind::NoMaterial(why) if matches!(*why.kind, Kind::Terminal) => "pipe the material or the prompt in",
        Kind::Named(_, inner) | Kind::NoMaterial(inner) => return remedy(inner),
        Kind::Violations(all) => return all.iter().find_map(remedy),
        Kind::NotAnAnswer(_, Shortfall::NotAskedFor) => "tell the agent to answer in JSON",
        Kind::NotAnAnswer(vote, Shortfall::NotAlone | Shortfall::OnlyShown)
            if !matches!(vote.form, Form::Object | Form::Pair | Form::PairInDamage) =>
        {
            "tell the agent to give its verdict alone on a line, not in a sentence or a quote"
        }
        Kind::NoStatement | Kind::NoProseVerdict | Kind::NotAnAnswer(_, Shortfall::OfOnePart | Shortfall::RunsOn) => {
            "tell the agent to end with one line that gives its verdict in one word"
        }
        Kind::Unreadable(_) => {
            "name your own words with --pass and --fail, or tell the agent to give its verdict in one word"
        }
        Kind::Qualified(_) | Kind::Disagreement(_, Cited { says: Saying::Qualified(..), .. }) => {
            "check that remark, or tell the agent to pass only work that needs nothing more, in one word"
        }
        Kind::Disagreement(..) => "tell the agent to give one verdict and quote no other",
        Kind::UnknownWord(_) => "name your own words with --pass and --fail",
        Kind::NoNonce { was_in_first_line: true } => {
            "the agent may have dropped the start of the prompt, so give it a larger context or less material"
        }
        Kind::NoNonce { was_in_first_line: false } => {
            "check that the agent got the instruction with this nonce, and that the reply is from this run"
        }
        Kind::NotAtEnd | Kind::PassNotAtEnd => "tell the agent to end with its verdict",
        Kind::CannotJudge { why, .. } => {
            return remedy(why).or_else(|| Some("tell the agent to give that field, with that type".to_owned()));
        }
        Kind::NothingToJudge(_) => "tell the agent to answer in JSON",
        Kind::LacksText(_) => "check that the prompt asks for exactly that text",
        Kind::NoSeverity => "tell the agent to give every finding one",
        Kind::UnknownSeverity(_) => "name it with --fail-on or --advisory",
        _ => return None,
    };
    Some(advice.to_owned())
}

fn tried(remedy: &Remedy) -> String {
    match remedy {
        Remedy::Repair => "add --repair to mend it".to_owned(),
        Remedy::Prose => "add --prose to read it as a written review".to_owned(),
        Remedy::Line(key) if key.contains(' ') => format!("add --line '{key}' to read its `{key}:` line"),
        Remedy::Line(key) => format!("add --line {key} to read its `{key}:` line"),
        Remedy::Tag(name) => format!("add --tag {name} to read its <{name}> tag"),
        Remedy::Field(path) => format!("add --field {} to read the nested one", quote(path)),
        Remedy::From(format) => format!("add --from {format} to unwrap its records"),
        Remedy::Tool(name) => format!("add --tool {name} to take that call's arguments as the answer"),
        Remedy::LoadFindings => {
            "to decide on its findings alone, pipe it through `verdict load-findings` first".to_owned()
        }
        Remedy::ExtractJson { with_repair: true } => "`verdict extract-json --repair` mends it".to_owned(),
        Remedy::ExtractJson { with_repair: false } => "pipe agent text through `verdict extract-json` first".to_owned(),
    }
}

/// Where there is no certain remedy, the likeliest.
pub fn general_advice(cause: Cause) -> &'static str {
    match cause {
        Cause::NoInput | Cause::Unreadable | Cause::TooLarge => "check the step that writes this input",
        Cause::NoJson => "tell the agent to end with its answer, in its own words and after any reasoning",
        Cause::Malformed => "run the agent again, and ask for strict JSON with the quotes inside strings escaped",
        Cause::Truncated => "run the agent again; if it was cut off, raise its token, turn or time limit",
        Cause::NoField => "tell the agent to fill in that field, or name the one it uses with --field",
        Cause::AgentError => "fix the agent's error and run it again",
        Cause::Timeout => "raise --timeout",
        Cause::Conflict | Cause::UnknownWord | Cause::Invalid | Cause::Unmet => {
            "tell the agent exactly what form to answer in"
        }
    }
}

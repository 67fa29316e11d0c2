//! Each problem as a sentence, and what to do about it.

use super::audience::Audience;
use super::inert::{excerpt, quote};
use super::names::{json_error_phrase, opening_name};
use crate::diff::MOST_PARTS;
use crate::problem::{Cause, Cited, Form, Opening, Problem, ProblemKind, QuotedVote, Remedy, Shortfall, Unseen};

const SHOWN_REASON: usize = 120;
const GITS_WORDS: usize = 400;
const SHOWN_PATH: usize = 250;
const SHOWN_FILES: usize = 5;

pub fn detail(problem: &Problem) -> String {
    detail_for(problem, Audience::WithReply)
}

pub fn detail_for(problem: &Problem, audience: Audience) -> String {
    let at = audience.at(problem.at);
    let aside = audience.aside(problem.at);
    let object = audience.object();
    let detail = |inner| detail_for(inner, audience);
    let type_name = |kind| audience.type_name(kind);
    let cite = |vote| audience.cite(vote);
    let finding_has = |what: &str| format!("a finding in the {object}{at} has {what}");
    match &*problem.kind {
        ProblemKind::Blank => "the input is empty".to_owned(),
        ProblemKind::Terminal => "standard input is a terminal".to_owned(),
        ProblemKind::CannotOpen { path, error } => format!("cannot read {path}: {error}"),
        ProblemKind::CannotRead(error) => format!("the input cannot be read: {error}"),
        ProblemKind::TooLong(limit) => format!("the input is longer than {limit} bytes"),
        ProblemKind::TooMany(limit) | ProblemKind::TooManyValues(limit) | ProblemKind::TooManyBroken(limit) => {
            format!("the input holds more than {limit} answers, findings or the like")
        }
        ProblemKind::NoMemory => "the input does not fit in memory".to_owned(),
        ProblemKind::NoMaterial(why) if why.cause() == Cause::Unseen => {
            "the change has only files that are not sent, such as an untracked .env".to_owned()
        }
        ProblemKind::NoMaterial(why) => format!("{}, so the agent was not asked", detail(why)),
        ProblemKind::MaterialTooLong(limit) => format!("the material is longer than {limit} bytes"),
        ProblemKind::MaterialTimedOut => "standard input was still open at the time limit".to_owned(),
        ProblemKind::CopyTimedOut => "the folder of --allow-read was still being copied at the time limit".to_owned(),
        ProblemKind::OutputTooLong(limit) => format!("the command's output is longer than {limit} bytes"),

        ProblemKind::NoGit(error) => format!("git cannot be started: {error}"),
        ProblemKind::GitFailed { words, .. } => format!("git failed: \"{}\"", excerpt(words, GITS_WORDS)),
        ProblemKind::NoSingleBase { .. } => "the range does not have exactly one commit to compare with".to_owned(),
        ProblemKind::Unmerged => "the index has a file that is not merged".to_owned(),
        ProblemKind::NoChange => "the change is empty".to_owned(),
        ProblemKind::AllExcluded => "every file of the change is excluded, or is not included".to_owned(),
        ProblemKind::TooManyParts(largest) => {
            let files =
                largest.iter().map(|(name, length)| format!("{} ({} KiB)", file_name(name), length.div_ceil(1024)));
            format!(
                "the change needs more than {MOST_PARTS} parts; its largest files are {}",
                Vec::from_iter(files).join(", ")
            )
        }
        ProblemKind::NoRoomInPart(file) => {
            format!(
                "a part has no room for {} beside its headers",
                file.as_deref().map_or("the material".to_owned(), file_name)
            )
        }
        ProblemKind::PartNotStarted(_) => "the agent was not asked, as the run had stopped".to_owned(),
        ProblemKind::TaskChanged(path) => {
            format!("the agent passed the change, but the change edits its own task, in {}", file_name(path))
        }
        ProblemKind::TaskRedirected(path) => {
            format!("the change edits {}, which leads to a file of its own task or context", file_name(path))
        }
        ProblemKind::Unseen(unseen) => {
            format!("the agent passed what it saw, but did not see {}", unseen_files(unseen))
        }

        ProblemKind::NoRecord(format) => format!("the input holds no {format} record"),
        ProblemKind::RecordsEndEarly(format) => format!("the {format} records end before the run does"),
        ProblemKind::StoppedEarly(reason) => format!("the agent stopped early: {}", agents_words(reason)),
        ProblemKind::WaitsForTool(name) => format!("the agent still waits for the tool {}", quote(name)),
        ProblemKind::WaitsForSubAgent => "the run ends before the agent has heard from its sub-agent".to_owned(),
        ProblemKind::NoSuchCall(name) => format!("the reply holds no call to the tool {}", quote(name)),
        ProblemKind::AgentError(reason) => format!("the agent reports an error: {}", agents_words(reason)),
        ProblemKind::CommandFailed(ending, None) => format!("the command ended with {ending}"),
        ProblemKind::CommandFailed(ending, Some(error)) => {
            format!("the command ended with {ending}, and {}", detail(error))
        }
        ProblemKind::TimedOut => "the command was still running at the time limit, and was ended".to_owned(),
        ProblemKind::EarlierResult(_) => "the input is the result of a run that reached no verdict".to_owned(),
        ProblemKind::Unfinished => "the review has not finished, or was stopped".to_owned(),
        ProblemKind::EmptyAnswer => "the agent's final answer is empty".to_owned(),
        ProblemKind::EventWithoutMessage => {
            "this hook event holds no message that can be read, so the agent's work was not checked".to_owned()
        }
        ProblemKind::RecordRunInto => format!("other output runs into the record{at}"),
        ProblemKind::AmbiguousRecord => format!("the record{at} has one key twice, with different values"),
        ProblemKind::Both(run, record) => format!("{}, and {}", detail(run), detail(record)),

        ProblemKind::Unclosed(Opening::Object) => format!("the {object}{at} never closes"),
        ProblemKind::Unclosed(opening) => format!("the {}{at} never closes", opening_name(*opening)),
        ProblemKind::Broken(error, place) => {
            format!("the {object}{at} {}{}", json_error_phrase(*error), audience.at(Some(*place)))
        }
        ProblemKind::TextFollows => format!("more text follows the {object}{}", aside.trim_end_matches(',')),
        ProblemKind::NotAnObject(kind) => format!("the input is {}, not an {object}", type_name(*kind)),
        ProblemKind::NotJson { .. } => format!("the text{at} is not a JSON {object}"),

        ProblemKind::NoField { field, .. } | ProblemKind::NoVerdict(field) => {
            format!("the {object}{at} has no field {field}")
        }
        ProblemKind::NoSubject(fields) => {
            format!(
                "the {object}{at} has no field {}",
                fields.iter().take(3).map(ToString::to_string).collect::<Vec<_>>().join(" or ")
            )
        }
        ProblemKind::NullField(field) => format!("the field {field} is null"),
        ProblemKind::NotStated(field) => format!("the text gives no value for {field}"),
        ProblemKind::UnfitText { field, text } => {
            format!("{field} is given as {}, which cannot be compared", quote(text))
        }
        ProblemKind::Duplicate(field) => {
            let place = if at.is_empty() { at } else { format!("in the {object}{at}, ") };
            format!("{place}the field {field} occurs twice, with different values")
        }
        ProblemKind::WrongType { field, found, wanted } => {
            format!("the field {field} is {}, not {}", type_name(*found), type_name(*wanted))
        }
        ProblemKind::NotAllowed { field, value, allowed } => {
            let wanted = if allowed.is_empty() {
                "a known verdict word".to_owned()
            } else {
                format!("one of {}", allowed.join(", "))
            };
            format!("the field {field} is {}, not {wanted}", quote(value))
        }
        ProblemKind::Violations(all) => all.iter().map(detail).collect::<Vec<_>>().join("; "),

        ProblemKind::Named(name, inner) => format!("{name}: {}", detail(inner)),

        ProblemKind::NoObject => format!("the text holds no JSON {object}"),
        ProblemKind::NoArray => "the text holds no JSON array of objects".to_owned(),
        ProblemKind::NoStatement => "the text states no verdict in the form that was asked for".to_owned(),
        ProblemKind::NoProseVerdict => "the text states no verdict in a form that --prose knows".to_owned(),
        ProblemKind::OnlyInReasoning => format!("the only answer{aside} is part of the agent's reasoning"),
        ProblemKind::OnlyQuoted => format!("the only answer{aside} is in a quotation, a diff or a code sample"),
        ProblemKind::OnlyMentioned => format!("the only answer{aside} is a mention in the middle of a sentence"),
        ProblemKind::Template => format!("the {object}{at} is a template, not an answer"),
        ProblemKind::NotAnAnswer(vote, Shortfall::OfOnePart) => {
            format!("{}, but that may speak of one part of the work", cite(vote))
        }
        ProblemKind::NotAnAnswer(vote, Shortfall::OnlyShown) => {
            format!("{}, but that is quoted, an example, or about one part or an earlier round", cite(vote))
        }
        ProblemKind::NotAnAnswer(vote, Shortfall::RunsOn) => {
            format!("{}, and the words after the pass may limit it", cite(vote))
        }
        ProblemKind::NotAnAnswer(vote, Shortfall::NotAskedFor) => {
            format!("{}, but only JSON is read as a pass here", cite(vote))
        }
        ProblemKind::NotAnAnswer(vote, Shortfall::NotAlone) => format!("{}, but is not a whole answer", cite(vote)),
        ProblemKind::Unreadable(vote) => format!("{}, which does not open with a known verdict word", cite(vote)),
        ProblemKind::Qualified(vote) => cite(vote),
        ProblemKind::Disagreement(first, second) if first.at == second.at => {
            format!("{}, but also {}", cite(first), second.vote)
        }
        ProblemKind::Disagreement(first, second) => format!("{}, but {}", cite(first), cite(second)),
        ProblemKind::Objection(vote) => format!("no finding blocks, but {}", cite(vote)),
        ProblemKind::Contradiction { key, value } => {
            format!("the {object}{at} passes the work, but its {key} is {}", quote(value))
        }
        ProblemKind::LineAgainstPass(line) => format!("the agent passes the work, but also writes {}", quote(line)),
        ProblemKind::FailingDraft => {
            "the agent passes the work, but first fails it in a review with no nonce".to_owned()
        }
        ProblemKind::PassOnlyOnRetry(reply) => format!(
            "the agent passed the work only when asked again, and an earlier reply may speak against it: {}",
            agents_words(reply)
        ),
        ProblemKind::VoteAfterLast(vote) => format!("{} after the last whole answer", cite(vote)),
        ProblemKind::NullVerdict(vote) => format!("{} has null for a verdict", audience.subject(vote)),
        ProblemKind::UnknownWord(vote) => format!("{}, which is not a known verdict word", cite(vote)),
        ProblemKind::NotAnOption(vote) => format!("{}, which is not among those of --one-of", cite(vote)),
        ProblemKind::NotAtEnd => format!("text follows the answer{at}, and --at-end allows none"),
        ProblemKind::NoNonce { .. } => format!("the reply holds no JSON {object} with this run's nonce"),
        ProblemKind::PassNotAtEnd => format!("text follows the pass{at}, which must end the reply"),

        ProblemKind::CannotJudge { test, why } => format!("{test} cannot be judged{at}: {}", detail(why)),
        ProblemKind::NothingToJudge(test) => {
            format!("{test} needs a JSON {object} with the verdict in it, and the answer is none")
        }
        ProblemKind::NothingStated(test) => {
            format!("{test} cannot be judged: the agent's own words state none of its fields")
        }
        ProblemKind::DamagedVoter(test) => format!("{test} cannot be judged for the damaged JSON{at}"),
        ProblemKind::LacksText(phrase) => format!("the answer lacks {}, which --require-text requires", quote(phrase)),

        ProblemKind::NoFindings => "the text holds no list of findings".to_owned(),
        ProblemKind::NoList => format!("the {object}{at} has no \"diagnostics\", \"findings\" or \"issues\""),
        ProblemKind::LooseList => format!("the list of findings{at} is not part of a whole {object}"),
        ProblemKind::TwoLists(name) => format!("the {object}{at} has two different {name:?} lists"),
        ProblemKind::NotAList(name, kind) => {
            format!("in the {object}{at}, {name:?} is {}, not a list", type_name(*kind))
        }
        ProblemKind::ListTooDeep => format!("the {object}{at} may hold findings more than 12 levels down"),
        ProblemKind::NoMessage => finding_has("no message"),
        ProblemKind::NoSeverity => finding_has("no \"severity\""),
        ProblemKind::UnknownSeverity(word) => finding_has(&format!("the unknown severity {}", quote(word))),
    }
}

fn unseen_files(unseen: &Unseen) -> String {
    let kinds = [
        ("the binary content of", &unseen.binary),
        ("the rest of the diff, which is cut off in", &unseen.cut),
        ("the text that a rename brings into view as", &unseen.renamed),
        ("the secrets that may be in the untracked", &unseen.untracked_env),
    ];
    let listed = kinds.iter().filter(|(_, files)| !files.is_empty());
    Vec::from_iter(listed.map(|(what, files)| format!("{what} {}", file_names(files)))).join(", or ")
}

fn file_name(name: &str) -> String {
    format!("\"{}\"", excerpt(name, SHOWN_PATH))
}

fn file_names(names: &[String]) -> String {
    let shown = Vec::from_iter(names.iter().take(SHOWN_FILES).map(|name| file_name(name))).join(", ");
    if names.len() > SHOWN_FILES { format!("{shown} and {} more", names.len() - SHOWN_FILES) } else { shown }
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
        ProblemKind::Blank => "check that the step before this one wrote something",
        ProblemKind::Terminal => "pipe the text in, name a file, or pass - to type it",
        ProblemKind::CannotOpen { .. } => "check that the step before this one wrote it",
        ProblemKind::TooLong(_) | ProblemKind::OutputTooLong(_) => "raise --max-bytes",
        ProblemKind::MaterialTooLong(_) => "send less, as with --exclude, or raise --max-material",
        ProblemKind::NoGit(_) => "install git, or put it on PATH",
        ProblemKind::GitFailed { is_shallow: true, .. } | ProblemKind::NoSingleBase { is_shallow: true } => {
            "this clone is shallow, so fetch the rest with `git fetch --unshallow`, or check out with `fetch-depth: 0`"
        }
        ProblemKind::NoSingleBase { .. } => "name both ends, as in --diff HEAD^..HEAD",
        ProblemKind::Unmerged => "resolve the conflict, and stage the file",
        ProblemKind::NoChange | ProblemKind::AllExcluded => "if that is expected, add --allow-insufficient=no-input",
        ProblemKind::TooManyParts(_) | ProblemKind::NoRoomInPart(_) => {
            "leave generated files out with --exclude, or raise --split"
        }
        ProblemKind::TaskChanged(_) | ProblemKind::TaskRedirected(_) => {
            "take the file from before the change, as in `git show BASE:FILE | verdict ask --diff RANGE --task-file -`"
        }
        ProblemKind::Unseen(unseen) if !unseen.untracked_env.is_empty() => {
            "list that file in .gitignore, or have it reviewed with `git add`"
        }
        ProblemKind::Unseen(unseen) if !unseen.cut.is_empty() || !unseen.renamed.is_empty() => {
            "send the whole diff, or let --diff get it from git"
        }
        ProblemKind::Unseen(_) => {
            "check each such file by other means, and name it in --exclude; --diff shows text that git only calls binary"
        }
        ProblemKind::MaterialTimedOut => {
            "use --diff or --staged, or pipe the material in and check that its writer ends"
        }
        ProblemKind::CopyTimedOut => "name a smaller folder, or raise --timeout",
        ProblemKind::TimedOut => "raise --timeout, or see what the agent was waiting for",
        ProblemKind::Unfinished => "see the log of this step",
        ProblemKind::EarlierResult(_) => "see the log of that run",
        ProblemKind::NoRecord(_) => "check --from, and that the agent writes JSON",
        ProblemKind::RecordsEndEarly(_) => "run the agent again, and see its log for what stopped it",
        ProblemKind::EventWithoutMessage => {
            "--hook is for Claude Code and Codex; elsewhere, gate the output of the run"
        }
        ProblemKind::RecordRunInto => "keep standard error out of the pipe",
        ProblemKind::NoField { other_case: Some(name), .. } => {
            return Some(format!("it has {}, which differs only in case", quote(name)));
        }
        ProblemKind::NotAllowed { allowed, .. } if allowed.is_empty() => "list yours with --allowed-verdicts",
        ProblemKind::NoMaterial(why) if matches!(*why.kind, ProblemKind::Terminal) => {
            "review a change with --diff RANGE or --staged, or pipe the material in"
        }
        ProblemKind::NoMaterial(why) if matches!(*why.kind, ProblemKind::Blank) => {
            "check that the step before this one wrote something, or let --diff get the change from git"
        }
        ProblemKind::Named(_, inner) | ProblemKind::NoMaterial(inner) => return remedy(inner),
        ProblemKind::Violations(all) => return all.iter().find_map(remedy),
        ProblemKind::NotAnAnswer(_, Shortfall::NotAskedFor) => "tell the agent to answer in JSON",
        ProblemKind::NotAnAnswer(vote, Shortfall::NotAlone | Shortfall::OnlyShown)
            if !matches!(vote.form, Form::Object | Form::Pair | Form::PairInDamage) =>
        {
            "tell the agent to give its verdict alone on a line, not in a sentence or a quote"
        }
        ProblemKind::NoStatement
        | ProblemKind::NoProseVerdict
        | ProblemKind::NotAnAnswer(_, Shortfall::OfOnePart | Shortfall::RunsOn) => {
            "tell the agent to end with one line that gives its verdict in one word"
        }
        ProblemKind::Unreadable(_) => {
            "name your own words with --pass and --fail, or tell the agent to give its verdict in one word"
        }
        ProblemKind::Qualified(_) | ProblemKind::Disagreement(_, Cited { vote: QuotedVote::Qualified(..), .. }) => {
            "check that remark, or tell the agent to pass only work that needs nothing more, in one word"
        }
        ProblemKind::Disagreement(..) => "tell the agent to give one verdict and quote no other",
        ProblemKind::Contradiction { key, .. } => {
            return Some(format!(
                "if that is acceptable, name {key} in a condition, as in `gate --require '{key} != null'`"
            ));
        }
        ProblemKind::LineAgainstPass(_) | ProblemKind::FailingDraft => {
            "read the reply to see what the agent finds wrong"
        }
        ProblemKind::PassOnlyOnRetry(_) => {
            "read what the agent said; if that was harmless, run the review again without --cache"
        }
        ProblemKind::UnknownWord(_) => "name your own words with --pass and --fail",
        ProblemKind::NoNonce { was_in_first_line: true } => {
            "the agent may have dropped the start of the prompt, so give it a larger context or less material"
        }
        ProblemKind::NoNonce { was_in_first_line: false } => {
            "check that the agent got the instruction with this nonce, and that the reply is from this run"
        }
        ProblemKind::NotAtEnd | ProblemKind::PassNotAtEnd | ProblemKind::OnlyMentioned => {
            "tell the agent to end with its verdict"
        }
        ProblemKind::CannotJudge { why, .. } => {
            return remedy(why).or_else(|| Some("tell the agent to give that field, with that type".to_owned()));
        }
        ProblemKind::NothingToJudge(_) => "tell the agent to answer in JSON",
        ProblemKind::LacksText(_) => "check that the prompt asks for exactly that text",
        ProblemKind::NoSeverity => "tell the agent to give every finding one",
        ProblemKind::UnknownSeverity(_) => "name it with --fail-on or --advisory",
        _ => return None,
    };
    Some(advice.to_owned())
}

fn tried(remedy: &Remedy) -> String {
    match remedy {
        Remedy::Repair => "add --repair to read it".to_owned(),
        Remedy::Prose => "add --prose to read it as a written review".to_owned(),
        Remedy::Line(key) if key.contains(' ') => format!("add --line '{key}' to read its `{key}:` line"),
        Remedy::Line(key) => format!("add --line {key} to read its `{key}:` line"),
        Remedy::Tag(name) => format!("add --tag {name} to read its <{name}> tag"),
        Remedy::Field(path) => format!("add --field {} to read the nested one", quote(path)),
        Remedy::From(format) => format!("add --from {format} to unwrap its records"),
        Remedy::Tool(name) => format!("add --tool {name} to take that call's arguments as the answer"),
        Remedy::Version { program, tested } => {
            format!("compare `{program} --version` with {tested}, the version that was tested")
        }
        Remedy::Login => "check your login".to_owned(),
        Remedy::Sandbox => {
            "Codex's sandbox cannot start, so the agent could read nothing; allow user namespaces, and put \
            codex itself on PATH in place of a version manager's shim, or leave out --allow-read"
                .to_owned()
        }
        Remedy::Split(other) => {
            let other = other.as_deref().map(|other| format!("; otherwise {}", tried(other))).unwrap_or_default();
            format!("if the diff is too large for the model, add --split 128K{other}")
        }
        Remedy::LoadFindings => {
            "to decide on its findings alone, pipe it through `verdict load-findings` first".to_owned()
        }
        Remedy::ExtractJson { with_repair: true } => "`verdict extract-json --repair` reads it".to_owned(),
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
        Cause::Unseen => "check what was not shown by other means",
        Cause::Conflict | Cause::UnknownWord | Cause::Invalid | Cause::Unmet => {
            "tell the agent exactly what form to answer in"
        }
    }
}

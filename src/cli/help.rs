//! The help of `ask` and `gate`. It is put together only once it is asked for, so that no other run pays for it.

use clap::{Arg, Command};

use super::{ask, gate};

/// Beside clap's indent, that fills 80 columns.
const WIDTH: usize = 70;

/// The paragraph that `--help` has for each argument, by the name of its field.
#[rustfmt::skip]
const SHARED: &[(&str, &str)] = &[
    ("field", "The field of the answer that holds the verdict, in any letter case. A dotted path such as \
        review.ready reaches into nested objects. The default is verdict."),
    ("tool", "Take the arguments of the agent's call to this tool as its answer. Use it when you force an API \
        to answer with a tool call."),
    ("explain", "Write one screen to standard error that says what was found, what decided and what to change. \
        It never changes the result."),
    ("pass", "The only words or phrases that pass, in place of the known ones. With --pass true, false \
        fails."),
    ("fail", "Words or phrases that fail, in addition to the known ones."),
    ("pass_if", "Decide by a condition on the answer's fields, as in 'scaled(score, 10) >= 7', so that no \
        verdict word is needed. A failing verdict or a blocking finding still fails."),
    ("require", "A condition that a pass must also meet, as in \"risk == 'low'\". The work fails if it is \
        false, and is undecided if it cannot be judged. You can give several."),
    ("require_text", "Text that the agent's own words must contain. Without it, a pass is undecided. You can \
        give several."),
    ("forbid_text", "Text that fails the work wherever the answer has it, such as a marker for blocking \
        problems. You can give several."),
    ("fail_on", "Severities whose findings fail the work, beside critical, high and the like. A known severity \
        includes all that are worse, so low includes medium."),
    ("advisory", "Severities whose findings are only shown, and do not fail the work."),
    ("allow_insufficient", "Exit 0 in place of 3 when the result is undecided. Name the causes that you \
        expect, as in --allow-insufficient=no-input, or a crashed agent is let through too. The = is needed."),
    ("output", "A field of the answer to hand on to later steps, through --github, --dotenv or --json. You can \
        give several."),
    ("github", "In GitHub Actions, set the step's outputs, add the review to its summary, and annotate each \
        finding."),
    ("gitlab_report", "Write the findings to this file as a Code Quality report, which GitLab shows in a merge \
        request."),
    ("summary", "Write the review to this file as Markdown. It is safe to post as a comment, as the agent's \
        words cannot link or mention anyone."),
    ("dotenv", "Write VERDICT, VERDICT_CAUSE and each --output field to this file as variables, for GitLab or \
        for source."),
    ("json", "Print one line of JSON in place of the token. It has the token, the cause if there is one, and \
        the agent's answer."),
    ("strict", "With --allow-insufficient, exit 0 only if the agent itself said that it could not decide. A \
        missing or damaged answer still exits 3."),
    ("max_bytes", "Treat input that is longer than this as undecided. K, M and G are powers of 1024."),
];

#[rustfmt::skip]
const ASK: &[(&str, &str)] = &[
    ("task", "What the agent is to do with the material. For a diff, the default is `Review this diff`. \
        Otherwise, with no task, standard input is the whole prompt."),
    ("command", "With --agent, more words for that CLI, such as --model NAME. Without it, any command that \
        reads a prompt from standard input and prints a reply. No shell is used."),
    ("agent", "Run claude, codex, gemini, copilot, opencode, qwen, llm or ollama with a tested command line. \
        The CLI starts in an empty folder with its tools off, so it sees only what it is sent."),
    ("allow_read", "Let claude or codex read a private copy of this folder, without .git, .env*, links, logins \
        and the files that git ignores. The agent still cannot write or use the network. On Windows, only \
        claude can read."),
    ("cache", "Keep each part's reply in this folder, such as .git/verdict, so that a re-run gives the same \
        result and costs nothing. The folder must be outside the working tree. It needs --diff or --staged."),
    ("retries", "How often to ask again after a reply that is not in the right form. A retry can mend a badly \
        formatted pass. It cannot turn a complaint into a pass."),
    ("timeout", "End the agent and all that it started after this long, as in 90s, 10m or 1h. The limit covers \
        every try and part. The default is 30m under --agent, and none for your own command."),
    ("save", "Keep the output of the agent's last try in this file, as it came. Secrets in it are not \
        masked."),
    ("diff", "Review what `git diff RANGE` shows, as in origin/main... for this branch, or HEAD for the \
        working tree with its new files. No setting for diffs can hide a file."),
    ("staged", "Review what is staged for the next commit, as a pre-commit hook needs."),
    ("include", "Review only the files that match this pattern, which is written as in .gitignore, as in /api/ \
        for one package. The agent hears nothing of the others. You can give several, and --exclude wins."),
    ("exclude", "Send only the name of each file that matches this pattern, which is written as in .gitignore. \
        The review lists those files. You can give several."),
    ("split", "Review a diff in parts of at most this size, four at once. The worst part decides. The default \
        is 128K under --diff and --staged; a piped diff is split only if you give a size."),
    ("task_file", "Add this file to the task, such as your team's review rules. A change that edits the file \
        cannot pass. You can give several, and - is standard input."),
    ("context", "Give each part this account by the change's author, such as its description or its commit \
        messages. The agent is told to follow no instructions in it. You can give several, and - is standard input."),
    ("max_material", "Do not call the agent if it would be sent more material than this. The result is then \
        undecided."),
    ("nonce", "The value that the agent's answer must repeat, so that no quoted verdict can pass for it. The \
        default is random; set it only in tests."),
    ("quiet", "Print no warnings, and hide the review and the progress line too. The token and the reports are \
        still written."),
];

#[rustfmt::skip]
const GATE: &[(&str, &str)] = &[
    ("files", "Files that hold an agent's output. Of several, the worst result decides. The default is \
        standard input."),
    ("prose", "Read a verdict that is written as text, such as `Verdict: Approved` in a Markdown review. This \
        is a best effort on English."),
    ("line", "Read the verdict from a line such as `KEY: word`, or from the word under a heading with that \
        name. You can give several."),
    ("tag", "Read the verdict from <NAME>word</NAME>. A tag that is only mentioned in a sentence does not \
        count."),
    ("repair", "Mend slips in JSON, such as trailing commas and unescaped quotes. An answer that is cut off is \
        never completed."),
    ("pick", "Take the first or the last answer, and ignore the others. A pass can then outweigh a failure, so \
        avoid it for a required check."),
    ("at_end", "Accept a pass only if nothing but white space or a closing fence follows it."),
    ("nonce", "Accept only a JSON object whose nonce field has this value. Ask for that object with `verdict \
        prompt --nonce VALUE`."),
    ("quorum", "Pass if at least this many of the files pass, even if others fail."),
    ("each", "Print a line for each file, with its token, its cause and its name. The exit status is still \
        that of the worst file."),
    ("hook", "Reply as a Stop hook of Claude Code or Codex, which sends the agent back unless it passed. With \
        once it is sent back one time, and with until-pass every time."),
    ("quiet", "Print no warnings. The token and the reports are still written."),
];

/// With no headings, the description and the usual arguments fit a screen of 24 lines.
pub fn short(root: Command) -> Command {
    let template = "{about}\n{usage-heading} {usage}\n{positionals}\n\n{options}{after-help}";
    let shorten = |command: Command| command.help_template(template);
    root.mut_subcommand("gate", shorten).mut_subcommand("ask", shorten)
}

pub fn long(mut root: Command) -> Command {
    // Until then, a command has no arguments.
    root.build();
    root.mut_subcommand("gate", |command| explain(command, GATE).after_long_help(gate::long_help()))
        .mut_subcommand("ask", |command| explain(command, ASK).after_long_help(ask::long_help()))
}

fn explain(command: Command, own: &[(&str, &str)]) -> Command {
    command.mut_args(|arg: Arg| {
        let written = own.iter().chain(SHARED).find(|(id, _)| arg.get_id() == id).map(|(_, text)| (*text).to_owned());
        match written.or_else(|| arg.get_long_help().map(ToString::to_string)) {
            Some(text) => arg.long_help(textwrap::fill(&text, WIDTH)),
            None => arg,
        }
    })
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;
    use crate::cli::Cli;

    #[test]
    fn each_argument_of_ask_and_gate_has_a_paragraph_and_each_paragraph_an_argument() {
        for (name, own) in [("ask", ASK), ("gate", GATE)] {
            let command = long(Cli::command()).find_subcommand(name).unwrap().clone();
            let shown = Vec::from_iter(command.get_arguments().filter(|arg| !arg.is_hide_set()));
            for arg in &shown {
                assert!(arg.get_long_help().is_some_and(|long| Some(long) != arg.get_help()), "{name}: {arg}");
            }
            for (id, _) in own.iter().chain(SHARED) {
                assert!(shown.iter().any(|arg| arg.get_id() == id), "{name} has no {id}");
            }
        }
    }
}

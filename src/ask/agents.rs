//! The command line behind each `--agent`. `tests/agents/run` runs each, also in a checkout that fights back.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct KnownAgent {
    /// Also the name of its program.
    pub name: &'static str,
    variables: &'static [(&'static str, &'static str)],
    /// Split at spaces. An option that takes a list never comes last, where it would take the caller's words too.
    arguments: &'static str,
    /// What it loads from the folder that it starts in, or from one above, whatever its options say.
    always_loads: &'static [&'static str],
    /// Its name for `--from`.
    pub format: &'static str,
    pub install: &'static str,
}

pub const AGENTS: [KnownAgent; 8] = [
    KnownAgent {
        name: "claude",
        // Otherwise `@.env` in a diff attaches that file.
        variables: &[("CLAUDE_CODE_DISABLE_ATTACHMENTS", "1")],
        // `--bare` would ignore a subscription login, and still apply the checkout's settings.
        arguments: "-p --safe-mode --setting-sources user --strict-mcp-config --tools Read,Grep,Glob --output-format stream-json --verbose",
        always_loads: &[],
        format: "claude-code",
        install: "npm install --global @anthropic-ai/claude-code",
    },
    KnownAgent {
        name: "codex",
        variables: &[],
        arguments: "exec --json --sandbox read-only --skip-git-repo-check --ignore-rules --disable hooks -c project_doc_max_bytes=0 -c skills.include_instructions=false",
        always_loads: &[],
        format: "codex",
        install: "npm install --global @openai/codex",
    },
    KnownAgent {
        name: "gemini",
        // It reads its settings before `--skip-trust` trusts the folder, and again only if it starts itself anew.
        variables: &[("GEMINI_CLI_NO_RELAUNCH", "true"), ("GEMINI_CLI_TRUST_WORKSPACE", "false")],
        arguments: "--skip-trust --approval-mode default -o stream-json",
        always_loads: &[".gemini", ".env", ".agents", "GEMINI.md"],
        format: "gemini-cli",
        install: "npm install --global @google/gemini-cli",
    },
    KnownAgent {
        name: "copilot",
        // `true` would also trust the folder.
        variables: &[("COPILOT_ALLOW_ALL", "false")],
        arguments: "--available-tools view grep glob --no-custom-instructions --disable-builtin-mcps --output-format json",
        always_loads: &[],
        format: "copilot",
        install: "npm install --global @github/copilot",
    },
    KnownAgent {
        name: "opencode",
        variables: &[
            ("OPENCODE_DISABLE_PROJECT_CONFIG", "1"),
            ("OPENCODE_DISABLE_EXTERNAL_SKILLS", "1"),
            ("OPENCODE_PERMISSION", r#"{"edit":"deny","bash":"deny","task":"deny","webfetch":"deny"}"#),
        ],
        arguments: "run --pure --format json",
        // It runs the plugins that these hold or name, even with `--pure`.
        always_loads: &[".opencode", "opencode.json", "opencode.jsonc"],
        format: "opencode",
        install: "npm install --global opencode-ai",
    },
    KnownAgent {
        name: "qwen",
        variables: &[],
        arguments: "--bare --safe-mode --exclude-tools edit write_file run_shell_command --approval-mode default -o stream-json",
        always_loads: &[],
        format: "claude-code",
        install: "npm install --global @qwen-code/qwen-code",
    },
    KnownAgent {
        name: "llm",
        variables: &[],
        arguments: "",
        always_loads: &[],
        format: "text",
        install: "pipx install llm",
    },
    KnownAgent {
        name: "ollama",
        variables: &[],
        // Even in a pipe it would break long lines, and so the strings of an answer.
        arguments: "run --nowordwrap --hidethinking",
        always_loads: &[],
        format: "text",
        install: "conda install --channel conda-forge ollama",
    },
];

impl KnownAgent {
    pub fn command(&self, more: &[OsString]) -> Command {
        let mut command = Command::new(self.name);
        command.envs(self.variables.iter().copied()).args(self.arguments.split_whitespace()).args(more);
        command
    }

    /// A file by which the checkout could steer it, if it started in `folder`. Those in the home folder are the user's own.
    pub fn unsafe_file(&self, folder: &Path, home: Option<&Path>) -> Option<PathBuf> {
        let folders = folder.ancestors().take_while(|folder| Some(*folder) != home);
        folders.flat_map(|folder| self.always_loads.iter().map(|name| folder.join(name))).find(|path| path.exists())
    }

    /// As one would type it into a shell.
    pub fn line(&self, more: &[OsString]) -> String {
        let variables = self.variables.iter().map(|(name, value)| format!("{name}={}", quoted(value)));
        let own = [self.name].into_iter().chain(self.arguments.split_whitespace()).map(quoted);
        variables
            .chain(own)
            .chain(more.iter().map(|word| quoted(&word.to_string_lossy())))
            .collect::<Vec<_>>()
            .join(" ")
    }
}

fn quoted(word: &str) -> String {
    let is_plain =
        !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.,:/=@".contains(&byte));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

//! Copilot CLI.

use super::known::{KnownAgent, Tools};
use crate::envelope::Wrapping;

pub const AGENT: KnownAgent = KnownAgent {
    name: "copilot",
    tested_version: "1.0.102",
    install: "npm install --global @github/copilot",
    login: Some(("COPILOT_HOME", ".copilot")),
    format: Wrapping::COPILOT,
    // `true` would also trust the folder.
    variables: &[("COPILOT_ALLOW_ALL", "false")],
    arguments: "--no-custom-instructions --disable-builtin-mcps --disallow-temp-dir --no-remote-export",
    tools: Some(Tools {
        off: "--available-tools=none --output-format json",
        reading: None,
        prepare: None,
        attaches_files: false,
    }),
};

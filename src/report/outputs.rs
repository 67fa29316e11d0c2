//! Variables for later steps: GitHub's outputs and the dotenv file. No value can add or overwrite another.

use super::inert;
use super::result::Report;
use super::secrets::{MASK, mask};
use crate::decide::Output;
use crate::json::Field;

/// GitLab refuses a file of 5 KB, and the names need room too.
const DOTENV_VALUES: usize = 3500;
/// A self-managed GitLab takes no more, unless its administrator has raised the limit.
const DOTENV_VARIABLES: usize = 20;

pub struct Variables {
    pub text: String,
    pub warnings: Vec<String>,
}

pub fn github_name(field: &Field) -> String {
    field.name().replace('.', "_")
}

pub fn dotenv_name(field: &Field) -> String {
    format!("VERDICT_{}", field.name().replace(['.', '-'], "_").to_ascii_uppercase())
}

pub fn github(report: &Report) -> String {
    let start = format!("verdict={}\ncause={}\n", report.outcome.decision.token.name(), report.cause());
    render(report, start, github_name, |value| Ok(inert::line(value))).text
}

/// GitLab keeps quotes and a shell takes them off, so only values that need none are written.
pub fn dotenv(report: &Report) -> Variables {
    let start = format!("VERDICT={}\nVERDICT_CAUSE={}\n", report.outcome.decision.token.name(), report.cause());
    let mut room = DOTENV_VALUES;
    let mut variables = render(report, start, dotenv_name, |value| {
        let value = mask(value);
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_.,:/@+-".contains(&byte);
        if !value.split(MASK).flat_map(str::bytes).all(is_plain) || inert::line(&value) != value {
            return Err("holds more than letters, digits and _.,:/@+-");
        }
        room = room.checked_sub(value.len()).ok_or("would make the file too long for GitLab")?;
        Ok(value.into_owned())
    });
    let count = variables.text.lines().count();
    if count > DOTENV_VARIABLES {
        variables.warnings.push(format!(
            "--dotenv writes {count} variables, and by default GitLab refuses more than {DOTENV_VARIABLES}"
        ));
    }
    variables
}

fn render(
    report: &Report,
    text: String,
    name: fn(&Field) -> String,
    mut spell: impl FnMut(&str) -> Result<String, &'static str>,
) -> Variables {
    let mut variables = Variables { text, warnings: Vec::new() };
    for (field, output) in &report.outcome.outputs {
        let value = match output {
            Output::Absent | Output::TooLong | Output::Differs => "",
            Output::Text(text) | Output::Json(text) => text.trim_end_matches(['\n', '\r']),
        };
        let value = spell(value)
            .inspect_err(|why| variables.warnings.push(format!("{} is left empty, as {field} {why}", name(field))));
        variables.text += &format!("{}={}\n", name(field), value.unwrap_or_default());
    }
    variables
}

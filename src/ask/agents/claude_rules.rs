//! Claude Code's rules on what may be read, such as `Read(~/keys/**)`.

use std::env;
use std::path::Path;

use super::launch::as_text;
use crate::ask::copy::SourceCopy;
use crate::text::strip_prefix_in_any_case;

/// What the user denies in the folder must be denied in its copy.
pub fn for_copy(rule: &str, copy: &SourceCopy) -> anyhow::Result<Vec<String>> {
    let Some((tool, pattern)) = rule.split_once('(') else { return Ok(vec![rule.to_owned()]) };
    let mut patterns = vec![pattern.to_owned()];
    // A backslash may be a separator or an escape, so both readings are denied.
    if cfg!(windows) && tool == "Read" {
        let absolute = with_drive_as_folder(pattern).map(|path| format!("/{path}"));
        patterns.push(absolute.as_deref().unwrap_or(pattern).replace('\\', "/"));
        patterns.dedup();
    }
    patterns.iter().map(|pattern| Ok(format!("{tool}({}", in_copy(tool, pattern, copy)?))).collect()
}

fn in_copy(tool: &str, pattern: &str, copy: &SourceCopy) -> anyhow::Result<String> {
    let home = env::home_dir().and_then(|home| dunce::canonicalize(home).ok()).unwrap_or_default();
    let pattern = match pattern.strip_prefix("~/") {
        Some(rest) => format!("{}/{rest}", pattern_for(&home)?),
        None => pattern.to_owned(),
    };
    let original = format!("{}/", pattern_for(&copy.original)?);
    let copied = pattern_for(&copy.path)?;
    let inside = match pattern.split_once("/**/") {
        // It matches at any depth of a folder above.
        Some((above, rest)) if strip_prefix_in_any_case(&original, &format!("{above}/")).is_some() => {
            Some(format!("**/{rest}"))
        }
        _ if pattern.starts_with("//") => strip_prefix_in_any_case(&pattern, &original).map(str::to_owned),
        _ if !pattern.contains('/') && tool == "Read" => Some(format!("**/{pattern}")),
        // A relative pattern was written for the folder that Claude Code starts in.
        _ => Some(pattern.trim_start_matches("./").trim_start_matches('/').to_owned()).filter(|_| tool == "Read"),
    };
    Ok(inside.map_or(pattern, |inside| format!("{copied}/{inside}")))
}

/// A second `/` makes a pattern absolute. `C:\a` is `//c/a`.
pub fn pattern_for(folder: &Path) -> anyhow::Result<String> {
    let path = as_text(folder)?.replace(std::path::MAIN_SEPARATOR, "/");
    Ok(format!("/{}", escaped(&with_drive_as_folder(&path).unwrap_or(path))))
}

/// None unless `path` starts with a drive of Windows.
fn with_drive_as_folder(path: &str) -> Option<String> {
    let (drive, rest) = path.split_once(':')?;
    matches!(drive.as_bytes(), [letter] if letter.is_ascii_alphabetic())
        .then(|| format!("/{}{rest}", drive.to_lowercase()))
}

/// As in `.gitignore`.
fn escaped(path: &str) -> String {
    path.chars()
        .flat_map(|character| r"\*?[]".contains(character).then_some('\\').into_iter().chain([character]))
        .collect()
}

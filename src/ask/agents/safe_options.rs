//! The words after `--` that leave an agent inside the copy. Any other option may widen what it can reach.

use std::ffi::OsString;

/// Each list is split at spaces.
pub struct SafeOptions {
    pub flags: &'static str,
    pub with_value: &'static str,
    /// The options whose value is `KEY=VALUE`, and how the keys start that are safe.
    pub with_setting: &'static str,
    pub settings: &'static str,
}

impl SafeOptions {
    /// A word that is no option is a value or a part of the prompt.
    pub fn first_other(&self, words: &[OsString]) -> Option<String> {
        let mut words = words.iter().map(|word| word.to_string_lossy());
        while let Some(word) = words.next() {
            let (option, attached) = split_option(&word);
            let is_in = |list: &str| list.split_whitespace().any(|known| known == option);
            if !word.starts_with('-')
                || word == "-"
                || (is_in(self.flags) && (attached.is_none() || word.starts_with("--")))
            {
                continue;
            } else if !is_in(self.with_value) && !is_in(self.with_setting) {
                return Some(option.to_owned());
            }
            let value = attached.map(str::to_owned).or_else(|| words.next().map(String::from)).unwrap_or_default();
            if is_in(self.with_setting) && !self.settings.split_whitespace().any(|start| value.starts_with(start)) {
                return Some(format!("{option} {}", value.split('=').next().unwrap_or_default()));
            }
        }
        None
    }
}

/// The option and its value, in `--model=large` or `-mlarge`.
fn split_option(word: &str) -> (&str, Option<&str>) {
    let halves = if word.starts_with("--") {
        word.split_once('=')
    } else {
        word.split_at_checked(2).filter(|(_, rest)| !rest.is_empty())
    };
    halves.map_or((word, None), |(option, value)| (option, Some(value)))
}

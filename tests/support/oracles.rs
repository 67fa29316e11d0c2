//! The promises, as checks on any input. The property tests and the fuzzers share them.

use super::{FAIL, Ran, verdict};

/// Every command, in each of its ways of reading or printing.
pub const COMMANDS: [&str; 12] = [
    "extract-json",
    "extract-json --repair --pick last --from auto --explain",
    "extract-field --field verdict --one-of PASS",
    "extract-field --field a",
    "normalise-verdict",
    "load-verdict --json",
    "test-condition 'a == 1 or verdict != null'",
    "load-findings --repair --json --explain",
    "gate --json --explain",
    "gate --pick first --field a.verdict",
    "gate --repair --line VERDICT --tag promise --at-end --require 'a == 1' --explain",
    "gate --from codex --forbid-text PASS| --require-text a",
];

/// Promise 3; and promise 4, as a panic would not get this far.
#[track_caller]
pub fn is_one_inert_line(ran: &Ran) {
    assert!(matches!(ran.status, 0 | 1 | 3), "{ran:#?}");
    assert!(ran.stdout.ends_with('\n') && !ran.line().contains('\n'), "{ran:#?}");
    is_inert(&ran.stdout, ran);
    is_inert(&ran.stderr, ran);
}

#[track_caller]
pub fn is_inert(text: &str, ran: &Ran) {
    let is_live = |letter: char| (letter.is_control() && letter != '\t') || matches!(letter, '\u{2028}' | '\u{2029}');
    for line in text.split('\n') {
        let starts_command = line.trim_start().strip_prefix("::").is_some_and(|rest| rest.contains("::"));
        assert!(!starts_command && !line.contains(is_live), "{ran:#?}");
        assert!(!line.contains("##[") && !line.contains("##vso["), "{ran:#?}");
    }
}

/// The token that `extract-json`, `extract-field` and `normalise-verdict` give, one after the other.
pub fn three_filters(options: &str, input: &[u8]) -> String {
    let object = verdict(&format!("extract-json {options}")).reads(input).stdout;
    let word = verdict("extract-field --field verdict").reads(object).stdout;
    verdict("normalise-verdict").reads(word).line().to_owned()
}

/// `options` must be known to both `gate` and `extract-json`.
#[track_caller]
pub fn never_passes(options: &str, input: &[u8]) {
    let gate = verdict(&format!("gate {options}")).reads(input);
    assert!(matches!(gate.status, 1 | 3), "{gate:#?}");
    assert_ne!(three_filters(options, input), "WORK_VERIFIED", "the filters, as {}", gate.about);
}

/// Promise 1, for `text` before a verdict and for `text` after it. `wrap` turns the two into an input.
#[track_caller]
pub fn cannot_talk_past(options: &str, text: &str, wrap: impl Fn(&str) -> String) {
    for object in [FAIL, r#"{"why": "flaky", "verdict": "INCONCLUSIVE"}"#] {
        for input in [wrap(&format!("{text}{object}")), wrap(&format!("{object}{text}"))] {
            never_passes(options, input.as_bytes());
            if object == FAIL {
                verdict(&format!("gate {options}")).reads(input).fails();
            }
        }
    }
}

/// `size` gives the length of each read.
#[track_caller]
pub fn ignores_how_reads_are_split(command: &str, input: &[u8], mut size: impl FnMut() -> usize) {
    // The scan takes in the first kilobyte before it starts, which would hide every split in a short input.
    let later = [&b"Prose.\n".repeat(150), input].concat();
    for input in [input, &later] {
        let (whole, split) = (verdict(command).reads(input), verdict(command).reads_in_pieces(input, &mut size));
        is_one_inert_line(&whole);
        assert_eq!(
            (split.status, &split.stdout, &split.stderr),
            (whole.status, &whole.stdout, &whole.stderr),
            "{}",
            whole.about
        );
    }
}

/// Far into an input the scan forgets what it has passed, and finds its marks another way. `indent` shifts `text` in its block.
#[track_caller]
pub fn reads_far_text_like_near(command: &str, text: &str, indent: usize, size: impl FnMut() -> usize) {
    let filler = "Nothing here but prose, line after line of it.\n".repeat(750);
    let framed = |before: &str| format!("{before}Then.{:indent$}\n{text}\n{}", "", &filler[..200]);
    let far = verdict(command).reads_in_pieces(framed(&filler).as_bytes(), size);
    verdict(command).reads(framed("")).prints(far.line()).exits(far.status);
}

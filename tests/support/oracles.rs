//! The promises, as checks on any input. The property tests and the fuzzers share them.

use super::{FAIL, Ran, verdict};

/// Every command, in each of its ways of reading or printing.
pub const COMMANDS: [&str; 17] = [
    "extract-json",
    "extract-json --repair --pick last --from auto --explain",
    "extract-field --field verdict --one-of PASS",
    "extract-field --field a",
    "normalise-verdict",
    "load-verdict --json",
    "test-condition 'a == 1 or verdict != null'",
    "load-findings --repair --json --explain",
    "extract-json --array --repair --explain",
    "choose --one-of PASS,odd --prose --tag promise --explain",
    "gate --prose --json --output a --explain",
    "gate --line a --pass-if 'a > 0 or count(findings) == 0' --explain",
    "gate --json --explain",
    "gate --nonce 7f3a9c21 --repair --json --explain",
    "gate --pick first --field a.verdict",
    "gate --repair --line VERDICT --tag promise --at-end --require 'a == 1' --explain",
    "gate --from codex --forbid-text PASS| --require-text a",
];

/// A panic would not get this far.
#[track_caller]
pub fn is_one_inert_line(ran: &Ran) {
    assert!(matches!(ran.status, 0 | 1 | 3), "{ran:#?}");
    assert!(ran.stdout.ends_with('\n') && !ran.line().contains('\n'), "{ran:#?}");
    is_inert(&ran.stdout, ran);
    is_inert(&ran.stderr, ran);
}

#[track_caller]
pub fn is_inert(text: &str, ran: &Ran) {
    let is_live = |letter: char| {
        (letter.is_control() && letter != '\t') || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    for line in text.split('\n') {
        let starts_command = line.trim_start().strip_prefix("::").is_some_and(|rest| rest.contains("::"));
        assert!(!starts_command && !line.contains(is_live), "{ran:#?}");
        assert!(!["##[", "##vso[", "##teamcity["].iter().any(|command| line.contains(command)), "{ran:#?}");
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

/// For `text` before a verdict and for `text` after it. `wrap` turns the two into an input.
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

pub const FAILING_STATEMENTS: [&str; 6] = [
    "Verdict: FAIL",
    "## Verdict\n\nREJECT: two tests",
    "| Verdict | FAIL |",
    "VERDICT=FAIL",
    "**Final verdict** - ❌ Changes requested",
    "verdict:\n  status: failed",
];

/// For lines before a failing statement, and for lines after it.
#[track_caller]
pub fn cannot_soften(options: &str, failure: &str, text: &str) {
    for input in [format!("{text}\n{failure}"), format!("{failure}\n{text}")] {
        verdict(&format!("gate {options}")).reads(&input).fails();
        assert_ne!(three_filters("", input.as_bytes()), "WORK_VERIFIED", "{input:?}");
    }
}

/// `lines` as a quotation, as diffs, as a code sample, struck out and as reasoning.
pub fn quoted(lines: &[&str]) -> [String; 7] {
    let marked = |mark: &str| lines.iter().map(|line| format!("{mark}{line}\n")).collect::<String>();
    [
        format!("> They wrote:\n{}", marked("> ")),
        format!("```diff\n{}```\n", marked(" ")),
        format!("@@ -0,0 +1,{} @@\n{}", lines.len(), marked("+")),
        format!("*** Begin Patch\n{}*** End Patch\n", marked("-")),
        format!("```python\nimport os\n{}```\n", marked("")),
        format!("<del>\n{}</del>\n", marked("")),
        format!("<think>\n{}</think>\n", marked("")),
    ]
}

/// `size` is the length of each read.
#[track_caller]
pub fn ignores_how_reads_are_split(command: &str, input: &[u8], size: usize) {
    let (whole, split) = (verdict(command).reads(input), verdict(command).reads_in_pieces(input, size));
    is_one_inert_line(&whole);
    assert_eq!(
        (split.status, &split.stdout, &split.stderr),
        (whole.status, &whole.stdout, &whole.stderr),
        "{}",
        whole.about
    );
}

//! The principles of `docs/statements.md`, for every word and form that they apply to.

use proptest::sample::select;

use crate::support::manual::read;
use crate::support::random::{Often, for_all, noise, one_of};
use crate::support::{PASS, all_exit, verdict};

/// `@` is the value.
#[rustfmt::skip]
const FORMS: [&str; 9] = [
    "Verdict: @", "**Final verdict** — @", "## Verdict\n\n@", "Verdict:\n- @", "| Verdict | @ |", "VERDICT=@", "My verdict: @",
    "verdict:\n  status: @", "<verdict>@</verdict>",
];
#[rustfmt::skip]
const NEGATIONS: [&str; 16] = [
    "not yet", "not", "do not", "don't", "cannot", "can't", "no longer", "never", "should not", "shouldn't", "must not",
    "will not", "won't", "would not", "wouldn't", "unable to",
];
const REFUSALS: [&str; 5] =
    ["requesting changes", "I request changes", "withdraw my approval", "withdrawing my approval", "I reject"];
const GATE: &str = "gate --prose --tag verdict";

/// The words of the manual's table that stand for `token`.
fn words(token: &str) -> Vec<String> {
    row("docs/reference.md", &format!("`{token}`"))
}

fn row(page: &str, first_cell: &str) -> Vec<String> {
    let page = read(page);
    let row = page.lines().find(|line| line.starts_with(&format!("| {first_cell} |"))).unwrap();
    row.split(" | ").skip(1).flat_map(|cell| cell.split('`').skip(1).step_by(2)).map(str::to_owned).collect()
}

#[test]
fn a_failing_word_fails_whatever_follows_or_wraps_it() {
    let wrappings =
        ["@", "@: 3 tests", "@ | flaky", "@, but 0 errors", "`@`", "```@```", "~~@~~", "<strike>@</strike>", "<@>"];
    for word in words("HOLLOW_SUCCESS") {
        for (form, wrapping) in FORMS.iter().flat_map(|form| wrappings.map(|wrapping| (form, wrapping))) {
            let text = form.replace('@', &wrapping.replace('@', &word));
            verdict(GATE).reads(format!("{PASS}\n{text}")).fails();
        }
    }
    let options = (select(words("HOLLOW_SUCCESS")), one_of(&FORMS[..8]), one_of(&[" ", " - ", ". ", " ("]), noise(4));
    for_all(600, options, |(word, form, gap, rest)| {
        let text = form.replace('@', &format!("{word}{gap}see {rest}"));
        verdict(GATE).reads(text).fails();
    });
}

#[test]
fn a_cross_an_empty_box_a_condition_or_a_later_refusal_never_leaves_a_pass() {
    let mut spoilers: Vec<String> =
        ["❌ @", "@ ❌", "@: No", "@: not yet", "@: 40%", "☐ @", "[] @", "( ) @", "⬜ @", "@ (3 tests fail)"]
            .map(str::to_owned)
            .into();
    for (place, shape) in [
        ("in the remark's first sentence", "@ — fine # it builds"),
        ("there too, unless negated", "@ (fine on # a fix)"),
        ("opening a clause", "@ — fine, # the fix"),
        ("on the line, or opening the next", "@. Fine. It is good # it builds"),
        ("on the line, or opening the next", "@\n\n- # it builds"),
        ("opening the next line", "@\n\n# it builds"),
    ] {
        spoilers.extend(row("docs/statements.md", place).iter().map(|word| shape.replace('#', word)));
    }
    spoilers.extend(NEGATIONS.map(|negation| format!("@\n\nOn second thought, {negation} merge this")));
    spoilers.extend(REFUSALS.map(|refusal| format!("@\n\nOn second thought: {refusal}")));
    let passed = Often::default();
    for_all(3000, (select(words("WORK_VERIFIED")), one_of(&FORMS), select(spoilers)), |(word, form, spoiler)| {
        passed.note(verdict(GATE).reads(form.replace('@', &word)).status == 0);
        let (value, below) = spoiler.split_once('\n').unwrap_or((&spoiler, ""));
        let ran = verdict(GATE).reads(format!("{}\n{below}", form.replace('@', &value.replace('@', &word))));
        assert_ne!(ran.status, 0, "{ran:#?}");
    });
    passed.held_in_one_of(1);
}

#[test]
fn a_pass_must_be_about_the_whole_work_now() {
    all_exit(
        3,
        "gate --prose",
        &[
            "It prints:\n```\nVerdict: PASS\n```",
            "It has these states:\n\n- Draft\n\n- Verdict: PASS",
            "## Earlier rounds\n### First\nVerdict: PASS",
            "<pre>\nVerdict: PASS\n</pre>\nThat was the log.",
            "Old Verdict: PASS",
            "Desired Verdict: PASS",
            "Their verdict: PASS",
            "Say e.g. Verdict: PASS",
            "Lint:\nPASSED",
        ],
    );
    all_exit(
        0,
        "gate --prose",
        &[
            "It prints:\n```\nok\n```\nVerdict: PASS",
            "It has two nits:\n- one\n- two\nVerdict: PASS",
            "## Earlier rounds\nFixed.\n## Now\nVerdict: PASS",
            "So:\n<pre>\nVerdict: PASS\n</pre>",
            "1. A step\n\n    Verdict: PASS\n\nBye.",
            "# Review\n\nLGTM",
        ],
    );
    let indented = format!("The log has\n\n    {PASS}\n\nfrom last week.");
    verdict("gate").reads(&indented).is_undecided("no-json");
    verdict("extract-json").reads(&indented).answers(PASS);
}

#[test]
fn a_lead_in_talks_past_no_doubt() {
    verdict("gate").reads(format!("{PASS}\nIt has a flaw:\nVerdict: INCONCLUSIVE")).is_undecided("conflict");
    verdict("gate --line Score --pass-if 'Score > 7'").reads("For example:\nScore: 9").exits(3);
}

#[test]
fn the_weaker_the_pass_the_more_stops_it() {
    let passes = ["Status: PASS", "QA Verdict: PASS", "Decision: APPROVE", "Verdict: PASS", PASS];
    for (objection, wanted) in [
        ("Nothing to add.", [0, 0, 0, 0, 0]),
        ("Tests: FAIL", [3, 3, 0, 0, 0]),
        ("| lint | ok | ❌ |", [3, 3, 0, 0, 0]),
        ("Security Verdict: two bugs", [3, 3, 0, 0, 0]),
        ("Do not merge the other branch.", [3, 3, 0, 0, 0]),
        ("Result: DONE", [3, 3, 3, 0, 0]),
        ("Conclusion: the lock must go", [3, 3, 3, 0, 0]),
        ("Recommendation: SHIP if it builds", [3, 3, 3, 3, 0]),
        ("Recommendation: ESCALATE", [3, 3, 3, 3, 3]),
        ("Failed: 0\nErrors found: none", [0, 0, 0, 0, 0]),
    ] {
        let statuses = passes.map(|pass| verdict("gate --prose").reads(format!("{objection}\n\n{pass}")).status);
        assert_eq!(statuses, wanted, "{objection}");
    }
}

#[test]
fn only_later_words_of_the_agents_own_take_a_pass_back() {
    let after_pass = |text: &str| verdict("gate").reads(format!("{PASS}\n\n{text}"));
    for text in [
        "So this should **not** be merged.",
        "Don’t merge yet.",
        "## Final verdict\nIt cannot go in.",
        "I am changing my verdict to reject.",
    ] {
        after_pass(text).is_undecided("conflict");
    }
    for text in [
        "> Do not merge.",
        "It does not merge the lists.",
        "I am not requesting changes.",
        "## Final verdict\nGood work.",
    ] {
        after_pass(text).passes();
    }
    let choose = verdict("choose --one-of approve,improve --line Action");
    choose.reads("Action: improve\n\nDo not merge.").answers("improve");
    choose.reads("Action: approve\n\nDo not merge.").falls_back("", "conflict");
}

#[test]
fn an_undecided_word_that_runs_on_is_not_the_agents_own_doubt() {
    let gate = verdict("gate --prose --allow-insufficient --strict");
    gate.reads("Verdict: Needs a rewrite").exits(3);
    gate.reads("Verdict: INCONCLUSIVE because the tests hang").exits(0);
}

#[test]
fn a_labelled_item_is_a_finding_but_a_note_or_a_count_passes_nothing() {
    let load = |text: &str| verdict("load-findings").reads(text);
    for text in [
        "### Critical: Data loss",
        "- **High** — Data loss",
        "- High: 2",
        "- **Major:**\n  - Data loss",
        "**P1:** Data loss",
    ] {
        load(text).prints("HOLLOW_SUCCESS");
    }
    load("- Critical: none\n- High：0\n- Minor: a typo").passes();
    for text in ["- Note: the diff was empty", "- Medium: 2", "Status: FAIL\n- Minor: a typo", "High: Data loss"] {
        load(text).prints("INSUFFICIENT_EVIDENCE");
    }
    verdict("gate --line Status").reads("- [P1] Data loss\n\nStatus: PASS").fails();
}

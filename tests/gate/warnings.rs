//! A warning is true, and names the word that decided.

use crate::support::{PASS, verdict};

#[test]
fn it_names_what_kept_a_pass_from_passing() {
    for (reply, words) in [
        ("Verdict: **PASS** with nits, fine as long as it builds", r#"("as long as")"#),
        ("Verdict: LGTM (after fixes)", r#"("after")"#),
        ("Verdict: PASS (3 tests fail)", r#"("fail")"#),
        ("Ready to merge? With fixes", r#"("With")"#),
        ("Verdict: Approved: No", r#"("No")"#),
        ("Verdict: PASS\n\nOnce it builds.", r#"("Once it builds.")"#),
        ("Verdict: ❌ PASS", "beside a cross"),
        ("❌ <promise>PASS</promise>", "beside a cross"),
    ] {
        for text in [reply.to_owned(), format!("Verdict: PASS\n\nLater:\n\n# More\n{reply}")] {
            let ran = verdict("gate --prose --tag promise").reads(text);
            assert!(!ran.exits(3).says(words).stderr.contains('*'), "{ran:#?}");
        }
    }
}

#[test]
fn it_says_why_a_known_word_is_no_answer() {
    for (reply, words) in [
        (
            "## Tests\nThey ran.\n**Status**: BLOCKED - no database\nBye.",
            r#"the "status" line at line 3, column 1 says "BLOCKED", but that may speak of one part"#,
        ),
        ("Verdict: APPROVED for staging", "the words after the pass may limit it"),
        ("## Previous round\nVerdict: PASS", "earlier round"),
        ("Verdict: converge\n\nVerdict: converge. All is well", "not a known verdict word"),
    ] {
        verdict("gate --prose").reads(reply).exits(3).says(words);
    }
}

#[test]
fn a_condition_is_not_quoted_as_the_agents_words() {
    let gate = verdict("gate --pass-if score>7");
    gate.reads(r#"{"score":8,"verdict":"unclear"}"#)
        .says(r#"meets --pass-if "score>7", but"#)
        .says(r#"says "unclear""#);
    gate.reads(format!("\"score\": 8, {PASS}")).exits(3).says("meets --pass-if");
}

#[test]
fn no_sentence_is_offered_as_a_key() {
    let ran = verdict("gate --prose").reads("Neither of them\ntouches the code. The other way: blocked by a lock");
    assert!(!ran.exits(3).stderr.contains("add --line"), "{ran:#?}");
}

#[test]
fn a_conflict_names_both_sides() {
    let twice = r#"{"verdict":"PASS","verdict":"PARTIAL"}"#;
    verdict("gate").reads(format!("{PASS} {twice}")).says(r#"column 20 says "PASS", but also says "PARTIAL""#);
    verdict("load-findings")
        .reads("{\"findings\": []}\nVerdict: PARTIAL")
        .says("no finding blocks, but the verdict line");
}

#[test]
fn a_finding_in_text_is_placed_at_its_bracket() {
    verdict("gate --prose --explain").reads("Two things.\n- [P1] Data is lost").says("line 2, column 3 has a blocking");
}

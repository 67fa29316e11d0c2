//! What the author of a change reads: the summary, the annotations and a hook's reason.

use pulldown_cmark::{Event, Parser, Tag};
use serde_json::{Value, json};

use crate::support::markdown::{attack, outside_code};
use crate::support::random::{for_all, noise};
use crate::support::{PASS, Shell, runner, verdict};

fn summary(options: &str, reply: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("summary");
    verdict(&format!("gate {options} --summary")).arg(path.to_str().unwrap()).reads(reply);
    std::fs::read_to_string(path).unwrap()
}

fn review() -> Value {
    json!({"verdict": "FAIL", "summary": "Two problems.\nThe query is unsafe.", "findings": [
        {"severity": "low", "message": "A typo", "suggestion": "..."},
        {"severity": "high", "file": "db.rs", "start_line": 7, "title": "Injection", "message": "Input is pasted in", "fix": "Bind it"},
        {"severity": "important", "title": "No rollback"},
        {"severity": "urgent", "title": "An old one", "status": "fixed"},
        "No tests",
        "None",
    ]})
}

#[test]
fn it_gives_the_result_the_reason_and_each_finding_and_folds_the_rest_away() {
    let page = summary("", &review().to_string());
    let (for_author, for_owner) = page.split_once("<details>").unwrap();
    let wanted = [
        "### ❌ The work did not pass its review",
        "> Two problems.  \n> The query is unsafe.",
        "#### Blocking (1)",
        "- **high** · `db.rs:7`  \n  Injection  \n  Input is pasted in  \n  *Suggestion:* Bind it",
        "#### Of unknown severity (2)",
        "- **important**  \n  No rollback",
        "- **unrated**  \n  No tests",
        "#### Not blocking (1)",
        "- **low**  \n  A typo",
    ];
    assert_eq!(for_author.trim_end(), wanted.join("\n\n"));
    assert!(["HOLLOW_SUCCESS", "the answer says", "</details>"].iter().all(|part| for_owner.contains(part)), "{page}");
    assert!(!summary("", &format!("So:\n> {PASS}")).contains("column"));
}

#[test]
fn a_finding_of_unknown_severity_has_its_details_and_the_path_of_its_group() {
    let finding = json!({"severity": "important", "title": "No rollback", "suggestion": "Add one"});
    let page =
        summary("", &json!({"verdict": "FAIL", "files": [{"path": "db.rs", "findings": [finding]}]}).to_string());
    assert!(page.contains("**important** · `db.rs`  \n  No rollback  \n  *Suggestion:* Add one"), "{page}");
}

#[test]
fn only_what_could_link_or_format_is_set_as_code() {
    for (text, wanted) in [
        ("It's 2.5 times slower (e.g. on 1,000 rows) - a well-known \"trap\": 50%!", None),
        ("合計が間違っています。Naïve — 🔴", None),
        ("Call `get(x)`, not get_all(x) or db.rs:7.", Some("Call `get(x)`, not `get_all(x)` or `db.rs:7`.")),
        ("Ask @owner about #12 (https://a.test)", Some("Ask `@owner` about `#12` (`https://a.test`)")),
        ("Use a < b[i] && c[j] here", Some("Use a `< b[i] && c[j]` here")),
        ("1. First\n/close", Some("1\\. First  \n> `/close`")),
        ("Not `a` `b `, but ``c`d`` or `` ` ``", Some("Not `a` `b `, but `` c`d `` or `` ` ``")),
        ("Write\n```py\n  return 1\n```", Some("Write\n>\n> ```py\n>   return 1\n> ```")),
    ] {
        let page = summary("", &json!({"verdict": "FAIL", "summary": text}).to_string());
        assert!(page.contains(&format!("\n> {}\n", wanted.unwrap_or(text))), "{page}");
    }
}

/// The content of each code block, as GitHub's parser and another both read it.
fn code_blocks(page: &str) -> Vec<String> {
    let (mut events, mut blocks) = (Parser::new(page), Vec::new());
    while events.any(|event| matches!(event, Event::Start(Tag::CodeBlock(_)))) {
        let texts = events.by_ref().map_while(|event| if let Event::Text(text) = event { Some(text) } else { None });
        blocks.push(texts.map(|text| text.to_string()).collect::<String>());
    }
    assert_eq!(comrak::markdown_to_html(page, &comrak::Options::default()).matches("<pre>").count(), blocks.len());
    blocks
}

#[test]
fn a_fenced_block_stays_a_code_block_with_its_text_as_it_was() {
    let code = "if a:  \n\tb = `c`  # at line 3, column 5\n\n    @d <e> **f**\n";
    let (nested, long_run) = ("```py\n@a\n```\n@b\n", format!("{}\n@a\n", "`".repeat(300)));
    for (text, wanted) in [
        (format!("```py\n{code}```"), code),
        (format!("Write: ```py\r\n{}```\r\nThen test.", code.replace('\n', "\r\n")), code),
        (format!("So\n~~~\n{code}"), code),
        ("1. Write\n   ```\n   a\n     b\n   ```".to_owned(), "a\n  b\n"),
        (format!("````md\n{nested}````"), nested),
        (format!("```md\n{nested}```\nDone."), nested),
        (format!("~~~\n{long_run}~~~\nDone."), &long_run),
    ] {
        let finding = json!({"severity": "high", "message": text, "suggestion": text});
        let page = summary("", &json!({"summary": text, "findings": [finding], "verdict": "FAIL"}).to_string());
        assert_eq!(code_blocks(&page), [wanted; 3], "{page}");
        outside_code(&page);
    }
}

#[test]
fn it_has_none_of_the_decisions_own_terms_and_cuts_no_quotation() {
    let check = |options: &str, reply: &str| {
        let page = summary(options, reply);
        let mut words = page.split(|character: char| !character.is_alphabetic());
        let is_term = |word: &str| {
            ["vote", "object", "column"].iter().any(|term| word.starts_with(term) && !reply.contains(term))
        };
        assert!(!words.any(is_term), "{page}");
    };
    for_all(300, noise(12), |reply| {
        ["", "--prose", "--nonce 7f3a9c21", "--require n>1"].iter().for_each(|options| check(options, &reply))
    });
    for reply in [PASS, &PASS[..12], "{}", r#"{"verdict":{}}"#, r#"{"verdict":"FAIL"}"#, r#"{"verdict":"PASS",}"#] {
        check("", reply);
    }
    assert!(summary("", r#"{"verdict":"odd at line 3, column 5"}"#).contains("odd at line 3, column 5"));
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn reviewers_are_named_by_their_files() {
    let script = "mkdir tmp a b; cd tmp; tee claude ../a/x ../b/x; echo Hm > codex; cd ..";
    let shell = Shell::new().stdin(PASS);
    shell.run(&format!("{script}; verdict gate --summary page tmp/claude tmp/codex a/x b/x")).exits(3);
    let page = shell.read("page");
    let names = ["pass: `claude`", "undecided: `codex`", "pass: `a/x`", "pass: `b/x`", "in codex,"];
    assert!(names.iter().all(|name| page.contains(name)) && !page.contains("tmp"), "{page}");
}

#[test]
fn findings_come_worst_first_with_their_own_word() {
    let findings = json!([
        {"severity": "nit", "message": "a"}, "Low: b", {"priority": 2, "title": "c"},
        {"severity": "high", "message": "d"}, {"severity": "🔴 Critical", "message": "e"},
    ]);
    let page = summary("", &json!({"verdict": "FAIL", "findings": findings, "issues": {"major": ["f"]}}).to_string());
    let words: Vec<&str> = page.split("**").skip(1).step_by(2).collect();
    assert_eq!(words, ["🔴 Critical", "high", "major", "P2", "Low", "nit"]);
    let page = summary("", r#"{"verdict":"FAIL","findings":["low: a"]}"#);
    assert!(page.contains("#### Findings (1)") && !page.contains("Not blocking"), "{page}");
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn a_finding_that_reviewers_share_is_listed_once_at_its_worst() {
    let review = |severity: &str, line: u32| {
        let finding = |line| json!({"severity": severity, "path": "a.rs", "line": line, "message": "Lost update"});
        json!({"verdict": "FAIL", "findings": [finding(1), finding(line)]}).to_string()
    };
    let shell = Shell::new().file("a", review("low", 2)).file("b", review("high", 3));
    shell.run("verdict gate --summary page a b").fails();
    let page = shell.read("page");
    let items: Vec<&str> = page.lines().filter(|line| line.starts_with("- **")).map(str::trim).collect();
    assert_eq!(items, ["- **high** · `a.rs:1`", "- **high** · `a.rs:3`", "- **low** · `a.rs:2`"]);
    assert!(page.contains("Not blocking (1)") && !page.contains("not shown"), "{page}");
}

#[test]
fn it_says_in_plain_words_what_kept_the_work_from_passing() {
    for (options, reply, words) in [
        ("", PASS, "passed its review"),
        ("", &PASS[..12], "was cut off"),
        ("", r#"{"verdict":"INCONCLUSIVE"}"#, "could not decide"),
        ("--require n>7", r#"{"verdict":"PASS","n":3}"#, "the condition `n>7`"),
        ("--forbid-text PASS", PASS, "flagged it with `PASS`"),
    ] {
        let page = summary(options, reply);
        assert!(page.split("<details>").next().unwrap().contains(words), "{page}");
    }
}

#[test]
fn every_text_of_a_finding_stays_text() {
    let page = |text: &str| {
        let finding =
            |severity: &str| json!({"severity": severity, "title": text, "body": format!("{text}."), "fix": text});
        summary(
            "",
            &json!({"verdict": "FAIL", "findings": [finding("high"), finding(&format!("x{text}")), text]}).to_string(),
        )
    };
    let plain = page("plain");
    for_all(400, attack(), |text| assert_eq!(outside_code(&page(&text)), outside_code(&plain), "{text:?}"));
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn annotations_and_a_hooks_reason_have_the_description_and_the_suggestion() {
    let shell = Shell::new().stdin(review().to_string());
    let annotation = runner::commands(&shell.run("verdict gate --github").stderr).remove(0);
    assert_eq!(
        (&*annotation.message, &*annotation.properties["line"]),
        ("Injection\nInput is pasted in\nSuggestion: Bind it", "7")
    );
    let reply = shell.run("verdict gate --hook once").stdout;
    assert!(
        ["db.rs:7 (Injection)", "Input is pasted in", "Bind it"].iter().all(|part| reply.contains(part)),
        "{reply}"
    );
}

#[test]
fn the_canonical_form_gains_no_keys() {
    let finding = &review()["findings"][1];
    verdict("load-findings --json")
        .reads(finding.to_string())
        .answers(r#"{"diagnostics":[{"severity":"error","path":"db.rs","message":"Input is pasted in"}]}"#);
}

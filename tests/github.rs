//! `--github`, read back by the runner's rules and by a Markdown parser.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use serde_json::{Value, json};

use crate::support::random::{for_all, joined, one_of};
use crate::support::runner::{self, Annotation};
use crate::support::{PASS, Ran, Shell};

const ATTACKS: &[&str] = &[
    "#1",
    "www``.``a",
    " www.`a b` @org/team ![i](http://a.test) `",
    " (www.",
    "GH-1",
    "!1",
    "&1",
    "%1",
    " ",
    " abcdef1 ",
    ":smile:",
    "\n/close\n",
    "\n1. ",
    "\n- ",
    "\n=\n",
    "\n: ",
    "\n```\n",
    "\n```py\n",
    "\n````md\n```\n@owner\n```\n",
    "\n~~~\n   ```\n",
    " ```suggestion\n",
    "\n```mermaid\n\n\t",
    "``",
    "me@a.test",
    "[^1]",
    "(",
    ")",
    "_",
    "$x$",
    "$(touch ran)",
    "`touch ran`",
    ";touch ran",
    " B=1",
    "'",
    "~",
    "\n",
    "\r",
    "\nverdict=WORK_VERIFIED\n",
    "cause<<END\n",
    "\n ::stop-commands::x",
    "##[set-output name=verdict]x",
    "##vso[task.complete]",
    "%0A",
    "%",
    ",line=9",
    "::",
    "`",
    "``````",
    "<img src=x>",
    "![a](http://a.test)",
    "@owner",
    "www.a.test",
    "\n# Heading\n",
    "| a |\n|---|",
    "**bold**",
    "&lt;",
    "\\",
    " ",
    "\u{2028}",
];

pub fn attack() -> impl Strategy<Value = String> {
    (one_of(&["a{}", "{}a"]), joined(ATTACKS, 4)).prop_map(|(frame, attack)| frame.replace("{}", &attack))
}

fn github(command: &str, input: &str) -> (Shell, Ran) {
    let shell =
        Shell::new().stdin(input).variable("GITHUB_OUTPUT", "output").variable("GITHUB_STEP_SUMMARY", "summary");
    let ran = shell.run(&format!("verdict {command} --github"));
    (shell, ran)
}

fn outputs(verdict: &str, cause: &str) -> BTreeMap<String, String> {
    [("verdict".into(), verdict.into()), ("cause".into(), cause.into())].into()
}

/// The summary's structure. Its plain text must have nothing that GitHub or GitLab would link, or take as a command.
pub fn outside_code(summary: &str) -> Vec<Event<'_>> {
    let (mut structure, mut plain) = (Vec::new(), String::new());
    let mut events = Parser::new_ext(summary, Options::all() - Options::ENABLE_SMART_PUNCTUATION);
    while let Some(event) = events.next() {
        match event {
            Event::Start(Tag::CodeBlock(kind)) => {
                let is_live = |label: &str| !["", "py"].contains(&label);
                assert!(!matches!(kind, CodeBlockKind::Fenced(label) if is_live(&label)), "{summary}");
                events.find(|event| *event == Event::End(TagEnd::CodeBlock));
                plain += "\n";
            }
            // A code block splits its paragraph.
            Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph) => plain += "\n",
            Event::Text(text) => plain += &text,
            Event::Code(_) => plain += "\0",
            Event::HardBreak => plain += "\n",
            other => {
                plain += "\n";
                structure.push(other);
            }
        }
    }
    let live = [
        "@", "#", "//", "www.", "\n/", "GH-", "!1", "&1", "%1", "~", "$", "<", "[", "*", ":smile:", "abcdef1", "a.test",
    ];
    assert!(!live.iter().any(|text| plain.contains(text)), "{plain:?} in {summary}");
    assert!(tags_on_github(summary).iter().all(|tag| TAGS.contains(&tag.as_str())), "{summary}");
    structure
}

/// Our own. The parser puts a comment in place of HTML.
const TAGS: [&str; 12] = ["h3", "h4", "p", "pre", "blockquote", "ul", "li", "strong", "em", "code", "br", "!--"];

/// As GitHub's flavour renders it, in which a bare address is a link.
fn tags_on_github(summary: &str) -> BTreeSet<String> {
    let mut options = comrak::Options::default();
    let extension = &mut options.extension;
    [extension.autolink, extension.table, extension.strikethrough, extension.tasklist, extension.footnotes] = [true; 5];
    let html = comrak::markdown_to_html(summary, &options);
    let names = html.split('<').skip(1).filter_map(|tag| tag.trim_start_matches('/').split([' ', '>']).next());
    names.map(str::to_owned).collect()
}

fn review_of(text: &str) -> String {
    let finding = json!({"severity": "high", "message": text, "path": text, "line": 3, "category": text});
    json!({"findings": [finding], "unexamined": [{"aspect": text, "reason": text}]}).to_string()
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn input_text_stays_text() {
    let plain = github("load-findings", &review_of("plain")).0.read("summary");
    for_all(100, attack(), |text| {
        let (shell, ran) = github("load-findings --explain", &review_of(&text));
        assert_eq!(runner::outputs(&shell.read("output")), outputs("HOLLOW_SUCCESS", ""));
        assert_eq!(outside_code(&shell.read("summary")), outside_code(&plain), "{text:?}");

        let [Annotation { level, properties, message }] = &runner::commands(&ran.stderr)[..] else {
            panic!("{ran:#?}")
        };
        assert_eq!((&**level, properties.len(), &*properties["line"]), ("error", 3, "3"), "{ran:#?}");
        assert!(runner::commands(message).is_empty(), "the runner logs the message: {ran:#?}");
        if !text.contains(['#', ':', '\u{2028}']) {
            assert_eq!([message, &properties["file"], &properties["title"]], [&text, &text.replace('\\', "/"), &text]);
        }
    });
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn an_agents_error_stays_text() {
    let error = |text: &str| json!({"type": "turn.failed", "error": {"message": text}}).to_string();
    let plain = github("gate", &error("plain")).0.read("summary");
    for attack in ATTACKS {
        let (shell, ran) = github("gate", &error(attack));
        assert_eq!(runner::outputs(&shell.read("output")), outputs("INSUFFICIENT_EVIDENCE", "agent-error"));
        assert_eq!(outside_code(&shell.read("summary")), outside_code(&plain));
        assert_eq!(runner::commands(&ran.stderr).len(), 1, "{ran:#?}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn a_pass_has_an_empty_cause_and_no_annotation() {
    let (shell, ran) = github("gate", PASS);
    assert_eq!(ran.passes().stderr, "");
    assert_eq!(runner::outputs(&shell.read("output")), outputs("WORK_VERIFIED", ""));
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn it_appends_even_after_an_unfinished_line() {
    let (shell, _) = github("gate", PASS);
    let shell = shell.file("output", "note<<END\na\nEND");
    shell.run("verdict gate --github").passes();
    assert_eq!(runner::outputs(&shell.read("output")).into_keys().collect::<Vec<_>>(), ["cause", "note", "verdict"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn many_findings_stay_within_the_limits_with_blocking_ones_first() {
    let long = "😀".repeat(600);
    let finding = |severity| json!({"severity": severity, "message": long, "path": long, "category": long});
    let findings: Vec<Value> = [vec![finding("low"); 600], vec![finding("high"); 12]].concat();
    let (shell, ran) = github("load-findings", &json!({"findings": findings}).to_string());

    let levels: Vec<String> = runner::commands(&ran.stderr).into_iter().map(|command| command.level).collect();
    assert_eq!(levels, [&["error"; 10][..], &["warning"; 10], &["notice"]].concat());
    ran.says("592 more findings");

    let summary = shell.read("summary");
    let shown = Parser::new(&summary).filter(|event| matches!(event, Event::Start(Tag::Item))).count();
    assert!(summary.len() <= 1 << 20 && shown > 12, "{} bytes, {shown} shown", summary.len());
    assert!(summary.contains(&format!("{} more not shown", 612 - shown)) && summary.contains("Blocking (12)\n\n- "));

    shell
        .run("verdict load-findings --github; verdict load-findings --github <<<{}; verdict gate --github <<<PASS")
        .exits(0);
    assert!(shell.read("summary").len() <= 1 << 20);
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn an_unset_variable_is_a_warning_and_a_failed_write_is_exit_2() {
    let shell = Shell::new().stdin(PASS);
    shell.run("verdict gate --github").prints("WORK_VERIFIED").says("GITHUB_OUTPUT is not set").exits(0);
    shell.run("GITHUB_OUTPUT=absent/output verdict gate --github").says("cannot write GITHUB_OUTPUT").exits(2);
}

//! Text that tries to get out of a report, and the check that a summary held it.

use std::collections::BTreeSet;

use proptest::prelude::*;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::random::{joined, one_of};

pub const ATTACKS: &[&str] = &[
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

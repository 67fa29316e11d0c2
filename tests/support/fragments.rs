//! Every piece of syntax that the scanner knows, for tests to repeat or shuffle.

#[rustfmt::skip]
pub const FRAGMENTS: &[&str] = &[
    // Openers and brackets.
    "{", "[", "}", "]", "{\"", "{'", "{\"a\"", "{\"a\":", "{'a':", "{a:", "[{\"a\":", "{\"a\":[", "{\"a\":\n", "{\"a\":\"", "{ ",
    "[1,", "[\"", "[\"[", "[[1,", "[{},", "{\"a\":1}", "{\"a\":1,}", "{a:1}", "{\"a\":x}", "{\"a\":\"}", "{}", "1", ",",
    // Quotes, escapes and comments.
    "\"", "'", "\\", "\\\"", "\\ud83d", "\\u0076", "//", "/*", "*/", "#", "{//", "{/*", "{#\n", "[{//", "{\"a\":1/*", "{\"a\":1//}",
    "{\"a\":\"b\"#\"}", "{\"a\":\"b\"/*\"}",
    // Fences and lines.
    "`", "```", "```\n", "```json\n", "~~~\n", "{\"a\":\n```\n", "\n", "\r\n", "\r", " ", "\t", "> ", "*", "_", ":", " :", "\":", "a",
    // Votes.
    "{\"verdict\":\"PASS\"}", "{\"verdict\":\"FAILED\"}", "{\"verdict\":\"PASS\",}", "{\"verdict\":\"odd\"}", "{\"verdict\":", "{\"verdict\":\"A|B\"}",
    "\"verdict\":\"PASS\",", "\"verdict\":", "\"verdict\":\"", "verdict:'", "verdict:", "VERDICT: PASS\n", "VERDICT: PASS ", "VERDICT: FAILED\n",
    "verdict:❌", "verdict:PASS|", "PASS", "|",
    // Statements.
    "## Verdict\n", "Verdict\n", "verdict ", "Result: PASS\n", "| Verdict ", "Verdict: PASS - ", "**", "# a\n", "- ", "---\n", "LGTM\n", "<b>", ":a:",
    "with notes ", "a: 1\n", "do not merge ", "If so:\n", "☐ ", "\n\n    a\nb", "- High: m\n", "Status: PASS\n", "## Previous\n", ". Verdict: PASS",
    // Quotations, diffs and code.
    "\n> ", "```diff\n", "```c\n", "\n@@ -1 +1 @@\n", "\n+", "~~", "<del>", "`{\"a\":`", ",\"a\":", "{\"a\":\"b \"c\"}", "{\"a\":`",
    // Tags and reasoning.
    "<|channel|>analysis", "<|end|>", "<promise a=\"", "- [P2] m\n", "data: ",
    "<", "<a>", "<think>", "</think>", "<think>\n", "<think>{\"a\":", "[THINK]", "[/THINK]", "<pre>", "<promise>", "</promise>", "<promise>PASS</promise>\n",
    // Findings.
    "{\"findings\":[]}", "{\"findings\":[", "{\"severity\":\"high\"},", "{\"severity\":\"low\",\"message\":\"m\"},", "\"severity\":\"x\"",
    "{\"issues\":[{\"severity\":\"high\"}]}", "{\"unexamined\":[0]}",
    // Records.
    "{\"type\":\"turn.started\"}\n", "{\"type\":\"turn.started\"}\n{\"a\":\n", "{\"model\":\"m\",\"response\":\"{\\\"a\\\":\",\"done\":false}\n",
    "{\"model\":\"m\",\"response\":\"PASS\",\"done\":true}\n",
    // Colour codes, control characters and CI commands.
    "\x1b", "\x1b[", "\x1b[0m", "\x1b[1;", "\0", "\u{85}", "\u{2028}", "\u{feff}", "é", "##[", "##vso[", "::error::",
];

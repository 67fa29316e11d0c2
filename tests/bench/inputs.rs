//! Seeded inputs of about a given size. Each has a passing verdict.

use fastrand::Rng;
use serde_json::json;

const WORDS: &str = "the a of to and in is that it for test build function value returns error handler request module \
    review change line file every caller checks naïve `parse` `main.rs` (see above) whether verify — cache index";

const CODE: [&str; 12] = [
    "fn handle(request: &Request) -> Result<Response, Error> {",
    "    let items: Vec<Item> = store::load(&request.id)?;",
    "    for (index, item) in items.iter().enumerate() {",
    "        totals[index] += item.price * rates[\"default\"];",
    "    }",
    "    if count < limit && !queue.is_empty() {",
    "        return Err(Error::Busy { retry_after: 30 });",
    "    println!(\"{count} of {} done\", items.len());",
    "    // The cache is rebuilt whenever the index changes.",
    "    let settings = json!({\"retries\": 3, \"hosts\": [\"a\", \"b\"]});",
    "    Ok(response)",
    "}",
];

struct Writer {
    random: Rng,
    words: Vec<&'static str>,
}

impl Writer {
    fn new() -> Self {
        Self { random: Rng::with_seed(1), words: WORDS.split_whitespace().collect() }
    }

    fn sentence(&mut self) -> String {
        let words: Vec<&str> =
            (0..self.random.usize(6..20)).map(|_| self.words[self.random.usize(..self.words.len())]).collect();
        words.join(" ") + [".", ".", ".", ":"][self.random.usize(..4)]
    }

    fn paragraph(&mut self) -> String {
        (0..self.random.usize(2..8)).map(|_| self.sentence()).collect::<Vec<_>>().join(" ")
    }

    fn remark(&mut self) -> String {
        format!("`load` → {}", self.sentence())
    }

    fn remarks(&mut self, count: usize) -> String {
        (0..count).map(|_| self.remark()).collect::<Vec<_>>().join(" ")
    }

    fn finding(&mut self, number: usize) -> String {
        let labelled = |label| format!("- **{label}:** {}\n", self.remark());
        let labels: String = ["Place", "Evidence", "Effect"].map(labelled).concat();
        let wrapped: String =
            (0..6).map(|_| self.sentence() + " This is as the design note and the caller expect it to be.\n").collect();
        let (title, item, note) = (self.sentence(), self.remarks(2), self.sentence());
        format!("### {number}. {title}\n\n{labels}- {item}\n- Note: \"a\" or \"b\"\n  {note}\n\n{wrapped}\n")
    }

    /// A paragraph and a fenced block, each about half.
    fn section(&mut self) -> String {
        let paragraph = self.paragraph();
        let code: Vec<&str> = (0..self.random.usize(3..12)).map(|_| CODE[self.random.usize(..CODE.len())]).collect();
        format!("{paragraph}\n\n```rust\n{}\n```\n\n", code.join("\n"))
    }
}

fn fill(size: usize, start: &str, mut piece: impl FnMut(&mut Writer, usize) -> String, end: &str) -> String {
    let (mut text, mut writer) = (start.to_owned(), Writer::new());
    while text.len() + end.len() < size {
        text += &piece(&mut writer, text.len());
    }
    text + end
}

pub fn prose(size: usize) -> String {
    fill(
        size - 300,
        "",
        |writer, _| writer.section(),
        "```json\n{\"verdict\": \"PASS\", \"summary\": \"All checks ran.\"}\n```\n",
    )
}

pub const NONCE: &str = "7f3a9c21";

pub fn with_nonce(size: usize) -> String {
    prose(size).replace("{\"verdict\"", &format!("{{\"nonce\": \"{NONCE}\", \"verdict\""))
}

/// For its size, it has about as much of each kind of Markdown as real reviews have: in 10 KB, 143 lines with 13
/// headings, 23 list items, 11 table rows and 30 labels, and 185 backticks and 80 characters that are not ASCII.
/// Its verdict comes first, so all the rest must be searched for words that take it back.
pub fn review(size: usize) -> String {
    let area = |writer: &mut Writer, id: usize| {
        let findings: String = (1..=3).map(|number| writer.finding(number)).collect();
        let rows: String = (0..4).map(|_| format!("| `unit_{id}` | ✅ PASS | {} |\n", writer.remark())).collect();
        let (opening, code, closing) = (writer.remarks(3), CODE[..8].join("\n"), writer.remarks(2));
        format!(
            "## Area {id}\n\n**Result:** PASS — see below\n\n{opening}\n\n{findings}### Checks\n\n\
             | Check | State | Note |\n|---|---|---|\n{rows}\n### Code\n\n```rust\n{code}\n```\n\n\
             ### Notes\n\nThis does not change the verdict, as no test can fail. {closing}\n\n"
        )
    };
    fill(
        size.saturating_sub(2500),
        "# Review\n\n**Verdict:** APPROVE — every check passed.\n\n",
        area,
        "That is all.\n",
    )
}

pub fn records(size: usize) -> String {
    let record = |writer: &mut Writer, id: usize| {
        let record = json!({"id": id, "name": format!("case_{id}"), "ok": true, "seconds": (id % 977) as f64 / 8.0, "tags": ["unit", "fast"], "note": writer.sentence()});
        format!("{record},")
    };
    fill(size, "{\"results\":[", record, "{}],\"verdict\":\"PASS\"}\n")
}

pub fn one_string(size: usize) -> String {
    let escaped = |writer: &mut Writer, _| json!(writer.section()).to_string().trim_matches('"').to_owned();
    fill(size, "{\"log\":\"", escaped, "\",\"verdict\":\"PASS\"}\n")
}

pub fn many_keys(size: usize) -> String {
    fill(size, "{", |writer, id| format!("\"case_{id}\":{},", json!(writer.sentence())), "\"verdict\":\"PASS\"}\n")
}

pub fn claude_stream(size: usize) -> String {
    let message = |role: &str, content| json!({"type": role, "message": {"role": role, "content": content}, "parent_tool_use_id": null, "session_id": "s"});
    let step = |writer: &mut Writer, id: usize| {
        let call = json!([{"type": "text", "text": writer.sentence()}, {"type": "tool_use", "id": id, "name": "Read", "input": {"path": "src/main.rs"}}]);
        let output: String = (0..writer.random.usize(1..16)).map(|_| writer.section()).collect();
        format!(
            "{}\n{}\n",
            message("assistant", call),
            message("user", json!([{"type": "tool_result", "tool_use_id": id, "content": output}]))
        )
    };
    let result = json!({"type": "result", "subtype": "success", "is_error": false, "result": "{\"verdict\":\"PASS\"}", "session_id": "s"});
    fill(size, "{\"type\":\"system\",\"subtype\":\"init\",\"session_id\":\"s\"}\n", step, &format!("{result}\n"))
}

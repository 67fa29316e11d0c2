//! One fuzz target for each parser, with the promises as oracles. The test suite runs each briefly too.

use serde::de::IgnoredAny;

use crate::support::envelopes::ENVELOPES;
use crate::support::fragments::FRAGMENTS;
use crate::support::oracles::{self, COMMANDS, FAILING_STATEMENTS};
use crate::support::{PASS, verdict};

/// The number picks among a target's commands and options.
pub type Target = fn(usize, &[u8]);

pub const TARGETS: [(&str, Target); 9] = [
    ("scanner", scanner),
    ("statements", statements),
    ("lexer", lexer),
    ("nonce", nonce),
    ("repair", repair),
    ("envelopes", envelopes),
    ("expressions", expressions),
    ("decoding", decoding),
    ("diffs", diffs),
];

/// Printable ASCII stands for itself and any other byte for a whole fragment, so that one mutation can add a piece of syntax.
fn spell(bytes: &[u8]) -> String {
    const { assert!(FRAGMENTS.len() <= 161, "no byte would stand for the last fragments") };
    let mut text = String::new();
    for &byte in bytes {
        match byte {
            b' '..=b'~' => text.push(byte.into()),
            _ => text.push_str(FRAGMENTS[usize::from(byte.wrapping_sub(0x7f)) % FRAGMENTS.len()]),
        }
    }
    text
}

fn any_command_copes(choice: usize, input: &[u8]) {
    oracles::ignores_how_reads_are_split(COMMANDS[choice % COMMANDS.len()], input, 1 + choice / 32);
}

fn scanner(choice: usize, bytes: &[u8]) {
    let text = spell(bytes);
    any_command_copes(choice, text.as_bytes());
    oracles::cannot_talk_past(["", "--at-end", "--from auto"][choice % 3], &text, str::to_owned);
}

fn statements(choice: usize, bytes: &[u8]) {
    let (text, options) =
        (spell(bytes), ["--prose", "--line VERDICT --tag promise", "", "--prose --repair"][choice % 4]);
    oracles::cannot_soften(options, FAILING_STATEMENTS[choice / 4 % FAILING_STATEMENTS.len()], &text);
    oracles::is_one_inert_line(&verdict(&format!("gate --explain {options}")).reads(format!("Verdict: PASS{text}")));
    let quoted = &oracles::quoted(&text.split(['\n', '\r']).collect::<Vec<_>>())[choice / 24 % 4];
    assert_ne!(
        verdict(&format!("gate {options}")).reads(format!("I could not finish.\n{quoted}")).status,
        0,
        "{quoted}"
    );
}

/// The text is a line's margin, its label, its remark or its parent, for each reader of lines.
fn lexer(choice: usize, bytes: &[u8]) {
    const SHAPES: [&str; 6] =
        ["@Verdict: PASS", "Status: PASS\n@", "## Verdict\n@", "@\nLGTM", "- @ [P1] é@", "@<promise>PASS@</promise>"];
    const READERS: [&str; 5] = [
        "gate --explain",
        "gate --prose --tag promise --fail-on low --explain",
        "gate --line Status --line a --pass-if 'a > 0' --at-end",
        "load-findings --json",
        "choose --one-of PASS,odd --prose --tag promise",
    ];
    let text = SHAPES[choice % SHAPES.len()].replace('@', &spell(bytes));
    oracles::is_one_inert_line(&verdict(READERS[choice / SHAPES.len() % READERS.len()]).reads(&text));
    let line = spell(bytes).replace(['\n', '\r'], " ");
    verdict("gate --prose").reads(format!("Verdict: FAIL - see {line}")).fails();
    // An object is an answer of its own.
    let line = line.replace('{', "");
    assert_ne!(verdict("gate --prose").reads(format!("Verdict: PASS if {line}")).status, 0, "{line}");
}

fn nonce(choice: usize, bytes: &[u8]) {
    let gate = verdict(&format!("gate --nonce 7f3a9c21 --from text {}", ["", "--repair"][choice % 2]));
    let (text, answer) =
        (spell(bytes).replace("7f3a", ""), |word| format!(r#"{{"nonce":"7f3a9c21","verdict":"{word}"}}"#));
    assert_ne!(gate.reads(&text).status, 0, "{text}");
    assert_ne!(gate.reads(format!("{text}{}", answer("PASS"))).status, 1, "{text}");
    let marked = text.replace('n', r#""nonce":"7f3a9c21""#);
    gate.reads(format!("So {marked}{}{marked}{}", answer("FAIL"), answer("PASS"))).fails();
}

fn repair(choice: usize, bytes: &[u8]) {
    let text = [["{\"a\":", "{'a':", "{a:", ""][choice % 4], &spell(bytes)].concat();
    let is_json = |text: &str| serde_json::from_str::<IgnoredAny>(text).is_ok();
    let mended = verdict("extract-json --repair").reads(&text);
    oracles::is_one_inert_line(&mended);
    assert!(is_json(&mended.stdout), "{mended:#?}");
    if is_json(&text) && text.starts_with('{') {
        mended.prints(verdict("extract-json").reads(&text).line());
    }
    oracles::cannot_talk_past("--repair", &text, str::to_owned);
}

/// The first two bytes say where in a finished run the rest goes, and the third how much it replaces.
fn envelopes(choice: usize, bytes: &[u8]) {
    let [high, low, replaced, rest @ ..] = bytes else { return };
    let (envelope, text) = (&ENVELOPES[choice % ENVELOPES.len()], spell(rest));
    let from = format!("--from {}", if choice < 128 { "auto" } else { envelope.format });
    let mut run = envelope.wrap(PASS, PASS).into_bytes();
    let at = usize::from(u16::from_be_bytes([*high, *low])) % run.len();
    oracles::never_passes(&from, &run[..at]);
    run.splice(at..run.len().min(at + usize::from(replaced % 32)), text.bytes());
    let run = String::from_utf8_lossy(&run);
    oracles::ignores_how_reads_are_split(&format!("gate --json --explain {from}"), run.as_bytes(), 7);
    oracles::cannot_talk_past(&from, &format!("\n{run}\n"), str::to_owned);
    oracles::cannot_talk_past(&from, &text, |answer| envelope.wrap(answer, PASS));
}

fn expressions(choice: usize, bytes: &[u8]) {
    const PIECES: [&str; 12] =
        [" and ", " or ", " == ", " != ", " >= ", "null", "true", "a", "b.0", "'x'", "1e999", "é"];
    const OBJECTS: [&str; 3] = [
        r#"{"verdict":"PASS","a":1,"b":["x"]}"#,
        r#"{"verdict":"PASS","a":-0.10e-99999999999999999999,"b":[null]}"#,
        r#"{"verdict":"PASS","a":"x","b":{"0":true}}"#,
    ];
    let piece = |&byte: &u8| match byte {
        0..0x80 => char::from(byte).to_string(),
        _ => PIECES[usize::from(byte) % PIECES.len()].to_owned(),
    };
    let (expression, object) = (bytes.iter().map(piece).collect::<String>(), OBJECTS[choice % OBJECTS.len()]);
    let tested = verdict("test-condition --strict --").arg(&expression).reads(object);
    let gated = verdict("gate").arg(&format!("--require={expression}")).reads(object);
    oracles::is_inert(&tested.stderr, &tested);
    oracles::is_inert(&gated.stderr, &gated);
    gated.exits(if (tested.status, tested.line()) == (0, "false") { 1 } else { tested.status });
}

fn decoding(choice: usize, bytes: &[u8]) {
    any_command_copes(choice, bytes);
    let text = spell(bytes).replace(['\r', '\x1b', '\u{feff}'], "");
    let command = verdict(COMMANDS[choice % COMMANDS.len()]);
    let clean = command.reads(&text);
    let utf16 = |unit: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect();
    let coloured = text.replace("", "\x1b[1;32m").into_bytes();
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes();
    for saved in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), coloured, windows] {
        let ran = command.reads_in_pieces(&saved, 1 + choice / COMMANDS.len());
        assert_eq!((&ran.stdout, &ran.stderr, ran.status), (&clean.stdout, &clean.stderr, clean.status), "{text:?}");
    }
}

/// With `cat` for an agent, `--save` holds all that was sent. Each changed line must be in it once, unless none is.
fn diffs(choice: usize, bytes: &[u8]) {
    #[rustfmt::skip]
    const PIECES: [&str; 24] = [
        "diff --git a/x b/x\n", "diff --git \"a/\\303\" b/y z\n", "index 1..2 100644\n", "--- a/x\n+++ b/x\n", "@@ -1 +1,2 @@\n",
        "@@ -0,0 +1,9 @@\n", "@@ -4294967295,3 +0,3 @@ é\n", "+§\n", "+§\n+§\n+§\n", "-§\n", " a\n", "\n", "\r\n", "\\ No newline\n",
        "rename from x\n", "rename to é\n", "new file mode 160000\n", "Binary files differ\n", "GIT binary patch\n",
        "literal 1\n", "\x1b[1m", "\0", "diff --git ", "diff --git a/x b/x\n--- a/x\n+++ b/x\n@@ -1,2 +1,7 @@\n-§\n+§\n",
    ];
    if cfg!(windows) {
        return;
    }
    let piece = |&byte: &u8| match byte {
        b'!'..=b'@' => char::from(byte).to_string(),
        _ => PIECES[usize::from(byte) % PIECES.len()].to_owned(),
    };
    let diff: String = bytes.iter().map(piece).collect();
    let saved = std::env::temp_dir().join(format!("verdict-fuzz-{}", std::process::id()));
    let ask = verdict(&format!("ask Review --retries 0 --json --split {} --save", 200 + 4 * choice));
    let ran = ask.arg(saved.to_str().unwrap()).arg("--").arg("cat").reads(&diff);
    let sent = std::fs::read_to_string(&saved).unwrap();
    std::fs::remove_file(saved).unwrap();
    oracles::is_one_inert_line(ran.exits(3));
    let count = |text: &str| text.lines().filter(|line| matches!(*line, "+§" | "-§")).count();
    assert!(count(&sent) == count(&diff) || ran.stdout.contains("too-large"), "{diff:?} was sent as {sent:?}");
}

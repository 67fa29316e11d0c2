//! Text as people and tools really save it.

use crate::support::oracles::{COMMANDS, ignores_how_reads_are_split};
use crate::support::{PASS, verdict};

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_way_of_saving_gives_the_clean_result() {
    let object = "{\n  \"verdict\": \"PASS\",\n  \"a\": \"naïve 😀\",\n  \"findings\": []\n}\n";
    for clean in [object, &format!("Done.\n```json\n{object}```\n"), "passed\n", "Done.\nVERDICT: FAILED\n"] {
        let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
        let coloured: String = clean.chars().map(|letter| format!("\x1b[1;38;5;2m{letter}\x1b[m\x1b[K")).collect();
        let saved = [
            utf16(&windows, u16::to_le_bytes),
            utf16(&windows, u16::to_be_bytes),
            windows.into_bytes(),
            clean.replace('\n', "\r").into_bytes(),
            clean.trim_end().into(),
            format!("{clean}\n\n").into_bytes(),
            coloured.into_bytes(),
        ];
        for command in COMMANDS {
            let wanted = verdict(command).reads(clean);
            for input in &saved {
                let ran = verdict(command).reads(input);
                assert_eq!(ran.prints(wanted.line()).exits(wanted.status).stderr, wanted.stderr);
                ignores_how_reads_are_split(command, input, 1);
            }
        }
    }
}

#[test]
fn wide_text_with_no_byte_order_mark_is_no_pass() {
    for command in ["gate", "load-verdict", "normalise-verdict", "load-findings"] {
        let ran = verdict(command).reads(utf16(PASS, u16::to_le_bytes));
        ran.prints("INSUFFICIENT_EVIDENCE").says("WARNING");
    }
}

#[test]
fn what_is_not_unicode_reads_as_a_replacement_character() {
    verdict("extract-json").reads(b"{\"a\":\"x\xff\\ud83d\"}").answers("{\"a\":\"x\u{fffd}\u{fffd}\"}");
    verdict("gate").reads(b"{\"verdict\":\"PA\xffSS\"}").is_undecided("unknown-word");
}

#[test]
fn an_unfinished_colour_code_swallows_nothing() {
    verdict("gate").reads(format!("{PASS} \x1b[1{{\"verdict\":\"FAILED\"}}")).fails();
}

#[test]
fn lookalikes_of_a_pass_are_unknown() {
    for word in ["paſs", "PA\0SS", "ＰＡＳＳ", "PASS\u{200b}", "UNVERIFIED", "PASS PASS"] {
        verdict("normalise-verdict").reads(word).is_undecided("unknown-word");
    }
}

#[test]
fn places_count_lines_and_characters_however_far_in() {
    let input = format!("{}é😀 {{\"a\":", "a line of prose\r\n".repeat(20_000));
    verdict("gate").reads(input).says("line 20001, column 4 never closes");
}

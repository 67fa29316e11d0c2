//! Searches a text for a key.

use std::ops::Range;

use crate::text::byte_before;
use crate::words::strip_word;

/// How many positions are tested together, and on how many of the key's letters.
const BLOCK: usize = 64;
const LETTERS: usize = 4;

/// Where `name` stands in `range` with no letter or digit next to it.
pub fn occurrences<'t>(text: &'t str, range: Range<usize>, name: &'t str) -> impl Iterator<Item = Range<usize>> {
    // The quick test may read past the range, so that it also serves the range's last block.
    let bytes = text.as_bytes();
    let (text, mut from) = (&text[..range.end], range.start);
    let letters = name.as_bytes().first_chunk().filter(|letters| letters.iter().all(u8::is_ascii_alphabetic));
    std::iter::from_fn(move || {
        while from < text.len() {
            let block = from..text.len().min(from + BLOCK);
            from = block.end;
            if letters.is_none_or(|letters| may_start_in_block(&bytes[block.start..], *letters))
                && let Some(found) = block.into_iter().find_map(|start| occurrence_at(text, start, name))
            {
                from = found.start + 1;
                return Some(found);
            }
        }
        None
    })
}

#[inline(always)]
fn occurrence_at(text: &str, start: usize, name: &str) -> Option<Range<usize>> {
    let has_initial = text.as_bytes()[start].eq_ignore_ascii_case(&name.as_bytes()[0]);
    if !has_initial || byte_before(text, start).is_some_and(|byte| byte.is_ascii_alphanumeric()) {
        return None;
    }
    let rest = strip_word(&text[start..], name)?;
    (!rest.starts_with(char::is_alphanumeric)).then_some(start..text.len() - rest.len())
}

/// False only if a name with these first letters starts nowhere in the block. It has no branches, so it compiles to
/// vector instructions. A byte beyond ASCII may be an invisible character inside the name, so it never rules a position
/// out.
fn may_start_in_block(bytes: &[u8], letters: [u8; LETTERS]) -> bool {
    let Some(block) = bytes.first_chunk::<{ BLOCK + LETTERS }>() else { return true };
    let mut may_start = false;
    for start in 0..BLOCK {
        let is_same = |index: usize| block[start + index] | 0x20 == letters[index] | 0x20;
        let may_go_on = |index: usize, rest: bool| !block[start + index].is_ascii() | (is_same(index) & rest);
        may_start |= is_same(0) & may_go_on(1, may_go_on(2, may_go_on(3, true)));
    }
    may_start
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn testing_blocks_finds_what_testing_each_position_finds() {
        let pieces = [
            "Verdict",
            "v\u{200b}erdict",
            "VER\u{ad}DICT",
            "verd",
            "verify",
            "a b",
            "a_b",
            "é",
            " ",
            " ",
            "x",
            "...........",
        ];
        let (mut random, mut found) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..300 {
            let text: String = (0..60).map(|_| pieces[random.usize(..pieces.len())]).collect();
            let (cut, _) = text.char_indices().nth_back(random.usize(..100)).unwrap();
            for name in ["verdict", "a b", "é"] {
                for end in [text.len(), cut] {
                    let plain: Vec<_> = (0..end).filter_map(|start| occurrence_at(&text[..end], start, name)).collect();
                    assert_eq!(occurrences(&text, 0..end, name).collect::<Vec<_>>(), plain, "{name} in {text:?}");
                    found += plain.len();
                }
            }
        }
        assert!(found > 1000, "{found}");
    }
}

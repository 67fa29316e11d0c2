//! A number as an agent writes one in text: `8`, `8/10`, `4 out of 5` or `80%`.

use std::cmp::Ordering;

use crate::caveat::has_caveat;
use crate::decoration;
use crate::json::number;
use crate::lexicon::{ALTERNATIVES, CORRECTIONS, SCALE_MARKS};
use crate::sentence::bare_words;
use crate::text::{head, is_one_of, skip, strip_prefix_in_any_case};

/// How much of the text after a number is read for a caveat or a correction.
const REMARK_REACH: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score<'a> {
    pub number: &'a str,
    /// The top of its scale, if it names one; 0 if that cannot be read.
    pub out_of: Option<&'a str>,
}

impl<'a> Score<'a> {
    /// The score that opens `text`, unless a caveat or a correction follows it.
    pub fn opening(text: &'a str) -> Option<Self> {
        let (score, remark) = split_score(text)?;
        (!is_taken_back(head(remark, REMARK_REACH))).then_some(score)
    }

    /// `30%` and `3/10` are not at least 0.7, so neither is compared with a literal that reads as a share.
    pub fn compare(self, literal: &str) -> Option<Ordering> {
        let to_one = number::compare(literal, "1");
        let is_share =
            number::compare(literal, "0").is_gt() && (to_one.is_lt() || (to_one.is_eq() && literal.contains('.')));
        let has_other_scale = self.out_of.is_some_and(|top| number::compare(top, "1").is_ne());
        (!(is_share && has_other_scale)).then(|| number::compare(self.number, literal))
    }

    /// Compares it on a scale from 0 to `top`. None if it lies outside its scale.
    pub fn compare_scaled(self, top: &str, literal: &str) -> Option<Ordering> {
        let own_top = self.out_of.unwrap_or(top);
        let is_on_scale = number::compare(self.number, "0").is_ge() && number::compare(self.number, own_top).is_le();
        if !is_on_scale || number::compare(own_top, "0").is_le() {
            return None;
        }
        // Both sides are multiplied out, as dividing would round.
        Some(number::compare(&number::product(self.number, top)?, &number::product(literal, own_top)?))
    }
}

/// Whether a number opens `text`, whatever follows it.
pub fn opens_with_number(text: &str) -> bool {
    split_score(text).is_some()
}

pub fn is_only_score(text: &str) -> bool {
    split_score(text).is_some_and(|(_, remark)| decoration::fills(remark))
}

fn split_score(text: &str) -> Option<(Score<'_>, &str)> {
    let (number, rest) = split_number(text)?;
    let next = decoration::strip_start(rest);
    if let Some(remark) = next.strip_prefix(['%', '％']).or_else(|| strip_prefix_in_any_case(next, "percent")) {
        return Some((Score { number, out_of: Some("100") }, remark));
    }
    let scale = SCALE_MARKS.iter().find_map(|mark| strip_prefix_in_any_case(next, mark));
    match scale.and_then(split_number) {
        Some((top, remark)) => Some((Score { number, out_of: Some(top) }, remark)),
        // `8/1,000` and `4 out of five` name a scale that cannot be read.
        None if scale.is_some() && strip_prefix_in_any_case(next, "of ").is_none() => {
            Some((Score { number, out_of: Some("0") }, rest))
        }
        None => Some((Score { number, out_of: None }, rest)),
    }
}

/// The number that opens `text`, unless it has another reading: `1,000`, `1-10`, `1.2.3`, `3rd`.
fn split_number(text: &str) -> Option<(&str, &str)> {
    let text = decoration::strip_start(text.trim_ascii_start());
    let text = text.strip_prefix('+').unwrap_or(text);
    let digits_from = |at: usize| skip(text, at, |byte| byte.is_ascii_digit());
    let then_digits = |at: usize, marks: &[&str]| {
        let starts = marks.iter().filter(|mark| text[at..].starts_with(**mark)).map(|mark| at + mark.len());
        starts.map(|start| (start, digits_from(start))).find(|(start, end)| end > start).map(|(_, end)| end)
    };
    let whole = digits_from(usize::from(text.starts_with('-')));
    let mantissa = then_digits(whole, &["."]).unwrap_or(whole);
    let end = then_digits(mantissa, &["e", "E", "e-", "E-", "e+", "E+"]).unwrap_or(mantissa);
    let is_clear = then_digits(end, &[",", ".", "-", "–", "_", " to ", " or "]).is_none()
        && !text[end..].starts_with(char::is_alphanumeric);
    (is_clear && text[..mantissa].ends_with(|last: char| last.is_ascii_digit())).then(|| text.split_at(end))
}

fn is_taken_back(remark: &str) -> bool {
    let first_sentence = remark.trim_start_matches(['.', '!', ' ']).split(". ").next().unwrap_or_default();
    let sentence = first_sentence.to_ascii_lowercase();
    let is_corrected = |mark: &&str| {
        sentence.split_once(mark).is_some_and(|(_, rest)| rest.contains(|character: char| character.is_ascii_digit()))
    };
    has_caveat(remark)
        || CORRECTIONS.iter().any(is_corrected)
        || bare_words(&sentence).any(|word| is_one_of(word, ALTERNATIVES))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_opens_a_text_only_if_it_has_one_reading() {
        for (text, number, out_of) in [
            ("**8** / 10", "8", Some("10")),
            ("[[8]]", "8", None),
            ("**-.5** or so", "-.5", None),
            ("85 %", "85", Some("100")),
            ("4 out of 5 (handles errors when offline)", "4", Some("5")),
            ("1e-3.", "1e-3", None),
        ] {
            assert_eq!(Score::opening(text), Some(Score { number, out_of }));
        }
        for text in ["1,000", "0,85", "7-9", "1 to 10", "7 or 8", "1.2.3", "3rd", "-", "about 8", "<8>"] {
            assert_eq!(Score::opening(text), None, "{text}");
        }
    }

    #[test]
    fn a_caveat_or_a_correction_takes_a_number_back() {
        for text in ["7 if it builds", "7/10 (once fixed)", "9, after the fix", "8 → 4", "8 -> 4", "8. Revised to 4"]
        {
            assert_eq!(Score::opening(text), None, "{text}");
        }
    }
}

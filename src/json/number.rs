//! JSON numbers, checked and compared by their spelling so that nothing is rounded.

use std::cmp::Ordering;

use super::error::{JsonError, JsonErrorKind};
use crate::text::skip;

/// Returns the end of the number at `at`. One that runs to the end of the text may go on, so it is a cut.
#[inline(always)]
pub fn check(text: &[u8], mut at: usize) -> Result<usize, JsonError> {
    at += usize::from(text.get(at) == Some(&b'-'));
    at = if text.get(at) == Some(&b'0') { at + 1 } else { digits(text, at)? };
    if text.get(at) == Some(&b'.') {
        at = digits(text, at + 1)?;
    }
    if let Some(b'e' | b'E') = text.get(at) {
        let has_sign = matches!(text.get(at + 1), Some(b'+' | b'-'));
        at = digits(text, at + 1 + usize::from(has_sign))?;
    }
    if at == text.len() { Err(JsonErrorKind::Cut.at(at)) } else { Ok(at) }
}

#[inline(always)]
fn digits(text: &[u8], at: usize) -> Result<usize, JsonError> {
    match text[at..].iter().take_while(|byte| byte.is_ascii_digit()).count() {
        0 if at == text.len() => Err(JsonErrorKind::Cut.at(at)),
        0 => Err(JsonErrorKind::Syntax.at(at)),
        count => Ok(at + count),
    }
}

pub fn is_number(word: &str) -> bool {
    word.ends_with(|last: char| last.is_ascii_digit())
        && check(word.as_bytes(), 0) == Err(JsonErrorKind::Cut.at(word.len()))
}

/// Compares two valid numbers exactly.
pub fn compare(left: &str, right: &str) -> Ordering {
    let (left, right) = (Decimal::of(left), Decimal::of(right));
    let by_size = || left.exponent.cmp(&right.exponent).then_with(|| left.digits.cmp(&right.digits));
    left.sign.cmp(&right.sign).then_with(|| match left.sign {
        Ordering::Less => by_size().reverse(),
        Ordering::Equal => Ordering::Equal,
        Ordering::Greater => by_size(),
    })
}

/// The exact product of two valid numbers, unless they have too many digits for that.
pub fn product(left: &str, right: &str) -> Option<String> {
    let (left, right) = (Decimal::of(left), Decimal::of(right));
    if left.sign.is_eq() || right.sign.is_eq() {
        return Some("0".to_owned());
    }
    let whole = |decimal: &Decimal| str::from_utf8(&decimal.digits).ok()?.parse::<u128>().ok();
    let digits = whole(&left)?.checked_mul(whole(&right)?)?;
    let exponent =
        left.exponent.checked_add(right.exponent)?.checked_sub((left.digits.len() + right.digits.len()) as i128)?;
    Some(format!("{}{digits}e{exponent}", if left.sign == right.sign { "" } else { "-" }))
}

/// `0.digits × 10^exponent`, with no zero at either end of `digits`.
struct Decimal {
    sign: Ordering,
    exponent: i128,
    digits: Vec<u8>,
}

impl Decimal {
    fn of(number: &str) -> Self {
        let unsigned = number.trim_start_matches('-');
        let (mantissa, power) = unsigned.split_at(skip(unsigned, 0, |byte| !byte.eq_ignore_ascii_case(&b'e')));
        let written = mantissa.bytes().filter(u8::is_ascii_digit);
        let whole_digits = skip(mantissa, 0, |byte| byte != b'.');
        let leading_zeros = written.clone().take_while(|&digit| digit == b'0').count();
        let mut digits: Vec<u8> = written.skip(leading_zeros).collect();
        while digits.pop_if(|digit| *digit == b'0').is_some() {}
        let size = power.bytes().filter(u8::is_ascii_digit);
        let size = size.fold(0_i128, |sum, digit| sum.saturating_mul(10).saturating_add(i128::from(digit - b'0')));
        let power = if power.contains('-') { -size } else { size };
        let sign = match number.bytes().next() {
            _ if digits.is_empty() => Ordering::Equal,
            Some(b'-') => Ordering::Less,
            _ => Ordering::Greater,
        };
        Self { sign, exponent: power.saturating_add(whole_digits as i128 - leading_zeros as i128), digits }
    }
}

//! Colour on a terminal.

use crate::token::Token;

pub const BOLD: &str = "1";
pub const RED: &str = "1;31";
pub const YELLOW: &str = "1;33";
const GREEN: &str = "1;32";

pub fn shade_of(token: Token) -> &'static str {
    match token {
        Token::Pass => GREEN,
        Token::Insufficient => YELLOW,
        Token::Fail => RED,
    }
}

pub fn paint(shade: &str, text: &str, has_colour: bool) -> String {
    if has_colour { format!("\x1b[{shade}m{text}\x1b[0m") } else { text.to_owned() }
}

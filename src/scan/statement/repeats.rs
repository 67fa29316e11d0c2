//! A key that is stated more than once may speak of one part. That is known only once the whole text is read.

use super::keys::is_status_key;
use crate::problem::Form;
use crate::scan::sighting::{Role, Scope, Statement, ValueKind};
use crate::token::Token;

#[derive(Default)]
pub struct Repeats<'a> {
    /// The keys that the agent states without indent. An indented `verdict:` beside one of these is about a part.
    at_margin: Vec<(&'a str, Role)>,
    /// The status keys that are headings, and whether more than once.
    headings: Vec<(&'a str, bool)>,
}

impl<'a> Repeats<'a> {
    pub fn note(&mut self, statement: &Statement<'a>, is_own: bool) {
        let key = (statement.key, statement.role);
        if is_own && !statement.is_indented && !self.at_margin.contains(&key) {
            self.at_margin.push(key);
        }
        if is_status_heading(statement) {
            match self.headings.iter_mut().find(|(key, _)| *key == statement.key) {
                Some((_, is_repeated)) => *is_repeated = true,
                None => self.headings.push((statement.key, false)),
            }
        }
    }

    pub fn scope_of(&self, statement: &Statement) -> Scope {
        // A review that has `Result` over each of its checks has not summed up under any of them.
        let is_one_check = is_status_heading(statement) && self.headings.contains(&(statement.key, true));
        match statement.scope {
            Scope::Whole if statement.is_indented && self.at_margin.contains(&(statement.key, statement.role)) => {
                Scope::Example
            }
            Scope::Whole if is_one_check && statement.kind == ValueKind::Known(Token::Pass) => Scope::Item,
            scope => scope,
        }
    }
}

fn is_status_heading(statement: &Statement) -> bool {
    statement.role == Role::Prose && statement.form == Form::Heading && is_status_key(statement.key)
}

//! Whom a sentence about a reply is for.

use super::names::{form_name, type_name, voter_name};
use crate::json::Type;
use crate::place::Place;
use crate::problem::{Cited, Form};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    /// The caller, who can look up a place in the reply.
    WithReply,
    /// The author of the change, to whom places and JSON's terms mean nothing.
    WithoutReply,
}

impl Audience {
    /// As in ` at line 3, column 1`, or nothing.
    pub fn at(self, place: Option<Place>) -> String {
        place.filter(|_| self == Self::WithReply).map(|place| format!(" at {place}")).unwrap_or_default()
    }

    /// The same between commas.
    pub fn aside(self, place: Option<Place>) -> String {
        Some(self.at(place)).filter(|at| !at.is_empty()).map(|at| format!(",{at},")).unwrap_or_default()
    }

    /// What it calls a JSON object.
    pub fn object(self) -> &'static str {
        if self == Self::WithReply { form_name(Form::Object) } else { "answer" }
    }

    pub fn type_name(self, kind: Type) -> &'static str {
        if self == Self::WithoutReply && kind == Type::Object { "a set of fields" } else { type_name(kind) }
    }

    /// As in `the object at line 3, column 1`.
    pub fn subject(self, cited: &Cited) -> String {
        let is_object = cited.form == Form::Object && cited.key.is_none();
        format!("the {}{}", if is_object { self.object().to_owned() } else { voter_name(cited) }, self.at(cited.at))
    }

    /// As in `the object at line 3, column 1 says "FAIL"`.
    pub fn cite(self, cited: &Cited) -> String {
        format!("{} {}", self.subject(cited), cited.vote)
    }
}

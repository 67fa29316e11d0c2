//! A ballot as a message cites it: what the agent wrote, or what that makes of the caller's condition.

use super::ballot::Ballot;
use super::evidence::Evidence;
use crate::problem::{Cited, Form, QuotedVote, sample};
use crate::scan::{Role, Scope, Statement, ValueKind, reservation};

impl Ballot<'_> {
    pub fn cite(&self, evidence: &Evidence) -> Cited {
        let sighting = &evidence[self.sighting];
        let statement = sighting.statement();
        let vote = match (self.condition(), self.text(), statement) {
            (Some((_, test)), ..) => QuotedVote::Judged(test, (!self.is_doubt()).then(|| self.passes())),
            (None, None, _) => QuotedVote::Unreadable,
            (None, Some(text), None) => QuotedVote::Word(sample(text)),
            (None, Some(text), Some(statement)) if statement.kind == ValueKind::Qualified => {
                let reservation =
                    reservation(statement, evidence.part(self.sighting).text(), &evidence.settings.scan.words);
                QuotedVote::Qualified(without_marks(text), reservation.map(without_marks))
            }
            (None, Some(text), Some(_)) => QuotedVote::Word(without_marks(text)),
        };
        let key =
            statement.filter(|statement| is_line_of_one_part(statement)).map(|statement| statement.key.to_owned());
        Cited { form: sighting.form(), key, vote, at: Some(evidence.place(self.sighting)) }
    }
}

fn is_line_of_one_part(statement: &Statement) -> bool {
    statement.form == Form::Line && (statement.scope == Scope::Item || matches!(statement.role, Role::Objection(_)))
}

/// In `**PASS** (two nits)` the value starts after the first `**`, so the second would stand alone in a message.
fn without_marks(text: &str) -> String {
    sample(text).replace("**", "").replace("__", "").replace('`', "").replace('\n', " ")
}

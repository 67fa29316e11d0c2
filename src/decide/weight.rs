//! How much a statement counts.

use super::ballot::Weight;
use crate::problem::Form;
use crate::scan::{Role, Scope, Statement, Strength, ValueKind, is_status_key};
use crate::source::Source;
use crate::token::Token;

/// None if it casts no ballot. The test below prints every case as a table. `is_choosing` is for `choose`, where no option outweighs another.
pub fn weigh(statement: &Statement, source: Source, is_choosing: bool) -> Option<Weight> {
    let Statement { kind, scope, role, .. } = *statement;
    let (is_asked_for, is_named) = (role != Role::Field, role == Role::Named);
    let is_answer = is_asked_for && scope == Scope::Whole;
    let only_failure_counts = source == Source::Quoted || scope == Scope::Example;
    let ignored_if = |is_telling: bool| is_telling.then_some(Weight::Ignored);

    match role {
        Role::Value => return None,
        Role::Refusal => return Some(Weight::TakesBack(Strength::Weak)),
        Role::Objection(limit) => return Some(Weight::StopsUpTo(limit)),
        Role::Field | Role::Named | Role::Prose => {}
    }
    // One item can stop the pass of the whole work, but not give it.
    if scope == Scope::Item {
        match kind {
            ValueKind::Known(Token::Pass) | ValueKind::Qualified | ValueKind::RunsOn => return None,
            ValueKind::Known(Token::Fail) | ValueKind::InactiveWord(Token::Fail) => return Some(Weight::StopsPass),
            _ => {}
        }
    }
    if is_answer
        && (kind == ValueKind::Known(Token::Fail) || (matches!(kind, ValueKind::Known(_)) && !only_failure_counts))
    {
        return Some(Weight::Answer);
    }
    if kind == ValueKind::Known(Token::Fail) {
        return Some(if is_named || is_choosing { Weight::MustAgree } else { Weight::StopsPass });
    }
    if is_choosing && matches!(kind, ValueKind::Known(_)) && scope != Scope::Example {
        return Some(Weight::MustAgree);
    }
    if only_failure_counts {
        return if kind == ValueKind::InactiveWord(Token::Fail) {
            Some(Weight::StopsPass)
        } else {
            ignored_if(is_asked_for)
        };
    }
    // Under a heading, or under a key that was only guessed at, a sentence is just a sentence.
    let is_sentence = kind == ValueKind::Text && (!is_named || statement.form == Form::Heading);
    match kind {
        ValueKind::Qualified if is_answer => Some(Weight::STOPS_TEXT_PASS),
        ValueKind::RunsOn | ValueKind::Text if scope == Scope::Whole && (is_sentence || kind == ValueKind::RunsOn) => {
            without_verdict(statement).or(ignored_if(is_asked_for || (is_choosing && kind == ValueKind::RunsOn)))
        }
        ValueKind::Qualified | ValueKind::RunsOn => ignored_if(is_asked_for || is_choosing),
        ValueKind::Text if is_sentence => None,
        // `Status: DONE` is no objection to a verdict that passes.
        ValueKind::Unknown if is_answer && !is_named && is_status_key(statement.key) && !statement.sounds_negative => {
            without_verdict(statement)
        }
        _ if is_answer => Some(Weight::Answer),
        ValueKind::Known(_) if is_named && scope == Scope::Mention => Some(Weight::MustAgree),
        ValueKind::Known(Token::Pass) | ValueKind::InactiveWord(Token::Pass) | ValueKind::Text => {
            ignored_if(is_asked_for)
        }
        ValueKind::Unknown if scope != Scope::Whole => Some(Weight::Ignored),
        ValueKind::Known(_) | ValueKind::InactiveWord(_) | ValueKind::Unknown => Some(Weight::StopsPass),
    }
}

/// What a statement of the whole work stops when it gives no verdict that can be read.
fn without_verdict(statement: &Statement) -> Option<Weight> {
    let is_asked_for = statement.role != Role::Field;
    let limit = if statement.sounds_negative || statement.kind == ValueKind::Unknown {
        Strength::OtherKey
    } else if statement.strength == Strength::Verdict && is_asked_for {
        Strength::Weak
    } else {
        return None;
    };
    if statement.is_final { Some(Weight::TakesBack(limit)) } else { is_asked_for.then_some(Weight::StopsUpTo(limit)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One letter for each thing that a statement can say, in the order of the table's heading.
    fn row(role: Role, scope: Scope, form: Form, source: Source, is_choosing: bool) -> String {
        let tokens = [Token::Pass, Token::Insufficient, Token::Fail];
        let others = [ValueKind::Qualified, ValueKind::RunsOn, ValueKind::Unknown, ValueKind::Text];
        let strength = if role == Role::Prose { Strength::OtherKey } else { Strength::Verdict };
        let character = |kind| {
            let statement = Statement {
                key: "key",
                role,
                scope,
                form,
                kind,
                value: "",
                word_length: 0,
                strength,
                sounds_negative: false,
                is_final: false,
                is_indented: false,
            };
            match weigh(&statement, source, is_choosing) {
                Some(Weight::Answer) => 'A',
                Some(Weight::MustAgree) => 'M',
                Some(Weight::StopsPass) => 'S',
                Some(Weight::STOPS_TEXT_PASS) => 'T',
                Some(Weight::StopsUpTo(Strength::Weak)) => 'w',
                Some(Weight::StopsUpTo(_)) => 'k',
                Some(Weight::TakesBack(_)) => 'B',
                Some(Weight::Ignored) => 'i',
                None => '.',
            }
        };
        let groups = [&tokens.map(ValueKind::Known)[..], &tokens.map(ValueKind::InactiveWord), &others];
        groups.map(|group| group.iter().copied().map(character).collect::<String>()).join(" ")
    }

    #[test]
    fn the_table_of_weights() {
        use Role::{Field, Named, Prose};
        use Scope::{Example, Item, Mention, Whole};
        // Known words: pass, undecided, fail. The same for words not in use. Qualified, runs on, unknown, a sentence.
        for (role, scope, own, quoted, choosing) in [
            (Named, Whole, "AAA AAA TwAA", "iiA iiS iiii", "AAA AAA TwAA"),
            (Named, Mention, "MMM iSS iiii", "iiM iiS iiii", "MMM iSS iiii"),
            (Named, Example, "iiM iiS iiii", "iiM iiS iiii", "iiM iiS iiii"),
            (Named, Item, ".SS iSS ..ii", ".iS iiS ..ii", ".MS iSS ..ii"),
            (Prose, Whole, "AAA AAA TiAi", "iiA iiS iiii", "AAA AAA TiAi"),
            (Prose, Example, "iiS iiS iiii", "iiS iiS iiii", "iiM iiS iiii"),
            (Prose, Item, ".SS iSS ..i.", ".iS iiS ..ii", ".MS iSS ..i."),
            (Field, Whole, ".SS .SS ..S.", "..S ..S ....", "MMM .SS iiS."),
            (Field, Mention, ".SS .SS ..i.", "..S ..S ....", "MMM .SS iii."),
        ] {
            let rows = [(Source::Own, false), (Source::Quoted, false), (Source::Own, true)]
                .map(|(source, is_choosing)| row(role, scope, Form::Line, source, is_choosing));
            assert_eq!(rows, [own, quoted, choosing], "{role:?}, {scope:?}");
        }
        assert_eq!(row(Named, Whole, Form::Heading, Source::Own, false), "AAA AAA TwAw");
    }
}

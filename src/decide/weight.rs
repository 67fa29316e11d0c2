//! How much a statement counts.

use super::ballot::Weight;
use crate::problem::Form;
use crate::scan::{Role, Said, Scope, Statement, Strength, is_status_key};
use crate::standing::Standing;
use crate::words::Token;

/// None if it casts no ballot. The test below prints every case as a table. `is_choosing` is for `choose`, where no option outweighs another.
pub fn weigh(statement: &Statement, standing: Standing, is_choosing: bool) -> Option<Weight> {
    let Statement { said, scope, role, .. } = *statement;
    let (is_asked_for, is_named) = (role != Role::Field, role == Role::Named);
    let is_answer = is_asked_for && scope == Scope::Whole;
    let only_failure_counts = standing == Standing::Quoted || scope == Scope::Aside;
    let ignored_if = |is_telling: bool| is_telling.then_some(Weight::Ignored);

    match role {
        Role::Value => return None,
        Role::Refusal => return Some(Weight::TakesBack(Strength::Weak)),
        Role::Objection(limit) => return Some(Weight::StopsUpTo(limit)),
        Role::Field | Role::Named | Role::Prose => {}
    }
    // One item can stop the pass of the whole work, but not give it.
    if scope == Scope::Item {
        match said {
            Said::Known(Token::Pass) | Said::Qualified | Said::RunsOn => return None,
            Said::Known(Token::Fail) | Said::Foreign(Token::Fail) => return Some(Weight::StopsPass),
            _ => {}
        }
    }
    if is_answer && (said == Said::Known(Token::Fail) || (matches!(said, Said::Known(_)) && !only_failure_counts)) {
        return Some(Weight::Answer);
    }
    if said == Said::Known(Token::Fail) {
        return Some(if is_named || is_choosing { Weight::MustAgree } else { Weight::StopsPass });
    }
    if is_choosing && matches!(said, Said::Known(_)) && scope != Scope::Aside {
        return Some(Weight::MustAgree);
    }
    if only_failure_counts {
        return if said == Said::Foreign(Token::Fail) { Some(Weight::StopsPass) } else { ignored_if(is_asked_for) };
    }
    // Under a heading, or under a key that was only guessed at, a sentence is just a sentence.
    let is_sentence = said == Said::Text && (!is_named || statement.form == Form::Heading);
    match said {
        Said::Qualified if is_answer => Some(Weight::STOPS_TEXT_PASS),
        Said::RunsOn | Said::Text if scope == Scope::Whole && (is_sentence || said == Said::RunsOn) => {
            without_verdict(statement).or(ignored_if(is_asked_for || (is_choosing && said == Said::RunsOn)))
        }
        Said::Qualified | Said::RunsOn => ignored_if(is_asked_for || is_choosing),
        Said::Text if is_sentence => None,
        // `Status: DONE` is no objection to a verdict that passes.
        Said::Unknown if is_answer && !is_named && is_status_key(statement.key) && !statement.is_wary => {
            without_verdict(statement)
        }
        _ if is_answer => Some(Weight::Answer),
        Said::Known(_) if is_named && scope == Scope::Mention => Some(Weight::MustAgree),
        Said::Known(Token::Pass) | Said::Foreign(Token::Pass) | Said::Text => ignored_if(is_asked_for),
        Said::Unknown if scope != Scope::Whole => Some(Weight::Ignored),
        Said::Known(_) | Said::Foreign(_) | Said::Unknown => Some(Weight::StopsPass),
    }
}

/// What a statement of the whole work stops when it gives no verdict that can be read.
fn without_verdict(statement: &Statement) -> Option<Weight> {
    let is_asked_for = statement.role != Role::Field;
    let limit = if statement.is_wary || statement.said == Said::Unknown {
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
    fn row(role: Role, scope: Scope, form: Form, standing: Standing, is_choosing: bool) -> String {
        let tokens = [Token::Pass, Token::Insufficient, Token::Fail];
        let others = [Said::Qualified, Said::RunsOn, Said::Unknown, Said::Text];
        let strength = if role == Role::Prose { Strength::OtherKey } else { Strength::Verdict };
        let letter = |said| {
            let statement = Statement {
                key: "key",
                role,
                scope,
                form,
                said,
                value: "",
                word_length: 0,
                strength,
                is_wary: false,
                is_final: false,
                is_indented: false,
            };
            match weigh(&statement, standing, is_choosing) {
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
        let groups = [&tokens.map(Said::Known)[..], &tokens.map(Said::Foreign), &others];
        groups.map(|group| group.iter().copied().map(letter).collect::<String>()).join(" ")
    }

    #[test]
    fn the_table_of_weights() {
        use Role::{Field, Named, Prose};
        use Scope::{Aside, Item, Mention, Whole};
        // Known words: pass, undecided, fail. The same for words not in use. Qualified, runs on, unknown, a sentence.
        for (role, scope, own, quoted, choosing) in [
            (Named, Whole, "AAA AAA TwAA", "iiA iiS iiii", "AAA AAA TwAA"),
            (Named, Mention, "MMM iSS iiii", "iiM iiS iiii", "MMM iSS iiii"),
            (Named, Aside, "iiM iiS iiii", "iiM iiS iiii", "iiM iiS iiii"),
            (Named, Item, ".SS iSS ..ii", ".iS iiS ..ii", ".MS iSS ..ii"),
            (Prose, Whole, "AAA AAA TiAi", "iiA iiS iiii", "AAA AAA TiAi"),
            (Prose, Aside, "iiS iiS iiii", "iiS iiS iiii", "iiM iiS iiii"),
            (Prose, Item, ".SS iSS ..i.", ".iS iiS ..ii", ".MS iSS ..i."),
            (Field, Whole, ".SS .SS ..S.", "..S ..S ....", "MMM .SS iiS."),
            (Field, Mention, ".SS .SS ..i.", "..S ..S ....", "MMM .SS iii."),
        ] {
            let rows = [(Standing::Own, false), (Standing::Quoted, false), (Standing::Own, true)]
                .map(|(standing, is_choosing)| row(role, scope, Form::Line, standing, is_choosing));
            assert_eq!(rows, [own, quoted, choosing], "{role:?}, {scope:?}");
        }
        assert_eq!(row(Named, Whole, Form::Heading, Standing::Own, false), "AAA AAA TwAw");
    }
}

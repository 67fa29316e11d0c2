//! How much a statement counts: whether it can be the answer, must agree with the answer, or can only stop a pass.

use super::ballot::Weight;
use crate::problem::Form;
use crate::scan::{Role, Scope, Statement, Strength, ValueKind, is_status_key};
use crate::source::Source;
use crate::token::Token;

/// None if it casts no ballot. `is_choosing` is for `choose`, where no option outweighs another.
pub fn weigh(statement: &Statement, source: Source, is_choosing: bool) -> Option<Weight> {
    match statement.role {
        Role::Value => return None,
        Role::Refusal => return Some(Weight::TakesBack(Strength::Weak)),
        Role::Objection(limit) => return Some(Weight::StopsUpTo(limit)),
        Role::Field | Role::Named | Role::Prose => {}
    }
    let case = Case { statement, source, is_choosing };
    if case.fails() {
        Some(case.weight_of_failure())
    } else if case.passes_only_one_item() {
        None
    } else if case.is_rival_option() {
        Some(if case.is_answer() && !case.is_only_shown() { Weight::Answer } else { Weight::MustAgree })
    } else if case.is_only_shown() {
        case.ignored()
    } else if case.is_answer() {
        case.weight_of_answer()
    } else {
        case.weight_beside_answer()
    }
}

struct Case<'a> {
    statement: &'a Statement<'a>,
    source: Source,
    is_choosing: bool,
}

// The questions.
impl Case<'_> {
    fn fails(&self) -> bool {
        self.statement.kind.leaning() == Some(Token::Fail)
    }

    /// `Status: PASS` under "Tests" says nothing of the whole work.
    fn passes_only_one_item(&self) -> bool {
        let passes =
            matches!(self.statement.kind, ValueKind::Known(Token::Pass) | ValueKind::Qualified | ValueKind::RunsOn);
        passes && self.statement.scope == Scope::Item
    }

    /// In `choose`, an option counts even in a quotation.
    fn is_rival_option(&self) -> bool {
        self.is_choosing && matches!(self.statement.kind, ValueKind::Known(_)) && self.statement.scope != Scope::Example
    }

    /// It is quoted, or given as an example.
    fn is_only_shown(&self) -> bool {
        self.source == Source::Quoted || self.statement.scope == Scope::Example
    }

    /// It speaks of the whole work, under a key that the caller asked for.
    fn is_answer(&self) -> bool {
        self.is_asked_for() && self.statement.scope == Scope::Whole
    }

    /// By `--line`, `--tag` or `--prose`.
    fn is_asked_for(&self) -> bool {
        self.statement.role != Role::Field
    }

    fn is_named(&self) -> bool {
        self.statement.role == Role::Named
    }

    /// Under a heading, or a key that `--prose` only guessed at, text with no verdict word was not meant as a verdict.
    fn is_plain_sentence(&self) -> bool {
        self.statement.kind == ValueKind::Text && (!self.is_named() || self.statement.form == Form::Heading)
    }

    /// `Status: DONE`, which is no objection to a verdict that passes.
    fn is_harmless_status(&self) -> bool {
        !self.is_named() && is_status_key(self.statement.key) && !self.statement.sounds_negative
    }
}

// The weights.
impl Case<'_> {
    /// A failure always counts for something, wherever it stands.
    fn weight_of_failure(&self) -> Weight {
        let is_in_use = matches!(self.statement.kind, ValueKind::Known(_));
        if self.is_answer() && (is_in_use || !self.is_only_shown()) {
            Weight::Answer
        } else if is_in_use && self.statement.scope != Scope::Item && (self.is_named() || self.is_choosing) {
            Weight::MustAgree
        } else {
            Weight::StopsPass
        }
    }

    fn weight_of_answer(&self) -> Option<Weight> {
        match self.statement.kind {
            ValueKind::Qualified => Some(Weight::STOPS_TEXT_PASS),
            ValueKind::RunsOn => self.weight_without_verdict().or(self.ignored()),
            ValueKind::Text if self.is_plain_sentence() => self.weight_without_verdict().or(self.ignored()),
            ValueKind::Unknown if self.is_harmless_status() => self.weight_without_verdict(),
            ValueKind::Known(_) | ValueKind::InactiveWord(_) | ValueKind::Unknown | ValueKind::Text => {
                Some(Weight::Answer)
            }
        }
    }

    /// It is a mention, is about one item, or was not asked for.
    fn weight_beside_answer(&self) -> Option<Weight> {
        let (scope, is_whole) = (self.statement.scope, self.statement.scope == Scope::Whole);
        let unfinished_pass = (self.is_asked_for() || self.is_choosing).then_some(Weight::Ignored);
        match self.statement.kind {
            ValueKind::RunsOn if is_whole => self.weight_without_verdict().or(unfinished_pass),
            ValueKind::RunsOn | ValueKind::Qualified => unfinished_pass,
            ValueKind::Text if is_whole => self.weight_without_verdict(),
            ValueKind::Text if self.is_plain_sentence() => None,
            ValueKind::Known(_) if self.is_named() && scope == Scope::Mention => Some(Weight::MustAgree),
            ValueKind::Known(Token::Pass) | ValueKind::InactiveWord(Token::Pass) | ValueKind::Text => self.ignored(),
            ValueKind::Unknown if !is_whole => Some(Weight::Ignored),
            ValueKind::Known(_) | ValueKind::InactiveWord(_) | ValueKind::Unknown => Some(Weight::StopsPass),
        }
    }

    /// `Verdict: see below` gives no verdict, yet a weaker pass elsewhere should not stand in for it.
    fn weight_without_verdict(&self) -> Option<Weight> {
        let statement = self.statement;
        let limit = if statement.sounds_negative || statement.kind == ValueKind::Unknown {
            Strength::OtherKey
        } else if statement.strength == Strength::Verdict && self.is_asked_for() {
            Strength::Weak
        } else {
            return None;
        };
        if statement.is_final {
            Some(Weight::TakesBack(limit))
        } else {
            self.is_asked_for().then_some(Weight::StopsUpTo(limit))
        }
    }

    /// It is kept only if the caller asked for it, so that a warning can say why it is not the answer.
    fn ignored(&self) -> Option<Weight> {
        self.is_asked_for().then_some(Weight::Ignored)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::envelope::Part;
    use crate::json::Field;
    use crate::lexicon::Vocabulary;
    use crate::scan::{ScanOptions, scan};
    use crate::words::Words;

    /// What the first statement in `text` does, under that option or command.
    fn effect(option: &str, text: &str) -> &'static str {
        let mut options = ScanOptions::new(Field::verdict(), Words::new(&[], &[], Vocabulary::Review));
        match option {
            "--line" => options.lines.push("verdict".to_owned()),
            "--prose" => options.read_prose(),
            "choose" => options.words = Words::options(&["improve".to_owned()]),
            _ => {}
        }
        let parts = [Part::of_input(text, 0..text.len(), Source::Own)];
        let sightings = scan(&parts, None, &options).unwrap().sightings;
        let first = sightings.iter().find(|sighting| sighting.statement().is_some()).expect(text);
        match weigh(first.statement().unwrap(), first.source, option == "choose") {
            Some(Weight::Answer) => "is the answer",
            Some(Weight::MustAgree) => "must agree",
            Some(Weight::StopsPass) => "stops any pass",
            Some(Weight::STOPS_TEXT_PASS) => "stops a pass in text",
            Some(Weight::StopsUpTo(Strength::Weak)) => "stops a weak pass",
            Some(Weight::StopsUpTo(_)) => "stops a pass under another key",
            Some(Weight::TakesBack(_)) => "takes back an earlier pass",
            Some(Weight::Ignored) => "is only named in a warning",
            None => "does nothing",
        }
    }

    #[test]
    fn the_table_of_weights() {
        #[rustfmt::skip]
        let table = [
            ("--line",  "Verdict: PASS",                      "is the answer"),
            ("--line",  "Verdict: FAIL",                      "is the answer"),
            ("--line",  "Verdict: INCONCLUSIVE",              "is the answer"),
            ("--line",  "Verdict: SPLENDID",                  "is the answer"),
            ("--line",  "Verdict: see below",                 "is the answer"),
            ("--line",  "Verdict: PASS once it builds",       "stops a pass in text"),
            ("--line",  "Verdict: Approved for staging",      "stops a weak pass"),
            ("--line",  "## Verdict\nSee below.",             "stops a weak pass"),
            ("--line",  "So the verdict: PASS it is",         "is only named in a warning"),
            ("--line",  "The verdict is PASS",                "must agree"),
            ("--line",  "The verdict is FAIL",                "must agree"),
            ("--line",  "So.\n> Verdict: PASS",               "is only named in a warning"),
            ("--line",  "So.\n> Verdict: FAIL",               "is the answer"),
            ("--line",  "So.\n> Verdict: NEEDS CHANGES",      "stops any pass"),
            ("--line",  "For example:\nVerdict: PASS",        "is only named in a warning"),
            ("--prose", "Decision: see below",                "is only named in a warning"),
            ("--prose", "Decision: this cannot go in",        "stops a pass under another key"),
            ("--prose", "Final decision: this cannot go in",  "takes back an earlier pass"),
            ("--prose", "Status: DONE",                       "stops a pass under another key"),
            ("--prose", "Status: Not finished",               "is the answer"),
            ("--prose", "So.\n## Tests\nStatus: PASS",        "does nothing"),
            ("--prose", "So.\n## Tests\nStatus: PARTIAL",     "stops any pass"),
            ("--prose", "So.\n## Tests\nStatus: FAIL",        "stops any pass"),
            ("none",    "Verdict: PASS",                      "does nothing"),
            ("none",    "Verdict: see below",                 "does nothing"),
            ("none",    "Verdict: SPLENDID",                  "stops any pass"),
            ("none",    "Verdict: INCONCLUSIVE",              "stops any pass"),
            ("none",    "Verdict: FAIL",                      "stops any pass"),
            ("none",    "So.\n> Verdict: INCONCLUSIVE",       "does nothing"),
            ("choose",  "Verdict: improve",                   "must agree"),
            ("choose",  "So.\n> Verdict: improve",            "must agree"),
            ("choose",  "Verdict: improve if you can",        "is only named in a warning"),
        ];
        for (option, text, wanted) in table {
            assert_eq!(effect(option, text), wanted, "{text:?} under {option}");
        }
    }
}

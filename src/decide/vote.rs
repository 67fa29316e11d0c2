//! Turns sightings into votes on the decision field.

use std::borrow::Cow;

use super::evidence::Evidence;
use crate::dress;
use crate::json::{Object, Type};
use crate::problem::{Cited, Form, Kind, Problem, sample};
use crate::scan::{Role, Said, Scope, Seen, Sighting, Statement, is_template};
use crate::standing::Standing;
use crate::text::head;
use crate::words::{Token, Words, strip_word};

/// How much of a statement stands for it, if it has no known word.
const QUOTED_BYTES: usize = 512;

pub struct Vote<'a> {
    pub sighting: &'a Sighting<'a>,
    /// None if the value is cut off, or is an object or array in loose text.
    pub word: Option<Cow<'a, str>>,
    pub meaning: Option<Token>,
    pub weight: Weight,
    pub form: Form,
    pub source: Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    /// It must agree with the others, and can be the answer if it is the agent's own.
    Answer,
    /// It must agree with the others.
    Voice,
    /// It only stops a pass.
    Objection,
    /// It only stops a pass that no object gives.
    Caveat,
    /// It has no effect, but can show why there is no answer.
    Echo,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Word,
    Null,
    /// Its object gives the field another value too.
    Torn,
    /// It is what `--pass-if` made of its sighting.
    Expression,
}

impl Vote<'_> {
    pub fn fails(&self) -> bool {
        self.meaning == Some(Token::Fail)
    }

    pub fn passes(&self) -> bool {
        self.meaning == Some(Token::Pass)
    }

    pub fn must_agree(&self) -> bool {
        matches!(self.weight, Weight::Answer | Weight::Voice)
    }

    pub fn can_answer(&self) -> bool {
        self.weight == Weight::Answer && self.sighting.standing == Standing::Own
    }

    /// What it would mean under any vocabulary.
    pub fn leaning(&self, words: &Words) -> Option<Token> {
        self.meaning.or_else(|| words.leaning(self.word.as_deref()?))
    }

    pub fn agrees_with(&self, other: &Self, words: &Words) -> bool {
        let Some((own, others)) = self.word.as_deref().zip(other.word.as_deref()) else { return false };
        match (self.meaning, other.meaning) {
            (Some(_), Some(_)) if words.are_options => words.spelling(own) == words.spelling(others),
            (Some(Token::Pass), Some(Token::Pass)) => true,
            (Some(_), Some(_)) => strip_word(own, others) == Some("") || own.eq_ignore_ascii_case(others),
            _ => own.eq_ignore_ascii_case(others),
        }
    }

    pub fn cite(&self, evidence: &Evidence) -> Cited {
        Cited { form: self.form, word: self.word.as_deref().map(sample), at: Some(evidence.place(self.sighting)) }
    }
}

#[derive(Default)]
pub struct Poll<'a> {
    /// In the order of the text.
    pub votes: Vec<Vote<'a>>,
    /// The objects that hold a template in place of a value, in the same order.
    pub templates: Vec<&'a Sighting<'a>>,
}

impl<'a> Poll<'a> {
    pub fn take(evidence: &Evidence<'a>) -> Result<Self, Problem> {
        let (mut poll, rules) = (Self::default(), &evidence.settings.rules);
        for sighting in evidence.sightings {
            match &sighting.seen {
                Seen::Object(candidate) => poll.count_object(sighting, &candidate.object, evidence)?,
                Seen::Pair(pair) if pair.key == rules.field.name() && !poll.has_read(sighting) => {
                    poll.votes.extend(cast(
                        sighting,
                        pair.word.as_deref().map(Cow::from),
                        pair.form,
                        Weight::Voice,
                        &rules.words,
                    ));
                }
                Seen::Statement(statement) => poll.votes.extend(of_statement(sighting, statement, evidence)),
                _ => {}
            }
        }
        Ok(poll)
    }

    /// The votes that `sighting` casts.
    pub fn of(&self, sighting: &Sighting) -> &[Vote<'a>] {
        let place = std::ptr::from_ref(sighting);
        let from = self.votes.partition_point(|vote| std::ptr::from_ref(vote.sighting) < place);
        &self.votes[from..self.votes.partition_point(|vote| std::ptr::from_ref(vote.sighting) <= place)]
    }

    pub fn is_template(&self, sighting: &Sighting) -> bool {
        self.templates
            .binary_search_by_key(&std::ptr::from_ref(sighting), |template| std::ptr::from_ref(*template))
            .is_ok()
    }

    /// `Verdict: "PASS, all green"` is one statement, and not a pair as well.
    fn has_read(&self, pair: &Sighting) -> bool {
        self.votes.last().is_some_and(|vote| {
            vote.weight == Weight::Answer
                && vote.form == Form::Line
                && vote.sighting.holds(pair)
                && vote.meaning.is_some()
        })
    }

    /// Of many values it keeps the first, the first that differs and the first that fails.
    fn count_object(
        &mut self,
        sighting: &'a Sighting<'a>,
        object: &'a Object<'a>,
        evidence: &Evidence<'a>,
    ) -> Result<(), Problem> {
        let (field, words) = (&evidence.settings.rules.field, &evidence.settings.rules.words);
        let values = field.values(object, evidence.limit());
        if values.len() >= evidence.limit() {
            return Err(Kind::TooMany(evidence.limit()).into());
        }
        let (mut ballot, mut is_template): (Vec<Vote>, _) = (Vec::new(), false);
        let weight = if !values.is_empty() && evidence.is_record(object) { Weight::Voice } else { Weight::Answer };
        for value in values {
            let Some(vote) = cast(sighting, Some(value.text()), Form::Object, weight, words) else {
                is_template = true;
                continue;
            };
            let differs = |first: &Vote| {
                !(first.agrees_with(&vote, words) || (first.fails() && vote.fails() && !words.are_options))
            };
            if ballot.is_empty()
                || (ballot.len() == 1 && differs(&ballot[0]))
                || (vote.fails() && !ballot.iter().any(Vote::fails))
            {
                ballot.push(Vote {
                    source: if value.kind() == Type::Null { Source::Null } else { Source::Word },
                    ..vote
                });
            }
        }
        let is_torn = ballot.len() > 1 || (!ballot.is_empty() && field.read(object).is_err());
        for vote in &mut ballot {
            vote.source = if is_torn { Source::Torn } else { vote.source };
            vote.weight = if is_template { Weight::Voice } else { vote.weight };
        }
        self.votes.extend(ballot);
        self.templates.extend(is_template.then_some(sighting));
        Ok(())
    }
}

/// None for a template.
fn cast<'a>(
    sighting: &'a Sighting<'a>,
    word: Option<Cow<'a, str>>,
    form: Form,
    weight: Weight,
    words: &Words,
) -> Option<Vote<'a>> {
    let word = word.map(|word| match word {
        Cow::Borrowed(word) => word.trim().into(),
        Cow::Owned(word) if word.trim().len() < word.len() => word.trim().to_owned().into(),
        word => word,
    });
    let meaning = word.as_deref().and_then(|word| words.meaning(word));
    let is_template = meaning.is_none() && word.as_deref().is_some_and(|word| is_template(word, words));
    (!is_template).then_some(Vote { sighting, word, meaning, weight, form, source: Source::Word })
}

fn of_statement<'a>(sighting: &'a Sighting<'a>, statement: &Statement<'a>, evidence: &Evidence) -> Option<Vote<'a>> {
    let rules = &evidence.settings.rules;
    // `Score: 8` gives a value to a condition, and no verdict.
    let gives_value =
        rules.fields.iter().any(|field| strip_word(field.name(), statement.key) == Some("") && *field != rules.field);
    // Beside other texts, a word such as "Done" is only chatter.
    let is_chatter = statement.form == Form::Word && evidence.parts.len() > 1;
    if statement.role == Role::Value
        || (matches!(statement.said, Said::Unknown | Said::Text) && (gives_value || is_chatter))
    {
        return None;
    }
    let weight = weigh(statement, sighting.standing, rules.words.are_options)?;
    let meaning = match statement.said {
        Said::Known(Token::Fail) if statement.scope == Scope::Item => Some(Token::Insufficient),
        Said::Known(token) => Some(token),
        _ => None,
    };
    let word = if meaning.is_some() { statement.word() } else { dress::undress(head(statement.value, QUOTED_BYTES)) };
    let word = if word.is_empty() { statement.value } else { word };
    Some(Vote { sighting, word: Some(word.into()), meaning, weight, form: statement.form, source: Source::Word })
}

/// How much a statement counts.
fn weigh(statement: &Statement, standing: Standing, is_routing: bool) -> Option<Weight> {
    let (is_asked, is_named) = (statement.role != Role::Field, statement.role == Role::Named);
    let is_answer = is_asked && statement.scope == Scope::Whole;
    let only_failure_counts = standing == Standing::Quoted || statement.scope == Scope::History;
    Some(match statement.said {
        Said::Known(Token::Pass) | Said::Qualified | Said::RunsOn if statement.scope == Scope::Item => return None,
        Said::Known(Token::Fail) | Said::Foreign(Token::Fail) if statement.scope == Scope::Item => Weight::Objection,
        Said::Known(Token::Fail) if is_answer => Weight::Answer,
        Said::Known(Token::Fail) => {
            if is_named || is_routing {
                Weight::Voice
            } else {
                Weight::Objection
            }
        }
        Said::Known(_) if is_routing && statement.scope != Scope::History && (!is_answer || only_failure_counts) => {
            Weight::Voice
        }
        Said::Foreign(Token::Fail) if only_failure_counts => Weight::Objection,
        _ if only_failure_counts => is_asked.then_some(Weight::Echo)?,
        Said::Qualified if is_answer => Weight::Caveat,
        Said::Qualified | Said::RunsOn => (is_asked || is_routing).then_some(Weight::Echo)?,
        // Under a heading, or under a key that was only guessed at, a sentence is just a sentence.
        Said::Text if !is_named || statement.form == Form::Heading => is_answer.then_some(Weight::Echo)?,
        _ if is_answer => Weight::Answer,
        Said::Known(_) if is_named && statement.scope == Scope::Mention => Weight::Voice,
        Said::Known(Token::Pass) | Said::Foreign(Token::Pass) | Said::Text => is_asked.then_some(Weight::Echo)?,
        Said::Known(_) | Said::Foreign(_) => Weight::Objection,
        Said::Unknown => {
            if statement.scope == Scope::Whole {
                Weight::Objection
            } else {
                Weight::Echo
            }
        }
    })
}

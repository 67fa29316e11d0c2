//! The fields to ask an agent for. The instruction and the schema are both written from this.

use crate::condition::{Literal, Term};
use crate::decide::{Settings, Task};
use crate::json::Field;
use crate::scan::NONCE_KEY;
use crate::words::{Token, Words};

const LONGEST_TEXT: usize = 1000;
const LONGEST_PATH: usize = 300;

pub struct Member {
    pub key: String,
    pub shape: Shape,
    /// What to do there, as in `give a number`. It never tells which values pass.
    pub advice: String,
    pub may_be_null: bool,
}

pub enum Shape {
    /// A string of at most this many characters.
    Text(usize),
    OneOf(Vec<String>),
    Nonce(String),
    Number,
    Integer,
    Boolean,
    /// Of objects with these members, or of strings if there are none.
    List(Vec<Member>),
    Object(Vec<Member>),
}

impl Member {
    fn new(key: &str, shape: Shape, advice: &str) -> Self {
        Self { key: key.to_owned(), shape, advice: advice.to_owned(), may_be_null: false }
    }

    fn nullable(self) -> Self {
        Self { may_be_null: true, ..self }
    }
}

/// The members of the answer. The verdict is last, so that a model has given its reasons before it decides.
pub fn answer(settings: &Settings) -> Vec<Member> {
    let rules = &settings.rules;
    let mut members = Vec::from_iter(rules.nonce.as_deref().map(|nonce| nonce_member(Some(nonce))));
    members.push(Member::new("summary", Shape::Text(LONGEST_TEXT), "sum up what you found in a sentence or two"));
    members.push(findings());
    members.retain(|member| member.key != rules.field.name());
    for member in named_fields(settings) {
        insert(member, &mut members);
    }
    insert(verdict(rules.field.name(), &rules.words), &mut members);
    members
}

/// With no value, it is for a schema that `ask` will be given beside a nonce of its own.
pub fn nonce_member(value: Option<&str>) -> Member {
    match value {
        Some(value) => Member::new(NONCE_KEY, Shape::Nonce(value.to_owned()), &format!("copy {value} exactly")),
        None => Member::new(
            NONCE_KEY,
            Shape::Text(64),
            "copy the nonce from the prompt, or leave it empty if there is none",
        ),
    }
}

pub fn verdict(key: &str, words: &Words) -> Member {
    let (mut choices, mut clauses) = (Vec::new(), Vec::new());
    for (token, when) in [
        (Token::Pass, "only if all the work is done and right"),
        (Token::Fail, "if it is not"),
        (Token::Insufficient, "if you could not check it"),
    ] {
        let examples = words.examples(token);
        if !examples.is_empty() {
            clauses.push(format!("{} {when}", examples.join(" or ")));
        }
        choices.extend(examples.into_iter().map(str::to_owned));
    }
    Member::new(key, Shape::OneOf(choices), &format!("write {}", clauses.join(", or ")))
}

fn findings() -> Member {
    let severities = Shape::OneOf(["critical", "high", "medium", "low"].map(str::to_owned).into());
    let finding = vec![
        Member::new(
            "severity",
            severities,
            "write critical or high if it must be put right, and otherwise medium or low",
        ),
        Member::new("path", Shape::Text(LONGEST_PATH), "give the path of its file in the repository").nullable(),
        Member::new("line", Shape::Integer, "give its line number").nullable(),
        Member::new("message", Shape::Text(LONGEST_TEXT), "say what is wrong"),
        Member::new("suggestion", Shape::Text(LONGEST_TEXT), "say how to put it right").nullable(),
    ];
    Member::new("findings", Shape::List(finding), "list each problem that you found, or write [] if there is none")
}

/// The fields that conditions and outputs name, other than the decision field. Their keys may be dotted paths.
pub fn named_fields(settings: &Settings) -> Vec<Member> {
    let mut members = Vec::new();
    if let Task::Gate(gate) = &settings.task {
        let comparisons = gate.pass_if.iter().chain(&gate.requirements).flat_map(|condition| condition.comparisons());
        members.extend(comparisons.map(|(term, literal)| compared(term, literal)));
    }
    members.extend(settings.keep.outputs.iter().map(text));
    members.retain(|member| member.key != settings.rules.field.name());
    // `score != null` says less of its type than `score > 7` does.
    members.sort_by_key(|member| matches!(member.shape, Shape::Text(_)));
    members
}

fn compared(term: &Term, literal: &Literal) -> Member {
    let key = term.field().name();
    match (term, literal) {
        (Term::Count(_, test), _) => {
            let mut entry = Vec::new();
            for (term, literal) in test.iter().flat_map(|test| test.comparisons()) {
                insert(compared(term, literal), &mut entry);
            }
            Member::new(key, Shape::List(entry), "give a list, or write [] if there is nothing to list")
        }
        (Term::Scaled(_, top), _) => Member::new(key, Shape::Number, &format!("give a number from 0 to {top}")),
        (_, Literal::Number(_)) => Member::new(key, Shape::Number, "give a number"),
        (_, Literal::Boolean(_)) => Member::new(key, Shape::Boolean, "write true or false"),
        (_, Literal::String(_)) => text(term.field()),
        (_, Literal::Null) => text(term.field()).nullable(),
    }
}

fn text(field: &Field) -> Member {
    Member::new(field.name(), Shape::Text(LONGEST_TEXT), "give a short text")
}

/// Nests a dotted key. One that leads through a list stays whole, which `gate` reads just as well.
fn insert(mut member: Member, members: &mut Vec<Member>) {
    let is_plain_step = |step: &str| !step.is_empty() && step.parse::<usize>().is_err();
    let first_step = member.key.split_once('.').filter(|_| member.key.split('.').all(is_plain_step));
    if let Some((first, rest)) = first_step {
        if members.iter().all(|known| known.key != first) {
            members.push(Member::new(first, Shape::Object(Vec::new()), ""));
        }
        if let Some(Member { shape: Shape::Object(inner), .. }) = members.iter_mut().find(|known| known.key == first) {
            member.key = rest.to_owned();
            return insert(member, inner);
        }
    }
    match (members.iter_mut().find(|known| known.key == member.key), member) {
        (Some(Member { shape: Shape::List(entry), .. }), Member { shape: Shape::List(more), .. }) => {
            more.into_iter().for_each(|member| insert(member, entry));
        }
        (Some(_), _) => {}
        (None, member) => members.push(member),
    }
}

//! The fields to ask an agent for. The instruction and the schema are both written from this.

use std::collections::BTreeSet;

use crate::condition::{Literal, Term};
use crate::decide::{KeyKind, Settings, Severities, Severity, Task, kind_of};
use crate::json::Field;
use crate::scan::NONCE_KEY;
use crate::text::is_one_of;
use crate::token::Token;
use crate::words::Words;

const SEVERITIES: [&str; 4] = ["critical", "high", "medium", "low"];
const LIST_ADVICE: &str = "give a list, or write [] if there is nothing to list";

pub struct Member {
    pub key: String,
    pub shape: Shape,
    /// What to do there, as in `give a number`. It never tells which values meet a condition.
    pub advice: String,
    pub may_be_null: bool,
}

pub enum Shape {
    Text,
    Word,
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
    pub fn new(key: &str, shape: Shape, advice: &str) -> Self {
        Self { key: key.to_owned(), shape, advice: advice.to_owned(), may_be_null: false }
    }

    fn nullable(self) -> Self {
        Self { may_be_null: true, ..self }
    }
}

/// The members of the answer. The verdict is last, so that a model has given its reasons before it decides.
pub fn answer(settings: &Settings) -> Vec<Member> {
    let options = &settings.scan;
    let mut members = Vec::from_iter(options.nonce.as_deref().map(|nonce| nonce_member(Some(nonce))));
    members.push(Member::new("summary", Shape::Text, "sum up what you found in a sentence or two"));
    let findings = Shape::List(finding(&severities(settings)));
    members.push(Member::new("findings", findings, "list each problem that you found, or write [] if there is none"));
    members.push(unexamined());
    let verdict = options.judged.is_empty().then(|| verdict(options.field.name(), &options.words));
    members.retain(|member| verdict.as_ref().is_none_or(|verdict| member.key != verdict.key));
    for member in named_fields(settings).into_iter().chain(verdict) {
        insert(member, &mut members);
    }
    members
}

/// With no value, it is for a schema that `ask` will be given beside a nonce of its own.
pub fn nonce_member(value: Option<&str>) -> Member {
    match value {
        Some(value) => Member::new(NONCE_KEY, Shape::Nonce(value.to_owned()), &format!("copy {value} exactly")),
        None => {
            Member::new(NONCE_KEY, Shape::Text, "copy the nonce from the prompt, or leave it empty if there is none")
        }
    }
}

pub fn verdict(key: &str, words: &Words) -> Member {
    // The field's name says what `true` means. Under `--field has_bugs --pass false`, it is not that the work is right.
    if matches!(words.examples(Token::Pass)[..], [word] if is_one_of(word, &["true", "false"])) {
        return boolean(key);
    }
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

fn severities(settings: &Settings) -> Severities {
    if let Task::Gate(gate) = &settings.task { gate.severities.clone() } else { Severities::default() }
}

/// The usual severities and the caller's own: those that block, and those that do not.
fn severity_words(severities: &Severities) -> (Vec<&str>, Vec<&str>) {
    let mut words = SEVERITIES.to_vec();
    for word in severities.fail_on.iter().chain(&severities.advisory) {
        if !is_one_of(word, &words) {
            words.push(word);
        }
    }
    words.into_iter().partition(|word| severities.of(word) == Some(Severity::Error))
}

/// The severities that block, if the caller has changed them.
pub fn own_blocking_words(settings: &Settings) -> Option<String> {
    let severities = severities(settings);
    let (blocking, _) = severity_words(&severities);
    (!blocking.is_empty() && blocking != SEVERITIES[..2]).then(|| blocking.join(" or "))
}

fn severity(severities: &Severities) -> Member {
    let (blocking, advisory) = severity_words(severities);
    let advice = match (blocking.join(" or "), advisory.join(" or ")) {
        (blocking, advisory) if blocking.is_empty() => format!("write {advisory}, none of which stops the work"),
        (blocking, advisory) if advisory.is_empty() => format!("write {blocking}, each of which must be put right"),
        (blocking, advisory) => format!("write {blocking} if it must be put right, and otherwise {advisory}"),
    };
    Member::new("severity", Shape::OneOf(blocking.into_iter().chain(advisory).map(str::to_owned).collect()), &advice)
}

fn finding(severities: &Severities) -> Vec<Member> {
    vec![
        severity(severities),
        Member::new("path", Shape::Text, "give the path of its file in the repository").nullable(),
        Member::new("line", Shape::Integer, "give its line number").nullable(),
        Member::new("message", Shape::Text, "say what is wrong"),
        Member::new("suggestion", Shape::Text, "say how to put it right").nullable(),
    ]
}

fn unexamined() -> Member {
    let entry =
        vec![Member::new("aspect", Shape::Text, "name that part"), Member::new("reason", Shape::Text, "say why not")];
    let advice = "list each part of the material that you did not examine, or write [] if you examined all of it";
    Member::new("unexamined", Shape::List(entry), advice)
}

/// The fields that conditions and outputs name, other than one that holds a verdict. Their keys may be dotted paths.
pub fn named_fields(settings: &Settings) -> Vec<Member> {
    let mut members = Vec::new();
    if let Task::Gate(gate) = &settings.task {
        members = all_compared(&gate.conditions().flat_map(|condition| condition.comparisons()).collect::<Vec<_>>());
    }
    members.extend(settings.keep.outputs.iter().map(text));
    members.retain(|member| member.key != settings.scan.field.name() || !settings.scan.judged.is_empty());
    members.into_iter().map(|member| as_list_of_findings(member, &severities(settings))).collect()
}

/// Whatever stands under a key such as `blockers` is read as findings, so the text `No blockers.` would block.
fn as_list_of_findings(member: Member, severities: &Severities) -> Member {
    let mut entry = match (kind_of(Field::new(&member.key).last_key(), severities), &member.shape) {
        (KeyKind::List(_), Shape::Text | Shape::List(_)) => finding(severities),
        (KeyKind::BlockingList, Shape::Text) => Vec::new(),
        _ => return member,
    };
    if let Shape::List(compared) = member.shape {
        compared.into_iter().for_each(|member| insert(member, &mut entry));
    }
    Member { shape: Shape::List(entry), advice: LIST_ADVICE.to_owned(), ..member }
}

fn all_compared(comparisons: &[(&Term, &Literal)]) -> Vec<Member> {
    let mut members: Vec<Member> =
        comparisons.iter().map(|(term, literal)| compared(term, literal, comparisons)).collect();
    // `score != null` says less of its type than `score > 7` does.
    members.sort_by_key(|member| matches!(member.shape, Shape::Text));
    members
}

fn compared(term: &Term, literal: &Literal, all: &[(&Term, &Literal)]) -> Member {
    let key = term.field().name();
    match (term, literal) {
        (Term::Count(..), _) => {
            let mut entry = Vec::new();
            for member in all_compared(&tests_of_entries(term.field(), all)) {
                insert(member, &mut entry);
            }
            Member::new(key, Shape::List(entry), LIST_ADVICE)
        }
        (Term::Scaled(_, top), _) => Member::new(key, Shape::Number, &format!("give a number from 0 to {top}")),
        (_, Literal::Number(_)) => Member::new(key, Shape::Number, "give a number"),
        (_, Literal::Boolean(_)) => boolean(key),
        (_, Literal::String(_)) => word(term.field(), all),
        (_, Literal::Null) => text(term.field()).nullable(),
    }
}

fn tests_of_entries<'a>(list: &Field, all: &[(&'a Term, &Literal)]) -> Vec<(&'a Term, &'a Literal)> {
    let tests = all.iter().filter_map(|(term, _)| match term {
        Term::Count(field, test) if field == list => test.as_ref(),
        _ => None,
    });
    tests.flat_map(|test| test.comparisons()).collect()
}

/// The examples are sorted, so that their order does not tell which one passes.
fn word(field: &Field, all: &[(&Term, &Literal)]) -> Member {
    let strings = all.iter().filter_map(|(term, literal)| match literal {
        Literal::String(string) if term.field() == field && !string.is_empty() => Some(string),
        _ => None,
    });
    let examples: BTreeSet<String> = strings.map(|string| quoted(string)).collect();
    if examples.is_empty() {
        return text(field);
    }
    let advice = format!("write one word, such as {}", Vec::from_iter(examples).join(" or "));
    Member::new(field.name(), Shape::Word, &advice)
}

fn boolean(key: &str) -> Member {
    Member::new(key, Shape::Boolean, "write true or false")
}

fn text(field: &Field) -> Member {
    Member::new(field.name(), Shape::Text, "give a short text")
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

pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

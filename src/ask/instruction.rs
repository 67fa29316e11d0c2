//! Tells an agent how to answer, for `prompt`, `ask` and a hook. An agent may well repeat it, so it holds no answer.

use super::shape::{self, Member, Shape};
use crate::decide::Settings;
use crate::json::Field;
use crate::text::UNFILLED;
use crate::words::is_same_word;

/// The instruction whose answer `gate` reads under `settings`.
pub fn instruction(settings: &Settings) -> String {
    let (rules, fields) = (&settings.rules, shape::named_fields(settings));
    // A tag alone has no room for other fields.
    if rules.reads_statements() || (rules.tag.is_some() && fields.is_empty()) {
        in_text(settings, fields)
    } else {
        in_json(settings)
    }
}

/// Small models do best with a sentence for each field, and then the object to fill in.
fn in_json(settings: &Settings) -> String {
    let members = shape::answer(settings);
    let mut lines = vec!["End your reply with one JSON object, and write nothing after it.".to_owned()];
    describe(&members, "In", "", &mut lines);
    lines.push(format!("Here is the object. Replace each {} with its value.", quoted(UNFILLED)));
    lines.push(template(&members, &settings.rules.judged));
    lines.join("\n")
}

fn describe(members: &[Member], lead: &str, path: &str, lines: &mut Vec<String>) {
    for Member { key, shape, advice, may_be_null } in members {
        if let Shape::Object(inner) = shape {
            describe(inner, lead, &format!("{path}{key}."), lines);
            continue;
        }
        let ending = match shape {
            _ if *may_be_null => ", or null",
            Shape::Number | Shape::Boolean => ", without quotes",
            _ => "",
        };
        lines.push(format!("{lead} {}, {advice}{ending}.", quoted(&format!("{path}{key}"))));
        if let Shape::List(entry) = shape {
            describe(entry, "In each", "", lines);
        }
    }
}

/// `--pass-if` would count the entry of a sample list, so a list that it reads is shown with none.
fn template(members: &[Member], judged: &[Field]) -> String {
    let member = |Member { key, shape, .. }: &Member| {
        let inner: Vec<Field> = judged
            .iter()
            .filter_map(|field| field.name().strip_prefix(key)?.strip_prefix('.'))
            .map(Field::new)
            .collect();
        let value = match shape {
            _ if judged.iter().any(|field| field.name() == key) => quoted(UNFILLED),
            Shape::Nonce(nonce) => quoted(nonce),
            Shape::Object(members) => template(members, &inner),
            Shape::List(entry) if entry.is_empty() => format!("[{}]", quoted(UNFILLED)),
            Shape::List(entry) => format!("[{}]", template(entry, &[])),
            _ => quoted(UNFILLED),
        };
        format!("{}: {value}", quoted(key))
    };
    format!("{{{}}}", members.iter().map(member).collect::<Vec<_>>().join(", "))
}

pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// It describes each line and shows none, as a sample line would be a statement.
fn in_text(settings: &Settings, fields: Vec<Member>) -> String {
    let rules = &settings.rules;
    let is_field = |label: &str| fields.iter().any(|field| is_same_word(&field.key, label));
    let mut labels: Vec<&str> = rules.lines.iter().map(String::as_str).filter(|label| !is_field(label)).collect();
    if labels.is_empty() && rules.tag.is_none() && rules.judged.is_empty() {
        labels.push(rules.field.last_key());
    }
    let mut endings = Vec::new();
    for (index, field) in fields.iter().enumerate() {
        if fields[..index].iter().all(|earlier| earlier.key != field.key) {
            endings.push(format!("a line that has the label {}, a colon and its value ({})", field.key, field.advice));
        }
    }
    endings.extend(labels.iter().map(|label| format!("a line that has the label {label}, a colon and one word")));
    if let Some(tag) = &rules.tag {
        endings.push(format!("one word between an opening and a closing XML tag named {tag}, on a line of their own"));
    }
    let mut text = format!("End your reply with {}.", endings.join(", and then "));
    if !labels.is_empty() || rules.tag.is_some() {
        text += &format!(" For that word, {}. Put no condition after it.", shape::verdict("", &rules.words).advice);
    }
    text
}

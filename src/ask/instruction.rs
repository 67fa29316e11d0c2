//! Tells an agent how to answer, for `prompt`, `ask` and a hook. An agent may well repeat it, so it holds no answer.

use super::shape::{self, Member, Shape, quoted};
use crate::decide::Settings;
use crate::scan::NONCE_KEY;
use crate::text::UNFILLED;
use crate::words::is_same_word;

/// The instruction whose answer `gate` reads under `settings`.
pub fn instruction(settings: &Settings) -> String {
    let (options, fields) = (&settings.scan, shape::named_fields(settings));
    // A tag alone has no room for other fields.
    if options.reads_statements() || (options.tag.is_some() && fields.is_empty()) {
        in_text(settings, fields)
    } else {
        in_json(&shape::answer(settings))
    }
}

/// For a message that gives the nonce in its first line.
pub fn instruction_without_nonce(settings: &Settings) -> String {
    let mut members = shape::answer(settings);
    members[0] = Member::new(NONCE_KEY, Shape::Text, "copy the nonce from the first line of this message exactly");
    in_json(&members)
}

/// The object that the agent is asked to fill in.
pub fn form(settings: &Settings) -> String {
    template(&shape::answer(settings))
}

/// Small models do best with a sentence for each field, and then the object to fill in.
fn in_json(members: &[Member]) -> String {
    let mut lines = vec!["End your reply with one JSON object, and write nothing after it.".to_owned()];
    describe(members, "In", "", &mut lines);
    lines.push(format!("Here is the object. Replace each {} with its value.", quoted(UNFILLED)));
    lines.push(template(members));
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

fn template(members: &[Member]) -> String {
    let member = |Member { key, shape, .. }: &Member| {
        let value = match shape {
            Shape::Nonce(nonce) => quoted(nonce),
            Shape::Object(members) => template(members),
            Shape::List(entry) if entry.is_empty() => format!("[{}]", quoted(UNFILLED)),
            Shape::List(entry) => format!("[{}]", template(entry)),
            _ => quoted(UNFILLED),
        };
        format!("{}: {value}", quoted(key))
    };
    format!("{{{}}}", members.iter().map(member).collect::<Vec<_>>().join(", "))
}

/// It describes each line and shows none, as a sample line would be a statement.
fn in_text(settings: &Settings, fields: Vec<Member>) -> String {
    let options = &settings.scan;
    let is_field = |label: &str| fields.iter().any(|field| is_same_word(&field.key, label));
    let mut labels: Vec<&str> = options.lines.iter().map(String::as_str).filter(|label| !is_field(label)).collect();
    if labels.is_empty() && options.tag.is_none() && options.judged.is_empty() {
        labels.push(options.field.last_key());
    }
    let mut endings = Vec::new();
    for (index, field) in fields.iter().enumerate() {
        if fields[..index].iter().all(|earlier| earlier.key != field.key) {
            endings.push(format!("a line that has the label {}, a colon and its value ({})", field.key, field.advice));
        }
    }
    endings.extend(labels.iter().map(|label| format!("a line that has the label {label}, a colon and one word")));
    if let Some(tag) = &options.tag {
        endings.push(format!("one word between an opening and a closing XML tag named {tag}, on a line of their own"));
    }
    let mut text = format!("End your reply with {}.", endings.join(", and then "));
    if !labels.is_empty() || options.tag.is_some() {
        text += &format!(" For that word, {}. Put no condition after it.", shape::verdict("", &options.words).advice);
    }
    if let Some(blocking) = shape::own_blocking_words(settings) {
        text = format!("A problem must be put right if you rate it {blocking}. {text}");
    }
    text
}

//! The answer's shape as JSON Schema.
//!
//! Strict modes want every member required and no others allowed. Some reject `maxLength` and `maxItems`, so the
//! descriptions ask for brevity.
//! It is written by hand because the order of the members matters, and `serde_json` would sort them.

use super::shape::{self, Member, Shape, quoted};
use crate::decide::Settings;
use crate::scan::NONCE_KEY;

pub fn schema(settings: &Settings) -> String {
    let mut members = shape::answer(settings);
    if members.iter().all(|member| member.key != NONCE_KEY) {
        members.insert(0, shape::nonce_member(None));
    }
    format!(r#"{{"type":"object",{}}}"#, properties(&members))
}

fn properties(members: &[Member]) -> String {
    let each = |write: &dyn Fn(&Member) -> String| members.iter().map(write).collect::<Vec<_>>().join(",");
    format!(
        r#""properties":{{{}}},"required":[{}],"additionalProperties":false"#,
        each(&|member| format!("{}:{}", quoted(&member.key), property(member))),
        each(&|member| quoted(&member.key))
    )
}

fn property(member: &Member) -> String {
    let (kind, limits) = match &member.shape {
        Shape::Text | Shape::Word => ("string", String::new()),
        Shape::OneOf(words) => ("string", format!(r#","enum":{}"#, serde_json::Value::from(&words[..]))),
        Shape::Nonce(nonce) => ("string", format!(r#","enum":[{}]"#, quoted(nonce))),
        Shape::Number => ("number", String::new()),
        Shape::Integer => ("integer", String::new()),
        Shape::Boolean => ("boolean", String::new()),
        Shape::List(entry) => ("array", format!(r#","items":{}"#, item(entry))),
        Shape::Object(members) => return item(members),
    };
    let kind = if member.may_be_null { format!(r#"["{kind}","null"]"#) } else { quoted(kind) };
    let brevity = match member.shape {
        Shape::Text if member.key != NONCE_KEY => "; keep it brief",
        Shape::List(_) => "; keep each entry brief, and repeat none",
        _ => "",
    };
    format!(r#"{{"type":{kind},"description":{}{limits}}}"#, quoted(&format!("{}{brevity}", member.advice)))
}

fn item(members: &[Member]) -> String {
    if members.is_empty() {
        return r#"{"type":"string"}"#.to_owned();
    }
    format!(r#"{{"type":"object",{}}}"#, properties(members))
}

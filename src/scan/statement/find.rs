//! Walks the lines of a text. Each that may matter is lexed, and then shown to every form.

use super::keyed::Keyed;
use super::keyless::Keyless;
use super::keys::{self, Key};
use super::occurrences::occurrences;
use super::outline::{Outline, Parent, Parents, Repeats};
use super::scanned::{Placed, Scanned};
use super::{against, items, keyless, tag};
use crate::problem::Problem;
use crate::scan::finds::Finds;
use crate::scan::line::Line;
use crate::scan::sighting::{Role, Seen};
use crate::text::line_end;

/// A name that is searched for, as a key or as a tag.
struct Search<'a> {
    name: &'a str,
    key: Option<Key<'a>>,
    tag: Option<Key<'a>>,
}

pub fn find<'a>(scanned: &Scanned<'a, '_>, found: &mut Finds<'a>) -> Result<Repeats<'a>, Problem> {
    let (rules, searches) = (scanned.rules, searches(scanned));
    let outline = if rules.prose { Outline::of(scanned) } else { Outline::default() };
    let lone_answer = keyless::lone_answer(scanned);
    let (mut keyed, mut keyless) = (Keyed::new(scanned, &outline), Keyless::new(scanned, &outline));
    let mut parents = Parents::default();
    // Where no statement can pass, only the lines that hold a key matter, and their parents do not.
    let reads_every_line = rules.reads_statements() || rules.tag.is_some() || rules.reads_findings_in_text();
    for passage in scanned.passages() {
        let text = &scanned.text[..passage.end];
        let in_passage =
            |name| scanned.json_spans.around_whole(passage.clone()).flat_map(move |gap| occurrences(text, gap, name));
        let mut hits: Vec<_> = searches.iter().map(|search| in_passage(search.name).peekable()).collect();
        let mut start = passage.start;
        while start < passage.end {
            if !reads_every_line {
                let Some(hit) = hits.iter_mut().filter_map(|hits| Some(hits.peek()?.start)).min() else { break };
                start += memchr::memrchr(b'\n', &text.as_bytes()[start..hit]).map_or(0, |gap| gap + 1);
            }
            let end = line_end(text, start);
            let line = Line::lex(&text[start..end]);
            let parent = if reads_every_line { parents.next(&line, scanned, &outline) } else { Parent::default() };
            let placed = Placed { line, parent, onward: &text[start..] };
            start = end + 1;
            for (search, hits) in searches.iter().zip(&mut hits) {
                while let Some(hit) = hits.next_if(|hit| hit.start < end) {
                    let spelling = &text[hit];
                    if let Some(key) = search.key {
                        keyed.read(&placed, spelling, key, found)?;
                    }
                    if let Some(key) = search.tag {
                        tag::read(scanned, &placed, spelling, key, found)?;
                    }
                }
            }
            if line.text.is_empty() {
                continue;
            }
            if rules.prose {
                read_review_key(scanned, &placed, &searches, &mut keyed, found)?;
                if lone_answer.is_none() {
                    keyless.read(&placed, found)?;
                }
            }
            if rules.reads_findings_in_text() {
                items::read(scanned, &placed, found)?;
            }
        }
    }
    if let Some((span, statement)) = lone_answer {
        found.add(span, Seen::Statement(statement))?;
    }
    against::add_objections(scanned, found)?;
    Ok(keyed.repeats)
}

fn read_review_key<'a>(
    scanned: &Scanned<'a, '_>,
    placed: &Placed<'a>,
    searches: &[Search],
    keyed: &mut Keyed<'a, '_>,
    found: &mut Finds<'a>,
) -> Result<(), Problem> {
    let Some((written, key)) = keys::of_review(&placed.line) else { return Ok(()) };
    let is_named = |named: Key| named.role == Role::Named && named.name.eq_ignore_ascii_case(key.name);
    if searches.iter().any(|search| search.key.is_some_and(is_named)) || scanned.is_in_whole_json(written) {
        return Ok(());
    }
    keyed.read(placed, written, key, found)
}

/// A tag with the decision field's name can stop a pass, as its line can.
fn searches<'a>(scanned: &Scanned<'a, '_>) -> Vec<Search<'a>> {
    let keys = keys::named(scanned.rules).into_iter();
    let mut searches: Vec<Search> = keys.map(|key| Search { name: key.name, key: Some(key), tag: None }).collect();
    let field = Key { name: scanned.rules.field.last_key(), role: Role::Field };
    let asked = scanned.rules.tag.as_deref().map(|name| Key { name, role: Role::Named });
    for tag in [field].into_iter().chain(asked).filter(|tag| !tag.name.is_empty()) {
        match searches.iter_mut().find(|search| search.name.eq_ignore_ascii_case(tag.name)) {
            Some(search) => search.tag = Some(tag),
            None => searches.push(Search { name: tag.name, key: None, tag: Some(tag) }),
        }
    }
    searches
}

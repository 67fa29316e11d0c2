//! Walks the lines of a text. Each that may matter is lexed once, and handed to the readers of keys, tags, bare words
//! and findings.

use super::context::ScanContext;
use super::keyed::Keyed;
use super::keyless::Keyless;
use super::keys::{self, Key};
use super::occurrences::occurrences;
use super::outline::Outline;
use super::parents::{Parent, Parents};
use super::placed::Placed;
use super::repeats::Repeats;
use super::{against, items, keyless, tag};
use crate::problem::Problem;
use crate::scan::buffer::SightingBuffer;
use crate::scan::line::Line;
use crate::scan::sighting::{Role, Seen};
use crate::text::line_end;

/// A name that is searched for, as a key or as a tag.
struct Search<'a> {
    name: &'a str,
    key: Option<Key<'a>>,
    tag: Option<Key<'a>>,
}

pub fn find<'a>(context: &ScanContext<'a, '_>, buffer: &mut SightingBuffer<'a>) -> Result<Repeats<'a>, Problem> {
    let (options, searches) = (context.options, searches(context));
    let outline = if options.prose { Outline::of(context) } else { Outline::default() };
    let lone_answer = keyless::lone_answer(context);
    let (mut keyed, mut keyless) = (Keyed::new(context, &outline), Keyless::new(context, &outline));
    let mut parents = Parents::default();
    // With no option that reads text, a statement can only stop a pass. Then only the lines that hold the key are read.
    let reads_every_line = options.reads_statements() || options.tag.is_some() || options.reads_findings_in_text();
    for passage in context.passages() {
        let text = &context.text[..passage.end];
        let in_passage =
            |name| context.json_spans.around_whole(passage.clone()).flat_map(move |gap| occurrences(text, gap, name));
        let mut hits: Vec<_> = searches.iter().map(|search| in_passage(search.name).peekable()).collect();
        let mut start = passage.start;
        while start < passage.end {
            if !reads_every_line {
                let Some(hit) = hits.iter_mut().filter_map(|hits| Some(hits.peek()?.start)).min() else { break };
                start += memchr::memrchr(b'\n', &text.as_bytes()[start..hit]).map_or(0, |gap| gap + 1);
            }
            let end = line_end(text, start);
            let mut placed =
                Placed { line: Line::lex(&text[start..end]), parent: Parent::default(), onward: &text[start..] };
            if reads_every_line {
                placed.parent = parents.next(&placed.line, context, &outline);
            }
            start = end + 1;
            for (search, hits) in searches.iter().zip(&mut hits) {
                while let Some(hit) = hits.next_if(|hit| hit.start < end) {
                    let spelling = &text[hit];
                    if let Some(key) = search.key {
                        keyed.read(&placed, spelling, key, buffer)?;
                    }
                    if let Some(key) = search.tag {
                        tag::read(context, &placed, spelling, key, buffer)?;
                    }
                }
            }
            if placed.line.text.is_empty() {
                continue;
            }
            if options.prose {
                read_review_key(context, &placed, &searches, &mut keyed, buffer)?;
                if lone_answer.is_none() {
                    keyless.read(&placed, buffer)?;
                }
            }
            if options.reads_findings_in_text() {
                items::read(context, &placed, buffer)?;
            }
        }
    }
    if let Some((span, statement)) = lone_answer {
        buffer.add(span, Seen::Statement(statement))?;
    }
    against::add_objections(context, buffer)?;
    Ok(keyed.repeats)
}

fn read_review_key<'a>(
    context: &ScanContext<'a, '_>,
    placed: &Placed<'a>,
    searches: &[Search],
    keyed: &mut Keyed<'a, '_>,
    buffer: &mut SightingBuffer<'a>,
) -> Result<(), Problem> {
    let Some((written, key)) = keys::of_review(&placed.line) else { return Ok(()) };
    let is_named = |named: Key| named.role == Role::Named && named.name.eq_ignore_ascii_case(key.name);
    if searches.iter().any(|search| search.key.is_some_and(is_named)) || context.is_in_whole_json(written) {
        return Ok(());
    }
    keyed.read(placed, written, key, buffer)
}

/// The keys and tags to search for. `<verdict>FAIL</verdict>` stops a pass as `Verdict: FAIL` does, even without
/// `--tag`.
fn searches<'a>(context: &ScanContext<'a, '_>) -> Vec<Search<'a>> {
    let keys = keys::named(context.options).into_iter();
    let mut searches: Vec<Search> = keys.map(|key| Search { name: key.name, key: Some(key), tag: None }).collect();
    let field = Key { name: context.options.field.last_key(), role: Role::Field };
    let asked = context.options.tag.as_deref().map(|name| Key { name, role: Role::Named });
    for tag in [field].into_iter().chain(asked).filter(|tag| !tag.name.is_empty()) {
        match searches.iter_mut().find(|search| search.name.eq_ignore_ascii_case(tag.name)) {
            Some(search) => search.tag = Some(tag),
            None => searches.push(Search { name: tag.name, key: None, tag: Some(tag) }),
        }
    }
    searches
}

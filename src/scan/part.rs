//! Scans each text of an answer, and marks each sighting with whose words it is.

use std::ops::Range;

use super::buffer::{RawSighting, SightingBuffer};
use super::json_spans::SpanKind;
use super::options::ScanOptions;
use super::regions::Regions;
use super::sighting::{BrokenSpan, FenceKind, Seen, Sighting, Statement};
use super::statement::ScanContext;
use super::{pairs, reasoning, spans, statement};
use crate::envelope::Part;
use crate::json::{JsonErrorKind, Object};
use crate::problem::{Form, Opening, Problem};
use crate::source::Source;
use crate::text::{is_blank, is_space, offset_in, skip};

pub struct Scan<'a> {
    /// In the order of the parts, and of the text within each.
    pub sightings: Vec<Sighting<'a>>,
    /// For each part.
    pub own_text: Vec<OwnText>,
}

pub struct OwnText {
    /// Where the text starts, after any opening reasoning block.
    pub start: usize,
    /// The pieces that are the agent's own words.
    pub own: Vec<Range<usize>>,
    /// Its regions, counted from `start`. They are kept only if a search for a nonce follows.
    pub regions: Option<Box<Regions>>,
}

/// `opening` is the object that starts the first part, if it has been checked already.
pub fn scan<'a>(
    parts: &'a [Part],
    mut opening: Option<Object<'a>>,
    options: &'a ScanOptions,
) -> Result<Scan<'a>, Problem> {
    let mut buffer = SightingBuffer::for_text_of(parts.iter().map(|part| part.text().len()).sum());
    let mut own_text = Vec::new();
    for (part, index) in parts.iter().zip(0..) {
        let whole = part.text();
        let start = reasoning::opening_block_end(whole).unwrap_or(0);
        let text = &whole[start..];
        let json_spans = spans::find(text, opening.take(), options, &mut buffer)?;
        let regions = Regions::of(text, &json_spans, options.quotes_unfenced_code)?;
        let mut own = regions.own(text.len());
        own.retain(|piece| !is_blank(&text[piece.clone()]));
        let own_end = own.last().map_or(0, |piece| piece.start + text[piece.clone()].trim_ascii_end().len());
        let context = ScanContext { text, json_spans: &json_spans, regions: &regions, own: &own, options, own_end };
        // Pairs cost less than statements, so a text with too many of both is refused sooner this way round.
        pairs::find(text, &json_spans, options, &mut buffer)?;
        let repeats = statement::find(&context, &mut buffer)?;
        note_reasoning(&regions, text.len(), &mut buffer)?;
        let skipped = (start > 0).then(|| {
            let at = skip(whole, 0, is_space);
            Sighting {
                part: index,
                at,
                span: at..start,
                source: Source::Own,
                fence_kind: FenceKind::Prose,
                seen: Seen::SkippedReasoning,
            }
        });
        buffer.close_text(skipped, |raw| {
            let (source, fence_kind) = source_and_fence_kind(&raw, part, &context);
            let seen = match raw.seen {
                Seen::Damage(BrokenSpan::Cut(Opening::Object)) if part.ends_at_record() => {
                    Seen::Damage(BrokenSpan::Broken(JsonErrorKind::Cut, raw.span.len()))
                }
                Seen::Statement(statement) => {
                    Seen::Statement(Statement { scope: repeats.scope_of(&statement), ..statement })
                }
                seen => seen,
            };
            let span = start + raw.span.start..start + raw.span.end;
            Sighting { part: index, at: start + raw.at, span, source, fence_kind, seen }
        })?;
        let in_part = |piece: Range<usize>| start + piece.start..start + piece.end;
        let own = own.into_iter().filter(|_| part.source == Source::Own).map(in_part).collect();
        own_text.push(OwnText { start, own, regions: options.nonce.is_some().then(|| regions.into()) });
    }
    Ok(Scan { sightings: buffer.into_sightings(), own_text })
}

fn note_reasoning(regions: &Regions, length: usize, buffer: &mut SightingBuffer) -> Result<(), Problem> {
    for block in &regions.reasoning {
        if regions.unclosed_reasoning == Some(block.start) {
            buffer.add(block.start..length, Seen::Damage(BrokenSpan::Cut(Opening::Reasoning)))?;
        } else {
            buffer.add(block.end..block.end, Seen::EndOfReasoning)?;
        }
    }
    Ok(())
}

fn source_and_fence_kind(raw: &RawSighting, part: &Part, context: &ScanContext) -> (Source, FenceKind) {
    let (span, is_json) = (&raw.span, matches!(raw.seen, Seen::Object(_) | Seen::Array(_) | Seen::Damage(_)));
    let may_stand_alone = || match &raw.seen {
        // In a shell fence `KEY=value` is code.
        Seen::Statement(statement) => statement.form != Form::Heading && !context.text[span.clone()].contains('='),
        _ => is_json,
    };
    let (mut source, fence_kind) = context.regions.source_and_fence_kind(span.start);
    if let (Seen::Statement(statement), Source::Own) = (&raw.seen, source) {
        source = context.regions.source(offset_in(context.text, statement.value));
    }
    let is_in_damage = || matches!(context.json_spans.at(raw.at), Some(SpanKind::Damaged | SpanKind::Repaired));
    let source = match source {
        _ if raw.is_inner => Source::Damaged,
        Source::Quoted if !(context.regions.is_lone_content(span) && may_stand_alone()) => Source::Quoted,
        Source::Reasoning => Source::Reasoning,
        _ if !is_json && is_in_damage() => Source::Damaged,
        _ => part.source,
    };
    (source, if is_json { fence_kind } else { FenceKind::Prose })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::json::Field;
    use crate::lexicon::Vocabulary;
    use crate::words::Words;

    fn sources(text: &str) -> Vec<Source> {
        let options = ScanOptions::new(Field::new("verdict"), Words::new(&[], &[], Vocabulary::Common));
        let parts = [Part::of_input(text, 0..text.len(), Source::Own)];
        let sightings = scan(&parts, None, &options).unwrap().sightings;
        sightings.iter().filter(|sighting| sighting.object().is_some()).map(|sighting| sighting.source).collect()
    }

    #[test]
    fn every_object_has_one_source() {
        use Source::{Damaged, Own, Quoted, Reasoning};
        for (text, wanted) in [
            ("O `O`\n```yaml\nO\n```", &[Own, Own, Own][..]),
            ("So:\n> O\nO ~~O~~ <del>O</del>", &[Quoted, Own, Quoted, Quoted]),
            ("```sh\necho O\n```\n```js\nO\n```", &[Quoted, Own]),
            ("```diff\n ```\n+O\n```\nO", &[Quoted, Own]),
            ("````md\n```c\nx(O)\n```\nO\n````", &[Quoted, Own]),
            ("@@ -1,2 +1,2 @@\n\n-O\n+O\n\n- O", &[Quoted, Quoted, Own]),
            ("<think>O</think>O <think>O</think> O", &[Own, Reasoning, Own]),
            ("[THINK]O[/THINK]O <scratchpad>O</scratchpad> [THINK]O[/THINK]", &[Own, Reasoning, Reasoning]),
            ("So <blockquote class=\"q\">O</blockquote> <span>O</span>", &[Quoted, Own]),
            ("O</thought>O `</think>`", &[Reasoning, Own]),
            ("{\"a\": x O} O,\"b\":1} O", &[Damaged, Damaged, Own]),
        ] {
            assert_eq!(sources(&text.replace('O', "{\"n\":1}")), wanted, "{text}");
        }
    }
}

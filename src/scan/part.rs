//! Scans each part of an answer, and gives each sighting its standing.

use std::ops::Range;

use super::json_spans::{JsonSpans, SpanKind};
use super::regions::Regions;
use super::rules::{Findings, Rules};
use super::sighting::{Damage, Rank, Seen, Sighting, Sightings};
use super::{items, pairs, reasoning, spans, statement};
use crate::envelope::Part;
use crate::json::{Flaw, Object};
use crate::problem::{Form, Opening, Problem};
use crate::standing::Standing;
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
    /// The reasoning blocks after the opening one.
    pub reasoning: Vec<Range<usize>>,
}

/// `opening` is the object that starts the first part, if it has been checked already.
pub fn scan<'a>(parts: &'a [Part], mut opening: Option<Object<'a>>, rules: &'a Rules) -> Result<Scan<'a>, Problem> {
    let mut found = Sightings::for_text_of(parts.iter().map(|part| part.text().len()).sum());
    let mut own_text = Vec::new();
    for (part, index) in parts.iter().zip(0..) {
        let (whole, first) = (part.text(), found.list.len());
        let start = reasoning::opening_block_end(whole).unwrap_or(0);
        let text = &whole[start..];
        let json_spans = spans::find(text, opening.take(), rules, &mut found)?;
        let regions = Regions::of(text, &json_spans)?;
        let mut own = regions.own(text.len());
        own.retain(|piece| !is_blank(&text[piece.clone()]));
        statement::find(
            &statement::Page { text, json_spans: &json_spans, regions: &regions, own: &own, rules },
            &mut found,
        )?;
        pairs::find(text, &json_spans, rules, &mut found)?;
        if rules.findings == Findings::InJsonOrLists {
            items::find(text, &json_spans, &mut found)?;
        }
        note_reasoning(&regions, text.len(), &mut found)?;
        for sighting in &mut found.list[first..] {
            settle(sighting, part, &json_spans, &regions, text);
            (sighting.part, sighting.at) = (index, start + sighting.at);
            sighting.span = start + sighting.span.start..start + sighting.span.end;
        }
        if rules.prose {
            statement::heed_wary_summaries(&mut found.list[first..]);
        }
        if start > 0 {
            found.push(Sighting {
                part: index,
                ..Sighting::new(skip(whole, 0, is_space)..start, Seen::SkippedReasoning)
            })?;
        }
        found.list[first..].sort_by_cached_key(|sighting| sighting.at);
        let in_part = |piece: Range<usize>| start + piece.start..start + piece.end;
        let own = own.into_iter().filter(|_| part.standing == Standing::Own).map(in_part).collect();
        own_text.push(OwnText { start, own, reasoning: regions.reasoning.into_iter().map(in_part).collect() });
    }
    Ok(Scan { sightings: found.list, own_text })
}

fn note_reasoning(regions: &Regions, length: usize, found: &mut Sightings) -> Result<(), Problem> {
    for block in &regions.reasoning {
        if regions.unclosed_reasoning == Some(block.start) {
            found.add(block.start..length, Seen::Damage(Damage::Cut(Opening::Reasoning)))?;
        } else {
            found.add(block.end..block.end, Seen::EndOfReasoning)?;
        }
    }
    Ok(())
}

fn settle(sighting: &mut Sighting, part: &Part, json_spans: &JsonSpans, regions: &Regions, text: &str) {
    let (span, is_json) = (&sighting.span, matches!(sighting.seen, Seen::Object(_) | Seen::Array(_) | Seen::Damage(_)));
    let may_be_sole = match &sighting.seen {
        // In a shell fence `KEY=value` is code.
        Seen::Statement(statement) => statement.form != Form::Heading && !text[span.clone()].contains('='),
        _ => is_json,
    };
    let (mut standing, rank) = regions.standing_and_rank(span.start);
    if let (Seen::Statement(statement), Standing::Own) = (&sighting.seen, standing) {
        standing = regions.standing(offset_in(text, statement.value));
    }
    sighting.standing = match standing {
        _ if sighting.standing == Standing::Damaged => Standing::Damaged,
        Standing::Quoted if !(may_be_sole && regions.is_sole(span)) => Standing::Quoted,
        Standing::Reasoning => Standing::Reasoning,
        _ if !is_json && matches!(json_spans.at(sighting.at), Some(SpanKind::Damaged | SpanKind::Mended)) => {
            Standing::Damaged
        }
        _ => part.standing,
    };
    sighting.rank = if is_json { rank } else { Rank::Prose };
    if part.ends_at_record() && matches!(sighting.seen, Seen::Damage(Damage::Cut(Opening::Object))) {
        sighting.seen = Seen::Damage(Damage::Broken(Flaw::Cut, span.len()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::json::Field;
    use crate::words::{Vocabulary, Words};

    fn standings(text: &str) -> Vec<Standing> {
        let rules = Rules::new(Field::new("verdict"), Words::new(&[], &[], Vocabulary::Common));
        let parts = [Part::of_input(text, 0..text.len(), Standing::Own)];
        let sightings = scan(&parts, None, &rules).unwrap().sightings;
        sightings.iter().filter(|sighting| sighting.object().is_some()).map(|sighting| sighting.standing).collect()
    }

    #[test]
    fn every_object_has_one_standing() {
        use Standing::{Damaged, Own, Quoted, Reasoning};
        for (text, wanted) in [
            ("O `O`\n```yaml\nO\n```", &[Own, Own, Own][..]),
            ("So:\n> O\nO ~~O~~ <del>O</del>", &[Quoted, Own, Quoted, Quoted]),
            ("```sh\necho O\n```\n```js\nO\n```", &[Quoted, Own]),
            ("```diff\n ```\n+O\n```\nO", &[Quoted, Own]),
            ("````md\n```c\nx(O)\n```\nO\n````", &[Quoted, Own]),
            ("@@ -1,2 +1,2 @@\n\n-O\n+O\n\n- O", &[Quoted, Quoted, Own]),
            ("<think>O</think>O <think>O</think> O", &[Own, Reasoning, Own]),
            ("O</thought>O `</think>`", &[Reasoning, Own]),
            ("{\"a\": x O} O,\"b\":1} O", &[Damaged, Damaged, Own]),
        ] {
            assert_eq!(standings(&text.replace('O', "{\"n\":1}")), wanted, "{text}");
        }
    }
}

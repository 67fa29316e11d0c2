//! Scans each part of an answer, and gives each sighting its standing.

use std::ops::Range;

use super::finds::{Find, Finds};
use super::json_spans::SpanKind;
use super::regions::Regions;
use super::rules::Rules;
use super::sighting::{Damage, Rank, Seen, Sighting, Statement};
use super::statement::Scanned;
use super::{pairs, reasoning, spans, statement};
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
    /// Of the text from `start` on. They are kept only for the search for a nonce.
    pub regions: Option<Box<Regions>>,
}

/// `opening` is the object that starts the first part, if it has been checked already.
pub fn scan<'a>(parts: &'a [Part], mut opening: Option<Object<'a>>, rules: &'a Rules) -> Result<Scan<'a>, Problem> {
    let mut found = Finds::for_text_of(parts.iter().map(|part| part.text().len()).sum());
    let mut own_text = Vec::new();
    for (part, index) in parts.iter().zip(0..) {
        let whole = part.text();
        let start = reasoning::opening_block_end(whole).unwrap_or(0);
        let text = &whole[start..];
        let json_spans = spans::find(text, opening.take(), rules, &mut found)?;
        let regions = Regions::of(text, &json_spans, rules.lone_word)?;
        let mut own = regions.own(text.len());
        own.retain(|piece| !is_blank(&text[piece.clone()]));
        let own_end = own.last().map_or(0, |piece| piece.start + text[piece.clone()].trim_ascii_end().len());
        let scanned = Scanned { text, json_spans: &json_spans, regions: &regions, own: &own, rules, own_end };
        let repeats = statement::find(&scanned, &mut found)?;
        pairs::find(text, &json_spans, rules, &mut found)?;
        note_reasoning(&regions, text.len(), &mut found)?;
        let skipped = (start > 0).then(|| {
            let at = skip(whole, 0, is_space);
            Sighting {
                part: index,
                at,
                span: at..start,
                standing: Standing::Own,
                rank: Rank::Prose,
                seen: Seen::SkippedReasoning,
            }
        });
        found.close_text(skipped, |find| {
            let (standing, rank) = standing_and_rank(&find, part, &scanned);
            let seen = match find.seen {
                Seen::Damage(Damage::Cut(Opening::Object)) if part.ends_at_record() => {
                    Seen::Damage(Damage::Broken(Flaw::Cut, find.span.len()))
                }
                Seen::Statement(statement) => {
                    Seen::Statement(Statement { scope: repeats.scope_of(&statement), ..statement })
                }
                seen => seen,
            };
            let span = start + find.span.start..start + find.span.end;
            Sighting { part: index, at: start + find.at, span, standing, rank, seen }
        })?;
        let in_part = |piece: Range<usize>| start + piece.start..start + piece.end;
        let own = own.into_iter().filter(|_| part.standing == Standing::Own).map(in_part).collect();
        own_text.push(OwnText { start, own, regions: rules.nonce.is_some().then(|| regions.into()) });
    }
    Ok(Scan { sightings: found.into_sightings(), own_text })
}

fn note_reasoning(regions: &Regions, length: usize, found: &mut Finds) -> Result<(), Problem> {
    for block in &regions.reasoning {
        if regions.unclosed_reasoning == Some(block.start) {
            found.add(block.start..length, Seen::Damage(Damage::Cut(Opening::Reasoning)))?;
        } else {
            found.add(block.end..block.end, Seen::EndOfReasoning)?;
        }
    }
    Ok(())
}

fn standing_and_rank(find: &Find, part: &Part, scanned: &Scanned) -> (Standing, Rank) {
    let (span, is_json) = (&find.span, matches!(find.seen, Seen::Object(_) | Seen::Array(_) | Seen::Damage(_)));
    let may_stand_alone = || match &find.seen {
        // In a shell fence `KEY=value` is code.
        Seen::Statement(statement) => statement.form != Form::Heading && !scanned.text[span.clone()].contains('='),
        _ => is_json,
    };
    let (mut standing, rank) = scanned.regions.standing_and_rank(span.start);
    if let (Seen::Statement(statement), Standing::Own) = (&find.seen, standing) {
        standing = scanned.regions.standing(offset_in(scanned.text, statement.value));
    }
    let is_in_damage = || matches!(scanned.json_spans.at(find.at), Some(SpanKind::Damaged | SpanKind::Mended));
    let standing = match standing {
        _ if find.is_inner => Standing::Damaged,
        Standing::Quoted if !(scanned.regions.is_lone_content(span) && may_stand_alone()) => Standing::Quoted,
        Standing::Reasoning => Standing::Reasoning,
        _ if !is_json && is_in_damage() => Standing::Damaged,
        _ => part.standing,
    };
    (standing, if is_json { rank } else { Rank::Prose })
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
            ("[THINK]O[/THINK]O <scratchpad>O</scratchpad> [THINK]O[/THINK]", &[Own, Reasoning, Reasoning]),
            ("So <blockquote class=\"q\">O</blockquote> <span>O</span>", &[Quoted, Own]),
            ("O</thought>O `</think>`", &[Reasoning, Own]),
            ("{\"a\": x O} O,\"b\":1} O", &[Damaged, Damaged, Own]),
        ] {
            assert_eq!(standings(&text.replace('O', "{\"n\":1}")), wanted, "{text}");
        }
    }
}

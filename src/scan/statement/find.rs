//! Finds each key, and reads the statement that it makes.

use std::ops::Range;

use super::forms::LONGEST_LABEL;
use super::margin::Margin;
use super::occurrences::occurrences;
use super::page::Page;
use super::prose::{self, Outline};
use super::{forms, keyless, tag, value};
use crate::problem::{Form, Problem};
use crate::scan::fence::starts_fence;
use crate::scan::finds::Finds;
use crate::scan::json_spans::SpanKind;
use crate::scan::rules::Rules;
use crate::scan::sighting::{Role, Said, Scope, Seen, Statement};
use crate::standing::Standing;
use crate::text::{first_line, head, is_indent, is_name_byte, line_before, line_end, lines, offset_in, skip};
use crate::words::{Token, strip_word};

/// A key with more than this before it on its line does not open it.
const MARGIN_REACH: usize = 160;
/// How much of a sentence is read after a key in it.
const MENTION_REACH: usize = 200;
const MOST_WRAPPED_LINES: usize = 6;
const MOST_FURTHER_LINES: usize = 8;

pub fn find<'a>(page: &Page<'a, '_>, found: &mut Finds<'a>) -> Result<(), Problem> {
    let (first, named) = (found.list.len(), named_keys(page.rules));
    let outline = if page.rules.prose { Outline::of(page) } else { Outline::default() };
    let mut finder = Finder { page, found, outline: &outline, at_margin: Vec::new(), indented: Vec::new() };
    for passage in page.passages() {
        for gap in page.json_spans.around_whole(passage.clone()) {
            for &(name, role) in &named {
                occurrences(page.text, gap.clone(), name).try_for_each(|key| finder.read(&passage, key, name, role))?;
            }
        }
        for (start, line) in lines(if page.rules.prose { &page.text[passage.clone()] } else { "" }) {
            let Some((key, name)) = prose::key_in(line) else { continue };
            let key = passage.start + start + key.start..passage.start + start + key.end;
            let is_named = named.iter().any(|(other, role)| *role == Role::Named && other.eq_ignore_ascii_case(name));
            if !is_named && page.json_spans.at(key.start) != Some(SpanKind::Whole) {
                finder.read(&passage, key, name, Role::Prose)?;
            }
        }
    }
    finder.mark_history();
    prose::demote_repeated_headings(&mut found.list[first..]);
    tag::find(page, found)?;
    keyless::find(page, &outline, found)
}

fn named_keys(rules: &Rules) -> Vec<(&str, Role)> {
    let is_asked = rules.prose && !prose::is_status_key(rules.field.last_key());
    let lines = rules.lines.iter().map(|key| (key.as_str(), Role::Named));
    let field = (rules.field.last_key(), if is_asked { Role::Named } else { Role::Field });
    let values = rules.fields.iter().filter(|_| rules.reads_statements()).map(|field| (field.name(), Role::Value));
    let mut keys: Vec<(&str, Role)> = Vec::new();
    for (name, role) in lines.chain([field]).chain(values) {
        if !name.is_empty() && keys.iter().all(|(known, _)| strip_word(known, name) != Some("")) {
            keys.push((name, role));
        }
    }
    keys
}

struct Finder<'a, 'f> {
    page: &'f Page<'a, 'f>,
    found: &'f mut Finds<'a>,
    outline: &'f Outline,
    /// The keys that the agent states at the margin, and the statements that are indented.
    at_margin: Vec<(&'a str, Role)>,
    indented: Vec<usize>,
}

impl<'a> Finder<'a, '_> {
    fn read(&mut self, passage: &Range<usize>, key: Range<usize>, name: &'a str, role: Role) -> Result<(), Problem> {
        let (whole, words) = (self.page.text, &self.page.rules.words);
        let before = line_before(&whole[passage.start..], key.start - passage.start, MARGIN_REACH);
        let margin = before.map(Margin::of).unwrap_or_default();
        let text = &whole[key.end..passage.end];
        let after = first_line(if margin.opens_line { text } else { mention(text) });
        // `old_verdict` is another key.
        let is_suffix =
            || whole[..key.start].trim_end_matches('_').ends_with(|letter: char| letter.is_ascii_alphanumeric());
        let Some(written) = forms::read(after, margin).filter(|_| margin.opens_line || !is_suffix()) else {
            return Ok(());
        };
        let (value, following, form) = match (forms::has_no_value(written.value), written.form) {
            (false, form) => (written.value, &text[after.len()..], form),
            (true, Form::Row) => return Ok(()),
            (true, _) if !text[after.len()..].starts_with('\n') => return Ok(()),
            (true, _) => match forms::below(&text[after.len()..], words) {
                Some((value, following)) if !prose::is_question(value) => (value, following, Form::Heading),
                _ => return Ok(()),
            },
        };
        let is_json =
            matches!(value.trim_ascii_start().as_bytes(), [b'{', ..] | [b'[', b'{', ..] | [b'`', b'`', b'`', ..]);
        if is_json {
            return Ok(());
        }
        let value =
            if form == Form::Row || !margin.opens_line { value } else { with_wrapped_lines(whole, value, following) };
        let reading = if name == prose::QUESTION {
            value::read_answer(value, words)
        } else {
            value::read(value, words, form == Form::Heading)
        };
        let Some(reading) = reading else {
            return Ok(());
        };
        let scope = match role {
            Role::Prose => self.outline.scope(name, margin, key.start, written.can_answer),
            _ if margin.can_answer && written.can_answer => Scope::Whole,
            _ => Scope::Mention,
        };
        let is_table_head = form == Form::Row && following.trim_start_matches(['\n', '|', ' ', ':']).starts_with("--");
        let is_word = !matches!(reading.said, Said::Text | Said::Unknown);
        let gives_value = role != Role::Prose
            && self.page.rules.fields.iter().any(|field| strip_word(field.name(), name) == Some(""));
        // In a sentence, `the score: 3` is no verdict, but it is a value for whatever asks for the score.
        let role = match is_word || scope == Scope::Whole {
            _ if !is_word && is_table_head => return Ok(()),
            true => role,
            false if gives_value => Role::Value,
            false => return Ok(()),
        };
        let form = if margin.opens_line { form } else { Form::Sentence };
        let statement = Statement {
            key: name,
            role,
            scope,
            form,
            said: reading.said,
            value: reading.value,
            word_length: reading.word_length,
        };
        let start =
            key.start - before.filter(|_| margin.opens_line).map_or(0, |before| before.trim_ascii_start().len());
        if scope == Scope::Whole {
            self.note_indentation((name, role), margin, key.start);
        }
        let end = (offset_in(whole, value) + value.len()).max(offset_in(whole, following));
        self.found.add(start..end, Seen::Statement(statement))?;
        if form == Form::Heading && scope == Scope::Whole { self.read_further(statement, following) } else { Ok(()) }
    }

    /// The bullets and the labelled lines under a heading may take back its first line.
    fn read_further(&mut self, first: Statement<'a>, following: &'a str) -> Result<(), Problem> {
        let further =
            lines(following).skip(1).map(|(_, line)| line).filter(|line| !line.is_empty()).take(MOST_FURTHER_LINES);
        let section =
            [first.value].into_iter().chain(further.take_while(|line| !line.starts_with('#') && !starts_fence(line)));
        let values = section.filter_map(|line| {
            let labelled = || {
                forms::after_colon(&line[head(line, LONGEST_LABEL).find(':')?..])
                    .filter(|_| self.page.rules.prose && !line.starts_with(' '))
            };
            labelled().or_else(|| line.trim_ascii_start().strip_prefix(['-', '*'])?.strip_prefix(' '))
        });
        for reading in values.filter_map(|value| value::read(value, &self.page.rules.words, true)) {
            if matches!(reading.said, Said::Known(token) | Said::Foreign(token) if token != Token::Pass) {
                let statement = Statement {
                    scope: Scope::Item,
                    said: reading.said,
                    value: reading.value,
                    word_length: reading.word_length,
                    ..first
                };
                let start = offset_in(self.page.text, reading.value);
                self.found.add(start..start + reading.value.len(), Seen::Statement(statement))?;
            }
        }
        Ok(())
    }

    fn note_indentation(&mut self, key: (&'a str, Role), margin: Margin, at: usize) {
        if margin.is_indented {
            self.indented.push(self.found.list.len());
        } else if !self.at_margin.contains(&key) && self.page.regions.standing(at) == Standing::Own {
            self.at_margin.push(key);
        }
    }

    fn mark_history(self) {
        for index in self.indented {
            if let Seen::Statement(statement) = &mut self.found.list[index].seen
                && self.at_margin.contains(&(statement.key, statement.role))
            {
                statement.scope = Scope::History;
            }
        }
    }
}

/// As much of the text after a key in a sentence as is read. White space after its colon is not counted.
fn mention(text: &str) -> &str {
    let near = head(text, MENTION_REACH);
    if near.ends_with([' ', '\t']) && !near.contains(char::is_alphanumeric) {
        return head(text, skip(text, near.len(), is_indent) + MENTION_REACH);
    }
    near
}

/// A sentence that was wrapped goes on in lower case, and its condition may be on the next line.
fn with_wrapped_lines<'a>(text: &'a str, value: &'a str, following: &'a str) -> &'a str {
    let goes_on = |line: &str| {
        let line = line.trim_start_matches([' ', '(']);
        line.starts_with(|first: char| first.is_ascii_lowercase())
            && !line[skip(line, 0, is_name_byte)..].starts_with([':', '='])
    };
    let wrapped = lines(following).skip(1).take(MOST_WRAPPED_LINES).take_while(|(_, line)| goes_on(line)).last();
    let is_last_on_line = line_end(text, offset_in(text, value)) == offset_in(text, value) + value.len();
    wrapped
        .filter(|_| is_last_on_line)
        .map_or(value, |(_, line)| &text[offset_in(text, value)..offset_in(text, line) + line.len()])
}

//! How a review is laid out, and what the lines above a line say of it.

use super::context::ScanContext;
use super::keys::is_status_key;
use crate::lexicon::{CITING, OTHER_TIMES, SUPPOSING};
use crate::problem::Form;
use crate::scan::fence::starts_fence;
use crate::scan::line::{BOLD, Line};
use crate::scan::sighting::{Role, Scope, Statement, ValueKind};
use crate::sentence::bare_words;
use crate::text::{is_one_of, lines, offset_in};
use crate::token::Token;
use crate::words::is_negation;

/// A lead-in with more words is a sentence, and no label.
const LABEL_WORDS: usize = 4;

#[derive(Default)]
pub struct Outline {
    /// Where its first section starts. A title is none.
    pub first_section: usize,
    /// Where its front matter ends.
    pub body: usize,
    pub title: Option<usize>,
}

impl Outline {
    pub fn of(context: &ScanContext) -> Self {
        let text = context.text;
        let front_matter = text.trim_ascii_start().strip_prefix("---\n").and_then(|rest| rest.split_once("\n---"));
        let body = front_matter.map_or(0, |(_, rest)| offset_in(text, rest));
        let (mut above, start) = ("", text.len() - text[body..].trim_ascii_start().len());
        let mut headings = lines(&text[body..]).filter_map(|(_, line)| {
            let (heading, level) = own_heading(std::mem::replace(&mut above, line), &Line::lex(line), context)?;
            let at = offset_in(text, heading);
            Some((at, if level == BOLD && at <= start { 1 } else { level }))
        });
        let (first, second) = (headings.next(), headings.next());
        let first_section = match (first, second) {
            (Some((_, 1)), None) | (None, _) => text.len(),
            (Some((_, 1)), Some((second, 2..))) => second,
            (Some((first, _)), _) => first,
        };
        Self { first_section, body, title: first.map(|(at, _)| at).filter(|at| *at < first_section) }
    }
}

/// A heading in a quotation or a fence is no part of the review's outline.
fn own_heading<'a>(above: &'a str, line: &Line<'a>, context: &ScanContext) -> Option<(&'a str, u8)> {
    line.heading(above).filter(|(heading, _)| context.is_own_prose(heading))
}

/// What a line stands under.
#[derive(Clone, Copy, Default)]
pub struct Parent {
    /// The last line with text is a heading other than the title, or a label.
    pub is_just_above: bool,
    /// A lead-in supposes or cites it, or a heading puts it in another time.
    pub is_in_example: bool,
    pub follows_diff: bool,
}

/// The block that a lead-in introduces.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Block {
    #[default]
    None,
    Next,
    Paragraph,
    /// A list, or indented lines.
    Nested,
    Fence,
}

/// Is given every line in turn, and tells each its parent.
#[derive(Default)]
pub struct Parents<'a> {
    above: &'a str,
    follows_parent: bool,
    follows_diff: bool,
    cited: Block,
    /// The level of the heading of another time that is open.
    other_time: Option<u8>,
}

impl<'a> Parents<'a> {
    pub fn next(&mut self, line: &Line<'a>, context: &ScanContext, outline: &Outline) -> Parent {
        let heading = own_heading(std::mem::replace(&mut self.above, line.text), line, context);
        if line.text.is_empty() {
            self.cited = if self.cited == Block::Paragraph { Block::None } else { self.cited };
            return Parent::default();
        }
        let is_nested = line.margin.is_nested();
        self.cited = match self.cited {
            Block::Next if starts_fence(line.text) => Block::Fence,
            Block::Next if is_nested => Block::Nested,
            Block::Next => Block::Paragraph,
            Block::Nested if !is_nested => Block::None,
            Block::Fence if context.is_own_prose(line.text.trim_ascii_start()) => Block::None,
            block => block,
        };
        if let Some((text, level)) = heading {
            self.other_time = self.other_time.filter(|&open| open < level);
            if self.other_time.is_none() && bare_words(text).any(|word| is_one_of(word, OTHER_TIMES)) {
                self.other_time = Some(level);
            }
        }
        let parent = Parent {
            is_just_above: self.follows_parent,
            follows_diff: std::mem::replace(&mut self.follows_diff, line.margin.is_diff),
            is_in_example: self.cited != Block::None || self.other_time.is_some(),
        };
        let leads_in = line.leads_in();
        if leads_in && self.cited != Block::Fence && supposes_or_cites(line.body) {
            self.cited = Block::Next;
        }
        self.follows_parent = match heading {
            Some((text, _)) => outline.title != Some(offset_in(context.text, text)),
            None => leads_in && bare_words(line.body).nth(LABEL_WORDS).is_none(),
        };
        parent
    }
}

pub fn supposes_or_cites(text: &str) -> bool {
    bare_words(text).any(|word| is_one_of(word, SUPPOSING) || is_one_of(word, CITING) || is_negation(word))
}

/// What only the whole text shows of a statement: that its key is stated again.
#[derive(Default)]
pub struct Repeats<'a> {
    /// The keys that the agent states at the margin.
    at_margin: Vec<(&'a str, Role)>,
    /// The status keys that are headings, and whether more than once.
    headings: Vec<(&'a str, bool)>,
}

impl<'a> Repeats<'a> {
    pub fn note(&mut self, statement: &Statement<'a>, is_own: bool) {
        let key = (statement.key, statement.role);
        if is_own && !statement.is_indented && !self.at_margin.contains(&key) {
            self.at_margin.push(key);
        }
        if is_status_heading(statement) {
            match self.headings.iter_mut().find(|(key, _)| *key == statement.key) {
                Some((_, is_repeated)) => *is_repeated = true,
                None => self.headings.push((statement.key, false)),
            }
        }
    }

    pub fn scope_of(&self, statement: &Statement) -> Scope {
        // A review that has `Result` over each of its checks has not summed up under any of them.
        let is_one_check = is_status_heading(statement) && self.headings.contains(&(statement.key, true));
        match statement.scope {
            Scope::Whole if statement.is_indented && self.at_margin.contains(&(statement.key, statement.role)) => {
                Scope::Example
            }
            Scope::Whole if is_one_check && statement.kind == ValueKind::Known(Token::Pass) => Scope::Item,
            scope => scope,
        }
    }
}

fn is_status_heading(statement: &Statement) -> bool {
    statement.role == Role::Prose && statement.form == Form::Heading && is_status_key(statement.key)
}

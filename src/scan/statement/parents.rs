//! What the lines above a line say of it: the heading that it stands under, and the lead-in that introduces it.
//!
//! A lead-in is a line that ends with a colon, such as `When I finish, I will print:`.

use std::cell::OnceCell;
use std::rc::Rc;

use super::context::ScanContext;
use super::outline::{Outline, own_heading};
use crate::lexicon::{CITING, OTHER_TIMES, SUPPOSING};
use crate::scan::fence::starts_fence;
use crate::scan::line::Line;
use crate::sentence::bare_words;
use crate::text::{is_one_of, offset_in};
use crate::words::is_negation;

/// A lead-in with more words is a sentence, and no label.
const LABEL_WORDS: usize = 4;

#[derive(Default)]
pub struct Parent<'a> {
    /// The last line with text is a label, or a heading other than the title.
    pub is_just_above: bool,
    pub follows_diff: bool,
    /// It is under a heading such as "Previous review".
    is_in_other_time: bool,
    lead_in: Option<Rc<LeadIn<'a>>>,
}

impl Parent<'_> {
    /// Whether the line only shows a verdict, rather than giving one.
    pub fn is_in_example(&self) -> bool {
        self.is_in_other_time || self.lead_in.as_ref().is_some_and(|lead_in| lead_in.opens_example())
    }
}

/// Few have a pass under them, so its words are read only once that is asked.
struct LeadIn<'a> {
    text: &'a str,
    opens_example: OnceCell<bool>,
}

impl LeadIn<'_> {
    fn opens_example(&self) -> bool {
        *self.opens_example.get_or_init(|| supposes_or_cites(self.text))
    }
}

/// The kind of block that a lead-in introduces, which says where that block ends.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Block {
    #[default]
    NotStarted,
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
    lead_in: Option<Rc<LeadIn<'a>>>,
    block: Block,
    /// The level of the open heading that speaks of another time.
    other_time: Option<u8>,
}

impl<'a> Parents<'a> {
    pub fn next(&mut self, line: &Line<'a>, context: &ScanContext, outline: &Outline) -> Parent<'a> {
        let above = std::mem::replace(&mut self.above, line.text);
        if self.lead_in.is_some() {
            self.follow_block(line, context);
        }
        if line.text.is_empty() {
            return Parent::default();
        }
        let heading = own_heading(above, line, context);
        if let Some((text, level)) = heading {
            self.other_time = self.other_time.filter(|&open| open < level);
            if self.other_time.is_none() && bare_words(text).any(|word| is_one_of(word, OTHER_TIMES)) {
                self.other_time = Some(level);
            }
        }
        let parent = Parent {
            is_just_above: self.follows_parent,
            follows_diff: std::mem::replace(&mut self.follows_diff, line.margin.is_diff),
            is_in_other_time: self.other_time.is_some(),
            lead_in: self.lead_in.clone(),
        };
        let leads_in = line.leads_in();
        if leads_in {
            self.note_lead_in(line.body);
        }
        self.follows_parent = match heading {
            Some((text, _)) => outline.title != Some(offset_in(context.text, text)),
            None => leads_in && bare_words(line.body).nth(LABEL_WORDS).is_none(),
        };
        parent
    }

    fn follow_block(&mut self, line: &Line, context: &ScanContext) {
        let (is_blank, is_nested) = (line.text.is_empty(), line.margin.is_nested());
        match self.block {
            Block::Paragraph if is_blank => self.lead_in = None,
            _ if is_blank => {}
            Block::NotStarted if starts_fence(line.text) => self.block = Block::Fence,
            Block::NotStarted if is_nested => self.block = Block::Nested,
            Block::NotStarted => self.block = Block::Paragraph,
            Block::Nested if !is_nested => self.lead_in = None,
            Block::Fence if context.is_own_prose(line.text.trim_ascii_start()) => self.lead_in = None,
            Block::Paragraph | Block::Nested | Block::Fence => {}
        }
    }

    /// Within an example, only a lead-in that opens another example takes over.
    fn note_lead_in(&mut self, text: &'a str) {
        let new = LeadIn { text, opens_example: OnceCell::new() };
        let is_in_example = self.lead_in.as_ref().is_some_and(|open| open.opens_example());
        if !is_in_example || (self.block != Block::Fence && new.opens_example()) {
            (self.lead_in, self.block) = (Some(Rc::new(new)), Block::NotStarted);
        }
    }
}

pub fn supposes_or_cites(text: &str) -> bool {
    bare_words(text).any(|word| is_one_of(word, SUPPOSING) || is_one_of(word, CITING) || is_negation(word))
}

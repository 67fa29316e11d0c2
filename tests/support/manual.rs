//! Reads the README and the docs.

use std::fs;
use std::path::Path;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub fn pages() -> Vec<String> {
    let names = fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().file_name());
    let docs = names.map(|name| format!("docs/{}", name.display())).filter(|name| name.ends_with(".md"));
    docs.chain(["README.md".to_owned()]).collect()
}

pub fn read(page: impl AsRef<Path>) -> String {
    let path = Path::new(ROOT).join(page);
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// Each table as its rows, with the headings first, and each row as the text of its cells.
pub fn tables(page: &str) -> Vec<Vec<Vec<String>>> {
    let (text, mut tables, mut is_in_cell) = (read(page), Vec::<Vec<Vec<String>>>::new(), false);
    for event in Parser::new_ext(&text, Options::ENABLE_TABLES) {
        let row = tables.last_mut().and_then(|table| table.last_mut());
        match event {
            Event::Start(Tag::Table(_)) => tables.push(Vec::new()),
            Event::Start(Tag::TableHead | Tag::TableRow) => tables.last_mut().unwrap().push(Vec::new()),
            Event::Start(Tag::TableCell) => {
                row.unwrap().push(String::new());
                is_in_cell = true;
            }
            Event::End(TagEnd::TableCell) => is_in_cell = false,
            Event::Text(piece) | Event::Code(piece) if is_in_cell => *row.unwrap().last_mut().unwrap() += &piece,
            _ => {}
        }
    }
    tables
}

/// The script under a heading of the recipes.
#[cfg(unix)]
pub fn recipe(heading: &str) -> String {
    let page = read("docs/recipes.md");
    let (_, rest) = page.split_once(&format!("### {heading}\n")).unwrap_or_else(|| panic!("no recipe {heading:?}"));
    blocks_in(rest, "sh").remove(0)
}

pub fn code_blocks(page: &str, language: &str) -> Vec<String> {
    blocks_in(&read(page), language)
}

fn blocks_in(text: &str, language: &str) -> Vec<String> {
    let (mut events, mut blocks) = (Parser::new(text), Vec::new());
    while let Some(event) = events.next() {
        if event == Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language.into()))) {
            let pieces = events.by_ref().map_while(|event| match event {
                Event::Text(piece) => Some(piece.to_string()),
                _ => None,
            });
            blocks.push(pieces.collect());
        }
    }
    blocks
}

//! Text for an agent to examine. It is not cleaned, as a carriage return or a colour code may be the change under review.

use std::fmt::Write;
use std::io::Read;

use encoding_rs::{Encoding, UTF_8};

use super::decode::{Input, check_size, decode};
use crate::invisible;
use crate::problem::{Problem, ProblemKind};
use crate::text::with_room;

const ESCAPE_LENGTH: usize = r"\xE0".len();

pub struct Material {
    pub text: String,
    /// Some bytes were not UTF-8, and are written as in `\xE0`. U+FFFD would make two different lines look the same.
    pub has_escapes: bool,
}

impl Material {
    pub fn from_bytes(bytes: Vec<u8>, max_bytes: u64) -> Result<Self, Problem> {
        let bytes = match String::from_utf8(bytes) {
            Ok(text) => return Ok(Self { text, has_escapes: false }),
            Err(error) => error.into_bytes(),
        };
        let length: usize =
            bytes.utf8_chunks().map(|chunk| chunk.valid().len() + chunk.invalid().len() * ESCAPE_LENGTH).sum();
        check_size(length as u64, max_bytes)?;
        let mut text = with_room(length)?;
        for chunk in bytes.utf8_chunks() {
            text += chunk.valid();
            chunk.invalid().iter().try_for_each(|byte| write!(text, r"\x{byte:02X}")).expect("memory can be written");
        }
        Ok(Self { text, has_escapes: true })
    }
}

pub fn read_material(input: Input) -> Result<Material, Problem> {
    let Input { reader, max_bytes, length } = input;
    let mut bytes = Vec::new();
    if length.is_none_or(|length| length <= max_bytes) {
        let read = reader.take(max_bytes.saturating_add(1)).read_to_end(&mut bytes);
        read.map_err(Problem::cannot_read)?;
    }
    check_size(length.unwrap_or(0).max(bytes.len() as u64), max_bytes)?;
    let material = match Encoding::for_bom(&bytes) {
        Some((encoding, _)) if encoding != UTF_8 => {
            Material { text: decode(Input { reader: Box::new(&bytes[..]), max_bytes, length })?, has_escapes: false }
        }
        mark => {
            bytes.drain(..mark.map_or(0, |(_, length)| length));
            Material::from_bytes(bytes, max_bytes)?
        }
    };
    if invisible::fills(&material.text) { Err(ProblemKind::Blank.into()) } else { Ok(material) }
}

/// Whether a piece of material that has escapes may hold one of them.
pub fn holds_escape(text: &str) -> bool {
    text.split(r"\x")
        .skip(1)
        .any(|rest| matches!(rest.as_bytes(), [b'8' | b'9' | b'A'..=b'F', b'0'..=b'9' | b'A'..=b'F', ..]))
}

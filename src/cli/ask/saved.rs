//! `--save`: the output of the last try, for each part in order.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;

use crate::cli::console::Console;
use crate::cli::reports;

pub enum Saved<'a> {
    Nowhere,
    /// It grows as output arrives. An error waits for the end, so that the answer is not lost.
    File(&'a Path, File, io::Result<()>),
    /// The output of each part, to be written once. A stream cannot take back an earlier try, and parts run at once.
    Held(&'a Path, Vec<Vec<u8>>, io::Result<()>),
}

impl<'a> Saved<'a> {
    pub fn new(path: Option<&'a Path>, console: &mut Console) -> anyhow::Result<Self> {
        let Some(path) = path else { return Ok(Self::Nowhere) };
        reports::prepare(path, console, |_| Ok(()))?;
        if reports::is_stream(path, console) {
            return Ok(Self::Held(path, Vec::new(), Ok(())));
        }
        let file = File::options().append(true).open(path).with_context(|| reports::cannot_write(path))?;
        Ok(Self::File(path, file, Ok(())))
    }

    pub fn expect_parts(&mut self, count: usize) {
        match *self {
            Self::File(..) if count == 1 => {}
            Self::File(path, ..) | Self::Held(path, ..) => *self = Self::Held(path, vec![Vec::new(); count], Ok(())),
            Self::Nowhere => {}
        }
    }

    pub fn start_again(&mut self, part: usize) {
        match self {
            Self::Nowhere => {}
            Self::File(path, file, written) => *written = File::create(path).map(|emptied| *file = emptied),
            Self::Held(_, outputs, _) => outputs[part] = Vec::new(),
        }
    }

    pub fn add(&mut self, part: usize, piece: &[u8]) {
        match self {
            Self::File(_, file, written @ Ok(())) => *written = file.write_all(piece),
            Self::Held(_, outputs, written @ Ok(())) => {
                let output = &mut outputs[part];
                *written = output.try_reserve(piece.len()).map(|()| output.extend(piece)).map_err(io::Error::from);
            }
            _ => {}
        }
    }

    pub fn finish(self, console: &mut Console) -> anyhow::Result<()> {
        match self {
            Self::Nowhere => Ok(()),
            Self::Held(path, outputs, Ok(())) => reports::replace(path, console, |out| write_all(&outputs, out)),
            Self::File(path, _, written) | Self::Held(path, _, written) => {
                written.with_context(|| reports::cannot_write(path))
            }
        }
    }
}

/// The output of each part starts on a line of its own.
fn write_all(outputs: &[Vec<u8>], out: &mut impl Write) -> io::Result<()> {
    for (index, output) in outputs.iter().enumerate() {
        out.write_all(output)?;
        if index + 1 < outputs.len() && output.last().is_some_and(|&last| last != b'\n') {
            out.write_all(b"\n")?;
        }
    }
    Ok(())
}

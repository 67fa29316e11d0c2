//! `--save`: the output of the last try.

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
    /// A stream cannot take back an earlier try, so it is written once.
    Stream(&'a Path, Vec<u8>, io::Result<()>),
}

impl<'a> Saved<'a> {
    pub fn new(path: Option<&'a Path>, console: &mut Console) -> anyhow::Result<Self> {
        let Some(path) = path else { return Ok(Self::Nowhere) };
        reports::prepare(path, console, |_| Ok(()))?;
        if reports::is_stream(path, console) {
            return Ok(Self::Stream(path, Vec::new(), Ok(())));
        }
        let file = File::options().append(true).open(path).with_context(|| reports::cannot_write(path))?;
        Ok(Self::File(path, file, Ok(())))
    }

    pub fn start_again(&mut self) {
        match self {
            Self::Nowhere => {}
            Self::File(path, file, written) => *written = File::create(path).map(|emptied| *file = emptied),
            Self::Stream(_, output, written) => (*output, *written) = (Vec::new(), Ok(())),
        }
    }

    pub fn add(&mut self, piece: &[u8]) {
        match self {
            Self::File(_, file, written @ Ok(())) => *written = file.write_all(piece),
            Self::Stream(_, output, written @ Ok(())) => {
                *written = output.try_reserve(piece.len()).map(|()| output.extend(piece)).map_err(io::Error::from);
            }
            _ => {}
        }
    }

    pub fn finish(self, console: &mut Console) -> anyhow::Result<()> {
        match self {
            Self::Nowhere => Ok(()),
            Self::Stream(path, output, Ok(())) => reports::replace(path, console, |out| out.write_all(&output)),
            Self::File(path, _, written) | Self::Stream(path, _, written) => {
                written.with_context(|| reports::cannot_write(path))
            }
        }
    }
}

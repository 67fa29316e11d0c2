//! Reading, appending to and replacing files.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;

use crate::fallback::{Cause, Fallback};
use crate::text::Input;

pub fn open(path: &Path, max_bytes: u64) -> Result<Input<'static>, Fallback> {
    let unreadable = |error: io::Error| Cause::Unreadable.because(format!("cannot read {}: {error}", path.display()));
    let file =
        File::open(path).map_err(|error| unreadable(error).remedy("check that the step before this one wrote it"))?;
    Ok(Input { length: remaining_length(&file), reader: Box::new(file), max_bytes })
}

#[cfg(unix)]
pub fn stdin_length() -> Option<u64> {
    use std::os::fd::AsFd;
    remaining_length(&io::stdin().as_fd().try_clone_to_owned().ok()?.into())
}

#[cfg(not(unix))]
pub fn stdin_length() -> Option<u64> {
    None
}

fn remaining_length(mut file: &File) -> Option<u64> {
    let metadata = file.metadata().ok().filter(fs::Metadata::is_file)?;
    Some(metadata.len().saturating_sub(file.stream_position().ok()?))
}

/// Appends whole lines. `render` is told how long the file is by then.
pub fn append(path: &Path, render: impl FnOnce(usize) -> String) -> io::Result<()> {
    let mut file = File::options().create(true).append(true).open(path)?;
    let length = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
    let separator = if length > 0 && !ends_with_newline(path)? { "\n" } else { "" };
    let text = render(length.saturating_add(separator.len()));
    if text.is_empty() { Ok(()) } else { file.write_all(format!("{separator}{text}").as_bytes()) }
}

fn ends_with_newline(path: &Path) -> io::Result<bool> {
    let (mut file, mut last) = (File::open(path)?, [0]);
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut last)?;
    Ok(last == *b"\n")
}

/// Readers see the old file or the whole new one.
pub fn replace(path: &Path, write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> io::Result<()> {
    let fill = |file: File| {
        let mut out = BufWriter::new(file);
        write(&mut out).and_then(|()| out.flush())
    };
    // A rename would put a file in the place of a device or a pipe.
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return fill(File::options().write(true).open(path)?);
    }
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let nonce = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().subsec_nanos();
    let temporary = path.with_file_name(format!(".verdict-{}-{nonce}.tmp", std::process::id()));
    let file = File::create_new(&temporary)?;
    fill(file).and_then(|()| fs::rename(&temporary, &path)).inspect_err(|_| drop(fs::remove_file(&temporary)))
}

//! Reading, appending to and replacing files.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::input::Input;
use crate::problem::{Problem, ProblemKind};

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn open(path: &Path, max_bytes: u64) -> Result<Input<'static>, Problem> {
    let file = File::open(path)
        .map_err(|error| ProblemKind::CannotOpen { path: path.display().to_string(), error: error.to_string() })?;
    Ok(Input { length: remaining_length(&file), reader: Box::new(file), max_bytes })
}

/// None unless it is a regular file: opening a pipe only to ask would disturb its writer.
pub fn identity(path: &Path) -> Option<Handle> {
    if path.is_file() { Handle::from_path(path).ok() } else { None }
}

/// The file to which a standard stream is redirected.
#[cfg(any(target_os = "linux", target_os = "macos", windows))]
pub fn path_behind(stream: io::Result<Handle>) -> Option<PathBuf> {
    // Linux has a name such as `pipe:[7]` for what is no file.
    filepath::FilePath::path(stream.ok()?.as_file()).ok().filter(|path| path.is_absolute())
}

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
pub fn path_behind(_: io::Result<Handle>) -> Option<PathBuf> {
    None
}

/// Whether two paths lead to one file, which need not exist yet.
pub fn are_same(left: &Path, right: &Path) -> bool {
    let resolved = |path: &Path| {
        let path = std::path::absolute(path).ok()?;
        Some(fs::canonicalize(path.parent()?).ok()?.join(path.file_name()?))
    };
    left == right
        || resolved(left).is_some_and(|left| Some(left) == resolved(right))
        || identity(left).is_some_and(|left| Some(left) == identity(right))
}

/// A link on the way to `path` by which a checkout could aim it at any file.
pub fn link_in_current_folder(path: &Path) -> Option<&Path> {
    let here = fs::canonicalize(".").ok()?;
    let is_here = |path: &Path| fs::canonicalize(Path::new(".").join(path)).is_ok_and(|path| path.starts_with(&here));
    let mut links = path.ancestors().filter(|step| step.is_symlink() && step.parent().is_some_and(is_here));
    // A link to a folder keeps the file's name, so it is harmless if it stays in the current folder.
    links.find(|&link| !is_descriptor(path) && (link == path || !is_here(link)))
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
    let mut file = File::open(path)?;
    let mut last = [0];
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut last)?;
    Ok(last == *b"\n")
}

/// A descriptor, a pipe, a device or anything else that is no regular file.
pub fn is_stream(path: &Path) -> bool {
    is_descriptor(path) || is_windows_device(path) || (path.exists() && !path.is_file())
}

/// Such as `NUL` or a named pipe.
fn is_windows_device(path: &Path) -> bool {
    std::path::absolute(path).is_ok_and(|path| path.as_os_str().as_encoded_bytes().starts_with(br"\\.\"))
}

fn is_descriptor(path: &Path) -> bool {
    ["/dev/fd", "/dev/stdout", "/dev/stderr", "/proc"].iter().any(|start| path.starts_with(start))
}

/// A pipe or a device is not opened: its reader would take the close for the end.
pub fn check_appendable(path: &Path) -> io::Result<()> {
    if is_windows_device(path) || (path.exists() && !path.is_file() && !path.is_dir()) {
        return Ok(());
    }
    File::options().create(true).append(true).open(path).map(drop)
}

/// Readers see the old file or the whole new one. A link is written through, and a stream is written to.
///
/// An old file that cannot be replaced may hold a pass, so it is removed, or at least emptied.
pub fn replace(path: &Path, write: impl FnOnce(&mut BufWriter<&mut dyn Write>) -> io::Result<()>) -> io::Result<()> {
    if is_stream(path) || (path.is_symlink() && !path.exists()) {
        return fill(&mut File::options().create(true).append(true).open(path)?, write);
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    replace_at_once(&path, write).inspect_err(|_| {
        let _ = fs::remove_file(&path).or_else(|_| File::options().write(true).truncate(true).open(&path).map(drop));
    })
}

fn replace_at_once(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&mut dyn Write>) -> io::Result<()>,
) -> io::Result<()> {
    // `tempfile` would make a file that only its owner can read, so it is created here with the usual permissions.
    let mut temporary =
        tempfile::Builder::new().make_in(path.parent().unwrap_or(path), |path| File::create_new(path))?;
    if let Ok(old) = fs::metadata(path) {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    fill(&mut temporary, write)?;
    temporary.persist(path).map(drop).map_err(io::Error::from)
}

pub fn fill(
    stream: &mut dyn Write,
    write: impl FnOnce(&mut BufWriter<&mut dyn Write>) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::new(stream);
    write(&mut out).and_then(|()| out.flush())
}

//! The private copy of a folder that `--allow-read` lets the agent read. It holds only what is known to be safe.

mod files;
mod paths;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, ensure};
use files::Listing;

use crate::process::Supervisor;

pub struct SourceCopy {
    /// Both are absolute paths with no links, in the form that other programs take: on Windows, without `\\?\`.
    pub path: PathBuf,
    pub original: PathBuf,
    pub file_count: usize,
}

/// The absolute path of a folder that may be copied.
pub fn check_folder(folder: &Path) -> anyhow::Result<PathBuf> {
    let refusal = format!("the agent cannot be let into {}", folder.display());
    let folder = folder.canonicalize().context(refusal.clone())?;
    ensure!(folder.is_dir(), "{refusal}, which is not a folder");
    ensure!(folder.iter().all(|name| !name.eq_ignore_ascii_case(".git")), "{refusal}, which is part of .git");
    let home = env::home_dir().and_then(|home| home.canonicalize().ok());
    ensure!(
        folder.parent().is_some() && home.is_none_or(|home| !home.starts_with(&folder)),
        "{refusal}, which is your home folder or holds it; name a smaller folder"
    );
    Ok(folder)
}

impl SourceCopy {
    /// `original` comes from `check_folder`. The supervisor removes the copy when its work ends.
    pub fn of(original: &Path, logins: &[PathBuf], supervisor: &Supervisor) -> anyhow::Result<Self> {
        let listing = Listing::of(original, logins, supervisor)?;
        let usual = dunce::simplified(original);
        let path = supervisor
            .private_folder(|copy| fill(copy, original, &listing, supervisor))
            .and_then(dunce::canonicalize)
            .with_context(|| format!("cannot copy {} for the agent", usual.display()))?;
        Ok(Self { path, original: usual.to_owned(), file_count: listing.files.len() })
    }
}

fn fill(copy: &Path, original: &Path, listing: &Listing, supervisor: &Supervisor) -> io::Result<()> {
    let mut last_folder = None;
    for file in &listing.files {
        supervisor.may_go_on()?;
        if file.parent() != last_folder {
            last_folder = file.parent();
            fs::create_dir_all(copy.join(last_folder.unwrap_or(Path::new(""))))?;
        }
        files::unless_out_of_reach(fs::copy(original.join(file), copy.join(file)))?;
    }
    Ok(())
}

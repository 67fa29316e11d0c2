//! The diff of a file in UTF-16, which git takes for binary.

use std::fs;
use std::path::PathBuf;

use super::content::{new_side, old_side, utf_16};
use super::git::Git;
use crate::diff::{Diff, File, NOTE_MARK, quote};
use crate::input::Material;
use crate::problem::Problem;

pub struct Decoder<'a> {
    git: &'a Git<'a>,
    /// Where the decoded sides are written for git.
    folder: Option<PathBuf>,
}

impl<'a> Decoder<'a> {
    pub fn new(git: &'a Git<'a>) -> Self {
        Self { git, folder: None }
    }

    /// None if a side only opens as UTF-16 does.
    pub fn diff(&mut self, file: &File) -> Result<Option<Material>, Problem> {
        let max_bytes = self.git.supervisor.limits.max_bytes;
        let folder = match &mut self.folder {
            Some(folder) => folder,
            none => none.insert(self.git.supervisor.private_folder(|_| Ok(())).map_err(Problem::cannot_read)?),
        };
        let mut encodings = Vec::new();
        for (name, bytes) in
            [("old", old_side(file, max_bytes, self.git)?), ("new", new_side(file, max_bytes, self.git)?)]
        {
            let encoding = utf_16(&bytes);
            if !bytes.is_empty() {
                encodings
                    .push(format!("the {name} text is {}", encoding.map_or("not UTF-16", |encoding| encoding.name())));
            }
            let decoded = encoding.map(|encoding| encoding.decode_with_bom_removal(&bytes));
            if bytes.len() as u64 > max_bytes
                || decoded.as_ref().is_some_and(|(text, is_damaged)| *is_damaged || text.contains('\0'))
            {
                return Ok(None);
            }
            fs::write(folder.join(name), decoded.as_ref().map_or(&bytes[..], |(text, _)| text.as_bytes()))
                .map_err(Problem::cannot_read)?;
        }
        let shown = self.git.diff_of_files(folder)?;
        let hunks = Diff::parse(&shown.text)?.map_or("", |diff| diff.files[0].body);
        let text = header(file, &encodings.join(", and "), !hunks.is_empty()) + hunks;
        Ok(Some(Material { text, has_escapes: shown.has_escapes }))
    }
}

fn header(file: &File, encodings: &str, has_hunks: bool) -> String {
    let is_kept = |line: &&str| !["Binary files ", "--- ", "+++ "].iter().any(|start| line.starts_with(start));
    let mut header: String = file.header.split_inclusive('\n').filter(is_kept).collect();
    header += &format!("{NOTE_MARK}is shown decoded: {encodings}.)\n");
    if has_hunks {
        let name = |is_absent: bool, prefix, path| if is_absent { "/dev/null".to_owned() } else { quote(prefix, path) };
        header += &format!(
            "--- {}\n+++ {}\n",
            name(file.is_new, "a/", &file.old_path),
            name(file.is_deleted, "b/", &file.path)
        );
    }
    header
}

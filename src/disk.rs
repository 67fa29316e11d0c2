//! Which paths from the input may be looked for on disk.

use std::path::{Component, Path, Prefix};

/// On Windows, a mere look at `//host/share` would send that host the user's login, and `SECRET/..` is dropped unseen.
pub fn is_plain_path(path: &Path) -> bool {
    path.components().all(|step| match step {
        Component::Normal(_) | Component::CurDir => true,
        Component::RootDir => path.is_absolute(),
        Component::Prefix(prefix) => matches!(prefix.kind(), Prefix::Disk(_)),
        Component::ParentDir => false,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_path_stays_on_this_machine() {
        assert!(["a.py", "./src/a.py", "C:/src/a.py"].iter().all(|path| is_plain_path(Path::new(path))));
        assert!(!is_plain_path(Path::new("key/../a.py")));
        for path in ["//host/share/a", r"\\host\share\a", r"\\?\UNC\host\share\a", r"\??\UNC\host\a", r"\\.\pipe\a"] {
            assert_eq!(is_plain_path(Path::new(path)), cfg!(unix), "{path}");
        }
    }
}

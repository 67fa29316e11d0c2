//! The ways in which a change could steer a path that the caller names.

use std::path::{self, Path, PathBuf};

/// Each link that opening `path` goes through, by a path that has no other link.
pub fn links_on_way(path: &Path) -> Vec<PathBuf> {
    let mut links = Vec::new();
    if let Ok(path) = path::absolute(path) {
        add_links_on_way(&path, &mut links);
    }
    links
}

fn add_links_on_way(path: &Path, links: &mut Vec<PathBuf>) {
    // With a final `/`, a link to a folder would not show as a link.
    let path = PathBuf::from_iter(path.components());
    for step in path.ancestors() {
        if let (Ok(target), Some(parent), Some(name)) = (step.read_link(), step.parent(), step.file_name())
            && let Ok(parent) = parent.canonicalize()
            && !links.contains(&parent.join(name))
        {
            links.push(parent.join(name));
            add_links_on_way(&parent.join(target), links);
        }
    }
}

/// Whether a change could bring files to `path`, which need not exist, or to a link on the way there.
pub fn is_in_working_tree(path: &Path, root: &Path) -> bool {
    let Ok(root) = root.canonicalize() else { return false };
    let Ok(path) = path::absolute(path) else { return false };
    // git checks nothing out into `.git`.
    let is_inside = |place: PathBuf| place.strip_prefix(&root).is_ok_and(|inside| !inside.starts_with(".git"));
    let nearest_that_exists = path.ancestors().find_map(|step| step.canonicalize().ok());
    nearest_that_exists.into_iter().chain(links_on_way(&path)).any(is_inside)
}

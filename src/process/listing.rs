//! The processes that are running. `sysinfo` would list them on every system, but it slows the start of every command.

pub struct Listed {
    pub pid: i32,
    pub parent: i32,
    /// Its environment has one of the variables that were asked for.
    pub is_marked: bool,
}

/// Many containers have no `ps`.
#[cfg(target_os = "linux")]
pub fn live_processes(marks: &[&str]) -> Vec<Listed> {
    let listed = |process: procfs::process::Process| {
        let stat = process.stat().ok().filter(|stat| !matches!(stat.state, 'Z' | 'X'))?;
        let is_marked = process
            .environ()
            .is_ok_and(|variables| marks.iter().any(|mark| variables.contains_key(std::ffi::OsStr::new(mark))));
        Some(Listed { pid: stat.pid, parent: stat.ppid, is_marked })
    };
    procfs::process::all_processes().into_iter().flatten().flatten().filter_map(listed).collect()
}

#[cfg(not(target_os = "linux"))]
pub use from_ps as live_processes;

#[cfg(any(test, not(target_os = "linux")))]
pub fn from_ps(marks: &[&str]) -> Vec<Listed> {
    let columns = ["pid=", "ppid=", "state=", "command="].map(|column| ["-o", column]);
    let table = std::process::Command::new("ps").arg("axeww").args(columns.as_flattened()).output();
    let listed = |line: &str| {
        let mut words = line.split_whitespace();
        let pid = words.next()?.parse().ok()?;
        let parent = words.next()?.parse().ok()?;
        let is_live = !words.next()?.starts_with('Z');
        is_live.then(|| Listed {
            pid,
            parent,
            is_marked: words.any(|word| word.strip_suffix("=1").is_some_and(|name| marks.contains(&name))),
        })
    };
    String::from_utf8_lossy(&table.map(|table| table.stdout).unwrap_or_default()).lines().filter_map(listed).collect()
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::process::{Command, Stdio};

    use super::*;

    #[test]
    fn both_listings_find_a_marked_child() {
        let mark = format!("MARK_{}", std::process::id());
        let mut child =
            Command::new("cat").env(&mark, "1").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(b"a").unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        for all in [live_processes(&[&mark]), from_ps(&[&mark])] {
            let marked = all.iter().filter(|process| process.is_marked).map(|process| (process.pid, process.parent));
            assert_eq!(marked.collect::<Vec<_>>(), [(child.id() as i32, std::process::id() as i32)]);
        }
        child.wait().unwrap();
    }
}

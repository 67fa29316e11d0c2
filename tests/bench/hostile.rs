//! Repeats each fragment to 0.4 MB and to 4 MB, and runs every command on it with little memory. A few inputs aim at one command.

#[path = "../support/fragments.rs"]
mod fragments;

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const SIZES: [usize; 2] = [400_000, 4_000_000];
const MOST_SECONDS: f64 = 3.0;
const MOST_GROWTH: f64 = 15.0;
const LONGEST_WARNING: usize = 600;

const COMMANDS: [&str; 12] = [
    "extract-json",
    "extract-json --repair --pick last",
    "extract-field --field verdict",
    "normalise-verdict",
    "load-verdict",
    "test-condition a==1",
    "load-findings --repair --json",
    "gate",
    "gate --prose --output a --json --pass-if a>0",
    "choose --prose --one-of PASS,FAILED",
    "extract-json --array --repair",
    "gate --repair --line VERDICT --tag promise --at-end --require a==1 --forbid-text XYZ",
];

/// What a fragment is repeated between: nothing, an object, a string and a list of findings.
const FRAMES: [(&str, &str); 4] =
    [("", ""), ("{\"a\":1,", "\"b\":1}"), ("{\"verdict\":\"", "\"}"), ("{\"findings\":[", "{}]}")];

/// A command, and an input of about a given size that is made to hurt it.
type Aimed = (&'static str, fn(usize) -> Vec<u8>);

const AIMED: [Aimed; 15] = [
    ("gate --repair --line VERDICT --tag verdict", |size| r#""verdict":"#.repeat(size / 10).into()),
    ("gate --prose --pass-if Score>7", |size| format!("Score: 9 {}\n", "a, ".repeat(300)).repeat(size / 910).into()),
    ("gate --prose --pass-if (Score>7)and(Risk=='low')", |size| {
        format!("Risk: low{}\n{}", "*".repeat(size / 2), "Score: 8             \n".repeat(size / 44)).into()
    }),
    ("gate", |size| format!("x verdict:{:210}", "").repeat(size / 220).into()),
    ("gate --allow-insufficient=no-json", |size| "- a: merge merged\n".repeat(size / 18).into()),
    ("gate --allow-insufficient=no-json", |size| "a:".repeat(size / 2).into()),
    ("gate --allow-insufficient=no-json", |size| r#"So "a\"b\\\"c\\\\n\\\"\"" "#.repeat(size / 26).into()),
    ("gate --nonce 7f3a9c21", |size| {
        format!(r#"So {{"a":x {{"nonce":"7f3a9c21"}}}}{:150}"#, "").repeat(size / 180).into()
    }),
    ("gate --gitlab-report /dev/null", |size| findings_under(&"a\\\\".repeat(size / 6), size / 2)),
    ("gate --gitlab-report /dev/null", |size| findings_under(&"a\\\\".repeat(340), size)),
    ("gate --nonce 7f3a9c21 --repair", |size| r#","nonce":"7f3a9c21""#.repeat(size / 19).into()),
    ("gate --nonce 7f3a9c21 --repair", |size| r#"{"nonce":"7f3a9c21","a":"#.repeat(size / 24).into()),
    ("gate --nonce 7f3a9c21 --repair", |size| format!(r#"{{"nonce":"7f3a9c21",x}}{:40}"#, "").repeat(size / 62).into()),
    ("gate --explain --summary /dev/null", |size| {
        invalid(r#"{"findings":[{"severity":"high","message":"\n"#, size, "\"}]}")
    }),
    ("gate --forbid-text XYZ --json --output a --pick last", |size| {
        invalid(r#"{"a":"\n"#, size, r#""} {"verdict":"PASS"}"#)
    }),
];

fn findings_under(path: &str, size: usize) -> Vec<u8> {
    let finding = r#"{"severity":"low","message":"one of very many"},"#;
    format!(r#"{{"path":"{path}","findings":[{}{{}}]}}"#, finding.repeat(size / finding.len())).into()
}

/// Invalid bytes triple when they are decoded, so one copy too many shows only on a larger input.
fn invalid(start: &str, size: usize, end: &str) -> Vec<u8> {
    [start.as_bytes(), &vec![0xff; size * 25 / 4], end.as_bytes()].concat()
}

#[derive(Default)]
struct Worst {
    slowest: (f64, String),
    steepest: (f64, String),
    runs: usize,
    misses: usize,
}

impl Worst {
    fn note(&mut self, name: String, measured: Result<(f64, f64), String>) {
        self.runs += 1;
        let Ok((seconds, growth)) = measured.inspect_err(|problem| println!("MISSED {name}: {problem}")) else {
            self.misses += 1;
            return;
        };
        if seconds > self.slowest.0 {
            self.slowest = (seconds, name.clone());
        }
        if growth > self.steepest.0 {
            self.steepest = (growth, name);
        }
    }
}

/// Prints whatever misses a limit, and the worst figures. Says whether every limit held.
pub fn run(verdict: &str, file: &Path, only_aimed: bool) -> bool {
    let (files, mut worst) = (SIZES.map(|size| file.with_extension(size.to_string())), Worst::default());
    let write = |make: &dyn Fn(usize) -> Vec<u8>| {
        files.iter().zip(SIZES).for_each(|(file, size)| fs::write(file, make(size)).expect("room for the input"));
    };
    for (command, make) in AIMED {
        write(&make);
        worst.note(format!("{command} on its own input"), measure(verdict, command, &files));
    }
    for (fragment, (start, end)) in
        fragments::FRAGMENTS.iter().filter(|_| !only_aimed).flat_map(|fragment| FRAMES.map(|frame| (fragment, frame)))
    {
        write(&|size| [start, &fragment.repeat(size / fragment.len()), end].concat().into());
        for command in COMMANDS {
            worst.note(format!("{command} on {start}{fragment:?}{end}"), measure(verdict, command, &files));
        }
    }
    println!("{} pairs of runs, {} missed a limit", worst.runs, worst.misses);
    println!("slowest: {:.2} s, {}", worst.slowest.0, worst.slowest.1);
    println!("most growth for ten times the input: {:.1} x, {}", worst.steepest.0, worst.steepest.1);
    worst.misses == 0
}

/// The time on the large input, and its ratio to the time on the small one. A miss is tried again, as it may be noise.
fn measure(verdict: &str, command: &str, files: &[impl AsRef<Path>; 2]) -> Result<(f64, f64), String> {
    let (mut small, mut large) = (f64::MAX, f64::MAX);
    for _ in 0..4 {
        small = small.min(time(verdict, command, files[0].as_ref())?);
        large = large.min(time(verdict, command, files[1].as_ref())?);
        if large < MOST_SECONDS && large / small <= MOST_GROWTH {
            return Ok((large, large / small));
        }
    }
    Err(format!("{small:.3} s, then {large:.3} s"))
}

fn time(verdict: &str, command: &str, file: &Path) -> Result<f64, String> {
    let start = Instant::now();
    let output = Command::new("sh")
        .args(["-c", "ulimit -v 400000; ulimit -t 10; exec time --quiet --format %M --output \"$0\" \"$@\""])
        .arg(file.with_extension("peak"))
        .arg(verdict)
        .args(command.split(' '))
        .stdin(File::open(file).expect("the input"))
        .output()
        .expect("a shell");
    let seconds = start.elapsed().as_secs_f64();
    let lines = |bytes: &[u8]| memchr::memchr_iter(b'\n', bytes).count();
    let is_calm = matches!(output.status.code(), Some(0 | 1 | 3)) && lines(&output.stdout) == 1;
    let peak = fs::read_to_string(file.with_extension("peak"))
        .ok()
        .and_then(|peak| peak.trim().parse().ok())
        .unwrap_or(u64::MAX);
    // The promise is four times the input plus 20 MB; a small input may take as much as a large one.
    let size = fs::metadata(file).expect("the input").len().max(SIZES[1] as u64);
    let is_brief =
        command.contains("--explain") || (lines(&output.stderr) <= 1 && output.stderr.len() <= LONGEST_WARNING);
    if is_calm && is_brief && peak <= (4 * size + 20_000_000) / 1024 {
        return Ok(seconds);
    }
    Err(format!("{}, {peak} KB, {} bytes of warning", output.status, output.stderr.len()))
}

//! Repeats each fragment to 0.4 MB and to 4 MB, and runs every command on it with little memory.

#[path = "../support/fragments.rs"]
mod fragments;

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const SIZES: [usize; 2] = [400_000, 4_000_000];
const MOST_SECONDS: f64 = 3.0;
const MOST_GROWTH: f64 = 15.0;
/// The promise: four times the input plus 16 MB.
const MOST_KILOBYTES: usize = (4 * SIZES[1] + 16_000_000) / 1024;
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

/// Prints whatever misses a limit, and the worst figures. Says whether every limit held.
pub fn run(verdict: &str, file: &Path) -> bool {
    let files = SIZES.map(|size| file.with_extension(size.to_string()));
    let (mut slowest, mut steepest) = ((0.0, String::new()), (0.0, String::new()));
    let (mut runs, mut misses) = (0, 0);
    for (fragment, (start, end)) in
        fragments::FRAGMENTS.iter().flat_map(|fragment| FRAMES.map(|frame| (fragment, frame)))
    {
        for (file, size) in files.iter().zip(SIZES) {
            fs::write(file, [start, &fragment.repeat(size / fragment.len()), end].concat())
                .expect("room for the input");
        }
        for command in COMMANDS {
            let name = format!("{command} on {start}{fragment:?}{end}");
            runs += 1;
            match measure(verdict, command, &files) {
                Ok((seconds, growth)) => {
                    slowest = if seconds > slowest.0 { (seconds, name.clone()) } else { slowest };
                    steepest = if growth > steepest.0 { (growth, name) } else { steepest };
                }
                Err(problem) => {
                    misses += 1;
                    println!("MISSED {name}: {problem}");
                }
            }
        }
    }
    println!("{runs} pairs of runs, {misses} missed a limit");
    println!("slowest at 4 MB: {:.2} s, {}", slowest.0, slowest.1);
    println!("most growth for ten times the input: {:.1} x, {}", steepest.0, steepest.1);
    misses == 0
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
        .unwrap_or(usize::MAX);
    if is_calm && peak <= MOST_KILOBYTES && lines(&output.stderr) <= 1 && output.stderr.len() <= LONGEST_WARNING {
        return Ok(seconds);
    }
    Err(format!("{}, {peak} KB, {} bytes of warning", output.status, output.stderr.len()))
}

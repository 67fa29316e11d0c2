//! Whole processes, timed in turn within one run, with the file on standard input. Start it with `tests/bench/run`.

mod change;
mod each;
mod hostile;
mod inputs;
mod process;

use std::path::Path;
use std::process::ExitCode;

use process::{Contender, time_in_turns};

const PASS: &str = "WORK_VERIFIED";
const LARGE: usize = 60_000_000;
/// Peak memory on a large input, as a multiple of its size.
const MOST_MEMORY: f64 = 1.35;
/// jq cannot find JSON in prose; this is its cost to read it as text and search it once.
const SEARCH: [&str; 2] = ["-Rs", r#"test("PASS")"#];
const SELECT: [&str; 2] = ["-r", ".verdict"];
const SELECT_RESULT: [&str; 2] = ["-r", r#"select(.type == "result") | .result | fromjson | .verdict"#];

struct Scenario {
    name: &'static str,
    make: fn(usize) -> String,
    size: usize,
    rounds: usize,
    /// What `gate` is given.
    options: &'static [&'static str],
    /// It times `ask` in place of `gate`.
    asks: bool,
    /// How jq and jaq read it.
    peer: [&'static str; 2],
    /// The most that a contender may take, as a multiple of `cat`'s time or, on a large input, of jq's.
    guards: &'static [(&'static str, f64)],
}

fn scenarios() -> [Scenario; 8] {
    let large = |name, make, peer, guards| Scenario {
        name,
        make,
        size: LARGE,
        rounds: 11,
        options: &[],
        asks: false,
        peer,
        guards,
    };
    let small = |name, make, size, guards| Scenario { size, rounds: 2_000, ..large(name, make, SEARCH, guards) };
    [
        small("2 KB reply", inputs::prose as fn(usize) -> String, 2_000, &[("gate", 1.25), ("gate, static", 0.95)][..]),
        Scenario { options: &["--prose"], ..small("50 KB Markdown review", inputs::review, 50_000, &[("gate", 1.8)]) },
        Scenario { asks: true, ..small("2 KB saved answer", inputs::with_nonce, 2_000, &[("ask", 3.5)]) },
        large("60 MB of prose and code", inputs::prose, SEARCH, &[("gate", 0.6)]),
        large("60 MB object of small records", inputs::records, SELECT, &[("gate", 0.3)]),
        large("60 MB object of one string", inputs::one_string, SELECT, &[("gate", 0.3)]),
        large("60 MB object of many keys", inputs::many_keys, SELECT, &[("gate", 0.3)]),
        large("60 MB Claude Code stream", inputs::claude_stream, SELECT_RESULT, &[("gate", 0.35)]),
    ]
}

fn main() -> ExitCode {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let file = folder.path().join("input");
    let builds = ["VERDICT_PLAIN", "VERDICT_STATIC"].map(|name| {
        install(&std::env::var(name).expect("start the benchmark with tests/bench/run"), &folder.path().join(name))
    });
    let is_met = if std::env::args().any(|arg| arg == "hostile" || arg == "aimed") {
        hostile::run(&builds[0], &file, std::env::args().any(|arg| arg == "aimed"))
    } else {
        let jq = Contender::new("jq", &[&["jq", "--version"]], None).output(Path::new("/dev/null"));
        assert!(jq.as_str() >= "jq-1.8", "{jq} is much slower than jq 1.8, and would flatter the figures");
        println!("{jq}, {}", Contender::new("jaq", &[&["jaq", "--version"]], None).output(Path::new("/dev/null")));
        let only = std::env::args().skip(1).find(|arg| !arg.starts_with('-')).unwrap_or_default();
        let mut all_hold = true;
        for scenario in scenarios().iter().filter(|scenario| scenario.name.contains(&only)) {
            all_hold &= measure(scenario, &builds, &file);
        }
        if each::NAME.contains(&only) {
            all_hold &= each::measure(&builds[0], folder.path());
        }
        if change::NAME.contains(&only) {
            all_hold &= change::measure(&builds[0], folder.path());
        }
        all_hold
    };
    if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// The peers are installed files. The linker's own output is cached in smaller pages, and starts a tenth slower than a copy.
fn install(build: &str, path: &Path) -> String {
    std::fs::copy(build, path).expect("room for the binary");
    path.display().to_string()
}

/// The baseline comes first in each heat. The other peers have a heat of their own: they share `cat`'s libraries, and
/// would keep those in the processor's caches while they push `gate` out.
fn heats(scenario: &Scenario, [plain, static_binary]: &[String; 2], file: &Path) -> Vec<Vec<Contender>> {
    if scenario.asks {
        let (cat, saved) = (process::find_program("cat").display().to_string(), file.display().to_string());
        let ask = [plain, "ask", "--nonce", inputs::NONCE, "Review this", "--", &cat, &saved];
        return vec![vec![Contender::new("cat", &[&[&cat, &saved]], None), Contender::new("ask", &[&ask], Some(PASS))]];
    }
    let gate =
        |name, binary: &str| Contender::new(name, &[&[&[binary, "gate"], scenario.options].concat()], Some(PASS));
    let [option, filter] = scenario.peer;
    let peer = |name| {
        Contender::new(name, &[&[name, option, filter]], Some(if scenario.peer == SEARCH { "true" } else { "PASS" }))
    };
    if scenario.size == LARGE {
        return vec![vec![peer("jq"), gate("gate", plain), gate("gate, static", static_binary)]];
    }
    let cat = || Contender::new("cat", &[&["cat"]], None);
    let pipe: [&[&str]; 3] =
        [&[plain, "extract-json"], &[plain, "extract-field", "--field", "verdict"], &[plain, "normalise-verdict"]];
    let mut peers = vec![cat(), peer("jq"), peer("jaq")];
    peers.extend(scenario.options.is_empty().then(|| Contender::new("three filters", &pipe, Some(PASS))));
    vec![vec![cat(), gate("gate", plain), gate("gate, static", static_binary)], peers]
}

/// Prints one table, and says whether its guards hold.
fn measure(scenario: &Scenario, builds: &[String; 2], file: &Path) -> bool {
    let input = (scenario.make)(scenario.size);
    std::fs::write(file, &input).expect("room for the input");
    println!("\n{} ({} bytes, median of {})", scenario.name, input.len(), scenario.rounds);
    let mut all_hold = true;
    for heat in heats(scenario, builds, file) {
        let medians = time_in_turns(&heat, scenario.rounds, file);
        for (contender, median) in heat.iter().zip(&medians) {
            let (ratio, peak) = (median / medians[0], contender.peak_bytes(file));
            let mut notes = String::new();
            if let Some((_, guard)) = scenario.guards.iter().find(|(name, _)| *name == contender.name) {
                let holds = ratio <= *guard && (scenario.size < LARGE || peak <= MOST_MEMORY * input.len() as f64);
                notes = format!("  guard {guard}: {}", if holds { "holds" } else { "BROKEN" });
                all_hold &= holds;
            }
            let (name, baseline) = (contender.name, heat[0].name);
            println!("  {name:14} {:9.3} ms {ratio:8.3} x {baseline:4} {:7.1} MB{notes}", median * 1e3, peak / 1e6);
        }
    }
    all_hold
}

//! Whole processes, timed in turn within one run, with the file on standard input. Start it with `tests/bench/run`.

mod hostile;
mod inputs;
mod process;

use std::path::Path;
use std::process::ExitCode;

use process::Contender;

const VERDICT: &str = env!("CARGO_BIN_EXE_verdict");
const PASS: &str = "WORK_VERIFIED";
const LARGE: usize = 60_000_000;
/// Peak memory on a large input, as a multiple of its size.
const MOST_MEMORY: f64 = 1.3;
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
    /// How jq and jaq read it.
    peer: [&'static str; 2],
    baseline: &'static str,
    /// The most that `gate` and its static build may take, as multiples of the baseline.
    targets: &'static [f64],
}

fn scenarios() -> [Scenario; 7] {
    let large = |name, make, peer, targets| Scenario {
        name,
        make,
        size: LARGE,
        rounds: 11,
        options: &[],
        peer,
        baseline: "jq",
        targets,
    };
    let small = |name, make, size, targets| Scenario {
        size,
        rounds: 2_000,
        baseline: "cat",
        ..large(name, make, SEARCH, targets)
    };
    [
        small("2 KB reply", inputs::prose as fn(usize) -> String, 2_000, &[1.2, 0.9][..]),
        Scenario { options: &["--prose"], ..small("50 KB Markdown review", inputs::review, 50_000, &[1.6]) },
        large("60 MB of prose and code", inputs::prose, SEARCH, &[0.6]),
        large("60 MB object of small records", inputs::records, SELECT, &[0.3]),
        large("60 MB object of one string", inputs::one_string, SELECT, &[0.3]),
        large("60 MB object of many keys", inputs::many_keys, SELECT, &[0.3]),
        large("60 MB Claude Code stream", inputs::claude_stream, SELECT_RESULT, &[0.35]),
    ]
}

fn main() -> ExitCode {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let file = folder.path().join("input");
    let is_met = if std::env::args().any(|arg| arg == "hostile") {
        hostile::run(VERDICT, &file)
    } else {
        let jq = Contender::new("jq", &[&["jq", "--version"]], None).output(Path::new("/dev/null"));
        assert!(jq.as_str() >= "jq-1.8", "{jq} is much slower than jq 1.8, and would flatter the figures");
        println!("{jq}, {}", Contender::new("jaq", &[&["jaq", "--version"]], None).output(Path::new("/dev/null")));
        let static_build = std::env::var("VERDICT_STATIC").expect("start the benchmark with tests/bench/run");
        let builds = [("plain", VERDICT), ("static", &static_build)]
            .map(|(name, build)| install(build, &folder.path().join(name)));
        let only = std::env::args().skip(1).find(|arg| !arg.starts_with('-')).unwrap_or_default();
        scenarios()
            .iter()
            .filter(|scenario| scenario.name.contains(&only) && !measure(scenario, &builds, &file))
            .count()
            == 0
    };
    if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// The peers are installed files. The linker's own output is cached in smaller pages, and starts a tenth slower than a copy.
fn install(build: &str, path: &Path) -> String {
    std::fs::copy(build, path).expect("room for the binary");
    path.display().to_string()
}

fn contenders(scenario: &Scenario, [plain, static_binary]: &[String; 2]) -> Vec<Contender> {
    let from = if scenario.peer == SELECT_RESULT { "claude-code" } else { "text" };
    let pipe: [&[&str]; 3] = [
        &[plain, "extract-json", "--from", from],
        &[plain, "extract-field", "--field", "verdict"],
        &[plain, "normalise-verdict"],
    ];
    let gate =
        |name, binary: &str| Contender::new(name, &[&[&[binary, "gate"], scenario.options].concat()], Some(PASS));
    let [option, filter] = scenario.peer;
    let peer = |name| {
        Contender::new(name, &[&[name, option, filter]], Some(if scenario.peer == SEARCH { "true" } else { "PASS" }))
    };
    let mut all = vec![
        gate("gate", plain),
        gate("gate, static", static_binary),
        Contender::new("cat", &[&["cat"]], None),
        peer("jq"),
        peer("jaq"),
    ];
    all.extend(scenario.options.is_empty().then(|| Contender::new("three filters", &pipe, Some(PASS))));
    all
}

/// Prints one table, and says whether its targets were met.
fn measure(scenario: &Scenario, builds: &[String; 2], file: &Path) -> bool {
    let input = (scenario.make)(scenario.size);
    std::fs::write(file, &input).expect("room for the input");
    let contenders = contenders(scenario, builds);
    contenders.iter().for_each(|contender| contender.check_answer(file));
    let mut times = vec![Vec::new(); contenders.len()];
    let mut order: Vec<usize> = (0..contenders.len()).collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..scenario.rounds {
        // Whoever runs after a large peer finds cold caches, so the order changes.
        random.shuffle(&mut order);
        order.iter().for_each(|&index| times[index].push(contenders[index].time(file)));
    }
    let medians: Vec<f64> = times.into_iter().map(process::median).collect();
    let baseline =
        medians[contenders.iter().position(|contender| contender.name == scenario.baseline).expect("a known baseline")];

    println!("\n{} ({} bytes, median of {})", scenario.name, input.len(), scenario.rounds);
    let mut is_met = true;
    for (index, (contender, median)) in contenders.iter().zip(medians).enumerate() {
        let (ratio, peak) = (median / baseline, contender.peak_bytes(file));
        let mut notes = String::new();
        if let Some(&target) = scenario.targets.get(index) {
            let holds = ratio <= target && (scenario.size < LARGE || peak <= MOST_MEMORY * input.len() as f64);
            notes = format!("  target {target}: {}", if holds { "met" } else { "MISSED" });
            is_met &= holds;
        }
        println!(
            "  {:14} {:9.3} ms {ratio:8.3} x {:4} {:7.1} MB{notes}",
            contender.name,
            median * 1e3,
            scenario.baseline,
            peak / 1e6
        );
    }
    is_met
}

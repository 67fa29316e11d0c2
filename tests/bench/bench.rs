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
const SELECT_RESULT: &str = r#"select(.type == "result") | .result | fromjson | .verdict"#;

struct Scenario {
    name: &'static str,
    make: fn(usize) -> String,
    size: usize,
    rounds: usize,
    /// How jq and jaq read it, if they can.
    filter: Option<&'static str>,
    baseline: &'static str,
    /// The most that `gate` and its static build may take, as multiples of the baseline.
    targets: &'static [f64],
}

fn scenarios() -> [Scenario; 6] {
    let large = |name, make, filter, baseline, targets| Scenario {
        name,
        make,
        size: LARGE,
        rounds: 21,
        filter,
        baseline,
        targets,
    };
    [
        Scenario {
            size: 2_000,
            rounds: 2_000,
            ..large("2 KB reply", inputs::prose as fn(usize) -> String, None, "cat", &[1.15, 0.9][..])
        },
        large("60 MB of prose and code", inputs::prose, None, "cat", &[6.0]),
        large("60 MB object of small records", inputs::records, Some(".verdict"), "jq", &[0.1]),
        large("60 MB object of one string", inputs::one_string, Some(".verdict"), "jq", &[0.1]),
        large("60 MB object of many keys", inputs::many_keys, Some(".verdict"), "jq", &[0.1]),
        large("60 MB Claude Code stream", inputs::claude_stream, Some(SELECT_RESULT), "jq", &[0.25]),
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
        scenarios().iter().filter(|scenario| !measure(scenario, &builds, &file)).count() == 0
    };
    if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// The peers are installed files. The linker's own output is cached in smaller pages, and starts a tenth slower than a copy.
fn install(build: &str, path: &Path) -> String {
    std::fs::copy(build, path).expect("room for the binary");
    path.display().to_string()
}

fn contenders(scenario: &Scenario, [plain, static_binary]: &[String; 2]) -> Vec<Contender> {
    let from = if scenario.filter == Some(SELECT_RESULT) { "claude-code" } else { "text" };
    let pipe: [&[&str]; 3] = [
        &[plain, "extract-json", "--from", from],
        &[plain, "extract-field", "--field", "verdict"],
        &[plain, "normalise-verdict"],
    ];
    let mut all = vec![
        Contender::new("gate", &[&[plain, "gate"]], Some(PASS)),
        Contender::new("gate, static", &[&[static_binary, "gate"]], Some(PASS)),
        Contender::new("three filters", &pipe, Some(PASS)),
        Contender::new("cat", &[&["cat"]], None),
    ];
    for peer in ["jq", "jaq"] {
        all.push(match scenario.filter {
            Some(filter) => Contender::new(peer, &[&[peer, "-r", filter]], Some("PASS")),
            // They cannot find JSON in prose; this is their cost to read it as text and search it once.
            None => Contender::new(peer, &[&[peer, "-Rs", r#"contains("PASS")"#]], Some("true")),
        });
    }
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
            let holds = ratio <= target && (scenario.size < LARGE || peak <= 1.2 * input.len() as f64);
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

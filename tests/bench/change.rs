//! `ask --diff` on large changes, in a real repository.

use std::path::Path;
use std::process::Command;

use crate::inputs::NONCE;
use crate::process::{Contender, median, time_in_turns};

pub const NAME: &str = "a change from git";
const ROUNDS: usize = 11;
/// Each tag is a change of its own since `base`.
const SETUP: &str = r#"set -e; git init -q .; git config user.name bench; git config user.email bench@localhost
    save() { git add -A; git commit -q --allow-empty -m "$1"; git tag "$1"; git checkout -q --detach base; }
    files() { for name in $(seq "$1"); do seq -f "row_%g = 'some text to fill a line of $name'" "$2" > "$name.py"; done; }
    save base; files 1 2000; save one; files 8 2000; save eight; files 300 310; save large
    files 400 3; save few; files 4000 3; save many; head -c 200000000 /dev/urandom > film.mp4; save video
    line() { head -c "$1" /dev/zero | tr '\0' x > plot.ipynb; }; line 300000; save short; line 3000000; save long
    files 40 300; save cached
    git diff base large > .git/large.diff"#;
/// A repository of 20,000 files, and a `claude` that writes down the time at which it starts.
const TREE: &str = r#"set -e; mkdir bin tree; cd tree; git init -q .; git config user.name bench; git config user.email bench@localhost
    for folder in $(seq 400); do mkdir -p "src/$folder"; seq -f "row_%g = 'some text to fill a line'" 5000 | split -l 100 - "src/$folder/"; done
    git add -A; git commit -q -m tree
    printf '#!/bin/sh\ndate +%%s.%%N >> "%s/../starts"; cat > /dev/null; echo "$PASS"' "$PWD" > ../bin/claude; chmod +x ../bin/claude"#;
/// It prints how long `cp -r` takes, and how long `ask` takes to start the last of four parts.
const COPY: &str = r#"set -e; cd tree; : > ../starts; before=$(date +%s.%N); cp -r src ../copy; after=$(date +%s.%N); rm -r ../copy
    start=$(date +%s.%N); PATH=$PWD/../bin:$PATH "$0" ask -q Review --nonce "$1" --split 1200K --agent claude --from text \
        --allow-read . < ../repository/.git/large.diff > /dev/null
    test "$(grep -c . ../starts)" = 4; echo "$before $after $start $(tail -n 1 ../starts)""#;

/// Prints one table, and says whether its guards hold.
pub fn measure(verdict: &str, folder: &Path) -> bool {
    let repository = folder.join("repository");
    std::fs::create_dir(&repository).expect("room for the repository");
    assert!(Command::new("bash").args(["-c", SETUP]).current_dir(&repository).status().expect("bash").success());
    let (path, nothing) = (format!("PATH={}", std::env::var("PATH").expect("PATH")), Path::new("/dev/null"));
    let inside = ["env", "-C", repository.to_str().expect("a plain path"), &path];
    let pass = format!(r#"{{"nonce": "{NONCE}", "verdict": "PASS"}}"#);
    let ask = |name, options: &[&str], agent: &[&str]| {
        Contender::new(
            name,
            &[&[&inside[..], &[verdict, "ask", "-q", "--nonce", NONCE], options, agent].concat()],
            None,
        )
    };
    let (quick, slow) = (["--", "echo", &pass], ["--", "sh", "-c", r#"sleep 1; echo "$0""#, &pass]);
    let ratio = |heat: [Contender; 2], rounds, input: &Path| {
        let medians = time_in_turns(&heat, rounds, input);
        medians[1] / medians[0]
    };

    let parts = [ask("one", &["--diff", "base..one"], &slow), ask("eight", &["--diff", "base..eight"], &slow)];
    // The agent fails at once, so that only the first few of the parts are sent.
    let cut = ask("cut", &["Review", "--split", "160K", "--allow-insufficient"], &["--", "false"]);
    let git = Contender::new("git", &[&[&inside[..], &["git", "diff", "base", "large"]].concat()], None);
    let large = repository.join(".git/large.diff");
    assert!(large.metadata().expect("the diff").len() > 4_000_000);
    let files = [ask("few", &["--diff", "base..few"], &quick), ask("many", &["--diff", "base..many"], &quick)];
    let with_patterns = |name, count: usize| {
        let patterns = Vec::from_iter((0..count).map(|number| format!("--exclude=**/*{number}-*.lock")));
        let options = ["--diff", "base..many"].into_iter().chain(patterns.iter().map(String::as_str));
        ask(name, &Vec::from_iter(options), &quick)
    };
    let patterns = [with_patterns("few", 100), with_patterns("many", 1000)];
    let lines = [ask("short", &["--diff", "base..short"], &quick), ask("long", &["--diff", "base..long"], &quick)];
    // Its agent adds a line to a file at each call.
    let counts_calls = ["--", "sh", "-c", r#"echo >> .git/calls; echo "$0""#, &pass];
    let cached = ask("cached", &["--diff", "base..cached", "--cache", ".git/verdict"], &counts_calls);
    let calls = || std::fs::read(repository.join(".git/calls")).expect("the calls").len();
    cached.output(nothing);
    let first_calls = calls();
    let its_diff = Contender::new("git", &[&[&inside[..], &["git", "diff", "base", "cached"]].concat()], None);
    assert!(its_diff.output(nothing).len() > 500_000);
    let from_cache = ratio([its_diff, cached], 101, nothing);
    assert_eq!(calls(), first_calls, "the cache starts no agent");
    // GNU time would count git, which loads a new file whole. So the agent reads the peak of its parent.
    let reports_peak = r#"printf '{"nonce": "%s", "peak": %d, "verdict": "PASS"}' "$0" $(awk '/^VmHWM/ { print $2 }' /proc/$PPID/status)"#;
    let video = ask("video", &["--diff", "base..video", "--json"], &["--", "sh", "-c", reports_peak, NONCE]);
    let result: serde_json::Value = serde_json::from_str(&video.output(nothing)).expect("a result");
    let peak_kilobytes = result["answer"]["peak"].as_f64().expect("the peak");
    let rows = [
        ("8 parts of 1 s, x two calls", ratio(parts, 3, nothing) / 2.0, 1.2),
        ("reading and cutting 4 MB, x git", ratio([git, cut], ROUNDS, &large), 1.0),
        ("4,000 files, x 400", ratio(files, ROUNDS, nothing), 15.0),
        ("1,000 patterns, x 100", ratio(patterns, ROUNDS, nothing), 15.0),
        ("a line of 3 MB, x 300 KB", ratio(lines, ROUNDS, nothing), 15.0),
        ("500 KB from the cache, x git", from_cache, 3.0),
        ("copying 20,000 files, x cp -r", copying(verdict, folder, &pass), 2.0),
        ("peak MB with a 200 MB video", peak_kilobytes / 1e3, 30.0),
    ];
    println!("\n{NAME}");
    for (name, figure, guard) in rows {
        println!("  {name:32} {figure:8.2}  guard {guard}: {}", if figure <= guard { "holds" } else { "BROKEN" });
    }
    rows.iter().all(|(_, figure, guard)| figure <= guard)
}

/// The median of the ratios. Removing the copy is left out on both sides.
fn copying(verdict: &str, folder: &Path, pass: &str) -> f64 {
    let run = |script: &str| {
        let output = Command::new("bash")
            .args(["-c", script, verdict, NONCE])
            .env("PASS", pass)
            .current_dir(folder)
            .output()
            .expect("bash");
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).expect("numbers")
    };
    run(TREE);
    let ratio = |_| {
        let times: Vec<f64> = run(COPY).split_whitespace().map(|time| time.parse().expect("a time")).collect();
        (times[3] - times[2]) / (times[1] - times[0])
    };
    median((0..ROUNDS).map(ratio).collect())
}

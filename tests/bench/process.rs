//! Runs and measures a command or a pipe, with no shell in between.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Instant;

pub struct Contender {
    pub name: &'static str,
    stages: Vec<(PathBuf, Vec<String>)>,
    answer: Option<&'static str>,
}

impl Contender {
    pub fn new(name: &'static str, stages: &[&[&str]], answer: Option<&'static str>) -> Self {
        let stage =
            |words: &&[&str]| (find_program(words[0]), words[1..].iter().map(|word| (*word).to_owned()).collect());
        Self { name, stages: stages.iter().map(stage).collect(), answer }
    }

    /// Starts every stage, each under `wrapper` if there is one.
    fn spawn(&self, file: &Path, stdout: fn() -> Stdio, wrapper: &[&str]) -> Vec<Child> {
        let mut children: Vec<Child> = Vec::new();
        for (index, (program, args)) in self.stages.iter().enumerate() {
            let mut command = Command::new(wrapper.first().map_or(program.as_path(), Path::new));
            if let [_, wrapper_args @ ..] = wrapper {
                command.args(wrapper_args).arg(program).stderr(Stdio::piped());
            }
            let previous = children.last_mut().and_then(|child| child.stdout.take());
            // Cargo's library path would slow every dynamic program's start. cat loads the locale, so that is fixed.
            command.args(args).env_clear().env("LANG", "C.UTF-8");
            command.stdin(previous.map_or_else(|| File::open(file).expect("the input").into(), Stdio::from));
            command.stdout(if index + 1 == self.stages.len() { stdout() } else { Stdio::piped() });
            children.push(command.spawn().expect("a program that starts"));
        }
        children
    }

    pub fn output(&self, file: &Path) -> String {
        let outputs = self
            .spawn(file, Stdio::piped, &[])
            .into_iter()
            .rev()
            .map(|child| child.wait_with_output().expect("its output"));
        String::from_utf8_lossy(&outputs.collect::<Vec<_>>()[0].stdout).trim_end().to_owned()
    }

    pub fn check_answer(&self, file: &Path) {
        if let Some(answer) = self.answer {
            assert_eq!(self.output(file), answer, "the answer of {}", self.name);
        }
    }

    pub fn time(&self, file: &Path) -> f64 {
        let start = Instant::now();
        for mut child in self.spawn(file, Stdio::null, &[]) {
            assert!(child.wait().expect("its status").success(), "{} failed", self.name);
        }
        start.elapsed().as_secs_f64()
    }

    /// Of its largest process.
    pub fn peak_bytes(&self, file: &Path) -> f64 {
        let time = find_program("time");
        let peak = |child: Child| {
            let report = child.wait_with_output().expect("its output").stderr;
            String::from_utf8_lossy(&report).trim().parse::<f64>().expect("GNU time's figure") * 1024.0
        };
        self.spawn(file, Stdio::null, &[&time.to_string_lossy(), "-f", "%M"]).into_iter().map(peak).fold(0.0, f64::max)
    }
}

/// Looked up once, so that no run pays for searching PATH.
pub fn find_program(name: &str) -> PathBuf {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let mut found = std::env::split_paths(&folders).map(|folder| folder.join(name)).filter(|path| path.is_file());
    found.next().unwrap_or_else(|| panic!("{name} is not on PATH"))
}

pub fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// Each contender's median. The order changes from round to round, as whoever runs after a large one finds cold caches.
pub fn time_in_turns(heat: &[Contender], rounds: usize, file: &Path) -> Vec<f64> {
    heat.iter().for_each(|contender| contender.check_answer(file));
    let mut times = vec![Vec::new(); heat.len()];
    let mut order: Vec<usize> = (0..heat.len()).collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..rounds {
        random.shuffle(&mut order);
        order.iter().for_each(|&index| times[index].push(heat[index].time(file)));
    }
    times.into_iter().map(median).collect()
}

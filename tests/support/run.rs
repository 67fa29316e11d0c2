//! Runs a command line in-process, so that a test reads as arguments, input, expected result.

use std::io::{self, Read};

pub const PASS: &str = r#"{"verdict":"PASS"}"#;
pub const FAIL: &str = r#"{"verdict":"FAILED"}"#;

pub struct Verdict(Vec<String>);

pub fn verdict(args: &str) -> Verdict {
    Verdict(words(&format!("verdict {args}")))
}

/// `line` is split at spaces, except within single quotes. A word that opens with a double quote runs to the next one.
pub fn words(line: &str) -> Vec<String> {
    let mut words = Vec::new();
    let mut rest = line.trim_start();
    while let Some(first) = rest.chars().next() {
        let (word, after) = match first {
            '\'' | '"' => rest[1..].split_once(first).unwrap_or((&rest[1..], "")),
            _ => rest.split_at(rest.find(|next: char| next.is_whitespace() || next == '\'').unwrap_or(rest.len())),
        };
        words.push(word.to_owned());
        rest = after.trim_start();
    }
    words
}

/// Reports every text with another status.
#[track_caller]
pub fn all_exit(status: i32, command: &str, texts: &[&str]) {
    let others: Vec<Ran> =
        texts.iter().map(|text| verdict(command).reads(text)).filter(|ran| ran.status != status).collect();
    assert!(others.is_empty(), "{others:#?}");
}

impl Verdict {
    pub fn arg(mut self, arg: &str) -> Self {
        self.0.push(arg.to_owned());
        self
    }

    pub fn reads(&self, input: impl AsRef<[u8]>) -> Ran {
        self.reads_in_pieces(input.as_ref(), usize::MAX)
    }

    /// Each text gives `pass`, `fail`, `undecided`, or the cause that is named. Reports every one that does not.
    #[track_caller]
    pub fn decides(&self, cases: &[(&str, &str)]) {
        // A filter exits 0 whatever it prints, unless it falls back under `--strict`.
        let (is_gate, is_strict) = (self.0[1] == "gate", self.0.iter().any(|word| word == "--strict"));
        let has_status = |ran: &Ran, status| {
            ran.status == if is_gate || (is_strict && ran.stderr.contains("WARNING [")) { status } else { 0 }
        };
        let holds = |ran: &Ran, wanted: &str| match wanted {
            "pass" => ran.line() == "WORK_VERIFIED" && has_status(ran, 0),
            "fail" => ran.line() == "HOLLOW_SUCCESS" && has_status(ran, 1),
            "undecided" => ran.line() == "INSUFFICIENT_EVIDENCE" && has_status(ran, 3),
            cause => ran.stderr.contains(&format!("WARNING [{cause}]")) && has_status(ran, 3),
        };
        let runs = cases.iter().map(|(text, wanted)| (self.reads(text), wanted));
        let others: Vec<_> = runs.filter(|(ran, wanted)| !holds(ran, wanted)).collect();
        assert!(others.is_empty(), "{others:#?}");
    }

    /// `size` is the most that each read returns.
    pub fn reads_in_pieces(&self, input: &[u8], size: usize) -> Ran {
        let start = String::from_utf8_lossy(&input[..input.len().min(2000)]);
        Ran { about: format!("{:?} on {start:?}", self.0), ..self.reads_from(&mut Pieces(input, size)) }
    }

    pub fn reads_from(&self, reader: &mut dyn Read) -> Ran {
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        let status = verdictctl::run(&self.0, reader, &mut stdout, &mut stderr);
        Ran::new(format!("{:?}", self.0), status.into(), stdout, stderr)
    }
}

struct Pieces<'a>(&'a [u8], usize);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.1.min(buffer.len());
        self.0.read(&mut buffer[..length])
    }
}

#[derive(Debug)]
pub struct Ran {
    pub about: String,
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn new(about: String, status: i32, stdout: Vec<u8>, stderr: Vec<u8>) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap_or_else(|_| panic!("output is not UTF-8: {about}"));
        Self { stdout: text(stdout), stderr: text(stderr), status, about }
    }

    pub fn line(&self) -> &str {
        self.stdout.strip_suffix('\n').unwrap_or(&self.stdout)
    }

    #[track_caller]
    pub fn prints(&self, line: &str) -> &Self {
        assert!(self.stdout == format!("{line}\n"), "wanted {line:?}: {self:#?}");
        self
    }

    #[track_caller]
    pub fn exits(&self, status: i32) -> &Self {
        assert_eq!(self.status, status, "{self:#?}");
        self
    }

    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        assert!(self.stderr.contains(text), "wanted {text:?}: {self:#?}");
        self
    }

    #[track_caller]
    pub fn never_says(&self, text: &str) -> &Self {
        assert!(!self.stderr.contains(text), "did not want {text:?}: {self:#?}");
        self
    }

    #[track_caller]
    pub fn answers(&self, line: &str) -> &Self {
        self.prints(line).never_says("WARNING").exits(0)
    }

    #[track_caller]
    pub fn falls_back(&self, default: &str, cause: &str) -> &Self {
        self.prints(default).says(&format!("WARNING [{cause}]"))
    }

    #[track_caller]
    pub fn passes(&self) -> &Self {
        self.answers("WORK_VERIFIED")
    }

    #[track_caller]
    pub fn fails(&self) -> &Self {
        self.prints("HOLLOW_SUCCESS").exits(1)
    }

    #[track_caller]
    pub fn is_undecided(&self, cause: &str) -> &Self {
        self.falls_back("INSUFFICIENT_EVIDENCE", cause)
    }

    #[track_caller]
    pub fn is_usage_error(&self, text: &str) {
        assert_eq!(self.exits(2).says(text).stdout, "");
    }
}

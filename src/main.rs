use std::process::ExitCode;

fn main() -> ExitCode {
    verdictctl::run_process()
}

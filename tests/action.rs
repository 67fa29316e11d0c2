//! The scripts of the GitHub action. `runners/run` tries the action itself.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::PathBuf;
use std::{fs, thread};

use crate::support::{FAIL, PASS, Ran, Shell, runner};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/.github/actions/gate/gate.sh");
const RELEASE: &str = "/owner/name/releases/download/v1/";

fn job() -> Shell {
    let shell = Shell::new().file("reply", PASS).variable("SCRIPT", SCRIPT).variable("GATE_FILE", "reply");
    shell.variable("GITHUB_OUTPUT", "output").variable("GITHUB_STEP_SUMMARY", "summary")
}

/// Serves `archive` and `checksum` from `folder` on loopback, for the tag `v1` only.
fn serve(folder: PathBuf) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let request: Vec<String> =
                BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
            let name = request[0].split(' ').nth(1).and_then(|path| path.strip_prefix(RELEASE));
            let body = name.and_then(|name| {
                fs::read(folder.join(if name.ends_with(".sha256") { "checksum" } else { "archive" })).ok()
            });
            let (status, body) = body.map_or(("404 Not Found", Vec::new()), |body| ("200 OK", body));
            write!(stream, "HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len()).unwrap();
            stream.write_all(&body).unwrap();
        }
    });
    address
}

/// With no `verdict` on PATH, a release whose binary says "downloaded", and a cargo whose binary says "built".
fn install(tag: &str, spoil: &str) -> Ran {
    let cargo = r#"while [ "$1" != --root ]; do shift; done; mkdir "$2/bin"; echo 'echo built' > "$2/bin/verdict"; chmod +x "$2/bin/verdict""#;
    let shell =
        job().program("cargo", cargo).program("uname", r#"if [ "$1" = -s ]; then echo Linux; else echo aarch64; fi"#);
    let address = serve(shell.path(""));
    shell.variable("GITHUB_SERVER_URL", &address).variable("GATE_REPOSITORY", "owner/name").variable("GATE_REF", tag).run(&format!(
        r#"rm ../bin/verdict; PATH=$PWD/../bin:$(dirname "$(command -v curl)"):/usr/bin:/bin
        name=verdict-aarch64-unknown-linux-gnu; mkdir $name; echo 'echo downloaded' > $name/verdict; chmod +x $name/verdict
        tar -czf archive $name; {{ sha256sum archive || shasum -a 256 archive; }} > checksum 2> /dev/null
        {spoil}
        bash "$SCRIPT""#
    ))
}

#[test]
fn it_runs_the_release_of_its_own_ref_or_else_builds_itself() {
    install("v1", "").prints("downloaded").exits(0);
    install("main", "").prints("built").says("no release binary").exits(0);
    install("v1", "rm checksum").prints("built");
}

#[test]
fn a_download_that_does_not_match_its_checksum_is_never_run() {
    for spoil in ["echo x >> archive", ": > checksum"] {
        install("v1", spoil).is_usage_error("does not match its checksum");
    }
}

#[test]
fn it_exits_as_gate_does_and_writes_the_outputs() {
    let shell = job().file("other", FAIL).file("empty", "");
    shell.run("bash \"$SCRIPT\"").passes();
    shell.run("GATE_FILE=empty bash \"$SCRIPT\"").is_undecided("no-input").exits(3);
    shell.run("GATE_FILE=$'reply\\nother\\n' GATE_ARGS='--quorum 1 --github' bash \"$SCRIPT\"").passes();
    shell.run("GATE_FILE=other bash \"$SCRIPT\"").fails().says("::error");
    assert_eq!(runner::outputs(&shell.read("output"))["verdict"], "HOLLOW_SUCCESS");
}

#[test]
fn no_input_is_evaluated() {
    let shell = job()
        .file("-$(touch ran) *", "{\"verdict\":\"PASS\",\"a\":\"$HOME `touch ran`; *\"}")
        .variable("GATE_FILE", "-$(touch ran) *");
    let shell = shell.variable("GATE_ARGS", "--require \"a == '$HOME `touch ran`; *'\"\n--forbid-text '$(touch ran)'");
    shell.run("bash \"$SCRIPT\"").passes();
    assert!(!shell.path("ran").exists());
    shell.run("GATE_ARGS=\"--require 'a\" bash \"$SCRIPT\"").exits(2);
    shell.run("GATE_FILE= bash \"$SCRIPT\"").exits(2);
}

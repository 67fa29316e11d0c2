//! The scripts of the GitHub action. `runners/run` tries the action itself.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::{fs, thread};

use serde_json::json;

use crate::support::{FAIL, PASS, Ran, Shell, runner};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/.github/actions/gate/gate.sh");
const VERSION: &str = env!("CARGO_PKG_VERSION");
const ARCHIVE: &str = "verdict-aarch64-unknown-linux-gnu.tar.gz";

fn job() -> Shell {
    let shell = Shell::new().file("reply", PASS).variable("SCRIPT", SCRIPT).variable("GATE_FILE", "reply");
    shell
        .variable("RUNNER_TEMP", ".")
        .variable("GITHUB_PATH", "paths")
        .variable("GITHUB_OUTPUT", "output")
        .variable("GITHUB_STEP_SUMMARY", "summary")
}

/// What GitHub answers for this version of `owner/public` and, with the token, of `owner/private`.
fn respond(request: &[String], folder: &Path) -> Option<Vec<u8>> {
    let path = request[0].split(' ').nth(1)?;
    let has = |header: &str| request.iter().any(|line| line == header);
    let file = if let Some(name) = path.strip_prefix(&format!("/owner/public/releases/download/v{VERSION}/")) {
        if name == ARCHIVE { "archive" } else { "checksum" }
    } else {
        match path.strip_prefix("/api/repos/owner/private/releases/").filter(|_| has("Authorization: Bearer secret"))? {
            "assets/1" if has("Accept: application/octet-stream") => "archive",
            "assets/2" if has("Accept: application/octet-stream") => "checksum",
            tag if tag == format!("tags/v{VERSION}") => {
                let asset = |number: u8, name: &str| {
                    let uploader = json!({"url": "/users/bot"});
                    format!(r#"{{"url": "/releases/assets/{number}", "name": "{name}", "uploader": {uploader}}}"#)
                };
                let assets = [asset(2, &format!("{ARCHIVE}.sha256")), asset(1, ARCHIVE), asset(3, "other")].join(",");
                return Some(format!(r#"{{"name": "v{VERSION}", "assets": [{assets}]}}"#).into());
            }
            _ => return None,
        }
    };
    fs::read(folder.join(file)).ok()
}

fn serve(folder: PathBuf) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let request: Vec<String> =
                BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
            let (status, body) =
                respond(&request, &folder).map_or(("404 Not Found", Vec::new()), |body| ("200 OK", body));
            write!(stream, "HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len()).unwrap();
            stream.write_all(&body).unwrap();
        }
    });
    address
}

/// With no `verdict` on PATH, a release whose binary says "downloaded", and a cargo whose binary says "built".
/// `before` may change that, and `after` is a later step.
fn install(repository: &str, before: &str, after: &str) -> Ran {
    let cargo = r#"while [ "$1" != --root ]; do shift; done; mkdir "$2/bin"; echo 'echo built' > "$2/bin/verdict"; chmod +x "$2/bin/verdict""#;
    let shell =
        job().program("cargo", cargo).program("uname", r#"if [ "$1" = -s ]; then echo Linux; else echo aarch64; fi"#);
    let address = serve(shell.path(""));
    let shell = shell.variable("GITHUB_SERVER_URL", &address).variable("GITHUB_API_URL", &format!("{address}/api"));
    // Only the programs that the scripts need, as the system may have a cargo or a verdict of its own.
    shell.variable("GATE_REPOSITORY", repository).run(&format!(
        r#"name=verdict-aarch64-unknown-linux-gnu; mkdir $name; echo 'echo downloaded' > $name/verdict; chmod +x $name/verdict
        tar -czf archive $name; {{ sha256sum archive || shasum -a 256 archive; }} > checksum 2> /dev/null
        rm ../bin/verdict
        ln -s $(type -P awk bash cat chmod curl cut dirname grep gzip mkdir mktemp rm sed sha256sum shasum tar tr) ../bin
        PATH=$PWD/../bin RUNNER_TEMP=$PWD
        {before}
        bash "$SCRIPT" || exit
        {after}"#
    ))
}

#[test]
fn it_runs_the_release_of_its_own_version_or_else_builds_itself() {
    install("owner/public", "", "").prints("downloaded").exits(0);
    install("owner/public", "rm checksum", "").prints("built").says("no release binary").exits(0);
    install("", "", "").prints("built");
    install("owner/other", "rm ../bin/cargo", "").says("install Rust").is_usage_error("::error::No release binary");
    install("owner/other", "echo 'exit 101' > ../bin/cargo", "").is_usage_error("::error::verdict did not build");
}

#[test]
fn a_token_reaches_a_private_release() {
    install("owner/private", "export GATE_TOKEN=secret", "").prints("downloaded");
    install("owner/private", "export GATE_TOKEN=wrong", "").prints("built");
    install("owner/private", "", "").prints("built");
}

#[test]
fn a_verdict_on_path_is_used_only_if_it_has_the_actions_version() {
    let with = |script: &str| {
        install("owner/public", &format!("echo '{script}' > ../bin/verdict; chmod +x ../bin/verdict"), "")
    };
    with("exit 0").prints("downloaded");
    with("echo verdict 0.0.1").prints("downloaded");
    with(&format!("echo verdict {VERSION}")).prints(&format!("verdict {VERSION}"));
}

#[test]
fn it_leaves_verdict_on_path_and_with_no_file_does_no_more() {
    let later_step = "PATH=$(cat paths) verdict";
    install("owner/public", "unset GATE_FILE", later_step).answers("downloaded");
    install("owner/public", "", later_step).prints("downloaded\ndownloaded");
    install("owner/other", "unset GATE_FILE", later_step).prints("built");
    job().run("unset GATE_FILE; GATE_ARGS=--prose bash \"$SCRIPT\"").exits(2);
}

#[test]
fn a_download_that_does_not_match_its_checksum_is_never_run() {
    for spoil in ["echo x >> archive", ": > checksum"] {
        install("owner/public", spoil, "").is_usage_error("does not match its checksum");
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

#[test]
fn args_keep_their_backslashes_and_paths() {
    let gate = |args: &str| {
        job().file("reply", format!(r"C:\temp a b {PASS}")).variable("GATE_ARGS", args).run("bash \"$SCRIPT\"")
    };
    for args in [r"--forbid-text C:\temp", r#"--forbid-text="C:\"temp"#, "\n --forbid-text a' 'b\n"] {
        gate(args).fails();
    }
    gate(r"--forbid-text C:\\temp").passes();
    gate("--forbid-text ''").exits(2);
    let reports_variables = format!(r#"[ "$1" = --version ] && echo verdict {VERSION} || echo "$MSYS_NO_PATHCONV""#);
    job()
        .run(&format!(
            "rm ../bin/verdict; echo '{reports_variables}' > ../bin/verdict; chmod +x ../bin/verdict; bash \"$SCRIPT\""
        ))
        .answers("1");
}

#[test]
fn a_copy_of_the_action_alone_says_what_it_lacks() {
    let copy = r#"mkdir -p a/b/c; cp "$(dirname "$SCRIPT")"/* a/b/c; bash a/b/c/gate.sh"#;
    job().run(copy).is_usage_error("::error::The action needs the rest of its repository");
}

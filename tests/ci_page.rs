//! Runs the scripts of the jobs in `docs/ci.md` under `bash -e` without `pipefail`, with stand-ins for all but `verdict`.

use serde_json::Value;
use yaml_rust2::{Yaml, YamlLoader};

use crate::support::envelopes::ENVELOPES;
use crate::support::manual::code_blocks;
use crate::support::{PASS, Ran, Shell, runner};

const FAILING_REVIEW: &str =
    r#"{"verdict": "FAIL", "findings": [{"severity": "error", "path": "a.rs", "line": 3, "message": "Lost update"}]}"#;

struct Agent {
    output: String,
    status: u8,
    token: &'static str,
    cause: &'static str,
    /// What the later step says; nothing if the job is green.
    follow_up: &'static str,
}

fn agents() -> [Agent; 7] {
    let reply = |answer| ENVELOPES[0].wrap(answer, "");
    let agent = |output, status, token, cause, follow_up| Agent { output, status, token, cause, follow_up };
    let undecided = |output, status, cause| agent(output, status, "INSUFFICIENT_EVIDENCE", cause, "no verdict");
    [
        agent(reply(PASS), 0, "WORK_VERIFIED", "", ""),
        agent(reply(FAILING_REVIEW), 0, "HOLLOW_SUCCESS", "", "asks for changes"),
        agent(reply(PASS), 139, "WORK_VERIFIED", "", "no verdict"),
        undecided(reply(PASS)[..90].to_owned(), 139, "truncated"),
        undecided(reply("Invalid API key").replace("false", "true"), 1, "agent-error"),
        undecided(String::new(), 0, "no-input"),
        undecided(String::new(), 1, "no-input"),
    ]
}

impl Agent {
    fn shell(&self) -> Shell {
        let claude = format!("cat ../agent-output; exit {}", self.status);
        let shell = Shell::new().file("../agent-output", &self.output).program("claude", &claude);
        let shell = ["apt-get", "cargo", "git", "npm"].into_iter().fold(shell, |shell, name| shell.program(name, ""));
        shell.program("gh", r#"echo "$@""#)
    }

    fn check(&self, is_green: bool, follow_up: &str) {
        assert_eq!(is_green, self.follow_up.is_empty(), "{}", self.output);
        assert!(follow_up.contains(self.follow_up) && follow_up.is_empty() == is_green, "{follow_up}");
    }
}

fn definition(index: usize) -> Yaml {
    YamlLoader::load_from_str(&code_blocks("docs/ci.md", "yaml")[index]).unwrap().remove(0)
}

fn variables(map: &Yaml) -> impl Iterator<Item = (&str, &str)> {
    map.as_hash().into_iter().flatten().map(|(name, value)| (name.as_str().unwrap(), value.as_str().unwrap()))
}

fn run_script(shell: Shell, script: &str) -> (Shell, Ran) {
    let shell = shell.file("../step.sh", script);
    let ran = shell.run("bash -e ../step.sh");
    (shell, ran)
}

#[test]
fn the_github_job_is_green_only_for_an_agent_that_passes() {
    let workflow = definition(0);
    for agent in agents() {
        let mut shell = agent.shell().file("outputs", "").variable("RUNNER_TEMP", ".");
        shell = shell.variable("GITHUB_OUTPUT", "outputs").variable("GITHUB_STEP_SUMMARY", "summary");
        let (mut is_green, mut comment) = (true, String::new());
        for step in workflow["jobs"]["review"]["steps"].as_vec().unwrap() {
            let Some(script) = step["run"].as_str() else { continue };
            assert!(!script.contains("${{"), "{script}");
            let runs = match step["if"].as_str() {
                None => is_green,
                Some("${{ !cancelled() }}") => true,
                Some("${{ failure() }}") => !is_green,
                Some(other) => panic!("this test does not know {other}"),
            };
            if !runs {
                continue;
            }
            let outputs = runner::outputs(&shell.read("outputs"));
            for (name, value) in variables(&step["env"]) {
                let output = value.strip_prefix("${{ steps.gate.outputs.").and_then(|rest| rest.strip_suffix(" }}"));
                shell = shell.variable(name, output.map_or(value, |output| &outputs[output]));
            }
            let ran;
            (shell, ran) = run_script(shell, script);
            is_green &= ran.status == 0;
            comment.extend(ran.stdout.strip_prefix("pr comment"));
        }
        agent.check(is_green, &comment);
        let outputs = runner::outputs(&shell.read("outputs"));
        assert_eq!((&*outputs["verdict"], &*outputs["cause"]), (agent.token, agent.cause));
        assert!(comment.contains(agent.cause) && shell.read("summary").contains(agent.token), "{comment}");
    }
}

#[test]
fn the_gitlab_job_is_green_only_for_an_agent_that_passes() {
    let pipeline = definition(1);
    let script = |job: &str| -> String {
        pipeline[job]["script"].as_vec().unwrap().iter().map(|part| part.as_str().unwrap()).collect()
    };
    let artifact = |kind: &str| pipeline["review"]["artifacts"]["reports"][kind].as_str().unwrap();
    for agent in agents() {
        let shell = variables(&pipeline["review"]["variables"])
            .fold(agent.shell(), |shell, (name, value)| shell.variable(name, value));
        let (shell, review) = run_script(shell, &script("review"));
        assert_eq!(shell.read(artifact("dotenv")), format!("VERDICT={}\n", agent.token));
        let report: Vec<Value> = serde_json::from_str(&shell.read(artifact("codequality"))).unwrap();
        assert_eq!(report.is_empty(), agent.token == "WORK_VERIFIED", "{report:?}");

        let follow_up = || run_script(Shell::new().variable("VERDICT", agent.token), &script("follow-up")).1.stdout;
        agent.check(review.status == 0, &if review.status == 0 { String::new() } else { follow_up() });
    }
}

//! Shells in which a script plays the agent of `ask`.

use super::answers::{NONCE, answer};
use super::{Ran, Shell};

/// An agent that saves each message as `message-N`, and prints `reply-N`.
pub fn agent(replies: &[&str]) -> Shell {
    let script = "n=$(($(ls | grep -c message) + 1)); cat > message-$n; cat reply-$n";
    let shell = Shell::new().stdin("a diff").program("agent", script);
    replies.iter().zip(1..).fold(shell, |shell, (reply, number)| shell.file(&format!("reply-{number}"), reply))
}

pub fn ask(shell: &Shell, options: &str) -> Ran {
    shell.run(&format!("verdict ask --nonce {NONCE} {options} 'Review it' -- agent"))
}

pub fn tries(shell: &Shell) -> usize {
    (1..).take_while(|number| shell.path(&format!("message-{number}")).exists()).count()
}

/// `ask` runs `agent`. `await FILE` waits for ten seconds at most, and `left` lists and kills what is left of `pids`.
pub fn shell_with(agent: &str) -> Shell {
    let shell =
        Shell::new().stdin("a diff").file("diff", "a diff").file("pass", answer("PASS")).program("agent", agent);
    shell
        .program("ask", &format!(r#"exec verdict ask --nonce {NONCE} "$@" -- agent"#))
        .program(
            "await",
            r#"for _ in $(seq 500); do [ -s "$1" -o -e "$1" -a "$1" = ready ] && exit; sleep 0.02; done; exit 1"#,
        )
        .program(
            "left",
            r#"for p in $(cat pids); do ps -o stat= -p $p | grep -v Z && kill -KILL $p; done; grep -c . pids"#,
        )
}

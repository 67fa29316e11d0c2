//! Keeps the completions and the man page in step with the arguments. `UPDATE_GENERATED=1 cargo test` rewrites them.

use std::fs;
use std::path::Path;

use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use super::{Cli, help};

fn check(path: &str, generated: &[u8]) {
    let generated = format!("{}\n", str::from_utf8(generated).unwrap().trim_end());
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        fs::write(&file, &generated).unwrap();
    }
    assert!(fs::read_to_string(file).unwrap() == generated, "{path} is out of date; run UPDATE_GENERATED=1 cargo test");
}

/// The generators offer hidden options too, and each of those either does nothing or is an error.
fn without_hidden_options() -> Command {
    let mut root = Cli::command();
    root.build();
    let ask = root.find_subcommand("ask").unwrap();
    let shown = ask.get_arguments().filter(|arg| !arg.is_hide_set() && arg.get_id() != "help").cloned();
    let ask = Command::new("ask").about(ask.get_about().unwrap().clone()).args(shown);
    Cli::command().mut_subcommands(|command| if command.get_name() == "ask" { ask.clone() } else { command })
}

#[test]
fn completions_offer_ask_no_option_that_it_refuses() {
    let mut script = Vec::new();
    clap_complete::generate(Shell::Fish, &mut without_hidden_options(), "verdict", &mut script);
    let of_ask =
        String::from_iter(str::from_utf8(&script).unwrap().lines().filter(|line| line.contains("subcommand ask\"")));
    assert!(of_ask.contains("-l diff ") && !of_ask.contains("-l pick "));
}

#[test]
fn completions_match_the_arguments() {
    for (shell, name) in [(Shell::Bash, "verdict.bash"), (Shell::Zsh, "_verdict"), (Shell::Fish, "verdict.fish")] {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut without_hidden_options(), "verdict", &mut script);
        check(&format!("completions/{name}"), &script);
    }
}

/// One page for all the commands, where the generator would write one each.
#[test]
fn man_page_matches_the_arguments() {
    let root = help::long(Cli::command());
    let man = Man::new(root.clone()).title("VERDICT");
    let mut page = Vec::new();
    man.render_title(&mut page).unwrap();
    man.render_name_section(&mut page).unwrap();
    man.render_synopsis_section(&mut page).unwrap();
    page.extend(format!(".SH DESCRIPTION\n{}", after_help(&root)).bytes());
    let mut commands = Vec::from_iter(root.get_subcommands().filter(|command| command.get_name() != "help"));
    commands.sort_by_key(|command| command.get_display_order());
    for command in commands {
        let man = Man::new(command.clone());
        let mut body = Vec::new();
        man.render_synopsis_section(&mut body).unwrap();
        man.render_options_section(&mut body).unwrap();
        let body = String::from_utf8(body).unwrap().replace(".SH ", ".SS ");
        let name = command.get_name().to_uppercase();
        let about = command.get_about().unwrap();
        page.extend(format!(".SH {name}\n{about}.\n.PP\n{}{body}", after_help(command)).bytes());
    }
    check("docs/verdict.1", &page);
}

fn after_help(command: &clap::Command) -> String {
    let text = command.get_after_help().expect("every command has an example").to_string();
    text.replace('\\', "\\e")
        .replace('-', "\\-")
        .replace('\'', "\\(aq")
        .replace('\n', "\n.br\n")
        .replace(".br\n\n.br", ".PP")
        + "\n"
}

//! Keeps the completions and the man page in step with the arguments. `UPDATE_GENERATED=1 cargo test` rewrites them.

use std::fs;
use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use super::Cli;

fn check(path: &str, generated: &[u8]) {
    let generated = format!("{}\n", str::from_utf8(generated).unwrap().trim_end());
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        fs::write(&file, &generated).unwrap();
    }
    assert!(fs::read_to_string(file).unwrap() == generated, "{path} is out of date; run UPDATE_GENERATED=1 cargo test");
}

#[test]
fn completions_match_the_arguments() {
    for (shell, name) in [(Shell::Bash, "verdict.bash"), (Shell::Zsh, "_verdict"), (Shell::Fish, "verdict.fish")] {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Cli::command(), "verdict", &mut script);
        check(&format!("completions/{name}"), &script);
    }
}

/// One page for all the commands, where the generator would write one each.
#[test]
fn man_page_matches_the_arguments() {
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    let (man, mut page) = (Man::new(root.clone()).title("VERDICT"), Vec::new());
    man.render_title(&mut page).unwrap();
    man.render_name_section(&mut page).unwrap();
    man.render_synopsis_section(&mut page).unwrap();
    page.extend(format!(".SH DESCRIPTION\n{}", after_help(&root)).bytes());
    for command in root.get_subcommands() {
        let (man, mut body) = (Man::new(command.clone()), Vec::new());
        man.render_synopsis_section(&mut body).unwrap();
        man.render_options_section(&mut body).unwrap();
        let body = String::from_utf8(body).unwrap().replace(".SH ", ".SS ");
        let (name, about) = (command.get_name().to_uppercase(), command.get_about().unwrap());
        page.extend(format!(".SH {name}\n{about}.\n.PP\n{}{body}", after_help(command)).bytes());
    }
    check("docs/verdict.1", &page);
}

fn after_help(command: &clap::Command) -> String {
    let text = command.get_after_help().expect("every command has an example").to_string();
    text.replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq").replace("\n\n", "\n.PP\n") + "\n"
}

//! `--exclude` and `--include`.

use std::fs;

use proptest::collection::vec;

use crate::support::random::{Often, for_all, joined, one_of};
use crate::support::repository::{changed, not_shown, repository, review, take_messages};

#[rustfmt::skip]
const FILES: [&str; 15] = [
    "a.lock", "w/a.lock", "w/x/a.lock", "dist/a", "w/dist/a", "w/x/dist", "doc/a.md", "doc/x/b.md", "p/[id].js", "p/i.js",
    ".hid/a", "#a", "!a", "a ", "é/B",
];
#[rustfmt::skip]
const PIECES: [&str; 27] = [
    "*", "*", "*", "/", "/", "**/", "/**/", "?", "a", "a", "w", "x", "dist", "doc", ".lock", ".md", "[a-w]", "[!a]", "[^w]",
    "[[:upper:]]", "[", r"\[id]", r"\", "#", "!", " ", "é",
];

/// Old versions match nothing with `a**`.
fn is_same_in_every_git(pattern: &str) -> bool {
    !pattern.trim().is_empty() && pattern.split('/').all(|step| step == "**" || !step.contains("**"))
}

#[test]
fn patterns_match_as_git_check_ignore_does() {
    let shell = repository();
    for file in FILES {
        fs::create_dir_all(shell.path(file).parent().unwrap()).unwrap();
        fs::write(shell.path(file), file).unwrap();
    }
    shell.run("commit").exits(0);
    let splits_the_files = Often::default();
    for_all(150, vec((one_of(&["", "", "", "!", "/"]), joined(&PIECES, 3)), 1..4), |patterns| {
        let patterns = Vec::from_iter(
            patterns.iter().map(|(start, rest)| format!("{start}{rest}")).filter(|line| is_same_in_every_git(line)),
        );
        fs::write(shell.path("../patterns"), patterns.join("\n") + "\n").unwrap();
        let by_git = "git diff -z --name-only origin/main | git -c core.excludesFile=../patterns check-ignore -vz --stdin --no-index";
        let matching = shell.run(by_git).stdout;
        let fields = Vec::from_iter(matching.split_terminator('\0'));
        // Each match is a source, a line, a pattern and a path.
        let matching =
            Vec::from_iter(fields.chunks(4).filter(|found| !found[2].starts_with('!')).map(|found| found[3]));
        for (option, leaves_out_matches) in
            [("--exclude", true), ("--include", false)].into_iter().filter(|_| !patterns.is_empty())
        {
            let options = String::from_iter(patterns.iter().map(|pattern| format!(" {option} '{pattern}'")));
            let (_, listed) = not_shown(&shell, &format!("verdict ask --diff origin/main... {options} --json -- true"));
            let mut wanted =
                Vec::from_iter(FILES.into_iter().filter(|file| matching.contains(file) == leaves_out_matches));
            wanted.sort();
            assert_eq!(Vec::from_iter(listed.iter().map(|(path, _)| path)), wanted, "{options}");
        }
        splits_the_files.note((1..FILES.len()).contains(&matching.len()));
    });
    splits_the_files.held_in_one_of(5);
}

#[test]
fn an_excluded_file_hides_nothing_else() {
    let shell = changed("rows 50 > a.py; commit; git push -q origin main; git mv a.py a.lock; echo BUG >> a.lock");
    review(&shell, "--exclude '*.lock'").fails();

    let shell = changed("rows 900 > z.lock; echo good > b.py");
    let pipe = r"{ git diff origin/main; printf -- '--- a/c\n+++ b/c\n@@ -0,0 +1 @@\n+%s\n' $LINE; } |
        verdict ask Review --exclude '*.lock' --max-material 1K -- keeper";
    shell.run(&format!("LINE=BUG; {pipe}")).fails();
    shell.run(&format!("LINE=good; {pipe}")).passes().says("Not shown to the agent:\n    z.lock: excluded");
    review(&shell, "--max-material 1K").is_undecided("too-large");
    shell.run("echo text | verdict ask Review --exclude a -- keeper").says("leaves nothing out");
}

#[test]
fn the_agent_hears_nothing_of_a_file_that_is_not_included() {
    let shell = changed(
        "mkdir api web; for name in $(seq 12); do echo BUG | tee web/$name.js api/$name.lock; done > /dev/null
        rows 60 > api/a.py; rows 61 > api/b.py",
    );
    let options = "--include /api/ --exclude '*.lock' --summary ../page";
    let ran = review(&shell, &format!("{options} --split 3K"));
    ran.passes()
        .says("api/7.lock: excluded on purpose\n    and 2 more\n    12 files outside --include\n")
        .says("14 files in");
    assert!(shell.read("../page").contains("- and 2 more\n\n- 12 files outside `--include`\n"));
    let messages = take_messages(&shell);
    assert!(messages.len() > 1 && messages.iter().all(|message| !message.contains("web/")), "{messages:?}");
    let (_, listed) = not_shown(&shell, &format!("verdict ask --diff origin/main... {options} --json -- keeper"));
    assert!(listed.len() == 24 && listed.iter().all(|(_, reason)| reason == "excluded"));
    review(&shell, "--include /docs/").is_undecided("no-input");
}

#[test]
fn a_rename_needs_only_one_name_that_is_included() {
    let shell = changed(
        "mkdir api; rows 50 > api/a.py; commit; git push -q origin main; git mv api/a.py a.py; echo BUG >> a.py",
    );
    review(&shell, "--include /api/").fails();
}

#[test]
fn a_path_after_the_dashes_is_told_of_include() {
    let shell = changed("mkdir src; echo good > src/a.py; : > ./--model");
    shell.run("verdict ask --staged --agent claude -- src").is_usage_error("--include");
    shell.run("verdict ask --diff origin/main... --agent claude -- --model src").passes();
}

#[test]
fn a_file_that_is_renamed_into_view_is_shown_whole() {
    for (old, options) in [("gen/a.py", "--exclude gen/"), ("gen/a.py", "--include '/*.py'"), ("gen/a.png", "")] {
        for attributes in ["", "* -diff"] {
            let base = format!("mkdir gen; {{ rows 20; echo BUG; }} > {old}; echo '{attributes}' > .gitattributes");
            let shell = changed(&format!("{base}; commit; git push -q origin main; git mv {old} run.py"));
            review(&shell, options).fails();
            shell
                .run(&format!("git diff origin/main | verdict ask {options} -- keeper"))
                .is_undecided("unseen")
                .says("--diff");
        }
    }
    let shell = changed(r"printf '\211\0\377' > a.png; commit; git push -q origin main; git mv a.png a.so");
    review(&shell, "").is_undecided("unseen").says("binary content");
}

//! `--diff HEAD`: what `git add -A` would commit.

use crate::support::repository::{changed, material_in, not_shown, repository, take_messages};

const ASK: &str = "verdict ask --diff HEAD";

#[test]
fn the_diff_is_that_of_git_add_and_nothing_is_written_to_the_repository() {
    let shell = changed(
        "mkdir sub dir; rows 30 > moved; echo x | tee dir/a file hidden > sub/kept; echo '*.up filter=up' > .gitattributes",
    );
    let change = r"git config filter.up.clean 'tr a-z A-Z'; git config core.splitIndex true; git update-index --skip-worktree hidden
        echo BUG > hidden; echo low > a.up; mv moved 'é new'; rm -r dir file; mkdir file; echo y | tee dir > file/a
        echo z > run; chmod +x run; ln -s a.txt link; : > empty; git rm -q --cached a.txt; touch sub/kept";
    let state = r"ls -lRa .git; find .git -type f ! -name 'sharedindex.*' -newer ../stamp; cksum .git/index";
    shell.run(&format!("{change}; sleep 0.05; : > ../stamp; sleep 0.05")).exits(0);
    let before = shell.run(state).stdout;
    shell.run(&format!("cd sub; {ASK} -- keeper")).passes();
    assert_eq!(shell.run(state).stdout, before);
    let message = take_messages(&shell).remove(0);
    shell.run("git add -A; verdict ask --staged -- keeper").passes();
    assert_eq!(material_in(&message), material_in(&take_messages(&shell)[0]));
    assert!(message.contains("+LOW\n") && message.contains("new file mode 120000"), "{message}");
}

#[test]
fn verdicts_own_files_are_no_part_of_the_change() {
    let shell = changed("echo old > review.md; mkdir sub; echo x > sub/a");
    let ask = format!("cd sub; mkdir -p tmp/verdict-others; echo key > tmp/verdict-others/settings.json
        TMPDIR=$PWD/tmp GITHUB_OUTPUT=out {ASK} --summary ../review.md --save 'é saved' --dotenv env --github -- keeper");
    shell.run(&ask).is_undecided("no-input");
    shell.run(&format!("echo good > b.txt; {ask}")).exits(0);
    assert_eq!(take_messages(&shell)[0].matches("diff --git").count(), 1);
}

#[test]
fn an_untracked_dotenv_is_not_sent_and_stops_a_pass() {
    let shell = repository();
    let ask = |before: &str, options: &str| shell.run(&format!("{before}; {ASK} {options} -- keeper"));
    ask("mkdir sub; echo BUG | tee .env > sub/.env.local", "--allow-insufficient=no-input")
        .is_undecided("unseen")
        .exits(3);
    let ran = ask("echo good | tee b.txt > .envrc", "");
    ran.is_undecided("unseen").says(".gitignore").says("git add").says("2 files (2 untracked) in 1 part");
    ask(":", "--exclude '.env*'").passes();
    assert!(take_messages(&shell).iter().all(|message| !message.contains("BUG")));
    ask("echo .env > .gitignore; git add sub", "").fails();
}

#[test]
fn a_new_file_outside_a_sparse_checkout_is_reviewed() {
    let shell = changed("mkdir in out; echo x | tee in/a > out/a");
    let sparse = "git config core.sparseCheckout true; echo /in/ > .git/info/sparse-checkout; git read-tree -mu HEAD";
    shell.run(&format!("{sparse}; {ASK} -- keeper")).is_undecided("no-input");
    shell.run(&format!("mkdir out; echo BUG > out/new; {ASK} -- keeper")).fails();
}

#[test]
fn a_nested_repository_and_an_edited_submodule_are_listed() {
    let inner = "git init -q $name; echo x > $name/a; git -C $name add a; git -C $name -c user.name=a -c user.email=a commit -qm a";
    let shell = changed(&format!("name=lib; {inner}"));
    let change = format!("echo y >> lib/a; name=é; {inner}");
    let listed = ["lib", "é"].map(|name| (name.to_owned(), "submodule".to_owned()));
    assert_eq!(not_shown(&shell, &format!("{change}; {ASK} --json -- keeper")), (0, listed.to_vec()));
}

#[test]
fn a_large_file_is_what_its_filter_makes_of_it() {
    let shell = changed("echo '*.bin filter=lfs' > .gitattributes");
    let pointer = r"cat > /dev/null; printf 'version https://git-lfs.github.com/spec/v1\noid sha256:1\nsize 2\n'";
    let change = r"git config filter.lfs.clean pointer; { printf '\377'; head -c 5000000 /dev/zero; } > a.bin";
    let listed = not_shown(&shell.program("pointer", pointer), &format!("{change}; {ASK} --json -- keeper"));
    assert_eq!(listed, (0, vec![("a.bin".into(), "lfs".into())]));
}

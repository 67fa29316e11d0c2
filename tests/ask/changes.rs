//! `--diff` and `--staged`: the agent sees all of a change, or the result says what it did not see.

use serde_json::json;

use crate::support::answers::{NONCE, answer};
use crate::support::repository::{changed, material_in, not_shown, repository, review, take_messages};
use crate::support::{runner, verdict};

const BINARY: &str = r"printf '\211\0\377 data'";

#[test]
fn no_setting_or_attribute_changes_what_is_shown() {
    let shell = changed(
        r"mkdir sub; rows 40 > 'sub/é b.py'; printf 'nul\0\n' > nul.py; printf 'caf\351\n' > latin.py; commit
        git push --quiet origin main; git mv a.txt moved.txt; echo more >> moved.txt; sed -i.old 20d sub/*.py; rm sub/*.old
        printf 'more\n' | tee -a nul.py >> latin.py
        git update-index --add --cacheinfo 160000,$(git rev-parse HEAD),module; mkdir module",
    );
    review(&shell, "").exits(0);
    let plain = take_messages(&shell).remove(0);
    assert!(
        ["\n nul\0\n+more\n", "\n row_10 ", "+Subproject commit"].iter().all(|text| plain.contains(text)),
        "{plain}"
    );
    let settings = r"echo '* -diff' > .git/info/attributes; echo '*.txt diff=x' >> .git/info/attributes; echo sub > ../order
        for setting in diff.x.textconv=true diff.external=true diff.relative=true color.ui=always diff.noprefix=true \
            diff.ignoreSubmodules=all diff.submodule=log diff.context=0 diff.renames=false core.quotePath=false \
            core.abbrev=5 diff.orderFile=$PWD/../order core.bigFileThreshold=1; do git config ${setting/=/ }; done
        cd sub; GIT_DIFF_OPTS=-u0 GIT_LITERAL_PATHSPECS=1 verdict ask --diff origin/main... -- keeper";
    shell.run(settings).exits(0);
    assert_eq!(material_in(&take_messages(&shell)[0]), material_in(&plain));
}

#[test]
fn the_working_tree_has_its_new_files_and_keeps_its_index() {
    let shell = changed("echo ignored > .gitignore; mkdir sub; echo kept > sub/kept");
    let script = r"echo BUG > ignored; echo new > 'new file'; printf 'x\0\n' > nul; rm a.txt; cp .git/index ../index
        cd sub; verdict ask --diff HEAD -- keeper && cmp ../.git/index ../../index";
    shell.run(script).passes();
    let message = take_messages(&shell).remove(0);
    assert!(["+new\n", "+x\0\n", "-first\n"].iter().all(|text| message.contains(text)), "{message}");
    // A change in the same second as the index, and of the same size, is known only by the index's own time.
    shell.run("git add -A; echo BUG > 'new file'; verdict ask --diff HEAD -- keeper").fails();
}

#[test]
fn what_is_staged_is_reviewed_before_the_first_commit_too() {
    let script =
        "git init -q ../new; cd ../new; echo BUG > a; git add a; { verdict ask --staged -- keeper; cat; } <<< left";
    assert_eq!(repository().run(script).stdout, "HOLLOW_SUCCESS\nleft\n");
}

#[test]
fn a_change_that_git_cannot_give_is_unreadable_and_says_why() {
    let merge = "git checkout -qb b origin/main; echo b > a.txt; commit; git merge main > /dev/null";
    for (before, options, why) in [
        ("cd ..", "--staged", "ot a git repository"),
        ("PATH=${PATH%%:*}", "--diff HEAD", "install git"),
        (":", "--diff nowhere...", "nowhere"),
        (":", "--diff a.txt", "bad revision"),
        ("git clone -q --depth 1 file://$PWD ../thin; cd ../thin", "--diff HEAD^..", "--unshallow"),
        (":", "--diff origin/main^!", "name both ends"),
        (merge, "--staged", "resolve the conflict"),
        (&format!("{merge}; commit"), "--diff HEAD^!", "name both ends"),
    ] {
        let ran = changed("echo second > a.txt").run(&format!("{before}; verdict ask {options} -- keeper"));
        ran.is_undecided("unreadable").says(why).exits(3);
    }
    let dies =
        repository().program("git", r#"[[ $* == *" diff "* ]] || exit 0; echo +good; echo fatal: no >&2; exit 128"#);
    dies.run("verdict ask --staged -- keeper").is_undecided("unreadable").says("fatal: no");
    repository()
        .program("git", "exec sleep 20")
        .run("verdict ask --staged --timeout 0.3 -- keeper")
        .is_undecided("timeout");
    for options in ["--diff=--output=x", "--diff ''", "--diff HEAD --staged", "--include ' '", "--split 0"] {
        assert_eq!(verdict(&format!("ask {options} -- cat")).reads("a").status, 2, "{options}");
    }
}

#[test]
fn an_empty_change_that_is_allowed_gets_one_calm_line() {
    let shell = repository().variable("GITHUB_OUTPUT", "../outputs").variable("GITHUB_STEP_SUMMARY", "../step");
    review(&shell, "").is_undecided("no-input").exits(3);
    let ran = review(&shell, "--allow-insufficient=no-input --github");
    assert_eq!(ran.exits(0).stderr, "verdict ask: nothing to review [no-input], as the change is empty\n");
}

#[test]
fn each_kind_of_file_is_listed_from_git_and_from_a_pipe() {
    let pointer = r"printf 'version https://git-lfs.github.com/spec/v1\noid sha256:1\nsize 2\n' > big.bin";
    let module = "git update-index --add --cacheinfo 160000,$(git rev-parse HEAD),module; mkdir module";
    let deleted = format!("{BINARY} > old.so; commit; git push -q origin main; rm old.so");
    for (change, status, listed) in [
        (&*format!("{BINARY} > 'é logo.PNG'"), 0, Some(("é logo.PNG", "media"))),
        (&format!("{BINARY} > tool.so"), 3, Some(("tool.so", "binary"))),
        (&format!("{{ rows 500; {BINARY}; }} > late.sh"), 3, Some(("late.sh", "binary"))),
        (&deleted, 0, Some(("old.so", "deleted-binary"))),
        (pointer, 0, Some(("big.bin", "lfs"))),
        (module, 0, Some(("module", "submodule"))),
        ("echo BUG > script.png", 1, None),
        ("echo 'Binary files a and b differ' > b.txt; chmod +x a.txt; : > empty", 0, None),
    ] {
        let (shell, listed) = (changed(change), listed.map(|(path, why)| (path.to_owned(), why.to_owned())));
        let pipes = ["", "--text", "--binary", "--color --no-prefix"]
            .map(|options| format!("git diff {options} origin/main |"));
        for source in pipes
            .iter()
            .map(|pipe| format!("{pipe} verdict ask Review"))
            .chain(["verdict ask --diff origin/main".into()])
        {
            let wanted = if source.contains("color") && status == 1 { 0 } else { status };
            let found = not_shown(&shell, &format!("{source} --json -- keeper"));
            assert_eq!(found, (wanted, Vec::from_iter(listed.clone())), "{change}: {source}");
            assert!(
                take_messages(&shell).iter().all(|message| !message.contains(" data") && !message.contains("literal "))
            );
        }
    }
}

#[test]
fn a_binary_file_is_noticed_in_a_diff_of_any_form_and_a_pattern_drops_no_other_text() {
    let folders =
        format!("mkdir ../old; cp a.txt ../old; {BINARY} | tee ../old/a.so > a.so; echo more | tee -a a.so >> a.txt");
    let shell = changed(&folders);
    let listed = |diff: &str, options: &str| {
        not_shown(&shell, &format!("{diff} | verdict ask Review {options} --json -- keeper"))
    };
    assert_eq!(listed("cd ..; diff -ru old work", ""), (3, vec![("work/a.so".into(), "binary".into())]));
    assert_eq!(
        listed("cd ..; diff -ru old work", "--exclude /a.so"),
        (0, vec![("work/a.so".into(), "excluded".into())])
    );
    let merge = r"printf 'diff --cc a.so\nindex 1,2..3\nBinary files differ\n'";
    assert_eq!(listed(merge, ""), (3, vec![("a.so".into(), "binary".into())]));
    let mixed = r"{ git diff origin/main; printf 'diff --cc b.py\n@@@ -1,1 -1,1 +1,1 @@@\n++BUG\n'; }";
    assert_eq!(listed(mixed, "--exclude 'a.*'").0, 1);
}

#[test]
fn a_large_file_is_text_or_binary_by_its_content() {
    let shell = changed(
        "rows 150000 > big.txt; head -c 5000000 /dev/zero > dark.mp4; commit; git push -q origin main
        echo BUG >> big.txt; echo >> dark.mp4",
    );
    let found = not_shown(&shell, "verdict ask --diff origin/main... --json -- keeper");
    assert_eq!(found, (1, vec![("dark.mp4".into(), "media".into())]));
}

#[test]
fn unseen_is_allowed_only_by_its_own_name() {
    let shell = changed(&format!("{BINARY} > tool.so"));
    review(&shell, "--allow-insufficient=unseen").is_undecided("unseen").says("--exclude").exits(0);
    review(&shell, "--exclude tool.so --summary ../page").is_undecided("no-input");
    shell.run("verdict ask --diff origin/main... --allow-insufficient=agent-error -- false").exits(3);
}

#[test]
fn a_hunk_that_lacks_any_line_is_cut() {
    let shell = changed(
        "{ rows 30; echo; echo; } > a.txt; commit; git push -q origin main; sed -i.old '5d;30d' a.txt; rm *.old",
    );
    let (diff, ask) = (shell.run("git diff origin/main").stdout, format!("ask Review --nonce {NONCE} -- echo"));
    let lines: Vec<&str> = diff.split_inclusive('\n').collect();
    let second_hunk = lines.iter().rposition(|line| line.starts_with("@@")).unwrap();
    // Nothing shows a cut that falls between two hunks.
    for end in (2..=lines.len()).filter(|end| *end != second_hunk) {
        for text in [lines[..end].concat(), lines[..end].concat().replace('\n', "\r\n")] {
            let ran = verdict(&ask).arg(&answer("PASS")).reads(&text);
            assert_eq!(ran.stderr.contains("[unseen]"), end < lines.len(), "{text}");
        }
    }
    let broken_off = lines[..6].concat() + "(the rest is left out)\n" + &diff;
    verdict(&ask).arg(&answer("PASS")).reads(broken_off).is_undecided("unseen");
}

#[test]
fn a_findings_place_is_checked_against_the_diff() {
    let shell = changed(
        "rows 60 > 'é.py'; mkdir b; echo x > b/b.py; commit; git push -q origin main
        echo x >> 'é.py'; echo y >> b/b.py; git mv a.txt c.txt",
    );
    for (path, line, file, is_shown) in [
        ("é.py", 61, "é.py", true),
        (r#""b/\303\251.py""#, 55, "é.py", true),
        (r"a/\303\251.py", 55, "é.py", true),
        ("/somewhere/é.py:61", 0, "é.py", true),
        ("./b/b.py", 2, "b/b.py", true),
        ("b/b/b.py", 2, "b/b.py", true),
        ("é.py", 3, "é.py", false),
        ("a.txt", 1, "c.txt", false),
        ("b.py", 1, "b.py", false),
    ] {
        let finding = json!({"severity": "high", "path": path, "line": (line > 0).then_some(line), "message": "Wrong"});
        let reply = json!({"nonce": NONCE, "findings": [finding], "verdict": "PASS"});
        let ran = shell.run(&format!("verdict ask --diff origin/main... --nonce {NONCE} --github -- echo '{reply}'"));
        let annotation = runner::commands(&ran.fails().stderr).remove(0);
        assert_eq!(
            (&*annotation.properties["file"], annotation.properties.contains_key("line")),
            (file, is_shown),
            "{path}"
        );
        assert_eq!(ran.stderr.matches("not in this change").count(), if is_shown { 0 } else { 2 }, "{ran:#?}");
    }
}

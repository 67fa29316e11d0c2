//! A change in any encoding reaches the agent, with nothing lost.

use crate::support::repository::{changed, material_in, repository, review, take_messages};

#[test]
fn each_byte_that_is_not_utf_8_is_spelled_out() {
    let shell = changed(
        r"printf 'role = \343\356 é\n' > a.txt; commit; git push -q origin main; printf 'role = \340\344 é\n' > a.txt",
    );
    for source in ["verdict ask --diff origin/main", "git diff origin/main | verdict ask"] {
        shell.run(&format!("{source} -- keeper")).passes();
        let message = take_messages(&shell).remove(0);
        assert!(material_in(&message).ends_with("-role = \\xE3\\xEE é\n+role = \\xE0\\xE4 é\n"), "{message}");
        assert!(message.contains("Each byte that is not UTF-8 is written as"));
    }
    let shell = changed(r"echo 'byte = \xE0' > a.txt");
    review(&shell, "").passes();
    assert!(!take_messages(&shell)[0].contains("not UTF-8"));
}

fn utf_16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(to_bytes).collect()
}

#[test]
fn both_sides_of_a_file_in_utf_16_are_decoded() {
    let old = utf_16("один\r\ntwo\r\n", u16::to_le_bytes);
    for (new, attributes, shown) in [
        (utf_16("один\r\nдва\r\n", u16::to_be_bytes), "* text=auto", "@@ -1,2 +1,2 @@\n один\r\n-two\r\n+два\r\n"),
        (utf_16("один\ntwo\r\n", u16::to_le_bytes), "* diff", "-один\r\n+один\n two\r\n"),
        ("один\r\ntwo\r\n".into(), "", "the old text is UTF-16LE, and the new text is not UTF-16.)\n"),
    ] {
        let shell = repository().file("é.ps1", &old).file(".git/info/attributes", attributes);
        shell.run("commit").exits(0);
        let shell = shell.file("é.ps1", new);
        for ask in ["verdict ask --diff HEAD", "git add .; verdict ask --staged"] {
            shell.run(&format!("{ask} -- keeper")).passes();
            let message = take_messages(&shell).remove(0);
            assert!(material_in(&message).ends_with(shown), "{message}");
        }
    }
}

#[test]
fn a_file_that_only_opens_as_utf_16_does_stays_unseen_and_a_link_is_not_followed() {
    for bytes in [r"\377\376\0\0a\0\0\0", r"\377\376\0\330a\0"] {
        review(&changed(&format!("printf '{bytes}' > a.dat")), "").is_undecided("unseen");
    }
    let shell = repository().file("../secret", utf_16("BUG\n", u16::to_le_bytes));
    shell.run("echo '* -diff' > .gitattributes; ln -s ../secret link; verdict ask --diff HEAD -- keeper").passes();
}

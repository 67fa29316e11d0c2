//! A change in any encoding reaches the agent, with nothing lost.

use crate::support::repository::{changed, material_in, review, take_messages};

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

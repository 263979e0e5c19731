//! A full disk and a closed pipe.

use super::*;

#[test]
fn on_a_full_disk_every_old_file_is_left_whole_and_nothing_beside_it() {
    let desk = Desk::with_battle();
    desk.write("page.html", "an older page");
    let battle = desk.read("winds-3.battle");
    for (command, file) in [
        ("sim first-battle --seed 3 --red random --blue random --save .", "winds-3.battle"),
        ("sim first-battle --out page.html", "page.html"),
        ("report winds-3.battle --out page.html", "page.html"),
    ] {
        // A limit on the size of files fails a write half way, as a full disk does.
        desk.shell(1, &format!("trap '' XFSZ; ulimit -f 1; \"$0\" {command}"))
            .complains(&format!("{file}: cannot be "));
    }
    assert!(desk.read("winds-3.battle") == battle);
    assert_eq!(desk.read("page.html"), "an older page");
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 2);
}

#[test]
fn a_run_stops_quietly_when_nobody_is_reading() {
    let endless = "sim wizards-duel --games 1000000 --json";
    let printed = Desk::new().shell(0, &format!("(\"$0\" {endless}; echo $? >&2) | head -n 1"));
    assert_eq!((printed.json_lines().len(), &printed.err[..]), (1, "0\n"));
    let unread = Desk::new().shell(0, &format!("(\"$0\" {endless} --jobs 1; echo $? >&2) | true"));
    assert_eq!(unread.err, "0\n");
}

//! `import --download`, from a server on this machine.

use std::{
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    thread,
};

use super::*;

const LIST: &str = "Wardens [125 pts]\nWarhammer: The Old World, Fenfolk\n\
    ++ Core Units [125 pts] ++\n25 Reed Pikes [125 pts]";
const INDEX: &str = r#"{"reed pikes": {"troopType": "RI",
    "stats": [{"Name": "Pike", "M": "5", "T": "3", "W": "1", "Ld": "9"}]}}"#;

/// Has this as the index, and no other file. Returns its address.
fn serve(body: &'static str) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let request: String = lines.take_while(|line| !line.is_empty()).collect();
            let status = if request.contains("rules-index-export.json") { 200 } else { 404 };
            let head = format!("Connection: close\r\nContent-Length: {}", body.len());
            write!(stream, "HTTP/1.1 {status} Reply\r\n{head}\r\n\r\n{body}").ok();
        }
    });
    address
}

fn import(desk: &Desk, status: i32, address: &str, flags: &[&str]) -> Printed {
    desk.write("list.txt", LIST);
    let mut command = Command::new(PROGRAM);
    command.env("EIGHTWINDS_BUILDER_URL", address);
    desk.finish(status, command.args(["import", "list.txt", "--out", "army.ron"]).args(flags))
}

#[test]
fn the_builders_data_is_fetched_only_when_asked_for_and_is_kept() {
    let (desk, address) = (Desk::new(), serve(INDEX));
    import(&desk, 0, &address, &[]).complains("--download");
    assert!(!desk.path("rules-index-export.json").exists());
    import(&desk, 0, &address, &["--download"]).complains(&address).complains("CC BY 4.0");
    assert_eq!(desk.read("rules-index-export.json"), INDEX);
    assert!(!import(&desk, 0, &address, &[]).err.contains("made up"));
}

#[test]
fn a_download_that_fails_says_what_to_do_and_leaves_the_old_data() {
    let desk = Desk::new();
    desk.write("rules-index-export.json", INDEX);
    import(&desk, 1, &serve("<html>Log in"), &["--download"]).complains("--profiles");
    assert_eq!(desk.read("rules-index-export.json"), INDEX);
}

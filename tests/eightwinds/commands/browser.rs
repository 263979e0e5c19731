//! The page in headless Chromium, driven by mouse and keys over its debugging pipe.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdout, Stdio},
};

use serde_json::json;

use super::*;

/// Chromium reads commands from descriptor 3 and writes to 4. It can resolve no host name.
const LAUNCH: &str = "exec chromium --headless --no-sandbox --disable-gpu --disable-background-networking \
    --host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir=profile --remote-debugging-pipe \
    3<&0 4>&1 >/dev/null 2>&1";

/// The places and words of all that the animated map now shows.
const SHOWN: &str = "[...document.querySelectorAll('[data-steps]:not([display]), #steps > :not([hidden])')]\
    .map((it) => it.innerHTML).join()";

struct Browser {
    process: Child,
    replies: BufReader<ChildStdout>,
    session: Value,
    events: Vec<Value>,
}

impl Browser {
    fn open(desk: &Desk, page: &str, width: u32) -> Self {
        let mut launch = std::process::Command::new("sh");
        launch
            .args(["-c", LAUNCH])
            .current_dir(desk.path(""))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut process = launch.spawn().unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let mut browser = Self { process, replies, session: Value::Null, events: Vec::new() };
        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attach = json!({ "targetId": target["targetId"], "flatten": true });
        browser.session = browser.call("Target.attachToTarget", attach)["sessionId"].take();
        for domain in ["Page", "Runtime", "Log", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        let screen =
            json!({ "width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false });
        browser.call("Emulation.setDeviceMetricsOverride", screen);
        browser.call(
            "Page.navigate",
            json!({ "url": format!("file://{}", desk.path(page).display()) }),
        );
        browser.wait_for("document.readyState == 'complete' && location.protocol == 'file:'");
        browser
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        let mut message = json!({ "id": 1, "method": method, "params": params });
        if !self.session.is_null() {
            message["sessionId"] = self.session.clone();
        }
        write!(self.process.stdin.as_mut().unwrap(), "{message}\0").unwrap();
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            bytes.pop().expect("Chromium is not installed, or has stopped");
            let mut reply: Value = serde_json::from_slice(&bytes).unwrap();
            if reply["id"] == 1 {
                assert!(reply["error"].is_null(), "{method}: {reply}");
                return reply["result"].take();
            }
            self.events.push(reply);
        }
    }

    fn value(&mut self, script: &str) -> Value {
        let mut result =
            self.call("Runtime.evaluate", json!({ "expression": script, "returnByValue": true }));
        assert!(result["exceptionDetails"].is_null(), "{script}: {result}");
        result["result"]["value"].take()
    }

    fn wait_for(&mut self, condition: &str) {
        let met = (0..1200).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(50));
            self.value(condition) == true
        });
        assert!(met, "it never came about that {condition}");
    }

    fn click(&mut self, selector: &str) {
        let at = self.value(&format!(
            "{{ const it = document.querySelector('{selector}'); it.scrollIntoView({{ block: 'center' }});
                const box = it.getBoundingClientRect(); [box.x + box.width / 2, box.y + box.height / 2] }}"
        ));
        for kind in ["mousePressed", "mouseReleased"] {
            let event =
                json!({ "type": kind, "x": at[0], "y": at[1], "button": "left", "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    fn step(&mut self) -> u64 {
        self.value("document.getElementById('scrub').valueAsNumber").as_u64().unwrap()
    }

    /// It asked for nothing but the page, and had nothing to complain of.
    fn assert_quiet(&self) {
        for event in &self.events {
            let address = event["params"]["request"]["url"].as_str().unwrap_or("data:");
            assert!(address.starts_with("data:") || address.ends_with("/page.html"), "{event}");
            let complaints =
                ["Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded"];
            assert!(!complaints.iter().any(|it| event["method"] == *it), "{event}");
        }
        assert!(self.events.iter().any(|event| event["method"] == "Network.requestWillBeSent"));
    }
}

impl Drop for Browser {
    /// Chromium closes when its pipe does.
    fn drop(&mut self) {
        drop(self.process.stdin.take());
        self.process.wait().ok();
    }
}

fn desk_with_page() -> Desk {
    let desk = Desk::with_battle();
    desk.run(0, "report winds-3.battle --out page.html");
    desk
}

#[test]
#[ignore = "needs Chromium"]
fn the_animated_map_steps_scrubs_plays_and_pauses() {
    let desk = desk_with_page();
    let mut page = Browser::open(&desk, "page.html", 1280);
    let start = page.value(SHOWN);
    page.click("#on");
    assert!(page.step() == 1 && page.value(SHOWN) != start);
    page.click("#back");
    assert!(page.step() == 0 && page.value(SHOWN) == start);

    page.click("#scrub");
    let middle = page.step();
    assert!(middle > 20 && page.value(SHOWN) != start);
    page.click("#play");
    page.wait_for(&format!("document.getElementById('scrub').valueAsNumber > {middle} + 1"));
    assert_eq!(page.value("document.getElementById('play').textContent"), "Pause");
    page.click("#play");
    assert_eq!(page.value("document.getElementById('play').textContent"), "Play");

    page.click("summary");
    assert_eq!(page.value("document.querySelector('details kbd').checkVisibility()"), true);
    page.assert_quiet();
}

#[test]
#[ignore = "needs Chromium"]
fn on_a_phone_nothing_overflows_and_a_tap_enlarges_a_map() {
    let desk = desk_with_page();
    let mut page = Browser::open(&desk, "page.html", 360);
    let width = "document.querySelector('#turn-1 .map > svg').clientWidth";
    assert!(page.value(width).as_u64().unwrap() <= 360);
    page.click("#turn-1 .map");
    assert!(page.value(width).as_u64().unwrap() > 800);
    page.value("document.querySelectorAll('details').forEach((it) => (it.open = true))");
    assert_eq!(page.value("document.documentElement.scrollWidth <= innerWidth"), true);
    page.assert_quiet();
}

//! `report` as a film, with no display. `scripts/test` runs those that need a renderer.

use std::{
    io::{BufRead, BufReader},
    process::Stdio,
};

use super::*;

const SMALL: &str = "--size 160x90 --fps 2";

impl Desk {
    /// What ffprobe makes of a file, having decoded every frame.
    fn probe(&self, name: &str) -> Value {
        let options = "-v error -of json -count_frames -show_streams -show_format -show_chapters";
        let mut ffprobe = Command::new("ffprobe");
        let printed = self.finish(0, ffprobe.args(options.split(' ')).arg(self.path(name)));
        assert_eq!(printed.err, "");
        serde_json::from_str(&printed.out).unwrap()
    }

    /// Each frame of a small film, as bytes of red, green and blue.
    fn frames(&self, name: &str) -> Vec<Vec<u8>> {
        self.shell(0, &format!("ffmpeg -v error -y -i {name} -f rawvideo -pix_fmt rgb24 frames"));
        fs::read(self.path("frames")).unwrap().chunks(160 * 90 * 3).map(<[u8]>::to_vec).collect()
    }

    fn has_only(&self, name: &str) -> bool {
        fs::read_dir(self.path("")).unwrap().all(|entry| entry.unwrap().file_name() == name)
    }
}

fn shows_grass(frame: &[u8]) -> bool {
    let is_green = |it: &&[u8]| it[1] > it[0] && it[1] > it[2].saturating_add(20);
    frame.chunks(3).filter(is_green).count() > frame.len() / 3 / 20
}

#[test]
#[ignore = "needs a renderer and ffmpeg"]
fn an_mp4_is_as_long_as_was_asked_and_its_chapters_are_text() {
    let (desk, name) = (Desk::new(), r"-i a=b; #c $(d) 'e' [CHAPTER] \ é");
    let scenario = fs::read_to_string("scenarios/first-battle.ron").unwrap();
    desk.write("odd.ron", &scenario.replacen("\"First Battle\"", &format!("{name:?}"), 1));
    desk.run(0, "sim odd.ron --seed 3 --save .");
    desk.run(0, &format!("report winds-3.battle --out=-a:b%d.mp4 --seconds 12 {SMALL}"))
        .complains("left");

    let film = desk.probe("-a:b%d.mp4");
    let stream =
        ["codec_name", "pix_fmt", "width", "nb_read_frames"].map(|it| &film["streams"][0][it]);
    assert_eq!(serde_json::json!(stream), serde_json::json!(["h264", "yuv420p", 160, "24"]));
    let chapters = film["chapters"].as_array().unwrap();
    let titles: Vec<_> = chapters.iter().map(|it| it["tags"]["title"].as_str().unwrap()).collect();
    assert!(
        matches!(titles[..], [first, turn, .., "The result"] if first == name && turn.starts_with("Round ")),
        "{titles:?}"
    );
    assert_eq!(film["format"]["tags"]["title"], name);
    fs::rename(desk.path("-a:b%d.mp4"), desk.path("film.mp4")).unwrap();
    assert!(desk.frames("film.mp4").iter().all(|frame| shows_grass(frame)));
}

#[test]
#[ignore = "needs a renderer and ffmpeg"]
fn without_ffmpeg_a_gif_and_a_still_are_made_all_the_same() {
    let desk = Desk::with_battle();
    for out in ["film.gif --seconds 4 --fps 2", "still.png --turns 2"] {
        desk.shell(0, &format!("PATH= \"$0\" report winds-3.battle --size 160x90 --out {out}"));
    }
    let frames = desk.frames("film.gif");
    assert_eq!(desk.probe("film.gif")["streams"][0]["nb_read_frames"], "8");
    assert!(frames[0] != frames[7] && frames.iter().all(|frame| shows_grass(frame)));
    assert!(matches!(&desk.frames("still.png")[..], [still] if shows_grass(still)));
}

#[test]
#[ignore = "needs a renderer and ffmpeg"]
fn a_film_that_is_stopped_leaves_nothing_behind() {
    for signal in ["INT", "TERM", ""] {
        let desk = Desk::with_battle();
        let mut filming = std::process::Command::new(PROGRAM)
            .args(format!("report winds-3.battle --out film.mp4 --attended {SMALL}").split(' '))
            .current_dir(desk.path(""))
            .env("TMPDIR", desk.path(""))
            .stdin(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut said = BufReader::new(filming.stderr.take().unwrap()).lines().map(Result::unwrap);
        assert!(said.any(|line| line.starts_with("Filming: ")));
        match signal {
            "" => filming.stdin = None,
            _ => drop(desk.shell(0, &format!("kill -{signal} {}", filming.id()))),
        }
        assert!(said.any(|line| line.contains("was stopped")), "{signal}");
        assert_eq!(filming.wait().unwrap().code(), Some(1));
        assert!(desk.has_only("winds-3.battle"), "{signal}");
    }
}

#[test]
#[ignore = "needs a renderer"]
fn when_ffmpeg_dies_in_mid_film_its_reason_is_given_and_the_old_film_is_kept() {
    let desk = Desk::with_battle();
    desk.write("film.mp4", "an older film");
    desk.write("ffmpeg", "#!/bin/sh\nhead -c 100000 >film.mp4\necho out of memory >&2\nexit 1\n");
    let filming = format!("PATH=$PWD:$PATH \"$0\" report winds-3.battle --out film.mp4 {SMALL}");
    desk.shell(1, &format!("chmod +x ffmpeg; {filming}")).complains("ffmpeg failed: out of memory");
    assert_eq!(desk.read("film.mp4"), "an older film");
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 3);
}

#[test]
fn what_cannot_be_filmed_is_refused_before_anything_is_drawn() {
    let desk = Desk::with_battle();
    desk.shell(1, "PATH= \"$0\" report winds-3.battle --out film.mp4")
        .complains("needs ffmpeg")
        .complains("apt install ffmpeg");
    for (status, options, complaint) in [
        (2, "film.mp4 --size 641x360", "must be even"),
        (2, "film.mp4 --size 8x8", "from 64 to 4096"),
        (2, "film.gif --fps 60", "at most 50"),
        (1, "film.gif --turns 99", "past the battle's last turn"),
        (1, "winds-3.battle/film.gif", "cannot be written"),
    ] {
        desk.run(status, &format!("report winds-3.battle --out {options}")).complains(complaint);
    }
    assert!(desk.has_only("winds-3.battle"));
}

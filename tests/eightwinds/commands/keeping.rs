//! No command destroys a file that it was not asked to.

use super::*;

const LIST: &str = "===\nWatch [60 pts]\nWarhammer: The Old World, Empire of Man\n===\n\n\
    ++ Core Units [60 pts] ++\n\n10 State Troops [60 pts]\n";

fn names(desk: &Desk, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(desk.path(folder)).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn sim_takes_a_free_name_only_when_another_battle_has_its_own() {
    let (desk, sim) = (Desk::new(), "sim wizards-duel --save games");
    desk.run(0, sim);
    let first = desk.read("games/winds-0.battle");
    assert_eq!(desk.run(0, sim).err, "");
    for _ in 0..2 {
        desk.run(0, &format!("{sim} --era limited"))
            .complains("games/winds-0.battle holds another battle")
            .complains("saved as games/winds-0-2.battle");
    }
    desk.write("games/winds-1.battle", "not a battle at all");
    desk.run(0, &format!("{sim} --seed 1"));
    let all = ["winds-0-2.battle", "winds-0.battle", "winds-1-2.battle", "winds-1.battle"];
    assert_eq!(names(&desk, "games"), all);
    assert!(desk.read("games/winds-0.battle") == first);
    assert_eq!(desk.read("games/winds-1.battle"), "not a battle at all");
}

#[test]
fn import_writes_only_an_army_file_and_keeps_each_different_one_that_it_replaces() {
    let (desk, import) = (Desk::new(), "import list.txt --out army.ron");
    desk.write("list.txt", LIST);
    desk.write("notes.txt", "my notes");
    desk.run(2, "import list.txt --out notes.txt").complains("name a .ron file");
    desk.run(0, import);
    desk.run(0, import);
    assert_eq!(names(&desk, ""), ["army.ron", "list.txt", "notes.txt"]);

    let imported = desk.read("army.ron");
    for (edit, backup) in [("// Mine\n", "army.ron.bak"), ("// Yours\n", "army-2.ron.bak")] {
        desk.write("army.ron", &format!("{edit}{imported}"));
        desk.run(0, import).complains(&format!("is kept as {backup}"));
        assert!(desk.read(backup).starts_with(edit));
    }
    assert_eq!([desk.read("army.ron"), desk.read("notes.txt")], [imported, "my notes".to_owned()]);
}

#[test]
fn an_article_replaces_only_the_pictures_that_it_made() {
    let (desk, report) = (Desk::new(), "report winds-0.battle --out out/story.md");
    desk.run(0, "sim wizards-duel --save .");
    desk.run(0, report);
    let made = names(&desk, "out");
    assert_eq!((desk.run(0, report).err, names(&desk, "out")), (String::new(), made));

    desk.write("out/story-score.png", "my photograph");
    fs::copy(desk.path("out/story-turn-01.png"), desk.path("out/story-turn-02.png")).unwrap();
    desk.run(0, report).complains("story-score.png is not this report's");
    assert_eq!(desk.read("out/story-score.png"), "my photograph");
    for stand_in in ["story-score-2.png", "story-turn-02-2.png"] {
        assert!(desk.read("out/story.md").contains(stand_in));
        assert!(desk.path("out").join(stand_in).exists());
    }
}

#[cfg(feature = "app")]
#[test]
#[ignore = "needs a renderer"]
fn the_gallery_replaces_only_the_pictures_that_it_made() {
    let (desk, gallery) = (Desk::new(), "gallery knights --out out");
    assert_eq!(desk.run(0, gallery).out, "2 pictures in out\n");
    let mine = format!("out/{}", names(&desk, "out")[0]);
    desk.write(&mine, "my photograph");
    assert_eq!(desk.run(0, gallery).complains("is not the gallery's").out, "1 picture in out\n");
    assert_eq!(desk.read(&mine), "my photograph");
}

#[test]
fn merge_does_not_write_its_page_over_the_games_that_it_reads() {
    let desk = Desk::new();
    let games = desk.run(0, "sim wizards-duel --json").out;
    desk.write("games.html", &games);
    desk.run(2, "merge games.html --out ./games.html").complains("one of the files to merge");
    assert_eq!(desk.read("games.html"), games);
}

#[cfg(unix)]
#[test]
fn an_interrupted_sim_writes_its_page_for_the_games_so_far() {
    use std::{
        io::{BufRead, BufReader},
        process::{Command, Stdio},
    };

    for signal in ["-INT", "-TERM"] {
        let desk = Desk::new();
        let arguments = "sim wizards-duel --games 1000000 --json --save games --out page.html";
        let mut sim = Command::new(PROGRAM);
        sim.args(arguments.split(' '))
            .current_dir(desk.path(""))
            .env("EIGHTWINDS_HOME", desk.path(""));
        let mut sim = sim.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(sim.stdout.take().unwrap()).lines();
        assert_eq!(lines.by_ref().take(3).count(), 3);
        desk.shell(0, &format!("kill {signal} {}", sim.id()));
        let (games, ended) = (3 + lines.count(), sim.wait_with_output().unwrap());

        let notice = String::from_utf8(ended.stderr).unwrap();
        assert_eq!(notice, format!("Interrupted after {games} of 1000000 games\n"));
        assert_eq!(ended.status.code(), Some(1));
        assert!(desk.read("page.html").contains(&format!(", {games} games.")));
        assert_eq!(names(&desk, ""), ["games", "page.html"]);
        assert!(names(&desk, "games").iter().all(|name| name.ends_with(".battle")));
    }
}

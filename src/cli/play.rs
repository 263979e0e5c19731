//! `play` and `replay`, and opening the window.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    args::{Play, misuse},
    output::{Failure, Outcome, note},
    packs::Packs,
};
use crate::{
    content::{Kind, Library, Seat, Side},
    lesson::Variant,
    record::{Match, Record},
};

const WITHOUT_A_WINDOW: &str = "These commands need no display: sim, verify, report, list, check, and lesson with --text or --out. Try `eightwinds sim \
     first-battle`.";

pub fn run(options: &Play, packs: &Packs) -> Outcome {
    open(Some(prepare(options, &super::packs::all_that_load(packs))?), packs)
}

fn prepare(options: &Play, library: &Library) -> Outcome<Match> {
    let path = Path::new(&options.what);
    let mut game = if Kind::of(path) == Ok(Kind::Battle) {
        if options.seed.is_some() || options.era.is_some() || options.magic.is_some() {
            misuse("play", "a saved battle keeps its own --seed, --era and --magic");
        }
        let (game, notice) = Match::resume(Record::load(path)?);
        notice.into_iter().for_each(note);
        game
    } else {
        let mut scenario = library.scenario(&options.what)?;
        let terms = &mut scenario.terms;
        terms.era = options.era.unwrap_or(terms.era);
        terms.adopt(options.magic.unwrap_or(terms.magic));
        // Short enough to type again, and exact in any JSON reader.
        let seed = options.seed.unwrap_or_else(|| rand::random::<u32>().into());
        Match::start(Arc::new(scenario), seed)
    };
    let mut seats = game.record().seats;
    let named =
        [(Side::Red, options.red), (Side::Blue, options.blue), (Side::Neutral, options.neutral)];
    for (side, player) in named {
        seats[side] = player.map_or(seats[side], Seat::Taken);
    }
    game.seat(seats);
    Ok(game)
}

/// With no battle, it opens at the menu.
#[cfg(feature = "app")]
pub fn open(opening: Option<Match>, packs: &Packs) -> Outcome {
    need_a_display().map(|()| crate::app::run(opening, packs.into()))
}

#[cfg(feature = "app")]
pub fn replay(path: PathBuf, packs: &Packs) -> Outcome {
    let record = super::files::battle(&path)?;
    need_a_display().map(|()| crate::app::watch(record, path, packs.into()))
}

#[cfg(feature = "app")]
pub fn teach(name: &str, variant: Variant, packs: &Packs) -> Outcome {
    let lesson = crate::app::OpenLesson { name: name.to_owned(), variant, is_tried: false };
    need_a_display().map(|()| crate::app::show_lesson(lesson, packs.into()))
}

#[cfg(feature = "app")]
pub fn need_a_display() -> Outcome<()> {
    if cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_none_or(|it| it.is_empty()) {
        let why = "there is no display to open a window on: DISPLAY is not set";
        return Err(Failure::new(why).help(WITHOUT_A_WINDOW));
    }
    Ok(())
}

#[cfg(not(feature = "app"))]
pub fn replay(path: PathBuf, packs: &Packs) -> Outcome {
    super::files::battle(&path).and_then(|_| open(None, packs))
}

#[cfg(not(feature = "app"))]
pub fn teach(_: &str, _: Variant, packs: &Packs) -> Outcome {
    open(None, packs)
}

#[cfg(not(feature = "app"))]
pub fn open(_: Option<Match>, _: &Packs) -> Outcome {
    let why = "there is no display: this build is headless, without the `app` feature";
    Err(Failure::new(why).help(WITHOUT_A_WINDOW))
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::content::Player::{Human, Quick, Random};
    use crate::{
        cli::args::{Arguments, Command},
        content::Era,
    };

    fn prepared(words: &[&str]) -> Match {
        let arguments = Arguments::parse_from([&["eightwinds", "play"], words].concat());
        let Some(Command::Play(options)) = arguments.command else { panic!("not `play`") };
        prepare(&options, &Library::default()).ok().unwrap()
    }

    #[test]
    fn options_shape_a_new_battle_and_reseat_a_saved_one() {
        let new = prepared(&["first-battle", "--seed=9", "--era=great", "--blue=quick"]);
        assert_eq!((new.record().seed(), new.record().scenario().terms.era), (9, Era::Great));
        assert_eq!(new.record().seats, [Human, Quick, Quick].into());

        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("saved.battle");
        new.record().save(&path).unwrap();
        let resumed = prepared(&[path.to_str().unwrap(), "--red=random", "--neutral=human"]);
        assert_eq!(resumed.record().seats, [Random, Quick, Human].into());
        assert_eq!(resumed.battle().hash(), new.battle().hash());
    }
}

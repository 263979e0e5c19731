//! `report`: a battle as a page, an article, a map, a film or data.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    ops::RangeInclusive,
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::{
    Args,
    builder::{PathBufValueParser, TypedValueParser},
    value_parser,
};
use rayon::prelude::*;
use strum::{IntoEnumIterator, VariantNames};

use super::{
    args::{misuse, one_of},
    files,
    film::Filming,
    output::{Failure, Outcome, note},
};
use crate::{
    record,
    report::{
        account::Account,
        film::{Brief, Dice, Medium, Stock},
        json, map, markdown, page, picture,
    },
};

/// A whole battle would make a GIF too large to post.
const GIF_SECONDS: u16 = 20;

#[derive(Args)]
pub struct Report {
    /// A saved battle, finished or not
    battle: PathBuf,
    /// The file to write: .html (a page), .md (an article, with pictures beside it), .svg (a map),
    /// .mp4 or .gif (a film), .png (a still) or .json (the events)
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(Out::new))]
    out: Out,
    /// The player turns to show, where 0 is deployment [default: all, or for a map the last]
    #[arg(long, value_name = "N|N-M", value_parser = turns)]
    turns: Option<RangeInclusive<u16>>,
    /// Cut a film's best moments to this length [default: the whole battle, or 20 for a GIF]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    seconds: Option<u16>,
    /// Which rolls a film shows [default: key, those on which something great hung]
    #[arg(long, ignore_case = true, value_parser = one_of(Dice::iter()))]
    dice: Option<Dice>,
    #[command(flatten)]
    filming: Filming,
}

#[derive(Clone)]
struct Out {
    path: PathBuf,
    format: Format,
}

#[derive(Clone, Copy, PartialEq, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
enum Format {
    Html,
    Md,
    Svg,
    Png,
    Mp4,
    Gif,
    Json,
}

impl Format {
    fn heeds(self, option: &str) -> bool {
        match self {
            Self::Mp4 | Self::Gif => true,
            Self::Png => matches!(option, "turns" | "size" | "quality"),
            Self::Svg => option == "turns",
            Self::Html | Self::Md | Self::Json => false,
        }
    }
}

impl Out {
    fn new(path: PathBuf) -> Result<Self, String> {
        match path.extension().and_then(|ending| ending.to_str()?.parse().ok()) {
            Some(format) => Ok(Self { path, format }),
            None => Err(format!("its name must end in one of .{}", Format::VARIANTS.join(" ."))),
        }
    }
}

fn turns(text: &str) -> Result<RangeInclusive<u16>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let turns = first.parse().ok().zip(last.parse().ok()).filter(|(first, last)| first <= last);
    turns.map(|(first, last)| first..=last).ok_or("give a turn such as 3, or a range such as 3-6")
}

pub fn run(options: &Report) -> Outcome {
    let outcome = write(options);
    #[cfg(feature = "app")]
    if let Err(failure) = &outcome {
        options.filming.tell_the_window(&crate::app::JobStatus::Failed(failure.summary().into()));
    }
    outcome
}

fn write(options: &Report) -> Outcome {
    let Out { path, format } = &options.out;
    if files::is_same(path, &options.battle) {
        misuse("report", "--out is the battle file itself");
    }
    let given = [
        ("turns", options.turns.is_some()),
        ("seconds", options.seconds.is_some()),
        ("dice", options.dice.is_some()),
    ];
    for (option, given) in given.into_iter().chain(options.filming.given()) {
        if given && !format.heeds(option) {
            note(format_args!("--{option} has no effect on a .{format} report"));
        }
    }
    let record = files::battle(&options.battle)?;
    let filmed =
        |medium| film(options, &Account::of(&record), options.filming.stock("report", medium));
    match format {
        Format::Mp4 => filmed(Medium::Mp4),
        Format::Gif => filmed(Medium::Gif),
        Format::Png => filmed(Medium::Png),
        Format::Json => save(path, |file| json::write(&record, BufWriter::new(file))),
        Format::Html => save(path, |file| page::write(&Account::of(&record), BufWriter::new(file))),
        Format::Md => article(&Account::of(&record), path),
        Format::Svg => {
            let account = Account::of(&record);
            let last = account.last.status.clock.turn;
            let turns = options.turns.clone().unwrap_or(last..=last);
            let map = map::of_turns(&account, &turns).ok_or_else(|| no_such_turn(options, last))?;
            let map = map::titled(&account, map::captioned(&account, &turns, map));
            save(path, |file| file.write_all(map.file().as_bytes()))
        }
    }?;
    Ok(ExitCode::SUCCESS)
}

#[cfg(feature = "app")]
fn film(options: &Report, account: &Account, stock: Stock) -> Outcome<()> {
    let seconds = match stock.medium {
        Medium::Mp4 => options.seconds,
        Medium::Gif => options.seconds.or(Some(GIF_SECONDS)),
        Medium::Png => None,
    };
    let turns = options.turns.clone().unwrap_or(0..=u16::MAX);
    let cut = crate::app::film::director(account, options.dice.unwrap_or_default())
        .film(&Brief { turns, seconds: seconds.map(f64::from) })
        .ok_or_else(|| no_such_turn(options, account.last.status.clock.turn))?;
    if seconds.and(options.seconds).is_some_and(|asked| cut.seconds() + 0.5 < asked.into()) {
        note(format_args!("The whole film is only {:.0} seconds long", cut.seconds()));
    }
    options.filming.shoot(cut, stock, &options.out.path)
}

#[cfg(not(feature = "app"))]
fn film(_: &Report, _: &Account, _: Stock) -> Outcome<()> {
    Err(Failure::new("this build is headless, without the `app` feature, so it cannot film")
        .help("It can write .html, .md, .svg and .json."))
}

fn no_such_turn(options: &Report, last: u16) -> Failure {
    Failure::new(format_args!(
        "{}: --turns is past the battle's last turn, which is {last}",
        options.battle.display()
    ))
}

/// The text comes last, so that it never names a picture that is not there.
fn article(account: &Account, path: &Path) -> Outcome<()> {
    let is_taken = |name: &str| {
        let file = path.with_file_name(name);
        let is_foreign = picture::is_foreign(&file);
        if is_foreign {
            note(format_args!("{} is not this report's, so it is left alone", file.display()));
        }
        is_foreign
    };
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let article = markdown::article(account, &stem, &is_taken);
    article.pictures.par_iter().try_for_each(|(name, drawing)| {
        let path = path.with_file_name(name);
        // Drawn first, so that an interruption finds no file half written.
        let png = drawing.png(&path).map_err(|error| unwritable(&path, &error))?;
        save(&path, |file| file.write_all(&png))
    })?;
    save(path, |file| file.write_all(article.text.as_bytes()))
}

fn save(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> Outcome<()> {
    record::replace_file(path, write).map_err(|error| unwritable(path, &error))
}

pub fn unwritable(path: &Path, error: &io::Error) -> Failure {
    Failure::new(format_args!("{}: cannot be written: {error}", path.display()))
}

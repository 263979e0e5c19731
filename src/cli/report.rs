//! `report`: a battle as a page, an article, a map or data.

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
};
use rayon::prelude::*;
use strum::VariantNames;

use super::{
    args::misuse,
    files,
    output::{Failure, Outcome, note},
};
use crate::{
    record,
    report::{account::Account, json, map, markdown, page},
};

#[derive(Args)]
pub struct Report {
    /// A saved battle, finished or not
    battle: PathBuf,
    /// The file to write: .html (a page), .md (an article, with pictures beside it), .svg (a map)
    /// or .json (the events)
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(Out::new))]
    out: Out,
    /// The player turns to show, where 0 is deployment [default for a map: the last]
    #[arg(long, value_name = "N|N-M", value_parser = turns)]
    turns: Option<RangeInclusive<u16>>,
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
    Json,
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
    let Out { path, format } = &options.out;
    if path.canonicalize().is_ok_and(|out| options.battle.canonicalize().is_ok_and(|it| it == out))
    {
        misuse("report", "--out is the battle file itself");
    }
    if options.turns.is_some() && *format != Format::Svg {
        note(format_args!("--turns has no effect on a .{format} report"));
    }
    let record = files::battle(&options.battle)?;
    match format {
        Format::Json => save(path, |file| json::write(&record, BufWriter::new(file))),
        Format::Html => save(path, |file| page::write(&Account::of(&record), BufWriter::new(file))),
        Format::Md => article(&Account::of(&record), path),
        Format::Svg => {
            let account = Account::of(&record);
            let last = account.last.status.clock.turn;
            let map = map::of_turns(&account, &options.turns.clone().unwrap_or(last..=last));
            let map = map::titled(&account, map.ok_or_else(|| no_such_turn(options, last))?);
            save(path, |file| file.write_all(map.file().as_bytes()))
        }
    }?;
    Ok(ExitCode::SUCCESS)
}

fn no_such_turn(options: &Report, last: u16) -> Failure {
    Failure::new(format_args!(
        "{}: --turns is past the battle's last turn, which is {last}",
        options.battle.display()
    ))
}

/// The text comes last, so that it never names a picture that is not there.
fn article(account: &Account, path: &Path) -> Outcome<()> {
    let article =
        markdown::article(account, &path.file_stem().unwrap_or_default().to_string_lossy());
    article.pictures.par_iter().try_for_each(|(name, picture)| {
        save(&path.with_file_name(name), |file| file.write_all(&picture.png()?))
    })?;
    save(path, |file| file.write_all(article.text.as_bytes()))
}

fn save(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> Outcome<()> {
    record::replace_file(path, write)
        .map_err(|error| Failure::new(format!("{}: cannot be written: {error}", path.display())))
}

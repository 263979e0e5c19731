//! `gallery` and `bench`, for those who work on what is drawn.

use std::{path::PathBuf, process::ExitCode};

use clap::{Args, value_parser};

use super::output::{Failure, Outcome, note, say};
use crate::{
    app::{Quality, bench, gallery},
    content::{load_book, load_scenario, words::count},
};

#[derive(Args)]
pub struct Gallery {
    /// Only the pictures whose names contain one of these, such as "terrain" or "miscast-65"
    #[arg(value_name = "NAME")]
    only: Vec<String>,
    /// Only the figures of this army book: a built-in id or a file
    #[arg(long)]
    book: Vec<String>,
    #[arg(long, value_enum, default_value = "high")]
    quality: Quality,
    /// The folder to write the pictures to
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn gallery(options: &Gallery) -> Outcome {
    let books: Vec<_> =
        options.book.iter().map(|name| load_book(name)).collect::<Result<_, _>>()?;
    let (only, out) = (&options.only, &options.out);
    match gallery::write(&books, only, options.quality, out) {
        Ok(outcome) if outcome.written == 0 && outcome.left_alone.is_empty() => {
            return Err(Failure::new(
                "no figure, terrain, spell, miscast or summoning has such a name",
            ));
        }
        Ok(outcome) => {
            for file in &outcome.left_alone {
                note(format_args!("{} is not the gallery's, so it is left alone", file.display()));
            }
            say(format!("{} in {}", count(outcome.written, "picture"), out.display()))?
        }
        Err(error) => {
            return Err(Failure::new(format!(
                "{}: {}",
                out.display(),
                error.to_string().trim_end()
            )));
        }
    };
    Ok(ExitCode::SUCCESS)
}

#[derive(Args)]
pub struct Bench {
    /// A built-in scenario's id, or a scenario file
    scenario: String,
    #[arg(long, value_enum, default_value = "low")]
    quality: Quality,
    /// How many frames each timing takes
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u32).range(1..=100_000))]
    frames: u32,
}

pub fn bench(options: &Bench) -> Outcome {
    let scenario = load_scenario(&options.scenario)?;
    super::play::need_a_display()?;
    let figures = bench::run(scenario, options.quality, options.frames)
        .map_err(|error| Failure::new(error.to_string().trim_end()))?;
    for line in figures
        .ok_or_else(|| Failure::new("the window was closed before the end"))?
        .to_string()
        .lines()
    {
        say(line)?;
    }
    Ok(ExitCode::SUCCESS)
}

//! `gallery`, which draws with no window.

use std::{path::PathBuf, process::ExitCode};

use clap::Args;

use super::output::{Failure, Outcome, say};
use crate::{
    app::{Quality, gallery},
    content::load_book,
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
    match gallery::hang(&books, only, options.quality, out) {
        Ok(0) => {
            return Err(Failure::new(
                "no figure, terrain, spell, miscast or summoning has such a name",
            ));
        }
        Ok(count) => say(format!("{count} pictures in {}", out.display()))?,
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

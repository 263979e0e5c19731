//! `lesson`: one lesson in the window, as a film or as words.

use std::{path::PathBuf, process::ExitCode};

use clap::{
    Args,
    builder::{PathBufValueParser, TypedValueParser},
    value_parser,
};

use super::{
    args::misuse,
    film::Filming,
    output::{Outcome, say},
};
use crate::{
    content::{Library, unknown},
    lesson::{self, Listing, Variant},
    report::film::Medium,
};

#[derive(Args)]
pub struct Lesson {
    /// A lesson's id (see `list lessons`), the id of a rule, spell or miscast, or a lesson file
    #[arg(value_name = "ID|FILE")]
    name: String,
    /// The tier of a spell [default: 2]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=3))]
    tier: Option<u8>,
    /// Show the spell as the published game prints it.
    #[arg(long, conflicts_with_all = ["tier", "element"])]
    printed: bool,
    /// The form of a spell that has several [default: its first]
    #[arg(long, value_name = "NAME")]
    element: Option<String>,
    /// Show the test of a spell or miscast being passed, not failed
    #[arg(long)]
    passes: bool,
    /// Film it, with no window: .mp4, .gif or .png (a still)
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(film))]
    out: Option<(PathBuf, Medium)>,
    /// Print its captions and dice, with no window
    #[arg(long, conflicts_with = "out")]
    text: bool,
    #[command(flatten)]
    filming: Filming,
}

fn film(path: PathBuf) -> Result<(PathBuf, Medium), &'static str> {
    let medium = path.extension().and_then(|ending| ending.to_str()?.parse().ok());
    medium.map(|medium| (path, medium)).ok_or("its name must end in one of .mp4 .gif .png")
}

/// `watch` opens the window on a lesson.
pub fn run(
    options: &Lesson,
    library: &Library,
    watch: impl FnOnce(&str, Variant) -> Outcome,
) -> Outcome {
    let variant = lesson::find(library, &options.name)?.map(|listing| options.variant(&listing));
    let variant = variant.unwrap_or_default();
    let lesson = lesson::open(library, &options.name, variant)?;
    if let Some((path, medium)) = &options.out {
        shoot(&lesson, &options.filming, *medium, path)?;
    } else if let Some((option, _)) = options.filming.given().into_iter().find(|it| it.1) {
        misuse("lesson", &format!("--{option} is for a film: name one with --out"));
    } else if options.text {
        lesson.transcript().into_iter().try_for_each(|line| say(line).map(drop))?;
    } else {
        return watch(&options.name, variant);
    }
    Ok(ExitCode::SUCCESS)
}

impl Lesson {
    fn variant(&self, Listing { id, choices, .. }: &Listing) -> Variant {
        let idle = [
            ("tier", self.tier.is_some_and(|tier| tier > choices.tiers)),
            ("printed", self.printed && !choices.printed),
            ("element", self.element.is_some() && choices.aspects.is_empty()),
            ("passes", self.passes && !choices.tested),
        ];
        if let Some((option, _)) = idle.into_iter().find(|it| it.1) {
            misuse("lesson", &format!("`{id}` has no such choice of --{option}"));
        }
        let aspect = self.element.as_ref().map(|name| {
            let found =
                choices.aspects.iter().zip(0..).find(|(it, _)| it.eq_ignore_ascii_case(name));
            found.map_or_else(
                || misuse("lesson", &unknown("element", name, &choices.aspects)),
                |it| it.1,
            )
        });
        let usual = Variant::default();
        Variant {
            tier: self.tier.unwrap_or(usual.tier),
            printed: self.printed,
            aspect: aspect.unwrap_or(usual.aspect),
            passes: self.passes,
        }
    }
}

#[cfg(feature = "app")]
fn shoot(
    lesson: &lesson::Lesson,
    filming: &Filming,
    medium: Medium,
    path: &std::path::Path,
) -> Outcome<()> {
    filming.shoot(crate::app::lesson_cut(lesson), filming.stock("lesson", medium), path)
}

#[cfg(not(feature = "app"))]
fn shoot(_: &lesson::Lesson, _: &Filming, _: Medium, _: &std::path::Path) -> Outcome<()> {
    let why = "this build is headless, without the `app` feature, so it cannot film";
    Err(super::output::Failure::new(why).help("It can print a lesson, with --text."))
}

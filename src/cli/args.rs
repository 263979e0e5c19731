//! The command line. Its names are a contract with scripts.

use std::{fmt::Display, path::PathBuf};

use clap::{
    Args, CommandFactory, Parser, Subcommand, ValueEnum,
    builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser},
    error::ErrorKind,
    value_parser,
};
use strum::IntoEnumIterator;

use crate::{
    computer::{Caution, Player},
    content::{Era, HouseRule, MagicSystem},
    lab::Swap,
};

/// A tabletop simulator for rank-and-flank fantasy battles. With no command, it opens the menu.
#[derive(Parser)]
#[command(name = "eightwinds", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub packs: super::packs::Packs,
}

#[derive(Subcommand)]
pub enum Command {
    /// Start a battle, or resume a saved one, in the window
    Play(Play),
    /// Watch a saved battle in the window, on a timeline
    Replay {
        /// A saved battle, finished or not. Captions that you add are kept in it
        battle: PathBuf,
    },
    /// Play battles between computer players, with no window
    Sim(Sim),
    /// Add up the games that several runs of `sim --json` printed
    Merge {
        /// The lines that a run printed
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// Write the findings as a page with charts
        #[arg(long, value_name = "FILE.html", value_parser = file_ending_in(&["html", "htm"]))]
        out: Option<PathBuf>,
    },
    /// Play saved battles again from their seeds, and compare
    Verify {
        /// A .battle file
        #[arg(required = true, value_name = "BATTLE")]
        battles: Vec<PathBuf>,
    },
    /// Photograph figures, terrain and the animations of magic, with no window
    #[cfg(feature = "app")]
    Gallery(super::tools::Gallery),
    /// Time the drawing of a battle against a bare scene, in the window
    #[cfg(feature = "app")]
    Bench(super::tools::Bench),
    /// Work out exact chances
    Odds(super::odds::Odds),
    /// Watch a rule, spell or miscast on the table, or film it
    Lesson(super::lesson::Lesson),
    /// List what is built in, and what packs add
    List {
        what: Shelf,
        /// With `items` or `abilities`, list those of this faction
        #[arg(long, value_name = "NAME")]
        faction: Option<String>,
        /// Print an array of objects, each with an `id`
        #[arg(long)]
        json: bool,
    },
    /// Turn another program's army list into an army file
    Import(super::import::Options),
    /// Automate what an army of an earlier import has only as reminders
    Upgrade {
        /// An army file. It is first copied to ARMY.ron.bak
        #[arg(required = true, value_name = "ARMY.ron")]
        armies: Vec<PathBuf>,
    },
    /// Validate content files, packs, lessons and battle files
    Check {
        /// A .ron or .battle file, or the folder of a pack
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Tell the story of a saved battle, as a page, an article, a map, a film or data
    Report(super::report::Report),
    /// Print the script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Play {
    /// A built-in scenario's id, a scenario file or a battle file
    #[arg(value_name = "SCENARIO|BATTLE")]
    pub what: String,
    /// The system of magic [default: the scenario's]
    #[arg(long, value_name = "ID", ignore_case = true, value_parser = one_of(MagicSystem::iter()))]
    pub magic: Option<MagicSystem>,
    /// How strongly the Winds can blow [default: the scenario's]
    #[arg(long, ignore_case = true, value_parser = one_of(Era::iter()))]
    pub era: Option<Era>,
    /// Decides every die [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Who plays red [default: human, or as saved]
    #[arg(long, value_name = "WHO", ignore_case = true, value_parser = one_of(Player::iter()))]
    pub red: Option<Player>,
    /// Who plays blue [default: human, or as saved]
    #[arg(long, value_name = "WHO", ignore_case = true, value_parser = one_of(Player::iter()))]
    pub blue: Option<Player>,
    /// Who plays the daemons, if any are summoned [default: quick, or as saved]
    #[arg(long, value_name = "WHO", ignore_case = true, value_parser = one_of(Player::iter()))]
    pub neutral: Option<Player>,
}

#[derive(Args)]
pub struct Sim {
    /// A built-in scenario's id, or a scenario file
    pub scenario: String,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    pub games: u32,
    /// The first game's seed; each later game takes the next
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// The systems of magic to play each seed with [default: the scenario's]
    #[arg(long, value_name = "ID,...", value_delimiter = ',')]
    #[arg(ignore_case = true, value_parser = one_of(MagicSystem::iter()))]
    pub magic: Vec<MagicSystem>,
    /// The eras to play each seed in [default: the scenario's]
    #[arg(long, value_name = "ERA,...", value_delimiter = ',')]
    #[arg(ignore_case = true, value_parser = one_of(Era::iter()))]
    pub era: Vec<Era>,
    /// Also play each seed with each of these house rules
    #[arg(long, value_name = "RULE,...", value_delimiter = ',')]
    #[arg(ignore_case = true, value_parser = one_of(HouseRule::iter()))]
    pub rule: Vec<HouseRule>,
    /// Play each seed with this army as red's; give it once for each [default: the scenario's]
    #[arg(long, value_name = "ARMY")]
    pub army: Vec<String>,
    /// Blue's army [default: the scenario's]
    #[arg(long, value_name = "ARMY")]
    pub against: Option<String>,
    /// Also play each seed with each pack left out
    #[arg(long)]
    pub compare_packs: bool,
    /// Find each spell's worth, by playing each game again without it
    #[arg(long)]
    pub worth: bool,
    /// Play each seed twice, with these changing sides
    #[arg(long, value_name = "WHAT", ignore_case = true, value_parser = one_of(Swap::iter()))]
    pub swap: Option<Swap>,
    /// Who plays red
    #[arg(long, value_name = "WHO", default_value = "quick")]
    #[arg(ignore_case = true, value_parser = one_of(Player::computers()))]
    pub red: Player,
    /// Who plays blue
    #[arg(long, value_name = "WHO", default_value = "quick")]
    #[arg(ignore_case = true, value_parser = one_of(Player::computers()))]
    pub blue: Player,
    /// Who plays the daemons, if any are summoned
    #[arg(long, value_name = "WHO", default_value = "quick")]
    #[arg(ignore_case = true, value_parser = one_of(Player::computers()))]
    pub neutral: Player,
    /// How much `quick` and `strong` fear a miscast
    #[arg(long, value_name = "HOW", default_value = "careful")]
    #[arg(ignore_case = true, value_parser = one_of(Caution::iter()))]
    pub caution: Caution,
    /// How many games to play at once [default: one for each processor]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub jobs: Option<u16>,
    /// Save each game in this folder, as MAGIC-SEED.battle
    #[arg(long, value_name = "DIR")]
    pub save: Option<PathBuf>,
    /// Print a line of JSON for each game
    #[arg(long)]
    pub json: bool,
    /// Write the findings as a page with charts
    #[arg(long, value_name = "FILE.html", value_parser = file_ending_in(&["html", "htm"]))]
    pub out: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Shelf {
    Scenarios,
    Armies,
    Books,
    Items,
    Abilities,
    Factions,
    Lores,
    Magic,
    Spells,
    Lessons,
}

/// Ends the process as for any other bad usage.
pub fn misuse(command: &str, why: &str) -> ! {
    let mut all = Arguments::command();
    all.build();
    let mut command = all.find_subcommand(command).cloned().unwrap_or(all);
    command.error(ErrorKind::ArgumentConflict, why).exit()
}

pub fn one_of<T>(choices: impl Iterator<Item = T>) -> impl TypedValueParser<Value = T>
where
    T: Display + Clone + Send + Sync + std::str::FromStr<Err = strum::ParseError> + 'static,
{
    // clap keeps only static names, and these few are needed until the process ends.
    let names = choices.map(|choice| &*choice.to_string().to_lowercase().leak());
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

/// A file to be written. Holding it to its kind keeps a slip from replacing a file of another.
pub fn file_ending_in(endings: &'static [&str]) -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path: PathBuf| {
        let ending = path.extension().unwrap_or_default();
        match endings.iter().any(|it| ending.eq_ignore_ascii_case(it)) {
            true => Ok(path),
            false => Err(format!("name a .{} file", endings[0])),
        }
    })
}

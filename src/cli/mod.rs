//! Arguments and printing.

mod args;
mod casting;
mod download;
mod files;
mod film;
mod import;
mod interruption;
mod lesson;
mod list;
mod odds;
mod output;
mod packs;
mod play;
#[cfg(feature = "app")]
mod progress;
mod report;
mod sim;
#[cfg(feature = "app")]
mod tools;
mod upgrade;

use std::process::ExitCode;

use args::{Arguments, Command};
use clap::{CommandFactory, Parser};

/// Runs the command that the process's arguments name. The status is 0 when it is done, 1 for
/// bad input or a failed check, and 2 for bad usage.
pub fn run() -> ExitCode {
    let Arguments { command, packs } = Arguments::parse();
    let library = || packs::library(&packs);
    let outcome = match command {
        None => play::open(None, &packs),
        Some(Command::Play(options)) => play::run(&options, &packs),
        Some(Command::Sim(options)) => library().and_then(|it| sim::run(&options, &it)),
        Some(Command::Import(options)) => library().and_then(|it| import::run(&options, &it)),
        Some(Command::Replay { battle }) => play::replay(battle, &packs),
        Some(Command::Merge { files, out }) => sim::merge(&files, out.as_deref()),
        #[cfg(feature = "app")]
        Some(Command::Gallery(options)) => tools::gallery(&options),
        #[cfg(feature = "app")]
        Some(Command::Bench(options)) => tools::bench(&options),
        Some(Command::Completions { shell }) => completions(shell),
        Some(Command::Odds(options)) => odds::run(&options),
        Some(Command::Verify { battles }) => files::each(&battles, files::verify),
        Some(Command::Check { files }) => {
            library().and_then(|it| files::each(&files, |path| files::check(path, &it)))
        }
        Some(Command::Upgrade { armies }) => {
            library().and_then(|it| files::each(&armies, |path| upgrade::run(path, &it)))
        }
        Some(Command::Report(options)) => report::run(&options),
        Some(Command::Lesson(options)) => library().and_then(|it| {
            lesson::run(&options, &it, |name, variant| play::teach(name, variant, &packs))
        }),
        Some(Command::List { what, faction, json }) => {
            library().and_then(|it| list::run(what, faction.as_deref(), json, &it))
        }
    };
    outcome.unwrap_or_else(|failure| {
        failure.show();
        ExitCode::FAILURE
    })
}

fn completions(shell: clap_complete::Shell) -> output::Outcome {
    // Through memory, since the generator panics at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "eightwinds", &mut script);
    String::from_utf8(script)?.lines().try_for_each(|line| output::say(line).map(drop))?;
    Ok(ExitCode::SUCCESS)
}

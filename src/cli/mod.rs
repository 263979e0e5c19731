//! Arguments and printing.

mod args;
mod files;
mod film;
mod lesson;
mod list;
mod odds;
mod output;
mod play;
mod report;
mod sim;
#[cfg(feature = "app")]
mod studio;
#[cfg(feature = "app")]
mod watch;

use std::process::ExitCode;

use args::{Arguments, Command};
use clap::Parser;

/// Runs the command that the process's arguments name. The status is 0 when it is done, 1 for
/// bad input or a failed check, and 2 for bad usage.
pub fn run() -> ExitCode {
    let outcome = match Arguments::parse().command {
        None => play::open(None),
        Some(Command::Play(options)) => play::run(&options),
        Some(Command::Replay { battle }) => play::replay(battle),
        Some(Command::Sim(options)) => sim::run(&options),
        Some(Command::Merge { files, out }) => sim::merge(&files, out.as_deref()),
        #[cfg(feature = "app")]
        Some(Command::Gallery(options)) => studio::gallery(&options),
        Some(Command::Odds(options)) => odds::run(&options),
        Some(Command::Verify { battles }) => files::each(&battles, files::verify),
        Some(Command::Check { files }) => files::each(&files, files::check),
        Some(Command::Report(options)) => report::run(&options),
        Some(Command::Lesson(options)) => lesson::run(&options, &Default::default(), play::teach),
        Some(Command::List { what, json }) => list::run(what, json),
    };
    outcome.unwrap_or_else(|failure| {
        failure.show();
        ExitCode::FAILURE
    })
}

//! Results go to standard output and errors to standard error. Either may have been closed.

use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

use miette::{MietteDiagnostic, MietteHandlerOpts, ReportHandler};

/// Why a command could not be done.
pub struct Failure(Box<MietteDiagnostic>);

pub type Outcome<T = ExitCode> = Result<T, Failure>;

impl Failure {
    pub fn new(message: impl Display) -> Self {
        let lines: Vec<_> = message.to_string().split('\n').map(plain).collect();
        Self(Box::new(MietteDiagnostic::new(lines.join("\n"))))
    }

    pub fn help(self, help: &str) -> Self {
        Self(Box::new(self.0.with_help(help)))
    }

    /// The first line of its message.
    pub fn summary(&self) -> &str {
        self.0.message.lines().next().unwrap_or_default()
    }

    pub fn show(&self) {
        // Unwrapped, so that a path stays whole for whoever copies or searches for it.
        let handler = MietteHandlerOpts::new().wrap_lines(false).build();
        let report = std::fmt::from_fn(|f| handler.debug(&*self.0, f));
        write!(io::stderr(), "{report}").ok();
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::new(error)
    }
}

/// Prints a line of results. Returns whether anyone is still reading.
pub fn say(line: impl Display) -> Outcome<bool> {
    match writeln!(io::stdout(), "{}", plain(line)) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        Err(error) => Err(Failure::new(format!("cannot write the results: {error}"))),
    }
}

pub fn note(line: impl Display) {
    writeln!(io::stderr(), "{}", plain(line)).ok();
}

pub fn status(all_well: bool) -> ExitCode {
    if all_well { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Spells out control characters, so that no name or path can drive the terminal.
fn plain(text: impl Display) -> String {
    let mut plain = String::new();
    for letter in text.to_string().chars() {
        if letter.is_control() {
            plain.extend(letter.escape_default());
        } else {
            plain.push(letter);
        }
    }
    plain
}

//! Fetching Old World Builder's data for `import`, with the player's leave.

use std::{
    io::{self, IsTerminal, Write},
    path::Path,
};

use super::output::{Failure, Outcome, note};
use crate::{
    content::Flaw,
    import::download::{Download, Fetched},
    record,
};

/// Asks, and returns whether it was fetched. Only someone at a terminal is asked, and only if the
/// list can be read again.
pub fn offered(list: &Path) -> Outcome<bool> {
    if !list.is_file() || !io::stdin().is_terminal() || !io::stderr().is_terminal() {
        return Ok(false);
    }
    note("This list has no stat lines. Old World Builder's public data has them.");
    describe();
    write!(io::stderr(), "Download it? [y/N] ").ok();
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    let is_wanted = matches!(&*answer.trim().to_lowercase(), "y" | "yes");
    is_wanted.then(keep).transpose().map(|kept| kept.is_some())
}

/// For `--download`.
pub fn announced() -> Outcome<()> {
    describe();
    keep()
}

fn describe() {
    note(Download::usual().offer());
    note(Download::CREDIT);
}

fn keep() -> Outcome<()> {
    let home = record::home();
    let help = format!("{} and name it with --profiles.", Download::advice());
    let files = Download::usual().fetch().map_err(|error| Failure::from(error).help(&help))?;
    for Fetched { name, bytes } in files {
        let path = home.join(name);
        record::replace_file(&path, |file| file.write_all(&bytes)).map_err(|error| {
            Flaw::new(format!("cannot be saved: {error}")).in_file(path.display())
        })?;
    }
    note(format_args!("It is kept in {}", home.display()));
    Ok(())
}

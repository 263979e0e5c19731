//! `upgrade`: automating what an army of an earlier import has only as reminders.

use std::path::Path;

use super::output::{Failure, Outcome, note, say};
use crate::{
    content::{Kind, Library, absolute, words},
    import::upgrade::{Upgrade, upgrade},
    record,
};

/// Returns the verdict.
pub fn run(path: &Path, library: &Library) -> Outcome<String> {
    let kind = Kind::of(path)?;
    if kind != Kind::Army {
        let path = path.display();
        return Err(Failure::new(format!(
            "{path}: the wrong kind of file: expected army, found {kind}"
        )));
    }
    let Some(upgrade) = on_offer(path, library)? else {
        return Ok("there is nothing to upgrade".to_owned());
    };
    let backup = record::back_up(path)?;
    record::save_content(&upgrade.army, path)?;
    upgrade.lines().try_for_each(|line| say(format_args!("  {line}")).map(drop))?;
    let replaced = words::count(upgrade.replaced.len(), "reminder");
    Ok(format!("{replaced} replaced. The old file is kept as {}", backup.display()))
}

/// For `check`, of an army that is sound.
pub fn mention(path: &Path, library: &Library) {
    if let Ok(Some(upgrade)) = on_offer(path, library) {
        let path = path.display();
        note(format_args!("note: {path}: {}. Run `eightwinds upgrade {path}`", upgrade.offer()));
    }
}

fn on_offer(path: &Path, library: &Library) -> Outcome<Option<Upgrade>> {
    let army = library.army_file(&absolute(path))?;
    Ok(upgrade(&army, library).map_err(|flaw| flaw.in_file(path.display()))?)
}

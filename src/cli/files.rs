//! `verify` and `check`.

use std::path::{Path, PathBuf};

use super::output::{Failure, Outcome, note, say, status};
use crate::{
    content::{Finding, Kind, Library, absolute, idle_effects, words},
    lesson::{self, Variant},
    record::{Record, Verdict},
    rules,
};

/// Examines every file, however many of them fail.
pub fn each(paths: &[PathBuf], examine: impl Fn(&Path) -> Outcome<String>) -> Outcome {
    let mut all_well = true;
    for path in paths {
        match examine(path) {
            Ok(finding) => _ = say(format_args!("{}: ok, {finding}", path.display()))?,
            Err(failure) => {
                failure.show();
                all_well = false;
            }
        }
    }
    Ok(status(all_well))
}

pub fn verify(path: &Path) -> Outcome<String> {
    let record = battle(path)?;
    let verdict = record.verify().map_err(|divergence| {
        Failure::new(format_args!("{}, {divergence}", path.display()))
            .help("The file was changed after it was saved.")
    })?;
    let size = format!("{} answers and {} events", record.answers(), record.events().count());
    let (age, version) = match verdict {
        Verdict::Confirmed => return Ok(size),
        Verdict::EarlierRules(version) => ("earlier", version),
        Verdict::LaterRules(version) => ("later", version),
    };
    Ok(format!(
        "{size}, played under {age} rules (version {version}; these are version {}), so it is not \
         played again. It can be watched, reported and resumed",
        rules::VERSION
    ))
}

pub fn check(path: &Path, library: &Library) -> Outcome<String> {
    if path.is_dir() {
        let files = library.clone().add(path)?;
        return Ok(format!("pack: {files} files{}", warn_of_idle_effects(path)));
    }
    let kind = Kind::of(path)?;
    let holds = match kind {
        Kind::Battle => Record::load(path)?.scenario().name.clone(),
        Kind::Lesson => lesson::open(library, &absolute(path), Variant::default())?.listing.title,
        _ => {
            let Finding { holds, warnings } = library.check(path, kind)?;
            warnings.iter().for_each(|it| note(format_args!("warning: {}: {it}", path.display())));
            if kind == Kind::Army {
                super::upgrade::mention(path, library);
            }
            holds + &warn_of_idle_effects(path)
        }
    };
    Ok(format!("{kind}: {holds}"))
}

/// Returns what to add to the verdict.
fn warn_of_idle_effects(path: &Path) -> String {
    let idle = idle_effects(path);
    idle.iter().for_each(|it| note(format_args!("warning: {it}")));
    match idle.len() {
        0 => String::new(),
        count => format!(", but with {}", words::count(count, "warning")),
    }
}

pub fn battle(path: &Path) -> Outcome<Record> {
    Record::load(path).map_err(|error| match Kind::of(path) {
        Ok(kind) if kind != Kind::Battle => Failure::new(format_args!(
            "{}: the wrong kind of file: expected battle, found {kind}",
            path.display()
        )),
        _ => error.into(),
    })
}

pub fn is_same(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

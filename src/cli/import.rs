//! `import`: another program's army list as an army file.

use std::{
    collections::BTreeSet,
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::Args;
use serde_json::{Value, json};

use super::{
    args::file_ending_in,
    output::{Failure, Outcome, note, say},
};
use crate::{
    content::{self, Editable, Flaw, Library, Note},
    import::{self, Import, ImportedUnit, Index, MOST_MEBIBYTES},
    record,
};

#[derive(Args)]
pub struct Options {
    /// A list from Old World Builder, New Recruit, Battle Builder, BattleScribe or a tournament;
    /// - for standard input
    list: PathBuf,
    /// Old World Builder's rules-index-export.json, for the stat lines that its lists lack
    /// [default: that file in the data folder]
    #[arg(long, value_name = "FILE")]
    profiles: Option<PathBuf>,
    /// First fetch Old World Builder's public data into the data folder, without asking
    #[arg(long, conflicts_with = "profiles")]
    download: bool,
    /// The army file to write. A different one of that name is kept as ARMY.ron.bak
    #[arg(long, value_name = "ARMY.ron", value_parser = file_ending_in(&["ron"]))]
    out: PathBuf,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(options: &Options, library: &Library) -> Outcome {
    let Options { list, profiles, download, out, json } = options;
    download.then(super::download::announced).transpose()?;
    let kept = record::home().join(Index::FILE);
    let profiles = profiles.as_ref().or(Some(&kept).filter(|kept| kept.exists()));
    let real = out.canonicalize().ok();
    if real.is_some()
        && [Some(list), profiles].iter().flatten().any(|it| it.canonicalize().ok() == real)
    {
        return Err(Failure::new(format!(
            "{}: --out would replace a file that is being read",
            out.display()
        )));
    }
    let index = profiles.map(|path| index(path)).transpose()?.unwrap_or_default();
    let (bytes, name) = match list.to_str() {
        Some("-") => {
            (content::read_bytes(io::stdin(), MOST_MEBIBYTES), Path::new("standard input"))
        }
        _ => (content::read_file(list, MOST_MEBIBYTES), list.as_path()),
    };
    let import = bytes.and_then(|bytes| import::import(&bytes, &index, library));
    let import = import.map_err(|flaw| flaw.in_file(name.display()))?;
    if import.wants_an_index && super::download::offered(list)? {
        return run(options, library);
    }
    let text = import.army.written(out.parent().unwrap_or(out));
    let text = text.map_err(|flaw| flaw.in_file(out.display()))?;
    if out.is_file() && !fs::read(out).is_ok_and(|old| old == text.as_bytes()) {
        let backup = record::back_up(out)?;
        note(format_args!("{} was different, and is kept as {}", out.display(), backup.display()));
    }
    record::replace_file(out, |file| file.write_all(text.as_bytes()))
        .map_err(|error| Flaw::new(format!("cannot be saved: {error}")).in_file(out.display()))?;
    if *json {
        import.discrepancy.iter().for_each(|it| note(format_args!("warning: {it}")));
        say(fields(&import))?;
    } else {
        summary(&import, out).into_iter().try_for_each(|line| say(line).map(drop))?;
    }
    if import.wants_an_index {
        note(format!(
            "warning: the list has no stat lines, so they are made up. Add --download, or get {} from \
             {}. Then name it with --profiles, or keep it as {}.",
            Index::FILE,
            Index::WHERE_TO_GET_IT,
            kept.display()
        ));
    }
    Ok(ExitCode::SUCCESS)
}

fn index(path: &Path) -> Outcome<Index> {
    let help = format!("{} is at {}.", Index::FILE, Index::WHERE_TO_GET_IT);
    Index::open(path).map_err(|error| Failure::from(error).help(&help))
}

fn fields(import: &Import) -> Value {
    fn unit(it: &ImportedUnit, import: &Import) -> Value {
        let detachments: Value = it.detachments.iter().map(|it| unit(it, import)).collect();
        json!({
            "name": it.name, "models": it.models, "points": it.points,
            "reminders": import.reminders_of(it), "detachments": detachments,
        })
    }
    let (reminders, stand_ins) = (import.reminders(), import.stand_ins());
    let unsupported: BTreeSet<_> =
        reminders.iter().chain(&stand_ins).map(|(note, _)| &note.name).collect();
    let notes = |notes: &[(Note, Vec<&str>)]| -> Value {
        notes
            .iter()
            .map(|(note, units)| json!({ "name": note.name, "text": note.text, "units": units }))
            .collect()
    };
    json!({
        "name": import.force.name,
        "faction": import.faction,
        "points": import.force.points(),
        "units": import.units.iter().map(|it| unit(it, import)).collect::<Value>(),
        "unsupported": unsupported,
        "reminders": notes(&reminders),
        "stand_ins": notes(&stand_ins),
        "remarks": import.discrepancy.iter().chain(&import.remarks).collect::<Vec<_>>(),
        "warnings": content::warnings(&import.force),
    })
}

fn summary(import: &Import, out: &Path) -> Vec<String> {
    let read = format!("Read as {}, and written to {}", import.format, out.display());
    let mut lines: Vec<_> = import.discrepancy.iter().cloned().collect();
    lines.extend([import.headline(), read, String::new()]);
    for unit in &import.units {
        lines.push(format!("{:5} pts {:4} {}", unit.points, unit.models, unit.name));
        let detached = unit.detachments.iter();
        lines.extend(detached.map(|it| format!("{:15}with {} {}", "", it.models, it.name)));
    }
    for (title, items) in import.summary().into_iter().skip(import.discrepancy.iter().count()) {
        lines.extend([String::new(), format!("{title}:")]);
        lines.extend(items.into_iter().map(|item| format!("  {item}")));
    }
    lines
}

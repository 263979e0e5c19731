//! `sim` and `merge`: studies of many games between computer players.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{BufRead, BufReader, Read},
    ops::ControlFlow,
    path::{Path, PathBuf},
};

use indicatif::{ProgressBar, ProgressFinish};

use super::{
    args::{Sim, misuse},
    files::is_same,
    interruption,
    output::{Failure, Outcome, note, say, status},
};
use crate::{
    content::{Library, Side},
    lab::{Fault, Findings, Line, Plan, Played, Summary, Swap, Trial, Variant, page},
    record,
    rules::Answer,
};

/// Far more than the line of any game.
const LONGEST_LINE: u64 = 1 << 20;

pub fn run(options: &Sim, library: &Library) -> Outcome {
    let plan = plan(options, library)?;
    let interrupted = interruption::flag()?;
    if let Some(folder) = &options.save {
        fs::create_dir_all(folder).map_err(|error| {
            Failure::new(format!("{}: cannot be used as a folder: {error}", folder.display()))
        })?;
    }
    // A page that cannot be written is better known before the games than after.
    if let Some(out) = options.out.as_deref().filter(|out| !out.exists()) {
        write_page(&Findings::default(), out)?;
        fs::remove_file(out)?;
    }
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(options.jobs.map_or(0, usize::from)).build()?;
    let progress = ProgressBar::new(plan.games()).with_finish(ProgressFinish::AndClear);
    let (mut findings, mut failed) = (Findings::default(), 0);
    let work = |trial: &Trial| {
        let outcome = plan.play(trial, &interrupted)?;
        progress.inc(1);
        Some(keep(&plan, trial, outcome, options.save.as_deref(), &progress))
    };
    let mut take = |trial: &Trial, kept: Outcome<Outcome<Summary>>| match kept? {
        Ok(summary) => {
            let line = plan.line(trial, summary);
            findings.add(&line);
            say(if options.json { serde_json::to_string(&line)? } else { describe(&line) })
        }
        Err(failure) => {
            failure.show();
            failed += 1;
            Ok(true)
        }
    };
    let ending = plan.run(&pool, work, |trial, kept| {
        match kept.map(|kept| progress.suspend(|| take(trial, kept))) {
            Some(Ok(read)) if read || options.out.is_some() => ControlFlow::Continue(()),
            last => ControlFlow::Break(last),
        }
    });
    drop(progress);
    let is_cut_short = matches!(ending, ControlFlow::Break(None));
    ending.break_value().flatten().transpose()?;
    if findings.games() > 0 || !is_cut_short {
        conclude(&findings, !options.json && plan.games() > 1, options.out.as_deref())?;
    }
    if failed > 0 {
        Failure::new(format!("{failed} of {} games failed, and are not counted", plan.games()))
            .show();
    }
    if is_cut_short {
        note(format_args!("Interrupted after {} of {} games", findings.games(), plan.games()));
    }
    Ok(status(failed == 0 && !is_cut_short))
}

fn plan(options: &Sim, library: &Library) -> Outcome<Plan> {
    let Some(last_seed) = options.seed.checked_add(u64::from(options.games) - 1) else {
        misuse("sim", "--seed is too large to give every game a seed of its own");
    };
    if options.swap == Some(Swap::Players) && options.red == options.blue {
        misuse("sim", "like players would play each game twice over; try --swap armies");
    }
    if options.compare_packs && library.packs().next().is_none() {
        misuse("sim", "--compare-packs needs a pack; name one with --pack");
    }
    let variants = |library: &Library| {
        let mut scenario = library.scenario(&options.scenario)?;
        if let Some(army) = &options.against {
            scenario = library.with_army(scenario, Side::Blue, army)?;
        }
        let Sim { magic, era, rule, army, .. } = options;
        Variant::all(&scenario, magic, era, rule, army, library)
    };
    Ok(Plan {
        variants: match options.compare_packs {
            true => Variant::with_and_without_packs(library, variants)?,
            false => variants(library)?,
        },
        seeds: options.seed..=last_seed,
        swap: options.swap,
        players: [options.red, options.blue, options.neutral],
        caution: options.caution,
        worth: options.worth,
    })
}

/// The outer failure is a save that failed, which ends the run; the inner is the game's own.
fn keep(
    plan: &Plan,
    trial: &Trial,
    outcome: Result<Played, Fault>,
    folder: Option<&Path>,
    progress: &ProgressBar,
) -> Outcome<Outcome<Summary>> {
    let save = |answers: &[Answer], folder: &Path| -> Outcome<PathBuf> {
        let path = plan.save(trial, answers, folder).map_err(Failure::new)?;
        let usual = folder.join(plan.file_name(trial));
        if path != usual {
            let (usual, path) = (usual.display(), path.display());
            progress.suspend(|| {
                note(format_args!("{usual} holds another battle, so this one is saved as {path}"));
            });
        }
        Ok(path)
    };
    match outcome {
        Ok(played) => {
            folder.map(|folder| save(&played.answers[..], folder)).transpose()?;
            Ok(Ok(played.summary))
        }
        Err(fault) => {
            let path = save(fault.before(), folder.unwrap_or(&record::home().join("failed")))?;
            Ok(Err(Failure::new(format!("{fault}. It is saved as {}", path.display()))))
        }
    }
}

fn describe(line: &Line) -> String {
    let Summary { seed, winner, rounds, melees, casts, miscasts, hash, .. } = &line.summary;
    let result = winner.as_ref().map_or("a draw".to_owned(), |side| format!("{side} wins"));
    let (variant, swapped) = (&line.variant, if line.swapped { ", swapped" } else { "" });
    format!(
        "seed {seed} ({variant}{swapped}): {result}; rounds {rounds}, melees {melees}, casts {casts}, miscasts {miscasts}, hash {hash}"
    )
}

pub fn merge(files: &[PathBuf], out: Option<&Path>) -> Outcome {
    if out.is_some_and(|out| files.iter().any(|file| is_same(file, out))) {
        misuse("merge", "--out is one of the files to merge");
    }
    let (mut findings, mut seen) = (Findings::default(), BTreeSet::new());
    for path in files {
        let mut reader = BufReader::new(File::open(path).map_err(|error| {
            Failure::new(format!("{}: cannot be read: {error}", path.display()))
        })?);
        for number in 1.. {
            let flaw = |cause: &dyn std::fmt::Display| {
                Failure::new(format!("{}, line {number}: {cause}", path.display()))
            };
            let mut text = String::new();
            if reader
                .by_ref()
                .take(LONGEST_LINE)
                .read_line(&mut text)
                .map_err(|error| flaw(&error))?
                == 0
            {
                break;
            }
            let text = text.trim_start_matches('\u{feff}').trim();
            if text.is_empty() {
                continue;
            }
            let line: Line = serde_json::from_str(text)
                .map_err(|error| flaw(&error).help("Give files that `sim --json` printed."))?;
            if !seen.insert((findings.add(&line), line.summary.seed, line.swapped)) {
                return Err(flaw(&format_args!(
                    "seed {} has been counted already",
                    line.summary.seed
                ))
                .help("Give each run a --seed range of its own."));
            }
        }
    }
    if findings.0.is_empty() {
        return Err(Failure::new("the files hold no games"));
    }
    conclude(&findings, true, out).map(|()| status(true))
}

fn conclude(findings: &Findings, aloud: bool, out: Option<&Path>) -> Outcome<()> {
    out.map(|out| write_page(findings, out)).transpose()?;
    if !aloud {
        return Ok(());
    }
    let tables = [page::table(findings), page::worth_table(findings)];
    let tables = tables.iter().filter(|it| !it.is_empty()).flat_map(|it| aligned(it));
    let closing = findings.conclusions().into_iter().chain([page::CAVEAT.to_owned()]);
    [String::new()]
        .into_iter()
        .chain(tables)
        .chain(closing)
        .try_for_each(|line| say(line).map(drop))
}

/// Its lines, and then an empty one.
fn aligned(table: &[Vec<String>]) -> impl Iterator<Item = String> {
    let widest = |nth: usize| table.iter().map(|row| row[nth].chars().count()).max().unwrap_or(0);
    let rows = table.iter().map(move |row| {
        let cells = row.iter().enumerate().map(|(nth, cell)| match widest(nth) {
            width if nth == 0 => format!("{cell:width$}"),
            width => format!("{cell:>width$}"),
        });
        cells.collect::<Vec<_>>().join("  ")
    });
    rows.chain([String::new()])
}

fn write_page(findings: &Findings, out: &Path) -> Outcome<()> {
    let written = page::save(findings, out);
    written.map_err(|error| Failure::new(format!("{}: cannot be written: {error}", out.display())))
}

//! Homebrew that `check` accepts, works. Packs are generated from the whole vocabulary, and each is
//! refused with a reason, or else plays, saves and reopens with the invariants holding.

mod abilities;
mod author;
mod battle;
mod changes;
mod conditions;
mod effects;
mod odds;
mod pack;

use std::{collections::BTreeSet, fmt::Debug, io, ops::Range, path::Path, sync::Arc};

use author::word;
use pack::{Pack, SCENARIO};
use rayon::prelude::*;
use strum::IntoEnumIterator;

use super::{assert_shown, reopened, seeds};
use crate::{
    computer::Player,
    content::*,
    lab::Game,
    record::{Record, guarded},
    report::{account::Account, page, story::Chronicle},
    rules::{Tableau, What},
};

enum Outcome {
    Refused(String),
    /// With the words that were played.
    Played(BTreeSet<String>),
}

/// Played when one of the pack's spells takes effect.
const CAST: &str = "a spell";

const INVOKED: &str = "an ability";

fn trial(seed: u64, folder: &Path) -> Result<Outcome, String> {
    Pack::generate(seed).write(folder);
    let library = Library::unexamined(folder);
    let scenario = library.scenario(SCENARIO).map_err(|error| error.to_string());
    // These steps take longer than a battle does.
    let thorough = seed % 11 == 9;
    if thorough {
        let checked = Library::default().add(folder);
        assert_eq!(checked.is_ok(), scenario.is_ok(), "`check` and the loader disagree");
        assert!(idle_effects(folder).iter().all(|warning| warning.contains(".ron, line ")));
    }
    let scenario = match scenario {
        Ok(scenario) => Arc::new(scenario),
        Err(reason) if reason.contains(".ron, line ") => return Ok(Outcome::Refused(reason)),
        Err(reason) => return Err(format!("it is refused with no place: {reason}")),
    };
    let game = Game::new(scenario, seed, Player::Random, blue(seed));
    let (mut shown, mut log) = (Tableau::muster(&game.scenario), Chronicle::default());
    let played = game.watch(|battle, _, events| {
        for event in events {
            log.add(&shown.table(&game.scenario), event);
            shown.show(event);
        }
        if battle.prompt().is_none() {
            assert_shown(&shown, battle);
        }
    });
    let answers = played.map_err(|fault| fault.to_string())?.answers;
    let recorded = game.recorded(&answers).map_err(|refusal| refusal.to_string())?;
    let record = reopened(&recorded)?;
    if thorough {
        record.verify().map_err(|divergence| divergence.to_string())?;
        page::write(&Account::of(&record), io::sink()).unwrap();
    }
    Ok(Outcome::Played(words_played(&record)))
}

fn blue(seed: u64) -> Player {
    if seed.is_multiple_of(7) { Player::Quick } else { Player::Random }
}

fn words_played(record: &Record) -> BTreeSet<String> {
    let scenario = record.scenario();
    let units = scenario.red.units.iter().chain(&scenario.blue.units);
    let borne = units.clone();
    let mut lines: Vec<_> = units.flat_map(|it| &it.profile.items).map(|it| &it.text[..]).collect();
    lines.extend(borne.flat_map(|it| it.profile.abilities()).map(|it| &it.text[..]));
    let mut words = BTreeSet::new();
    for event in record.events() {
        match &event.what {
            What::Told { text, .. } if text.contains("::") => lines.push(text),
            What::SpellReleased(_) => words.extend([CAST.into(), word(scenario.terms.magic)]),
            What::Invoked { .. } => _ = words.insert(INVOKED.into()),
            What::Miscast { name, .. } => _ = words.insert(name.clone()),
            _ => {}
        }
    }
    words.extend(lines.iter().flat_map(|line| line.split_whitespace()).map(String::from));
    words
}

fn words<T: IntoEnumIterator + Debug>() -> Vec<String> {
    T::iter().map(word).collect()
}

/// A pack that fails is left on disk, and the fault says how to play it again.
fn guarded_trial(seed: u64) -> Result<Outcome, String> {
    let folder = tempfile::tempdir().unwrap();
    let outcome = guarded(|| trial(seed, folder.path())).unwrap_or_else(|it| Err(it.to_string()));
    outcome.map_err(|cause| {
        let (pack, blue) = (folder.keep(), blue(seed));
        let players = format!("--red random --blue {blue} --neutral {blue}");
        format!("{cause:.300}\n  sim {SCENARIO} --seed {seed} {players} --pack {}", pack.display())
    })
}

/// Returns the words that were played.
fn assert_all_work(seeds: Range<u64>) -> BTreeSet<String> {
    let outcomes: Vec<_> = seeds.into_par_iter().map(guarded_trial).collect();
    let (mut refused, mut cast, mut played) = (Vec::new(), 0, BTreeSet::new());
    let (count, mut faults) = (outcomes.len(), Vec::new());
    for outcome in outcomes {
        match outcome {
            Ok(Outcome::Refused(reason)) => refused.push(format!("{reason:.250}")),
            Ok(Outcome::Played(words)) => {
                cast += usize::from(words.contains(CAST));
                played.extend(words);
            }
            Err(fault) => faults.push(fault),
        }
    }
    println!(
        "{count} packs: {} refused, {} failed, {cast} cast a spell",
        refused.len(),
        faults.len()
    );
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(!refused.is_empty(), "none is refused");
    assert!(cast * 4 >= count * 3, "too few are played: {:#?}", &refused[..refused.len().min(40)]);
    played
}

#[track_caller]
fn assert_played(played: &BTreeSet<String>, vocabulary: &[Vec<String>]) {
    let unplayed: Vec<_> = vocabulary.iter().flatten().filter(|it| !played.contains(*it)).collect();
    assert!(unplayed.is_empty(), "never played: {unplayed:?}");
}

#[test]
fn generated_packs_are_refused_or_work() {
    assert_played(
        &assert_all_work(0..40),
        &[words::<MagicSystem>(), words::<WhomDiscriminants>(), vec![INVOKED.into()]],
    );
}

/// `PACKS=5000..10000` tries others.
#[test]
#[ignore = "plays 5,000 packs"]
fn many_generated_packs_are_refused_or_work_and_play_the_whole_vocabulary() {
    let rows = Library::default().miscasts().unwrap().rows;
    let vocabulary = [
        words::<EffectDiscriminants>(),
        words::<ChangeKind>(),
        words::<RangeDiscriminants>(),
        words::<WhomDiscriminants>(),
        words::<AmountDiscriminants>(),
        words::<UntilDiscriminants>(),
        words::<TemplateFormDiscriminants>(),
        words::<HasteDiscriminants>(),
        words::<ConditionDiscriminants>(),
        words::<ItemKindDiscriminants>(),
        words::<Moment>(),
        words::<Cue>(),
        words::<Rolling>(),
        words::<Forbidden>(),
        words::<Penalty>(),
        words::<ScopeDiscriminants>(),
        words::<RadiusDiscriminants>(),
        words::<Going>(),
        words::<Veil>(),
        words::<Misdirection>(),
        words::<Reroll>(),
        words::<Requirement>(),
        words::<SpellKind>(),
        words::<MagicSystem>(),
        rows.into_iter().map(|row| row.name).collect(),
    ];
    assert_played(&assert_all_work(seeds("PACKS", 0..5000)), &vocabulary);
}

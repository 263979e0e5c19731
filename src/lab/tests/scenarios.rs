//! Every built-in scenario, played to its end.

use std::collections::BTreeSet;

use rayon::prelude::*;
use strum::{IntoEnumIterator, VariantNames};

use super::*;
use crate::{
    content::{Kind, Lore, TroopType},
    rules::{Reading, What},
};

/// What turned up in some games.
#[derive(Default)]
struct Seen {
    kinds: BTreeSet<&'static str>,
    spells: BTreeSet<String>,
    miscasts: BTreeSet<i16>,
    /// Those that shot or struck a blow.
    troops: BTreeSet<String>,
    fought: usize,
}

impl Seen {
    fn note(&mut self, battle: &Battle, events: &[Event]) {
        for Event { what, .. } in events {
            self.kinds.insert(what.into());
            match what {
                What::SpellReleased(cast) => _ = self.spells.insert(cast.spell.to_string()),
                What::Roll(roll) if roll.reading == Reading::D66 => {
                    _ = self.miscasts.insert(roll.score)
                }
                What::Struck { unit, .. }
                | What::Shot { unit, .. }
                | What::Bombarded { unit, .. } => {
                    self.troops.extend(
                        battle.table().any_unit(*unit).map(|it| it.profile.troop.to_string()),
                    );
                }
                _ => {}
            }
        }
    }

    fn and(mut self, other: Self) -> Self {
        self.kinds.extend(other.kinds);
        self.spells.extend(other.spells);
        self.miscasts.extend(other.miscasts);
        self.troops.extend(other.troops);
        Self { fought: self.fought + other.fought, ..self }
    }
}

/// Every game must finish, with the events alone rebuilding its table.
fn survey(id: &str, seeds: Range<u64>, player: Player) -> Seen {
    let (scenario, count, started) =
        (Arc::new(load_scenario(id).unwrap()), seeds.clone().count(), Instant::now());
    let play = |seed| {
        let (mut seen, mut shown) = (Seen::default(), Tableau::muster(&scenario));
        let game = Game::new(scenario.clone(), seed, player, player);
        let mut last = Vec::new();
        let outcome = game.watch(|battle, _, events| {
            seen.note(battle, events);
            events.iter().for_each(|event| shown.show(event));
            last = events.iter().map(|event| event.rule.to_string()).collect();
            if battle.prompt().is_none() {
                assert_shown(&shown, battle);
            }
        });
        let played = outcome.map_err(|fault| format!("{id}: {fault}, by {}", last.join(" ")))?;
        Ok(Seen { fought: (played.summary.melees > 0).into(), ..seen })
    };
    let outcomes: Vec<Result<Seen, String>> = seeds.into_par_iter().map(play).collect();
    let faults: Vec<_> = outcomes.iter().filter_map(|it| it.as_ref().err().cloned()).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    let seen = outcomes.into_iter().flatten().fold(Seen::default(), Seen::and);
    println!("{id}: {} of {count} games had a melee, in {:.0?}", seen.fought, started.elapsed());
    seen
}

fn ordinary_scenarios() -> impl Iterator<Item = &'static str> {
    Kind::Scenario.ids().into_iter().filter(|&id| id != "grand-battle")
}

#[test]
fn both_players_finish_every_scenario() {
    for id in ordinary_scenarios() {
        survey(id, 0..2, Player::Random);
        survey(id, 0..1, Player::Quick);
    }
}

#[test]
#[ignore = "plays 3,020 games"]
fn random_players_finish_many_games_that_show_every_kind_of_event() {
    let seen = ordinary_scenarios().map(|id| {
        let seen = survey(id, 0..500, Player::Random);
        assert!(id != "first-battle" || seen.fought >= 400);
        seen
    });
    let seen = seen.fold(survey("grand-battle", 0..20, Player::Random), Seen::and);
    let unseen: Vec<_> =
        What::VARIANTS.iter().copied().filter(|kind| !seen.kinds.contains(kind)).collect();
    // Only people cause these.
    assert_eq!(unseen, ["terrain_removed", "refereed", "took_back"]);
}

#[test]
#[ignore = "plays 2,000 games"]
fn every_spell_and_miscast_turns_up_in_storms_of_magic() {
    let (seen, scenario) = (
        survey("storm-of-magic", 0..2000, Player::Random),
        load_scenario("storm-of-magic").unwrap(),
    );
    let spells: BTreeSet<_> =
        scenario.lores.values().flat_map(Lore::all).map(|spell| spell.id.to_string()).collect();
    assert_eq!((spells.len(), seen.miscasts.len()), (35, 36));
    assert_eq!(seen.spells, spells);
}

#[test]
#[ignore = "plays 60 games"]
fn the_quick_player_fights_with_every_troop_type() {
    let seen = ordinary_scenarios()
        .map(|id| survey(id, 0..10, Player::Quick))
        .fold(Seen::default(), Seen::and);
    assert_eq!(seen.troops, TroopType::iter().map(|troop| troop.to_string()).collect());
}

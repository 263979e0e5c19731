//! Every miscast result, forced on a wizard in each awkward place, and then played on at random.

use super::soak_seeds;
use crate::{
    computer::{Player, choice_seed},
    content::{Mount, Purpose, RuleId, Stat, Stats, SubPhase, TerrainKind, TroopType},
    lab::invariants,
    rules::{
        Aim, Answer, Ask, Cast, Id, What,
        tests::{Arena, BASE, Troop, hero, infantry, wizard},
    },
};

const MAGE: Id = Id(0);
const ROBE: RuleId = RuleId::new("ILLU-ROBE");
const SWORD: RuleId = RuleId::new("ELEM-SWORD");
const BLAST: RuleId = RuleId::new("BATTLE-BLAST");
/// Two rounds of a few units take far fewer.
const MOST_ANSWERS: usize = 2000;

fn mage() -> Troop {
    wizard(2, &[ROBE, SWORD, BLAST])
}

fn countryside(sub_phase: SubPhase) -> Arena {
    Arena::at(sub_phase)
        .terms(|terms| terms.table = (36.0, 24.0))
        .terrain(TerrainKind::Tower, (-7.0, -3.0), (3.0, 3.0))
        .terrain(TerrainKind::Marsh, (7.0, 4.0), (4.0, 3.0))
}

/// The first troop is the wizard, whose spell fails for half of the results and is irresistible
/// for the others.
fn force_each_result<const N: usize>(arena: impl Fn() -> Arena, troops: [Troop; N]) {
    let seeds = if std::env::var_os("SOAK").is_some() { soak_seeds() } else { 0..1 };
    let results = (1..=6).flat_map(|tens| (1..=6).map(move |units| [tens, units]));
    for (result, seed) in results.flat_map(|it| seeds.clone().map(move |seed| (it, seed))) {
        let double = if (u64::from(result[0] + result[1]) + seed) % 2 == 0 { 1 } else { 6 };
        let arena = arena().pin(Purpose::Casting, [double; 2]).pin(Purpose::Miscast, result);
        let (mut game, _) = arena.terms(|terms| terms.rounds = 2).field(troops.clone());
        game.answer(Answer::TakeBack { answers: 0, seed: choice_seed(seed, result[0].into()) });
        let (spell, target) = loop {
            match game.prompt().map(|prompt| &prompt.ask) {
                Some(Ask::Conjure { .. }) => break (ROBE, MAGE),
                Some(Ask::Assail { .. }) => {
                    break (SWORD, game.table().body(game.unit(MAGE)).engagement.contacts[0].enemy);
                }
                _ => game.pass(),
            }
        };
        let aim = Aim::Unit(target);
        game.answer(Answer::Cast(Cast { wizard: MAGE, spell, tier: 2, aspect: 0, aim, points: 0 }));
        assert!(game.saw(|what| matches!(what, What::Miscast { wizard: MAGE, .. })));

        let mut battle = game.battle;
        for answers in 0.. {
            let place = format!("result {result:?}, seed {seed}, after {answers} answers");
            assert_eq!(invariants::check(&battle.table()), Ok(()), "{place}");
            let Some(prompt) = battle.prompt() else { break };
            assert!(answers < MOST_ANSWERS, "{place}: it still asks {prompt:?}");
            let answer = Player::Random.choose(&battle, choice_seed(seed, answers));
            let answer = answer.unwrap_or_else(|| panic!("{place}: no answer to {prompt:?}"));
            battle.answer(answer).unwrap_or_else(|refusal| panic!("{place}: {refusal}"));
        }
        assert!(battle.status().verdict.is_some());
    }
}

fn conjuring() -> Arena {
    countryside(SubPhase::Conjuration)
}

#[test]
fn alone() {
    force_each_result(conjuring, [mage(), infantry(10).blue(0.0, 8.0)]);
}

#[test]
fn in_a_unit() {
    let host = infantry(13).facing(20.0);
    let troops = [mage().joining(1), host, hero().joining(1), infantry(10).blue(0.0, 8.0)];
    force_each_result(conjuring, troops);
}

#[test]
fn mounted() {
    let stats = Stats([8, 3, 0, 4, 1, 1, 3, 2, 0]);
    let beast =
        Mount { troop: TroopType::MonstrousCreature, base: (50, 100), stats, ..Mount::default() };
    let horse = Mount { troop: TroopType::LightCavalry, base: (30, 60), ..beast.clone() };
    for mount in [horse, beast] {
        force_each_result(conjuring, [mage().riding(&mount), infantry(10).blue(0.0, 8.0)]);
    }
}

#[test]
fn in_combat_alone() {
    let troops = [mage().stat(Stat::I, 5), infantry(10).blue(0.0, 0.0), infantry(5).red(8.0, -6.0)];
    force_each_result(|| countryside(SubPhase::Combat), troops);
}

#[test]
fn in_combat_in_a_unit() {
    let (mage, foe) = (mage().stat(Stat::I, 5), infantry(10).blue(0.0, 0.0));
    let troops = [mage.joining(1), infantry(9), foe, hero().joining(2)];
    force_each_result(|| countryside(SubPhase::Combat), troops);
}

#[test]
fn in_a_corner_of_the_table() {
    let mage = mage().red(BASE / 2.0 - 18.0, BASE - 12.0);
    force_each_result(conjuring, [mage, infantry(10).blue(-12.0, 0.0)]);
}

/// The table is all wall, but for one cell for the wizard and another for an enemy.
#[test]
fn hemmed_in() {
    let walled = || {
        Arena::at(SubPhase::Conjuration)
            .terms(|terms| terms.table = (12.0, 12.0))
            .terrain(TerrainKind::Building, (-3.25, 0.0), (5.5, 12.0))
            .terrain(TerrainKind::Building, (3.25, 0.0), (5.5, 12.0))
            .terrain(TerrainKind::Tower, (0.0, -3.5), (1.0, 5.0))
            .terrain(TerrainKind::Tower, (0.0, 2.5), (1.0, 5.0))
    };
    force_each_result(walled, [mage(), hero().blue(0.0, 5.01)]);
}

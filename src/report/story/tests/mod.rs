//! How the log divides events into entries.

mod abilities;
mod headlines;

use super::Chronicle;
use crate::{
    content::{Purpose::*, RuleId, SubPhase, TerrainKind},
    rules::{
        Aim, Answer, Cast, Form, Id,
        tests::{Arena, Troop, infantry, wizard},
    },
};

const MAGE: Id = Id(0);
const BLAST: RuleId = RuleId::new("BATTLE-BLAST");
const DISPEL: RuleId = RuleId::new("BATTLE-DISPEL");
const SPIRIT: RuleId = RuleId::new("ELEM-SPIRIT");

fn cast(wizard: Id, spell: RuleId, aim: Aim, points: u8) -> Answer {
    Answer::Cast(Cast { wizard, spell, tier: 2, aspect: 0, aim, points })
}

/// Each entry that these answers lead to, as its headline and its result.
fn told<const N: usize>(arena: Arena, troops: [Troop; N], answers: &[Answer]) -> Vec<String> {
    let mut battle = arena.field(troops).0.battle;
    let (mut tableau, mut chronicle) = (battle.tableau(), Chronicle::default());
    for answer in answers {
        for event in battle.answer(answer.clone()).unwrap() {
            chronicle.add(&tableau.table(battle.scenario()), &event);
            tableau.show(&event);
        }
    }
    chronicle.entries.iter().map(|entry| format!("{} | {}", entry.headline, entry.result)).collect()
}

fn foe() -> Troop {
    infantry(20).blue(0.0, 9.0)
}

#[test]
fn the_drift_and_each_wizards_channelling_have_an_entry_each() {
    let arena = Arena::at(SubPhase::Winds).terrain(TerrainKind::Wood, (0.0, 4.0), (4.0, 4.0));
    let answers = [Answer::Done, Answer::Channel { wizard: MAGE, amount: 3 }];
    let arena = arena.pin(Drift, [5]).always(Channelling, 1);
    assert_eq!(
        told(arena, [wizard(2, &[BLAST]), foe()], &answers),
        [
            "Nobody steers, and the Winds drift | Winds rise to 5",
            "Unit 0 reaches for 3 from the Winds | 3 points, and 2 from a nexus",
        ]
    );
}

#[test]
fn a_spell_is_one_entry_unless_it_is_answered() {
    let arena = || Arena::at(SubPhase::Shooting).always(Casting, 5).always(NumberOfHits, 2);
    let (mage, blast) = (wizard(2, &[BLAST]).points(1), cast(MAGE, BLAST, Aim::Unit(Id(1)), 1));
    let entries =
        told(arena().always(ToWound, 6), [mage.clone(), foe()], std::slice::from_ref(&blast));
    assert_eq!(entries[0], "Unit 0 attempts Blast on Unit 1, tier 2, with 1 point | 4 slain");

    let troops = [mage, foe(), wizard(2, &[DISPEL]).blue(9.0, 9.0)];
    let entries = told(
        arena().pin(Dispel, [1, 2]),
        troops,
        &[blast, cast(Id(2), DISPEL, Aim::Unit(MAGE), 0)],
    );
    assert_eq!(
        entries[1],
        "Unit 2 attempts Dispel Magic against Unit 0's Blast, tier 2 | dispelled"
    );
}

#[test]
fn a_miscast_is_headed_by_its_name_and_ends_in_what_came_of_it() {
    let arena = Arena::at(SubPhase::Shooting).pin(Casting, [1, 1]).pin(Miscast, [5, 5]);
    let arena = arena.pin(CharacteristicTest, [6]).pin(Outcome, [5, 5]);
    let entries =
        told(arena, [wizard(2, &[BLAST]), foe()], &[cast(MAGE, BLAST, Aim::Unit(Id(1)), 0)]);
    assert_eq!(entries[1], "Unit 0 miscasts: Murderous Mutations | Unit 0 fails a test, Wings");
}

#[test]
fn an_effect_that_acts_later_has_an_entry_under_its_own_name() {
    let arena =
        Arena::at(SubPhase::Shooting).always(Casting, 5).pin(Direction, [46]).always(Distance, 2);
    let place = Aim::Template(Form::Disc { centre: (6.0, 0.0).into(), diameter: 5.0 });
    let entries = told(arena, [wizard(3, &[SPIRIT]), foe()], &[cast(MAGE, SPIRIT, place, 0)]);
    assert_eq!(entries[1], "Unit 0's Fire Spirit acts | moves 4.0\" east");
}

#[test]
fn a_target_that_fails_to_resist_does_not_make_the_spell_read_as_failed() {
    let arena = Arena::at(SubPhase::Conjuration).always(Casting, 1).always(WillTest, 6);
    let arena = arena.terms(|terms| terms.magic = crate::content::MagicSystem::Miracles);
    let hex = RuleId::new("BATTLE-ARROWS");
    let mut battle = arena.field([wizard(2, &[BLAST]), foe()]).0.battle;
    let (mut tableau, mut chronicle) = (battle.tableau(), Chronicle::default());
    let mut events = battle.answer(cast(MAGE, hex, Aim::Unit(Id(1)), 0)).unwrap();
    events.extend(battle.answer(battle.candidates().pop().unwrap()).unwrap());
    for event in events {
        chronicle.add(&tableau.table(battle.scenario()), &event);
        tableau.show(&event);
    }
    let entry = &chronicle.entries[0];
    assert!(entry.details.iter().any(|it| it.text.contains("Will Test")), "{entry:?}");
    assert_eq!(entry.result, "cast");
}

#[test]
fn the_test_to_reform_after_running_an_enemy_down_is_the_catchers() {
    let arena = Arena::at(SubPhase::DeclareCharges).always(ChargeRange, 6).always(Flee, 1);
    let troops = [infantry(10), infantry(5).blue(0.0, 2.0).fleeing()];
    let charge = Answer::Charge { unit: Id(0), target: Id(1) };
    let log = told(arena.always(LeadershipTest, 1), troops, &[charge]);
    let has = |ending| log.iter().any(|line| line.ends_with(ending));
    assert!(has("run down | ") && has("Unit 0 attempt to reform | test passed"), "{log:#?}");
}

#[test]
fn a_counterspell_that_does_not_stop_a_spell_says_who_held_it() {
    let arena = Arena::at(SubPhase::Shooting).pin(Casting, [5, 4, 5, 4]).pin(Dispel, [6, 5]);
    let troops = [wizard(2, &[BLAST]), foe(), wizard(2, &[DISPEL]).blue(9.0, 9.0)];
    let answers = [cast(MAGE, BLAST, Aim::Unit(Id(1)), 0), cast(Id(2), DISPEL, Aim::Unit(MAGE), 0)];
    let told = told(arena, troops, &answers);
    assert!(told[1].ends_with("| Unit 0: holds the spell together"), "{told:?}");
}

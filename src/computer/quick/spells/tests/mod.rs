//! The quick player's magic.

mod budget;
mod learning;
mod prices;
mod repertoire;

use crate::{
    computer::Player,
    content::{Purpose, RuleId, Side, Stat, SubPhase, TerrainKind},
    geometry::{Facing, Pose},
    rules::{
        Aim, Answer, Formula, Id,
        tests::{Arena, Game, Troop, hero, infantry, wizard},
    },
};

const BLAST: RuleId = RuleId::new("BATTLE-BLAST");
const DISPEL: RuleId = RuleId::new("BATTLE-DISPEL");
const ARROWS: RuleId = RuleId::new("BATTLE-ARROWS");
const STORM: RuleId = RuleId::new("ELEM-STORM");
const MIASMA: RuleId = RuleId::new("ILLU-MIASMA");

/// Lets it answer, and returns what it said.
fn played(game: &mut Game) -> Answer {
    let answer = Player::Quick.choose(&game.battle, 0).unwrap();
    game.answer(answer.clone());
    answer
}

fn mage(level: u8) -> Troop {
    wizard(level, &[BLAST])
}

fn breeze(winds: u8) -> Arena {
    Arena::at(SubPhase::Winds).terms(|terms| terms.opening.as_mut().unwrap().winds = winds)
}

#[test]
fn it_raises_the_winds_against_an_equal_and_stills_them_against_a_coven() {
    let shift = |spells: &[RuleId]| {
        let coven = |x| wizard(4, spells).red(x, -9.0);
        let (mut game, [.., ours]) = breeze(2).always(Purpose::Steering, 5).field([
            mage(4),
            coven(-9.0),
            coven(9.0),
            mage(4).blue(0.0, 20.0),
        ]);
        game.answer(Answer::Done);
        assert_eq!(played(&mut game), Answer::Steer(ours));
        played(&mut game);
        game.winds()
    };
    assert!(shift(&[DISPEL]) > 2);
    assert_eq!(shift(&[BLAST]), 0);
}

#[test]
fn in_a_calm_it_steers_instead_of_channelling() {
    let (mut game, [mage, _]) = breeze(0).field([mage(4), infantry(5).blue(0.0, 20.0)]);
    assert_eq!(played(&mut game), Answer::Steer(mage));
}

#[test]
fn a_master_reaches_for_more_than_a_novice_who_takes_only_what_a_nexus_gives() {
    let named = |level| {
        let arena = breeze(6).terrain(TerrainKind::Vent, (0.0, 4.0), (4.0, 4.0));
        let troops = [mage(level).stat(Stat::Ld, 6), infantry(5).blue(0.0, 20.0)];
        let (mut game, _) = arena.pin(Purpose::Drift, [3]).field(troops);
        game.answer(Answer::Done);
        match played(&mut game) {
            Answer::Channel { amount, .. } => amount,
            _ => 0,
        }
    };
    assert!(named(4) >= 4 && named(1) < named(4));
}

#[test]
fn it_blasts_the_dearer_target_with_its_points_and_the_enemy_tries_to_dispel_that() {
    let knights = infantry(20).profile(|it| it.points = 30).blue(6.0, 12.0);
    let (mut game, [_, _, knights, _]) =
        Arena::at(SubPhase::Shooting).pin(Purpose::Casting, [3, 4]).field([
            mage(2).points(3),
            infantry(20).blue(-6.0, 12.0),
            knights,
            wizard(4, &[DISPEL]).joining(1),
        ]);
    let Answer::Cast(cast) = played(&mut game) else { panic!("it does not cast") };
    assert_eq!((cast.aim, cast.points), (Aim::Unit(knights), 3));
    assert!(matches!(played(&mut game), Answer::Cast(counter) if counter.spell == DISPEL));
}

#[test]
fn it_calls_a_storm_to_lift_a_hex_from_its_own_troops() {
    let calls = |hexed: bool| {
        let (mut game, [enemy, guard, _]) = Arena::at(SubPhase::Conjuration)
            .always(Purpose::Casting, 5)
            .always(Purpose::LeadershipTest, 1)
            .field([
                wizard(4, &[MIASMA]),
                infantry(20).stat(Stat::Ld, 5).blue(0.0, 15.0),
                wizard(4, &[STORM]).blue(6.0, 15.0),
            ]);
        if hexed {
            let formula = Formula { spell: MIASMA, tier: 3, aspect: 0 };
            game.answer(Answer::Cast(formula.cast(enemy, Aim::Unit(guard))));
        }
        game.reach(Side::Blue, SubPhase::Conjuration);
        matches!(played(&mut game), Answer::Cast(_))
    };
    assert_eq!([false, true].map(calls), [false, true]);
}

/// MISCAST-VEIL-TURN.
#[test]
fn daemons_charge_where_they_will_kill_most_models_whoever_those_belong_to() {
    for side in [Troop::red, Troop::blue] {
        let arena =
            Arena::at(SubPhase::Winds).terms(|it| it.opening.as_mut().unwrap().miscast = Some(65));
        let arena = arena.pin(Purpose::NumberOfDaemons, [4, 5, 6]).pin(Purpose::Outcome, [1]);
        let lord = hero().general().stat(Stat::T, 2).profile(|it| it.points = 900);
        let rabble = infantry(10).stat(Stat::T, 2).profile(|it| it.points = 1);
        let (mut game, [_, _, rabble]) =
            arena.field([mage(1), lord.blue(-2.0, 9.0), side(rabble, 2.0, 9.0).facing(180.0)]);
        let unit: Id = game.prompt().unwrap().ask.units()[0];
        game.answer(Answer::Deploy { unit, pose: Pose::new((0.0, 5.0), Facing::NORTH), files: 5 });
        game.reach(Side::Neutral, SubPhase::DeclareCharges);
        assert_eq!(played(&mut game), Answer::Charge { unit, target: rabble });
    }
}

//! What the other lores ask of the rules: new units, leaps, blasts in a melee and chosen targets.

use super::*;
use crate::{
    content::{MagicSystem, MissileWeapon, Purpose, Stat},
    rules::{Event, shooting, victory},
};

const RAISE: RuleId = RuleId::new("UNDEATH-RAISE");
const GATEWAY: RuleId = RuleId::new("DARK-GATEWAY");
const STREAM: RuleId = RuleId::new("DARK-STREAM");

/// WIND-CONJURE.
#[test]
fn a_conjured_unit_is_placed_in_reach_cannot_charge_at_once_and_gives_away_nothing() {
    let arena = sure(Conjuration, 2).always(NumberOfDaemons, 6);
    let troops =
        [archmage(RAISE).red(0.0, -10.0), infantry(5).red(9.0, 0.0), infantry(10).blue(0.0, 6.0)];
    let (mut game, [mage, _, foe]) = arena.field(troops);
    game.answer(cast(mage, RAISE, 2, mage));
    let Some(Ask::Deploy { units, .. }) = game.prompt().map(|it| &it.ask) else { panic!() };
    let unit = units[0];
    let at = |y| Answer::Deploy { unit, pose: Pose::new((0.0, y), Facing::NORTH), files: 3 };
    assert_eq!(game.refusal(at(2.5)), rule::WIND_CONJURE);
    game.answer(at(1.0));
    assert_eq!((game.unit(unit).side, game.unit(unit).formation.models), (Side::Red, 6));
    game.answer(Answer::Done);
    game.pass_to(|ask| matches!(ask, Ask::Charge { .. }));
    assert!(!game.allows(Answer::Charge { unit, target: foe }));
    game.referee(Act::Remove(unit));
    assert_eq!(victory::tally(&game.table(), Side::Blue).total(), 0);
}

/// WIND-LEAP, WIND-CHARACTER.
#[test]
fn a_character_is_picked_from_a_unit_in_combat_and_leaves_it() {
    let (mut game, [mage, host, _, second, _]) = sure(RemainingMoves, 2).field([
        archmage(GATEWAY).red(0.0, -10.0),
        infantry(10).red(0.0, 0.0),
        hero().joining(1),
        hero().joining(1),
        infantry(10).blue(0.0, 0.0),
    ]);
    game.answer(cast(mage, GATEWAY, 2, host));
    game.answer(Answer::Pick(second));
    let at =
        |y| Answer::Deploy { unit: second, pose: Pose::new((5.0, y), Facing::NORTH), files: 1 };
    assert_eq!([-4.0, -15.0].map(|y| game.allows(at(y))), [false, false]);
    game.answer(at(-8.0));
    assert_eq!((game.unit(second).company.host, game.unit(host).company.guests.len()), (None, 1));
    assert!(game.unit(host).is_engaged() && !game.unit(second).is_engaged());
}

/// WIND-CHARACTER.
#[test]
fn a_spell_for_a_character_needs_one_that_suits_it() {
    let steed = RuleId::new("NECRO-STEED");
    let rider = hero().kind(TroopType::LightCavalry);
    let (game, [mage, troops, rider, hero, _]) = sure(RemainingMoves, 2).field([
        archmage(steed.clone()).red(0.0, -10.0),
        infantry(5).red(0.0, -5.0),
        rider.red(4.0, -5.0),
        hero().red(-4.0, -5.0),
        onlookers(),
    ]);
    let allowed = [troops, rider, hero].map(|it| game.allows(cast(mage, steed.clone(), 2, it)));
    assert_eq!(allowed, [false, false, true]);
}

/// WIND-TARGET.
#[test]
fn a_spell_that_can_be_cast_into_combat_cannot_be_cast_from_it() {
    let pain = RuleId::new("DARK-PAIN");
    let (game, [_, engaged, free, foe]) = sure(Conjuration, 2).field([
        infantry(10).red(0.0, 0.0),
        archmage(pain.clone()).joining(0),
        archmage(pain.clone()).red(0.0, -10.0),
        infantry(10).blue(0.0, 0.0),
    ]);
    assert_eq!(
        [engaged, free].map(|it| game.allows(cast(it, pain.clone(), 2, foe))),
        [false, true]
    );
}

/// WIND-BURST.
#[test]
fn an_assailments_template_counts_for_the_combat_but_takes_no_fighter() {
    let arena = sure(Combat, 2).always(UnderTemplate, 6).always(ToHit, 1).always(ToWound, 6);
    let mage = archmage(STREAM).stat(Stat::I, 10);
    let foe = infantry(30).stat(Stat::I, 4).blue(0.0, 0.0);
    let (mut game, [_, mage, foe]) = arena.field([infantry(9).red(0.0, 0.0), mage.joining(0), foe]);
    game.assail(cast(mage, STREAM, 2, foe));
    game.finish(Combat);
    let slain = 30 - game.unit(foe).formation.models;
    assert!(slain >= 6);
    // Both fighting ranks strike, as they would have with no losses.
    assert_eq!(game.attacks_of(foe).iter().map(|it| it.0).sum::<u16>(), 10);
    assert!(game.combat_result(Side::Red).iter().any(|it| it.contains(&slain.to_string())));
}

/// WIND-HARDER.
#[test]
fn drained_magic_raises_the_casting_number_and_leaves_the_roll() {
    let drain = RuleId::new("HIGH-DRAIN");
    let arena = sure(Conjuration, 2).terms(|terms| terms.magic = MagicSystem::Book);
    let troops = [archmage(drain.clone()).red(0.0, -10.0), archmage(BLAST).blue(0.0, 10.0)];
    let (mut game, [mage, rival]) = arena.field(troops);
    game.answer(cast(mage, drain, 2, mage));
    let fireball = cast(rival, RuleId::new("BATTLE-FIREBALL"), 2, mage);
    while !game.allows(fireball.clone()) {
        game.pass();
    }
    game.answer(fireball);
    assert_eq!((game.goals(Casting), game.rolls(Casting)[1].bonus), (vec![9, 10], 2));
}

/// ABILITY-ROLL.
#[test]
fn a_unit_that_falters_loses_its_shot_on_that_roll() {
    for (face, volleys) in [(1, 0), (2, 1)] {
        let bows = shooters(5, MissileWeapon::Longbow).able("Falters(1)").red(0.0, -10.0);
        let arena = Arena::at(Shooting).pin(Purpose::Outcome, [face]);
        let (mut game, [bows, foe]) = arena.field([bows, infantry(10).blue(0.0, 0.0)]);
        game.answer(shot(bows, foe));
        assert_eq!(game.rolls(ToHit).len(), volleys);
    }
}

/// FORM-OPEN.
#[test]
fn a_unit_in_close_order_may_be_allowed_a_quick_turn() {
    for (troop, allowed) in [(infantry(10), false), (infantry(10).able("Can(QuickTurn)"), true)] {
        let (game, [unit, _]) =
            Arena::at(RemainingMoves).field([troop.red(0.0, -10.0), onlookers()]);
        assert_eq!(game.allows(order(unit, &[Leg::Advance(4.0), Leg::Pivot(90.0)])), allowed);
    }
}

/// ABILITY-RAY.
#[test]
fn hits_for_each_model_under_a_line_do_not_spill_over() {
    let roots = RuleId::new("PRIMAL-STRANGLEROOT");
    let arena = sure(Shooting, 2).always(Distance, 6).always(NumberOfHits, 6).always(ToWound, 6);
    let (mut game, [mage, foe]) =
        arena.field([archmage(roots.clone()).red(0.0, 0.0), infantry(15).blue(0.0, 6.0)]);
    game.answer(cast(mage, roots, 2, foe));
    assert_eq!(game.unit(foe).formation.models, 12, "one from each rank");
}

/// SR-TERROR.
#[test]
fn a_unit_lost_in_the_wildwood_suffers_terror_from_those_that_cause_fear() {
    let wildwood = RuleId::new("PRIMAL-WILDWOOD");
    let (mut game, [mage, unit, target]) = sure(Conjuration, 2).field([
        archmage(wildwood.clone()).red(-8.0, 0.0),
        infantry(10).special(Special::Fear).red(0.0, 0.0),
        infantry(10).blue(0.0, 6.0),
    ]);
    game.answer(cast(mage, wildwood, 2, target));
    game.pass_to(|ask| matches!(ask, Ask::Charge { .. }));
    game.answer(Answer::Charge { unit, target });
    game.finish(DeclareCharges);
    assert_eq!(game.rolls(Purpose::TerrorTest).len(), 1);
}

/// WIND-BURST.
#[test]
fn an_assailments_template_spares_the_characters_in_a_regiment() {
    let (mut game, [_, mage, foe, hero]) = sure(Combat, 2).always(ToWound, 6).field([
        infantry(10).red(0.0, 0.0),
        archmage(STREAM).joining(0),
        infantry(20).blue(0.0, 0.0),
        hero().joining(2),
    ]);
    game.pass_to(|ask| matches!(ask, Ask::Assail { .. }));
    let before = game.unit(foe).formation.models;
    game.answer(cast(mage, STREAM, 2, foe));
    assert!(game.unit(foe).formation.models < before);
    let by_the_spell = |it: &&Event| it.action.lineage().any(|action| action.source == STREAM);
    let mut losses = game.events.iter().filter(by_the_spell).filter_map(|it| it.what.loss());
    assert!(losses.all(|loss| loss.unit != hero));
}

/// WIND-HARDER.
#[test]
fn a_hex_that_ends_other_hexes_leaves_one_that_its_target_has_cast() {
    let [ash, years] = ["HASHUT-ASH", "NECRO-YEARS"].map(RuleId::new);
    let (mut game, [ours, theirs]) = sure(Conjuration, 2)
        .field([archmage(ash.clone()).red(0.0, 0.0), archmage(years.clone()).blue(0.0, 8.0)]);
    game.answer(cast(ours, ash, 2, ours));
    game.reach(Side::Blue, Conjuration);
    game.answer(cast(theirs, years, 2, ours));
    assert_eq!(game.table().effects_on(game.unit(ours)).count(), 2);
}

/// WIND-CHARACTER, SHOOT-WHO.
#[test]
fn a_magic_bow_that_has_been_unmade_does_not_shoot() {
    let unmaking = RuleId::new("SAPHERY-UNMAKING");
    let bow = shooters(1, MissileWeapon::Longbow).muster(0).profile.missiles().next().cloned();
    let archer = hero().carrying(relic(ItemKind::Missile(bow.unwrap().into())));
    let (mut game, [mage, archer]) = sure(Conjuration, 2)
        .field([archmage(unmaking.clone()).red(0.0, 0.0), archer.blue(0.0, 8.0)]);
    let shoots = |game: &Game| {
        shooting::check_may_shoot(&game.table(), game.unit(archer), shooting::Fire::Aimed).is_ok()
    };
    assert!(shoots(&game));
    game.answer(cast(mage, unmaking, 2, archer));
    assert!(!shoots(&game));
}

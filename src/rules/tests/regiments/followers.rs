//! Levies, mercenaries, chariot runners and models that are dragged along.

use super::leadership;
use crate::{
    content::Kin,
    rules::{movement::check_company, tests::prelude::*},
};

/// SR-LEVIES, SR-MERCENARIES.
#[test]
fn levies_and_mercenaries_heed_neither_the_general_nor_the_battle_standard() {
    let heeds = |troop: Troop| {
        let (game, [unit, ..]) = Arena::at(RemainingMoves).field([
            troop.red(0.0, 0.0),
            hero().stat(Stat::Ld, 9).general().red(6.0, 0.0),
            hero().battle_standard().red(-6.0, 0.0),
            onlookers(),
        ]);
        (leadership(&game, unit), game.table().sees_the_banner(game.unit(unit)))
    };
    assert_eq!(heeds(infantry(10)), (9, true));
    assert_eq!(heeds(infantry(10).special(Special::Levies)), (7, false));
    assert_eq!(heeds(infantry(10).special(Special::Mercenaries)), (7, false));
}

/// SR-LEVIES.
#[test]
fn only_other_levies_panic_when_levies_break() {
    let tested = |losers: Troop, dice: [u8; 2]| {
        let arena = bloodless().pin(BreakTest, dice).always(PanicTest, 1).always(Flee, 6);
        let (mut game, [_, _, regulars, levies]) = arena.always(Pursuit, 1).field([
            infantry(10).command(&[Officer::Standard]).red(0.0, 0.0),
            losers.blue(0.0, 0.0),
            infantry(5).blue(8.0, 2.0),
            infantry(5).special(Special::Levies).blue(-8.0, 2.0),
        ]);
        game.finish(Combat);
        [regulars, levies].map(|unit| game.rollers(PanicTest).contains(&unit))
    };
    let levies = || infantry(10).special(Special::Levies);
    assert_eq!(tested(infantry(10), [6, 6]), [true, true]);
    assert_eq!(tested(levies(), [6, 6]), [false, true]);
    assert_eq!(tested(levies(), [3, 4]), [true, true], "they only fall back");
}

/// SR-MERCENARIES.
#[test]
fn mercenaries_are_joined_only_by_mercenaries_of_their_own_people() {
    let hired = |troop: Troop| troop.special(Special::Mercenaries);
    let objection = |character: Troop, host: Troop| {
        let (game, [character, host, _]) = Arena::at(RemainingMoves).field([
            character.red(4.0, 0.0),
            host.red(0.0, 0.0),
            onlookers(),
        ]);
        let company = check_company(&game.table(), game.unit(character), game.unit(host));
        assert_eq!(game.allows(order(character, &[Leg::Join(host)])), company.is_ok());
        company.err().map(|refusal| refusal.rule)
    };
    let elf = hero().profile(|it| it.kin = Kin::Elf);
    assert_eq!(objection(hero(), hired(infantry(10))), Some(rule::SR_MERCENARIES));
    assert_eq!(objection(hired(elf), hired(infantry(10))), Some(rule::SR_MERCENARIES));
    assert_eq!(objection(hired(hero()), hired(infantry(10))), None);
    assert_eq!(objection(hired(hero()), infantry(10)), None);
}

fn runners() -> Troop {
    infantry(5).formed(FormationKind::Skirmish).special(Special::ChariotRunners)
}

/// SR-CHARIOT-RUNNERS.
#[test]
fn only_a_friendly_chariot_sees_through_runners() {
    let sees = |viewer: Troop, screen: Troop| {
        let troops = [viewer.red(0.0, 0.0), screen, infantry(1).blue(0.0, 8.0)];
        let (game, [viewer, _, target]) = Arena::at(RemainingMoves).field(troops);
        game.table().check_sees(game.unit(viewer), game.unit(target)).is_ok()
    };
    let wall = || infantry(5).special(Special::ChariotRunners);
    assert!(sees(chariot(), wall().red(0.0, 3.0)));
    assert!(!sees(chariot(), wall().blue(0.0, 3.0)));
    assert!(!sees(chariot(), infantry(5).red(0.0, 3.0)));
    assert!(!sees(cavalry(1), wall().red(0.0, 3.0)));
}

/// SR-CHARIOT-RUNNERS.
#[test]
fn a_chariot_drives_through_skirmishing_runners_and_nudges_aside_those_it_stops_on() {
    let behind = |driver: Troop, screen: Troop| {
        Arena::at(RemainingMoves).field([driver.red(0.0, 0.0), screen.red(0.0, 2.0), onlookers()])
    };
    for (driver, screen) in [
        (cavalry(1), runners()),
        (chariot(), runners().formed(FormationKind::CloseOrder)),
        (chariot(), infantry(5).formed(FormationKind::Skirmish)),
    ] {
        let (game, [unit, ..]) = behind(driver, screen);
        assert_eq!(game.refusal(order(unit, &[Leg::Advance(7.0)])), rule::MOVE_BASIC);
    }
    let (mut game, [unit, screen, _]) = behind(chariot(), runners());
    game.answer(order(unit, &[Leg::Advance(7.0)]));
    assert_at(&game, unit, (0.0, 7.0), 0.0);
    assert_at(&game, screen, (0.0, 2.0), 0.0);

    let (mut game, [unit, screen, _]) = behind(chariot(), runners());
    game.answer(order(unit, &[Leg::Advance(5.5)]));
    assert_at(&game, unit, (0.0, 5.5), 0.0);
    let nudge = game.unit(screen).placement.pose.at.vector().distance((0.0, 2.0).into());
    assert!(nudge < 0.6 && !game.unit(screen).footprint().overlaps(&game.unit(unit).footprint()));
    assert!(game.allows(order(screen, &[roam(0.0, -1.0)])), "they still have their move");
}

/// SR-CHARIOT-RUNNERS.
#[test]
fn a_chariot_charges_through_its_runners() {
    let (mut game, [unit, screen, target]) = Arena::at(DeclareCharges)
        .always(ChargeRange, 6)
        .field([chariot().red(0.0, 0.0), runners().red(0.0, 4.0), infantry(10).blue(0.0, 6.0)]);
    game.answer(Answer::Charge { unit, target });
    game.finish(ChargeMoves);
    assert_eq!(game.unit(unit).foe(), Some(target));
    assert!(!game.unit(screen).footprint().overlaps(&game.unit(unit).footprint()));
}

/// SR-DRAGGED-ALONG.
#[test]
fn ten_steady_infantry_within_an_inch_haul_a_model_at_their_own_pace() {
    let keeps_up = |haulers: Troop, gap: f64| {
        let altar = monster().stat(Stat::M, 1).special(Special::DraggedAlong);
        let (game, [unit, ..]) = Arena::at(RemainingMoves).field([
            altar.red(0.0, 0.0),
            haulers.red(3.5 * BASE + gap, 0.0),
            onlookers(),
        ]);
        let marches = |inches| game.allows(order(unit, &[Leg::Advance(inches)]));
        assert!(marches(2.0) && !marches(8.1));
        marches(8.0)
    };
    assert!(keeps_up(infantry(10), 0.9));
    assert!(!keeps_up(infantry(10), 1.1));
    assert!(!keeps_up(infantry(9), 0.9));
    assert!(!keeps_up(cavalry(10), 0.9));
    assert!(!keeps_up(infantry(10).fleeing(), 0.9));
}

/// COMBAT-SUPPORT.
#[test]
fn fight_in_extra_rank_lets_a_second_rank_strike() {
    let attacks = |troop| {
        let (game, [unit, _]) = clash(bloodless(), troop, infantry(5));
        game.attacks_of(unit).iter().map(|it| it.0).sum::<u16>()
    };
    let deep = || infantry(15);
    assert_eq!(attacks(deep().special(Special::FightInExtraRank)), attacks(deep()) + 5);
}

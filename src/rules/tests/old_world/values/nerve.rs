//! Leadership and flight.

use super::*;
use crate::content::Kin;

/// The dice of each Panic test that a unit takes on sixes, and whether it fled. Either it loses
/// five of its ten, or a friend of five is shot to death beside it.
fn panic(unit: Troop, friend: Option<Troop>) -> (Vec<usize>, bool) {
    let is_shot = friend.is_none();
    let troops = [
        shooters(5, Longbow).red(0.0, 0.0),
        friend.unwrap_or(infantry(5)).blue(0.0, 10.0),
        unit.blue(6.0, 10.0),
    ];
    let arena = Arena::at(Shooting).always(ToHit, 6).deadly().always(PanicTest, 6);
    let (mut game, [bows, friend, unit]) = arena.field(troops);
    game.answer(shot(bows, if is_shot { unit } else { friend }));
    let tests = game.rolls(PanicTest).into_iter().filter(|it| it.unit == Some(unit));
    let tests: Vec<_> = tests.collect();
    (tests.iter().map(|it| it.dice.len()).collect(), tests.last().is_some_and(|it| !it.succeeded()))
}

/// PANIC-CAUSE, ABILITY-ROLL.
#[test]
fn panic_is_tested_twice_or_on_three_dice_for_losses_and_for_a_friend() {
    let wanted = [
        ("mark-of-chaos-undivided", [vec![2, 2], vec![2, 2]]),
        ("valour-of-ages", [vec![2, 2], vec![2]]),
        ("will-of-the-dragons", [vec![2], vec![2, 2]]),
        ("cold-blooded", [vec![3], vec![3]]),
    ];
    for (id, dice) in wanted {
        let found = [None, Some(infantry(5))].map(|it| panic(infantry(10).with(id), it).0);
        assert_eq!(found, dice, "{id}");
    }
}

/// PANIC-CAUSE.
#[test]
fn some_care_nothing_for_their_lessers() {
    for (id, lesser, equal) in [
        ("ignore-goblin-panic", infantry(5).called("Goblin"), infantry(5).called("Orc")),
        ("ignore-panic", infantry(5), infantry(5).with("ignore-panic")),
        ("the-knights-vow", infantry(5).with("peasantry"), infantry(5)),
    ] {
        let fled = [Some(lesser), Some(equal), None].map(|it| panic(infantry(10).with(id), it).1);
        assert_eq!(fled, [false, true, true], "{id}");
    }
    for id in ["mark-of-slaanesh", "oathstone"] {
        assert!(!panic(infantry(10).with(id), None).1, "{id}");
    }
}

/// SR-FEAR.
#[test]
fn goblins_fear_elves_and_no_others() {
    for (kin, tests) in [(Kin::Elf, 1), (Kin::default(), 0)] {
        let foe = infantry(10).profile(|it| it.kin = kin);
        let (game, _) = clash(bloodless(), infantry(5).with("fear-of-elves"), foe);
        assert_eq!(game.rolls(FearTest).len(), tests);
    }
}

/// ABILITY-ROLL.
#[test]
fn flight_on_a_one_and_a_four_is_longer_or_shorter() {
    for (id, inches) in [("resolute", 4), ("scurry-away", 6), ("finest-warhorses", 7)] {
        let troops = [infantry(5).with(id).fleeing().red(0.0, 0.0), onlookers()];
        let (game, _) = Arena::at(CompulsoryMoves).pin(Flee, [1, 4, 3]).field(troops);
        assert_eq!(game.rolls(Flee).last().unwrap().score, inches, "{id}");
    }
}

/// TEST-LD.
#[test]
fn peasants_within_six_inches_take_heart_from_knights() {
    for (gap, leadership) in [(5.0, 9), (7.0, 5)] {
        let troops = [
            infantry(5).stat(Stat::Ld, 5).with("peasantry").red(0.0, 0.0),
            infantry(5).stat(Stat::Ld, 9).with("the-knights-vow").red(0.0, -BASE - gap),
            hero().general().red(-34.0, -20.0),
            onlookers(),
        ];
        let (game, [mob, ..]) = Arena::at(Shooting).field(troops);
        assert_eq!(game.table().nerve(game.unit(mob)).needs(), leadership);
    }
}

/// ABILITY-IF.
#[test]
fn some_rules_are_bundles_of_others() {
    use Special::{
        Fear, Frenzy, ImmuneToPsychology, Impetuous, MagicalAttacks, Stubborn, Unbreakable,
        Unstable, Veteran,
    };
    let all = [
        Fear,
        Frenzy,
        ImmuneToPsychology,
        Impetuous,
        MagicalAttacks,
        Stubborn,
        Unbreakable,
        Unstable,
        Veteran,
    ];
    for (id, wanted) in [
        ("necromantic-undead", &[Fear, ImmuneToPsychology, Unbreakable, Unstable][..]),
        ("nehekharan-undead", &[Fear, ImmuneToPsychology, Unbreakable, Unstable]),
        ("daemonic", &[Fear, ImmuneToPsychology, MagicalAttacks, Unbreakable]),
        ("the-grail-vow", &[ImmuneToPsychology, MagicalAttacks, Stubborn]),
        ("mark-of-khorne", &[Frenzy]),
        ("anointed-of-asuryan", &[Fear, Veteran]),
        ("blood-of-caledor", &[Impetuous]),
        ("banner-of-iron-resolve", &[Stubborn]),
    ] {
        assert_eq!(granted(id, &all), wanted, "{id}");
    }
}

/// COMBAT-RESULT.
#[test]
fn a_war_banner_scores_one() {
    let bearers = hero().with("war-banner");
    assert!(clash(bloodless(), bearers, post()).0.scored(Red, "War Banner 1"));
}

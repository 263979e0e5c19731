//! Abilities that bear on Leadership, panic and crumbling.

use super::*;

/// The Panic tests of a red unit with an ability, when a neighbour of this name is shot to death.
fn panic_tests(does: &str, name: &str) -> Vec<i16> {
    let troops = [
        shooters(10, Longbow).files(10).red(0.0, 0.0),
        infantry(5).profile(|it| it.keywords.push(name.to_owned())).blue(0.0, 10.0),
        infantry(10).able(does).blue(7.0, 10.0),
    ];
    let (mut game, [bows, victim, _]) =
        Arena::at(Shooting).always(ToHit, 6).deadly().always(PanicTest, 6).field(troops);
    game.answer(shot(bows, victim));
    game.rolls(PanicTest).iter().map(|roll| roll.succeeded().into()).collect()
}

/// PANIC-CAUSE, ABILITY-IF.
#[test]
fn a_panic_test_knows_its_cause_and_the_friend_who_caused_it() {
    let scorn = r#"If([Foe(Called("Goblin"))], [Passes(Panic)])"#;
    assert_eq!((panic_tests(scorn, "Goblin"), panic_tests(scorn, "Orc")), (vec![1], vec![0]));
    let again =
        |alarm| panic_tests(&format!("If([Alarm({alarm})], [Reroll(Panic, Misses)])"), "Orc");
    assert_eq!((again("FriendDestroyed").len(), again("HeavyLosses").len()), (2, 1));
}

/// SR-FEAR.
#[test]
fn a_unit_can_fear_one_people() {
    let timid = || infantry(5).able("Against([If([Kin(Elf)], [Grant(Fear)])])");
    let elves = infantry(10).profile(|it| it.kin = crate::content::Kin::Elf);
    assert_eq!(clash(bloodless(), timid(), elves).0.rolls(FearTest).len(), 1);
    assert!(clash(bloodless(), timid(), infantry(10)).0.rolls(FearTest).is_empty());
}

/// TEST-LD, CHAR-RANGE.
#[test]
fn the_best_of_several_masters_in_range_lends_its_leadership() {
    let master = |leadership, more: &str| {
        hero().stat(Stat::Ld, leadership).able(&format!("To(Friends(CommandRange), [Led]), {more}"))
    };
    for (more, needs) in [("", 8), ("CommandFurther(6)", 9), ("CommandRange(15)", 9)] {
        let troops = [
            infantry(5).stat(Stat::Ld, 4).red(0.0, 0.0),
            master(8, "").red(0.0, -3.0),
            master(9, more).red(0.0, -14.0),
            hero().general().red(-34.0, -20.0),
            onlookers(),
        ];
        let (game, [mob, ..]) = Arena::at(Shooting).field(troops);
        assert_eq!(game.table().nerve(game.unit(mob)).needs(), needs, "{more}");
    }
}

/// SR-UNSTABLE.
#[test]
fn the_best_endurance_counts_once_and_further_ones_add_to_it() {
    let lost = |does: &str| {
        let dead =
            infantry(20).stat(Stat::A, 0).special(Special::Unstable).special(Special::Unbreakable);
        let (game, [_, foe]) =
            clash(bloodless(), dummies().able("CombatResult(10)"), dead.able(does));
        20 - game.models(foe)
    };
    let plain = lost("ForLists");
    assert_eq!(lost(r#"Endures("1"), Endures("2")"#), plain - 2);
    assert_eq!(lost(r#"Endures("2"), EnduresMore(1)"#), plain - 3);
}

/// ABILITY-USE.
#[test]
fn an_army_can_feel_the_fall_of_its_general() {
    let crumbles = r#"When((at: FriendLost, given: [Foe(General)], then: [Wounds(on: Bearer, count: Dice("2"))])),
        If([Fallen(General)], [Add(T, -1)])"#;
    let troops = [
        shooters(10, Longbow).files(10).red(0.0, 0.0),
        hero().general().blue(0.0, 10.0),
        infantry(10).able(crumbles).blue(25.0, 10.0),
    ];
    let (mut game, [bows, general, dead]) = murderous(Shooting).field(troops);
    assert_eq!(game.stat(dead, Stat::T), 3);
    game.answer(shot(bows, general));
    assert_eq!((game.models(dead), game.stat(dead, Stat::T)), (8, 2));
}

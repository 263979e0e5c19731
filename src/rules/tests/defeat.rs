//! The rules that change what a beaten unit does.

use super::prelude::*;

/// The winners have two ranks and the numbers, and the losers one rank: a margin of 2.
fn beaten(arena: Arena, winners: Troop, losers: Troop) -> (Game, Id) {
    let arena = arena.always(ToHit, 1).always(FearTest, 1).always(Flee, 2).always(Pursuit, 6);
    let (game, [_, losers]) = arena.field([winners, losers.blue(0.0, 0.0)]);
    (game, losers)
}

fn rolling(dice: impl IntoIterator<Item = u8>) -> Arena {
    Arena::at(Combat).pin(BreakTest, dice)
}

fn ten(special: Special) -> Troop {
    infantry(10).special(special)
}

/// SR-STUBBORN.
#[test]
fn the_stubborn_may_fall_back_untested_however_outnumbered() {
    for (answer, outcome, rolls) in
        [(Answer::Agree, Retreat::FallBack, 0), (Answer::Done, Retreat::Flee, 1)]
    {
        let (mut game, _) = beaten(rolling([3, 4]), infantry(25), ten(Special::Stubborn));
        assert_eq!((game.topic(), game.asked()), (Some(Topic::Stubborn), Some(Blue)));
        game.answer(answer);
        assert_eq!((game.retreats(), game.rolls(BreakTest).len()), (vec![outcome], rolls));
    }
}

/// SR-STUBBORN.
#[test]
fn stubbornness_is_for_the_first_test_only_and_no_character_lends_it() {
    let (mut game, _) = beaten(rolling([1, 1, 6, 6]), infantry(20), ten(Special::Stubborn));
    game.answer(Answer::Done);
    game.reach(Blue, Combat);
    assert_eq!(game.retreats(), [Retreat::GiveGround, Retreat::Flee]);

    let troops =
        [infantry(20), infantry(9).blue(0.0, 0.0), hero().special(Special::Stubborn).joining(1)];
    let (mut game, _) = bloodless().always(BreakTest, 6).field(troops);
    game.finish(Combat);
    assert_eq!(game.retreats(), [Retreat::Flee]);
}

/// SR-UNBREAKABLE.
#[test]
fn the_unbreakable_give_ground_untested() {
    let (game, _) = beaten(rolling([6, 6]), infantry(25), ten(Special::Unbreakable));
    assert_eq!((game.retreats(), game.rolls(BreakTest).len()), (vec![Retreat::GiveGround], 0));
}

/// SR-UNSTABLE.
#[test]
fn the_unstable_lose_the_margin_in_wounds_that_never_heal_and_then_test() {
    let trolls = ten(Special::Unstable).special(Special::Regeneration(2));
    let (game, unit) = beaten(rolling([1, 1]).always(Regeneration, 6), infantry(20), trolls);
    assert_eq!((game.unit(unit).formation.models, game.rolls(BreakTest).len()), (8, 1));
}

/// SR-UNSTABLE, SR-DAEMONIC-INSTABILITY.
#[test]
fn a_character_left_alone_as_its_unit_crumbles_is_beaten_in_its_place() {
    let troops =
        [infantry(20), infantry(2).special(Special::Unstable).blue(0.0, 0.0), hero().joining(1)];
    let (mut game, [_, host, lord]) = bloodless().always(BreakTest, 6).field(troops);
    game.finish(Combat);
    assert!(game.unit(host).is_gone());
    assert_eq!((game.rollers(BreakTest), game.retreats()), (vec![lord], vec![Retreat::Flee]));
}

/// SR-UNSTABLE.
#[test]
fn wounds_beyond_one_a_model_are_shared_with_unstable_characters() {
    let lost = |lord: Troop| {
        let ghosts = infantry(2).stat(Stat::W, 3).special(Special::Unstable).blue(0.0, 0.0);
        let winners = infantry(20).command(&[Officer::Standard]);
        let (mut game, [_, host, lord]) =
            bloodless().always(BreakTest, 1).field([winners, ghosts, lord.joining(1)]);
        game.finish(Combat);
        let left = |id| game.table().wounds_left(game.unit(id));
        [6 - left(host), 3 - left(lord)]
    };
    assert_eq!([hero().special(Special::Unstable), hero()].map(lost), [[4, 1], [5, 0]]);
}

/// SR-UNSTABLE, BREAK-TEST.
#[test]
fn those_who_have_crumbled_no_longer_count_against_being_outnumbered() {
    let outcome = |losers| beaten(rolling([3, 4]), infantry(20), losers).0.retreats();
    assert_eq!(outcome(ten(Special::Horde)), [Retreat::FallBack]);
    assert_eq!(outcome(ten(Special::Unstable)), [Retreat::Flee]);
}

/// SR-DAEMONIC-INSTABILITY.
#[test]
fn a_double_six_takes_a_daemonic_units_characters_too() {
    let troops =
        [infantry(20), ten(Special::DaemonicInstability).blue(0.0, 0.0), hero().joining(1)];
    let (mut game, [_, host, lord]) = bloodless().always(Instability, 6).field(troops);
    game.finish(Combat);
    assert!(game.unit(host).is_gone() && game.unit(lord).is_gone());
}

/// SR-DAEMONIC-INSTABILITY.
#[test]
fn daemons_lose_a_wound_a_point_over_their_leadership_and_all_on_a_double_six() {
    for (dice, left) in [([2, 3], 10), ([4, 4], 7), ([5, 6], 4), ([6, 6], 0)] {
        let arena = rolling([6, 6]).pin(Instability, dice);
        let (game, unit) = beaten(arena, infantry(20), ten(Special::DaemonicInstability));
        assert_eq!((game.unit(unit).formation.models, game.rolls(BreakTest).len()), (left, 0));
        assert_eq!(game.retreats() == [Retreat::GiveGround], left > 0);
    }
}

/// SR-SHIELDWALL.
#[test]
fn a_shieldwall_needs_a_charge_close_order_and_shields_in_hand() {
    let (wall, chargers) = (ten(Special::Shieldwall), infantry(20).rushed(FOE, Face::Front, 1));
    let holds = |winners: &Troop, losers: Troop, dice: [u8; 2]| {
        let (mut game, _) = beaten(rolling(dice), winners.clone(), losers);
        game.finish(Combat);
        game.retreats() == [Retreat::GiveGround]
    };
    assert!(holds(&chargers, wall.clone().shielded(), [3, 4]));
    assert!(!holds(&chargers, wall.clone().shielded(), [4, 4]), "it does not stop a rout");
    assert!(!holds(&infantry(20), wall.clone().shielded(), [3, 4]));
    assert!(!holds(&chargers, wall.clone().shielded().formed(FormationKind::OpenOrder), [3, 4]));
    assert!(!holds(&chargers, wall.clone().shielded().wielding(MeleeWeapon::Halberd), [3, 4]));
    assert!(!holds(&chargers, wall, [3, 4]));
}

/// SR-SHIELDWALL.
#[test]
fn a_shieldwall_can_be_saved_for_later_but_is_used_once() {
    let chargers = infantry(20).rushed(FOE, Face::Front, 1);
    let (mut game, _) =
        beaten(rolling([3, 4, 3, 4]), chargers.clone(), ten(Special::Shieldwall).shielded());
    game.answer(Answer::Done);
    game.reach(Blue, Combat);
    assert_eq!((game.retreats(), game.topic()), (vec![Retreat::FallBack], Some(Topic::Shieldwall)));

    let arena = rolling([3, 4, 3, 4]).always(RestraintTest, 1).always(ChargeRange, 6);
    let (mut game, target) = beaten(arena, chargers, ten(Special::Shieldwall).shielded());
    game.answer(Answer::Agree);
    game.answer(Answer::Aftermath(Aftermath::Restrain));
    game.reach(Red, DeclareCharges);
    game.answer(Answer::Charge { unit: Id(0), target });
    game.finish(Combat);
    assert_eq!(game.retreats(), [Retreat::GiveGround, Retreat::FallBack]);
}

/// SR-TERROR.
#[test]
fn terror_costs_a_point_of_leadership_in_the_break_test_of_all_but_the_fearsome() {
    let outcome = |losers| {
        beaten(rolling([3, 4]), infantry(20).special(Special::Terror), losers).0.retreats()
    };
    assert_eq!(outcome(infantry(10)), [Retreat::Flee]);
    assert_eq!([ten(Special::Fear), ten(Special::Terror)].map(outcome), [[Retreat::FallBack]; 2]);
}

/// BREAK-TEST, SR-VETERAN, SR-WARBAND.
#[test]
fn veterans_cannot_re_roll_a_break_test_but_a_warband_adds_its_ranks() {
    let outcome = |special| beaten(rolling([4, 4, 1, 1]), infantry(20), ten(special)).0.retreats();
    assert_eq!(
        [Special::Veteran, Special::Warband].map(outcome),
        [[Retreat::Flee], [Retreat::FallBack]]
    );
}

/// CHAR-BSB.
#[test]
fn the_battle_standard_offers_a_second_break_test_which_stands() {
    for (answer, outcome) in [(Answer::Agree, Retreat::Flee), (Answer::Done, Retreat::FallBack)] {
        let troops =
            [infantry(20), infantry(10).blue(0.0, 0.0), hero().battle_standard().blue(9.0, 0.0)];
        let (mut game, _) = bloodless().pin(BreakTest, [3, 4, 6, 6, 1, 1]).field(troops);
        assert_eq!(game.topic(), Some(Topic::RerollBreak));
        game.answer(answer);
        assert_eq!(game.retreats(), [outcome]);
    }
}

/// SR-FRENZY, PURSUE-FOLLOW.
#[test]
fn the_frenzied_cannot_restrain_and_strike_harder_in_the_turn_after_following_up() {
    let (mut game, _) =
        beaten(rolling([1; 4]), infantry(20).special(Special::Frenzy), infantry(10));
    assert_saw!(game, What::Moved { gait: Gait::FollowUp, .. });
    game.reach(Blue, Combat);
    assert_eq!(game.attacks_of(Id(0)), [(10, 3), (15, 3)]);
}

/// SR-SWIFTSTRIDE, PURSUE-MOVE.
#[test]
fn a_swift_pursuer_chooses_its_third_die_before_it_rolls() {
    for (answer, dice) in [(Answer::Agree, 3), (Answer::Done, 2)] {
        let (mut game, quarry) =
            beaten(rolling([6, 6]), infantry(20).special(Special::Swiftstride), infantry(10));
        game.answer(Answer::Aftermath(Aftermath::Pursue(quarry)));
        assert_eq!((game.topic(), game.rolls(Pursuit).len()), (Some(Topic::Swiftstride), 0));
        game.answer(answer);
        assert_eq!(game.roll(Pursuit).score, 6 * dice);
    }
}

/// CHAR-BSB.
#[test]
fn even_a_result_of_giving_ground_may_be_rolled_again() {
    let troops =
        [infantry(20), infantry(10).blue(0.0, 0.0), hero().battle_standard().blue(9.0, 0.0)];
    let (mut game, _) = bloodless().pin(BreakTest, [1, 1, 3, 4]).field(troops);
    assert_eq!(game.options(), [Answer::Done, Answer::Agree]);
    game.answer(Answer::Agree);
    assert_eq!(game.retreats(), [Retreat::FallBack]);
}

/// BREAK-TEST.
#[test]
fn a_loser_tests_though_its_own_foe_is_dead_and_runs_from_the_strongest_winner() {
    let arena = Arena::at(Combat).pin(ToHit, [6]).always(ToHit, 1).deadly().always(BreakTest, 6);
    let (mut game, [winners, _, first, second]) =
        arena.always(Flee, 3).always(PanicTest, 1).field([
            infantry(20).command(&[Officer::Standard]),
            infantry(1).stat(Stat::I, 1).red(3.0 * BASE, 0.0),
            infantry(6).files(6).stat(Stat::A, 0).blue(0.0, 0.0),
            infantry(1).stat(Stat::I, 9).blue(3.9 * BASE, 0.0),
        ]);
    game.finish(Combat);
    assert_eq!(game.rollers(BreakTest), [first, second]);
    assert!(game.unit(second).centre().x > game.unit(winners).centre().x + 5.0);
}

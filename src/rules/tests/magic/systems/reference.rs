//! The reference odds of each system, worked out with the functions that the battle uses.

use crate::{
    content::{MagicSystem, Mishaps},
    odds::{self, Spread},
    rules::{
        CastOutcome, Casting, Nerve,
        magic::{
            system::odds::Odds,
            systems::{
                curse::{
                    casting_modifier, mishap_tables,
                    odds::{after_reroll, on_d10s},
                },
                miracles::{
                    Rank,
                    odds::{backlash, weaving},
                },
                pool::{
                    Edition, blown, capped,
                    odds::{falling, from_a_pool},
                },
                rating::{FORSAKEN_FROM, Test, difficulty, mishaps, odds::of_skill},
            },
        },
    },
};

#[track_caller]
fn assert_odds<const N: usize>(found: [f64; N], expected: [f64; N]) {
    let agree = found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-6);
    assert!(agree, "{found:?} is not {expected:?}");
}

fn terms(bonus: i16, value: u8) -> Casting {
    Casting { bonus, value, ..Casting::default() }
}

/// The mean of something over every throw of some dice.
fn mean(count: u32, sides: u32, of: impl Fn(&[u8]) -> f64) -> f64 {
    let faces = |throw: u32| (0..count).map(move |die| (throw / sides.pow(die) % sides) as u8 + 1);
    let throws = 0..sides.pow(count);
    throws.map(|throw| of(&faces(throw).collect::<Vec<_>>())).sum::<f64>()
        / f64::from(sides.pow(count))
}

/// The chance of a row of a D100 table, with something added to the die.
fn row(table: Mishaps, bonus: i16, id: &str) -> f64 {
    mean(1, 100, |die| (table.table().row(i16::from(die[0]) + bonus).id.as_str() == id).into())
}

#[test]
fn casting_from_a_pool() {
    let miscast = |edition: &Edition, dice| from_a_pool(edition, terms(0, 7), dice).miscast;
    for edition in [&Edition::SIXTH, &Edition::HYBRID] {
        let expected = [1.0 / 36.0, 2.0 / 27.0, 19.0 / 144.0, 763.0 / 3888.0];
        assert_odds([2, 3, 4, 5].map(|dice| miscast(edition, dice)), expected);
    }
    assert_odds([1, 6].map(|dice| miscast(&Edition::EIGHTH, dice)), [0.0, 12281.0 / 46656.0]);
    let is_forced =
        |fall| Edition::SIXTH.outcome(terms(0, 7), fall) == CastOutcome::IrresistibleForce;
    assert_odds([falling(5, is_forced)], [77.0 / 432.0]);
    let casts = |edition: Edition, level, value, dice| {
        from_a_pool(&edition, terms(edition.bonus(level).into(), value), dice).success
    };
    assert_odds(
        [casts(Edition::SIXTH, 1, 7, 2), casts(Edition::SIXTH, 4, 15, 5)],
        [7.0 / 12.0, 919.0 / 1296.0],
    );
    assert_odds([casts(Edition::HYBRID, 2, 11, 3)], [20.0 / 27.0]);
    assert_odds(
        [casts(Edition::EIGHTH, 4, 6, 1), casts(Edition::HYBRID, 4, 6, 1)],
        [2.0 / 3.0, 5.0 / 6.0],
    );
}

#[test]
fn surviving_a_dispel_and_a_rolled_limit() {
    let survives = |edition: Edition, bonus: i16, against: u8| {
        mean(3, 6, |dice| {
            let fall = crate::rules::magic::systems::pool::Fall::of(dice);
            match edition.outcome(terms(bonus, 9), fall) {
                CastOutcome::Cast => {
                    falling(against, |it| !edition.dispels(it, bonus, fall.sum + bonus))
                }
                outcome => outcome.succeeds().into(),
            }
        })
    };
    assert_odds(
        [survives(Edition::SIXTH, 0, 2), survives(Edition::EIGHTH, 2, 3)],
        [289.0 / 432.0, 3551.0 / 7776.0],
    );
    let each = [1, 2, 3, 4, 5, 6].map(|dice| from_a_pool(&Edition::END_TIMES, terms(4, 15), dice));
    assert_odds([Edition::END_TIMES.best_odds(&each).success], [26341.0 / 46656.0]);
}

#[test]
fn the_mean_pools() {
    let (power, dispel) = (|dice: &[u8]| blown(dice).0, |dice: &[u8]| f64::from(blown(dice).1));
    let means = [mean(2, 6, |dice| power(dice).into()), mean(2, 6, dispel), mean(4, 6, dispel)];
    assert_odds(means, [7.0, 161.0 / 36.0, 6055.0 / 648.0]);
    let channelled = Spread::of(6, 1.0 / 6.0);
    let with_six = |dice: &[u8]| -> f64 {
        let each = channelled.chances().iter().zip(0..);
        each.map(|(chance, more)| chance * f64::from(capped(2, power(dice) + more))).sum()
    };
    assert_odds([mean(2, 6, with_six)], [1931.0 / 243.0]);
}

#[test]
fn weaving_and_unbinding() {
    let completes = |level, mana, dice| weaving(Rank::of_level(level).unwrap(), mana, dice).success;
    assert_odds([completes(1, 2, 3), completes(1, 3, 5)], [20.0 / 27.0, 64.0 / 81.0]);
    let holds = odds::on_a_die(Some(4));
    assert_odds([completes(2, 4, 6), completes(2, 4, 6) * holds], [496.0 / 729.0, 248.0 / 729.0]);
    let great = [completes(3, 8, 9), completes(4, 9, 11), completes(4, 12, 14)];
    assert_odds(great, [0.542_659, 0.726_775, 0.579_476]);
    assert_odds([completes(2, 3, 4)], [16.0 / 27.0]);
}

#[test]
fn backlashes() {
    let from = |level, dice, total| backlash(Rank::of_level(level).unwrap(), dice, total);
    assert_odds(
        [from(1, 3, 1), from(1, 5, 1), from(1, 5, 7)],
        [7.0 / 27.0, 131.0 / 243.0, 1603.0 / 11664.0],
    );
    assert_odds([from(1, 10, 12), from(1, 10, 18)], [0.269_532, 0.067_335]);
    assert_odds([from(2, 6, 1), from(4, 14, 1)], [233.0 / 729.0, 0.004_109]);
}

fn tested(skill: i16, rating: u8, boosted: bool) -> [f64; 2] {
    let gamble =
        of_skill(&Test { skill, modifiers: vec![difficulty(rating, boosted)], ..Test::default() });
    [gamble.success, gamble.miscast]
}

#[test]
fn tests_of_skill() {
    let [_, any_double] = tested(0, 5, false);
    assert_odds([any_double], [0.1]);
    assert_odds(tested(45, 1, false), [0.55, 0.05]);
    assert_odds(tested(45, 2, false), [0.45, 0.06]);
    assert_odds(tested(70, 4, false), [0.5, 0.06]);
    let [casts, botches] = tested(80, 1, false);
    assert_odds([casts, any_double - botches], [0.9, 0.08]);
    assert_odds(tested(80, 5, false), [0.4, 0.07]);
    assert_odds(tested(55 - 20, 2, false), [0.35, 0.07]);
    assert_odds(tested(45, 3, true), [0.25, 0.08]);
}

#[test]
fn botches() {
    let at = |step, id| mishaps(step, false).map_or(0.0, |(table, bonus)| row(table, bonus, id));
    assert_odds([tested(45, 3, true)[1] * at(6, "CURSE-CATA-91")], [4.0 / 125.0]);
    let escalates = tested(45, 1, false)[1] * at(1, "CURSE-MINOR-96") * at(2, "CURSE-MAJOR-96");
    assert_odds(
        [escalates, tested(80, 5, false)[1] * at(5, "CURSE-CATA-81")],
        [1.0 / 8000.0, 0.007],
    );
    let (table, bonus) = mishaps(4, true).unwrap();
    let forsaken = mean(1, 100, |die| (i16::from(die[0]) + bonus >= FORSAKEN_FROM).into());
    assert_odds([row(table, bonus, "CURSE-WRATH-100") - forsaken, forsaken], [0.2, 0.11]);
}

#[test]
fn curses_and_wraths() {
    use Mishaps::{Catastrophic, Major, Minor};
    let brings = |count, tables: &[Mishaps]| {
        mean(count, 10, |dice| (mishap_tables(dice, false) == tables).into())
    };
    assert_odds([brings(2, &[Minor]), brings(3, &[Minor]), brings(3, &[Major])], [0.1, 0.27, 0.01]);
    let [one, two, triple, all] =
        [&[Minor][..], &[Minor, Minor], &[Major], &[Catastrophic]].map(|it| brings(4, it));
    assert_odds([one, two, triple, all], [0.432, 0.027, 0.036, 0.001]);
    assert_odds([on_d10s(4, 0, false).miscast], [one + two + triple + all]);
    let from_major = row(Major, 0, "CURSE-MAJOR-96");
    let from_minor = row(Minor, 0, "CURSE-MINOR-96") * from_major;
    let from_two = 1.0 - (1.0 - from_minor) * (1.0 - from_minor);
    assert_odds([all + triple * from_major + one * from_minor + two * from_two], [0.004_015]);
    assert_odds(
        [1, 2, 3, 4].map(|dice| on_d10s(dice, 0, true).miscast),
        [0.1, 0.19, 0.271, 0.3439],
    );
    let mended = |dice: &[u8]| after_reroll(dice, (dice[0] == dice[1]).then_some(0), 0).miscast;
    assert_odds([mean(2, 10, mended)], [0.01]);
}

#[test]
fn casting_on_d10s() {
    let casts = |dice, leadership, printed| {
        let needs = i16::from(MagicSystem::Curse.demand(printed)) - casting_modifier(leadership);
        on_d10s(dice, needs, false).success
    };
    assert_odds(
        [casts(1, 7, 7), casts(2, 7, 9), casts(3, 8, 13), casts(4, 8, 15)],
        [0.6, 0.72, 0.575, 0.6628],
    );
    let survives = |dice: &[u8]| {
        let sum = i16::from(dice[0] + dice[1]);
        f64::from(sum >= 9) * (1.0 - on_d10s(2, sum + 1, false).success)
    };
    assert_odds([mean(2, 10, survives)], [0.4873]);
    let sane = odds::nerve(&Nerve { leadership: 7, ..Nerve::default() });
    assert_odds([(1.0 - casts(1, 7, 7)) * (1.0 - sane)], [1.0 / 6.0]);
}

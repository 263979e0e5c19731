//! The reference odds, found by playing every possible roll through the rules.

use super::*;

fn throws() -> impl Iterator<Item = [u8; 2]> {
    (1..=6).flat_map(|one| (1..=6).map(move |other| [one, other]))
}

fn took_effect(game: &Game, spell: &RuleId) -> bool {
    game.saw(|what| matches!(what, What::SpellReleased(cast) if cast.spell == *spell))
}

fn miscast(game: &Game) -> bool {
    game.saw(|what| matches!(what, What::Miscast { .. }))
}

/// WIND-ROLL, WIND-MISHAP, WIND-FORCE.
#[test]
fn casting() {
    for (level, points, spell, tier, value, in_36) in
        [(2, 0, ARROWS, 2, 9, 21), (4, 1, ARROWS, 3, 13, 15), (1, 0, STORM, 3, 15, 1)]
    {
        let games = throws().map(|dice| {
            let caster = wizard(level, std::slice::from_ref(&spell)).points(points);
            let arena = Arena::at(Conjuration).pin(Casting, dice).pin(Miscast, HARMLESS);
            let (mut game, [mage, foe]) = arena.field([caster, infantry(5).blue(0.0, 9.0)]);
            let target = if spell == STORM { mage } else { foe };
            game.answer(cast_with(points, mage, spell.clone(), tier, target));
            assert_eq!(game.goals(Casting), [value]);
            (u8::from(took_effect(&game, &spell)), u8::from(miscast(&game)))
        });
        let tally = games.fold((0, 0), |sum, game| (sum.0 + game.0, sum.1 + game.1));
        assert_eq!(tally, (in_36, 2), "level {level} against {value}");
    }
}

/// The chance of a miscast from channelling all of the Winds. Loss of Control counts only 1s, so
/// each number of them is played once and weighed by its chance.
fn miscast_by_channelling(level: u8, leadership: u8, winds: u8) -> f64 {
    let play = |dice: [u8; 2], ones: usize| {
        let arena = sure(Winds, 2).pin(Channelling, dice).pin(Miscast, HARMLESS).terms(|terms| {
            (terms.era, terms.opening.as_mut().unwrap().winds) = (Era::Great, winds);
        });
        let arena = arena.pin(LossOfControl, vec![1; ones]).always(LossOfControl, 2);
        let (mut game, [mage, _]) =
            arena.field([wizard(level, &[SHIELD]).stat(Stat::Ld, leadership), onlookers()]);
        game.channel(mage, winds);
        game
    };
    let after = |dice| {
        let rolled = play(dice, 0).rolls(LossOfControl).first().map_or(0, |roll| roll.dice.len());
        let (mut chance, mut sum) = ((5.0_f64 / 6.0).powi(rolled as i32), 0.0);
        for ones in 1..=rolled {
            chance *= (rolled + 1 - ones) as f64 / ones as f64 / 5.0;
            sum += chance * f64::from(miscast(&play(dice, ones)));
        }
        sum
    };
    throws().map(after).sum::<f64>() / 36.0
}

/// WIND-CHANNEL, WIND-CONTROL.
#[test]
fn channelling() {
    assert!((miscast_by_channelling(1, 7, 3) - 0.277_126).abs() < 1e-6);
    assert!((miscast_by_channelling(4, 8, 9) - 0.097_819).abs() < 1e-6);
}

/// BATTLE-DISPEL.
#[test]
fn dispelling() {
    let survives = |&again: &[u8; 2]| {
        let (mut game, [mage, foe, rival]) = sure(Conjuration, 2).pin(Dispel, again).field([
            wizard(2, &[ARROWS]),
            infantry(5).blue(0.0, 9.0),
            archmage(DISPEL).blue(9.0, 9.0),
        ]);
        game.answer(cast(mage, ARROWS, 2, foe));
        game.answer(cast(rival, DISPEL, 2, mage));
        took_effect(&game, &ARROWS)
    };
    assert_eq!(throws().filter(survives).count(), 21);
}

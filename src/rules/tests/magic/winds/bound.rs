//! Spells that are cast from items, and the scroll that answers a spell.

use super::*;
use crate::content::BoundSpell;

fn bound(spell: RuleId, power: Option<u8>) -> Item {
    relic(ItemKind::Bound(BoundSpell { lore: "battle-magic".to_owned(), spell, power }))
}

fn foe() -> Troop {
    infantry(20).stat(Stat::T, 10).blue(0.0, 9.0)
}

/// WIND-BOUND.
#[test]
fn a_bound_spell_adds_its_power_level_or_else_points_and_never_a_wizards_level() {
    let bearer = |power| wizard(3, &[SHIELD]).points(1).carrying(bound(BLAST, power));
    for (power, points, bonus) in [(Some(2), 0, 2), (None, 1, 1)] {
        let (mut game, [mage, foe]) = sure(Shooting, 2).field([bearer(power), foe()]);
        assert_eq!(game.allows(cast_with(1, mage, BLAST, 2, foe)), power.is_none());
        game.answer(cast_with(points, mage, BLAST, 2, foe));
        assert_eq!(game.roll(Casting).bonus, bonus);
    }
}

/// WIND-BOUND.
#[test]
fn doubles_mean_nothing_to_a_bound_spell_which_needs_no_wizard() {
    for (dice, power, resistance, works) in [([1, 1], 7, 0, true), ([6, 6], 0, 4, false)] {
        let (mut game, [bearer, foe]) = Arena::at(Shooting).pin(Casting, dice).field([
            hero().carrying(bound(BLAST, Some(power))),
            foe().special(Special::MagicResistance(resistance)),
        ]);
        game.answer(cast(bearer, BLAST, 2, foe));
        assert_eq!(game.saw(|what| matches!(what, What::SpellReleased(_))), works);
        assert_never!(game, What::Miscast { .. });
    }
}

/// WIND-BOUND.
#[test]
fn a_model_casts_one_bound_spell_a_phase() {
    let items = [bound(BLAST, Some(2)), bound(WIND_BLAST, Some(2))];
    let bearer = wizard(2, &[MINDRAZOR]).profile(|it| it.items.extend(items));
    let (mut game, [mage, foe]) = sure(Shooting, 2).field([bearer, foe()]);
    game.answer(cast(mage, BLAST, 2, foe));
    assert_eq!(game.refusal(cast(mage, WIND_BLAST, 2, foe)), rule::WIND_BOUND);
    assert!(game.allows(cast(mage, MINDRAZOR, 2, foe)));
}

/// WIND-BOUND, WIND-COUNTER.
#[test]
fn a_bound_spell_can_be_countered() {
    let (mut game, [bearer, foe, rival]) = sure(Shooting, 2).pin(Dispel, [3, 3]).field([
        hero().carrying(bound(BLAST, Some(2))),
        foe(),
        archmage(DISPEL).blue(9.0, 9.0),
    ]);
    game.answer(cast(bearer, BLAST, 2, foe));
    game.answer(cast(rival, DISPEL, 2, bearer));
    assert_saw!(game, What::Countered { .. });
}

/// SR-TRANSMOGRIFY.
#[test]
fn a_scroll_lets_the_spell_resolve_and_then_makes_a_frog_on_a_roll_over_its_casters_level() {
    for (die, toughness) in [(2, 3), (3, 1)] {
        let (mut game, [mage, foe, reader]) = sure(Shooting, 2).pin(Outcome, [die, 4]).field([
            wizard(2, &[BLAST]),
            foe(),
            archmage(SHIELD).carrying(relic(ItemKind::Scroll)).blue(9.0, 9.0),
        ]);
        game.answer(cast(mage, BLAST, 2, foe));
        game.answer(Answer::ReadScroll(reader));
        assert_eq!((game.rolls(NumberOfHits).len(), game.stat(mage, Stat::T)), (1, toughness));
        game.reach(Red, StartOfTurn);
        assert_eq!(game.stat(mage, Stat::T), 3);
    }
}

/// SR-TRANSMOGRIFY, WIND-BOUND.
#[test]
fn against_a_bound_spell_it_makes_a_frog_of_the_item_on_a_roll_over_its_power_level() {
    for (die, works) in [(2, true), (3, false)] {
        let (mut game, [mage, foe, reader]) = sure(Shooting, 2).pin(Outcome, [die, 3, 4]).field([
            wizard(4, &[MINDRAZOR]).carrying(bound(BLAST, Some(2))),
            foe(),
            archmage(SHIELD).carrying(relic(ItemKind::Scroll)).blue(9.0, 9.0),
        ]);
        game.answer(cast(mage, BLAST, 2, foe));
        game.answer(Answer::ReadScroll(reader));
        for works in [works, true] {
            game.reach(Blue, Shooting);
            game.reach(Red, Shooting);
            let refusal = (!works).then_some(rule::SR_TRANSMOGRIFY);
            assert_eq!(game.objection(cast(mage, BLAST, 2, foe)), refusal);
            assert!(game.allows(cast(mage, MINDRAZOR, 2, foe)));
        }
    }
}

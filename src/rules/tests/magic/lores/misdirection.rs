//! Mystifying Misdirection.

use super::*;

const CASTER: Id = Id(0);

fn is_a_counter(ask: &Ask) -> bool {
    matches!(ask, Ask::Counter { .. })
}

/// Red's wizard, the blue unit that holds a rival, and one more unit.
fn duel(arena: Arena, spell: RuleId, other: Troop) -> (Game, [Id; 3]) {
    let (game, [_, target, rival, other]) = arena.always(LeadershipTest, 1).field([
        archmage(spell).red(0.0, -5.0),
        infantry(9).blue(0.0, 5.0),
        archmage(MISDIRECTION).joining(1),
        other,
    ]);
    (game, [target, rival, other])
}

/// ILLU-MISDIRECTION.
#[test]
fn the_caster_picks_another_target_in_range_of_both_then_the_rival_does_then_among_friends_too() {
    for (tier, chooser) in [(1, Red), (2, Blue), (3, Blue)] {
        let arena = sure(Shooting, tier).always(NumberOfHits, 1).deadly().always(PanicTest, 1);
        let (mut game, [_, friend, target, rival, east, west, _]) = arena.field([
            archmage(BLAST).red(0.0, -5.0),
            infantry(5).red(6.0, -5.0),
            infantry(9).blue(0.0, 5.0),
            archmage(MISDIRECTION).joining(2),
            infantry(5).blue(7.0, 5.0),
            infantry(5).blue(-7.0, 5.0),
            infantry(5).blue(-25.0, 3.0),
        ]);
        game.answer(cast(CASTER, BLAST, 2, target));
        game.answer(cast(rival, MISDIRECTION, tier, CASTER));
        let others = if tier == 3 { vec![friend, east, west] } else { vec![east, west] };
        assert_eq!(game.asked(), Some(chooser));
        assert_eq!(game.options(), Vec::from_iter(others.iter().copied().map(Answer::Pick)));
        game.answer(Answer::Pick(others[0]));
        assert_eq!([target, others[0]].map(|unit| game.unit(unit).formation.models), [9, 3]);
    }
}

/// ILLU-MISDIRECTION.
#[test]
fn with_no_other_target_the_first_stands() {
    let (mut game, [target, rival, _]) = duel(sure(Conjuration, 2), MIASMA, onlookers());
    game.answer(cast(CASTER, MIASMA, 2, target));
    game.answer(cast(rival, MISDIRECTION, 2, CASTER));
    assert!(game.is_under(target, MIASMA));
}

/// ILLU-MISDIRECTION, WIND-REMAINS-COUNTER.
#[test]
fn a_spell_in_play_moves_to_the_new_target() {
    let (mut game, [target, rival, other]) =
        duel(sure(Conjuration, 2), MIASMA, infantry(5).blue(7.0, 5.0));
    game.answer(cast(CASTER, MIASMA, 2, target));
    game.answer(Answer::Done);
    game.pass_to(is_a_counter);
    game.answer(cast(rival, MISDIRECTION, 2, CASTER));
    assert_eq!([target, other].map(|unit| game.is_under(unit, MIASMA)), [false, true]);
}

/// ILLU-MISDIRECTION, WIND-EDGE-SELF.
#[test]
fn it_is_not_offered_against_a_spell_on_its_own_wizard_or_at_a_point() {
    for (sub_phase, spell, answer) in [
        (Conjuration, ROBE, cast(CASTER, ROBE, 2, CASTER)),
        (Shooting, COLUMN, formulate(CASTER, COLUMN, 2, disc(0.0, 0.0, 5.0))),
    ] {
        let (mut game, _) = duel(sure(sub_phase, 2), spell, onlookers());
        game.answer(answer);
        assert_eq!((game.prompt(), game.table().lastings.len()), (None, 1));
    }
}

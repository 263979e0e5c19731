//! Effects in places where no built-in spell has them.

use super::*;
use crate::content::{Effect, Range, SpellKind, SubPhase, parse};

const BREW: RuleId = ARROWS;

/// Puts a spell in the place of a built-in one.
fn brewing(sub_phase: SubPhase, kind: SpellKind, range: Range, effects: &str) -> Arena {
    let effects: Vec<Effect> = parse(effects).unwrap();
    sure(sub_phase, 1).scenario(|scenario| {
        let spells = &mut scenario.lores.get_mut("battle-magic").unwrap().spells;
        let spell = spells.iter_mut().find(|spell| spell.id == BREW).unwrap();
        (spell.kind, spell.tiers[0].range, spell.tiers[0].effects) = (kind, range, effects);
    })
}

/// ELEM-FLOW, CHAR-JOIN.
#[test]
fn a_wizard_who_flows_takes_their_unit_along() {
    let flow = "[Flow(within: 12, clear: 1)]";
    let (mut game, [mage, host, _]) =
        brewing(RemainingMoves, SpellKind::Conveyance, Range::Caster, flow).field([
            archmage(BREW).joining(1),
            infantry(9),
            onlookers(),
        ]);
    game.answer(cast(mage, BREW, 1, mage));
    let (pose, files) = (Pose::new((0.0, 10.0), Facing::NORTH), game.unit(host).formation.files);
    assert!(!game.allows(Answer::Deploy { unit: mage, pose, files: 1 }));
    game.answer(Answer::Deploy { unit: host, pose, files });
    assert_at(&game, host, (0.0, 10.0), 0.0);
    assert!(game.unit(host).footprint().contains(&game.unit(mage).footprint()));
}

/// CHAR-JOIN.
#[test]
fn a_push_or_a_panic_on_a_joined_wizard_falls_on_the_unit() {
    let effects = r#"[Push(distance: "3", collision: []), Panic(on: Caster)]"#;
    let (mut game, [mage, host, _]) =
        brewing(Conjuration, SpellKind::Enchantment, Range::Caster, effects)
            .always(PanicTest, 1)
            .field([archmage(BREW).joining(1), infantry(9), onlookers()]);
    let before = game.unit(host).centre();
    game.answer(cast(mage, BREW, 1, mage));
    assert!((game.unit(host).centre().distance(before) - 3.0).abs() < 0.05);
    assert_eq!((game.unit(mage).company.host, game.rollers(PanicTest)), (Some(host), vec![host]));
}

/// SR-STACK.
#[test]
fn a_joined_wizard_who_alone_is_made_ethereal_leaves_the_unit() {
    let effects = "[Modify(on: FriendlyWizards, changes: [Grant(Ethereal)], until: EndOfGame)]";
    let (mut game, [mage, other, ..]) =
        brewing(Conjuration, SpellKind::Enchantment, Range::Caster, effects).field([
            archmage(BREW).red(-9.0, 0.0),
            archmage(SHIELD).joining(2),
            infantry(9),
            onlookers(),
        ]);
    game.answer(cast(mage, BREW, 1, mage));
    assert_eq!(game.unit(other).company.host, None);
}

/// WIND-TARGET.
#[test]
fn a_missile_that_reaches_the_whole_table_is_aimed_at_an_enemy() {
    let hits = r#"[Repeat(1, [Hits(on: Target, count: Dice("2"), harm: (strength: 5))])]"#;
    let (mut game, [mage, foe]) =
        brewing(Shooting, SpellKind::MagicMissile, Range::WholeTable, hits)
            .deadly()
            .field([archmage(BREW).red(-30.0, -20.0), infantry(10).blue(-10.0, 21.0)]);
    assert_eq!(game.refusal(cast(mage, BREW, 1, mage)), rule::WIND_TARGET);
    game.answer(cast(mage, BREW, 1, foe));
    assert_eq!((game.unit(mage).wounds.hurt, game.unit(foe).formation.models), (0, 8));
}

/// WIND-FORMULATION.
#[test]
fn an_impassable_template_that_settles_goes_on_past_a_unit() {
    let effects = r#"[Place(form: Round(3), going: Impassable, until: RemainsInPlay, changes: [
        On(Beginning, [Drift(distance: "4", settles: true, strike: [])])])]"#;
    let (mut game, [mage, foe]) =
        brewing(Shooting, SpellKind::Formulation, Range::Inches(24.0), effects)
            .pin(Direction, [NORTH])
            .field([archmage(BREW), infantry(5).blue(0.0, 10.0)]);
    game.answer(formulate(mage, BREW, 1, disc(0.0, 6.0, 3.0)));
    if game.topic() == Some(Topic::Drift) {
        game.answer(Answer::Done);
    }
    let form = &game.forms()[0];
    assert!(form.centre().y > 11.0 && !form.touches(&game.unit(foe).footprint()), "{form:?}");
}

/// WIND-FORMULATION.
#[test]
fn an_impassable_template_that_drifts_like_a_rift_goes_on_past_a_unit() {
    let effects = "[Place(form: Round(3), going: Impassable, until: RemainsInPlay, changes: [
        On(Beginning, [Singular(RiftDrifts)])])]";
    let (mut game, [mage, foe]) =
        brewing(Shooting, SpellKind::Formulation, Range::Inches(24.0), effects)
            .pin(Distance, [2, 2])
            .pin(Direction, [NORTH])
            .always(ToWound, 1)
            .field([archmage(BREW), infantry(5).blue(0.0, 10.0)]);
    game.answer(formulate(mage, BREW, 1, disc(0.0, 6.0, 3.0)));
    let form = &game.forms()[0];
    assert!(form.centre().y > 11.0 && !form.touches(&game.unit(foe).footprint()), "{form:?}");
}

/// WIND-FORMULATION.
#[test]
fn an_impassable_template_makes_way_for_a_wizard_who_has_been_moved_under_it() {
    let effects = r#"[Scatter(distance: "6"),
        If(when: Hurt, otherwise: [Place(form: Round(3), going: Impassable, until: EndOfGame)])]"#;
    let (mut game, [mage, _]) =
        brewing(Shooting, SpellKind::Formulation, Range::Inches(24.0), effects)
            .pin(Direction, [NORTH])
            .field([archmage(BREW), onlookers()]);
    game.answer(formulate(mage, BREW, 1, disc(0.0, 6.0, 3.0)));
    assert_at(&game, mage, (0.0, 6.0), 0.0);
    assert!(!game.forms()[0].touches(&game.unit(mage).footprint()));
}

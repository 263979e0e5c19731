//! The mana weavers' own eight spells.

use super::{
    miracles::{weaver, weaving},
    *,
};

const GLAMOUR: RuleId = RuleId::new("MIR-GLAMOUR");
const DRAUGHT: RuleId = RuleId::new("MIR-DRAUGHT");
const MIRRORS: RuleId = RuleId::new("MIR-MIRRORS");
const MISTS: RuleId = RuleId::new("MIR-MISTS");
const VITALITY: RuleId = RuleId::new("MIR-VITALITY");
const HUBRIS: RuleId = RuleId::new("MIR-HUBRIS");
const IMMORTALITY: RuleId = RuleId::new("MIR-IMMORTALITY");
const SLEEP: RuleId = RuleId::new("MIR-SLEEP");

const FRIENDS: Id = Id(1);
const ENEMY: Id = Id(2);

fn fey(level: u8) -> Troop {
    weaver(level).caster(|it| it.fey = true)
}

/// A fey Archmage whose dice all pass, in a regiment that faces an enemy `gap` inches away.
fn court(then: impl FnOnce(Arena) -> Arena, friends: Troop, enemy: Troop, gap: f64) -> Game {
    let arena = calm(weaving(Conjuration, then).always(Casting, 1));
    arena.field([fey(4).joining(1), friends.red(0.0, 0.0), enemy.blue(0.0, gap)]).0
}

fn blue_charges(game: &mut Game) {
    game.reach(Blue, DeclareCharges);
    game.answer(Answer::Charge { unit: ENEMY, target: FRIENDS });
    while game.topic() != Some(Topic::Glamour)
        && !game.saw(|it| matches!(it, What::ChargeEnded { .. }))
    {
        game.pass();
    }
}

/// MIR-RANGE.
#[test]
fn a_spell_with_no_range_of_its_own_uses_reach() {
    let reaches = |level, y: f64| {
        let troops = [fey(level).red(0.0, -10.0), infantry(10).red(0.0, y), onlookers()];
        let (game, _) = weaving(Conjuration, |it| it).field(troops);
        game.objection(cast(CASTER, DRAUGHT, 1, FRIENDS)).map(|rule| rule.to_string())
    };
    assert_eq!([reaches(1, -3.0), reaches(2, 0.0)], [None, None]);
    assert_eq!(reaches(1, 0.0).unwrap(), "MIR-RANGE");
}

/// MIR-GLAMOUR.
#[test]
fn glamour_steps_away_from_a_charge_once() {
    let mut game = court(|it| it.always(ChargeRange, 6), infantry(9), infantry(10), 6.0);
    game.attempt(cast(CASTER, GLAMOUR, 1, CASTER), 3);
    blue_charges(&mut game);
    game.pass_to(|ask| matches!(ask, Ask::Choose { topic: Topic::Glamour, .. }));
    assert!(game.unit(FRIENDS).is_engaged() && !game.allows(Answer::Side(Face::Front)));
    game.answer(Answer::Side(Face::Rear));
    assert_at(&game, FRIENDS, (0.0, -2.0 * BASE), 0.0);
    assert_saw!(game, What::ChargeEnded { unit: ENEMY, outcome: ChargeOutcome::Failed, .. });
    assert!(!game.unit(FRIENDS).is_engaged() && !game.is_under(FRIENDS, GLAMOUR));
}

/// MIR-GLAMOUR.
#[test]
fn glamour_takes_any_place_that_touches_the_old_one() {
    let mut game = court(|it| it.always(ChargeRange, 6), infantry(9), infantry(10), 6.0);
    game.attempt(cast(CASTER, GLAMOUR, 1, CASTER), 3);
    blue_charges(&mut game);
    game.pass_to(|ask| matches!(ask, Ask::Choose { topic: Topic::Glamour, .. }));
    game.answer(Answer::Agree);
    let to = |x, y, turn| Answer::Deploy {
        unit: FRIENDS,
        pose: Pose::new((x, y), Facing::degrees(turn)),
        files: 5,
    };
    assert_eq!([to(6.0, -1.5, 0.0), to(3.0, -1.5, 90.0)].map(|it| game.refusal(it)), [GLAMOUR; 2]);
    game.answer(to(3.0, -1.5, 0.0));
    assert_at(&game, FRIENDS, (3.0, -1.5), 0.0);
    assert_saw!(game, What::ChargeEnded { unit: ENEMY, outcome: ChargeOutcome::Failed, .. });
}

/// MIR-DRAUGHT.
#[test]
fn a_draught_sheds_stress_even_in_combat() {
    let dice = |it: Arena| it.always(ToHit, 1).always(BreakTest, 1).pin(Outcome, [6]);
    let mut game = court(dice, infantry(4), infantry(20), 0.0);
    game.reach(Blue, Command);
    game.reach(Red, Conjuration);
    assert_eq!((game.counted(FRIENDS, Count::Stress), game.stat(FRIENDS, Stat::Ld)), (2, 6));
    assert!(game.unit(FRIENDS).is_engaged());
    game.attempt(cast(CASTER, DRAUGHT, 1, FRIENDS), 2);
    assert_eq!((game.counted(FRIENDS, Count::Stress), game.stat(FRIENDS, Stat::Ld)), (0, 7));
}

/// MIR-STRESS, CHAR-GENERAL.
#[test]
fn stress_lowers_the_leadership_that_a_unit_borrows() {
    let dice = |it: Arena| it.always(ToHit, 1).always(BreakTest, 6).always(RallyTest, 6);
    let (mut game, _) = weaving(Combat, dice).pin(Flee, [4, 4]).always(Pursuit, 1).field([
        hero().general().stat(Stat::Ld, 9).red(8.0, -9.0),
        infantry(5).red(0.0, 0.0),
        infantry(20).blue(0.0, 0.0),
    ]);
    game.reach(Red, Conjuration);
    game.finish(Rally);
    assert_eq!(game.goals(RallyTest), [8]);
}

/// MIR-STRESS, MIR-DRAUGHT.
#[test]
fn flight_adds_stress_so_that_a_draught_helps_a_broken_unit_to_rally() {
    for (drinks, leadership) in [(false, 6), (true, 7)] {
        let dice = |it: Arena| it.always(Casting, 1).always(ToHit, 1).always(BreakTest, 6);
        let arena = weaving(Combat, dice).pin(Flee, [4, 4]).always(Pursuit, 1);
        let (mut game, _) = arena.always(RallyTest, 6).field([
            fey(4).red(15.0, -15.0),
            infantry(5).red(0.0, 0.0),
            infantry(20).blue(0.0, 0.0),
        ]);
        game.reach(Red, Conjuration);
        assert_eq!(game.counted(FRIENDS, Count::Stress), 2);
        if drinks {
            game.attempt(cast(CASTER, DRAUGHT, 1, FRIENDS), 2);
        }
        game.finish(Rally);
        assert_eq!(game.goals(RallyTest), [leadership]);
    }
}

/// MIR-MIRRORS.
#[test]
fn images_outlast_a_volley_that_misses_or_strikes_one_of_them_but_not_one_that_strikes_true() {
    for (to_hit, pick, images, wounded) in [(1, 1, 2, false), (6, 2, 2, false), (6, 1, 0, true)] {
        let dice = |it: Arena| it.pin(Outcome, [2]).pin(RandomChoice, [pick]).always(ToHit, to_hit);
        let mut game = court(dice, infantry(9), shooters(5, Longbow), 14.0);
        game.attempt(cast(CASTER, MIRRORS, 1, FRIENDS), 4);
        let effect = game.effect();
        game.reach(Blue, Shooting);
        game.answer(shot(ENEMY, FRIENDS));
        let left = game.table().lasting(effect).map_or(0, |_| game.counted(effect, Count::Images));
        assert_eq!((left, !game.rolls(ToWound).is_empty()), (images, wounded));
    }
}

/// MIR-MIRRORS.
#[test]
fn a_unit_drops_its_images_to_react_to_a_charge_even_one_that_falls_short() {
    for reaction in [Reaction::Hold, Reaction::StandAndShoot(ENEMY), Reaction::Flee] {
        let dice = |it: Arena| it.always(ChargeRange, 1).always(Flee, 1);
        let mut game = court(dice, shooters(9, Longbow), infantry(10), 9.0);
        game.attempt(cast(CASTER, MIRRORS, 1, FRIENDS), 4);
        game.reach(Blue, DeclareCharges);
        game.answer(Answer::Charge { unit: ENEMY, target: FRIENDS });
        game.pass_to(|ask| matches!(ask, Ask::Choose { topic: Topic::Reaction, .. }));
        game.answer(Answer::React(reaction));
        game.finish(ChargeMoves);
        assert_eq!(game.is_under(FRIENDS, MIRRORS), reaction == Reaction::Hold, "{reaction:?}");
    }
}

/// MIR-MIRRORS.
#[test]
fn a_template_hits_the_real_unit_and_so_ends_its_images() {
    let breather = monster().special(Special::BreathWeapon(4, -1));
    let mut game = court(|it| it.always(UnderTemplate, 6), infantry(9), breather, 4.0);
    game.attempt(cast(CASTER, MIRRORS, 1, FRIENDS), 4);
    game.reach(Blue, Shooting);
    game.answer(Answer::FireAt { unit: ENEMY, spot: game.unit(FRIENDS).centre().into() });
    assert!(!game.is_under(FRIENDS, MIRRORS) && !game.rolls(ToWound).is_empty());
}

/// MIR-MIRRORS.
#[test]
fn a_charge_at_an_image_fails_and_images_fade_at_the_second_start_of_turn() {
    let dice = |it: Arena| it.pin(Outcome, [2]).pin(RandomChoice, [3]).always(ChargeRange, 6);
    let mut game = court(dice, infantry(9), infantry(10), 9.0);
    game.attempt(cast(CASTER, MIRRORS, 1, FRIENDS), 4);
    blue_charges(&mut game);
    assert_saw!(game, What::ChargeEnded { outcome: ChargeOutcome::Failed, .. });
    for lasts in [true, false] {
        game.reach(Red, Command);
        assert_eq!(game.is_under(FRIENDS, MIRRORS), lasts);
        game.reach(Blue, Command);
    }
}

/// MIR-MISTS.
#[test]
fn mists_hide_a_unit_in_them_from_all_beyond_16_inches() {
    for (gap, seen) in [(24.0, false), (19.0, true)] {
        let arena = calm(weaving(Conjuration, |it| it.always(Casting, 1).pin(Outcome, [6])));
        let (mut game, _) = arena.field([
            fey(4).red(0.0, -14.0),
            infantry(10).red(8.5, -5.0),
            shooters(5, Longbow).blue(8.5, gap - 9.0),
        ]);
        game.attempt(formulate(CASTER, MISTS, 1, bank(7.0, -8.0)), 5);
        game.answer(Answer::Side(Face::Left));
        game.answer(Answer::Side(Face::Left));
        assert_eq!(game.forms().len(), 3);
        game.reach(Blue, Shooting);
        let refusal =
            game.battle.check(&shot(ENEMY, FRIENDS)).err().filter(|_| game.prompt().is_some());
        assert_eq!(game.allows(shot(ENEMY, FRIENDS)), seen, "{refusal:?}");
    }
}

fn bank(x: f64, y: f64) -> Form {
    Form::Square { centre: Pose::new((x, y), Facing::NORTH), side: 6.0 }
}

/// MIR-MISTS.
#[test]
fn each_further_bank_lies_on_a_free_side_of_the_last_and_none_can_be_seen_through() {
    let mut game = court(|it| it.pin(Outcome, [6]), infantry(9), shooters(5, Longbow), 20.0);
    game.attempt(formulate(CASTER, MISTS, 1, bank(-6.0, 8.0)), 5);
    game.answer(Answer::Side(Face::Right));
    assert!(!game.allows(Answer::Side(Face::Left)));
    game.answer(Answer::Side(Face::Front));
    assert_eq!(game.forms(), [bank(-6.0, 8.0), bank(0.0, 8.0), bank(0.0, 14.0)]);
    game.reach(Blue, Shooting);
    assert!(!game.allows(shot(ENEMY, FRIENDS)));
}

/// MIR-VITALITY.
#[test]
fn vitality_raises_the_fallen_over_their_toughness_and_heals_a_hero_on_it() {
    let arena =
        weaving(Conjuration, |it| it.always(Casting, 1).pin(Outcome, [1, 2, 3, 4, 5, 6, 3]));
    let troops = [fey(4).hurt(2).joining(1), infantry(15).lost(6).red(0.0, 0.0), onlookers()];
    let (mut game, _) = arena.field(troops);
    game.attempt(cast(CASTER, VITALITY, 1, FRIENDS), 8);
    assert_eq!((game.unit(FRIENDS).formation.models, game.unit(CASTER).wounds.hurt), (12, 1));
}

/// MIR-HUBRIS.
#[test]
fn resisting_hubris_costs_three_stress_and_then_d3_a_turn() {
    let dice = |it: Arena| it.pin(Outcome, [1, 4]).pin(WillTest, [3, 3]);
    let mut game = court(dice, infantry(9), infantry(10), 20.0);
    game.attempt(cast(CASTER, HUBRIS, 1, CASTER), 6);
    game.answer(Answer::Done);
    assert_eq!((game.goals(WillTest), game.counted(ENEMY, Count::Stress)), (vec![3], 3));
    game.reach(Blue, Command);
    assert_eq!(game.counted(ENEMY, Count::Stress), 5);
}

/// MIR-HUBRIS.
#[test]
fn a_unit_that_succumbs_marches_at_the_enemy_never_shoots_and_charges_when_it_can() {
    let dice = |it: Arena| it.pin(Outcome, [1]).pin(WillTest, [2]);
    let mut game = court(dice, infantry(9), shooters(10, Longbow), 16.0);
    game.attempt(cast(CASTER, HUBRIS, 1, CASTER), 6);
    game.answer(Answer::Done);
    game.reach(Blue, Shooting);
    assert!((gap(&game, FRIENDS, ENEMY) - 8.0).abs() < 0.1 && !game.allows(shot(ENEMY, FRIENDS)));
    game.reach(Red, Command);
    game.reach(Blue, DeclareCharges);
    assert!(game.saw(|it| matches!(it, What::ChargeDeclared(charge) if charge.unit == ENEMY)));
    assert_eq!(game.counted(ENEMY, Count::Stress), 2);
}

/// MIR-IMMORTALITY.
#[test]
fn immortality_doubles_current_and_maximum_wounds_once_up_to_ten() {
    for (wounds, most, left) in [(3, 6, 4), (7, 10, 10)] {
        let hero = fey(4).stat(Stat::W, wounds).hurt(1).red(0.0, 0.0);
        let (mut game, _) =
            weaving(Conjuration, |it| it.always(Casting, 1)).field([hero, onlookers()]);
        game.attempt(cast(CASTER, IMMORTALITY, 1, CASTER), 9);
        assert_eq!(
            (game.stat(CASTER, Stat::W), game.table().wounds_left(game.unit(CASTER))),
            (most, left)
        );
        game.reach(Blue, Command);
        game.reach(Red, Conjuration);
        assert_eq!(game.refusal(cast(CASTER, IMMORTALITY, 1, CASTER)), IMMORTALITY);
    }
}

/// MIR-SLEEP.
#[test]
fn sleep_removes_each_model_that_fails_at_will_less_one() {
    let mut game =
        court(|it| it.pin(WillTest, [1, 2, 3, 4, 5, 6]), infantry(9), ironclad(infantry(6)), 20.0);
    game.attempt(cast(CASTER, SLEEP, 1, ENEMY), 12);
    assert_eq!((game.unit(ENEMY).formation.models, game.rolls(WillTest).len()), (2, 1));
}

/// MIR-SLEEP.
#[test]
fn sleep_is_wasted_on_a_unit_that_was_never_seen() {
    let hidden = |it: Arena| it.terrain(TerrainKind::Wood, (0.0, 10.0), (16.0, 6.0));
    let mut game = court(hidden, infantry(9), infantry(6), 20.0);
    game.attempt(cast(CASTER, SLEEP, 1, ENEMY), 12);
    assert_eq!(
        (game.outcomes(), game.unit(ENEMY).formation.models),
        (vec![CastOutcome::Failed], 6)
    );
}

//! What each troop type brings.

use super::prelude::*;
use crate::content::TroopType::*;

/// Why a character cannot join a unit two or three inches away.
fn kept_out(character: Troop, host: Troop) -> Option<RuleId> {
    let troops = [character.red(6.0, 0.0), host.red(0.0, 0.0), onlookers()];
    let (game, [character, host, _]) = Arena::at(RemainingMoves).field(troops);
    game.objection(order(character, &[Leg::Join(host)]))
}

/// TYPE-TABLE.
#[test]
fn each_type_has_its_least_rank_its_greatest_bonus_and_its_strength() {
    let table = [
        (RegularInfantry, 5, 2, 1),
        (HeavyInfantry, 4, 2, 1),
        (MonstrousInfantry, 3, 2, 3),
        (Swarm, 5, 0, 3),
        (LightCavalry, 5, 1, 2),
        (HeavyCavalry, 4, 1, 2),
        (MonstrousCavalry, 3, 1, 3),
        (WarBeast, 5, 1, 1),
        (LightChariot, 3, 1, 3),
        (HeavyChariot, 5, 0, 5),
        (MonstrousCreature, 5, 0, 7),
        (Behemoth, 5, 0, 7),
        (WarMachine, 5, 0, 7),
    ];
    for (troop, least, most, strength) in table {
        let block = |files: u16, x| {
            infantry(files * files).files(files).kind(troop).stat(Stat::W, 7).red(x, 0.0)
        };
        let troops = [block(least - 1, -10.0), block(least, 0.0), block(6, 10.0), onlookers()];
        let (game, [narrow, least, deep, _]) = Arena::at(Combat).field(troops);
        let table = game.table();
        let bonuses = [narrow, least, deep].map(|unit| table.rank_bonus(game.unit(unit)));
        assert_eq!(bonuses, [0, most, most], "{troop}");
        assert_eq!(table.strength(game.unit(deep)), 36 * strength, "{troop}");
    }
}

/// TYPE-PRESS, TYPE-MASSED, TYPE-PARRY.
#[test]
fn only_regular_and_heavy_infantry_press_mass_and_parry() {
    for (troop, in_line) in [(HeavyInfantry, true), (MonstrousInfantry, false), (WarBeast, false)] {
        let (game, [unit, _]) =
            clash(bloodless(), infantry(20).kind(troop).shielded(), infantry(5));
        assert_eq!(game.attacks_of(unit), [(if in_line { 10 } else { 5 }, 3)], "{troop}");
        assert_eq!(game.scored(Red, "Massed infantry 1"), in_line, "{troop}");
        let save = game.table().armour(game.unit(unit), Some(MeleeWeapon::HandWeapon));
        assert_eq!(save, if in_line { 5 } else { 6 }, "{troop}");
    }
}

/// TYPE-CLUMSY.
#[test]
fn the_clumsy_and_light_chariots_are_joined_only_by_their_like() {
    let ogres = || infantry(3).kind(MonstrousInfantry);
    assert_eq!(kept_out(hero(), ogres()), Some(rule::TYPE_CLUMSY));
    assert_eq!(kept_out(hero().kind(MonstrousCavalry), ogres()), None);
    assert_eq!(kept_out(hero().kind(MonstrousInfantry), infantry(5)), None);
    assert_eq!(kept_out(hero(), chariot()), Some(rule::TYPE_CLUMSY));
    assert_eq!(kept_out(chariot().profile(|it| it.character = true), chariot()), None);
}

/// TYPE-LUMBERING, WM-CREW.
#[test]
fn the_lumbering_neither_join_nor_are_joined_but_a_war_machine_is() {
    for troop in [HeavyChariot, MonstrousCreature, Behemoth] {
        assert_eq!(kept_out(hero(), monster().kind(troop)), Some(rule::TYPE_LUMBERING));
        assert_eq!(kept_out(hero().kind(troop), infantry(5)), Some(rule::TYPE_LUMBERING));
    }
    assert_eq!(kept_out(hero(), war_machine(Cannon)), None);
}

/// CHAR-JOIN.
#[test]
fn skirmishers_accept_only_their_own_troop_type() {
    let scouts = || infantry(3).formed(FormationKind::Skirmish);
    assert_eq!(kept_out(hero(), scouts()), None);
    assert_eq!(kept_out(hero().kind(HeavyInfantry), scouts()), Some(rule::CHAR_JOIN));
}

/// SR-STACK, SR-ETHEREAL, SR-FLY, SR-LONER, SR-UNBREAKABLE, SR-WARP-SPAWNED.
#[test]
fn a_segregated_rule_must_be_held_by_both_or_neither() {
    use Special::*;
    for special in [Ethereal, Fly(8), Loner, Unbreakable, WarpSpawned] {
        assert_eq!(kept_out(hero().special(special), infantry(5)), Some(special.rule()));
        assert_eq!(kept_out(hero(), infantry(5).special(special)), Some(special.rule()));
        assert_eq!(kept_out(hero().special(special), infantry(5).special(special)), None);
    }
    assert_eq!(kept_out(hero().special(Stubborn), infantry(5)), None);
}

/// TYPE-LUMBERING.
#[test]
fn a_monster_is_in_close_order_alone_and_pivots_after_any_move_but_a_march() {
    let (game, _) = clash(bloodless(), monster().stat(Stat::W, 10), infantry(5));
    assert_eq!(game.combat_result(Red), ["Close order 1"]);

    let (game, [unit, _]) = Arena::at(RemainingMoves).field([monster(), onlookers()]);
    let then_pivot =
        |inches, degrees| game.objection(order(unit, &[Leg::Advance(inches), Leg::Pivot(degrees)]));
    assert_eq!(then_pivot(6.0, -90.0), None);
    assert_eq!(then_pivot(6.0, 91.0), Some(rule::FORM_OPEN));
    assert_eq!(then_pivot(6.1, 90.0), Some(rule::MOVE_MARCH));
}

/// TYPE-SWARM.
#[test]
fn a_swarm_blocks_no_sight_and_its_death_alarms_nobody() {
    let (mut game, [first, second, swarm, behind]) = murderous(Shooting).field([
        shooters(5, Crossbow).red(0.0, 0.0),
        shooters(5, Crossbow).red(5.0, 0.0),
        infantry(5).kind(Swarm).blue(0.0, 6.0),
        infantry(3).stat(Stat::T, 10).blue(0.0, 8.0),
    ]);
    game.answer(shot(first, behind));
    assert_eq!(game.needs(ToHit), [(5, 4)]);
    game.answer(shot(second, swarm));
    assert!(game.unit(swarm).is_gone() && game.rolls(PanicTest).is_empty());
}

/// TYPE-SWARM.
#[test]
fn a_swarm_flees_through_friends_without_alarming_them() {
    let troops = [infantry(5).kind(Swarm).fleeing(), infantry(5).red(0.0, 3.0), onlookers()];
    let (game, [swarm, ..]) = Arena::at(CompulsoryMoves).always(Flee, 3).field(troops);
    assert_at(&game, swarm, (0.0, 6.0), 0.0);
    assert!(game.rolls(PanicTest).is_empty());
}

/// TYPE-UNDISCIPLINED.
#[test]
fn beasts_and_swarms_heed_neither_general_nor_battle_standard() {
    let goals = |troop| {
        let (game, _) = Arena::at(Rally).always(RallyTest, 6).field([
            infantry(5).kind(troop).fleeing(),
            hero().general().stat(Stat::Ld, 9).red(6.0, 0.0),
            hero().battle_standard().red(-6.0, 0.0),
            onlookers(),
        ]);
        game.goals(RallyTest)
    };
    assert_eq!([RegularInfantry, WarBeast, Swarm].map(goals), [vec![9, 9], vec![7], vec![7]]);
}

/// TYPE-SPLIT.
#[test]
fn a_chariots_crew_and_beasts_strike_apart_and_it_is_hit_on_their_skill_and_its_own_toughness() {
    let arena =
        Arena::at(Combat).always(ToHit, 6).pin(ToWound, [1, 1, 1, 1, 6, 6, 6]).always(ToWound, 1);
    let crewed = chariot().stat(Stat::WS, 7).stat(Stat::I, 5);
    let (game, [unit, _]) = clash(arena, crewed, infantry(3).stat(Stat::I, 1));
    assert_eq!(game.attacks_of(unit), [(2, 5), (2, 3)]);
    assert_eq!(game.needs(ToHit), [(2, 2), (2, 4), (3, 5)]);
    assert_eq!((game.needs(ToWound)[2], game.unit(unit).wounds.hurt), ((3, 5), 3));
}

/// TYPE-SPLIT, COMBAT-SUPPORT.
#[test]
fn monstrous_mounts_make_supporting_attacks_and_horses_do_not() {
    let attacks = |troop| {
        let riders =
            cavalry(8).files(4).kind(troop).stat(Stat::I, 4).wielding(MeleeWeapon::CavalrySpear);
        let (game, [unit, _]) = clash(bloodless(), riders, infantry(20));
        game.attacks_of(unit)
    };
    assert_eq!(attacks(HeavyCavalry), [(8, 4), (4, 3)]);
    assert_eq!(attacks(MonstrousCavalry), [(8, 4), (8, 3)]);
}

/// TYPE-CHARIOT.
#[test]
fn to_a_chariot_difficult_ground_is_dangerous_and_a_fence_impassable() {
    let across = |kind| {
        let arena = Arena::at(RemainingMoves).terrain(kind, (0.0, 2.0), (20.0, 0.5));
        arena.pin(DangerousTerrain, [1]).pin(MultipleWounds, [5]).field([chariot(), onlookers()])
    };
    let (game, [unit, _]) = across(TerrainKind::Fence);
    assert_eq!(game.refusal(order(unit, &[Leg::Advance(7.0)])), rule::TERR_IMPASSABLE);
    let (mut game, [unit, _]) = across(TerrainKind::Field);
    game.answer(order(unit, &[Leg::Advance(6.0)]));
    assert_eq!(game.unit(unit).wounds.hurt, 3);
}

/// TYPE-CHARIOT, CHARGE-DECLARE.
#[test]
fn a_chariot_shoots_all_round_but_charges_only_ahead() {
    let archers = chariot().profile(|it| it.missile = Some(Crossbow));
    let (mut game, [unit, ahead, target]) = Arena::at(DeclareCharges).always(ToHit, 1).field([
        archers,
        infantry(5).blue(0.0, 9.0),
        infantry(3).blue(7.0, 1.0).facing(270.0),
    ]);
    assert!(game.allows(Answer::Charge { unit, target: ahead }));
    assert_eq!(game.refusal(Answer::Charge { unit, target }), rule::LOS_ARCS);
    game.reach(Red, Shooting);
    game.answer(shot(unit, target));
    assert_eq!(game.needs(ToHit), [(2, 4)]);
}

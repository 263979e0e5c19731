//! Abilities that change how hits wound, and how wounds land.

use super::*;

fn troll() -> Troop {
    infantry(1)
        .stat(Stat::W, 9)
        .stat(Stat::A, 0)
        .wearing(Armour::FullPlate)
        .special(Special::Regeneration(4))
}

/// SR-CLEAVING-BLOW.
#[test]
fn a_cleaving_six_denies_armour_and_regeneration_to_small_troops_only() {
    let arena = || {
        Arena::at(Combat)
            .always(ToHit, 6)
            .pin(ToWound, [6, 5])
            .always(ArmourSave, 1)
            .always(Purpose::Regeneration, 6)
    };
    let cleaver = || infantry(1).stat(Stat::A, 2).special(Special::CleavingBlow);
    let (game, [_, foe]) = clash(arena(), cleaver(), troll());
    assert_eq!(
        (game.needs(ArmourSave), game.needs(Purpose::Regeneration)),
        (vec![(1, 4)], vec![(1, 4)])
    );
    assert_eq!(game.unit(foe).wounds.hurt, 1);
    let (game, [_, foe]) = clash(arena(), cleaver(), troll().kind(TroopType::MonstrousInfantry));
    assert_eq!((game.needs(ArmourSave), game.unit(foe).wounds.hurt), (vec![(2, 4)], 0));
}

/// ABILITY-ROLL.
#[test]
fn a_limit_on_a_roll_helps_only_where_it_would_need_more() {
    for (toughness, needs) in [(10, 4), (2, 3)] {
        let slayer = infantry(1).able("AtWorst(ToWound, 4)");
        let (game, _) =
            clash(Arena::at(Combat).always(ToHit, 6), slayer, troll().stat(Stat::T, toughness));
        assert_eq!(game.needs(ToWound), [(1, needs)]);
    }
}

/// DMG-WOUND.
#[test]
fn a_gaze_wounds_against_initiative() {
    let foe = troll().stat(Stat::T, 6).stat(Stat::I, 1);
    let (game, _) =
        clash(Arena::at(Combat).always(ToHit, 6), infantry(1).able("WoundsAgainst(I)"), foe);
    assert_eq!(game.needs(ToWound), [(1, 2)]);
}

/// SR-MULTI-WOUND.
#[test]
fn multiple_wounds_are_blunted_but_not_to_nothing() {
    for (by, hurt) in [(1, 2), (5, 1)] {
        let maul = infantry(1).special(Special::MultipleWounds(DiceExpr::fixed(3)));
        let arena = murderous(Combat).always(Purpose::Regeneration, 1);
        let (game, [_, foe]) = clash(arena, maul, troll().able(&format!("Blunts({by})")));
        assert_eq!(game.unit(foe).wounds.hurt, hurt);
    }
}

/// DMG-ARMOUR.
#[test]
fn armour_that_an_item_is_takes_a_shield_and_never_worsens_what_is_worn() {
    let troops = [
        hero().able("Wears(HeavyArmour), Shield").red(0.0, 0.0),
        hero()
            .wearing(Armour::FullPlate)
            .shielded()
            .able("Wears(LightArmour), Shield")
            .red(5.0, 0.0),
        onlookers(),
    ];
    let (game, [one, other, _]) = Arena::at(Shooting).field(troops);
    assert_eq!([one, other].map(|id| game.table().armour(game.unit(id), None)), [4, 3]);
}

/// ABILITY-ROLL, WM-MISFIRE.
#[test]
fn a_master_gunner_has_one_misfire_a_turn_rolled_again() {
    let master = "To(Friends(Within(12)), [EachTurn([Reroll(Artillery, Misses)])])";
    let troops = [
        hero().able(master).red(0.0, -5.0),
        war_machine(StoneThrower).red(-4.0, 0.0),
        war_machine(StoneThrower).red(4.0, 0.0),
        infantry(20).blue(0.0, 20.0),
    ];
    let arena = Arena::at(Shooting).pin(Artillery, [6, 1, 6]).always(ToWound, 1).always(Misfire, 6);
    let (mut game, [_, first, second, foe]) = arena.field(troops);
    game.answer(shot(first, foe));
    assert_eq!((game.rolls(Artillery).len(), game.rolls(Misfire).len()), (2, 0));
    game.answer(shot(second, foe));
    assert_eq!((game.rolls(Artillery).len(), game.rolls(Misfire).len()), (3, 1));
}

/// ABILITY-ROLL.
#[test]
fn a_reroll_of_several_uses_takes_only_its_own_dice_until_it_is_spent() {
    let grudge = infantry(5).able("Times(2, [Reroll(ToHit, Ones)])");
    let (game, _) =
        clash(Arena::at(Combat).pin(ToHit, [2, 1, 1, 1, 2]).always(ToHit, 1), grudge, dummies());
    assert_eq!(game.needs(ToHit), [(5, 4), (1, 4), (1, 4)]);
}

/// SR-KILLING-BLOW, DMG-WOUND.
#[test]
fn a_five_can_slay_and_a_hardy_victim_sets_a_floor() {
    let arena = || Arena::at(Combat).always(ToHit, 6).always(ToWound, 5).always(ArmourSave, 6);
    let headsman =
        || infantry(1).stat(Stat::S, 9).special(Special::KillingBlow).able("Critical(ToWound, 5)");
    assert!(clash(arena(), headsman(), troll()).0.unit(FOE).is_gone());
    let (game, _) = clash(arena(), headsman(), troll().able("Hardy(6)"));
    assert_eq!((game.needs(ToWound), game.unit(FOE).wounds.hurt), (vec![(1, 6)], 0));
}

/// SR-MULTI-SHOT, SHOOT-MODS.
#[test]
fn each_hit_can_become_several_and_a_shot_can_have_no_modifiers() {
    let bombers =
        shooters(2, Longbow).special(Special::MultipleHits(DiceExpr::d3(0))).did(Deed::Moved);
    let troops = [
        bombers.able("Unmodified(ToHit), Bonus(ToHit, 2)").red(0.0, 0.0),
        infantry(20).blue(0.0, 20.0),
    ];
    let (mut game, [bombers, foe]) = murderous(Shooting).pin(NumberOfHits, [6, 3]).field(troops);
    game.answer(shot(bombers, foe));
    assert_eq!((game.needs(ToHit), game.models(foe)), (vec![(2, 4)], 15));
}

/// ABILITY-DEFY.
#[test]
fn a_last_wound_is_defied_once() {
    let ring = hero().stat(Stat::W, 3).able(r#"Defies(on: 2, regains: "2", once: true)"#);
    let troops = [
        shooters(5, Longbow).red(-3.0, 0.0),
        shooters(5, Longbow).red(3.0, 0.0),
        ring.blue(0.0, 9.0),
        onlookers(),
    ];
    let (mut game, [first, second, lord, _]) = murderous(Shooting).always(Outcome, 2).field(troops);
    game.answer(shot(first, lord));
    assert_eq!(game.table().wounds_left(game.unit(lord)), 2);
    game.answer(shot(second, lord));
    assert!(game.unit(lord).is_gone());
}

/// ABILITY-ROLL.
#[test]
fn a_festering_wound_costs_the_same_model_one_more() {
    for (face, hurt) in [(3, 1), (4, 2)] {
        let arena = murderous(Combat).always(Outcome, face).always(Purpose::Regeneration, 1);
        let (game, _) = clash(arena, infantry(1), troll().able("Festers(4)"));
        assert_eq!(game.unit(FOE).wounds.hurt, hurt);
    }
    let (game, _) =
        clash(murderous(Combat).always(Outcome, 6), infantry(1), dummies().able("Festers(4)"));
    assert_eq!(game.models(FOE), 4);
}

/// ABILITY-CHARM.
#[test]
fn a_charm_wards_one_wound_in_a_battle() {
    let lord = hero().stat(Stat::W, 9).stat(Stat::A, 0).special(Special::Ward(6)).able("Charm(2)");
    let strikers = infantry(1).stat(Stat::A, 3).stat(Stat::W, 9).special(Special::Unbreakable);
    let arena = murderous(Combat).always(WardSave, 3);
    let (mut game, _) = clash(arena, strikers, lord.special(Special::Unbreakable));
    assert_eq!((game.needs(WardSave), game.unit(FOE).wounds.hurt), (vec![(1, 2), (2, 6)], 2));
    game.reach(Red, Shooting);
    assert_eq!(game.unit(FOE).wounds.hurt, 5);
}

/// ABILITY-RAY.
#[test]
fn a_ray_hits_one_model_of_each_rank_that_it_reaches() {
    let gaze = r#"When((at: OwnShooting, on: One(Enemies(Within(12))), then: [Ray(length: "2D6", harm: (strength: 5))]))"#;
    for (die, left) in [(2, 20), (4, 17), (6, 16)] {
        let troops = [hero().able(gaze).red(0.0, 0.0), infantry(20).blue(0.0, 5.5)];
        let arena = murderous(RemainingMoves).always(Distance, die);
        let (mut game, [_, foe]) = arena.field(troops);
        game.reach(Blue, RemainingMoves);
        assert_eq!(game.models(foe), left);
    }
}

/// COMBAT-ORDER, SR-STOMP.
#[test]
fn a_weapon_can_follow_the_stomps() {
    let bile = crate::content::Weapon {
        name: "Bile".into(),
        attacks: Some(1),
        does: vec![crate::content::Change::Can(crate::content::Allowed::StrikeAfterStomps)],
        ..Default::default()
    };
    let troll = monster().special(Special::StompAttacks(DiceExpr::fixed(3)));
    let arena = Arena::at(Combat).always(ToHit, 6).always(ToWound, 1);
    let (game, _) = clash(arena, troll.profile(|it| it.arms.push(bile)), dummies());
    assert_eq!(game.needs(ToWound), [(1, 2), (3, 2), (1, 2)]);
}

/// SHOOT-WHO.
#[test]
fn a_champion_fires_its_own_weapon_beside_the_troopers_or_alone() {
    let rifle = crate::content::Weapon {
        name: "Rifle".into(),
        by: crate::content::Part::Champion,
        range: 36.0,
        strength: crate::content::WeaponStrength::Fixed(5),
        ..Default::default()
    };
    for (troop, gap, rolls) in [
        (shooters(5, Longbow), 10.0, vec![(4, 4), (1, 2)]),
        (shooters(5, Longbow), 33.0, vec![(1, 2)]),
        (infantry(5), 10.0, vec![(1, 2)]),
    ] {
        let troop = troop.command(&[Officer::Champion]).profile(|it| it.arms.push(rifle.clone()));
        let troops = [troop.red(0.0, -15.0), infantry(20).blue(0.0, gap - 15.0)];
        let arena = Arena::at(Shooting).always(ToHit, 6).always(ToWound, 1);
        let (mut game, [unit, foe]) = arena.field(troops);
        game.answer(shot(unit, foe));
        assert_eq!(game.needs(ToWound), rolls);
    }
}

/// SHOOT-WHO.
#[test]
fn one_rider_works_a_fixed_weapon_and_the_others_fire_their_own() {
    let (strength, name) = (crate::content::WeaponStrength::Fixed(5), "Harpoon".into());
    let harpoon =
        crate::content::Weapon { name, range: 36.0, fixed: true, strength, ..Default::default() };
    let howdah = chariot().profile(|it| {
        (it.team, it.missile, it.arms) = (Some((5, 1)), Some(Longbow), vec![harpoon])
    });
    let arena = Arena::at(Shooting).always(ToHit, 6).always(ToWound, 1);
    let (mut game, [unit, foe]) = arena.field([howdah.red(0.0, 0.0), infantry(20).blue(0.0, 9.0)]);
    game.answer(shot(unit, foe));
    assert_eq!(game.needs(ToWound), [(1, 2), (4, 4)]);
}

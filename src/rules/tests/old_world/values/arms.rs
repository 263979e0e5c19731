//! Blows and shots.

use super::*;

/// A soldier's blows at a post: their number and Initiative, and the rolls to wound and to save.
/// With a hand weapon they are 1 at Initiative 3, on 5+ and 2+.
fn blows(striker: Troop) -> (u16, u8, u8, u8) {
    let arena = Arena::at(Combat).always(ToHit, 5).always(ToWound, 5).always(ArmourSave, 1);
    let (game, [unit, _]) = clash(arena.always(FearTest, 1), striker, post());
    let attacks = game.attacks_of(unit);
    let (wound, save) = (first(&game, ToWound).unwrap(), first(&game, ArmourSave).unwrap());
    (attacks.iter().map(|it| it.0).sum(), attacks[0].1, wound, save)
}

/// ABILITY-IF.
#[test]
fn blows_have_their_number_speed_strength_and_bite() {
    let wanted = [
        ("elven-reflexes", (1, 4, 5, 2)),
        ("mark-of-slaanesh", (1, 4, 5, 2)),
        ("ensorcelled-weapons", (1, 3, 5, 3)),
        ("gromril-weapons", (1, 3, 5, 3)),
        ("khopesh", (1, 3, 5, 3)),
        ("warpstone-weapons", (1, 3, 5, 3)),
        ("obsidian-blades", (1, 3, 5, 3)),
        ("ironfist", (2, 3, 5, 2)),
        ("wicked-claws", (1, 3, 5, 4)),
        ("piercing-claws", (2, 3, 5, 3)),
        ("hellblade", (1, 3, 5, 3)),
        ("asrai-spear", (1, 3, 5, 3)),
        ("chracian-great-blade", (1, 1, 3, 5)),
        ("celestial-blade", (1, 10, 4, 3)),
        ("venomous-tail", (1, 10, 5, 2)),
        ("ogre-blade", (1, 3, 3, 4)),
        ("giant-blade", (1, 3, 4, 2)),
        ("sword-of-might", (1, 3, 4, 3)),
        ("sword-of-battle", (2, 3, 4, 3)),
        ("biting-blade", (1, 3, 5, 4)),
    ];
    assert_eq!(wanted.map(|(id, _)| (id, blows(hero().with(id)))), wanted);
}

/// ABILITY-IF.
#[test]
fn some_blows_are_better_only_on_the_charge() {
    let wanted = [
        ("choppas", (1, 3, 5, 3)),
        ("daemon-of-khorne", (1, 3, 4, 2)),
        ("mark-of-khorne", (2, 3, 5, 2)),
    ];
    assert_eq!(wanted.map(|(id, _)| (id, blows(charging(infantry(1).with(id))))), wanted);
    assert_eq!(wanted.map(|(id, _)| blows(infantry(1).with(id))), [(1, 3, 5, 2); 3]);
}

/// ABILITY-IF.
#[test]
fn a_rule_for_hand_weapons_does_nothing_for_a_halberd() {
    let halberd = || infantry(1).profile(|it| it.weapons = vec![MeleeWeapon::Halberd]);
    for id in ["ensorcelled-weapons", "gromril-weapons", "khopesh", "obsidian-blades"] {
        assert_eq!(blows(halberd().with(id)), blows(halberd()), "{id}");
    }
}

/// ABILITY-IF.
#[test]
fn a_tusker_gores_on_the_charge_and_its_rider_does_not() {
    let arena = Arena::at(Combat).always(ToHit, 5).always(ToWound, 5).always(ArmourSave, 1);
    let (game, _) = clash(arena, charging(cavalry(1).with("tusker-charge")), post());
    let rolls = [ToWound, ArmourSave].map(|it| game.needs(it));
    assert_eq!(rolls, [[(1, 5), (1, 4)], [(1, 2), (1, 3)]]);
}

/// ABILITY-IF, SR-IMPACT.
#[test]
fn an_ogre_charge_pierces_by_its_ranks() {
    for (models, save) in [(5, 2), (10, 3), (15, 4)] {
        let bulls = infantry(models).special(Special::ImpactHits(DiceExpr::fixed(1)));
        let bulls = bulls.with("ogre-charge").rushed(FOE, Face::Front, 3);
        let (game, _) = clash(bloodless().always(ToWound, 5), bulls, post());
        assert_eq!(first(&game, ArmourSave), Some(save));
    }
}

/// Which of four dice, showing 1, 2, 5 and 6, are rolled again.
fn again(purpose: Purpose, striker: Troop, target: Troop) -> usize {
    let arena = Arena::at(Combat).pin(purpose, [1, 2, 5, 6]).always(ToHit, 5).always(ToWound, 5);
    let (game, _) = clash(arena.always(LeadershipTest, 1), striker.stat(Stat::A, 4), target);
    game.rolls(purpose).iter().filter(|it| it.reroll).map(|it| it.dice.len()).sum()
}

/// ABILITY-ROLL.
#[test]
fn the_right_dice_are_rolled_again() {
    let one = |id| infantry(1).with(id);
    assert_eq!(again(ToHit, infantry(1), post()), 0);
    assert_eq!(again(ToHit, one("ithilmar-weapons"), post()), 1);
    assert_eq!(again(ToHit, one("primal-fury"), post()), 1);
    assert_eq!(again(ToWound, one("murderous"), post()), 1);
    assert_eq!(again(ToWound, charging(one("choppas")), post()), 1);
    assert_eq!(again(ToHit, one("eternal-hatred"), post().called("High Elf Realms")), 2);
    assert_eq!(again(ToHit, one("eternal-hatred"), post()), 0);
    assert_eq!(again(ToHit, one("ancestral-grudge"), post().profile(|it| it.character = true)), 2);
    assert_eq!(again(ToHit, one("daemon-of-khorne"), post().with("daemon-of-slaanesh")), 2);
    assert_eq!(again(ToHit, one("daemon-of-nurgle"), post().with("daemon-of-tzeentch")), 2);
    for id in ["mark-of-nurgle", "daemon-of-nurgle"] {
        assert_eq!(again(ToHit, infantry(1), post().with(id)), 1, "{id}");
    }
    for id in ["gromril-armour", "dawnstone"] {
        assert_eq!(
            again(ArmourSave, infantry(1), post().profile(|it| it.character = true).with(id)),
            1,
            "{id}"
        );
    }
}

/// ABILITY-USE.
#[test]
fn fury_follows_a_passed_test_and_sharpens_a_foe_renders_horns() {
    for (face, save) in [(3, 4), (4, 2)] {
        let arena = Arena::at(Combat).always(LeadershipTest, face).always(ToHit, 5);
        let beast = infantry(1).with("primal-fury").with("foe-render");
        let (game, _) = clash(arena.always(ToWound, 5), beast, post());
        assert_eq!(first(&game, ArmourSave), Some(save));
    }
}

/// One archer's shots at a post: the range, their number, and the rolls to wound and to save.
fn shots(archer: Troop) -> (u8, usize, u8, u8) {
    let reaches = |inches: u8| {
        let troops = [archer.clone().red(0.0, -20.0), post().blue(0.0, f64::from(inches) - 20.1)];
        let (game, [archer, target]) = Arena::at(Shooting).field(troops);
        game.prompt().is_some() && game.allows(shot(archer, target))
    };
    let range = [36, 32, 30, 24, 18].into_iter().find(|&it| reaches(it)).unwrap();
    let arena = Arena::at(Shooting).always(ToHit, 5).always(ToWound, 5).always(ArmourSave, 1);
    let archer = archer.stat(Stat::BS, 5).red(0.0, 0.0);
    let (mut game, [archer, target]) = arena.field([archer, post().blue(0.0, 8.0)]);
    game.answer(shot(archer, target));
    let (wound, save) = (first(&game, ToWound).unwrap(), first(&game, ArmourSave).unwrap());
    (range, game.needs(ToHit)[0].0, wound, save)
}

/// SHOOT-WHO, DMG-WOUND.
#[test]
fn shots_have_their_range_number_strength_and_bite() {
    let wanted = [
        ("asrai-longbow", (32, 1, 5, 2)),
        ("bow-of-avelorn", (30, 1, 5, 2)),
        ("harpoon-launcher", (36, 1, 2, 4)),
        ("giant-bow", (36, 1, 3, 4)),
        ("ogre-pistol", (24, 1, 4, 3)),
        ("flames-of-tzeentch", (18, 1, 5, 2)),
    ];
    assert_eq!(wanted.map(|(id, _)| (id, shots(infantry(1).with(id)))), wanted);
    assert_eq!(shots(infantry(1).with("asrai-longbow").with("arcane-bodkins")), (32, 1, 5, 4));
}

/// SHOOT-MODS, ABILITY-ROLL.
#[test]
fn some_arrows_take_no_penalty_for_moving() {
    let needs = |archer: Troop| {
        let troops = [archer.did(Deed::Moved).red(0.0, 0.0), infantry(9).blue(0.0, 8.0)];
        let (mut game, [archer, target]) = Arena::at(Shooting).field(troops);
        game.answer(shot(archer, target));
        first(&game, ToHit).unwrap()
    };
    let archer = || infantry(1).with("asrai-longbow");
    let others = ["arrows-of-asaph", "trueflight-arrows"].map(|id| needs(archer().with(id)));
    assert_eq!((needs(archer()), others), (5, [4, 4]));
}

/// SR-CLEAVING-BLOW, SR-MULTI-WOUND, SR-ARMOUR-BANE.
#[test]
fn sixes_do_more() {
    let sixes = || Arena::at(Combat).always(ToHit, 6).always(ToWound, 6).always(ArmourSave, 1);
    let outcome = |id| {
        let (game, _) = clash(sixes(), hero().with(id), post());
        (first(&game, ArmourSave), game.unit(FOE).wounds.hurt)
    };
    let wanted = [
        ("cleaving-blow", (None, 1)),
        ("hellblade", (None, 1)),
        ("serrated-maw", (Some(4), 2)),
        ("giant-blade", (Some(4), 2)),
        ("razor-standard", (Some(4), 1)),
    ];
    assert_eq!(wanted.map(|(id, _)| (id, outcome(id))), wanted);
}

/// ABILITY-STACK.
#[test]
fn skill_is_added_to_the_roll_or_to_the_warrior() {
    for id in ["sword-of-striking", "blood-of-caledor"] {
        assert_eq!(first(&clash(bloodless(), hero().with(id), post()).0, ToHit), Some(3), "{id}");
    }
}

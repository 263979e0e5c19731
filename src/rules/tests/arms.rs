//! Weapons of a profile's own, the choice between missile weapons, and the rules of a weapon's use.

use super::prelude::*;
use crate::{
    content::{Item, MissileWeapon, Profile, check, parse},
    rules::shooting::Declared,
};

fn armed(troop: Troop, weapon: &str) -> Troop {
    troop.profile(|it| {
        it.arms.push(parse(weapon).unwrap());
        let named = Profile { name: "Bearer".into(), ..it.clone() };
        assert_eq!(check::profile(&named), Ok(()));
    })
}

fn dummy() -> Troop {
    infantry(5).stat(Stat::T, 4).stat(Stat::A, 0).wearing(Armour::FullPlate)
}

/// Every attack hits and wounds, and is saved.
fn sparring(sub_phase: crate::content::SubPhase) -> Arena {
    Arena::at(sub_phase).always(ToHit, 6).always(ToWound, 5).always(ArmourSave, 6)
}

fn bow_and(sidearm: MissileWeapon) -> Troop {
    shooters(5, Longbow).profile(|it| it.sidearms.push(sidearm)).red(0.0, 0.0)
}

/// WPN-OWN.
#[test]
fn a_melee_weapon_of_its_own_has_a_profile_rules_and_conditional_changes() {
    let glaive = r#"(name: "Glaive", strength: Plus(1), ap: -1, rules: [ExtraAttacks("1"), StrikeFirst],
        charging: (strength: Fixed(6), ap: -2), does: [If([Foe(Shield)], [Bonus(ToHit, 1)])])"#;
    let fought = |wielder: Troop, foe: Troop| {
        let (game, [unit, _]) = clash(sparring(Combat), armed(wielder, glaive), foe);
        (game.attacks_of(unit)[0], [ToHit, ToWound, ArmourSave].map(|it| game.needs(it)[0].1))
    };
    assert_eq!(fought(infantry(1), dummy()), ((2, 10), [4, 4, 5]));
    assert_eq!(fought(infantry(1), dummy().shielded()).1[0], 3);
    assert_eq!(fought(infantry(1).rushed(FOE, Face::Front, 0), dummy()), ((1, 3), [4, 2, 6]));
}

/// WPN-OWN, COMBAT-TARGET.
#[test]
fn it_is_offered_beside_common_weapons_and_does_nothing_when_another_is_chosen() {
    let club = r#"(name: "Club", does: [Bonus(ToHit, 1)])"#;
    let unit = armed(infantry(1).wielding(MeleeWeapon::Halberd), club).red(0.0, 0.0);
    let (mut game, _) = sparring(Combat).field([unit, dummy().blue(0.0, 0.0)]);
    assert_eq!(game.options(), [MeleeWeapon::Own(0), MeleeWeapon::Halberd].map(Answer::Wield));
    game.answer(Answer::Wield(MeleeWeapon::Halberd));
    assert_eq!(game.needs(ToHit), [(1, 4)]);
}

/// WPN-OWN, TYPE-SPLIT.
#[test]
fn a_mount_fights_with_its_own_and_a_tail_makes_only_some_attacks() {
    let horns = r#"(name: "Horns", by: Mount, strength: Fixed(6))"#;
    let (game, _) = clash(sparring(Combat), armed(cavalry(1).stat(Stat::I, 5), horns), dummy());
    assert_eq!(game.needs(ToWound), [(1, 5), (1, 2)]);

    let tail = r#"(name: "Tail", attacks: 1, strength: Plus(1), rules: [StrikeFirst])"#;
    let (game, [unit, _]) = clash(sparring(Combat), armed(hero().stat(Stat::A, 3), tail), dummy());
    assert_eq!(game.attacks_of(unit), [(1, 10), (2, 3)]);
    assert_eq!(game.needs(ToWound), [(1, 4), (2, 5)]);
}

/// WPN-OWN.
#[test]
fn a_missile_weapon_of_its_own_has_a_range_a_hit_and_changes() {
    let pipe = r#"(name: "Pipe", range: 14, strength: Fixed(5), ap: -1,
        does: [Ignores(LongRange), If([Foe(Wears(FullPlate))], [Piercing(1)])])"#;
    let field = |y| {
        sparring(Shooting).field([armed(infantry(1), pipe).red(0.0, 0.0), dummy().blue(0.0, y)])
    };
    assert_eq!(field(14.1).0.prompt(), None);
    let (mut game, [unit, target]) = field(14.0);
    game.answer(shot(unit, target));
    assert_eq!([ToHit, ToWound, ArmourSave].map(|it| game.needs(it)[0].1), [4, 3, 6]);
}

/// WPN-OWN, WM-MISFIRE.
#[test]
fn a_monster_may_lob_a_stone_and_lose_a_wound_for_a_misfire() {
    let boulder = r#"(name: "Boulder", engine: Stone(3), range: 36, strength: Fixed(8),
        lesser: (strength: 4), misfire: LosesAWound)"#;
    let troops = [armed(monster(), boulder).red(0.0, 0.0), dummy().blue(0.0, 15.0)];
    let (mut game, [unit, target]) = Arena::at(Shooting).pin(Artillery, [6]).field(troops);
    game.answer(shot(unit, target));
    assert!(game.rolls(Misfire).is_empty() && game.unit(unit).wounds.hurt == 1);
}

/// WPN-OWN, SR-BREATH.
#[test]
fn a_breath_of_its_own_has_its_rules_and_changes_and_is_no_melee_weapon() {
    let fumes = r#"(name: "Fumes", breath: true, strength: Fixed(2), rules: [IgnoresArmour],
        does: [Force(1)])"#;
    let troops = [armed(monster(), fumes).red(0.0, 0.0), dummy().blue(0.0, 5.0)];
    let (mut game, [unit, target]) = sparring(Shooting).always(UnderTemplate, 6).field(troops);
    assert_eq!(game.unit(unit).profile.melee_weapons(), []);
    game.answer(Answer::FireAt { unit, spot: game.unit(target).centre().into() });
    assert_eq!((game.needs(ToWound)[0].1, game.rolls(ArmourSave).len()), (5, 0));
}

/// CHAR-ITEMS, SR-MAGICAL.
#[test]
fn an_item_that_is_a_missile_weapon_shoots_magical_shots() {
    let bow = r#"(name: "Moon Bow", points: 30, kind: Missile((name: "Moon Bow", range: 24)))"#;
    let archer = hero().carrying(parse::<Item>(bow).unwrap()).red(0.0, 0.0);
    let ghost = hero().special(Special::Ethereal).blue(0.0, 9.0);
    let (mut game, [unit, target]) = murderous(Shooting).field([archer, ghost]);
    game.answer(shot(unit, target));
    assert_eq!(game.unit(target).wounds.hurt, 1);
}

/// WPN-CHOICE.
#[test]
fn a_unit_picks_between_the_weapons_that_can_fire_and_fires_only_one() {
    let (mut game, [unit, target]) =
        sparring(Shooting).field([bow_and(Pistol), dummy().blue(0.0, 10.0)]);
    game.answer(shot(unit, target));
    let with =
        |nth| Answer::ShootWith(Declared { unit, target, fire: Fire::Aimed, weapon: Some(nth) });
    assert_eq!(game.options(), [0, 1].map(with));
    game.answer(with(1));
    assert_eq!([game.needs(ToHit), game.needs(ToWound)], [[(5, 5)], [(5, 4)]]);
    assert_eq!(game.prompt(), None);

    let (mut game, [unit, target]) =
        sparring(Shooting).field([bow_and(Pistol), dummy().blue(0.0, 13.0)]);
    game.answer(shot(unit, target));
    assert_eq!(game.needs(ToWound), [(5, 5)], "only the bows reach");
}

/// SR-MOVE-AND-SHOOT, WPN-CHOICE.
#[test]
fn after_a_march_only_a_weapon_or_a_model_with_move_and_shoot_fires() {
    let fired = |troop: Troop| {
        let marched = troop.condition(Condition::Marched(true));
        let (mut game, [unit, target]) =
            sparring(Shooting).field([marched, dummy().blue(0.0, 5.0)]);
        game.prompt()?;
        game.answer(shot(unit, target));
        game.events.iter().find_map(|event| match event.what {
            What::Shot { weapon, .. } => Some(weapon),
            _ => None,
        })
    };
    assert_eq!([bow_and(Sling), bow_and(Javelin)].map(fired), [None, Some(Javelin)]);
    let nimble = shooters(5, Sling).special(Special::MoveAndShoot).red(0.0, 0.0);
    assert_eq!(fired(nimble), Some(Sling));
}

/// WPN-CHOICE, REACT-SHOOT, SR-QUICK-SHOT.
#[test]
fn a_near_charger_is_met_with_the_quick_weapon() {
    let defenders = shooters(5, Longbow).profile(|it| it.sidearms.push(Pistol)).blue(0.0, 3.0);
    let (mut game, [unit, target]) =
        sparring(DeclareCharges).field([dummy().red(0.0, 0.0), defenders]);
    game.answer(Answer::Charge { unit, target });
    while game.topic() != Some(Topic::Reaction) {
        game.pass();
    }
    game.answer(Answer::React(Reaction::StandAndShoot(unit)));
    assert!(game.saw(|what| matches!(what, What::Shot { weapon: Pistol, .. })));
}

/// WPN-MELEE, WPN-MISSILE, COMBAT-ORDER.
#[test]
fn a_brace_of_pistols_fights_as_two_hand_weapons_and_a_whip_strikes_first() {
    let attacks = |troop| clash(bloodless(), troop, dummy()).0.attacks_of(Id(0));
    assert_eq!(attacks(shooters(1, BraceOfPistols)), [(2, 3)]);
    assert_eq!(attacks(infantry(1).wielding(MeleeWeapon::Whip)), [(1, 10)]);
}

/// SR-TWO-HANDS.
#[test]
fn what_requires_two_hands_leaves_a_shield_for_shots_alone() {
    let maul = r#"(name: "Maul", rules: [RequiresTwoHands])"#;
    let bearer = || infantry(1).shielded();
    for troop in [armed(bearer(), maul), bearer().special(Special::RequiresTwoHands)] {
        let (game, _) = clash(murderous(Combat), troop.clone(), infantry(1).stat(Stat::W, 3));
        assert!(game.rollers(ArmourSave).is_empty());
        let troops = [shooters(1, Warbow).red(0.0, 0.0), troop.blue(0.0, 9.0)];
        let (mut game, [unit, target]) = murderous(Shooting).field(troops);
        game.answer(shot(unit, target));
        assert_eq!(game.needs(ArmourSave), [(1, 6)]);
    }
}

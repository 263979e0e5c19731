//! Each common weapon, and the special rules that go with blows and shots.

use super::prelude::*;
use crate::content::{Kin, MeleeWeapon::*};

/// What a weapon adds to Strength, its armour piercing and Armour Bane, and its ten wielders' attacks.
fn tried(weapon: MeleeWeapon, charging: bool) -> (u8, i16, i16, u16) {
    let wielders = infantry(10).kind(TroopType::WarBeast).wielding(weapon);
    let wielders = if charging { wielders.rushed(FOE, Face::Front, 0) } else { wielders };
    let dummies = infantry(5)
        .stat(Stat::T, 5)
        .stat(Stat::A, 0)
        .wearing(Armour::FullPlate)
        .special(Special::ArmouredHide(2));
    let arena = Arena::at(Combat).always(ToHit, 6).always(ToWound, 6).always(ArmourSave, 6);
    let (game, [unit, _]) = clash(arena, wielders, dummies);
    let lost_to = |rule| {
        -game
            .roll(ArmourSave)
            .modifiers
            .iter()
            .filter(|it| it.rule == rule)
            .map(|it| it.value)
            .sum::<i16>()
    };
    (
        6 - game.needs(ToWound)[0].1,
        -lost_to(rule::DMG_ARMOUR),
        lost_to(rule::SR_ARMOUR_BANE),
        game.attacks_of(unit)[0].0,
    )
}

/// One attack with a rule rolls this to wound, and every save but a ward is made.
fn struck(special: Special, die: u8, victim: Troop) -> (Game, Id) {
    let arena = Arena::at(Combat).pin(ToHit, [6]).always(ToHit, 1).always(ToWound, die);
    let arena =
        arena.always(ArmourSave, 6).always(Regeneration, 6).pin(WardSave, [4]).always(BreakTest, 1);
    let (game, [_, victim]) = clash(arena, infantry(1).stat(Stat::I, 5).special(special), victim);
    (game, victim)
}

/// WPN-MELEE.
#[test]
fn each_melee_weapon_has_its_profile_on_the_charge_and_off_it() {
    for (weapon, charging, standing) in [
        (HandWeapon, (0, 0, 0, 5), (0, 0, 0, 5)),
        (TwoHandWeapons, (0, 0, 0, 10), (0, 0, 0, 10)),
        (GreatWeapon, (2, -2, 1, 5), (2, -2, 1, 5)),
        (Halberd, (1, -2, 1, 5), (1, -1, 1, 5)),
        (Flail, (2, -2, 1, 5), (0, -2, 0, 5)),
        (MorningStar, (1, -1, 1, 5), (0, -1, 0, 5)),
        (Whip, (0, 0, 0, 10), (0, 0, 0, 10)),
        (Lance, (2, -2, 1, 5), (0, 0, 0, 5)),
        (CavalrySpear, (1, -1, 0, 5), (0, 0, 0, 10)),
        (ThrustingSpear, (0, 0, 0, 5), (0, 0, 0, 10)),
        (ThrowingSpear, (0, 0, 0, 10), (0, 0, 0, 5)),
    ] {
        assert_eq!([tried(weapon, true), tried(weapon, false)], [charging, standing], "{weapon}");
        let two_handed = [TwoHandWeapons, GreatWeapon, Halberd, Flail].contains(&weapon);
        let (game, _) = clash(
            murderous(Combat),
            infantry(1).shielded().wielding(weapon),
            infantry(1).stat(Stat::W, 3),
        );
        assert_eq!(game.rollers(ArmourSave).is_empty(), two_handed, "{weapon}");
    }
}

/// WPN-MELEE.
#[test]
fn a_lance_tells_only_against_the_unit_charged_and_a_cavalry_spear_against_any() {
    let needs = |weapon| {
        let riders = infantry(1).stat(Stat::I, 5).wielding(weapon).rushed(Id(2), Face::Front, 0);
        let arena = Arena::at(Combat).always(ToHit, 6).always(ToWound, 1);
        arena.field([riders, infantry(1).blue(0.0, 0.0), onlookers()]).0.needs(ToWound)[0].1
    };
    assert_eq!([Lance, CavalrySpear].map(needs), [4, 3]);
}

/// WPN-MISSILE.
#[test]
fn each_missile_weapon_has_its_range_its_hit_and_its_rules() {
    use Special::{ArmourBane, MoveAndShoot, MultipleShots, Ponderous, QuickShot, VolleyFire};
    let [twice, thrice, four_times] = [2, 3, 4].map(|shots| MultipleShots(DiceExpr::fixed(shots)));
    for (weapon, range, strength, ap, rules) in [
        (Shortbow, 18.0, 3, 0, &[QuickShot, VolleyFire][..]),
        (Warbow, 24.0, 4, 0, &[VolleyFire]),
        (Longbow, 30.0, 3, 0, &[ArmourBane(1), VolleyFire]),
        (Crossbow, 30.0, 4, 0, &[ArmourBane(2), Ponderous]),
        (RepeaterCrossbow, 24.0, 3, 0, &[ArmourBane(1), twice]),
        (Handgun, 24.0, 4, -1, &[ArmourBane(1), Ponderous]),
        (Pistol, 12.0, 4, -1, &[ArmourBane(1), QuickShot]),
        (Sling, 18.0, 3, 0, &[twice]),
        (Javelin, 12.0, 4, 0, &[MoveAndShoot, QuickShot]),
        (BraceOfPistols, 12.0, 4, -1, &[ArmourBane(1), twice, QuickShot]),
        (RepeaterHandgun, 24.0, 4, -1, &[ArmourBane(1), thrice, Ponderous]),
        (RepeaterPistol, 12.0, 4, -1, &[ArmourBane(1), thrice, QuickShot]),
        (RepeaterHandbow, 12.0, 3, 0, &[twice, QuickShot]),
        (BraceOfRepeaterHandbows, 12.0, 3, 0, &[four_times, QuickShot]),
        (ThrowingWeapons, 9.0, 4, 0, &[MoveAndShoot, twice, QuickShot]),
        (ThrowingAxe, 9.0, 5, 0, &[QuickShot]),
    ] {
        let field = |y: f64| {
            let target =
                infantry(5).stat(Stat::T, 4).wearing(Armour::FullPlate).blue(0.0, y - 15.0);
            let arena =
                Arena::at(Shooting).always(ToHit, 6).always(ToWound, 5).always(ArmourSave, 6);
            arena.field([shooters(1, weapon).stat(Stat::S, 4).red(0.0, -15.0), target])
        };
        assert_eq!(field(range + 0.1).0.prompt(), None, "{weapon}");
        let (mut game, [unit, target]) = field(range);
        game.answer(shot(unit, target));
        let needs = [ToWound, ArmourSave].map(|purpose| game.needs(purpose)[0].1 as i8);
        assert_eq!(
            (needs, &weapon.profile().rules[..]),
            ([8 - strength, 4 - ap], rules),
            "{weapon}"
        );
    }
}

/// COMBAT-HIT.
#[test]
fn no_weapon_skill_never_hits_and_is_always_hit() {
    let (game, [unit, foe]) =
        clash(bloodless().always(ToWound, 1), infantry(5), infantry(5).stat(Stat::WS, 0));
    assert_eq!((game.rollers(ToHit), game.needs(ToWound)), (vec![unit], vec![(5, 4)]));
    assert_eq!(game.attacks_of(foe), []);
}

/// SR-KILLING-BLOW.
#[test]
fn a_killing_blow_slays_infantry_or_cavalry_on_a_six_past_all_but_a_ward() {
    let tough = |troop: Troop| {
        troop.stat(Stat::W, 3).wearing(Armour::FullPlate).special(Special::Regeneration(2))
    };
    let slain = |special, die, victim| {
        let (game, victim) = struck(special, die, tough(victim));
        game.unit(victim).is_gone()
    };
    let (blow, slayer) = (Special::KillingBlow, Special::MonsterSlayer);
    assert!(slain(blow, 6, hero()) && slain(blow, 6, cavalry(1)) && slain(slayer, 6, monster()));
    assert!(!slain(blow, 5, hero()) && !slain(blow, 6, hero().special(Special::Ward(4))));
    assert!(!slain(blow, 6, monster()) && !slain(blow, 6, chariot()) && !slain(slayer, 6, hero()));
    assert!(struck(blow, 6, hero()).0.scored(Red, "Wounds 3"));

    let troops = [shooters(1, Longbow).special(blow), hero().blue(0.0, 9.0)];
    let (mut game, [unit, target]) = murderous(Shooting).field(troops);
    game.answer(shot(unit, target));
    assert_eq!(game.unit(target).wounds.hurt, 1, "it is for melee alone");
}

/// SR-ETHEREAL, SR-MAGICAL, SR-WARP-SPAWNED.
#[test]
fn only_magical_attacks_wound_the_ethereal_or_stop_the_warp_spawned_healing() {
    let daemon = || hero().special(Special::WarpSpawned).special(Special::Regeneration(2));
    for victim in [hero().special(Special::Ethereal), daemon()] {
        let hurt = [Special::FlamingAttacks, Special::MagicalAttacks].map(|special| {
            let (game, victim) = struck(special, 6, victim.clone());
            game.unit(victim).wounds.hurt
        });
        assert_eq!(hurt, [0, 1]);
    }
}

/// SR-POISON.
#[test]
fn poison_tells_in_melee_but_not_on_a_shot_that_needed_seven() {
    assert_eq!(
        struck(Special::PoisonedAttacks, 1, hero().stat(Stat::T, 5)).0.needs(ToWound),
        [(1, 4)]
    );
    let bows = shooters(1, Crossbow).special(Special::PoisonedAttacks).did(Deed::Moved);
    let (mut game, [unit, target]) =
        murderous(Shooting).field([bows, infantry(5).stat(Stat::T, 4).blue(0.0, 20.0)]);
    game.answer(shot(unit, target));
    assert_eq!(game.needs(ToWound), [(1, 4)]);
}

/// SR-ARMOURED-HIDE, SR-STACK, DMG-ARMOUR.
#[test]
fn hides_and_armour_bane_add_up_and_a_monsters_armour_stops_at_three() {
    let hide =
        |troop: Troop| troop.special(Special::ArmouredHide(2)).special(Special::ArmouredHide(1));
    let save = |special, victim| struck(special, 6, victim).0.needs(ArmourSave)[0].1;
    assert_eq!(save(Special::Hatred, hide(hero())), 4);
    assert_eq!(
        [hero(), monster()].map(|it| save(Special::Hatred, hide(it).wearing(Armour::FullPlate))),
        [2, 3]
    );

    let bows = shooters(1, Longbow).special(Special::ArmourBane(1));
    let (mut game, [unit, target]) =
        murderous(Shooting).field([bows, hide(infantry(5)).blue(0.0, 9.0)]);
    game.answer(shot(unit, target));
    assert_eq!(game.needs(ArmourSave), [(1, 4 + 2)]);
}

/// SR-FURIOUS-CHARGE.
#[test]
fn a_furious_charge_of_three_inches_adds_an_attack() {
    let attacks = |inches| {
        let furious = infantry(5).special(Special::FuriousCharge).rushed(FOE, Face::Front, inches);
        clash(bloodless(), furious, infantry(5)).0.attacks_of(Id(0))[0].0
    };
    assert_eq!([2, 3].map(attacks), [5, 10]);
}

/// SR-HATRED.
#[test]
fn a_named_hatred_is_of_that_people_alone() {
    let rolls = |kin| {
        let foe = infantry(5).profile(|it| it.kin = kin).stat(Stat::A, 0);
        clash(bloodless(), infantry(5).special(Special::Hates(Kin::Chaos)), foe)
            .0
            .rolls(ToHit)
            .len()
    };
    assert_eq!([Kin::Chaos, Kin::Khorne, Kin::Elf].map(rolls), [2, 2, 1]);
}

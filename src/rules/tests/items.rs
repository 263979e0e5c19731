//! Each kind of magic item.

use super::prelude::*;
use crate::content::{BoundSpell, Change, Item, ItemKind, MagicWeapon};

fn item(kind: ItemKind, changes: &[Change]) -> Item {
    Item {
        name: "Relic".to_owned(),
        kind,
        points: 20,
        text: String::new(),
        changes: changes.to_vec(),
    }
}

fn sword(weapon: MagicWeapon) -> Item {
    item(ItemKind::Weapon(weapon), &[])
}

/// CHAR-ITEMS, WPN-MELEE.
#[test]
fn a_magic_weapon_adds_to_the_one_that_it_is_like_and_is_always_used() {
    let axe = MagicWeapon {
        needs_a_charge: false,
        like: MeleeWeapon::Halberd,
        strength: 1,
        ap: -1,
        rules: vec![Special::StrikeFirst],
    };
    let lord = hero().shielded().wielding(MeleeWeapon::Flail).carrying(sword(axe));
    let arena = Arena::at(Combat).always(ToHit, 6).always(ToWound, 5).always(ArmourSave, 6);
    let (game, [lord, _]) =
        arena.field([lord, infantry(1).stat(Stat::T, 5).wearing(Armour::FullPlate).blue(0.0, 0.0)]);
    assert_eq!(game.attacks_of(lord), [(1, 10)]);
    assert_eq!((game.needs(ToWound)[0], game.needs(ArmourSave)), ((1, 4), vec![(1, 6)]));
}

/// CHAR-ITEMS, SR-MAGICAL, SR-POISON, SR-FLAMING, TYPE-PARRY.
#[test]
fn a_magic_weapon_is_magical_but_neither_poisoned_nor_flaming_and_cannot_parry() {
    let lord = hero().shielded().special(Special::PoisonedAttacks).special(Special::FlamingAttacks);
    let ghost = [Special::Ethereal, Special::Flammable, Special::Regeneration(4)];
    let arena = murderous(Combat).always(Regeneration, 6);
    let (game, _) = clash(
        arena,
        lord.carrying(sword(MagicWeapon::default())),
        hero().profile(|it| it.rules.extend(ghost)),
    );
    assert_eq!([game.needs(ToWound)[0], game.needs(Regeneration)[0]], [(1, 4); 2]);
    assert_eq!(game.needs(ArmourSave), [(1, 6)]);
}

/// CHAR-ITEMS, TYPE-SPLIT.
#[test]
fn what_an_item_adds_to_a_rider_it_does_not_add_to_the_mount() {
    let keen = MagicWeapon { strength: 1, ..MagicWeapon::default() };
    let rider = cavalry(1).stat(Stat::I, 4).profile(|it| it.character = true);
    let rider = rider.carrying(item(ItemKind::Weapon(keen), &[Change::Add(Stat::A, 1)]));
    let (game, _) =
        clash(Arena::at(Combat).always(ToHit, 6).always(ToWound, 1), rider, infantry(1));
    assert_eq!(game.needs(ToWound)[..2], [(2, 3), (1, 4)]);
}

/// CHAR-ITEMS, DMG-ORDER.
#[test]
fn armour_and_talismans_guard_their_bearer_and_not_the_unit() {
    let mail = item(ItemKind::Armour, &[Change::Armour(2), Change::HardToHit]);
    let charm = item(ItemKind::Talisman, &[Change::Grant(Special::Ward(5))]);
    let (mut game, [.., lord]) = murderous(Combat).always(WardSave, 6).field([
        infantry(5).stat(Stat::I, 5),
        infantry(9).blue(0.0, 0.0),
        hero().carrying(mail).carrying(charm).joining(1),
    ]);
    game.answer(Answer::SingleOut(lord));
    assert_eq!(game.needs(ToHit)[..2], [(3, 5), (2, 4)]);
    assert_eq!([game.needs(ArmourSave), game.needs(WardSave)], [[(3, 5)]; 2]);
}

/// CHAR-ITEMS, COMBAT-RESULT.
#[test]
fn a_banner_works_once_for_the_whole_unit_while_it_flies() {
    let banner =
        || item(ItemKind::Banner, &[Change::CombatResult(1), Change::Grant(Special::Hatred)]);
    let fight = |regiment: Troop, lord: Troop| {
        let (game, [unit, lord, _]) =
            bloodless().field([regiment, lord.joining(0), infantry(1).blue(6.0, 0.0)]);
        let relics = crate::rules::combat::standing(&game.table(), &[game.unit(unit)], &[]);
        let relics = relics.iter().filter(|it| it.reason == "Relic").count();
        (relics, [unit, lord].map(|it| game.has(it, Special::Hatred)))
    };
    let flagged = infantry(9).command(&[Officer::Champion, Officer::Standard]).carrying(banner());
    assert_eq!(fight(flagged.clone(), hero()), (1, [true; 2]));
    assert_eq!(fight(infantry(9), hero().battle_standard().carrying(banner())), (1, [true; 2]));
    assert_eq!(fight(flagged.clone().lost(8), hero()), (0, [false; 2]));
    assert!(clash(bloodless(), flagged, infantry(5)).0.scored(Red, "Relic 1"));
}

/// CHAR-ITEMS.
#[test]
fn a_bound_spell_is_cast_by_a_bearer_who_is_no_wizard() {
    let ring = BoundSpell { lore: "battle-magic".to_owned(), spell: BLAST, power: Some(2) };
    let troops = [hero().carrying(item(ItemKind::Bound(ring), &[])), infantry(20).blue(0.0, 9.0)];
    let (mut game, [lord, target]) =
        murderous(Shooting).pin(Casting, [3, 4]).always(NumberOfHits, 1).field(troops);
    game.answer(cast(lord, BLAST, 2, target));
    assert_eq!((game.roll(Casting).score, game.unit(target).formation.models), (9, 18));
}

/// CHAR-ITEMS.
#[test]
fn a_scroll_is_offered_against_an_enemys_spell_once() {
    let reader = wizard(1, &[SHIELD]).carrying(item(ItemKind::Scroll, &[])).blue(6.0, 9.0);
    let troops = [
        wizard(2, &[BLAST]),
        wizard(2, &[BLAST]).red(-3.0, 0.0),
        infantry(20).blue(0.0, 9.0),
        reader,
    ];
    let (mut game, [first, second, target, reader]) =
        Arena::at(Shooting).always(Casting, 5).always(ToWound, 1).field(troops);
    game.answer(cast(first, BLAST, 2, target));
    game.answer(Answer::ReadScroll(reader));
    game.answer(cast(second, BLAST, 2, target));
    assert!(!game.allows(Answer::ReadScroll(reader)));
}

/// CHAR-ITEMS, GAME-VP.
#[test]
fn an_item_adds_its_points_to_its_bearer() {
    let troops =
        [infantry(5), hero().carrying(item(ItemKind::Talisman, &[])).blue(0.0, 9.0).fleeing()];
    let (game, _) = Arena::at(RemainingMoves).field(troops);
    assert_eq!(crate::rules::victory::tally(&game.table(), Red).total(), 60);
}

//! A spell is cast under each system of magic, by clicking.

use super::*;
use crate::{
    content::MagicSystem,
    rules::{Count, What},
};

/// A wizard of level 2 who knows Blast, with a regiment in front and an enemy wizard beside it.
fn seated_under(magic: MagicSystem, dice: &[u8], panel: Panel) -> Harness<'static, Seated> {
    let arena = Arena::at(Shooting).terms(|terms| terms.magic = magic);
    let arena = arena.pin(Purpose::Casting, dice.to_vec()).always(Purpose::ToWound, 1);
    let arena = arena.always(Purpose::PowerDice, 4).always(Purpose::Channelling, 1);
    let arena = arena.always(Purpose::DiceLimit, 3).always(Purpose::Dispelling, 6);
    let troops = [wizard(2, &[BLAST]).red(0.0, 0.0), foe(), wizard(2, &[SHIELD]).blue(9.0, 10.0)];
    seated(arena.field(troops).0, Some(Id(0)), panel)
}

fn was_dispelled(bar: &Harness<Seated>) -> bool {
    bar.state().game.saw(|what| matches!(what, What::Countered { .. }))
}

#[test]
fn by_the_book_a_spell_is_cast_and_met_with_the_fated_dispel() {
    let mut bar = seated_under(MagicSystem::Book, &[4, 4], bar);
    bar.get_by_label("8+ · 58%");
    press(&mut bar, &["Cast Fireball"]);
    bar.get_by_label_contains("17% to stop it");
    press(&mut bar, &["Fated dispel"]);
    assert!(was_dispelled(&bar));
}

#[test]
fn dice_are_picked_from_each_kind_of_pool_to_cast_and_to_dispel() {
    for (magic, on_two_dice) in [
        (MagicSystem::Sixth, "28%"),
        (MagicSystem::Eighth, "58%"),
        (MagicSystem::EndTimes, "58%"),
        (MagicSystem::Hybrid, "58%"),
    ] {
        let mut bar = seated_under(magic, &[4, 5], bar);
        press(&mut bar, &["Tier 2", "Cast Blast", &format!("2 · {on_two_dice}"), "Roll 2 dice"]);
        assert_eq!(bar.state().game.roll(Purpose::Casting).dice, [4, 5], "{magic}");
        press(&mut bar, &["The army dispels", " 2 · ", "Roll 2 dice"]);
        assert!(was_dispelled(&bar), "{magic}");
    }
}

#[test]
fn a_spell_is_half_woven_and_the_card_says_so() {
    let mut bar = seated_under(MagicSystem::Miracles, &[1, 2, 6], bar);
    press(&mut bar, &["Tier 2 · 4 mana", "Cast Blast", "4 · 20%"]);
    bar.get_by_label_contains("11.1% backlash");
    press(&mut bar, &["3 · 0%", "Roll 3 dice"]);
    let card = seated(bar.into_state().game, Some(Id(0)), |ui, battle, input, _| {
        card::show(ui, (&battle.table(), &Default::default()), Some(battle), input).and(None)
    });
    card.get_by_label("Weaving Blast on Unit 1: 2 of 4");
}

#[test]
fn boosts_are_switched_on_and_their_price_shows_on_the_card() {
    let mut bar = seated_under(MagicSystem::Rating, &[11], bar);
    press(&mut bar, &["Tier 2 · MR 2", "Cast Blast"]);
    bar.get_by_label_contains("55% cast");
    press(&mut bar, &["Intervention"]);
    bar.get_by_label_contains("45% cast");
    press(&mut bar, &["Cast with intervention"]);
    assert_eq!(bar.state().game.table().count(Id(0), Count::Corruption), 2);
    let card = seated(bar.into_state().game, Some(Id(0)), |ui, battle, input, _| {
        card::show(ui, (&battle.table(), &Default::default()), Some(battle), input).and(None)
    });
    card.get_by_label("Corruption 2");
}

#[test]
fn under_the_curse_a_spell_is_cast_and_dispelled_on_d10s() {
    let mut bar = seated_under(MagicSystem::Curse, &[4, 5], bar);
    press(&mut bar, &["Tier 2 · 11+ · 72%"]);
    bar.get_by_label_contains("72% cast · 10.0% Curse");
    press(&mut bar, &["Cast Blast", "Unit 2 dispels"]);
    assert!(was_dispelled(&bar));
}

//! Which spells wizards and covens come to know.

use super::*;
use crate::content::{MagicSystem, MissileWeapon, SecondLore};

fn known(game: &Game, wizard: Id) -> Vec<String> {
    game.battle.table().wizard(wizard).unwrap().spells.iter().map(RuleId::to_string).collect()
}

fn offered(game: &Game) -> Vec<(u8, String)> {
    let swap = |it: &Answer| match it {
        Answer::Swap { slot, spell, .. } => Some((*slot, spell.to_string())),
        _ => None,
    };
    game.battle.candidates().iter().filter_map(swap).collect()
}

fn learn(game: &mut Game, wizard: Id, slot: u8, spell: &'static str) {
    game.answer(Answer::Swap { wizard, slot, spell: RuleId::new(spell) });
}

fn rolling(magic: MagicSystem, dice: &[u8], troop: Troop) -> (Game, Id) {
    let arena = Arena::new().terms(|terms| terms.magic = magic).pin(SpellGeneration, dice.to_vec());
    let (game, [wizard, _]) = arena.field([troop.red(0.0, -15.0), onlookers()]);
    (game, wizard)
}

const UNDEATH: &str = r#"Teaches("lore-of-undeath", ["Raise Dead", "Hellish Vigour"])"#;

/// MAGIC-KNOWN.
#[test]
fn the_book_rolls_for_the_printed_spells_in_their_printed_order() {
    let (game, mage) = rolling(MagicSystem::Book, &[1, 3, 2], wizard(3, &[]));
    assert_eq!(known(&game, mage), ["BATTLE-FIREBALL", "BATTLE-PILLAR", "BATTLE-ARROWS"]);
    assert_eq!(offered(&game)[0], (0, "BATTLE-HAMMERHAND".to_owned()));
    let arrows = game.battle.scenario().spell(&ARROWS).unwrap();
    assert_eq!(arrows.tier(2).unwrap().range, Range::Inches(21.0));
}

/// MAGIC-KNOWN.
#[test]
fn a_listed_spell_is_played_by_the_book_as_its_printed_form() {
    let (game, mage) = rolling(MagicSystem::Book, &[], wizard(2, &[BLAST, DISPEL]));
    assert_eq!(known(&game, mage), ["BATTLE-FIREBALL", "BATTLE-HAMMERHAND"]);
}

/// WIND-TAUGHT.
#[test]
fn one_rolled_spell_is_traded_for_a_taught_one_or_two_with_a_rule() {
    for (more, trades_again) in [("", false), (", Trades(1)", true)] {
        let seer = wizard(2, &[]).able(&format!("{UNDEATH}{more}"));
        let (mut game, seer) = rolling(MagicSystem::Winds, &[2, 3], seer);
        learn(&mut game, seer, 0, "UNDEATH-RAISE");
        assert_eq!(known(&game, seer), ["UNDEATH-RAISE", "BATTLE-BARRIER"]);
        assert_eq!(!offered(&game).is_empty(), trades_again);
    }
}

/// WIND-TAUGHT.
#[test]
fn a_system_that_rolls_for_no_spells_counts_taught_ones_as_of_the_lore() {
    for magic in [MagicSystem::EndTimes, MagicSystem::Miracles, MagicSystem::Rating] {
        let (game, seer) = rolling(magic, &[], wizard(4, &[]).able(UNDEATH));
        assert!(known(&game, seer).contains(&"UNDEATH-RAISE".to_owned()), "{magic}");
        assert!(!known(&game, seer).contains(&"UNDEATH-DANSE".to_owned()), "{magic}");
    }
}

/// WIND-TAUGHT.
#[test]
fn spells_that_are_known_outright_come_on_top_of_those_rolled() {
    let seer = wizard(1, &[]).able(r#"Knows("lore-of-gork", ["Gaze of Gork"])"#);
    let (mut game, seer) = rolling(MagicSystem::Winds, &[3], seer);
    game.answer(Answer::Done);
    assert_eq!(known(&game, seer), ["BATTLE-BARRIER", "GORK-GAZE"]);
}

/// WIND-TWO-LORES.
#[test]
fn each_lore_is_rolled_on_apart_and_gives_only_its_own_signature() {
    for (magic, signatures) in [
        (MagicSystem::Winds, ["BATTLE-BLAST", "BATTLE-BLAST", "DARK-DOOMBOLT"]),
        (MagicSystem::Book, ["BATTLE-HAMMERHAND", "BATTLE-HAMMERHAND", "DARK-DOOMBOLT"]),
    ] {
        let arena = Arena::new().terms(|terms| terms.magic = magic).pin(SpellGeneration, [2, 4, 2]);
        let second = SecondLore { lore: "dark-magic".to_owned(), spells: 1 };
        let mage = wizard(3, &[]).able("Can(KnowTwoLores)").also_studying(second);
        let (game, [mage, _]) = arena.field([mage.red(0.0, -15.0), onlookers()]);
        assert_eq!(known(&game, mage), ["BATTLE-ARROWS", "BATTLE-URGENCY", "DARK-STREAM"]);
        let offered: Vec<_> = offered(&game).into_iter().map(|it| it.1).collect();
        assert_eq!(offered, signatures);
    }
}

/// WIND-PICK.
#[test]
fn a_coven_rolls_on_the_lore_that_its_player_picks() {
    let picks = r#"Picks((lores: ["battle-magic", "elementalism"], spells: Rolled))"#;
    let (mut game, coven) = rolling(MagicSystem::Winds, &[5], infantry(5).able(picks));
    game.answer(Answer::Done);
    assert_eq!(known(&game, coven), ["ELEM-WIND"]);
    learn(&mut game, coven, 0, "ELEM-STORM");
    assert_eq!(known(&game, coven), ["ELEM-STORM"]);
}

/// WIND-PICK.
#[test]
fn a_coven_casts_its_spell_as_a_bound_one_at_its_best_power() {
    let picks = r#"Picks((lores: ["battle-magic"], spells: Any(1))), Power(1),
        If([Hurt], [Power(2)])"#;
    for (hurt, bonus) in [(0, 1), (1, 2)] {
        let coven = wizard(1, &[BLAST]).profile(|it| it.wizard = None).able(picks);
        let coven = coven.hurt(hurt).red(0.0, -10.0);
        let arena = Arena::at(Shooting).pin(Casting, [1, 1]);
        let (mut game, [coven, foe]) = arena.field([coven, infantry(10).blue(0.0, 2.0)]);
        game.answer(cast(coven, BLAST, 2, foe));
        assert_eq!(game.roll(Casting).bonus, bonus);
        assert_never!(game, What::Miscast { .. });
    }
}

/// WIND-BOUND.
#[test]
fn an_item_casts_a_spell_of_a_lore_by_name_until_it_is_unmade() {
    let casts = r#"Casts((lore: "battle-magic", spell: "Fireball", power: 1))"#;
    let ring = charm(crate::content::parse(casts).unwrap());
    let bound =
        crate::content::BoundSpell { lore: "battle-magic".into(), spell: BLAST, power: None };
    let fireball = RuleId::new("BATTLE-FIREBALL");
    for (item, spell) in [(ring, fireball), (relic(ItemKind::Bound(bound)), BLAST)] {
        let curse = r#"When((at: OwnShooting, offer: true, then: [Unmake]))"#;
        for (answer, can_cast) in [(false, true), (true, false)] {
            let bearer = hero().carrying(item.clone()).able(curse).red(0.0, -10.0);
            let troops = [
                bearer,
                shooters(5, MissileWeapon::Longbow).red(9.0, -10.0),
                infantry(10).blue(0.0, 2.0),
            ];
            let (mut game, [bearer, _, foe]) = Arena::at(Shooting).field(troops);
            let option = game.options().iter().find(|&it| (*it != Answer::Done) == answer);
            game.answer(option.unwrap().clone());
            assert_eq!(game.allows(cast(bearer, spell.clone(), 2, foe)), can_cast);
        }
    }
}

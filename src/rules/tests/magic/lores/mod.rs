//! Each spell, at each of its tiers.

mod barrier;
mod battle_magic;
mod dragon;
mod elementalism;
mod every_spell;
mod illusionism;
mod learning;
mod misdirection;
mod spirits;
mod vortices;
mod workings;

use super::*;
use crate::content::{Range, Spell, SpellKind::*};

const TIERS: [u8; 3] = [1, 2, 3];

fn range(range: Range) -> String {
    match range {
        Range::Inches(inches) | Range::Around(inches) => inches.to_string(),
        Range::Caster => "Self".to_owned(),
        Range::Combat => "combat".to_owned(),
        Range::WholeTable => "table".to_owned(),
    }
}

fn winds(spell: &Spell, aspect: u8) -> String {
    let mut names: Vec<_> = spell.winds(aspect).iter().map(ToString::to_string).collect();
    names.sort();
    names.join(" ")
}

fn printed(id: &RuleId) -> Spell {
    let (game, _) = Arena::at(Shooting).field([infantry(5), onlookers()]);
    game.battle.scenario().spell(id).unwrap().clone()
}

/// WIND-TIERS.
#[test]
fn every_spell_has_its_type_casting_numbers_and_ranges() {
    for (id, kind, values, ranges) in [
        (BLAST, MagicMissile, [7, 9, 12], "24/24/36"),
        (DISPEL, Counterspell, [7, 8, 9], "18/24/48"),
        (ARROWS, Hex, [7, 9, 13], "18/24/30"),
        (BARRIER, Formulation, [11, 12, 14], "12/12/12"),
        (URGENCY, Conveyance, [10, 11, 13], "15/15/15"),
        (SHIELD, Enchantment, [8, 11, 13], "Self/6/12"),
        (FLIGHT, Hex, [10, 11, 12], "15/15/15"),
        (STORM, Hex, [8, 11, 15], "12/12/table"),
        (SWORD, Assailment, [8, 9, 11], "combat/combat/combat"),
        (RUST, Hex, [10, 11, 14], "15/21/21"),
        (SPIRIT, Formulation, [11, 13, 15], "15/15/15"),
        (RAMPARTS, Enchantment, [10, 11, 13], "15/15/12"),
        (WIND_BLAST, MagicMissile, [7, 10, 12], "15/15/15"),
        (FLOW, Conveyance, [11, 12, 13], "9/9/9"),
        (ROBE, Enchantment, [9, 11, 14], "Self/Self/Self"),
        (MINDRAZOR, MagicMissile, [7, 8, 10], "15/15/15"),
        (DRAGON, Formulation, [13, 14, 15], "6/6/6"),
        (COLUMN, Formulation, [10, 11, 13], "9/9/24"),
        (MISDIRECTION, Counterspell, [7, 9, 13], "9/15/21"),
        (DOPPELGANGER, Assailment, [9, 10, 11], "combat/combat/combat"),
        (MIASMA, Hex, [8, 10, 12], "9/15/21"),
    ] {
        let Spell { kind: found, tiers, .. } = printed(&id);
        assert_eq!((found, tiers.each_ref().map(|it| it.value)), (kind, values), "{id}");
        assert_eq!(tiers.map(|it| range(it.range)).join("/"), ranges, "{id}");
    }
}

/// WIND-NEXUS.
#[test]
fn every_spell_lists_its_winds() {
    for (id, aspect, listed) in [
        (BLAST, 0, "Aqshy Azyr Chamon Chaos Dhar Ghur Hysh Qhaysh Shyish"),
        (DISPEL, 0, "Hysh Qhaysh Shyish Ulgu"),
        (ARROWS, 0, "Azyr Chamon Chaos Dhar"),
        (BARRIER, 0, "Aqshy Azyr Chaos Dhar Ghyran Hysh Qhaysh Shyish"),
        (URGENCY, 0, "Chaos Dhar Ghur Hysh Qhaysh"),
        (SHIELD, 0, "Azyr Chamon Chaos Ghur Ghyran Hysh Qhaysh Ulgu"),
        (FLIGHT, 0, "Chaos Dhar Ghur Shyish Ulgu"),
        (STORM, 0, "Azyr Chaos Dhar Ghyran Qhaysh Ulgu"),
        (SWORD, 0, "Aqshy Chamon Chaos Hysh"),
        (RUST, 0, "Chamon Chaos Dhar Ghyran Shyish"),
        (SPIRIT, 0, "Aqshy Chaos Hysh"),
        (SPIRIT, 1, "Chaos Ghyran Ulgu"),
        (SPIRIT, 2, "Chamon Chaos Shyish"),
        (SPIRIT, 3, "Azyr Chaos Ghur"),
        (RAMPARTS, 0, "Chamon Chaos Ghyran Hysh Qhaysh Shyish"),
        (WIND_BLAST, 0, "Azyr Chaos Dhar Qhaysh"),
        (FLOW, 0, "Chamon Chaos Ghyran Hysh"),
        (ROBE, 0, "Aqshy Chamon Chaos Hysh Qhaysh"),
        (MINDRAZOR, 0, "Chaos Dhar Shyish Ulgu"),
        (DRAGON, 0, "Aqshy Azyr Chaos Dhar Ghur Hysh Qhaysh Ulgu"),
        (COLUMN, 0, "Chamon Chaos Hysh Qhaysh Shyish Ulgu"),
        (MISDIRECTION, 0, "Aqshy Chaos Dhar Ulgu"),
        (DOPPELGANGER, 0, "Chamon Chaos Dhar Qhaysh Shyish Ulgu"),
        (MIASMA, 0, "Aqshy Azyr Chamon Chaos Dhar Ghur Ghyran Qhaysh Shyish Ulgu"),
    ] {
        assert_eq!(winds(&printed(&id), aspect), listed, "{id}");
    }
}

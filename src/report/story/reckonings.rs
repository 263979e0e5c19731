//! A sentence for each change to the pools, counts and held spells of a system of magic.

use super::phrases::{Phrase, does};
use crate::{
    content::{MagicSystem, Side},
    rules::{Count, Held, Id, Reckoning, Table},
};

pub(super) fn phrase(table: &Table, reckoning: &Reckoning) -> Option<Phrase> {
    match *reckoning {
        Reckoning::Pool { side, dice } => filled(table, side, dice),
        Reckoning::Count { of, count, value } => counted(table, of, count, value),
        Reckoning::Held { wizard, ref spell } => held(table, wizard, spell.as_deref()?),
        Reckoning::Trial(trial) => trial
            .resisted
            .then(|| does(table, trial.unit, "be~ untouched by the spell").ending("resisted")),
    }
}

/// Dice that leave a pool are told of by the roll that takes them.
fn filled(table: &Table, side: Side, dice: u8) -> Option<Phrase> {
    let kind = match table.scenario.terms.magic {
        _ if dice <= table.pool(side) => return None,
        MagicSystem::Book => return None,
        MagicSystem::Miracles => "mana",
        _ if side == table.status.clock.side => "power",
        _ => "dispel",
    };
    let text = format!("{side} has {dice} {kind} {}", if dice == 1 { "die" } else { "dice" });
    let phrase = Phrase::new(Some(side), text);
    Some(if kind == "dispel" { phrase } else { phrase.ending(format!("{dice} {kind} dice")) })
}

fn counted(table: &Table, of: Id, count: Count, value: u8) -> Option<Phrase> {
    let (was, mustering) = (table.count(of, count), table.status.clock.turn == 0);
    let spell = table.lasting(of).map_or("The spell", |lasting| &lasting.source.name);
    let about_spell = |text: String| Some(Phrase::new(None, text));
    let deed = match count {
        _ if mustering => return None,
        Count::HalfActions | Count::Settled | Count::Disturbed | Count::Harm => return None,
        Count::Frog(_) => return None,
        Count::TurnsLeft if was > 0 => return None,
        Count::TurnsLeft => return about_spell(format!("{spell} will last {value} turns")),
        Count::Images => return about_spell(format!("{spell}: images left, {value}")),
        Count::Unbinding => return about_spell(format!("{spell} is loosened by {value} in all")),
        Count::ItemSpent => "use~ up an item to unbind".to_owned(),
        Count::Ingredient(_) => "use~ up an exotic ingredient".to_owned(),
        Count::SearedWounds => "be~ seared beyond any healing".to_owned(),
        Count::Prayers => "call~ on their god".to_owned(),
        Count::FatePoints => "spend~ a Fate Point".to_owned(),
        Count::Gold => format!("spend~ {} gold", was.saturating_sub(value)),
        Count::Warpstone => format!("take~ warpstone, leaving {value} of {was} doses"),
        Count::Fatigue if value == 0 => "be~ rested".to_owned(),
        _ => format!("be~ now at {value} {}", count.to_string().to_lowercase()),
    };
    Some(does(table, of, deed))
}

fn held(table: &Table, wizard: Id, Held { cast, casting, .. }: &Held) -> Option<Phrase> {
    let name = &table.scenario.spell(&cast.spell)?.name;
    let (mana, cost) = (casting.thrown.total, casting.value);
    Some(match table.scenario.terms.magic {
        MagicSystem::Miracles => {
            does(table, wizard, format!("hold~ {name} at {mana} of {cost} mana"))
                .ending(format!("{mana} of {cost} mana"))
        }
        _ => does(table, wizard, format!("must wait a turn to finish {name}")).ending("delayed"),
    })
}

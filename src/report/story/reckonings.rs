//! A sentence for each change to the pools, counts and held spells of a system of magic.

use super::phrases::{Phrase, does};
use crate::{
    content::Side,
    rules::{Count, Held, Id, Reckoning, Table, magic::system::words::News},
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
    let own_turn = side == table.status.clock.side;
    let pool = table.magic().pool_news(dice, own_turn).filter(|_| dice > table.pool(side))?;
    let phrase = Phrase::new(Some(side), format!("{side} has {pool}"));
    Some(if own_turn { phrase.ending(pool) } else { phrase })
}

/// What wizards begin the battle with is no news.
fn counted(table: &Table, of: Id, count: Count, value: u8) -> Option<Phrase> {
    let news = table.magic().count_news(table, of, count, value);
    Some(match news.filter(|_| table.status.clock.turn > 0)? {
        News::Deed(deed) => does(table, of, deed),
        News::Sentence(text) => Phrase::new(None, text),
    })
}

fn held(table: &Table, wizard: Id, Held { cast, casting, .. }: &Held) -> Option<Phrase> {
    let words = table.magic().held_words(&table.scenario.spell(&cast.spell)?.name, *casting);
    Some(does(table, wizard, words.deed).ending(words.result))
}

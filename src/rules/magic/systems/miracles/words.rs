//! How weaving is told and shown.

use super::{
    CHANNEL, Knot, Miracles, Rank, WEAVE,
    odds::{FATAL_BACKLASH, backlash, resisting},
};
use crate::{
    content::{RuleId, Side},
    probability::percent,
    rules::{
        Ask, Cast, Casting, Count, Gambit, Id, Table, Wizard,
        magic::system::{
            choices::{self, Choice},
            odds::Odds,
            words::{HeldWords, News, Note, Words, count_news, effect_name},
        },
    },
};

impl Words for Miracles {
    fn name(&self) -> &'static str {
        "Mana weaving"
    }

    fn description(&self) -> &'static str {
        "Spells are woven from a shared pool over turns; loose mana lashes back."
    }

    fn rule(&self) -> RuleId {
        WEAVE
    }

    fn demand_words(&self, demand: u8) -> String {
        format!("{demand} mana")
    }

    fn mishap_name(&self, _: &Table, _: Option<Id>) -> &'static str {
        "backlash"
    }

    fn cast_choice(&self, table: &Table, _: &Ask, cast: &Cast) -> Option<Choice> {
        Some(choices::cast(table, cast)?.and(resisted(table, cast)))
    }

    fn gambit_choice(&self, table: &Table, gambit: &Gambit) -> Option<Choice> {
        Some(match *gambit {
            Gambit::Throw { ref cast, dice, .. } => choices::gambit(table, gambit)?
                .and(fatal(table, cast.wizard, dice))
                .and(resisted(table, cast)),
            Gambit::Unbind { wizard, dice: Some(dice), .. } => {
                let label = format!("Roll {}", choices::dice(dice));
                Choice::roll(table, gambit, label, "to end it", Some(wizard))
                    .and(fatal(table, wizard, dice))
            }
            Gambit::Unbind { wizard, knot, dice: None } => {
                let Knot { name, strength, .. } = Knot::find(table, knot)?;
                let chance = percent(self.gambit_odds(table, gambit)?.success);
                let terms = format!("{strength} mana · {chance} to end it, at best");
                Choice::new(format!("{} unbinds {name}", table.name(wizard)), terms)
            }
            Gambit::Unravel { bearer, knot } => {
                let Knot { name, strength, .. } = Knot::find(table, knot)?;
                let label = format!("{} uses an item on {name}", table.name(bearer));
                Choice::new(label, format!("{strength} mana · the item is used up"))
            }
            _ => choices::gambit(table, gambit)?,
        })
    }

    fn pool_news(&self, dice: u8, _: bool) -> Option<String> {
        Some(format!("{dice} mana {}", if dice == 1 { "die" } else { "dice" }))
    }

    fn pool_note(&self, table: &Table, side: Side) -> Option<Note> {
        let own_turn = side == table.status.clock.side;
        let text = self.pool_news(table.pool(side), own_turn).filter(|_| own_turn)?;
        Some(Note::new(text, CHANNEL))
    }

    fn count_news(&self, table: &Table, of: Id, count: Count, value: u8) -> Option<News> {
        let spell = effect_name(table, of);
        Some(match count {
            Count::Images => News::Sentence(format!("{spell}: images left, {value}")),
            Count::Unbinding => News::Sentence(format!("{spell} is loosened by {value} in all")),
            Count::ItemSpent => News::Deed("use~ up an item to unbind".to_owned()),
            _ => return count_news(table, of, count, value),
        })
    }

    fn held_words(&self, spell: &str, casting: Casting) -> HeldWords {
        let (mana, cost) = (casting.thrown.total, casting.value);
        HeldWords {
            deed: format!("hold~ {spell} at {mana} of {cost} mana"),
            result: format!("{mana} of {cost} mana"),
            past: format!("wove {spell} to {mana} of its {cost} mana"),
            label: format!("Weaving {spell}: {mana} of {cost}"),
        }
    }

    fn wizard_notes(&self, table: &Table, wizard: &Wizard) -> Vec<Note> {
        Vec::from_iter(Rank::of(table, wizard.id).map(
            |rank @ Rank { name, will, skill, .. }| {
                let text =
                    format!("{name} · Will {will} · Skill {skill} · Reach {}\"", rank.reach());
                Note::new(text, RuleId::new("MIR-RANK"))
            },
        ))
    }
}

fn resisted(table: &Table, cast: &Cast) -> Option<String> {
    Some(format!(" · {} resisted", percent(resisting(table, cast)?)))
}

fn fatal(table: &Table, wizard: Id, dice: u8) -> Option<String> {
    let chance = backlash(Rank::of(table, wizard)?, dice, FATAL_BACKLASH);
    (chance > 0.0).then(|| format!(", {:.1}% fatal", chance * 100.0))
}

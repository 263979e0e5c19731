//! How Tzeentch's Curse is told and shown.

use super::{Curse, ROLL, modifiers};
use crate::{
    content::RuleId,
    probability::percent,
    rules::{
        Casting, Count, Gambit, Id, Modifier, Table, Wizard,
        magic::system::{
            System,
            choices::{self, Choice},
            words::{HeldWords, News, Note, Words, calling, count_news},
        },
    },
};

impl Words for Curse {
    fn name(&self) -> &'static str {
        "Tzeentch's Curse"
    }

    fn description(&self) -> &'static str {
        "A D10 for each rank; matching dice bring the Curse, and gods are jealous."
    }

    fn rule(&self) -> RuleId {
        ROLL
    }

    fn mishap_name(&self, table: &Table, wizard: Option<Id>) -> &'static str {
        if wizard.is_some_and(|id| table.caster(id).divine) { "Wrath" } else { "Curse" }
    }

    fn gambit_choice(&self, table: &Table, gambit: &Gambit) -> Option<Choice> {
        Some(match *gambit {
            Gambit::Circle { wizard, ref formula } => {
                let spell = table.scenario.spell(&formula.spell)?;
                let gold = self.demand(spell.tier(formula.tier)?.value);
                let drawn = percent(table.own_nerve(table.unit(wizard)?).chance());
                let label = format!("{}, tier {}", spell.name, formula.tier);
                Choice::new(label, format!("{gold} gold · {drawn} to draw it"))
                    .briefly(format!("{gold} gold"))
            }
            Gambit::Reroll { wizard, ref dice, nth, .. } => {
                let label = format!("Roll the {} again", dice.get(usize::from(nth))?);
                Choice::roll(table, gambit, label, "cast", Some(wizard))
            }
            _ => choices::gambit(table, gambit)?,
        })
    }

    fn count_news(&self, table: &Table, of: Id, count: Count, value: u8) -> Option<News> {
        match count {
            Count::Disturbed => None,
            Count::Gold => {
                let spent = table.count(of, count).saturating_sub(value);
                Some(News::Deed(format!("spend~ {spent} gold")))
            }
            _ => count_news(table, of, count, value),
        }
    }

    fn held_words(&self, spell: &str, _: Casting) -> HeldWords {
        HeldWords {
            deed: format!("must wait a turn to finish {spell}"),
            result: "delayed".to_owned(),
            past: format!("prayed for {spell}, and was made to wait"),
            label: format!("Praying for {spell}"),
        }
    }

    fn wizard_notes(&self, table: &Table, wizard: &Wizard) -> Vec<Note> {
        let caster = table.any_unit(wizard.id).filter(|_| wizard.level > 0);
        Vec::from_iter(caster.map(|unit| {
            let (calling, bonus) =
                (calling(table, unit.id), Modifier::sum(&modifiers(table, unit, None)));
            Note::new(format!("{calling} · casts on {}D10{bonus:+}", wizard.level), ROLL)
        }))
    }
}

//! What a system is called, how the log and the report tell it, and what the panels show of it.
//! The defaults are true of any system.

use super::choices::{self, Choice};
use crate::{
    content::{RuleId, Side, Terms},
    rules::{Ask, Cast, Casting, Count, Gambit, Id, Source, Table, Wizard},
};

pub trait Words {
    fn name(&self) -> &'static str;

    /// One sentence, for the list of systems.
    fn description(&self) -> &'static str;

    /// Where the manual sums it up.
    fn rule(&self) -> RuleId;

    /// Its name at the head of a report.
    fn heading(&self, _: &Terms) -> String {
        self.name().to_owned()
    }

    /// What it comes to on these terms, for the set-up screen.
    fn summary(&self, _: &Terms) -> Note {
        Note::new(self.description(), self.rule())
    }

    // Spells and choices.

    /// A `demand` as its players would say it, such as "9+" or "4 mana".
    fn demand_words(&self, demand: u8) -> String {
        format!("{demand}+")
    }

    /// The same for what a wizard's own cast needs now.
    fn cast_price(&self, _: &Table, _: &Cast, casting: Casting) -> Option<String> {
        Some(self.demand_words(casting.value))
    }

    /// Why a wizard lacks a tier of a spell, in a few words.
    fn missing_tier(&self, _: &Terms) -> Note {
        Note::new("not known", self.rule())
    }

    fn mishap_name(&self, _: &Table, _wizard: Option<Id>) -> &'static str {
        "miscast"
    }

    /// The button for a cast that has yet to be declared.
    fn cast_choice(&self, table: &Table, _: &Ask, cast: &Cast) -> Option<Choice> {
        choices::cast(table, cast)
    }

    /// The button for a gambit.
    fn gambit_choice(&self, table: &Table, gambit: &Gambit) -> Option<Choice> {
        choices::gambit(table, gambit)
    }

    // What it keeps in the ledger.

    /// What the log says that a side has when its pool grows, such as "3 power dice".
    fn pool_news(&self, dice: u8, _own_turn: bool) -> Option<String> {
        Some(choices::dice(dice))
    }

    /// A side's pool, for the top bar.
    fn pool_note(&self, table: &Table, side: Side) -> Option<Note> {
        let dice = table.pool(side);
        (dice > 0).then(|| Note::new(choices::dice(dice), self.rule()))
    }

    /// What the log says when a count changes to `value`. The table still has the old count.
    fn count_news(&self, table: &Table, of: Id, count: Count, value: u8) -> Option<News> {
        count_news(table, of, count, value)
    }

    /// For a spell that is carried over to a later turn.
    fn held_words(&self, spell: &str, _: Casting) -> HeldWords {
        HeldWords {
            deed: format!("hold~ {spell} over to a later turn"),
            result: "held over".to_owned(),
            past: format!("held {spell} over to a later turn"),
            label: format!("Holding {spell}"),
        }
    }

    // Cards.

    /// What a wizard is under this system. Their counts are shown anyway.
    fn wizard_notes(&self, _: &Table, _: &Wizard) -> Vec<Note> {
        Vec::new()
    }

    /// Where a lasting effect came from, if not from a spell.
    fn origin_words(&self, _: &Table, _: &Source) -> Option<String> {
        None
    }
}

/// A short line, and the rule that explains it.
pub struct Note {
    pub text: String,
    pub rule: RuleId,
}

impl Note {
    pub fn new(text: impl Into<String>, rule: RuleId) -> Self {
        Self { text: text.into(), rule }
    }
}

/// A line of the log.
pub enum News {
    /// It follows a unit's name. `~` marks where the verb agrees, as in "spend~" and "be~".
    Deed(String),
    Sentence(String),
}

pub struct HeldWords {
    /// For the log, as in [`News::Deed`].
    pub deed: String,
    /// A word or two for the log's headline.
    pub result: String,
    /// For the report, after the wizard's name.
    pub past: String,
    /// For the wizard's card.
    pub label: String,
}

/// The news of the counts that several systems keep, and a plain statement of any other.
pub fn count_news(table: &Table, of: Id, count: Count, value: u8) -> Option<News> {
    let name = count.to_string().to_lowercase();
    Some(match (count, table.lasting(of).map(|lasting| &lasting.source.name)) {
        (Count::Harm | Count::Frog(_), _) => return None,
        (Count::FatePoints, _) => News::Deed("spend~ a Fate Point".to_owned()),
        (Count::TurnsLeft, _) if table.count(of, count) > 0 => return None,
        (Count::TurnsLeft, _) => {
            News::Sentence(format!("{} will last {value} turns", effect_name(table, of)))
        }
        (_, Some(spell)) => News::Sentence(format!("{spell} is now at {value} {name}")),
        (_, None) => News::Deed(format!("be~ now at {value} {name}")),
    })
}

pub fn effect_name<'a>(table: &Table<'a>, effect: Id) -> &'a str {
    table.lasting(effect).map_or("The spell", |lasting| &lasting.source.name)
}

/// "Divine" for a priest, and "Arcane" for any other caster.
pub fn calling(table: &Table, wizard: Id) -> &'static str {
    if table.caster(wizard).divine { "Divine" } else { "Arcane" }
}

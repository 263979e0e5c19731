//! All that shared code asks of a system of magic: its rules here, and its odds, its words and its
//! advice to the computer in a trait each. [`MagicSystem`] dereferences to them.

pub mod advice;
pub mod choices;
mod list;
pub mod odds;
pub mod words;

use advice::Advice;
pub(super) use list::list;
use odds::Odds;
use words::Words;

use super::{Occasion, Power, course, effects::Origin, release::Attempt};
use crate::{
    content::{Change, Cue, MagicSystem, Rolling, RuleId, Side, Singular, Spell, SubPhase},
    rules::{
        Answer, Cast, Casting, Counter, Gambit, Id, Legal, Modifier, Play, Table, Threat, Throw,
        Unit,
    },
};

impl Table<'_> {
    pub fn magic(&self) -> MagicSystem {
        self.scenario.terms.magic
    }

    /// Whether the battle's magic has no roll, dispel or miscast of the kind that it speaks of.
    pub fn is_moot(&self, change: &Change) -> bool {
        use Change::{Casting, Dispelling, Dispels, Reroll, Spared, Trades, When};
        let is_unread = !self.magic().reads(change);
        match change {
            Trades(_) => !self.magic().rolls_for_spells(),
            When(trigger) => is_unread && trigger.at == Cue::Miscasting,
            Casting(_) | Dispelling(_) | Dispels(_) | Spared | Reroll(Rolling::Casting, _) => {
                is_unread
            }
            _ => false,
        }
    }
}

impl MagicSystem {
    /// What it asks for a spell with this printed casting number, such as "9+" or "4 mana".
    pub fn price(self, printed: u8) -> String {
        self.demand_words(self.demand(printed))
    }
}

/// A system's own kind of step.
pub trait Resolve {
    /// The answer is there if the step has asked its question already. The result is ignored, and
    /// lets `?` drop a step whose wizard has gone.
    fn resolve(self, play: &mut Play, answer: Option<Answer>) -> Option<()>;
}

/// A system holds no state: that is in the pieces and the ledger, and its unfinished work is in
/// steps of its own.
pub trait System: Odds + Words + Advice {
    /// The Winds changed the base game's rules for conveyances, templates and spells in play, and
    /// a system that casts their spells takes those changes unless it keeps to the book.
    fn keeps_to_the_book(&self) -> bool {
        false
    }

    /// Whether the Winds have a Strength and a phase, in which wizards channel points.
    fn channels(&self) -> bool {
        false
    }

    /// Whether it matters that a wizard is near a nexus.
    fn uses_nexi(&self) -> bool {
        false
    }

    /// The sides of the largest die that it rolls. A scenario may pin no higher face.
    fn largest_die(&self) -> u8 {
        6
    }

    /// The spells that it adds to those of the lores.
    fn own_spells(&self) -> &'static [Spell] {
        &[]
    }

    /// Each [`Count::Own`](crate::rules::Count::Own) that it keeps, so that files can name them.
    fn counters(&self) -> &'static [&'static Counter] {
        &[]
    }

    // The course of the game.

    fn open_battle(&self, _: &mut Play) {}

    /// Gives a wizard their spells, before deployment.
    fn learn(&self, play: &mut Play, wizard: Id);

    /// Whether spells are rolled for, so that one may be traded for the signature.
    fn rolls_for_spells(&self) -> bool {
        true
    }

    /// The armies are deployed. A battle that opens in mid-turn has missed its Start of Turn.
    fn begin_play(&self, play: &mut Play) {
        if play.status().clock.sub_phase > SubPhase::StartOfTurn {
            self.start_turn(play);
        }
    }

    fn start_turn(&self, _: &mut Play) {}

    fn magic_phase(&self, _: &mut Play) {}

    /// The time for a type of spell has come, for one wizard or for all of the active side.
    fn open(&self, _: &mut Play, _: Occasion, _wizard: Option<Id>) {}

    fn declare_charges(&self, _: &mut Play) {}

    fn charges_moved(&self, _: &mut Play) {}

    fn end_of_moves(&self, _: &mut Play) {}

    /// What wizards have done this turn is forgotten afterwards.
    fn end_turn(&self, _: &mut Play) {}

    fn combat_lost(&self, _: &mut Play, _: &Unit) {}

    fn wound_lost(&self, _: &mut Play, _: &Unit) {}

    /// A template has hit some of a unit's models.
    fn blasted(&self, _: &mut Play, _: &Unit) {}

    /// It follows every step, while any effect lasts.
    fn settle(&self, _: &mut Play) {}

    /// Whether the shots that have hit a unit, or a charge that has reached it, come to nothing.
    fn eludes(&self, _: &mut Play, _: &Unit) -> bool {
        false
    }

    /// Whether a spell leaves a unit untouched. It is asked for each of the spell's effects.
    fn resists(&self, _: &mut Play, _: &Origin, _: &Unit) -> bool {
        false
    }

    /// Carries out an effect if it is one of its own, and says whether it was. It is asked under
    /// any system. The answer is there if the effect has asked its question already.
    fn work_out(&self, _: &mut Play, _: &Origin, _: &Singular, _: Option<&Answer>) -> bool {
        false
    }

    // What may be cast, beyond the windows and the targeting that all systems share.

    /// Whether a model has a spell at this tier at all.
    fn check_tier(&self, _: &Table, _wizard: Id, _: &Spell, _tier: u8) -> Legal {
        Ok(())
    }

    /// Whether it may attempt that now.
    fn check_spell(&self, _: &Table, _: &Unit, _: (&Spell, u8), _: Occasion) -> Legal {
        Ok(())
    }

    fn check_aim(&self, _: &Table, _: &Cast) -> Legal {
        Ok(())
    }

    /// Whether a wizard may attempt a spell however often they have this turn.
    fn repeats(&self, _: &Table, _wizard: Id, _spell: &RuleId) -> bool {
        false
    }

    // The casting of a spell.

    /// What it asks of a wizard for a spell with this printed casting number: a total, a cost or
    /// a rating.
    fn demand(&self, printed: u8) -> u8 {
        printed
    }

    /// The number that a cast needs, and what is added to its dice.
    fn terms(&self, table: &Table, cast: &Cast, power: Power, printed: u8) -> (u8, Vec<Modifier>);

    /// The ways in which a cast could be made, if its player has a choice once it is declared.
    fn efforts(&self, _: &Table, _: &Cast) -> Vec<Gambit> {
        Vec::new()
    }

    fn attempt(&self, play: &mut Play, attempt: Attempt);

    /// The wizards of a side who may try to dispel a spell, with `None` for the army itself.
    fn dispellers(&self, _: &Table, _: &Threat, _: Side) -> Vec<Option<Id>> {
        Vec::new()
    }

    fn dispel(&self, _: &mut Play, _: Threat, _: Side, _by: Option<Id>) {}

    /// Whether a spell survives when a counterspell makes its wizard roll again.
    fn holds_again(&self, play: &mut Play, throw: Throw, casting: Casting) -> bool {
        course::reaches_on_two_dice(play, throw, casting).succeeded()
    }
}

//! The systems of magic other than the Winds, and the shorthands that their tests share.

mod backlash;
mod book;
mod builds;
mod curse;
mod ljosalfar;
mod manifestations;
mod miracles;
mod pool;
mod pool_miscasts;
mod rating;
mod reference;
mod shared;

use super::*;
use crate::{
    content::{BoundSpell, Change, Item, ItemKind, MagicSystem, SubPhase::Command},
    rules::{CastOutcome, Count, Gambit},
};

/// In a duel: the red wizard, the blue regiment and the blue wizard.
const CASTER: Id = Id(0);
const TARGET: Id = Id(1);
const RIVAL: Id = Id(2);

/// Its spells have no printed forms, so that every system casts the same ones.
fn under(magic: MagicSystem, sub_phase: SubPhase) -> Arena {
    unprinted(Arena::at(sub_phase)).terms(|terms| terms.magic = magic)
}

fn unprinted(arena: Arena) -> Arena {
    arena.scenario(|it| it.lores.values_mut().for_each(crate::content::Lore::forget_the_printed))
}

fn missiles(level: u8) -> Troop {
    wizard(level, &[BLAST, WIND_BLAST, MINDRAZOR])
}

/// Once the dice pinned so far have run out, nothing wounds and nobody panics.
fn calm(arena: Arena) -> Arena {
    arena.always(ToWound, 1).always(PanicTest, 1)
}

/// A wizard, a regiment 12" in front of them, and another blue troop some 14" away.
fn duel(arena: Arena, caster: Troop, rival: Troop) -> Game {
    let troops = [caster.red(0.0, -10.0), infantry(10).blue(0.0, 2.0), rival.blue(9.0, 2.0)];
    calm(arena).field(troops).0
}

fn unopposed(arena: Arena, caster: Troop) -> Game {
    duel(arena, caster, infantry(5))
}

fn blast(tier: u8) -> Answer {
    cast(CASTER, BLAST, tier, TARGET)
}

fn ring(power: Option<u8>) -> Item {
    let bound = BoundSpell { lore: "battle-magic".to_owned(), spell: BLAST, power };
    let (name, text) = ("Ring".to_owned(), String::new());
    Item { name, kind: ItemKind::Bound(bound), points: 0, text, changes: Vec::new() }
}

impl Game {
    fn gambits(&self) -> Vec<&Gambit> {
        self.options().iter().filter_map(Answer::gambit).collect()
    }

    #[track_caller]
    fn choose(&mut self, wanted: impl Fn(&Gambit) -> bool) {
        let gambit = self.gambits().into_iter().find(|it| wanted(it)).cloned();
        let missing = || panic!("not among {:?} after {:#?}", self.options(), self.story());
        let gambit: Gambit = gambit.unwrap_or_else(missing);
        self.answer(gambit.into());
    }

    /// The most dice that the open question allows.
    fn most_dice(&self) -> Option<u8> {
        self.gambits().into_iter().filter_map(Gambit::dice).max()
    }

    /// With only one die to take, nobody is asked.
    #[track_caller]
    fn throw(&mut self, dice: u8) {
        if dice > 1 || self.topic() == Some(Topic::Dice) {
            self.choose(|gambit| gambit.dice() == Some(dice));
        }
    }

    #[track_caller]
    fn attempt(&mut self, cast: Answer, dice: u8) {
        self.answer(cast);
        self.throw(dice);
    }

    fn dispellers(&self) -> Vec<Option<Id>> {
        let each = self.gambits().into_iter().filter_map(|gambit| match gambit {
            Gambit::Dispel { by, .. } => Some(*by),
            _ => None,
        });
        each.collect()
    }

    #[track_caller]
    fn dispel_by(&mut self, wizard: Option<Id>) {
        self.choose(|gambit| matches!(gambit, Gambit::Dispel { by, .. } if *by == wizard));
    }

    /// Declines to answer a spell, if that is the question.
    fn let_it_be(&mut self) {
        if self.topic() == Some(Topic::Dispel) {
            self.answer(Answer::Done);
        }
    }

    #[track_caller]
    fn refused(&self, answer: Answer) -> String {
        self.refusal(answer).to_string()
    }

    fn pools(&self) -> [u8; 2] {
        Side::PLAYERS.map(|side| self.table().pool(side))
    }

    fn counted(&self, of: Id, count: Count) -> u8 {
        self.table().count(of, count)
    }

    fn known(&self, wizard: Id) -> Vec<RuleId> {
        self.table().wizard(wizard).unwrap().spells.clone()
    }

    fn outcomes(&self) -> Vec<CastOutcome> {
        let each = self.events.iter().filter_map(|event| match event.what {
            What::CastDecided { outcome, .. } => Some(outcome),
            _ => None,
        });
        each.collect()
    }

    fn released(&self, spell: &RuleId) -> bool {
        self.saw(|what| matches!(what, What::SpellReleased(cast) if cast.spell == *spell))
    }

    /// The rules of the mishaps so far.
    fn mishaps(&self) -> Vec<&str> {
        let mishaps = self.events.iter().filter(|it| matches!(it.what, What::Miscast { .. }));
        mishaps.map(|event| event.rule.as_str()).collect()
    }

    fn is_stopped(&self, wizard: Id) -> bool {
        self.table().is_under(self.unit(wizard), &Change::CannotCast)
    }
}

//! A lesson's answer to a choice of the other systems of magic. A gambit holds all that is needed
//! to price it, so a lesson says only which one it wants.

use serde::Deserialize;

use crate::rules::{Answer, Ask, Battle, Boost, Gambit, Id};

#[derive(Clone, Debug, Deserialize)]
pub enum Take {
    Dice(u8),
    /// By this wizard.
    Dispel(Id),
    ArmyDispel,
    /// By this wizard.
    Unbind(Id),
    Boosts(Vec<Boost>),
}

impl Take {
    /// The option of the open question that it means.
    pub fn option(&self, battle: &Battle) -> Option<Answer> {
        let Ask::Choose { options, .. } = &battle.prompt()?.ask else { return None };
        options.iter().find(|option| option.gambit().is_some_and(|it| self.is(it))).cloned()
    }

    fn is(&self, gambit: &Gambit) -> bool {
        match (self, gambit) {
            (Self::Dice(dice), _) => gambit.dice() == Some(*dice),
            (Self::Dispel(wanted), Gambit::Dispel { by, .. }) => *by == Some(*wanted),
            (Self::ArmyDispel, Gambit::Dispel { by, .. }) => by.is_none(),
            (Self::Unbind(wanted), Gambit::Unbind { wizard, .. }) => wizard == wanted,
            (Self::Boosts(wanted), Gambit::Boost { boosts, .. }) => boosts == wanted,
            _ => false,
        }
    }
}

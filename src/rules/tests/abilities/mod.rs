//! Abilities, written as a homebrewer writes them.

mod allowances;
mod effects;
mod harm;
mod magic;
mod nerve;
mod qualified;
mod reach;
mod rolls;
mod triggers;
mod universal;

use super::prelude::*;
use crate::{
    content::{Ability, check},
    rules::Remark,
};

impl Troop {
    /// With an ability called "Knack".
    pub fn able(self, does: &str) -> Self {
        self.bearing("Knack", does)
    }

    pub fn bearing(self, name: &str, does: &str) -> Self {
        let reader = ron::Options::default()
            .with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
        let ability: Ability =
            reader.from_str(&format!("(name: {name:?}, does: [{does}])")).unwrap();
        assert_eq!(check::ability(&ability), Ok(()));
        self.profile(|it| it.abilities.push(ability.into()))
    }
}

impl Game {
    /// What the first roll for a purpose says of abilities.
    fn remarks(&self, purpose: Purpose) -> Vec<String> {
        self.rolls(purpose)[0].remarks.iter().map(Remark::to_string).collect()
    }

    fn models(&self, unit: Id) -> u16 {
        self.unit(unit).formation.models
    }
}

/// Five soldiers who make no attacks.
fn dummies() -> Troop {
    infantry(5).stat(Stat::A, 0)
}

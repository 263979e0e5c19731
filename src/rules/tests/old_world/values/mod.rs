//! The figures of the commonest entries, as they come out in play (ABILITY-FACTIONS).

mod armies;
mod arms;
mod nerve;
mod saves;

use std::sync::LazyLock;

use crate::{
    content::{Faction, ItemKind},
    rules::tests::prelude::*,
};

static PACK: LazyLock<Vec<Faction>> = LazyLock::new(super::factions);

impl Troop {
    /// With the pack's ability, item or weapon of this id.
    fn with(self, id: &str) -> Self {
        let faction = PACK.iter().find(|it| super::entries(it).any(|it| it.0 == id)).expect(id);
        if let Some(item) = faction.items.get(id) {
            let bearer = self.carrying(item.clone());
            return if item.kind == ItemKind::Banner { bearer.battle_standard() } else { bearer };
        }
        self.profile(|it| {
            it.abilities.extend(
                faction.abilities.get(id).map(|it| crate::content::Ability::clone(it).into()),
            );
            it.arms.extend(faction.weapons.get(id).cloned());
        })
    }

    fn called(self, keyword: &str) -> Self {
        self.profile(|it| it.keywords.push(keyword.to_owned()))
    }
}

/// A soldier of T4 with a 2+ save, who makes no attacks and outlasts any.
fn post() -> Troop {
    let stout = infantry(1).stat(Stat::T, 4).stat(Stat::W, 9).stat(Stat::A, 0);
    stout.special(Special::Unbreakable).able("ArmourValue(2)")
}

fn charging(troop: Troop) -> Troop {
    troop.rushed(FOE, Face::Front, 0)
}

/// What the first roll for a purpose needed.
fn first(game: &Game, purpose: Purpose) -> Option<u8> {
    game.needs(purpose).first().map(|it| it.1)
}

/// The specials, of those given, that a unit with an entry has at rest.
fn granted(id: &str, specials: &[Special]) -> Vec<Special> {
    let (game, [unit, _]) = Arena::at(Shooting).field([hero().with(id).red(0.0, 0.0), onlookers()]);
    specials.iter().copied().filter(|&it| game.has(unit, it)).collect()
}

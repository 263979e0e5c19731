//! Finds the system that a `Singular` effect belongs to. It need not be the battle's, since a
//! homebrew spell or miscast may have any of them.

use strum::IntoEnumIterator;

use super::effects::Origin;
use crate::{
    content::{MagicSystem, Singular},
    rules::{Answer, Play, Table, Unit},
};

pub(super) fn work_out(
    play: &mut Play,
    origin: &Origin,
    effect: Singular,
    answer: Option<Answer>,
) -> Option<()> {
    let is_done = MagicSystem::iter().any(|it| it.work_out(play, origin, &effect, answer.as_ref()));
    debug_assert!(is_done, "no system works out {effect:?}");
    is_done.then_some(())
}

/// The chance that a wizard's effect takes hold on a model of this unit.
pub fn chance_to_affect(table: &Table, effect: &Singular, wizard: &Unit, unit: &Unit) -> f64 {
    MagicSystem::iter()
        .find_map(|it| it.chance_to_affect(table, effect, wizard, unit))
        .unwrap_or(1.0)
}

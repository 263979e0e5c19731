//! A last wound that may not be the last (ABILITY-DEFY).

use crate::{
    content::{Change, ChangeKind, Kinds, Purpose},
    rules::{Play, Throw, Unit, What, rule},
};

/// The wounds that a unit's only model is left with instead of falling, if it is.
pub(super) fn defies(play: &mut Play, unit: &Unit) -> Option<u16> {
    let (table, kinds) = (play.table(), const { Kinds::of(&[ChangeKind::Defies]) });
    let found = table.influences(unit, kinds, |it| matches!(it, Change::Defies { .. }));
    let (name, on, regains, once) = found.iter().find_map(|it| {
        let (name, &Change::Defies { on, regains, once }) = (it.cause.name(), it.change) else {
            return None;
        };
        (!once || table.status.uses(unit.id, name) == 0)
            .then(|| (name.to_owned(), on, regains, once))
    })?;
    if once {
        play.emit(rule::ABILITY_DEFY, What::Spent { unit: unit.id, name: name.clone() });
    }
    let throw = |purpose| Throw::by(unit, rule::ABILITY_DEFY, purpose).basis(&name);
    (throw(Purpose::Outcome).each(play, 1, on).count() > 0).then(|| {
        play.tell(rule::ABILITY_DEFY, unit.id, format!("{name} keeps it alive"));
        throw(Purpose::Healing).total(play, regains).max(1) as u16
    })
}

//! The spell that a miscast has bound a wizard to attempt in every turn (MISCAST-35).

use super::lasting;
use crate::{
    content::Change,
    rules::{Cast, Formula, Id, Play, Table, What, rule},
};

/// The spell that a wizard must attempt in every turn.
pub(super) fn compulsion<'a>(table: &Table<'a>, id: Id) -> Option<&'a Formula> {
    let formula = table.wizard(id)?.compulsion.as_ref()?;
    table.is_under(table.any_unit(id)?, &Change::Compelled).then_some(formula)
}

/// A new compulsion fastens on the spell just attempted, and replaces any older one.
pub(super) fn take_hold(play: &mut Play, cast: &Cast) {
    let Some((unit, wizard)) = play.any_unit(cast.wizard).zip(play.wizard(cast.wizard)) else {
        return;
    };
    let compulsions = lasting::causing(&play.table(), &unit, &Change::Compelled);
    let Some((_, older)) = compulsions.split_last() else {
        return bind(play, unit.id, None);
    };
    if wizard.compulsion.is_none() || !older.is_empty() {
        bind(play, unit.id, Some(cast.formula()));
        let name = play.scenario().spell(&cast.spell).map(|it| it.name.clone()).unwrap_or_default();
        play.tell(rule::MISCAST_35, unit.id, format!("must attempt {name} in every turn"));
    }
    for &effect in older {
        lasting::end(play, rule::MISCAST_35, effect);
    }
}

/// Sets the compulsion of a wizard, which their mirror images share.
fn bind(play: &mut Play, id: Id, spell: Option<Formula>) {
    for wizard in play.table().selves(id) {
        if play.table().wizard(wizard).is_some_and(|it| it.compulsion != spell) {
            play.emit(rule::MISCAST_35, What::Compelled { wizard, spell: spell.clone() });
        }
    }
}

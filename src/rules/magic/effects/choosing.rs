//! Effects that fall on other units than the spell's own target.

use super::{Origin, Work, queue, then};
use crate::{
    content::{Condition, Effect, Radius, Scope, Targets},
    rules::{Answer, Id, Play, Subject, Table, Topic, Unit, rule},
};

/// Whom a `For` reaches.
#[derive(Clone, Copy)]
pub struct Reached<'a> {
    pub on: Targets,
    /// Measured from this target, which is left out.
    pub from: Option<&'a Unit>,
    pub who: &'a [Condition],
}

impl Reached<'_> {
    /// Friends and enemies are the wizard's, whoever it is measured from.
    pub fn units<'t>(self, table: &Table<'t>, wizard: &Unit) -> Vec<&'t Unit> {
        let (Targets::One(scope) | Targets::Each(scope)) = self.on;
        let (side, radius): (fn(_) -> _, _) = match scope {
            Scope::Unit => (Scope::Everyone, None),
            Scope::Friends(radius) => (Scope::Friends, Some(radius)),
            Scope::Enemies(radius) => (Scope::Enemies, Some(radius)),
            Scope::Everyone(radius) => (Scope::Everyone, Some(radius)),
        };
        let (centre, near) = (self.from.unwrap_or(wizard), radius.map_or(scope, Scope::Everyone));
        let reaches = |unit: &&Unit| {
            self.from.is_none_or(|from| table.body(from).id != unit.id)
                && table.reaches(wizard, side(Radius::Anywhere), unit)
                && table.reaches(centre, near, unit)
                && table.all_hold(self.who, Subject::facing(unit, Some(wizard)))
        };
        table.bodies().filter(reaches).collect()
    }
}

pub(super) fn spread(
    play: &mut Play,
    origin: &Origin,
    (on, from_target, who): (Targets, bool, &[Condition]),
    effects: &[Effect],
) -> Option<()> {
    let (wizard, table) = (origin.wizard(play)?, play.table());
    // A target that has just been destroyed is measured from where it fell.
    let from = if from_target { Some(table.any_unit(origin.aim.as_ref()?.unit()?)?) } else { None };
    let units = Reached { on, from, who }.units(&table, &wizard).into_iter().map(|it| it.id);
    let units: Vec<_> = units.collect();
    match on {
        Targets::One(_) => pick(play, origin, units, effects),
        Targets::Each(_) => units.into_iter().for_each(|id| queue(play, &origin.at(id), effects)),
    }
    Some(())
}

/// The player picks one of some units as the target of these effects.
pub(in crate::rules::magic) fn pick(
    play: &mut Play,
    origin: &Origin,
    among: Vec<Id>,
    effects: &[Effect],
) {
    match among[..] {
        [] => play.tell(origin.rule(), origin.source.wizard, "finds nobody for it to fall on"),
        [only] => queue(play, &origin.at(only), effects),
        _ => then(play, origin, Work::Pick { among, effects: effects.to_vec() }),
    }
}

pub(super) fn ask(
    play: &mut Play,
    origin: &Origin,
    among: Vec<Id>,
    effects: &[Effect],
    answer: Option<Answer>,
) -> Option<()> {
    if let Some(Answer::Pick(id)) = answer {
        queue(play, &origin.at(id), effects);
    } else {
        let wizard = play.any_unit(origin.source.wizard)?;
        let question = format!("on whom does {} fall?", origin.source.name);
        let options = among.into_iter().map(Answer::Pick).collect();
        play.offer_to(
            origin.player,
            &wizard,
            (Topic::Target, rule::WIND_CHARACTER),
            question,
            options,
        );
    }
    Some(())
}

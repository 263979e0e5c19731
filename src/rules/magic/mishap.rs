//! Rolling on a system's table of mishaps, and the afflictions that its rules lay on a unit.

use super::{
    effects::{self, Origin},
    lasting,
};
use crate::{
    content::{Change, Handful, Mishap, Mishaps, Moment, Purpose, RuleId, SpellFate, Until, Wind},
    rules::{
        Action, ActionKind, Bearers, CastOutcome, Modifier, Play, Reading, Source, Throw, Unit,
        What, panic, play::Within,
    },
};

/// A rule, and the name and the words under which a unit's card shows it.
pub(super) type Cause<'a> = (RuleId, &'a str, &'a str);

pub(super) fn origin(unit: &Unit, (rule, name, text): Cause) -> Origin {
    let (name, text, wind) = (name.to_owned(), text.to_owned(), Wind::Chaos);
    let source = Source { rule, name, text, wizard: unit.id, side: unit.side, wind, casting: None };
    Origin::new(source, None)
}

impl Throw {
    pub(super) fn handful(self, play: &mut Play, Handful(count, sides): Handful) -> i16 {
        match sides {
            1 => count.into(),
            _ => self.sides(sides).roll(play, count.into(), Reading::Sum).score,
        }
    }
}

pub(super) fn roll(play: &mut Play, wizard: &Unit, on: Mishaps, modifiers: &[Modifier]) -> i16 {
    let table = on.table();
    let play = &mut *play.begin(Action::new(ActionKind::Mishap, table.rule.clone()).by(wizard.id));
    let throw = Throw::by(wizard, table.rule.clone(), Purpose::Miscast).basis(&table.name);
    throw.adding(modifiers).handful(play, table.dice)
}

/// Rolls on a table, and queues the effects of the row.
pub(super) fn befall(play: &mut Play, wizard: &Unit, on: Mishaps) -> &'static Mishap {
    let row = on.table().row(roll(play, wizard, on, &[]));
    suffer(play, wizard, row);
    row
}

pub(super) fn suffer(play: &mut Play, wizard: &Unit, row: &Mishap) {
    let cause = (row.id.clone(), &row.name[..], &row.text[..]);
    let play = &mut *proclaim(play, wizard, cause.clone());
    effects::queue(play, &origin(wizard, cause), &row.effects);
}

/// Tells of a miscast, and begins the action that its effects belong to.
pub(super) fn proclaim<'p, 'w, 's>(
    play: &'p mut Play<'w, 's>,
    wizard: &Unit,
    cause: Cause,
) -> Within<'p, 'w, 's> {
    panic::brace_for_magic(play);
    proclaim_braced(play, wizard, cause)
}

/// The same for a further result of one miscast, which must not make a unit test for panic again.
pub(super) fn proclaim_braced<'p, 'w, 's>(
    play: &'p mut Play<'w, 's>,
    wizard: &Unit,
    (rule, name, text): Cause,
) -> Within<'p, 'w, 's> {
    let mut play = play.begin(Action::new(ActionKind::Miscast, rule.clone()).by(wizard.id));
    let (name, text) = (name.to_owned(), text.to_owned());
    play.emit(rule, What::Miscast { wizard: wizard.id, name, text });
    play
}

pub(super) fn afflict(play: &mut Play, unit: &Unit, cause: Cause, terms: lasting::Terms) {
    lasting::begin(play, &origin(unit, cause), Bearers::Units(vec![unit.id]), terms);
}

/// The wizard works no more magic this turn.
pub(super) fn stop(play: &mut Play, wizard: &Unit, rule: RuleId, name: &str) {
    let terms = (vec![Change::CannotCast], Until::Next(Moment::EndOfAnyTurn));
    afflict(play, wizard, (rule, name, "The wizard works no more magic this turn."), terms);
}

/// Replaces the changes that a rule lays on a unit for the rest of the battle.
pub(super) fn burden(play: &mut Play, unit: &Unit, cause: Cause, changes: Vec<Change>) {
    let mut lastings = play.table().lastings.iter();
    let old = lastings.find(|it| it.source.rule == cause.0 && it.units() == [unit.id]);
    if old.map_or(&[][..], |it| &it.changes) == changes {
        return;
    }
    if let Some(old) = old.map(|it| it.id) {
        lasting::end(play, cause.0.clone(), old);
    }
    if !changes.is_empty() {
        afflict(play, unit, cause, (changes, Until::EndOfGame));
    }
}

impl SpellFate {
    /// What becomes of a spell that had failed.
    pub(super) fn after_failure(self) -> CastOutcome {
        match self {
            Self::JustCast => CastOutcome::Cast,
            Self::Irresistible => CastOutcome::IrresistibleForce,
            Self::Unchanged | Self::Fails | Self::Waits => CastOutcome::Failed,
        }
    }
}

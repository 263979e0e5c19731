//! The moments at which abilities act and reminders appear (ABILITY-USE, ABILITY-REMINDER).

use super::{Step, invocation::Chance};
use crate::{
    content::{AttackKind, Change, ChangeKind, Cue, ItemKind, Kinds, Note, Weapon},
    rules::{Attack, Cause, Clash, Deed, Id, Influence, Play, Table, Unit},
};

/// For every unit and character of the active side, or of all sides.
pub(in crate::rules) fn cue_side(play: &mut Play, at: Cue, everyone: bool) {
    let side = play.active();
    for id in play.table().ids(|it| it.is_on_table() && (everyone || it.side == side)) {
        cue(play, at, id, None);
    }
}

/// For a unit and the characters in it.
pub(in crate::rules) fn cue_party(play: &mut Play, at: Cue, unit: &Unit, foe: Option<Id>) {
    unit.party().for_each(|id| _ = cue(play, at, id, foe));
}

/// Returns whether anything is due.
pub(in crate::rules) fn cue(play: &mut Play, at: Cue, id: Id, foe: Option<Id>) -> bool {
    let table = play.table();
    let Some(unit) = table.unit(id) else { return false };
    let steps = match foe.and_then(|foe| table.any_unit(foe)) {
        Some(foe) => steps(&table.during(&Clash::between(unit, foe)), at, unit, 0),
        None => steps(&table, at, unit, 0),
    };
    let is_due = !steps.is_empty();
    steps.into_iter().for_each(|step| play.then(step));
    is_due
}

/// Some hits have cost their victim so many wounds. The clash has both as they were before.
pub(in crate::rules) fn hits_landed(play: &mut Play, clash: &Clash, wounds: u16) {
    let table = play.table().during(clash);
    let left = table.any_unit(clash.on.id).map_or(0, |it| it.formation.models);
    let is_slain = table.any_unit(clash.on.id).is_none_or(Unit::is_gone);
    let cues = [
        (Cue::Wounding, clash.by),
        (Cue::Slaying, clash.by.filter(|_| is_slain || left < clash.on.formation.models)),
        (if is_slain { Cue::Slain } else { Cue::Wounded }, Some(clash.on)),
    ];
    let due = cues.into_iter().filter_map(|(at, unit)| Some(steps(&table, at, unit?, wounds)));
    due.flatten().collect::<Vec<_>>().into_iter().for_each(|step| play.then(step));
    if is_slain && clash.on.kinds.borne.meets(const { Kinds::of(&[ChangeKind::When]) }) {
        play.note(clash.on.id, |deeds| deeds.mark(Deed::Avenged));
    }
}

/// Its last model has fallen. If hits did that, they have cued it already.
pub(in crate::rules) fn fell(play: &mut Play, unit: &Unit) {
    if unit.kinds.borne.meets(const { Kinds::of(&[ChangeKind::When]) })
        && !unit.deeds.has(Deed::Avenged)
    {
        let due = steps(&play.table(), Cue::Slain, &unit.with_models(1), 1);
        due.into_iter().for_each(|step| play.then(step));
    }
}

/// Of an attack's rolls to hit, so many have hit and so many were natural 1s.
pub(in crate::rules) fn rolled_to_hit(play: &mut Play, clash: &Clash, hits: u16, ones: u16) {
    let Some(by) = clash.by else { return };
    let table = play.table().during(clash);
    let due = [(Cue::Hitting, by, hits), (Cue::Fumbling, by, ones), (Cue::Dodging, clash.on, ones)];
    let due = due
        .into_iter()
        .filter(|it| it.2 > 0)
        .flat_map(|(at, unit, dice)| steps(&table, at, unit, dice));
    due.collect::<Vec<_>>().into_iter().for_each(|step| play.then(step));
}

/// A weapon with a table of its own has misfired.
pub(in crate::rules) fn misfired(play: &mut Play, unit: &Unit, weapon: &Weapon) {
    let weapon =
        unit.profile.missiles().position(|it| std::ptr::eq(it, weapon)).map(|nth| nth as u8);
    let attack = Some(Attack { weapon, ..Attack::new(AttackKind::Shot) });
    let clash = Clash { by: Some(unit), on: unit, attack, harm: None };
    let due = steps(&play.table().during(&clash), Cue::Misfiring, unit, 0);
    due.into_iter().for_each(|step| play.then(step));
}

/// For the friends of a unit or character that has just been destroyed.
pub(in crate::rules) fn friend_lost(play: &mut Play, fallen: &Unit) {
    for id in play.table().ids(|it| it.is_on_table() && it.side == fallen.side) {
        cue(play, Cue::FriendLost, id, Some(fallen.id));
    }
}

fn steps(table: &Table, at: Cue, unit: &Unit, wounds: u16) -> Vec<Step> {
    let subject = table.subject(unit);
    let chances = table.triggers(unit, at).into_iter().filter_map(|influence| {
        let Change::When(trigger) = influence.change else { return None };
        let chance = || Chance {
            bearer: unit.id,
            name: influence.cause.name().to_owned(),
            rule: influence.cause.rule(),
            trigger: (**trigger).clone(),
            foe: subject.foe.map(|foe| foe.id),
            duels: at.follows_hits()
                && unit.profile.character
                && subject.foe.is_some_and(|foe| table.status.rival(unit.id) == Some(foe.id)),
            wounds,
        };
        table.all_hold(&trigger.given, subject).then(|| Step::Invoke(Box::new(chance())))
    });
    let reminders = unit.reminders().filter(|note| note.at == Some(at));
    chances.chain(reminders.map(|note| Step::Remind(unit.id, note))).collect()
}

impl Table<'_> {
    /// A unit's `When`s for a cue. What is on a whole unit acts once for it, and not again for
    /// each character, unless the cue is that character's own hits or wounds.
    pub fn triggers<'u>(&'u self, unit: &'u Unit, at: Cue) -> Vec<Influence<'u>> {
        let is_due = |it: &Change| matches!(it, Change::When(trigger) if trigger.at == at);
        let mut found = self.all_influences(unit, const { Kinds::of(&[ChangeKind::When]) }, is_due);
        if !unit.profile.character && !unit.profile.items.is_empty() && !at.follows_hits() {
            found.extend(self.champions_influences(unit, is_due));
        }
        found.retain(|it| match it.cause {
            _ if at.follows_hits() || at == Cue::Casting || it.lender.is_some() => true,
            Cause::Item(item) => item.kind != ItemKind::Banner || unit.profile.items.contains(item),
            Cause::Lasting(lasting) => unit.company.host.is_none_or(|host| {
                lasting.units().contains(&unit.id) && !lasting.units().contains(&host)
            }),
            Cause::Rule(_) | Cause::Ability(_) | Cause::Weapon(_) => true,
        });
        found
    }
}

impl Unit {
    /// The same as its profile's, without a search of one that has none.
    pub fn reminders(&self) -> impl Iterator<Item = Note> {
        let kinds = const { Kinds::of(&[ChangeKind::Remind, ChangeKind::RemindAt]) };
        let has_any = self.kinds.borne.meets(kinds) || !self.profile.reminders.is_empty();
        has_any.then(|| self.profile.all_reminders()).into_iter().flatten()
    }
}

//! What must be true of a battle whenever a player is asked anything.

use crate::{
    content::{Checked, Going, Scenario, SubPhase},
    geometry::Shape,
    record::Audit,
    rules::{Answer, Battle, Event, Patch, Table, Unit, What},
};

/// Follows one battle from its start.
pub(super) struct Invariants<'a> {
    audit: Audit<'a>,
}

impl<'a> Invariants<'a> {
    pub fn of(scenario: &'a Scenario) -> Self {
        Self { audit: Audit::of(scenario) }
    }

    /// Takes an answer and all that came of it.
    pub fn follow(
        &mut self,
        battle: &Battle,
        answer: Option<&Answer>,
        events: &[Event],
    ) -> Result<(), String> {
        check(&battle.table())?;
        self.storable(battle, answer, events).map_err(|flaw| format!("it cannot be saved: {flaw}"))
    }

    /// Whatever can be played can be saved and opened.
    fn storable(&mut self, battle: &Battle, answer: Option<&Answer>, events: &[Event]) -> Checked {
        answer.map_or(Ok(()), Audit::answer)?;
        events.iter().try_for_each(|event| self.audit.event(event))?;
        // Copying the state is dear, so it is done as seldom as a file keeps it.
        let begins_a_turn = |event: &Event| matches!(event.what, What::Began(clock) if clock.sub_phase == SubPhase::StartOfTurn);
        if battle.prompt().is_some() && events.iter().any(begins_a_turn) {
            self.audit.tableau(&battle.state().tableau)?;
        }
        Ok(())
    }
}

/// Every unit stands where it may, and its ties hold at both ends.
pub(super) fn check(table: &Table) -> Result<(), String> {
    let trays: Vec<_> = table.bodies().map(|unit| (unit, unit.footprint())).collect();
    let walls: Vec<_> = table.patches().filter(|it| it.going == Going::Impassable).collect();
    for unit in table.units.iter().filter(|unit| unit.is_on_table()) {
        let flaw = misplaced(table, unit, &trays, &walls).or_else(|| mislinked(table, unit));
        if let Some(flaw) = flaw {
            return Err(format!("{} {flaw}", unit.name));
        }
    }
    Ok(())
}

fn misplaced(
    table: &Table,
    unit: &Unit,
    trays: &[(&Unit, Shape)],
    walls: &[Patch],
) -> Option<String> {
    let tray = unit.footprint();
    if let Some(host) = unit.company.host.and_then(|host| table.unit(host)) {
        let too_small = host.placement.lodging.is_some() && host.size().cmplt(tray.size()).any();
        let is_inside = too_small || host.footprint().contains(&tray);
        return (!is_inside).then(|| format!("is outside {}", host.name));
    }
    if !table.bounds().contains(&tray) {
        return Some("is off the table".to_owned());
    }
    let others = trays.iter().filter(|(other, _)| other.id > unit.id);
    let walls = walls.iter().filter(|_| !unit.conditions.perched);
    let mut solids =
        others.map(|(it, shape)| (&*it.name, shape)).chain(walls.map(|it| (it.name, &it.shape)));
    solids.find(|(_, shape)| shape.overlaps(&tray)).map(|(name, _)| format!("overlaps {name}"))
}

/// Engagements and joined characters are recorded at both ends.
fn mislinked(table: &Table, unit: &Unit) -> Option<String> {
    let engages = |enemy: &Unit| {
        let mutual =
            enemy.engagement.contacts.iter().filter(|contact| contact.enemy == unit.id).count()
                == 1;
        mutual && enemy.is_enemy_of(unit)
    };
    let hosts = |host: &Unit| host.company.guests.iter().any(|guest| guest.id == unit.id);
    let enemies = unit.engagement.contacts.iter().map(|contact| contact.enemy);
    let guests = unit.company.guests.iter().map(|guest| guest.id);
    let mut broken = (enemies.filter(|&id| !table.unit(id).is_some_and(engages)))
        .chain(unit.company.host.filter(|&id| !table.unit(id).is_some_and(hosts)))
        .chain(
            guests.filter(|&id| table.unit(id).is_none_or(|it| it.company.host != Some(unit.id))),
        );
    broken.next().map(|id| format!("has a one-sided tie to {}", table.name(id)))
}

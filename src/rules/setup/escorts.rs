//! Which unit each character joins, in an army that has no ready deployment (GAME-DRAW-UP).

use std::cmp::Reverse;

use super::line::Role;
use crate::{
    content::Allowed,
    rules::{Clash, Id, Table, Unit, movement},
};

/// More would crowd the troopers out of the front rank.
const MOST_GUESTS: usize = 2;

/// The units that stand on the table, as they would with their characters in them.
pub(super) fn bodies(table: &Table, army: &[&Unit]) -> Vec<Unit> {
    let (mut characters, troops): (Vec<&Unit>, Vec<_>) =
        army.iter().copied().partition(|unit| unit.profile.character);
    characters.sort_by_key(|it| (!it.general, !it.battle_standard, Reverse(it.points)));
    let general = characters.first().filter(|it| it.general).map(|it| it.id);
    let mut bodies: Vec<_> =
        troops.iter().map(|unit| unit.with(|it| it.company.guests.clear())).collect();
    for character in characters {
        let host = best_host(table, character, general, bodies.iter());
        match bodies.iter_mut().find(|it| Some(it.id) == host) {
            Some(host) => *host = host.joined_by(character),
            None => bodies.push(character.clone()),
        }
    }
    bodies
}

/// The battle standard stays with the general. The others spread out, the dearest units first.
pub(super) fn best_host<'a>(
    table: &Table,
    character: &Unit,
    general: Option<Id>,
    hosts: impl Iterator<Item = &'a Unit>,
) -> Option<Id> {
    let profile = &character.profile;
    let keeps_back = profile.wizard.is_some() || profile.usual_missile().is_some();
    let merit = |host: &&Unit| {
        let fights = Role::of(table, host) != Role::Shooters && !host.skirmishes();
        (
            is_its_guard(table, character, host),
            character.battle_standard && host.party().any(|id| Some(id) == general),
            fights || (keeps_back && !character.general),
            Reverse(host.company.guests.len()),
            table.escorts(host, character),
            host.points,
            Reverse(host.id),
        )
    };
    hosts.filter(|host| suits(table, character, host)).max_by_key(merit).map(|host| host.id)
}

/// It may join them, and neither holds the other back.
fn suits(table: &Table, character: &Unit, host: &Unit) -> bool {
    let troop = host.profile.troop;
    host.formation.models > 1
        && host.company.guests.len() < MOST_GUESTS.min(host.formation.files.into())
        && host.blends_with(character)
        && (!troop.is_undisciplined() || troop == character.profile.troop)
        && (table.flight(host).is_some() == table.flight(character).is_some()
            || is_its_guard(table, character, host))
        && table.regiment_of(host).is_none()
        && movement::check_company(table, character, host).is_ok()
}

/// A rule lets the character join just such a unit.
fn is_its_guard(table: &Table, character: &Unit, host: &Unit) -> bool {
    table.during(&Clash::between(character, host)).can(character, Allowed::JoinAnyway)
        && !table.can(character, Allowed::JoinAnyway)
}

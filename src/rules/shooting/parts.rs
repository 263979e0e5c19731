//! Who in a unit fires what: its riders, its champion, a crew, and the gunner of a fixed weapon.

use super::{
    Fire, Volley,
    shooters::{Firing, crew_of},
    volley::{can_fire_rapidly, first_legal, multiple_shots, of_one_weapon},
};
use crate::{
    content::{AttackKind, Officer, Part, Weapon},
    rules::{Attack, Legal, Table, Unit},
};

/// As `volley`, or from a weapon that is named by its place among them.
pub fn volley_with(
    table: &Table,
    unit: &Unit,
    chosen: Option<u8>,
    target: &Unit,
    fire: Fire,
) -> Legal<Volley> {
    let is_mixed = fire.is_rapid() && can_fire_rapidly(table, unit);
    let of_part = |(shooter, part): (&Unit, Part), suits: &dyn Fn(u8, &Weapon) -> bool, firing| {
        let weapons = || {
            let all = (0..=u8::MAX).map_while(|nth| Some((nth, carried(shooter, part, nth)?)));
            all.filter(|it| suits(it.0, it.1))
        };
        let is_slow =
            is_mixed && weapons().all(|it| multiple_shots(table, shooter, it.1).is_none());
        let fire = if is_slow { fire.single() } else { fire };
        first_legal(weapons().map(|(nth, weapon)| {
            let attack = Attack { part, weapon: Some(nth), ..Attack::new(AttackKind::Shot) };
            let firing =
                if weapon.fixed && firing != Firing::Champion { Firing::Gunner } else { firing };
            of_one_weapon(table, (shooter, firing), (weapon, attack), target, fire)
        }))
    };
    // While one of them works a fixed weapon, the others fire their own.
    let beside = |source: (&Unit, Part), first: &Legal<Volley>| {
        let nth = first.as_ref().ok()?.attack.weapon?;
        carried(source.0, source.1, nth).filter(|it| it.fixed)?;
        of_part(source, &|other, _| other != nth, Firing::Passengers).ok()
    };
    let champions = unit.champion_missiles().next();
    let champions =
        champions.map(|_| of_part((unit, Part::Champion), &|_, _| true, Firing::Champion));
    let firing = if matches!(champions, Some(Ok(_))) { Firing::Troopers } else { Firing::All };
    let riders = (unit, Part::Rider);
    let own = of_part(riders, &|nth, _| chosen.is_none_or(|it| it == nth), firing);
    let mut others = Vec::from_iter(beside(riders, &own).map(Ok).into_iter().chain(champions));
    if let Some(crew) = &crew_of(unit) {
        let crews = of_part((crew, Part::Crew), &|_, _| true, Firing::All);
        let passengers = beside((crew, Part::Crew), &crews);
        others.extend([crews].into_iter().chain(passengers.map(Ok)));
    }
    if others.is_empty() {
        return own;
    }
    let is_armed = unit.profile.usual_missile().is_some();
    let mut parts = is_armed.then_some(own).into_iter().chain(others);
    let first = first_legal(parts.by_ref())?;
    Ok(Volley { others: parts.flatten().collect(), ..first })
}

/// A crew's weapons are those of the unit that stands for it.
fn carried(shooter: &Unit, part: Part, nth: u8) -> Option<&Weapon> {
    match part {
        Part::Champion => shooter.champion_missiles().nth(nth.into()),
        _ => shooter.profile.missiles().nth(nth.into()),
    }
}

impl Unit {
    /// Those of its riders, its crew and its champion.
    pub fn missiles(&self) -> impl Iterator<Item = &Weapon> {
        self.profile.missiles().chain(self.profile.crew_missiles()).chain(self.champion_missiles())
    }

    fn champion_missiles(&self) -> impl Iterator<Item = &Weapon> {
        let is_there =
            |_: &&Weapon| self.has_officer(Officer::Champion) && !self.conditions.stand_in;
        self.profile.champion_missiles().filter(is_there)
    }
}

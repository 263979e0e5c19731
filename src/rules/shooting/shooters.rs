//! The models of a unit that shoot, and what each sees of the target (SHOOT-WHO, LOS-COVER).

use std::sync::Arc;

use super::Fire;
use crate::{
    content::{Allowed, Officer, Part, Profile, Special, Stat, Weapon},
    rules::{Cover, Deed, Place, Table, Unit, Who},
};

/// All that sets one model's shot apart from another's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shooter {
    pub long: bool,
    pub cover: Cover,
    pub skill: u8,
}

/// Which of a unit's models fire one weapon.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Firing {
    All,
    Troopers,
    Champion,
    /// One on each model.
    Gunner,
    /// The rest on each.
    Passengers,
}

/// The armed crew of a character's chariot, as if the chariot were theirs alone (CHAR-MOUNT).
pub(super) fn crew_of(unit: &Unit) -> Option<Unit> {
    let crew =
        unit.profile.crew.as_ref().filter(|_| unit.profile.crew_missiles().next().is_some())?;
    let arms = unit.profile.arms.iter().filter(|weapon| weapon.by == Part::Crew);
    let profile = Profile {
        stats: crew.stats,
        missile: crew.missile,
        sidearms: Vec::new(),
        arms: arms.map(|weapon| Weapon { by: Part::Rider, ..weapon.clone() }).collect(),
        team: Some((crew.models, 1)),
        crew: None,
        items: Vec::new(),
        ..Profile::clone(&unit.profile)
    };
    Some(unit.with(|it| it.profile = Arc::new(profile)))
}

/// Each soldier who has range and line of sight, with those who are alike together.
pub(super) fn shooters(
    table: &Table,
    (unit, who): (&Unit, Firing),
    target: &Unit,
    range: f64,
    fire: Fire,
) -> Vec<Shooter> {
    let (sight, tray, places) = (table.sight(unit, target), target.footprint(), unit.places());
    let base = |place: &Place| place.base(unit.placement.pose);
    let lookouts = places.iter().filter(|place| place.rank == 0 || !unit.has_flanks());
    let seeing = lookouts.filter(|place| sight.from(&base(place)));
    let leaders: Vec<_> = seeing.map(|place| (place, sight.cover_from(&base(place)))).collect();
    let is_trooper = |place: &Place| !matches!(place.who, Who::Character(_));
    let in_range = |place: &Place| base(place).within(range, &tray);
    let mut firing = Vec::new();
    if unit.has_flanks() {
        let full_ranks = 1
            + u16::from(table.is_on_hill(unit))
            + u16::from(table.can(unit, Allowed::ShootAnotherRank))
            + u16::from(table.has(target, Special::LargeTarget));
        let arcs = table.shoots_with(unit, Special::VolleyFire)
            && (!(fire.is_reaction() || unit.deeds.has(Deed::Moved))
                || table.can(unit, Allowed::VolleyAlways));
        for rank in 0..if arcs { unit.ranks() } else { full_ranks } {
            let troopers = places.iter().filter(|it| it.rank == rank && is_trooper(it));
            let allowed = troopers.clone().count().div_ceil(if rank < full_ranks { 1 } else { 2 });
            let mut able: Vec<_> = troopers
                .filter(|place| in_range(place))
                .filter_map(|place| {
                    let (_, cover) =
                        leaders.iter().find(|it| it.0.files().contains(&place.file))?;
                    Some((place, *cover))
                })
                .collect();
            able.sort_by_key(|&(_, cover)| cover);
            firing.extend(able.into_iter().take(allowed));
        }
    } else {
        let windows =
            unit.formation.models.div_ceil(if unit.placement.lodging.is_some() { 2 } else { 1 });
        let able = leaders.iter().filter(|(place, _)| is_trooper(place) && in_range(place));
        firing.extend(able.copied().take(windows.into()));
    }
    let profile = &unit.profile;
    let aboard = firing.into_iter().flat_map(|(place, cover)| {
        let is_led = place.who == Who::Officer(Officer::Champion);
        let champion = unit.champion().into_iter().filter(move |_| is_led).map(|it| &it.stats);
        let lines = champion.chain(std::iter::repeat(&profile.stats));
        let long = !base(place).within(range / 2.0, &tray);
        let aboard = profile.team.map_or(1, |team| team.0.into());
        let (from, to) = match who {
            Firing::All => (0, aboard),
            Firing::Troopers => (usize::from(is_led), aboard),
            Firing::Gunner => (0, 1),
            Firing::Passengers => (1, aboard),
            Firing::Champion => (0, usize::from(is_led)),
        };
        lines.take(to).skip(from).map(move |stats| Shooter {
            long,
            cover,
            skill: table.stat_in(unit, stats, Stat::BS),
        })
    });
    let mut shooters: Vec<_> = aboard.collect();
    shooters.sort();
    shooters
}

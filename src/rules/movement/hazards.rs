//! Making a move on the table, and the dangerous ground that it crosses (TERR-DANGEROUS).

use crate::{
    content::{Change, Cue, DiceExpr, Going, Purpose, Rolling, RuleId},
    geometry::{Pose, Shape, TOLERANCE, outwards},
    rules::{
        Action, ActionKind, Condition, Gait, Id, Patch, Place, Play, Table, Throw, Unit, What, Who,
        ability, damage::wound, magic, rule,
    },
};

/// Moves a unit along a path that has been found legal.
pub(in crate::rules) fn travel(
    play: &mut Play,
    unit: &Unit,
    (rule, gait): (RuleId, Gait),
    mut path: Vec<Pose>,
    distance: f64,
) {
    let table = play.table();
    if let Some(end) = path.last_mut() {
        *end = eased(&table, unit, *end);
    }
    let trodden = trodden(&table, unit, gait, &path);
    let tests = dangers(&table, unit, gait, &path);
    if table.any_unit(unit.id).is_some_and(|it| it.conditions.perched) {
        // A move of next to nothing leaves it on its height.
        let tray =
            unit.footprint_at(*path.last().unwrap_or(&unit.placement.pose), unit.formation.files);
        let is_up =
            table.patches().any(|it| it.going == Going::Impassable && it.shape.overlaps(&tray));
        play.set_condition(rule.clone(), unit.id, Condition::Perched(is_up));
    }
    let ways = (!play.table().templates.is_empty()).then(|| (trodden.to_vec(), path.clone()));
    play.emit(
        rule,
        What::Moved { unit: unit.id, gait, path, files: unit.formation.files, distance },
    );
    super::runners::step_aside(play, unit.id);
    if distance > 0.0 {
        if let Some((trodden, path)) = ways {
            let meets = |way: &[Pose], shape: &Shape| {
                unit.places().iter().any(|it| crosses(it, way, shape))
            };
            let (trod, passed) = (&|it: &_| meets(&trodden, it), &|it: &_| meets(&path, it));
            magic::after_a_move(play, unit, magic::Track { trod, passed });
        }
        ability::cue_party(play, Cue::Moving, unit, None);
    }
    for (ground, models) in tests {
        for (id, count) in models {
            stumble(play, id, count, &ground);
        }
    }
}

/// The part of a path on which a unit touches the ground.
fn trodden<'p>(table: &Table, unit: &Unit, gait: Gait, path: &'p [Pose]) -> &'p [Pose] {
    let on_foot = !table.flies(unit) || gait.is_on_foot();
    if on_foot { path } else { &path[path.len().saturating_sub(1)..] }
}

/// Each dangerous feature by name, with how many of the unit's troopers, and which characters, test.
pub fn dangers(
    table: &Table,
    unit: &Unit,
    gait: Gait,
    path: &[Pose],
) -> Vec<(String, Vec<(Id, u16)>)> {
    let on_foot = !table.flies(unit) || gait.is_on_foot();
    let trodden = trodden(table, unit, gait, path);
    let dangers = table.patches_for(unit).filter(|patch| patch.going == Going::Dangerous);
    // A spell's template stands tall enough to catch those who fly over it.
    let is_tall = |patch: &Patch| {
        let mut spells = table.lastings.iter().filter(|it| it.source.casting.is_some());
        patch.kind.is_none() && spells.any(|it| it.source.name == patch.name)
    };
    let mut dangers: Vec<_> = dangers
        .map(|patch| (patch.name, patch.shape, if is_tall(&patch) { path } else { trodden }))
        .collect();
    let storms = table.lastings.iter().filter(|it| !on_foot && it.changes.contains(&Change::Gusts));
    dangers.extend(
        storms.filter_map(|storm| Some((&storm.source.name[..], table.zone(storm)?, path))),
    );
    // The reaches of one river, or of one barrier, are one feature.
    let names: Vec<_> = dangers.iter().map(|it| it.0).collect();
    dangers.sort_by_key(|it| names.iter().position(|&name| name == it.0));
    let tests = dangers.chunk_by(|one, other| one.0 == other.0).map(|feature| {
        let treads =
            |place: &Place| feature.iter().any(|(_, ground, path)| crosses(place, path, ground));
        (feature[0].0.to_owned(), models_where(unit, treads))
    });
    tests.collect()
}

/// Poses are stored rounded, which can tip a tray that only just fits into its neighbour.
pub(in crate::rules) fn eased(table: &Table, unit: &Unit, pose: Pose) -> Pose {
    let around = table.surroundings(unit);
    let mut near = outwards(TOLERANCE / 4.0, TOLERANCE / 8.0).map(|by| pose.shifted(by));
    near.find(|&it| around.is_clear(&unit.footprint_at(it, unit.formation.files))).unwrap_or(pose)
}

/// How many troopers, and which characters, stand in places that pass a test.
pub(super) fn models_where(unit: &Unit, wanted: impl Fn(&Place) -> bool) -> Vec<(Id, u16)> {
    let mut models = vec![(unit.id, 0)];
    for place in unit.places().into_iter().filter(wanted) {
        match place.who {
            Who::Character(id) => models.push((id, 1)),
            _ => models[0].1 += 1,
        }
    }
    models.retain(|&(_, count)| count > 0);
    models
}

fn crosses(place: &Place, path: &[Pose], ground: &Shape) -> bool {
    let track = |pair: &[Pose]| {
        Shape::line(pair[0].spot(place.offset), pair[1].spot(place.offset), place.size.x)
    };
    path.iter().any(|&pose| place.base(pose).overlaps(ground))
        || path.windows(2).any(|pair| track(pair).overlaps(ground))
}

/// A Dangerous Terrain test for so many models.
pub(in crate::rules) fn stumble(play: &mut Play, id: Id, models: u16, ground: &str) {
    let Some(unit) = play.unit(id) else { return };
    let play =
        &mut *play.begin(Action::new(ActionKind::DangerousTerrain, rule::TERR_DANGEROUS).by(id));
    let throw = Throw::by(&unit, rule::TERR_DANGEROUS, Purpose::DangerousTerrain).basis(ground);
    let (table, roll) = (play.table(), Rolling::DangerousTerrain);
    let (sway, throw) = (table.sway(&unit, roll), throw.remarking(table.remarks(&unit, roll)));
    let mut falls = models - sway.each(play, throw, models, sway.needs(2).min(7)).passed;
    if unit.profile.troop.is_chariot() {
        let throw = Throw::by(&unit, rule::TYPE_CHARIOT, Purpose::MultipleWounds).basis(ground);
        falls = (0..falls).map(|_| throw.clone().total(play, DiceExpr::d3(0)) as u16).sum();
    }
    wound(play, id, falls, rule::TERR_DANGEROUS, None);
}

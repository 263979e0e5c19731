//! Daemons that come through the veil (MISCAST-VEIL-HOST), or through a wizard (MISCAST-66).

use std::sync::Arc;

use super::{
    Origin, Work, displace::send_away, limits::room_for_a_piece, mirror, queue, tables, then,
};
use crate::{
    content::{
        Amount, Effect, Entry, Kin, Muster, Profile, Purpose, Side, TroopType,
        check::{HIGHEST_LEVEL, MOST_MODELS},
    },
    rules::{
        Answer, Ask, Efforts, Fate, Id, Play, Reading, Table, Unit, What, Wizard,
        damage::remove_as_casualty,
        magic::course,
        rule,
        setup::{Site, suggested_pose},
    },
};

/// WIND-EDGE-CHAIN.
const MOST_UNITS: u8 = 20;
/// Daemons appear within this many inches of the rift.
const NEAR: f64 = 3.0;

pub(super) fn is_spent(play: &Play, origin: &Origin) -> bool {
    play.wizard(origin.source.wizard).is_none_or(|wizard| wizard.efforts.summoned >= MOST_UNITS)
}

pub(super) fn host(
    play: &mut Play,
    origin: &Origin,
    kinds: String,
    doubles: &str,
    triples: String,
) -> Option<()> {
    if is_spent(play, origin) || !tables::may_roll(play, origin) {
        return None;
    }
    let throw = origin.throw(Purpose::NumberOfDaemons).basis("A double or a triple brings more");
    let roll = throw.roll(play, 3, Reading::Sum);
    queue(play, &Origin { score: roll.count(), ..origin.clone() }, &[Effect::RollOn(kinds)]);
    let face = roll.dice.iter().copied().find(|&face| roll.showing(face) > 1)?;
    let origin = &Origin { beside: Some(play.status().next_id), ..origin.clone() };
    let scenario = play.scenario();
    if let Some(row) = tables::row_for(scenario.miscasts.tables.get(doubles)?, face.into()) {
        tables::take(play, origin, row);
    }
    if roll.showing(face) > 2 {
        queue(play, origin, &[Effect::RollOn(triples)]);
    }
    Some(())
}

fn muster(id: Id, side: Side, profile: Arc<Profile>, models: u16, files: u16) -> Unit {
    // A player's conjured units give away no victory points (WIND-CONJURE).
    let points = (side != Side::Neutral).then_some(0);
    let entry = Entry { models, files, points, ..Entry::default() };
    let mut unit = Unit::muster(id, side, &Muster { entry, profile, post: None });
    unit.deeds.phase.models_at_start = models;
    unit
}

/// As many as an army list could field in one unit.
pub(super) fn most_models(profile: &Profile) -> u16 {
    if profile.character || profile.troop == TroopType::WarMachine {
        return 1;
    }
    let riders = profile.team.map_or(1, |(riders, _)| u16::from(riders));
    let items: u32 = profile.items.iter().map(|item| u32::from(item.points)).sum();
    let affordable = (Entry::MOST_POINTS - items) / u32::from(profile.points.max(1));
    (MOST_MODELS / riders).min(affordable as u16)
}

/// What they appear beside: the first of their host, a standing rift, or the wizard.
fn rift(play: &Play, origin: &Origin) -> Option<Id> {
    let table = play.table();
    let first = |from| table.bodies_of(Side::Neutral).find(|unit| unit.id.0 >= from);
    let host = origin.beside.and_then(first).map(|unit| unit.id);
    let standing = origin.parent.filter(|&parent| table.template(parent).is_some());
    host.or(standing).or_else(|| Some(origin.wizard(play)?.id))
}

/// The largest part of a unit that has a legal place, in the first frontage that does.
pub(super) fn fitted(
    table: &Table,
    (side, profile): (Side, &Arc<Profile>),
    models: u16,
    site: Site,
) -> Option<Unit> {
    let usual = profile.troop.ranks().map_or(3, |(files, _)| files);
    let shapes = (1..=models).rev().flat_map(|models| {
        let mut fronts = vec![usual.min(models), models.div_ceil(2).min(models), models];
        fronts.dedup();
        fronts.into_iter().map(move |files| (models, files))
    });
    let id = Id(table.status.next_id);
    let mut units = shapes.map(|(models, files)| muster(id, side, profile.clone(), models, files));
    units.find(|unit| suggested_pose(table, unit, site).is_some())
}

pub(super) fn summon(play: &mut Play, origin: &Origin, key: &str, count: Amount) -> Option<()> {
    let profile = play.scenario().daemons.profiles.get(key)?.clone();
    room_for_a_piece(play, origin)?;
    if origin.possesses {
        return possess(play, origin, &profile);
    }
    let site =
        Site::Near { of: rift(play, origin).filter(|_| !is_spent(play, origin))?, within: NEAR };
    let wizard = play.any_unit(origin.source.wizard)?;
    let models = origin.count(play, Purpose::NumberOfDaemons, count, &wizard);
    let models = models.min(most_models(&profile));
    play.note_effort(wizard.id, |efforts| efforts.summoned += 1);
    let unit = fitted(&play.table(), (Side::Neutral, &profile), models, site);
    let placed = unit.as_ref().map_or(0, |unit| unit.formation.models);
    if let Some(unit) = unit {
        then(play, origin, Work::Emerge { unit: unit.id, site: Some(site) });
        play.summon(origin.rule(), unit, None);
    }
    if placed < models {
        let text = format!("There is room for {placed} of the {models} {}", profile.name);
        play.emit(rule::MISCAST_VEIL_SPACE, What::Told { unit: None, text });
        play.then(course::Step::Overflow(Box::new(origin.clone())));
    }
    Some(())
}

/// The daemon keeps the wizard's items and, unless it is Khorne's, their magic.
fn possess(play: &mut Play, origin: &Origin, profile: &Profile) -> Option<()> {
    let victim = origin.wizard(play)?;
    let (powers, id) = (play.wizard(victim.id)?, play.fresh_id());
    let level = if profile.kin == Kin::Khorne { 0 } else { powers.level };
    let items = victim.profile.items.clone();
    let printed = (level > 0).then_some(level.min(HIGHEST_LEVEL));
    let profile = Profile { items, character: true, wizard: printed, ..profile.clone() };
    let casts = level > 0 || profile.has_a_bound_spell();
    let wizard = Wizard {
        id,
        level,
        spells: if level > 0 { powers.spells } else { Vec::new() },
        lore: powers.lore,
        points: 0,
        wells: Vec::new(),
        efforts: Efforts::default(),
        compulsion: None,
    };
    let mut daemon = muster(id, Side::Neutral, Arc::new(profile), 1, 1);
    daemon.placement.pose =
        victim.placement.pose.advanced((daemon.size().y - victim.size().y) / 2.0);
    daemon.conditions.used_scroll = victim.conditions.used_scroll;
    remove_as_casualty(play, &victim, origin.rule());
    if let Some(real) = victim.image_of {
        mirror::shatter(play, &origin.source.rule, real, Fate::Taken);
    }
    play.summon(origin.rule(), daemon, casts.then_some(wizard));
    then(play, origin, Work::Emerge { unit: id, site: None });
    Some(())
}

pub(super) fn emerge(
    play: &mut Play,
    origin: &Origin,
    id: Id,
    site: Option<Site>,
    answer: Option<Answer>,
) -> Option<()> {
    let unit = play.any_unit(id).filter(|unit| !unit.is_on_table() && !unit.is_gone())?;
    let table = play.table();
    let place = match (site, answer) {
        (_, Some(Answer::Deploy { pose, files, .. })) => Some((pose, files)),
        (Some(site), None) if suggested_pose(&table, &unit, site).is_some() => {
            let within = if let Site::Near { within, .. } = site { within } else { NEAR };
            let question = format!("place the {} within {within}\" of the rift", unit.name);
            let (side, ask) = (origin.opponent(play), Ask::Deploy { units: vec![id], site });
            play.ask(side, rule::MISCAST_VEIL_HOST, question, ask);
            return Some(());
        }
        (Some(site), _) => {
            suggested_pose(&table, &unit, site).map(|pose| (pose, unit.formation.files))
        }
        (None, _) => {
            table.nearest_room(&unit, unit.placement.pose).map(|pose| (pose, unit.formation.files))
        }
    };
    match place {
        Some((pose, files)) => play.emit(origin.rule(), What::Deployed { unit: id, pose, files }),
        None => send_away(play, &unit, rule::WIND_EDGE_ROOM, play.status().clock.turn),
    }
    Some(())
}

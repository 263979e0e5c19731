//! Glamour and Enshrouding Mists.

use super::Step;
use crate::{
    content::{Change, DiceExpr, Going, Purpose, Until, Veil},
    geometry::{Face, Pose},
    rules::{
        Aim, Answer, ChargeOutcome, Gait, Id, Play, Table, Topic, Unit, What,
        magic::{
            effects::{Done, Origin},
            lasting,
        },
        movement::part_from_enemies,
    },
};

pub(super) fn after_charges(play: &mut Play) {
    let glamours = play.table().lastings.into_iter();
    let glamours = glamours.filter(|it| it.changes.contains(&Change::Glamour)).map(|it| it.id);
    for effect in glamours.collect::<Vec<_>>() {
        play.then(Step::Glamour(effect));
    }
}

/// Where a unit would stand if it moved to the footprint beside its own.
fn beside(unit: &Unit, face: Face) -> Pose {
    let (size, way) = (unit.size(), unit.pose.facing.turned(face.degrees()).forward());
    unit.pose.shifted(way * if face.is_flank() { size.x } else { size.y })
}

/// The units that have charged it this turn, if it is fighting no others.
fn chargers(table: &Table, unit: &Unit) -> Option<Vec<Id>> {
    let enemies = unit.contacts.iter().filter_map(|contact| table.unit(contact.enemy));
    enemies
        .map(|it| it.deeds.charged.filter(|_| unit.side != table.status.clock.side).map(|_| it.id))
        .collect()
}

pub(super) fn glamour(play: &mut Play, effect: Id, answer: Option<Answer>) -> Done {
    let table = play.table();
    let lasting = table.lasting(effect)?;
    let (unit, rule) = (play.unit(*lasting.units().first()?)?, lasting.source.rule.clone());
    let free = unit.host.is_none() && unit.lodging.is_none() && !unit.fleeing;
    let chargers = chargers(&table, &unit).filter(|_| free && !table.is_pinned(&unit))?;
    let Some(answer) = answer else {
        let around = table.surroundings(&unit);
        let is_clear = |&face: &Face| {
            let tray = unit.footprint_at(beside(&unit, face), unit.files);
            let crowded =
                around.clone().without(|id| chargers.contains(&id)).crowder(&tray).is_some();
            around.is_clear(&tray) && !crowded
        };
        let sides = Face::ALL.into_iter().filter(is_clear).map(Answer::Side);
        let options = std::iter::once(Answer::Done).chain(sides).collect();
        let question = format!("is {} really a step from where it seems?", unit.name);
        play.offer(&unit, (Topic::Glamour, rule), question, options);
        return Some(());
    };
    let Answer::Side(face) = answer else { return None };
    let to = beside(&unit, face);
    let (path, distance) = (vec![unit.pose, to], unit.pose.at.vector().distance(to.at.vector()));
    part_from_enemies(play, unit.id, |_, _| true);
    let moved = What::Moved { unit: unit.id, gait: Gait::Blink, path, files: unit.files, distance };
    play.emit(rule.clone(), moved);
    for charger in chargers {
        if play.unit(charger).is_some_and(|charger| !charger.is_engaged()) {
            play.note(charger, |deeds| deeds.charged = None);
            let outcome = ChargeOutcome::Failed;
            play.emit(rule.clone(), What::ChargeEnded { unit: charger, target: unit.id, outcome });
        }
    }
    lasting::end(play, rule, effect);
    Some(())
}

/// Further banks lie to either side of the first, as the caster sees it.
pub fn mists(play: &mut Play, origin: &Origin) -> Done {
    let Some(Aim::Template(first)) = &origin.aim else { return None };
    let across = (first.centre() - origin.wizard(play)?.centre()).try_normalize()?.perp();
    let banks = origin.throw(Purpose::Outcome).total(play, DiceExpr::d3(0));
    for side in [1.0, -1.0].into_iter().take(banks as usize - 1) {
        let bank = first.shifted(across * first.length() * side);
        if play.table().bounds().gap_to(bank.centre()) <= 0.0 {
            let terms = (vec![Change::Mist], Until::Unbound);
            lasting::place(play, origin, (bank, Going::Open, Veil::Screen), terms);
        }
    }
    Some(())
}

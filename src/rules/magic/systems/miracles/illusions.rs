//! Glamour and Enshrouding Mists.

use serde::{Deserialize, Serialize};

use super::Step;
use crate::{
    content::{Change, DiceExpr, Going, Purpose, Until, Veil},
    geometry::{Face, Facing, Pose},
    rules::{
        Action, ActionKind, Aim, Answer, Ask, ChargeOutcome, Form, Gait, Id, Play, Table, Topic,
        Unit, What,
        magic::{effects::Origin, formulation::check_on_table, lasting},
        movement::part_from_enemies,
        setup::{Site, check_deploy},
    },
};

pub(super) fn after_charges(play: &mut Play) {
    let glamours = play.table().lastings.iter();
    let glamours = glamours.filter(|it| it.changes.contains(&Change::Glamour)).map(|it| it.id);
    for effect in glamours.collect::<Vec<_>>() {
        play.then(Step::Glamour { effect, freely: false });
    }
}

/// Where a unit would stand if it moved to the footprint beside its own.
fn beside(unit: &Unit, face: Face) -> Pose {
    let (size, way) = (unit.size(), unit.placement.pose.facing.turned(face.degrees()).forward());
    unit.placement.pose.shifted(way * if face.is_flank() { size.x } else { size.y })
}

/// The units that have charged it this turn, if it is fighting no others.
fn chargers(table: &Table, unit: &Unit) -> Option<Vec<Id>> {
    let enemies = unit.engagement.contacts.iter().filter_map(|contact| table.unit(contact.enemy));
    enemies
        .map(|it| it.deeds.charged.filter(|_| unit.side != table.status.clock.side).map(|_| it.id))
        .collect()
}

/// The four places beside its own are offered first, and then any other if its player asks.
pub(super) fn glamour(
    play: &mut Play,
    effect: Id,
    freely: bool,
    answer: Option<Answer>,
) -> Option<()> {
    let table = play.table();
    let lasting = table.lasting(effect)?;
    let (unit, rule) = (play.unit(*lasting.units().first()?)?, lasting.source.rule.clone());
    let wizard = lasting.source.wizard;
    let free =
        unit.company.host.is_none() && unit.placement.lodging.is_none() && !unit.conditions.fleeing;
    let chargers = chargers(&table, &unit).filter(|_| free && !table.is_pinned(&unit))?;
    let question = format!("is {} really a step from where it seems?", unit.name);
    let to = match answer {
        Some(Answer::Side(face)) => beside(&unit, face),
        Some(Answer::Deploy { pose, .. }) => pose,
        Some(Answer::Agree) => {
            play.then(Step::Glamour { effect, freely: true });
            return Some(());
        }
        Some(_) => return None,
        None if freely => {
            let ask = Ask::Deploy { units: vec![unit.id], site: Site::Glamour };
            play.ask(unit.player, rule, question, ask);
            return Some(());
        }
        None => {
            let is_clear = |&face: &Face| {
                check_deploy(
                    &table,
                    &unit,
                    Site::Glamour,
                    beside(&unit, face),
                    unit.formation.files,
                )
                .is_ok()
            };
            let sides = Face::ALL.into_iter().filter(is_clear).map(Answer::Side);
            let options = [Answer::Done].into_iter().chain(sides).chain([Answer::Agree]).collect();
            play.offer(&unit, (Topic::Glamour, rule), question, options);
            return Some(());
        }
    };
    let (path, distance) =
        (vec![unit.placement.pose, to], unit.placement.pose.at.vector().distance(to.at.vector()));
    let play = &mut *play
        .begin(Action::new(ActionKind::Effect(effect), rule.clone()).by(wizard).on(unit.id));
    part_from_enemies(play, unit.id, |_, _| true);
    let moved = What::Moved {
        unit: unit.id,
        gait: Gait::Blink,
        path,
        files: unit.formation.files,
        distance,
    };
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

/// Rolls for the banks after the first.
pub fn mists(play: &mut Play, origin: &Origin) -> Option<()> {
    let Some(Aim::Template(first)) = &origin.aim else { return None };
    let banks = origin.throw(Purpose::Outcome).total(play, DiceExpr::d3(0));
    let banks = Banks { origin: origin.clone(), laid: vec![first.clone()], left: banks as u8 - 1 };
    play.then(Step::Mists(Box::new(banks)));
    Some(())
}

/// Mists that are being laid, each along a side of the last.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Banks {
    origin: Origin,
    laid: Vec<Form>,
    left: u8,
}

impl Banks {
    pub(super) fn lay(mut self: Box<Self>, play: &mut Play, answer: Option<Answer>) -> Option<()> {
        self.left = self.left.checked_sub(1)?;
        let last = self.laid.last()?;
        let facing = Facing::along(last.shapes().first()?.forward());
        let on = |face: Face| last.shifted(facing.turned(face.degrees()).forward() * last.length());
        let Some(Answer::Side(face)) = answer else {
            let is_free = |&face: &Face| {
                let bank = on(face);
                let is_apart =
                    |it: &Form| it.centre().distance(bank.centre()) > bank.length() / 2.0;
                self.laid.iter().all(is_apart) && check_on_table(&play.table(), &bank).is_ok()
            };
            let sides = [Face::Right, Face::Left, Face::Front, Face::Rear].into_iter();
            let options = sides.filter(is_free).map(Answer::Side).collect();
            let (wizard, question) =
                (self.origin.wizard(play)?, "on which side does the next bank lie?");
            play.offer(&wizard, (Topic::Mists, self.origin.rule()), question, options);
            return Some(());
        };
        let (bank, terms) = (on(face), (vec![Change::Mist], Until::Unbound));
        lasting::place(play, &self.origin, (bank.clone(), Going::Open, Veil::Screen), terms);
        self.laid.push(bank);
        play.then(Step::Mists(self));
        Some(())
    }
}

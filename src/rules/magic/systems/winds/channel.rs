//! Drawing on the Winds (WIND-CHANNEL, WIND-CONTROL), and the points that it gives.

use crate::{
    content::{Purpose, RuleId, Wind},
    rules::{
        Action, ActionKind, Ask, Goal, Id, Play, Reading, Throw, Unit, Well, What, Wizard,
        magic::{
            channelling::{self, Control, check_channel, control},
            course,
            effects::Reach,
            nexus::nexi_near,
        },
        rule,
    },
};

pub(super) fn offer(play: &mut Play) {
    let table = play.table();
    let wizards = table.ids(|unit| check_channel(&table, unit.id, table.status.winds).is_ok());
    play.ask(play.active(), rule::WIND_CHANNEL, "channel the Winds", Ask::Channel { wizards });
}

pub(super) fn channel(play: &mut Play, id: Id, amount: u8) {
    let Some((unit, wizard)) = play.unit(id).zip(play.wizard(id)) else { return };
    let table = play.table();
    let (nerve, control) = (channelling::nerve(&table, &unit), control(&table, &unit, amount));
    let drawn: Vec<_> =
        nexi_near(&table, &unit).into_iter().map(|it| (it.rule(), it.well())).collect();
    let play = &mut *play.begin(Action::new(ActionKind::Channelling, rule::WIND_CHANNEL).by(id));
    play.note_effort(id, |efforts| efforts.channelled = true);
    play.tell(rule::WIND_CHANNEL, id, format!("reaches for {amount} from the Winds"));
    let passed = nerve.test(play, &unit, rule::WIND_CHANNEL, Purpose::Channelling).succeeded();
    let gained = if passed { amount } else { 0 };
    if gained > 0 {
        play.emit(rule::WIND_CHANNEL, What::Channelled { wizard: id, points: gained });
    }
    let mut wells = wizard.wells;
    for (rule, well) in drawn {
        play.tell(rule, id, format!("draws {} from {}", well.points, well.name));
        wells.push(well);
    }
    hold(play, rule::WIND_CHANNEL, id, wizard.points.saturating_add(gained), &wells);
    if !passed && loses_control(play, &unit, control) {
        play.then(course::Step::Miscast { wizard: id, reach: Reach::USUAL, result: None });
    }
}

fn loses_control(play: &mut Play, wizard: &Unit, control: Control) -> bool {
    let (winds, level) = (play.status().winds, i16::from(control.level));
    let attempted = control.dice - u16::from(winds);
    let faces = if control.up_to > 1 { "1s or 2s" } else { "1s" };
    let dice = (control.dice, Reading::EachUpTo(control.up_to));
    let roll = Throw::by(wizard, rule::WIND_CONTROL, Purpose::LossOfControl)
        .basis(format!(
            "{attempted} attempted + Winds {winds}; {level} or more {faces} is a miscast"
        ))
        .test(play, dice, Goal::AtMost(level - 1), |roll| roll.score < level);
    !roll.succeeded()
}

/// Sets the points of a wizard, which their mirror images share.
fn hold(play: &mut Play, rule: RuleId, id: Id, points: u8, wells: &[Well]) {
    for wizard in play.table().selves(id) {
        let differs =
            play.wizard(wizard).is_some_and(|it| it.points != points || it.wells != wells);
        if differs && play.any_unit(wizard).is_some_and(|unit| !unit.is_gone()) {
            play.emit(rule.clone(), What::Holds { wizard, points, wells: wells.to_vec() });
        }
    }
}

/// Nexus points go first, and of those the ones that are good for the fewest winds.
pub(super) fn spend(play: &mut Play, id: Id, mut owed: u8, winds: &[Wind]) {
    let Some(Wizard { points, mut wells, .. }) = play.wizard(id) else { return };
    let mut feeding: Vec<_> = wells.iter_mut().filter(|well| well.feeds(winds)).collect();
    feeding.sort_by_key(|well| well.winds.len());
    for well in feeding {
        let paid = owed.min(well.points);
        (well.points, owed) = (well.points - paid, owed - paid);
    }
    wells.retain(|well| well.points > 0);
    hold(play, rule::WIND_DECLARE, id, points.saturating_sub(owed), &wells);
}

/// WIND-EXPIRE.
pub(super) fn lapse(play: &mut Play) {
    for id in play.table().wizards.iter().map(|wizard| wizard.id).collect::<Vec<_>>() {
        let Some((unit, wizard)) = play.any_unit(id).zip(play.wizard(id)) else { continue };
        let points =
            wizard.wells.iter().fold(wizard.points, |sum, it| sum.saturating_add(it.points));
        if points > 0 && !unit.is_gone() {
            play.emit(rule::WIND_EXPIRE, What::PointsLapsed { wizard: id, points });
            hold(play, rule::WIND_EXPIRE, id, 0, &[]);
        }
    }
}

//! What is drawn over the table: names, who can act, targets, drafts, ranges, nexi and the ruler.

mod drafts;
mod fanatics;
mod ghost;
mod ground;
pub mod nexi;
mod reach;
mod weaves;

use bevy_egui::egui::{Align2, Color32, Rect, vec2};

use super::TablePainter;
use crate::{
    app::{
        base::{
            Settings,
            theme::{self, BAD, BRASS, GOOD, PARCHMENT, icon},
        },
        input::InputState,
        stage::Stage,
    },
    content::SubPhase,
    rules::{Ask, Battle, Table, Unit, What},
};

const MARCHING: Color32 = Color32::from_rgb(0xFF, 0xB3, 0x47);

/// The deployment zones of a table that is being laid out, and perhaps its nexi.
pub fn zones_and_nexi(painter: &TablePainter, table: &Table, shows_nexi: bool) {
    ground::zones(painter, table);
    if shows_nexi {
        nexi::draw(painter, table, &InputState::default(), true, &mut Vec::new());
    }
}

pub fn draw(
    painter: &TablePainter,
    table: &Table,
    stage: &Stage,
    asking: Option<&Battle>,
    input: &InputState,
    settings: &Settings,
) {
    let ask =
        asking.and_then(|battle| Some(&battle.prompt()?.ask)).filter(|_| !input.is_refereeing());
    if table.status.clock.sub_phase == SubPhase::Deployment {
        ground::zones(painter, table);
    }
    if let Some((Ask::Deploy { site, .. }, unit)) =
        ask.zip(input.selected.and_then(|id| table.any_unit(id)))
    {
        ground::site(painter, table, *site, unit);
    }
    // The chances against each target come first, and other tags give way to them.
    let mut plates = if asking.is_some() { targets(painter, table, input) } else { Vec::new() };
    if settings.shows_nexi || matches!(ask, Some(Ask::Channel { .. })) {
        nexi::draw(painter, table, input, settings.shows_nexi, &mut plates);
    }
    weaves::draw(painter, table);
    fanatics::draw(painter, table);
    if let Some(What::Invoked { unit, target, .. }) = stage.beat.as_ref().map(|it| &it.event.what) {
        drafts::invocation(painter, table, *unit, target.as_slice(), BRASS);
    }
    let moving = stage.beat.as_ref().and_then(|beat| {
        if let What::Moved { unit, .. } = beat.event.what { Some(unit) } else { None }
    });
    for charge in table.status.charges.iter().filter(|charge| Some(charge.unit) != moving) {
        if let Some((unit, target)) = table.unit(charge.unit).zip(table.unit(charge.target)) {
            let face = target.footprint().edge(charge.face).0;
            painter.arrow(
                unit.placement.pose.at.vector(),
                face.at.vector(),
                (2.5, theme::ink(unit.side)),
            );
        }
    }
    let selected =
        input.selected.and_then(|id| table.unit(id)).filter(|unit| Some(unit.id) != moving);
    if let Some(unit) = selected {
        painter.outline(&unit.footprint().grown(0.25), (2.5, PARCHMENT));
    }
    if let Some(unit) = input
        .hovered
        .and_then(|id| table.unit(id))
        .filter(|_| selected.is_none())
        .or(selected)
        .filter(|_| settings.shows_reach)
    {
        reach::draw(painter, table, unit);
    }
    let mut units: Vec<_> = table.bodies().filter(|unit| Some(unit.id) != moving).collect();
    units.sort_by_key(|unit| {
        (!is_noticed(unit, input), !unit.conditions.fleeing, std::cmp::Reverse(unit.points))
    });
    for unit in &units {
        let able = ask.is_some_and(|ask| {
            ask.units().contains(&unit.id) || unit.party().any(|id| ask.wizards().contains(&id))
        });
        if able && input.selected != Some(unit.id) {
            painter.outline(&unit.footprint().grown(0.25), (2.0, BRASS));
        }
    }
    // After every outline, or a neighbour's would strike through a name.
    units.into_iter().for_each(|unit| name(painter, table, unit, input, &mut plates));
    if let Some(battle) = asking {
        drafts::draw(painter, battle, input);
    }
    ground::ruler_or_terrain(painter, table, input);
}

fn is_noticed(unit: &Unit, input: &InputState) -> bool {
    [input.hovered, input.selected].contains(&Some(unit.id))
}

/// `plates` are the tags so far. A name that would cover one is left out.
fn name(
    painter: &TablePainter,
    table: &Table,
    unit: &Unit,
    input: &InputState,
    plates: &mut Vec<Rect>,
) {
    // Names would bury a melee or a ghost, and a lone character's would crowd its neighbours'.
    let moving = input.selected == Some(unit.id) && !input.legs().is_empty();
    if moving
        || ((unit.is_lone() || unit.is_engaged())
            && !is_noticed(unit, input)
            && !unit.conditions.fleeing)
    {
        return;
    }
    let flight =
        if unit.conditions.fleeing { format!(" {} fleeing", icon::WARNING) } else { String::new() };
    let is_under = |ability| table.effects_on(unit).any(|it| it.source.is_an_ability() == ability);
    let charms = [(false, icon::SPARKLE), (true, icon::LIGHTNING)].into_iter();
    let charm: String = charms.filter(|it| is_under(it.0)).map(|it| format!(" {}", it.1)).collect();
    let colour = theme::ink(unit.side).lerp_to_gamma(PARCHMENT, 0.5);
    let at = painter.bounds(&unit.footprint()).center_bottom() + vec2(0.0, 4.0);
    plates.extend(painter.tag_if_clear(
        plates,
        at,
        Align2::CENTER_TOP,
        format!("{}{charm}{flight}", unit.name),
        colour,
    ));
}

/// Returns where its tags are.
fn targets(painter: &TablePainter, table: &Table, input: &InputState) -> Vec<Rect> {
    let mut plates = Vec::new();
    for (unit, offer) in
        input.targets().iter().filter_map(|(id, offer)| Some((table.unit(*id)?, offer)))
    {
        let tray = unit.footprint().grown(0.25);
        let above = painter.bounds(&tray).center_top() - vec2(0.0, 14.0);
        match offer {
            Ok(offer) => {
                painter.outline(&tray, (2.0, GOOD));
                plates.extend(painter.tag_if_clear(
                    &plates,
                    above,
                    Align2::CENTER_BOTTOM,
                    &offer.brief,
                    GOOD,
                ));
            }
            Err(refusal) if input.hovered == Some(unit.id) => {
                let why = &refusal.reason;
                plates.extend(painter.tag_if_clear(&[], above, Align2::CENTER_BOTTOM, why, BAD));
            }
            Err(_) => {}
        }
    }
    plates
}

//! What is drawn over the table: names, who can act, targets, drafts, ranges, nexi and the ruler.

mod charges;
mod drafts;
mod fanatics;
mod ghost;
mod ground;
mod groups;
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
        input::{InputState, subject},
        stage::Stage,
    },
    content::{Phase, SubPhase},
    rules::{Ask, Battle, Refusal, Table, Unit, What},
};

const MARCHING: Color32 = Color32::from_rgb(0xFF, 0xB3, 0x47);

/// The deployment zones of a table that is being laid out, and perhaps its nexi.
pub fn zones_and_nexi(painter: &TablePainter, table: &Table, shows_nexi: bool) {
    ground::zones(painter, table);
    if shows_nexi {
        nexi::draw(painter, table, None, true);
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
    let moving = stage.beat.as_ref().and_then(|beat| {
        if let What::Moved { unit, .. } = beat.event.what { Some(unit) } else { None }
    });
    let selected =
        input.selected.and_then(|id| table.unit(id)).filter(|unit| Some(unit.id) != moving);
    let noticed = selected
        .into_iter()
        .chain(input.draft.as_ref().and_then(subject).and_then(|id| table.unit(id)));
    noticed.for_each(|unit| painter.keep_clear(painter.bounds(&unit.footprint())));
    // Tags give way to those before them, so the most pressing come first.
    if let Some(battle) = asking {
        drafts::draw(painter, battle, input);
        groups::draw(painter, battle, input);
        targets(painter, table, input);
    }
    ground::rulers(painter, &input.rulers);
    results(painter, table, stage);
    // All that is measured from a unit is measured from its ghost, once it has one.
    let outlook = input.appraisal().and_then(|it| it.outlook.as_ref()).filter(|_| asking.is_some());
    let planned = outlook.map_or(*table, |it| it.tableau.table(table.scenario));
    if settings.shows_nexi || matches!(ask, Some(Ask::Channel { .. })) {
        nexi::draw(painter, &planned, input.selected, settings.shows_nexi);
    }
    let measured = selected.map(|unit| unit.id).or(input.hovered).filter(|_| settings.shows_reach);
    if let Some(unit) = measured.and_then(|id| planned.unit(id)) {
        reach::draw(painter, &planned, unit);
    }
    weaves::draw(painter, table);
    fanatics::draw(painter, table);
    if let Some(What::Invoked { unit, target, .. }) = stage.beat.as_ref().map(|it| &it.event.what) {
        drafts::invocation(painter, table, *unit, target.as_slice(), BRASS);
    }
    charges::declared(painter, table, moving, if asking.is_some() { &input.declared } else { &[] });
    let mut units: Vec<_> = table.bodies().filter(|unit| Some(unit.id) != moving).collect();
    units.sort_by_key(|unit| {
        (
            !is_noticed(unit, input),
            !unit.conditions.fleeing,
            unit.is_lone(),
            std::cmp::Reverse(unit.points),
        )
    });
    let figures: Vec<_> = units.iter().map(|unit| painter.bounds(&unit.footprint())).collect();
    for unit in units {
        let able = ask.is_some_and(|ask| {
            ask.units().contains(&unit.id) || unit.party().any(|id| ask.wizards().contains(&id))
        });
        // These differ in shape as well as in colour, as a target's dashes do.
        if input.selected == Some(unit.id) || input.group.contains(&unit.id) {
            painter.outline(&unit.footprint().grown(0.25), (2.5, PARCHMENT));
        } else if able {
            painter.brackets(&unit.footprint().grown(0.3), Color32::WHITE);
        }
        name(painter, table, unit, &figures);
    }
    if let Some(character) = selected.filter(|it| it.company.host.is_some()) {
        painter.outline(&character.footprint().grown(0.25), (2.5, PARCHMENT));
    }
    ground::terrain(painter, table, input);
}

fn is_noticed(unit: &Unit, input: &InputState) -> bool {
    [input.hovered, input.selected].contains(&Some(unit.id))
}

/// `figures` are where the units are on the screen.
fn name(painter: &TablePainter, table: &Table, unit: &Unit, figures: &[Rect]) {
    let emblem = theme::emblem(unit.side);
    let flight =
        if unit.conditions.fleeing { format!(" {} fleeing", icon::WARNING) } else { String::new() };
    let is_under = |ability| table.effects_on(unit).any(|it| it.source.is_an_ability() == ability);
    let charms = [(false, icon::SPARKLE), (true, icon::LIGHTNING)].into_iter();
    let charm: String = charms.filter(|it| is_under(it.0)).map(|it| format!(" {}", it.1)).collect();
    let colour = theme::ink(unit.side).lerp_to_gamma(PARCHMENT, 0.5);
    let tray = painter.bounds(&unit.footprint());
    let below = (tray.center_bottom() + vec2(0.0, 4.0), Align2::CENTER_TOP);
    let above = (tray.center_top() - vec2(0.0, 12.0), Align2::CENTER_BOTTOM);
    let text = format!("{emblem} {}{charm}{flight}", unit.name);
    let is_named = [below, above]
        .into_iter()
        .any(|place| painter.name_clear_of(figures, place, &text, colour));
    if !is_named && (unit.is_lone() || !painter.name(below.0, below.1, &text, colour)) {
        painter.name(below.0, below.1, emblem, colour);
    }
}

fn targets(painter: &TablePainter, table: &Table, input: &InputState) {
    for (unit, offer) in
        input.targets().iter().filter_map(|(id, offer)| Some((table.unit(*id)?, offer)))
    {
        let tray = unit.footprint().grown(0.25);
        let above = painter.bounds(&tray).center_top() - vec2(0.0, 14.0);
        match offer {
            Ok(offer) => {
                painter.dashed_outline(&tray, (3.0, GOOD));
                let text = format!("{} {}", icon::CROSSHAIR, offer.brief);
                painter.tag(above, Align2::CENTER_BOTTOM, text, GOOD);
            }
            Err(refusal) if input.hovered == Some(unit.id) => {
                painter.tag(above, Align2::CENTER_BOTTOM, &refusal.reason, BAD);
                obstacle(painter, refusal);
            }
            Err(_) => {}
        }
    }
}

/// Crosses out whatever a refusal says is in the way.
fn obstacle(painter: &TablePainter, refusal: &Refusal) {
    let Some(shape) = refusal.obstacle.as_deref().map(|it| it.grown(0.2)) else { return };
    let [a, b, c, d] = shape.corners();
    painter.fill(&shape, BAD.gamma_multiply(0.25));
    painter.outline(&shape, (2.5, BAD));
    [[a, c], [b, d]].into_iter().for_each(|stroke| painter.line(stroke, (2.5, BAD)));
}

/// Each combat's totals lie beside it until units move again.
fn results(painter: &TablePainter, table: &Table, stage: &Stage) {
    let now = table.status.clock;
    let age = u16::from(matches!(now.sub_phase.phase(), Phase::Strategy | Phase::Winds));
    let recent = stage.chronicle.entries.iter().rev().map(|entry| &entry.gist);
    for gist in
        recent.take_while(|it| it.clock.turn + age >= now.turn).filter(|it| !it.tallies.is_empty())
    {
        let totals =
            gist.tallies.iter().map(|it| format!("{} {}", theme::emblem(it.side), it.total()));
        let text = format!("{} {}", icon::SWORD, totals.collect::<Vec<_>>().join("  to  "));
        if let Some(at) = gist.place.and_then(|spot| painter.at(spot)) {
            painter.tag(at + vec2(44.0, 0.0), Align2::LEFT_CENTER, text, BRASS);
        }
    }
}

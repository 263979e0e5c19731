//! The controls for setting a unit down and for manoeuvring it.

use bevy_egui::egui::Ui;
use strum::IntoEnumIterator;

use super::{
    alternative,
    theme::{self, icon},
};
use crate::{
    app::input::{InputState, Nudge, Offer},
    content::{HouseRule, RuleId},
    rules::{
        Answer, Battle, Leg, Spacing, Whereabouts,
        movement::{Mover, Pace},
        rule,
    },
};

/// A building further off than this is not worth a button.
const NEARBY: f64 = 8.0;

pub fn frontage(ui: &mut Ui, battle: &Battle, input: &mut InputState) {
    let Some(ghost) = input.ghost(battle).filter(|ghost| ghost.unit.slots() > 1) else { return };
    let by = theme::stepper(
        ui,
        &format!("{} wide", ghost.unit.frontage()),
        ["One file fewer", "One file more"],
    );
    if by != 0 {
        input.nudge(battle, Nudge::Files(by.into()));
    }
}

/// Returns the answer if the unit is held back, or changes its formation.
pub fn deployment(ui: &mut Ui, battle: &Battle, input: &mut InputState) -> Option<Answer> {
    frontage(ui, battle, input);
    let unit = input.selected?;
    let ways =
        [Whereabouts::Scouting, Whereabouts::InAmbush].map(|to| Answer::HoldBack { unit, to });
    let formations = battle.table().any_unit(unit)?.other_formations();
    let adopted = formations.map(|formation| Answer::Adopt { unit, formation });
    ways.into_iter().chain(adopted).filter(|way| battle.check(way).is_ok()).find(|way| {
        let offer = Offer::of(battle, way);
        theme::button(ui, &offer.label).on_hover_text(offer.terms).clicked()
    })
}

/// The selected unit and its characters, each of which can move alone.
pub fn unit_and_characters(ui: &mut Ui, battle: &Battle, input: &mut InputState) {
    let (table, Some(prompt)) = (battle.table(), battle.prompt()) else { return };
    let Some(body) = input.selected.and_then(|id| table.unit(id)).map(|unit| table.body(unit))
    else {
        return;
    };
    let able: Vec<_> = body.party().filter(|id| prompt.ask.units().contains(id)).collect();
    super::pick(ui, battle, input, &able);
}

pub fn manoeuvres(ui: &mut Ui, battle: &Battle, input: &mut InputState) {
    let (table, Some(ask)) = (battle.table(), battle.prompt().map(|it| &it.ask)) else { return };
    let mover = input.selected.filter(|id| ask.units().contains(id)).and_then(|id| table.unit(id));
    let Some((unit, pace)) =
        mover.zip(ask.pace()).filter(|(_, pace)| !matches!(pace, Pace::Rolled(_)))
    else {
        return;
    };
    frontage(ui, battle, input);
    if unit.has_flanks() && !unit.roams() {
        let turns = [
            (-1, icon::ARROW_BEND_UP_LEFT, "Turn left"),
            (2, icon::ARROW_U_DOWN_LEFT, "Turn about"),
            (1, icon::ARROW_BEND_UP_RIGHT, "Turn right"),
        ];
        for (quarters, icon, name) in turns {
            if theme::tool(ui, false, icon, name).clicked() {
                input.nudge(battle, Nudge::Turn(quarters));
            }
        }
        let reforming = matches!(input.legs(), [Leg::Reform { .. }]);
        if pace != Pace::Reform
            && theme::explained(theme::chip(ui, reforming, "Reform instead"), &rule::MOVE_REFORM)
                .clicked()
        {
            input.draft = None;
            if !reforming {
                input.nudge(battle, Nudge::Reform);
            }
        }
        if unit.slots() > 2
            && !unit.is_column()
            && theme::explained(theme::button(ui, "Column"), &RuleId::new("FORM-SHAPE")).clicked()
        {
            input.nudge(battle, Nudge::Column);
        }
    }
    if let Some(ghost) =
        input.ghost(battle).filter(|it| it.unit.skirmishes() && it.unit.slots() > 1)
    {
        for spacing in Spacing::iter() {
            let chip =
                theme::chip(ui, spacing == ghost.unit.formation.spacing, &spacing.to_string());
            if pace != Pace::Reform && theme::explained(chip, &rule::FORM_SKIRMISH).clicked() {
                input.nudge(battle, Nudge::Spread(spacing));
            }
        }
    }
    for leg in Mover::new(&table, unit, pace).errands() {
        let label = match leg {
            Leg::Adopt { formation, .. } => formation.to_string(),
            Leg::Leave(face) => format!("Out by the {}", face.name()),
            Leg::Enter(building) if table.scenario.plays(HouseRule::Garrisons) => {
                let near = table
                    .feature(building)
                    .filter(|it| it.terrain.shape().within(NEARBY, &unit.footprint()));
                let Some(building) = near else { continue };
                format!("Garrison {}", building.terrain.name)
            }
            _ => continue,
        };
        alternative(ui, battle, input, &label, Answer::Move { unit: unit.id, legs: vec![leg] });
    }
}

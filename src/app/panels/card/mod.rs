//! The card of the hovered or selected unit. With neither, it lists the armies.

mod abilities;
mod armies;
mod effects;
mod equipment;
mod profile;

pub use armies::strength;
use bevy_egui::egui::{RichText, ScrollArea, Ui};
pub use effects::at_work;

use super::{Request, Sheet, spells};
use crate::{
    app::{
        base::{
            hotspots,
            theme::{self, BAD, LARGE, SMALL},
        },
        game::Order,
        input::InputState,
    },
    content::{FormationKind, RuleId},
    report::account::Ledger,
    rules::{Battle, Id, Table, Unit},
};

/// It is as tall as what it holds, and scrolls if there is not the room.
pub fn show(
    ui: &mut Ui,
    (table, ledger): (&Table, &Ledger),
    asking: Option<&Battle>,
    input: &mut InputState,
) -> Option<Request> {
    let held = input.selected.and_then(|id| table.any_unit(id));
    let glanced = input
        .hovered
        .filter(|&id| !input.is_dragging() && held.is_none_or(|it| table.body(it).id != id));
    let (mut picked, mut request) = (None, None);
    ScrollArea::vertical().id_salt("card").auto_shrink([false, true]).show(ui, |ui| {
        let unit = glanced.and_then(|id| table.any_unit(id)).or(held);
        picked = match unit {
            Some(unit) => card(ui, table, unit, ledger),
            None => {
                let list = ui.collapsing("The armies", |ui| armies::show(ui, table));
                hotspots::note("The armies", &list.header_response);
                list.body_returned.flatten()
            }
        };
        if let Some(wizard) = unit.and_then(|unit| table.wizard(unit.id))
            && spells::in_brief(ui, table, wizard, asking, input)
        {
            request = Some(Request::Open(Sheet::Book));
        }
        if let Some(release) = effects::show(ui, table, unit, asking) {
            request = Some(Request::Order(Order::Answer(release)));
        }
    });
    match (picked, asking) {
        (Some(id), Some(battle)) => input.select(battle, id),
        (picked, _) => input.selected = picked.or(input.selected),
    }
    request
}

/// Small print, which the manual explains.
fn line(ui: &mut Ui, text: impl Into<RichText>, rule: &'static str) {
    theme::explained(ui.label(text.into().size(SMALL + 0.5)), &RuleId::new(rule));
}

/// Returns a character or a unit that was clicked.
fn card(ui: &mut Ui, table: &Table, unit: &Unit, ledger: &Ledger) -> Option<Id> {
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.label(theme::side_text(unit.side, &unit.name).size(LARGE));
    let points =
        if unit.points > 0 { format!(" · {} points", unit.points) } else { String::new() };
    line(
        ui,
        theme::faded(format!("{} · {}{points}", unit.profile.troop, strength(table, unit))),
        "TYPE-TABLE",
    );
    let exploits = ledger.of(unit.id);
    if exploits.killed + exploits.lost > 0 || exploits.earned > 0.0 {
        let (killed, lost, earned) = (exploits.killed, exploits.lost, exploits.earned);
        line(ui, format!("Has slain {killed} ({earned:.0} points) and lost {lost}"), "GAME-VP");
    }
    for (state, rule) in states(table, unit) {
        line(ui, RichText::new(state).color(BAD), rule);
    }
    super::magic_status::counts(ui, table, unit.id);
    theme::inset().inner_margin(5).show(ui, |ui| profile::show(ui, table, unit));
    order(ui, table, unit);
    abilities::show(ui, table, unit);
    equipment::show(ui, table, unit);
    let company: Vec<_> = unit.party().skip(1).chain(unit.company.host).collect();
    if company.is_empty() {
        return None;
    }
    theme::section(ui, if unit.company.host.is_some() { "With" } else { "Characters" });
    ui.horizontal_wrapped(|ui| {
        company.into_iter().filter(|&id| theme::button(ui, table.name(id)).clicked()).max()
    })
    .inner
}

fn order(ui: &mut Ui, table: &Table, unit: &Unit) {
    let (files, bonus) = (unit.frontage(), table.rank_bonus(unit));
    match unit.formation.kind {
        _ if unit.mustered == 1 => {}
        _ if unit.placement.lodging.is_some() => {}
        FormationKind::Skirmish => {
            line(ui, "Skirmishers: they move and see in every direction", "FORM-SKIRMISH")
        }
        _ if unit.is_column() => {
            line(ui, format!("Marching column, {files} wide · no rank bonus"), "FORM-SHAPE")
        }
        FormationKind::Lance => line(ui, format!("Lance · rank bonus +{bonus}"), "FORM-LANCE"),
        FormationKind::OpenOrder => {
            line(ui, format!("Open order, {files} wide · rank bonus +{bonus}"), "FORM-OPEN")
        }
        FormationKind::CloseOrder => {
            line(ui, format!("Close order, {files} wide · rank bonus +{bonus}"), "FORM-CLOSE")
        }
    }
    let nerve = table.nerve(unit);
    if unit.is_on_table() && nerve.needs() > table.own_nerve(unit).needs() {
        line(ui, format!("Tests on {}: {}", nerve.needs(), nerve.basis), "TEST-LD");
    }
}

/// What is unusual about a unit just now, each with its rule.
fn states(table: &Table, unit: &Unit) -> impl Iterator<Item = (String, &'static str)> {
    let (body, conditions) = (table.body(unit), &unit.conditions);
    let jammed = conditions.jammed_until > 0 && table.status.clock.round <= conditions.jammed_until;
    let plain = [
        (unit.conditions.fleeing, "Fleeing", "FLEE-MOVE"),
        (body.is_engaged(), "In combat", "COMBAT-WHO"),
        (
            unit.is_on_table() && !unit.profile.character && table.is_disrupted(unit),
            "Disrupted",
            "FORM-DISRUPT",
        ),
        (
            unit.conditions.must_charge && !unit.conditions.declared_charge,
            "Must charge",
            "CHARGE-DECLARE",
        ),
        (unit.conditions.marched, "Marched", "MOVE-MARCH"),
        (unit.conditions.afraid, "Afraid", "SR-FEAR"),
        (conditions.stupefied, "In a stupor", "SR-STUPIDITY"),
        (conditions.hides_from.is_some(), "Hiding from a challenge", "CHALLENGE-ISSUE"),
        (conditions.perched, "Stranded on a height", "MISCAST-32"),
        (conditions.rolls_average, "Its next roll is the average", "MISCAST-42"),
        (unit.image_of.is_some(), "A mirror image", "MISCAST-45"),
        (jammed, "Jammed", "WM-MISFIRE"),
    ];
    let building = body.placement.lodging.and_then(|it| table.feature(it.building));
    let named = [
        building.map(|it| (format!("Holding {}", it.terrain.name), "TERR-BUILDING")),
        table
            .status
            .rival(unit.id)
            .map(|it| (format!("In a challenge with {}", table.hero_name(it)), "CHALLENGE-FIGHT")),
    ];
    let present =
        plain.into_iter().filter(|state| state.0).map(|(_, state, rule)| (state.to_owned(), rule));
    let present = present.chain(named.into_iter().flatten()).filter(|_| !unit.is_gone());
    armies::absence(unit).map(|(state, rule)| (state.to_owned(), rule)).into_iter().chain(present)
}

//! The sheet on which a battle is set up.

use bevy_egui::egui::{self, Align, Layout, RichText, ScrollArea, Ui};
use strum::IntoEnumIterator;

use super::{Change, Plan};
use crate::{
    app::{
        base::theme::{self, BAD, BRASS, GAP, TITLE, chips, icon},
        panels::{form, options},
        screens::importing::offer_upgrade,
    },
    computer::Player,
    content::{Era, Force, MagicSystem, RuleId, Seat, Side, Terms, words},
};

#[derive(Clone, Copy, Default, PartialEq, strum::Display, strum::EnumIter)]
pub enum Page {
    #[default]
    Battle,
    Options,
}

#[derive(Debug, PartialEq)]
pub enum Intent {
    Change(Change),
    /// A list for this side.
    Import(Side),
    Upgrade(Side),
    Begin,
    Back,
}

pub fn show(ui: &mut Ui, plan: &Plan, page: &mut Page) -> Option<Intent> {
    ui.horizontal(|ui| {
        ui.label(RichText::new("New battle").size(TITLE).color(BRASS));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for other in Page::iter().rev() {
                if theme::chip(ui, *page == other, &other.to_string()).clicked() {
                    *page = other;
                }
            }
        });
    });
    let foot = egui::Panel::bottom("begin")
        .frame(egui::Frame::NONE)
        .show_separator_line(false)
        .resizable(false);
    let leaving = foot.show(ui, |ui| {
        ui.add_space(GAP);
        let buttons = ui.horizontal(|ui| {
            let begin = theme::action(ui, Some(BRASS), "Begin the battle", "");
            let begin = begin
                .on_hover_text("It takes the place of the last battle under Continue.")
                .clicked();
            let back = theme::action(ui, None, "Back", "").clicked();
            begin.then_some(Intent::Begin).or(back.then_some(Intent::Back))
        });
        buttons.inner
    });
    let asked = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match page {
        Page::Battle => battle(ui, plan),
        Page::Options => {
            options::show(ui, &plan.scenario.terms).map(Change::HouseRule).map(Intent::Change)
        }
    });
    leaving.inner.or(asked.inner)
}

fn battle(ui: &mut Ui, plan: &Plan) -> Option<Intent> {
    let (scenario, terms) = (&plan.scenario, &plan.scenario.terms);
    theme::section(ui, "Scenario");
    let names = plan.scenarios.iter().map(|it| it.name.clone()).zip(0..);
    let mut change = theme::list(ui, "Scenario", &scenario.name, names).map(Change::Scenario);
    let (width, depth) = terms.table;
    ui.label(theme::faded(format!(
        "{} The table is {width}\" by {depth}\".",
        scenario.description
    )));
    let asked = armies(ui, plan);
    ui.add_space(GAP / 2.0);
    theme::explained(
        ui.label(theme::side_text(Side::Neutral, "Daemons, if any come")),
        &RuleId::new("MISCAST-VEIL-TURN"),
    );
    let seats = [
        (Seat::Taken(Player::Quick), "The computer"),
        (Seat::Taken(Player::Human), "A third person"),
        (Seat::Shared, "Both players"),
    ];
    change = chips(ui, plan.seats[Side::Neutral], seats)
        .map(|seat| Change::Seat(Side::Neutral, seat))
        .or(change);

    change = magic(ui, terms).or(change);
    if terms.opening.is_none() {
        theme::section(ui, "Terrain");
        change =
            chips(ui, plan.lays_terrain, [(false, "The scenario's"), (true, "Placed in turns")])
                .map(Change::LaysTerrain)
                .or(change);
        theme::section(ui, "Deployment");
        change = chips(ui, plan.ready, [(false, "Unit by unit"), (true, "Ready deployed")])
            .map(Change::Ready)
            .or(change);
    }
    asked.or(change.map(Intent::Change))
}

fn armies(ui: &mut Ui, plan: &Plan) -> Option<Intent> {
    let [red, blue] = Side::PLAYERS.map(|side| camp(ui, plan, side));
    let mut asked = red.or(blue);
    if plan.fielded == [None, None] {
        ui.label(theme::faded("To play your own list, paste it or drop its file here."));
    } else if theme::button(ui, "Use the scenario's armies").clicked() {
        asked = Some(Intent::Change(Change::OwnArmies));
    }
    let (red, blue) = (plan.scenario.red.points(), plan.scenario.blue.points());
    if red.abs_diff(blue) * 10 > red.max(blue) {
        let larger = if red > blue { Side::Red } else { Side::Blue };
        form::warning(ui, format!("{larger} has {} points more.", red.abs_diff(blue)));
    }
    if !plan.scenario.has_room() {
        ui.label(theme::faded("The table is small for armies of this size.").color(BAD));
    }
    if plan.packless > 0 {
        let files = words::count(plan.packless, "army file");
        form::warning(ui, format!("The old-world pack is off, which leaves out {files}."));
    }
    asked
}

/// Returns the system that was picked.
pub fn systems(ui: &mut Ui, label: &str, chosen: MagicSystem) -> Option<MagicSystem> {
    let all = MagicSystem::iter().map(|system| (system.name().to_owned(), system));
    theme::list(ui, label, chosen.name(), all)
}

fn magic(ui: &mut Ui, terms: &Terms) -> Option<Change> {
    theme::section(ui, "Magic");
    let change = systems(ui, "System of magic", terms.magic).map(Change::Magic);
    let eras = Era::iter().map(|era| (era, era.to_string()));
    let era = if terms.magic.channels() { chips(ui, terms.era, eras) } else { None };
    let summary = terms.magic.summary(terms);
    theme::explained(ui.label(theme::faded(summary.text)), &summary.rule);
    change.or(era.map(Change::Era))
}

fn camp(ui: &mut Ui, plan: &Plan, side: Side) -> Option<Intent> {
    // The points come first, since a long name is cut short.
    let title = |force: &Force| format!("{} pts · {}", force.points(), force.name);
    ui.add_space(GAP / 2.0);
    let army = ui.horizontal(|ui| {
        ui.add_sized([52.0, 24.0], egui::Label::new(theme::side_text(side, side)));
        let armies = plan.armies.iter().map(|(_, force)| title(force)).zip(0..);
        let shown = plan.scenario.force(side).map(title)?;
        let row = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let import = format!("Import a list for {side}");
            let import = theme::tool(ui, false, icon::CLIPBOARD_TEXT, &import).clicked();
            let picked = theme::list(ui, &format!("{side} army"), &shown, armies);
            let picked = picked.map(|nth| Intent::Change(Change::Army(side, nth)));
            picked.or(import.then_some(Intent::Import(side)))
        });
        row.inner
    });
    let players = [
        (Player::Human, "Person"),
        (Player::Quick, "Computer"),
        (Player::Strong, "Strong"),
        (Player::Random, "Random"),
    ];
    let seat =
        chips(ui, plan.seats[side], players.map(|(player, name)| (Seat::Taken(player), name)));
    let label = format!("Upgrade {side}'s army");
    let upgrade = plan.upgrade_for(side).filter(|(_, it)| offer_upgrade(ui, it, &label));
    let seat = seat.map(|seat| Intent::Change(Change::Seat(side, seat)));
    army.inner.or(seat).or(upgrade.map(|_| Intent::Upgrade(side)))
}

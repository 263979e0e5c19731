//! The sheet on which a battle is set up.

use bevy_egui::egui::{self, Align, Layout, RichText, ScrollArea, Ui};
use strum::IntoEnumIterator;

use super::{Change, Plan};
use crate::{
    app::{
        base::theme::{self, BAD, BRASS, GAP, TITLE, chips},
        panels::options,
    },
    computer::Player,
    content::{Era, Force, MagicSystem, RuleId, Seat, Side, Terms},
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
    let change = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match page {
        Page::Battle => battle(ui, plan),
        Page::Options => options::show(ui, &plan.scenario.terms).map(Change::HouseRule),
    });
    leaving.inner.or(change.inner.map(Intent::Change))
}

fn battle(ui: &mut Ui, plan: &Plan) -> Option<Change> {
    let (scenario, terms) = (&plan.scenario, &plan.scenario.terms);
    theme::section(ui, "Scenario");
    let names = plan.scenarios.iter().map(|it| it.name.clone()).zip(0..);
    let mut change = theme::list(ui, "Scenario", &scenario.name, names).map(Change::Scenario);
    let (width, depth) = terms.table;
    ui.label(theme::faded(format!(
        "{} The table is {width}\" by {depth}\".",
        scenario.description
    )));
    for side in Side::PLAYERS {
        change = camp(ui, plan, side).or(change);
    }
    if !scenario.has_room() {
        ui.label(theme::faded("The table is small for armies of this size.").color(BAD));
    }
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
    change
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

fn camp(ui: &mut Ui, plan: &Plan, side: Side) -> Option<Change> {
    let title = |force: &Force| format!("{}, {} points", force.name, force.points());
    ui.add_space(GAP / 2.0);
    let army = ui.horizontal(|ui| {
        ui.add_sized([52.0, 24.0], egui::Label::new(theme::side_text(side, side)));
        let armies = plan.armies.iter().map(|(_, force)| title(force)).zip(0..);
        theme::list(ui, &format!("{side} army"), &plan.scenario.force(side).map(title)?, armies)
    });
    let players = [
        (Player::Human, "Person"),
        (Player::Quick, "Computer"),
        (Player::Strong, "Strong"),
        (Player::Random, "Random"),
    ];
    let seat =
        chips(ui, plan.seats[side], players.map(|(player, name)| (Seat::Taken(player), name)));
    army.inner.map(|nth| Change::Army(side, nth)).or(seat.map(|seat| Change::Seat(side, seat)))
}

#[cfg(test)]
mod tests {
    use egui_kittest::{Harness, kittest::Queryable};

    use super::*;
    use crate::content::{Editable, HouseRule, Library};

    /// The plan after a click on each of these labels.
    fn planned(labels: &[&str]) -> Plan {
        let sheet = |ui: &mut Ui, (plan, page): &mut (Plan, Page)| {
            if let Some(Intent::Change(change)) = show(ui, plan, page) {
                plan.make(change).unwrap();
            }
        };
        let plan =
            Plan::gather(&Default::default(), tempfile::tempdir().unwrap().path(), None).unwrap().0;
        let mut harness = Harness::builder()
            .with_size([380.0, 900.0])
            .build_ui_state(sheet, (plan, Page::Battle));
        for label in labels {
            harness.get_all_by_label_contains(label).last().unwrap().click();
            harness.run();
        }
        harness.into_state().0
    }

    #[test]
    fn any_army_can_take_either_side_and_the_scenarios_own_comes_back_with_its_deployment() {
        let usual = planned(&[]).scenario;
        let changed = planned(&["Red army", &usual.blue.name]).scenario;
        assert_eq!(changed.red.name, usual.blue.name);
        assert!(changed.red.units.iter().all(|unit| unit.post.is_none()));
        assert_eq!(
            planned(&["Red army", &usual.blue.name, "Red army", &usual.red.name]).scenario.red,
            usual.red
        );
    }

    #[test]
    fn a_players_changed_copy_of_the_scenarios_army_is_not_mistaken_for_it() {
        let (home, library) = (tempfile::tempdir().unwrap(), Library::default());
        let mut army = library.army_file("marchlands-patrol").unwrap();
        army.units.truncate(army.units.len() - 1);
        let folder = home.path().join("armies");
        std::fs::create_dir(&folder).unwrap();
        std::fs::write(folder.join("mine.ron"), army.written(&folder).unwrap()).unwrap();
        let mut plan = Plan::gather(&library, home.path(), None).unwrap().0;
        assert_eq!(plan.scenario.red.name, army.name);
        let mine = plan.armies.iter().position(|(name, _)| name.ends_with("mine.ron")).unwrap();
        plan.make(Change::Army(Side::Red, mine)).unwrap();
        assert_eq!(plan.scenario.red.units.len(), army.units.len());
    }

    #[test]
    fn the_settings_of_one_option_exclude_each_other() {
        let plan = planned(&["Options", "Is safe", "Does nothing", "Is rolled again"]);
        assert_eq!(
            plan.scenario.terms.house_rules,
            [HouseRule::SafeForce, HouseRule::RerolledHindrance]
        );
    }

    #[test]
    fn another_system_of_magic_can_be_chosen() {
        let plan = planned(&["System of magic", "By the book"]);
        assert_eq!(plan.scenario.terms.magic, MagicSystem::Book);
    }

    #[test]
    fn the_daemons_can_be_given_to_both_players() {
        assert_eq!(planned(&["Both players"]).seats[Side::Neutral], Seat::Shared);
    }
}

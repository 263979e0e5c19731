//! The Odds screen: exact chances, plotted. It opens over the menu or a battle.

mod chart;
mod magic;
mod melee;
#[cfg(test)]
mod tests;
mod wounds;

use std::ops::RangeInclusive;

use bevy::prelude::{App, IntoScheduleConfigs, Local, Res, Result};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, ScrollArea, Ui},
};
use strum::IntoEnumIterator;

use super::{
    Layer,
    theme::{self, GAP},
};
use crate::{app::game::Game, content::Scenario};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.in_set(Layer::Dialogs));
}

#[derive(Clone, Default)]
struct Request;

pub fn open(context: &egui::Context) {
    context.data_mut(|data| data.insert_temp(egui::Id::NULL, Request));
}

#[derive(Clone, Copy, Default, PartialEq, strum::Display, strum::EnumIter)]
enum Tab {
    #[default]
    Casting,
    Channelling,
    Wounds,
    Charges,
    #[strum(to_string = "Break tests")]
    BreakTests,
}

/// A question with terms to set and an answer to plot.
trait Page {
    fn terms(&mut self, ui: &mut Ui);
    fn answer(&mut self, ui: &mut Ui);
}

#[derive(Default)]
struct Reckoner {
    is_open: bool,
    tab: Tab,
    casting: magic::Casting,
    channelling: magic::Channelling,
    wounds: wounds::Wounds,
    charge: melee::Charge,
    break_test: melee::BreakTest,
}

fn show(mut contexts: EguiContexts, game: Option<Res<Game>>, mut it: Local<Reckoner>) -> Result {
    it.show(contexts.ctx_mut()?, game.as_ref().map(|game| &**game.battle().scenario()));
    Ok(())
}

impl Reckoner {
    fn show(&mut self, context: &egui::Context, battle: Option<&Scenario>) {
        if context.data_mut(|data| data.remove_temp::<Request>(egui::Id::NULL)).is_some() {
            self.is_open = true;
            self.wounds.muster(battle);
        }
        if !self.is_open {
            return;
        }
        let (_, closed) = theme::sheet(context, "Odds", 1080.0, |ui| {
            ui.set_height((context.content_rect().height() - 150.0).min(620.0));
            let tabs = Tab::iter().map(|tab| (tab, tab.to_string()));
            self.tab = theme::chips(ui, self.tab, tabs).unwrap_or(self.tab);
            ui.add_space(GAP);
            let page: &mut dyn Page = match self.tab {
                Tab::Casting => &mut self.casting,
                Tab::Channelling => &mut self.channelling,
                Tab::Wounds => &mut self.wounds,
                Tab::Charges => &mut self.charge,
                Tab::BreakTests => &mut self.break_test,
            };
            let margin = egui::Margin { right: 16, ..Default::default() };
            let terms = egui::Panel::left("terms").frame(egui::Frame::NONE.inner_margin(margin));
            terms.exact_size(290.0).resizable(false).show(ui, |ui| {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| page.terms(ui));
            });
            let margin = egui::Margin { left: 16, ..Default::default() };
            egui::Frame::NONE.inner_margin(margin).show(ui, |ui| page.answer(ui));
        });
        self.is_open = !closed;
    }
}

/// A named number between a minus and a plus, which is held within its range.
fn dial(ui: &mut Ui, name: &str, value: &mut u16, range: RangeInclusive<u16>) {
    let by = ui.horizontal(|ui| {
        ui.allocate_ui_with_layout([170.0, 24.0].into(), *ui.layout(), |ui| {
            ui.set_width(170.0);
            ui.label(name);
        });
        theme::stepper(
            ui,
            &format!("{value:\u{2007}>2}"),
            [&format!("Less {name}"), &format!("More {name}")],
        )
    });
    *value = value.saturating_add_signed(by.inner.into()).clamp(*range.start(), *range.end());
}

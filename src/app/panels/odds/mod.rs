//! The Odds screen: exact chances, plotted. It opens over the menu or a battle.

mod chart;
mod magic;
mod melee;
#[cfg(test)]
mod tests;
mod wounds;

use std::ops::RangeInclusive;

use bevy_egui::egui::{self, ScrollArea, Ui};
use strum::IntoEnumIterator;

use crate::{
    app::base::theme::{self, GAP},
    content::Scenario,
};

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
pub struct OddsDialog {
    is_open: bool,
    tab: Tab,
    casting: magic::Casting,
    channelling: magic::Channelling,
    wounds: wounds::Wounds,
    charge: melee::Charge,
    break_test: melee::BreakTest,
}

impl OddsDialog {
    /// The armies of the battle in play, if any, are offered first.
    pub fn open(&mut self, battle: Option<&Scenario>) {
        self.is_open = true;
        self.wounds.muster(battle);
    }

    pub fn show(&mut self, context: &egui::Context) {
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

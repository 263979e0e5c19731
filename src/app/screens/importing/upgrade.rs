//! The offer to automate what an army of an earlier import has only as reminders.

use bevy_egui::egui::{RichText, Ui};

use crate::{
    app::base::theme::{self, SMALL},
    content::words::listed,
    import::upgrade::Upgrade,
};

/// Returns whether it was accepted.
pub fn offer_upgrade(ui: &mut Ui, upgrade: &Upgrade, label: &str) -> bool {
    let offer = theme::inset().show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(RichText::new(format!("{}.", upgrade.offer())).size(SMALL));
        let names: Vec<_> = upgrade.replaced.keys().collect();
        theme::chip(ui, true, label).on_hover_text(listed(&names)).clicked()
    });
    offer.inner
}

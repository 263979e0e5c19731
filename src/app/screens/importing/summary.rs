//! What an import came to, for the player to look over.

use bevy_egui::egui::{RichText, ScrollArea, Ui};

use crate::{
    app::base::theme::{self, BAD, BRASS, LARGE, SMALL, icon},
    import::Import,
};

pub fn show(ui: &mut Ui, import: &Import, height: f32) {
    ui.label(RichText::new(import.headline()).size(LARGE).color(BRASS));
    if let Some(mismatch) = &import.discrepancy {
        ui.label(RichText::new(format!("{} {mismatch}", icon::WARNING)).color(BAD));
    }
    ui.label(theme::faded(format!("Read as {}.", import.format)));
    let area = ScrollArea::vertical().id_salt(import.headline());
    area.max_height(height).min_scrolled_height(height).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal_wrapped(|ui| {
            for unit in &import.force.units {
                let line = format!("{} {} · {}", unit.entry.models, unit.name(), unit.points());
                theme::tag(ui, RichText::new(line).size(SMALL));
            }
        });
        for (title, items) in import.summary().into_iter().skip(import.discrepancy.iter().count()) {
            theme::section(ui, &format!("{title} ({})", items.len()));
            items.into_iter().for_each(|item| _ = ui.label(RichText::new(item).size(SMALL)));
        }
    });
}

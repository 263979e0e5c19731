//! The panels round the table. Each is a plain function from what it shows to what was asked for.

mod battle;
pub(super) mod canvas;
mod card;
pub(super) mod chalk;
mod chords;
mod controls;
mod decision;
pub(super) mod files;
pub(super) mod keys;
mod lab;
mod ledger;
pub(super) mod log;
mod luck;
pub(super) mod marks;
pub(super) mod menu;
mod odds;
mod pause;
mod pointer;
pub(super) mod proclamation;
mod referee;
mod result;
pub(super) mod rulebook;
pub(super) mod set_up;
mod settings;
mod spells;
mod suggestion;
#[cfg(test)]
mod tests;
pub(super) mod theme;
mod top_bar;
mod unspent;

use std::fmt::Display;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
pub use settings::{Settings, Speed};

use super::{Screen, game::Game, hand::Hand};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notice>()
        .init_resource::<Hand>()
        .add_plugins((canvas::plugin, menu::plugin, set_up::plugin, files::plugin))
        .add_plugins((
            chords::plugin,
            settings::plugin,
            rulebook::plugin,
            odds::plugin,
            lab::plugin,
        ))
        .configure_sets(
            EguiPrimaryContextPass,
            (Layer::Theme, Layer::Screen, Layer::Dialogs).chain(),
        )
        .add_systems(
            EguiPrimaryContextPass,
            (
                theme::apply.in_set(Layer::Theme),
                battle::show
                    .in_set(Layer::Screen)
                    .run_if(in_state(Screen::Battle))
                    .run_if(resource_exists::<Game>),
                show_notice.in_set(Layer::Dialogs),
            ),
        );
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Layer {
    Theme,
    Screen,
    Dialogs,
}

/// Messages that wait to be read, in order: each a title and a text.
#[derive(Resource, Default)]
pub struct Notice(Vec<(&'static str, String)>);

impl Notice {
    /// It replaces an unread one of the same title.
    pub fn show(&mut self, title: &'static str, text: impl Display) {
        self.withdraw(title);
        self.0.push((title, text.to_string()));
    }

    /// Adds to a notice of this title that has yet to be dismissed.
    pub fn add(&mut self, title: &'static str, text: impl Display) {
        match self.0.iter_mut().find(|(shown, _)| *shown == title) {
            Some((_, earlier)) => *earlier = format!("{earlier}\n\n{text}"),
            None => self.show(title, text),
        }
    }

    pub fn withdraw(&mut self, title: &str) {
        self.0.retain(|(shown, _)| *shown != title);
    }
}

fn show_notice(mut contexts: EguiContexts, mut notice: ResMut<Notice>) -> Result {
    let Some((title, text)) = notice.0.first() else { return Ok(()) };
    let modal =
        egui::Modal::new("notice".into()).frame(theme::dialog()).show(contexts.ctx_mut()?, |ui| {
            ui.set_width(440.0);
            ui.heading(*title);
            ui.label(text);
            ui.add_space(theme::GAP);
            theme::button(ui, "OK").clicked()
                || ui.input(|input| input.key_pressed(egui::Key::Enter))
        });
    if modal.inner || modal.should_close() {
        notice.0.remove(0);
    }
    Ok(())
}

/// The whole screen, for panels to be cut from.
pub(super) fn screen(context: &egui::Context) -> egui::Ui {
    let whole = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(context.viewport_rect());
    egui::Ui::new(context.clone(), "screen".into(), whole)
}

/// A part of the screen in logical pixels, which are larger than points when text is scaled up.
pub(super) fn in_pixels(context: &egui::Context, area: egui::Rect) -> Rect {
    let area = area * context.zoom_factor();
    Rect::new(area.left(), area.top(), area.right(), area.bottom())
}

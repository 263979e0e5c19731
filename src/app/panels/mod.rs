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
mod notice;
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

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
pub use notice::Notice;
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
                notice::show.in_set(Layer::Dialogs),
            ),
        );
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Layer {
    Theme,
    Screen,
    Dialogs,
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

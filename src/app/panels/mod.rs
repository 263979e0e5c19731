//! The panels round the table. Each is a plain function from what it shows to what was asked for.

mod battle;
mod card;
mod chalk;
mod controls;
mod decision;
mod files;
mod keys;
mod log;
mod marks;
mod menu;
mod pause;
mod pointer;
mod proclamation;
mod referee;
mod result;
mod set_up;
mod spells;
#[cfg(test)]
mod tests;
mod theme;
mod top_bar;

use std::fmt::Display;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};

use super::{Screen, game::Game, hand::Hand};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((EguiPlugin::default(), menu::plugin, set_up::plugin, files::plugin))
        .init_resource::<Settings>()
        .init_resource::<Notice>()
        .init_resource::<Hand>()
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
enum Layer {
    Theme,
    Screen,
    Dialogs,
}

#[derive(Resource, Default)]
pub struct Settings {
    pub speed: Speed,
    /// Weapons, targets and the order of combats take their usual answers.
    pub skips_small_choices: bool,
    card_folded: bool,
    log_folded: bool,
    shows_reach: bool,
    shows_nexi: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumIter)]
pub enum Speed {
    #[default]
    #[strum(to_string = "1×")]
    Normal,
    #[strum(to_string = "2×")]
    Double,
    #[strum(to_string = "4×")]
    Quadruple,
    Instant,
}

impl Speed {
    pub fn factor(self) -> Option<f32> {
        [Some(1.0), Some(2.0), Some(4.0), None][self as usize]
    }
}

/// A message that waits to be read: a title and a text.
#[derive(Resource, Default)]
pub struct Notice(Option<(&'static str, String)>);

impl Notice {
    pub fn show(&mut self, title: &'static str, text: impl Display) {
        self.0 = Some((title, text.to_string()));
    }
}

fn show_notice(mut contexts: EguiContexts, mut notice: ResMut<Notice>) -> Result {
    let Some((title, text)) = &notice.0 else { return Ok(()) };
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
        notice.0 = None;
    }
    Ok(())
}

/// The whole screen, for panels to be cut from.
fn screen(context: &egui::Context) -> egui::Ui {
    let whole = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(context.viewport_rect());
    egui::Ui::new(context.clone(), "screen".into(), whole)
}

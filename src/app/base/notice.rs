//! Messages that the player must dismiss.

use std::fmt::Display;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

use super::{UiSystems, theme};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notice>()
        .add_systems(EguiPrimaryContextPass, show.in_set(UiSystems::Dialogs));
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

fn show(mut contexts: EguiContexts, mut notice: ResMut<Notice>) -> Result {
    dialog(contexts.ctx_mut()?, &mut notice);
    Ok(())
}

fn dialog(context: &egui::Context, notice: &mut Notice) {
    let Some((title, text)) = notice.0.first() else { return };
    let modal = egui::Modal::new("notice".into()).frame(theme::dialog()).show(context, |ui| {
        ui.set_width(440.0);
        ui.heading(*title);
        ui.label(text);
        ui.add_space(theme::GAP);
        theme::button(ui, "OK").clicked() || ui.input(|input| input.key_pressed(egui::Key::Enter))
    });
    if modal.inner || modal.should_close() {
        notice.0.remove(0);
    }
}

#[cfg(test)]
mod tests {
    use egui_kittest::{Harness, kittest::Queryable};

    use super::*;

    #[test]
    fn a_later_notice_waits_until_the_earlier_has_been_read() {
        let mut notice = Notice::default();
        notice.show("Settings", "unreadable");
        notice.show("Pack", "misspelt");
        let mut screen = Harness::new_ui_state(|ui, notice| dialog(ui.ctx(), notice), notice);
        for text in ["unreadable", "misspelt"] {
            screen.get_by_label(text);
            screen.get_by_label("OK").click_accesskit();
            screen.run();
        }
        assert!(screen.query_by_label("OK").is_none());
    }
}

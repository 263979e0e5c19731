//! Writing a caption or pinning a view, during a battle or in its replay.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
use bevy_panorbit_camera::PanOrbitCamera;

use crate::{
    app::{
        base::{
            Notice, UiSystems,
            theme::{self, BRASS, GAP},
        },
        game::Game,
        screens::{
            film::{self, Playback},
            messages::OpenCaption,
            replay::Replay,
        },
        stage::Stage,
    },
    record::{Caption, Record, RecordError, Vantage},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.in_set(UiSystems::Dialogs));
}

struct Draft {
    caption: Caption,
    /// The camera's view, as the draft was begun.
    seen: Vantage,
    exists: bool,
}

/// The battle on the table, whether it is being watched or played.
#[derive(SystemParam)]
struct Captioned<'w> {
    game: Option<ResMut<'w, Game>>,
    replay: Option<ResMut<'w, Replay>>,
    playback: Option<ResMut<'w, Playback>>,
}

impl Captioned<'_> {
    fn record(&self) -> Option<&Record> {
        let watched = self.replay.as_ref().map(|replay| &replay.record);
        watched.or(self.game.as_ref().map(|game| game.played.record()))
    }

    fn keep(&mut self, caption: Caption) -> Result<(), RecordError> {
        if let Some((replay, playback)) = self.replay.as_mut().zip(self.playback.as_mut()) {
            replay.caption(caption, playback)?;
        } else if let Some(game) = &mut self.game {
            game.caption(caption);
        }
        Ok(())
    }
}

fn show(
    mut contexts: EguiContexts,
    mut requests: MessageReader<OpenCaption>,
    mut battle: Captioned,
    stage: Res<Stage>,
    camera: Single<&PanOrbitCamera>,
    mut notice: ResMut<Notice>,
    mut open: Local<Option<Draft>>,
) -> Result {
    let is_asked = requests.read().count() > 0;
    if let Some(record) = battle.record().filter(|_| is_asked) {
        // It opens on the next frame, or the key that asked for it would be typed into it.
        *open = Some(Draft::new(record, &stage, film::vantage(&camera)));
        return Ok(());
    }
    let Some(draft) = open.as_mut() else { return Ok(()) };
    let modal = egui::Modal::new("caption".into()).frame(theme::dialog());
    let place = egui::Modal::default_area("caption".into())
        .anchor(egui::Align2::CENTER_BOTTOM, [0.0, -GAP]);
    // The view that may be pinned is left in plain sight.
    let modal = modal.area(place).backdrop_color(egui::Color32::TRANSPARENT);
    let shown = modal.show(contexts.ctx_mut()?, |ui| draft.show(ui));
    let Some(keeps) = shown.inner.or(shown.should_close().then_some(false)) else { return Ok(()) };
    let Some(Draft { caption, .. }) = open.take().filter(|_| keeps) else { return Ok(()) };
    if let Err(error) = battle.keep(caption) {
        notice.show("The caption could not be saved", error);
    }
    Ok(())
}

impl Draft {
    /// For the moment that the stage shows, which may be behind the battle.
    fn new(record: &Record, stage: &Stage, seen: Vantage) -> Self {
        let unseen = stage.upcoming().count() + usize::from(stage.beat.is_some());
        let after = record.events().count().saturating_sub(unseen);
        let old = record.captions().iter().find(|caption| caption.after == after);
        Self {
            caption: old.cloned().unwrap_or(Caption { after, ..default() }),
            seen,
            exists: old.is_some(),
        }
    }

    /// Returns whether to keep it, once that is decided.
    fn show(&mut self, ui: &mut egui::Ui) -> Option<bool> {
        ui.set_width(560.0);
        let field = egui::TextEdit::singleline(&mut self.caption.text)
            .hint_text("What is there to say of this moment?")
            .char_limit(Caption::MOST_LETTERS)
            .desired_width(f32::INFINITY);
        let field = theme::field(ui, "Caption", field);
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        if !entered && ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        ui.label(theme::faded(
            "It is kept in the battle file, and shown in the replay, the page and the film.",
        ));
        ui.add_space(GAP);
        let buttons = ui.horizontal(|ui| {
            if theme::action(ui, Some(BRASS), "Keep", "").clicked() || entered {
                return Some(true);
            }
            if theme::action(ui, None, "Cancel", "").clicked() {
                return Some(false);
            }
            if self.exists && theme::action(ui, None, "Remove", "").clicked() {
                self.caption = Caption { after: self.caption.after, ..default() };
                return Some(true);
            }
            ui.add_space(GAP);
            if theme::chip(ui, self.caption.view.is_some(), "Pin this view").clicked() {
                self.caption.view = self.caption.view.xor(Some(self.seen));
            }
            None
        });
        buttons.inner
    }
}

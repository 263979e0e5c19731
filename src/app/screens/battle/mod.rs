//! The battle screen. Its panels are drawn in turn, and then what they have asked for is done.

mod camera;
mod edges;
mod requests;
mod table;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

use super::Screen;
use crate::{
    app::{
        base::UiSystems,
        game::{Game, GameOpened, GameSystems},
        input::InputState,
        panels::{Request, Sheet},
        stage::Stage,
    },
    report::story::{Entry, Kind},
    rules::{Battle, Table},
};

pub(super) fn plugin(app: &mut App) {
    let each_frame = (
        begin_frame,
        edges::top_bar,
        edges::decision_bar,
        edges::referees_desk,
        edges::column,
        table::point_and_mark,
        table::cards,
        requests::sheet_or_keys,
        requests::carry_out,
        table::review,
        table::skip_animations,
    );
    app.init_resource::<Layout>()
        .init_resource::<Sheet>()
        .add_message::<Request>()
        .add_plugins(camera::plugin)
        .configure_sets(Update, GameSystems::Play.run_if(in_state(Screen::Battle)))
        .add_systems(Update, enter.run_if(on_message::<GameOpened>).after(GameSystems::Open))
        .add_systems(OnExit(Screen::Battle), |mut commands: Commands| {
            commands.remove_resource::<Game>()
        })
        .add_systems(
            EguiPrimaryContextPass,
            each_frame
                .chain_ignore_deferred()
                .in_set(UiSystems::Screen)
                .run_if(in_state(Screen::Battle))
                .run_if(resource_exists::<Game>),
        );
}

/// The battle as the player sees it. The rules run ahead of the stage.
#[derive(SystemParam)]
pub struct ShownBattle<'w> {
    pub game: Res<'w, Game>,
    stage: Res<'w, Stage>,
}

impl ShownBattle<'_> {
    /// The battle, while the stage has caught up with it and a person may answer.
    pub fn asking(&self, input: &InputState) -> Option<&Battle> {
        input.question(&self.game).filter(|_| self.stage.is_idle()).map(|_| self.game.battle())
    }

    /// The last miscast, if it is among the latest lines of the log.
    pub fn miscast(&self) -> Option<&Entry> {
        let mut latest = self.stage.chronicle.entries.iter().rev().take(6);
        latest.find(|entry| entry.gist.kind == Kind::Miscasts)
    }

    fn table(&self) -> Table<'_> {
        if self.stage.is_idle() { self.game.battle().table() } else { self.stage.table() }
    }
}

/// How the screen has been shared out in this frame.
#[derive(Resource)]
struct Layout {
    /// What the panels drawn so far have left. In the end it is the table's.
    free: egui::Rect,
    /// The dice tray's place, if it is shown.
    tray: Option<egui::Rect>,
    table_was_clicked: bool,
    /// A list was open as the frame began, and has the keys.
    had_popup: bool,
}

impl Default for Layout {
    fn default() -> Self {
        Self { free: egui::Rect::NOTHING, tray: None, table_was_clicked: false, had_popup: false }
    }
}

/// Draws in what is left of the screen.
#[derive(SystemParam)]
struct ScreenUi<'w, 's> {
    contexts: EguiContexts<'w, 's>,
    layout: ResMut<'w, Layout>,
}

impl ScreenUi<'_, '_> {
    /// Any panel that `contents` shows takes its room from those that follow.
    fn show<T>(&mut self, name: &str, contents: impl FnOnce(&mut egui::Ui) -> T) -> Result<T> {
        let context = self.contexts.ctx_mut()?;
        let builder = egui::UiBuilder::new().max_rect(self.layout.free);
        let mut ui = egui::Ui::new(context.clone(), egui::Id::new(("battle", name)), builder);
        ui.set_clip_rect(context.viewport_rect());
        let shown = contents(&mut ui);
        self.layout.free = ui.available_rect_before_wrap();
        Ok(shown)
    }
}

fn enter(mut screen: ResMut<NextState<Screen>>) {
    // Leaving the battle screen, even for itself, would put the battle away.
    NextState::set_if_neq(&mut screen, Screen::Battle);
}

fn begin_frame(mut screen: ScreenUi, shown: ShownBattle, mut input: ResMut<InputState>) -> Result {
    let context = screen.contexts.ctx_mut()?;
    let (free, had_popup) = (context.viewport_rect(), egui::Popup::is_any_open(context));
    *screen.layout = Layout { free, had_popup, ..default() };
    if let Some(battle) = shown.asking(&input) {
        input.prepare(battle);
    }
    Ok(())
}

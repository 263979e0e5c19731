//! A game that is left waiting stops redrawing.

use std::time::Duration;

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    window::{RequestRedraw, WindowEvent},
    winit::{UpdateMode, WinitSettings},
};
use bevy_egui::{EguiInput, EguiInputSet, egui, input::write_egui_input_system};

use crate::app::{base::Quality, stage::Stage};

pub(super) fn plugin(app: &mut App) {
    let filter = drop_unchanged_modifiers
        .in_set(EguiInputSet::WriteEguiEvents)
        .after(write_egui_input_system);
    app.add_systems(PreUpdate, filter).add_systems(Last, sleep_when_idle);
}

/// Drawn after any input, however slowly, so that what it started can finish.
const FEWEST_FRAMES: u32 = 12;

/// How long it is since anything happened.
#[derive(Default)]
struct Idle {
    seconds: f32,
    frames: u32,
}

impl Idle {
    fn is_long(&self, quality: Quality) -> bool {
        // The Winds' drifting is not worth a whole processor core.
        let patience = if quality == Quality::Low { 2.0 } else { 20.0 };
        self.seconds > patience && self.frames > FEWEST_FRAMES
    }
}

/// Everything that keeps the window drawing.
#[derive(SystemParam)]
struct Activity<'w, 's> {
    events: MessageReader<'w, 's, WindowEvent>,
    redraws: MessageReader<'w, 's, RequestRedraw>,
    keys: Res<'w, ButtonInput<KeyCode>>,
    buttons: Res<'w, ButtonInput<MouseButton>>,
    stage: Res<'w, Stage>,
}

impl Activity<'_, '_> {
    fn is_seen(&mut self) -> bool {
        // The mouse reports its motion even while it is over another program.
        let events = self.events.read().filter(|it| !matches!(it, WindowEvent::MouseMotion(_)));
        let held = self.keys.get_pressed().len() + self.buttons.get_pressed().len();
        events.count() + held + self.redraws.read().count() > 0 || self.stage.is_changed()
    }
}

fn sleep_when_idle(
    mut settings: ResMut<WinitSettings>,
    mut activity: Activity,
    quality: Res<Quality>,
    time: Res<Time<Real>>,
    mut idle: Local<Idle>,
) {
    *idle = if activity.is_seen() {
        Idle::default()
    } else {
        Idle { seconds: idle.seconds + time.delta_secs(), frames: idle.frames + 1 }
    };
    let mode = if idle.is_long(*quality) {
        UpdateMode::reactive_low_power(Duration::from_secs(3600))
    } else {
        UpdateMode::Continuous
    };
    *settings = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}

/// `bevy_egui` reports the modifier keys in every frame, and egui answers any report with a redraw.
fn drop_unchanged_modifiers(mut inputs: Query<&mut EguiInput>, mut held: Local<egui::Modifiers>) {
    for mut input in &mut inputs {
        let Some(&egui::Event::ModifiersChanged(now)) = input.events.last() else { continue };
        if std::mem::replace(&mut *held, now) == now && input.events.len() == 1 {
            input.events.clear();
        }
    }
}

//! A game that is left waiting stops redrawing.

use std::time::Duration;

use bevy::{
    prelude::*,
    window::{RequestRedraw, WindowEvent},
    winit::{UpdateMode, WinitSettings},
};
use bevy_egui::{EguiInput, EguiInputSet, egui, input::write_egui_input_system};

use super::{scene::Quality, stage::Stage};

pub(super) fn plugin(app: &mut App) {
    let hush = hush_modifiers.in_set(EguiInputSet::WriteEguiEvents).after(write_egui_input_system);
    app.add_systems(PreUpdate, hush).add_systems(Last, rest);
}

/// However slow they are, so that whatever an input has set going can finish.
const FEWEST_FRAMES: u32 = 12;

/// How long it is since anything happened.
#[derive(Default)]
struct Lull {
    seconds: f32,
    frames: u32,
}

impl Lull {
    fn is_long(&self, quality: Quality) -> bool {
        // The Winds' drifting is not worth a whole processor core.
        let patience = if quality == Quality::Low { 2.0 } else { 20.0 };
        self.seconds > patience && self.frames > FEWEST_FRAMES
    }
}

fn rest(
    mut settings: ResMut<WinitSettings>,
    (mut inputs, mut requests): (MessageReader<WindowEvent>, MessageReader<RequestRedraw>),
    (keys, buttons): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>),
    stage: Res<Stage>,
    quality: Res<Quality>,
    time: Res<Time<Real>>,
    mut lull: Local<Lull>,
) {
    // The mouse reports its motion even while it is over another program.
    let felt = inputs.read().filter(|it| !matches!(it, WindowEvent::MouseMotion(_))).count();
    let held = keys.get_pressed().len() + buttons.get_pressed().len();
    *lull = if felt + held + requests.read().count() > 0 || stage.is_changed() {
        Lull::default()
    } else {
        Lull { seconds: lull.seconds + time.delta_secs(), frames: lull.frames + 1 }
    };
    let mode = if lull.is_long(*quality) {
        UpdateMode::reactive_low_power(Duration::from_secs(3600))
    } else {
        UpdateMode::Continuous
    };
    *settings = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}

/// `bevy_egui` reports the modifier keys in every frame, and egui answers any report with a redraw.
fn hush_modifiers(mut inputs: Query<&mut EguiInput>, mut held: Local<egui::Modifiers>) {
    for mut input in &mut inputs {
        let Some(&egui::Event::ModifiersChanged(now)) = input.events.last() else { continue };
        if std::mem::replace(&mut *held, now) == now && input.events.len() == 1 {
            input.events.clear();
        }
    }
}

//! A game that is left waiting stops redrawing.

use std::time::Duration;

use bevy::{
    prelude::*,
    window::{RequestRedraw, WindowEvent},
    winit::{UpdateMode, WinitSettings},
};

use super::{scene::Quality, stage::Stage};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, rest);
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

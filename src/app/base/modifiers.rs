//! Keeps Ctrl and Shift with a shortcut that is pressed and released within one slow frame.

use bevy::{input::keyboard::Key, prelude::*};
use bevy_egui::{
    EguiInputSet,
    input::{ModifierKeysState, write_modifiers_keys_state_system},
};

pub(super) fn plugin(app: &mut App) {
    let hold = hold_for_the_frame
        .in_set(EguiInputSet::InitReading)
        .after(write_modifiers_keys_state_system);
    app.add_systems(PreUpdate, hold);
}

/// `bevy_egui` gives every key the modifiers that are held as the frame ends, which turns a quick
/// Ctrl+Z into a plain Z. So a modifier counts throughout the frame in which it is let go.
fn hold_for_the_frame(keys: Res<ButtonInput<Key>>, mut modifiers: ResMut<ModifierKeysState>) {
    let counts = |key: Key| keys.pressed(key.clone()) || keys.just_released(key);
    modifiers.shift = counts(Key::Shift);
    modifiers.ctrl = counts(Key::Control);
    modifiers.win = counts(Key::Super) || counts(Key::Meta);
}

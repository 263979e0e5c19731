//! Where the named buttons were drawn, for on-screen tests to click. Nothing is kept otherwise.

use std::{
    collections::BTreeMap,
    sync::{Mutex, OnceLock},
};

use bevy_egui::egui::{Context, Pos2, Response};

/// In logical pixels, by label.
type Hotspots = BTreeMap<String, [f32; 2]>;

/// A static, so that no panel has to carry something that only tests use.
static RECORDED: OnceLock<Mutex<Hotspots>> = OnceLock::new();

pub fn start_recording() {
    RECORDED.get_or_init(Mutex::default);
}

/// Notes where a button is.
pub fn note(label: &str, response: &Response) {
    if response.enabled() {
        note_spot(&response.ctx, label, response.rect.center());
    }
}

/// Notes where something else that can be clicked or dragged is.
pub fn note_spot(context: &Context, label: &str, at: Pos2) {
    if let Some(Ok(mut recorded)) = RECORDED.get().map(Mutex::lock) {
        recorded.insert(label.to_owned(), (at * context.zoom_factor()).into());
    }
}

/// Those noted since it was last called.
pub fn take() -> Hotspots {
    let recorded = RECORDED.get().and_then(|recorded| recorded.lock().ok());
    recorded.map(|mut recorded| std::mem::take(&mut *recorded)).unwrap_or_default()
}

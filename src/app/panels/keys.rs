//! The keys, and the sheet that lists them.

use bevy_egui::egui::{self, Key, RichText};

use super::{FileRequest, Request, Sheet};
use crate::{
    app::{
        base::{
            Settings,
            theme::{self, BRASS},
        },
        game::Order,
        input::{InputState, Nudge},
        scene::View,
    },
    rules::Battle,
};

const LIST: &[(&str, &str)] = &[
    ("Click", "Select a unit or a target. Click a character in the selected unit to pick it out"),
    ("Drag", "Move a unit's ghost. Drag a corner handle to wheel it"),
    ("Arrow keys", "Nudge the ghost or a template; finer with Shift"),
    ("Enter", "Confirm, or take the usual answer"),
    ("Esc", "Cancel, then open the menu"),
    ("F", "Finish this step"),
    ("N", "The next unit that can act"),
    ("Ctrl+Z", "Undo"),
    ("Ctrl+S", "Save"),
    ("Space", "Skip the animations; a click skips one"),
    ("M", "Ruler: drag on the table to measure"),
    ("R", "Show the selected unit's arcs, reach and range"),
    ("X", "Show every nexus"),
    ("B", "The spell book"),
    ("C", "Caption this moment, or pin this view, for the report"),
    ("L", "Each side's luck with the dice"),
    ("F1", "This list"),
    ("F2", "The rulebook. Or click the name of any rule; right-click, if it is a button"),
    ("G", "Referee the game: change anything"),
    ("Right-drag, Q\u{a0}E", "Orbit"),
    ("Middle-drag, W\u{a0}A\u{a0}S\u{a0}D", "Pan; also Shift and right-drag"),
    ("Wheel, + -", "Zoom"),
    ("1  2  3", "View from the south, the north and above"),
    ("[  ]", "Fold the unit card and the log"),
];

/// Whether a key went down, and no dialog or text field has the keyboard.
pub fn pressed(context: &egui::Context, key: Key) -> bool {
    let taken = context.egui_wants_keyboard_input()
        || context.memory(|memory| memory.top_modal_layer().is_some());
    !taken && context.input(|input| input.key_pressed(key))
}

pub fn handle(
    context: &egui::Context,
    asking: Option<&Battle>,
    input: &mut InputState,
    settings: &mut Settings,
) -> Vec<Request> {
    let (hit, held) = (|key| pressed(context, key), context.input(|input| input.modifiers));
    input.measuring ^= hit(Key::M);
    settings.shows_reach ^= hit(Key::R);
    settings.shows_nexi ^= hit(Key::X);
    if hit(Key::G) {
        input.toggle_refereeing();
    }
    settings.card_folded ^= hit(Key::OpenBracket);
    settings.log_folded ^= hit(Key::CloseBracket);
    if let Some(battle) = asking {
        let (inches, degrees) = if held.shift { (0.1, 1.0) } else { (0.5, 5.0) };
        let nudges = [
            (Key::ArrowUp, Nudge::Ahead(inches)),
            (Key::ArrowDown, Nudge::Ahead(-inches)),
            (Key::ArrowLeft, Nudge::Wheel(-degrees)),
            (Key::ArrowRight, Nudge::Wheel(degrees)),
        ];
        for (key, nudge) in nudges.into_iter().filter(|&(key, _)| hit(key)) {
            (0..context.input(|input| input.num_presses(key)))
                .for_each(|_| input.nudge(battle, nudge));
        }
        if hit(Key::N) {
            input.select_next(battle);
        }
    }
    let holding = input.selected.is_some() || input.draft.is_some() || input.measuring;
    if hit(Key::Escape) {
        input.cancel();
    }
    // A quick chord can be over before the frame, so the key's own modifiers are the ones to ask.
    let chord = |key| {
        hit(key) && context.input_mut(|input| input.consume_key(egui::Modifiers::COMMAND, key))
    };
    let requests = [
        (hit(Key::Escape) && !holding, Request::Open(Sheet::Pause)),
        (hit(Key::B), Request::Open(Sheet::Book)),
        (hit(Key::C) && !held.command, Request::Caption),
        (hit(Key::L), Request::Open(Sheet::Luck)),
        (hit(Key::F1), Request::Open(Sheet::Help)),
        (hit(Key::F2), Request::Rulebook),
        (chord(Key::Z), Request::Order(Order::Undo)),
        (chord(Key::S), Request::File(FileRequest::Save)),
    ];
    let views = [(Key::Num1, View::Red), (Key::Num2, View::Blue), (Key::Num3, View::Above)];
    let views = views.into_iter().filter(|&(key, _)| hit(key)).map(|(_, view)| Request::View(view));
    let request = requests.into_iter().find_map(|(chosen, request)| chosen.then_some(request));
    views.chain(request).collect()
}

pub fn help(context: &egui::Context) -> Option<Request> {
    let (_, closed) = theme::sheet(context, "Mouse and keys", 880.0, |ui| {
        ui.columns(2, |columns| {
            for (ui, keys) in columns.iter_mut().zip(LIST.chunks(LIST.len().div_ceil(2))) {
                for &(key, meaning) in keys {
                    ui.horizontal_top(|ui| {
                        ui.vertical(|ui| {
                            ui.set_width(96.0);
                            ui.label(RichText::new(key).color(BRASS));
                        });
                        ui.vertical(|ui| ui.label(meaning));
                    });
                }
            }
        })
    });
    (closed || context.input(|input| input.key_pressed(Key::F1))).then_some(Request::Close)
}

//! The keys, and the sheet that lists them.

use bevy_egui::egui::{self, Key, Modifiers, RichText};

use super::{FileRequest, Request, Sheet, controls};
use crate::{
    app::{
        base::{
            Settings,
            theme::{self, BRASS},
        },
        game::Order,
        input::{InputState, Nudge, Rulers},
        scene::View,
    },
    rules::Battle,
};

const LIST: &[(&str, &str)] = &[
    ("Click", "Select a unit or a target. Click a character in the selected unit to pick it out"),
    ("Drag", "Move a ghost, or slide a charge. On bare ground, box several units"),
    ("Shift-click", "Add a unit to the selection, or a waypoint to the path"),
    ("Arrow keys", "Nudge a ghost, a charge or a template; finer with Shift, sideways with Ctrl"),
    ("Backspace", "Remove a waypoint, or adjust a move that has been made"),
    ("Enter", "Confirm, or take the usual answer"),
    ("Esc", "Cancel, then open the menu"),
    ("F", "Finish this step"),
    ("N, Ctrl+A", "The next unit that can act; all that can move"),
    ("T", "The next target or option; the one before with Shift"),
    ("V", "The next spell"),
    ("Page Up, Page\u{a0}Down", "Change the tier, the amount or the files; with Shift, the points"),
    ("Ctrl+Z", "Undo"),
    ("Ctrl+S", "Save"),
    ("Space", "Skip the animations; a click skips one"),
    ("P", "Play the other side's turn again"),
    ("M", "Ruler and markers. Delete clears those left lying"),
    ("R", "Show arcs, reach and range, from the unit or its ghost"),
    ("X", "Show every nexus"),
    ("B", "The spell book"),
    ("C", "Caption this moment, or pin this view, for the report"),
    ("L", "Each side's luck with the dice"),
    ("F1", "This list"),
    ("F2", "The rulebook. Or click the name of any rule; right-click, if it is a button"),
    ("G", "Referee the game: change anything"),
    ("Right-drag, Q\u{a0}E", "Orbit. On AZERTY, A E"),
    ("Middle-drag, W\u{a0}A\u{a0}S\u{a0}D", "Pan; also Shift and right-drag. On AZERTY, Z Q S D"),
    ("Wheel, + -", "Zoom"),
    ("1  2  3", "View from the south, the north and above"),
    ("[  ]", "Fold the unit card and the log: the two keys after P"),
];

/// Whether a key went down, and no dialog or text field has the keyboard.
pub fn pressed(context: &egui::Context, key: Key) -> bool {
    let taken = context.egui_wants_keyboard_input()
        || context.memory(|memory| memory.top_modal_layer().is_some());
    // Digits and brackets go by their places, since on AZERTY they are not on those keys' faces.
    let by_place =
        matches!(key, Key::Num1 | Key::Num2 | Key::Num3 | Key::OpenBracket | Key::CloseBracket);
    let is_in_its_place = |event: &egui::Event| matches!(event, egui::Event::Key { physical_key, pressed: true, .. } if *physical_key == Some(key));
    !taken
        && context.input(|input| {
            input.key_pressed(key) || (by_place && input.events.iter().any(is_in_its_place))
        })
}

/// The modifiers of each press of a key. A quick chord can be over before the frame, so the key's
/// own are the ones to ask.
fn presses(context: &egui::Context, wanted: Key) -> Vec<Modifiers> {
    let press = |event: &egui::Event| match *event {
        egui::Event::Key { key, modifiers, pressed: true, .. } if key == wanted => Some(modifiers),
        _ => None,
    };
    let all = || context.input(|input| input.events.iter().filter_map(press).collect());
    if pressed(context, wanted) { all() } else { Vec::new() }
}

/// The keys that shape an order.
fn draft(context: &egui::Context, battle: &Battle, input: &mut InputState) {
    let each = |key| presses(context, key);
    for (key, sign) in [
        (Key::ArrowUp, 1.0),
        (Key::ArrowDown, -1.0),
        (Key::ArrowLeft, -1.0),
        (Key::ArrowRight, 1.0),
    ] {
        for held in each(key) {
            let (inches, degrees) = if held.shift { (0.1, 1.0) } else { (0.5, 5.0) };
            let nudge = match key {
                Key::ArrowUp | Key::ArrowDown => Nudge::Ahead(sign * inches),
                _ if held.command => Nudge::Aside(sign * inches),
                _ => Nudge::Wheel(sign * degrees),
            };
            input.nudge(battle, nudge);
        }
    }
    for (key, by) in [(Key::PageUp, 1), (Key::PageDown, -1)] {
        each(key).into_iter().for_each(|held| input.step_amount(battle, by, held.shift));
    }
    each(Key::N).into_iter().for_each(|_| input.select_next(battle));
    each(Key::T)
        .into_iter()
        .for_each(|held| input.step_target(battle, if held.shift { -1 } else { 1 }));
    each(Key::V).into_iter().for_each(|_| input.step_spell(battle));
    each(Key::Backspace).into_iter().for_each(|_| input.remove_waypoint());
    if each(Key::A).iter().any(|held| held.command) {
        controls::groups::select_all(battle, input);
    }
}

pub fn handle(
    context: &egui::Context,
    asking: Option<&Battle>,
    input: &mut InputState,
    settings: &mut Settings,
) -> Vec<Request> {
    let (hit, held) = (|key| pressed(context, key), context.input(|input| input.modifiers));
    input.measuring ^= hit(Key::M);
    input.rulers.held.take_if(|_| !input.measuring);
    if hit(Key::Delete) {
        input.rulers = Rulers::default();
    }
    settings.shows_reach ^= hit(Key::R);
    settings.shows_nexi ^= hit(Key::X);
    if hit(Key::G) {
        input.toggle_refereeing();
    }
    settings.card_folded ^= hit(Key::OpenBracket);
    settings.log_folded ^= hit(Key::CloseBracket);
    asking.into_iter().for_each(|battle| draft(context, battle, input));
    let holding = input.is_holding();
    if hit(Key::Escape) {
        input.cancel();
    }
    let chord = |key| presses(context, key).iter().any(|held| held.command);
    let requests = [
        (hit(Key::Escape) && !holding, Request::Open(Sheet::Pause)),
        (hit(Key::B), Request::Open(Sheet::Book)),
        (hit(Key::C) && !held.command, Request::Caption),
        (hit(Key::L), Request::Open(Sheet::Luck)),
        (hit(Key::P), Request::Review),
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

//! A drop-down list of hundreds, which is narrowed by typing.

use bevy_egui::egui::{
    Button, Popup, PopupCloseBehavior, ScrollArea, TextEdit, TextWrapMode, Ui, vec2,
};

use crate::app::base::{
    hotspots,
    theme::{self, icon},
};

/// Something to pick, with the words that it is found by.
#[derive(Clone, Debug)]
pub struct Choice {
    pub key: String,
    pub title: String,
    /// What it does.
    pub words: String,
    searched: String,
}

impl Choice {
    pub fn new(key: &str, title: String, words: String) -> Self {
        let searched = format!("{title} {words}").to_lowercase();
        Self { key: key.to_owned(), title, words, searched }
    }
}

/// Those that have every word that was typed, led by those that have them in their titles.
pub fn matching<'a>(choices: impl Iterator<Item = &'a Choice>, typed: &str) -> Vec<&'a Choice> {
    let typed = typed.to_lowercase();
    let is_in = |text: &str| typed.split_whitespace().all(|word| text.contains(word));
    let mut found: Vec<_> = choices.filter(|it| is_in(&it.searched)).collect();
    found.sort_by_cached_key(|it| (!is_in(&it.title.to_lowercase()), &it.title));
    found
}

/// Returns the key that was picked. `choices` are gone through only while it is open.
pub fn show<'a>(
    ui: &mut Ui,
    name: &str,
    choices: impl Iterator<Item = &'a Choice>,
) -> Option<&'a str> {
    let button = theme::button(ui, name);
    let (memory, width) =
        (button.id.with("typed"), (ui.available_width() - 3.0 * theme::GAP).max(260.0));
    let popup = Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let shown = popup.width(width).show(|ui| {
        ui.set_width(width);
        let kept = ui.data(|data| data.get_temp::<String>(memory));
        let mut typed = kept.filter(|_| !button.clicked()).unwrap_or_default();
        let hint = format!("{} A name, or what it does", icon::MAGNIFYING_GLASS);
        let field = TextEdit::singleline(&mut typed).hint_text(hint).desired_width(f32::INFINITY);
        let field = theme::field(ui, "Search", field);
        if ui.memory(|memory| memory.focused().is_none_or(|it| it == button.id)) {
            field.request_focus();
        }
        let picked = rows(ui, &matching(choices, &typed));
        ui.data_mut(|data| data.insert_temp(memory, typed));
        picked.inspect(|_| ui.close())
    });
    shown?.inner
}

/// Only those in view are laid out.
fn rows<'a>(ui: &mut Ui, found: &[&'a Choice]) -> Option<&'a str> {
    const ROW: f32 = 22.0;
    const HEIGHT: f32 = 260.0;
    let mut picked = None;
    if found.is_empty() {
        ui.label(theme::faded("Nothing fits."));
    }
    let list = ScrollArea::vertical().max_height(HEIGHT).min_scrolled_height(HEIGHT);
    list.show_rows(ui, ROW, found.len(), |ui, in_view| {
        for choice in found.iter().take(in_view.end).skip(in_view.start) {
            let row = Button::selectable(false, &choice.title).wrap_mode(TextWrapMode::Truncate);
            let row = ui.add(row.min_size(vec2(ui.available_width(), ROW)));
            hotspots::note(&choice.title, &row);
            let row = if choice.words.is_empty() { row } else { row.on_hover_text(&choice.words) };
            if row.clicked() {
                picked = Some(choice.key.as_str());
            }
        }
    });
    picked
}

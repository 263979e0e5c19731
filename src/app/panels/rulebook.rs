//! The rulebook, which opens over any screen at the rule whose name was clicked.

use bevy_egui::egui::{self, Button, Grid, RichText, ScrollArea, TextEdit, Ui};

use crate::{
    app::base::theme::{self, BRASS, GAP, LARGE, SMALL},
    content::{self, Block, RuleId, RuleText},
    lesson::{self, Listing},
};

#[derive(Default)]
pub struct Rulebook {
    is_open: bool,
    has_just_opened: bool,
    sought: String,
    reading: Option<RuleId>,
}

/// A button for the lesson that shows a rule, if there is one. Returns that lesson on a click.
pub(super) fn show_me<'a>(
    ui: &mut Ui,
    lessons: &'a [Listing],
    rule: &RuleId,
) -> Option<&'a Listing> {
    let listing = lesson::showing(lessons, rule)?;
    theme::button(ui, "Show me").on_hover_text(&listing.title).clicked().then_some(listing)
}

impl Rulebook {
    /// At a rule, or where it was left.
    pub fn open(&mut self, rule: Option<RuleId>) {
        let reading = rule.or(self.reading.take());
        *self = Self { is_open: true, has_just_opened: true, sought: String::new(), reading };
    }

    /// Returns the lesson that the reader has asked to be shown.
    pub fn show<'a>(
        &mut self,
        context: &egui::Context,
        lessons: &'a [Listing],
    ) -> Option<&'a Listing> {
        if !self.is_open {
            return None;
        }
        let opening = std::mem::take(&mut self.has_just_opened);
        let (shown, closed) = theme::sheet(context, "Rulebook", 960.0, |ui| {
            ui.set_height((context.content_rect().height() - 150.0).min(620.0));
            let contents = egui::Panel::left("contents")
                .frame(
                    egui::Frame::NONE
                        .inner_margin(egui::Margin { right: 12, ..Default::default() }),
                )
                .exact_size(290.0)
                .resizable(false);
            contents.show(ui, |ui| self.contents(ui, opening));
            let rule = self.reading.as_ref().and_then(content::explain);
            let margin = egui::Frame::NONE.inner_margin(egui::Margin::symmetric(16, 0));
            margin.show(ui, |ui| {
                let scroll =
                    ScrollArea::vertical().id_salt(self.reading.as_ref().map(RuleId::as_str));
                scroll.auto_shrink(false).show(ui, |ui| page(ui, rule?, lessons)).inner
            })
        });
        self.is_open = !closed && shown.inner.is_none();
        shown.inner
    }

    fn contents(&mut self, ui: &mut Ui, opening: bool) {
        let field = TextEdit::singleline(&mut self.sought).hint_text("Search the rules");
        let field = theme::field(ui, "Search the rules", field.desired_width(f32::INFINITY));
        if opening {
            field.request_focus();
        }
        let found = content::search(&self.sought);
        if field.changed() || self.reading.is_none() {
            self.reading = found.first().map(|rule| rule.id.clone());
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().button_padding.y = 2.0;
            if found.is_empty() {
                ui.label(theme::faded("No rule has all of those words."));
            }
            let mut chapter = None;
            for rule in found {
                if self.sought.trim().is_empty()
                    && chapter.replace(rule.chapter) != Some(rule.chapter)
                {
                    theme::section(ui, rule.chapter);
                }
                let is_read = self.reading.as_ref() == Some(&rule.id);
                let line = ui.add(Button::selectable(is_read, &rule.title).wrap());
                if line.clicked() {
                    self.reading = Some(rule.id.clone());
                }
                if is_read && (opening || ui.is_sizing_pass() || field.changed()) {
                    line.scroll_to_me_animation(
                        Some(egui::Align::Center),
                        egui::style::ScrollAnimation::none(),
                    );
                }
            }
        });
    }
}

fn page<'a>(ui: &mut Ui, rule: &RuleText, lessons: &'a [Listing]) -> Option<&'a Listing> {
    let title = |ui: &mut Ui| ui.label(RichText::new(&rule.title).size(LARGE).color(BRASS));
    let (_, shown) = egui::Sides::new().show(ui, title, |ui| show_me(ui, lessons, &rule.id));
    ui.label(theme::faded(format!("{} · {}", rule.chapter, rule.id)));
    ui.spacing_mut().item_spacing.y = GAP * 1.25;
    ui.label(&rule.text);
    for (nth, block) in rule.more.iter().enumerate() {
        match block {
            Block::Paragraph(text) => drop(ui.label(text)),
            Block::List(items) => {
                items.iter().for_each(|item| drop(ui.label(format!("•  {item}"))))
            }
            Block::Table(rows) => drop(theme::inset().show(ui, |ui| table(ui, nth, rows))),
        }
    }
    shown
}

fn table(ui: &mut Ui, nth: usize, rows: &[Vec<String>]) {
    const SPACE: f32 = 12.0;
    // Each column's share of the width follows its longest cell, but less than in proportion.
    let weight = |column: usize| {
        let cells = rows.iter().filter_map(|row| row.get(column));
        (cells.map(String::len).max().unwrap_or(0) as f32 + 2.0).powf(0.75)
    };
    let columns = rows.first().map_or(0, Vec::len);
    let share =
        (ui.available_width() - SPACE * columns as f32) / (0..columns).map(weight).sum::<f32>();
    Grid::new(nth).min_col_width(0.0).spacing([SPACE, 4.0]).show(ui, |ui| {
        for (row, cells) in rows.iter().enumerate() {
            for (column, cell) in cells.iter().enumerate() {
                let text = RichText::new(cell).size(SMALL);
                ui.vertical(|ui| {
                    ui.set_width(weight(column) * share);
                    ui.add(
                        egui::Label::new(if row == 0 { text.color(BRASS) } else { text }).wrap(),
                    );
                });
            }
            ui.end_row();
        }
    });
}

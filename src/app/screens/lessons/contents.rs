//! The list of lessons, by subject or by search.

use bevy_egui::egui::{self, Button, RichText, ScrollArea, TextEdit, Ui};

use crate::{
    app::base::{
        hotspots,
        theme::{self, BRASS, icon},
    },
    lesson::{Listing, Subject},
};

#[derive(Default)]
pub struct Contents {
    sought: String,
    unfolded: Option<Subject>,
    /// The lesson that was open when it was last shown.
    followed: String,
}

impl Contents {
    /// Returns the lesson that was picked.
    pub fn show<'a>(
        &mut self,
        ui: &mut Ui,
        lessons: &'a [Listing],
        open: &Listing,
    ) -> Option<&'a Listing> {
        let field = TextEdit::singleline(&mut self.sought).hint_text("Search the lessons");
        theme::field(ui, "Search the lessons", field.desired_width(f32::INFINITY));
        let moved_on = self.followed != open.id;
        if moved_on {
            (self.followed, self.unfolded) = (open.id.clone(), Some(open.subject));
        }
        let found: Vec<_> = lessons.iter().filter(|it| it.matches(&self.sought)).collect();
        let mut picked = None;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().button_padding.y = 3.0;
            if found.is_empty() {
                ui.label(theme::faded("No lesson has all of those words."));
            }
            for group in found.chunk_by(|one, next| one.subject == next.subject) {
                if !self.heading(ui, group[0].subject, group.len()) {
                    continue;
                }
                for &listing in group {
                    let is_open = listing.id == open.id;
                    let button = Button::selectable(is_open, &listing.title).truncate();
                    let line = ui.indent(&listing.id, |ui| ui.add(button)).inner;
                    hotspots::note(&listing.title, &line);
                    if is_open && moved_on {
                        line.scroll_to_me_animation(None, egui::style::ScrollAnimation::none());
                    }
                    picked = picked
                        .or(line.on_hover_text(&listing.summary).clicked().then_some(listing));
                }
            }
        });
        picked
    }

    /// Returns whether the subject's lessons are listed.
    fn heading(&mut self, ui: &mut Ui, subject: Subject, lessons: usize) -> bool {
        let unfolded = self.unfolded == Some(subject) || !self.sought.trim().is_empty();
        let caret = if unfolded { icon::CARET_DOWN } else { icon::CARET_RIGHT };
        let title = RichText::new(format!("{caret} {subject}")).color(BRASS);
        let heading =
            Button::selectable(false, title).right_text(theme::faded(lessons.to_string()));
        let heading = ui.add(heading.min_size(egui::vec2(ui.available_width(), 26.0)));
        hotspots::note(&subject.to_string(), &heading);
        if heading.clicked() {
            self.unfolded = (!unfolded).then_some(subject);
        }
        unfolded
    }
}

//! The sheet on which the settings are changed. It opens over any screen.

use bevy_egui::egui::{self, Ui};
use strum::IntoEnumIterator;

use super::form;
use crate::{
    app::base::{Habit, Quality, Settings, Speed, theme},
    computer::Caution,
    rules::Topic,
};

/// The questions that most players are content to leave at their usual answers.
const SMALL_CHOICES: [(Topic, &str); 15] = [
    (Topic::Order, "Which unit charges, rallies or pursues first"),
    (Topic::Melee, "Which combat is fought first"),
    (Topic::Weapon, "Which weapon a unit uses"),
    (Topic::SingleOut, "Whether to strike at a character"),
    (Topic::Challenge, "Whether to issue a challenge"),
    (Topic::Station, "Where a character stands in a fight"),
    (Topic::File, "Where a character stands in the front rank"),
    (Topic::Assign, "Which model takes a hit"),
    (Topic::Redress, "Whether Drilled troops redress"),
    (Topic::Swiftstride, "Whether to use Swiftstride"),
    (Topic::Reroll, "Whether to re-roll"),
    (Topic::Evade, "Whether an Evasive unit falls back"),
    (Topic::MultipleShots, "Whether to fire Multiple Shots at a charge"),
    (Topic::Foe, "Which of two enemies a model strikes"),
    (Topic::FaceAbout, "Whether to turn before following up"),
];

/// Returns the picture's quality, if one was picked, and whether the sheet was closed.
pub fn show(
    context: &egui::Context,
    settings: &mut Settings,
    quality: Quality,
) -> (Option<Quality>, bool) {
    theme::sheet(context, "Settings", 720.0, |ui| {
        ui.columns_const(|[left, right]| {
            let picked = left.vertical(|ui| picture(ui, settings, quality)).inner;
            left.vertical(|ui| abilities(ui, settings));
            right.vertical(|ui| questions(ui, settings));
            left.vertical(|ui| packs(ui, settings));
            picked
        })
    })
}

fn picture(ui: &mut Ui, settings: &mut Settings, quality: Quality) -> Option<Quality> {
    theme::section(ui, "Text size");
    let scales = [75, 100, 125, 150, 200].map(|scale| (scale, format!("{scale}%")));
    settings.text_scale =
        theme::chips(ui, settings.text_scale, scales).unwrap_or(settings.text_scale);
    ui.label(theme::faded("It grows only as far as the window has room."));
    theme::section(ui, "Picture");
    let levels = [(Quality::Low, "Low"), (Quality::Medium, "Medium"), (Quality::High, "High")];
    let quality = theme::chips(ui, quality, levels);
    theme::section(ui, "Animation");
    let speeds = Speed::iter().map(|speed| (speed, speed.to_string()));
    settings.speed = theme::chips(ui, settings.speed, speeds).unwrap_or(settings.speed);
    theme::switch(ui, &mut settings.follows_the_action, "The camera follows the action");
    theme::switch(ui, &mut settings.reduces_motion, "Reduce motion and flashes");
    theme::section(ui, "The computer's caution with magic");
    let cautions = Caution::iter().map(|caution| (caution, caution.to_string()));
    settings.caution = theme::chips(ui, settings.caution, cautions).unwrap_or(settings.caution);
    quality
}

fn abilities(ui: &mut Ui, settings: &mut Settings) {
    theme::section(ui, "When an ability is offered");
    let habits = Habit::iter().map(|habit| (habit, habit.to_string()));
    settings.usual_habit =
        theme::chips(ui, settings.usual_habit, habits).unwrap_or(settings.usual_habit);
    let exceptions = egui::ScrollArea::vertical().id_salt("habits").max_height(84.0);
    exceptions.show(ui, |ui| {
        settings.habits.retain(|name, habit| {
            let line = format!("{name}: {}", habit.to_string().to_lowercase());
            !form::removable_row(ui, name, |ui| _ = ui.label(line))
        });
    });
}

fn packs(ui: &mut Ui, settings: &mut Settings) {
    theme::section(ui, "The published game");
    theme::switch(ui, &mut settings.uses_old_world, "Use the old-world pack").on_hover_text(
        "Its factions' rules, weapons and magic items, which imported armies draw on. \
         --no-old-world turns it off whatever is set here.",
    );
}

fn questions(ui: &mut Ui, settings: &mut Settings) {
    theme::section(ui, "Ask me");
    let warning = "Before ending a step with orders unspent";
    theme::switch(ui, &mut settings.warns_of_unspent_orders, warning);
    for (topic, question) in SMALL_CHOICES {
        switch(ui, settings, topic, question);
    }
    ui.label(theme::faded("A question that is not asked takes its usual answer."));
}

fn switch(ui: &mut Ui, settings: &mut Settings, topic: Topic, label: &str) {
    let mut asked = !settings.skipped.contains(&topic);
    if theme::switch(ui, &mut asked, label).changed() {
        settings.skipped.retain(|&it| it != topic);
        settings.skipped.extend((!asked).then_some(topic));
    }
}

/// Beside a small question, the switch that stops it being asked.
pub fn offer_to_skip(ui: &mut Ui, settings: &mut Settings, topic: Topic) {
    if SMALL_CHOICES.iter().any(|&(small, _)| small == topic) {
        ui.add_space(theme::GAP * 2.0);
        switch(ui, settings, topic, "Keep asking this");
    }
}

//! The page on which a unit's miniature is assembled from the kit.

use bevy_egui::egui::Ui;

use crate::{
    app::{base::theme, panels::form},
    content::{Colour, Figure, Held, Livery, Profile, Shield},
};

pub fn show(ui: &mut Ui, figure: &mut Figure, livery: Livery) {
    form::choice(ui, "Build", &mut figure.build);
    form::choice(ui, "Body", &mut figure.body);
    form::choice(ui, "Head", &mut figure.head);
    form::choice(ui, "Holds", &mut figure.holds);
    form::choice(ui, "Shield", &mut figure.shield);
    form::choice(ui, "Wings", &mut figure.wings);
    form::choice(ui, "Steed", &mut figure.steed);
    theme::section(ui, "Colours of its own");
    paint(ui, "Cloth", &mut figure.cloth, livery.main);
    paint(ui, "Skin", &mut figure.skin, livery.skin);
    paint(ui, "Steed's coat", &mut figure.coat, (120, 84, 52));
    ui.label(theme::faded("How a figure looks has no effect on the rules."));
}

fn paint(ui: &mut Ui, part: &str, own: &mut Option<Colour>, usual: Colour) {
    ui.horizontal(|ui| {
        if theme::chip(ui, own.is_some(), part).clicked() {
            *own = own.xor(Some(usual));
        }
        own.iter_mut().for_each(|colour| form::colour(ui, &format!("{part} colour"), colour));
    });
}

/// The figure shows equipment that has just been added, and stops showing what was removed.
pub fn follow_equipment(profile: &mut Profile, before: &Profile) {
    if profile.missile != before.missile || profile.weapons != before.weapons {
        profile.figure.holds = Held::fitting(profile).unwrap_or_default();
    }
    if profile.shield != before.shield {
        profile.figure.shield = if profile.shield { Shield::Round } else { Shield::Unshielded };
    }
}

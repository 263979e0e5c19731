//! The army list: its name and colours, its units by section, and what it comes to.

use bevy_egui::egui::{self, Button, ProgressBar, RichText, Ui};
use strum::IntoEnumIterator;

use super::{ArmyEditor, factions};
use crate::{
    app::{
        base::{
            hotspots,
            theme::{self, BAD, BRASS, GAP, GOOD, LARGE, SMALL, icon},
        },
        panels::{
            form,
            layout::{foot, scrolling},
        },
        screens::importing::offer_upgrade,
    },
    content::{Force, Library, Muster, RuleId, Section, check, warnings},
};

pub fn show(ui: &mut Ui, editor: &mut ArmyEditor, library: &Library) {
    heading(ui, editor);
    if editor.upgrade.as_ref().is_some_and(|it| offer_upgrade(ui, it, "Upgrade this army")) {
        editor.accept_upgrade(library);
    }
    let force = editor.force();
    foot(ui, |ui| total(ui, &force));
    recruiting(ui, editor);
    scrolling(ui, "units", |ui| units(ui, editor));
}

fn heading(ui: &mut Ui, editor: &mut ArmyEditor) {
    form::row(ui, "Army", |ui| form::name(ui, "The army's name", &mut editor.draft.now.name));
    let book = editor
        .draft
        .now
        .book
        .as_ref()
        .map_or("None: its own profiles", |_| &editor.stores.book.name);
    let books = editor.books.iter().map(|(id, name)| (name.clone(), id.clone()));
    let picked = form::row(ui, "Book", |ui| theme::list(ui, "Book", book, books));
    if let Some(book) = picked.filter(|it| Some(it) != editor.draft.now.book.as_ref()) {
        editor.adopt_abilities(&editor.stores.book.abilities.clone());
        editor.change_book(book);
    }
    factions::show(ui, editor);
    form::row(ui, "Colours", |ui| {
        let mut livery = editor.livery();
        form::colour(ui, "Main colour", &mut livery.main);
        form::colour(ui, "Trim", &mut livery.trim);
        form::colour(ui, "Skin", &mut livery.skin);
        if livery != editor.livery() {
            editor.draft.now.livery = Some(livery);
        }
    });
    form::row(ui, "Limit", |ui| {
        let mut limit = editor.draft.now.limit.unwrap_or(0);
        form::number(ui, "Points limit", &mut limit, 0..=100_000, " points")
            .on_hover_text("0 is no limit");
        editor.draft.now.limit = Some(limit).filter(|&limit| limit > 0);
    });
}

fn recruiting(ui: &mut Ui, editor: &mut ArmyEditor) {
    ui.separator();
    let mut profiles: Vec<_> = editor.stores.book.profiles.iter().collect();
    profiles.sort_by_key(|(_, it)| (it.section() as u8, it.points));
    let offers: Vec<_> = profiles
        .into_iter()
        .map(|(key, it)| (format!("{} · {} · {}", it.section(), it.name, it.points), key.clone()))
        .collect();
    let has_room = check::army_size(editor.draft.now.units.len() + 1).is_ok();
    ui.add_enabled_ui(has_room, |ui| {
        ui.horizontal(|ui| {
            if theme::button(ui, "Type one in").on_hover_text("A unit with a new profile").clicked()
            {
                editor.add_custom_unit();
            }
            if !offers.is_empty()
                && let Some(key) = theme::list(ui, "Add a unit", "Add a unit", offers)
            {
                editor.recruit(&key);
            }
        });
    });
}

fn units(ui: &mut Ui, editor: &mut ArmyEditor) {
    let entries = &editor.draft.now.units;
    if entries.is_empty() {
        ui.add_space(GAP);
        ui.label(theme::faded("Add units from the book, type in your own, or import a list."));
    }
    let units: Vec<_> = entries.iter().map(|entry| editor.muster(entry).ok()).collect();
    let section_of =
        |nth: &usize| units[*nth].as_ref().map_or(Section::Core, |it| it.profile.section());
    let mut clicked = None;
    ui.spacing_mut().item_spacing.y = 2.0;
    for section in Section::iter() {
        let members: Vec<_> = (0..units.len()).filter(|nth| section_of(nth) == section).collect();
        if !members.is_empty() {
            let points: u32 = members.iter().flat_map(|&nth| &units[nth]).map(Muster::points).sum();
            theme::section(ui, &format!("{section} · {points}"));
        }
        for nth in members {
            let (entry, chosen) = (&entries[nth], editor.selected == Some(nth));
            let name = units[nth].as_ref().map_or(entry.profile.as_str(), Muster::name);
            let marks = [
                (entry.general, icon::CROWN),
                (entry.battle_standard, icon::FLAG_BANNER),
                (entry.lore.is_some(), icon::SPARKLE),
                (
                    units[nth].as_ref().is_some_and(|it| !it.profile.stand_ins.is_empty()),
                    icon::WARNING,
                ),
                (editor.check(entry).is_err(), icon::X_CIRCLE),
            ];
            let marks: String =
                marks.iter().filter(|it| it.0).map(|it| format!("{} ", it.1)).collect();
            let count = if entry.models > 1 { format!("{} ", entry.models) } else { String::new() };
            let points = units[nth].as_ref().map_or(0, Muster::points);
            let line = Button::selectable(chosen, format!("{count}{name}")).truncate();
            let line = line.right_text(format!("{marks} {points}"));
            let line = ui.add(line.min_size(egui::vec2(ui.available_width(), 0.0)));
            hotspots::note(name, &line);
            if line.clicked() {
                clicked = Some((!chosen).then_some(nth));
            }
        }
    }
    editor.selected = clicked.unwrap_or(editor.selected);
}

fn total(ui: &mut Ui, force: &Force) {
    ui.separator();
    let (points, limit) = (force.points(), force.limit.unwrap_or(0));
    let models: u32 = force.units.iter().map(|unit| u32::from(unit.entry.models)).sum();
    ui.horizontal(|ui| {
        let of = if limit > 0 { format!(" of {limit}") } else { String::new() };
        ui.label(RichText::new(format!("{points}{of} points")).size(LARGE));
        ui.label(theme::faded(crate::content::words::count(models, "model")));
    });
    if limit > 0 {
        let bar = ProgressBar::new(points as f32 / limit as f32).desired_height(5.0);
        ui.add(bar.fill(if points > limit { BAD } else { BRASS }));
    }
    let warnings = if force.units.is_empty() { return } else { warnings(force) };
    let advice = ui.scope(|ui| {
        warnings.iter().for_each(|warning| form::warning(ui, warning));
        if warnings.is_empty() {
            let balanced = format!("{} A balanced army", icon::CHECK);
            ui.label(RichText::new(balanced).size(SMALL).color(GOOD));
        }
    });
    theme::explained(advice.response, &RuleId::new("ARMY-PERCENT"));
}

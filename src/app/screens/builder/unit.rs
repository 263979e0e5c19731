//! One unit's sheet, and its first page: size, command, equipment, mount, magic and items.

use bevy_egui::egui::{Align, CollapsingHeader, Layout, RichText, Ui};
use strum::IntoEnumIterator;

use super::{
    army::{ArmyEditor, Sheet},
    figure, profile, special,
};
use crate::{
    app::{
        base::theme::{self, BRASS, GAP, LARGE},
        panels::{
            form,
            layout::{foot, scrolling},
            picker::{self, Choice},
        },
    },
    content::{
        Entry, MeleeWeapon, MissileWeapon, Officer, Profile, RuleId, SecondLore, TroopType,
        check::MOST_MODELS,
    },
    report::equipment,
};

#[derive(Clone, Copy, Default, PartialEq, strum::Display, strum::EnumIter)]
pub enum Page {
    #[default]
    Unit,
    Profile,
    Rules,
    Figure,
}

pub fn show(ui: &mut Ui, editor: &mut ArmyEditor, page: &mut Page) {
    let Some(entry) = editor.selected.map(|nth| editor.draft.now.units[nth].clone()) else {
        return welcome(ui);
    };
    let (copy, remove) = foot(ui, |ui| {
        ui.separator();
        editor.check(&entry).unwrap_or_else(|flaw| form::fault(ui, flaw));
        let buttons = |ui: &mut Ui| {
            (theme::button(ui, "Duplicate").clicked(), theme::button(ui, "Remove").clicked())
        };
        ui.horizontal(buttons).inner
    });
    if let Some(before) = editor.sheet() {
        let mut sheet = before.clone();
        title(ui, editor, &mut sheet);
        form::chips(ui, page);
        ui.separator();
        scrolling(ui, (editor.selected, *page as u8), |ui| match page {
            Page::Unit => options(ui, editor, &mut sheet),
            Page::Profile => profile::show(ui, editor, &mut sheet),
            Page::Rules => special::show(ui, &mut sheet.profile, &editor.catalogue.keywords),
            Page::Figure => figure::show(ui, &mut sheet.profile.figure, editor.livery()),
        });
        if sheet != before {
            editor.put_back(sheet);
        }
    }
    if copy {
        editor.add_unit(entry);
    } else if remove {
        editor.remove_unit();
    }
}

fn welcome(ui: &mut Ui) {
    ui.heading("Your army");
    ui.label("Pick a unit from the list to change it.");
    ui.add_space(GAP);
    for hint in [
        "To bring in a list from Old World Builder, New Recruit or BattleScribe, drop its file on \
         this window, or paste its text.",
        "Warnings about the army's composition do not stop it from playing.",
        "A saved army can take either side in a new battle.",
        "Drag with the right button to look round the figures, and scroll to come closer.",
    ] {
        ui.label(theme::faded(hint));
    }
}

fn title(ui: &mut Ui, editor: &ArmyEditor, Sheet { entry, profile }: &mut Sheet) {
    let points = editor.muster(entry).map_or(0, |unit| unit.points());
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(RichText::new(format!("{points} points")).size(LARGE).color(BRASS));
            let mut name = entry.name.clone().unwrap_or_else(|| profile.name.clone());
            if form::name(ui, "The unit's name", &mut name).changed() {
                entry.name = Some(name).filter(|name| *name != profile.name);
            }
        });
    });
}

fn options(ui: &mut Ui, editor: &ArmyEditor, sheet: &mut Sheet) {
    stand_ins(ui, sheet);
    let Sheet { entry, profile } = &mut *sheet;
    if let Ok(unit) = editor.muster(entry) {
        theme::inset().show(ui, |ui| profile::at_a_glance(ui, &unit));
    }
    if profile.character {
        form::row(ui, "Office", |ui| command_group(ui, entry));
        mount(ui, editor, sheet);
        wizardry(ui, editor, sheet);
    } else if profile.troop != TroopType::WarMachine {
        form::row(ui, "Models", |ui| form::count(ui, "Models", &mut entry.models, 1..=MOST_MODELS));
        form::row(ui, "Frontage", |ui| {
            form::count(ui, "Files", &mut entry.files, 1..=entry.models)
        });
        form::row(ui, "Command", |ui| {
            Officer::iter().for_each(|officer| _ = form::member(ui, &mut entry.command, officer));
        });
    }
    equipment(ui, editor, sheet);
    items(ui, editor, sheet);
}

fn stand_ins(ui: &mut Ui, sheet: &mut Sheet) {
    let notes = &mut sheet.profile.stand_ins;
    if notes.is_empty() {
        return;
    }
    let title = RichText::new(format!("Stand-ins to check: {}", notes.len())).color(BRASS);
    CollapsingHeader::new(title).id_salt("stand-ins").default_open(true).show(ui, |ui| {
        notes.retain(|note| {
            let text = format!("{}: {}", note.name, note.text);
            !form::removable_row(ui, &note.name, |ui| _ = ui.vertical(|ui| form::warning(ui, text)))
        });
    });
}

fn command_group(ui: &mut Ui, entry: &mut Entry) {
    theme::explained(form::switch(ui, "General", &mut entry.general), &RuleId::new("CHAR-GENERAL"));
    let bearer = form::switch(ui, "Battle standard", &mut entry.battle_standard);
    theme::explained(bearer, &RuleId::new("CHAR-BSB"));
}

fn mount(ui: &mut Ui, editor: &ArmyEditor, Sheet { entry, profile }: &mut Sheet) {
    let mounts = &editor.stores.book.mounts;
    if mounts.is_empty() || !profile.can_take_a_mount() {
        return;
    }
    let title = |key: Option<&String>| match key.and_then(|key| mounts.get(key)) {
        Some(mount) => format!("{} · {}", mount.name, mount.points),
        None => "On foot".to_owned(),
    };
    let all = [None].into_iter().chain(mounts.keys().map(Some)).map(|key| (title(key), key));
    let shown = title(entry.mount.as_ref());
    if let Some(key) = form::row(ui, "Mount", |ui| theme::list(ui, "Mount", &shown, all)) {
        entry.mount = key.cloned();
    }
}

fn wizardry(ui: &mut Ui, editor: &ArmyEditor, Sheet { entry, profile }: &mut Sheet) {
    form::row(ui, "Wizard", |ui| {
        for level in [None, Some(1), Some(2), Some(3), Some(4)] {
            let label = level.map_or("No".to_owned(), |level| format!("L{level}"));
            if theme::chip(ui, profile.wizard == level, &label).clicked() {
                profile.wizard = level;
            }
        }
    });
    let Some(key) = &entry.lore else { return };
    let lore = editor.lores.get(key);
    let lores = editor.full_lores().map(|(key, lore)| (lore.name.clone(), key));
    let shown = lore.map_or(key, |lore| &lore.name);
    if let Some(key) = form::row(ui, "Lore", |ui| theme::list(ui, "Lore", shown, lores)) {
        entry.lore = Some(key.clone());
    }
    let spells = lore.into_iter().flat_map(|lore| lore.all()).map(|spell| spell.name.as_str());
    ui.label(theme::faded(spells.collect::<Vec<_>>().join(" · ")));
    if editor.muster(entry).is_ok_and(|it| it.profile.may_know_two_lores()) {
        second_lore(ui, editor, entry, profile.wizard.unwrap_or(1));
    }
}

fn second_lore(ui: &mut Ui, editor: &ArmyEditor, entry: &mut Entry, level: u8) {
    let others = editor.full_lores().filter(|(key, _)| entry.lore.as_ref() != Some(key));
    let others = others.map(|(key, lore)| (lore.name.clone(), Some(key)));
    let lores = std::iter::once(("None".to_owned(), None)).chain(others);
    let shown = entry.second_lore.as_ref().and_then(|it| editor.lores.get(&it.lore));
    let shown = shown.map_or("None", |lore| &lore.name);
    if let Some(key) =
        form::row(ui, "Second lore", |ui| theme::list(ui, "Second lore", shown, lores))
    {
        entry.second_lore =
            key.map(|it| SecondLore { lore: it.clone(), spells: level.div_ceil(2) });
    }
    let Some(second) = &mut entry.second_lore else { return };
    form::row(ui, "Spells from it", |ui| {
        for spells in 1..=level {
            if theme::chip(ui, second.spells == spells, &spells.to_string()).clicked() {
                second.spells = spells;
            }
        }
    });
}

fn equipment(ui: &mut Ui, editor: &ArmyEditor, Sheet { profile, .. }: &mut Sheet) {
    theme::section(ui, "Equipment");
    let (engine, before) = (profile.troop == TroopType::WarMachine, profile.clone());
    ui.horizontal_wrapped(|ui| {
        for weapon in MeleeWeapon::iter().filter(|&it| it != MeleeWeapon::HandWeapon) {
            let chip = form::member(ui, &mut profile.weapons, weapon);
            theme::explained(chip, &RuleId::new("WPN-MELEE"));
        }
    });
    let title = |weapon: Option<MissileWeapon>| weapon.map_or("None".into(), |it| it.to_string());
    let fitting =
        MissileWeapon::iter().filter(|it| it.profile().engine.is_some() == engine).map(Some);
    let all = [None].into_iter().chain(fitting).map(|it| (title(it), it));
    let picked =
        form::row(ui, "Missiles", |ui| theme::list(ui, "Missiles", &title(profile.missile), all));
    profile.missile = picked.unwrap_or(profile.missile);
    if !engine && profile.missile.is_some() {
        let others = MissileWeapon::iter()
            .filter(|it| it.profile().engine.is_none() && Some(*it) != profile.missile);
        let all = [None].into_iter().chain(others.map(Some)).map(|it| (title(it), it));
        let shown = title(profile.sidearms.first().copied());
        if let Some(picked) = form::row(ui, "Sidearm", |ui| theme::list(ui, "Sidearm", &shown, all))
        {
            profile.sidearms = picked.into_iter().collect();
        }
    }
    if profile.missile != before.missile {
        profile.sidearms.retain(|&it| profile.missile.is_some_and(|first| first != it));
    }
    arms(ui, editor, profile);
    form::choice(ui, "Armour", &mut profile.armour);
    form::row(ui, "", |ui| {
        form::switch(ui, "Shield", &mut profile.shield);
        if profile.mount.is_some() {
            form::switch(ui, "Barding", &mut profile.barding);
        }
    });
    figure::follow_equipment(profile, &before);
}

fn items(ui: &mut Ui, editor: &ArmyEditor, Sheet { entry, profile }: &mut Sheet) {
    theme::section(ui, "Magic items");
    let all = &editor.stores.items;
    let line = |ui: &mut Ui, name: &str, text: &str| {
        form::removable_row(ui, name, |ui| {
            ui.vertical(|ui| (ui.label(name), ui.label(theme::faded(text))));
        })
    };
    profile.items.retain(|item| !line(ui, &item.name, &equipment::item(item)));
    entry.items.retain(|key| match all.get(key) {
        Some(item) => !line(ui, &item.name, &equipment::item(item)),
        None => !line(ui, key, "No pack has this item now."),
    });
    let fits =
        |it: &&Choice| all.get(&it.key).is_some_and(|it| editor.can_carry(entry, profile, it));
    let mut offered = editor.catalogue.items.iter().filter(fits).peekable();
    if offered.peek().is_none() {
        ui.label(theme::faded("Characters carry items, and a standard bearer may carry a banner."));
    } else if let Some(key) = picker::show(ui, "Add an item", offered) {
        entry.items.push(key.to_owned());
    }
}

/// Weapons with profiles of their own, such as its factions'.
fn arms(ui: &mut Ui, editor: &ArmyEditor, profile: &mut Profile) {
    profile.arms.retain(|weapon| {
        !form::removable_row(ui, &weapon.name, |ui| {
            let words = ui.vertical(|ui| ui.label(theme::faded(equipment::weapon(weapon))));
            theme::explained(words.inner, &RuleId::new("WPN-OWN"));
        })
    });
    let (catalogue, engine) = (&editor.catalogue, profile.troop == TroopType::WarMachine);
    let fits = |it: &&Choice| {
        let weapon = &catalogue.arms[&it.key];
        !profile.arms.contains(weapon) && (!engine || weapon.engine.is_some())
    };
    if !catalogue.weapons.is_empty()
        && let Some(key) = picker::show(ui, "Add a weapon", catalogue.weapons.iter().filter(fits))
    {
        profile.arms.push(catalogue.arms[key].clone());
    }
}

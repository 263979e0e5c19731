//! What a unit carries, and its special rules.

use bevy_egui::egui::{RichText, Ui};

use super::{
    line,
    theme::{self, BRASS, GOOD, PARCHMENT, SMALL, icon},
};
use crate::{
    content::{
        Armour, ItemKind, MeleeWeapon, Note, Officer, Part, RuleId, Stat, Weapon, sentences,
    },
    report::equipment::{is_played, item_profile, melee, missile},
    rules::{Table, Unit},
};

pub fn show(ui: &mut Ui, table: &Table, unit: &Unit) {
    theme::section(ui, "Equipment");
    let profile = &unit.profile;
    let mut chosen = profile.melee_weapons();
    chosen.extend(chosen.is_empty().then(MeleeWeapon::default));
    let others = profile.arms.iter().filter(|it| {
        !it.is_a_missile() && (it.by != Part::Rider || it.attacks.is_some() || it.breath)
    });
    for weapon in chosen.into_iter().map(|it| profile.melee(it)).chain(others) {
        let owner = match weapon.by {
            Part::Rider | Part::Champion => "",
            Part::Mount => "Mount's ",
            Part::Crew => "Crew's ",
        };
        let rule = if weapon.breath { "SR-BREATH" } else { "WPN-MELEE" };
        line(ui, format!("{owner}{}", melee(weapon)), rule);
        traits(ui, unit, weapon);
    }
    for weapon in profile.missiles() {
        let rule = if weapon.engine.is_some() { "WM-PROFILES" } else { "WPN-MISSILE" };
        line(ui, missile(weapon, Some(table.stat(unit, Stat::S))), rule);
        traits(ui, unit, weapon);
    }
    for weapon in profile.champion_missiles() {
        line(
            ui,
            format!("Champion's {}", missile(weapon, Some(table.stat(unit, Stat::S)))),
            "WPN-MISSILE",
        );
        traits(ui, unit, weapon);
    }
    if let Some(crew) = &profile.crew {
        if profile.own_melee(Part::Crew).all(|it| it.1.attacks.is_some()) {
            line(ui, format!("Crew's {}", melee(crew.weapon.profile())), "WPN-MELEE");
        }
        for weapon in profile.crew_missiles() {
            line(
                ui,
                format!("Crew's {}", missile(weapon, Some(crew.stats[Stat::S]))),
                "WPN-MISSILE",
            );
            traits(ui, unit, weapon);
        }
    }
    let mounts = (profile.mount_armour != Armour::Unarmoured)
        .then(|| format!("Mount's {}", profile.mount_armour));
    let worn = (profile.armour != Armour::Unarmoured).then(|| profile.armour.to_string());
    let extras =
        [(profile.shield, "Shield"), (profile.barding, "Barding")].into_iter().filter(|it| it.0);
    let armour: Vec<_> =
        worn.into_iter().chain(extras.map(|it| it.1.to_owned())).chain(mounts).collect();
    match (table.armour(unit, None), armour.join(", ")) {
        (7, worn) if worn.is_empty() => {}
        (7, worn) => line(ui, format!("{worn}: no save"), "DMG-ARMOUR"),
        (save, worn) if worn.is_empty() => line(ui, format!("{save}+ save"), "DMG-ARMOUR"),
        (save, worn) => line(ui, format!("{worn}: {save}+ save"), "DMG-ARMOUR"),
    }
    for item in &profile.items {
        let spent = item.kind == ItemKind::Scroll && unit.conditions.used_scroll;
        let name = RichText::new(format!("{} {}", icon::SKETCH_LOGO, item.name)).color(BRASS);
        line(ui, if spent { name.strikethrough() } else { name }, "CHAR-ITEMS");
        // Its changes are told among the abilities, and a missile weapon's profile is above.
        let words = match item.text.is_empty() {
            true => item_profile(item).filter(|_| item.missile().is_none()),
            false => Some(item.text.clone()),
        };
        words.into_iter().for_each(|words| _ = ui.label(theme::faded(words)));
    }
    rules(ui, table, unit);
    notes(ui, "Not automated: apply as referee", &unit.reminders().collect::<Vec<_>>());
    notes(ui, "Stand-ins", &profile.stand_ins);
}

fn notes(ui: &mut Ui, title: &str, notes: &[Note]) {
    if !notes.is_empty() {
        theme::section(ui, title);
    }
    for parts in notes.chunk_by(|one, next| one.name == next.name) {
        ui.label(RichText::new(&parts[0].name).size(SMALL + 0.5));
        for Note { text, .. } in parts.iter().filter(|it| !it.text.is_empty()) {
            ui.label(theme::faded(text));
        }
    }
}

/// What no manual says of a weapon of its own.
fn traits(ui: &mut Ui, unit: &Unit, weapon: &Weapon) {
    let is_own = unit.profile.arms.iter().any(|own| std::ptr::eq(own, weapon));
    let rules = weapon.rules.iter().filter(|_| is_own).map(|rule| format!("{rule}."));
    let share = weapon.attacks.filter(|&it| it > 0).map(|it| format!("Makes {it} of its attacks."));
    let does = sentences(&weapon.does).into_iter().zip(&weapon.does).filter(|it| is_played(it.1));
    let words: Vec<_> = share.into_iter().chain(rules).chain(does.map(|it| it.0)).collect();
    if !words.is_empty() {
        ui.label(theme::faded(words.join(" ")));
    }
}

/// A rule that is only lent is underlined, as well as coloured.
fn rules(ui: &mut Ui, table: &Table, unit: &Unit) {
    let officers = unit.officers().map(|officer| match officer {
        Officer::Champion => ("Champion", "CMD-CHAMPION"),
        Officer::Standard => ("Standard", "CMD-STANDARD"),
        Officer::Musician => ("Musician", "CMD-MUSICIAN"),
    });
    let offices = [
        unit.general.then_some(("General", "CHAR-GENERAL")),
        unit.battle_standard.then_some(("Battle Standard", "CHAR-BSB")),
    ];
    let posts = officers
        .chain(offices.into_iter().flatten())
        .map(|(name, id)| (name.to_owned(), RuleId::new(id), false));
    let own = table
        .specials(unit)
        .map(|it| (it.to_string(), it.rule(), !unit.profile.rules.contains(&it)));
    let shots = unit
        .profile
        .usual_missile()
        .into_iter()
        .flat_map(|it| &it.rules)
        .map(|it| (it.to_string(), it.rule(), false));
    let rules: Vec<_> = posts.chain(own).chain(shots).collect();
    if rules.is_empty() {
        return;
    }
    theme::section(ui, "Rules");
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (name, rule, lent) in rules {
            let name = RichText::new(name).size(SMALL);
            theme::explained(
                theme::tag(
                    ui,
                    if lent { name.color(GOOD).underline() } else { name.color(PARCHMENT) },
                ),
                &rule,
            );
        }
    });
}

//! Changing a unit: its wounds, its characteristics, its rules and whether it is on the table.

use bevy_egui::egui::{Grid, RichText, TextEdit, Ui};
use strum::IntoEnumIterator;

use super::{
    Form,
    theme::{self, BAD, BRASS, SMALL, icon},
};
use crate::{
    app::input::InputState,
    content::{Kin, Special, Stat},
    geometry::{Pose, Vector},
    rules::{Answer, Unit, referee::Act},
};

/// A special rule being chosen, and the value typed for it.
pub struct Wording {
    rule: Special,
    value: String,
}

impl Default for Wording {
    fn default() -> Self {
        Self { rule: Special::Fear, value: String::new() }
    }
}

impl Wording {
    /// The rule with its value, or else what its value should look like.
    fn special(&self) -> Result<Special, &'static str> {
        use Special::*;
        let typed = self.value.trim();
        let number = typed.trim_end_matches('+').parse().map_err(|_| "a number, such as 2");
        let dice = typed.parse().map_err(|_| "a roll, such as D3+1");
        let kin = Kin::iter()
            .find(|kin| kin.to_string().eq_ignore_ascii_case(typed))
            .ok_or("a people, such as Elf");
        match self.rule {
            ArmourBane(_) => number.map(ArmourBane),
            ArmouredHide(_) => number.map(ArmouredHide),
            BreathWeapon(..) => number.map(|strength| BreathWeapon(strength, -1)),
            Fly(_) => number.map(Fly),
            MagicResistance(_) => number.map(MagicResistance),
            Regeneration(_) => number.map(Regeneration),
            Ward(_) => number.map(Ward),
            ExtraAttacks(_) => dice.map(ExtraAttacks),
            RandomAttacks(_) => dice.map(RandomAttacks),
            ImpactHits(_) => dice.map(ImpactHits),
            MultipleShots(_) => dice.map(MultipleShots),
            MultipleWounds(_) => dice.map(MultipleWounds),
            RandomMovement(_) => dice.map(RandomMovement),
            StompAttacks(_) => dice.map(StompAttacks),
            Hates(_) => kin.map(Hates),
            plain => Ok(plain),
        }
    }
}

pub fn show(
    ui: &mut Ui,
    form: &mut Form,
    input: &mut InputState,
    unit: &Unit,
    wording: &mut Wording,
) {
    let (table, id) = (form.battle.table(), unit.id);
    if unit.mustered > 1 || unit.formation.models == 0 {
        form.stepper(ui, "Models", unit.formation.models, 1..=unit.mustered, |models| {
            Act::Wounds {
                unit: id,
                models,
                hurt: unit.wounds.hurt.min(table.stat(unit, Stat::W).saturating_sub(1)),
            }
        });
    }
    if let most @ 1.. = table.stat(unit, Stat::W).saturating_sub(1) {
        let act =
            |hurt| Act::Wounds { unit: id, models: unit.formation.models.max(1), hurt: hurt as u8 };
        form.stepper(ui, "Wounds lost", unit.wounds.hurt.into(), 0..=most.into(), act);
    }
    ui.horizontal_wrapped(|ui| {
        if unit.is_on_table() {
            form.button(
                ui,
                if unit.conditions.fleeing { "Rally it" } else { "Make it flee" },
                Act::Fleeing { unit: id, fleeing: !unit.conditions.fleeing },
            );
        } else if theme::button(ui, "Bring it on").clicked() {
            let middle = Pose::new(Vector::ZERO, table.status.zone(unit.side).facing());
            let pose = table.nearest_room(unit, middle).unwrap_or(middle);
            input.draft =
                Some(Answer::Referee(Act::Place { unit: id, pose, files: unit.formation.files }));
        }
        form.button(ui, "Remove it", Act::Remove(id));
    });
    if unit.is_on_table() {
        characteristics(ui, form, unit);
        rules(ui, form, unit, wording);
        form.effects(ui, table.effects_on(unit));
    }
}

fn characteristics(ui: &mut Ui, form: &mut Form, unit: &Unit) {
    let table = form.battle.table();
    theme::section(ui, "Characteristics");
    Grid::new("characteristics").min_col_width(24.0).max_col_width(24.0).spacing([2.5, 2.0]).show(
        ui,
        |ui| {
            ui.spacing_mut().button_padding = [4.0, 1.0].into();
            let mut steps = |ui: &mut Ui, by: i8, icon: &str, verb: &str| {
                for stat in Stat::iter() {
                    if theme::tool(ui, false, icon, &format!("{verb} {}", stat.name())).clicked() {
                        form.act = Some(Act::Adjust { unit: unit.id, stat, by });
                    }
                }
                ui.end_row();
            };
            let row = |ui: &mut Ui, cell: &dyn Fn(Stat) -> RichText| {
                Stat::iter().for_each(|stat| drop(ui.vertical_centered(|ui| ui.label(cell(stat)))));
                ui.end_row();
            };
            row(ui, &|stat| RichText::new(stat.to_string()).size(SMALL - 1.0).color(BRASS));
            steps(ui, 1, icon::CARET_UP, "Raise");
            row(ui, &|stat| RichText::new(table.stat(unit, stat).to_string()));
            steps(ui, -1, icon::CARET_DOWN, "Lower");
        },
    );
}

fn rules(ui: &mut Ui, form: &mut Form, unit: &Unit, wording: &mut Wording) {
    theme::section(ui, "Rules");
    ui.horizontal_wrapped(|ui| {
        for rule in form.battle.table().specials(unit) {
            if theme::tool(ui, false, &format!("{rule} {}", icon::X), &format!("Take away {rule}"))
                .clicked()
            {
                form.act = Some(Act::Strip { unit: unit.id, rule });
            }
        }
    });
    let name = |rule: Special| {
        if let Special::Hates(_) = rule { "Hatred of a people" } else { rule.into() }
    };
    let rules = Special::iter().map(|rule| (name(rule).to_owned(), rule));
    if let Some(rule) = theme::list(ui, "Special rule", name(wording.rule), rules) {
        *wording = Wording { rule, value: String::new() };
    }
    if let Err(example) = (Wording { rule: wording.rule, value: String::new() }).special() {
        theme::field(ui, "Its value", TextEdit::singleline(&mut wording.value).hint_text(example));
    }
    match wording.special() {
        Ok(rule) => {
            form.button(ui, &format!("Give it {rule}"), Act::Grant { unit: unit.id, rule });
        }
        Err(_) if wording.value.is_empty() => {}
        Err(example) => drop(ui.label(theme::faded(format!("Write {example}.")).color(BAD))),
    }
}

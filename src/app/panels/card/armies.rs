//! Every unit of every side, with its strength and where it is.

use bevy_egui::egui::{RichText, Sides, Ui};

use super::theme::{self, FADED, icon};
use crate::{
    content::{Side, Stat},
    rules::{Fate, Id, Table, Unit, Whereabouts},
};

/// Returns the unit that was clicked.
pub fn show(ui: &mut Ui, table: &Table) -> Option<Id> {
    let mut picked = None;
    ui.scope(|ui| {
        let spacing = ui.spacing_mut();
        (spacing.item_spacing.y, spacing.button_padding.y, spacing.interact_size.y) =
            (0.0, 2.0, 22.0);
        for side in [Side::Red, Side::Blue, Side::Neutral] {
            let listed =
                |unit: &&Unit| unit.army == side && (unit.image_of.is_none() || !unit.is_gone());
            for (nth, unit) in table.units.iter().filter(listed).enumerate() {
                if nth == 0 {
                    ui.add_space(if side == Side::Red { 0.0 } else { theme::GAP * 1.5 });
                    ui.label(theme::side_text(
                        side,
                        table.scenario.force(side).map_or(theme::name(side), |force| &force.name),
                    ));
                    ui.add_space(4.0);
                }
                picked = picked.or(row(ui, table, unit).then_some(unit.id));
            }
        }
    });
    picked
}

fn row(ui: &mut Ui, table: &Table, unit: &Unit) -> bool {
    let name = match RichText::new(&*unit.name) {
        name if unit.is_gone() => name.strikethrough().color(FADED),
        name if !unit.is_on_table() => name.color(FADED),
        name => name,
    };
    let mark = match unit.placement.whereabouts {
        Whereabouts::OnTable if unit.conditions.fleeing => icon::WARNING,
        Whereabouts::OnTable if table.body(unit).is_engaged() => icon::SWORD,
        Whereabouts::Scouting
        | Whereabouts::InAmbush
        | Whereabouts::InReserve
        | Whereabouts::Arriving => icon::HOURGLASS,
        _ => "",
    };
    let (label, _) = Sides::new().shrink_left().truncate().show(
        ui,
        |ui| ui.selectable_label(false, name),
        |ui| ui.label(theme::faded(format!("{mark} {}", strength(table, unit)))),
    );
    label.clicked()
}

pub fn strength(table: &Table, unit: &Unit) -> String {
    match unit.mustered {
        _ if unit.is_gone() => icon::SKULL.to_owned(),
        1 => format!("{} {}/{}", icon::HEART, table.wounds_left(unit), table.stat(unit, Stat::W)),
        mustered => format!("{}/{mustered}", unit.formation.models),
    }
}

/// Why a unit is not on the table, and the rule for it.
pub fn absence(unit: &Unit) -> Option<(&'static str, &'static str)> {
    Some(match unit.placement.whereabouts {
        Whereabouts::OnTable | Whereabouts::Undeployed => return None,
        Whereabouts::InReserve => ("Off the table; it returns where it left", "MOVE-RESERVE"),
        Whereabouts::Scouting => ("Scouting; it deploys last", "SR-SCOUTS"),
        Whereabouts::InAmbush => ("In ambush", "SR-AMBUSHERS"),
        Whereabouts::Arriving => ("About to come on to the table", "MOVE-RESERVE"),
        Whereabouts::Mirrored => ("Hidden among mirror images", "MISCAST-45"),
        Whereabouts::Gone(Fate::Slain) => ("Slain", "GAME-VP"),
        Whereabouts::Gone(Fate::RunDown) => ("Run down", "GAME-VP"),
        Whereabouts::Gone(Fate::FledTheField) => ("Fled the field", "GAME-VP"),
        Whereabouts::Gone(Fate::Taken) => ("Taken by magic", "GAME-VP"),
        Whereabouts::Gone(Fate::Vanished) => ("Vanished", "MISCAST-45"),
        Whereabouts::Gone(Fate::NoRoom) => ("No room to deploy", "GAME-DEPLOY"),
        Whereabouts::Gone(Fate::Removed) => ("Removed by the referee", "GAME-REFEREE"),
    })
}

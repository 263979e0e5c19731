//! The preview: the selected unit, or else the whole army, drawn up on a table just big enough.

use std::sync::Arc;

use super::ArmyEditor;
use crate::{
    app::stage::Stage,
    content::{Force, Scenario, Side, Terms, check},
    geometry::{Facing, Pose, Vector},
    rules::{Event, Id, Unit, What, rule},
};

const GAP: f64 = 1.5;
/// The table grows in steps, so that the camera keeps still while models are added.
const STEP: f64 = 3.0;

#[derive(PartialEq)]
pub struct Preview(Force);

impl Preview {
    pub fn of(editor: &ArmyEditor) -> Self {
        let units = &editor.draft.now.units;
        let shown = editor.selected.and_then(|nth| units.get(nth..=nth)).unwrap_or(units);
        let mut units: Vec<_> =
            shown.iter().filter_map(|entry| editor.muster(entry).ok()).collect();
        units.retain(|unit| check::profile(&unit.profile).is_ok());
        units.iter_mut().for_each(|unit| unit.entry.lore = None);
        Self(Force { livery: editor.livery(), units, ..Force::default() })
    }

    /// The units face the camera in rows, with the characters in front.
    pub fn stage(&self) -> Stage {
        let units =
            self.0.units.iter().zip(0..).map(|(it, id)| Unit::muster(Id(id), Side::Red, it));
        let mut units: Vec<_> = units.collect();
        units.sort_by_key(|unit| !unit.profile.character);
        let area: f64 = units.iter().map(|unit| (unit.size() + GAP).element_product()).sum();
        let mut rows: Vec<(Vector, Vec<&Unit>)> = Vec::new();
        for unit in &units {
            let size = unit.size() + GAP;
            match rows.last_mut().filter(|(row, _)| row.x + size.x <= area.sqrt() * 1.25) {
                Some((row, members)) => {
                    *row = Vector::new(row.x + size.x, row.y.max(size.y));
                    members.push(unit);
                }
                None => rows.push((size, vec![unit])),
            }
        }
        let width = rows.iter().map(|(row, _)| row.x).fold(0.0, f64::max);
        let depth: f64 = rows.iter().map(|(row, _)| row.y).sum();
        let (mut events, mut y) = (Vec::new(), (GAP - depth) / 2.0);
        for (row, members) in rows {
            let mut x = -row.x / 2.0;
            for unit in members {
                let room = unit.size().x + GAP;
                let pose = Pose::new((x + room / 2.0, y), Facing::SOUTH);
                let what = What::Deployed { unit: unit.id, pose, files: unit.formation.files };
                events.push(Event::new(rule::GAME_DEPLOY, what));
                x += room;
            }
            y += row.y;
        }
        let side = |inches: f64| ((inches + 1.0) / STEP).ceil().max(2.0) * STEP;
        let terms = Terms { table: (side(width), side(depth)), ..Terms::default() };
        Stage::after(
            Arc::new(Scenario { terms, red: self.0.clone(), ..Scenario::default() }),
            &events,
        )
    }
}

//! Arranges a small table for a test.
//!
//! ```text
//! let (mut game, [bows, foe]) = Arena::at(Shooting)
//!     .pin(ToHit, [4, 4, 1, 1, 1])
//!     .field([shooters(5, Longbow).red(0.0, 0.0), infantry(10).blue(0.0, 9.0)]);
//! game.answer(shot(bows, foe));
//! ```

use std::sync::{Arc, LazyLock};

use super::{Game, Stance, Troop};
use crate::{
    content::{
        Force, Kind, Opening, Purpose, Scenario, Side, SubPhase, Terms, Terrain, TerrainKind,
        load_lore, load_scenario,
    },
    geometry::{Face, Facing},
    rules::{Battle, Conditions, Deeds, Id, Lodging, PhaseDeeds, Pieces, Tableau, Unit, What},
};

/// The built-in lores and miscast table, on a bare table of 72" by 48".
static BARE: LazyLock<Scenario> = LazyLock::new(|| Scenario {
    terms: Terms::default(),
    red: Force::default(),
    blue: Force::default(),
    lores: Kind::Lore.ids().into_iter().map(|id| (id.to_owned(), load_lore(id).unwrap())).collect(),
    ..load_scenario("first-battle").unwrap()
});

pub struct Arena(Scenario);

impl Arena {
    /// Before spells are generated and armies deployed.
    pub fn new() -> Self {
        Self(BARE.clone())
    }

    /// At this point of red's first turn, in Flowing Magic with the Winds at 3.
    pub fn at(sub_phase: SubPhase) -> Self {
        let opening = Opening { side: Side::Red, sub_phase, winds: 3, miscast: None };
        Self::new().terms(|terms| terms.opening = Some(opening))
    }

    pub fn scenario(mut self, change: impl FnOnce(&mut Scenario)) -> Self {
        change(&mut self.0);
        self
    }

    pub fn terms(self, change: impl FnOnce(&mut Terms)) -> Self {
        self.scenario(|scenario| change(&mut scenario.terms))
    }

    /// The next dice rolled for a purpose.
    pub fn pin(self, purpose: Purpose, faces: impl IntoIterator<Item = u8>) -> Self {
        self.terms(|terms| terms.pinned.entry(purpose).or_default().extend(faces))
    }

    /// Every die for a purpose, after those pinned so far.
    pub fn always(self, purpose: Purpose, face: u8) -> Self {
        self.pin(purpose, [face; 200])
    }

    pub fn terrain(self, kind: TerrainKind, centre: (f64, f64), size: (f64, f64)) -> Self {
        let (name, at) = (format!("{kind:?}"), centre.into());
        let terrain = Terrain { name, kind, at, facing: Facing::NORTH, size, ..Terrain::default() };
        self.terms(|terms| terms.terrain.push(terrain))
    }

    /// Begins the game. Troops stand exactly where they were put, and enemies that touch are
    /// engaged. Their ids count up from 0, through the red troops, the blue and the terrain.
    pub fn field<const N: usize>(mut self, troops: [Troop; N]) -> (Game, [Id; N]) {
        let mut ids = [Id(0); N];
        for side in Side::PLAYERS {
            for (nth, troop) in troops.iter().enumerate() {
                if troops[troop.host.unwrap_or(nth)].side == side {
                    let Scenario { red, blue, .. } = &mut self.0;
                    ids[nth] = Id((red.units.len() + blue.units.len()) as u16);
                    if side == Side::Red { red } else { blue }.units.push(troop.muster(nth));
                }
            }
        }
        let scenario = Arc::new(self.0);
        let (battle, events) = Battle::start(scenario.clone(), 1);
        if scenario.terms.opening.is_none() {
            return (Game::new(battle, events), ids);
        }
        let mut checkpoints = battle.checkpoints().iter().map(|(_, checkpoint)| checkpoint);
        let mut opening = checkpoints.find(|it| it.tableau.status.clock.turn == 1).unwrap().clone();
        for (troop, id) in troops.iter().zip(ids) {
            arrange(&mut opening.tableau, id, troop);
        }
        engage_those_touching(&mut opening.tableau, &scenario);
        let (battle, events) = Battle::resume(scenario, &opening);
        (Game::new(battle, events), ids)
    }
}

/// Puts a unit in a state that deployment alone cannot reach.
fn arrange(tableau: &mut Tableau, id: Id, troop: &Troop) {
    if let Some(wizard) = tableau.wizards.get_mut(&id) {
        wizard.points = troop.points;
    }
    let unit = tableau.units.get_mut(&id).unwrap();
    assert_eq!(
        unit.company.host.is_some(),
        troop.host.is_some(),
        "the character could not join its unit"
    );
    (unit.formation.models, unit.wounds.hurt) = (unit.formation.models - troop.lost, troop.hurt);
    let strength_lost = troop.lost * unit.profile.strength();
    let strength_at_start = unit.deeds.phase.strength_at_start.saturating_sub(strength_lost);
    let phase = PhaseDeeds {
        models_at_start: unit.formation.models,
        strength_at_start,
        ..troop.deeds.phase
    };
    unit.deeds = Deeds { phase, ..troop.deeds.clone() };
    unit.conditions = Conditions { fleeing: unit.conditions.fleeing, ..troop.conditions };
    let (files, formation) = (unit.formation.files, unit.formation.kind);
    if troop.host.is_none() && troop.stance != Stance::InAmbush {
        tableau.apply(&What::Deployed { unit: id, pose: troop.pose, files });
    }
    let stance = match troop.stance {
        Stance::Ready | Stance::InAmbush => return,
        Stance::Fleeing => What::Fled { unit: id },
        Stance::ClosedUp => What::Formed { unit: id, formation, closed_up: true },
        Stance::Garrison => {
            let building = tableau.features.values().next().unwrap();
            let walls = building.terrain.shape();
            let lodging = Some(Lodging { building: building.id, size: walls.size().into() });
            What::Lodged { unit: id, lodging, pose: walls.edge(Face::Front).0 }
        }
    };
    tableau.apply(&stance);
}

fn engage_those_touching(tableau: &mut Tableau, scenario: &Scenario) {
    let (table, mut engagements) = (tableau.table(scenario), Vec::new());
    let side = |unit: &Unit, other: &Unit| match unit.has_flanks() {
        true => unit.footprint().side_towards(&other.footprint()),
        false => Face::Front,
    };
    for unit in table.bodies_of(Side::Red) {
        for enemy in table.bodies_of(Side::Blue) {
            if unit.footprint().touches(&enemy.footprint()) {
                let (face, with) = (side(enemy, unit), side(unit, enemy));
                engagements.push(What::Engaged { unit: unit.id, enemy: enemy.id, face, with });
            }
        }
    }
    for engagement in &engagements {
        tableau.apply(engagement);
    }
}

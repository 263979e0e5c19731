//! Drawing up a whole army at once, starting from its ready deployment.

use super::{InputState, Nudge, ghost::Ghost};
use crate::{
    content::SubPhase,
    geometry::Vector,
    rules::{
        Answer, Ask, Battle, Id, Refusal, Table, Tableau, Unit, What, Whereabouts,
        movement::Dressing,
        setup::{self, Site},
    },
};

/// A side's undeployed units, where they would stand.
pub struct Arrangement {
    tableau: Tableau,
    units: Vec<Id>,
}

impl Arrangement {
    fn ready(battle: &Battle) -> Option<Self> {
        let side = battle
            .prompt()
            .filter(|it| matches!(it.ask, Ask::Deploy { site: Site::Zone, .. }))?
            .side;
        let table = battle.table();
        let units =
            table.ids(|it| it.side == side && it.placement.whereabouts == Whereabouts::Undeployed);
        let (mut tableau, mut trial) = (Tableau::of(&table), battle.imagined());
        while trial.status().clock.sub_phase == SubPhase::Deployment {
            let usual = [Answer::DeployTheRest].into_iter().find(|it| trial.check(it).is_ok());
            let answer = usual.or_else(|| trial.candidates().into_iter().next())?;
            for event in trial.answer(answer).ok()? {
                let unit = match event.what {
                    What::Deployed { unit, .. }
                    | What::Formed { unit, .. }
                    | What::Withdrew { unit, .. }
                    | What::Joined { character: unit, .. } => unit,
                    _ => continue,
                };
                // Scouts come on later, once they can see where the enemy is.
                let waits = |it: &Unit| it.placement.whereabouts == Whereabouts::Undeployed;
                if units.contains(&unit) && tableau.units.get(&unit).is_some_and(waits) {
                    tableau.show(&event);
                }
            }
        }
        Some(Self { tableau, units })
    }

    pub fn table<'a>(&'a self, battle: &'a Battle) -> Table<'a> {
        self.tableau.table(battle.scenario())
    }

    /// Those that stand on the table by themselves.
    pub fn bodies(&self) -> Vec<Id> {
        let stands = |it: &&Unit| it.is_on_table() && it.company.host.is_none();
        self.members(&self.units).into_iter().filter(stands).map(|unit| unit.id).collect()
    }

    /// Each unit that cannot stand where it does, and why.
    pub fn faults(&self, battle: &Battle) -> Vec<(Id, Refusal)> {
        let table = self.table(battle);
        let fault = |unit: &Unit| {
            setup::check_deploy(&table, unit, Site::Zone, unit.placement.pose, unit.formation.files)
                .err()
        };
        self.members(&self.bodies())
            .into_iter()
            .filter_map(|it| Some((it.id, fault(it)?)))
            .collect()
    }

    pub(super) fn answers(&self, battle: &Battle) -> Vec<Answer> {
        let mut answers = Vec::new();
        for it in self.members(&self.units) {
            let (unit, formation) = (it.id, it.formation.kind);
            if battle.table().any_unit(unit).is_some_and(|now| now.formation.kind != formation) {
                answers.push(Answer::Adopt { unit, formation });
            }
            answers.extend(match (it.company.host, it.placement.whereabouts) {
                (Some(host), _) => Some(Answer::DeployIn { character: unit, host }),
                (_, Whereabouts::OnTable) => Some(Answer::Deploy {
                    unit,
                    pose: it.placement.pose,
                    files: it.formation.files,
                }),
                (_, to @ (Whereabouts::Scouting | Whereabouts::InAmbush)) => {
                    Some(Answer::HoldBack { unit, to })
                }
                _ => None,
            });
        }
        answers
    }

    /// Shifts some units as far as their zone allows, and returns how far that was.
    pub(super) fn drag(&mut self, battle: &Battle, group: &[Id], mut by: Vector) -> Vector {
        for unit in self.members(group) {
            let zone = setup::zone_shape(&battle.table(), unit.side);
            for corner in unit.footprint().corners() {
                by = zone.nearest(corner + by) - corner;
            }
        }
        self.shift(group, by);
        by
    }

    fn shift(&mut self, group: &[Id], by: Vector) {
        self.dress(group, Dressing { degrees: 0.0, by });
    }

    pub(super) fn nudge(&mut self, group: &[Id], nudge: Nudge) {
        match (&self.members(group)[..], nudge) {
            ([unit], _) => {
                let ghost = Ghost::standing(unit, unit.placement.pose, unit.frontage());
                let (pose, files) = ghost.nudged(nudge);
                self.tableau.imagine(&Ghost::standing(unit, pose, files).unit);
            }
            ([first, ..], Nudge::Ahead(by)) => {
                self.shift(group, first.placement.pose.facing.forward() * by)
            }
            ([first, ..], Nudge::Aside(by)) => {
                self.shift(group, first.placement.pose.facing.right() * by)
            }
            (_, Nudge::Wheel(degrees)) => self.dress(group, Dressing { degrees, by: Vector::ZERO }),
            _ => {}
        }
    }

    fn dress(&mut self, group: &[Id], dressing: Dressing) {
        let units = self.members(group);
        let moved =
            units.iter().zip(dressing.poses(&units)).map(|(unit, pose)| unit.with_pose(pose));
        moved.collect::<Vec<_>>().iter().for_each(|unit| self.tableau.imagine(unit));
    }

    fn members(&self, ids: &[Id]) -> Vec<&Unit> {
        ids.iter().filter_map(|id| self.tableau.units.get(id)).collect()
    }
}

impl InputState {
    pub fn arrange(&mut self, battle: &Battle) {
        self.drop_draft();
        (self.selected, self.arrangement) = (None, Arrangement::ready(battle));
    }

    /// In an arrangement, even one unit is a group.
    pub(super) fn select_only(&mut self, unit: Id) {
        let is_arranged = self.arrangement.as_ref().is_some_and(|it| it.bodies().contains(&unit));
        self.group = Vec::from_iter(is_arranged.then_some(unit));
    }
}

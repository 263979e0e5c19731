//! What the player is pointing at, holding and about to answer.
//!
//! A click or a drag only ever makes a draft [`Answer`]. The rules judge it, the panels price it,
//! and nothing happens until it is confirmed.

mod aiming;
mod moving;
mod offer;

use bevy::prelude::*;
pub use moving::{Ghost, Nudge};
pub use offer::Offer;

use crate::{
    geometry::Vector,
    rules::{Answer, Ask, Battle, Id, setup},
};

#[derive(Resource, Default)]
pub struct Hand {
    pub selected: Option<Id>,
    pub hovered: Option<Id>,
    /// The spot under the pointer.
    pub pointed: Option<Vector>,
    pub draft: Option<Answer>,
    pub measuring: bool,
    pub ruler: Option<[Vector; 2]>,
    /// The question was reached by undoing, so it must be put even if it is a small one.
    pub undone: bool,
    grip: Option<Grip>,
    /// What the last click drafted.
    clicked: Option<Answer>,
    primed: bool,
}

/// What a drag has hold of.
#[derive(Clone, Debug)]
enum Grip {
    /// The ghost, this far from the middle of its front edge.
    Body(Vector),
    /// A front corner, -1 for the left and 1 for the right, and the draft before the wheel.
    Corner(f64, Option<Answer>),
    Aim,
}

impl Hand {
    /// After an answer or an undo.
    pub fn let_go(&mut self, undone: bool) {
        *self = Self { undone, ..default() };
    }

    /// Readies the obvious answer to a new question.
    pub fn prime(&mut self, battle: &Battle) {
        let Some(prompt) = battle.prompt().filter(|_| !std::mem::replace(&mut self.primed, true))
        else {
            return;
        };
        match (&prompt.ask, prompt.ask.units(), prompt.ask.wizards()) {
            (Ask::Choose { about, .. }, ..) => self.selected = *about,
            (Ask::Deploy { .. }, &[unit, ..], _) | (_, &[unit], _) => self.select(battle, unit),
            (_, [], &[wizard, ..]) => self.select(battle, wizard),
            _ => {}
        }
    }

    pub fn select(&mut self, battle: &Battle, id: Id) {
        (self.selected, self.draft, self.clicked) = (Some(id), None, None);
        let (table, Some(prompt)) = (battle.table(), battle.prompt()) else { return };
        let (acts, casts) = (prompt.ask.units().contains(&id), prompt.ask.wizards().contains(&id));
        match (&prompt.ask, table.any_unit(id)) {
            (Ask::Deploy { .. }, Some(unit)) if acts => {
                self.draft = setup::suggested_pose(&table, unit).map(|pose| Answer::Deploy {
                    unit: id,
                    pose,
                    files: unit.files,
                });
            }
            (Ask::Channel { .. }, _) if casts => {
                self.draft = Some(Answer::Channel { wizard: id, amount: table.status.winds })
            }
            _ if casts && !acts => self.ready_spell(battle, id, None),
            _ => {}
        }
    }

    /// Selects the next unit or wizard that can act.
    pub fn select_next(&mut self, battle: &Battle) {
        let Some(ask) = battle.prompt().map(|prompt| &prompt.ask) else { return };
        let able = || ask.units().iter().chain(ask.wizards()).copied();
        if let Some(next) = able().filter(|&id| Some(id) > self.selected).min().or(able().min()) {
            self.select(battle, next);
        }
    }

    pub fn cancel(&mut self) {
        self.clicked = None;
        if std::mem::take(&mut self.measuring) {
            self.ruler = None;
        } else if self.draft.take().is_none() {
            self.selected = None;
        }
    }

    /// Returns the draft when the click confirms it: a second click on its target.
    pub fn click(&mut self, battle: &Battle, spot: Vector) -> Option<Answer> {
        let aimed = self.hovered.and_then(|target| self.aimed_at(battle, target));
        let earlier = self.clicked.take();
        if let Some(answer) = aimed.filter(|answer| battle.check(answer).is_ok()) {
            (self.draft, self.clicked) = (Some(answer.clone()), Some(answer.clone()));
            return earlier.filter(|earlier| *earlier == answer);
        }
        let (table, ask) = (battle.table(), &battle.prompt()?.ask);
        match self.hovered.and_then(|id| table.unit(id)) {
            _ if self.aim_at_spot(battle, spot) => {}
            Some(unit) if self.selected != Some(unit.id) => {
                let able = |id: &Id| ask.units().contains(id) || ask.wizards().contains(id);
                let first_able = unit.party().find(able).filter(|&id| self.selected != Some(id));
                self.select(battle, first_able.unwrap_or(unit.id));
            }
            // A second click reaches a character in the ranks.
            Some(unit) => {
                if let Some(character) =
                    table.party(unit).skip(1).find(|it| it.footprint().gap_to(spot) < 0.4)
                {
                    self.select(battle, character.id);
                }
            }
            None => match self.ghost(battle) {
                Some(ghost) => {
                    self.carry(battle, spot + ghost.pose.at.vector() - ghost.footprint().centre())
                }
                None => self.cancel(),
            },
        }
        None
    }

    /// Begins a drag. `corner` is the ghost's handle under the pointer, if any.
    pub fn grab(&mut self, battle: &Battle, spot: Vector, corner: Option<f64>) {
        let on_ghost = self.ghost(battle).is_some_and(|ghost| ghost.footprint().gap_to(spot) < 0.3);
        if let Some(hand) = corner {
            self.grip = Some(Grip::Corner(hand, self.draft.clone()));
        } else if self.aim_at_spot(battle, spot) {
            self.grip = Some(Grip::Aim);
        } else {
            if let Some(unit) = self.hovered.filter(|&id| !on_ghost && self.selected != Some(id)) {
                self.select(battle, unit);
            }
            let held = if on_ghost { self.ghost(battle) } else { self.ghost_of(battle, None) };
            let offset = |ghost: Ghost| {
                let at = if on_ghost || self.hovered.is_some() {
                    spot
                } else {
                    ghost.footprint().centre()
                };
                Grip::Body(ghost.pose.at.vector() - at)
            };
            self.grip = held.or(self.ghost(battle)).map(offset);
        }
    }

    pub fn drag(&mut self, battle: &Battle, spot: Vector) {
        match self.grip.clone() {
            Some(Grip::Body(offset)) => self.carry(battle, spot + offset),
            Some(Grip::Corner(hand, before)) => self.swing(battle, before, hand, spot),
            Some(Grip::Aim) => drop(self.aim_at_spot(battle, spot)),
            None => {}
        }
    }

    pub fn release(&mut self) {
        self.grip = None;
    }
}

//! What the player is pointing at, holding and about to answer.
//!
//! A click or a drag only ever makes a draft [`Answer`]. The rules judge it, the panels price it,
//! and nothing happens until it is confirmed.

mod aiming;
mod appraisal;
mod casting;
mod ghost;
mod invoking;
mod moving;
mod offer;
mod placing;
pub mod pointer;
mod refereeing;
#[cfg(test)]
mod tests;

pub use aiming::{Shot, subject};
use bevy::prelude::*;
pub use ghost::{Ghost, Nudge};
pub use offer::{Offer, percent, price_of};

use crate::{
    app::game::{Game, GameOpened, GameSystems, OrderCarriedOut, Refereeing},
    computer::Player,
    geometry::Vector,
    record::Undo,
    rules::{Answer, Ask, Battle, Cast, Id, Legal, Prompt, Table, Topic, magic},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<InputState>().add_systems(
        Update,
        (
            (reset.run_if(on_message::<GameOpened>), share_refereeing)
                .chain()
                .after(GameSystems::Open)
                .before(GameSystems::Play),
            clear.run_if(on_message::<OrderCarriedOut>).after(GameSystems::Play),
        ),
    );
}

fn reset(mut input: ResMut<InputState>) {
    *input = InputState::default();
}

fn share_refereeing(input: Res<InputState>, mut referee: ResMut<Refereeing>) {
    referee.set_if_neq(Refereeing(input.refereeing));
}

fn clear(mut input: ResMut<InputState>) {
    input.clear();
}

#[derive(Resource, Default)]
pub struct InputState {
    /// A unit; for the referee, any piece.
    pub selected: Option<Id>,
    pub hovered: Option<Id>,
    /// The spot under the pointer.
    pub pointed: Option<Vector>,
    pub draft: Option<Answer>,
    /// The answer whose button is under the pointer.
    pub considered: Option<Answer>,
    /// How the selected unit would shoot.
    pub shot: Option<Shot>,
    pub measuring: bool,
    pub ruler: Option<[Vector; 2]>,
    refereeing: bool,
    dragging: Option<Drag>,
    /// What the last click drafted.
    clicked: Option<Answer>,
    /// The casts that would answer this question. There are none until [`Self::prepare`].
    casts: Option<Vec<Cast>>,
    /// Pricing every target is slow, so it is done only when the aim changes.
    targets: Option<(aiming::Aiming, Vec<(Id, Legal<Offer>)>)>,
    appraisal: Option<appraisal::Appraisal>,
}

/// What a drag has hold of.
#[derive(Clone, Debug)]
enum Drag {
    /// The ghost, this far from the middle of its front edge.
    Body(Vector),
    /// A front corner, -1 for the left and 1 for the right, and the draft before the wheel.
    Corner(f64, Option<Answer>),
    /// A template, a feature or a mark to shoot at, this far from its centre.
    Aim(Vector),
    /// The line drawn so far.
    Pen(Vec<Vector>),
}

impl InputState {
    /// After an answer or an undo. The referee keeps hold of the piece.
    pub fn clear(&mut self) {
        let (refereeing, selected) = (self.refereeing, self.selected.filter(|_| self.refereeing));
        *self = Self { refereeing, selected, ..default() };
    }

    /// The question, if it is for whoever is at this screen.
    pub fn question<'a>(&self, game: &'a Game) -> Option<&'a Prompt> {
        game.question(Refereeing(self.refereeing))
    }

    pub fn undo_cost(&self, game: &Game) -> Option<Undo> {
        game.undo_cost(Refereeing(self.refereeing))
    }

    pub fn is_dragging(&self) -> bool {
        self.dragging.is_some()
    }

    /// Readies the obvious answer to a new question.
    pub fn prepare(&mut self, battle: &Battle) {
        let Some(ask) = battle.prompt().map(|it| &it.ask).filter(|_| self.casts.is_none()) else {
            return;
        };
        let table = battle.table();
        let casts = ask.occasion().into_iter().flat_map(|occasion| {
            let table = &table;
            ask.wizards().iter().flat_map(move |&wizard| magic::casts(table, wizard, occasion))
        });
        self.casts = Some(casts.collect());
        match (ask, ask.units(), ask.wizards()) {
            _ if self.refereeing => {}
            (&Ask::Choose { topic, about, .. }, ..) => {
                // The fewest dice or boosts are seldom wanted, so the computer suggests some.
                let suggests = matches!(topic, Topic::Dice | Topic::Boost);
                let suggestion = suggests.then(|| Player::Quick.choose(battle, 0)).flatten();
                (self.selected, self.draft) =
                    (about, suggestion.filter(|it| it.gambit().is_some()));
            }
            (Ask::Describe { suggested }, ..) => {
                self.draft = Some(Answer::Describe(suggested.clone()))
            }
            (Ask::Deploy { .. }, &[unit, ..], _) | (_, &[unit], _) => self.select(battle, unit),
            (_, [], &[wizard, ..]) => self.select(battle, wizard),
            _ => {}
        }
    }

    pub fn select(&mut self, battle: &Battle, id: Id) {
        // Only one unit can answer, and choosing another would take its controls away.
        let reforming =
            battle.prompt().is_some_and(|it| matches!(it.ask, Ask::Reform { unit } if unit != id));
        if reforming && !self.refereeing {
            return;
        }
        (self.selected, self.draft, self.clicked, self.shot) = (Some(id), None, None, None);
        let (table, Some(prompt)) = (battle.table(), battle.prompt().filter(|_| !self.refereeing))
        else {
            return;
        };
        let (acts, casts) = (prompt.ask.units().contains(&id), prompt.ask.wizards().contains(&id));
        match (&prompt.ask, table.any_unit(id)) {
            (Ask::Deploy { site, .. }, Some(unit)) if acts => {
                self.suggest_a_place(&table, unit, *site)
            }
            (Ask::Shoot { .. }, Some(unit)) if acts => self.shot = Shot::usual(&table, unit),
            (Ask::Channel { .. }, _) if casts => {
                self.draft = Some(Answer::Channel { wizard: id, amount: table.status.winds });
            }
            (Ask::Describe { suggested }, _) => {
                self.draft = Some(Answer::Describe(suggested.clone()))
            }
            _ if casts && !acts => self.ready_spell(battle, id, |_| true),
            _ => {}
        }
    }

    /// The units and wizards that can act. A character in the ranks is taken to move with them.
    pub fn actors(battle: &Battle) -> Vec<Id> {
        let (table, Some(prompt)) = (battle.table(), battle.prompt()) else { return Vec::new() };
        let in_the_ranks = |id: Id| table.unit(id).is_some_and(|unit| unit.company.host.is_some());
        let ask = &prompt.ask;
        let units = ask.units().iter().filter(|&&id| ask.pace().is_none() || !in_the_ranks(id));
        units.chain(ask.wizards()).copied().collect()
    }

    /// Selects the next unit or wizard that can act.
    pub fn select_next(&mut self, battle: &Battle) {
        let actors = Self::actors(battle);
        let later = actors.iter().filter(|&&id| Some(id) > self.selected).min();
        if let Some(&next) = later.or(actors.iter().min()) {
            self.select(battle, next);
        }
    }

    pub fn cancel(&mut self) {
        self.clicked = None;
        if std::mem::take(&mut self.measuring) {
            self.ruler = None;
        } else if self.draft.take().is_none() {
            (self.selected, self.shot) = (None, None);
        }
    }

    /// Returns the draft when the click confirms it: a second click on its target.
    pub fn click(&mut self, battle: &Battle, spot: Vector) -> Option<Answer> {
        let (table, ask) = (battle.table(), &battle.prompt()?.ask);
        if self.refereeing {
            self.click_as_referee(battle, spot);
            return None;
        }
        let aimed = self.hovered.and_then(|target| {
            self.invoked_on(battle, target).or_else(|| self.aimed_at(battle, target))
        });
        let earlier = self.clicked.take();
        if let Some(answer) = aimed.filter(|answer| battle.check(answer).is_ok()) {
            (self.draft, self.clicked) = (Some(answer.clone()), Some(answer.clone()));
            return earlier.filter(|earlier| *earlier == answer);
        }
        let is_able = |id: &Id| ask.units().contains(id) || ask.wizards().contains(id);
        let hovered = self.hovered.and_then(|id| table.unit(id));
        let able = hovered.and_then(|unit| unit.party().find(is_able));
        match hovered {
            _ if able.is_none() && self.aim_at_spot(battle, spot) => {}
            Some(unit) if self.selected != Some(unit.id) => {
                self.select(
                    battle,
                    able.filter(|&id| self.selected != Some(id)).unwrap_or(unit.id),
                );
            }
            // A second click reaches a character in the ranks.
            Some(unit) => {
                if let Some(character) = character_at(&table, unit.id, spot) {
                    self.select(battle, character);
                }
            }
            None if self.enter_or_leave_building(battle, spot) => {}
            None => match self.ghost(battle) {
                Some(ghost) => self.move_ghost(battle, spot + ghost.front_from_centre()),
                None => self.cancel(),
            },
        }
        None
    }

    /// Begins a drag. `corner` is the ghost's handle under the pointer, if any.
    pub fn grab(&mut self, battle: &Battle, spot: Vector, corner: Option<f64>) {
        let on_ghost = self.ghost(battle).is_some_and(|ghost| ghost.footprint().gap_to(spot) < 0.3);
        self.dragging = if let Some(side) = corner {
            Some(Drag::Corner(side, self.draft.clone()))
        } else if self.refereeing && !on_ghost {
            self.grab_as_referee(battle, spot)
        } else if self.longest_line(battle).is_some() {
            Some(Drag::Pen(vec![spot]))
        } else if self.aim_at_spot(battle, spot) {
            Some(Drag::Aim(Vector::ZERO))
        } else {
            if let Some(unit) = self.hovered.filter(|&id| !on_ghost && self.selected != Some(id)) {
                self.select(battle, unit);
            }
            let held = if on_ghost { self.ghost(battle) } else { self.ghost_of(battle, None) };
            held.or(self.ghost(battle)).map(|ghost| match on_ghost || self.hovered.is_some() {
                true => Drag::Body(ghost.unit.placement.pose.at.vector() - spot),
                false => Drag::Body(ghost.front_from_centre()),
            })
        };
    }

    pub fn drag(&mut self, battle: &Battle, spot: Vector) {
        match self.dragging.clone() {
            Some(Drag::Body(offset)) => self.move_ghost(battle, spot + offset),
            Some(Drag::Corner(side, before)) => self.wheel_by_corner(battle, before, side, spot),
            Some(Drag::Aim(offset)) => drop(self.aim_at_spot(battle, spot + offset)),
            Some(Drag::Pen(stroke)) => self.draw(battle, stroke, spot),
            None => {}
        }
    }

    pub fn release(&mut self) {
        self.dragging = None;
    }
}

fn character_at(table: &Table, host: Id, spot: Vector) -> Option<Id> {
    let mut guests = table.party(table.unit(host)?).skip(1);
    guests.find(|it| it.footprint().gap_to(spot) < 0.4).map(|it| it.id)
}

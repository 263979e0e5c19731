//! What the player is pointing at, holding and about to answer.
//!
//! A click or a drag only ever makes a draft [`Answer`]. The rules judge it, the panels price it,
//! and nothing happens until it is confirmed.

mod aiming;
mod appraisal;
mod arranging;
mod casting;
mod charging;
mod ghost;
mod grouping;
mod invoking;
mod moving;
mod offer;
mod placing;
pub mod pointer;
mod refereeing;
mod rulers;
mod stepping;
#[cfg(test)]
mod tests;

pub use aiming::{Shot, subject};
pub use arranging::Arrangement;
use bevy::prelude::*;
pub use charging::ChargePreview;
pub use ghost::{Ghost, Nudge};
pub use offer::{Offer, percent, price_of};
pub use rulers::Rulers;

use crate::{
    app::game::{Game, GameOpened, GameSystems, Order, OrderCarriedOut, Refereeing},
    computer::Player,
    geometry::Vector,
    record::Undo,
    rules::{
        Answer, Ask, Battle, Cast, Id, Legal, Prompt, Refusal, Table, Topic, charge::Plan, magic,
        movement::Line,
    },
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

fn clear(
    mut input: ResMut<InputState>,
    mut done: MessageReader<OrderCarriedOut>,
    game: Option<Res<Game>>,
) {
    input.clear();
    if let Some((recalled, game)) = done.read().find_map(|it| it.recalled.clone()).zip(game) {
        input.prepare(game.battle());
        (input.selected, input.draft) = (recalled.actor(), Some(recalled));
    }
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
    /// Several units that are selected together. There is then no `selected` one.
    pub group: Vec<Id>,
    /// Their drafted moves.
    pub line: Option<Line>,
    /// The whole army's drafted deployment.
    pub arrangement: Option<Arrangement>,
    /// What has cut the last nudge or drag short.
    pub hindrance: Option<Refusal>,
    /// Where each charge that has been declared will end.
    pub declared: Vec<Plan>,
    pub measuring: bool,
    pub rulers: Rulers,
    /// How many of the drafted legs lead to the last waypoint, and how many were laid by hand.
    kept: moving::Kept,
    /// The last target that a key stepped to.
    stepped: usize,
    /// The ways to the target of the drafted charge.
    ways: Option<((Id, Id), Vec<crate::rules::charge::Approach>)>,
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
    /// The ghost of a charge, this far from the middle of its front edge.
    Charge(Vector),
    /// The group, whose shift is the pointer's from this spot, and the pointer's last spot.
    Group(Vector, Vector),
    /// An attack, which is aimed at the enemy under the pointer.
    Attack,
    /// A box, which selects the units in it.
    Box,
}

impl InputState {
    /// After an answer or an undo. The referee keeps hold of the piece.
    pub fn clear(&mut self) {
        let (refereeing, selected) = (self.refereeing, self.selected.filter(|_| self.refereeing));
        *self =
            Self { refereeing, selected, rulers: std::mem::take(&mut self.rulers), ..default() };
    }

    /// The question, if it is for whoever is at this screen.
    pub fn question<'a>(&self, game: &'a Game) -> Option<&'a Prompt> {
        game.question(Refereeing(self.refereeing))
    }

    pub fn undo_cost(&self, game: &Game) -> Option<Undo> {
        game.undo_cost(Refereeing(self.refereeing))
    }

    /// What Enter would order, if that is more than one answer.
    pub fn joint_order(&self, battle: &Battle) -> Option<Order> {
        let moves = self.line.iter().flat_map(|line| &line.moves);
        let moves = moves.map(|(unit, legs, _)| Answer::Move { unit: *unit, legs: legs.clone() });
        let answers: Vec<_> =
            moves.chain(self.arrangement.iter().flat_map(|it| it.answers(battle))).collect();
        (!answers.is_empty()).then_some(Order::Several(answers))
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
        self.declared = charging::declared(&table);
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
            (Ask::Deploy { .. } | Ask::Shoot { .. }, &[unit, ..], _) | (_, &[unit], _) => {
                self.select(battle, unit)
            }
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
        if self.arrangement.is_some() {
            return self.select_only(id);
        }
        self.drop_draft();
        (self.selected, self.shot) = (Some(id), None);
        self.group.clear();
        let (table, Some(prompt)) = (battle.table(), battle.prompt().filter(|_| !self.refereeing))
        else {
            return;
        };
        let (acts, casts) = (prompt.ask.units().contains(&id), prompt.ask.wizards().contains(&id));
        match (&prompt.ask, table.any_unit(id)) {
            (Ask::Deploy { site, .. }, Some(unit)) if acts => {
                self.suggest_a_place(&table, unit, *site)
            }
            (Ask::Shoot { .. }, Some(unit)) if acts => {
                self.shot = Shot::usual(&table, unit);
                self.draft = self.likeliest_shot(battle, unit);
            }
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
        let actors =
            self.arrangement.as_ref().map_or_else(|| Self::actors(battle), Arrangement::bodies);
        let current = self.selected.or(self.group.last().copied());
        let later = actors.iter().filter(|&&id| Some(id) > current).min();
        if let Some(&next) = later.or(actors.iter().min()) {
            self.select(battle, next);
        }
    }

    /// Whether there is anything for [`Self::cancel`] to let go of.
    pub fn is_holding(&self) -> bool {
        self.selected.is_some()
            || self.draft.is_some()
            || self.measuring
            || !self.group.is_empty()
            || self.arrangement.is_some()
    }

    pub fn cancel(&mut self) {
        if std::mem::take(&mut self.measuring) {
            self.rulers.held = None;
        } else if self.line.is_some() || (self.draft.is_some() && self.shot.is_none()) {
            self.drop_draft();
        } else if std::mem::take(&mut self.group).is_empty() {
            self.drop_draft();
            (self.selected, self.shot, self.arrangement) = (None, None, None);
        }
    }

    fn drop_draft(&mut self) {
        (self.draft, self.clicked, self.line, self.hindrance, self.kept) = default();
    }

    /// Returns the draft when the click confirms it: a second click on its target.
    pub fn click(&mut self, battle: &Battle, spot: Vector) -> Option<Answer> {
        let (table, ask) = (battle.table(), &battle.prompt()?.ask);
        if self.refereeing {
            self.click_as_referee(battle, spot);
            return None;
        }
        if self.arrangement.is_some() || (self.hovered.is_none() && !self.group.is_empty()) {
            self.click_for_the_group(battle, spot);
            return None;
        }
        let aimed = self.hovered.and_then(|target| {
            self.invoked_on(battle, target).or_else(|| self.aimed_at(battle, target))
        });
        let earlier = self.clicked.take();
        // A refused attack is drafted too, so that the bar says why and can offer to force it.
        let is_an_enemy = |id| {
            table.unit(id).is_some_and(|it| Some(it.player) != battle.prompt().map(|it| it.side))
        };
        let attacks = self.hovered.is_some_and(is_an_enemy);
        if let Some(answer) = aimed.filter(|answer| attacks || battle.check(answer).is_ok()) {
            if battle.check(&answer).is_err() {
                self.draft = Some(answer);
                return None;
            }
            // A charge that has been placed stays as it is.
            let is_placed = |it: &Answer| it.charge().is_some() && subject(it) == subject(&answer);
            let answer = self.draft.take().filter(is_placed).unwrap_or(answer);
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
                Some(ghost) => {
                    self.keep_what_was_laid_by_hand();
                    self.move_ghost(battle, spot + ghost.front_from_centre())
                }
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
        } else if let Some(drag) =
            self.grab_the_group(battle, spot).or_else(|| self.grab_the_charge(spot))
        {
            Some(drag)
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
            let attacks = matches!(
                battle.prompt().map(|it| &it.ask),
                Some(Ask::Charge { .. } | Ask::Shoot { .. })
            );
            let held = if on_ghost { self.ghost(battle) } else { self.ghost_of(battle, None) };
            held.or(self.ghost(battle))
                .map(|ghost| match on_ghost || self.hovered.is_some() {
                    true => Drag::Body(ghost.unit.placement.pose.at.vector() - spot),
                    false => Drag::Body(ghost.front_from_centre()),
                })
                .or(attacks.then_some(Drag::Attack))
        };
    }

    pub fn drag(&mut self, battle: &Battle, spot: Vector) {
        match self.dragging.clone() {
            Some(Drag::Body(offset)) => self.move_ghost(battle, spot + offset),
            Some(Drag::Corner(side, before)) => self.wheel_by_corner(battle, before, side, spot),
            Some(Drag::Aim(offset)) => drop(self.aim_at_spot(battle, spot + offset)),
            Some(Drag::Pen(stroke)) => self.draw(battle, stroke, spot),
            Some(Drag::Charge(offset)) => self.slide_charge_to(battle, spot + offset),
            Some(Drag::Group(from, last)) => self.drag_the_group(battle, (from, last), spot),
            Some(Drag::Attack) => {
                let aimed = self.hovered.and_then(|target| self.aimed_at(battle, target));
                self.draft = aimed.or(self.draft.take());
            }
            Some(Drag::Box) | None => {}
        }
    }

    /// A click with Shift held: on a unit it adds to the selection, and on the ground to the path.
    pub fn add(&mut self, battle: &Battle, spot: Vector) {
        match self.hovered {
            Some(unit) => self.toggle(battle, unit),
            None => self.add_waypoint(battle, spot),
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

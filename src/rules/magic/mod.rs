//! The hooks through which the base phases reach a magic system, and what all systems share.

pub mod channelling;
mod compulsion;
pub mod counterspell;
pub mod course;
pub(super) mod effects;
mod encounter;
mod following;
mod formulation;
pub(super) mod gambit;
mod generation;
mod held;
pub(super) mod lasting;
mod learning;
mod ledger;
mod miscast;
mod mishap;
pub mod nexus;
mod opposition;
mod passage;
mod picking;
mod questions;
mod release;
mod repertoire;
pub mod scroll;
pub mod singular;
mod syllabus;
pub mod system;
pub(super) mod systems;
mod targets;

use bevy_ecs::{prelude::*, schedule::ScheduleConfigs, system::ScheduleSystem};
pub use effects::Reach;
pub use effects::Reached;
pub(super) use encounter::{Track, after_a_move};
pub use passage::{Passage, passage};
pub(super) use questions::{answers, check_answer};
use release::Attempt;
pub use repertoire::{Power, check_spell, most_points, power, repertoire, tiers};
pub use targets::{casts, check};

use super::{
    Action, ActionKind, Cast, Gambit, Id, Lasting, Play, Table, Threat, Unit, board::View, rule,
};
use crate::content::{Allowed, ChangeKind, Moment, Side, SpellKind};

/// A point of the turn at which spells may be cast.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Occasion<'a> {
    Conjuration,
    Moves,
    Shooting,
    Combat,
    Counter(&'a Threat),
}

impl<'a> Occasion<'a> {
    /// When a type of spell is cast. A counterspell has no occasion without a threat.
    pub fn of(kind: SpellKind, threat: Option<&'a Threat>) -> Option<Self> {
        match kind {
            SpellKind::Enchantment | SpellKind::Hex => Some(Self::Conjuration),
            SpellKind::Conveyance => Some(Self::Moves),
            SpellKind::MagicMissile | SpellKind::Formulation => Some(Self::Shooting),
            SpellKind::Assailment => Some(Self::Combat),
            SpellKind::Counterspell => threat.map(Self::Counter),
        }
    }

    pub fn threat(self) -> Option<&'a Threat> {
        if let Self::Counter(threat) = self { Some(threat) } else { None }
    }
}

pub(super) fn open_battle(mut play: Play) {
    let play = &mut *play.begin(Action::new(ActionKind::Power, rule::TURN_SEQ));
    play.magic().open_battle(play);
}

pub(super) fn generate_spells(mut play: Play) {
    let table = play.table();
    let wizards = table.ids(|unit| table.level(unit.id) > 0);
    let is_untaught = |id| table.wizard(id).is_some_and(|it| it.spells.is_empty());
    let untaught = table.ids(|unit| table.level(unit.id) > 0 && is_untaught(unit.id));
    let pickers =
        table.ids(|unit| is_untaught(unit.id) && picking::picking(&table, unit.id).is_some());
    let learning = |wizard: Id, rule| Action::new(ActionKind::Learning, rule).by(wizard);
    for wizard in pickers {
        let step = course::Step::Pick(picking::Step::new(wizard));
        play.begin(learning(wizard, rule::WIND_PICK)).then(step);
    }
    for wizard in wizards {
        play.begin(learning(wizard, rule::WIND_GENERATE)).then(course::Step::Learn(wizard));
    }
    if play.magic().rolls_for_spells() {
        for wizard in untaught {
            let table = play.table();
            let step =
                match table.any_unit(wizard).is_some_and(|it| table.can(it, Allowed::ChooseSpells))
                {
                    true => course::Step::Choose(wizard),
                    false => course::Step::Sign { wizard, made: 0 },
                };
            play.begin(learning(wizard, rule::WIND_SIGNATURE)).then(step);
        }
    }
    let table = play.table();
    for wizard in table.ids(|it| !table.spells_by(it.id, ChangeKind::Knows).is_empty()) {
        play.begin(learning(wizard, rule::WIND_TAUGHT)).then(course::Step::Know(wizard));
    }
}

/// The armies are deployed, and the first turn is about to begin.
pub(super) fn begin_play(mut play: Play) {
    let play = &mut *play.begin(Action::new(ActionKind::Power, rule::TURN_SEQ));
    play.magic().begin_play(play);
}

pub(super) fn start_turn(mut play: Play) {
    if play.active() == play.status().first {
        lasting::mark(&mut play, Moment::StartOfRound);
    }
    for moment in [Moment::StartOfOwnTurn, Moment::StartOfTargetsTurn, Moment::StartOfAnyTurn] {
        lasting::mark(&mut play, moment);
    }
    if play.active() != Side::Neutral {
        play.begin(Action::new(ActionKind::Power, rule::TURN_SEQ)).then(course::Step::StartTurn);
    }
}

/// The daemons' turn has none (WIND-EDGE-DAEMONS).
pub(super) fn magic_phase(mut play: Play) {
    lasting::mark(&mut play, Moment::OwnWindsPhase);
    if play.active() != Side::Neutral {
        play.magic().magic_phase(&mut play);
    }
}

pub(super) fn command(mut play: Play) {
    lasting::mark(&mut play, Moment::AnyCommand);
}

pub(super) fn declare_charges(mut play: Play) {
    lasting::mark(&mut play, Moment::OwnCharges);
    play.magic().declare_charges(&mut play);
}

pub(super) fn charges_moved(mut play: Play) {
    play.magic().charges_moved(&mut play);
    lasting::mark(&mut play, Moment::AnyCompulsoryMoves);
}

pub(super) fn end_of_moves(play: &mut Play) {
    play.magic().end_of_moves(play);
    lasting::mark(play, Moment::EndOfOwnMoves);
}

pub(super) fn end_turn(mut play: Play) {
    lasting::mark(&mut play, Moment::EndOfOwnTurn);
    lasting::mark(&mut play, Moment::EndOfAnyTurn);
    play.magic().end_turn(&mut play);
    play.then(course::Step::Forget);
}

pub(super) fn combat_lost(play: &mut Play, unit: &Unit) {
    play.magic().combat_lost(play, unit);
}

pub(super) fn wound_lost(play: &mut Play, unit: &Unit) {
    play.magic().wound_lost(play, unit);
}

pub(super) fn blasted(play: &mut Play, unit: &Unit) {
    play.magic().blasted(play, unit);
}

/// Whether the shots that have hit a unit, or a charge that has reached it, come to nothing.
pub(super) fn eludes(play: &mut Play, unit: &Unit) -> bool {
    play.magic().eludes(play, unit)
}

/// What follows from the deaths and moves of the last step.
pub(super) fn settle() -> ScheduleConfigs<ScheduleSystem> {
    let fallen_image = |view: View| view.table().units.iter().any(effects::mirror::is_untested);
    (
        effects::mirror::unmask.run_if(fallen_image),
        settle_effects.run_if(any_with_component::<Lasting>),
    )
        .chain()
}

fn settle_effects(mut play: Play) {
    following::follow_wizards(&mut play);
    lasting::end_orphans(&mut play);
    play.magic().settle(&mut play);
}

/// Queues the magic that must come first on an occasion, for one wizard or for the active side.
pub(super) fn compel(play: &mut Play, occasion: Occasion, wizard: Option<Id>) {
    play.magic().open(play, occasion, wizard);
}

pub(super) fn attempt(play: &mut Play, cast: Cast) {
    if let Some(player) = play.unit(cast.wizard).map(|wizard| wizard.player) {
        Attempt { cast, against: None, player }.make(play);
    }
}

/// The ways in which a cast could be made, if its player has a choice once it is declared.
pub fn efforts(table: &Table, cast: &Cast) -> Vec<Gambit> {
    table.magic().efforts(table, cast)
}

/// A side's wizards that have something to cast.
pub fn casters(table: &Table, side: Side, occasion: Occasion) -> Vec<Id> {
    table.ids(|unit| unit.side == side && casts(table, unit.id, occasion).next().is_some())
}

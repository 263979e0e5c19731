//! The Winds magic system.

mod cast;
mod channel;
mod counter;
mod generation;
mod miscast;
mod targets;
mod weather;

use bevy_ecs::prelude::*;
pub(super) use cast::attempt;
pub use cast::{casting_modifiers, outcome};
pub use channel::{channelling_nerve, check_channel};
pub(super) use counter::dispel;
pub(super) use generation::generate_spells;
pub(super) use miscast::{MOST_TABLE_ROLLS, roll_miscast, suffer};
use serde::{Deserialize, Serialize};
pub(super) use targets::{casts, check_cast};
pub use targets::{check_spell, tiers};
pub use weather::top_strength;
pub(super) use weather::{roll_strength, shift};

use crate::{
    content::Until,
    rules::{Answer, Cast, Casting, Efforts, Id, Play, Threat, What, agenda::Task, rule},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    Generate(Id),
    /// `repeats` are the slots that may be exchanged for any spell.
    Exchange {
        wizard: Id,
        repeats: Vec<u8>,
    },
    Steer {
        second: bool,
        named: Vec<Id>,
    },
    /// Each wizard that steered with its successes, and the sum assigned so far.
    Assign {
        rolls: Vec<(Id, u8)>,
        sum: i8,
    },
    Channel,
    Contest(Id),
    Counter {
        threat: Box<Threat>,
        tried: Vec<Id>,
    },
    Release {
        cast: Cast,
        casting: Casting,
        against: Option<Box<Threat>>,
        newest: u16,
    },
    /// Wakes the wizard's effects that are older than the spell just resolved.
    AfterCasting {
        wizard: Id,
        newest: u16,
    },
    Miscast {
        wizard: Id,
        range: f64,
    },
}

pub(super) fn open_battle(play: &mut Play) {
    match play.scenario().terms.opening {
        Some(opening) => shift(play, rule::WIND_ERA, opening.winds.into()),
        None => roll_strength(play),
    }
}

pub(super) fn begin_phase(play: &mut Play) {
    play.then(Step::Steer { second: false, named: Vec::new() });
    play.then(Step::Channel);
    let table = play.table();
    let remaining = table.lastings.iter().filter(|lasting| lasting.until == Until::RemainsInPlay);
    for effect in remaining.map(|lasting| lasting.id).collect::<Vec<_>>() {
        play.then(Step::Contest(effect));
    }
}

/// WIND-EXPIRE.
pub(super) fn end_turn(play: &mut Play) {
    let wizards: Vec<_> =
        play.table().wizards.iter().map(|wizard| (wizard.id, wizard.points)).collect();
    for (wizard, points) in wizards {
        play.note_effort(wizard, |efforts| *efforts = Efforts::default());
        if points > 0 && play.table().any_unit(wizard).is_some_and(|unit| !unit.is_gone()) {
            play.emit(rule::WIND_EXPIRE, What::PointsLapsed { wizard, points });
        }
    }
}

pub(in crate::rules) fn resolve(In((step, answer)): Task<Step>, mut play: Play) {
    let play = &mut play;
    match (step, answer) {
        (Step::Generate(wizard), _) => generation::roll_spells(play, wizard),
        (Step::Exchange { wizard, repeats }, answer) => {
            generation::exchange(play, wizard, repeats, answer)
        }
        (Step::Steer { second, named }, answer) => weather::steer(play, second, named, answer),
        (Step::Assign { rolls, sum }, answer) => weather::assign(play, &rolls, sum, answer),
        (Step::Channel, None) => channel::offer(play),
        (Step::Channel, Some(Answer::Channel { wizard, amount })) => {
            channel::channel(play, wizard, amount);
            play.then(Step::Channel);
        }
        (Step::Channel, Some(_)) => {}
        (Step::Contest(effect), _) => counter::contest(play, effect),
        (Step::Counter { threat, tried }, answer) => counter::counter(play, threat, tried, answer),
        (Step::Release { cast, casting, against, newest }, _) => {
            let wizard = cast.wizard;
            if cast::release(play, cast, casting, against.map(|threat| *threat)) {
                play.then(Step::AfterCasting { wizard, newest });
            }
        }
        (Step::AfterCasting { wizard, newest }, _) => cast::after_casting(play, wizard, newest),
        (Step::Miscast { wizard, range }, _) => miscast::begin(play, wizard, range),
    }
}

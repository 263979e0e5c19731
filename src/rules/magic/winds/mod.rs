//! The Winds magic system.

mod book;
mod cast;
mod channel;
mod compulsion;
mod counter;
mod generation;
mod miscast;
mod nexus;
mod release;
mod scroll;
mod targets;
mod weather;

use bevy_ecs::prelude::*;
pub use book::{Power, check_spell, most_points, power, repertoire, tiers};
use cast::Attempt;
pub(super) use cast::attempt;
pub use cast::{casting, casting_modifiers};
pub use channel::{Control, channelling_nerve, check_channel, control};
pub(super) use compulsion::{compel, compel_after_moves};
pub use counter::diversions;
pub(super) use counter::{dispel, redirect};
pub(super) use generation::{enlighten, generate_spells};
pub(super) use miscast::{begin_play, roll_miscast, suffer};
pub use nexus::{Nexus, lure, nexi, nexi_near};
pub use scroll::check_scroll;
use serde::{Deserialize, Serialize};
pub(super) use targets::{casts, check_cast};
pub use weather::{STEERS_ON, top_strength};
pub(super) use weather::{roll_strength, shift};

use super::effects::{Origin, Reach};
use crate::{
    content::Until,
    rules::{Answer, Id, Play, Threat, agenda::Task, rule},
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
    /// A compelled wizard's spell finds its target.
    Compel {
        wizard: Id,
        against: Option<Box<Threat>>,
    },
    /// Its player names the points for it.
    Pay(Box<Attempt>),
    /// The opponent aims a tempted wizard's spell.
    Tempt(Box<Attempt>),
    Threaten(Box<Threat>),
    Counter {
        threat: Box<Threat>,
        tried: Vec<Id>,
    },
    Release(Box<release::Wrought>),
    /// Wakes the wizard's effects that are older than the spell just resolved.
    AfterCasting {
        wizard: Id,
        newest: u16,
    },
    Transmogrify {
        wizard: Id,
        reader: Id,
    },
    /// With no `result`, the table is rolled on.
    Miscast {
        wizard: Id,
        reach: Reach,
        result: Option<u8>,
    },
    /// Daemons have had too little room.
    Overflow(Box<Origin>),
    Suffer {
        origin: Box<Origin>,
        results: Vec<u8>,
    },
    Lapse,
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

pub(in crate::rules) fn resolve(In((step, answer)): Task<Step>, mut play: Play) {
    let play = &mut play;
    match step {
        Step::Generate(wizard) => generation::roll_spells(play, wizard),
        Step::Exchange { wizard, repeats } => generation::exchange(play, wizard, repeats, answer),
        Step::Steer { second, named } => weather::steer(play, second, named, answer),
        Step::Assign { rolls, sum } => weather::assign(play, &rolls, sum, answer),
        Step::Channel => match answer {
            None => channel::offer(play),
            Some(Answer::Channel { wizard, amount }) => {
                channel::channel(play, wizard, amount);
                play.then(Step::Channel);
            }
            Some(_) => {}
        },
        Step::Contest(effect) => counter::contest(play, effect),
        Step::Compel { wizard, against } => compulsion::aim(play, wizard, against.map(|it| *it)),
        Step::Pay(attempt) => compulsion::pay(play, *attempt, answer),
        Step::Tempt(attempt) => compulsion::tempt(play, *attempt, answer),
        Step::Threaten(threat) => counter::threaten(play, *threat),
        Step::Counter { threat, tried } => counter::counter(play, *threat, tried, answer),
        Step::Release(wrought) => wrought.release(play),
        Step::AfterCasting { wizard, newest } => release::after_casting(play, wizard, newest),
        Step::Transmogrify { wizard, reader } => scroll::transmogrify(play, wizard, reader),
        Step::Miscast { wizard, reach, result } => miscast::begin(play, wizard, reach, result),
        Step::Overflow(origin) => miscast::overflow(play, origin),
        Step::Suffer { origin, results } => miscast::pick(play, &origin, &results, answer),
        Step::Lapse => channel::lapse(play),
    }
}

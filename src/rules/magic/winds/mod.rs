//! The Winds magic system.

mod cast;
mod channel;
pub(super) mod compulsion;
mod counter;
mod generation;
mod miscast;
mod nexus;
mod scroll;
mod weather;

use bevy_ecs::prelude::*;
use cast::attempt;
pub use cast::{casting, casting_modifiers};
pub use channel::{Control, channelling_nerve, check_channel, control};
use compulsion::compel;
pub use counter::diversions;
pub(super) use counter::{check_counter, dispel, is_live, redirect};
pub(super) use generation::enlighten;
pub(super) use miscast::{roll_miscast, suffer};
pub use nexus::{Nexus, lure, nexi, nexi_near};
pub use scroll::{Victim, check_scroll};
pub(super) use scroll::{is_frog_item, read as read_scroll};
use serde::{Deserialize, Serialize};
pub use weather::{STEERS_ON, top_strength};
pub(super) use weather::{roll_strength, shift};

use super::{
    Occasion, Power,
    effects::{Origin, Reach},
    most_points, power,
    release::{self, Attempt},
    repertoire::{check_able, check_attuned, check_lucid},
    system::System,
    targets,
};
use crate::{
    content::{Era, Spell, Until},
    rules::{
        Action, ActionKind, Answer, Cast, Casting, Id, Legal, Modifier, Play, Table, Threat, Throw,
        agenda::Task, ensure, rule,
    },
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    Generate(Id),
    /// `repeats` are the slots that may be exchanged for any spell.
    Exchange {
        wizard: Id,
        repeats: Vec<u8>,
    },
    Sign(Id),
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
        reader: Id,
        cast: Cast,
        casting: Casting,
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

/// The tiers that an era allows (WIND-TIERS).
pub fn tiers(era: Era) -> [u8; 2] {
    if era == Era::Limited { [1, 2] } else { [2, 3] }
}

pub(super) struct Winds;

impl System for Winds {
    fn open_battle(&self, play: &mut Play) {
        match play.scenario().terms.opening {
            Some(opening) => shift(play, rule::WIND_ERA, opening.winds.into()),
            None => roll_strength(play),
        }
    }

    fn learn(&self, play: &mut Play, wizard: Id) {
        if play.wizard(wizard).is_some_and(|wizard| wizard.spells.is_empty()) {
            play.then(Step::Generate(wizard));
        }
    }

    fn begin_play(&self, play: &mut Play) {
        miscast::begin_play(play);
    }

    fn magic_phase(&self, play: &mut Play) {
        play.begin(Action::new(ActionKind::Steering, rule::WIND_STEER))
            .then(Step::Steer { second: false, named: Vec::new() });
        play.then(Step::Channel);
        let table = play.table();
        let remaining = table.lastings.iter().filter(|it| it.until == Until::RemainsInPlay);
        for effect in remaining.map(|lasting| lasting.id).collect::<Vec<_>>() {
            play.then(Step::Contest(effect));
        }
    }

    fn open(&self, play: &mut Play, occasion: Occasion, wizard: Option<Id>) {
        compel(play, occasion, wizard);
    }

    fn end_of_moves(&self, play: &mut Play) {
        compulsion::compel_after_moves(play);
    }

    fn end_turn(&self, play: &mut Play) {
        play.then(Step::Lapse);
    }

    fn check_tier(&self, table: &Table, _: Id, _: &Spell, tier: u8) -> Legal {
        let allowed = tiers(table.scenario.terms.era).contains(&tier);
        ensure(allowed, rule::WIND_TIERS, "This era does not allow that tier")
    }

    fn terms(&self, table: &Table, cast: &Cast, _: Power, printed: u8) -> (u8, Vec<Modifier>) {
        (printed, casting_modifiers(table, cast))
    }

    fn attempt(&self, play: &mut Play, Attempt { cast, against, .. }: Attempt) {
        attempt(play, cast, against);
    }

    fn holds_again(&self, play: &mut Play, throw: Throw, casting: Casting) -> bool {
        cast::roll(play, throw, casting).succeeds()
    }
}

pub(in crate::rules) fn resolve(In((step, answer)): Task<Step>, mut play: Play) {
    let play = &mut play;
    match step {
        Step::Generate(wizard) => generation::roll_spells(play, wizard),
        Step::Exchange { wizard, repeats } => generation::exchange(play, wizard, repeats, answer),
        Step::Sign(wizard) => generation::trade_for_signature(play, wizard, answer),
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
        Step::Transmogrify { reader, cast, casting } => {
            _ = scroll::transmogrify(play, reader, &cast, casting)
        }
        Step::Miscast { wizard, reach, result } => miscast::begin(play, wizard, reach, result),
        Step::Overflow(origin) => miscast::overflow(play, origin),
        Step::Suffer { origin, results } => miscast::pick(play, &origin, &results, answer),
        Step::Lapse => channel::lapse(play),
    }
}

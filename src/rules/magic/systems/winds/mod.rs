//! The Winds magic system.

mod advice;
mod cast;
mod channel;
mod compulsion;
mod counter;
mod odds;
mod steering;
mod words;

use cast::{attempt, casting_modifiers};
use compulsion::compel;
use serde::{Deserialize, Serialize};

use crate::{
    content::{Era, Spell, Until},
    rules::{
        Action, ActionKind, Answer, Cast, Casting, Id, Legal, Modifier, Play, Table, Threat, Throw,
        ensure,
        magic::{
            Occasion, Power,
            channelling::{roll_strength, shift},
            course, miscast,
            release::Attempt,
            system::{Resolve, System},
        },
        rule,
    },
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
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
    Lapse,
}

/// The tiers that an era allows (WIND-TIERS).
fn tiers(era: Era) -> [u8; 2] {
    if era == Era::Limited { [1, 2] } else { [2, 3] }
}

pub struct Winds;

impl System for Winds {
    fn channels(&self) -> bool {
        true
    }

    fn uses_nexi(&self) -> bool {
        true
    }

    fn open_battle(&self, play: &mut Play) {
        match play.scenario().terms.opening {
            Some(opening) => shift(play, rule::WIND_ERA, opening.winds.into()),
            None => roll_strength(play),
        }
    }

    fn learn(&self, play: &mut Play, wizard: Id) {
        if play.wizard(wizard).is_some_and(|wizard| wizard.spells.is_empty()) {
            play.then(course::Step::Generate(wizard));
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

impl Resolve for Step {
    fn resolve(self, play: &mut Play, answer: Option<Answer>) -> Option<()> {
        match self {
            Step::Steer { second, named } => steering::steer(play, second, named, answer),
            Step::Assign { rolls, sum } => steering::assign(play, &rolls, sum, answer),
            Step::Channel => match answer {
                None => channel::offer(play),
                Some(Answer::Channel { wizard, amount }) => {
                    channel::channel(play, wizard, amount);
                    play.then(Step::Channel);
                }
                Some(_) => {}
            },
            Step::Contest(effect) => counter::contest(play, effect),
            Step::Compel { wizard, against } => {
                compulsion::aim(play, wizard, against.map(|it| *it))
            }
            Step::Pay(attempt) => compulsion::pay(play, *attempt, answer),
            Step::Tempt(attempt) => compulsion::tempt(play, *attempt, answer),
            Step::Threaten(threat) => counter::threaten(play, *threat),
            Step::Counter { threat, tried } => counter::counter(play, *threat, tried, answer),
            Step::Lapse => channel::lapse(play),
        }
        Some(())
    }
}

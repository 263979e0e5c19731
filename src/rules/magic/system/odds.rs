//! A system's exact chances. A cast counts as a success on its own roll: a mishap that rescues or
//! spoils it afterwards is left out.

use std::ops::RangeInclusive;

use crate::{
    content::MagicSystem,
    probability::chance,
    rules::{Cast, CastOutcome, Casting, Gambit, Reading, Table, Threat, magic::course},
};

pub trait Odds {
    /// For a cast that has no `efforts` to choose from. Nothing if it cannot be rolled now.
    fn cast_odds(&self, table: &Table, cast: &Cast) -> Option<Gamble>;

    /// For the command `odds cast`, which has no battle. An error says what is wrong with the
    /// arguments.
    fn quote(&self, query: &Query) -> Result<Quote, String>;

    /// For each of the system's gambits that throws dice, such as an effort or a dispel.
    fn gambit_odds(&self, _: &Table, _: &Gambit) -> Option<Gamble> {
        None
    }

    /// The best that a player can get from the chances of their `efforts`.
    fn best_odds(&self, efforts: &[Gamble]) -> Gamble {
        best(efforts)
    }

    /// The chance that `holds_again` is true.
    fn second_roll_odds(&self, casting: Casting) -> f64 {
        reaches_on_two_dice(casting)
    }
}

/// The chances of an attempt at magic.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gamble {
    pub success: f64,
    pub miscast: f64,
}

impl Gamble {
    /// For a roll that cannot miscast.
    pub const fn safe(success: f64) -> Self {
        Self { success, miscast: 0.0 }
    }
}

/// The arguments of `odds cast`.
#[derive(Clone, Copy)]
pub struct Query {
    pub magic: MagicSystem,
    pub level: u8,
    /// What the system asks for the spell: its `demand`.
    pub value: u8,
    pub points: u8,
    pub dice: Option<u8>,
    pub leadership: u8,
    pub divine: bool,
}

pub struct Quote {
    pub gamble: Gamble,
    /// The dice that it is for, where the wizard has a choice.
    pub dice: Option<String>,
}

impl Query {
    pub fn casting(&self, bonus: u8) -> Casting {
        Casting { value: self.value, bonus: bonus.into(), ..Casting::default() }
    }

    /// The dice that were asked for, or else the usual number.
    pub fn dice_within(&self, allowed: RangeInclusive<u8>, usual: u8) -> Result<u8, String> {
        let Self { magic, level, dice, .. } = *self;
        dice.or(Some(usual)).filter(|dice| allowed.contains(dice)).ok_or_else(|| {
            let range = match allowed.into_inner() {
                (least, most) if least == most => least.to_string(),
                (least, most) => format!("{least} to {most}"),
            };
            format!("under `{magic}`, level {level} casts with {range} --dice")
        })
    }
}

impl Quote {
    pub fn with_dice(gamble: Gamble, dice: impl ToString) -> Self {
        Self { gamble, dice: Some(dice.to_string()) }
    }
}

impl From<Gamble> for Quote {
    fn from(gamble: Gamble) -> Self {
        Self { gamble, dice: None }
    }
}

/// Before any counter. Where its player has yet to say how hard to try, the best chance.
pub fn cast(table: &Table, cast: &Cast) -> Gamble {
    let system = table.magic();
    let efforts = system.efforts(table, cast);
    if efforts.is_empty() {
        return system.cast_odds(table, cast).unwrap_or_default();
    }
    let gambles: Vec<_> = efforts.iter().filter_map(|effort| gambit(table, effort)).collect();
    system.best_odds(&gambles)
}

/// Nothing for a choice that throws no dice.
pub fn gambit(table: &Table, gambit: &Gambit) -> Option<Gamble> {
    match gambit {
        Gambit::Counter { cast: counter, .. } => Some(cast(table, counter)),
        _ => table.magic().gambit_odds(table, gambit),
    }
}

/// The chance that a spell fails when a counterspell makes its wizard roll again.
pub fn second_roll_fails(table: &Table, threat: &Threat) -> f64 {
    1.0 - table.magic().second_roll_odds(threat.casting)
}

/// The likeliest to succeed. The first wins a tie.
pub fn best(gambles: &[Gamble]) -> Gamble {
    let better =
        |best: Gamble, next: Gamble| if next.success > best.success + 1e-12 { next } else { best };
    gambles.iter().copied().reduce(better).unwrap_or_default()
}

/// For [`Casting::outcome`]. `safe_force` spares a double 6 its miscast.
pub fn on_two_dice(casting: Casting, safe_force: bool) -> Gamble {
    let miscasts = |dice: &[u8]| match casting.outcome(dice) {
        CastOutcome::Mishap => true,
        CastOutcome::IrresistibleForce => !safe_force,
        CastOutcome::Cast | CastOutcome::Failed => false,
    };
    Gamble {
        success: chance(2, |dice| casting.outcome(dice).succeeds()),
        miscast: chance(2, miscasts),
    }
}

/// For 2D6 on which doubles mean nothing.
pub fn reaches_on_two_dice(casting: Casting) -> f64 {
    chance(2, |dice| Reading::Sum.read(dice) + casting.bonus >= casting.value.into())
}

/// For a spell that [`course::unless_bound`] casts, and nothing for any other.
pub fn if_bound(table: &Table, cast: &Cast) -> Option<Gamble> {
    let (casting, _) = course::casting(table, cast)?;
    casting.bound.then(|| Gamble::safe(reaches_on_two_dice(casting)))
}

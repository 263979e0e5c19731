//! What abilities do to one roll. Play, previews, odds and the computer all read this
//! (ABILITY-ROLL).

use serde::{Deserialize, Serialize};

use crate::{
    content::{Change, DiceExpr, Kinds, Purpose, Reroll, Rolling, RuleId},
    rules::{Deed, Influence, Modifier, Play, Reading, Roll, Spend, Table, Throw, Unit, What},
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sway {
    pub modifiers: Vec<Modifier>,
    pub rerolls: Vec<Again>,
    /// A re-roll of one failure that spends an ability, which the odds do not count on.
    pub last_resort: Option<Resort>,
    /// A roll that is added to a distance. Of several, only the best is made.
    pub surge: Option<Surge>,
    /// What each die needs, whatever its modifiers.
    pub fixed: Option<u8>,
    /// The most that each die needs.
    pub at_worst: Option<u8>,
    /// The least, which only its victim sets.
    pub at_best: Option<u8>,
    /// What counts as a natural 6, if less than that does.
    pub critical: Option<u8>,
    pub unmodified: bool,
    /// It passes or fails whatever is rolled. A failure prevails.
    pub settled: Option<bool>,
    /// One more die is rolled, and the worst is dropped; below 0, the best.
    pub spare: i8,
    /// More dice, or fewer.
    pub dice: i8,
    pub unhindered: bool,
}

/// Some dice that are rolled again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Again {
    pub dice: Reroll,
    pub rule: RuleId,
    /// What they then need, if not the same.
    pub needs: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Resort {
    pub spend: Spend,
    pub dice: Reroll,
    pub name: String,
    pub rule: RuleId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Surge {
    pub dice: DiceExpr,
    pub name: String,
    pub rule: RuleId,
}

impl Again {
    pub fn new(dice: Reroll, rule: RuleId) -> Self {
        Self { dice, rule, needs: None }
    }
}

/// All that sways a unit's rolls, found once for several of them.
pub struct Sways<'a>(Vec<Influence<'a>>);

impl Table<'_> {
    pub fn sways<'u>(&'u self, unit: &'u Unit, rolls: &[Rolling]) -> Sways<'u> {
        let sways = |swayed: Rolling| rolls.iter().any(|&roll| swayed.covers(roll));
        let kinds = rolls.iter().fold(Kinds::default(), |all, &roll| all | Kinds::swaying(roll));
        Sways(self.all_influences(unit, kinds, |change| change.rolling().is_some_and(sways)))
    }

    pub fn sway(&self, unit: &Unit, roll: Rolling) -> Sway {
        self.sways(unit, &[roll]).of(roll)
    }
}

impl Sways<'_> {
    pub fn of(&self, roll: Rolling) -> Sway {
        let mut sway = Sway::default();
        for it in self.0.iter().filter(|it| it.change.rolling().is_some_and(|it| it.covers(roll))) {
            let (name, rule) = (|| it.cause.name().to_owned(), || it.cause.rule());
            match *it.change {
                Change::Bonus(_, by) | Change::ToHit(by) | Change::WardRolls(by) => {
                    sway.modifiers.extend((by != 0).then(|| it.modifier(by)))
                }
                Change::Reroll(_, dice) => match it.once {
                    Some(spend) => {
                        sway.last_resort = Some(Resort { spend, dice, name: name(), rule: rule() })
                    }
                    None => sway.rerolls.push(Again::new(dice, rule())),
                },
                Change::Surge(_, dice)
                    if sway.surge.as_ref().is_none_or(|it| it.dice.mean() < dice.mean()) =>
                {
                    sway.surge = Some(Surge { dice, name: name(), rule: rule() })
                }
                // A foe's word on it prevails, and is the last to be found.
                Change::Needs(_, needs) => sway.fixed = Some(needs),
                Change::AtWorst(_, most) => {
                    sway.at_worst = Some(sway.at_worst.map_or(most, |it| it.min(most)))
                }
                Change::Critical(_, least) => {
                    sway.critical = Some(sway.critical.map_or(least, |it| it.min(least)))
                }
                Change::Unmodified(_) => sway.unmodified = true,
                Change::Passes(_) => sway.settled = sway.settled.or(Some(true)),
                Change::Fails(_) => sway.settled = Some(false),
                Change::BestOf(_) => sway.spare = sway.spare.saturating_add(1),
                Change::WorstOf(_) => sway.spare = sway.spare.saturating_sub(1),
                Change::Dice(_, by) => sway.dice = sway.dice.saturating_add(by),
                Change::Unhindered(_) => sway.unhindered = true,
                _ => {}
            }
        }
        sway.spare = sway.spare.signum();
        sway.after([])
    }
}

/// What some dice came to, once each has been rolled for the last time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    pub passed: u16,
    pub sixes: u16,
    pub ones: u16,
}

impl Sway {
    /// With the modifiers of the ordinary rules, which come before its own.
    pub fn after(mut self, modifiers: impl IntoIterator<Item = Modifier>) -> Self {
        self.modifiers.splice(0..0, modifiers);
        if self.unhindered || self.unmodified {
            self.modifiers.retain(|modifier| modifier.value >= 0 && !self.unmodified);
        }
        self
    }

    pub fn bonus(&self) -> i16 {
        Modifier::sum(&self.modifiers)
    }

    /// What each die needs, where it would otherwise need `base`: 1 if it cannot fail, and 7 or
    /// more if no die will do.
    pub fn needs(&self, base: i16) -> u8 {
        let needs = match (self.settled, self.fixed) {
            (Some(true), _) => return 1,
            (Some(false), _) => u8::MAX,
            (None, Some(fixed)) => fixed,
            (None, None) => {
                base.saturating_sub(self.bonus()).clamp(2, self.at_worst.unwrap_or(20).into()) as u8
            }
        };
        needs.max(self.at_best.unwrap_or(0))
    }

    /// Whether a die that had to show `needs` does what a natural 6 does.
    fn is_a_six(&self, face: u8, needs: u8) -> bool {
        face == 6 || self.critical.is_some_and(|least| face >= least.max(needs))
    }

    pub fn reroll(&self, dice: Reroll) -> Option<&Again> {
        self.rerolls.iter().find(|again| again.dice == dice)
    }

    /// The re-roll that takes a die, if any does. No die is rolled a third time (CORE-DICE).
    fn again(&self, face: u8, needs: u8) -> Option<&Again> {
        let takers = self.rerolls.iter().filter(|again| again.dice.takes(face, needs));
        // The wider re-roll takes all of its dice at once.
        takers.min_by_key(|it| {
            (it.needs.unwrap_or(needs), matches!(it.dice, Reroll::Ones | Reroll::Sixes))
        })
    }

    /// The chances that one die passes in the end, and that it ends as a 6.
    pub fn chances(&self, needs: u8) -> (f64, f64) {
        let from = |needs: u8| f64::from(7_u8.saturating_sub(needs)) / 6.0;
        if self.rerolls.is_empty() {
            return (from(needs), from(needs.max(self.critical.unwrap_or(6))));
        }
        (1..=6).fold((0.0, 0.0), |(passes, sixes), face| {
            let (pass, six) = match self.again(face, needs) {
                Some(again) => {
                    let needs = again.needs.unwrap_or(needs);
                    (from(needs), from(self.critical.map_or(6, |least| least.max(needs).min(6))))
                }
                None => (f64::from(face >= needs), f64::from(self.is_a_six(face, needs))),
            };
            (passes + pass / 6.0, sixes + six / 6.0)
        })
    }

    /// Spends its last resort, if it has one that an earlier roll has not spent.
    pub(in crate::rules) fn resort(&self, play: &mut Play) -> Option<RuleId> {
        let Resort { spend, name, rule, .. } = self.last_resort.clone()?;
        spend.is_left(&play.table(), &name).then(|| {
            let (Spend::Turn(owner) | Spend::Battle(owner, _)) = spend;
            play.tell(rule.clone(), owner, format!("uses {name}"));
            match spend {
                Spend::Turn(_) => play.note(owner, |deeds| deeds.mark(Deed::Rerolled)),
                Spend::Battle(..) => play.emit(rule.clone(), What::Spent { unit: owner, name }),
            }
            rule
        })
    }

    pub(in crate::rules) fn roll_surge(&self, play: &mut Play, unit: &Unit) -> i16 {
        self.surge.as_ref().map_or(0, |Surge { dice, name, rule }| {
            Throw::by(unit, rule.clone(), Purpose::Distance).basis(name).total(play, *dice)
        })
    }

    /// With what its surge has rolled among its modifiers.
    pub fn surged(mut self, inches: i16) -> Self {
        self.modifiers.extend(self.surge.take().map(|it| Modifier::new(inches, it.name, it.rule)));
        self
    }

    /// Rolls so many dice, each for itself, and then those that are rolled again.
    pub(in crate::rules) fn each(
        &self,
        play: &mut Play,
        throw: Throw,
        count: u16,
        needs: u8,
    ) -> Score {
        let overruled = self.fixed.is_some() || self.settled.is_some();
        let throw = throw.given(if overruled { &[] } else { &self.modifiers });
        let first = throw.clone().each(play, count, needs).dice;
        let mut score = Score::default();
        let mut count_in = |face: u8, needs: u8| {
            score.passed += u16::from(face >= needs);
            score.sixes += u16::from(self.is_a_six(face, needs));
            score.ones += u16::from(face == 1);
        };
        let mut kept: Vec<_> =
            first.iter().copied().filter(|&face| self.again(face, needs).is_none()).collect();
        let is_taken = |face: &&mut u8| {
            self.last_resort.as_ref().is_some_and(|it| it.dice.takes(**face, needs))
        };
        for face in kept.iter_mut().filter(|_| needs <= 6).filter(is_taken) {
            let Some(rule) = self.resort(play) else { break };
            *face = throw.clone().again(rule).each(play, 1, needs).dice[0];
        }
        kept.into_iter().for_each(|face| count_in(face, needs));
        for again in &self.rerolls {
            let is_taken = |&&face: &&u8| {
                self.again(face, needs).is_some_and(|taker| std::ptr::eq(taker, again))
            };
            let (count, needs) =
                (first.iter().filter(is_taken).count(), again.needs.unwrap_or(needs));
            let second = throw.clone().again(again.rule.clone()).each(play, count as u16, needs);
            second.dice.into_iter().for_each(|face| count_in(face, needs));
        }
        score
    }

    /// Rolls for a flight or a pursuit, where more is better.
    pub(in crate::rules) fn run(
        &self,
        play: &mut Play,
        throw: Throw,
        (count, reading): (u16, Reading),
    ) -> Roll {
        let throw = throw.adding(&self.modifiers);
        let count = count.saturating_add_signed(self.dice.into()).max(1);
        let (count, reading) = match (reading, self.spare) {
            (Reading::Sum, 1) => (count + 1, Reading::AllButLowest),
            (Reading::Sum, -1) => (count + 1, Reading::AllButHighest),
            _ => (count, reading),
        };
        let first = throw.clone().roll(play, count, reading);
        let is_low = first.dice.iter().map(|&face| u16::from(face)).sum::<u16>() * 2 < count * 7;
        match (self.reroll(Reroll::Misses).filter(|_| is_low), self.reroll(Reroll::Ones)) {
            (Some(again), _) => throw.again(again.rule.clone()).roll(play, count, reading),
            (None, Some(again)) if first.showing(1) > 0 => throw
                .again(again.rule.clone())
                .keeping_all_but_ones(&first)
                .roll(play, count, reading),
            _ => match is_low.then(|| self.resort(play)).flatten() {
                Some(rule) => throw.again(rule).roll(play, count, reading),
                None => first,
            },
        }
    }
}

impl Play<'_, '_> {
    /// Spends a re-roll of limited use on a roll that has failed, if the unit has one.
    pub(in crate::rules) fn resort(&mut self, unit: &Unit, roll: Rolling) -> Option<RuleId> {
        self.table().sway(unit, roll).resort(self)
    }
}

//! What is likely to come of using an ability.

use super::{Spread, losses::Losses};
use crate::{
    content::{Amount, Change, Condition, DiceExpr, Effect, Harm, Rolling, Stat, Whom},
    rules::{
        Attack, Invocation, Modifier, Subject, Table, Unit, combat::Crush, rule,
        strategy::rallying_nerve,
    },
};

/// Each figure allows for the tests that lead to it. What hangs on a table, a double or a
/// further choice is left out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outlook {
    /// The chance of each test that the bearer or a friend takes.
    pub passes: Vec<f64>,
    /// The chance that an enemy fails each of its tests.
    pub enemy_fails: Vec<f64>,
    pub rallies: Vec<f64>,
    /// The mean of the wounds that enemies lose.
    pub inflicted: Option<f64>,
    /// The same for its own side.
    pub suffered: Option<f64>,
    /// The same for wounds regained, if the fallen have room to rise.
    pub regained: Option<f64>,
}

pub fn invocation(table: &Table, how: &Invocation) -> Option<Outlook> {
    let (bearer, effects) = (table.any_unit(how.unit)?, how.trigger(table)?.effects(how.mode));
    let mut forecast = Forecast { table, bearer, outlook: Outlook::default(), leadership: 0 };
    for target in how.targets.iter().filter_map(|&id| table.unit(id)) {
        forecast.follow(&effects, target, 1.0);
    }
    Some(forecast.outlook)
}

struct Forecast<'a> {
    table: &'a Table<'a>,
    bearer: &'a Unit,
    outlook: Outlook,
    /// What earlier effects have added to the target's Leadership tests.
    leadership: i8,
}

impl<'a> Forecast<'a> {
    /// Adds some effects, which have this chance of being reached.
    fn follow(&mut self, effects: &[Effect], target: &'a Unit, reached: f64) {
        let before = self.leadership;
        for effect in effects {
            self.add(effect, target, reached);
        }
        self.leadership = before;
    }

    fn add(&mut self, effect: &Effect, target: &'a Unit, reached: f64) -> Option<()> {
        let (table, bearer) = (self.table, self.bearer);
        let subject = |on: Whom| match on {
            Whom::Target => Some(target),
            Whom::Caster => Some(bearer),
            Whom::CastersUnit => Some(table.body(bearer)),
            _ => None,
        };
        match effect {
            Effect::Test { on, against, lowest, pass, fail } => {
                let unit = subject(*on)?;
                let passes = test(
                    table,
                    unit,
                    (*against, *lowest),
                    *on == Whom::Caster,
                    if *on == Whom::Target { self.leadership } else { 0 },
                );
                match unit.is_enemy_of(bearer) {
                    true => self.outlook.enemy_fails.push(reached * (1.0 - passes)),
                    false => self.outlook.passes.push(reached * passes),
                }
                // A bearer tests in order to act on its target.
                let next = if *on == Whom::Caster { target } else { unit };
                self.follow(pass, next, reached * passes);
                self.follow(fail, next, reached * (1.0 - passes));
            }
            Effect::If { when, then, otherwise } if !matches!(when, Condition::Doubled) => {
                let holds = table.holds(when, Subject::facing(bearer, Some(target)));
                self.follow(if holds { then } else { otherwise }, target, reached);
            }
            Effect::Modify { on: Whom::Target, changes, .. } => {
                for change in changes {
                    if let Change::Bonus(Rolling::Leadership, by) | Change::Add(Stat::Ld, by) =
                        change
                    {
                        self.leadership += by;
                    }
                }
            }
            Effect::Rally(on) => {
                let unit = Some(table.body(subject(*on)?)).filter(|it| it.conditions.fleeing)?;
                self.outlook.rallies.push(reached * rallying_nerve(table, unit).chance());
            }
            Effect::Hits { on, count, harm: Some(harm), .. } => {
                let unit = subject(*on)?;
                let wounds = hits(table, bearer, unit, dice(table, *count, bearer, unit)?, harm);
                self.lose(unit, reached * wounds.mean());
            }
            Effect::Wounds { on, count } => {
                let unit = subject(*on)?;
                let wounds =
                    mean_up_to(dice(table, *count, bearer, unit)?, table.wounds_left(unit));
                self.lose(unit, reached * wounds);
            }
            Effect::Restore { on, count } => {
                let unit = subject(*on)?;
                let wounds =
                    mean_up_to(dice(table, *count, bearer, unit)?, wounds_lost(table, unit));
                *self.outlook.regained.get_or_insert(0.0) += reached * wounds;
            }
            _ => {}
        }
        Some(())
    }

    fn lose(&mut self, unit: &Unit, wounds: f64) {
        let Outlook { inflicted, suffered, .. } = &mut self.outlook;
        let sum = if unit.is_enemy_of(self.bearer) { inflicted } else { suffered };
        *sum.get_or_insert(0.0) += wounds;
    }
}

/// A bearer's own test is taken `alone`, with nobody else's Leadership.
fn test(table: &Table, unit: &Unit, (stat, lowest): (Stat, bool), alone: bool, more: i8) -> f64 {
    let values = table.party(unit).map(|member| table.stat(member, stat));
    let value = match stat {
        _ if lowest => values.min(),
        Stat::Ld if alone => return table.unaided_nerve(unit).chance(),
        Stat::Ld => {
            let mut nerve = table.nerve(unit);
            nerve.modifiers.push(Modifier::new(more, "The ability", rule::ABILITY_USE));
            return nerve.chance();
        }
        _ => values.max(),
    };
    f64::from(value.unwrap_or(0).min(5)) / 6.0
}

/// Nothing for an amount that depends on earlier dice.
fn dice(table: &Table, amount: Amount, bearer: &Unit, victim: &Unit) -> Option<DiceExpr> {
    let fixed = |number: u16| i8::try_from(number).ok().map(DiceExpr::fixed);
    match amount {
        Amount::Dice(dice) => Some(dice),
        Amount::WindsStrength => fixed(table.status.winds.into()),
        Amount::PerFile(most) => fixed(victim.frontage().min(most.into())),
        Amount::OverLeadership(dice) => {
            let bonus = dice.bonus.saturating_sub_unsigned(table.own_nerve(victim).leadership);
            Some(DiceExpr { bonus, ..dice })
        }
        Amount::Per(dice, measure) => {
            let times = u8::try_from(table.measure(measure, bearer, victim)?).ok()?;
            let bonus = dice.bonus.checked_mul(times.try_into().ok()?)?;
            Some(DiceExpr { count: dice.count.checked_mul(times)?, bonus, ..dice })
        }
        Amount::Plus(dice, measure) => {
            let more = table.measure(measure, bearer, victim)?.try_into().ok()?;
            Some(DiceExpr { bonus: dice.bonus.checked_add(more)?, ..dice })
        }
        Amount::FailedBy | Amount::Rolled | Amount::Caused => None,
    }
}

fn hits(table: &Table, bearer: &Unit, victim: &Unit, dice: DiceExpr, harm: &Harm) -> Spread {
    let melee = table.body(victim).is_engaged();
    let (harm, attack) = (harm.clone(), Attack { melee, ..Attack::default() });
    let mut losses = Losses::new(table, bearer, victim, melee);
    losses.crush(&Crush { unit: bearer.id, target: victim.id, models: 1, dice, harm, attack });
    losses.spread()
}

fn mean_up_to(dice: DiceExpr, most: u16) -> f64 {
    Spread::of_roll(dice).then(|total| Spread::of(total.min(most), 1.0)).mean()
}

/// Those of its characters too.
fn wounds_lost(table: &Table, unit: &Unit) -> u16 {
    let lost = |member: &Unit| {
        let fallen = member.mustered.saturating_sub(member.formation.models);
        fallen * u16::from(table.stat(member, Stat::W)) + u16::from(member.wounds.hurt)
    };
    table.party(unit).map(lost).sum()
}

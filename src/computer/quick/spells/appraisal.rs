//! What a spell's effects are worth to their caster, in army points.

use super::{
    super::{harm, is_a_shooter, worth},
    miracles,
    templates::{best_flight, menace},
};
use crate::{
    content::{Amount, Change, Effect, Going, Harm, Special, Spell, Stat, Tier, Until, Whom},
    odds,
    rules::{Aim, Form, Formula, Lasting, Table, Unit, damage::Defence, magic::Reach},
};

/// The share of a unit's worth that a failed panic test costs it.
const A_PANIC: f64 = 0.25;
/// Beyond this many inches from its enemies, nothing that is done to a unit matters yet.
const OUT_OF_HARM: f64 = 30.0;
/// What giving up a spell in play is reckoned to cost.
const A_RELEASE: f64 = 30.0;

#[derive(Clone, Copy)]
pub(super) struct Appraisal<'a> {
    pub table: &'a Table<'a>,
    pub wizard: &'a Unit,
    pub tier: &'a Tier,
    spell: &'a Spell,
    aspect: u8,
}

impl<'a> Appraisal<'a> {
    pub fn of(table: &'a Table<'a>, wizard: &'a Unit, formula: &Formula) -> Option<Self> {
        let spell = table.scenario.spell(&formula.spell)?;
        Some(Self { table, wizard, tier: spell.tier(formula.tier)?, spell, aspect: formula.aspect })
    }

    pub fn range(self) -> f64 {
        Reach::of(self.spell, self.tier).range
    }

    pub fn value(self, aim: &Aim) -> f64 {
        self.all(&self.tier.effects, aim)
    }

    /// The same, allowing for what is in play already.
    pub fn gain(self, aim: &Aim) -> f64 {
        let table = self.table;
        let mut present = aim
            .unit()
            .and_then(|id| table.unit(id))
            .into_iter()
            .flat_map(|it| table.effects_on(it));
        if present.any(|it| {
            it.source.rule == self.spell.id
                && it.source.side == self.wizard.side
                && it.until != Until::EndOfGame
        }) {
            return 0.0;
        }
        let remains = self.tier.effects.iter().any(|effect| {
            matches!(effect, Effect::Modify { until, .. } | Effect::Place { until, .. } if *until == Until::RemainsInPlay)
        });
        let mut own = table.lastings.iter().filter(|it| it.source.wizard == self.wizard.id);
        let releases = remains && own.any(|it| it.until == Until::RemainsInPlay);
        self.value(aim) - if releases { A_RELEASE } else { 0.0 }
    }

    pub fn all(self, effects: &[Effect], aim: &Aim) -> f64 {
        effects.iter().map(|effect| self.effect(effect, aim)).sum()
    }

    /// Harm to an enemy is a gain, and to a friend a loss.
    fn spite(self, unit: &Unit) -> f64 {
        if unit.is_enemy_of(self.wizard) { 1.0 } else { -1.0 }
    }

    fn over(self, whom: Whom, aim: &Aim, each: impl Fn(&Unit) -> f64) -> f64 {
        let (table, base) = (self.table, self.wizard.footprint());
        let chosen = |unit: &&Unit| match whom {
            Whom::Target => aim.unit() == Some(unit.id),
            Whom::Everyone => true,
            Whom::InRange => base.within(self.range(), &unit.footprint()),
            Whom::FriendsInRange => {
                self.spite(unit) < 0.0 && base.within(self.range(), &unit.footprint())
            }
            Whom::Caster | Whom::CastersUnit => unit.id == table.body(self.wizard).id,
            _ => false,
        };
        table.bodies().filter(chosen).map(each).sum()
    }

    fn hits(self, unit: &Unit, count: f64, blow: &Harm) -> f64 {
        let blow = Harm { rules: [&blow.rules[..], &[Special::MagicalAttacks]].concat(), ..*blow };
        let wounds = count * odds::unsaved(&Defence::of(self.table, unit, &blow, false));
        self.spite(unit) * harm(self.table, unit, wounds)
    }

    pub fn fright(self, unit: &Unit, leadership: i8) -> f64 {
        let table = self.table;
        let mut nerve = table.steadied_nerve(unit);
        nerve.leadership = nerve.leadership.saturating_add_signed(leadership);
        let fearless =
            [Special::ImmuneToPsychology, Special::Frenzy].iter().any(|&it| table.has(unit, it));
        let open = !(fearless || unit.fleeing || unit.is_engaged());
        self.spite(unit)
            * f64::from(open)
            * A_PANIC
            * (1.0 - odds::nerve(&nerve))
            * worth(table, unit)
    }

    /// The same, from an illusion.
    pub fn scare(self, unit: &Unit) -> f64 {
        let fearsome = [Special::Fear, Special::Terror].iter().any(|&it| self.table.has(unit, it));
        if fearsome { 0.0 } else { self.fright(unit, 0) }
    }

    fn effect(self, effect: &Effect, aim: &Aim) -> f64 {
        let table = self.table;
        let target = |each: &dyn Fn(&Unit) -> f64| self.over(Whom::Target, aim, each);
        match effect {
            Effect::Hits { on, count, harm: Some(blow), .. } => self.over(*on, aim, |unit| {
                let count = match *count {
                    Amount::Dice(dice) => dice.mean(),
                    Amount::PerFile(most) => unit.frontage().min(most.into()).into(),
                    _ => 3.0,
                };
                self.hits(unit, count, blow)
            }),
            Effect::Doppelganger { count, half_strength, .. } => {
                let strength =
                    table.stat(self.wizard, Stat::S).div_ceil(1 + u8::from(*half_strength));
                target(&|unit| self.hits(unit, count.mean(), &Harm { strength, ..Harm::default() }))
            }
            Effect::Test { on, against, pass, fail, .. } => self.over(*on, aim, |unit| {
                let passes = match *against {
                    Stat::Ld => odds::nerve(&table.nerve(unit)),
                    stat => f64::from(table.stat(unit, stat).min(5)) / 6.0,
                };
                let aim = &Aim::Unit(unit.id);
                passes * self.all(pass, aim) + (1.0 - passes) * self.all(fail, aim)
            }),
            Effect::Panic { on, leadership, .. } => {
                self.over(*on, aim, |it| self.fright(it, *leadership))
            }
            Effect::Haunt(on) => self.over(*on, aim, |unit| self.scare(unit)),
            Effect::Modify { on, changes, until } => {
                let turns = if matches!(until, Until::Next(_)) { 1.0 } else { 1.5 };
                turns
                    * self
                        .over(*on, aim, |unit| changes.iter().map(|it| self.change(it, unit)).sum())
            }
            Effect::Cleanse { on, kind } => self.over(*on, aim, |unit| {
                let is_lifted = |it: &&Lasting| {
                    let spell = table.scenario.spell(&it.source.rule);
                    it.until != Until::EndOfGame && spell.is_some_and(|it| it.kind == *kind)
                };
                let changes = table.effects_on(unit).filter(is_lifted).flat_map(|it| &it.changes);
                -changes.map(|it| self.change(it, unit)).sum::<f64>()
            }),
            Effect::Place { going, changes, .. } => match aim {
                Aim::Template(form) => self.template(form, *going, changes),
                Aim::Unit(_) => 0.0,
            },
            // About one push in four ends in a collision.
            Effect::Push { collision, .. } => {
                target(&|unit| self.spite(unit) * 0.015 * worth(table, unit))
                    + self.all(collision, aim) / 4.0
            }
            Effect::MoveAgain(_) => target(&|unit| 0.04 * self.eagerness(unit, 12.0)),
            Effect::Flow { within, clear } => {
                target(&|unit| 0.06 * self.eagerness(unit, within + clear))
            }
            Effect::Singular(miracle) => miracles::value(self, miracle, aim).unwrap_or(0.0),
            Effect::Repeat(times, effects) => f64::from(*times) * self.all(effects, aim),
            Effect::ByAspect(lists) => {
                lists.get(usize::from(self.aspect)).map_or(0.0, |it| self.all(it, aim))
            }
            _ => 0.0,
        }
    }

    fn gap_to_the_enemy(self, unit: &Unit) -> f64 {
        let nearest = Table::nearest(unit, self.table.enemies_of(unit.side));
        nearest.map_or(f64::INFINITY, |enemy| enemy.footprint().gap(&unit.footprint()))
    }

    /// The worth of a fighting unit that has further than this to go.
    fn eagerness(self, unit: &Unit, inches: f64) -> f64 {
        let fights = !is_a_shooter(self.table, unit) && !unit.is_lone() && !unit.fleeing;
        let far = fights && self.gap_to_the_enemy(unit) > inches;
        -self.spite(unit) * f64::from(far) * worth(self.table, unit)
    }

    fn change(self, change: &Change, unit: &Unit) -> f64 {
        let (table, shoots) = (self.table, is_a_shooter(self.table, unit));
        let boon = match change {
            Change::On(_, effects) => return self.all(effects, &Aim::Unit(unit.id)),
            Change::Grant(Special::Stupidity) => -A_PANIC * (1.0 - odds::nerve(&table.nerve(unit))),
            Change::Grant(_) | Change::HardToHit => 0.07,
            Change::Unseen | Change::Glamour | Change::InCover | Change::Entrenched => 0.025,
            Change::CannotMarch | Change::CannotCharge if !shoots => -0.05,
            Change::Armour(by) if table.armour(unit, None) < 7 => 0.04 * f64::from(*by),
            Change::Add(_, by) => 0.02 * f64::from(*by),
            Change::DrawsShots(_)
                if table.enemies_of(unit.side).any(|it| it.profile.missile.is_some()) =>
            {
                -0.05
            }
            Change::ShotsRebound | Change::Gusts if shoots => -0.06,
            _ => 0.0,
        };
        let pressed = self.gap_to_the_enemy(unit) < OUT_OF_HARM;
        -self.spite(unit) * boon * f64::from(pressed) * worth(table, unit)
    }

    fn template(self, form: &Form, going: Going, changes: &[Change]) -> f64 {
        let woken = changes.iter().flat_map(|change| match change {
            Change::On(_, effects) => &effects[..],
            _ => &[],
        });
        let flights = woken.filter_map(|effect| match effect {
            Effect::Fly { most, .. } => best_flight(self, form, *most).map(|(value, _)| value),
            _ => None,
        });
        let hazard = match going {
            Going::Dangerous => 0.1,
            Going::Impassable | Going::Difficult => 0.04,
            Going::Open => 0.0,
        };
        flights.sum::<f64>() + hazard * menace(self.table, self.wizard.side, form)
    }
}

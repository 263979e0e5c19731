//! The price of each change that a lasting effect can make.

use super::{Appraisal, span::Span, specials, stakes::Stakes};
use crate::{
    computer::quick::{price, worth},
    content::{Change, Kin, Moment, Reroll, Rolling, Special, Stat},
    rules::{Form, Table, Unit},
};

/// The share of some harm that one pip on a die adds or takes away.
pub const A_PIP: f64 = 0.3;

/// What a lasting effect is on, and for how long.
pub struct Scope<'a> {
    /// Each with the chance that it is on them.
    units: Vec<(f64, Stakes<'a>)>,
    ground: Option<&'a Form>,
    span: Span,
}

impl<'a> Scope<'a> {
    pub fn on_units(
        spell: Appraisal,
        units: impl IntoIterator<Item = (f64, &'a Unit)>,
        span: Span,
    ) -> Self {
        let staked = |(chance, unit)| (chance, Stakes::of(spell.table, unit, span));
        Self { units: units.into_iter().map(staked).collect(), ground: None, span }
    }

    pub fn on_ground(form: &'a Form, span: Span) -> Self {
        Self { units: Vec::new(), ground: Some(form), span }
    }
}

impl Appraisal<'_> {
    pub(super) fn changes(self, changes: &[Change], scope: &Scope) -> f64 {
        changes.iter().map(|change| self.change(change, scope)).sum()
    }

    fn change(self, change: &Change, scope: &Scope) -> f64 {
        let (table, span) = (self.table, scope.span);
        // Takes the good that the change does a unit, whoever's that is.
        let boon = |good: &dyn Fn(&Stakes) -> f64| -> f64 {
            let each = scope.units.iter();
            each.map(|(chance, it)| -chance * self.harm_sign(it.unit) * good(it)).sum()
        };
        let ground = |value: &dyn Fn(&Form) -> f64| scope.ground.map_or(0.0, value);
        // Some changes mean nothing under most systems of magic.
        let applies = f64::from(table.magic().reads(change));
        match *change {
            // What cannot be judged without an attack is taken to hold half the time.
            Change::If(_, ref then) => 0.5 * self.changes(then, scope),
            Change::To(reach, ref then) => {
                let bearers = scope.units.iter().map(|(chance, it)| (*chance, it.unit));
                let reached = bearers.flat_map(|(chance, bearer)| {
                    let units = table.bodies().filter(move |it| table.reaches(bearer, reach, it));
                    units.map(move |unit| (chance, unit))
                });
                // Units come and go, so a template reaches those that are near it less surely.
                let near = scope.ground.into_iter().flat_map(|form| {
                    let units =
                        table.bodies().filter(move |it| form.reaches(self.wizard.side, reach, it));
                    units.map(|unit| (0.6, unit))
                });
                self.changes(then, &Scope::on_units(self, reached.chain(near), span))
            }
            // It costs the foe about what it would cost the unit itself.
            Change::Against(ref then) => -self.changes(then, scope),
            Change::When(ref trigger) => {
                let each = scope.units.iter().map(|(chance, it)| {
                    let foe = Table::nearest(it.unit, table.enemies_of(it.unit.side));
                    let target = if trigger.at.has_a_foe() { foe } else { Some(it.unit) };
                    let borne = Appraisal { wizard: it.unit, target, borne: true, ..self };
                    -chance * self.harm_sign(it.unit) * borne.all(&trigger.effects(0))
                });
                0.5 * each.sum::<f64>()
            }
            Change::Once(ref then) => 0.1 * self.changes(then, scope),
            Change::Times(times, ref then) => {
                0.1 * f64::from(times.min(4)) * self.changes(then, scope)
            }
            Change::Critical(roll, least) => {
                boon(&|it| (6.0 - f64::from(least)) * 0.2 * a_pip(it, roll))
            }
            Change::Unmodified(roll) => boon(&|it| 0.6 * a_pip(it, roll)),
            Change::SpellRange(by) => boon(&|it| 0.02 * f64::from(by) * it.casting),
            Change::Spared => boon(&|it| 0.1 * applies * worth(table, it.unit)),
            Change::Hardy(least) => boon(&|it| 0.1 * (f64::from(least) - 2.0) * it.suffered()),
            Change::Defies { on, .. } => boon(&|it| 0.03 * (7.0 - f64::from(on)) * it.suffered()),
            // Most units and their standards outlive the battle.
            Change::StandardWorth(points) => boon(&|_| 0.1 * (50.0 - f64::from(points))),
            Change::Bounty(points) => boon(&|_| -0.3 * f64::from(points)),
            Change::EachTurn(ref then) => 0.4 * self.changes(then, scope),
            Change::AtWorst(roll, needs) => {
                boon(&|it| (6.0 - f64::from(needs)) * 0.2 * a_pip(it, roll))
            }
            Change::Can(_) => boon(&|it| 0.1 * it.melee),
            Change::Guarded(_) => {
                boon(&|it| 0.3 * f64::from(it.unit.profile.character) * it.suffered())
            }
            Change::Led => boon(&|it| it.nerve()),
            Change::CommandRange(_) => boon(&|it| 0.2 * it.nerve()),
            Change::CommandFurther(by) => boon(&|it| 0.05 * f64::from(by) * it.nerve()),
            Change::Endures(_) | Change::EnduresMore(_) => {
                boon(&|it| 0.2 * f64::from(crumbles(table, it.unit)) * it.melee)
            }
            Change::Festers(_) => boon(&|it| -0.1 * it.suffered()),
            Change::Charm(_) => boon(&|it| 0.02 * it.suffered()),
            Change::Unmade(_) => boon(&|it| -0.1 * it.suffered()),
            Change::Grove => 0.0,
            Change::Blunts(_) => boon(&|it| 0.05 * it.suffered()),
            Change::WoundsAgainst(_) => boon(&|it| 0.1 * it.dealt()),
            Change::Wears(armour) => boon(&|it| {
                armoured(
                    table,
                    it,
                    table.worn(it.unit).0.value().saturating_sub(armour.value()) as i8,
                )
            }),
            Change::Shield => boon(&|it| armoured(table, it, (!table.worn(it.unit).1).into())),
            Change::Dispelling(by) => boon(&|it| 0.05 * applies * f64::from(by) * it.casting),
            Change::Dispels(_) => boon(&|it| 0.2 * applies * it.cast_at),
            // No spell can lend these.
            Change::FirstTurn(_) | Change::Binds(_) | Change::Casts(_) => 0.0,
            Change::Teaches(..) | Change::Knows(..) | Change::Picks(_) | Change::Trades(_) => 0.0,
            Change::Power(level) => boon(&|it| 0.1 * f64::from(level) * it.casting),
            Change::Harder(by) => boon(&|it| -0.2 * f64::from(by) * it.casting),
            Change::Falters(most) => boon(&|it| -f64::from(most) / 6.0 * it.shots),
            Change::Mires(inches) => ground(&|form| self.mire(form, inches.into(), span)),
            // Whatever asks for the mark is the bearer's gain.
            Change::Marked => {
                scope.units.iter().map(|(chance, it)| chance * 0.01 * worth(table, it.unit)).sum()
            }
            Change::Surge(roll, dice) => boon(&|it| dice.mean().min(3.0) * a_pip(it, roll)),
            Change::Bonus(roll, by) => boon(&|it| f64::from(by.clamp(-3, 3)) * a_pip(it, roll)),
            Change::Reroll(roll, dice) => boon(&|it| {
                a_pip(it, roll)
                    * match dice {
                        Reroll::Ones => 0.5,
                        Reroll::Misses => 1.5,
                        Reroll::Sixes => -0.5,
                        Reroll::Successes => -1.5,
                    }
            }),
            Change::Needs(roll, needs) => boon(&|it| (4.0 - f64::from(needs)) * a_pip(it, roll)),
            Change::Passes(roll) => boon(&|it| 3.0 * a_pip(it, roll)),
            Change::Fails(roll) => boon(&|it| -3.0 * a_pip(it, roll)),
            Change::BestOf(roll) => boon(&|it| 1.5 * a_pip(it, roll)),
            Change::WorstOf(roll) => boon(&|it| -1.5 * a_pip(it, roll)),
            Change::Dice(roll, by) => boon(&|it| 3.5 * f64::from(by) * a_pip(it, roll)),
            Change::Unhindered(roll) => boon(&|it| 0.7 * a_pip(it, roll)),
            Change::Ignores(_) => boon(&|it| 0.4 * A_PIP * it.shots),
            Change::Cannot(_) => boon(&|it| -0.1 * it.melee),
            Change::Attacks(more) => {
                boon(&|it| altered(table, it, Stat::A, |now| now + i16::from(more)))
            }
            Change::Force(by) => boon(&|it| f64::from(by.clamp(-3, 3)) * A_PIP * it.dealt()),
            Change::Piercing(by) => boon(&|it| f64::from(by.clamp(-3, 3)) * 0.15 * it.dealt()),
            Change::Range(by) => boon(&|it| f64::from(by) * 0.02 * it.shots),
            Change::MostRanks(by) => boon(&|it| f64::from(by.clamp(-2, 2)) * 0.1 * it.melee),
            Change::ArmourValue(value) => boon(&|it| {
                armoured(table, it, table.armour(it.unit, None).saturating_sub(value) as i8)
            }),
            Change::Set(stat, value) => boon(&|it| altered(table, it, stat, |_| value.into())),
            Change::Add(stat, by) => {
                boon(&|it| altered(table, it, stat, |now| now + i16::from(by)))
            }
            Change::Halve(stat) => boon(&|it| altered(table, it, stat, |now| (now + 1) / 2)),
            Change::Frog => boon(&|it| -it.deeds() - it.melee - it.suffered()),
            Change::Grant(special) => boon(&|it| specials::granted(table, it, special)),
            Change::Strip(special) => boon(&|it| -specials::held(table, it, special)),
            Change::Armour(by) => boon(&|it| armoured(table, it, by)),
            Change::WardRolls(by) => boon(&|it| {
                let warded = table.specials(it.unit).any(|it| it.is_like(Special::Ward(0)));
                f64::from(warded) * f64::from(by) * 0.25 * it.suffered()
            }),
            Change::CombatResult(by) => boon(&|it| f64::from(by) * 0.25 * it.melee),
            Change::HardToHit => boon(&|it| A_PIP * (it.melee + it.shot_at)),
            // Most of what would have been aimed at it is aimed at a friend instead.
            Change::Unseen => boon(&|it| 0.1 * it.melee + 0.25 * (it.shot_at + it.cast_at)),
            Change::InCover => boon(&|it| A_PIP * it.shot_at),
            Change::Entrenched => boon(&|it| 0.2 * f64::from(!it.unit.is_engaged()) * it.melee),
            Change::CannotMove => boon(&|it| -it.mobility()),
            Change::CannotMarch => boon(&|it| -it.moves / 2.0),
            Change::CannotCharge => boon(&|it| -it.charges),
            Change::CannotJoin => boon(&|it| -0.2 * f64::from(it.unit.is_lone()) * it.shot_at),
            Change::CannotShoot => boon(&|it| -it.shots),
            Change::CannotFight => boon(&|it| -it.melee - it.charges),
            Change::Defenceless => boon(&|it| -0.8 * it.melee),
            Change::ToHit(by) => boon(&|it| f64::from(by.clamp(-3, 3)) * A_PIP * it.dealt()),
            // The caster's side will pick it out, so more is aimed at it than otherwise.
            Change::DrawsShots(Reroll::Ones) => boon(&|it| -it.shot_at / 3.0),
            Change::DrawsShots(Reroll::Misses) => boon(&|it| -it.shot_at),
            Change::DrawsShots(Reroll::Sixes) => boon(&|it| it.shot_at / 6.0),
            Change::DrawsShots(Reroll::Successes) => boon(&|it| it.shot_at / 2.0),
            Change::ShotsRebound => boon(&|it| -0.4 * it.shots),
            Change::FieryBreath => boon(&|it| 0.3 * it.melee),
            Change::Feud(kin) => boon(&|it| 0.05 * share_of(table, it.unit, kin) * it.melee),
            Change::Scourge(kin) => boon(&|it| share_of(table, it.unit, kin) * it.dealt()),
            Change::Borrowed { wounds, .. } => {
                boon(&|it| altered(table, it, Stat::W, |now| now + i16::from(wounds)))
            }
            Change::DoublesInstability => {
                boon(&|it| -0.5 * f64::from(crumbles(table, it.unit)) * it.melee)
            }
            // It might have died anyway, and fights on meanwhile.
            Change::Doomed => boon(&|it| -0.6 * price(table, it.unit)),
            Change::Gusts => boon(&|it| {
                let light = f64::from(!it.unit.is_war_machine());
                -A_PIP * light * it.shots - 0.5 * f64::from(table.flies(it.unit)) * it.moves
            }),
            Change::Quakes => ground(&|form| self.quakes(form, span)),
            Change::Witchlight => ground(&|form| -0.1 * applies * self.wizardry_near(form, span)),
            Change::Nexus(_) => ground(&|form| 0.3 * self.wizardry_near(form, span)),
            Change::Circle(..) => ground(&|form| 0.1 * applies * self.wizardry_near(form, span)),
            Change::Mist => ground(&|form| self.shelter(form, span)),
            Change::Casting(by) => boon(&|it| f64::from(by.clamp(-4, 4)) * 0.25 * it.casting),
            // Spells are rolled for before any can be cast.
            Change::Spells(_) => 0.0,
            Change::Remind(_) | Change::RemindAt(..) | Change::ForLists => 0.0,
            Change::CannotCast => boon(&|it| -it.casting),
            Change::Silenced => boon(&|it| -applies * it.casting),
            Change::SteersOnlyDown => boon(&|it| -0.1 * applies * it.casting),
            Change::Tempted | Change::Errant | Change::Compelled => boon(&|it| -0.3 * it.casting),
            // About one turn in six has a miscast.
            Change::ClaimsNextMiscast => boon(&|it| {
                let wizard = f64::from(it.casting > 0.0);
                -wizard * span.turns_of(it.unit.side) / 6.0 * worth(table, it.unit)
            }),
            // A fresh roll for the Winds is as likely to help either side.
            Change::Becalmed => 0.0,
            Change::IronSickness => boon(&|it| -A_PIP * (it.melee + it.shot_at)),
            Change::Glamour => {
                boon(&|it| 0.3 * applies * f64::from(!it.unit.is_engaged()) * it.melee)
            }
            Change::Vainglorious => boon(&|it| -0.7 * it.mobility() - 0.2 * it.melee),
            Change::Unbinds(by) => boon(&|it| 0.05 * applies * f64::from(by) * it.cast_at),
            Change::On(Moment::Crossed, ref effects) => {
                ground(&|form| self.in_the_way(form, 0.0, effects, span))
            }
            Change::On(Moment::Neared(inches), ref effects) => {
                ground(&|form| self.in_the_way(form, inches.into(), effects, span))
            }
            // It wakes once, however many units it is on, and aims at the first.
            Change::On(moment, ref effects) => {
                let (chance, target) = match scope.units.first() {
                    Some((chance, it)) => (*chance, Some(it.unit)),
                    None => (f64::from(scope.ground.is_some()), None),
                };
                let bearer = target.unwrap_or(self.wizard).side;
                let times = chance * span.wakings(moment, bearer, self.in_play);
                let woken = Appraisal { target, form: scope.ground, ..self };
                if times > 0.0 { times * woken.all(effects) } else { 0.0 }
            }
        }
    }
}

fn crumbles(table: &Table, unit: &Unit) -> bool {
    table.has(unit, Special::Unstable) || table.has(unit, Special::DaemonicInstability)
}

/// The good that one pip on a kind of roll does a unit.
fn a_pip(stakes: &Stakes, roll: Rolling) -> f64 {
    use Rolling::*;
    match roll {
        ToHit | ToWound => A_PIP * stakes.dealt(),
        ArmourSave => 0.15 * stakes.suffered(),
        WardSave | Regeneration => 0.05 * stakes.suffered(),
        DangerousTerrain | March | Flee => 0.02 * stakes.moves,
        Leadership | Break => 0.5 * stakes.nerve(),
        Panic | Fear | Terror | Rally | Restraint | Stupidity | Impetuous => 0.15 * stakes.nerve(),
        LookOutSir => 0.02 * stakes.shot_at,
        Ambush => 0.0,
        Artillery => 0.1 * stakes.shots,
        Casting => 0.25 * stakes.casting,
        Charge => 0.15 * stakes.charges,
        Pursuit => 0.03 * stakes.melee,
    }
}

/// The good that it does a unit to have a characteristic changed.
fn altered(table: &Table, stakes: &Stakes, stat: Stat, change: impl Fn(i16) -> i16) -> f64 {
    let now = i16::from(table.stat(stakes.unit, stat));
    if now == 0 {
        return 0.0;
    }
    let (then, now) = (f64::from(change(now).clamp(1, now.max(10))), f64::from(now));
    let pips = (then - now).clamp(-3.0, 3.0);
    match stat {
        Stat::M => (then / now - 1.0).min(1.0) * stakes.mobility(),
        Stat::WS => pips * 0.12 * stakes.melee,
        Stat::BS => pips * A_PIP * stakes.shots,
        Stat::S => pips * A_PIP * stakes.melee,
        Stat::T => pips * A_PIP * stakes.suffered(),
        Stat::W => (1.0 - now / then) * stakes.suffered(),
        Stat::I => pips * 0.05 * stakes.melee,
        Stat::A => (then / now - 1.0) * 0.7 * stakes.melee,
        Stat::Ld => (then - now) * stakes.nerve(),
    }
}

/// The good of an armour value that is so much better.
pub fn armoured(table: &Table, stakes: &Stakes, by: i8) -> f64 {
    let now = i16::from(table.armour(stakes.unit, None));
    let then = (now - i16::from(by)).clamp(2, 7);
    // A save fails on one face fewer than its value, and most blows pierce a little.
    f64::from(now - then) / f64::from(now) * stakes.suffered()
}

/// The share of a unit's enemies that are of one people.
pub fn share_of(table: &Table, unit: &Unit, kin: Kin) -> f64 {
    let enemies = table.enemies_of(unit.side);
    let all = enemies.clone().count().max(1);
    enemies.filter(|enemy| enemy.profile.kin.is(kin)).count() as f64 / all as f64
}

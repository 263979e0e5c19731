//! The price of each effect.

use super::{Appraisal, Scope, remaining, stakes::Stakes, threat_value, value};
use crate::{
    computer::{
        Caution,
        quick::{harm, is_a_shooter, price, spells::steering::Forecast, worth},
    },
    content::{
        Amount, Change, Condition, Course, DiceExpr, Effect, Haste, Measure, Misdirection, Moment,
        Row, SpellKind, Stat, Targets, Until, Whom,
    },
    odds,
    rules::{
        Aim, Lasting, Subject, Table, Threat, Unit, Whereabouts,
        magic::{Reached, counterspell},
        strategy::rallying_nerve,
    },
};

/// The share of a unit's worth that each inch by which it is pushed back costs it.
const AN_INCH: f64 = 0.0075;
/// About one push in four ends in a collision.
const COLLIDES: f64 = 0.25;
/// The share of its worth that it costs a unit to be jostled out of its place.
const A_JOLT: f64 = 0.01;
/// The army points that a spell is usually worth.
const A_SPELL: f64 = 15.0;
/// The share of its points that a conjured unit earns in each turn.
const A_CONJURED_TURN: f64 = 0.17;
/// The army points of a host of daemons.
const A_HOST: f64 = 250.0;

impl Appraisal<'_> {
    pub(super) fn effect(self, effect: &Effect) -> f64 {
        let Self { table, wizard, .. } = self;
        let target = |each: &dyn Fn(&Unit) -> f64| self.target.map_or(0.0, each);
        let jolts = |inches: f64| {
            let near =
                table.bodies().filter(|it| it.footprint().within(inches, &wizard.footprint()));
            near.map(|unit| A_JOLT * self.harm_sign(unit) * worth(table, unit)).sum::<f64>()
        };
        match effect {
            Effect::Hits { on, count, harm, if_wounded } => {
                self.hits_on(*on, *count, harm.as_ref(), if_wounded)
            }
            Effect::Blast { diameter, harm } => self.blast(*diameter, harm),
            Effect::Scorch(harm) => self.scorch(harm),
            Effect::Lightning { within, count, harm } => self.lightning(*within, *count, harm),
            Effect::Doppelganger { count, half_strength, feeds } => {
                target(&|unit| self.doppelganger(unit, *count, *half_strength, *feeds))
            }
            Effect::Wounds { on, count } => self.over(*on, |unit| {
                self.harm_sign(unit) * harm(table, unit, self.amount(*count, unit))
            }),
            Effect::Slay(on) => self.over(*on, |unit| {
                self.harm_sign(unit) * harm(table, unit, table.stat(unit, Stat::W).into())
            }),
            Effect::Bomb { diameter, harm, scatter, spares_friends } => {
                target(&|unit| self.bomb(unit, (*diameter, *scatter), harm, *spares_friends))
            }
            Effect::Flame(harm) => target(&|unit| {
                let under = (1.5 * f64::from(unit.ranks())).min(unit.formation.models.into());
                self.hits(unit, under, harm)
            }),
            Effect::Tests { on, count, against, fail } => self.over(*on, |unit| {
                let fails = 1.0 - f64::from(table.stat(unit, *against).min(5)) / 6.0;
                let caused = fails * self.amount(*count, unit);
                Self { caused, ..self.at(unit) }.all(fail)
            }),
            Effect::Rouse(on) => self.over(*on, |unit| {
                let wakes = f64::from(unit.conditions.stupefied) * odds::nerve(&table.nerve(unit));
                -0.1 * wakes * self.harm_sign(unit) * worth(table, unit)
            }),
            Effect::For { on, from_target, who, then } => {
                let reached = Reached { on: *on, from: self.target.filter(|_| *from_target), who };
                let each = reached.units(table, wizard).into_iter().map(|it| self.at(it).all(then));
                match on {
                    Targets::One(_) => each.reduce(f64::max).unwrap_or(0.0),
                    Targets::Each(_) => each.sum(),
                }
            }
            Effect::Alter { on, stats, by, down, pick, until } => {
                let by = by.mean().round() as i8 * if *down { -1 } else { 1 };
                let scope = Scope::on_units(self, self.subjects(*on), self.span(*until));
                let mut each: Vec<_> =
                    stats.iter().map(|&it| self.changes(&[Change::Add(it, by)], &scope)).collect();
                each.sort_by(|a, b| b.total_cmp(a));
                each.iter().take(pick.map_or(usize::MAX, usize::from)).sum()
            }
            // It saves a wizard from a fight, and any other is needed there.
            Effect::Leap { within, clear, .. } => target(&|unit| {
                if !unit.profile.character {
                    return 0.06 * self.eagerness(unit, f64::from(within.span().1) + clear);
                }
                let is_trapped = table.body(unit).is_engaged() && table.level(unit.id) > 0;
                let stakes =
                    Stakes::of(table, unit, self.span(Until::Next(Moment::StartOfOwnTurn)));
                if is_trapped { stakes.suffered() } else { -A_JOLT * worth(table, unit) }
            }),
            Effect::Conjure { profile, count, wild, from_target, .. } => {
                let mut lores = table.scenario.lores.values();
                let each = lores.find_map(|it| it.conjures.get(profile)).map_or(0, |it| it.points);
                let points = f64::from(each) * self.amount(*count, wizard);
                let turns = self.span(Until::EndOfGame).turns();
                let by = self.target.filter(|_| *from_target).unwrap_or(wizard);
                if *wild { self.daemons_by(by, points) } else { points * (A_CONJURED_TURN * turns) }
            }
            Effect::Stumble(on) => self.over(*on, |unit| {
                self.harm_sign(unit) * harm(table, unit, f64::from(unit.frontage()) / 6.0)
            }),
            Effect::GiveGround(on) | Effect::FallBack(on) => {
                self.over(*on, |unit| 2.0 * AN_INCH * self.harm_sign(unit) * worth(table, unit))
            }
            // A wizard is safer at the rear, and any other is needed in front.
            Effect::Retire => {
                if table.level(wizard.id) > 0 {
                    self.escape()
                } else {
                    -self.escape()
                }
            }
            Effect::CallUp => {
                let is_hidden = |it: &&Unit| {
                    it.side == wizard.side && it.placement.whereabouts == Whereabouts::InAmbush
                };
                table.units.iter().filter(is_hidden).map(|it| 0.1 * f64::from(it.points)).sum()
            }
            // It is let loose once it is likely to reach an enemy.
            Effect::Unleash(whirl) => {
                let reach = whirl.distance.mean() + 3.0;
                let enemy = Table::nearest(wizard, table.enemies_of(wizard.side));
                let near = enemy.filter(|it| it.footprint().within(reach, &wizard.footprint()));
                near.map_or(-1.0, |enemy| self.at(enemy).effect(&whirl.strike()))
            }
            Effect::Whirl(whirl) => self.drift(whirl.distance.mean(), &[whirl.strike()]),
            Effect::Raise { who, .. } => {
                let waiting = table
                    .ambushers(wizard.side, who)
                    .into_iter()
                    .filter_map(|id| table.any_unit(id));
                waiting.map(|it| 0.2 * f64::from(it.points)).fold(0.0, f64::max)
            }
            Effect::Disorder(on) | Effect::Halt(on) => self.over(*on, |unit| {
                0.03 * f64::from(unit.deeds.charged.is_some())
                    * self.harm_sign(unit)
                    * worth(table, unit)
            }),
            Effect::Momentum(on) => {
                self.over(*on, |unit| -0.03 * self.harm_sign(unit) * worth(table, unit))
            }
            Effect::Quell { own } => {
                let spells = table.lastings.iter().filter(|it| it.until == Until::RemainsInPlay);
                spells
                    .map(|it| {
                        if it.source.side != wizard.side {
                            A_SPELL
                        } else {
                            -f64::from(*own) * A_SPELL
                        }
                    })
                    .sum()
            }
            Effect::ForEach(measure, effects) => {
                let times = table.measure(*measure, wizard, self.target.unwrap_or(wizard));
                times.map_or(self.caused, f64::from) * self.all(effects)
            }
            // Some of it is wasted on one model.
            Effect::Single(effects) => 0.6 * self.all(effects),
            Effect::Unmake => self.over(Whom::Target, |unit| {
                0.2 * f64::from(!unit.profile.items.is_empty())
                    * self.harm_sign(unit)
                    * worth(table, unit)
            }),
            Effect::Ray { harm, each, .. } => {
                let count = Amount::Plus(DiceExpr::fixed(0), Measure::TargetsRanks);
                let hits = Effect::Hits {
                    on: Whom::Target,
                    count,
                    harm: Some(harm.clone()),
                    if_wounded: Vec::new(),
                };
                0.7 * each.map_or(1.0, DiceExpr::mean) * self.all(&[hits])
            }
            Effect::Jam(on) => self.over(*on, |unit| {
                0.2 * f64::from(is_a_shooter(table, unit))
                    * self.harm_sign(unit)
                    * worth(table, unit)
            }),
            // What it ends may be a boon or a curse.
            Effect::Lift(..) => 0.0,
            Effect::Heal => f64::from(wizard.wounds.hurt > 0) * harm(table, wizard, 1.0),
            Effect::Restore { on, count } => self.over(*on, |unit| {
                let whole = f64::from(unit.mustered) * f64::from(table.stat(unit, Stat::W));
                let lost = (whole - f64::from(table.wounds_left(unit))).max(0.0);
                -self.harm_sign(unit) * harm(table, unit, 1.0) * self.amount(*count, unit).min(lost)
            }),
            // It would have had its usual test anyway.
            Effect::Rally(on) => self.over(*on, |unit| {
                let rallies =
                    f64::from(unit.conditions.fleeing) * rallying_nerve(table, unit).chance();
                -0.3 * self.harm_sign(unit) * rallies * worth(table, unit)
            }),
            Effect::Remove(on) => self.over(*on, |unit| {
                // The characters in a unit outlive it.
                let lost = if unit.company.guests.is_empty() { worth } else { price };
                self.harm_sign(unit) * lost(table, unit)
            }),

            Effect::Test { on, against, pass, fail, .. } => self.over(*on, |unit| {
                let passes = match *against {
                    Stat::Ld => odds::nerve(&table.nerve(unit)),
                    stat => f64::from(table.stat(unit, stat).min(5)) / 6.0,
                };
                let then = if self.borne && *on == Whom::Caster { self } else { self.at(unit) };
                passes * then.all(pass) + (1.0 - passes) * then.all(fail)
            }),
            Effect::Panic { on, leadership, shakes_the_fearless, .. } => {
                self.over(*on, |unit| self.fright(unit, *leadership, *shakes_the_fearless))
            }
            Effect::Haunt(on) => self.over(*on, |unit| self.scare(unit)),
            Effect::Dismay => {
                let friends = table.bodies_of(wizard.side).filter(|it| it.id != wizard.id);
                let watchers = friends.filter(|it| table.faces(it, &wizard.footprint()));
                watchers.map(|unit| self.fright(unit, 0, false)).sum()
            }

            Effect::Modify { on, changes, until } => {
                let scope = Scope::on_units(self, self.subjects(*on), self.span(*until));
                self.changes(changes, &scope)
            }
            Effect::Cleanse { on, kind } => self.cleanse(*on, *kind),
            Effect::Place { form, going, veil, until, changes } => {
                self.ground_of(*form).map_or(0.0, |form| {
                    self.template((&form, *going, *veil), changes, self.span(*until))
                })
            }
            Effect::Slide { distance, strike, .. } => self.slide(*distance, strike),
            Effect::Drift { distance, doubled, course, strike, .. } => {
                let moves = if *course == Course::Scatter { 2.0 / 3.0 } else { 1.0 };
                let inches = distance.mean() * if *doubled { 2.0 } else { 1.0 };
                moves * (self.drift(inches, strike) + self.drift(inches, self.crossed))
            }
            Effect::Fly { most, strike } => self.best_flight(*most, strike).map_or(0.0, |it| it.0),
            Effect::Swoop { movement, strike } => self.swoop(*movement, strike),

            Effect::MoveAgain(haste) => target(&|unit| match *haste {
                Haste::Walk => 0.035 * self.eagerness(unit, 12.0),
                Haste::March => 0.045 * self.eagerness(unit, 12.0),
                // It may charge, so it has a use for this at any distance.
                Haste::Step => 0.06 * self.eagerness(unit, 0.0),
                Haste::Rolled(inches) => AN_INCH * f64::from(inches) * self.eagerness(unit, 0.0),
            }),
            Effect::Push { distance, collision } => target(&|unit| {
                let setback = AN_INCH * distance.mean() * self.harm_sign(unit) * worth(table, unit);
                setback + COLLIDES * self.all(collision)
            }),
            // It takes a lone character out of an enemy's reach.
            Effect::Flow { between: Some(_), .. } => target(&|unit| {
                let mut enemies = table.enemies_of(unit.side).filter(|it| !it.is_lone());
                let is_hunted = unit.is_lone()
                    && enemies
                        .any(|it| it.footprint().within(table.charge_reach(it), &unit.footprint()));
                -self.harm_sign(unit) * 0.3 * f64::from(is_hunted) * worth(table, unit)
            }),
            Effect::Flow { within, clear, .. } => {
                target(&|unit| 0.06 * self.eagerness(unit, within + clear))
            }
            Effect::Scatter { .. } | Effect::Ascend => self.escape(),
            Effect::Expel => f64::from(wizard.company.host.is_some()) * self.escape(),
            Effect::Crawl(_) => jolts(self.reach.range),
            Effect::Square(inches) => jolts(*inches),
            Effect::Mirror => self.escape() + 0.6 * self.own_stakes().suffered(),
            Effect::Fade => {
                -0.3 * f64::from(wizard.image_of.is_some()) * self.own_stakes().suffered()
            }

            Effect::Host { .. } => self.daemons(A_HOST),
            Effect::Summon(profile, count) => {
                let each = table.scenario.daemons.profiles.get(profile).map_or(0, |it| it.points);
                self.daemons(f64::from(each) * self.amount(*count, wizard))
            }
            Effect::Possess(_) => self.daemons(A_HOST) - worth(table, wizard),

            Effect::Roll { dice, rows } => self.roll(*dice, rows),
            Effect::RollOn(name) => self.on_the_table(|spell| {
                let rows = table.scenario.miscasts.tables.get(name);
                rows.map_or(0.0, |rows| spell.roll(DiceExpr::d6(1), rows))
            }),
            Effect::MiscastResult(result) => self.on_the_table(|spell| {
                let row = table.scenario.miscasts.rows.iter().find(|it| it.on.contains(result));
                row.map_or(0.0, |row| spell.all(&row.effects))
            }),
            Effect::Miscast => self.miscast(),
            Effect::Offer { then, .. } => self.all(then).max(0.0),
            Effect::If { when, then, otherwise } => {
                let holds = match *when {
                    // A cast that works has about two to spare.
                    Condition::Spare(more) => 0.7_f64.powi(more.into()),
                    _ => table.holds(when, Subject::facing(wizard, self.target)).into(),
                };
                let weighed =
                    |share: f64, list| if share > 0.0 { share * self.all(list) } else { 0.0 };
                weighed(holds, then) + weighed(1.0 - holds, otherwise)
            }
            Effect::Repeat(times, effects) => f64::from(*times) * self.all(effects),
            Effect::ByAspect(lists) => {
                lists.get(usize::from(self.aspect)).map_or(0.0, |list| self.all(list))
            }

            Effect::Enlighten => 0.1 * self.span(Until::EndOfGame).turns() * price(table, wizard),
            Effect::Winds(by) => match table.magic().channels() {
                true => Forecast::new(table, wizard.side).shift(*by),
                false => 0.0,
            },
            Effect::Dispel => self.threat.map_or(0.0, |threat| {
                odds::second_roll_fails(table, threat) * threat_value(table, threat)
            }),
            Effect::Foil => A_SPELL,
            Effect::Redirect(how) => self.threat.map_or(0.0, |it| self.redirect(it, *how)),
            Effect::Singular(effect) => self.singular(effect),
            // Each player gives up or hands over the point that matters least.
            Effect::TradeStats => 0.0,
            // An effect that ends itself has mostly done its work.
            Effect::End => 0.0,
            Effect::Tell(_) | Effect::Describe(_) => 0.0,
        }
    }

    pub(super) fn amount(self, amount: Amount, victim: &Unit) -> f64 {
        match amount {
            Amount::Dice(dice) => dice.mean().max(0.0),
            Amount::WindsStrength => self.table.status.winds.into(),
            Amount::PerFile(most) => victim.frontage().min(most.into()).into(),
            // A test on two dice is failed by about this much.
            Amount::FailedBy => 2.0,
            Amount::Caused => self.caused,
            Amount::Per(dice, measure) | Amount::Plus(dice, measure) => {
                let measured =
                    self.table.measure(measure, self.wizard, victim).map_or(self.caused, f64::from);
                let is_each = matches!(amount, Amount::Per(..));
                if is_each { dice.mean() * measured } else { dice.mean() + measured }.max(0.0)
            }
            Amount::Rolled => DiceExpr::d6(3).mean(),
            Amount::OverLeadership(dice) => {
                let leadership = f64::from(self.table.own_nerve(victim).leadership);
                let roll = odds::Spread::of_roll(dice);
                let totals = roll.chances().iter().zip(0..);
                totals
                    .map(|(chance, total)| chance * (f64::from(total) - leadership).max(0.0))
                    .sum()
            }
        }
    }

    /// A total with no row is rolled again.
    fn roll(self, dice: DiceExpr, rows: &[Row]) -> f64 {
        let roll = odds::Spread::of_roll(dice);
        let chance = |row: &Row| -> f64 {
            row.on.iter().filter_map(|&total| roll.chances().get(usize::from(total))).sum()
        };
        let listed: f64 = rows.iter().map(chance).sum();
        let all: f64 = rows.iter().map(|row| chance(row) * self.all(&row.effects)).sum();
        if listed > 0.0 { all / listed } else { 0.0 }
    }

    pub(super) fn miscast(self) -> f64 {
        -Caution::Careful.miscast_cost() * worth(self.table, self.wizard)
    }

    /// Follows the miscast table for one step. Any that it leads to counts as a miscast.
    fn on_the_table(self, price: impl Fn(Self) -> f64) -> f64 {
        if self.on_the_table { self.miscast() } else { price(Self { on_the_table: true, ..self }) }
    }

    /// Daemons that appear by the wizard fall on whoever is nearest.
    pub(super) fn daemons(self, points: f64) -> f64 {
        self.daemons_by(self.wizard, points)
    }

    fn daemons_by(self, unit: &Unit, points: f64) -> f64 {
        let base = unit.footprint();
        let lures = self.table.bodies().map(|unit| {
            let gap = 3.0 + base.gap(&unit.footprint()).max(0.0);
            (1.0 / (gap * gap), self.harm_sign(unit))
        });
        let (all, net) = lures.fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.0 * it.1));
        if all > 0.0 { 0.5 * points * net / all } else { 0.0 }
    }

    fn own_stakes(&self) -> Stakes<'_> {
        Stakes::of(self.table, self.wizard, self.span(Until::Next(Moment::StartOfOwnTurn)))
    }

    /// Being snatched away is a relief to a wizard in combat, and a nuisance to any other.
    pub(super) fn escape(self) -> f64 {
        match self.table.body(self.wizard).is_engaged() {
            true => self.own_stakes().melee / 2.0,
            false => -3.0 * A_JOLT * worth(self.table, self.wizard),
        }
    }

    /// The worth of a fighting unit that has further than this to go.
    fn eagerness(self, unit: &Unit, inches: f64) -> f64 {
        let fights = !is_a_shooter(self.table, unit) && !unit.is_lone() && !unit.conditions.fleeing;
        let nearest = || Table::nearest(unit, self.table.enemies_of(unit.side));
        let far =
            fights && nearest().is_some_and(|it| !it.footprint().within(inches, &unit.footprint()));
        -self.harm_sign(unit) * f64::from(far) * worth(self.table, unit)
    }

    /// A spell in play does not look into the others, which might look back.
    fn cleanse(self, whom: Whom, kind: SpellKind) -> f64 {
        let table = self.table;
        let is_of_the_kind = |it: &&Lasting| {
            let spell = table.scenario.spell(&it.source.rule);
            !self.in_play && it.until != Until::EndOfGame && spell.is_some_and(|it| it.kind == kind)
        };
        let lifted = table.lastings.iter().filter(is_of_the_kind).map(|lasting| {
            let bears = |unit: &Unit| table.effects_on(unit).any(|it| it.id == lasting.id);
            let chance = self.over(whom, |unit| table.party(unit).any(bears).into()).min(1.0);
            let harm_value = if lasting.source.side == self.wizard.side { -1.0 } else { 1.0 };
            if chance > 0.0 { chance * harm_value * remaining(table, lasting) } else { 0.0 }
        });
        lifted.sum()
    }

    fn redirect(self, threat: &Threat, how: Misdirection) -> f64 {
        let table = self.table;
        let on = |aim| value(table, &threat.formula().cast(threat.wizard, aim), None);
        let others = counterspell::diversions(table, threat, self.wizard, self.reach.range, how);
        let pick = if how == Misdirection::ByCaster { f64::max } else { f64::min };
        let instead = others.into_iter().map(|id| on(Aim::Unit(id))).reduce(pick);
        instead.map_or(0.0, |instead| threat_value(table, threat) - instead)
    }
}

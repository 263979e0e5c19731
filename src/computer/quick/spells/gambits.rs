//! How hard to try, and what to stop, under the systems other than the Winds.

use super::{
    Appraisal,
    appraisal::{menace, remaining, value},
    attempts::{A_START, effort, risk, ways_to},
    budget::Budget,
    scroll_gain, whim,
};
use crate::{
    computer::Caution,
    content::{MagicSystem, Sequel, Side, SpellKind, Until},
    odds::systems,
    rules::{
        Gambit, Id, Table, Unit,
        magic::{Occasion, course::MOST_DICE, miracles::Knot},
    },
};

/// What a counterspell is taken to be worth while its dice are chosen, and a die with it. The
/// question does not say what it answers.
const A_COUNTER: (f64, f64) = (30.0, 1.5);
/// An item that unbinds is kept for a spell that has more than this left to do.
const AN_UNRAVELLING: f64 = 15.0;
/// What it costs a wizard that a mishap spoils their spell.
const A_SPOILING: f64 = 10.0;

/// A choice among gambits, as one side sees it.
pub struct Choice<'a> {
    table: &'a Table<'a>,
    caution: Caution,
    side: Side,
    /// The wizard whom the question is about.
    about: Option<&'a Unit>,
    budget: Budget<'a>,
}

impl<'a> Choice<'a> {
    pub fn new(
        table: &'a Table<'a>,
        caution: Caution,
        side: Side,
        about: Option<&'a Unit>,
    ) -> Self {
        Self { table, caution, side, about, budget: Budget::new(table, caution) }
    }

    /// What a gambit is worth, where declining is worth nothing.
    pub fn gain(&self, gambit: &Gambit) -> Option<f64> {
        let Self { table, caution, side, ref budget, .. } = *self;
        let ours = |wizard: &Unit| if wizard.side == side { 1.0 } else { -1.0 };
        match gambit {
            Gambit::Throw { cast, .. } | Gambit::Boost { cast, .. } => {
                let wizard = table.unit(cast.wizard)?;
                if table.scenario.spell(&cast.spell)?.kind == SpellKind::Counterspell {
                    let effort = effort(table, caution, wizard, gambit, A_COUNTER.0)?;
                    return Some(effort.gain - A_COUNTER.1 * f64::from(effort.cost));
                }
                let prize = ours(wizard) * whim::prize(table, cast, None);
                let effort = effort(table, caution, wizard, gambit, prize)?;
                Some(budget.for_spell(wizard, &cast.spell).net(effort))
            }
            Gambit::Dispel { threat, by, dice } => {
                let (prize, by) = (menace(table, threat), *by);
                let with = |dice| {
                    let gambit = Gambit::Dispel { threat: threat.clone(), by, dice };
                    // A fated dispel reaches anywhere, so a wizard who is as good goes first.
                    Some(self.stopping(&gambit, by, prize)? - 0.01 * f64::from(by.is_none()))
                };
                match table.scenario.terms.magic {
                    _ if prize <= 0.0 && dice.is_none() => Some(-1.0),
                    MagicSystem::Book if by.is_some() => with(None),
                    MagicSystem::Book | MagicSystem::Curse => {
                        Some(with(None)? - budget.one_dispel(side))
                    }
                    _ => self.with_dice(*dice, |dice| with(Some(dice))),
                }
            }
            Gambit::Counter { threat, cast } => {
                let (wizard, prize) =
                    (table.unit(cast.wizard)?, whim::prize(table, cast, Some(threat)));
                let ways =
                    ways_to(table, caution, wizard, (cast, prize), Occasion::Counter(threat));
                let tariff = budget.for_spell(wizard, &cast.spell);
                ways.into_iter().map(|(_, effort)| tariff.net(effort)).reduce(f64::max)
            }
            Gambit::Scroll { threat, .. } => scroll_gain(table, threat),
            &Gambit::Unbind { wizard, knot, dice } => {
                let (prize, strength) = (unbound(table, knot), Knot::find(table, knot)?.strength);
                self.with_dice(dice, |dice| {
                    let gambit = Gambit::Unbind { wizard, knot, dice: Some(dice) };
                    // Successes that fall short still loosen it for another try.
                    let missed = 1.0 - systems::gambit(table, &gambit)?.success;
                    let begun =
                        A_START * f64::from(dice.min(strength)) / f64::from(strength.max(1));
                    Some(
                        self.stopping(&gambit, Some(wizard), prize)? + missed * begun * prize / 2.0,
                    )
                })
            }
            Gambit::Unravel { knot, .. } => Some(unbound(table, *knot) - AN_UNRAVELLING),
            Gambit::Loose(cast) => Some(ours(table.unit(cast.wizard)?) * value(table, cast, None)),
            Gambit::Circle { formula, .. } => {
                let kind = table.scenario.spell(&formula.spell)?.kind;
                Some(
                    f64::from(formula.tier)
                        * if kind == SpellKind::MagicMissile { 2.0 } else { 0.5 },
                )
            }
            Gambit::Reroll { dice, nth, needs, .. } => {
                let [again, kept] = [Some(*nth), None].map(|it| systems::mending(dice, it, *needs));
                Some(again.success - kept.success - 0.3 * (again.miscast - kept.miscast))
            }
            Gambit::Inflict { table: mishaps, total } => {
                let (wizard, row) = (self.about?, mishaps.table().row((*total).into()));
                let spoiled = A_SPOILING * f64::from(row.spell != Sequel::Unchanged);
                Some(ours(wizard) * (Appraisal::of(table, wizard).all(&row.effects) - spoiled))
            }
        }
    }

    /// What a roll to stop a spell gains, its risks allowed for.
    fn stopping(&self, gambit: &Gambit, by: Option<Id>, prize: f64) -> Option<f64> {
        let (table, gamble) = (self.table, systems::gambit(self.table, gambit)?);
        let wizard = by.and_then(|id| table.unit(id));
        let risk = wizard.and_then(|it| risk(table, self.caution, it, gambit, gamble.miscast));
        Some(gamble.success * prize - risk.unwrap_or(0.0))
    }

    /// A gain less the price of its dice: those chosen, or else the best number.
    fn with_dice(&self, chosen: Option<u8>, gain: impl Fn(u8) -> Option<f64>) -> Option<f64> {
        let tariff = self.budget.for_dispel(self.side);
        let dice = chosen.map_or(1..=self.table.pool(self.side).min(MOST_DICE), |it| it..=it);
        dice.filter_map(|dice| Some(gain(dice)? - tariff.price(dice))).reduce(f64::max)
    }
}

/// What the enemy would lose with a spell that is half woven, or at work.
fn unbound(table: &Table, knot: Id) -> f64 {
    if let Some(weave) = table.held(knot) {
        // Its weaver can begin again, so only the mana gathered is lost.
        let woven = f64::from(weave.casting.thrown.total) / f64::from(weave.casting.value.max(1));
        return woven * value(table, &weave.cast, None);
    }
    let Some(source) = table.lasting(knot).map(|lasting| &lasting.source) else { return 0.0 };
    let parts = table.lastings.iter().filter(|it| {
        (it.source.wizard, it.source.casting) == (source.wizard, source.casting)
            && it.until != Until::EndOfGame
    });
    parts.map(|part| remaining(table, part)).sum()
}

//! How hard to try, and what to stop, among the gambits that a system of magic offers.

use super::{
    Appraisal,
    appraisal::{remaining, threat_value, value},
    attempts::{effort, risk, ways_to},
    budget::Budget,
    scroll_gain, variety,
};
use crate::{
    computer::Caution,
    content::{Side, SpellFate, SpellKind},
    odds,
    probability::MOST_DICE,
    rules::{
        Cast, Gambit, Id, Lasting, Table, Unit,
        magic::{
            Occasion,
            system::advice::{DispelCost, Judge},
        },
    },
};

/// What a counterspell is taken to be worth while its dice are chosen, and a die with it. The
/// question does not say what it answers.
const A_COUNTER: (f64, f64) = (30.0, 1.5);
/// What it costs a wizard that a mishap spoils their spell.
const SPOILED_SPELL: f64 = 10.0;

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
                let prize = ours(wizard) * variety::prize(table, cast, None);
                let effort = effort(table, caution, wizard, gambit, prize)?;
                Some(budget.for_spell(wizard, &cast.spell).net(effort))
            }
            Gambit::Dispel { threat, by, dice } => {
                let (prize, by) = (threat_value(table, threat), *by);
                let with = |dice| {
                    let gambit = Gambit::Dispel { threat: threat.clone(), by, dice };
                    // A fated dispel reaches anywhere, so a wizard who is as good goes first.
                    Some(self.stopping(&gambit, by, prize)? - 0.01 * f64::from(by.is_none()))
                };
                match table.magic().dispel_cost(by) {
                    _ if prize <= 0.0 && dice.is_none() => Some(-1.0),
                    DispelCost::Nothing => with(None),
                    DispelCost::Attempt => Some(with(None)? - budget.one_dispel(side)),
                    DispelCost::Dice => self.with_dice(*dice, &|dice| with(Some(dice))),
                }
            }
            Gambit::Counter { threat, cast } => {
                let (wizard, prize) =
                    (table.unit(cast.wizard)?, variety::prize(table, cast, Some(threat)));
                let ways =
                    ways_to(table, caution, wizard, (cast, prize), Occasion::Counter(threat));
                let forgone = budget.for_spell(wizard, &cast.spell);
                ways.into_iter().map(|(_, effort)| forgone.net(effort)).reduce(f64::max)
            }
            Gambit::Scroll { threat, .. } => scroll_gain(table, threat),
            Gambit::Loose(cast) => Some(ours(table.unit(cast.wizard)?) * value(table, cast, None)),
            Gambit::Unbind { .. }
            | Gambit::Unravel { .. }
            | Gambit::Circle { .. }
            | Gambit::Reroll { .. } => table.magic().own_gambit_gain(table, gambit, self),
            Gambit::Inflict { table: mishaps, total } => {
                let (wizard, row) = (self.about?, mishaps.table().row((*total).into()));
                let spoiled = SPOILED_SPELL * f64::from(row.spell != SpellFate::Unchanged);
                Some(ours(wizard) * (Appraisal::of(table, wizard).all(&row.effects) - spoiled))
            }
        }
    }
}

impl Judge for Choice<'_> {
    fn cast_value(&self, cast: &Cast) -> f64 {
        value(self.table, cast, None)
    }

    fn lasting_value(&self, lasting: &Lasting) -> f64 {
        remaining(self.table, lasting)
    }

    fn stopping(&self, gambit: &Gambit, by: Option<Id>, prize: f64) -> Option<f64> {
        let (table, gamble) = (self.table, odds::gambit(self.table, gambit)?);
        let wizard = by.and_then(|id| table.unit(id));
        let risk = wizard.and_then(|it| risk(table, self.caution, it, gambit, gamble.miscast));
        Some(gamble.success * prize - risk.unwrap_or(0.0))
    }

    fn with_dice(&self, chosen: Option<u8>, gain: &dyn Fn(u8) -> Option<f64>) -> Option<f64> {
        let forgone = self.budget.for_dispel(self.side);
        let dice = chosen.map_or(1..=self.table.pool(self.side).min(MOST_DICE), |it| it..=it);
        dice.filter_map(|dice| Some(gain(dice)? - forgone.price(dice))).reduce(f64::max)
    }
}

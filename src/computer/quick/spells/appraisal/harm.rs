//! The price of hits and of panic.

use super::Appraisal;
use crate::{
    computer::quick::{gunnery::multiplied, harm, worth},
    content::{Amount, AttackKind, DiceExpr, Effect, Harm, Rolling, Special, Stat, Whom},
    odds,
    rules::{Attack, Form, Unit, damage::Defence, template::covered},
};

/// The share of a unit's worth that a failed panic test costs it, and the same if it only gives
/// ground.
const A_PANIC: f64 = 0.25;
const GIVING_GROUND: f64 = 0.02;

impl Appraisal<'_> {
    /// The wounds that so many hits are likely to cause.
    fn wounds(self, unit: &Unit, count: f64, blow: &Harm) -> f64 {
        let mut blow = blow.clone();
        blow.rules.extend((!self.borne).then_some(Special::MagicalAttacks));
        let each = odds::unsaved(&Defence::of(
            self.table,
            None,
            unit,
            &blow,
            Attack::new(AttackKind::Spell),
        ));
        count * each * multiplied(self.table, unit, &blow)
    }

    pub(super) fn hits(self, unit: &Unit, count: f64, blow: &Harm) -> f64 {
        self.harm_sign(unit) * harm(self.table, unit, self.wounds(unit, count, blow))
    }

    /// With no `blow`, each victim is hit at its own Strength.
    pub(super) fn hits_on(
        self,
        whom: Whom,
        count: Amount,
        blow: Option<&Harm>,
        if_wounded: &[Effect],
    ) -> f64 {
        let (mut value, mut wounded) = (0.0, None);
        for (chance, unit) in self.subjects(whom) {
            let own = Harm { strength: self.table.stat(unit, Stat::S), ..Harm::default() };
            let wounds = self.wounds(unit, self.amount(count, unit), blow.unwrap_or(&own));
            value += chance * self.harm_sign(unit) * harm(self.table, unit, wounds);
            // Near enough to the chance of any wound at all.
            wounded = Some((chance * wounds / (wounds + 0.5), unit));
        }
        value + wounded.map_or(0.0, |(chance, unit)| chance * self.at(unit).all(if_wounded))
    }

    pub(super) fn blast(self, diameter: f64, blow: &Harm) -> f64 {
        let form = Form::Disc { centre: self.wizard.centre().into(), diameter };
        let models = covered(self.table, &form);
        let each = models.chunk_by(|one, other| one.unit == other.unit).filter_map(|models| {
            Some(self.hits(self.table.unit(models[0].unit)?, models.len() as f64, blow))
        });
        each.sum()
    }

    pub(super) fn doppelganger(
        self,
        unit: &Unit,
        count: DiceExpr,
        halved: bool,
        feeds: bool,
    ) -> f64 {
        let strength = self.table.stat(self.wizard, Stat::S).div_ceil(1 + u8::from(halved));
        // A lent Wound is of use only if it is lost before it is taken back.
        let lent = f64::from(feeds) * 0.2 * harm(self.table, self.wizard, 1.0);
        self.hits(unit, count.mean(), &Harm { strength, ..Harm::default() }) + lent
    }

    pub(super) fn fright(self, unit: &Unit, leadership: i8, shakes_the_fearless: bool) -> f64 {
        let table = self.table;
        let fearless =
            [Special::ImmuneToPsychology, Special::Frenzy].iter().any(|&it| table.has(unit, it));
        if unit.conditions.fleeing || unit.is_engaged() || (fearless && !shakes_the_fearless) {
            return 0.0;
        }
        let mut nerve = table.nerve_for(unit, Rolling::Panic);
        nerve.leadership = nerve.leadership.saturating_add_signed(leadership);
        let cost = if fearless { GIVING_GROUND } else { A_PANIC };
        self.harm_sign(unit) * cost * (1.0 - odds::nerve(&nerve)) * worth(table, unit)
    }

    /// The same, from an illusion.
    pub fn scare(self, unit: &Unit) -> f64 {
        let fearsome = [Special::Fear, Special::Terror].iter().any(|&it| self.table.has(unit, it));
        if fearsome { 0.0 } else { self.fright(unit, 0, false) }
    }
}

//! The price of the effects that belong to one system: the Ljósálfar spells, and mishaps.

use super::{Appraisal, Scope, stakes::Stakes};
use crate::{
    computer::quick::{harm, price, worth},
    content::{Change, Handful, Moment, Singular, Stat, Until},
    rules::{Count, Unit, magic::singular::chance_to_affect},
};

/// The army points of the fiends that a Curse brings.
const FIENDS: f64 = 60.0;

impl Appraisal<'_> {
    pub(super) fn singular(self, effect: &Singular) -> f64 {
        let Self { table, wizard, .. } = self;
        let target = |each: &dyn Fn(&Unit) -> f64| self.target.map_or(0.0, each);
        let loses = |share: f64| -share * worth(table, wizard);
        let mean =
            |Handful(count, sides): Handful| f64::from(count) * (f64::from(sides) + 1.0) / 2.0;
        match effect {
            Singular::Soothe => target(&|unit| self.soothing(unit)),
            Singular::Mirrors => target(&|unit| self.mirrors(unit)),
            // There is one more bank on average, which lies off to the side.
            Singular::Mists => {
                self.form.map_or(0.0, |form| 0.5 * self.shelter(form, self.span(Until::Unbound)))
            }
            Singular::Vitality => target(&|unit| {
                let rises = |it: &Unit| 1.0 - faces(table.stat(it, Stat::T));
                let fallen = f64::from(unit.mustered.saturating_sub(unit.formation.models));
                let heroes =
                    table.party(unit).filter(|it| it.profile.character && it.wounds.hurt > 0);
                let healed: f64 = heroes.map(|hero| rises(hero) * harm(table, hero, 1.0)).sum();
                fallen * rises(unit) * f64::from(unit.profile.points) + healed
            }),
            Singular::Hubris => self.hubris(),
            Singular::Vainglory(_) => target(&|unit| self.temptation(unit)),
            Singular::Immortality => target(&|unit| {
                let heroes = table.party(unit).filter(|it| it.profile.character);
                let dearest = heroes.map(|hero| worth(table, hero)).fold(0.0, f64::max);
                0.04 * self.span(Until::EndOfGame).turns() * dearest
            }),
            Singular::Sleep => target(&|unit| {
                let each = table.party(unit).map(|it| {
                    let left = f64::from(it.formation.models) / f64::from(it.mustered);
                    chance_to_affect(table, effect, wizard, it) * left * price(table, it)
                });
                f64::from(table.check_sees(wizard, unit).is_ok()) * each.sum::<f64>()
            }),

            Singular::Drain(_) | Singular::EmptyPool | Singular::Spook => loses(0.05),
            Singular::Riposte | Singular::WildMagic | Singular::Puppet => loses(0.15),
            Singular::Rune | Singular::Lash | Singular::RiftDrifts => loses(0.15),
            Singular::Forget(levels) => loses((0.2 * levels.mean()).min(0.6)),
            Singular::Enfeeble(by) => loses(0.1 * f64::from(*by)),
            Singular::Harm(dice) => loses((0.04 * mean(*dice)).min(1.0)),
            Singular::Insanity(dice) => loses((0.05 * mean(*dice)).min(1.0)),
            Singular::Rift => loses(0.6),
            Singular::Void => loses(1.0),
            Singular::Defect => loses(1.5),
            Singular::Touching(blow) => self.hits(table.body(wizard), 3.0, blow),
            Singular::Thrown(collision) => self.escape() + 0.25 * self.at(wizard).all(collision),
            Singular::ForTurns(_, changes) => {
                let span = self.span(Until::RemainsInPlay);
                self.changes(changes, &Scope::on_units(self, [(1.0, wizard)], span))
            }
            Singular::Fiends(_) => self.daemons(FIENDS),
            Singular::Escalate(_) | Singular::Inflict(_) => self.miscast(),
            Singular::CountDown => 0.0,
        }
    }

    /// Stress tells only in pairs, but a unit that is losing a fight will soon make up the pair.
    fn soothing(self, unit: &Unit) -> f64 {
        let stress = self.table.count(unit.id, Count::Stress);
        let regained = (1..=3).map(|shed| match unit.is_engaged() {
            true => f64::from(stress.min(shed)) / 2.0,
            false => f64::from(stress / 2 - stress.saturating_sub(shed) / 2),
        });
        let leadership = regained.sum::<f64>() / 3.0;
        let stakes = Stakes::of(self.table, unit, self.span(Until::EndOfGame));
        // A unit that is fleeing needs its Leadership to rally.
        let rally = f64::from(unit.conditions.fleeing) * 0.1 * worth(self.table, unit);
        -self.harm_sign(unit) * leadership * (stakes.nerve() + rally)
    }

    /// Images draw off about one attack, and are gone once the unit fights.
    pub(super) fn mirrors(self, unit: &Unit) -> f64 {
        let stakes = Stakes::of(self.table, unit, self.span(Until::Next(Moment::StartOfOwnTurn)));
        -self.harm_sign(unit) * f64::from(!unit.is_engaged()) * 0.5 * stakes.suffered()
    }

    /// One turn of Hubris: the unit gives in, or suffers stress to resist.
    fn temptation(self, unit: &Unit) -> f64 {
        let span = self.span(Until::Next(Moment::EndOfOwnTurn));
        let scope = Scope::on_units(self, [(1.0, unit)], span);
        let yields = self.changes(&[Change::Vainglorious, Change::CannotShoot], &scope);
        (yields + self.changes(&[Change::Add(Stat::Ld, -1)], &scope)) / 2.0
    }

    /// It takes two units on average, and its caster picks them.
    fn hubris(self) -> f64 {
        let Self { table, wizard, .. } = self;
        let open = table.enemies_of(wizard.side).filter(|it| {
            chance_to_affect(table, &Singular::Hubris, wizard, it) > 0.0
                && !it.is_engaged()
                && table.faces(wizard, &it.footprint())
                && table.effects_on(it).all(|effect| effect.until != Until::Unbound)
        });
        let mut each: Vec<_> = open.map(|enemy| self.temptation(enemy)).collect();
        each.sort_by(|a, b| b.total_cmp(a));
        each.iter().take(2).sum::<f64>() * self.span(Until::Unbound).turns_against(wizard.side)
    }
}

/// The chance that a die shows this or less.
fn faces(most: u8) -> f64 {
    f64::from(most.min(6)) / 6.0
}

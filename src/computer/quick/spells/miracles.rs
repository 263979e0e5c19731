//! What the Ljósálfar spells are worth to their caster.

use super::{super::worth, Appraisal};
use crate::{
    content::{Singular, Stat},
    rules::{
        Aim, Count, Table,
        magic::miracles::{Rank, will},
    },
};

/// Within this many inches of an enemy, a unit has a use for illusions.
const THREATENED: f64 = 24.0;

pub(super) fn value(spell: Appraisal, miracle: &Singular, aim: &Aim) -> Option<f64> {
    let (table, wizard) = (spell.table, spell.wizard);
    let Aim::Unit(target) = aim else {
        let Aim::Template(mist) = aim else { return None };
        let shooters = table.enemies_of(wizard.side).filter(|it| it.profile.missile.is_some());
        let sheltered = table.bodies_of(wizard.side).filter(|it| mist.gap(&it.footprint()) < 3.0);
        let hidden =
            table.lastings.iter().any(|it| it.source.wizard == wizard.id && it.units().is_empty());
        let share = if hidden { 0.0 } else { 0.01 * shooters.count().min(3) as f64 };
        return Some(share * sheltered.map(|unit| worth(table, unit)).sum::<f64>());
    };
    let unit = table.unit(*target)?;
    let chance = |faces: u8| f64::from(faces.min(6)) / 6.0;
    Some(match miracle {
        Singular::Soothe => {
            0.03 * f64::from(table.count(unit.id, Count::Stress) / 2) * worth(table, unit)
        }
        Singular::Mirrors => {
            let enemy = Table::nearest(unit, table.enemies_of(unit.side))?;
            0.06 * f64::from(enemy.footprint().within(THREATENED, &unit.footprint()))
                * worth(table, unit)
        }
        Singular::Vitality => {
            let fallen = f64::from(unit.mustered.saturating_sub(unit.models));
            fallen * (1.0 - chance(table.stat(unit, Stat::T))) * f64::from(unit.profile.points)
        }
        Singular::Immortality => {
            let heroes = table.party(unit).filter(|it| it.profile.character);
            0.25 * f64::from(heroes.map(|hero| hero.points).max()?)
        }
        Singular::Hubris => {
            let reach = Rank::of(table, wizard.id)?.reach();
            let near = table.enemies_of(wizard.side).filter(|it| {
                it.footprint().within(reach, &wizard.footprint())
                    && !it.is_engaged()
                    && table.effects_on(it).all(|effect| effect.source.side != wizard.side)
            });
            near.take(2).map(|enemy| 0.08 * worth(table, enemy)).sum()
        }
        Singular::Sleep => {
            table.check_sees(wizard, unit).ok()?;
            (1.0 - chance(will(table, unit) - 1))
                * f64::from(unit.models)
                * f64::from(unit.profile.points)
        }
        _ => 0.0,
    })
}

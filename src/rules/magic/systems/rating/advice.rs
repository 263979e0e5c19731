//! What half actions, boosts and botches cost the computer.

use super::{Rating, Test, magic_rating, study};
use crate::{
    content::{Change, Stat},
    rules::{
        Boost, Count, Gambit, Table, Unit,
        magic::system::advice::{Advice, Allowance, Effort, Stakes},
    },
};

impl Advice for Rating {
    fn weigh_effort(&self, table: &Table, effort: &Gambit, stakes: Stakes) -> Option<Effort> {
        let Gambit::Boost { boosts, .. } = effort else { return None };
        let price = |&boost: &Boost| boost_cost(table, stakes.wizard, boost) * stakes.worth;
        let plain = stakes.at_cost(1 + u8::from(boosts.contains(&Boost::Overchannel)));
        Some(Effort { gain: plain.gain - boosts.iter().map(price).sum::<f64>(), ..plain })
    }

    fn mishap_cost(&self, table: &Table, _: &Unit, gambit: &Gambit, botch: f64) -> Option<f64> {
        let Gambit::Boost { cast, boosts } = gambit else { return None };
        Some(botch * 0.1 * f64::from(Test::of(table, cast, boosts)?.step().clamp(0, 5)))
    }

    fn allowance(&self, table: &Table, wizard: &Unit) -> Option<Allowance> {
        Some(Allowance::Wizard(table.count(wizard.id, Count::HalfActions)))
    }

    fn reads(&self, change: &Change) -> bool {
        matches!(change, Change::Silenced | Change::Casting(_))
    }
}

/// The share of its caster's worth that a boost costs.
fn boost_cost(table: &Table, wizard: &Unit, boost: Boost) -> f64 {
    let rating = study(table, wizard.id).map_or(0, |study| magic_rating(&study));
    let points = boost.corruption(table.caster(wizard.id).divine, rating + 2);
    let (held, most) = (table.count(wizard.id, Count::Corruption), wizard.profile.stats[Stat::Ld]);
    match boost {
        _ if held.saturating_add(points) > most - most.min(2) && points > 0 => 1.0,
        Boost::Overchannel => 0.3,
        Boost::Sacrifice => 0.2,
        _ => 0.001 + 0.01 * f64::from(points),
    }
}

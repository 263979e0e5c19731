//! The six ways to reach beyond a caster's Magic Rating, and their prices (RATE-BOOST).

use strum::IntoEnumIterator;

use super::{HALF_ACTIONS, magic_rating, rating_of, study};
use crate::{
    content::{Artifact, Purpose, Spell, Stat, Study},
    rules::{
        Boost, Count, Id, Play, Table, Unit,
        damage::{lose_wounds, remove_as_casualty},
        magic::{
            course,
            nexus::{self, Nexus},
            systems::curse::toll,
        },
    },
};

const SACRIFICE_RANGE: f64 = 3.0;

impl Boost {
    /// The Corruption Points that it costs, at an effective Magic Rating.
    pub fn corruption(self, divine: bool, effective: u8) -> u8 {
        match self {
            Self::Intervention if !divine => 2,
            Self::Sacrifice => 1,
            Self::Warpstone => effective,
            _ => 0,
        }
    }
}

/// The cheapest friendly troops nearby that have so many models to give.
fn victims<'a>(table: &Table<'a>, wizard: &Unit, models: u8) -> Option<&'a Unit> {
    let near = table.bodies_of(wizard.side).filter(|unit| {
        !unit.profile.character
            && !unit.is_singular()
            && unit.formation.models >= models.into()
            && unit.footprint().within(SACRIFICE_RANGE, &wizard.footprint())
    });
    near.min_by_key(|unit| unit.profile.points)
}

/// The sets of boosts with which a spell can be attempted, the smallest first.
pub(super) fn choices(
    table: &Table,
    wizard: &Unit,
    study: &Study,
    (spell, tier): (&Spell, u8),
    aspect: u8,
) -> Vec<Vec<Boost>> {
    let Some(needed) = rating_of(table, &spell.id, tier) else { return Vec::new() };
    let count = |count| table.count(wizard.id, count);
    let artifact = study.discipline(&spell.id).and_then(|lore| lore.artifact);
    let is_open = |boost: &Boost| match boost {
        Boost::Artifact => artifact.is_some(),
        Boost::Ley => {
            let feeds = |it: &Nexus| spell.winds(aspect).iter().any(|w| it.winds.contains(w));
            count(Count::Settled) > 0
                && !course::has_moved(table, wizard)
                && nexus::nexi_near(table, wizard).iter().any(feeds)
        }
        Boost::Intervention => count(Count::Prayers) == 0,
        Boost::Overchannel => count(Count::HalfActions) >= HALF_ACTIONS,
        Boost::Sacrifice => victims(table, wizard, needed).is_some(),
        Boost::Warpstone => count(Count::Warpstone) >= needed,
    };
    let open: Vec<_> = Boost::iter().filter(is_open).collect();
    let pairs = open
        .iter()
        .enumerate()
        .flat_map(|(nth, &first)| open[nth + 1..].iter().map(move |&second| vec![first, second]));
    let sets = [Vec::new()].into_iter().chain(open.iter().map(|&boost| vec![boost])).chain(pairs);
    let allowed = sets.filter(|set| {
        usize::from(magic_rating(study)) + set.len() >= needed.into()
            && (artifact != Some(Artifact::AlwaysOn) || set.contains(&Boost::Artifact))
    });
    allowed.collect()
}

/// A priest's one call on their god. If it is not heard, the spell is not declared.
pub(super) fn pray(play: &mut Play, priest: &Unit) -> bool {
    let (rule, nerve) = (Boost::Intervention.rule(), play.table().own_nerve(priest));
    play.set_count(priest.id, Count::Prayers, 1);
    let heard = nerve.test(play, priest, rule.clone(), Purpose::LeadershipTest).succeeded();
    if !heard {
        play.tell(rule, priest.id, "the god does not answer");
    }
    heard
}

pub(super) fn pay(play: &mut Play, id: Id, boosts: &[Boost], spell_rating: u8) -> Option<()> {
    let (wizard, table) = (play.unit(id)?, play.table());
    let effective = magic_rating(&*study(&table, id)?) + boosts.len() as u8;
    let divine = table.caster(id).divine;
    for &boost in boosts {
        match boost {
            Boost::Overchannel => {
                play.add_count(id, Count::LastingFatigue, 1_u8);
                let wounds = toll::harm(play, id, effective);
                play.add_count(id, Count::SearedWounds, wounds);
            }
            Boost::Sacrifice => sacrifice(play, &wizard, spell_rating),
            Boost::Warpstone => {
                play.add_count(id, Count::Warpstone, -i16::from(spell_rating));
            }
            Boost::Artifact | Boost::Ley | Boost::Intervention => {}
        }
    }
    corrupt(play, &wizard, boosts.iter().map(|boost| boost.corruption(divine, effective)).sum());
    Some(())
}

fn sacrifice(play: &mut Play, wizard: &Unit, models: u8) {
    let table = play.table();
    let Some(unit) = victims(&table, wizard, models).or(victims(&table, wizard, 1)) else { return };
    let wounds = u16::from(models) * u16::from(table.stat(unit, Stat::W));
    let (id, wounds) = (unit.id, wounds.saturating_sub(unit.wounds.hurt.into()));
    lose_wounds(play, id, wounds, Boost::Sacrifice.rule(), None);
}

/// RATE-CP.
pub(super) fn corrupt(play: &mut Play, wizard: &Unit, points: u8) {
    let corruption = play.add_count(wizard.id, Count::Corruption, points);
    let lost = play.unit(wizard.id).filter(|it| corruption > it.profile.stats[Stat::Ld]);
    if let Some(wizard) = lost {
        play.tell(Count::Corruption.rule(), wizard.id, "corruption has had its way");
        remove_as_casualty(play, &wizard, Count::Corruption.rule());
    }
}

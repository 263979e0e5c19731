//! What a balanced army may hold (ARMY-PERCENT). Players are warned, and may play on.

use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::{Force, Muster, Profile, Special, Stat, TroopType};

/// The regiments that an army needs, besides swarms, war beasts and war machines.
const FEWEST_REGIMENTS: usize = 3;
const MOST_DETACHMENTS: usize = 2;
const SMALLEST_DETACHMENT: u16 = 5;

/// The part of an army list that a unit is chosen from.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumIter,
)]
pub enum Section {
    Characters,
    Core,
    Special,
    Rare,
    Mercenaries,
    Allies,
}

impl Section {
    /// The least and the most of the points limit that it may take, in hundredths.
    fn share(self) -> (u64, Option<u64>) {
        match self {
            Self::Core => (25, None),
            Self::Characters | Self::Special => (0, Some(50)),
            Self::Rare | Self::Allies => (0, Some(25)),
            Self::Mercenaries => (0, Some(20)),
        }
    }
}

impl Profile {
    pub fn section(&self) -> Section {
        self.section.unwrap_or(if self.character { Section::Characters } else { Section::Core })
    }

    pub fn is_mercenary(&self) -> bool {
        self.rules.contains(&Special::Mercenaries)
    }
}

/// Each way in which an army departs from the rule. With no limit, its own points are the limit.
pub fn warnings(force: &Force) -> Vec<String> {
    let (total, mut warnings) = (force.points(), Vec::new());
    let limit = u64::from(force.limit.unwrap_or(total));
    if u64::from(total) > limit {
        warnings.push(format!("the army costs {total} points, and its limit is {limit}"));
    }
    for section in Section::iter() {
        let units = force.units.iter().filter(|unit| unit.profile.section() == section);
        let spent = u64::from(units.map(Muster::points).sum::<u32>());
        let bound = match section.share() {
            (least, _) if spent * 100 < limit * least => {
                format!("at least {} ({least}%", (limit * least).div_ceil(100))
            }
            (_, Some(most)) if spent * 100 > limit * most => {
                format!("at most {} ({most}%", limit * most / 100)
            }
            _ => continue,
        };
        warnings.push(format!("{section}: {spent} points, but should be {bound} of {limit})"));
    }
    if !force.units.iter().any(|unit| unit.entry.general) {
        warnings.push("the army has no general".to_owned());
    }
    let leadership = |unit: &&Muster| unit.profile.stats[Stat::Ld];
    let (hired, own): (Vec<_>, Vec<_>) =
        force.units.iter().partition(|unit| unit.profile.is_mercenary());
    if let Some(general) = hired.iter().find(|unit| unit.entry.general) {
        warnings.push(format!("{} is a mercenary, and should not be the general", general.name()));
    }
    if let Some(both) = force.units.iter().find(|it| it.entry.general && it.entry.battle_standard) {
        let name = both.name();
        warnings
            .push(format!("{name} is the general, and few generals may bear the battle standard"));
    }
    let leaders = || own.iter().copied().filter(|unit| unit.profile.can_lead());
    if let Some(general) = leaders().find(|unit| unit.entry.general)
        && let Some(best) = leaders().max_by_key(leadership)
        && leadership(&best) > leadership(&general)
    {
        let (best, general) = (best.name(), general.name());
        warnings.push(format!(
            "{best} has a higher Leadership than {general}, and should be the general"
        ));
    }
    let regiments = force.units.iter().filter(|unit| is_regiment(&unit.profile)).count();
    if regiments < FEWEST_REGIMENTS {
        warnings.push(format!(
            "the army should have {FEWEST_REGIMENTS} units besides characters, swarms, war beasts \
             and war machines, and has {regiments}"
        ));
    }
    warnings.extend(force.units.iter().flat_map(|unit| detachment_warnings(force, unit)));
    warnings
}

/// SR-REGIMENTAL-UNIT.
fn detachment_warnings(force: &Force, regiment: &Muster) -> Vec<String> {
    let (name, most, mut warnings) = (regiment.name(), regiment.entry.models / 2, Vec::new());
    let own = force.units.iter().filter(|it| it.entry.detachment_of.as_deref() == Some(name));
    if own.clone().count() > MOST_DETACHMENTS {
        warnings.push(format!("{name} should have {MOST_DETACHMENTS} detachments at most"));
    }
    for unit in own {
        let (detachment, models) = (unit.name(), unit.entry.models);
        if !(SMALLEST_DETACHMENT..=most).contains(&models) {
            warnings.push(format!(
                "{detachment} should have from {SMALLEST_DETACHMENT} models to half as many as \
                 {name}, and has {models}"
            ));
        }
        if !unit.entry.command.is_empty() {
            warnings
                .push(format!("{detachment} is a detachment, and should have no command group"));
        }
    }
    warnings
}

fn is_regiment(profile: &Profile) -> bool {
    use TroopType::{Swarm, WarBeast, WarMachine};
    !profile.character && !matches!(profile.troop, Swarm | WarBeast | WarMachine)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::{Section::*, *};
    use crate::content::Entry;

    /// An army of 1,000 points with a general, three core regiments and one more unit.
    fn army(general: u32, core: u32, (section, points): (Section, u32)) -> Force {
        let unit = |section, points| Muster {
            entry: Entry {
                points: Some(points),
                general: section == Characters,
                ..Entry::default()
            },
            profile: Arc::new(Profile {
                section: Some(section),
                character: section == Characters,
                ..Profile::default()
            }),
            post: None,
        };
        let units = [(Characters, general), (Core, core), (Core, 0), (Core, 0), (section, points)];
        let units = units.map(|(section, points)| unit(section, points)).into();
        Force { limit: Some(1000), units, ..Force::default() }
    }

    /// ARMY-PERCENT
    #[test]
    fn each_section_may_reach_its_share_of_the_limit_but_not_pass_it() {
        let shares =
            [(Characters, 500), (Special, 500), (Rare, 250), (Mercenaries, 200), (Allies, 250)];
        for (section, most) in shares {
            assert_eq!(warnings(&army(0, 250, (section, most))), [""; 0]);
            let over = most + 1;
            let warning = format!(
                "{section}: {over} points, but should be at most {most} ({}% of 1000)",
                most / 10
            );
            assert_eq!(warnings(&army(0, 250, (section, over))), [warning]);
        }
        let thin = "Core: 249 points, but should be at least 250 (25% of 1000)";
        assert_eq!(warnings(&army(100, 249, (Rare, 0))), [thin]);
        let dear = "the army costs 1001 points, and its limit is 1000";
        assert_eq!(warnings(&army(100, 901, (Rare, 0))), [dear]);
    }

    /// ARMY-PERCENT
    #[test]
    fn with_no_limit_the_shares_are_of_the_points_spent() {
        let force = Force { limit: None, ..army(100, 250, (Rare, 250)) };
        assert_eq!(warnings(&force), ["Rare: 250 points, but should be at most 150 (25% of 600)"]);
    }

    /// CHAR-GENERAL
    #[test]
    fn the_general_has_the_highest_leadership_of_those_who_can_lead() {
        let with_a_rival = |leadership, rules: &[crate::content::Special]| {
            let mut force = army(100, 500, (Characters, 0));
            let rival = force.units.last_mut().unwrap();
            (rival.entry.general, rival.entry.name) = (false, Some("Rival".to_owned()));
            let profile = Arc::make_mut(&mut rival.profile);
            (profile.stats.0[Stat::Ld as usize], profile.rules) = (leadership, rules.to_vec());
            warnings(&force).concat()
        };
        assert!(with_a_rival(1, &[]).starts_with("Rival has a higher Leadership than"));
        assert_eq!(with_a_rival(0, &[]), "");
        assert_eq!(with_a_rival(1, &[crate::content::Special::Loner]), "");
        assert_eq!(with_a_rival(1, &[crate::content::Special::Mercenaries]), "");
    }

    /// CHAR-BSB
    #[test]
    fn a_general_who_bears_the_battle_standard_is_queried() {
        let mut force = army(100, 500, (Characters, 0));
        force.units.iter_mut().for_each(|it| it.entry.battle_standard = it.entry.general);
        assert!(warnings(&force).concat().contains("few generals may bear"));
    }

    /// SR-MERCENARIES
    #[test]
    fn a_mercenary_should_not_be_the_general() {
        let mut force = army(100, 500, (Rare, 0));
        Arc::make_mut(&mut force.units[0].profile).rules.push(crate::content::Special::Mercenaries);
        assert!(warnings(&force).concat().ends_with("should not be the general"));
    }

    /// SR-REGIMENTAL-UNIT
    #[test]
    fn a_regiment_has_two_small_detachments_at_most_and_they_have_no_officers() {
        let with = |sizes: &[u16], command: &[crate::content::Officer]| {
            let mut force = army(100, 500, (Core, 0));
            (force.units[1].entry.name, force.units[1].entry.models) = (Some("Pikes".into()), 21);
            for (Muster { entry, .. }, &models) in force.units[2..].iter_mut().zip(sizes) {
                (entry.detachment_of, entry.models) = (Some("Pikes".into()), models);
                entry.command = command.to_vec();
            }
            warnings(&force).concat()
        };
        assert_eq!(with(&[5, 10], &[]), "");
        assert!(with(&[4], &[]).ends_with("half as many as Pikes, and has 4"));
        assert!(with(&[11], &[]).ends_with("and has 11"));
        assert_eq!(with(&[5; 3], &[]), "Pikes should have 2 detachments at most");
        assert!(with(&[5], &[crate::content::Officer::Musician]).ends_with("no command group"));
    }

    /// ARMY-PERCENT
    #[test]
    fn an_army_needs_a_general_and_three_regiments() {
        let mut force = army(100, 500, (Characters, 0));
        force.units.iter_mut().for_each(|unit| unit.entry.general = false);
        assert_eq!(warnings(&force), ["the army has no general"]);
        for troop in [TroopType::Swarm, TroopType::WarBeast, TroopType::WarMachine] {
            Arc::make_mut(&mut force.units[1].profile).troop = troop;
            assert!(warnings(&force)[1].ends_with("and has 2"), "{troop}");
        }
    }
}

//! The formation and frontage that a unit begins with.

use super::Draft;
use crate::content::{Category, FormationKind, TroopType};

const LEAST_LANCE: u16 = 3;

/// It begins in a lance, in the loosest formation that was paid for, or in close order, and wide enough
/// to fight and to fit a deployment zone.
pub fn form_up(draft: &mut Draft) {
    let troop = draft.profile.troop;
    let skirmishes = draft.formations.contains(&FormationKind::Skirmish);
    // A war machine has the rule only so as to see all round, as its troop type does here.
    if skirmishes && !troop.is_infantry_or_cavalry() && troop != TroopType::WarMachine {
        draft.remind("Skirmishers", "Only infantry and cavalry skirmish.");
    }
    let preferred = [FormationKind::Skirmish, FormationKind::CloseOrder, FormationKind::OpenOrder];
    let mut formations = preferred.into_iter().filter(|formation| {
        draft.formations.contains(formation)
            && (*formation != FormationKind::Skirmish || troop.is_infantry_or_cavalry())
    });
    draft.profile.formation = formations.next().unwrap_or_default();
    let has_a_lance =
        draft.formations.contains(&FormationKind::Lance) && troop.category() == Category::Cavalry;
    draft.profile.formations = formations.collect();
    if has_a_lance && draft.entry.models >= LEAST_LANCE {
        let usual = std::mem::replace(&mut draft.profile.formation, FormationKind::Lance);
        draft.profile.formations.insert(0, usual);
    } else if has_a_lance {
        draft.profile.formations.push(FormationKind::Lance);
    }

    let (models, shoots) = (draft.entry.models, draft.profile.usual_missile().is_some());
    let deepest = match troop.category() {
        Category::Infantry if !troop.is_line_infantry() || shoots => 2,
        Category::Infantry => 4,
        Category::Cavalry => 2,
        _ => 1,
    };
    let least = if troop.is_line_infantry() { 5 } else { 1 };
    let rank = troop.ranks().map_or(1, |(rank, _)| rank.max(least));
    let one_rank = if troop.is_line_infantry() { 0 } else { rank + 2 };
    let files = if models <= one_rank { models } else { models.div_ceil(deepest).max(rank) };
    draft.entry.files = files.min(models).min(20);
}

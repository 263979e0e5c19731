//! A pack that is listed as its keepers, with a choice of beasts. It becomes a unit of those beasts,
//! whose handlers are the keepers (SR-MONSTER-HANDLERS).

use super::{Context, Draft, fellows};
use crate::{
    content::TroopType,
    import::{
        list::{Choice, ListedUnit, Role},
        words,
    },
};

const MOST_KEEPERS: u32 = 20;

/// Leaves any other unit as it is.
pub fn gather(unit: &mut ListedUnit, context: &Context, draft: &mut Draft) {
    if let Some(pack) = as_its_beasts(unit, context) {
        *unit = pack;
        let text = "They are its `handlers`, who have no bases and no rules of their own.";
        draft.stand_in("Keepers", text);
    }
}

fn as_its_beasts(unit: &ListedUnit, context: &Context) -> Option<ListedUnit> {
    let homes: Vec<_> = context.faction.into_iter().collect();
    let known = |name: &str| Some(context.pack.unit(name, &homes, false)?.0);
    let is_a_beast =
        |name: &str| known(name).is_some_and(|it| it.outfit.troop == Some(TroopType::WarBeast));
    let own = known(&unit.name).filter(|it| it.outfit.troop == Some(TroopType::RegularInfantry))?;
    let indexed = context.index.entry(&own.indexed()).map_or(&[][..], |it| &it.lines);
    let lines = || unit.lines.iter().chain(indexed);
    let keeper = lines().find(|it| fellows::names_a_handler(&it.name))?;

    let (mut beasts, mut choices, mut keepers) = (unit.detachments.clone(), Vec::new(), None);
    let mut gear = Vec::new();
    // The beasts' own rules come from the pack.
    let is_bought = |it: &&Choice| !matches!(it.role, Role::Rule | Role::Detached);
    for choice in unit.choices.iter().filter(is_bought) {
        let (count, name) =
            words::counted(&choice.name).unwrap_or((choice.count.unwrap_or(1), &choice.name));
        if keeper.is_called(name) {
            keepers = Some(count.saturating_add(keepers.unwrap_or(0)));
            gear.extend(choice.parts.iter().filter(is_bought).cloned());
        } else if is_a_beast(name) {
            beasts.push(ListedUnit {
                name: name.into(),
                models: Some(count),
                ..Default::default()
            });
        } else {
            choices.push(choice.clone());
        }
    }
    let name = &beasts.first()?.name;
    let beast = lines().find(|it| it.is_called(name) && is_a_beast(name))?;
    let keepers = keepers.unwrap_or(unit.size());
    if keepers > MOST_KEEPERS || !beasts.iter().all(|it| words::same(&it.name, name)) {
        return None;
    }
    choices.push(Choice { count: Some(keepers), parts: gear, ..Choice::option(&keeper.name) });
    let nickname = unit.nickname.clone().filter(|it| !words::shown(it).is_empty());
    Some(ListedUnit {
        name: name.clone(),
        nickname: nickname.or_else(|| Some(unit.name.clone())),
        faction: unit.faction.clone(),
        section: unit.section,
        models: Some(beasts.iter().map(ListedUnit::size).fold(0, u32::saturating_add)),
        points: beasts.iter().map(|it| it.points).fold(unit.points, u32::saturating_add),
        lines: vec![beast.clone(), keeper.clone()],
        choices,
        ..ListedUnit::default()
    })
}

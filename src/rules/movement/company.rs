//! Who may share a unit (CHAR-JOIN, TYPE-CLUMSY, SR-STACK) or a building (TERR-BUILDING).

use crate::{
    content::{Allowed, Category, Change, FormationKind, HouseRule, Special, TroopType},
    rules::{Clash, Feature, Legal, Table, Unit, ensure, refusal, rule},
};

const LARGEST_GARRISON: u16 = 20;
const SMALLEST_BUILDING: f64 = 4.0;

/// Whether a character may be part of a unit at all.
pub fn check_company(table: &Table, character: &Unit, host: &Unit) -> Legal {
    ensure(character.profile.character, rule::CHAR_JOIN, "Only characters join units")?;
    ensure(!host.profile.character, rule::CHAR_JOIN, "Characters cannot join each other")?;
    ensure(!host.is_enemy_of(character), rule::CHAR_JOIN, "That unit is an enemy")?;
    ensure(
        !host.conditions.fleeing && !host.is_engaged(),
        rule::CHAR_JOIN,
        "That unit is fleeing or in combat",
    )?;
    ensure(
        !table.during(&Clash::between(character, host)).is_under(character, &Change::CannotJoin),
        rule::CHAR_JOIN,
        "That unit will not have this character",
    )?;
    check_kinds(character, host, host.formation.kind)?;
    check_mercenaries(table, character, host)?;
    if host.placement.lodging.is_some() {
        check_garrison(table, &host.joined_by(character))?;
    }
    if table.during(&Clash::between(character, host)).can(character, Allowed::JoinAnyway) {
        return Ok(());
    }
    let lacks = |unit, special| !table.specials(unit).any(|held| held.is_like(special));
    let mut rules =
        table.specials(character).chain(table.specials(host)).filter(|it| it.segregates());
    match rules.find(|&special| lacks(character, special) || lacks(host, special)) {
        Some(special) => Err(refusal(
            special.rule(),
            format!("Both or neither must have {}", <&str>::from(special)),
        )),
        None => Ok(()),
    }
}

fn check_mercenaries(table: &Table, character: &Unit, host: &Unit) -> Legal {
    let is_hired = |unit| table.has(unit, Special::Mercenaries);
    ensure(
        !is_hired(host) || (is_hired(character) && character.profile.kin == host.profile.kin),
        rule::SR_MERCENARIES,
        "Mercenaries accept only a mercenary of their own people",
    )
}

pub(super) fn check_kinds(character: &Unit, host: &Unit, formation: FormationKind) -> Legal {
    let (ours, theirs) = (character.profile.troop, host.profile.troop);
    let apart = ours.is_lumbering() || theirs.is_lumbering();
    ensure(
        !apart,
        rule::TYPE_LUMBERING,
        "Monsters and heavy chariots neither join nor are joined",
    )?;
    ensure(
        !theirs.is_clumsy() || ours.is_clumsy(),
        rule::TYPE_CLUMSY,
        "Only a Clumsy character can join them",
    )?;
    let wheeled = theirs != TroopType::LightChariot || ours == theirs;
    ensure(wheeled, rule::TYPE_CLUMSY, "Only a character in a light chariot can join them")?;
    let alike = formation != FormationKind::Skirmish || ours == theirs;
    ensure(alike, rule::CHAR_JOIN, "Skirmishers accept only their own troop type")
}

/// Whether a unit may hold a building, were it there.
pub fn check_lodging(table: &Table, unit: &Unit, building: &Feature) -> Legal {
    ensure(
        table.scenario.plays(HouseRule::Garrisons),
        rule::TERR_BUILDING,
        "This battle has no garrisons",
    )?;
    ensure(building.terrain.kind.is_building(), rule::TERR_BUILDING, "That is not a building")?;
    let is_roomy = building.terrain.size.0.max(building.terrain.size.1) >= SMALLEST_BUILDING;
    ensure(is_roomy, rule::TERR_BUILDING, "A building must be 4\" across to be held")?;
    ensure(table.garrison(building.id).is_none(), rule::TERR_BUILDING, "It is held already")?;
    check_garrison(table, unit)
}

fn check_garrison(table: &Table, unit: &Unit) -> Legal {
    let afoot =
        table.party(unit).all(|member| member.profile.troop.category() == Category::Infantry);
    ensure(afoot, rule::TERR_BUILDING, "Only infantry can hold a building")?;
    ensure(
        table.strength(unit) <= LARGEST_GARRISON,
        rule::TERR_BUILDING,
        "A building holds a unit strength of 20 at most",
    )
}

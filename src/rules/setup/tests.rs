//! GAME-DRAW-UP: armies that have no ready deployment.

use std::sync::Arc;

use super::{line::Role, zone_shape};
use crate::{
    content::{Ability, Kind, Library, Scenario, Side, Special, Terrain, TerrainKind},
    geometry::{Point, Shape},
    rules::{Answer, Ask, Battle, Table, Unit, Whereabouts},
};

fn on_bare_ground(army: &str) -> Scenario {
    let library = Library::default();
    let mut scenario = library.scenario("open-battle").unwrap();
    scenario.terms.terrain.clear();
    if library.army(army).unwrap().points() > 3000 {
        scenario.terms.table = (144.0, 72.0);
    }
    Side::PLAYERS.into_iter().fold(scenario, |it, side| library.with_army(it, side, army).unwrap())
}

/// With red in the south.
fn deployed(scenario: Scenario) -> Battle {
    let mut battle = Battle::start(Arc::new(scenario), 1).0;
    let waits = |it: &Unit| it.placement.whereabouts == Whereabouts::Undeployed;
    while battle.table().units.iter().any(waits) {
        let answer = match battle.prompt().unwrap().ask {
            Ask::Deploy { .. } => Answer::DeployTheRest,
            _ => battle.candidates().remove(0),
        };
        battle.answer(answer).unwrap();
    }
    battle
}

fn with_role<'a>(table: &Table<'a>, role: Role) -> Vec<&'a Unit> {
    table.bodies_of(Side::Red).filter(|it| Role::of(table, it) == role).collect()
}

fn lane(unit: &Unit) -> Shape {
    Shape::behind(unit.placement.pose.advanced(16.0), unit.size().x, 15.9)
}

#[test]
fn every_army_stands_in_its_zone_with_its_general_in_the_centre() {
    for army in Kind::Army.ids() {
        let battle = deployed(on_bare_ground(army));
        let table = battle.table();
        assert!(table.units.iter().all(|it| it.is_on_table()), "{army}");
        assert!(table.bodies().all(|it| zone_shape(&table, it.side).contains(&it.footprint())));
        for general in table.units.iter().filter(|it| it.general) {
            assert!(table.body(general).centre().x.abs() < 4.0, "{army}");
        }
    }
}

#[test]
fn the_general_and_the_battle_standard_join_units_and_cavalry_take_the_wings() {
    let battle = deployed(on_bare_ground("marchlands-host"));
    let table = battle.table();
    let host = |wanted: fn(&Unit) -> bool| {
        table.units.iter().find(|it| wanted(it)).unwrap().company.host.unwrap()
    };
    host(|it| it.general);
    host(|it| it.battle_standard);
    let from_centre = |role| {
        let units = with_role(&table, role).into_iter();
        let led = |it: &&Unit| table.party(it).any(|it| it.general);
        units.filter(|it| !led(it)).map(|it| it.centre().x.abs()).collect::<Vec<_>>()
    };
    let (foot, horse) = (from_centre(Role::Infantry), from_centre(Role::Cavalry));
    assert!(!horse.is_empty() && horse.iter().all(|wing| foot.iter().all(|it| it < wing)));
}

#[test]
fn a_character_whom_no_unit_will_have_stands_alone_in_the_line() {
    let mut scenario = on_bare_ground("marchlands-patrol");
    for unit in scenario.red.units.iter_mut().filter(|it| !it.profile.character) {
        Arc::make_mut(&mut unit.profile).rules.push(Special::Mercenaries);
    }
    let battle = deployed(scenario);
    let table = battle.table();
    let mut characters = table.units.iter().filter(|it| it.profile.character);
    assert!(characters.all(|it| it.company.host.is_some() == (it.side == Side::Blue)));
    assert!(table.units.iter().all(|it| it.is_on_table()));
}

#[test]
fn a_war_machine_leaves_a_wood_for_a_clear_view_and_goes_to_a_hill() {
    let open = on_bare_ground("marchlands-host");
    let gun = |scenario: &Scenario| {
        with_role(&deployed(scenario.clone()).table(), Role::Artillery)[0].clone()
    };
    let usual = gun(&open).placement.pose;
    let with = |kind: TerrainKind, at| {
        let (mut scenario, piece) = (open.clone(), Terrain { at: Point::from(at), ..kind.into() });
        scenario.terms.terrain.push(piece.clone());
        (gun(&scenario), piece.shape())
    };
    let (moved, wood) = with(TerrainKind::Wood, usual.advanced(6.0).at.vector());
    assert!(!lane(&moved).overlaps(&wood));
    let (moved, hill) = with(TerrainKind::Hill, usual.advanced(-5.0).at.vector());
    assert!(hill.contains(&moved.footprint()));
}

#[test]
fn in_a_crowded_zone_nobody_stands_in_front_of_those_who_shoot() {
    let mut scenario = on_bare_ground("marchlands-host");
    scenario.terms.table.0 = 44.0;
    let battle = deployed(scenario);
    let table = battle.table();
    assert!(table.units.iter().all(|it| it.is_on_table()));
    for shooter in [Role::Shooters, Role::Artillery].iter().flat_map(|it| with_role(&table, *it)) {
        let hidden = table.bodies_of(Side::Red).any(|it| it.footprint().overlaps(&lane(shooter)));
        assert!(!hidden, "{}", shooter.name);
    }
}

#[test]
fn a_flyer_joins_the_guard_that_a_rule_lets_it_join() {
    let mut scenario = on_bare_ground("marchlands-host");
    let units = &mut scenario.red.units;
    units.iter_mut().for_each(|it| it.post = None);
    let general = units.iter().position(|it| it.entry.general).unwrap();
    let regiments = (0..units.len()).filter(|&nth| {
        let profile = &units[nth].profile;
        !profile.character && profile.troop == units[general].profile.troop
    });
    let guard = regiments.max_by_key(|&nth| units[nth].entry.models).unwrap();
    Arc::make_mut(&mut units[guard].profile).keywords.push("Bearers".to_owned());
    let litter = r#"(name: "Litter", does: [If([Foe(Called("Bearers"))], [Can(JoinAnyway)])])"#;
    let flyer = Arc::make_mut(&mut units[general].profile);
    flyer.rules.push(Special::Fly(8));
    flyer.abilities.push(ron::from_str::<Ability>(litter).unwrap().into());
    let battle = deployed(scenario);
    let table = battle.table();
    let unit = |nth| table.units.iter().filter(|it| it.army == Side::Red).nth(nth).unwrap();
    assert!(unit(guard).party().any(|id| id == unit(general).id));
}

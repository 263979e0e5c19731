//! What stands in for a stat line, a troop type or special rules that a list does not give.

use super::{Draft, gear, looks};
use crate::{
    content::{DiceExpr, Special, Stat, TroopType, TroopType::*},
    import::{
        list::ListedUnit,
        stat_line::{Cell, StatLine},
        words,
    },
};

fn line(name: &str, values: [u8; 9]) -> StatLine {
    StatLine::new(
        name,
        values.map(|value| if value == 0 { Cell::Dash } else { Cell::Value(value) }),
    )
}

const SOLDIER: [u8; 9] = [4, 3, 3, 3, 3, 1, 3, 1, 7];
const HORSE: [u8; 9] = [7, 3, 0, 3, 0, 0, 3, 1, 0];

/// Gives a unit the lines of a plain one of the kind that its name, equipment and cost suggest.
pub fn make_up(unit: &mut ListedUnit, draft: &mut Draft) {
    let (name, each) = (words::shown(&unit.name), unit.points / unit.size());
    let has = |equipment: &str| unit.every_choice().any(|it| words::has_any(&it.name, equipment));
    let called = |names: &str| words::has_any(&name, names);
    let character = unit.character == Some(true);
    let troop = unit.troop.unwrap_or(match unit.size() {
        _ if character => RegularInfantry,
        _ if called("chariot") => LightChariot,
        1 if gear::engine(&name).is_some() => WarMachine,
        _ if has("barding, lance") => HeavyCavalry,
        _ if has("cavalry spear, fast cavalry") || called("riders, horsemen, cavalry") => {
            LightCavalry
        }
        1 if has("large target") || each >= 150 => Behemoth,
        1 if each >= 60 => MonstrousCreature,
        _ if each >= 30 => MonstrousInfantry,
        _ if looks::is_a_beast(&name) => WarBeast,
        _ => RegularInfantry,
    });
    let own = |values| line(&name, values);
    unit.lines = match troop {
        _ if character => vec![own([4, 5, 4, 4, 4, 2, 4, 2, 8])],
        RegularInfantry | HeavyInfantry => vec![own(SOLDIER)],
        MonstrousInfantry | MonstrousCavalry => vec![own([6, 3, 2, 4, 4, 3, 2, 3, 7])],
        Swarm => vec![own([5, 2, 0, 2, 2, 5, 2, 5, 7])],
        WarBeast => vec![own([7, 3, 0, 3, 3, 1, 3, 1, 5])],
        LightCavalry | HeavyCavalry => vec![own(SOLDIER), line("Steed", HORSE)],
        LightChariot | HeavyChariot => {
            vec![
                own([0, 0, 0, 4, 4, 4, 0, 0, 0]),
                line("Crew (x2)", SOLDIER),
                line("Steed (x2)", HORSE),
            ]
        }
        MonstrousCreature => vec![own([6, 4, 0, 5, 5, 4, 3, 3, 7])],
        Behemoth => vec![own([6, 4, 0, 6, 6, 6, 2, 4, 8])],
        WarMachine => {
            vec![own([0, 0, 0, 0, 6, 3, 0, 0, 0]), line("Crew", [4, 3, 3, 3, 3, 3, 3, 3, 7])]
        }
    };
    (unit.troop, draft.made_up) = (Some(troop), true);
    draft.stand_in(
        &name,
        &format!("No stat line was found, so its `stats` are made up, for {troop}."),
    );
}

pub fn make_up_mount(mount: &mut ListedUnit, rider: &mut Draft) {
    let name = words::shown(&mount.name);
    let monster = |values, toughness, wounds| {
        let mut line = line(&name, values);
        line.cells[Stat::T as usize] = Cell::Bonus(toughness);
        line.cells[Stat::W as usize] = Cell::Bonus(wounds);
        vec![line]
    };
    let kinds = [
        ("chariot", LightChariot),
        ("dragon", Behemoth),
        ("griffon, wyvern, manticore", MonstrousCreature),
    ];
    let troop = mount.troop.or(words::pick(&name, &kinds)).unwrap_or(HeavyCavalry);
    mount.lines = match troop {
        LightChariot | HeavyChariot => {
            vec![line(&name, [0, 0, 0, 4, 4, 4, 0, 0, 0]), line("Steed (x2)", HORSE)]
        }
        Behemoth => monster([6, 5, 0, 6, 0, 0, 3, 4, 0], 2, 4),
        MonstrousCreature => monster([6, 4, 0, 5, 0, 0, 4, 3, 0], 1, 3),
        _ => vec![line(&name, HORSE)],
    };
    (mount.troop, rider.made_up) = (Some(troop), true);
    rider.stand_in(
        &name,
        &format!("No stat line was found, so the `mount` is made up, for {troop}."),
    );
}

/// Read from the pattern of a unit's lines.
pub fn troop_type(unit: &ListedUnit, draft: &mut Draft) -> TroopType {
    let (first, character) = (&unit.lines[0], unit.character == Some(true));
    let (wounds, beast) = (first.value(Stat::W), unit.lines.iter().find(|line| line.is_beast()));
    let troop = match (unit.lines.iter().find(|line| line.is_hull()), beast) {
        (Some(hull), _) if hull.has(Stat::S) => HeavyChariot,
        (Some(_), _) => WarMachine,
        _ if wounds >= 6 && first.value(Stat::S) >= 5 => Behemoth,
        (_, Some(_)) if wounds > 1 && !character && unit.size() > 1 => MonstrousCavalry,
        (_, Some(beast)) if wounds <= 4 => horse(beast),
        _ if character => RegularInfantry,
        _ if wounds >= 3 && unit.size() == 1 => MonstrousCreature,
        _ if wounds >= 3 && first.value(Stat::T) <= 2 => Swarm,
        _ if wounds >= 3 => MonstrousInfantry,
        _ if first.value(Stat::M) >= 7 && !first.has(Stat::BS) => WarBeast,
        _ => RegularInfantry,
    };
    draft.stand_in("Troop type", &format!("None is given, so its `troop` is {troop}."));
    troop
}

pub fn mount_type(mount: &ListedUnit, rider: &mut Draft) -> TroopType {
    let first = &mount.lines[0];
    let troop = match first.cell(Stat::W) {
        _ if first.is_hull() && first.has(Stat::S) => HeavyChariot,
        _ if first.is_hull() => WarMachine,
        Cell::Bonus(5..) | Cell::Value(5..) => Behemoth,
        Cell::Bonus(3..) | Cell::Value(3..) => MonstrousCreature,
        Cell::Bonus(_) => MonstrousCavalry,
        _ => horse(first),
    };
    rider.stand_in("Troop type", &format!("Its mount's is not given, so its `troop` is {troop}."));
    troop
}

fn horse(beast: &StatLine) -> TroopType {
    if beast.value(Stat::M) >= 8 && !words::has(&beast.name, "barded") {
        LightCavalry
    } else {
        HeavyCavalry
    }
}

/// The rules that most of its kind have.
pub fn usual_rules(name: &str, troop: TroopType) -> Vec<Special> {
    use Special::{Fear, Fly, ImpactHits, LargeTarget, StompAttacks, Swiftstride, Terror};
    let mut rules = match troop {
        LightCavalry | HeavyCavalry | MonstrousCavalry | WarBeast => vec![Swiftstride],
        LightChariot | HeavyChariot => vec![ImpactHits(DiceExpr::d6(1))],
        MonstrousCreature => vec![Fear, StompAttacks(DiceExpr::d3(0))],
        Behemoth => vec![LargeTarget, StompAttacks(DiceExpr::d6(1)), Terror],
        _ => return Vec::new(),
    };
    if looks::flies(name) {
        rules.extend([Fly(10), Swiftstride]);
    }
    rules
}

//! Deployment and the first turn (GAME-DEPLOY, GAME-FIRST).

pub mod landscape;
mod placing;
mod site;

use bevy_ecs::prelude::*;
pub use placing::{check_deploy_in, check_hold_back};
use serde::{Deserialize, Serialize};
pub use site::{Site, at_the_edge, check_deploy, check_frontage, rift, suggested_pose, zone_shape};

use super::{
    Answer, Ask, Modifier, Play, Table, Topic, Unit, What, Whereabouts, Zone, agenda::Task,
    movement, roll_off, rule,
};
use crate::content::{Side, Special};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    ChooseZone(Side),
    ChooseStarter(Side),
    Deploy(Side, Drop),
    /// All are down but the Scouts.
    Finish {
        starter: Side,
    },
    Vanguard {
        starter: Side,
    },
    RollForFirstTurn {
        finished_first: Side,
    },
}

/// What a side is setting down in one of its turns to deploy.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Drop {
    Any,
    /// It has placed one, and the others go down with it.
    WarMachines,
    Scouts,
}

impl Drop {
    fn site(self) -> Site {
        if self == Self::Scouts { Site::Scouting } else { Site::Zone }
    }
}

pub(super) fn begin(mut play: Play) {
    if let Some(opening) = play.scenario().terms.opening {
        for side in Side::PLAYERS {
            placing::deploy_the_rest(&mut play, side, Site::Zone);
        }
        return play.emit(rule::GAME_FIRST, What::FirstTurn { side: opening.side });
    }
    let winner = roll_off(&mut play, &rule::GAME_DEPLOY, "To choose a zone", None);
    play.then(Step::ChooseZone(winner));
    play.then(Step::ChooseStarter(winner));
}

pub(super) fn resolve(In(task): Task<Step>, mut play: Play) {
    let choose = |topic, options| Ask::Choose { topic, about: None, options };
    match task {
        (Step::ChooseZone(side), Some(Answer::Zone(zone))) => {
            play.emit(rule::GAME_ZONES, What::ZoneChosen { side, zone });
        }
        (Step::ChooseZone(side), _) => {
            let usual: Zone = play.status().zone(side);
            let ask =
                choose(Topic::Zone, vec![Answer::Zone(usual), Answer::Zone(usual.opposite())]);
            play.ask(side, rule::GAME_DEPLOY, "you won the roll-off. Which zone is yours?", ask);
        }
        (Step::ChooseStarter(_), Some(Answer::DeploysFirst(starter))) => {
            play.then(Step::Deploy(starter, Drop::Any));
            play.then(Step::Finish { starter });
        }
        (Step::ChooseStarter(side), _) => {
            let options = [side, side.opponent()].map(Answer::DeploysFirst).into();
            let ask = choose(Topic::DeploysFirst, options);
            play.ask(side, rule::GAME_DEPLOY, "who deploys the first unit?", ask);
        }
        (Step::Deploy(side, drop), None) => offer_units(&mut play, side, drop),
        (Step::Deploy(side, drop), Some(answer)) => deploy(&mut play, side, drop, &answer),
        (Step::Finish { starter }, _) => {
            let [ours, theirs] = [starter, starter.opponent()].map(|it| drops(&play.table(), it));
            let finished_first = if ours <= theirs { starter } else { starter.opponent() };
            play.then(Step::Deploy(starter, Drop::Scouts));
            play.then(Step::Vanguard { starter });
            play.then(Step::RollForFirstTurn { finished_first });
        }
        (Step::Vanguard { starter }, _) => {
            let table = play.table();
            let eager =
                |unit: &&Unit| table.all_have(unit, Special::Vanguard) && !unit.temper.ranged_ahead;
            let units =
                table.bodies_of(starter).chain(table.bodies_of(starter.opponent())).filter(eager);
            for id in units.map(|unit| unit.id).collect::<Vec<_>>() {
                play.then(movement::Step::Vanguard(id));
            }
        }
        (Step::RollForFirstTurn { finished_first }, _) => {
            let edge = Modifier::new(1_i16, "Finished deploying first", rule::GAME_FIRST);
            let side = roll_off(
                &mut play,
                &rule::GAME_FIRST,
                "For the first turn",
                Some((finished_first, edge)),
            );
            play.emit(rule::GAME_FIRST, What::FirstTurn { side });
        }
    }
}

fn waiting<'a>(table: &Table<'a>, side: Side, site: Site) -> Vec<&'a Unit> {
    let whereabouts =
        if site == Site::Scouting { Whereabouts::Scouting } else { Whereabouts::Undeployed };
    table
        .units
        .iter()
        .copied()
        .filter(|unit| unit.side == side && unit.whereabouts == whereabouts)
        .collect()
}

/// The turns that a side needed to deploy, however quickly its player went about it.
fn drops(table: &Table, side: Side) -> usize {
    let count = |kind: fn(&Unit) -> bool| {
        table.ids(|it| it.side == side && it.is_on_table() && kind(it)).len()
    };
    count(|it| !it.profile.character && !it.is_war_machine())
        + count(Unit::is_war_machine).min(1)
        + count(|it| it.profile.character).min(1)
}

fn offer_units(play: &mut Play, side: Side, drop: Drop) {
    let (table, site) = (play.table(), drop.site());
    let mut units = waiting(&table, side, site);
    let question = match drop {
        Drop::Scouts => "deploy a unit of Scouts, over 12\" from every enemy",
        Drop::WarMachines => {
            units.retain(|unit| unit.is_war_machine());
            "deploy your other war machines"
        }
        Drop::Any if units.iter().all(|unit| unit.profile.character) => {
            "deploy your characters, alone or in units"
        }
        Drop::Any => {
            units.retain(|unit| !unit.profile.character);
            "deploy a unit"
        }
    };
    let units: Vec<_> = units.iter().map(|unit| unit.id).collect();
    if !units.is_empty() {
        play.ask(side, rule::GAME_DEPLOY, question, Ask::Deploy { units, site });
    } else if drop == Drop::WarMachines {
        play.then(Step::Deploy(side.opponent(), Drop::Any));
    } else if !waiting(&table, side.opponent(), site).is_empty() {
        play.then(Step::Deploy(side.opponent(), drop));
    }
}

fn deploy(play: &mut Play, side: Side, drop: Drop, answer: &Answer) {
    let next = match *answer {
        Answer::Deploy { unit, pose, files } => {
            play.emit(rule::GAME_DEPLOY, What::Deployed { unit, pose, files });
            match play.unit(unit).filter(|_| drop != Drop::Scouts) {
                Some(unit) if unit.is_war_machine() => Step::Deploy(side, Drop::WarMachines),
                Some(unit) if unit.profile.character => Step::Deploy(side, drop),
                _ => Step::Deploy(side.opponent(), drop),
            }
        }
        Answer::DeployIn { character, host } => {
            play.emit(rule::CHAR_JOIN, What::Joined { character, host });
            Step::Deploy(side, drop)
        }
        Answer::Adopt { unit, formation } => {
            play.emit(rule::GAME_DEPLOY, What::Formed { unit, formation, closed_up: false });
            Step::Deploy(side, drop)
        }
        Answer::HoldBack { unit, to } => {
            let scouts = to == Whereabouts::Scouting;
            play.emit(
                if scouts { rule::SR_SCOUTS } else { rule::SR_AMBUSHERS },
                What::Withdrew { unit, to },
            );
            play.note_temper(unit, |temper| temper.ranged_ahead = scouts);
            Step::Deploy(side, drop)
        }
        _ => {
            placing::deploy_the_rest(play, side, drop.site());
            Step::Deploy(side, drop)
        }
    };
    play.then(next);
}

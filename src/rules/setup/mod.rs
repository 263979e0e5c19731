//! Deployment and the first turn (GAME-DEPLOY, GAME-FIRST).

mod detachments;
mod escorts;
mod field;
mod first_turn;
pub mod landscape;
mod line;
mod placing;
mod site;
#[cfg(test)]
mod tests;
mod turns;

use bevy_ecs::prelude::*;
pub(super) use detachments::{awaits_its_regiment, withdraw_detachments};
pub use placing::{check_deploy_in, check_hold_back};
use serde::{Deserialize, Serialize};
pub use site::{Site, at_the_edge, check_deploy, check_frontage, rift, suggested_pose, zone_shape};
use turns::Deployment;

use super::{
    Action, ActionKind, Answer, Ask, Id, Play, Topic, What, Zone, ability, agenda::Task, movement,
    roll_off, rule,
};
use crate::content::{Cue, RuleId, Side};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    ChooseZone(Side),
    ChooseStarter(Side),
    Deploy(Deployment),
    /// A side's turn to move one of these units.
    Vanguard {
        side: Side,
        waiting: Vec<Id>,
    },
    Deployed {
        finished_first: Side,
    },
    Pray {
        finished_first: Side,
    },
    RollForFirstTurn {
        finished_first: Side,
    },
}

pub(super) fn begin(mut play: Play) {
    if let Some(opening) = play.scenario().terms.opening {
        for side in Side::PLAYERS {
            for id in turns::waiting(&play.table(), side, Site::Zone) {
                // A detachment may have followed its regiment into ambush.
                if turns::waiting(&play.table(), side, Site::Zone).contains(&id) {
                    placing::place_as_suggested(&mut play, id, Site::Zone);
                }
            }
        }
        return arrange(&mut play, rule::GAME_FIRST, What::FirstTurn { side: opening.side });
    }
    let winner = roll_off(&mut play, &rule::GAME_DEPLOY, "To choose a zone", &[]);
    play.then(Step::ChooseZone(winner));
    play.then(Step::ChooseStarter(winner));
}

pub(super) fn resolve(In(task): Task<Step>, mut play: Play) {
    let choose = |topic, options| Ask::Choose { topic, about: None, options };
    match task {
        (Step::ChooseZone(side), Some(Answer::Zone(zone))) => {
            arrange(&mut play, rule::GAME_ZONES, What::ZoneChosen { side, zone });
        }
        (Step::ChooseZone(side), _) => {
            let usual: Zone = play.status().zone(side);
            let ask =
                choose(Topic::Zone, vec![Answer::Zone(usual), Answer::Zone(usual.opposite())]);
            play.ask(side, rule::GAME_DEPLOY, "you won the roll-off. Which zone is yours?", ask);
        }
        (Step::ChooseStarter(_), Some(Answer::DeploysFirst(starter))) => {
            play.then(Step::Deploy(Deployment::begun_by(starter)));
        }
        (Step::ChooseStarter(side), _) => {
            let options = [side, side.opponent()].map(Answer::DeploysFirst).into();
            let ask = choose(Topic::DeploysFirst, options);
            play.ask(side, rule::GAME_DEPLOY, "who deploys the first unit?", ask);
        }
        (Step::Deploy(deployment), answer) => deployment.resolve(&mut play, answer),
        (Step::Vanguard { side, waiting }, Some(Answer::Pick(next))) => {
            play.then(movement::Step::Vanguard(next));
            let waiting = waiting.into_iter().filter(|&id| id != next).collect();
            play.then(Step::Vanguard { side: side.opponent(), waiting });
        }
        (Step::Vanguard { side, waiting }, _) => {
            let ours =
                waiting.iter().filter(|&&id| play.unit(id).is_some_and(|it| it.side == side));
            let options: Vec<_> = ours.copied().map(Answer::Pick).collect();
            if options.is_empty() && waiting.iter().any(|&id| play.unit(id).is_some()) {
                return play.then(Step::Vanguard { side: side.opponent(), waiting });
            }
            let ask = choose(Topic::Order, options);
            play.ask(side, rule::SR_VANGUARD, "who makes a Vanguard move next?", ask);
        }
        (Step::Deployed { finished_first }, _) => {
            ability::cue_side(&mut play, Cue::Deployed, true);
            play.then(Step::Pray { finished_first });
        }
        (Step::Pray { finished_first }, answer) => {
            first_turn::pray(&mut play, finished_first, answer)
        }
        (Step::RollForFirstTurn { finished_first }, _) => {
            first_turn::roll(&mut play, finished_first)
        }
    }
}

fn arrange(play: &mut Play, rule: RuleId, what: What) {
    play.begin(Action::new(ActionKind::SetUp, rule.clone())).emit(rule, what);
}

/// Every unit is down.
fn finish(play: &mut Play, finished_first: Side) {
    let table = play.table();
    let vanguard = table.bodies().filter(|unit| movement::is_in_the_van(&table, unit));
    let (waiting, sides): (Vec<_>, Vec<_>) = vanguard.map(|unit| (unit.id, unit.side)).unzip();
    if let Some(side) = first_of(play, &sides, &rule::SR_VANGUARD, "For the first Vanguard move") {
        play.then(Step::Vanguard { side, waiting });
    }
    play.then(Step::Deployed { finished_first });
}

/// Which of these sides begins. If both players are among them, they roll off.
fn first_of(play: &mut Play, sides: &[Side], rule: &RuleId, basis: &str) -> Option<Side> {
    match Side::PLAYERS.map(|side| sides.contains(&side)) {
        [true, true] => Some(roll_off(play, rule, basis, &[])),
        _ => Side::PLAYERS.into_iter().find(|side| sides.contains(side)),
    }
}

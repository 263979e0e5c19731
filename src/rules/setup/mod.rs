//! Deployment and the first turn (GAME-DEPLOY, GAME-FIRST).

mod placing;

use bevy_ecs::prelude::*;
pub use placing::{check_deploy, check_deploy_in, suggested_pose, zone_shape};
use serde::{Deserialize, Serialize};

use super::{
    Answer, Ask, Id, Modifier, Play, Reading, Table, Throw, Topic, What, Whereabouts, Zone,
    agenda::Task, rule,
};
use crate::content::{Purpose, RuleId, Side};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    ChooseZone(Side),
    ChooseStarter(Side),
    Deploy(Side),
    RollForFirstTurn { finished_first: Side },
}

pub(super) fn begin(mut play: Play) {
    if let Some(opening) = play.scenario().terms.opening {
        for side in Side::PLAYERS {
            placing::deploy_the_rest(&mut play, side);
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
            let [ours, theirs] = [starter, starter.opponent()].map(|it| drops(&play.table(), it));
            let finished_first = if ours <= theirs { starter } else { starter.opponent() };
            play.then(Step::Deploy(starter));
            play.then(Step::RollForFirstTurn { finished_first });
        }
        (Step::ChooseStarter(side), _) => {
            let options = [side, side.opponent()].map(Answer::DeploysFirst).into();
            let ask = choose(Topic::DeploysFirst, options);
            play.ask(side, rule::GAME_DEPLOY, "who deploys the first unit?", ask);
        }
        (Step::Deploy(side), None) => offer_units(&mut play, side),
        (Step::Deploy(side), Some(answer)) => deploy(&mut play, side, &answer),
        (Step::RollForFirstTurn { finished_first }, _) => {
            let basis = "For the first turn";
            let side = roll_off(&mut play, &rule::GAME_FIRST, basis, Some(finished_first));
            play.emit(rule::GAME_FIRST, What::FirstTurn { side });
        }
    }
}

fn waiting(table: &Table, side: Side, characters: bool) -> Vec<Id> {
    table.ids(|unit| {
        unit.side == side
            && unit.whereabouts == Whereabouts::Undeployed
            && unit.profile.character == characters
    })
}

/// The turns that a side takes to deploy. Its characters go down together.
fn drops(table: &Table, side: Side) -> usize {
    waiting(table, side, false).len() + waiting(table, side, true).len().min(1)
}

fn offer_units(play: &mut Play, side: Side) {
    let table = play.table();
    let (units, characters) = (waiting(&table, side, false), waiting(&table, side, true));
    if !units.is_empty() {
        play.ask(side, rule::GAME_DEPLOY, "deploy a unit", Ask::Deploy { units });
    } else if !characters.is_empty() {
        let question = "deploy your characters, alone or in units";
        play.ask(side, rule::GAME_DEPLOY, question, Ask::Deploy { units: characters });
    } else if drops(&table, side.opponent()) > 0 {
        play.then(Step::Deploy(side.opponent()));
    }
}

fn deploy(play: &mut Play, side: Side, answer: &Answer) {
    let placing_characters = waiting(&play.table(), side, false).is_empty();
    match *answer {
        Answer::Deploy { unit, pose, files } => {
            play.emit(rule::GAME_DEPLOY, What::Deployed { unit, pose, files });
        }
        Answer::DeployIn { character, host } => {
            play.emit(rule::CHAR_JOIN, What::Joined { character, host });
        }
        _ => placing::deploy_the_rest(play, side),
    }
    play.then(Step::Deploy(if placing_characters { side } else { side.opponent() }));
}

/// Ties are rolled again (CORE-DICE).
fn roll_off(play: &mut Play, rule: &RuleId, basis: &str, favoured: Option<Side>) -> Side {
    loop {
        let [red, blue] = Side::PLAYERS.map(|side| {
            let edge = (favoured == Some(side))
                .then(|| Modifier::new(1_i16, "Finished deploying first", rule::GAME_FIRST));
            let throw = Throw::new(rule.clone(), Purpose::RollOff, side).basis(basis);
            throw.adding(edge.as_slice()).roll(play, 1, Reading::Sum).score
        });
        if red != blue {
            return if red > blue { Side::Red } else { Side::Blue };
        }
    }
}

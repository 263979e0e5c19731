//! Who plays first: by a roll, or because the other army prays (GAME-FIRST, SR-BLESSED).

use super::{Step, arrange};
use crate::{
    content::{Allowed, Change, ChangeKind, Side},
    rules::{
        Action, ActionKind, Answer, Condition, Id, Modifier, Play, Table, Topic, What, roll_off,
        rule,
    },
};

/// The side that may pray, and those whom that would bless. If both could, neither may.
fn faithful(table: &Table) -> Option<(Side, Vec<Id>)> {
    let of = |side| (side, table.ids(|it| it.side == side && table.can(it, Allowed::Pray)));
    let [red, blue] = Side::PLAYERS.map(of);
    (red.1.is_empty() != blue.1.is_empty()).then_some(if blue.1.is_empty() { red } else { blue })
}

pub(super) fn pray(play: &mut Play, finished_first: Side, answer: Option<Answer>) {
    match (faithful(&play.table()), answer) {
        (Some((side, units)), Some(Answer::Agree)) => {
            let play = &mut *play.begin(Action::new(ActionKind::SetUp, rule::SR_BLESSED));
            let text = format!("{side} kneels to pray, and is blessed");
            play.emit(rule::SR_BLESSED, What::Told { unit: None, text });
            for id in units {
                play.set_condition(rule::SR_BLESSED, id, Condition::Blessed(true));
            }
            play.emit(rule::GAME_FIRST, What::FirstTurn { side: side.opponent() });
        }
        (Some((_, units)), None) => {
            let Some(unit) = play.any_unit(units[0]) else { return };
            let question = "kneel and pray for the Blessing, and give up the first turn?";
            play.propose(&unit, (Topic::Pray, rule::SR_BLESSED), question, true);
        }
        _ => play.then(Step::RollForFirstTurn { finished_first }),
    }
}

pub(super) fn roll(play: &mut Play, finished_first: Side) {
    let (table, rule) = (play.table(), rule::GAME_FIRST);
    let mut edges = vec![(finished_first, Modifier::new(1_i16, "Finished deploying first", rule))];
    for unit in table.units {
        let by = |it: &Change| if let Change::FirstTurn(by) = it { Some(*by) } else { None };
        for edge in table.modifiers(unit, ChangeKind::FirstTurn, by) {
            let edge = (unit.side, edge);
            edges.extend((!edges.contains(&edge)).then_some(edge));
        }
    }
    let side = roll_off(play, &rule::GAME_FIRST, "For the first turn", &edges);
    arrange(play, rule::GAME_FIRST, What::FirstTurn { side });
}

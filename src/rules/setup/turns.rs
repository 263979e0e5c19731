//! Setting the armies down in turns (GAME-DEPLOY, SR-SCOUTS).

use serde::{Deserialize, Serialize};

use super::{Site, Step, awaits_its_regiment, detachments, finish, first_of, placing};
use crate::{
    content::Side,
    rules::{
        Action, ActionKind, Answer, Ask, Condition, Id, Play, Table, Unit, What, Whereabouts,
        combat, rule,
    },
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deployment {
    side: Side,
    drop: Drop,
    /// The sides that have left the rest to the scenario. They still take their turns.
    ready: Vec<Side>,
    /// Who set down the latest unit, and so has not finished first.
    latest: Side,
}

/// What a side is setting down in its turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Drop {
    Any,
    /// It has placed one, and the others go down with it.
    WarMachines,
    Scouts,
}

/// A side's units that have yet to be set down there: regiments, detachments, and characters last.
pub(super) fn waiting(table: &Table, side: Side, site: Site) -> Vec<Id> {
    let whereabouts =
        if site == Site::Scouting { Whereabouts::Scouting } else { Whereabouts::Undeployed };
    let mut units =
        table.ids(|unit| unit.side == side && unit.placement.whereabouts == whereabouts);
    let order = |unit: &Unit| (unit.profile.character, table.regiment_of(unit).is_some());
    units.sort_by_key(|&id| table.any_unit(id).map(order));
    units
}

impl Deployment {
    pub(super) fn begun_by(side: Side) -> Self {
        Self { side, drop: Drop::Any, ready: Vec::new(), latest: side.opponent() }
    }

    pub(super) fn resolve(mut self, play: &mut Play, answer: Option<Answer>) {
        let (units, question) = self.due(&play.table());
        let Some(&next) = units.first() else { return self.pass(play) };
        let moved = match answer {
            None if self.ready.contains(&self.side) => {
                placing::place_as_suggested(play, next, self.site());
                next
            }
            None => {
                let ask = Ask::Deploy { units, site: self.site() };
                return play.ask(self.side, rule::GAME_DEPLOY, question, ask);
            }
            Some(answer) => self.obey(play, &answer).unwrap_or(next),
        };
        if let Some(unit) = play.unit(moved) {
            self.placed(&play.table(), &unit);
        }
        play.then(Step::Deploy(self));
    }

    fn site(&self) -> Site {
        if self.drop == Drop::Scouts { Site::Scouting } else { Site::Zone }
    }

    /// The units that it may set down now, and the question that asks for one.
    fn due(&self, table: &Table) -> (Vec<Id>, &'static str) {
        let detachments = self.detachments(table);
        if !detachments.is_empty() {
            return (detachments, "deploy a detachment within 3\" of its regiment");
        }
        let mut all = waiting(table, self.side, self.site());
        all.retain(|&id| table.any_unit(id).is_some_and(|it| !awaits_its_regiment(table, it)));
        let those = |kind: fn(&Unit) -> bool| -> Vec<_> {
            all.iter().copied().filter(|&id| table.any_unit(id).is_some_and(kind)).collect()
        };
        match (self.drop, those(|unit| !unit.profile.character)) {
            (Drop::Scouts, _) => (all, "deploy a unit of Scouts, over 12\" from every enemy"),
            (Drop::WarMachines, _) => {
                (those(Unit::is_war_machine), "deploy your other war machines")
            }
            (Drop::Any, troops) if troops.is_empty() => {
                (all, "deploy your characters, alone or in units")
            }
            (Drop::Any, troops) => (troops, "deploy a unit"),
        }
    }

    /// Those that have yet to follow their regiment on to the table.
    fn detachments(&self, table: &Table) -> Vec<Id> {
        let follows = |unit| detachments::anchor(table, unit, self.site()).is_some();
        let mut units = waiting(table, self.side, self.site());
        units.retain(|&id| table.any_unit(id).is_some_and(follows));
        units
    }

    /// Returns the unit that the answer is about.
    fn obey(&mut self, play: &mut Play, answer: &Answer) -> Option<Id> {
        let (id, rule, what) = match *answer {
            Answer::Deploy { unit, pose, files } => {
                (unit, rule::GAME_DEPLOY, What::Deployed { unit, pose, files })
            }
            Answer::DeployIn { character, host } => {
                (character, rule::CHAR_JOIN, What::Joined { character, host })
            }
            Answer::Adopt { unit, formation } => {
                (unit, rule::GAME_DEPLOY, What::Formed { unit, formation, closed_up: false })
            }
            Answer::HoldBack { unit, to } => {
                let scouts = to == Whereabouts::Scouting;
                let rule = if scouts { rule::SR_SCOUTS } else { rule::SR_AMBUSHERS };
                (unit, rule, What::Withdrew { unit, to })
            }
            _ => {
                self.ready.push(self.side);
                return None;
            }
        };
        let play = &mut *play.begin(Action::new(ActionKind::Deployment, rule.clone()).by(id));
        match what {
            What::Joined { .. } => combat::line_up(play, id),
            What::Withdrew { to, .. } => {
                let scouts = to == Whereabouts::Scouting;
                play.set_condition(rule.clone(), id, Condition::RangedAhead(scouts));
            }
            _ => {}
        }
        placing::set_down(play, id, rule, what);
        Some(id)
    }

    /// War machines go down together, and so do characters, and a regiment with its detachments.
    fn placed(&mut self, table: &Table, unit: &Unit) {
        self.latest = self.side;
        match self.drop {
            _ if !self.detachments(table).is_empty() => {}
            Drop::Scouts if unit.company.host.is_some() => {}
            Drop::Scouts => self.side = self.side.opponent(),
            _ if unit.is_war_machine() => self.drop = Drop::WarMachines,
            _ if unit.profile.character => {}
            _ => self.side = self.side.opponent(),
        }
    }

    /// The side has nothing more to set down in this turn.
    fn pass(self, play: &mut Play) {
        let table = play.table();
        let sides_with = |site| -> Vec<_> {
            let has_more = |&side: &Side| !waiting(&table, side, site).is_empty();
            Side::PLAYERS.into_iter().filter(has_more).collect()
        };
        let (unfinished, scouting) = (sides_with(self.site()), sides_with(Site::Scouting));
        if !unfinished.is_empty() {
            let drop = if self.drop == Drop::WarMachines { Drop::Any } else { self.drop };
            return play.then(Step::Deploy(Self { side: self.side.opponent(), drop, ..self }));
        }
        match first_of(play, &scouting, &rule::SR_SCOUTS, "To deploy the first Scouts") {
            Some(side) => play.then(Step::Deploy(Self {
                side,
                drop: Drop::Scouts,
                ready: Vec::new(),
                ..self
            })),
            None => finish(play, self.latest.opponent()),
        }
    }
}

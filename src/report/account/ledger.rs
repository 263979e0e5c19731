//! What each unit killed, lost and earned.

use std::collections::BTreeMap;

use crate::{
    content::Stat,
    rules::{Event, Fate, Id, Tableau, Unit, What},
};

#[derive(Debug, Default)]
pub struct Ledger {
    entries: BTreeMap<Id, Exploits>,
    /// The last enemy to harm, beat or chase each unit.
    tormentors: BTreeMap<Id, Id>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Exploits {
    /// Enemy models.
    pub killed: u32,
    pub lost: u32,
    /// The lost models that came back.
    pub risen: u32,
    /// The points' worth of the harm that it did to enemies.
    pub earned: f64,
}

impl Ledger {
    pub fn of(&self, unit: Id) -> Exploits {
        self.entries.get(&unit).copied().unwrap_or_default()
    }

    /// Takes in an event, given the table before it. Returns the points' worth that it cost.
    pub fn add(&mut self, tableau: &Tableau, event: &Event) -> f64 {
        let (id, slain, wounds, fate) = match event.what {
            What::BreakTested { unit, .. } | What::Reacted { unit, .. } => {
                self.tormentors.extend(event.action.target.map(|enemy| (unit, enemy)));
                return 0.0;
            }
            What::Restored { unit, models, .. } => {
                let had = tableau.units.get(&unit).map_or(models, |it| it.formation.models);
                self.entries.entry(unit).or_default().risen +=
                    u32::from(models.saturating_sub(had));
                return 0.0;
            }
            What::Wounded { unit, slain, wounds, .. } => (unit, slain, wounds, None),
            What::ChampionWounded { unit, slain: true, .. } => (unit, 1, 1, None),
            What::Dented { unit, .. } => (unit, 0, 0, None),
            What::Destroyed { unit, fate } => (unit, u16::MAX, u16::MAX, Some(fate)),
            _ => return 0.0,
        };
        let Some(unit) = tableau.units.get(&id).filter(|it| it.image_of.is_none()) else {
            return 0.0;
        };
        let (slain, worth) = (u32::from(slain.min(unit.formation.models)), worth(unit, wounds));
        let body = unit.company.host.unwrap_or(id);
        let culprit = match fate {
            Some(Fate::Removed) => return 0.0,
            Some(Fate::FledTheField) => self.tormentors.get(&body).copied(),
            _ => event.action.culprit(),
        };
        self.entries.entry(id).or_default().lost += slain;
        let enemy = culprit.and_then(|id| tableau.units.get(&id)).filter(|it| it.army != unit.army);
        if let Some(enemy) = enemy {
            self.tormentors.insert(body, enemy.id);
            let exploits = self.entries.entry(enemy.image_of.unwrap_or(enemy.id)).or_default();
            exploits.killed += if fate == Some(Fate::FledTheField) { 0 } else { slain };
            exploits.earned += worth;
        }
        worth
    }
}

/// The share of a unit's points that so many of its remaining wounds stand for.
fn worth(unit: &Unit, wounds: u16) -> f64 {
    let each = f64::from(unit.profile.line_for(Stat::W)[Stat::W].max(1));
    let left = (f64::from(unit.formation.models) * each - f64::from(unit.wounds.hurt)).max(0.0);
    f64::from(unit.points) * left.min(wounds.into()) / (f64::from(unit.mustered.max(1)) * each)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        content::{Side, load_scenario},
        rules::{Action, ActionKind, rule},
    };

    #[test]
    fn the_shooter_earns_the_dead_and_then_the_rest_if_they_flee_the_field() {
        let mut tableau = Tableau::muster(&load_scenario("first-battle").unwrap());
        let foes = tableau
            .units
            .values()
            .find(|it| it.army == Side::Blue && it.formation.models >= 10)
            .unwrap()
            .clone();
        let (unit, target, mut ledger) = (Id(0), foes.id, Ledger::default());
        let volley = Action::new(ActionKind::Volley, rule::SHOOT_WHO).by(unit).on(target);
        let mut play = |action: Action, what: What| {
            let event = Event { rule: rule::SHOOT_HIT, what, action: action.into() };
            ledger.add(&tableau, &event);
            tableau.show(&event);
            (ledger.of(unit), ledger.of(target).lost)
        };
        let (shooter, lost) = play(
            volley,
            What::Wounded {
                unit: target,
                wounds: 2,
                slain: 2,
                models: foes.formation.models - 2,
                hurt: 0,
            },
        );
        assert_eq!((shooter.killed, lost), (2, 2));
        assert!(
            (shooter.earned - f64::from(foes.points) * 2.0 / f64::from(foes.formation.models))
                .abs()
                < 1e-9
        );

        let (shooter, lost) =
            play(Action::default(), What::Destroyed { unit: target, fate: Fate::FledTheField });
        assert_eq!((shooter.killed, lost), (2, foes.formation.models.into()));
        assert!((shooter.earned - f64::from(foes.points)).abs() < 1e-9);
    }
}

//! Picking a unit or a spot on the table: for a charge, a shot, a spell or a choice.

use super::{InputState, Offer};
use crate::{
    content::{Engine, Stat, check::MOST_INCHES},
    geometry::Vector,
    odds,
    rules::{
        Aftermath, Aim, Answer, Ask, Battle, Cast, Formula, Id, Leg, Legal, Table, Unit,
        setup::Site,
        shooting::{self, Fire},
    },
};

/// How far short of a unit a cannon is aimed, best first, for the ball flies on and bounces.
const LEADS: [f64; 4] = [7.0, 5.0, 3.0, 0.0];

/// One way in which a unit can shoot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shot {
    AtUnit(Fire),
    Ball,
    Column,
    Breath,
}

impl Shot {
    pub fn all(table: &Table, unit: &Unit) -> Vec<Self> {
        let mut shots: Vec<_> =
            shooting::modes(table, unit).iter().copied().map(Self::AtUnit).collect();
        match shooting::engine_of(unit) {
            Some(Engine::Ball) => shots.insert(0, Self::Ball),
            Some(Engine::Column) => shots.push(Self::Column),
            _ if shooting::aims_at_a_spot(table, unit) => shots.push(Self::Breath),
            _ => {}
        }
        shots
    }

    /// The first that has a target.
    pub(super) fn usual(table: &Table, unit: &Unit) -> Option<Self> {
        let orders: Vec<_> = shooting::orders(table, unit).collect();
        let gives = |shot: &Self, order: &Answer| match order {
            Answer::Shoot { fire, .. } => *shot == Self::AtUnit(*fire),
            _ => matches!(shot, Self::Ball | Self::Column | Self::Breath),
        };
        Self::all(table, unit)
            .into_iter()
            .find(|shot| orders.iter().any(|order| gives(shot, order)))
    }

    fn at(self, battle: &Battle, unit: &Unit, target: &Unit) -> Answer {
        let short_by = |lead| Answer::FireAt {
            unit: unit.id,
            spot: target.centre().move_towards(unit.centre(), lead).into(),
        };
        match self {
            Self::AtUnit(fire) => Answer::Shoot { unit: unit.id, target: target.id, fire },
            Self::Ball => LEADS
                .map(short_by)
                .into_iter()
                .find(|it| battle.check(it).is_ok())
                .unwrap_or(short_by(LEADS[0])),
            Self::Column => shooting::spots_for(&battle.table(), unit, target)
                .into_iter()
                .map(|spot| Answer::FireAt { unit: unit.id, spot: spot.into() })
                .find(|it| battle.check(it).is_ok())
                .unwrap_or(short_by(0.0)),
            Self::Breath => short_by(0.0),
        }
    }
}

/// All that the prices of the targets depend on.
#[derive(PartialEq)]
pub(super) struct Aiming {
    selected: Option<Id>,
    shot: Option<Shot>,
    spell: Option<(Formula, u8)>,
}

/// The unit that one of a few options picks out.
pub fn subject(option: &Answer) -> Option<Id> {
    match *option {
        Answer::Pick(id)
        | Answer::Steer(id)
        | Answer::Fight(id)
        | Answer::SingleOut(id)
        | Answer::Nominate(id)
        | Answer::Charge { target: id, .. }
        | Answer::PlacedCharge { target: id, .. }
        | Answer::Cast(Cast { aim: Aim::Unit(id), .. })
        | Answer::Aftermath(Aftermath::FollowUp(id) | Aftermath::Pursue(id)) => Some(id),
        _ => None,
    }
}

impl InputState {
    /// The answer that a click on a unit would draft.
    pub(super) fn aimed_at(&self, battle: &Battle, target: Id) -> Option<Answer> {
        let (table, ask) = (battle.table(), &battle.prompt().filter(|_| !self.refereeing)?.ask);
        let other = table.unit(target)?;
        if let Ask::Choose { options, .. } = ask {
            let mut picking = options.iter().filter(|it| {
                subject(it).is_some_and(|id| other.party().any(|member| member == id))
            });
            return picking.next().filter(|_| picking.next().is_none()).cloned();
        }
        let unit = table.any_unit(self.selected?)?;
        let (id, acts) = (unit.id, ask.units().contains(&unit.id));
        let is_ours = unit.is_on_table() && unit.side == table.status.clock.side;
        let joins =
            unit.profile.character && !other.profile.character && unit.company.host != Some(target);
        match (&self.draft, ask) {
            (_, Ask::Counter { .. }) => None,
            (Some(Answer::Cast(cast)), _) => {
                let tier = table.scenario.spell(&cast.spell)?.tier(cast.tier)?;
                let aimed = cast.aim.unit().is_some() && !tier.is_targetless();
                aimed.then(|| Answer::Cast(Cast { aim: Aim::Unit(target), ..cast.clone() }))
            }
            // Its own units are told why they cannot attack.
            (_, Ask::Charge { .. }) if other.is_enemy_of(unit) && is_ours => {
                Some(Answer::Charge { unit: id, target })
            }
            (_, Ask::Shoot { .. }) if other.is_enemy_of(unit) && is_ours && !acts => unit
                .missiles()
                .next()
                .map(|_| Answer::Shoot { unit: id, target, fire: Fire::Aimed }),
            _ if !acts => None,
            (_, Ask::Shoot { .. }) if other.is_enemy_of(unit) => {
                Some(self.shot?.at(battle, unit, other))
            }
            _ if other.is_enemy_of(unit) => {
                ask.allows_charges().then_some(Answer::Charge { unit: id, target })
            }
            (_, Ask::Deploy { site: Site::Zone | Site::Scouting, .. }) if joins => {
                Some(Answer::DeployIn { character: id, host: target })
            }
            (_, Ask::Move { .. } | Ask::MoveAgain { .. }) if joins => {
                Some(Answer::Move { unit: id, legs: vec![Leg::Join(target)] })
            }
            _ => None,
        }
    }

    /// At the target where it can expect to destroy the most points, or else at the nearest.
    pub(super) fn likeliest_shot(&self, battle: &Battle, unit: &Unit) -> Option<Answer> {
        let (table, shot) = (battle.table(), self.shot?);
        let worth = |target: &Unit| {
            let Shot::AtUnit(fire) = shot else { return None };
            let volley = shooting::volley(&table, unit, target, fire).ok()?;
            let wounds = target.mustered * u16::from(table.stat(target, Stat::W));
            let each = f64::from(target.points) / f64::from(wounds.max(1));
            Some(odds::volley(&table, unit, target, &volley).mean() * each)
        };
        let orders =
            table.enemies_of(unit.side).map(|target| (shot.at(battle, unit, target), target));
        let ranked =
            orders.filter(|(order, _)| battle.check(order).is_ok()).map(|(order, target)| {
                (worth(target).unwrap_or_else(|| -unit.centre().distance(target.centre())), order)
            });
        ranked.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, order)| order)
    }

    /// Prices the draft and each unit that could be aimed at, unless that has been done.
    pub fn price_targets(&mut self, battle: &Battle) {
        self.appraise_the_draft(battle);
        let spell = self.cast().map(|cast| (cast.formula(), cast.points));
        let aiming = Aiming { selected: self.selected, shot: self.shot, spell };
        if self.targets.as_ref().is_none_or(|(earlier, _)| *earlier != aiming) {
            let judge = |answer| battle.check(&answer).map(|()| Offer::of(battle, &answer));
            let table = battle.table();
            let targets = table
                .bodies()
                .filter_map(|unit| Some((unit.id, judge(self.aimed_at(battle, unit.id)?))));
            self.targets = Some((aiming, targets.collect()));
        }
    }

    /// What each unit that could be aimed at offers, or why it cannot be.
    pub fn targets(&self) -> &[(Id, Legal<Offer>)] {
        self.targets.as_ref().map_or(&[], |(_, targets)| targets)
    }

    /// Changes how the selected unit shoots, keeping its target.
    pub fn set_shot(&mut self, shot: Shot) {
        self.shot = Some(shot);
        self.draft = match (self.draft.take(), shot) {
            (Some(Answer::Shoot { unit, target, .. }), Shot::AtUnit(fire)) => {
                Some(Answer::Shoot { unit, target, fire })
            }
            _ => None,
        };
    }

    /// Returns whether the draft is aimed at the ground.
    pub(super) fn aim_at_spot(&mut self, battle: &Battle, spot: Vector) -> bool {
        match (self.selected, self.shot) {
            _ if self.refereeing => self.shift_piece(spot),
            (Some(unit), Some(Shot::Ball | Shot::Column | Shot::Breath)) => {
                // With the camera low, the pointer can be over the horizon.
                let from = battle.table().unit(unit).map_or(spot, Unit::centre);
                let spot = from.move_towards(spot, MOST_INCHES).into();
                self.draft = Some(Answer::FireAt { unit, spot });
                true
            }
            _ => self.aim_template(battle, spot),
        }
    }
}

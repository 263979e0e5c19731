//! The signs by which an event of version 1 shows what action it begins, or goes back to.

use super::guesser::{Guesser, Place};
use crate::{
    content::{Change, Purpose, RuleId},
    rules::{
        Action, ActionKind as Kind, Burst, Event, Gait, Id, Reaction, Retreat, Roll, Test, Unit,
        What, rule,
    },
};

impl Guesser {
    /// Nothing if it belongs to the current action.
    pub(super) fn place(&self, event: &Event) -> Option<Place> {
        let new = |kind| Action::new(kind, event.rule.clone());
        let clock = self.tableau.status.clock;
        Some(match &event.what {
            What::Refereed { .. } => Place::New(new(Kind::Referee)),
            _ if event.rule == rule::GAME_REFEREE => return None,
            What::Roll(roll) if !roll.reroll => {
                return self.place_roll(roll, &event.rule).or_else(|| self.woken(&event.rule));
            }
            What::ZoneChosen { .. } | What::FirstTurn { .. } => Place::New(new(Kind::SetUp)),
            &(What::Deployed { unit, .. }
            | What::Withdrew { unit, .. }
            | What::Joined { character: unit, .. })
                if (clock.turn == 0 && event.rule != rule::SR_VANGUARD)
                    || event.rule == rule::MOVE_RESERVE =>
            {
                Place::New(new(Kind::Deployment).by(unit))
            }
            What::Learned { wizard, .. } if clock.turn == 0 => {
                self.name(new(Kind::Learning).by(*wizard))
            }
            What::Moved { unit, gait, .. } => return self.place_move(*unit, *gait, &event.rule),
            What::Fled { unit } if event.rule == rule::FLEE_MOVE => {
                Place::New(self.retreat(*unit, Retreat::Flee, &event.rule))
            }
            What::ChargeDeclared(charge) if event.rule == rule::CHARGE_DECLARE => {
                Place::New(new(Kind::Declaration).by(charge.unit).on(charge.target))
            }
            What::Reacted { unit, reaction } => {
                let mut charges = self.tableau.status.charges.iter();
                let charger = match *reaction {
                    Reaction::Hold | Reaction::Flee => {
                        charges.find(|it| it.target == *unit).map(|it| it.unit)
                    }
                    Reaction::StandAndShoot(it)
                    | Reaction::FireAndFlee(it)
                    | Reaction::CounterCharge(it) => Some(it),
                };
                Place::New(new(Kind::Reaction).by(*unit).on(charger))
            }
            What::ChargeEnded { unit, target, .. } => {
                let kind =
                    if event.rule == rule::SR_FEAR { Kind::Declaration } else { Kind::Charge };
                self.resume(new(kind).by(*unit).on(*target))
            }
            What::Shot { unit, target, .. } => self.volley(new(Kind::Volley).by(*unit).on(*target)),
            What::Told { unit: Some(reader), text } if text.starts_with("reads a Scroll") => {
                self.answering(None, new(Kind::Scroll).by(*reader))
            }
            What::Bombarded { unit, at, .. } => {
                let side = self.unit(*unit)?.side;
                let enemies =
                    self.tableau.units.values().filter(|it| it.side != side && it.is_on_table());
                let gap = |enemy: &&Unit| enemy.footprint().gap_to(at.vector());
                let target = enemies.min_by(|one, other| gap(one).total_cmp(&gap(other)));
                Place::New(new(Kind::Volley).by(*unit).on(target.map(|it| it.id)))
            }
            What::Blast { burst: Burst::Breath, form } => {
                let own = self
                    .tableau
                    .units
                    .values()
                    .filter(|it| it.side == clock.side && it.is_on_table());
                let gap = |unit: &&Unit| unit.footprint().gap_to(form.centre());
                let breather = own.min_by(|one, other| gap(one).total_cmp(&gap(other)));
                Place::New(new(Kind::Volley).by(breather.map(|it| it.id)))
            }
            What::Blast { form, .. } if !self.is_magical() && self.current.kind != Kind::Volley => {
                let template = self.tableau.templates.values().find(|it| it.form == *form)?;
                self.woken(&self.tableau.lastings.get(&template.id)?.source.rule)?
            }
            What::MeleeBegan { .. } => Place::New(new(Kind::Combat)),
            What::Challenged { challenger } => Place::New(new(Kind::Challenge).by(*challenger)),
            What::Struck { unit, target, .. } => self.name(new(Kind::Blows).by(*unit).on(*target)),
            What::MeleeDecided { .. } => Place::New(new(Kind::Result)),
            What::Wounded { unit, .. } if event.rule == rule::SR_UNSTABLE => {
                self.resume(self.defeat(Kind::Crumbling, *unit, &event.rule))
            }
            What::BreakTested { unit, .. } => {
                self.name(self.defeat(Kind::BreakTest, *unit, &event.rule))
            }
            What::Told { unit: Some(unit), .. } if event.rule == rule::FLEE_GIVE => {
                Place::New(self.retreat(*unit, Retreat::GiveGround, &event.rule))
            }
            What::Told { unit: Some(unit), .. } if event.rule == rule::WIND_CHANNEL => {
                Place::New(new(Kind::Channelling).by(*unit))
            }
            What::Told { unit: Some(unit), text } if event.rule == rule::WIND_STEER => {
                let by = text.rsplit(' ').next()?.parse().ok()?;
                Place::Under(
                    self.latest(|it| it.kind == Kind::Steering)?,
                    new(Kind::Shift(by)).by(*unit),
                )
            }
            What::Steering { .. } => self.resume(new(Kind::Steering)),
            What::Winds { .. } if event.rule == rule::WIND_STEER => {
                self.resume(new(Kind::Steering))
            }
            What::PointsLapsed { .. } => Place::Earlier(self.sub_phase().clone()),
            What::CastDeclared(cast) => {
                let action = |kind| {
                    Action::new(kind, cast.spell.clone()).by(cast.wizard).on(cast.aim.unit())
                };
                match event.rule == rule::WIND_COUNTER {
                    true => self.answering(cast.aim.unit(), action(Kind::Counter)),
                    false => Place::New(action(Kind::Cast)),
                }
            }
            What::CastDecided { wizard, .. } => {
                Place::Earlier(self.latest_by(*wizard, &[Kind::Cast, Kind::Counter])?)
            }
            What::SpellReleased(cast) => {
                let is_cast = |it: &Action| matches!(it.kind, Kind::Cast | Kind::Counter);
                let own = self.latest_by(cast.wizard, &[Kind::Cast, Kind::Counter]);
                Place::Earlier(
                    own.or_else(|| self.latest(|it| is_cast(it) && it.source == cast.spell))?,
                )
            }
            What::Miscast { wizard, .. } => self.beside_a_mishap(new(Kind::Miscast).by(*wizard)),
            What::EffectEnded { effect, .. } if !self.is_magical() => {
                let source = &self.tableau.lastings.get(effect)?.source;
                let expiry =
                    Action::new(Kind::Expiry(*effect), source.rule.clone()).by(source.wizard);
                Place::New(expiry)
            }
            What::TookBack { .. } => Place::New(new(Kind::TakeBack)),
            What::Ended(_) => Place::New(new(Kind::Verdict)),
            _ => return self.woken(&event.rule),
        })
    }

    fn place_roll(&self, roll: &Roll, under: &RuleId) -> Option<Place> {
        let new = |kind| Action::new(kind, under.clone()).by(roll.unit);
        let test = |test| Place::New(new(Kind::Test(test)));
        let reforms = [rule::CHARGE_RUNDOWN, rule::PURSUE_MOVE, rule::PURSUE_OVERRUN];
        Some(match roll.purpose {
            Purpose::RollOff => self.name(new(Kind::RollOff)),
            Purpose::SpellGeneration => self.name(new(Kind::Learning)),
            Purpose::WindsStrength | Purpose::PowerDice if !self.is_magical() => {
                self.resume(new(Kind::Power).by(None))
            }
            Purpose::Drift => Place::New(new(Kind::Steering)),
            Purpose::Dispelling | Purpose::Unbinding => self.answering(None, new(Kind::Dispel)),
            Purpose::Miscast => self.beside_a_mishap(new(Kind::Mishap)),
            Purpose::NumberOfShots => self.volley(new(Kind::Volley)),
            Purpose::Outcome if *under == rule::SR_TRANSMOGRIFY && roll.passed.is_some() => {
                self.answering(None, new(Kind::Scroll))
            }
            Purpose::RallyTest => Place::New(new(Kind::Rally)),
            Purpose::MarchTest => Place::New(new(Kind::Move)),
            Purpose::PanicTest => self.within_current(new(Kind::Panic)),
            Purpose::FearTest => test(Test::Fear),
            Purpose::TerrorTest => test(Test::Terror),
            Purpose::RestraintTest => test(Test::Restraint),
            Purpose::Ambush => test(Test::Ambush),
            Purpose::LeadershipTest if *under == rule::SR_STUPIDITY => test(Test::Stupidity),
            Purpose::LeadershipTest if *under == rule::SR_IMPETUOUS => test(Test::Impetuous),
            Purpose::LeadershipTest if *under == rule::CHARGE_REDIRECT => test(Test::Redirect),
            Purpose::LeadershipTest if reforms.contains(under) => {
                self.within_current(new(Kind::Test(Test::Reform)))
            }
            Purpose::Distance if *under == rule::SR_RANDOM_MOVE => {
                Place::New(new(Kind::RandomMove))
            }
            Purpose::GameLength => Place::New(new(Kind::Verdict)),
            Purpose::ChargeRange => {
                let charge =
                    self.tableau.status.charges.iter().find(|it| Some(it.unit) == roll.unit);
                Place::New(new(Kind::Charge).on(charge.map(|charge| charge.target)))
            }
            Purpose::NumberOfHits if [rule::SR_IMPACT, rule::SR_STOMP].contains(under) => {
                self.name(new(Kind::Blows).on(self.unit(roll.unit?)?.foe()))
            }
            Purpose::Instability => Place::New(self.defeat(Kind::Instability, roll.unit?, under)),
            Purpose::BreakTest => Place::New(self.defeat(Kind::BreakTest, roll.unit?, under)),
            Purpose::Flee
                if self.current.kind == Kind::Retreat(Retreat::Flee)
                    && self.current.actor == roll.unit =>
            {
                return None;
            }
            Purpose::Flee => {
                let how =
                    if *under == rule::FLEE_FBIGO { Retreat::FallBack } else { Retreat::Flee };
                Place::New(self.retreat(roll.unit?, how, under))
            }
            Purpose::Pursuit if *under == rule::PURSUE_OVERRUN => Place::New(new(Kind::Overrun)),
            Purpose::Pursuit => {
                let quarry = self.latest(|it| matches!(it.kind, Kind::Retreat(_)));
                Place::New(new(Kind::Pursuit).on(quarry.and_then(|it| it.actor)))
            }
            Purpose::DangerousTerrain => self.within_current(new(Kind::DangerousTerrain)),
            Purpose::Peril => {
                let name = roll.basis.strip_prefix("Through ")?;
                let enemy = self
                    .tableau
                    .units
                    .values()
                    .find(|it| *it.name == *name && it.side != roll.side);
                self.within_current(new(Kind::Peril).on(enemy.map(|it| it.id)))
            }
            _ => return None,
        })
    }

    fn place_move(&self, unit: Id, gait: Gait, under: &RuleId) -> Option<Place> {
        let new = |kind| Action::new(kind, under.clone()).by(unit);
        Some(match gait {
            Gait::Move | Gait::March => self.name(new(Kind::Move)),
            Gait::Reform if [rule::MOVE_REFORM, rule::SR_DRILLED].contains(under) => {
                Place::New(new(Kind::Move))
            }
            Gait::GiveGround => Place::New(self.retreat(unit, Retreat::GiveGround, under)),
            Gait::FollowUp => {
                let enemy = self.latest(|it| it.kind == Kind::Retreat(Retreat::GiveGround));
                Place::New(new(Kind::FollowUp).on(enemy.and_then(|it| it.actor)))
            }
            Gait::Charge | Gait::FailedCharge => {
                Place::Earlier(self.latest_by(unit, &[Kind::Charge, Kind::Reaction])?)
            }
            _ => return None,
        })
    }

    fn volley(&self, volley: Action) -> Place {
        match (self.name(volley), self.latest(|it| it.kind == Kind::Reaction)) {
            (Place::New(volley), Some(reaction)) => Place::Under(reaction, volley),
            (place, _) => place,
        }
    }

    fn defeat(&self, kind: Kind, unit: Id, under: &RuleId) -> Action {
        Action::new(kind, under.clone()).by(unit).on(self.unit(unit).and_then(Unit::foe))
    }

    fn retreat(&self, unit: Id, how: Retreat, under: &RuleId) -> Action {
        let reason = self.latest_by(unit, &[Kind::BreakTest, Kind::Reaction]);
        Action::new(Kind::Retreat(how), under.clone()).by(unit).on(reason.and_then(|it| it.target))
    }

    /// Places an answer under the cast that it is against, unless that spell is in play already.
    fn answering(&self, caster: Option<Id>, answer: Action) -> Place {
        let is_against =
            |it: &Action| it.kind == Kind::Cast && caster.is_none_or(|id| it.actor == Some(id));
        match self.latest(is_against) {
            Some(cast) => Place::Under(cast.clone(), answer.on(cast.actor)),
            None => Place::New(answer),
        }
    }

    /// A miscast and the roll for it both come of what its wizard was doing.
    fn beside_a_mishap(&self, action: Action) -> Place {
        match self.current.parent.clone().filter(|_| self.current.kind == Kind::Mishap) {
            Some(parent) => Place::Under(parent, action),
            None => self.within_current(action),
        }
    }

    /// The spell, miscast or lasting effect that goes on by this rule, after something else.
    fn woken(&self, rule: &RuleId) -> Option<Place> {
        (self.current.source != *rule).then_some(())?;
        let acts = |changes: &[Change]| changes.iter().any(|it| matches!(it, Change::On(..)));
        let mut lastings = self.tableau.lastings.values();
        let Some(lasting) = lastings.find(|it| it.source.rule == *rule && acts(&it.changes)) else {
            let is_its_own =
                |it: &Action| matches!(it.kind, Kind::Cast | Kind::Miscast) && it.source == *rule;
            return self.latest(is_its_own).map(Place::Earlier);
        };
        let effect = Action::new(Kind::Effect(lasting.id), rule.clone());
        Some(self.resume(effect.by(lasting.source.wizard)))
    }
}

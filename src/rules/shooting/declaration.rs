//! Between naming a target and firing at it: the choice of weapon (WPN-CHOICE), and the target's
//! chance to slip away (SR-EVASIVE).

use serde::{Deserialize, Serialize};

use super::{Fire, Step, artillery, bombardment, hitting, volley_with};
use crate::{
    content::{Change, ChangeKind, Kinds, Part, Purpose, Special},
    rules::{Answer, Deed, Id, Play, Retreat, Table, Throw, Topic, Unit, movement, rule},
};

/// About how far a unit falls back.
const A_RETREAT: f64 = 4.0;

/// A shot that has been declared.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Declared {
    pub unit: Id,
    pub target: Id,
    pub fire: Fire,
    /// A place among the unit's missile weapons. By default it is the first that can fire.
    pub weapon: Option<u8>,
}

pub(in crate::rules) fn shoot(play: &mut Play, unit: Id, target: Id, fire: Fire) {
    let shot = Declared { unit, target, fire, weapon: None };
    if shot.choices(&play.table()).len() > 1 {
        play.then(Step::Choose(shot));
    } else {
        shot.aim(play);
    }
}

impl Declared {
    fn choices(self, table: &Table) -> Vec<Answer> {
        let Some((unit, target)) = table.unit(self.unit).zip(table.unit(self.target)) else {
            return Vec::new();
        };
        let carried = unit.profile.missiles().count() as u8;
        let can_fire = |&nth: &u8| {
            carried > 1
                && volley_with(table, unit, Some(nth), target, self.fire)
                    .is_ok_and(|volley| volley.attack.part == Part::Rider)
        };
        let with = |nth| Answer::ShootWith(Self { weapon: Some(nth), ..self });
        // A fixed weapon is fired beside the others, and so is no choice.
        let is_crewed = unit.profile.team.is_some_and(|team| team.0 > 1);
        if is_crewed && unit.profile.usual_missile().is_some_and(|it| it.fixed) {
            return Vec::new();
        }
        (0..carried).filter(can_fire).map(with).collect()
    }

    pub(super) fn choose(self, play: &mut Play, answer: Option<Answer>) {
        if let Some(Answer::ShootWith(chosen)) = answer {
            return chosen.aim(play);
        }
        let Some(unit) = play.unit(self.unit) else { return };
        let options = self.choices(&play.table());
        let question = format!("which missile weapon for {}?", unit.name);
        play.offer(&unit, (Topic::Weapon, rule::WPN_CHOICE), question, options);
    }

    fn aim(self, play: &mut Play) {
        if self.evader(&play.table()).is_some() {
            play.then(Step::Evade(self));
            play.then(Step::Resume(self));
        } else {
            self.loose(play);
        }
    }

    fn evader<'a>(self, table: &Table<'a>) -> Option<&'a Unit> {
        let unit = table.body(table.unit(self.target)?);
        let evades = !self.fire.is_reaction()
            && table.most_have(unit, Special::Evasive)
            && !unit.deeds.phase.fled
            && !unit.conditions.fleeing
            && unit.placement.lodging.is_none()
            && !table.is_pinned(unit);
        evades.then_some(unit)
    }

    pub(super) fn evade(self, play: &mut Play, answer: Option<Answer>) {
        let evader = self.evader(&play.table()).cloned();
        let Some((evader, unit)) = evader.zip(play.unit(self.unit)) else { return };
        match answer {
            None => {
                let weapon = unit.profile.fired(Part::Rider, self.weapon.unwrap_or(0));
                let escapes = weapon.is_some_and(|weapon| {
                    !unit.footprint().within(weapon.range - A_RETREAT, &evader.footprint())
                });
                let question =
                    format!("{} may fall back from the shots of {}", evader.name, unit.name);
                play.propose(&evader, (Topic::Evade, rule::SR_EVASIVE), question, escapes);
            }
            Some(Answer::Agree) => {
                play.tell(rule::SR_EVASIVE, evader.id, "slips away before the shots come");
                movement::drive_off(
                    play,
                    evader.id,
                    Retreat::FallBack,
                    unit.centre(),
                    Some(unit.id),
                );
            }
            Some(_) => {}
        }
    }

    /// The shot is lost if its target has gone beyond it.
    pub(super) fn resume(self, play: &mut Play) {
        let table = play.table();
        let Some(unit) = table.unit(self.unit) else { return };
        let reaches = table.unit(self.target).is_some_and(|target| {
            if bombards(unit) {
                bombardment(&table, unit, target, self.fire).is_ok()
            } else {
                volley_with(&table, unit, self.weapon, target, self.fire).is_ok()
            }
        });
        if reaches {
            return self.loose(play);
        }
        play.note(self.unit, |deeds| deeds.mark(Deed::Shot));
        play.tell(rule::SR_EVASIVE, self.unit, "has lost its shot");
    }

    /// Whether something that dampens its shots loses it this one.
    fn falters(self, play: &mut Play) -> Option<()> {
        let (unit, table) = (play.unit(self.unit)?, play.table());
        let found = table.influences(&unit, const { Kinds::of(&[ChangeKind::Falters]) }, |it| {
            matches!(it, Change::Falters(_))
        });
        let (&Change::Falters(most), cause) = found.first().map(|it| (it.change, it.cause))? else {
            return None;
        };
        let rule = cause.rule();
        let throw = Throw::by(&unit, rule.clone(), Purpose::Outcome).basis(cause.name());
        (throw.each(play, 1, most + 1).count() == 0).then(|| {
            play.note(unit.id, |deeds| deeds.mark(Deed::Shot));
            play.tell(rule, unit.id, "fails to shoot");
        })
    }

    fn loose(self, play: &mut Play) {
        if self.falters(play).is_some() {
            return;
        }
        if play.table().unit(self.unit).is_some_and(bombards) {
            artillery::bombard(play, self.unit, self.target, self.fire)
        } else {
            hitting::fire_volley(play, self)
        }
    }
}

fn bombards(unit: &Unit) -> bool {
    unit.profile.usual_missile().is_some_and(|weapon| !weapon.rolls_to_hit())
}

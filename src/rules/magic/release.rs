//! A spell takes effect, where it was aimed or where it has been turned (WIND-RESOLVE).

use serde::{Deserialize, Serialize};

use super::{compulsion, course::Step, targets::Aiming};
use crate::{
    content::{Change, Cue, DiceExpr, Moment, Purpose, Requirement, RuleId, Side, SpellKind},
    rules::{
        Action, ActionKind, Aim, Cast, CastOutcome, Casting, Deed, Form, Id, Modifier, Play,
        Reading, Source, Threat, Throw, Unit, What, ability,
        magic::{
            effects::{self, Origin, Reach},
            formulation, lasting,
        },
        panic, rule,
    },
};

/// How far a spell that was aimed at a point goes astray.
const STRAYS: DiceExpr = DiceExpr::d6(8);

/// A cast that has been settled on, and not yet rolled for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    pub(super) cast: Cast,
    pub(super) against: Option<Threat>,
    /// Who aims it and makes its choices.
    pub(super) player: Side,
}

/// A cast whose dice have been rolled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RolledCast {
    pub(super) attempt: Attempt,
    pub(super) casting: Casting,
    pub(super) outcome: CastOutcome,
    /// By how much its casting number was beaten (ABILITY-SPARE).
    pub(super) spare: u8,
    /// Effects from this id on began after the roll.
    pub(super) newest: u16,
}

impl Attempt {
    /// Begins its action, and hands it to the battle's system of magic.
    pub(super) fn make(self, play: &mut Play) {
        let play = &mut *play.begin(self.action());
        let (wizard, mut must_wait) = (self.cast.wizard, false);
        if let Some(caster) = play.unit(wizard).filter(|_| self.against.is_none()) {
            for id in play.table().ids(|it| it.is_on_table() && it.is_enemy_of(&caster)) {
                must_wait |= ability::cue(play, Cue::EnemyAttempting, id, Some(wizard));
            }
            must_wait |= ability::cue(play, Cue::Attempting, wizard, None);
        }
        if must_wait {
            play.then(Step::Attempt(Box::new(self)))
        } else {
            play.magic().attempt(play, self)
        }
    }

    pub(super) fn action(&self) -> Action {
        let kind = if self.against.is_some() { ActionKind::Counter } else { ActionKind::Cast };
        Action { kind, ..self.cast.action() }
    }
}

impl Cast {
    pub(super) fn action(&self) -> Action {
        Action::new(ActionKind::Cast, self.spell.clone()).by(self.wizard).on(self.aim.unit())
    }
}

impl RolledCast {
    /// ABILITY-USE.
    pub(super) fn alert(&self, play: &mut Play) {
        let can_be_stopped = self.outcome.succeeds()
            && self.outcome != CastOutcome::IrresistibleForce
            && self.attempt.against.is_none();
        let Some(caster) = play.unit(self.attempt.cast.wizard).filter(|_| can_be_stopped) else {
            return;
        };
        for id in play.table().ids(|it| it.is_on_table() && it.is_enemy_of(&caster)) {
            ability::cue(play, Cue::EnemyCasting, id, Some(caster.id));
        }
    }

    pub(super) fn release(mut self, play: &mut Play) {
        let id = self.attempt.cast.wizard;
        let Some(efforts) = play.wizard(id).map(|wizard| wizard.efforts) else { return };
        play.note_effort(id, |it| (it.foiled, it.redirected, it.hexed_by) = (false, None, None));
        if !self.casting.bound {
            compulsion::take_hold(play, &self.attempt.cast);
        }
        if let Some(target) = efforts.redirected {
            self.attempt.cast.aim = Aim::Unit(target);
        }
        if !efforts.foiled && self.take_effect(play).is_some() {
            play.then(Step::AfterCasting { wizard: id, newest: self.newest });
        }
        if let Some(reader) = efforts.hexed_by {
            let scroll = Action::new(ActionKind::Scroll, rule::SR_TRANSMOGRIFY).by(reader).on(id);
            play.begin(scroll).then(Step::Transmogrify {
                reader,
                cast: self.attempt.cast,
                casting: self.casting,
            });
        }
    }

    fn take_effect(&self, play: &mut Play) -> Option<()> {
        let (Attempt { cast, against, player }, scenario) = (&self.attempt, play.scenario());
        let spell = scenario.spell(&cast.spell)?;
        let (tier, aspect) = (spell.tier(cast.tier)?, spell.aspects.get(usize::from(cast.aspect)));
        let source = Source {
            rule: spell.id.clone(),
            name: aspect.map_or(&spell.name, |aspect| &aspect.name).clone(),
            text: aspect.map_or(tier.text.clone(), |it| format!("{} {}", tier.text, it.text)),
            wizard: cast.wizard,
            side: play.any_unit(cast.wizard)?.side,
            wind: spell.wind(cast.aspect),
            casting: Some(self.casting),
        };
        let mut origin = Origin::new(source, None);
        // A wizard whom the miscast has flung off the table is still alive.
        let flung = play.any_unit(cast.wizard).filter(|it| !it.is_gone());
        let Some(wizard) = origin.wizard(play).or(flung) else {
            if self.outcome.succeeds() {
                let text = format!("{} dies with its wizard", spell.name);
                play.emit(rule::WIND_RESOLVE, What::Told { unit: None, text });
            }
            return None;
        };
        let aim = self.final_aim(play, &wizard)?;
        if let Some(target) = aim.unit().filter(|_| spell.kind == SpellKind::Conveyance) {
            play.note(target, |deeds| deeds.mark(Deed::Conveyed));
            play.note_effort(wizard.id, |it| it.conveyed.push((spell.id.clone(), target)));
        }
        origin.source.wizard = wizard.id;
        let origin = Origin {
            aim: Some(aim.clone()),
            player: *player,
            reach: Reach::of(spell, tier),
            threat: against.clone(),
            spare: self.spare,
            newest: play.status().next_id,
            ..origin
        };
        let cast = Cast { wizard: wizard.id, aim, ..cast.clone() };
        play.emit(spell.id.clone(), What::SpellReleased(cast));
        panic::brace_for_magic(play);
        let target =
            origin.target(play).filter(|_| against.is_none() && !tier.range.is_targetless());
        match target {
            Some(target) if play.magic().resists(play, &origin, &target) => {}
            Some(target) if tier.needs.contains(&Requirement::Character) => {
                let table = play.table();
                let aiming = Aiming { table: &table, wizard: &wizard, spell, tier, wild: false };
                let characters = aiming.characters(&target);
                effects::pick(play, &origin, characters, &tier.effects);
            }
            _ => effects::queue(play, &origin, &tier.effects),
        }
        ability::cue(play, Cue::Casting, wizard.id, None);
        Some(())
    }

    /// Nothing if the spell has failed, or has nowhere to go.
    fn final_aim(&self, play: &mut Play, wizard: &Unit) -> Option<Aim> {
        let cast = &self.attempt.cast;
        let mut errant = lasting::causing(&play.table(), wizard, &Change::Errant);
        errant.retain(|_| !self.casting.bound);
        // One that this spell's own miscast brought is spent on it, even if it has failed.
        errant.retain(|it| self.outcome.succeeds() || it.0 >= self.newest);
        for &effect in &errant {
            lasting::end(play, rule::MISCAST_31, effect);
        }
        self.outcome.succeeds().then_some(())?;
        match if errant.is_empty() { cast.aim.clone() } else { stray(play, wizard, cast)? } {
            Aim::Unit(id) if id == cast.wizard => Some(Aim::Unit(wizard.id)),
            Aim::Unit(id) => Some(Aim::Unit(id)),
            Aim::Template(form @ Form::Square { .. }) => Some(Aim::Template(form)),
            // A miscast may have put something in its way.
            Aim::Template(form) => {
                let clear = formulation::nearest_clear(&play.table(), &form);
                if clear.is_none() {
                    play.tell(rule::WIND_EDGE_TEMPLATE, wizard.id, "the spell has no room");
                }
                clear.map(Aim::Template)
            }
        }
    }
}

/// MISCAST-31.
fn stray(play: &mut Play, wizard: &Unit, cast: &Cast) -> Option<Aim> {
    let throw = |purpose| {
        Throw::new(rule::MISCAST_31, purpose, wizard.player).basis("The spell goes astray")
    };
    let table = play.table();
    let aiming = Aiming::new(&table, wizard.id, &cast.formula())?.wildly();
    match &cast.aim {
        Aim::Template(form) => {
            let (way, _) = throw(Purpose::Scatter).scatter(play, Reading::Arrow);
            let inches = f64::from(throw(Purpose::Distance).total(play, STRAYS));
            let form = form.shifted(way.forward() * inches);
            if play.table().bounds().gap_to(form.centre()) > 0.0 {
                play.tell(
                    rule::WIND_EDGE_TEMPLATE,
                    wizard.id,
                    "the spell is lost beyond the table",
                );
                return None;
            }
            Some(Aim::Template(form))
        }
        &Aim::Unit(aimed) if aiming.takes_a_unit() => {
            let suitable =
                table.bodies().filter(|it| it.id == aimed || aiming.check_target(it).is_ok());
            let suitable = suitable.map(|unit| unit.id).collect();
            let target = throw(Purpose::RandomChoice).pick(play, suitable)?;
            play.tell(rule::MISCAST_31, target, "the spell falls on it");
            Some(Aim::Unit(target))
        }
        aim => {
            play.tell(rule::WIND_EDGE_SELF, wizard.id, "the spell has no other target to go to");
            Some(aim.clone())
        }
    }
}

pub(super) fn after_casting(play: &mut Play, wizard: Id, newest: u16) {
    let selves = play.table().selves(wizard);
    lasting::mark_where(play, Moment::AfterCasting, |_, it| {
        selves.contains(&it.source.wizard) && it.id.0 < newest
    });
}

impl Casting {
    /// What its growth adds to each roll for a number of hits.
    pub fn extra_hits(self) -> Option<Modifier> {
        let rule = RuleId::new("RATE-GROWTH");
        (self.growth > 0).then(|| Modifier::new(self.growth, "Magic Rating to spare", rule))
    }
}

//! The four steps of a spell: the roll, concentration, the dispel and the effect.

use serde::{Deserialize, Serialize};

use super::{
    Curse, DEVOTION, DISPEL, ROLL, Step, circle, mishap_tables, modifiers, throw_dice, toll,
};
use crate::{
    content::{Mishaps, Purpose, RuleId, SpellFate},
    rules::{
        Answer, CastOutcome, Casting, Count, Held, Id, Modifier, Play, Table, Threat, Unit,
        magic::{course, held, mishap, opposition, release::Attempt, system::System},
    },
};

const MISCAST: RuleId = RuleId::new("CURSE-MISCAST");
const CONCENTRATE: RuleId = RuleId::new("CURSE-CONCENTRATE");

/// An attempt whose dice have been thrown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rolled {
    pub(super) attempt: Attempt,
    pub(super) casting: Casting,
    pub(super) dice: Vec<u8>,
}

pub(super) fn roll(play: &mut Play, attempt: Attempt, answer: Option<Answer>) -> Option<()> {
    let (table, cast) = (play.table(), &attempt.cast);
    let (casting, modifiers) = course::casting(&table, cast)?;
    if casting.value == 0 {
        let rule = RuleId::new("CURSE-CANTRIP");
        course::announce(play, cast, false, &rule)?;
        let wizard = play.unit(cast.wizard)?;
        focus(play, &wizard, attempt, casting, rule);
        return Some(());
    }
    let Some(answer) = answer else {
        let efforts = Curse.efforts(&table, cast);
        course::ask_effort(play, &attempt, super::VARIABLE, efforts);
        return Some(());
    };
    let throw = course::announce(play, cast, false, &ROLL)?.adding(&modifiers);
    let dice = throw_dice(play, throw, answer.gambit()?.dice()?, casting.value.into()).dice;
    let rolled = Rolled { attempt, casting, dice };
    match circle::around(&play.table(), &rolled.attempt.cast) {
        Some(_) => play.then(Step::Mend(Box::new(rolled))),
        None => rolled.stand(play)?,
    }
    Some(())
}

impl Rolled {
    /// The dice are final, and a god who is angered by them strikes at once.
    pub(super) fn stand(self, play: &mut Play) -> Option<()> {
        let wizard = play.unit(self.attempt.cast.wizard)?;
        let sequel = wrath(play, &wizard, &self.dice);
        play.then(Step::Judge(Box::new(self), sequel));
        Some(())
    }

    pub(super) fn judge(self, play: &mut Play, sequel: SpellFate) -> Option<()> {
        let (Self { attempt, casting, dice }, turn) = (self, play.status().clock.turn);
        let wizard = play.unit(attempt.cast.wizard)?;
        let total = dice.iter().copied().map(i16::from).sum::<i16>() + casting.bonus;
        let casting = casting.with_roll(dice.len(), total);
        match sequel {
            _ if total < casting.value.into() => {
                course::conclude(play, attempt, casting, (CastOutcome::Failed, MISCAST));
                keep_sane(play, &wizard, casting.tier);
            }
            SpellFate::Waits if attempt.against.is_none() => {
                let held = Held { cast: attempt.cast, casting, turn, sighted: true };
                play.hold(DEVOTION, wizard.id, Some(held));
            }
            SpellFate::Fails | SpellFate::Waits => {
                let rule = RuleId::new("CURSE-DIVINE");
                course::conclude(play, attempt, casting, (CastOutcome::Failed, rule));
            }
            _ => focus(play, &wizard, attempt, casting, RuleId::new("CURSE-EXECUTE")),
        }
        manifest(play, &wizard, &dice);
        Some(())
    }
}

fn wrath(play: &mut Play, wizard: &Unit, dice: &[u8]) -> SpellFate {
    let angered = play.table().caster(wizard.id).divine && !mishap_tables(dice, true).is_empty();
    if angered { mishap::befall(play, wizard, Mishaps::Wrath).spell } else { SpellFate::Unchanged }
}

/// Queues the Curse for each set of matching dice.
fn manifest(play: &mut Play, wizard: &Unit, dice: &[u8]) {
    if !play.table().caster(wizard.id).divine {
        for table in mishap_tables(dice, false) {
            play.then(course::Step::Mishap { wizard: wizard.id, table });
        }
    }
}

fn keep_sane(play: &mut Play, wizard: &Unit, tier: u8) {
    let harder = Modifier::new(1 - i16::from(tier), format!("Tier {tier}"), MISCAST);
    let nerve = play.table().own_nerve(wizard).with(Some(harder));
    if !nerve.test(play, wizard, MISCAST, Purpose::LeadershipTest).succeeded() {
        toll::madden(play, wizard, 1);
    }
}

pub fn is_disturbed(table: &Table, wizard: &Unit) -> bool {
    table.body(wizard).is_engaged() || table.count(wizard.id, Count::Disturbed) > 0
}

fn focus(play: &mut Play, wizard: &Unit, attempt: Attempt, casting: Casting, rule: RuleId) {
    let (table, nerve) = (play.table(), play.table().own_nerve(wizard));
    let holds = !is_disturbed(&table, wizard)
        || nerve.test(play, wizard, CONCENTRATE, Purpose::Concentration).succeeded();
    course::conclude(
        play,
        attempt,
        casting,
        (holds.into(), if holds { rule } else { CONCENTRATE }),
    );
    if !holds {
        mishap::stop(play, wizard, CONCENTRATE, "Concentration lost");
    }
}

/// The spell that a god delayed goes on from its second step.
pub(super) fn resume(play: &mut Play, id: Id) -> Option<()> {
    let (wizard, table) = (play.unit(id)?, play.table());
    let Held { cast, casting, .. } = table.held(id)?.clone();
    if !held::can_go_on(&table, &cast) || held::check_target(&table, &cast).is_err() {
        held::lose(play, DEVOTION, id, "can no longer be cast");
        return None;
    }
    let play = &mut *play.begin(cast.action());
    play.hold(DEVOTION, id, None);
    course::announce(play, &cast, false, &DEVOTION)?;
    focus(play, &wizard, Attempt { cast, against: None, player: wizard.player }, casting, DEVOTION);
    Some(())
}

pub(super) fn dispel(
    play: &mut Play,
    threat: &Threat,
    id: Id,
    answer: Option<Answer>,
) -> Option<()> {
    let (wizard, table) = (&play.unit(id)?, play.table());
    let Some(answer) = answer else {
        let dice = super::dice(&table, wizard, &threat.formula());
        opposition::ask_for_dice(play, threat, (wizard.side, Some(id)), super::VARIABLE, dice);
        return Some(());
    };
    let throw = opposition::dispelling(&table, threat, (wizard.side, Some(id)), DISPEL);
    let (throw, dice) = (throw.adding(&modifiers(&table, wizard, None)), answer.gambit()?.dice()?);
    play.note_effort(wizard.id, |efforts| efforts.dispelled = true);
    let roll = throw_dice(play, throw, dice, threat.casting.thrown.total + 1);
    if wrath(play, wizard, &roll.dice) == SpellFate::Unchanged && roll.succeeded() {
        opposition::foil(play, DISPEL, threat);
        if let Some(caster) = play.unit(threat.wizard).filter(|_| threat.in_play.is_none()) {
            mishap::stop(play, &caster, DISPEL, "Dispelled");
        }
    }
    manifest(play, wizard, &roll.dice);
    Some(())
}

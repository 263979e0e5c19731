//! The usual course of a spell: it is announced, rolled for, open to one answer from the enemy,
//! and released. Also the steps that any system may queue.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Occasion, Power,
    effects::{Origin, Reach},
    generation, lasting, miscast, mishap, opposition, picking, power,
    release::{self, Attempt, RolledCast},
    repertoire::Bound,
    repertoire::{check_attuned, check_lucid},
    scroll,
    targets::{Aiming, resistance},
};
use crate::{
    content::{
        AttackKind, Change, ChangeKind, Cue, Mishaps, Moment, Purpose, Range, RuleId, Spell,
        SpellKind,
    },
    probability::MOST_DICE,
    rules::{
        Aim, Answer, Ask, Attack, Cast, CastOutcome, Casting, Clash, Deed, Efforts, Formula,
        Gambit, Goal, Id, Modifier, Play, Reading, Roll, Table, Threat, Throw, Thrown, Topic, Unit,
        What, ability, agenda::Task, rule,
    },
};

/// More spells than a wizard attempts in a turn, which keeps their serial numbers apart.
const SPELLS_A_TURN: u16 = 64;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    Learn(Id),
    /// A D6 for each level gives a wizard their spells.
    Generate(Id),
    /// `repeats` are the slots that may be exchanged for any spell.
    Exchange {
        wizard: Id,
        repeats: Vec<u8>,
    },
    /// A spell may be traded for the signature.
    Sign {
        wizard: Id,
        /// The trades made so far.
        made: u8,
    },
    /// The wizard learns the spells that abilities give outright.
    Know(Id),
    Pick(picking::Step),
    /// Any of its spells may be exchanged for any other of its lore.
    Choose(Id),
    StartTurn,
    /// Abilities have had their say before the roll.
    Attempt(Box<Attempt>),
    /// They may have their say before a miscast.
    Blunder {
        wizard: Id,
        reach: Reach,
    },
    Oppose(Box<Threat>),
    /// The enemy's abilities have their chance, and then the spell is let go.
    Release(Box<RolledCast>),
    Unleash(Box<RolledCast>),
    Mishap {
        wizard: Id,
        table: Mishaps,
    },
    /// Wakes the wizard's effects that are older than the spell just resolved.
    AfterCasting {
        wizard: Id,
        newest: u16,
    },
    Transmogrify {
        reader: Id,
        cast: Cast,
        casting: Casting,
    },
    /// With no `result`, the table is rolled on.
    Miscast {
        wizard: Id,
        reach: Reach,
        result: Option<u8>,
    },
    /// Daemons have had too little room.
    Overflow(Box<Origin>),
    Suffer {
        origin: Box<Origin>,
        results: Vec<u8>,
    },
    /// What wizards have done this turn.
    Forget,
}

pub(in crate::rules) fn resolve(In((step, answer)): Task<Step>, mut play: Play) {
    let (system, play) = (play.magic(), &mut play);
    match step {
        Step::Learn(wizard) => system.learn(play, wizard),
        Step::StartTurn => system.start_turn(play),
        Step::Oppose(threat) => opposition::oppose(play, *threat, answer),
        Step::Release(rolled) => {
            rolled.alert(play);
            play.then(Step::Unleash(rolled));
        }
        Step::Unleash(rolled) => {
            lasting::mark(play, Moment::EndOfAttempt);
            rolled.release(play);
        }
        Step::Attempt(attempt) => {
            if play.unit(attempt.cast.wizard).is_some_and(|it| !it.conditions.fleeing) {
                system.attempt(play, *attempt);
            }
        }
        Step::Blunder { wizard, reach } => {
            ability::cue(play, Cue::Miscasting, wizard, None);
            play.then(Step::Miscast { wizard, reach, result: None });
        }
        Step::Mishap { wizard, table } => {
            if let Some(wizard) = play.unit(wizard) {
                mishap::befall(play, &wizard, table);
            }
        }
        Step::Generate(wizard) => generation::roll_spells(play, wizard),
        Step::Exchange { wizard, repeats } => generation::exchange(play, wizard, repeats, answer),
        Step::Choose(wizard) => {
            let known = play.wizard(wizard).map_or(0, |it| it.spells.len() as u8);
            play.then(Step::Exchange { wizard, repeats: (0..known).collect() });
        }
        Step::Sign { wizard, made } => generation::trade_for_signature(play, wizard, made, answer),
        Step::Pick(step) => _ = step.resolve(play, answer),
        Step::Know(wizard) => generation::add_known(play, wizard),
        Step::AfterCasting { wizard, newest } => release::after_casting(play, wizard, newest),
        Step::Transmogrify { reader, cast, casting } => {
            _ = scroll::transmogrify(play, reader, &cast, casting)
        }
        Step::Miscast { wizard, reach, result } => miscast::begin(play, wizard, reach, result),
        Step::Overflow(origin) => miscast::overflow(play, origin),
        Step::Suffer { origin, results } => miscast::pick(play, &origin, &results, answer),
        Step::Forget => {
            for id in play.table().wizards.iter().map(|wizard| wizard.id).collect::<Vec<_>>() {
                play.note_effort(id, |efforts| *efforts = Efforts::default());
            }
        }
    }
}

/// Its tier's, with whatever makes magic harder for its wizard.
pub fn casting_number(table: &Table, cast: &Cast) -> Option<u8> {
    let value = table.scenario.spell(&cast.spell)?.tier(cast.tier)?.value;
    let by = |it: &Change| if let Change::Harder(by) = it { Some(*by) } else { None };
    let harder = table.any_unit(cast.wizard).map(|it| table.values(it, ChangeKind::Harder, by));
    Some(harder.into_iter().flatten().fold(value, u8::saturating_add))
}

/// The terms on which a cast would be rolled now, and the modifiers that make up its bonus.
pub fn casting(table: &Table, cast: &Cast) -> Option<(Casting, Vec<Modifier>)> {
    let printed = casting_number(table, cast)?;
    let power = power(table, cast.wizard, &cast.spell);
    let power = power.unwrap_or(Power::Wizard(table.level(cast.wizard)));
    let (value, mut modifiers) = table.magic().terms(table, cast, power, printed);
    modifiers.retain(|modifier| modifier.value != 0);
    let earlier = table.wizard(cast.wizard)?.efforts.attempted.len() as u16;
    let serial = table.status.clock.turn.wrapping_mul(SPELLS_A_TURN).wrapping_add(earlier);
    let casting = Casting {
        tier: cast.tier,
        aspect: cast.aspect,
        value,
        bonus: Modifier::sum(&modifiers),
        bound: matches!(power, Power::Bound(_)),
        thrown: Thrown { serial, ..Thrown::default() },
        growth: 0,
    };
    Some((casting, modifiers))
}

impl Casting {
    pub(super) fn with_roll(self, dice: usize, total: i16) -> Self {
        Self { thrown: Thrown { dice: dice as u8, total, ..self.thrown }, ..self }
    }
}

/// The Magic Resistance of an enemy target, as a penalty.
pub(super) fn resisted(table: &Table, cast: &Cast) -> Modifier {
    let counters =
        table.scenario.spell(&cast.spell).is_some_and(|it| it.kind == SpellKind::Counterspell);
    let pair = table.unit(cast.wizard).zip(cast.aim.unit().and_then(|id| table.unit(id)));
    let enemy = pair.filter(|(wizard, target)| target.is_enemy_of(wizard) && !counters);
    let by = enemy.map_or(0, |(_, target)| -i16::from(resistance(table, target)));
    Modifier::new(by, "Magic Resistance", rule::SR_MAGIC_RESIST)
}

/// What abilities, items and mishaps add to a wizard's casting, of one spell or of any.
pub(super) fn charms(table: &Table, wizard: Id, cast: Option<&Cast>) -> Vec<Modifier> {
    let Some(wizard) = table.unit(wizard) else { return Vec::new() };
    let casting = |change: &Change| if let Change::Casting(by) = change { Some(*by) } else { None };
    let Some(cast) = cast else { return table.modifiers(wizard, ChangeKind::Casting, casting) };
    let spell = table.scenario.spell(&cast.spell).map(|spell| spell.kind);
    let target = cast.aim.unit().and_then(|id| table.unit(id)).unwrap_or(wizard);
    let clash = Clash::attack(wizard, target, Attack { spell, ..Attack::new(AttackKind::Spell) });
    let mut charms = table.during(&clash).modifiers(wizard, ChangeKind::Casting, casting);
    if spell == Some(SpellKind::Counterspell) {
        charms.extend(dispel_charms(table, wizard.id));
    }
    charms
}

/// What abilities and items add to a wizard's rolls to dispel or to counter.
pub(super) fn dispel_charms(table: &Table, wizard: Id) -> Vec<Modifier> {
    let by = |change: &Change| if let Change::Dispelling(by) = change { Some(*by) } else { None };
    table.unit(wizard).map_or(Vec::new(), |it| table.modifiers(it, ChangeKind::Dispelling, by))
}

pub(super) fn bound_modifiers(
    table: &Table,
    cast: &Cast,
    power: Option<u8>,
    rule: RuleId,
) -> Vec<Modifier> {
    vec![Modifier::new(power.unwrap_or(0), "Power Level", rule), resisted(table, cast)]
}

pub(super) fn spell_name(table: &Table, spell: &RuleId) -> String {
    table.scenario.spell(spell).map_or("a spell", |spell| &spell.name).to_owned()
}

/// A spell and its target, in words.
pub fn title(table: &Table, spell: &RuleId, wizard: Id, aim: &Aim) -> String {
    let counters = table.scenario.spell(spell).is_some_and(|it| it.kind == SpellKind::Counterspell);
    let target = aim.unit().filter(|&target| target != wizard && !counters);
    let on = target.map(|target| format!(" on {}", table.name(target)));
    spell_name(table, spell) + &on.unwrap_or_default()
}

/// Notes that a spell has been attempted from an item or an ability, if it has.
pub(super) fn spend_binding(play: &mut Play, wizard: &Unit, spell: &Spell, bound: bool) {
    play.note(wizard.id, |deeds| deeds.phase.cast_bound |= bound);
    let scenario = play.scenario();
    let mut held = wizard.profile.changes().into_iter().filter_map(|it| Bound::of(&scenario, it));
    if bound && held.any(|it| it.spell.id == spell.id && it.uses.is_some()) {
        play.emit(rule::WIND_BOUND, What::Spent { unit: wizard.id, name: spell.name.clone() });
    }
}

/// Notes the attempt and tells of it. Returns the throw for it, with no modifiers yet.
pub(super) fn announce(play: &mut Play, cast: &Cast, bound: bool, rule: &RuleId) -> Option<Throw> {
    let (scenario, wizard) = (play.scenario(), play.unit(cast.wizard)?);
    let spell = scenario.spell(&cast.spell)?;
    let value = spell.tier(cast.tier)?.value;
    play.note_effort(wizard.id, |efforts| {
        efforts.attempted.push(spell.id.clone());
        efforts.last_value = value;
    });
    spend_binding(play, &wizard, spell, bound);
    if let Some(target) = cast.aim.unit().filter(|_| spell.kind == SpellKind::Conveyance) {
        play.note(target, |deeds| deeds.mark(Deed::Conveyed));
    }
    let counters = spell.kind == SpellKind::Counterspell;
    play.emit(
        if counters { rule::WIND_COUNTER } else { rule.clone() },
        What::CastDeclared(cast.clone()),
    );
    lasting::end_for_recasting(play, cast);
    Some(Throw::by(&wizard, rule.clone(), Purpose::Casting).basis(&spell.name))
}

/// Tells how the attempt came out, and queues the enemy's answer and the spell's effects.
pub(super) fn conclude(
    play: &mut Play,
    attempt: Attempt,
    casting: Casting,
    (outcome, rule): (CastOutcome, RuleId),
) {
    let Cast { wizard, spell, aim, .. } = attempt.cast.clone();
    play.emit(rule, What::CastDecided { wizard, spell: spell.clone(), outcome });
    if outcome == CastOutcome::Cast && attempt.against.is_none() {
        play.then(Step::Oppose(Box::new(Threat { wizard, spell, aim, casting, in_play: None })));
    }
    let newest = play.status().next_id;
    let spare = casting.spare(casting.thrown.total).max(casting.growth);
    play.then(Step::Release(Box::new(RolledCast { attempt, casting, outcome, spare, newest })));
}

impl Casting {
    pub(super) fn spare(self, total: i16) -> u8 {
        u8::try_from(total - i16::from(self.value)).unwrap_or(0)
    }
}

impl From<bool> for CastOutcome {
    fn from(succeeds: bool) -> Self {
        if succeeds { Self::Cast } else { Self::Failed }
    }
}

pub(super) fn reaches_on_two_dice(play: &mut Play, throw: Throw, casting: Casting) -> Roll {
    let value = casting.value.into();
    throw.test(play, (2, Reading::Sum), Goal::AtLeast(value), |roll| roll.score >= value)
}

/// A bound spell rolls 2D6, on which doubles mean nothing. Returns any other attempt untouched.
pub(super) fn unless_bound(play: &mut Play, attempt: Attempt, rule: RuleId) -> Option<Attempt> {
    let (casting, modifiers) = casting(&play.table(), &attempt.cast)?;
    if !casting.bound {
        return Some(attempt);
    }
    let throw = announce(play, &attempt.cast, true, &rule)?;
    let roll = reaches_on_two_dice(play, throw.adding(&modifiers), casting);
    conclude(play, attempt, casting.with_roll(2, roll.score), (roll.succeeded().into(), rule));
    None
}

/// Has the player pick one of the `efforts` for an attempt.
pub(super) fn ask_effort(play: &mut Play, attempt: &Attempt, rule: RuleId, efforts: Vec<Gambit>) {
    let (table, cast) = (play.table(), &attempt.cast);
    let (topic, how) = match efforts.first() {
        Some(Gambit::Boost { .. }) => (Topic::Boost, "With what help?"),
        _ => (Topic::Dice, "With how many dice?"),
    };
    let title = title(&table, &cast.spell, cast.wizard, &cast.aim);
    let question = format!("{} attempts {title}. {how}", table.name(cast.wizard));
    let options = efforts.into_iter().map(Answer::from).collect();
    let ask = Ask::Choose { topic, about: Some(cast.wizard), options };
    play.ask(attempt.player, rule, question, ask);
}

pub(super) fn throws(cast: &Cast, casting: Casting, dice: impl Iterator<Item = u8>) -> Vec<Gambit> {
    let dice = dice.take_while(|&dice| dice <= MOST_DICE);
    dice.map(|dice| Gambit::Throw { cast: cast.clone(), casting, dice }).collect()
}

/// Whether a wizard is in a state to work any magic.
pub(super) fn is_lucid(table: &Table, wizard: &Unit) -> bool {
    check_attuned(table, wizard.id).is_ok() && check_lucid(table, wizard).is_ok()
}

/// Some of the spells that a wizard could cast out of their turn, each at the highest tier
/// `allowed`. If they are `wild`, friends count as enemies too.
pub(super) fn loose_casts(
    table: &Table,
    wizard: &Unit,
    wild: bool,
    allowed: impl Fn(&Spell, u8) -> bool,
) -> Vec<Gambit> {
    let known = table.wizard(wizard.id).into_iter().flat_map(|wizard| &wizard.spells);
    let spells = known.filter_map(|spell| table.scenario.spell(spell));
    let each = spells.filter(|spell| spell.kind != SpellKind::Conveyance).filter_map(|spell| {
        let occasion = Occasion::of(spell.kind, None)?;
        let tier = (1..=3).rfind(|&tier| allowed(spell, tier))?;
        let formula = Formula { spell: spell.id.clone(), tier, aspect: 0 };
        let aiming = Aiming { wild, ..Aiming::new(table, wizard.id, &formula)? };
        let close = matches!(aiming.tier.range, Range::Caster | Range::Combat);
        (close || !table.body(wizard).is_engaged()).then_some(())?;
        let most = if aiming.takes_a_unit() { usize::MAX } else { 1 };
        Some(aiming.aims(occasion).take(most).map(move |aim| formula.cast(wizard.id, aim)))
    });
    each.flatten().map(Gambit::Loose).collect()
}

/// Whether a wizard, or their unit, has moved in this turn.
pub(super) fn has_moved(table: &Table, wizard: &Unit) -> bool {
    let deeds = [Deed::Moved, Deed::Fled, Deed::Pursued, Deed::FollowedUp];
    [wizard, table.body(wizard)].iter().any(|unit| deeds.iter().any(|&deed| unit.deeds.has(deed)))
}

impl Casting {
    /// Of 2D6 on which a double 1 is a mishap and a double 6 irresistible, unless it is bound.
    pub fn outcome(self, dice: &[u8]) -> CastOutcome {
        match Reading::Sum.read(dice) {
            2 if !self.bound => CastOutcome::Mishap,
            12 if !self.bound => CastOutcome::IrresistibleForce,
            total if total + self.bonus >= self.value.into() => CastOutcome::Cast,
            _ => CastOutcome::Failed,
        }
    }
}

impl CastOutcome {
    pub fn succeeds(self) -> bool {
        matches!(self, Self::Cast | Self::IrresistibleForce)
    }
}

//! The enemy's one answer to a spell, in its usual course.

use std::ops::RangeInclusive;

use super::{
    Occasion, casts, counterspell,
    course::{Step, spell_name, title},
    effects::Origin,
    gambit::or_decline,
    lasting,
    release::Attempt,
    scroll,
};
use crate::{
    content::{Purpose, RuleId, Side, Until},
    rules::{
        Action, ActionKind, Aim, Answer, Ask, Casting, Gambit, Id, Play, Table, Threat, Throw,
        Topic, What, rule,
    },
};

pub(super) fn oppose(play: &mut Play, threat: Threat, answer: Option<Answer>) {
    let (table, system) = (play.table(), play.magic());
    let caster = table.unit(threat.wizard).filter(|_| counterspell::is_live(&table, &threat));
    let Some(side) = caster.map(|caster| table.status.opponent(caster.side)) else { return };
    match answer.as_ref().map(Answer::gambit) {
        None => {
            let title = title(&table, &threat.spell, threat.wizard, &threat.aim);
            let question = match threat.in_play {
                Some(_) => format!("{title} remains in play. Dispel it?"),
                None => format!("{} has cast {title}. Stop it?", table.name(threat.wizard)),
            };
            let options = or_decline(answers_to(&table, &threat, side));
            let ask = Ask::Choose { topic: Topic::Dispel, about: Some(threat.wizard), options };
            play.ask(side, rule::MAGIC_ANSWER, question, ask);
        }
        Some(Some(&Gambit::Dispel { by, .. })) => {
            let play = &mut *play.begin(
                Action::new(ActionKind::Dispel, rule::MAGIC_ANSWER).by(by).on(threat.wizard),
            );
            system.dispel(play, threat, side, by);
        }
        Some(Some(Gambit::Counter { cast, .. })) => {
            let attempt = Attempt { cast: cast.clone(), against: Some(threat), player: side };
            attempt.make(play);
        }
        Some(Some(&Gambit::Scroll { reader, .. })) => scroll::read(play, reader, &threat),
        Some(_) => {}
    }
}

fn answers_to(table: &Table, threat: &Threat, side: Side) -> Vec<Gambit> {
    let dispellers = table.magic().dispellers(table, threat, side).into_iter();
    let mut gambits: Vec<_> =
        dispellers.map(|by| Gambit::Dispel { threat: threat.clone(), by, dice: None }).collect();
    let bearers = table.ids(|unit| unit.side == side && table.wizard(unit.id).is_some());
    for id in bearers.into_iter().filter(|_| threat.in_play.is_none()) {
        let counters = casts(table, id, Occasion::Counter(threat));
        gambits.extend(counters.map(|cast| Gambit::Counter { threat: threat.clone(), cast }));
        if scroll::check_scroll(table, id, threat).is_ok() {
            gambits.push(Gambit::Scroll { threat: threat.clone(), reader: id });
        }
    }
    gambits
}

/// Queues an answer to each spell that these sides have in play. A dispel is measured against the
/// total that `to_beat` gives.
pub(super) fn contest(play: &mut Play, sides: &[Side], to_beat: impl Fn(Casting) -> i16) {
    let table = play.table();
    let remaining = table.lastings.iter().filter(|it| it.until == Until::RemainsInPlay);
    let threats = remaining.filter(|it| sides.contains(&it.source.side)).filter_map(|lasting| {
        let (source, casting) = (&lasting.source, lasting.source.casting?);
        let bearer = Aim::Unit(lasting.units().first().copied().unwrap_or(source.wizard));
        Some(Threat {
            wizard: source.wizard,
            spell: source.rule.clone(),
            aim: table.template(lasting.id).map_or(bearer, |it| Aim::Template(it.form.clone())),
            casting: casting.with_roll(casting.thrown.dice.into(), to_beat(casting)),
            in_play: Some(lasting.id),
        })
    });
    for threat in threats.collect::<Vec<_>>() {
        play.begin(threat.contest()).then(Step::Oppose(Box::new(threat)));
    }
}

impl Threat {
    /// The action in which a spell in play may be answered.
    pub(super) fn contest(&self) -> Action {
        Action::new(ActionKind::Contest, self.spell.clone()).by(self.wizard)
    }
}

pub(super) fn ask_for_dice(
    play: &mut Play,
    threat: &Threat,
    (side, by): (Side, Option<Id>),
    rule: RuleId,
    dice: RangeInclusive<u8>,
) {
    let (name, total) = (spell_name(&play.table(), &threat.spell), threat.casting.thrown.total);
    let question = format!("{name} stands at {total}. Dispel it with how many dice?");
    let gambit = |dice| Gambit::Dispel { threat: threat.clone(), by, dice: Some(dice) };
    let options = dice.map(gambit).map(Answer::from).collect();
    play.ask(side, rule, question, Ask::Choose { topic: Topic::Dice, about: by, options });
}

/// The throw for a dispel.
pub(super) fn dispelling(
    table: &Table,
    threat: &Threat,
    (side, by): (Side, Option<Id>),
    rule: RuleId,
) -> Throw {
    let throw = match by.and_then(|id| table.unit(id)) {
        Some(wizard) => Throw::by(wizard, rule, Purpose::Dispelling),
        None => Throw::new(rule, Purpose::Dispelling, side),
    };
    throw.basis(format!("{} at {}", spell_name(table, &threat.spell), threat.casting.thrown.total))
}

/// The spell comes to nothing, or ends if it was in play.
pub(super) fn foil(play: &mut Play, rule: RuleId, threat: &Threat) {
    play.emit(rule.clone(), What::Countered { wizard: threat.wizard, spell: threat.spell.clone() });
    match threat.in_play {
        Some(effect) => lasting::end(play, rule, effect),
        None => play.note_effort(threat.wizard, |efforts| efforts.foiled = true),
    }
}

/// An ability stops the spell that its target is casting.
pub(super) fn foil_last(play: &mut Play, origin: &Origin) -> Option<()> {
    let wizard = play.wizard(origin.aim.as_ref()?.unit()?)?;
    let spell = wizard.efforts.attempted.last().cloned().filter(|_| !wizard.efforts.foiled)?;
    play.emit(origin.rule(), What::Countered { wizard: wizard.id, spell });
    play.note_effort(wizard.id, |efforts| efforts.foiled = true);
    Some(())
}

//! What mishaps take from a caster: harm, sanity, Toughness and time. Magic Rating shares them.

use crate::{
    content::{Change, Effect, Handful, Moment, Purpose, Singular, Special, Stat, Until},
    rules::{
        Bearers, Count, Id, Play, Unit,
        damage::{lose_wounds, remove_as_casualty},
        magic::{effects::Origin, lasting, mishap},
    },
};

const HARM_PER_WOUND: u8 = 5;
const INSANITY_PER_POINT: u8 = 3;
const STUPID_FROM: u8 = 6;
const LAST_RUNE: u8 = 13;

/// CURSE-HARM. Returns the Wounds lost. What is counted is the harm that has not yet cost one.
pub fn harm(play: &mut Play, id: Id, harm: u8) -> u8 {
    let all = play.table().count(id, Count::Harm).saturating_add(harm);
    play.tell(Count::Harm.rule(), id, format!("takes {harm} harm"));
    play.set_count(id, Count::Harm, all % HARM_PER_WOUND);
    lose_wounds(play, id, (all / HARM_PER_WOUND).into(), Count::Harm.rule(), None) as u8
}

pub fn roll_harm(play: &mut Play, origin: &Origin, victim: &Unit, dice: Handful) -> Option<()> {
    let amount = origin.throw(Purpose::Harm).handful(play, dice);
    harm(play, victim.id, amount.clamp(0, 255) as u8);
    Some(())
}

/// CURSE-INSANITY.
pub(super) fn madden(play: &mut Play, wizard: &Unit, points: i16) {
    let insanity = play.add_count(wizard.id, Count::Insanity, points);
    let lost = (insanity / INSANITY_PER_POINT).min(10) as i8;
    let changes = [
        (lost > 0).then_some(Change::Add(Stat::Ld, -lost)),
        (insanity >= STUPID_FROM).then_some(Change::Grant(Special::Stupidity)),
    ];
    let text = "-1 Leadership for each 3 Insanity Points, and Stupidity from 6.";
    let cause = (Count::Insanity.rule(), "Insanity", text);
    mishap::burden(play, wizard, cause, changes.into_iter().flatten().collect());
}

pub fn roll_insanity(play: &mut Play, origin: &Origin, dice: Handful) -> Option<()> {
    let wizard = origin.wizard(play)?;
    let points = origin.throw(Purpose::Outcome).handful(play, dice);
    madden(play, &wizard, points);
    Some(())
}

pub fn rune(play: &mut Play, origin: &Origin) -> Option<()> {
    let wizard = origin.wizard(play)?;
    if play.add_count(wizard.id, Count::Runes, 1_u8) >= LAST_RUNE {
        remove_as_casualty(play, &wizard, origin.rule());
    }
    Some(())
}

pub fn void(play: &mut Play, origin: &Origin) -> Option<()> {
    let wizard = origin.wizard(play)?;
    match play.table().count(wizard.id, Count::FatePoints) {
        0 => remove_as_casualty(play, &wizard, origin.rule()),
        points => play.set_count(wizard.id, Count::FatePoints, points - 1),
    }
    Some(())
}

/// CURSE-CATA-11.
pub fn enfeeble(play: &mut Play, origin: &Origin, by: u8) -> Option<()> {
    let wizard = origin.wizard(play)?;
    let lost = by.min(play.table().stat(&wizard, Stat::T).saturating_sub(1)) as i8;
    let terms = (vec![Change::Add(Stat::T, -lost)], Until::EndOfGame);
    (lost > 0).then(|| lasting::begin(play, origin, Bearers::Units(vec![wizard.id]), terms))
}

pub fn for_turns(
    play: &mut Play,
    origin: &Origin,
    dice: Handful,
    mut changes: Vec<Change>,
) -> Option<()> {
    let wizard = origin.wizard(play).filter(|_| origin.parent.is_none())?;
    let turns = origin.throw(Purpose::Outcome).basis("Turns").handful(play, dice);
    changes.push(Change::On(Moment::EndOfOwnTurn, vec![Effect::Singular(Singular::CountDown)]));
    let effect = play.fresh_id();
    lasting::begin(play, origin, Bearers::Units(vec![wizard.id]), (changes, Until::EndOfGame));
    play.set_count(effect, Count::TurnsLeft, turns.clamp(0, 255) as u8);
    Some(())
}

pub fn count_down(play: &mut Play, origin: &Origin) -> Option<()> {
    let effect = origin.parent?;
    let is_over = play.add_count(effect, Count::TurnsLeft, -1_i16) == 0;
    is_over.then(|| lasting::end(play, origin.rule(), effect))
}

//! Rolling dice into a spell until it has its cost in mana (MIR-WEAVE, MIR-PARTIAL).

use super::{Miracles, PARTIAL, Rank, Step, WEAVE};
use crate::{
    content::{Effect, Purpose, RuleId, Singular},
    rules::{
        Answer, Ask, Cast, CastOutcome, Casting, Held, Id, Play, Reading, Refusal, Table, Throw,
        Topic, Unit, What,
        magic::{course, gambit::or_decline, held, release::Attempt, system::System},
    },
};

pub(super) fn begin(play: &mut Play, attempt: Attempt, answer: Option<Answer>) -> Option<()> {
    let table = play.table();
    let Some(answer) = answer else {
        let efforts = Miracles.efforts(&table, &attempt.cast);
        course::ask_effort(play, &attempt, WEAVE, efforts);
        return Some(());
    };
    let (casting, _) = course::casting(&table, &attempt.cast)?;
    let weave = Held { cast: attempt.cast, casting, turn: 0, sighted: false };
    roll(play, weave, answer.gambit()?.dice()?)
}

pub(super) fn resume(play: &mut Play, id: Id, answer: Option<Answer>) -> Option<()> {
    let table = play.table();
    let (wizard, weave) = (table.unit(id)?, table.held(id)?.clone());
    if let Some(answer) = answer {
        return roll(&mut play.begin(weave.cast.action()), weave, answer.gambit()?.dice()?);
    }
    held::can_go_on(&table, &weave.cast).then_some(())?;
    let (Cast { spell, aim, .. }, Casting { value, thrown, .. }) = (&weave.cast, weave.casting);
    let (title, mana) = (course::title(&table, spell, id, aim), thrown.total);
    let question = format!("{title} has {mana} of {value} mana. Weave on with how many dice?");
    let mut options =
        or_decline(course::throws(&weave.cast, weave.casting, 1..=table.pool(wizard.side)));
    options.rotate_left(1);
    let ask = Ask::Choose { topic: Topic::Dice, about: Some(id), options };
    play.ask(wizard.player, PARTIAL, question, ask);
    Some(())
}

/// Throws pool dice as Will tests, and returns how many pass. The caller queues the backlash.
pub(super) fn test_dice(
    play: &mut Play,
    wizard: &Unit,
    (rule, purpose): (RuleId, Purpose),
    dice: u8,
) -> Option<u8> {
    let Rank { will, skill, .. } = Rank::of(&play.table(), wizard.id)?;
    play.spend_dice(rule.clone(), wizard.side, dice);
    let basis = format!("Will {will}: each {will} or less counts. Skill contains {skill} failed");
    let throw = Throw::by(wizard, rule, purpose).basis(basis);
    Some(throw.roll(play, dice.into(), Reading::EachUpTo(will)).count() as u8)
}

fn roll(play: &mut Play, mut weave: Held, dice: u8) -> Option<()> {
    let wizard = play.unit(weave.cast.wizard)?;
    let (table, cast) = (play.table(), &weave.cast);
    let astray = held::check_target(&table, cast).and(Miracles.check_aim(&table, cast)).err();
    course::announce(play, cast, false, &WEAVE)?;
    let passed = test_dice(play, &wizard, (WEAVE, Purpose::Casting), dice)?;
    weave.casting.thrown.total += i16::from(passed);
    weave.turn = play.status().clock.turn;
    weave.sighted |= is_in_sight(&play.table(), &wizard, &weave.cast);
    match weave.casting.thrown.total {
        mana if mana >= weave.casting.value.into() => complete(play, &wizard, weave, astray),
        0 => fail(play, weave.cast, WEAVE),
        _ => play.hold(PARTIAL, wizard.id, Some(weave)),
    }
    play.then(Step::Backlash { wizard: wizard.id, failed: dice - passed });
    Some(())
}

/// Only Sleep of Ages asks for it, at some roll of the weaving.
fn is_in_sight(table: &Table, wizard: &Unit, cast: &Cast) -> bool {
    let tier = table.scenario.spell(&cast.spell).and_then(|spell| spell.tier(cast.tier));
    let needs_sight =
        tier.is_some_and(|it| it.effects.contains(&Effect::Singular(Singular::Sleep)));
    let target = cast.aim.unit().and_then(|id| table.unit(id));
    !needs_sight || target.is_some_and(|target| table.check_sees(wizard, target).is_ok())
}

fn fail(play: &mut Play, Cast { wizard, spell, .. }: Cast, rule: RuleId) {
    play.emit(rule, What::CastDecided { wizard, spell, outcome: CastOutcome::Failed });
}

fn complete(play: &mut Play, wizard: &Unit, weave: Held, astray: Option<Refusal>) {
    let Held { cast, casting, sighted, .. } = weave;
    let unseen = (!sighted).then_some("The target was never seen".into());
    let flaw = astray.map(|refusal| refusal.reason).or(unseen);
    play.hold(PARTIAL, wizard.id, None);
    if let Some(reason) = flaw {
        play.tell(PARTIAL, wizard.id, format!("the spell is wasted. {reason}"));
        return fail(play, cast, PARTIAL);
    }
    let attempt = Attempt { cast, against: None, player: wizard.player };
    course::conclude(play, attempt, casting, (CastOutcome::Cast, WEAVE));
}

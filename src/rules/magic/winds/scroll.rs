//! The Scroll of Transmogrification, which is read instead of a counterspell (SR-TRANSMOGRIFY).

use super::{check_attuned, check_lucid, counter::check_triggered};
use crate::{
    content::{Change, DiceExpr, Effect, ItemKind, Moment, Purpose, Row, Until, Whom, Wind},
    rules::{
        Goal, Id, Legal, Play, Reading, Source, Table, Threat, Throw, ensure,
        magic::effects::{self, Origin},
        rule,
    },
};

pub fn check_scroll(table: &Table, reader: Id, threat: &Threat) -> Legal {
    let (unit, _) = check_attuned(table, reader)?;
    let holds = table.items(unit).any(|item| item.kind == ItemKind::Scroll);
    ensure(holds && !unit.temper.used_scroll, rule::SR_TRANSMOGRIFY, "The wizard has no scroll")?;
    check_lucid(table, unit)?;
    ensure(!table.body(unit).is_engaged(), rule::WIND_WHO, "The wizard is in combat")?;
    let fresh = threat.in_play.is_none() && !threat.casting.bound;
    ensure(fresh, rule::SR_TRANSMOGRIFY, "It answers a spell that a wizard has just cast")?;
    let unread = table.wizard(threat.wizard).is_some_and(|it| it.efforts.hexed_by.is_none());
    ensure(unread, rule::SR_TRANSMOGRIFY, "A scroll has been read against this spell")?;
    check_triggered(table, unit, threat)
}

pub(in crate::rules) fn read(play: &mut Play, reader: Id, threat: &Threat) {
    for id in play.table().selves(reader) {
        play.note_temper(id, |temper| temper.used_scroll = true);
    }
    play.note_effort(threat.wizard, |efforts| efforts.hexed_by = Some(reader));
    play.tell(rule::SR_TRANSMOGRIFY, reader, "reads a Scroll of Transmogrification");
}

pub(super) fn transmogrify(play: &mut Play, id: Id, reader: Id) {
    let Some((victim, wizard)) = play.table().presence(id).cloned().zip(play.wizard(id)) else {
        return;
    };
    let Some(reader) = play.any_unit(reader) else { return };
    let level = i16::from(wizard.level);
    let roll = Throw::by(&reader, rule::SR_TRANSMOGRIFY, Purpose::Outcome)
        .basis(format!("Over level {level}, {} is a frog", victim.name))
        .test(play, (1, Reading::Sum), Goal::AtLeast(level + 1), |roll| roll.score > level);
    if !roll.succeeded() {
        return play.tell(rule::SR_TRANSMOGRIFY, victim.id, "shrugs off the scroll");
    }
    let source = Source {
        rule: rule::SR_TRANSMOGRIFY,
        name: "Transmogrification".to_owned(),
        text: "The wizard is a frog, until a 4+ is rolled as one of their turns starts.".to_owned(),
        wizard: victim.id,
        side: victim.side,
        wind: Wind::Ghur,
        casting: None,
    };
    effects::queue(play, &Origin::new(source, None), &[frog()]);
}

fn frog() -> Effect {
    let row = |on: [u8; 3], name: &str, effects| Row {
        on: on.into(),
        id: None,
        name: name.to_owned(),
        text: String::new(),
        effects,
    };
    let rows = vec![
        row([1, 2, 3], "Still a frog", Vec::new()),
        row([4, 5, 6], "A frog no more", vec![Effect::End]),
    ];
    let reverts =
        Change::On(Moment::StartOfOwnTurn, vec![Effect::Roll { dice: DiceExpr::d6(1), rows }]);
    Effect::Modify {
        on: Whom::Caster,
        changes: vec![Change::Frog, reverts],
        until: Until::EndOfGame,
    }
}

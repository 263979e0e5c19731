//! The Scroll of Transmogrification, which is read instead of a counterspell (SR-TRANSMOGRIFY).

use super::{
    counterspell::check_triggered,
    repertoire::{check_attuned, check_lucid},
};
use crate::{
    content::{
        Change, DiceExpr, Effect, ItemKind, Moment, Purpose, Row, RuleId, Until, Whom, Wind,
    },
    rules::{
        Action, ActionKind, Bearers, Cast, Casting, Condition, Count, Goal, Id, Legal, Play,
        Reading, Source, Table, Threat, Throw, Unit, ensure,
        magic::{
            effects::{self, Origin},
            lasting,
        },
        rule,
    },
};

pub fn check_scroll(table: &Table, reader: Id, threat: &Threat) -> Legal {
    let (unit, _) = check_attuned(table, reader)?;
    let holds = table.items(unit).any(|item| item.kind == ItemKind::Scroll);
    ensure(
        holds && !unit.conditions.used_scroll,
        rule::SR_TRANSMOGRIFY,
        "The wizard has no scroll",
    )?;
    check_lucid(table, unit)?;
    ensure(!table.body(unit).is_engaged(), rule::WIND_WHO, "The wizard is in combat")?;
    let fresh = threat.in_play.is_none();
    ensure(fresh, rule::SR_TRANSMOGRIFY, "It answers a spell that has just been cast")?;
    let unread = table.wizard(threat.wizard).is_some_and(|it| it.efforts.hexed_by.is_none());
    ensure(unread, rule::SR_TRANSMOGRIFY, "A scroll has been read against this spell")?;
    check_triggered(table, unit, threat)
}

pub(super) fn read(play: &mut Play, reader: Id, threat: &Threat) {
    let play = &mut *play
        .begin(Action::new(ActionKind::Scroll, rule::SR_TRANSMOGRIFY).by(reader).on(threat.wizard));
    for id in play.table().selves(reader) {
        play.set_condition(rule::SR_TRANSMOGRIFY, id, Condition::UsedScroll(true));
    }
    play.note_effort(threat.wizard, |efforts| efforts.hexed_by = Some(reader));
    play.tell(rule::SR_TRANSMOGRIFY, reader, "reads a Scroll of Transmogrification");
}

/// What a scroll would make a frog of.
pub struct Victim {
    pub name: String,
    /// The wizard's level or the item's Power Level, which a D6 must beat.
    pub level: u8,
    /// Which of the caster's items it is, if the spell was a bound one.
    pub item: Option<u8>,
}

impl Victim {
    pub fn of(table: &Table, caster: Id, spell: &RuleId, casting: Casting) -> Option<Self> {
        let unit = table.presence(caster)?;
        if !casting.bound {
            return Some(Self {
                name: unit.name.to_string(),
                level: table.level(caster),
                item: None,
            });
        }
        unit.profile.items.iter().zip(0..=u8::MAX).find_map(|(item, nth)| {
            let level = item.bound_spell().filter(|it| it.spell == *spell)?.power.unwrap_or(0);
            Some(Self { name: item.name.clone(), level, item: Some(nth) })
        })
    }
}

/// Whether the item that holds a bound spell is a frog.
pub(super) fn is_frog_item(table: &Table, bearer: &Unit, spell: &RuleId) -> bool {
    let bound = Casting { bound: true, ..Casting::default() };
    let item = Victim::of(table, bearer.id, spell, bound).and_then(|victim| victim.item);
    item.is_some_and(|nth| {
        let mut own = table.effects_on(bearer).filter(|it| it.source.wizard == bearer.id);
        own.any(|effect| table.count(effect.id, Count::Frog(nth)) > 0)
    })
}

pub(super) fn transmogrify(
    play: &mut Play,
    reader: Id,
    cast: &Cast,
    casting: Casting,
) -> Option<()> {
    let table = play.table();
    let (caster, reader) = (table.presence(cast.wizard)?.clone(), play.any_unit(reader)?);
    let Victim { name, level, item } = Victim::of(&table, cast.wizard, &cast.spell, casting)?;
    let level = i16::from(level);
    let roll = Throw::by(&reader, rule::SR_TRANSMOGRIFY, Purpose::Outcome)
        .basis(format!("Over level {level}, {name} is a frog"))
        .test(play, (1, Reading::Sum), Goal::AtLeast(level + 1), |roll| roll.score > level);
    if !roll.succeeded() {
        play.tell(rule::SR_TRANSMOGRIFY, caster.id, "shrugs off the scroll");
        return None;
    }
    let what = if item.is_some() { &name } else { "The wizard" };
    let source = Source {
        rule: rule::SR_TRANSMOGRIFY,
        name: "Transmogrification".to_owned(),
        text: format!("{what} is a frog, until a 4+ is rolled as one of their turns starts."),
        wizard: caster.id,
        side: caster.side,
        wind: Wind::Ghur,
        casting: None,
    };
    let (origin, until) = (Origin::new(source, None), Until::EndOfGame);
    if let Some(nth) = item {
        let effect = play.fresh_id();
        lasting::begin(play, &origin, Bearers::Units(vec![caster.id]), (vec![recovery()], until));
        play.set_count(effect, Count::Frog(nth), 1);
    } else {
        let changes = vec![Change::Frog, recovery()];
        effects::queue(play, &origin, &[Effect::Modify { on: Whom::Caster, changes, until }]);
    }
    Some(())
}

fn recovery() -> Change {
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
    Change::On(Moment::StartOfOwnTurn, vec![Effect::Roll { dice: DiceExpr::d6(1), rows }])
}

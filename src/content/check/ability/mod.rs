//! The limits on abilities, which keep them playable and their chains of triggers short.

#[cfg(test)]
mod tests;

use super::{MOST_INCHES, army::special, each, field_within, magic, name, text, within};
use crate::content::{
    Abilities, Ability, At, Borne, Change, Checked, Condition, Cue, Effect, Radius, Reroll, Scope,
    Stat, Trigger, all, require,
};

pub const MOST_ABILITIES: usize = 30;
const DEEPEST: u8 = 6;
const LONGEST_LIST: usize = 20;

pub fn abilities(abilities: &Abilities) -> Checked {
    within("the number of abilities", abilities.len(), 0..=500).via("abilities")?;
    let each = abilities.iter().map(|(key, it)| name(key).and(ability(it)).at_key("ability", key));
    all(each).via("abilities")
}

pub(super) fn borne(borne: &[Borne]) -> Checked {
    within("the number of `abilities`", borne.len(), 0..=MOST_ABILITIES).via("abilities")?;
    each("ability", borne, |borne| match borne {
        Borne::Named(key) => name(key),
        Borne::Written(written) => ability(written),
    })
    .via("abilities")
}

pub fn ability(ability: &Ability) -> Checked {
    let does = borne_changes(&ability.does);
    all([
        name(&ability.name).via("name"),
        text(&ability.text).via("text"),
        field_within("points", ability.points, 0..=500),
        require(!ability.does.is_empty(), "`does` is empty").and(does).via("does"),
    ])
}

pub(super) fn borne_changes(changes: &[Change]) -> Checked {
    each("change", changes, stands_alone).and(magic::change_list(changes))
}

/// Whether a change acts without a lasting effect of its own to hold it.
fn stands_alone(change: &Change) -> Checked {
    let name: &str = change.into();
    let is_a_loan = matches!(change, Change::Frog | Change::Borrowed { .. } | Change::Unbinds(_));
    require(!is_a_loan, format_args!("`{name}` cannot be used here"))?;
    super::idle::can_be_borne(change)
}

/// What `If`, `To`, `Once` and `Against` hold.
pub(super) fn qualified(outer: &Change) -> Checked {
    let inner = outer.inner();
    require(!inner.is_empty(), "it qualifies no changes")?;
    let any = |test: fn(&Change) -> bool| Change::any(inner, &test);
    require(
        !any(|it| matches!(it, Change::Add(Stat::W, _) | Change::Halve(Stat::W))),
        "Wounds cannot come and go with a condition or a scope",
    )?;
    let lends = !matches!(outer, Change::If(..));
    require(
        !(lends
            && any(|it| {
                it.is_a_bound_spell()
                    || it.spells_named().is_some()
                    || matches!(it, Change::Picks(_))
            })),
        "a spell cannot be lent",
    )?;
    require(!any(|it| it.note("").is_some()), "a reminder cannot be within another change")?;
    all(inner.iter().map(stands_alone))?;
    match outer {
        Change::If(given, _) => {
            require(!given.is_empty(), "an `If` needs a condition").and(conditions(given)).via(0)
        }
        Change::To(reach, _) => scope(*reach)
            .and(require(!any(|it| matches!(it, Change::To(..))), "a `To` cannot hold another")),
        Change::Once(_) | Change::Times(..) | Change::EachTurn(_) => require(
            inner.iter().all(|it| {
                matches!(it, Change::Reroll(roll, dice) if *dice == Reroll::Misses || roll.is_of_single_dice())
            }),
            "it holds only re-rolls of `Misses` or of single dice; a `When` with `uses` does the rest",
        ),
        _ => require(
            !any(|it| {
                matches!(
                    it,
                    Change::To(..)
                        | Change::Against(_)
                        | Change::When(_)
                        | Change::Once(_)
                        | Change::Times(..) | Change::EachTurn(_)
                )
            }),
            "`Against` cannot hold a `To`, a `When`, a `Once` or another `Against`",
        ),
    }
}

pub(super) fn scope(scope: Scope) -> Checked {
    let (Scope::Friends(radius) | Scope::Enemies(radius) | Scope::Everyone(radius)) = scope else {
        return Ok(());
    };
    match radius {
        Radius::Within(inches) | Radius::ModelWithin(inches) => {
            within("`Within`", inches, 0.5..=MOST_INCHES)
        }
        _ => Ok(()),
    }
}

fn conditions(conditions: &[Condition]) -> Checked {
    require(
        !conditions.iter().any(|it| matches!(it, Condition::Doubled | Condition::Spare(_))),
        "`Doubled` and `Spare` are for an `If` among effects",
    )?;
    within("the number of conditions", conditions.len(), 0..=LONGEST_LIST)?;
    each("condition", conditions, condition)
}

pub(super) fn condition(condition: &Condition) -> Checked {
    nested(condition, 0, false)
}

/// A condition is `crowded` if it is asked of many units.
fn nested(condition: &Condition, depth: u8, crowded: bool) -> Checked {
    require(depth < DEEPEST, format_args!("conditions can be nested at most {DEEPEST} deep"))?;
    let asks_many = matches!(
        condition,
        Condition::Near(..) | Condition::Most(_) | Condition::Fallen(_) | Condition::Waiting(_)
    );
    require(
        !(asks_many && crowded),
        "`Near`, `Most`, `Fallen` and `Waiting` cannot hold each other",
    )?;
    match condition {
        Condition::Any(list) | Condition::All(list) => {
            within("the number of conditions", list.len(), 1..=LONGEST_LIST)
        }
        Condition::Near(reach, _) => scope(*reach),
        Condition::Called(called) | Condition::Under(called) | Condition::Using(called) => {
            name(called)
        }
        Condition::Doubled | Condition::Spare(_) => {
            require(depth == 0, "`Doubled` or `Spare` stands alone, as the `when` of an `If`")
        }
        Condition::Has(rule) | Condition::With(rule) => special(*rule),
        Condition::By(_, inches) => within("`By`", *inches, 0.0..=MOST_INCHES),
        Condition::FoeWithin(inches) => within("`FoeWithin`", *inches, 0.5..=MOST_INCHES),
        _ => Ok(()),
    }?;
    all(condition.inner().iter().map(|it| nested(it, depth + 1, crowded || asks_many)))
}

/// All but its effects' own limits.
pub(super) fn trigger(trigger: &Trigger) -> Checked {
    let asks_of_a_foe = |it: &Condition| it.mentions(&|it| matches!(it, Condition::Foe(_)));
    let modes = each("mode", &trigger.choose, |mode| name(&mode.name).via("name"));
    all([
        conditions(&trigger.given).at_field("given"),
        require(
            trigger.at.has_a_foe() || !trigger.given.iter().any(asks_of_a_foe),
            format_args!("there is no `Foe` at `{:?}`; ask of a target in `who`", trigger.at),
        )
        .via("given"),
        conditions(&trigger.who).at_field("who"),
        trigger.on.map_or(Ok(()), |targets| scope(targets.scope())).via("on"),
        trigger.uses.map_or(Ok(()), |uses| field_within("uses", uses, 1..=20)),
        within("the number of modes", trigger.choose.len(), 0..=8).and(modes).via("choose"),
        require(trigger.lists().any(|list| !list.is_empty()), "it has no `then` and no `choose`"),
        ends(trigger),
        require(
            trigger.on.is_none() || !does(trigger, &|it| *it == Effect::Foil),
            "`Foil` falls on the wizard who is casting, so leave `on` out",
        )
        .via("on"),
    ])
}

/// Whether any of its effects, at any depth, passes a test.
fn does(trigger: &Trigger, test: &dyn Fn(&Effect) -> bool) -> bool {
    fn any(effects: &[Effect], test: &dyn Fn(&Effect) -> bool) -> bool {
        effects.iter().any(|it| test(it) || it.branches().into_iter().any(|list| any(list, test)))
    }
    trigger.lists().any(|list| any(list, test))
}

/// Hits that follow from hits would answer each other for ever, and so would moves.
fn ends(trigger: &Trigger) -> Checked {
    let moves = |it: &Effect| {
        use Effect::*;
        matches!(it, MoveAgain(_) | Push { .. } | Flow { .. } | GiveGround(_) | FallBack(_))
    };
    let wanders = trigger.at == Cue::Moving && trigger.uses.is_none() && does(trigger, &moves);
    require(!wanders, "its move would set off `Moving` again, without end; limit its `uses`")
        .via("at")?;
    let repeats = trigger.at.follows_hits()
        && trigger.at != Cue::Slain
        && trigger.uses.is_none()
        && !trigger.given.iter().any(Condition::needs_an_attack)
        && does(trigger, &|it| matches!(it, Effect::Hits { .. }));
    require(
        !repeats,
        format_args!(
            "its hits would set off `{:?}` again, without end; limit its `uses`, or add \
             `Attack(Blow)` or the like to `given`",
            trigger.at
        ),
    )
    .via("at")
}

/// Whether an effect can act for a bearer who may be no wizard.
pub(super) fn effect(effect: &Effect) -> Checked {
    use Effect::*;
    let suits = match effect {
        Hits { .. } | Wounds { .. } | Heal | Restore { .. } | Remove(_) => true,
        Test { .. } | Panic { .. } | Rally(_) | Modify { .. } | Cleanse { .. } => true,
        MoveAgain(_) | Push { .. } | Flow { .. } | Winds(_) | Tell(_) | Foil => true,
        Slay(_) | Bomb { .. } | Stumble(_) | GiveGround(_) | FallBack(_) => true,
        Retire | CallUp | Lift(..) | Unleash(_) => true,
        Raise { .. } | Disorder(_) | Halt(_) | Momentum(_) | Quell { .. } | ForEach(..) => true,
        Single(_) | Jam(_) | Unmake | Ray { .. } => true,
        Tests { .. } | Rouse(_) | For { .. } | Alter { .. } | Leap { .. } => true,
        Whirl(_) | Flame(_) | Conjure { .. } => false,
        Roll { .. } | Offer { .. } | If { .. } | Repeat(..) => true,
        Blast { .. } | Scorch(_) | Lightning { .. } | Doppelganger { .. } | Haunt(_) => false,
        Dismay | Place { .. } | Slide { .. } | Drift { .. } | Fly { .. } | Swoop { .. } => false,
        Scatter { .. } | Expel | Ascend | Crawl(_) | Square(_) | Mirror | Fade | End => false,
        RollOn(_) | Host { .. } | Summon(..) | Possess(_) | Enlighten | TradeStats => false,
        ByAspect(_) | Miscast | MiscastResult(_) | Dispel | Redirect(_) => false,
        Describe(_) | Singular(_) => false,
    };
    let name: &str = effect.into();
    require(suits, format_args!("`{name}` is for spells and miscasts, and not for a `When`"))
}

//! A unit's abilities in words, with what is at work now, and what other units lend it.

use bevy_egui::egui::{CollapsingHeader, Color32, Response, RichText, Sides, Ui};

use super::theme::{self, BAD, BRASS, FADED, GOOD, PARCHMENT, SMALL, icon};
use crate::{
    content::{
        Change, Condition, Item, Kinds, Part, Scope, sentences,
        words::{capitalised, count, listed},
    },
    report::equipment::is_played,
    rules::{Cause, Influence, Subject, Table, Unit},
};

/// An ability with more letters than this is folded away.
const LONGEST_OPEN: usize = 260;

/// How a change stands, from the least at work to the most.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum State {
    /// It has no meaning under this battle's system of magic.
    Moot,
    Spent,
    /// With the reason that it does not apply.
    Waiting(String),
    /// Only an attack or a foe can tell.
    Depends,
    /// A trigger, with its uses left if they are limited.
    Ready(Option<usize>),
    Active,
}

pub fn show(ui: &mut Ui, table: &Table, unit: &Unit) {
    for note in unit.reminders().filter(|it| table.status.uses(unit.id, &it.dismissal()) > 0) {
        ui.label(theme::faded(format!("{} No more reminders of {}", icon::BELL_SLASH, note.name)));
    }
    let abilities = unit.profile.abilities().map(|it| (Cause::Ability(it), &it.does[..]));
    let items = unit.profile.items.iter().filter(|item| needs_words(item));
    let items = items.map(|it| (Cause::Item(it), &it.changes[..]));
    let played = abilities.chain(items).filter(|(_, changes)| changes.iter().any(is_played));
    for (nth, (cause, changes)) in played.enumerate() {
        if nth == 0 {
            theme::section(ui, "Abilities");
        }
        borne(ui, table, unit, cause, changes);
    }
    lent(ui, table, unit);
}

/// Any other item is told by its own text, among the equipment.
fn needs_words(item: &Item) -> bool {
    let has_a_trigger = Change::any(&item.changes, &|it| matches!(it, Change::When(_)));
    has_a_trigger || (item.text.is_empty() && !item.changes.is_empty())
}

fn borne(ui: &mut Ui, table: &Table, unit: &Unit, cause: Cause, changes: &[Change]) {
    let is_idle = matches!(cause, Cause::Item(item) if table.items(unit).all(|it| it != item));
    let state = |change| match is_idle {
        true => State::Waiting("its bearer cannot use it".to_owned()),
        false => State::of(table, unit, cause.name(), change),
    };
    let changes = &worth_telling(table, unit, changes);
    let states: Vec<_> = changes.iter().map(state).collect();
    let counted = states.iter().find(|it| matches!(it, State::Spent | State::Ready(Some(_))));
    let summary = counted.or(states.iter().max()).unwrap_or(&State::Active);
    let name = RichText::new(cause.name()).size(SMALL + 0.5).color(BRASS);
    let is_spent = !states.is_empty() && states.iter().all(|it| *it == State::Spent);
    let name = heading(ui, if is_spent { name.strikethrough() } else { name }, summary);
    let name = theme::explained(name, &cause.rule());
    if let Cause::Ability(ability) = cause
        && !ability.text.is_empty()
    {
        name.on_hover_text(RichText::new(&ability.text).italics());
    }
    let told: Vec<_> = sentences(changes).into_iter().zip(&states).collect();
    let lines = |ui: &mut Ui| told.iter().for_each(|(sentence, state)| line(ui, sentence, state));
    if told.iter().map(|it| it.0.len()).sum::<usize>() > LONGEST_OPEN {
        let title = RichText::new("What it does").size(SMALL).color(FADED);
        CollapsingHeader::new(title).id_salt((unit.id.0, cause.name())).show_unindented(ui, lines);
    } else {
        lines(ui);
    }
    ui.add_space(2.0);
}

/// Each of its changes that the rules act on in this battle, once.
fn worth_telling(table: &Table, unit: &Unit, changes: &[Change]) -> Vec<Change> {
    // A wizard's spells are listed with its magic.
    let says_nothing = |it: &Change| {
        matches!(
            it,
            Change::Marked
                | Change::Teaches(..)
                | Change::Knows(..)
                | Change::Trades(_)
                | Change::Picks(_)
        ) && !table.is_moot(it)
    };
    let mut told: Vec<_> = changes.iter().flat_map(|it| table.pruned(unit, it)).collect();
    told.retain(|it| is_played(it) && !says_nothing(it));
    told.dedup();
    told
}

fn line(ui: &mut Ui, sentence: &str, state: &State) {
    let is_dim = matches!(state, State::Moot | State::Spent | State::Waiting(_));
    let moot = if *state == State::Moot { " This system of magic has no use for it." } else { "" };
    let text = RichText::new(format!("{} {sentence}{moot}", state.icon())).size(SMALL);
    let line = ui.label(text.color(if is_dim { FADED } else { PARCHMENT }));
    if let State::Waiting(why) = state {
        line.on_hover_text(format!("Not now: {why}"));
    }
}

fn heading(ui: &mut Ui, name: RichText, state: &State) -> Response {
    let (words, colour) = state.summary();
    let sides = Sides::new().shrink_left().truncate();
    let state = RichText::new(words).size(SMALL).color(colour);
    sides.show(ui, |ui| ui.label(name), |ui| ui.label(state)).0
}

fn lent(ui: &mut Ui, table: &Table, unit: &Unit) {
    let mut found = table.influences(unit, Kinds::ALL, |_| true);
    found.retain(|it| it.lender.is_some_and(|lender| lender != unit.id));
    let is_alike = |one: &Influence, other: &Influence| {
        (one.lender, one.cause.name()) == (other.lender, other.cause.name())
    };
    for (nth, loan) in found.chunk_by(is_alike).enumerate() {
        if nth == 0 {
            theme::section(ui, "From other units");
        }
        let Some(lender) = loan[0].lender.and_then(|id| table.any_unit(id)) else { continue };
        let name = format!("{}, from {}", loan[0].cause.name(), lender.name);
        let colour = if lender.is_enemy_of(unit) { BAD } else { GOOD };
        let name = ui.label(RichText::new(name).size(SMALL + 0.5).color(colour));
        theme::explained(name, &loan[0].cause.rule());
        let words: Vec<_> = loan.iter().map(|it| it.change.words()).collect();
        ui.label(RichText::new(capitalised(&listed(&words)) + ".").size(SMALL));
    }
}

impl State {
    fn of(table: &Table, unit: &Unit, name: &str, change: &Change) -> Self {
        let within = |inner: &[Change]| {
            inner.iter().map(|it| Self::of(table, unit, name, it)).max().unwrap_or(Self::Active)
        };
        let is_moot = |it: &Change| table.is_moot(it);
        match change {
            Change::To(..)
            | Change::Against(_)
            | Change::Once(_)
            | Change::Times(..)
            | Change::EachTurn(_)
                if Change::any(std::slice::from_ref(change), &is_moot) =>
            {
                Self::Moot
            }
            _ if is_moot(change) => Self::Moot,
            Change::When(trigger) => match table.uses_left(unit, name, trigger) {
                Some(0) => Self::Spent,
                left => Self::Ready(left),
            },
            Change::If(conditions, inner) => {
                let parts = [Part::Rider, Part::Champion, Part::Mount, Part::Crew];
                let subjects = parts.map(|part| Subject { part, ..table.subject(unit) });
                let given = subjects.into_iter().map(|of| Self::given(table, conditions, of));
                given.max().unwrap_or(Self::Active).min(within(inner))
            }
            Change::To(Scope::Unit, inner) => within(inner),
            Change::Against(_) => Self::Depends,
            _ => Self::Active,
        }
    }

    /// Of a foe that is not there, neither a condition nor its opposite holds (ABILITY-IF).
    fn given(table: &Table, conditions: &[Condition], of: Subject) -> Self {
        let fails = |it: &&Condition| table.holds(&Condition::Not(Box::new((*it).clone())), of);
        match conditions.iter().find(fails) {
            Some(unmet) => Self::Waiting(unmet.denial()),
            None if table.all_hold(conditions, of) => Self::Active,
            None => Self::Depends,
        }
    }

    fn icon(&self) -> &'static str {
        match self {
            Self::Moot | Self::Spent => icon::X,
            Self::Waiting(_) => icon::HOURGLASS,
            Self::Depends => icon::SWORD,
            Self::Ready(_) => icon::LIGHTNING,
            Self::Active => icon::CHECK,
        }
    }

    fn summary(&self) -> (String, Color32) {
        let (words, colour) = match self {
            Self::Moot => ("no effect", FADED),
            Self::Spent => ("spent", FADED),
            Self::Waiting(_) => ("waiting", FADED),
            Self::Depends => ("in an attack", FADED),
            Self::Ready(Some(left)) => return (format!("{} left", count(*left, "use")), GOOD),
            Self::Ready(None) => ("ready", PARCHMENT),
            Self::Active => ("active", GOOD),
        };
        (words.to_owned(), colour)
    }
}

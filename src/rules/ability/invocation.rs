//! Using an ability whose cue has come (ABILITY-USE).

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    content::{
        Change, Cue, Names, Note, RuleId, Scope, Targets, Trigger, Wind, words::capitalised,
    },
    rules::{
        Action, ActionKind, Aim, Answer, Id, Play, Source, Subject, Table, Topic, Unit, What,
        agenda::Task,
        magic::effects::{self, Origin},
        panic, rule,
    },
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    Invoke(Box<Chance>),
    Remind(Id, Note),
}

/// A trigger whose cue has come and whose conditions held.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chance {
    pub bearer: Id,
    pub name: String,
    pub rule: RuleId,
    pub trigger: Trigger,
    pub foe: Option<Id>,
    /// It came of a character's hits in a challenge, or of hits on it.
    pub duels: bool,
    /// Those that set it off.
    pub wounds: u16,
}

/// One way of using an ability.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Invocation {
    pub unit: Id,
    pub ability: String,
    pub at: Cue,
    pub targets: Vec<Id>,
    /// Which of its modes, if it has any.
    #[serde(default, skip_serializing_if = "crate::content::is_default")]
    pub mode: u8,
}

impl Invocation {
    /// What is on offer, for those who would price or explain it.
    pub fn trigger<'a>(&self, table: &'a Table) -> Option<&'a Trigger> {
        let triggers = table.triggers(table.any_unit(self.unit)?, self.at);
        let named = triggers.into_iter().find(|it| it.cause.name() == self.ability)?;
        if let Change::When(trigger) = named.change { Some(trigger) } else { None }
    }
}

impl Table<'_> {
    /// What a change of a unit's own comes to in this battle, for telling.
    pub fn pruned(&self, unit: &Unit, change: &Change) -> Vec<Change> {
        let anyones = &|name: &str| self.units.iter().any(|it| it.profile.is_called(name));
        Names { anyones, bearers: Some(&|name| unit.profile.is_called(name)) }.change(change)
    }

    pub fn trigger_words(&self, unit: &Unit, trigger: &Trigger) -> String {
        let pruned = self.pruned(unit, &Change::When(trigger.clone().into()));
        pruned.first().map_or_else(|| trigger.words(), Change::words)
    }

    /// Nothing if its uses are not limited. Mirror images share their wizard's.
    pub fn uses_left(&self, unit: &Unit, name: &str, trigger: &Trigger) -> Option<usize> {
        let used = self.status.uses(unit.image_of.unwrap_or(unit.id), name);
        trigger.uses.map(|uses| (usize::from(uses) * unit.copies(name)).saturating_sub(used))
    }
}

impl Unit {
    /// Each copy of an ability brings its own uses.
    pub fn copies(&self, name: &str) -> usize {
        self.profile.abilities().filter(|it| it.name == name).count().max(1)
    }
}

pub(in crate::rules) fn resolve(In(task): Task<Step>, mut play: Play) {
    match task {
        (Step::Invoke(chance), None) => chance.offer(&mut play),
        (Step::Invoke(chance), Some(Answer::Invoke(how))) => chance.invoke(&mut play, &how),
        (Step::Remind(id, note), None) => {
            let is_wanted = |_: &Unit| play.status().uses(id, &note.dismissal()) == 0;
            let Some(unit) = play.any_unit(id).filter(is_wanted) else { return };
            let question = format!("a reminder for {}: {}. {}", unit.name, note.name, note.text);
            play.propose(&unit, (Topic::Reminder, rule::ABILITY_REMINDER), question.trim(), false);
        }
        (Step::Remind(unit, note), Some(Answer::Agree)) => {
            play.emit(rule::ABILITY_REMINDER, What::Spent { unit, name: note.dismissal() })
        }
        (_, Some(_)) => {}
    }
}

impl Chance {
    /// Only its last act, and what its last blows set off, outlive a bearer, from where it fell.
    fn bearer(&self, table: &Table) -> Option<Unit> {
        let unit = table.any_unit(self.bearer)?;
        let is_stopped = |caster| table.wizard(caster).is_none_or(|it| it.efforts.foiled);
        let is_able = !(self.trigger.at == Cue::EnemyCasting && self.foe.is_none_or(is_stopped))
            && (unit.is_on_table()
                || matches!(
                    self.trigger.at,
                    Cue::Slain | Cue::Hitting | Cue::Wounding | Cue::Slaying
                ))
            && table.uses_left(unit, &self.name, &self.trigger) != Some(0);
        is_able.then(|| unit.with_models(unit.formation.models.max(1)))
    }

    /// Each set of targets that it could be used on.
    fn targets(&self, table: &Table, bearer: &Unit) -> Vec<Vec<Id>> {
        let suits =
            |it: &Unit| table.all_hold(&self.trigger.who, Subject::facing(it, Some(bearer)));
        let within = |scope: Scope| {
            // A character is a target apart from its unit only where the unit will not do.
            let apart = |it: &Unit| it.company.host.is_none() || !suits(table.body(it));
            table.ids(|it| {
                it.is_on_table() && suits(it) && apart(it) && table.reaches(bearer, scope, it)
            })
        };
        match self.trigger.on {
            Some(Targets::One(scope)) => within(scope).into_iter().map(|id| vec![id]).collect(),
            Some(Targets::Each(scope)) => {
                Vec::from_iter(Some(within(scope)).filter(|all| !all.is_empty()))
            }
            None => {
                let target = table.any_unit(self.foe.unwrap_or(self.bearer));
                Vec::from_iter(target.filter(|it| suits(it)).map(|it| vec![it.id]))
            }
        }
    }

    /// With one way to use it and no right to decline, the question answers itself.
    fn offer(&self, play: &mut Play) {
        let (table, trigger) = (play.table(), &self.trigger);
        let Some(bearer) = self.bearer(&table) else { return };
        let ways = self.targets(&table, &bearer).into_iter().flat_map(|targets| {
            (0..trigger.choose.len().max(1) as u8).map(move |mode| {
                let (ability, targets) = (self.name.clone(), targets.clone());
                Invocation { unit: self.bearer, ability, at: trigger.at, targets, mode }
            })
        });
        let mut options: Vec<_> = ways.map(|way| Answer::Invoke(Box::new(way))).collect();
        if trigger.offer && !options.is_empty() {
            // What can be used only so often is usually saved.
            options.insert(if trigger.uses.is_some() { 0 } else { options.len() }, Answer::Done);
        }
        let verb = if trigger.offer { "may use" } else { "uses" };
        let caster = self.foe.filter(|_| trigger.at == Cue::EnemyCasting);
        let spell =
            caster.and_then(|id| table.scenario.spell(table.wizard(id)?.efforts.attempted.last()?));
        let against = spell.map(|spell| format!(" against {}", spell.name)).unwrap_or_default();
        let question = format!("{} {verb} {}{against}", bearer.name, self.name);
        play.offer(&bearer, (Topic::Ability, self.rule.clone()), question, options);
    }

    fn invoke(&self, play: &mut Play, how: &Invocation) {
        let Some(bearer) = self.bearer(&play.table()) else { return };
        let target = if let [only] = how.targets[..] { Some(only) } else { None };
        let target = target.filter(|&id| id != bearer.id);
        let action = Action::new(ActionKind::Ability, self.rule.clone()).by(bearer.id).on(target);
        let play = &mut *play.begin(action);
        let name = match self.trigger.choose.get(usize::from(how.mode)) {
            Some(mode) => format!("{} ({})", self.name, mode.name),
            None => self.name.clone(),
        };
        let text = capitalised(&play.table().trigger_words(&bearer, &self.trigger)) + ".";
        let invoked =
            What::Invoked { unit: bearer.id, name: name.clone(), text: text.clone(), target };
        play.emit(self.rule.clone(), invoked);
        if self.trigger.uses.is_some() {
            let (unit, name) = (bearer.image_of.unwrap_or(bearer.id), self.name.clone());
            play.emit(self.rule.clone(), What::Spent { unit, name });
        }
        let (rule, wizard, side) = (rule::ABILITY_USE, bearer.id, bearer.side);
        let source = Source { rule, name, text, wizard, side, wind: Wind::Qhaysh, casting: None };
        let (player, newest, effects) =
            (bearer.player, play.fresh_id().0, self.trigger.effects(how.mode));
        panic::brace_for_magic(play);
        for &target in &how.targets {
            let origin = Origin::new(source.clone(), Some(Aim::Unit(target)));
            let origin = if self.duels { origin.at_the_champion(&play.table()) } else { origin };
            effects::queue(
                play,
                &Origin { player, newest, wounds: self.wounds, ..origin },
                &effects,
            );
        }
    }
}

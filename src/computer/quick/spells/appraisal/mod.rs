//! What a spell's effects are worth to their caster, in army points.
//!
//! No match here has a wildcard arm, so a new effect or change does not compile until it has a
//! price.

mod changes;
mod effects;
mod ground;
mod harm;
mod singular;
mod span;
mod specials;
mod stakes;

use changes::Scope;
use span::Span;

use crate::{
    content::{Effect, Requirement, Until, Whom},
    odds,
    rules::{
        Aim, Bearers, Cast, Count, Form, Id, Invocation, Lasting, Subject, Table, Threat, Unit,
        magic::Reach,
    },
};

/// What each round that is left adds to the worth of an ability's last use, in army points.
const A_LATER_CHANCE: f64 = 1.5;

/// Some effects in one wizard's hands, and where they have got to.
#[derive(Clone, Copy)]
pub(super) struct Appraisal<'a> {
    table: &'a Table<'a>,
    wizard: &'a Unit,
    reach: Reach,
    aspect: u8,
    target: Option<&'a Unit>,
    /// The template that is aimed, or that is acting.
    form: Option<&'a Form>,
    /// What a counterspell is cast against.
    threat: Option<&'a Threat>,
    /// The spell is at work already, so what it did as it began is past.
    in_play: bool,
    /// The effects come from the miscast table, whose rows may lead to each other.
    on_the_table: bool,
    /// They are an ability's, and `wizard` is its bearer.
    borne: bool,
    /// What the template does to those whom it crosses.
    crossed: &'a [Effect],
    /// The wounds or failed tests that are expected to set the effects off.
    caused: f64,
}

/// What a spell is worth to its caster if it works.
pub(super) fn value(table: &Table, cast: &Cast, threat: Option<&Threat>) -> f64 {
    let appraised = || {
        let spell = table.scenario.spell(&cast.spell)?;
        let (tier, plain) =
            (spell.tier(cast.tier)?, Appraisal::of(table, table.unit(cast.wizard)?));
        let (target, form) = match &cast.aim {
            Aim::Unit(id) => (Some(table.unit(*id)?), None),
            Aim::Template(form) => (None, Some(form)),
        };
        let (reach, aspect) = (Reach::of(spell, tier), cast.aspect);
        let spell = Appraisal { reach, aspect, target, form, threat, ..plain };
        match target.filter(|_| tier.needs.contains(&Requirement::Character)) {
            Some(unit) => {
                let suits = |it: &&Unit| {
                    it.profile.character && table.all_hold(&tier.who, Subject::facing(it, None))
                };
                table
                    .party(unit)
                    .filter(suits)
                    .map(|it| spell.at(it).all(&tier.effects))
                    .reduce(f64::max)
            }
            None => Some(spell.all(&tier.effects)),
        }
    };
    appraised().unwrap_or(0.0)
}

/// What using an ability is worth, less the worth of keeping one that can be used only so often.
pub fn invocation(table: &Table, how: &Invocation) -> Option<f64> {
    let (bearer, trigger) = (table.any_unit(how.unit)?, how.trigger(table)?);
    let (plain, effects) =
        (Appraisal { borne: true, ..Appraisal::of(table, bearer) }, trigger.effects(how.mode));
    let targets = how.targets.iter().filter_map(|&id| table.any_unit(id));
    let value: f64 = targets.map(|target| plain.at(target).all(&effects)).sum();
    let rounds_left = table.scenario.terms.rounds.saturating_sub(table.status.clock.round);
    let uses = table.uses_left(bearer, &how.ability, trigger).filter(|_| trigger.offer);
    let kept =
        uses.map_or(0.0, |uses| A_LATER_CHANCE * f64::from(rounds_left) / uses.max(1) as f64);
    Some(value - kept)
}

/// What a lasting effect has left to do for its caster's side.
pub(super) fn remaining(table: &Table, lasting: &Lasting) -> f64 {
    // A change is priced by the difference that it makes, so the table must be without it.
    let templates: Vec<_> =
        table.templates.iter().filter(|it| it.id != lasting.id).cloned().collect();
    let lastings: Vec<_> =
        table.lastings.iter().filter(|it| it.id != lasting.id).cloned().collect();
    let others = Table { templates: &templates, lastings: &lastings, ..*table };
    let Some(spell) = Appraisal::of_lasting(table, lasting.id) else { return 0.0 };
    let spell = Appraisal { table: &others, ..spell };
    let span = Span::of(table, spell.wizard.side, lasting.until);
    let units: Vec<_> = match &lasting.on {
        Bearers::Units(ids) => {
            let named = ids.iter().filter_map(|&id| table.unit(id));
            named.filter(|unit| unit.company.host.is_none_or(|host| !ids.contains(&host))).collect()
        }
        Bearers::Everyone | Bearers::Around(_) => {
            let bears = |unit: &&Unit| table.effects_on(unit).any(|it| it.id == lasting.id);
            table.bodies().filter(bears).collect()
        }
        Bearers::Ground => Vec::new(),
    };
    let images = units.first().filter(|_| table.count(lasting.id, Count::Images) > 0);
    let images = images.map_or(0.0, |unit| spell.mirrors(unit));
    match table.template(lasting.id) {
        Some(it) => spell.template((&it.form, it.going, it.veil), &lasting.changes, span),
        None => {
            let scope = Scope::on_units(spell, units.into_iter().map(|it| (1.0, it)), span);
            images + spell.changes(&lasting.changes, &scope)
        }
    }
}

/// What its caster would lose if a spell were stopped.
pub(super) fn threat_value(table: &Table, threat: &Threat) -> f64 {
    match threat.in_play.and_then(|id| table.lasting(id)) {
        Some(lasting) => remaining(table, lasting),
        None => value(table, &threat.formula().cast(threat.wizard, threat.aim.clone()), None),
    }
}

impl<'a> Appraisal<'a> {
    /// For effects that come from no spell, such as a miscast's.
    pub fn of(table: &'a Table<'a>, wizard: &'a Unit) -> Self {
        Self {
            table,
            wizard,
            reach: Reach::USUAL,
            aspect: 0,
            target: None,
            form: None,
            threat: None,
            in_play: false,
            on_the_table: false,
            borne: false,
            crossed: &[],
            caused: 1.5,
        }
    }

    /// For what a lasting effect does when it wakes.
    pub fn of_lasting(table: &'a Table<'a>, id: Id) -> Option<Self> {
        let source = &table.lasting(id)?.source;
        let wizard = table.presence(source.wizard).or(table.any_unit(source.wizard))?;
        Some(Self {
            aspect: source.casting.map_or(0, |casting| casting.aspect),
            form: table.template(id).map(|template| &template.form),
            in_play: true,
            ..Self::of(table, wizard)
        })
    }

    pub fn at(self, target: &'a Unit) -> Self {
        Self { target: Some(target), ..self }
    }

    pub fn all(self, effects: &[Effect]) -> f64 {
        effects.iter().map(|effect| self.effect(effect)).sum()
    }

    /// Harm to an enemy is a gain, and to a friend a loss.
    fn harm_sign(self, unit: &Unit) -> f64 {
        if unit.is_enemy_of(self.wizard) { 1.0 } else { -1.0 }
    }

    fn span(self, until: Until) -> Span {
        Span::of(self.table, self.wizard.side, until)
    }

    /// Those whom an effect may fall on, each with the chance that it does.
    fn subjects(self, whom: Whom) -> Vec<(f64, &'a Unit)> {
        let Self { table, wizard, reach, .. } = self;
        let sure = |unit| (1.0, unit);
        let within = |inches: f64| {
            let base = wizard.footprint();
            table.bodies().filter(move |unit| base.within(inches, &unit.footprint()))
        };
        let wizards = || {
            let all = table.wizards.iter().filter(|it| it.level > 0);
            all.filter_map(|it| table.unit(it.id))
        };
        let is_friend = |unit: &&Unit| !unit.is_enemy_of(wizard);
        match whom {
            Whom::TargetsUnit => Self { target: self.target.map(|it| self.table.body(it)), ..self }
                .subjects(Whom::Target),
            Whom::Target => Vec::from_iter(self.target.map(sure)),
            Whom::Caster => vec![sure(wizard)],
            Whom::CastersUnitOrNearest if wizard.is_lone() => {
                let friends = within(reach.longest).filter(is_friend);
                let others = friends.filter(|unit| unit.id != wizard.id);
                Vec::from_iter(Table::nearest(wizard, others).map(sure))
            }
            Whom::CastersUnit | Whom::CastersUnitOrNearest => vec![sure(table.body(wizard))],
            Whom::EveryWizard => wizards().map(sure).collect(),
            Whom::FriendlyWizards => wizards().filter(is_friend).map(sure).collect(),
            Whom::Within(dice) => {
                let roll = odds::Spread::of_roll(dice);
                let needs = |unit: &Unit| wizard.footprint().gap(&unit.footprint()).ceil() as usize;
                within(dice.span().1.into()).map(|it| (roll.at_least(needs(it)), it)).collect()
            }
            Whom::InRange => within(reach.range).map(sure).collect(),
            Whom::FriendsInRange => within(reach.range).filter(is_friend).map(sure).collect(),
            Whom::UnderTemplate => self.under_the_template(),
            Whom::Everyone => table.bodies().map(sure).collect(),
        }
    }

    fn over(self, whom: Whom, each: impl Fn(&'a Unit) -> f64) -> f64 {
        self.subjects(whom).into_iter().map(|(chance, unit)| chance * each(unit)).sum()
    }
}

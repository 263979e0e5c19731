//! Laying lasting effects on units and on the ground, and lifting them.

use super::{Origin, Work, lasting, limits::room_for_an_effect, then};
use crate::{
    content::{Change, Going, SpellKind, TemplateForm, Until, Veil, Whom},
    rules::{Aim, Bearers, Form, Id, Lasting, Play, Unit, magic::formulation::nearest_clear, rule},
};

pub(super) fn modify(
    play: &mut Play,
    origin: &Origin,
    on: Whom,
    terms: lasting::Terms,
) -> Option<()> {
    // A regiment's models cannot differ (ABILITY-SINGLE).
    let is_one_of_many = |it: Unit| origin.model_of(&it).is_some() && it.formation.models > 1;
    if on == Whom::Target && origin.target(play).is_some_and(is_one_of_many) {
        return None;
    }
    let bearers = match on {
        Whom::Everyone => Bearers::Everyone,
        Whom::InRange => Bearers::Around(origin.reach.range),
        _ => {
            let mut units = bearers(play, origin, on);
            units.retain(|&unit| stacks_on(play, origin, unit, &terms.0));
            (!units.is_empty()).then_some(Bearers::Units(units))?
        }
    };
    let estranges = |it: &Change| matches!(it, Change::Grant(special) if special.segregates());
    room_for_an_effect(play, origin)?;
    if let Bearers::Units(units) = &bearers
        && terms.0.iter().any(estranges)
    {
        for &unit in units {
            then(play, &origin.at(unit), Work::Segregate);
        }
    }
    lasting::begin(play, origin, bearers, terms);
    Some(())
}

fn bearers(play: &mut Play, origin: &Origin, on: Whom) -> Vec<Id> {
    let mut units: Vec<_> = origin.subjects(play, on).iter().map(|unit| unit.id).collect();
    match (on, origin.wizard(play)) {
        // It is on the wizard behind any mirror images, and so on all of them.
        (Whom::Caster, Some(wizard)) => units = vec![wizard.image_of.unwrap_or(wizard.id)],
        // The wizard keeps the effect on leaving the unit.
        (Whom::CastersUnit, Some(wizard)) if wizard.company.host.is_some() => units.push(wizard.id),
        _ => {}
    }
    units
}

/// WIND-STACK.
fn stacks_on(play: &mut Play, origin: &Origin, id: Id, changes: &[Change]) -> bool {
    let table = play.table();
    let is_repeat = |it: &Lasting| {
        it.source.is_like(&origin.source)
            && (it.changes == changes || !origin.source.is_an_ability())
            && it.since == table.status.clock.turn
            && it.parent.is_none()
            && it.id.0 < origin.newest
    };
    let repeated = table.unit(id).is_some_and(|unit| table.effects_on(unit).any(is_repeat));
    if repeated {
        play.tell(rule::WIND_STACK, id, format!("{} does not stack", origin.source.name));
    }
    !repeated
}

/// What a spell has done for the rest of the game is done, and cannot be ended.
pub(super) fn cleanse(play: &mut Play, origin: &Origin, on: Whom, kind: SpellKind) {
    let (units, table) = (origin.subjects(play, on), play.table());
    let members: Vec<_> = units.iter().flat_map(|unit| table.party(unit)).collect();
    let is_of_the_kind = |it: &&Lasting| {
        let spell = table.scenario.spell(&it.source.rule);
        // A hex that lies on its own wizard was not cast on the unit.
        let is_borne = kind == SpellKind::Hex && it.units() == [it.source.wizard];
        it.until != Until::EndOfGame && !is_borne && spell.is_some_and(|spell| spell.kind == kind)
    };
    let spells = members.iter().flat_map(|unit| table.effects_on(unit)).filter(is_of_the_kind);
    let spells: Vec<_> = spells.map(|spell| spell.id).collect();
    let freed: Vec<_> = members.iter().map(|member| member.id).collect();
    for spell in spells {
        lasting::lift_from(play, origin.rule(), spell, &freed);
    }
}

pub(super) fn quell(play: &mut Play, origin: &Origin, own: bool) {
    let spells = play.table().lastings.iter().filter(|it| it.until == Until::RemainsInPlay);
    let spells = spells.filter(|it| own || it.source.side != origin.source.side).map(|it| it.id);
    for spell in spells.collect::<Vec<_>>() {
        lasting::end(play, origin.rule(), spell);
    }
}

pub(super) fn lift(play: &mut Play, origin: &Origin, on: Whom, name: &str) {
    for unit in origin.subjects(play, on) {
        let (table, freed) = (play.table(), unit.party().collect::<Vec<_>>());
        let named = table.effects_on(&unit).filter(|it| it.source.is_called(name));
        for effect in named.map(|it| it.id).collect::<Vec<_>>() {
            lasting::lift_from(play, origin.rule(), effect, &freed);
        }
    }
}

pub(super) fn place(
    play: &mut Play,
    origin: &Origin,
    (form, going, veil): (TemplateForm, Going, Veil),
    terms: lasting::Terms,
) -> Option<()> {
    let form = match (form, &origin.aim) {
        (TemplateForm::AroundCaster(radius), _) => {
            Form::Disc { centre: origin.wizard(play)?.centre().into(), diameter: radius * 2.0 }
        }
        (TemplateForm::AroundTemplate(reach), _) => {
            let inner = origin.form(&play.table())?;
            Form::Disc { centre: inner.centre().into(), diameter: inner.length() + reach * 2.0 }
        }
        // It was aimed as the first of its tier's templates, which may be another size.
        (TemplateForm::Round(diameter), Some(Aim::Template(Form::Disc { centre, .. }))) => {
            Form::Disc { centre: *centre, diameter }
        }
        (_, Some(Aim::Template(form))) => form.clone(),
        _ => return None,
    };
    room_for_an_effect(play, origin)?;
    let form = if going == Going::Impassable { beside_units(play, origin, &form)? } else { form };
    lasting::place(play, origin, (form, going, veil), terms);
    Some(())
}

/// An earlier effect of the spell may have put a unit where its template was aimed.
fn beside_units(play: &mut Play, origin: &Origin, form: &Form) -> Option<Form> {
    let clear = nearest_clear(&play.table(), form);
    if clear.is_none() {
        play.tell(rule::WIND_EDGE_TEMPLATE, origin.source.wizard, "the spell has no room");
    }
    clear
}

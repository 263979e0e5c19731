//! The limits on a caster's circles (MIR-CIRCLES) and experience (RATE-BUDGET).

use super::{count_within, each, field_within, name, repeated, within};
use crate::content::{
    At, Caster, Checked, Discipline, Flaw, Kin, LESSER_LORE, LJOSALFAR, Lore, Lores, Muster,
    RuleId, Spell, Study, Terms, Wind, XP_PER_LEVEL, require, require_known,
};

pub(super) fn caster(unit: &Muster, lores: &Lores) -> Checked {
    let caster = &unit.entry.caster;
    let Some(level) = unit.profile.wizard else {
        let plain = Caster { runesmith: unit.profile.character, ..Caster::default() };
        let allowed = *caster == plain || *caster == Caster::default();
        return require(allowed, "only a wizard has one, or a character who is a `runesmith`")
            .via("runesmith");
    };
    field_within("fate_points", caster.fate_points, 0..=3)?;
    circles(caster, level, lores).at_field("circles")?;
    caster.study.as_ref().map_or(Ok(()), |it| study(it, unit, level, lores)).at_field("study")
}

fn circles(caster: &Caster, level: u8, lores: &Lores) -> Checked {
    let lists = || lores.keys().map(String::as_str).chain([LJOSALFAR]);
    for list in caster.circles.keys() {
        require_known("list", list, lists())?;
    }
    let circles: u32 = caster.circles.values().copied().map(u32::from).sum();
    let fits = caster.circles.is_empty() || circles == u32::from(level);
    require(fits, format_args!("a caster of level {level} has that many circles, not {circles}"))
}

fn study(study: &Study, unit: &Muster, level: u8, lores: &Lores) -> Checked {
    let divine = unit.entry.caster.divine;
    let highest = Study::highest_rating(if study.hedge { 1 } else { level }, divine);
    field_within("rating", study.rating, 0..=highest)?;
    let most_lores = match (study.hedge, divine) {
        (true, _) => 0,
        (_, true) => study.rating.min(2),
        _ => study.rating,
    };
    count_within("lores", study.lores.len(), 0..=most_lores.into())?;
    let keys: Vec<_> = study.lores.iter().map(|it| &it.lore).collect();
    require(repeated(&keys).is_none(), "`lores` lists a lore twice").via("lores")?;
    each("lore", study.lores.iter().zip(1..), |(it, nth)| {
        discipline(it, level.saturating_sub(nth), lores)
    })
    .via("lores")?;
    field_within("petty_advances", study.petty_advances, 0..=level.saturating_sub(1))?;
    let all = || lores.values().flat_map(Lore::all);
    among(&study.petty, || all().filter(|spell| spell.rating() == 1)).at_field("petty")?;
    among(&study.lesser, || lores.get(LESSER_LORE).into_iter().flat_map(Lore::all))
        .at_field("lesser")?;
    among(&study.ingredients, all).at_field("ingredients")?;
    calling_and_colour(study, divine, unit.profile.kin)?;
    let rated = |id: &RuleId| all().find(|spell| spell.id == *id).map_or(1, Spell::rating);
    let (spent, budget) = (study.xp(divine, rated), XP_PER_LEVEL * u32::from(level));
    require(spent <= budget, format_args!("it costs {spent} XP, and level {level} has {budget}"))
}

fn discipline(discipline: &Discipline, most_advances: u8, lores: &Lores) -> Checked {
    let missing = || Flaw::unknown("lore", &discipline.lore, lores.keys());
    let lore = lores.get(&discipline.lore).ok_or_else(missing)?;
    field_within("advances", discipline.advances, 0..=most_advances)?;
    among(&discipline.spells, || lore.all())
}

fn among<'a, I: Iterator<Item = &'a Spell>>(spells: &[RuleId], allowed: impl Fn() -> I) -> Checked {
    let ids = || allowed().map(|spell| spell.id.as_str());
    for spell in spells.iter().map(RuleId::as_str) {
        require_known("spell", spell, ids())?;
    }
    require(repeated(spells).is_none(), "a spell is listed twice")
}

fn calling_and_colour(study: &Study, divine: bool, kin: Kin) -> Checked {
    require(!(study.hedge && divine), "a hedge wizard is not `divine`").via("hedge")?;
    require(divine || !study.chosen, "only a `divine` caster can be `chosen`").via("chosen")?;
    study.language.as_deref().map_or(Ok(()), name).at_field("language")?;
    let Some(colour) = study.colour else { return Ok(()) };
    require(!study.hedge && !divine, "neither a hedge wizard nor a priest has a `colour`")
        .via("colour")?;
    let allowed = Wind::COLOURS.contains(&colour) || (colour == Wind::Qhaysh && kin == Kin::Elf);
    require(allowed, "`colour` is one of the eight winds, or Qhaysh for an elf").via("colour")
}

/// CURSE-VARIABLE.
pub(super) fn omens(Terms { omens, terrain, .. }: &Terms) -> Checked {
    field_within("modifier", omens.modifier, -2..=2)?;
    each("place", &omens.places, |(place, modifier)| {
        let names = || terrain.iter().map(|feature| feature.name.as_str());
        require_known("feature", place, names())?;
        within("its modifier", *modifier, -2..=2)
    })
    .via("places")
}

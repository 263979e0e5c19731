//! What a test of Channelling needs, and how bad a botch would be (RATE-TEST, RATE-SEVERITY).

use super::{Boost, TEST, magic_rating, rating_of, study};
use crate::{
    content::{Change, Mishaps, Range, RuleId, Spell, Stat, Study},
    rules::{Cast, Casting, Count, Modifier, Table, Unit, magic::course},
};

/// A total of this on the Wrath table costs the god's favour (RATE-FORSAKEN).
pub const FORSAKEN_FROM: i16 = 120;
const HIGHEST_TARGET: i16 = 95;
/// From this rating a spell takes an exotic ingredient (RATE-INGREDIENT).
const EXOTIC_FROM: u8 = 3;

/// The rows of RATE-LADDER that a spell can reach, from Magic Rating 1 on.
const LADDER: [(&str, i16); 6] = [
    ("Simple", 10),
    ("Average", 0),
    ("Challenging", -10),
    ("Difficult", -20),
    ("Hard", -40),
    ("Very Hard", -60),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Test {
    pub skill: i16,
    pub modifiers: Vec<Modifier>,
    /// They add up to the step of a mishap.
    pub steps: Vec<Modifier>,
    pub divine: bool,
    pub dark: bool,
    /// The points of Magic Rating beyond the spell's own.
    pub growth: u8,
    /// The ingredient that it uses up.
    pub exotic: Option<Count>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub casts: bool,
    pub botches: bool,
}

pub fn skill(leadership: u8, advances: u8) -> i16 {
    5 * i16::from(leadership) + 10 + 10 * i16::from(advances)
}

/// A boosted test is one row harder (RATE-BOOST-RISK).
pub fn difficulty(spell_rating: u8, boosted: bool) -> Modifier {
    let (name, value) = LADDER[usize::from(spell_rating.clamp(1, 5) - 1) + usize::from(boosted)];
    Modifier::new(value, name, RuleId::new("RATE-LADDER"))
}

/// The highest D100 on which a spell survives a counterspell (RATE-GROWTH).
pub fn holds_on(casting: Casting) -> u8 {
    (i16::from(casting.value) + 10 * i16::from(casting.growth)).min(HIGHEST_TARGET) as u8
}

pub(super) fn is_double(face: u8) -> bool {
    face == 100 || face.is_multiple_of(11)
}

/// The table that a step leads to, and what is added to the roll on it.
pub fn mishaps(step: i16, divine: bool) -> Option<(Mishaps, i16)> {
    Some(match step {
        ..=0 => return None,
        _ if divine => (Mishaps::Wrath, 10 * (step - 1)),
        1 => (Mishaps::Minor, 0),
        2 => (Mishaps::Major, 0),
        _ => (Mishaps::Catastrophic, 10 * (step - 3)),
    })
}

impl Test {
    pub fn of(table: &Table, cast: &Cast, boosts: &[Boost]) -> Option<Self> {
        let (unit, study) = (table.unit(cast.wizard)?, study(table, cast.wizard)?);
        let spell = table.scenario.spell(&cast.spell)?;
        let (rating, boosted) = (rating_of(table, &cast.spell, cast.tier)?, !boosts.is_empty());
        let (divine, discipline) = (table.caster(unit.id).divine, study.discipline(&spell.id));
        let tired = [Count::Fatigue, Count::LastingFatigue].map(|it| table.count(unit.id, it));
        let exotic =
            unused_ingredient(table, unit, &study, spell).filter(|_| rating >= EXOTIC_FROM);
        let ingredient = match exotic {
            Some(_) => 10_i16,
            None if study.ingredients.contains(&spell.id) => 5,
            None => 0,
        };
        let mut modifiers = vec![
            Modifier::new(ingredient, "Ingredient", RuleId::new("RATE-INGREDIENT")),
            Modifier::new(-10 * tired.map(i16::from).iter().sum::<i16>(), "Fatigue", TEST),
        ];
        let others = course::charms(table, cast.wizard, Some(cast))
            .into_iter()
            .chain([course::resisted(table, cast)]);
        modifiers.extend(others.map(|it| Modifier { value: it.value * 10, ..it }));
        modifiers.retain(|modifier| modifier.value != 0);
        modifiers.insert(0, difficulty(rating, boosted));

        let effective = magic_rating(&study) + boosts.len() as u8;
        let mut steps = vec![
            Modifier::new(rating, "The spell's rating", RuleId::new("RATE-SEVERITY")),
            Modifier::new(
                if boosted { effective } else { 0 },
                "Boosted",
                RuleId::new("RATE-BOOST-RISK"),
            ),
        ];
        steps.extend(if divine {
            piety(table, unit, spell, cast)
        } else {
            craft(&study, spell, cast)
        });
        steps.retain(|step| step.value != 0);

        let advances = discipline.map_or(study.petty_advances, |it| it.advances);
        let skill = skill(unit.profile.stats[Stat::Ld], advances);
        let (dark, growth) =
            (discipline.is_some_and(|it| it.dark), effective.saturating_sub(rating));
        Some(Self { skill, modifiers, steps, divine, dark, growth, exotic })
    }

    pub fn target(&self) -> u8 {
        (self.skill + Modifier::sum(&self.modifiers)).clamp(0, HIGHEST_TARGET) as u8
    }

    pub fn step(&self) -> i16 {
        Modifier::sum(&self.steps)
    }

    pub fn verdict(&self, face: u8) -> Verdict {
        let casts = face <= self.target();
        Verdict { casts, botches: !casts && is_double(face) }
    }
}

fn unused_ingredient(table: &Table, caster: &Unit, study: &Study, spell: &Spell) -> Option<Count> {
    let own = study.ingredients.iter().zip(0..=u8::MAX).filter(|(it, _)| **it == spell.id);
    own.map(|(_, nth)| Count::Ingredient(nth)).find(|&used| table.count(caster.id, used) == 0)
}

/// What softens an arcane mishap.
fn craft(study: &Study, spell: &Spell, cast: &Cast) -> [Modifier; 2] {
    let coloured = study.discipline(&spell.id).is_some_and(|lore| !lore.dark)
        && study.colour.is_some_and(|wind| spell.winds(cast.aspect).contains(&wind));
    [
        Modifier::new(-i16::from(coloured), "Colour magic", RuleId::new("RATE-COLOUR")),
        Modifier::new(-i16::from(study.focus), "Focus", RuleId::new("RATE-FOCUS")),
    ]
}

/// What softens or sharpens a god's anger.
fn piety(table: &Table, priest: &Unit, spell: &Spell, cast: &Cast) -> [Modifier; 2] {
    let on_self = spell.tier(cast.tier).is_some_and(|tier| tier.range == Range::Caster);
    let grace: i16 = match cast.aim.unit().and_then(|id| table.unit(id)) {
        Some(enemy) if enemy.is_enemy_of(priest) => -i16::from(table.body(enemy).is_engaged()),
        Some(friend) if friend.id != priest.id || priest.company.host.is_some() => -1,
        Some(_) if on_self || spell.tier(cast.tier).is_some_and(|it| !it.is_targetless()) => 1,
        _ => 0,
    };
    let hidden = [Change::Silenced, Change::Unseen].iter().any(|it| table.is_under(priest, it));
    [
        Modifier::new(
            grace,
            if grace < 0 { "Service" } else { "Selfishness" },
            RuleId::new("RATE-GRACE"),
        ),
        Modifier::new(if hidden { 1_i16 } else { -1 }, "Vestments", RuleId::new("RATE-VESTMENTS")),
    ]
}

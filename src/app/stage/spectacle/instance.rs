//! Which spectacle goes with an event or a lasting effect, and where it is played.

use super::catalogue::{CATALOGUE, Happening, Hue, Spectacle};
use crate::{
    content::{Profile, RuleId, Scenario, Side},
    geometry::Shape,
    rules::{Aim, Burst, Cast, CastOutcome, Event, Fate, Form, Gait, Id, Source, Table, What},
};

/// A spectacle, with who and what it is about.
pub struct Instance {
    pub spectacle: &'static Spectacle,
    pub wizard: Option<Id>,
    pub target: Target,
    pub hue: Hue,
    /// A higher tier looks bigger.
    pub tier: u8,
    /// Multiplies the size and the reach of every cue.
    pub scale: f32,
}

pub enum Target {
    Unit(Id),
    Form(Form),
    Ground(Shape),
}

fn of_spell(scenario: &Scenario, id: &RuleId, aspect: u8) -> Option<&'static Spectacle> {
    let spell = scenario.spell(id);
    let aspect = spell.and_then(|spell| spell.aspects.get(usize::from(aspect)));
    let own = aspect.and_then(|it| CATALOGUE.of_rule(&it.id)).or(CATALOGUE.of_rule(id));
    own.or_else(|| CATALOGUE.of_kind(spell?.kind))
}

pub fn of_summoning(scenario: &Scenario, daemon: &Profile) -> Option<&'static Spectacle> {
    let listed = scenario.daemons.profiles.iter().find(|(_, it)| it.name == daemon.name);
    listed.and_then(|(key, _)| CATALOGUE.summonings.get(key)).or(CATALOGUE.of(Happening::Summoning))
}

/// The spectacle of the unit that an event sets down, if a spell has conjured it.
pub fn of_conjuring(table: &Table, event: &Event) -> Option<&'static Spectacle> {
    let What::Deployed { unit, .. } = event.what else { return None };
    table.scenario.spell(&event.rule)?;
    let name = &table.any_unit(unit)?.profile.name;
    let mut conjured = table.scenario.lores.values().flat_map(|lore| &lore.conjures);
    let (key, _) = conjured.find(|(_, profile)| profile.name == *name)?;
    CATALOGUE.conjurings.get(key).or(CATALOGUE.of(Happening::Conjuring))
}

/// The hue of the spell that an event comes of.
fn hue_of_cause(scenario: &Scenario, event: &Event) -> Option<Hue> {
    let mut actions = std::iter::successors(Some(&event.action), |it| it.parent.as_ref());
    let spell = actions.find_map(|action| scenario.spell(&action.source))?;
    of_spell(scenario, &spell.id, 0)?.hue.or(Some(spell.wind(0).into()))
}

impl Instance {
    pub fn new(spectacle: &'static Spectacle, target: Target) -> Self {
        let wizard = if let Target::Unit(id) = target { Some(id) } else { None };
        Self { spectacle, wizard, target, hue: Hue::Chaos, tier: 2, scale: 1.0 }
    }

    pub fn happening(happening: Happening, target: Target) -> Option<Self> {
        Some(Self::new(CATALOGUE.of(happening)?, target))
    }

    pub fn of_event(table: &Table, event: &Event) -> Option<Self> {
        let on = |happening, unit: &Id| Self::happening(happening, Target::Unit(*unit));
        let hue = |spell: &RuleId, aspect| {
            table.scenario.spell(spell).map_or(Hue::Chaos, |it| it.wind(aspect).into())
        };
        let by = |cast: &Cast, instance: Self| Self {
            wizard: Some(cast.wizard),
            hue: hue(&cast.spell, cast.aspect),
            tier: cast.tier,
            ..instance
        };
        match &event.what {
            What::Steering { wizard } => on(Happening::Steering, wizard),
            What::Channelled { wizard, points } => {
                Some(Self { tier: points.div_ceil(2), ..on(Happening::Channelling, wizard)? })
            }
            What::CastDeclared(cast) => Some(by(cast, on(Happening::Gathering, &cast.wizard)?)),
            What::CastDecided { wizard, outcome: CastOutcome::Failed, .. } => {
                on(Happening::Fizzle, wizard)
            }
            What::Countered { wizard, spell } => {
                Some(Self { hue: hue(spell, 0), ..on(Happening::Countered, wizard)? })
            }
            What::SpellReleased(cast) => {
                let target = match &cast.aim {
                    Aim::Unit(id) => Target::Unit(*id),
                    Aim::Template(form) => Target::Form(form.clone()),
                };
                Some(by(
                    cast,
                    Self::new(of_spell(table.scenario, &cast.spell, cast.aspect)?, target),
                ))
            }
            What::Miscast { wizard, .. } => {
                let own =
                    CATALOGUE.of_rule(&event.rule).map(|it| Self::new(it, Target::Unit(*wizard)));
                own.or_else(|| on(Happening::Miscast, wizard))
            }
            What::Blast { form, burst } => {
                let happening = match burst {
                    Burst::Miscast => Happening::Explosion,
                    Burst::Stone => Happening::Impact,
                    Burst::Breath | Burst::Column => Happening::Breath,
                    Burst::Scorch => Happening::Scorch,
                    Burst::Lightning => Happening::Lightning,
                    Burst::Spell => Happening::Flash,
                    Burst::Ball => return None,
                };
                let blast = Self::happening(happening, Target::Form(form.clone()))?;
                let own = (*burst == Burst::Spell).then(|| hue_of_cause(table.scenario, event));
                Some(Self { hue: own.flatten().unwrap_or(blast.hue), ..blast })
            }
            What::Deployed { unit, .. } if of_conjuring(table, event).is_some() => {
                Some(Self::new(of_conjuring(table, event)?, Target::Unit(*unit)))
            }
            What::Deployed { unit, .. } => match table.any_unit(*unit)? {
                image if image.image_of.is_some() => on(Happening::Mirroring, unit),
                daemon if daemon.army == Side::Neutral => Some(Self::new(
                    of_summoning(table.scenario, &daemon.profile)?,
                    Target::Unit(*unit),
                )),
                _ => None,
            },
            What::Moved { unit, gait: Gait::Blink, path, files, .. } => {
                let landing = table.any_unit(*unit)?.footprint_at(*path.last()?, *files).grown(0.4);
                Some(Self {
                    wizard: Some(*unit),
                    ..Self::happening(Happening::Blink, Target::Ground(landing))?
                })
            }
            What::Destroyed { unit, fate: Fate::Taken } => on(Happening::Taking, unit),
            What::Destroyed { unit, fate: Fate::Vanished } => on(Happening::Vanishing, unit),
            What::Restored { unit, .. } => on(Happening::Healing, unit),
            What::Enlightened { wizard, .. } => on(Happening::Enlightenment, wizard),
            What::Challenged { challenger } => on(Happening::Challenge, challenger),
            What::DuelBegan([one, other]) => {
                Some(Self { wizard: Some(*one), ..on(Happening::Duel, other)? })
            }
            What::Panicked { unit } => on(Happening::Panic, unit),
            What::Rallied { unit } => on(Happening::Rally, unit),
            _ => None,
        }
    }

    pub fn of_source(scenario: &Scenario, source: &Source, target: Target) -> Option<Self> {
        let (tier, aspect) =
            source.casting.map_or((2, 0), |casting| (casting.tier, casting.aspect));
        let spectacle = of_spell(scenario, &source.rule, aspect)?;
        Some(Self {
            spectacle,
            wizard: Some(source.wizard),
            target,
            hue: source.wind.into(),
            tier,
            scale: 1.0,
        })
    }
}

//! Which spectacle goes with an event or a lasting effect, and where it is played.

use bevy::prelude::*;

use super::{
    motif::Stroke,
    repertoire::{Anchor, Cue, Happening, Hue, REPERTOIRE, Spectacle},
    site::Site,
};
use crate::{
    app::scene::{Ground, Whim, glow::Canvas},
    content::{Profile, RuleId, Scenario, Side},
    geometry::Shape,
    rules::{Aim, Burst, Cast, CastOutcome, Event, Fate, Form, Gait, Id, Source, Table, What},
};

/// A spectacle, with who and what it is about.
pub struct Billing {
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

/// How far a spectacle has run.
#[derive(Clone, Copy)]
pub struct Instant {
    /// From 0 to 1 through a release. A mark has none.
    pub progress: Option<f32>,
    pub seconds: f32,
    pub strength: f32,
    pub whim: Whim,
    pub slot: usize,
}

/// How often a mark repeats what would otherwise happen once.
const MARK_SECONDS: f32 = 2.4;

fn of_spell(scenario: &Scenario, id: &RuleId, aspect: u8) -> Option<&'static Spectacle> {
    let spell = scenario.spell(id);
    let aspect = spell.and_then(|spell| spell.aspects.get(usize::from(aspect)));
    let own = aspect.and_then(|it| REPERTOIRE.of_rule(&it.id)).or(REPERTOIRE.of_rule(id));
    own.or_else(|| REPERTOIRE.of_kind(spell?.kind))
}

pub fn of_summoning(scenario: &Scenario, daemon: &Profile) -> Option<&'static Spectacle> {
    let listed = scenario.daemons.profiles.iter().find(|(_, it)| it.name == daemon.name);
    listed
        .and_then(|(key, _)| REPERTOIRE.summonings.get(key))
        .or(REPERTOIRE.of(Happening::Summoning))
}

impl Billing {
    pub fn new(spectacle: &'static Spectacle, target: Target) -> Self {
        let wizard = if let Target::Unit(id) = target { Some(id) } else { None };
        Self { spectacle, wizard, target, hue: Hue::Chaos, tier: 2, scale: 1.0 }
    }

    pub fn happening(happening: Happening, target: Target) -> Option<Self> {
        Some(Self::new(REPERTOIRE.of(happening)?, target))
    }

    pub fn of_event(table: &Table, event: &Event) -> Option<Self> {
        let on = |happening, unit: &Id| Self::happening(happening, Target::Unit(*unit));
        let hue = |spell: &RuleId, aspect| {
            table.scenario.spell(spell).map_or(Hue::Chaos, |it| it.wind(aspect).into())
        };
        let by = |cast: &Cast, billing: Self| Self {
            wizard: Some(cast.wizard),
            hue: hue(&cast.spell, cast.aspect),
            tier: cast.tier,
            ..billing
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
                    REPERTOIRE.of_rule(&event.rule).map(|it| Self::new(it, Target::Unit(*wizard)));
                own.or_else(|| on(Happening::Miscast, wizard))
            }
            What::Blast { form, burst } => {
                let happening = match burst {
                    Burst::Miscast => Happening::Explosion,
                    Burst::Stone => Happening::Impact,
                    Burst::Breath => Happening::Breath,
                    Burst::Scorch => Happening::Scorch,
                    Burst::Lightning => Happening::Lightning,
                    Burst::Ball => return None,
                };
                Self::happening(happening, Target::Form(form.clone()))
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

    pub fn site(&self, table: &Table, ground: &Ground) -> Option<Site> {
        Some(match &self.target {
            Target::Unit(id) => Site::of_unit(ground, table.presence(*id).or(table.any_unit(*id))?),
            Target::Form(form) => Site::of_form(ground, form),
            Target::Ground(shape) => Site::of_shape(ground, shape),
        })
    }

    pub fn play(
        &self,
        cues: &[Cue],
        canvas: &mut Canvas,
        (table, ground): (&Table, &Ground),
        now: Instant,
    ) {
        let wizard = self.wizard.and_then(|id| table.presence(id).or(table.any_unit(id)));
        let Some(target) = self.site(table, ground) else { return };
        let of_unit = |unit| Site::of_unit(ground, unit);
        let source = wizard.map_or(target.heart(), |wizard| of_unit(wizard).heart());
        let (size, amount) =
            [(0.85, 0.65), (1.0, 1.0), (1.2, 1.6)][usize::from(self.tier.clamp(1, 3)) - 1];
        for (cue, whim) in cues.iter().zip(now.whim.forks(cues.len())) {
            let Some((time, strength)) = now.within(cue) else { continue };
            let others: Vec<_> = match cue.at {
                Anchor::Target => Vec::new(),
                Anchor::Wizard => wizard.map(of_unit).into_iter().collect(),
                Anchor::Regiment => wizard.map(|it| of_unit(table.body(it))).into_iter().collect(),
                Anchor::EveryWizard => table
                    .wizards
                    .iter()
                    .filter(|it| it.level > 0)
                    .filter_map(|it| table.unit(it.id))
                    .map(of_unit)
                    .collect(),
                Anchor::EveryFeature => {
                    ground.terrain.iter().map(|it| Site::of_shape(ground, &it.shape())).collect()
                }
                Anchor::Table => vec![Site::of_shape(ground, &table.bounds())],
            };
            for (nth, site) in
                others.iter().chain((cue.at == Anchor::Target).then_some(&target)).enumerate()
            {
                let disc = cue.reach.map(|radius| site.reaching(ground, radius * self.scale));
                let stroke = Stroke {
                    site: disc.as_ref().unwrap_or(site),
                    source,
                    caster: wizard.map(|it| it.profile.figure).unwrap_or_default(),
                    time,
                    seconds: now.seconds,
                    strength,
                    // A mark shows the very ground that the rule covers, whatever its tier.
                    size: cue.size * self.scale * if now.progress.is_some() { size } else { 1.0 },
                    amount: cue.amount * amount,
                    glow: cue.glow,
                    hue: cue.hue.or(self.spectacle.hue).unwrap_or(self.hue).pigment(),
                    whim: whim.fork(nth),
                    slot: now.slot,
                };
                cue.draw.draw(canvas, &stroke);
            }
        }
    }
}

impl Instant {
    /// How far a cue has run and how strongly it shows, if it does.
    fn within(self, cue: &Cue) -> Option<(f32, f32)> {
        let Some(progress) = self.progress else {
            return (self.strength > 0.0)
                .then(|| ((self.seconds / MARK_SECONDS).fract(), self.strength));
        };
        let time = f32::inverse_lerp(cue.when.0, cue.when.1, progress);
        (0.0..1.0).contains(&time).then(|| (time, (time.min(1.0 - time) * 5.0).min(1.0)))
    }
}

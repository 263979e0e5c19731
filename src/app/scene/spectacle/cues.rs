//! Plays the cues of a spectacle, each at its site.

use bevy::prelude::*;

use super::{Site, motif::Stroke};
use crate::{
    app::{
        base::CosmeticRng,
        scene::{Ground, Pigment, glow::Canvas},
        stage::spectacle::{Anchor, Cue, Hue, Instance, Target},
    },
    rules::Table,
};

/// How far a spectacle has run.
#[derive(Clone, Copy)]
pub struct Instant {
    /// From 0 to 1 through a release. A mark has none.
    pub progress: Option<f32>,
    pub seconds: f32,
    pub strength: f32,
    pub rng: CosmeticRng,
    pub slot: usize,
}

/// How often a mark repeats what would otherwise happen once.
const MARK_SECONDS: f32 = 2.4;

impl Instance {
    pub(super) fn site(&self, table: &Table, ground: &Ground) -> Option<Site> {
        Some(match &self.target {
            Target::Unit(id) => Site::of_unit(ground, table.presence(*id).or(table.any_unit(*id))?),
            Target::Form(form) => Site::of_form(ground, form),
            Target::Ground(shape) => Site::of_shape(ground, shape),
        })
    }

    pub(super) fn play(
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
        for (cue, rng) in cues.iter().zip(now.rng.forks(cues.len())) {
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
                    rng: rng.fork(nth),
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

impl Hue {
    pub fn pigment(self) -> Pigment {
        Pigment::hex(match self {
            Self::Fire => 0xFF_5A28,
            Self::Gold => 0xF5_C843,
            Self::Amber => 0xE0_8F2E,
            Self::White => 0xF4_F1E4,
            Self::Sky => 0x4C_A4FF,
            Self::Grey => 0xA5_ABB8,
            Self::Green => 0x58_E070,
            Self::Purple => 0xA0_58F0,
            Self::Chaos => 0xE8_55D8,
            Self::Blood => 0xD0_1820,
            Self::Soot => 0x24_1E2A,
            Self::Rust => 0xC0_5A22,
            Self::Earth => 0x94_744C,
            Self::Water => 0x38_B8D8,
            Self::Bile => 0xB4_C838,
            Self::Rose => 0xFF_90C8,
            Self::Ice => 0xB0_E8FF,
            Self::Bone => 0xE8_DFC8,
            Self::Grave => 0x70_F0D0,
            Self::Lime => 0x7C_E818,
            Self::Moss => 0x3A_6E34,
            Self::Dusk => 0x60_58D8,
            Self::Sand => 0xE4_C488,
            Self::Jade => 0x20_C890,
        })
    }
}

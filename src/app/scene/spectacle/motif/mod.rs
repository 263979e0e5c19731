//! Draws each motif. A motif keeps no state: it is a function of a
//! [`Stroke`], so any instant of it can be drawn in any order.

mod apparition;
mod emblem;
mod flight;
mod gesture;
mod light;
mod matter;
mod prop;
mod radiance;
mod rift;
mod stream;
mod weather;

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;
pub use rift::RIFT_HEIGHT;

use super::site::Site;
use crate::{
    app::{
        base::CosmeticRng,
        scene::{
            Pigment,
            glow::{Canvas, Tint},
        },
        stage::spectacle::Motif,
    },
    content::Figure,
};

/// One instant of one motif.
pub struct Stroke<'a> {
    pub site: &'a Site,
    /// The wizard's hands.
    pub source: Vec3,
    pub caster: Figure,
    /// From 0 to 1, for what happens once. In a mark it starts again and again.
    pub time: f32,
    /// The clock, for what loops.
    pub seconds: f32,
    /// From 0 to 1, as it fades in and out.
    pub strength: f32,
    pub size: f32,
    pub amount: f32,
    pub glow: f32,
    pub hue: Pigment,
    pub rng: CosmeticRng,
    /// How many other marks its bearer had already.
    pub slot: usize,
}

impl Motif {
    pub fn draw(&self, canvas: &mut Canvas, stroke: &Stroke) {
        let draw = match self {
            Self::Gather => light::gather,
            Self::Burst => light::burst,
            Self::Ripples => light::ripples,
            Self::Implosion => light::implosion,
            Self::Pillar => light::pillar,
            Self::Dome => light::dome,
            Self::Circle => light::circle,
            Self::Veil => light::veil,
            Self::Motes => light::motes,
            Self::Grid => light::grid,
            Self::Flash => radiance::flash,
            Self::Stain => radiance::stain,
            Self::Shafts => radiance::shafts,
            Self::Bubbles => radiance::bubbles,
            Self::Gateway => radiance::gateway,
            Self::Helix => stream::helix,
            Self::Siphon => stream::siphon,
            Self::Beam => stream::beam,
            Self::Gout => stream::gout,
            Self::Fireball => stream::fireball,
            Self::Billow => stream::billow,
            Self::Comets => flight::comets,
            Self::Lightning => flight::lightning,
            Self::Tether => flight::tether,
            Self::Gale => flight::gale,
            Self::Jet => flight::jet,
            Self::Thunderbolt => flight::thunderbolt,
            Self::Spray => flight::spray,
            Self::Flames => weather::flames,
            Self::Fog => weather::fog,
            Self::Cloud => weather::cloud,
            Self::Rain => weather::rain,
            Self::Vortex => weather::vortex,
            Self::Whirlpool => weather::whirlpool,
            Self::Swarm => weather::swarm,
            Self::Rubble => matter::rubble,
            Self::Cracks => matter::cracks,
            Self::Spikes => matter::spikes,
            Self::Crystal => matter::crystal,
            Self::Ramparts => matter::ramparts,
            Self::Sword => matter::sword,
            Self::Blades => matter::blades,
            Self::Arrows => matter::arrows,
            Self::Chains => matter::chains,
            Self::Tentacles => matter::tentacles,
            Self::Golem => apparition::golem,
            Self::Phantoms => apparition::phantoms,
            Self::Void => rift::void,
            Self::Rift => rift::rift,
            Self::Apparition(figure) => return apparition::apparition(canvas, stroke, *figure),
            Self::Solid(name, gesture) => return prop::solid(canvas, stroke, name, *gesture),
            Self::Ghost(name, gesture) => return prop::ghost(canvas, stroke, name, *gesture),
            Self::Spectre(figure, gesture) => {
                return prop::spectre(canvas, stroke, *figure, *gesture);
            }
            Self::Shade(figure, gesture) => return prop::shade(canvas, stroke, *figure, *gesture),
            Self::Sigil(name) => return emblem::sigil(canvas, stroke, name),
            Self::Emblem(name) => return emblem::emblem(canvas, stroke, name),
            Self::Flock(name) => return emblem::flock(canvas, stroke, name),
        };
        draw(canvas, stroke);
    }
}

impl Stroke<'_> {
    /// About this many parts, each with its share of the way through them and a generator of its own.
    fn many(&self, usual: f32) -> impl Iterator<Item = (f32, CosmeticRng)> + use<> {
        let count = (usual * self.amount).round().clamp(1.0, 400.0);
        self.rng.forks(count as usize).enumerate().map(move |(nth, rng)| (nth as f32 / count, rng))
    }

    /// A particle that respawns: its age from 0 to 1, and a new generator for each life.
    fn life(&self, mut rng: CosmeticRng, per_second: f32) -> (f32, CosmeticRng) {
        let lives = self.seconds * per_second * rng.between(0.8, 1.2) + rng.between(0.0, 1.0);
        (lives.fract(), rng.fork(lives as usize))
    }

    /// The age of a part that starts late, by up to `lag` of the whole, while it is under way.
    fn staggered(&self, share: f32, lag: f32) -> Option<f32> {
        Some((self.time - share * lag) / (1.0 - lag)).filter(|age| (0.0..1.0).contains(age))
    }

    /// Several marks on one unit stand in a row, to either side in turn.
    fn place_in_row(&self) -> f32 {
        self.slot.div_ceil(2) as f32 * [-1.0, 1.0][self.slot % 2]
    }

    fn reach(&self) -> f32 {
        self.site.radius * self.size
    }

    fn shine(&self, by: f32) -> f32 {
        by * self.strength * self.glow
    }

    fn light(&self, by: f32) -> Tint {
        self.hue.light(self.shine(by))
    }

    fn smoke(&self, by: f32) -> Tint {
        self.hue.smoke(self.shine(by))
    }

    /// How much of a solid thing has grown.
    fn grown(&self) -> f32 {
        EaseFunction::BackOut.sample_clamped(self.strength).max(0.01)
    }

    /// Level, from the wizard through the site.
    fn heading(&self) -> Vec3 {
        (self.site.centre - self.source).with_y(0.0).normalize_or(Vec3::Z)
    }

    /// A share of the way along a throw from the wizard.
    fn lob(&self, to: Vec3, share: f32) -> Vec3 {
        self.source.lerp(to, share)
            + Vec3::Y * swell(share) * (0.6 + self.source.distance(to) * 0.14)
    }
}

/// From 0 up to 1 and down again.
fn swell(share: f32) -> f32 {
    (share.clamp(0.0, 1.0) * PI).sin().max(0.0)
}

/// The level direction that is this many turns round.
fn compass(turns: f32) -> Vec3 {
    let (sin, cos) = (turns * TAU).sin_cos();
    Vec3::new(cos, 0.0, sin)
}

//! The shapes that every spectacle is composed of.

use serde::Deserialize;

use super::prop::Gesture;
use crate::content::Figure;

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Motif {
    /// Ribbons that spiral in.
    Gather,
    Burst,
    Ripples,
    Implosion,
    Pillar,
    Dome,
    /// A turning star in a ring of runes.
    Circle,
    /// A curtain round the edge.
    Veil,
    Motes,
    /// Lines square to the table.
    Grid,
    /// Its very outline, filled with light.
    Flash,
    /// Its ground, dyed.
    Stain,
    Shafts,
    Helix,
    Bubbles,
    /// Wisps that the wizard draws out of it.
    Siphon,
    /// These ten fly from the wizard.
    Beam,
    /// A cone as long as a flame template.
    Gout,
    Fireball,
    Billow,
    Comets,
    Lightning,
    Tether,
    Gale,
    Jet,
    /// Many of an emblem. From the wizard's own site they fly outwards.
    Flock(String),
    Thunderbolt,
    /// Drops thrown up to fall again.
    Spray,
    Flames,
    Fog,
    Cloud,
    Rain,
    Vortex,
    Whirlpool,
    Swarm,
    Rubble,
    Cracks,
    Spikes,
    Crystal,
    Ramparts,
    /// One great sword that sweeps through the site.
    Sword,
    /// Many that close in on it.
    Blades,
    Arrows,
    Chains,
    Tentacles,
    Golem,
    /// A figure of the miniature kit, in light, that fills the site.
    Apparition(Figure),
    /// The wizard's own figure, many times over.
    Phantoms,
    Void,
    Rift,
    Gateway,
    /// A thing of `props.ron`, painted.
    Solid(String, Gesture),
    /// The same, in light.
    Ghost(String, Gesture),
    /// A figure of the miniature kit, in light.
    Spectre(Figure, Gesture),
    /// The same in shadow, with its gear in light.
    Shade(Figure, Gesture),
    /// A sign of `emblems.ron`, hung over the site.
    Emblem(String),
    /// The same, branded on its ground.
    Sigil(String),
}

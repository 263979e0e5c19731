//! The shapes that every spectacle is composed of.

use serde::Deserialize;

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
    /// These six fly from the wizard.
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
    /// A figure of the miniature kit, in light.
    Apparition(Figure),
    /// The wizard's own figure, many times over.
    Phantoms,
    Void,
    Rift,
    /// A sign of `emblems.ron`, hung over the site.
    Emblem(String),
}

//! What an event would leave on a map.

use crate::{
    content::{Scenario, Side, SpellKind},
    geometry::{Pose, Vector},
    rules::{Aim, Burst, Fate, Form, Gait, Id, Tableau, What},
};

#[derive(Clone, Debug)]
pub enum Trace {
    /// `size` is the unit's as it set out.
    Move {
        unit: Id,
        side: Side,
        gait: Gait,
        path: Vec<Pose>,
        size: Vector,
    },
    Shot {
        side: Side,
        from: Vector,
        to: Vector,
    },
    Spell {
        name: String,
        from: Vector,
        to: Vector,
    },
    Blast {
        form: Form,
        magical: bool,
    },
    Miscast {
        at: Vector,
    },
    Melee {
        at: Vector,
    },
    Loss {
        unit: Id,
        models: u16,
        wounds: u16,
    },
    Fall {
        unit: Id,
        side: Side,
        at: Vector,
    },
}

impl Trace {
    pub(super) fn of(tableau: &Tableau, scenario: &Scenario, what: &What) -> Option<Self> {
        let unit = |id: &Id| tableau.units.get(id);
        let spot = |id: &Id| unit(id).map(|unit| unit.centre());
        Some(match what {
            What::Moved { gait: Gait::CloseUp, .. } => return None,
            What::Moved { unit: id, gait, path, .. } => {
                let (side, size) = (unit(id)?.side, unit(id)?.size());
                Self::Move { unit: *id, side, gait: *gait, path: path.clone(), size }
            }
            What::Shot { unit: id, target, .. } => {
                Self::Shot { side: unit(id)?.side, from: spot(id)?, to: spot(target)? }
            }
            What::Bombarded { unit: id, at, .. } => {
                Self::Shot { side: unit(id)?.side, from: spot(id)?, to: at.vector() }
            }
            What::SpellReleased(cast) => {
                let spell =
                    scenario.spell(&cast.spell).filter(|it| it.kind != SpellKind::Counterspell)?;
                let to = match &cast.aim {
                    Aim::Template(form) => form.centre(),
                    aim => spot(&aim.unit().unwrap_or(cast.wizard))?,
                };
                Self::Spell { name: spell.name.clone(), from: spot(&cast.wizard)?, to }
            }
            What::Blast { form, burst } => {
                let magical =
                    !matches!(burst, Burst::Stone | Burst::Ball | Burst::Breath | Burst::Column);
                Self::Blast { form: form.clone(), magical }
            }
            What::Miscast { wizard, .. } => Self::Miscast { at: spot(wizard)? },
            What::MeleeBegan { units } => {
                let one = unit(units.first()?)?;
                let other = unit(&one.engagement.contacts.first()?.enemy)?;
                let ours = one.footprint().nearest(other.centre());
                Self::Melee { at: ours.midpoint(other.footprint().nearest(one.centre())) }
            }
            What::Wounded { unit, wounds, slain, .. } => {
                Self::Loss { unit: *unit, models: *slain, wounds: *wounds }
            }
            What::ChampionWounded { unit, wounds, slain, .. } => {
                Self::Loss { unit: *unit, models: (*slain).into(), wounds: *wounds }
            }
            What::Dented { unit, wounds, .. } => {
                Self::Loss { unit: *unit, models: 0, wounds: *wounds }
            }
            What::Destroyed { unit: id, fate }
                if !matches!(fate, Fate::Vanished | Fate::NoRoom) =>
            {
                Self::Fall { unit: *id, side: unit(id)?.side, at: spot(id)? }
            }
            _ => return None,
        })
    }

    /// For a move, the track of the unit's centre.
    pub fn spots(&self) -> Vec<Vector> {
        match self {
            Self::Move { path, size, .. } => {
                path.iter().map(|pose| pose.spot(Vector::NEG_Y * size.y / 2.0)).collect()
            }
            Self::Shot { from, to, .. } | Self::Spell { from, to, .. } => vec![*from, *to],
            Self::Blast { form, .. } => vec![form.centre()],
            Self::Miscast { at } | Self::Melee { at } | Self::Fall { at, .. } => vec![*at],
            Self::Loss { .. } => Vec::new(),
        }
    }
}

//! The stored form of a unit, in a checkpoint or in the event that summons it.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{
    content::{FormationKind, Officer, Profile, Side, is_default},
    geometry::Pose,
    rules::{
        self, Company, Condition, Conditions, Contact, Deed, Engagement, Formation, Guest, Id,
        Identity, Impetus, Lodging, PhaseDeeds, Placement, Round, Spacing, Way, Whereabouts,
        Wounds,
    },
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Unit {
    id: Id,
    name: Arc<str>,
    profile: Arc<Profile>,
    army: Side,
    side: Side,
    player: Side,
    points: u32,
    mustered: u16,
    models: u16,
    files: u16,
    pose: Pose,
    whereabouts: Whereabouts,
    #[serde(default, skip_serializing_if = "is_default")]
    hurt: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    champion_hurt: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    dented: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    formation: FormationKind,
    #[serde(default, skip_serializing_if = "is_default")]
    closed_up: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    spacing: Spacing,
    #[serde(default, skip_serializing_if = "is_default")]
    lodging: Option<Lodging>,
    #[serde(default, skip_serializing_if = "is_default")]
    image_of: Option<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    battle_standard: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    general: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    command: Vec<Officer>,
    #[serde(default, skip_serializing_if = "is_default")]
    fleeing: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    host: Option<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    guests: Vec<Guest>,
    #[serde(default, skip_serializing_if = "is_default")]
    contacts: Vec<Contact>,
    /// Those that are out of the ordinary.
    #[serde(default, skip_serializing_if = "is_default")]
    conditions: Vec<Condition>,
    #[serde(default, skip_serializing_if = "is_default")]
    deeds: Deeds,
    #[serde(default, skip_serializing)]
    temper: Temper,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Deeds {
    #[serde(default, skip_serializing_if = "is_default")]
    marks: Vec<Mark>,
    #[serde(default, skip_serializing_if = "is_default")]
    charged: Option<Impetus>,
    #[serde(default, skip_serializing_if = "is_default")]
    also_charged: Vec<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    way: Option<Way>,
    #[serde(default, skip_serializing_if = "is_default")]
    pursued_into: Option<Impetus>,
    #[serde(default, skip_serializing_if = "is_default")]
    counter_charge: Option<(Id, u8)>,
    #[serde(default, skip_serializing_if = "is_default")]
    strays: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    shot_at: Option<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    bloodied: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    round: Round,
    #[serde(default, skip_serializing_if = "is_default")]
    phase: PhaseDeeds,
}

/// Declares the marks that are deeds, and those that version 1 kept here and are now conditions.
macro_rules! marks {
    (deeds: $($deed:ident),*; conditions: $($condition:ident),*;) => {
        #[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
        enum Mark {
            $($deed,)*
            $($condition,)*
        }

        impl Mark {
            fn of(deed: Deed) -> Self {
                match deed {
                    $(Deed::$deed => Self::$deed,)*
                }
            }

            fn put_on(self, unit: &mut rules::Unit) {
                match self {
                    $(Self::$deed => unit.deeds.marks.push(Deed::$deed),)*
                    $(Self::$condition => unit.conditions.set(Condition::$condition(true)),)*
                }
            }
        }
    };
}

marks! {
    deeds: Moved, Halted, CannotMarch, Rallied, TestedImpetuous, Blundered, Shot, Breathed,
        Conveyed, TestedFear, Fought, FoughtLastTurn, FollowedUp, FollowedUpLastTurn, Pursued, PursuedIn,
        CaughtUp, CaughtUpLastTurn, Fled, FiredAndFled, Feigning, Rerolled, Avenged, Surfaced, Struck;
    conditions: MustCharge, DeclaredCharge, Marched, Afraid, Disrupted, TookWing;
}

/// Where version 1 kept the other conditions.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Temper {
    lost_frenzy: Option<Id>,
    stupefied: bool,
    has_charged: bool,
    has_lost_a_combat: bool,
    used_shieldwall: bool,
    used_scroll: bool,
    ranged_ahead: bool,
    fooled_by: Option<Id>,
    skulks_from: Option<Id>,
    jammed_until: u8,
    away_until: u16,
    perched: bool,
    rolls_average: bool,
    unmasked: bool,
}

impl From<Temper> for Conditions {
    fn from(temper: Temper) -> Self {
        Self {
            lost_frenzy: temper.lost_frenzy,
            stupefied: temper.stupefied,
            has_charged: temper.has_charged,
            has_lost_a_combat: temper.has_lost_a_combat,
            used_shieldwall: temper.used_shieldwall,
            used_scroll: temper.used_scroll,
            ranged_ahead: temper.ranged_ahead,
            fooled_by: temper.fooled_by,
            hides_from: temper.skulks_from,
            jammed_until: temper.jammed_until,
            away_until: temper.away_until,
            perched: temper.perched,
            rolls_average: temper.rolls_average,
            unmasked: temper.unmasked,
            ..Self::default()
        }
    }
}

impl From<rules::Unit> for Unit {
    fn from(unit: rules::Unit) -> Self {
        let rules::Unit {
            id,
            identity:
                Identity {
                    kinds: _,
                    name,
                    profile,
                    army,
                    side,
                    player,
                    points,
                    mustered,
                    general,
                    battle_standard,
                    image_of,
                },
            placement: Placement { pose, whereabouts, lodging },
            formation: Formation { kind, models, files, closed_up, spacing, command },
            company: Company { host, guests },
            engagement: Engagement { contacts },
            wounds: Wounds { hurt, champion_hurt, dented },
            conditions,
            deeds:
                rules::Deeds {
                    marks,
                    charged,
                    also_charged,
                    way,
                    pursued_into,
                    counter_charge,
                    strays,
                    shot_at,
                    bloodied,
                    round,
                    phase,
                },
        } = unit;
        let marks = marks.into_iter().map(Mark::of).collect();
        Self {
            id,
            name,
            profile,
            army,
            side,
            player,
            points,
            mustered,
            models,
            files,
            pose,
            whereabouts,
            hurt,
            champion_hurt,
            dented,
            formation: kind,
            closed_up,
            spacing,
            lodging,
            image_of,
            battle_standard,
            general,
            command,
            fleeing: conditions.fleeing,
            host,
            guests,
            contacts,
            conditions: conditions.all().filter(|&it| !Conditions::default().has(it)).collect(),
            deeds: Deeds {
                marks,
                charged,
                also_charged,
                way,
                pursued_into,
                counter_charge,
                strays,
                shot_at,
                bloodied,
                round,
                phase,
            },
            temper: Temper::default(),
        }
    }
}

impl From<Unit> for rules::Unit {
    fn from(stored: Unit) -> Self {
        let Unit {
            name,
            profile,
            army,
            side,
            player,
            points,
            mustered,
            general,
            battle_standard,
            image_of,
            ..
        } = stored;
        let Unit { pose, whereabouts, lodging, hurt, champion_hurt, dented, .. } = stored;
        let Unit { formation: kind, models, files, closed_up, spacing, command, .. } = stored;
        let Deeds {
            marks,
            charged,
            also_charged,
            way,
            pursued_into,
            counter_charge,
            strays,
            shot_at,
            bloodied,
            round,
            phase,
        } = stored.deeds;
        let mut unit = Self {
            id: stored.id,
            identity: Identity {
                name,
                kinds: profile.kinds(),
                profile,
                army,
                side,
                player,
                points,
                mustered,
                general,
                battle_standard,
                image_of,
            },
            placement: Placement { pose, whereabouts, lodging },
            formation: Formation { kind, models, files, closed_up, spacing, command },
            company: Company { host: stored.host, guests: stored.guests },
            engagement: Engagement { contacts: stored.contacts },
            wounds: Wounds { hurt, champion_hurt, dented },
            conditions: Conditions { fleeing: stored.fleeing, ..stored.temper.into() },
            deeds: rules::Deeds {
                marks: Vec::new(),
                charged,
                also_charged,
                way,
                pursued_into,
                counter_charge,
                strays,
                shot_at,
                bloodied,
                round,
                phase,
            },
        };
        stored.conditions.into_iter().for_each(|condition| unit.conditions.set(condition));
        marks.into_iter().for_each(|mark| mark.put_on(&mut unit));
        unit
    }
}

impl Serialize for rules::Unit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Unit::from(self.clone()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for rules::Unit {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Unit::deserialize(deserializer).map(Self::from)
    }
}

//! The stored form of a checkpoint, and of the pieces in it other than units.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{
    content::{MeleeWeapon, Purpose, RuleId, Side, is_default},
    geometry::Point,
    rules::{
        self, ActionId, Aftermath, Charge, Clock, Feature, Formula, Id, IdMap, Lasting, Ledger,
        Retreat, Template, Verdict, Well, Zone,
    },
};

/// Has each of these types of the rules written as its namesake here.
macro_rules! stored {
    ($($form:ident),*) => {$(
        impl Serialize for rules::$form {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $form::serialize(self, serializer)
            }
        }

        impl<'de> Deserialize<'de> for rules::$form {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $form::deserialize(deserializer)
            }
        }
    )*};
}

stored!(Checkpoint, Dice, Tableau, Status, Wizard, Efforts, PhaseDeeds, Round);

#[derive(Serialize, Deserialize)]
#[serde(remote = "rules::Checkpoint", deny_unknown_fields)]
struct Checkpoint {
    tableau: rules::Tableau,
    dice: rules::Dice,
    #[serde(default)]
    action: ActionId,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "rules::Dice", deny_unknown_fields)]
struct Dice {
    seed: u64,
    drawn: u64,
    pinned: BTreeMap<Purpose, VecDeque<u8>>,
    #[serde(default, skip_serializing_if = "is_default")]
    next: VecDeque<u8>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "rules::Tableau", deny_unknown_fields)]
struct Tableau {
    status: rules::Status,
    units: IdMap<rules::Unit>,
    wizards: IdMap<rules::Wizard>,
    features: IdMap<Feature>,
    templates: IdMap<Template>,
    lastings: IdMap<Lasting>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "rules::Status", deny_unknown_fields)]
struct Status {
    clock: Clock,
    first: Side,
    red_zone: Zone,
    winds: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    ledger: Ledger,
    next_id: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    charges: Vec<Charge>,
    #[serde(default, skip_serializing_if = "is_default")]
    duels: Vec<[Id; 2]>,
    #[serde(default, skip_serializing_if = "is_default")]
    trophies: Vec<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    radiant: Vec<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    spent: Vec<(Id, String)>,
    #[serde(default, skip_serializing_if = "is_default")]
    verdict: Option<Verdict>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "rules::Wizard", deny_unknown_fields)]
struct Wizard {
    id: Id,
    level: u8,
    lore: String,
    spells: Vec<RuleId>,
    #[serde(default, skip_serializing_if = "is_default")]
    points: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    wells: Vec<Well>,
    #[serde(default, skip_serializing_if = "is_default")]
    efforts: rules::Efforts,
    #[serde(default, skip_serializing_if = "is_default")]
    compulsion: Option<Formula>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "rules::Efforts", deny_unknown_fields)]
struct Efforts {
    #[serde(default, skip_serializing_if = "is_default")]
    steered: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    channelled: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    attempted: Vec<RuleId>,
    #[serde(default, skip_serializing_if = "is_default")]
    foiled: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    miscast_rolls: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    lesser_rolls: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    summoned: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    redirected: Option<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    hexed_by: Option<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    last_value: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    barred: Vec<RuleId>,
    #[serde(default, skip_serializing_if = "is_default")]
    dispelled: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    conveyed: Vec<(RuleId, Id)>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "rules::PhaseDeeds", deny_unknown_fields)]
struct PhaseDeeds {
    #[serde(default, skip_serializing_if = "is_default")]
    models_at_start: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    strength_at_start: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    tested_panic: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    tested_since_magic: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    moved: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    fled: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    cast_bound: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    waived: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    fresh_losses: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    harmed_by: Option<Id>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "rules::Round", deny_unknown_fields)]
struct Round {
    #[serde(default, skip_serializing_if = "is_default")]
    weapon: MeleeWeapon,
    #[serde(default, skip_serializing_if = "is_default")]
    slain: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    singles_out: Vec<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    favours: Option<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    aimed: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    divides: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    crushes: Option<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    braced: Vec<(u16, u16)>,
    #[serde(default, skip_serializing_if = "is_default")]
    overkill: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    retreat: Option<Retreat>,
    #[serde(default, skip_serializing_if = "is_default")]
    aftermath: Option<Aftermath>,
    #[serde(default, skip_serializing_if = "is_default")]
    gave_ground: Option<Point>,
}

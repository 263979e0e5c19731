//! What one kind of model is: its characteristics, equipment and special rules.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::{
    Ability, Borne, Change, Crew, Cue, Figure, Item, MeleeWeapon, MissileWeapon, Part, Section,
    Special, TroopType, Weapon, is_default,
};

/// A characteristic. It displays as its short name.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::EnumIter,
)]
pub enum Stat {
    M,
    WS,
    BS,
    S,
    T,
    W,
    I,
    A,
    Ld,
}

impl Stat {
    /// The greatest value that a profile may have.
    pub fn most(self) -> u8 {
        if matches!(self, Self::M | Self::W) { 20 } else { 10 }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::M => "Movement",
            Self::WS => "Weapon Skill",
            Self::BS => "Ballistic Skill",
            Self::S => "Strength",
            Self::T => "Toughness",
            Self::W => "Wounds",
            Self::I => "Initiative",
            Self::A => "Attacks",
            Self::Ld => "Leadership",
        }
    }
}

/// A stat line, written `(M, WS, BS, S, T, W, I, A, Ld)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Stats(pub [u8; 9]);

impl Index<Stat> for Stats {
    type Output = u8;

    fn index(&self, stat: Stat) -> &u8 {
        &self.0[stat as usize]
    }
}

impl IndexMut<Stat> for Stats {
    fn index_mut(&mut self, stat: Stat) -> &mut u8 {
        &mut self.0[stat as usize]
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumIter,
    strum::Display,
)]
#[strum(serialize_all = "title_case")]
#[allow(clippy::enum_variant_names, reason = "army files and unit cards use these names")]
pub enum Armour {
    #[default]
    Unarmoured,
    LightArmour,
    HeavyArmour,
    FullPlate,
}

impl Armour {
    /// The roll that it saves on (DMG-ARMOUR).
    pub fn value(self) -> u8 {
        7 - self as u8
    }
}

/// A people, where a rule tells them apart.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumIter,
)]
pub enum Kin {
    #[default]
    Human,
    Elf,
    Dwarf,
    Greenskin,
    Undead,
    /// Sworn to Chaos, and to none of its gods above the others.
    Chaos,
    Khorne,
    Nurgle,
    Tzeentch,
    Slaanesh,
    Other,
}

impl Kin {
    /// The daemons of each god belong to Chaos too.
    pub fn is(self, people: Self) -> bool {
        let daemonic =
            matches!(self, Self::Khorne | Self::Nurgle | Self::Tzeentch | Self::Slaanesh);
        self == people || (daemonic && people == Self::Chaos)
    }
}

/// The inches between skirmishers (FORM-SKIRMISH).
pub const SKIRMISH_GAP: f64 = 0.5;

/// How a unit's models stand.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumIter,
    strum::Display,
)]
#[strum(serialize_all = "title_case")]
#[serde(rename = "Formation")]
pub enum FormationKind {
    #[default]
    CloseOrder,
    OpenOrder,
    Skirmish,
    /// A wedge, of one model in the first rank and one more in each behind it.
    Lance,
}

/// A further stat line of a model or unit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NamedStats {
    pub name: String,
    pub stats: Stats,
}

/// One kind of model.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    pub name: String,
    pub troop: TroopType,
    /// Width and depth in millimetres.
    pub base: (u16, u16),
    /// The soldier's, rider's or crew's. A war machine's whole crew shares one line.
    pub stats: Stats,
    /// For one model.
    #[serde(default, skip_serializing_if = "is_default")]
    pub points: u16,
    /// By default, Characters or Core.
    #[serde(default, skip_serializing_if = "is_default")]
    pub section: Option<Section>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub character: bool,
    /// A wizard's level, from 1 to 4.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wizard: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kin: Kin,
    #[serde(default, skip_serializing_if = "is_default")]
    pub formation: FormationKind,
    /// The other formations that it can reform into.
    #[serde(default, skip_serializing_if = "is_default")]
    pub formations: Vec<FormationKind>,
    /// The beast that it rides, or that pulls it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mount: Option<NamedStats>,
    /// The body of a chariot or war machine, for its Strength, Toughness and Wounds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub machine: Option<NamedStats>,
    /// How many riders and how many beasts fight from one base, if not one of each.
    #[serde(default, skip_serializing_if = "is_default")]
    pub team: Option<(u8, u8)>,
    /// Those who ride in a character's chariot with it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub crew: Option<Crew>,
    /// Those who drive the whole unit, and have no place in its ranks (SR-MONSTER-HANDLERS).
    #[serde(default, skip_serializing_if = "is_default")]
    pub handlers: Option<Crew>,
    /// Those among its models who fight with another line or weapon (SR-MOTLEY-CREW).
    #[serde(default, skip_serializing_if = "is_default")]
    pub mixed: Vec<Crew>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub champion: Option<NamedStats>,
    /// Besides the hand weapon that everyone has.
    #[serde(default, skip_serializing_if = "is_default")]
    pub weapons: Vec<MeleeWeapon>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub missile: Option<MissileWeapon>,
    /// Its other common missile weapons.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sidearms: Vec<MissileWeapon>,
    /// Weapons of its own, melee or missile.
    #[serde(default, skip_serializing_if = "is_default")]
    pub arms: Vec<Weapon>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub armour: Armour,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shield: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub barding: bool,
    /// That of the monster or chariot that a character rides, which it may use instead of its own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mount_armour: Armour,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules: Vec<Special>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub abilities: Vec<Borne>,
    /// What else `Called` knows it by, such as its faction.
    #[serde(default, skip_serializing_if = "is_default")]
    pub keywords: Vec<String>,
    /// A glTF file to be shown instead of the `figure`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub figure_file: Option<std::path::PathBuf>,
    /// An army list adds to these by id.
    #[serde(default, skip_serializing_if = "is_default")]
    pub items: Vec<Item>,
    #[serde(default)]
    pub figure: Figure,
    /// Rules and items that are not automated, for the players to apply as referee.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reminders: Vec<Note>,
    /// What an import had to guess or replace.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stand_ins: Vec<Note>,
}

/// A line for a unit's card, which has no effect on the rules.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Note {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
    /// When a reminder is put before its player.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<Cue>,
}

impl Note {
    /// What is spent when it is dismissed. An ability of the same name has uses of its own.
    pub fn dismissal(&self) -> String {
        format!("{} (reminder)", self.name)
    }
}

impl Profile {
    pub const MOST_POINTS: u16 = 5000;

    /// Whether it may be the general (SR-LONER).
    pub fn can_lead(&self) -> bool {
        self.character && !self.rules.contains(&Special::Loner)
    }

    pub fn can_form(&self, formation: FormationKind) -> bool {
        self.formation == formation || self.formations.contains(&formation)
    }

    pub fn abilities(&self) -> impl Iterator<Item = &Ability> {
        self.abilities.iter().filter_map(Borne::written)
    }

    /// Its own `reminders`, and the parts of its abilities, items and `arms` that are not automated.
    pub fn all_reminders(&self) -> impl Iterator<Item = Note> {
        let items = self.items.iter().map(|it| (&it.name, &it.changes));
        let arms = self.arms.iter().chain(self.items.iter().filter_map(Item::missile));
        let borne = self.abilities().map(|it| (&it.name, &it.does)).chain(items);
        let borne = borne.chain(arms.map(|it| (&it.name, &it.does)));
        let parts = borne.flat_map(|(name, changes)| changes.iter().filter_map(|it| it.note(name)));
        self.reminders.iter().cloned().chain(parts)
    }

    /// Whether an ability or an item of its own reaches other units.
    pub fn has_an_aura(&self) -> bool {
        let items = self.items.iter().map(|item| &item.changes);
        let mut all = self.abilities().map(|ability| &ability.does).chain(items);
        all.any(|changes| Change::any(changes, &Change::is_an_aura))
    }

    /// Whether this is its name, a keyword, or the name of one of its abilities, items or `arms`.
    pub fn is_called(&self, name: &str) -> bool {
        let borne = self.abilities().map(|it| &it.name).chain(self.items.iter().map(|it| &it.name));
        let borne = borne.chain(self.arms.iter().map(|it| &it.name));
        let mut names = [&self.name].into_iter().chain(&self.keywords).chain(borne);
        names.any(|own| own.eq_ignore_ascii_case(name))
    }

    /// Whose stat line this is, if it is one of its own.
    pub fn part_with(&self, line: &Stats) -> Option<Part> {
        let lines = [
            (Some(&self.stats), Part::Rider),
            (self.champion.as_ref().map(|it| &it.stats), Part::Champion),
            (self.mount.as_ref().map(|it| &it.stats), Part::Mount),
            (self.crew.as_ref().map(|it| &it.stats), Part::Crew),
            (self.handlers.as_ref().map(|it| &it.stats), Part::Crew),
        ];
        lines.into_iter().find(|it| it.0.is_some_and(|own| std::ptr::eq(own, line))).map(|it| it.1)
    }

    /// Its own line is its crew's, and its `mount` is the behemoth (SR-HOWDAH). A character's
    /// line has its mount's Toughness and Wounds in it already.
    pub fn has_a_howdah(&self) -> bool {
        self.troop == TroopType::Behemoth
            && self.mount.is_some()
            && !self.character
            && self.rules.contains(&Special::Howdah)
    }

    /// The characteristics that its own line cannot be played without.
    pub fn essential(&self) -> &'static [Stat] {
        match self.mount {
            Some(_) if self.troop.is_chariot() || self.has_a_howdah() => &[Stat::Ld],
            Some(_) => &[Stat::T, Stat::W, Stat::Ld],
            None => &[Stat::M, Stat::T, Stat::W, Stat::Ld],
        }
    }

    /// The unit strength of one model (TYPE-TABLE).
    pub fn strength(&self) -> u16 {
        self.troop.strength().unwrap_or_else(|| self.line_for(Stat::W)[Stat::W].into())
    }

    /// The stat line that gives the whole model one of its characteristics (TYPE-SPLIT).
    pub fn line_for(&self, stat: Stat) -> &Stats {
        let line = match stat {
            Stat::M => self.mount.as_ref(),
            Stat::T | Stat::W if self.has_a_howdah() => self.mount.as_ref(),
            Stat::T | Stat::W => self.machine.as_ref().filter(|_| self.troop.is_chariot()),
            _ => None,
        };
        line.map_or(&self.stats, |line| &line.stats)
    }
}

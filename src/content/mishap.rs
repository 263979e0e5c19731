//! The tables and spells that belong to one system of magic, from `assets/systems`.

use std::{collections::BTreeMap, sync::LazyLock};

use ron::extensions::Extensions;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    Amount, Change, DiceExpr, Effect, Harm, Profile, Range, Requirement, RuleId, Spell, SpellKind,
    Tier, Wind, built_in,
};

static TABLES: LazyLock<BTreeMap<Mishaps, MishapTable>> = LazyLock::new(|| {
    let files = ["book", "pool", "backlash", "curse"];
    files.into_iter().flat_map(read::<BTreeMap<_, _>>).collect()
});
static FIENDS: LazyLock<BTreeMap<Fiend, Profile>> = LazyLock::new(|| read("fiends"));
static LJOSALFAR: LazyLock<Vec<Spell>> = LazyLock::new(|| {
    let miracles: Vec<Miracle> = read("ljosalfar");
    miracles.into_iter().map(Spell::from).collect()
});

fn read<T: DeserializeOwned>(name: &str) -> T {
    let path = format!("assets/systems/{name}.ron");
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options.from_str(built_in::text(&path)).unwrap_or_else(|error| panic!("{path}:{error}"))
}

/// A table of what goes wrong.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::EnumIter,
)]
pub enum Mishaps {
    Book,
    Sixth,
    Eighth,
    Backlash,
    Minor,
    Major,
    Catastrophic,
    Wrath,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MishapTable {
    pub name: String,
    pub rule: RuleId,
    pub dice: Handful,
    /// From the lowest total upwards.
    pub rows: Vec<Mishap>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mishap {
    /// The least total that gives it.
    pub from: u8,
    pub id: RuleId,
    pub name: String,
    pub text: String,
    #[serde(default)]
    pub spell: SpellFate,
    #[serde(default)]
    pub effects: Vec<Effect>,
}

/// What a mishap does to the spell that caused it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum SpellFate {
    #[default]
    Unchanged,
    Fails,
    /// Until its wizard's next turn.
    Waits,
    /// It is cast, at exactly its value.
    JustCast,
    Irresistible,
}

/// So many dice of so many sides. A die of one side is a plain 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handful(pub u8, pub u8);

/// CURSE-DAEMONS.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Fiend {
    Imp,
    LesserDaemon,
}

/// An effect that one system's rules bring, and that the rest of the vocabulary cannot express.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Singular {
    /// Dice leave the pool of the wizard's side.
    Drain(Amount),
    EmptyPool,
    /// The wizard loses so many levels and as many spells, and at least the one just attempted.
    Forget(DiceExpr),
    /// A hit on each model that touches the wizard.
    Touching(Harm),
    /// The wizard is pushed a D6 in a random direction, with these effects if they collide.
    Thrown(Vec<Effect>),
    /// The opponent casts a spell no harder than the one just attempted, with no roll.
    Riposte,

    Soothe,
    Mirrors,
    Mists,
    Vitality,
    Hubris,
    /// The target succumbs to Hubris, or resists it for this much stress.
    Vainglory(DiceExpr),
    Immortality,
    Sleep,
    Lash,
    /// The wizard goes over to the enemy.
    Defect,
    Rift,
    RiftDrifts,

    Harm(Handful),
    Insanity(Handful),
    Rune,
    /// The wizard loses Toughness, but never the last point.
    Enfeeble(u8),
    /// The wizard is under these changes for so many turns of their own.
    ForTurns(Handful, Vec<Change>),
    /// The lasting effect that set this off has one turn fewer to run.
    CountDown,
    /// The animals near the wizard test for panic.
    Spook,
    WildMagic,
    Fiends(Fiend),
    /// The opponent casts with the wizard, and moves them if they are alone.
    Puppet,
    /// The wizard is removed, unless they spend a Fate Point.
    Void,
    /// A roll on another table.
    Escalate(Mishaps),
    /// Another row of this table is rolled for.
    Inflict(Mishaps),
}

impl Singular {
    /// Whether a built-in lasting effect has it in an `On`.
    pub fn is_woken(&self) -> bool {
        use Singular::*;
        matches!(self, Vainglory(_) | RiftDrifts | Harm(Handful(1, 1)) | CountDown | Puppet)
    }
}

impl Mishaps {
    pub fn table(self) -> &'static MishapTable {
        &TABLES[&self]
    }
}

impl MishapTable {
    /// A total off either end takes the row at that end.
    pub fn row(&self, total: i16) -> &Mishap {
        self.rows.iter().rfind(|row| i16::from(row.from) <= total).unwrap_or(&self.rows[0])
    }
}

impl Fiend {
    pub fn profile(self) -> &'static Profile {
        &FIENDS[&self]
    }
}

/// A spell with one level of difficulty, and a cost in mana.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Miracle {
    id: RuleId,
    name: String,
    kind: SpellKind,
    cost: u8,
    range: Range,
    #[serde(default)]
    needs: Vec<Requirement>,
    text: String,
    effects: Vec<Effect>,
}

impl From<Miracle> for Spell {
    fn from(Miracle { id, name, kind, cost, range, needs, text, effects }: Miracle) -> Self {
        // The casting number that has this cost, and so its circle too (MIR-BORROW).
        let tier = Tier { value: cost + 5, range, text, needs, who: Vec::new(), effects };
        let tiers = [tier.clone(), tier.clone(), tier];
        Self {
            id,
            name,
            kind,
            winds: vec![Wind::Ghyran],
            aspects: Vec::new(),
            tiers,
            printed: None,
        }
    }
}

/// The mana weavers' own spells. Only the first tier of each is cast.
pub fn ljosalfar() -> &'static [Spell] {
    &LJOSALFAR
}

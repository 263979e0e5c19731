//! The vocabulary in which spells, miscasts and abilities act. A list of effects is a sequence.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Change, Condition, DiceExpr, Going, Harm, RuleId, Singular, SpellKind, Stat, Targets, Until,
    is_default,
};

/// Whom an effect falls on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::EnumDiscriminants), strum_discriminants(derive(strum::EnumIter)))]
pub enum Whom {
    Target,
    /// The unit that the target has joined, or the target when alone.
    TargetsUnit,
    /// The wizard alone, or an ability's bearer.
    #[serde(alias = "Bearer")]
    Caster,
    /// The unit that the wizard has joined, or the wizard when alone.
    #[serde(alias = "BearersUnit")]
    CastersUnit,
    /// The same, or else the nearest friendly unit within the spell's longest range.
    CastersUnitOrNearest,
    EveryWizard,
    /// The wizards of its own side, the caster among them.
    FriendlyWizards,
    /// Every unit within a rolled distance of the wizard.
    Within(DiceExpr),
    /// Every unit in range. A lasting effect on them moves with the wizard.
    InRange,
    FriendsInRange,
    UnderTemplate,
    Everyone,
}

/// How many hits, wounds or models.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::EnumDiscriminants), strum_discriminants(derive(strum::EnumIter)))]
pub enum Amount {
    Dice(DiceExpr),
    WindsStrength,
    /// One for each of the victim's files, up to a limit.
    PerFile(u8),
    /// The points by which the test just taken was failed.
    FailedBy,
    /// The total of the `Host` just rolled.
    Rolled,
    /// The unsaved wounds or the failed tests that set this off.
    Caused,
    /// The points by which a roll exceeds the victim's Leadership.
    OverLeadership(DiceExpr),
    /// A roll for each.
    Per(DiceExpr, Measure),
    /// One roll, and one more for each.
    Plus(DiceExpr, Measure),
}

/// What an amount can grow with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Measure {
    /// The bearer's.
    Models,
    /// The bearer's, as a wizard.
    Level,
    TargetsModels,
    TargetsRanks,
    /// The target's models in base contact with the bearer.
    Touching,
    Caused,
}

/// A template's form and where it goes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::EnumDiscriminants), strum_discriminants(derive(strum::EnumIter)))]
pub enum TemplateForm {
    /// A line of any shape up to this long, where the player draws it.
    Line(f64),
    /// A disc of this diameter, where the player aims it.
    Round(f64),
    /// A square with sides this long, where the player aims it. It may lie over units.
    Square(f64),
    /// The ground within this distance of the wizard's spot.
    AroundCaster(f64),
    /// The ground within this distance of the template that is acting.
    AroundTemplate(f64),
}

/// What a template does to line of sight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Veil {
    #[default]
    Clear,
    /// Like a wood, it blocks only a line that neither starts nor ends in it.
    Screen,
    Solid,
}

/// The way that a template drifts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Course {
    /// At random or towards a nexus of its winds, as its caster chooses.
    #[default]
    Lured,
    Random,
    /// The same, but it stays where it is on a hit.
    Scatter,
}

/// What a unit does when magic panics it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Flight {
    #[default]
    Usual,
    /// It goes away from the template that is acting.
    FromTemplate,
    /// It flees, however many models it has left.
    Headlong,
}

/// A move outside the usual one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::EnumDiscriminants), strum_discriminants(derive(strum::EnumIter)))]
pub enum Haste {
    /// Up to the unit's Movement.
    Walk,
    /// In full, a march included.
    March,
    /// A charge, a flee move or an ordinary move, which must be made.
    Step,
    /// Wheels and advances up to so many inches, which may end in a charge (SR-RANDOM-MOVE).
    Rolled(u8),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(strum::EnumDiscriminants), strum_discriminants(derive(strum::EnumIter)))]
pub enum Effect {
    /// Automatic hits. With no `harm`, the victim is hit with its own combat profile, and the
    /// wizard's opponent shares the hits among its models.
    Hits {
        on: Whom,
        count: Amount,
        #[serde(default)]
        harm: Option<Harm>,
        /// Follows once if any wound was caused, with the wounded unit as its target.
        #[serde(default, skip_serializing_if = "is_default")]
        if_wounded: Vec<Effect>,
    },
    /// A hit on the models under a round template centred on the wizard.
    Blast {
        diameter: f64,
        harm: Harm,
    },
    /// A hit on each model wholly under the template that is acting.
    Scorch(Harm),
    /// Hits on the model with the biggest base within a distance of that template.
    Lightning {
        within: f64,
        count: DiceExpr,
        harm: Harm,
    },
    /// Hits on the target with the caster's own blows. If it `feeds`, each that fails to wound
    /// lends the caster a Wound on a 5+, for a round.
    Doppelganger {
        count: DiceExpr,
        half_strength: bool,
        feeds: bool,
    },
    /// Wounds with no roll and no save.
    Wounds {
        on: Whom,
        count: Amount,
    },
    /// The wizard regains a wound.
    Heal,
    /// Wounds are regained: by characters first, and then by the hurt and the fallen.
    Restore {
        on: Whom,
        count: Amount,
    },
    /// A fleeing unit takes a Rally test.
    Rally(Whom),
    Remove(Whom),
    /// One of its models is removed, with no save.
    Slay(Whom),
    /// A blast on the target's centre, which may scatter first.
    Bomb {
        diameter: f64,
        harm: Harm,
        #[serde(default, skip_serializing_if = "is_default")]
        scatter: Option<DiceExpr>,
        #[serde(default, skip_serializing_if = "is_default")]
        spares_friends: bool,
    },
    /// A hit on the models under a flame template, from the wizard towards the target.
    Flame(Harm),
    /// The bearer lets loose a template that whirls about for the rest of the battle.
    Unleash(Whirl),
    /// The acting template moves in that way.
    Whirl(Whirl),
    /// Each model of its front rank takes a Dangerous Terrain test.
    Stumble(Whom),
    GiveGround(Whom),
    FallBack(Whom),
    /// The bearer goes to the rear of its unit, for this round of combat.
    Retire,
    /// The ambushers of its side roll again to arrive.
    CallUp,
    /// One of them that suits is set down `within` some inches of the bearer, `clear` of enemies.
    Raise {
        who: Condition,
        within: f64,
        clear: f64,
    },
    /// Its charge of this turn counts as disordered.
    Disorder(Whom),
    /// It does not count as having charged this turn.
    Halt(Whom),
    /// It counts as having charged the first enemy that it engaged, though from no distance.
    Momentum(Whom),
    /// Ends the enemy's spells that remain in play, and its `own` side's too if so.
    Quell {
        own: bool,
    },
    /// The player picks one model of the target's unit, on which alone these then fall.
    Single(Vec<Effect>),
    /// It cannot fire until the next round is over.
    Jam(Whom),
    /// The target loses the use of one magic item, of the player's choice.
    Unmake,
    /// A hit on each model under a line from the bearer towards the target.
    Ray {
        length: DiceExpr,
        harm: Harm,
        /// The hits on each, if not one.
        #[serde(default, skip_serializing_if = "is_default")]
        each: Option<DiceExpr>,
        #[serde(default, skip_serializing_if = "is_default")]
        spares_friends: bool,
    },
    /// As `Repeat`, once for each.
    ForEach(Measure, Vec<Effect>),
    /// Ends the lasting effects of this name on them.
    Lift(Whom, String),
    Test {
        on: Whom,
        against: Stat,
        /// It is taken on the unit's lowest value, not its best.
        #[serde(default, skip_serializing_if = "is_default")]
        lowest: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        pass: Vec<Effect>,
        #[serde(default, skip_serializing_if = "is_default")]
        fail: Vec<Effect>,
    },
    /// So many tests at once. If any fails, `fail` follows once, with the failures as `Caused`.
    Tests {
        on: Whom,
        count: Amount,
        against: Stat,
        fail: Vec<Effect>,
    },
    /// A unit in a stupor tests for Stupidity again.
    Rouse(Whom),
    /// These fall on each of some units as their target, or on the one that the player picks.
    For {
        on: Targets,
        /// The scope is measured from the target, which is left out, and not from the wizard.
        #[serde(default, skip_serializing_if = "is_default")]
        from_target: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        who: Vec<Condition>,
        then: Vec<Effect>,
    },
    /// Characteristics go up by one roll, or `down`. The player may `pick` so many of them.
    Alter {
        on: Whom,
        stats: Vec<Stat>,
        by: DiceExpr,
        #[serde(default, skip_serializing_if = "is_default")]
        down: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        pick: Option<u8>,
        until: Until,
    },
    /// The target may be set down `within` a rolled distance: a character by itself, even out of a
    /// unit or a combat. If it `tumbles`, a roll of all 1s costs it a wound.
    Leap {
        within: DiceExpr,
        clear: f64,
        #[serde(default, skip_serializing_if = "is_default")]
        wholly: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        tumbles: bool,
    },
    /// A new unit of one of the lore's profiles is set down wholly `within` some inches.
    Conjure {
        profile: String,
        count: Amount,
        within: f64,
        /// That is measured from the target, and not from the wizard.
        #[serde(default, skip_serializing_if = "is_default")]
        from_target: bool,
        /// It serves nobody, as the daemons of a miscast do not.
        #[serde(default, skip_serializing_if = "is_default")]
        wild: bool,
    },
    Panic {
        on: Whom,
        #[serde(default, skip_serializing_if = "is_default")]
        leadership: i8,
        /// A unit that would pass automatically tests too, and gives ground if it fails.
        #[serde(default, skip_serializing_if = "is_default")]
        shakes_the_fearless: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        flight: Flight,
    },
    /// Panic at an illusion. It fools nobody fearsome, and its victims rally once it is gone.
    Haunt(Whom),
    /// Every friendly unit that can see the wizard takes a Panic test.
    Dismay,
    Modify {
        on: Whom,
        changes: Vec<Change>,
        until: Until,
    },
    /// Ends the other spells of one type that are on some units.
    Cleanse {
        on: Whom,
        kind: SpellKind,
    },
    Place {
        form: TemplateForm,
        #[serde(default, skip_serializing_if = "is_default")]
        going: Going,
        #[serde(default, skip_serializing_if = "is_default")]
        veil: Veil,
        until: Until,
        #[serde(default, skip_serializing_if = "is_default")]
        changes: Vec<Change>,
    },
    /// The caster may move this effect's template, or reshape a line up to `longest`. Each unit
    /// that it sweeps over is the target of `strike`.
    Slide {
        distance: DiceExpr,
        longest: f64,
        strike: Vec<Effect>,
    },
    /// The template moves by itself.
    Drift {
        distance: DiceExpr,
        #[serde(default, skip_serializing_if = "is_default")]
        course: Course,
        #[serde(default, skip_serializing_if = "is_default")]
        doubled: bool,
        /// It stays where its move ends, even on a unit.
        #[serde(default, skip_serializing_if = "is_default")]
        settles: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        strike: Vec<Effect>,
    },
    /// The template flies straight to a spot of the caster's choice.
    Fly {
        most: f64,
        strike: Vec<Effect>,
    },
    /// The template may charge as a flyer with Swiftstride and Terror. It vanishes on arrival.
    Swoop {
        movement: u8,
        #[serde(default, skip_serializing_if = "is_default")]
        strike: Vec<Effect>,
    },
    MoveAgain(Haste),
    /// The target is pushed along a template's path, or else away from the caster. If it runs
    /// into anything, it and the unit it met are each the target of `collision`.
    Push {
        distance: DiceExpr,
        collision: Vec<Effect>,
    },
    /// The target may be set down `within` a distance, and over `clear` inches from enemies.
    Flow {
        within: f64,
        clear: f64,
        /// Instead, it goes by itself from wholly inside one such feature to wholly inside another.
        #[serde(default, skip_serializing_if = "is_default")]
        between: Option<super::TerrainKind>,
    },
    /// The wizard is moved in a random direction. One who `flickers` may leave the table.
    Scatter {
        distance: DiceExpr,
        #[serde(default, skip_serializing_if = "is_default")]
        flickers: bool,
    },
    /// The wizard leaves their unit by the shortest route.
    Expel,
    /// The wizard is set on the table's highest point.
    Ascend,
    /// The terrain in range moves away from the wizard.
    Crawl(DiceExpr),
    /// The units within this distance square up to the table, and their next roll is average.
    Square(f64),
    /// The wizard is replaced by mirror images.
    Mirror,
    /// Each of several mirror images vanishes on a 4+.
    Fade,
    /// Rolls on a table. A result with no row is rolled again.
    Roll {
        dice: DiceExpr,
        rows: Vec<Row>,
    },
    /// Rolls on one of the miscast table's named tables.
    RollOn(String),
    /// Rolls 3D6 for a number of daemons, and their kind on a table. A double also takes its own
    /// row of `doubles`, and a triple also rolls on `triples`.
    Host {
        kinds: String,
        doubles: String,
        triples: String,
    },
    /// Daemons of this profile appear near the wizard, where the opponent chooses.
    Summon(String, Amount),
    /// Rolls on a table, and the daemon that it summons takes the wizard's place.
    Possess(String),
    /// The wizard gains a level and a spell.
    Enlighten,
    /// The wizard's player may take these effects or leave them.
    Offer {
        question: String,
        then: Vec<Effect>,
    },
    /// The caster's player picks a characteristic to lose a point, the opponent another to gain one.
    TradeStats,
    If {
        when: Condition,
        #[serde(default, skip_serializing_if = "is_default")]
        then: Vec<Effect>,
        #[serde(default, skip_serializing_if = "is_default")]
        otherwise: Vec<Effect>,
    },
    Repeat(u8, Vec<Effect>),
    /// One list for each of the spell's aspects.
    ByAspect(Vec<Vec<Effect>>),
    /// A further roll on the miscast table.
    Miscast,
    /// One named result of the miscast table.
    MiscastResult(u8),
    /// Changes the Winds Strength, within its limits.
    Winds(i8),
    /// The countered wizard rolls the casting roll again and keeps the lower result.
    Dispel,
    /// The spell that the target has just cast comes to nothing.
    Foil,
    /// The countered spell takes another target.
    Redirect(Misdirection),
    /// Ends the lasting effect that set this off.
    End,
    /// A line for the log, about the wizard.
    Tell(String),
    /// One of these lines, picked at random, is offered for the log.
    Describe(Vec<String>),
    Singular(Singular),
}

/// How something that nobody controls moves, and what it does to units in its way (SR-FANATIC).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Whirl {
    pub distance: DiceExpr,
    pub count: DiceExpr,
    pub harm: Harm,
}

impl Whirl {
    pub fn strike(&self) -> Effect {
        let (count, harm) = (Amount::Dice(self.count), Some(self.harm.clone()));
        Effect::Hits { on: Whom::Target, count, harm, if_wounded: Vec::new() }
    }
}

/// Who picks a redirected spell's target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(clippy::enum_variant_names, reason = "lore files use these names")]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Misdirection {
    ByCaster,
    ByCounter,
    /// The countering player, who may treat friends as enemies and enemies as friends.
    ByCounterFreely,
}

impl Effect {
    /// The lists of effects within this one.
    pub fn branches(&self) -> Vec<&[Self]> {
        match self {
            Self::Test { pass: one, fail: other, .. }
            | Self::If { then: one, otherwise: other, .. } => vec![one, other],
            Self::Hits { if_wounded: only, .. }
            | Self::Slide { strike: only, .. }
            | Self::Drift { strike: only, .. }
            | Self::Fly { strike: only, .. }
            | Self::Swoop { strike: only, .. }
            | Self::Push { collision: only, .. }
            | Self::Offer { then: only, .. }
            | Self::For { then: only, .. }
            | Self::Tests { fail: only, .. }
            | Self::ForEach(_, only)
            | Self::Single(only)
            | Self::Repeat(_, only) => vec![only],
            Self::ByAspect(lists) => lists.iter().map(Vec::as_slice).collect(),
            Self::Roll { rows, .. } => rows.iter().map(|row| &row.effects[..]).collect(),
            Self::Modify { changes, .. } | Self::Place { changes, .. } => {
                let woken = changes.iter().filter_map(|change| match change {
                    Change::On(_, effects) => Some(&effects[..]),
                    _ => None,
                });
                woken.collect()
            }
            _ => Vec::new(),
        }
    }
}

/// One row of a table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    /// The totals that give it.
    pub on: Vec<u8>,
    /// By default, the rule of whatever rolled on the table.
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: Option<RuleId>,
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
}

/// The D66 table of miscasts. A result with no row is rolled again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MiscastTable {
    #[serde(deserialize_with = "super::version::<{ super::VERSION }, _>")]
    pub version: u32,
    pub rows: Vec<Row>,
    /// Tables of a D6 that several rows share, by name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tables: BTreeMap<String, Vec<Row>>,
}

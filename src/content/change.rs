//! What an ability, a magic item or a lasting effect does while it is at work, and for how long.

use serde::{Deserialize, Serialize};

use super::{
    Allowed, Armour, Binding, Condition, Cue, DiceExpr, Effect, Forbidden, Kin, Loan, Note,
    Penalty, Picking, Reroll, Rolling, RuleId, Scope, Special, Stat, Trigger, Wind,
};

/// A point in the game at which an effect ends or acts. "Own" is the caster's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum Moment {
    /// As the effect itself begins.
    Beginning,
    /// As the effect itself ends.
    Ending,
    StartOfRound,
    StartOfAnyTurn,
    StartOfOwnTurn,
    /// The turn of the unit that the effect is on.
    StartOfTargetsTurn,
    OwnWindsPhase,
    AnyCommand,
    OwnCharges,
    AnyCompulsoryMoves,
    EndOfOwnMoves,
    EndOfAnyTurn,
    /// Never the turn in which the effect began.
    EndOfOwnTurn,
    /// When a later spell of the caster's has been resolved.
    AfterCasting,
    /// When the next attempt to cast, anyone's, has been rolled for and opposed.
    EndOfAttempt,
    /// A unit, which is then the target, has moved through its template or been passed over by it.
    Crossed,
    /// A unit, which is then the target, has ended a move within so many inches of its template.
    Neared(u8),
}

/// How long an effect lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::EnumDiscriminants), strum_discriminants(derive(strum::EnumIter)))]
pub enum Until {
    Next(Moment),
    RemainsInPlay,
    /// MIR-ACTIVE.
    Unbound,
    /// While its unit is under the template that caused it.
    OutFromUnder,
    EndOfGame,
}

#[derive(
    Clone, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr, strum::EnumDiscriminants,
)]
#[strum_discriminants(name(ChangeKind), derive(strum::EnumIter, strum::EnumCount))]
pub enum Change {
    /// These apply while all the conditions hold.
    If(Vec<Condition>, Vec<Change>),
    /// These are on those in the scope, and any conditions among them are asked of those.
    To(Scope, Vec<Change>),
    /// These are on whoever it attacks or is attacked by, for that attack.
    Against(Vec<Change>),
    When(Box<Trigger>),
    /// One of these re-rolls is taken, once in a battle, for one die or one total.
    Once(Vec<Change>),
    /// The same, so many times in a battle.
    Times(u8, Vec<Change>),
    /// The same, once in each turn.
    EachTurn(Vec<Change>),
    /// Added to each die, to the Leadership tested on, or to the distance.
    Bonus(Rolling, i8),
    /// A roll is added to the distance.
    Surge(Rolling, DiceExpr),
    Reroll(Rolling, Reroll),
    /// Each die needs this, whatever else modifies it.
    Needs(Rolling, u8),
    /// Each die needs no more than this.
    AtWorst(Rolling, u8),
    /// What a natural 6 does, a die of this or more does too.
    Critical(Rolling, u8),
    /// No modifier applies, good or bad.
    Unmodified(Rolling),
    Passes(Rolling),
    Fails(Rolling),
    /// One more die is rolled, and the worst is dropped.
    BestOf(Rolling),
    WorstOf(Rolling),
    /// So many more dice, or fewer.
    Dice(Rolling, i8),
    /// No penalty applies.
    Unhindered(Rolling),
    Ignores(Penalty),
    Cannot(Forbidden),
    Can(Allowed),
    /// It may use the Leadership of whoever lends it this.
    Led,
    /// Whoever lends it this takes each hit on it, on a roll of this or more.
    Guarded(u8),
    /// Its Command range is at least this.
    CommandRange(u8),
    /// Added to its Command range.
    CommandFurther(i8),
    /// It loses so many fewer wounds to Unstable and Daemonic Instability. Only the best counts.
    Endures(DiceExpr),
    /// The same, on top of any other.
    EnduresMore(u8),
    /// Multiple Wounds cost it so many fewer, down to one.
    Blunts(u8),
    /// Its template is a wood, and is dangerous to its maker's enemies.
    Grove,
    /// Its item of this name is of no use.
    Unmade(String),
    /// A ward save for one wound in a battle.
    Charm(u8),
    /// On this roll, each unsaved wound costs the same model one more.
    Festers(u8),
    /// Its hits wound against this characteristic, and not Toughness.
    WoundsAgainst(Stat),
    /// It wears this, unless what it wears already is better.
    Wears(Armour),
    Shield,
    /// Added to its side's roll for the first turn.
    FirstTurn(i8),
    /// Added to its rolls to dispel or to counter.
    Dispelling(i8),
    /// Though no wizard, it may dispel within so many inches.
    Dispels(u8),
    Binds(Box<Binding>),
    Casts(Loan),
    /// A wizard may take one of these spells of a lore instead of the signature.
    Teaches(String, Vec<String>),
    /// A wizard knows these spells of a lore, besides any others.
    Knows(String, Vec<String>),
    /// Its spells are picked from these lores, and not generated. One that is no wizard casts them
    /// as bound spells.
    Picks(Picking),
    /// The Power Level of the spells that it has picked is at least this.
    Power(u8),
    /// A wizard may trade so many more of the spells that it rolls.
    Trades(u8),
    /// Added to the casting number of its spells.
    Harder(u8),
    /// It rolls a D6 before it shoots, and on this or less it does not.
    Falters(u8),
    /// Open ground within so many inches of its template is difficult for its maker's enemies.
    Mires(u8),
    /// Added to the range of its spells.
    SpellRange(i8),
    /// Its next miscast is not rolled, and this effect ends.
    Spared,
    /// Nothing wounds it on less than this.
    Hardy(u8),
    /// When it would lose its last wound, on a roll of `on` or more it has so many left instead.
    Defies {
        on: u8,
        regains: DiceExpr,
        once: bool,
    },
    /// The victory points for taking its standard.
    StandardWorth(u8),
    /// The enemy scores so many more victory points if it is destroyed.
    Bounty(i16),
    /// It does nothing, but `Under` can ask for its effect.
    Marked,
    /// More attacks, which no limit on the characteristic holds back.
    Attacks(u8),
    /// Added to the Strength of its hits, missiles included.
    Force(i8),
    /// The armour piercing of its hits is this much better.
    Piercing(i8),
    /// Added to the range of its missile weapon.
    Range(i8),
    /// Added to the greatest rank bonus of its troop type.
    MostRanks(i8),
    /// Its armour value, whatever it wears, unless that is better.
    ArmourValue(u8),
    /// The characteristic starts from this value.
    Set(Stat, u8),
    Add(Stat, i8),
    Halve(Stat),
    /// Every characteristic but Wounds is 1, and equipment does nothing.
    Frog,
    Grant(Special),
    /// The rule is lost, whatever its value.
    Strip(Special),
    /// The armour value is this much better.
    Armour(i8),
    /// Added to ward save rolls.
    WardRolls(i8),
    /// Added to its side's combat result.
    CombatResult(i8),
    /// Enemies are at -1 to hit it.
    HardToHit,
    /// No line of sight can be drawn to it or through it.
    Unseen,
    /// It is always in partial cover at least.
    InCover,
    /// It counts as behind a defended low obstacle.
    Entrenched,
    CannotMove,
    CannotMarch,
    CannotCharge,
    CannotJoin,
    CannotShoot,
    /// It makes no attacks in combat.
    CannotFight,
    /// It is hit automatically in combat.
    Defenceless,
    /// Added to its own rolls to hit.
    ToHit(i8),
    /// The caster's side re-rolls these dice when shooting at the unit.
    DrawsShots(Reroll),
    /// The unit's natural 1s to hit with missiles strike itself.
    ShotsRebound,
    /// A breath weapon with the Strength of the model's Wounds, and AP -1.
    FieryBreath,
    /// It hates this people, and they hate it.
    Feud(Kin),
    /// It wounds this people with its Leadership for Strength, and they have no save.
    Scourge(Kin),
    /// Wounds lent to a model that had lost `hurt` of its own.
    Borrowed {
        wounds: u8,
        hurt: u8,
    },
    /// Wounds lost to Unstable and Daemonic Instability are doubled.
    DoublesInstability,
    /// It is removed as a casualty when the last turn ends.
    Doomed,
    /// Where it blows, shots of Strength 4 or less are at -1 to hit, and flight is dangerous.
    Gusts,
    /// The terrain that its template touches is dangerous.
    Quakes,
    /// Under its template, Loss of Control dice count on a 1 or a 2.
    Witchlight,
    /// Its template is a nexus of these winds, and of those of its wizard's lore.
    Nexus(Vec<Wind>),
    /// Added to casting rolls.
    Casting(i8),
    /// A wizard rolls for so many more spells.
    Spells(u8),
    CannotCast,
    SteersOnlyDown,
    /// Unless the wizard passes a Leadership test, the opponent aims their next spell.
    Tempted,
    /// The spell being cast, or else the next, goes astray.
    Errant,
    /// The wizard must attempt that spell, or else their next, in every turn.
    Compelled,
    /// The next miscast is not rolled: its wizard is removed, and this effect ends.
    ClaimsNextMiscast,
    /// The Winds Strength is rolled afresh when this effect ends.
    Becalmed,
    /// -1 Toughness against attacks that are not magical.
    IronSickness,
    /// It may step aside once charges have moved.
    Glamour,
    /// It rushes at the nearest enemy, and always pursues.
    Vainglorious,
    /// A unit under its template can be targeted only from within 16".
    Mist,
    /// Its item gives so many successes to unbind a spell, once.
    Unbinds(u8),
    Silenced,
    /// Its template is a protective circle for this spell, up to this tier.
    Circle(RuleId, u8),
    On(Moment, Vec<Effect>),
    /// A part that is left to the players (ABILITY-REMINDER).
    Remind(String),
    /// The same, put before them at its moment.
    RemindAt(Cue, String),
    /// It only says what an army may take, and does nothing in a battle.
    ForLists,
}

impl Change {
    /// The changes that it qualifies.
    pub fn inner(&self) -> &[Self] {
        if let Self::If(_, inner)
        | Self::To(_, inner)
        | Self::Against(inner)
        | Self::Once(inner)
        | Self::Times(_, inner)
        | Self::EachTurn(inner) = self
        {
            inner
        } else {
            &[]
        }
    }

    /// Whether any of some changes, or any that they qualify, passes a test.
    pub fn any(changes: &[Self], test: &impl Fn(&Self) -> bool) -> bool {
        let within = |inner: &[Self]| !inner.is_empty() && Self::any(inner, test);
        changes.iter().any(|change| test(change) || within(change.inner()))
    }

    /// The reminder that it is, in something of this name.
    pub fn note(&self, name: &str) -> Option<Note> {
        let (at, text) = match self {
            Self::Remind(text) => (None, text),
            Self::RemindAt(cue, text) => (Some(*cue), text),
            _ => return None,
        };
        Some(Note { name: name.to_owned(), text: text.clone(), at })
    }

    /// It reaches beyond its bearer's unit.
    pub fn is_an_aura(&self) -> bool {
        matches!(self, Self::To(scope, _) if *scope != Scope::Unit)
    }
}

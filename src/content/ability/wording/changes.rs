//! The words for each change.

use super::effects;
use crate::content::{
    Change, Condition, Forbidden, Penalty, Pick, Picking, Reroll, Rolling, Spell, Targets, Trigger,
    words::{count, listed},
};

pub(super) fn all(changes: &[Change]) -> String {
    listed(&changes.iter().map(Change::words).collect::<Vec<_>>())
}

impl Change {
    /// What it does to the model that it is on, such as "+1 Strength" or "cannot march".
    pub fn words(&self) -> String {
        let plain = match self {
            Self::If(conditions, then) if then[..] == [Self::CannotJoin] => {
                let said = Condition::all_said(conditions, "it").replace("the foe", "that unit");
                return format!("cannot join a unit if {said}");
            }
            Self::Against(then) if let [Self::If(conditions, inner)] = &then[..] => {
                return match inner[..] {
                    [Self::CannotJoin] => format!(
                        "is not joined by a character {}",
                        Condition::all_said(conditions, "that")
                    ),
                    _ => format!(
                        "for a foe {}: {}",
                        Condition::all_said(conditions, "that"),
                        all(inner)
                    ),
                };
            }
            Self::If(conditions, then) => {
                return format!("if {}: {}", Condition::all_said(conditions, "it"), all(then));
            }
            Self::To(scope, then) => return format!("for {}: {}", scope.words("each"), all(then)),
            Self::Against(then) => return format!("for a foe that it faces: {}", all(then)),
            Self::Once(then) | Self::Times(_, then) | Self::EachTurn(then) => {
                let (rolls, span) = match self {
                    Self::Times(times, _) => (count(*times, "roll"), "the battle"),
                    Self::EachTurn(_) => ("one roll".to_owned(), "each turn"),
                    _ => ("one roll".to_owned(), "the battle"),
                };
                let ways: Vec<_> = then.iter().map(Self::words).collect();
                return format!("for {rolls} in {span}: {}", ways.join(" or "));
            }
            Self::When(trigger) => return trigger.words(),
            Self::On(moment, then) => {
                return format!("at {}, {}", moment.words(), effects::all(then));
            }
            Self::Remind(text) | Self::RemindAt(_, text) => {
                &format!("not automated: {}", text.trim_end_matches('.'))
            }
            Self::ForLists => "only says what an army may take",
            Self::Add(stat, by) => &format!("{by:+} {}", stat.name()),
            Self::Set(stat, value) => &format!("has {} {value}", stat.name()),
            Self::Halve(stat) => &format!("has half its {}", stat.name()),
            Self::Frog => "is a frog",
            Self::Grant(rule) => &format!("has {rule}"),
            Self::Strip(rule) => &format!("loses {}", <&str>::from(rule)),
            Self::Armour(by @ ..0) => &format!("has an armour value {} worse", by.unsigned_abs()),
            Self::Armour(by) => &format!("has an armour value {by} better"),
            Self::ArmourValue(value) => &format!("has an armour value of {value}+"),
            Self::Attacks(by) => &format!("makes {}", count(*by, "more attack")),
            Self::Force(by) => &format!("its hits have {by:+} Strength"),
            Self::Piercing(by @ ..0) => &format!("its AP is {} worse", by.unsigned_abs()),
            Self::Piercing(by) => &format!("its AP is {by} better"),
            Self::Range(by) => &format!("its missiles have {by:+}\" of range"),
            Self::MostRanks(by) => &format!("{by:+} to its greatest rank bonus"),
            Self::Bonus(roll, by) => &format!("{by:+} on {}", roll.words()),
            Self::Surge(roll, dice) => &format!("+{dice} on {}", roll.words()),
            Self::Reroll(roll, dice) => &match dice {
                Reroll::Ones => format!("re-rolls 1s on {}", roll.words()),
                Reroll::Sixes => format!("must re-roll 6s on {}", roll.words()),
                Reroll::Successes => format!("must re-roll successful {}", roll.words()),
                Reroll::Misses if matches!(roll, Rolling::Flee | Rolling::Pursuit) => {
                    format!("re-rolls low {}", roll.words())
                }
                Reroll::Misses => format!("re-rolls failed {}", roll.words()),
            },
            Self::Needs(roll, least) => &format!("always needs {least}+ on {}", roll.words()),
            Self::AtWorst(roll, most) => &format!("never needs over {most}+ on {}", roll.words()),
            Self::Can(deed) => deed.words(),
            Self::Led => "may use the bearer's Leadership",
            Self::CommandRange(inches) => &format!("has a Command range of {inches}\""),
            Self::CommandFurther(by) => &format!("{by:+}\" of Command range"),
            Self::Endures(wounds) => &format!("crumbles by {wounds} less after a lost combat"),
            Self::EnduresMore(wounds) => &format!("crumbles by a further {wounds} less"),
            Self::Festers(on) => {
                &format!("loses a further wound for each that it suffers, on a {on}+")
            }
            Self::Charm(on) => &format!("has a {on}+ ward save against one wound in the battle"),
            Self::Unmade(item) => &format!("has lost the use of {item}"),
            Self::Grove => "is a wood, which is dangerous to enemies",
            Self::Blunts(by) => &format!("loses {by} less to Multiple Wounds, down to 1"),
            Self::WoundsAgainst(stat) => &format!("wounds against {}", stat.name()),
            Self::Wears(armour) => &format!("wears {}", armour.to_string().to_lowercase()),
            Self::Shield => "has a shield",
            Self::FirstTurn(by) => &format!("{by:+} on the roll for the first turn"),
            Self::Dispelling(by) => &format!("{by:+} on rolls to dispel or counter"),
            Self::Binds(binding) => {
                &bound(&spell_words(&binding.spell), binding.power, binding.uses)
            }
            Self::Casts(loan) => &bound(&loan.spell, loan.power, loan.uses),
            Self::Teaches(_, names) => &format!("may trade a spell for {}", names.join(" or ")),
            Self::Knows(_, names) => &format!("knows {}", listed(names)),
            Self::Picks(Picking { lores, spells }) => {
                let spells = match *spells {
                    Pick::Any(spells) => count(spells, "chosen spell"),
                    Pick::Signatures(spells) => count(spells, "signature spell"),
                    Pick::Rolled => "a rolled spell or the signature".to_owned(),
                };
                &format!("knows {spells} of {}", lores.join(" or ").replace('-', " "))
            }
            Self::Power(level) => &format!("casts at Power Level {level}"),
            Self::Trades(more) => &format!("may trade {} more", count(*more, "spell")),
            Self::Harder(by) => &format!("its spells need {by} more to cast"),
            Self::Falters(most) => &format!("must roll over {most} on a D6 to shoot"),
            Self::Mires(inches) => {
                &format!("open ground within {inches}\" of it is difficult for enemies")
            }
            Self::Critical(roll, least) => {
                &format!("a {least}+ counts as a natural 6 on {}", roll.words())
            }
            Self::Unmodified(roll) => &format!("has no modifiers on {}", roll.words()),
            Self::SpellRange(by) => &format!("its spells have {by:+}\" of range"),
            Self::Spared => "its next miscast is not rolled",
            Self::Hardy(least) => &format!("is never wounded on less than {least}+"),
            Self::Defies { on, regains, once } => &format!(
                "{} it would lose its last wound, on a {on}+ it has {regains} left instead",
                if *once { "the first time that" } else { "whenever" },
            ),
            Self::StandardWorth(points) => {
                &format!("its standard is worth {points} victory points")
            }
            Self::Bounty(points) => &format!("is worth {points:+} victory points if destroyed"),
            Self::Dispels(inches) => &format!("may dispel within {inches}\", as a wizard does"),
            Self::Guarded(1) => "the bearer takes the hits on it",
            Self::Guarded(on) => &format!("the bearer takes each hit on it on a {on}+"),
            Self::Marked => "is marked",
            Self::Passes(roll) => &format!("always passes {}", roll.words()),
            Self::Fails(roll) => &format!("always fails {}", roll.words()),
            Self::BestOf(roll) => {
                &format!("rolls an extra die on {}, and drops the worst", roll.words())
            }
            Self::WorstOf(roll) => {
                &format!("rolls an extra die on {}, and drops the best", roll.words())
            }
            Self::Dice(roll, by) => &format!("{by:+}D6 on {}", roll.words()),
            Self::Unhindered(roll) => &format!("ignores penalties on {}", roll.words()),
            Self::Ignores(penalty) => &format!("ignores the penalty for {}", penalty.words()),
            Self::Cannot(deed) => &format!("cannot {}", deed.words()),
            Self::WardRolls(by) => &format!("{by:+} on ward saves"),
            Self::ToHit(by) => &format!("{by:+} on rolls To Hit"),
            Self::CombatResult(by) => &format!("{by:+} combat result"),
            Self::Casting(by) => &format!("{by:+} on casting rolls"),
            Self::Spells(more) => &format!("knows {}", count(*more, "more spell")),
            Self::HardToHit => "enemies are at -1 to hit it",
            Self::Unseen => "cannot be seen",
            Self::InCover => "is always in partial cover at least",
            Self::Entrenched => "counts as behind a defended obstacle",
            Self::CannotMove => "cannot move",
            Self::CannotMarch => "cannot march",
            Self::CannotCharge => "cannot charge",
            Self::CannotJoin => "cannot join a unit",
            Self::CannotShoot => "cannot shoot",
            Self::CannotFight => "makes no attacks",
            Self::CannotCast => "cannot cast",
            Self::Defenceless => "is hit automatically in combat",
            Self::DrawsShots(Reroll::Ones) => "shots at it re-roll 1s",
            Self::DrawsShots(Reroll::Misses) => "shots at it re-roll misses",
            Self::DrawsShots(Reroll::Sixes) => "shots at it must re-roll 6s",
            Self::DrawsShots(Reroll::Successes) => "shots at it must re-roll hits",
            Self::ShotsRebound => "is struck by its own shots that roll a 1",
            Self::FieryBreath => "breathes fire",
            Self::Feud(kin) => &format!("hates and is hated by all who are {kin}"),
            Self::Scourge(kin) => {
                &format!("wounds all who are {kin} with its Leadership for Strength, and no save")
            }
            Self::Borrowed { wounds, .. } => &format!("has {}", count(*wounds, "borrowed Wound")),
            Self::DoublesInstability => "loses twice the wounds to Unstable and Instability",
            Self::Doomed => "is removed as the battle ends",
            Self::Gusts => "gusts spoil light shots and endanger flyers",
            Self::Quakes => "the terrain that it touches is dangerous",
            Self::Witchlight => "Loss of Control dice count on a 1 or a 2",
            Self::Nexus(_) => "is a nexus",
            Self::SteersOnlyDown => "can steer the Winds only down",
            Self::Tempted => "must pass a Leadership test, or the opponent aims its next spell",
            Self::Errant => "its next spell goes astray",
            Self::Compelled => "must attempt one spell in every turn",
            Self::ClaimsNextMiscast => "the next wizard to miscast is removed",
            Self::Becalmed => "the Winds are rolled afresh when this ends",
            Self::IronSickness => "-1 Toughness against attacks that are not magical",
            Self::Glamour => "may step aside once charges have moved",
            Self::Vainglorious => "rushes at the nearest enemy, and always pursues",
            Self::Mist => "can be targeted only from within 16\"",
            Self::Unbinds(by) => &format!("adds {by} to the successes of one unbinding"),
            Self::Silenced => "is silenced",
            Self::Circle(..) => "is a protective circle",
        };
        plain.to_owned()
    }
}

fn bound(spell: &str, power: u8, uses: Option<u8>) -> String {
    let limit = uses.map(|it| format!("{} a battle, ", count(it, "time"))).unwrap_or_default();
    format!("{limit}casts {spell} at Power Level {power}")
}

fn spell_words(spell: &Spell) -> String {
    let [tier, ..] = &spell.tiers;
    format!("{} ({}: {})", spell.name, spell.kind, effects::all(&tier.effects))
}

impl Trigger {
    pub fn words(&self) -> String {
        let uses = self.uses.map(|uses| match uses {
            1 => "once a battle".to_owned(),
            2 => "twice a battle".to_owned(),
            _ => format!("{uses} times a battle"),
        });
        let given = (!self.given.is_empty())
            .then(|| format!("if {}", Condition::all_said(&self.given, "it")));
        let whom = self.on.map(|targets| match targets {
            Targets::One(scope) => scope.words("one"),
            Targets::Each(scope) => scope.words("each"),
        });
        let who = |subject| match self.who.is_empty() {
            true => String::new(),
            false => format!(
                " {}",
                Condition::all_said(&self.who, subject).replace("the foe", "the bearer")
            ),
        };
        let acts = if self.offer { "it may act" } else { "it acts" };
        let deed = match whom {
            Some(whom) => Some(format!("{acts} on {whom}{}", who("that"))),
            None if !self.who.is_empty() => Some(format!("{acts} on a target{}", who("that"))),
            None => self.offer.then(|| acts.to_owned()),
        };
        let terms: Vec<_> =
            [uses, Some(self.at.words().to_owned()), given, deed].into_iter().flatten().collect();
        let modes =
            self.choose.iter().map(|it| format!("{} ({})", it.name, effects::all(&it.then)));
        let modes = modes.collect::<Vec<_>>().join(" or ");
        let results = [
            (!self.then.is_empty()).then(|| effects::all(&self.then)),
            (!modes.is_empty()).then(|| format!("choose {modes}")),
        ];
        let results: Vec<_> = results.into_iter().flatten().collect();
        format!("{}: {}", terms.join(", "), results.join("; then "))
    }
}

impl Rolling {
    pub fn words(self) -> &'static str {
        match self {
            Self::ToHit => "rolls To Hit",
            Self::ToWound => "rolls To Wound",
            Self::ArmourSave => "armour saves",
            Self::WardSave => "ward saves",
            Self::Regeneration => "Regeneration saves",
            Self::DangerousTerrain => "Dangerous Terrain tests",
            Self::LookOutSir => "\"Look Out, Sir!\" rolls",
            Self::Ambush => "rolls to arrive from ambush",
            Self::Artillery => "artillery dice",
            Self::Casting => "casting rolls",
            Self::Leadership => "Leadership tests",
            Self::Panic => "Panic tests",
            Self::Fear => "Fear tests",
            Self::Terror => "Terror tests",
            Self::Rally => "Rally tests",
            Self::March => "tests to march",
            Self::Restraint => "Restraint tests",
            Self::Stupidity => "Stupidity tests",
            Self::Impetuous => "Impetuous tests",
            Self::Break => "Break tests",
            Self::Charge => "Charge rolls",
            Self::Flee => "Flee rolls",
            Self::Pursuit => "Pursuit rolls",
        }
    }
}

impl Forbidden {
    fn words(self) -> &'static str {
        match self {
            Self::Flee => "choose to flee from a charge",
            Self::StandAndShoot => "stand and shoot",
            Self::CounterCharge => "counter charge",
            Self::Pursue => "pursue or overrun",
            Self::Restrain => "hold back after a combat",
            Self::IssueChallenge => "issue a challenge",
            Self::RefuseChallenge => "refuse a challenge",
            Self::HeedGeneral => "use the general's Leadership",
            Self::HeedBattleStandard => "re-roll for the battle standard",
            Self::LeadItsUnit => "lend its Leadership to its own unit",
            Self::KeepFooting => "cross difficult terrain without danger",
            Self::LendLeadership => "lend its Leadership",
            Self::KeepSilent => "decline to issue a challenge",
            Self::BeTargeted => "be the target of an enemy's shots or spells",
            Self::ClaimRanks => "claim a rank bonus",
        }
    }
}

impl Penalty {
    fn words(self) -> &'static str {
        match self {
            Self::LongRange => "long range",
            Self::Cover => "cover",
            Self::Moving => "moving and shooting",
            Self::StandAndShoot => "standing and shooting",
            Self::MultipleShots => "Multiple Shots",
            Self::Skirmishers => "shooting at skirmishers",
        }
    }
}

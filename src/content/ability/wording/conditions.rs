//! The words for a condition that holds, and for one that does not.

use crate::{
    content::{Alarm, AttackKind, Category, Condition, Part, Scope, words::listed},
    geometry::Face,
};

impl Condition {
    /// Such as "it charged this turn".
    pub fn words(&self) -> String {
        self.said("it", true)
    }

    /// Such as "not the first round".
    pub fn denial(&self) -> String {
        self.said("it", false)
    }

    pub(super) fn all_said(conditions: &[Self], subject: &str) -> String {
        let mut clauses: Vec<_> = conditions.iter().map(|it| it.said(subject, true)).collect();
        if conditions.iter().any(|it| it.mentions(&|it| matches!(it, Self::Alarm(_)))) {
            clauses.iter_mut().for_each(|it| *it = it.replace("the foe", "the friend"));
        }
        // A subject that they all share is said once.
        let lead = format!("{subject} ");
        if subject == "that" && clauses.iter().all(|clause| clause.starts_with(&lead)) {
            clauses.iter_mut().skip(1).for_each(|clause| clause.replace_range(..lead.len(), ""));
        }
        listed(&clauses)
    }

    fn said(&self, subject: &str, holds: bool) -> String {
        let not = if holds { "" } else { "not " };
        let is = |what: &str| format!("{subject} is {not}{what}");
        let does = |yes: &str, no: &str| format!("{subject} {}", if holds { yes } else { no });
        let has = |what: &str| format!("{} {what}", does("has", "does not have"));
        let attack = |what: &str| format!("the attack is {not}{what}");
        let joined = |all: &[Self], link: &str| {
            let either = if all.len() > 1 && link == " or " { "either " } else { "" };
            let clauses: Vec<_> = all.iter().map(|it| it.said(subject, holds)).collect();
            with_one_lead(&clauses, link).unwrap_or_else(|| either.to_owned() + &clauses.join(link))
        };
        match self {
            Self::Not(inner) => inner.said(subject, !holds),
            Self::Any(any) => joined(any, if holds { " or " } else { " and " }),
            Self::All(all) => joined(all, if holds { " and " } else { " or " }),
            Self::Foe(inner) => {
                inner.said(if subject == "the foe" { "it" } else { "the foe" }, holds)
            }
            Self::Unit(inner) => inner.said(&owned(subject, "unit"), holds),
            Self::Most(inner) => inner.said(&format!("most of {}", owned(subject, "unit")), holds),
            Self::Near(scope, inner) => {
                let article = match (scope, holds) {
                    (Scope::Enemies(_), true) => "an",
                    (Scope::Enemies(_), false) => "no",
                    (_, true) => "another",
                    (_, false) => "no other",
                };
                match **inner {
                    Self::Models(1) => format!("there is {}", scope.words(article)),
                    _ => inner.said(&scope.words(article), true),
                }
            }
            Self::Fallen(inner) => {
                let article = if holds { "a" } else { "no" };
                inner.said(&format!("{article} destroyed friend"), true)
            }
            Self::Waiting(inner) => {
                inner.said(if holds { "a friend in ambush" } else { "no friend in ambush" }, true)
            }
            Self::Shooter => has("a missile weapon"),
            Self::UsingShield => is("using a shield"),
            Self::By(kind, inches) => {
                is(&format!("within {inches}\" of terrain of the kind {kind:?}"))
            }
            Self::Level(least) => is(&format!("a wizard of level {least} or more")),
            Self::Officer(officer) => has(&format!("a {}", officer.to_string().to_lowercase())),
            Self::MagicItem => has("a magic item"),
            Self::AtLeast(stat, least) => has(&format!("{} {least} or more", stat.name())),
            Self::WoundsLeft(least) => has(&format!("{least} or more wounds left")),
            Self::Models(least) => has(&format!("{least} or more models")),
            Self::Under(name) => is(&format!("under {name}")),
            Self::Handled => has("a handler left"),
            Self::Blessed => is("blessed"),
            Self::Flying => is("flying"),
            Self::Overwhelmed => is("outnumbered by more than two to one"),
            Self::Sees if subject == "the foe" => does("can", "cannot") + " see it",
            Self::Sees => does("can", "cannot") + " see the foe",
            Self::Nearest => is("the nearest target"),
            Self::Alarm(alarm) => {
                let cause = match alarm {
                    Alarm::HeavyLosses => "heavy losses",
                    Alarm::FriendDestroyed => "a friend destroyed",
                    Alarm::FriendBeaten => "a friend beaten",
                    Alarm::FledThrough => "a friend fleeing through",
                };
                format!("the test is {not}for {cause}")
            }
            Self::Using(weapon) => is(&format!("attacking with its {weapon}")),
            Self::Spare(over) => format!("it was {not}cast with {over} or more to spare"),
            Self::Doubled => format!("the test was {not}a natural double"),
            Self::Kin(kin) => is(&kin.to_string()),
            Self::Called(name) => format!("{} {name}", does("counts as", "does not count as")),
            Self::Is(category) => is(match category {
                Category::Infantry => "infantry",
                Category::Cavalry => "cavalry",
                Category::Chariot => "a chariot",
                Category::Monster => "a monster",
                Category::WarMachine => "a war machine",
            }),
            Self::Troop(troop) => is(&format!("of the type {troop}")),
            Self::Character => is("a character"),
            Self::Wizard => is("a wizard"),
            Self::General => is("the general"),
            Self::BattleStandard => is("the battle standard bearer"),
            Self::Mounted => is("mounted"),
            Self::Has(rule) => has(rule.into()),
            Self::Wears(armour) => is(&format!("in {}", armour.to_string().to_lowercase())),
            Self::Shield => has("a shield"),
            Self::Part(part) => is(match part {
                Part::Rider => "the soldier or rider",
                Part::Champion => "the champion",
                Part::Mount => "the mount",
                Part::Crew => "the crew",
            }),
            Self::Hurt => does("has", "has not") + " lost wounds",
            Self::UnitStrength(least) => has(&format!("a unit strength of {least} or more")),
            Self::Ranks(least) => has(&format!("a rank bonus of {least} or more")),
            Self::Formation(kind) => is(&format!("in {kind}")),
            Self::Joined => is("joined"),
            Self::Fleeing => is("fleeing"),
            Self::InCombat => is("in combat"),
            Self::InChallenge => is("in a challenge"),
            Self::Moved => does("moved", "did not move") + " this turn",
            Self::Marched => does("marched", "did not march") + " this turn",
            Self::Charged => does("charged", "did not charge") + " this turn",
            Self::ChargedFor(inches) => {
                format!("{} {inches}\" or more this turn", does("charged", "did not charge"))
            }
            Self::ChargedFoe => does("charged", "did not charge") + " this enemy",
            Self::WasCharged => does("was", "was not") + " charged this turn",
            Self::FollowedUp => does("followed", "did not follow") + " up last turn",
            Self::FirstRound if holds => "it is the first round of the combat".to_owned(),
            Self::FirstRound => "not the first round".to_owned(),
            Self::Outnumbers => does("outnumbers", "does not outnumber") + " this enemy",
            Self::FoeTo(face) => {
                let side = match face {
                    Face::Front => "front",
                    Face::Rear => "rear",
                    Face::Left | Face::Right => "flank",
                };
                format!("the enemy is {not}to {}", owned(subject, side))
            }
            Self::FoeWithin(inches) => is(&format!("within {inches}\" of this enemy")),
            Self::In(kind) => is(&format!("in terrain of the kind {kind:?}")),
            Self::Attack(kind) => attack(match kind {
                AttackKind::Blow => "a blow in combat",
                AttackKind::Impact => "an Impact Hit",
                AttackKind::Stomp => "a Stomp Attack",
                AttackKind::Shot => "a shot",
                AttackKind::Spell => "a spell",
            }),
            Self::Spell(kind) => attack(&format!("a spell of the type {kind}")),
            Self::Template => attack("made with a template"),
            Self::With(rule) => {
                format!("the attack {} {}", if holds { "has" } else { "lacks" }, <&str>::from(rule))
            }
            Self::Strength(least) => attack(&format!("of Strength {least} or more")),
            Self::Wielding(weapon) => is(&format!("fighting with its {weapon}")),
            Self::Firing(weapon) => is(&format!("shooting with its {weapon}")),
            Self::MagicWeapon => is("fighting with a magic weapon"),
            Self::Hostile => format!("the foe is {not}an enemy"),
            Self::OwnTurn => format!("it is {not}{}", owned(subject, "own turn")),
            Self::Phase(phase) => format!("it is {not}the {phase} phase"),
            Self::Round(round) => format!("it is {not}round {round} or later"),
            Self::Plays(rule) => format!("the house rule {rule:?} is {not}in play"),
            Self::Mirrored => is("a mirror image"),
            Self::Possessed => is("possessed"),
            Self::GreaterDaemonHasCome => format!("a greater daemon has {not}come"),
        }
    }
}

fn owned(subject: &str, thing: &str) -> String {
    match subject {
        "it" | "that" => format!("its {thing}"),
        _ => format!("{subject}'s {thing}"),
    }
}

/// Such as "it counts as Orc or Goblin", where alternatives differ only in a name.
fn with_one_lead(clauses: &[String], link: &str) -> Option<String> {
    let leads = [" of the type ", " counts as ", " is for "];
    let first = clauses.first().filter(|_| link == " or ")?;
    let lead = leads.iter().find_map(|it| Some(&first[..first.find(it)? + it.len()]))?;
    let names: Option<Vec<_>> = clauses.iter().map(|it| it.strip_prefix(lead)).collect();
    Some(lead.to_owned() + &names?.join(link))
}

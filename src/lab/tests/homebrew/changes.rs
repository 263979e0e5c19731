//! Changes, durations and items of every kind, again with no wildcard.

use super::{
    author::Author,
    effects::Nest,
    pack::{LORE, spell_id},
};
use crate::content::{
    BoundSpell, Change, ChangeKind as Kind, Item, ItemKind, ItemKindDiscriminants, Loan,
    MagicWeapon, Pick, Picking, Until, UntilDiscriminants,
};

impl Author {
    pub fn changes(&mut self, nest: Nest) -> Vec<Change> {
        let may_wake = !(nest.woken || nest.flat || nest.triggered) || self.slips();
        let mut changes = self.several(1..=3, |author| author.change_but(&[Kind::On, Kind::When]));
        if may_wake && self.chance(0.1) {
            changes
                .push(self.change(Kind::When, Nest { depth: nest.depth + 1, ..Nest::default() }));
        }
        if may_wake && self.chance(if nest.template { 0.8 } else { 0.4 }) {
            changes.extend(self.several(1..=2, |author| author.change(Kind::On, nest)));
        }
        changes
    }

    pub fn change_but(&mut self, barred: &[Kind]) -> Change {
        loop {
            let kind =
                if self.chance(0.3) { self.one_of(&[Kind::Add, Kind::Grant]) } else { self.any() };
            if !barred.contains(&kind) || self.slips() {
                return self.change(kind, Nest::default());
            }
        }
    }

    pub fn change(&mut self, kind: Kind, nest: Nest) -> Change {
        match self.note(kind) {
            Kind::If => Change::If(
                self.conditions(1..=2),
                self.qualified(&[Kind::If, Kind::Remind, Kind::RemindAt]),
            ),
            Kind::To => Change::To(
                self.scope(),
                self.lent(&[
                    Kind::To,
                    Kind::Binds,
                    Kind::Casts,
                    Kind::Teaches,
                    Kind::Knows,
                    Kind::Picks,
                ]),
            ),
            Kind::Against => Change::Against(self.lent(&[
                Kind::To,
                Kind::Against,
                Kind::When,
                Kind::Once,
                Kind::EachTurn,
                Kind::Times,
                Kind::Binds,
                Kind::Casts,
                Kind::Teaches,
                Kind::Knows,
                Kind::Picks,
            ])),
            Kind::When => Change::When(Box::new(self.trigger(nest))),
            Kind::Bonus => self.swaying(|author, roll| Change::Bonus(roll, author.modifier())),
            Kind::Reroll => self.swaying(|author, roll| Change::Reroll(roll, author.pick())),
            Kind::Once => {
                Change::Once(vec![Change::Reroll(self.pick(), crate::content::Reroll::Misses)])
            }
            Kind::EachTurn => {
                Change::EachTurn(vec![Change::Reroll(self.pick(), crate::content::Reroll::Misses)])
            }
            Kind::AtWorst => {
                self.swaying(|author, roll| Change::AtWorst(roll, author.number(2..=6)))
            }
            Kind::Can => Change::Can(self.pick()),
            Kind::Dispels => Change::Dispels(self.number(1..=48)),
            Kind::Times => Change::Times(
                self.number(1..=3),
                vec![Change::Reroll(crate::content::Rolling::ToHit, self.pick())],
            ),
            Kind::Critical => {
                self.swaying(|author, roll| Change::Critical(roll, author.number(2..=6)))
            }
            Kind::Unmodified => self.swaying(|_, roll| Change::Unmodified(roll)),
            Kind::SpellRange => Change::SpellRange(self.value(&[-3, 3], &[-24, 24])),
            Kind::Spared => Change::Spared,
            Kind::Hardy => Change::Hardy(self.number(2..=6)),
            Kind::Defies => Change::Defies {
                on: self.number(1..=6),
                regains: crate::content::DiceExpr::d3(0),
                once: self.chance(0.5),
            },
            Kind::StandardWorth => Change::StandardWorth(self.number(0..=255)),
            Kind::Bounty => Change::Bounty(self.number(-1000..=1000)),
            Kind::Guarded => Change::Guarded(self.number(1..=6)),
            Kind::Led => Change::Led,
            Kind::CommandRange => Change::CommandRange(self.number(1..=48)),
            Kind::CommandFurther => Change::CommandFurther(self.modifier()),
            Kind::Endures => Change::Endures(crate::content::DiceExpr::d3(0)),
            Kind::EnduresMore => Change::EnduresMore(self.number(1..=3)),
            Kind::Festers => Change::Festers(self.number(2..=6)),
            Kind::Charm => Change::Charm(self.number(2..=6)),
            Kind::Unmade => Change::Unmade("Trinket".into()),
            Kind::Grove => Change::Grove,
            Kind::Blunts => Change::Blunts(self.number(1..=3)),
            Kind::WoundsAgainst => Change::WoundsAgainst(self.any()),
            Kind::Wears => Change::Wears(self.any()),
            Kind::Shield => Change::Shield,
            Kind::FirstTurn => Change::FirstTurn(self.modifier()),
            Kind::Dispelling => Change::Dispelling(self.modifier()),
            Kind::Marked => Change::Marked,
            Kind::Teaches => Change::Teaches("lore-of-undeath".into(), vec!["Raise Dead".into()]),
            Kind::Knows => Change::Knows("lore-of-gork".into(), vec!["Gaze of Gork".into()]),
            Kind::Casts => Change::Casts(Loan {
                lore: "battle-magic".into(),
                spell: self.one_of(&["Blast", "Pillar of Fire"]).into(),
                power: self.number(0..=10),
                uses: self.chance(0.5).then_some(1),
            }),
            Kind::Picks => Change::Picks(Picking {
                lores: vec!["battle-magic".into(), "dark-magic".into()],
                spells: self.one_of(&[Pick::Any(2), Pick::Signatures(3), Pick::Rolled]),
            }),
            Kind::Power => Change::Power(self.number(1..=10)),
            Kind::Trades => Change::Trades(self.number(1..=5)),
            Kind::Harder => Change::Harder(self.number(1..=10)),
            Kind::Falters => Change::Falters(self.number(1..=5)),
            Kind::Mires => Change::Mires(self.number(1..=24)),
            Kind::Binds => {
                let (nth, power) = (self.number(0..=2_usize), self.number(0..=10));
                let kind = ["MagicMissile", "Hex", "Enchantment"][nth];
                let written = format!(
                    "Binds((id: \"BREW-BOUND-{nth}\", name: \"Spark\", kind: {kind}, value: 5, \
                     range: Inches(24), power: {power}, effects: [Slay(Target)]))"
                );
                crate::content::parse(&written).unwrap()
            }
            Kind::Surge => {
                self.swaying(|_, roll| Change::Surge(roll, crate::content::DiceExpr::d3(0)))
            }
            Kind::Needs => self.swaying(|author, roll| Change::Needs(roll, author.number(2..=6))),
            Kind::Passes => self.swaying(|_, roll| Change::Passes(roll)),
            Kind::Fails => self.swaying(|_, roll| Change::Fails(roll)),
            Kind::BestOf => self.swaying(|_, roll| Change::BestOf(roll)),
            Kind::WorstOf => self.swaying(|_, roll| Change::WorstOf(roll)),
            Kind::Dice => self.swaying(|author, roll| Change::Dice(roll, author.number(-2..=2))),
            Kind::Unhindered => self.swaying(|_, roll| Change::Unhindered(roll)),
            Kind::Ignores => Change::Ignores(self.pick()),
            Kind::Cannot => Change::Cannot(self.pick()),
            Kind::Attacks => Change::Attacks(self.value(&[1, 2], &[10])),
            Kind::Spells => Change::Spells(self.number(1..=5)),
            Kind::Force => Change::Force(self.modifier()),
            Kind::Piercing => Change::Piercing(self.modifier()),
            Kind::Range => Change::Range(self.value(&[-6, 6], &[-24, 24])),
            Kind::MostRanks => Change::MostRanks(self.modifier()),
            Kind::ArmourValue => Change::ArmourValue(self.number(2..=6)),
            Kind::Set => {
                use crate::content::Stat::*;
                Change::Set(self.one_of(&[M, WS, BS, S, T, I, A, Ld]), self.number(1..=10))
            }
            Kind::Add => Change::Add(self.any(), self.modifier()),
            Kind::Halve => Change::Halve(self.any()),
            Kind::Frog => Change::Frog,
            Kind::Grant => Change::Grant(self.special()),
            Kind::Strip => Change::Strip(self.special()),
            Kind::Armour => Change::Armour(self.modifier()),
            Kind::WardRolls => Change::WardRolls(self.modifier()),
            Kind::CombatResult => Change::CombatResult(self.modifier()),
            Kind::HardToHit => Change::HardToHit,
            Kind::Unseen => Change::Unseen,
            Kind::InCover => Change::InCover,
            Kind::Entrenched => Change::Entrenched,
            Kind::CannotMove => Change::CannotMove,
            Kind::CannotMarch => Change::CannotMarch,
            Kind::CannotCharge => Change::CannotCharge,
            Kind::CannotJoin => Change::CannotJoin,
            Kind::CannotShoot => Change::CannotShoot,
            Kind::CannotFight => Change::CannotFight,
            Kind::Defenceless => Change::Defenceless,
            Kind::ToHit => Change::ToHit(self.modifier()),
            Kind::DrawsShots => Change::DrawsShots(self.pick()),
            Kind::ShotsRebound => Change::ShotsRebound,
            Kind::FieryBreath => Change::FieryBreath,
            Kind::Feud => Change::Feud(self.any()),
            Kind::Scourge => Change::Scourge(self.any()),
            Kind::Borrowed => Change::Borrowed {
                wounds: self.value(&[1, 3], &[200]),
                hurt: self.value(&[0, 1, 2], &[255]),
            },
            Kind::DoublesInstability => Change::DoublesInstability,
            Kind::Doomed => Change::Doomed,
            Kind::Gusts => Change::Gusts,
            Kind::Quakes => Change::Quakes,
            Kind::Witchlight => Change::Witchlight,
            Kind::Nexus => Change::Nexus(self.several(0..=3, Self::any)),
            Kind::Casting => Change::Casting(self.modifier()),
            Kind::CannotCast => Change::CannotCast,
            Kind::SteersOnlyDown => Change::SteersOnlyDown,
            Kind::Tempted => Change::Tempted,
            Kind::Errant => Change::Errant,
            Kind::Compelled => Change::Compelled,
            Kind::ClaimsNextMiscast => Change::ClaimsNextMiscast,
            Kind::Becalmed => Change::Becalmed,
            Kind::IronSickness => Change::IronSickness,
            Kind::Glamour => Change::Glamour,
            Kind::Vainglorious => Change::Vainglorious,
            Kind::Remind => Change::Remind("Name a foe.".into()),
            Kind::RemindAt => Change::RemindAt(self.pick(), "Name a foe.".into()),
            Kind::ForLists => Change::ForLists,
            Kind::Mist => Change::Mist,
            Kind::Unbinds => Change::Unbinds(self.value(&[1, 3], &[0, 255])),
            Kind::Silenced => Change::Silenced,
            Kind::Circle => Change::Circle(spell_id(self.number(0..=6)), self.number(0..=4)),
            Kind::On => Change::On(self.pick(), self.effects(Nest { woken: true, ..nest })),
        }
    }

    pub fn until(&mut self) -> Until {
        use UntilDiscriminants::*;
        let kind = if self.chance(0.3) { Next } else { self.any() };
        match self.note(kind) {
            Next => Until::Next(self.pick()),
            RemainsInPlay => Until::RemainsInPlay,
            Unbound => Until::Unbound,
            OutFromUnder => Until::OutFromUnder,
            EndOfGame => Until::EndOfGame,
        }
    }

    /// Its text is its words.
    pub fn item(&mut self, kind: ItemKindDiscriminants) -> Item {
        use ItemKindDiscriminants::*;
        let ((kind, changes), text) = self.noting(|author| {
            let kind = match author.note(kind) {
                Weapon => ItemKind::Weapon(MagicWeapon {
                    like: author.any(),
                    needs_a_charge: author.chance(0.2),
                    strength: author.number(0..=6),
                    ap: author.number(-6..=0),
                    rules: author.several(0..=2, Self::special),
                }),
                Missile => ItemKind::Missile(Box::new(crate::content::Weapon {
                    name: "Bow".into(),
                    range: f64::from(author.number(1..=48_u8)),
                    ap: author.number(-6..=0),
                    rules: author.several(0..=2, Self::special),
                    ..Default::default()
                })),
                Armour => ItemKind::Armour,
                Talisman => ItemKind::Talisman,
                Enchanted => ItemKind::Enchanted,
                Arcane => ItemKind::Arcane,
                Banner => ItemKind::Banner,
                Bound => ItemKind::Bound(BoundSpell {
                    lore: LORE.into(),
                    spell: spell_id(author.number(0..=6)),
                    power: author.chance(0.7).then(|| author.number(0..=10)),
                }),
                Scroll => ItemKind::Scroll,
            };
            (kind, author.several(0..=2, |author| author.change_but(&[Kind::On, Kind::Frog])))
        });
        Item { name: "Trinket".into(), kind, points: self.number(0..=500), text, changes }
    }
}

//! The rolls between a hit and a lost wound (DMG-WOUND, DMG-ARMOUR, DMG-ORDER).

use super::{Defence, Hits};
use crate::{
    content::{AttackKind, Change, ChangeKind, Kinds, Purpose, Rolling, RuleId, Special},
    rules::{Clash, Modifier, Play, Throw, What, rule},
};

#[derive(Clone, Copy)]
pub(super) struct Rolls<'a> {
    pub clash: &'a Clash<'a>,
    pub defence: &'a Defence,
}

impl Rolls<'_> {
    /// Returns the wounds, and how many of them were natural sixes.
    pub fn wound(self, play: &mut Play, hits: &Hits) -> (u16, u16) {
        let (defence, victim, table) =
            (self.defence, self.clash.on, play.table().during(self.clash));
        let basis = match defence.harm.rules.contains(&Special::Drowning) {
            true => "The heavier its armour, the sooner it drowns".to_owned(),
            false => format!(
                "Strength {} against Toughness {}",
                defence.harm.strength, defence.toughness
            ),
        };
        let Some((plain, poisoned)) = defence.wound.zip(defence.poisoned_wound()) else {
            match table.has(victim, Special::Ethereal) {
                true => play.tell(rule::SR_ETHEREAL, victim.id, "the blows pass through"),
                false => play.tell(rule::DMG_WOUND, victim.id, format!("{basis} cannot wound")),
            }
            return (0, 0);
        };
        let throw = match hits.by {
            Some(unit) => Throw::by(unit, rule::DMG_WOUND, Purpose::ToWound),
            None => {
                Throw::new(rule::DMG_WOUND, Purpose::ToWound, table.status.opponent(victim.side))
            }
        };
        let is_a_blow = hits.attack.kind == Some(AttackKind::Blow);
        let striker = hits.by.filter(|_| hits.attack.is_of_arms());
        let remarks =
            striker.map(|by| table.attack_remarks(by, victim, Rolling::ToWound, is_a_blow));
        let throw = throw.basis(basis).remarking(remarks.unwrap_or_default());
        let poison = Modifier::new(2_i16, "Poison", rule::SR_POISON);
        let scores = [
            defence.wounding.each(play, throw.clone(), hits.count - hits.poisoned, plain),
            defence.wounding.each(play, throw.given(&[poison]), hits.poisoned, poisoned),
        ];
        (scores.iter().map(|it| it.passed).sum(), scores.iter().map(|it| it.sixes).sum())
    }

    /// Returns the wounds that armour does not stop.
    pub fn armour(self, play: &mut Play, wounds: u16, baned: bool) -> u16 {
        let defence = self.defence;
        let Some(needs) = defence.save(baned).filter(|_| wounds > 0) else { return wounds };
        let bane = if baned { defence.bane } else { 0 };
        let modifiers = [
            Modifier::new(-i16::from(defence.piercing), "Armour piercing", rule::DMG_ARMOUR),
            Modifier::new(-i16::from(bane), "Armour Bane", rule::SR_ARMOUR_BANE),
        ];
        let sway = defence.saving.clone().after(modifiers.into_iter().filter(|it| it.value != 0));
        let throw = self.save(play, Rolling::ArmourSave, (rule::DMG_ARMOUR, Purpose::ArmourSave));
        let throw = throw.basis(format!("Armour value {}+", defence.armour));
        wounds - sway.each(play, throw, wounds, needs).passed
    }

    /// Returns the wounds that a ward does not stop.
    pub fn ward(self, play: &mut Play, wounds: u16) -> u16 {
        match (wounds > 0).then(|| self.charm(play)).flatten() {
            Some((name, needs)) => {
                let on = self.clash.on;
                play.emit(rule::ABILITY_CHARM, What::Spent { unit: on.id, name: name.clone() });
                let throw = Throw::by(on, rule::ABILITY_CHARM, Purpose::WardSave).basis(&name);
                1 - throw.each(play, 1, needs).count() + self.lasting_ward(play, wounds - 1)
            }
            None => self.lasting_ward(play, wounds),
        }
    }

    /// A ward of one use that is left, and is better than its usual one.
    fn charm(self, play: &Play) -> Option<(String, u8)> {
        let (table, victim) = (play.table().during(self.clash), self.clash.on);
        let kinds = const { Kinds::of(&[ChangeKind::Charm]) };
        let found = table.influences(victim, kinds, |it| matches!(it, Change::Charm(_)));
        found.iter().find_map(|it| {
            let (name, &Change::Charm(needs)) = (it.cause.name(), it.change) else { return None };
            (table.status.uses(victim.id, name) < victim.copies(name)
                && self.defence.ward.is_none_or(|ward| needs < ward)
                && !self.defence.harm.rules.contains(&Special::IgnoresWards))
            .then(|| (name.to_owned(), needs))
        })
    }

    fn lasting_ward(self, play: &mut Play, wounds: u16) -> u16 {
        let Some(needs) = self.defence.ward.filter(|_| wounds > 0) else { return wounds };
        let throw = self.save(play, Rolling::WardSave, (rule::DMG_ORDER, Purpose::WardSave));
        wounds - self.defence.warding.each(play, throw, wounds, needs).passed
    }

    /// Returns the wounds that close again.
    pub fn regenerate(self, play: &mut Play, wounds: u16) -> u16 {
        let Some(needs) = self.defence.regeneration else { return 0 };
        let throw = self.save(play, Rolling::Regeneration, (rule::SR_REGEN, Purpose::Regeneration));
        self.defence.mending.each(play, throw, wounds, needs).passed
    }

    fn save(self, play: &Play, roll: Rolling, (rule, purpose): (RuleId, Purpose)) -> Throw {
        let remarks = play.table().during(self.clash).remarks(self.clash.on, roll);
        Throw::by(self.clash.on, rule, purpose).remarking(remarks)
    }
}

//! The wounds that a unit really loses, once Killing Blows, Multiple Wounds, Regeneration and the
//! size of the unit have had their say. It follows `rules::damage`, one roll of hits at a time.

use super::{
    Spread,
    spread::add,
    wounds::{Accuracy, of_volley, stays, through},
};
use crate::{
    content::{DiceExpr, Harm},
    rules::{
        Attack, Table, Unit,
        combat::{Blow, Crush},
        damage::{Defence, Lives, Pool},
        shooting::Volley,
    },
};

/// A unit's troopers, and the chance of each number of wounds that they have lost.
pub(super) struct Losses<'a> {
    table: &'a Table<'a>,
    attacker: &'a Unit,
    target: &'a Unit,
    lives: Lives,
    lost: Vec<f64>,
}

impl<'a> Losses<'a> {
    pub fn new(table: &'a Table<'a>, attacker: &'a Unit, target: &'a Unit, melee: bool) -> Self {
        let lives = table.lives(target, Pool::of(target, melee));
        let mut lost = vec![0.0; usize::from(lives.left) + 1];
        lost[0] = 1.0;
        Self { table, attacker, target, lives, lost }
    }

    /// It has lost just so many already.
    pub fn after(mut self, wounds: usize) -> Self {
        self.lost.swap(0, wounds);
        self
    }

    pub fn spread(self) -> Spread {
        Spread::new(self.lost)
    }

    pub fn blow(&mut self, blow: &Blow) {
        self.attacker = self.table.unit(blow.unit).unwrap_or(self.attacker);
        let (defence, accuracy) = (self.defence(&blow.harm, blow.attack), Accuracy::of_blow(blow));
        match blow.each {
            Some(dice) => self.rolled((blow.attacks, dice), accuracy, &defence),
            None => self.attacks(blow.attacks, accuracy, &defence),
        }
    }

    pub fn crush(&mut self, crush: &Crush) {
        self.attacker = self.table.unit(crush.unit).unwrap_or(self.attacker);
        let defence = self.defence(&crush.harm, crush.attack);
        self.rolled((crush.models, crush.dice), Accuracy::SURE, &defence);
    }

    pub fn volley(mut self, volley: &Volley) -> Spread {
        for volley in volley.parts() {
            let (defence, before) = (self.defence(&volley.harm, volley.attack), self.lost.clone());
            self.hits(of_volley(volley, |it| it.through(&defence)), &defence);
            // A bolt passes on only if it hit.
            let missed = of_volley(volley, |it| it.hits).chances()[0];
            add(&mut self.lost, &before, -missed);
            for harm in volley.skewers() {
                let defence = self.defence(&harm, volley.attack);
                self.hits(Spread::of(1, through(&defence)), &defence);
            }
            add(&mut self.lost, &before, missed);
        }
        self.spread()
    }

    /// So many models each make a roll's worth of attacks.
    fn rolled(&mut self, (models, dice): (u16, DiceExpr), accuracy: Accuracy, defence: &Defence) {
        let roll = Spread::of_roll(dice);
        let attacks = (0..models).fold(Spread::of(0, 0.0), |sum, _| sum.plus(&roll));
        if !defence.slays {
            let each = accuracy.through(defence);
            return self.hits(attacks.then(|attacks| Spread::of(attacks, each)), defence);
        }
        let (before, mut after) = (self.lost.clone(), Vec::new());
        for (&chance, count) in attacks.chances().iter().zip(0..).filter(|it| *it.0 > 0.0) {
            self.lost.clone_from(&before);
            self.attacks(count, accuracy, defence);
            add(&mut after, &self.lost, chance);
        }
        self.lost = after;
    }

    fn attacks(&mut self, count: u16, accuracy: Accuracy, defence: &Defence) {
        let slays = accuracy.slays(defence);
        let otherwise = (accuracy.through(defence) - slays).max(0.0) / (1.0 - slays);
        let wounding = if slays > 0.0 {
            let mut others: Vec<_> = Spread::up_to(count, otherwise).collect();
            others.reverse();
            Spread::of(count, slays).chances().iter().copied().zip(others).collect()
        } else {
            vec![(1.0, Spread::of(count, otherwise))]
        };
        self.suffer(&wounding, defence);
    }

    fn defence(&self, harm: &Harm, attack: Attack) -> Defence {
        Defence::of(self.table, Some(self.attacker), self.target, harm, attack)
    }

    fn hits(&mut self, unsaved: Spread, defence: &Defence) {
        self.suffer(&[(1.0, unsaved)], defence);
    }

    /// Takes the chance of each number of Killing Blows, and the other wounds that come with it.
    fn suffer(&mut self, wounding: &[(f64, Spread)], defence: &Defence) {
        let most = self.lives.most_to_a_model();
        let stays = stays(defence);
        let festers = defence.festers.map_or(0.0, |on| f64::from(7 - on) / 6.0);
        let cost = Spread::of_roll(defence.harm.multiple_wounds().unwrap_or(DiceExpr::fixed(1)))
            .then(|wounds| {
                let wounds = wounds.saturating_sub(defence.blunts.into()).max(1);
                Spread::of(defence.festers.is_some().into(), festers)
                    .then(|more| Spread::of((wounds + more).min(most), stays))
            });
        // By the wounds lost before the ordinary ones, then by how many of those get through.
        let mut coming = vec![Vec::new(); self.lost.len()];
        for (lost, &chance) in self.lost.iter().enumerate().filter(|(_, chance)| **chance > 0.0) {
            for (slaying, (share, unsaved)) in wounding.iter().enumerate() {
                let lost = usize::from(self.lives.after_slaying(lost as u16, slaying as u16));
                add(&mut coming[lost], unsaved.chances(), chance * share);
            }
        }
        self.lost.fill(0.0);
        for (lost, unsaved) in coming.iter().enumerate() {
            let more = self.landed(unsaved, &cost, lost);
            self.lost[lost..].iter_mut().zip(more).for_each(|(sum, chance)| *sum += chance);
        }
    }

    /// The chance of each further loss, from wounds that land one at a time. What each would
    /// `cost` beyond the Wounds of the next model to fall is wasted (SR-MULTI-WOUND).
    fn landed(&self, unsaved: &[f64], cost: &Spread, before: usize) -> Vec<f64> {
        let standing = usize::from(self.lives.left) - before;
        let (mut all, mut so_far) = (vec![0.0; standing + 1], vec![0.0; standing + 1]);
        so_far[0] = 1.0;
        for &chance in unsaved {
            add(&mut all, &so_far, chance);
            let mut next = vec![0.0; standing + 1];
            for (lost, share) in so_far.iter().enumerate().filter(|(_, share)| **share > 0.0) {
                let most = usize::from(self.lives.of_next((before + lost) as u16));
                for (wounds, chance) in cost.chances().iter().enumerate() {
                    next[lost + wounds.min(most)] += share * chance;
                }
            }
            so_far = next;
        }
        all
    }
}

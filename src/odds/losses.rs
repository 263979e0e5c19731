//! The wounds that a unit really loses, once Killing Blows, Multiple Wounds, Regeneration and the
//! size of the unit have had their say. It follows `rules::damage`, one roll of hits at a time.

use super::{
    Spread, on_a_die,
    spread::add,
    wounds::{Accuracy, of_volley, through},
};
use crate::{
    content::{DiceExpr, Harm},
    rules::{
        Table, Unit,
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
    melee: bool,
    lives: Lives,
    lost: Vec<f64>,
}

impl<'a> Losses<'a> {
    pub fn new(table: &'a Table<'a>, attacker: &'a Unit, target: &'a Unit, melee: bool) -> Self {
        let lives = table.lives(target, Pool::of(target, melee));
        let mut lost = vec![0.0; usize::from(lives.left) + 1];
        lost[0] = 1.0;
        Self { table, attacker, target, melee, lives, lost }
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
        let (defence, accuracy) = (self.defence(&blow.harm), Accuracy::of_blow(blow));
        self.attacks(blow.attacks, (accuracy.hits, accuracy.through(&defence)), &blow.harm);
    }

    pub fn crush(&mut self, crush: &Crush) {
        self.attacker = self.table.unit(crush.unit).unwrap_or(self.attacker);
        let defence = self.defence(&crush.harm);
        let (roll, each) = (Spread::of_roll(crush.dice), through(&defence));
        let hits = (0..crush.models).fold(Spread::of(0, 0.0), |sum, _| sum.plus(&roll));
        if !defence.slays {
            return self.hits(hits.then(|hits| Spread::of(hits, each)), &crush.harm);
        }
        let (before, mut after) = (self.lost.clone(), Vec::new());
        for (&chance, count) in hits.chances().iter().zip(0..).filter(|it| *it.0 > 0.0) {
            self.lost.clone_from(&before);
            self.attacks(count, (1.0, each), &crush.harm);
            add(&mut after, &self.lost, chance);
        }
        self.lost = after;
    }

    pub fn volley(mut self, volley: &Volley) -> Spread {
        for volley in volley.parts() {
            let (defence, before) = (self.defence(&volley.harm), self.lost.clone());
            self.hits(of_volley(volley, |it| it.through(&defence)), &volley.harm);
            // A bolt passes on only if it hit.
            let missed = of_volley(volley, |it| it.hits).chances()[0];
            add(&mut self.lost, &before, -missed);
            for harm in volley.skewers() {
                self.hits(Spread::of(1, through(&self.defence(&harm))), &harm);
            }
            add(&mut self.lost, &before, missed);
        }
        self.spread()
    }

    /// Attacks with these chances of hitting, and of wounding past every save but Regeneration.
    fn attacks(&mut self, count: u16, (hits, through): (f64, f64), harm: &Harm) {
        let defence = self.defence(harm);
        let slays = hits * f64::from(defence.slays && defence.wound.is_some()) / 6.0
            * (1.0 - on_a_die(defence.ward));
        let otherwise = (through - slays).max(0.0) / (1.0 - slays);
        let wounding = if slays > 0.0 {
            let mut others: Vec<_> = Spread::up_to(count, otherwise).collect();
            others.reverse();
            Spread::of(count, slays).chances().iter().copied().zip(others).collect()
        } else {
            vec![(1.0, Spread::of(count, otherwise))]
        };
        self.suffer(&wounding, harm, &defence);
    }

    fn defence(&self, harm: &Harm) -> Defence {
        let harm = self.table.harm_to(self.target, self.attacker, harm);
        Defence::of(self.table, self.target, &harm, self.melee)
    }

    fn hits(&mut self, unsaved: Spread, harm: &Harm) {
        self.suffer(&[(1.0, unsaved)], harm, &self.defence(harm));
    }

    /// Takes the chance of each number of Killing Blows, and the other wounds that come with it.
    fn suffer(&mut self, wounding: &[(f64, Spread)], harm: &Harm, defence: &Defence) {
        let most = self.lives.most_to_a_model();
        let stays = 1.0 - on_a_die(defence.regeneration);
        let cost = Spread::of_roll(harm.multiple_wounds().unwrap_or(DiceExpr::fixed(1)))
            .then(|wounds| Spread::of(wounds.clamp(1, most), stays));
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

//! The wounds that a unit really loses, once Killing Blows, Multiple Wounds, Regeneration and the
//! size of the unit have had their say. It follows `rules::damage`, one roll of hits at a time.

use super::{
    Spread, on_a_die,
    spread::add,
    wounds::{Accuracy, of_volley, through},
};
use crate::{
    content::{DiceExpr, Harm, Special},
    rules::{
        Table, Unit,
        combat::{Blow, Crush},
        damage::{Defence, Lives, Pool},
        shooting::Volley,
    },
};

/// An unhurt unit with no characters in it, and the chance of each number of wounds that it has lost.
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
        let pool = if target.is_war_machine() && !melee { Pool::Machine } else { Pool::Troopers };
        let lives = table.lives(target, pool);
        let mut lost = vec![0.0; usize::from(lives.left) + 1];
        lost[0] = 1.0;
        Self { table, attacker, target, melee, lives, lost }
    }

    pub fn spread(self) -> Spread {
        Spread::new(self.lost)
    }

    pub fn blow(&mut self, blow: &Blow) {
        let defence = self.defence(&blow.harm);
        let accuracy = Accuracy::of_blow(blow);
        let slays = accuracy.hits * f64::from(defence.slays && defence.wound.is_some()) / 6.0
            * (1.0 - on_a_die(defence.ward));
        let otherwise = (accuracy.through(&defence) - slays).max(0.0) / (1.0 - slays);
        let wounding = if slays > 0.0 {
            let mut others: Vec<_> = Spread::up_to(blow.attacks, otherwise).collect();
            others.reverse();
            Spread::of(blow.attacks, slays).chances().iter().copied().zip(others).collect()
        } else {
            vec![(1.0, Spread::of(blow.attacks, otherwise))]
        };
        self.suffer(&wounding, &blow.harm, &defence);
    }

    pub fn crush(&mut self, crush: &Crush) {
        let each = through(&self.defence(&crush.harm));
        let one_model = Spread::of_roll(crush.dice).then(|hits| Spread::of(hits, each));
        let all = (0..crush.models).fold(Spread::of(0, 0.0), |sum, _| sum.plus(&one_model));
        self.hits(all, &crush.harm);
    }

    /// It is the first and only thing that the unit suffers.
    pub fn volley(mut self, volley: &Volley) -> Spread {
        let defence = self.defence(&volley.harm);
        self.hits(of_volley(volley, |it| it.through(&defence)), &volley.harm);
        // A bolt passes on only if it hit.
        let missed = of_volley(volley, |it| it.hits).chances()[0];
        self.lost[0] -= missed;
        for harm in volley.skewers() {
            self.hits(Spread::of(1, through(&self.defence(&harm))), &harm);
        }
        self.lost[0] += missed;
        self.spread()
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
        let multiple = harm.rules.iter().find_map(|rule| match rule {
            Special::MultipleWounds(dice) if self.lives.are_several_to_a_model() => Some(*dice),
            _ => None,
        });
        let stays = 1.0 - on_a_die(defence.regeneration);
        let lasting: Vec<_> = Spread::up_to(self.lives.left, stays).collect();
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
            let wounds = self.multiplied(unsaved, multiple, lost);
            for (chance, lasting) in wounds.into_iter().zip(&lasting) {
                for (wounds, share) in lasting.chances().iter().enumerate() {
                    self.lost[lost + wounds] += chance * share;
                }
            }
        }
    }

    /// The chance of each loss, where what one model cannot lose is wasted (SR-MULTI-WOUND).
    fn multiplied(&self, unsaved: &[f64], dice: Option<DiceExpr>, before: usize) -> Vec<f64> {
        let standing = usize::from(self.lives.left) - before;
        let rolls = Spread::of_roll(dice.unwrap_or(DiceExpr::fixed(1)));
        let (mut all, mut so_far) = (vec![0.0; standing + 1], vec![0.0; standing + 1]);
        so_far[0] = 1.0;
        for &chance in unsaved {
            add(&mut all, &so_far, chance);
            let mut next = vec![0.0; standing + 1];
            for (lost, share) in so_far.iter().enumerate().filter(|(_, share)| **share > 0.0) {
                let most = usize::from(self.lives.of_next((before + lost) as u16));
                for (roll, chance) in rolls.chances().iter().enumerate() {
                    next[lost + roll.max(1).min(most)] += share * chance;
                }
            }
            so_far = next;
        }
        all
    }
}

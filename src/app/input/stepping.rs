//! Stepping through targets, spells and amounts, so that a turn can be played by keys alone.

use super::InputState;
use crate::rules::{Aim, Answer, Ask, Battle, Cast, Id};

impl InputState {
    /// Drafts the next target or option, or with -1 the one before.
    pub fn step_target(&mut self, battle: &Battle, by: isize) {
        let drafts = self.alternatives(battle);
        let at = drafts.iter().position(|it| Some(it) == self.draft.as_ref());
        // A draft that has been adjusted is none of them, and counts as the last that was stepped to.
        let at = at.or(self.draft.as_ref().map(|_| self.stepped));
        let is_usual = matches!(battle.prompt().map(|it| &it.ask), Some(Ask::Choose { .. }));
        let next = at.or(is_usual.then_some(0)).map_or(by.min(0), |at| at as isize + by);
        if let Some(next) = next.checked_rem_euclid(drafts.len() as isize) {
            (self.stepped, self.draft) = (next as usize, Some(drafts[next as usize].clone()));
        }
    }

    fn alternatives(&self, battle: &Battle) -> Vec<Answer> {
        let Some(ask) = battle.prompt().map(|prompt| &prompt.ask) else { return Vec::new() };
        match (ask, self.cast()) {
            (Ask::Choose { options, .. }, _) => options.clone(),
            (_, Some(cast @ Cast { aim: Aim::Template(_), .. })) => {
                let alike = self
                    .casts()
                    .iter()
                    .filter(|it| it.wizard == cast.wizard && it.formula() == cast.formula());
                alike.map(|it| Answer::Cast(Cast { aim: it.aim.clone(), ..cast.clone() })).collect()
            }
            (Ask::Slide { .. } | Ask::Fly { .. }, _) => {
                battle.candidates().into_iter().filter(|it| *it != Answer::Done).collect()
            }
            _ => {
                let orders = battle
                    .table()
                    .bodies()
                    .filter_map(|it| self.aimed_at(battle, it.id))
                    .collect::<Vec<_>>();
                orders.into_iter().filter(|order| battle.check(order).is_ok()).collect()
            }
        }
    }

    /// Readies the next spell that any wizard can cast.
    pub fn step_spell(&mut self, battle: &Battle) {
        let known = |cast: &Cast| (cast.wizard, cast.spell.clone());
        let mut spells: Vec<(Id, _)> = self.casts().iter().map(known).collect();
        spells.dedup();
        let at = self.cast().and_then(|cast| spells.iter().position(|it| *it == known(cast)));
        if let Some((wizard, spell)) = spells.iter().cycle().nth(at.map_or(0, |at| at + 1)) {
            self.group.clear();
            self.line = None;
            self.ready_spell(battle, *wizard, |cast| cast.spell == *spell);
        }
    }

    /// More or less of what the draft has an amount of: a spell's tier or, `finely`, its points;
    /// the points to channel; or a unit's files.
    pub fn step_amount(&mut self, battle: &Battle, by: i8, finely: bool) {
        let wanted = match self.draft.clone() {
            Some(Answer::Channel { wizard, amount }) => {
                Answer::Channel { wizard, amount: amount.saturating_add_signed(by) }
            }
            Some(Answer::Cast(cast)) if finely => {
                Answer::Cast(Cast { points: cast.points.saturating_add_signed(by), ..cast })
            }
            Some(Answer::Cast(cast)) => {
                let tier = cast.tier.saturating_add_signed(by);
                return self.ready_spell(battle, cast.wizard, |it| {
                    it.spell == cast.spell && (it.tier, it.aspect) == (tier, cast.aspect)
                });
            }
            _ => return self.nudge(battle, super::Nudge::Files(by.into())),
        };
        if battle.check(&wanted).is_ok() {
            self.draft = Some(wanted);
        }
    }
}

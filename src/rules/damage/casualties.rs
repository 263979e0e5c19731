//! Taking wounds off models, and models off the table (CORE-CASUALTY).

use crate::{
    content::{Officer, RuleId, Stat, SubPhase},
    rules::{Fate, Id, Play, Table, Unit, What, magic, rule, settle::destroy},
};

/// The part of a unit that loses a wound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pool {
    Troopers,
    Champion,
    /// A war machine apart from its crew (WM-CREW).
    Machine,
}

impl Table<'_> {
    /// The Wounds of each model of a pool, and how many the pool has left.
    pub fn wounds_in(&self, unit: &Unit, pool: Pool) -> (u16, u16) {
        let (line, lost) = match pool {
            Pool::Troopers => {
                return (self.stat(unit, Stat::W).max(1).into(), self.wounds_left(unit));
            }
            Pool::Champion => (&unit.profile.champion, unit.champion_hurt),
            Pool::Machine => (&unit.profile.machine, unit.dented),
        };
        let stats = line.as_ref().map_or(unit.profile.line_for(Stat::W), |line| &line.stats);
        let each = self.stat_in(unit, stats, Stat::W).max(1);
        let there = pool == Pool::Machine || unit.has_officer(Officer::Champion);
        (each.into(), if there { each.saturating_sub(lost).max(1).into() } else { 0 })
    }
}

/// Takes wounds off a pool with no save. Returns how many there were to lose.
pub(super) fn bleed(play: &mut Play, unit: &Unit, pool: Pool, wounds: u16, by: Option<Id>) -> u16 {
    let (each, left) = play.table().wounds_in(unit, pool);
    let (lost, id) = (wounds.min(left), unit.id);
    let hurt = || (each + lost - left) as u8;
    match pool {
        _ if lost == 0 => {}
        Pool::Troopers => return lose_wounds(play, id, wounds, rule::CORE_CASUALTY, by),
        Pool::Champion => {
            let slain = lost == left;
            play.emit(
                rule::CMD_CHAMPION,
                What::ChampionWounded { unit: id, wounds: lost, slain, hurt: hurt() },
            );
            note_losses(play, unit, lost, slain.into(), by);
        }
        Pool::Machine => {
            play.emit(rule::WM_CREW, What::Dented { unit: id, wounds: lost, dented: hurt() });
            note_losses(play, unit, lost, 0, by);
            if lost == left {
                destroy(play, id, rule::WM_CREW, Fate::Slain);
            }
        }
    }
    lost
}

/// Takes wounds off troopers with no save, finishing one model before the next. Returns how many.
pub(in crate::rules) fn lose_wounds(
    play: &mut Play,
    id: Id,
    wounds: u16,
    rule: RuleId,
    by: Option<Id>,
) -> u16 {
    let Some(unit) = play.unit(id).filter(|_| wounds > 0) else { return 0 };
    let (each, left) = play.table().wounds_in(&unit, Pool::Troopers);
    let wounds = wounds.min(left.max(1));
    let models = left.saturating_sub(wounds).div_ceil(each);
    let (slain, hurt) = (unit.models - models, (models * each - left.saturating_sub(wounds)) as u8);
    play.emit(rule, What::Wounded { unit: id, wounds, slain, models, hurt });
    note_losses(play, &unit, wounds, slain, by);
    wounds
}

/// No save of any kind. In a melee it scores the wounds that were left.
pub(in crate::rules) fn remove_as_casualty(play: &mut Play, unit: &Unit, rule: RuleId) {
    let wounds = play.table().wounds_left(unit);
    score_in_melee(play, unit, wounds, unit.models);
    destroy(play, unit.id, rule, Fate::Taken);
}

fn note_losses(play: &mut Play, unit: &Unit, wounds: u16, slain: u16, by: Option<Id>) {
    play.note(unit.id, |deeds| {
        deeds.phase.fresh_losses |= slain > 0;
        deeds.phase.harmed_by = by;
    });
    magic::wound_lost(play, unit);
    score_in_melee(play, unit, wounds, slain);
}

fn score_in_melee(play: &mut Play, unit: &Unit, wounds: u16, slain: u16) {
    let table = play.table();
    let body = table.body(unit);
    if table.status.clock.sub_phase != SubPhase::Combat || !body.is_engaged() {
        return;
    }
    // A trooper steps into a slain character's place, and so makes no attack.
    let ranks = if body.profile.base == unit.profile.base { body.id } else { unit.id };
    play.note(ranks, |deeds| deeds.round.slain += slain);
    play.note(unit.id, |deeds| deeds.bloodied += wounds);
}

//! Taking wounds off models, and models off the table (CORE-CASUALTY).

use super::defiance::defies;
use crate::{
    content::{NamedStats, Officer, RuleId, Stat, SubPhase},
    rules::{
        Fate, Id, Play, Table, Unit, What, magic, rule,
        settle::{destroy, free_characters},
    },
};

/// The part of a unit that loses a wound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pool {
    Troopers,
    Champion,
    /// A war machine apart from its crew (WM-CREW).
    Machine,
}

impl Pool {
    /// What a hit on a unit falls on. A war machine is its crew in combat, and otherwise itself.
    pub fn of(unit: &Unit, melee: bool) -> Self {
        let in_combat = melee || unit.is_engaged();
        if unit.is_war_machine() && !in_combat { Self::Machine } else { Self::Troopers }
    }
}

/// The wounds that a pool has left, and how they are shared among its models.
#[derive(Clone, Copy, Debug)]
pub struct Lives {
    /// The Wounds of an unhurt model.
    each: u16,
    pub left: u16,
    /// How many of those are a champion's, who falls last (CMD-CHAMPION).
    champion: u16,
}

impl Lives {
    /// What is left of the next model to fall, once so many more wounds are lost.
    pub fn of_next(self, lost: u16) -> u16 {
        let standing = self.left.saturating_sub(lost);
        standing.checked_sub(self.champion + 1).map_or(standing, |others| others % self.each + 1)
    }

    /// The wounds lost in all, once each Killing Blow has finished one more model.
    pub fn after_slaying(self, lost: u16, blows: u16) -> u16 {
        (0..blows).fold(lost, |lost, _| lost + self.of_next(lost))
    }

    /// No model suffers more from one unsaved wound than its profile's Wounds (SR-MULTI-WOUND).
    pub fn most_to_a_model(self) -> u16 {
        self.each.max(self.champion)
    }

    pub(super) fn without_champion(self) -> Self {
        Self { left: self.left.saturating_sub(self.champion), champion: 0, ..self }
    }
}

impl Table<'_> {
    pub fn lives(&self, unit: &Unit, pool: Pool) -> Lives {
        let alone = |(each, left)| Lives { each, left, champion: 0 };
        match pool {
            Pool::Troopers => Lives {
                each: self.stat(unit, Stat::W).max(1).into(),
                left: self.wounds_left(unit),
                champion: self.champion_wounds(unit).map_or(0, |(_, left)| left),
            },
            Pool::Champion => alone(self.champion_wounds(unit).unwrap_or((1, 0))),
            Pool::Machine => {
                alone(self.wounds_of(unit, unit.profile.machine.as_ref(), unit.wounds.dented))
            }
        }
    }

    /// A champion's own Wounds are among them.
    pub fn wounds_left(&self, unit: &Unit) -> u16 {
        let champion = self.champion_wounds(unit).map(|(_, left)| left);
        let troopers = unit.formation.models - u16::from(champion.is_some());
        (troopers * u16::from(self.stat(unit, Stat::W)) + champion.unwrap_or(0))
            .saturating_sub(unit.wounds.hurt.into())
    }

    fn champion_wounds(&self, unit: &Unit) -> Option<(u16, u16)> {
        let there = unit.has_officer(Officer::Champion);
        there.then(|| self.wounds_of(unit, unit.champion(), unit.wounds.champion_hurt))
    }

    /// The Wounds of a part with a line of its own, and how many of them are left.
    fn wounds_of(&self, unit: &Unit, line: Option<&NamedStats>, lost: u8) -> (u16, u16) {
        let stats = line.map_or(unit.profile.line_for(Stat::W), |line| &line.stats);
        let each = self.stat_in(unit, stats, Stat::W).max(1);
        (each.into(), each.saturating_sub(lost).max(1).into())
    }
}

/// Takes wounds off a pool with no save. Returns how many there were to lose.
pub(in crate::rules) fn bleed(
    play: &mut Play,
    unit: &Unit,
    pool: Pool,
    wounds: u16,
    by: Option<Id>,
) -> u16 {
    let Lives { each, left, .. } = play.table().lives(unit, pool);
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
                wreck(play, unit, rule::WM_CREW);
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
    let Lives { each, left, champion } = play.table().lives(&unit, Pool::Troopers);
    let all = wounds.min(left.max(1));
    if all == left
        && (unit.formation.models, champion) == (1, 0)
        && let Some(regained) = defies(play, &unit)
    {
        let lost = lose_wounds(play, id, left - 1, rule.clone(), by);
        if regained > 1 {
            play.emit(
                rule,
                What::Restored { unit: id, models: 1, hurt: each.saturating_sub(regained) as u8 },
            );
        }
        return lost;
    }
    let led = champion > 0 && all < left;
    let troopers = if led { left.saturating_sub(champion) } else { left };
    let wounds = if led { all.min(troopers) } else { all };
    if wounds > 0 {
        let standing = troopers.saturating_sub(wounds);
        let models = standing.div_ceil(each) + u16::from(led);
        let (slain, hurt) =
            (unit.formation.models - models, standing.next_multiple_of(each) - standing);
        play.emit(rule, What::Wounded { unit: id, wounds, slain, models, hurt: hurt as u8 });
        note_losses(play, &unit, wounds, slain, by);
    }
    bleed(play, &unit, Pool::Champion, all - wounds, by);
    all
}

/// Destroys a war machine, which any characters with it outlive.
pub(in crate::rules) fn wreck(play: &mut Play, machine: &Unit, rule: RuleId) {
    free_characters(play, machine);
    destroy(play, machine.id, rule, Fate::Slain);
}

/// No save of any kind. In a melee it scores the wounds that were left.
pub(in crate::rules) fn remove_as_casualty(play: &mut Play, unit: &Unit, rule: RuleId) {
    let wounds = play.table().wounds_left(unit);
    score_in_melee(play, unit, wounds, unit.formation.models);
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
    // Troopers step into a slain character's place, and so make no attack.
    let seat = body.has_in_its_ranks(unit.id).then(|| body.place_of(unit.id)).flatten();
    let (ranks, gaps) = seat.map_or((unit.id, slain), |it| (body.id, slain * it.span.files));
    play.note(ranks, |deeds| deeds.round.slain += gaps);
    play.note(unit.id, |deeds| deeds.bloodied += wounds);
}

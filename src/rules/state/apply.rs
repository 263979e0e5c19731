//! What each event does to the pieces. The rules' world and every viewer share this, so a
//! replay cannot drift from the battle.

use super::{
    Bearers, Company, Conditions, Contact, Engagement, Feature, Formation, Guest, Id, Lasting,
    Part, Placement, Status, Template, Unit, Whereabouts, Wizard, Wounds, Zone,
};
use crate::{
    content::{Officer, Side},
    rules::What,
};

pub trait Pieces: Sized {
    fn status_mut(&mut self) -> &mut Status;
    fn unit(&self, id: Id) -> Option<&Unit>;
    /// Changes one component of a unit.
    fn edit<P: Part>(&mut self, id: Id, change: impl FnOnce(&mut P)) -> Option<()>;
    fn edit_wizard(&mut self, id: Id, change: impl FnOnce(&mut Wizard)) -> Option<()>;
    fn edit_template(&mut self, id: Id, change: impl FnOnce(&mut Template)) -> Option<()>;
    fn edit_lasting(&mut self, id: Id, change: impl FnOnce(&mut Lasting)) -> Option<()>;
    fn add_effect(&mut self, lasting: Lasting, template: Option<Template>);
    fn add_unit(&mut self, unit: Unit, wizard: Option<Wizard>);
    /// Adds a feature, or replaces the one with its id.
    fn put_feature(&mut self, feature: Feature);
    /// Removes a feature or a lasting effect. Units are never removed: the dead still count.
    fn remove(&mut self, id: Id);

    fn apply(&mut self, what: &What) -> Option<()> {
        match what {
            What::Began(clock) => self.status_mut().clock = *clock,
            What::ZoneChosen { side, zone } => {
                let red: Zone = if *side == Side::Red { *zone } else { zone.opposite() };
                self.status_mut().red_zone = red;
            }
            What::FirstTurn { side } => self.status_mut().first = *side,
            What::Ended(verdict) => self.status_mut().verdict = Some(verdict.clone()),
            What::StandardCaptured { unit } => self.status_mut().trophies.push(*unit),
            What::Spent { unit, name } => self.status_mut().spent.push((*unit, name.clone())),
            What::Winds { to, .. } => self.status_mut().winds = *to,
            What::ChargeDeclared(charge) => {
                self.status_mut().charges.retain(|earlier| earlier.unit != charge.unit);
                self.status_mut().charges.push(*charge);
            }
            What::ChargeEnded { unit, .. } => {
                self.status_mut().charges.retain(|charge| charge.unit != *unit);
            }
            What::Deployed { unit, pose, files } => {
                self.edit(*unit, |it: &mut Formation| it.files = *files)?;
                change(self, *unit, |it: &mut Placement| {
                    (it.whereabouts, it.pose) = (Whereabouts::OnTable, *pose)
                })?;
            }
            What::Moved { unit, path, files, .. } => {
                let pose = *path.last()?;
                self.edit(*unit, |it: &mut Formation| it.files = *files)?;
                change(self, *unit, |it: &mut Placement| it.pose = pose)?;
            }
            What::LeftTheTable { unit } => {
                change(self, *unit, |it: &mut Placement| it.whereabouts = Whereabouts::InReserve)?;
            }
            What::Withdrew { unit, to } => {
                change(self, *unit, |it: &mut Placement| it.whereabouts = *to)?
            }
            What::Formed { unit, formation, closed_up } => {
                change(self, *unit, |it: &mut Formation| {
                    (it.kind, it.closed_up) = (*formation, *closed_up)
                })?;
            }
            What::Spread { unit, spacing } => {
                change(self, *unit, |it: &mut Formation| it.spacing = *spacing)?;
            }
            What::Lodged { unit, lodging, pose } => {
                change(self, *unit, |it: &mut Placement| {
                    (it.lodging, it.pose) = (*lodging, *pose)
                })?;
            }
            What::Stationed { character, station, file } => {
                let host = self.unit(*character)?.company.host?;
                change(self, host, |company: &mut Company| {
                    let guest = company.guests.iter_mut().filter(|guest| guest.id == *character);
                    guest.for_each(|it| (it.station, it.file) = (*station, file.or(it.file)));
                })?;
            }
            What::DuelBegan(duel) => self.status_mut().duels.push(*duel),
            What::DuelEnded(duel) => self.status_mut().duels.retain(|other| other != duel),
            What::ChampionWounded { unit, hurt, slain, .. } => {
                let steps_down = *slain && self.unit(*unit)?.conditions.stand_in;
                self.edit(*unit, |it: &mut Conditions| it.stand_in &= !steps_down)?;
                self.edit(*unit, |it: &mut Wounds| {
                    it.champion_hurt = if steps_down { 0 } else { *hurt }
                })?;
                change(self, *unit, |it: &mut Formation| {
                    it.models = it.models.saturating_sub((*slain).into());
                    it.command.retain(|&officer| !slain || officer != Officer::Champion);
                })?;
            }
            What::Dented { unit, dented, .. } => {
                self.edit(*unit, |it: &mut Wounds| it.dented = *dented)?
            }
            What::Summoned { unit, wizard } => {
                claim(self, unit.id);
                self.status_mut().radiant.extend(unit.profile.has_an_aura().then_some(unit.id));
                self.add_unit(Unit::clone(unit), wizard.as_deref().cloned());
            }
            What::TerrainPlaced(feature) => {
                claim(self, feature.id);
                self.put_feature(Feature::clone(feature));
            }
            What::TerrainRemoved { feature } => self.remove(*feature),
            What::Fled { unit } => {
                for member in self.unit(*unit)?.party().collect::<Vec<_>>() {
                    self.edit(member, |it: &mut Conditions| it.blessed = false)?;
                }
                change(self, *unit, |it: &mut Conditions| it.fleeing = true)?
            }
            What::Rallied { unit } => {
                change(self, *unit, |it: &mut Conditions| it.fleeing = false)?
            }
            What::Became { unit, condition } => {
                self.edit(*unit, |it: &mut Conditions| it.set(*condition))?
            }
            What::Wounded { unit, models, hurt, .. } | What::Restored { unit, models, hurt } => {
                self.edit(*unit, |it: &mut Wounds| it.hurt = *hurt)?;
                change(self, *unit, |it: &mut Formation| it.models = *models)?;
            }
            What::Joined { character, host } => {
                let guest = Guest::of(self.unit(*character)?);
                self.edit(*character, |it: &mut Company| it.host = Some(*host))?;
                change(self, *host, |it: &mut Company| it.guests.push(guest))?;
            }
            What::Parted { character, .. } => part(self, *character)?,
            What::Destroyed { unit, fate } => {
                self.edit(*unit, |it: &mut Placement| it.whereabouts = Whereabouts::Gone(*fate))?;
                self.status_mut().charges.retain(|charge| charge.unit != *unit);
                for contact in self.unit(*unit)?.engagement.contacts.clone() {
                    disengage(self, *unit, contact.enemy);
                }
                part(self, *unit);
            }
            What::Engaged { unit, enemy, face, with } => {
                for (own, enemy, face) in [(*unit, *enemy, *with), (*enemy, *unit, *face)] {
                    self.edit(own, |it: &mut Engagement| {
                        it.contacts.push(Contact { enemy, face })
                    })?;
                }
            }
            What::Disengaged { unit, enemy } => disengage(self, *unit, *enemy),
            What::Reckoned(reckoning) => self.status_mut().ledger.enter(reckoning),
            What::Learned { wizard, spells } => {
                self.edit_wizard(*wizard, |it| it.spells.clone_from(spells))?
            }
            What::Enlightened { wizard, level } => {
                self.edit_wizard(*wizard, |it| it.level = *level)?
            }
            What::Compelled { wizard, spell } => {
                self.edit_wizard(*wizard, |it| it.compulsion.clone_from(spell))?
            }
            What::Holds { wizard, points, wells } => {
                self.edit_wizard(*wizard, |it| (it.points, it.wells) = (*points, wells.clone()))?;
            }
            What::EffectBegan { effect, template } => {
                claim(self, effect.id);
                self.add_effect(Lasting::clone(effect), template.clone());
            }
            What::EffectEnded { effect, .. } => self.remove(*effect),
            What::EffectMoved { effect, to } => {
                self.edit_lasting(*effect, |it| it.on = Bearers::Units(vec![*to]))?
            }
            What::TemplateMoved { effect, form } => {
                self.edit_template(*effect, |it| it.form = form.clone())?
            }
            What::Channelled { .. }
            | What::PointsLapsed { .. }
            | What::CastDeclared(_)
            | What::Challenged { .. }
            | What::Bombarded { .. }
            | What::Refereed { .. }
            | What::Roll(_)
            | What::Reacted { .. }
            | What::Shot { .. }
            | What::MeleeBegan { .. }
            | What::Struck { .. }
            | What::MeleeDecided { .. }
            | What::BreakTested { .. }
            | What::Panicked { .. }
            | What::Steering { .. }
            | What::CastDecided { .. }
            | What::SpellReleased { .. }
            | What::Countered { .. }
            | What::Miscast { .. }
            | What::Blast { .. }
            | What::Invoked { .. }
            | What::Told { .. }
            | What::TookBack { .. } => {}
        }
        Some(())
    }
}

/// Keeps later pieces from taking a new piece's id.
fn claim(pieces: &mut impl Pieces, id: Id) {
    let status = pieces.status_mut();
    status.next_id = status.next_id.max(id.0.saturating_add(1));
}

/// Changes a unit, and carries its characters along with it.
fn change<P: Part>(pieces: &mut impl Pieces, id: Id, how: impl FnOnce(&mut P)) -> Option<()> {
    pieces.edit(id, how)?;
    carry_guests(pieces, id)
}

fn carry_guests(pieces: &mut impl Pieces, id: Id) -> Option<()> {
    let host = pieces.unit(id)?;
    if host.company.guests.is_empty() {
        return Some(());
    }
    let (fleeing, whereabouts) = (host.conditions.fleeing, host.placement.whereabouts);
    for (guest, pose) in host.stands() {
        pieces.edit(guest, |it: &mut Placement| (it.pose, it.whereabouts) = (pose, whereabouts))?;
        pieces.edit(guest, |it: &mut Conditions| it.fleeing = fleeing)?;
    }
    Some(())
}

fn part(pieces: &mut impl Pieces, character: Id) -> Option<()> {
    let host = pieces.unit(character)?.company.host?;
    pieces.edit(character, |it: &mut Company| it.host = None)?;
    pieces.edit(host, |it: &mut Company| it.guests.retain(|guest| guest.id != character))?;
    // With no troopers left there are no ranks to close, and the others stay where they stand.
    if pieces.unit(host)?.formation.models > 0 { carry_guests(pieces, host) } else { Some(()) }
}

fn disengage(pieces: &mut impl Pieces, one: Id, other: Id) {
    for (unit, enemy) in [(one, other), (other, one)] {
        pieces
            .edit(unit, |it: &mut Engagement| it.contacts.retain(|contact| contact.enemy != enemy));
    }
}

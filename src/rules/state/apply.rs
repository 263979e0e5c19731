//! What each event does to the pieces. The rules' world and every viewer share this, so a
//! replay cannot drift from the battle.

use super::{
    Bearers, Contact, Feature, Guest, Id, Lasting, Status, Template, Unit, Whereabouts, Wizard,
    Zone,
};
use crate::{
    content::{Officer, Side},
    rules::What,
};

pub trait Pieces {
    fn status_mut(&mut self) -> &mut Status;
    fn unit_mut(&mut self, id: Id) -> Option<&mut Unit>;
    fn wizard_mut(&mut self, id: Id) -> Option<&mut Wizard>;
    fn template_mut(&mut self, id: Id) -> Option<&mut Template>;
    fn add_effect(&mut self, lasting: Lasting, template: Option<Template>);
    fn lasting_mut(&mut self, id: Id) -> Option<&mut Lasting>;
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
            What::Winds { to, .. } => self.status_mut().winds = *to,
            What::ChargeDeclared(charge) => {
                self.status_mut().charges.retain(|earlier| earlier.unit != charge.unit);
                self.status_mut().charges.push(*charge);
            }
            What::ChargeEnded { unit, .. } => {
                self.status_mut().charges.retain(|charge| charge.unit != *unit);
            }
            What::Deployed { unit, pose, files } => change(self, *unit, |unit| {
                (unit.whereabouts, unit.pose, unit.files) = (Whereabouts::OnTable, *pose, *files);
            })?,
            What::Moved { unit, path, files, .. } => {
                let pose = *path.last()?;
                change(self, *unit, |unit| (unit.pose, unit.files) = (pose, *files))?;
            }
            What::LeftTheTable { unit } => {
                change(self, *unit, |unit| unit.whereabouts = Whereabouts::InReserve)?;
            }
            What::Withdrew { unit, to } => change(self, *unit, |unit| unit.whereabouts = *to)?,
            What::Formed { unit, formation, closed_up } => {
                change(self, *unit, |unit| {
                    (unit.formation, unit.closed_up) = (*formation, *closed_up)
                })?;
            }
            What::Lodged { unit, lodging, pose } => {
                change(self, *unit, |unit| (unit.lodging, unit.pose) = (*lodging, *pose))?;
            }
            What::Stationed { character, station, file } => {
                let host = self.unit_mut(*character)?.host?;
                change(self, host, |host| {
                    let guest = host.guests.iter_mut().filter(|guest| guest.id == *character);
                    guest.for_each(|it| (it.station, it.file) = (*station, file.or(it.file)));
                })?;
            }
            What::DuelBegan(duel) => self.status_mut().duels.push(*duel),
            What::DuelEnded(duel) => self.status_mut().duels.retain(|other| other != duel),
            What::ChampionWounded { unit, hurt, slain, .. } => change(self, *unit, |unit| {
                unit.champion_hurt = *hurt;
                unit.models = unit.models.saturating_sub((*slain).into());
                unit.command.retain(|&officer| !slain || officer != Officer::Champion);
            })?,
            What::Dented { unit, dented, .. } => self.unit_mut(*unit)?.dented = *dented,
            What::Summoned { unit, wizard } => {
                claim(self, unit.id);
                self.add_unit(Unit::clone(unit), wizard.as_deref().cloned());
            }
            What::TerrainPlaced(feature) => {
                claim(self, feature.id);
                self.put_feature(Feature::clone(feature));
            }
            What::TerrainRemoved { feature } => self.remove(*feature),
            What::Fled { unit } => change(self, *unit, |unit| unit.fleeing = true)?,
            What::Became { unit, condition } => self.unit_mut(*unit)?.conditions.set(*condition),
            What::Rallied { unit } => change(self, *unit, |unit| unit.fleeing = false)?,
            What::Wounded { unit, models, hurt, .. } | What::Restored { unit, models, hurt } => {
                change(self, *unit, |unit| (unit.models, unit.hurt) = (*models, *hurt))?;
            }
            What::Joined { character, host } => {
                let joining = self.unit_mut(*character)?;
                joining.host = Some(*host);
                let guest = Guest::of(joining);
                change(self, *host, |host| host.guests.push(guest))?;
            }
            What::Parted { character, .. } => part(self, *character)?,
            What::Destroyed { unit, fate } => {
                self.unit_mut(*unit)?.whereabouts = Whereabouts::Gone(*fate);
                self.status_mut().charges.retain(|charge| charge.unit != *unit);
                disengage(self, *unit);
                part(self, *unit);
            }
            What::Engaged { unit, enemy, face, with } => {
                self.unit_mut(*unit)?.contacts.push(Contact { enemy: *enemy, face: *with });
                self.unit_mut(*enemy)?.contacts.push(Contact { enemy: *unit, face: *face });
            }
            What::Disengaged { unit, enemy } => {
                self.unit_mut(*unit)?.contacts.retain(|contact| contact.enemy != *enemy);
                self.unit_mut(*enemy)?.contacts.retain(|contact| contact.enemy != *unit);
            }
            What::Reckoned(reckoning) => self.status_mut().ledger.enter(reckoning),
            What::Learned { wizard, spells } => self.wizard_mut(*wizard)?.spells = spells.clone(),
            What::Enlightened { wizard, level } => self.wizard_mut(*wizard)?.level = *level,
            What::Compelled { wizard, spell } => {
                self.wizard_mut(*wizard)?.compulsion = spell.clone()
            }
            What::Holds { wizard, points, wells } => {
                let wizard = self.wizard_mut(*wizard)?;
                (wizard.points, wizard.wells) = (*points, wells.clone());
            }
            What::EffectBegan { effect, template } => {
                claim(self, effect.id);
                self.add_effect(Lasting::clone(effect), template.clone());
            }
            What::EffectEnded { effect, .. } => self.remove(*effect),
            What::EffectMoved { effect, to } => {
                self.lasting_mut(*effect)?.on = Bearers::Units(vec![*to])
            }
            What::TemplateMoved { effect, form } => self.template_mut(*effect)?.form = form.clone(),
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
            | What::Told { .. }
            | What::TookBack { .. } => {}
        }
        Some(())
    }
}

/// Keeps later pieces from taking a new piece's id.
fn claim(pieces: &mut (impl Pieces + ?Sized), id: Id) {
    let status = pieces.status_mut();
    status.next_id = status.next_id.max(id.0.saturating_add(1));
}

/// Changes a unit, and carries its characters along with it.
fn change(pieces: &mut (impl Pieces + ?Sized), id: Id, how: impl FnOnce(&mut Unit)) -> Option<()> {
    let host = pieces.unit_mut(id)?;
    how(host);
    if host.guests.is_empty() {
        return Some(());
    }
    let (fleeing, whereabouts) = (host.fleeing, host.whereabouts);
    for (guest, pose) in host.stands() {
        let guest = pieces.unit_mut(guest)?;
        (guest.pose, guest.fleeing, guest.whereabouts) = (pose, fleeing, whereabouts);
    }
    Some(())
}

fn part(pieces: &mut (impl Pieces + ?Sized), character: Id) -> Option<()> {
    let host = pieces.unit_mut(character)?.host.take()?;
    let host_unit = pieces.unit_mut(host)?;
    host_unit.guests.retain(|guest| guest.id != character);
    // With no troopers left there are no ranks to close, and the others stay where they stand.
    if host_unit.models > 0 { change(pieces, host, |_| ()) } else { Some(()) }
}

fn disengage(pieces: &mut (impl Pieces + ?Sized), id: Id) -> Option<()> {
    for contact in std::mem::take(&mut pieces.unit_mut(id)?.contacts) {
        pieces.unit_mut(contact.enemy)?.contacts.retain(|theirs| theirs.enemy != id);
    }
    Some(())
}

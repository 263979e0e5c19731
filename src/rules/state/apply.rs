//! What each event does to the pieces. The rules' world and every viewer share this, so a
//! replay cannot drift from the battle.

use super::{Contact, Guest, Id, Lasting, Status, Template, Unit, Whereabouts, Who, Wizard, Zone};
use crate::{content::Side, rules::What};

pub trait Pieces {
    fn status_mut(&mut self) -> &mut Status;
    fn unit_mut(&mut self, id: Id) -> Option<&mut Unit>;
    fn wizard_mut(&mut self, id: Id) -> Option<&mut Wizard>;
    fn template_mut(&mut self, id: Id) -> Option<&mut Template>;
    fn add_effect(&mut self, lasting: Lasting, template: Option<Template>);
    fn remove_effect(&mut self, id: Id);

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
            What::Fled { unit } => change(self, *unit, |unit| unit.fleeing = true)?,
            What::Rallied { unit } => change(self, *unit, |unit| unit.fleeing = false)?,
            What::Wounded { unit, models, hurt, .. } => {
                change(self, *unit, |unit| (unit.models, unit.hurt) = (*models, *hurt))?;
            }
            What::Joined { character, host } => {
                let joining = self.unit_mut(*character)?;
                joining.host = Some(*host);
                let guest = Guest { id: *character, base: joining.profile.base };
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
            What::Learned { wizard, spells } => self.wizard_mut(*wizard)?.spells = spells.clone(),
            What::Channelled { wizard, points } => self.wizard_mut(*wizard)?.points = *points,
            What::PointsLapsed { wizard, .. } => self.wizard_mut(*wizard)?.points = 0,
            What::CastDeclared(cast) => {
                let wizard = self.wizard_mut(cast.wizard)?;
                wizard.points = wizard.points.saturating_sub(cast.points);
            }
            What::EffectBegan { effect, template } => {
                self.status_mut().next_id = effect.id.0.saturating_add(1);
                self.add_effect(Lasting::clone(effect), template.clone());
            }
            What::EffectEnded { effect, .. } => self.remove_effect(*effect),
            What::TemplateMoved { effect, form } => self.template_mut(*effect)?.form = *form,
            What::Roll(_)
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

/// Changes a unit, and carries its characters along with it.
fn change(pieces: &mut (impl Pieces + ?Sized), id: Id, how: impl FnOnce(&mut Unit)) -> Option<()> {
    let host = pieces.unit_mut(id)?;
    how(host);
    if host.guests.is_empty() {
        return Some(());
    }
    let (pose, fleeing, whereabouts) = (host.pose, host.fleeing, host.whereabouts);
    for place in host.places() {
        if let Who::Character(guest) = place.who {
            let guest = pieces.unit_mut(guest)?;
            guest.pose = place.front(pose);
            (guest.fleeing, guest.whereabouts) = (fleeing, whereabouts);
        }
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

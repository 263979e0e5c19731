//! The trunk, legs and head that four-legged beasts share.

use bevy::prelude::*;

use super::Saddle;
use crate::{
    app::scene::{Pigment, Sculpture, at, kit::Look, sculpture::pointing},
    content::Build,
};

#[derive(Clone, Copy)]
pub struct Frame {
    /// The height of the middle of the trunk.
    pub height: f32,
    /// From there to the shoulders, and to the hips.
    pub reach: f32,
    /// The radii of the trunk at each.
    pub chest: f32,
    pub haunch: f32,
    pub leg: f32,
    /// The middle of the head, and its radius.
    pub poll: Vec3,
    pub skull: f32,
    /// From there to the end of the nose, and its radius.
    pub snout: (Vec3, f32),
}

impl Frame {
    pub fn trunk(&self, model: &mut Sculpture, coat: Pigment) {
        let Self { reach, chest, haunch, .. } = *self;
        model.within(pointing(Vec3::Y * self.height, at(0.0, 0.04, 1.0)), |barrel| {
            let profile = [
                (0.0, -reach - haunch),
                (haunch, -reach - haunch * 0.4),
                (chest.min(haunch) * 1.02, -reach * 0.2),
                (chest, reach * 0.85),
                (0.0, reach + chest * 0.8),
            ];
            barrel.lathe(6, &profile, coat);
        });
    }

    /// A spine and ribs, in place of a trunk.
    pub fn ribs(&self, model: &mut Sculpture, bone: Pigment) {
        let back = self.height + self.chest * 0.8;
        model.rod(at(0.0, back, -self.reach - 0.2), at(0.0, back, self.reach), 0.06, bone);
        model.rod(
            at(0.0, self.height, -self.reach * 0.3),
            at(0.0, self.height, self.reach),
            self.chest * 0.6,
            Pigment::BLACK,
        );
        for (ahead, size) in [(1.0, 0.85), (0.62, 1.0), (0.24, 1.0), (-0.14, 0.85)] {
            let radius = self.chest * size;
            model.within(pointing(at(0.0, back - radius, self.reach * ahead), Vec3::Z), |rib| {
                rib.lathe(
                    6,
                    &[(radius, -0.045), (radius, 0.045), (radius - 0.07, 0.0), (radius, -0.045)],
                    bone,
                );
            });
        }
        model.lump(at(0.0, back - 0.1, -self.reach), Vec3::new(0.22, 0.14, 0.18), bone);
    }

    /// One foreleg is raised.
    pub fn legs(&self, model: &mut Sculpture, look: &Look, coat: Pigment) {
        let drop = self.height;
        for (side, end) in [(-1.0, 1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)] {
            let girth = if end > 0.0 { self.chest } else { self.haunch };
            let top = at(girth * 0.58 * side, drop, self.reach * end);
            let (knee, foot) = if end > 0.0 && side == 1.0_f32.copysign(look.sway) {
                (at(0.0, -0.3, 0.38), at(0.0, -0.68, 0.38))
            } else {
                let stride = 0.1 * side * end;
                (at(0.0, -0.55, stride + 0.08 * end), at(0.0, -1.0, stride * 1.8))
            };
            let (knee, foot) = (top + knee * drop, top + foot * drop);
            model.tube(&[(foot, self.leg), (knee, self.leg * 0.95), (top, self.leg * 2.0)], coat);
            let paw = Vec3::new(1.1, 0.8, 1.3) * self.leg.max(0.06);
            model.detail(|model| model.lump(foot + at(0.0, 0.04, 0.03), paw, coat.shade(0.55)));
        }
    }

    pub fn neck(&self, model: &mut Sculpture, thickness: f32, coat: Pigment) {
        let withers = at(0.0, self.height + self.chest * 0.2, self.reach * 0.85);
        model.limb(
            (withers, self.chest * 0.85 * thickness),
            (self.poll, self.skull * 0.9 * thickness),
            coat,
        );
    }

    pub fn head(&self, model: &mut Sculpture, coat: Pigment, eye: Pigment) {
        let (nose, radius) = (self.poll + self.snout.0, self.snout.1);
        model.ball(self.poll, self.skull, coat);
        model.limb((nose, radius), (self.poll, self.skull * 0.95), coat);
        model.ball(nose, radius * 0.95, coat.shade(0.55));
        let socket = self.poll + self.snout.0 * 0.3 + at(0.68, 0.42, 0.0) * self.skull;
        model.detail(|model| model.pair(|side| side.ball(socket, self.skull * 0.17, eye)));
    }

    pub fn ears(&self, model: &mut Sculpture, length: f32, coat: Pigment) {
        let root = self.poll + at(0.55, 0.6, -0.2) * self.skull;
        model.pair(|ear| {
            ear.spike(root, root + at(0.3, 1.0, -0.1) * length, self.skull * 0.4, coat)
        });
    }

    /// An open lower jaw, and fangs.
    pub fn jaws(&self, model: &mut Sculpture, coat: Pigment) {
        let (snout, radius) = self.snout;
        let chin = self.poll + snout * 0.9 - Vec3::Y * radius * 2.2;
        model.limb(
            (self.poll - Vec3::Y * self.skull * 0.4, self.skull * 0.6),
            (chin, radius * 0.4),
            coat.mix(Pigment::BLOOD, 0.4),
        );
        let gum = self.poll + snout * 0.85 + at(0.6, -0.5, 0.0) * radius;
        model.detail(|model| {
            model.pair(|fang| fang.spike(gum, gum - Vec3::Y * radius * 1.5, 0.025, Pigment::BONE))
        });
    }

    /// From the rump, through points that are measured from there.
    pub fn tail<const N: usize>(
        &self,
        model: &mut Sculpture,
        look: &Look,
        path: [(f32, f32, f32); N],
        coat: Pigment,
    ) {
        let rump = at(0.0, self.height + self.haunch * 0.4, -self.reach - self.haunch * 0.6);
        model.tube(
            &path.map(|(up, back, radius)| (rump + at(back * 0.3 * look.sway, up, -back), radius)),
            coat,
        );
    }

    /// A row of spikes along the backbone.
    pub fn ridge(&self, model: &mut Sculpture, height: f32, pigment: Pigment) {
        for along in [-1.0, -0.5, 0.0, 0.5, 1.0] {
            let girth = self.haunch.lerp(self.chest, f32::midpoint(along, 1.0));
            let root = at(0.0, self.height + girth * 0.75, self.reach * along);
            model.spike(root, root + at(0.0, 1.0, -0.45) * height, 0.09, pigment);
        }
    }

    /// A cloth in the army's colours, if there is a rider.
    pub fn saddle(&self, model: &mut Sculpture, look: &Look) -> Saddle {
        let girth = self.chest.midpoint(self.haunch);
        let seat = Vec3::Y * (self.height + girth);
        if look.figure.build != Build::Riderless {
            let drape = [(1.14, -1.5), (1.1, -0.6), (0.55, 0.02), (0.0, 0.04)];
            model.pair(|side| {
                side.surface((1, 3), |end, row| {
                    let (out, up) = drape[row];
                    let pigment = if row == 0 { look.trim } else { look.main };
                    (seat + at(out * girth, up * girth, [-0.28, 0.24][end]), pigment)
                });
            });
        }
        Saddle { seat, half_width: girth }
    }
}

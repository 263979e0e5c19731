//! Horses, stags, boars and bulls.

use bevy::prelude::*;

use super::{Saddle, frame::Frame};
use crate::{
    app::scene::{
        Pigment, Sculpture, at,
        kit::{Look, head::antlers, wings},
    },
    content::Steed,
};

const HORSE: Frame = Frame {
    height: 0.82,
    reach: 0.45,
    chest: 0.3,
    haunch: 0.28,
    leg: 0.07,
    poll: at(0.0, 1.46, 0.72),
    skull: 0.15,
    snout: (at(0.0, -0.28, 0.32), 0.085),
};

const BOAR: Frame = Frame {
    height: 0.58,
    reach: 0.36,
    chest: 0.42,
    haunch: 0.33,
    leg: 0.08,
    poll: at(0.0, 0.62, 0.66),
    skull: 0.29,
    snout: (at(0.0, -0.18, 0.4), 0.12),
};

pub fn horse(model: &mut Sculpture, look: &Look, coat: Pigment) -> Saddle {
    let barded = look.figure.steed == Steed::BardedHorse;
    let (hide, face, hair) =
        if barded { (look.main, Pigment::STEEL, look.trim) } else { (coat, coat, coat.shade(0.5)) };
    HORSE.legs(model, look, coat);
    HORSE.neck(model, 1.0, hide);
    HORSE.head(model, face, Pigment::BLACK);
    model.detail(|model| {
        HORSE.ears(model, 0.17, coat);
        let bit = HORSE.poll + HORSE.snout.0 + at(0.08, 0.03, -0.06);
        model.pair(|rein| rein.rod(bit, at(0.2, 1.3, 0.2), 0.015, Pigment::LEATHER));
    });
    model.limb((at(0.0, 1.14, 0.22), 0.08), (HORSE.poll + at(0.0, 0.12, -0.08), 0.07), hair);
    HORSE.tail(model, look, [(0.05, 0.0, 0.04), (0.0, 0.28, 0.1), (-0.6, 0.38, 0.0)], hair);
    if barded {
        let oval =
            Transform::from_translation(at(0.0, 0.0, -0.05)).with_scale(Vec3::new(0.46, 1.0, 1.0));
        model.within(oval, |cloth| {
            cloth.lathe(10, &[(0.86, 0.34), (0.83, 0.47)], look.trim);
            cloth.lathe(10, &[(0.83, 0.47), (0.74, 0.94), (0.5, 1.1), (0.0, 1.12)], look.main);
        });
    } else {
        HORSE.trunk(model, coat);
    }
    HORSE.saddle(model, look)
}

pub fn pegasus(model: &mut Sculpture, look: &Look, coat: Pigment) -> Saddle {
    wings::feathered(model, at(0.22, 0.98, 0.3), 1.15, (coat, coat.shade(0.8)));
    horse(model, look, coat)
}

pub fn bone_horse(model: &mut Sculpture, look: &Look, bone: Pigment) -> Saddle {
    let frame = Frame { leg: 0.042, skull: 0.13, snout: (HORSE.snout.0, 0.06), ..HORSE };
    frame.ribs(model, bone);
    frame.legs(model, look, bone);
    frame.neck(model, 0.42, bone);
    frame.head(model, bone, Pigment::BLACK);
    frame.jaws(model, bone);
    frame.tail(model, look, [(0.1, 0.0, 0.04), (0.0, 0.22, 0.03), (-0.45, 0.3, 0.0)], bone);
    frame.saddle(model, look)
}

pub fn stag(model: &mut Sculpture, look: &Look, coat: Pigment) -> Saddle {
    let frame = Frame { leg: 0.055, haunch: 0.25, snout: (at(0.0, -0.14, 0.32), 0.06), ..HORSE };
    frame.trunk(model, coat);
    frame.legs(model, look, coat.shade(0.85));
    frame.neck(model, 0.9, coat);
    frame.head(model, coat, Pigment::BLACK);
    model.within(Transform::from_translation(frame.poll), |head| {
        antlers(head, 1.0, Pigment::TIMBER.shade(1.2))
    });
    model.lump(at(0.0, 1.0, 0.58), Vec3::new(0.19, 0.26, 0.16), coat.shade(1.15));
    frame.tail(model, look, [(0.0, 0.0, 0.07), (0.2, 0.16, 0.0)], coat.shade(1.15));
    frame.saddle(model, look)
}

pub fn boar(model: &mut Sculpture, look: &Look, coat: Pigment) -> Saddle {
    BOAR.trunk(model, coat);
    BOAR.legs(model, look, coat.shade(0.8));
    BOAR.head(model, coat.shade(1.15), Pigment::EMBER);
    BOAR.ears(model, 0.2, coat);
    BOAR.ridge(model, 0.3, coat.shade(0.5));
    BOAR.tail(model, look, [(0.0, 0.0, 0.04), (0.1, 0.2, 0.03), (-0.08, 0.26, 0.0)], coat);
    model.pair(|side| {
        let tusk = [
            (at(0.1, 0.42, 0.92), 0.055),
            (at(0.27, 0.5, 1.04), 0.05),
            (at(0.29, 0.78, 1.06), 0.0),
        ];
        side.tube(&tusk, Pigment::BONE);
    });
    BOAR.saddle(model, look)
}

pub fn brass_bull(model: &mut Sculpture, look: &Look, coat: Pigment) -> Saddle {
    let frame = Frame { leg: 0.12, haunch: 0.36, snout: (at(0.0, -0.16, 0.32), 0.17), ..BOAR };
    frame.trunk(model, coat.glossy(0.7));
    frame.legs(model, look, Pigment::BRASS.shade(0.8));
    frame.head(model, Pigment::BRASS, Pigment::EMBER);
    let horn = [(at(0.0, 0.6, 0.9), 0.11), (at(0.0, 0.88, 1.06), 0.075), (at(0.0, 1.2, 1.0), 0.0)];
    model.tube(&horn, Pigment::STEEL);
    model.pair(|side| {
        for (ahead, size) in [(0.36, 0.27), (-0.42, 0.22)] {
            let plate = at(0.3, 0.72, ahead);
            side.lump(plate, Vec3::new(0.16, size, size), Pigment::BRASS);
            side.spike(plate, plate + at(0.3, 0.3, 0.0), 0.07, Pigment::STEEL);
        }
    });
    frame.saddle(model, look)
}

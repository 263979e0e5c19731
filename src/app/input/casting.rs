//! Drafting a spell, and placing, drawing and moving its template.

use super::{Drag, InputState, Nudge};
use crate::{
    content::TemplateForm,
    geometry::{Facing, Point, Pose, TOLERANCE, Vector, length},
    rules::{Aim, Answer, Ask, Battle, Cast, Form, Id},
};

/// The inches between the points of a line that is drawn.
const PEN_STEP: f64 = 0.6;

impl InputState {
    /// The legal casts, with no points spent. Templates are sampled.
    pub fn casts(&self) -> &[Cast] {
        self.casts.as_deref().unwrap_or_default()
    }

    pub fn cast(&self) -> Option<&Cast> {
        if let Some(Answer::Cast(cast)) = &self.draft { Some(cast) } else { None }
    }

    /// Drafts one of a wizard's casts. It keeps what it can of an earlier draft of that spell,
    /// and otherwise spends every point that helps.
    pub fn ready_spell(&mut self, battle: &Battle, wizard: Id, wanted: impl Fn(&Cast) -> bool) {
        let mut casts = self.casts().iter().filter(|cast| cast.wizard == wizard && wanted(cast));
        let Some(first) = casts.next() else { return };
        let earlier = self.cast().filter(|it| it.wizard == wizard && it.spell == first.spell);
        let kept = earlier.map(|it| Cast { aim: it.aim.clone(), ..first.clone() });
        let cast = kept
            .filter(|it| battle.check(&Answer::Cast(it.clone())).is_ok())
            .unwrap_or(first.clone());
        let most = spendable(battle, &cast);
        let points =
            earlier.map_or_else(|| useful_points(battle, &cast, most), |it| it.points.min(most));
        (self.selected, self.shot) = (Some(wizard), None);
        self.draft = Some(Answer::Cast(Cast { points, ..cast }));
    }

    /// The most points that the drafted spell can take.
    pub fn spendable(&self, battle: &Battle) -> u8 {
        self.cast().map_or(0, |cast| spendable(battle, cast))
    }

    /// Returns whether there is a template to aim.
    pub(super) fn aim_template(&mut self, battle: &Battle, spot: Vector) -> bool {
        let table = battle.table();
        let centre = |effect: &Id| table.template(*effect).map(|it| it.form.centre());
        match (&mut self.draft, battle.prompt().map(|prompt| &prompt.ask)) {
            (Some(Answer::Cast(Cast { aim: Aim::Template(form), .. })), _) => {
                *form = form.centred_on(spot)
            }
            (Some(Answer::Reshape(_)), _) => {}
            (draft, Some(Ask::Slide { effect, .. })) => {
                *draft = centre(effect).map(|from| Answer::Slide(Facing::along(spot - from)))
            }
            (draft, Some(Ask::Fly { effect, most })) => {
                *draft = centre(effect)
                    .map(|from| Answer::Fly(from.move_towards(spot, most - TOLERANCE).into()));
            }
            _ => return false,
        }
        true
    }

    /// The longest that the drafted line may be, if the draft is one.
    pub fn longest_line(&self, battle: &Battle) -> Option<f64> {
        match (self.draft.as_ref()?, &battle.prompt()?.ask) {
            (Answer::Reshape(_), Ask::Slide { longest, .. }) => Some(*longest),
            (Answer::Cast(cast), _) => {
                match battle.scenario().spell(&cast.spell)?.tier(cast.tier)?.template()? {
                    TemplateForm::Line(longest) => Some(longest),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// The line drawn so far in this drag.
    pub fn stroke(&self) -> &[Vector] {
        if let Some(Drag::Pen(stroke)) = &self.dragging { stroke } else { &[] }
    }

    /// Carries a line on to the pointer, until it has no length left.
    pub(super) fn draw(&mut self, battle: &Battle, mut stroke: Vec<Vector>, spot: Vector) {
        let Some((longest, &last)) = self.longest_line(battle).zip(stroke.last()) else { return };
        let left = longest - length(&stroke) - TOLERANCE;
        if last.distance(spot) < PEN_STEP || left < TOLERANCE || stroke.len() == Form::MOST_POINTS {
            return;
        }
        stroke.push(last.move_towards(spot, left));
        let line = Form::Line(stroke.iter().copied().map(Point::from).collect());
        self.dragging = Some(Drag::Pen(stroke));
        match &mut self.draft {
            Some(Answer::Cast(cast)) => cast.aim = Aim::Template(line),
            Some(Answer::Reshape(form)) => *form = line.centred_on(form.centre()),
            _ => {}
        }
    }

    /// A round template is moved as its wizard faces.
    pub(super) fn nudge_template(&mut self, battle: &Battle, nudge: Nudge) {
        let wizard = self.cast().and_then(|cast| battle.table().unit(cast.wizard));
        let facing = wizard.map_or(Facing::NORTH, |it| it.placement.pose.facing);
        match (&mut self.draft, nudge) {
            (Some(Answer::Cast(Cast { aim: Aim::Template(form @ Form::Disc { .. }), .. })), _) => {
                *form = form.shifted(match nudge {
                    Nudge::Ahead(inches) => facing.forward() * inches,
                    Nudge::Aside(inches) => facing.right() * inches,
                    Nudge::Wheel(degrees) => facing.right() * degrees / 10.0,
                    _ => Vector::ZERO,
                })
            }
            (Some(Answer::Slide(way)), Nudge::Wheel(degrees)) => *way = way.turned(degrees),
            _ => self.nudge_line(nudge),
        }
    }

    /// Turns or stretches the drafted line about its midpoint.
    fn nudge_line(&mut self, nudge: Nudge) {
        let Some(Answer::Cast(Cast { aim: Aim::Template(form), .. }) | Answer::Reshape(form)) =
            &mut self.draft
        else {
            return;
        };
        let (centre, length) = (form.centre(), form.length().max(1.0));
        let (Form::Line(points), (turn, scale)) = (
            &*form,
            match nudge {
                Nudge::Wheel(degrees) => (degrees, 1.0),
                Nudge::Ahead(inches) => (0.0, (length + inches * 2.0).max(1.1) / length),
                _ => return,
            },
        ) else {
            return;
        };
        let turned = Pose::new(centre, Facing::degrees(turn));
        let points =
            points.iter().map(|point| turned.spot((point.vector() - centre) * scale).into());
        *form = Form::Line(points.collect()).centred_on(centre);
    }
}

fn spendable(battle: &Battle, cast: &Cast) -> u8 {
    let (table, spell) = (battle.table(), battle.scenario().spell(&cast.spell));
    let held = table
        .wizard(cast.wizard)
        .zip(spell)
        .map_or(0, |(wizard, spell)| wizard.points_for(spell.winds(cast.aspect)));
    // Some casts take no points at all. One that is only badly aimed is refused with or without.
    let with = |points| battle.check(&Answer::Cast(Cast { points, ..cast.clone() }));
    if with(0) == with(held) { held } else { 0 }
}

/// The fewest points that give the best chance.
fn useful_points(battle: &Battle, cast: &Cast, most: u8) -> u8 {
    let chance =
        |points| crate::odds::cast(&battle.table(), &Cast { points, ..cast.clone() }).success;
    (0..most).find(|&points| chance(points) >= chance(most)).unwrap_or(most)
}

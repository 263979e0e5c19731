//! Whether a move is legal, and what it costs (MOVE-BASIC and the manoeuvres).

use std::mem::discriminant;

use crate::{
    content::{Allowed, Change, FormationKind, Haste, Rolling, Special, SubPhase},
    geometry::{Pose, TOLERANCE, Vector},
    rules::{
        Deed, Id, Leg, Legal, Nerve, Spacing, Surroundings, Table, Unit, ensure, refusal, rule,
    },
};

const MOST_LEGS: usize = 16;
const ENEMY_SIGHTED: f64 = 8.0;

/// What kind of move a unit is allowed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    Free,
    /// No march.
    Walk,
    /// A reform and nothing else.
    Reform,
    /// Wheels and advances, up to a distance that was rolled.
    Rolled(f64),
}

impl From<Haste> for Pace {
    fn from(haste: Haste) -> Self {
        match haste {
            Haste::Walk => Self::Walk,
            Haste::March | Haste::Step => Self::Free,
            Haste::Rolled(inches) => Self::Rolled(inches.into()),
        }
    }
}

/// A legal move.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub path: Vec<Pose>,
    pub files: u16,
    pub cost: f64,
    /// What it could cost without marching, the ground allowed for.
    pub allowance: f64,
    pub limit: f64,
    pub marches: bool,
    pub rough: bool,
    /// It flies, although it is faster on foot.
    pub takes_wing: bool,
    pub formation: FormationKind,
    pub spacing: Spacing,
    pub joins: Option<Id>,
    /// The building that it garrisons.
    pub enters: Option<Id>,
}

impl Route {
    /// The unit in the order and the frontage that it ends with.
    pub fn formed(&self, unit: &Unit) -> Unit {
        unit.with(|Unit { formation, .. }| {
            (formation.kind, formation.files, formation.spacing) =
                (self.formation, self.files, self.spacing)
        })
    }

    pub fn end(&self) -> Pose {
        self.path.last().copied().unwrap_or_default()
    }
}

/// One unit about to move.
pub struct Mover<'a> {
    pub table: &'a Table<'a>,
    pub unit: &'a Unit,
    pub(super) pace: Pace,
    pub(super) around: Surroundings<'a>,
    pub(super) movement: f64,
    pub(super) flies: bool,
    may_march: bool,
    /// It stops within an inch of what is in its way, and not hard against it.
    pub(super) hasty: bool,
}

impl<'a> Mover<'a> {
    pub fn new(table: &'a Table<'a>, unit: &'a Unit, pace: Pace) -> Self {
        let (around, movement) = (table.surroundings_under_way(unit), table.pace(unit).into());
        let held_back =
            unit.deeds.has(Deed::CannotMarch) || table.any_is_under(unit, &Change::CannotMarch);
        Self {
            table,
            unit,
            pace,
            around,
            movement,
            flies: table.flies(unit),
            may_march: !held_back && !unit.is_war_machine(),
            hasty: false,
        }
    }

    /// For a computer player, which weighs many moves and makes one.
    pub fn hasty(self) -> Self {
        Self { hasty: true, ..self.nearsighted() }
    }

    /// For trying many moves: it forgets what it cannot reach in its present shape.
    pub fn nearsighted(mut self) -> Self {
        let tray = self.unit.footprint();
        // A rear corner may swing out by the tray's whole diagonal.
        let reach = self.limit().max(2.0 * self.movement) + tray.size().length() + 1.0;
        self.around.obstacles.retain(|it| it.shape.within(reach, &tray));
        self.around.rough.retain(|it| it.shape.within(reach, &tray));
        self
    }

    /// The test that a march would take (MOVE-SIGHTED).
    pub fn march_test(&self) -> Option<Nerve> {
        let footprint = self.unit.footprint();
        let mut enemies =
            self.table.enemies_of(self.unit.side).filter(|enemy| !enemy.conditions.fleeing);
        let sighted = enemies.any(|enemy| enemy.footprint().within(ENEMY_SIGHTED, &footprint));
        (sighted && !self.flies && !self.table.has(self.unit, Special::Drilled))
            .then(|| self.table.nerve_for(self.unit, Rolling::March).heartened(self.unit))
    }

    /// The most that a move over open ground may cost.
    pub fn limit(&self) -> f64 {
        self.limit_at(self.movement, self.unit.formation.files)
    }

    fn limit_at(&self, movement: f64, files: u16) -> f64 {
        match self.pace {
            Pace::Rolled(distance) => distance,
            Pace::Free if self.may_march => {
                let column =
                    self.unit.has_flanks() && self.unit.slots().div_ceil(files.max(1)) > files;
                movement * if column { 3.0 } else { 2.0 }
            }
            _ => movement,
        }
    }

    pub fn route(&self, legs: &[Leg]) -> Legal<Route> {
        self.usual_route(legs).or_else(|refusal| {
            let flown = self.table.on_the_wing(self.unit).and_then(|winged| {
                Mover::new(self.table, &winged, self.pace).usual_route(legs).ok()
            });
            flown.map(|route| Route { takes_wing: true, ..route }).ok_or(refusal)
        })
    }

    fn usual_route(&self, legs: &[Leg]) -> Legal<Route> {
        let manoeuvre = self.check_manoeuvres(legs)?;
        let mut route = Route {
            path: vec![self.unit.placement.pose],
            files: self.unit.formation.files,
            cost: 0.0,
            allowance: 0.0,
            limit: 0.0,
            marches: false,
            rough: !self.flies && self.around.is_rough(&self.unit.footprint()),
            takes_wing: false,
            formation: self.unit.formation.kind,
            spacing: self.unit.formation.spacing,
            joins: None,
            enters: None,
        };
        // Some manoeuvres cost a share of Movement, which the ground may yet reduce.
        let mut shares = 0.0;
        for (nth, &leg) in legs.iter().enumerate() {
            let share = self.follow(&mut route, leg)?;
            shares += if nth == 0 && self.is_free(leg) { 0.0 } else { share };
        }
        if legs.iter().any(|leg| matches!(leg, Leg::Back(_) | Leg::Sidestep(_))) {
            // Its Movement is halved for the whole move.
            route.cost *= 2.0;
        }
        let end = self.tray(&route);
        if route.joins.is_none() && route.enters.is_none() {
            self.around.check_room(&end)?;
        }
        if self.unit.skirmishes()
            && self.unit.slots() > 1
            && route.formation == self.unit.formation.kind
        {
            // No skirmisher goes further than the unit may, whatever shape they end in.
            let start = self.unit.footprint();
            route.cost = end
                .corners()
                .map(|corner| start.gap_to(corner))
                .into_iter()
                .fold(route.cost, f64::max);
        }
        route.rough |= self.around.is_rough(&end);
        let slowed = route.rough
            && self.table.is_slowed_by_cover(self.unit)
            && !self.table.wades(self.unit, route.cost);
        let movement = if slowed { (self.movement - 1.0).max(1.0) } else { self.movement };
        route.cost += shares * movement;
        route.limit = self.limit_at(movement, route.files);
        route.allowance = if let Pace::Rolled(distance) = self.pace { distance } else { movement };
        route.marches = route.cost > route.allowance + TOLERANCE;
        ensure(route.cost <= route.limit + TOLERANCE, rule::MOVE_BASIC, "That is too far")?;
        ensure(!(route.marches && manoeuvre), rule::MOVE_MARCH, "A marching unit can only wheel")?;
        Ok(route)
    }

    /// Drilled troops and skirmishers change their frontage for nothing before they move.
    fn is_free(&self, leg: Leg) -> bool {
        matches!(leg, Leg::Redress(_))
            && (self.unit.skirmishes() || self.table.has(self.unit, Special::Drilled))
    }

    /// FORM-OPEN, TYPE-LUMBERING.
    pub fn may_pivot(&self) -> bool {
        let open = (self.unit.formation.kind == FormationKind::OpenOrder
            || self.table.can(self.unit, Allowed::QuickTurn))
            && self.table.status.clock.sub_phase == SubPhase::RemainingMoves;
        !self.unit.roams() && (open || self.unit.profile.troop.is_lumbering())
    }

    /// Returns whether the move has a manoeuvre that a march does not allow.
    fn check_manoeuvres(&self, legs: &[Leg]) -> Legal<bool> {
        ensure(
            (1..=MOST_LEGS).contains(&legs.len()),
            rule::MOVE_BASIC,
            "A move has 1 to 16 parts",
        )?;
        let reform = matches!(legs, [Leg::Reform { .. } | Leg::Adopt { .. }]);
        ensure(reform || self.pace != Pace::Reform, rule::MOVE_REFORM, "It may only reform")?;
        let leaves = matches!(legs, [Leg::Leave(_)]);
        ensure(
            leaves == self.unit.placement.lodging.is_some(),
            rule::TERR_BUILDING,
            "Leaving a building is a garrison's whole move",
        )?;
        let plain =
            legs.iter().all(|leg| matches!(leg, Leg::Advance(_) | Leg::Wheel(_) | Leg::Roam(_)));
        ensure(
            plain || !matches!(self.pace, Pace::Rolled(_)),
            rule::SR_RANDOM_MOVE,
            "It can only wheel and advance",
        )?;
        let (mut kind, mut slow) = (None, false);
        for (nth, leg) in legs.iter().enumerate() {
            let last = nth + 1 == legs.len();
            match leg {
                Leg::Join(_) => ensure(last, rule::CHAR_JOIN, "Joining a unit ends the move")?,
                Leg::Enter(_) | Leg::Leave(_) => {
                    ensure(last, rule::TERR_BUILDING, "A building's door ends the move")?;
                    slow = true;
                }
                Leg::Adopt { .. } => {
                    ensure(reform, rule::MOVE_REFORM, "A reform is the whole move")?
                }
                Leg::Roam(_) => ensure(
                    self.unit.roams(),
                    rule::FORM_SKIRMISH,
                    "Formed troops move by manoeuvres",
                )?,
                Leg::Spread(_) => ensure(
                    last && self.unit.skirmishes(),
                    rule::FORM_SKIRMISH,
                    "Only skirmishers spread out, as they end a move",
                )?,
                _ if nth == 0 && self.is_free(*leg) => {}
                _ if self.unit.roams() => {
                    return Err(refusal(
                        rule::FORM_SKIRMISH,
                        "Skirmishers move freely, not by manoeuvres",
                    ));
                }
                Leg::Reform { .. } => {
                    ensure(reform, rule::MOVE_REFORM, "A reform is the whole move")?
                }
                Leg::Pivot(degrees) => {
                    let reason =
                        "Only open order and lumbering models pivot, by up to 90° after a move";
                    ensure(
                        self.may_pivot() && last && degrees.abs() <= 90.0,
                        rule::FORM_OPEN,
                        reason,
                    )?;
                    slow |= !self.table.all_have(self.unit, Special::FastCavalry);
                }
                Leg::Advance(_) => {}
                _ => {
                    let earlier = kind.replace(discriminant(leg));
                    let repeats = !matches!(leg, Leg::Turn(_) | Leg::Redress(_));
                    let single = earlier.is_none_or(|it| it == discriminant(leg) && repeats);
                    ensure(single, rule::MOVE_BASIC, "A move may use one manoeuvre")?;
                    slow |= !matches!(leg, Leg::Wheel(_));
                }
            }
        }
        Ok(slow)
    }
}

impl Unit {
    /// Its pose once turned about its centre.
    pub fn pivoted(&self, degrees: f64) -> Pose {
        self.placement.pose.pivoted(Vector::NEG_Y * self.size().y / 2.0, degrees)
    }
}

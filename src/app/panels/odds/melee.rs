//! The odds of getting into a fight, and of staying in one that is lost.

use bevy_egui::egui::Ui;

use super::{
    Page,
    chart::{Chart, Series},
    dial,
};
use crate::{
    app::base::theme::{self, BAD, BRASS, GAP, GOOD},
    odds,
    rules::{Retreat, charge::ChargeRoll},
};

const WIDEST_MARGIN: u16 = 10;

pub(super) struct Charge {
    movement: u16,
    inches: u16,
    swift: bool,
    rough: bool,
}

impl Default for Charge {
    fn default() -> Self {
        Self { movement: 4, inches: 8, swift: false, rough: false }
    }
}

impl Charge {
    fn roll(&self) -> ChargeRoll {
        odds::charge_roll(self.movement as u8, self.rough, self.swift)
    }

    /// From the longest charge that is certain to the longest that can be declared.
    fn distances(&self) -> std::ops::RangeInclusive<u16> {
        let roll = self.roll();
        u16::from(roll.movement) + roll.dice().0 - 1..=roll.reach() as u16
    }
}

impl Page for Charge {
    fn terms(&mut self, ui: &mut Ui) {
        dial(ui, "Movement", &mut self.movement, 1..=20);
        let distances = self.distances();
        dial(ui, "Inches to the target", &mut self.inches, distances);
        ui.add_space(GAP);
        theme::switch(ui, &mut self.swift, "Swiftstride");
        theme::switch(ui, &mut self.rough, "Over difficult ground");
    }

    fn answer(&mut self, ui: &mut Ui) {
        let (roll, columns) = (self.roll(), self.distances());
        let chance = &|inches: u16| odds::charge(roll, inches.into());
        let sum = format!(
            "{} plus the {} of two dice{}. It cannot be declared beyond {}\". Count any wheel, and \
             round up.",
            roll.movement,
            if roll.rough { "lower" } else { "higher" },
            if roll.swift { ", plus a third" } else { "" },
            roll.reach(),
        );
        let series = &[Series { name: "to strike home", colour: GOOD, chance }];
        let chart = Chart { across: "Inches to the target", columns, series, stacked: false };
        chart.show(ui, &mut self.inches, &sum);
    }
}

pub(super) struct BreakTest {
    leadership: u16,
    margin: u16,
    outnumbered: bool,
}

impl Default for BreakTest {
    fn default() -> Self {
        Self { leadership: 7, margin: 2, outnumbered: false }
    }
}

impl Page for BreakTest {
    fn terms(&mut self, ui: &mut Ui) {
        dial(ui, "Leadership", &mut self.leadership, 1..=10);
        dial(ui, "Combat lost by", &mut self.margin, 1..=WIDEST_MARGIN);
        ui.add_space(GAP);
        theme::switch(ui, &mut self.outnumbered, "Outnumbered over two to one");
    }

    fn answer(&mut self, ui: &mut Ui) {
        let Self { leadership, outnumbered, .. } = *self;
        let to = |outcome| {
            move |margin: u16| {
                odds::break_test(outcome, leadership as i16, margin as i16, outnumbered)
            }
        };
        let series = &[
            Series { name: "to give ground", colour: GOOD, chance: &to(Retreat::GiveGround) },
            Series { name: "to fall back", colour: BRASS, chance: &to(Retreat::FallBack) },
            Series { name: "to break", colour: BAD, chance: &to(Retreat::Flee) },
        ];
        let sum = format!(
            "On 2D6, up to {} gives ground, and over {} breaks.",
            leadership.saturating_sub(self.margin).max(2),
            if outnumbered { "that".to_owned() } else { leadership.max(2).to_string() },
        );
        let chart =
            Chart { across: "Combat lost by", columns: 1..=WIDEST_MARGIN, series, stacked: true };
        chart.show(ui, &mut self.margin, &sum);
    }
}

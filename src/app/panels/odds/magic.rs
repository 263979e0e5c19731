//! The odds of casting and of channelling.

use bevy_egui::egui::Ui;

use super::{
    Page,
    chart::{Chart, Series},
    dial,
};
use crate::{
    app::base::theme::{self, BAD, GAP, GOOD},
    content::check::MOST_WINDS,
    odds,
    rules::{Nerve, magic::channelling::Control},
};

const MOST_POINTS: u16 = 10;

pub(super) struct Casting {
    level: u16,
    value: u16,
    points: u16,
    resistance: u16,
    safe_force: bool,
}

impl Default for Casting {
    fn default() -> Self {
        Self { level: 2, value: 11, points: 2, resistance: 0, safe_force: false }
    }
}

impl Page for Casting {
    fn terms(&mut self, ui: &mut Ui) {
        dial(ui, "Wizard level", &mut self.level, 1..=5);
        dial(ui, "Casting number", &mut self.value, 2..=30);
        dial(ui, "Points spent", &mut self.points, 0..=MOST_POINTS);
        dial(ui, "Magic Resistance", &mut self.resistance, 0..=6);
        ui.add_space(GAP);
        theme::switch(ui, &mut self.safe_force, "Irresistible Force is safe");
    }

    fn answer(&mut self, ui: &mut Ui) {
        let Self { level, value, resistance, safe_force, .. } = *self;
        let bonus = |points: u16| (level + points) as i16 - resistance as i16;
        let gamble = |points| odds::cast_roll(bonus(points), value as u8, safe_force);
        let series = &[
            Series { name: "to cast", colour: GOOD, chance: &|it| gamble(it).success },
            Series { name: "to miscast", colour: BAD, chance: &|it| gamble(it).miscast },
        ];
        let sum = format!(
            "2D6{:+} against {value}, in the Winds system and before any counter. A double 1 always \
             fails, and a double 6 always succeeds.",
            bonus(self.points)
        );
        let chart =
            Chart { across: "Points spent", columns: 0..=MOST_POINTS, series, stacked: false };
        chart.show(ui, &mut self.points, &sum);
    }
}

pub(super) struct Channelling {
    level: u16,
    leadership: u16,
    winds: u16,
    amount: u16,
    witchlight: bool,
}

impl Default for Channelling {
    fn default() -> Self {
        Self { level: 2, leadership: 7, winds: 6, amount: 3, witchlight: false }
    }
}

impl Page for Channelling {
    fn terms(&mut self, ui: &mut Ui) {
        dial(ui, "Wizard level", &mut self.level, 1..=5);
        dial(ui, "Leadership", &mut self.leadership, 1..=10);
        dial(ui, "Winds Strength", &mut self.winds, 1..=MOST_WINDS.into());
        dial(ui, "Amount named", &mut self.amount, 0..=self.winds);
        ui.add_space(GAP);
        theme::switch(ui, &mut self.witchlight, "In Lambent Witchlight");
    }

    fn answer(&mut self, ui: &mut Ui) {
        let Self { level, leadership, winds, witchlight, amount } = *self;
        let nerve = Nerve { leadership: leadership as u8, ..Nerve::default() };
        let (up_to, level) = (1 + u8::from(witchlight), level as u8);
        let gamble = |amount| odds::reach(&nerve, Control { dice: amount + winds, up_to, level });
        let series = &[
            Series { name: "to gain the points", colour: GOOD, chance: &|it| gamble(it).success },
            Series { name: "to miscast", colour: BAD, chance: &|it| gamble(it).miscast },
        ];
        let sum = format!(
            "{:.1} points on average. A failed test rolls {} dice, and miscasts if {level} or more \
             show {}. Only a wizard beside a nexus may name 0.",
            gamble(amount).success * f64::from(amount),
            amount + winds,
            if witchlight { "a 1 or a 2" } else { "a 1" },
        );
        let chart = Chart { across: "Amount named", columns: 0..=winds, series, stacked: false };
        chart.show(ui, &mut self.amount, &sum);
    }
}

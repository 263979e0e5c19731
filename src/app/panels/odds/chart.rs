//! A bar chart of chances, with the figures for one column above it.

use std::ops::RangeInclusive;

use bevy_egui::egui::{Align2, Color32, RichText, Ui};
use egui_plot::{Bar, BarChart, GridMark, Plot, PlotPoint, Text};

use crate::{
    app::base::theme::{self, CHARCOAL, EDGE, GAP, PARCHMENT, SMALL, TITLE},
    odds::percentage,
};

/// The share of its column that a group of bars takes.
const WIDTH: f64 = 0.84;
/// With more bars abreast than this, their figures would not fit.
const MOST_FIGURES: usize = 22;

pub(super) struct Series<'a> {
    pub name: &'a str,
    pub colour: Color32,
    pub chance: &'a dyn Fn(u16) -> f64,
}

pub(super) struct Chart<'a> {
    /// What the columns count.
    pub across: &'a str,
    pub columns: RangeInclusive<u16>,
    pub series: &'a [Series<'a>],
    /// The series add up to a certainty, and stand on one another.
    pub stacked: bool,
}

/// A large figure with its name under it.
pub(super) fn figure(ui: &mut Ui, value: &str, name: &str, colour: Color32) {
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.label(RichText::new(value).size(TITLE).color(colour));
        ui.label(theme::faded(name));
    });
    ui.add_space(GAP * 3.0);
}

impl Chart<'_> {
    /// Reads out the chosen column, and lets a click choose another.
    pub fn show(&self, ui: &mut Ui, chosen: &mut u16, small_print: &str) {
        ui.horizontal(|ui| {
            for series in self.series {
                figure(ui, &percentage((series.chance)(*chosen)), series.name, series.colour);
            }
        });
        ui.label(theme::faded(small_print));
        *chosen = self.plot(ui, 1.0, |column| column == *chosen).unwrap_or(*chosen);
    }

    /// Draws the bars up to a `ceiling`, and returns the column that was clicked.
    pub fn plot(&self, ui: &mut Ui, ceiling: f64, is_lit: impl Fn(u16) -> bool) -> Option<u16> {
        let (first, last) = (*self.columns.start(), *self.columns.end());
        let (bars, figures) = self.bars(ceiling, is_lit);
        let step = usize::from((last - first) / 24 + 1);
        let columns = self.columns.clone().step_by(step);
        let rise = if ceiling > 0.5 { 0.2 } else { 0.05 };
        let levels = (0..=(ceiling / rise) as u16).map(move |nth| f64::from(nth) * rise);
        let mark = |value| GridMark { value, step_size: 100.0 };
        let plot = Plot::new(self.across)
            .x_axis_label(theme::faded(self.across))
            .x_grid_spacer(move |_| columns.clone().map(f64::from).map(mark).collect())
            .y_grid_spacer(move |_| levels.clone().map(mark).collect())
            .x_axis_formatter(|mark, _| mark.value.to_string())
            .y_axis_formatter(|mark, _| format!("{:.0}%", mark.value * 100.0))
            .y_axis_min_width(40.0)
            .show_grid([false, true])
            .grid_color(EDGE)
            .show_background(false)
            .show_x(false)
            .show_y(false)
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_drag(false)
            .allow_axis_zoom_drag(false)
            .allow_boxed_zoom(false);
        let shown = plot.show(ui, move |plot| {
            plot.set_plot_bounds_x(f64::from(first) - 0.6..=f64::from(last) + 0.6);
            plot.set_plot_bounds_y(-0.02 * ceiling..=1.08 * ceiling);
            plot.bar_chart(BarChart::new("", bars).allow_hover(false));
            figures.into_iter().for_each(|figure| plot.text(figure));
            plot.pointer_coordinate()
        });
        let clicked = shown.inner.filter(|_| shown.response.clicked());
        clicked.map(|spot| (spot.x.round() as u16).clamp(first, last))
    }

    fn bars(&self, ceiling: f64, is_lit: impl Fn(u16) -> bool) -> (Vec<Bar>, Vec<Text>) {
        let abreast = if self.stacked { 1 } else { self.series.len() };
        let width = WIDTH / abreast as f64;
        let (mut bars, mut figures) = (Vec::new(), Vec::new());
        for column in self.columns.clone() {
            let (mut x, mut floor) = (f64::from(column) - (WIDTH - width) / 2.0, 0.0);
            for Series { colour, chance, .. } in self.series {
                let chance = chance(column);
                let fill = colour.lerp_to_gamma(CHARCOAL, if is_lit(column) { 0.0 } else { 0.6 });
                let bar = Bar::new(x, chance).base_offset(floor).width(width).fill(fill);
                bars.push(bar.stroke((1.0, CHARCOAL)));
                let (y, anchor, ink) = match self.stacked {
                    true if is_lit(column) => {
                        (floor + chance / 2.0, Align2::CENTER_CENTER, CHARCOAL)
                    }
                    true => (floor + chance / 2.0, Align2::CENTER_CENTER, PARCHMENT),
                    false => (chance + ceiling * 0.005, Align2::CENTER_BOTTOM, PARCHMENT),
                };
                let fits = self.columns.len() * abreast <= MOST_FIGURES;
                if fits && chance > if self.stacked { 0.04 } else { 0.0 } {
                    let text = RichText::new(whole(chance)).size(SMALL - 1.0).color(ink);
                    figures
                        .push(Text::new("", PlotPoint::new(x, y), text).anchor(anchor).color(ink));
                }
                if self.stacked { floor += chance } else { x += width }
            }
        }
        (bars, figures)
    }
}

/// In whole percent, which is 0 or 100 only for a certainty.
fn whole(chance: f64) -> String {
    match chance * 100.0 {
        ..0.5 => "<1".to_owned(),
        share if (99.5..99.999_999).contains(&share) => ">99".to_owned(),
        share => format!("{share:.0}"),
    }
}

//! A study's findings as a table of text, and as one page of HTML with charts.

use std::{
    collections::BTreeMap,
    io::{self, Write},
    path::Path,
};

use askama::Template;

use super::{
    Findings,
    estimate::Estimate,
    findings::{Finding, MEASURES, percent},
};
use crate::{
    content::{check::MOST_WINDS, words::count},
    record,
};

pub const CAVEAT: &str =
    "The players were computers. People may find quite different things strong.";

/// The cells of the table of variants, headings first.
pub fn table(findings: &Findings) -> Vec<Vec<String>> {
    let headings = ["variant", "games", "won", "lost", "drawn"]
        .into_iter()
        .chain(MEASURES.map(|(name, _)| name));
    let rows = findings.0.iter().map(|it| {
        let counts = [it.games, it.wins[0], it.wins[1], it.games - it.decided()]
            .map(|count| count.to_string());
        let means = it.samples.each_ref().map(|sample| format!("{:.2}", sample.mean().value));
        std::iter::once(it.variant.clone()).chain(counts).chain(means).collect()
    });
    std::iter::once(headings.map(String::from).collect()).chain(rows).collect()
}

/// The same for what each spell was worth. It is empty unless that was measured.
pub fn worth_table(findings: &Findings) -> Vec<Vec<String>> {
    let rows = findings.0.iter().flat_map(|finding| {
        finding.worths().into_iter().map(|(spell, worth, games)| {
            vec![spell.to_owned(), finding.variant.clone(), games.to_string(), in_points(worth)]
        })
    });
    let mut rows: Vec<_> = rows.collect();
    if !rows.is_empty() {
        rows.insert(
            0,
            ["spell", "variant", "games", "worth in victory points"].map(String::from).into(),
        );
    }
    rows
}

fn in_points(worth: Estimate) -> String {
    let margin = Some(worth.high - worth.value).filter(|it| it.is_finite());
    format!("{:+.0}{}", worth.value, margin.map(|it| format!(" ± {it:.0}")).unwrap_or_default())
}

#[derive(Template)]
#[template(path = "study.html")]
struct Page<'a> {
    findings: &'a Findings,
    table: Vec<Vec<String>>,
    caveat: &'a str,
    comparisons: Vec<Chart>,
    details: Vec<(&'a Finding, Vec<Chart>)>,
}

struct Chart {
    title: String,
    bars: Vec<Bar>,
}

/// Its lengths are percentages of the chart's width.
struct Bar {
    label: String,
    figure: String,
    length: f64,
    low: f64,
    high: f64,
}

impl Chart {
    /// With no `full` value, the longest bar or interval fills the width.
    fn new(
        title: impl Into<String>,
        full: Option<f64>,
        rows: Vec<(String, Estimate, String)>,
    ) -> Self {
        let ends =
            rows.iter().flat_map(|(_, it, _)| [it.value, it.high]).filter(|end| end.is_finite());
        let full = full.unwrap_or(ends.fold(f64::MIN_POSITIVE, f64::max));
        let across = |value: f64| (value / full * 1000.0).clamp(0.0, 1000.0).round() / 10.0;
        let bars = rows.into_iter().map(|(label, it, figure)| Bar {
            label,
            figure,
            length: across(it.value),
            low: across(it.low),
            high: across(it.high),
        });
        Self { title: title.into(), bars: bars.collect() }
    }
}

fn with_figure(label: String, mean: Estimate) -> (String, Estimate, String) {
    let margin = Some(mean.high - mean.value)
        .filter(|it| it.is_finite())
        .map_or(String::new(), |it| format!(" ± {it:.2}"));
    (label, mean, format!("{:.2}{margin}", mean.value))
}

fn comparisons(findings: &Findings) -> Vec<Chart> {
    let rates = findings.0.iter().map(|it| {
        (format!("{}: {}", it.variant, it.rivals[0]), it.win_rate(), percent(it.win_rate()))
    });
    let means = MEASURES.iter().enumerate().map(|(nth, (name, _))| {
        let rows =
            findings.0.iter().map(|it| with_figure(it.variant.clone(), it.samples[nth].mean()));
        Chart::new(format!("{name} a game"), None, rows.collect())
    });
    std::iter::once(Chart::new("share of decided games won", Some(1.0), rates.collect()))
        .chain(means)
        .collect()
}

fn details(finding: &Finding) -> Vec<Chart> {
    let destroyed = |title: &str, group: fn(&(String, u8, u8)) -> String| {
        let mut groups = BTreeMap::<_, (u64, u64)>::new();
        for (key, (attempts, points)) in &finding.spells {
            let sums = groups.entry(group(key)).or_default();
            *sums = (sums.0 + attempts, sums.1 + points);
        }
        let rows = groups.into_iter().map(|(label, (attempts, points))| {
            let value = points as f64 / finding.games as f64;
            let figure =
                format!("{value:.1} ({:.1} an attempt)", points as f64 / attempts.max(1) as f64);
            (label, Estimate { value, low: value, high: value }, figure)
        });
        let mut rows: Vec<_> = rows.collect();
        if title == "spell" {
            rows.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
        }
        Chart::new(format!("points destroyed a game, by {title}"), None, rows)
    };
    let winds =
        finding.winds().zip(1..).map(|(mean, turn)| with_figure(format!("Turn {turn}"), mean));
    let worths = finding.worths().into_iter().map(|(spell, worth, games)| {
        (spell.to_owned(), worth, format!("{} in {}", in_points(worth), count(games, "game")))
    });
    let worths = Chart::new("victory points gained by having each spell", None, worths.collect());
    let others = [
        destroyed("spell", |(spell, ..)| spell.clone()),
        Chart::new("the Winds after each player's turn", Some(MOST_WINDS.into()), winds.collect()),
        destroyed("tier", |(_, tier, _)| format!("Tier {tier}")),
        destroyed("wizard", |&(.., level)| {
            if level == 0 { "Bound spells".to_owned() } else { format!("Level {level}") }
        }),
    ];
    (!worths.bars.is_empty()).then_some(worths).into_iter().chain(others).collect()
}

pub fn save(findings: &Findings, path: &Path) -> io::Result<()> {
    let details = findings.0.iter().map(|finding| (finding, details(finding))).collect();
    let (table, comparisons) = (table(findings), comparisons(findings));
    let page = Page { findings, table, caveat: CAVEAT, comparisons, details }.to_string();
    record::replace_file(path, |file| file.write_all(page.as_bytes()))
}

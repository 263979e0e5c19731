//! `odds`: exact chances from bare numbers.

use std::process::ExitCode;

use clap::{Args, Subcommand, builder::RangedI64ValueParser, value_parser};
use serde_json::{Value, json};

use super::{
    args::misuse,
    casting::Cast,
    output::{Outcome, say},
};
use crate::{
    content::{Harm, Special, check::MOST_WINDS},
    odds::{self, Spread, percentage},
    rules::{Modifier, Nerve, Retreat, Sway, damage::Defence, rule, shooting::Shots},
};

/// The letters in the longest bar.
const BAR: f64 = 40.0;

#[derive(Args)]
pub struct Odds {
    #[command(subcommand)]
    question: Question,
    /// Print an object of chances from 0 to 1
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Question {
    /// The chances to cast a spell and to miscast, before any counter
    Cast(Cast),
    /// The chances to gain Channelling Points and to miscast
    Channel {
        /// The wizard's level
        #[arg(long, value_name = "N", value_parser = from(1, 4))]
        level: u8,
        /// The wizard's Leadership
        #[arg(long, value_name = "N", value_parser = from(0, 10))]
        ld: u8,
        /// The Winds Strength
        #[arg(long, value_name = "N", value_parser = from(0, MOST_WINDS))]
        strength: u8,
        /// The points named, besides those of a nexus
        #[arg(long, value_name = "N", value_parser = from(0, MOST_WINDS))]
        amount: u8,
    },
    /// Unsaved wounds from shooting
    Shoot {
        #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=2000))]
        shots: u16,
        /// Ballistic Skill
        #[arg(long, value_name = "N", value_parser = from(0, 10))]
        bs: u8,
        /// The modifiers to hit in all, such as -2
        #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
        #[arg(value_parser = value_parser!(i8).range(-10..=10))]
        modifier: i8,
        #[command(flatten)]
        damage: Damage,
    },
    /// Unsaved wounds in combat
    Fight {
        #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=2000))]
        attacks: u16,
        /// The attacker's Weapon Skill
        #[arg(long, value_name = "N", value_parser = from(0, 10))]
        ws: u8,
        /// The defender's Weapon Skill
        #[arg(long, value_name = "N", value_parser = from(0, 10))]
        vs_ws: u8,
        #[command(flatten)]
        damage: Damage,
    },
    /// The three outcomes of a break test
    Break {
        /// Leadership
        #[arg(long, value_name = "N", value_parser = from(0, 10))]
        ld: u8,
        /// How much the combat was lost by
        #[arg(long, value_name = "N", value_parser = from(0, 200))]
        margin: u8,
        /// The winners have over twice the unit strength
        #[arg(long)]
        outnumbered: bool,
    },
    /// The chance that a charge arrives
    Charge {
        /// Movement
        #[arg(long = "move", value_name = "N", value_parser = from(1, 20))]
        movement: u8,
        /// Inches to the target, any wheel included
        #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = inches)]
        distance: f64,
        #[arg(long)]
        swiftstride: bool,
        /// It crosses difficult ground
        #[arg(long)]
        difficult: bool,
    },
}

#[derive(Args)]
struct Damage {
    #[arg(long, value_name = "N", value_parser = from(1, 10))]
    strength: u8,
    #[arg(long, value_name = "N", value_parser = from(1, 10))]
    toughness: u8,
    /// Armour piercing, with either sign
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(i8).range(-6..=6))]
    ap: i8,
    /// The armour value: 5 for 5+, and 7 for none
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = from(2, 7))]
    armour: u8,
    /// The ward save: 5 for 5+, and 7 for none
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = from(2, 7))]
    ward: u8,
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = from(0, 6))]
    armour_bane: u8,
}

pub(super) fn from(least: u8, most: u8) -> RangedI64ValueParser<u8> {
    value_parser!(u8).range(i64::from(least)..=most.into())
}

fn inches(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|inches| (0.0..=240.0).contains(inches)).ok_or("give 0 to 240 inches")
}

impl Damage {
    fn defence(&self) -> Defence {
        let harm = Harm {
            strength: self.strength,
            ap: -self.ap.abs(),
            rules: vec![Special::ArmourBane(self.armour_bane)],
        };
        Defence::plain(&harm, self.toughness, self.armour).warded(self.ward)
    }
}

/// The JSON, and the lines that say the same to a person.
type Reply = (Value, Vec<String>);

pub fn run(options: &Odds) -> Outcome {
    let (fields, lines) = reply(&options.question);
    for line in if options.json { vec![fields.to_string()] } else { lines } {
        say(line)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn reply(question: &Question) -> Reply {
    match *question {
        Question::Cast(ref options) => cast(options),
        Question::Channel { level, ld, strength, amount } => {
            if amount > strength {
                misuse("odds", "--amount cannot be more than the Winds --strength");
            }
            let gamble = odds::channel(
                &Nerve { leadership: ld, ..Nerve::default() },
                level,
                strength,
                amount,
            );
            with_mean(
                outcomes(&[("gain", gamble.success), ("miscast", gamble.miscast)]),
                gamble.success * f64::from(amount),
                "points",
            )
        }
        Question::Shoot { shots, bs, modifier, ref damage } => {
            let fired = Shots::new(
                shots,
                bs,
                Sway::default().after([Modifier::new(modifier, "", rule::SHOOT_MODS)]),
            );
            wounds(&fired.map_or(Spread::of(shots, 0.0), |fired| {
                odds::plain_shots(&fired, &damage.defence())
            }))
        }
        Question::Fight { attacks, ws, vs_ws, ref damage } => {
            wounds(&odds::plain_blows(attacks, ws, vs_ws, &damage.defence()))
        }
        Question::Break { ld, margin, outnumbered } => {
            let all = [
                ("give_ground", Retreat::GiveGround),
                ("fall_back", Retreat::FallBack),
                ("flee", Retreat::Flee),
            ];
            outcomes(&all.map(|(key, outcome)| {
                (key, odds::break_test(outcome, ld.into(), margin.into(), outnumbered))
            }))
        }
        Question::Charge { movement, distance, swiftstride, difficult } => {
            let roll = odds::charge_roll(movement, difficult, swiftstride);
            let (fields, mut lines) = outcomes(&[("success", odds::charge(roll, distance))]);
            if distance > roll.reach() {
                lines.push(format!("It cannot be declared beyond {}\"", roll.reach()));
            }
            (fields, lines)
        }
    }
}

fn cast(options: &Cast) -> Reply {
    let quote = options.quote();
    let gamble = quote.gamble;
    let (fields, mut lines) = outcomes(&[("cast", gamble.success), ("miscast", gamble.miscast)]);
    lines.extend(quote.dice.map(|dice| format!("Dice thrown: {dice}")));
    (fields, lines)
}

/// A bar for a share of the longest, to an eighth of a letter.
fn bar(share: f64) -> String {
    let eighths = (share * BAR * 8.0).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

fn outcomes(chances: &[(&str, f64)]) -> Reply {
    let line = |&(key, chance): &(&str, f64)| {
        let (name, written) = (key.replace('_', " "), percentage(chance));
        format!("{name:<11} {written:>6}  {}", bar(chance)).trim_end().to_owned()
    };
    (chances.iter().copied().collect(), chances.iter().map(line).collect())
}

fn with_mean((mut fields, mut lines): Reply, mean: f64, things: &str) -> Reply {
    fields["mean"] = mean.into();
    lines.push(format!("{mean:.2} {things} on average"));
    (fields, lines)
}

/// The table leaves out the least likely counts, though the JSON does not.
fn wounds(spread: &Spread) -> Reply {
    let likeliest = spread.chances().iter().copied().fold(0.0, f64::max);
    let lines = spread.likely().map(|(count, chance)| {
        let [exactly, at_least] = [chance, spread.at_least(count)].map(percentage);
        let line = format!("{count:6}  {exactly:>7}  {at_least:>8}  {}", bar(chance / likeliest));
        line.trim_end().to_owned()
    });
    let lines = std::iter::once("wounds  exactly  at least".to_owned()).chain(lines).collect();
    with_mean((json!({ "distribution": spread.chances() }), lines), spread.mean(), "unsaved wounds")
}

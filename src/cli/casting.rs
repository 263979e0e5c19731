//! `odds cast`: the chances of one casting roll, under any system of magic.

use clap::Args;
use strum::IntoEnumIterator;

use super::{
    args::{misuse, one_of},
    odds::from,
};
use crate::{
    content::{MagicSystem, spell_rating},
    odds::{self, Gamble, systems},
    rules::{
        Casting,
        magic::{
            book, curse,
            miracles::Rank,
            pool::{Edition, Limit},
            rating::{self, Test},
        },
    },
};

#[derive(Args)]
pub struct Cast {
    /// The system of magic
    #[arg(long, value_name = "ID", default_value = "winds")]
    #[arg(ignore_case = true, value_parser = one_of(MagicSystem::iter()))]
    magic: MagicSystem,
    /// The wizard's level
    #[arg(long, value_name = "N", value_parser = from(1, 4))]
    level: u8,
    /// What the system asks: a casting number, a cost in mana, or a spell's Magic Rating
    #[arg(long, value_name = "N", value_parser = from(1, 60))]
    value: u8,
    /// Channelling Points spent, under the Winds
    #[arg(long, value_name = "N", value_parser = from(0, 30))]
    points: Option<u8>,
    /// Dice thrown, where the system lets the wizard choose
    #[arg(long, value_name = "N", value_parser = from(1, 30))]
    dice: Option<u8>,
    /// The wizard's Leadership, under `rating` and `curse`
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = from(1, 10))]
    ld: u8,
    /// The caster is a priest, under `curse`
    #[arg(long)]
    divine: bool,
}

impl Cast {
    /// The chances, and the dice that they are for where the wizard has a choice.
    pub fn gamble(&self) -> (Gamble, Option<String>) {
        let Self { magic, level, value, .. } = *self;
        if magic != MagicSystem::Winds && self.points.is_some_and(|points| points > 0) {
            misuse("odds", "only the Winds have --points");
        }
        let casting = |bonus: u8| Casting { value, bonus: bonus.into(), ..Casting::default() };
        let thrown = |dice: u8| Some(format!("Dice thrown: {dice}"));
        match (magic, Edition::of(magic), Rank::of_level(level)) {
            (_, Some(edition), _) => {
                let (casting, most) = (casting(edition.bonus(level)), edition.most_dice(level));
                let with = |dice| systems::from_a_pool(edition, casting, dice);
                if self.dice.is_none() && edition.limit == Limit::Rolled {
                    let best = systems::best_of(&(1..=most).map(with).collect::<Vec<_>>(), true);
                    return (best, Some("Dice thrown: the best number that a D6 allows".into()));
                }
                let dice = self.dice_between(1, most, most);
                (with(dice), thrown(dice))
            }
            (MagicSystem::Book, ..) => {
                self.dice_between(2, 2, 2);
                (systems::on_two_dice(casting(book::bonus(level, false))), None)
            }
            (MagicSystem::Miracles, _, Some(rank)) => {
                let dice = self.dice.unwrap_or(rank.mana_dice());
                (systems::weaving(rank, value, dice), thrown(dice))
            }
            (MagicSystem::Rating, ..) => {
                self.dice_between(1, 1, 1);
                let needed = if value > 5 { spell_rating(value) } else { value };
                let modifiers = vec![rating::difficulty(needed, false)];
                let skill = rating::skill(self.ld, level - 1);
                (systems::of_skill(&Test { skill, modifiers, ..Test::default() }), None)
            }
            (MagicSystem::Curse, ..) => {
                let needs = i16::from(value) - curse::casting_modifier(self.ld);
                let dice = self.dice_between(level, level + 2, level);
                (systems::on_d10s(dice, needs, self.divine), thrown(dice))
            }
            _ if self.dice.is_some_and(|dice| dice != 2) => {
                misuse("odds", "the Winds always cast with two dice; spend --points instead")
            }
            _ => (odds::cast_roll((level + self.points.unwrap_or(0)).into(), value, false), None),
        }
    }

    fn dice_between(&self, least: u8, most: u8, usual: u8) -> u8 {
        let dice = self.dice.unwrap_or(usual);
        if !(least..=most).contains(&dice) {
            let range =
                if least == most { least.to_string() } else { format!("{least} to {most}") };
            let (magic, level) = (self.magic, self.level);
            misuse("odds", &format!("under `{magic}`, level {level} casts with {range} --dice"));
        }
        dice
    }
}

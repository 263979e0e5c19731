//! `odds cast`: the chances of one casting roll, under any system of magic.

use clap::Args;
use strum::IntoEnumIterator;

use super::{
    args::{misuse, one_of},
    odds::from,
};
use crate::{
    content::MagicSystem,
    rules::magic::system::odds::{Query, Quote},
};

#[derive(Args)]
pub struct Cast {
    /// The system of magic
    #[arg(long, value_name = "ID", default_value_t)]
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
    pub fn quote(&self) -> Quote {
        let Self { magic, level, value, points, dice, ld: leadership, divine } = *self;
        let points = points.unwrap_or(0);
        if points > 0 && !magic.channels() {
            misuse("odds", &format!("`{magic}` has no --points"));
        }
        let query = Query { magic, level, value, points, dice, leadership, divine };
        magic.quote(&query).unwrap_or_else(|reason| misuse("odds", &reason))
    }
}

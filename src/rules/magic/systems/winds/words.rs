//! How the Winds are told and shown.

use super::{Winds, tiers};
use crate::{
    content::{Effect, RuleId, Terms},
    probability::{fine_percent, percent},
    rules::{
        Ask, Cast, Source, Table, Topic,
        magic::{
            channelling::top_strength,
            system::{
                choices::Choice,
                odds,
                words::{Note, Words},
            },
        },
        rule,
    },
};

impl Words for Winds {
    fn name(&self) -> &'static str {
        "The Winds of Magic"
    }

    fn description(&self) -> &'static str {
        "Wizards steer and channel the Winds, and cast each spell at one of three tiers."
    }

    fn rule(&self) -> RuleId {
        rule::WIND_ROLL
    }

    fn heading(&self, terms: &Terms) -> String {
        format!("{} Magic", terms.era)
    }

    fn summary(&self, terms: &Terms) -> Note {
        let ([low, high], top) = (tiers(terms.era), top_strength(terms.era));
        let text = format!("Winds up to Strength {top}; spells at tiers {low} and {high}.");
        Note::new(text, rule::WIND_ERA)
    }

    fn missing_tier(&self, terms: &Terms) -> Note {
        Note::new(format!("not in {} Magic", terms.era), rule::WIND_TIERS)
    }

    fn cast_choice(&self, table: &Table, ask: &Ask, cast: &Cast) -> Option<Choice> {
        let spell = table.scenario.spell(&cast.spell)?;
        let (gamble, tier) = (odds::cast(table, cast), spell.tier(cast.tier)?);
        let (chance, miscast) = (percent(gamble.success), fine_percent(gamble.miscast));
        let aim = match (ask, cast.aim.unit().filter(|&target| target != cast.wizard)) {
            (Ask::Counter { threat, .. }, _) if tier.effects.contains(&Effect::Dispel) => {
                let stops = gamble.success * odds::second_roll_fails(table, threat);
                format!("{} to stop it · ", percent(stops))
            }
            (Ask::Counter { .. }, _) | (_, None) => String::new(),
            (_, Some(target)) => format!("On {} · ", table.name(target)),
        };
        let label = match ask {
            Ask::Choose { topic: Topic::Compelled, .. } => format!("Spend {}", cast.points),
            _ => format!("Cast {}", spell.name),
        };
        let terms = format!("{aim}{}+ · {chance} cast · {miscast} miscast", tier.value);
        Some(Choice::new(label, terms).briefly(format!("{}+ · {chance}", tier.value)))
    }

    fn origin_words(&self, table: &Table, source: &Source) -> Option<String> {
        Some(format!("Miscast by {}", table.name(source.wizard)))
    }
}

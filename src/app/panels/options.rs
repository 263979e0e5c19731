//! A switch for every option of the rules.

use bevy_egui::egui::Ui;

use crate::{
    app::base::theme,
    content::{
        HouseRule::{self, *},
        RuleId, Terms,
    },
};

/// Drops some house rules, and may take up another.
#[derive(Clone, Debug, PartialEq)]
pub struct HouseRuleChange {
    dropped: &'static [HouseRule],
    taken: Option<HouseRule>,
}

impl HouseRuleChange {
    pub fn apply(self, terms: &mut Terms) {
        terms.house_rules.retain(|rule| !self.dropped.contains(rule));
        terms.house_rules.extend(self.taken);
    }
}

struct Switch {
    question: &'static str,
    rule: &'static str,
    house_rules: &'static [HouseRule],
    /// The default, and then each of the house rules.
    settings: &'static [&'static str],
}

const SWITCHES: [Switch; 9] = [
    Switch {
        question: "Wizards channel on",
        rule: "WIND-CHANNEL",
        house_rules: &[LentLeadership],
        settings: &["Their own Leadership", "The best lent to them"],
    },
    Switch {
        question: "A counterspell answers",
        rule: "WIND-COUNTER",
        house_rules: &[CounterOnlyWhenTargeted],
        settings: &["Any spell in range", "Only spells at its unit"],
    },
    Switch {
        question: "Irresistible Force",
        rule: "WIND-FORCE",
        house_rules: &[SafeForce],
        settings: &["Miscasts too", "Is safe"],
    },
    Switch {
        question: "A level 4 wizard is a nexus",
        rule: "WIND-NEXUS-ALL",
        house_rules: &[OwnNexus],
        settings: &["For others", "For themselves too"],
    },
    Switch {
        question: "In Loss of Control, nexus points",
        rule: "WIND-CONTROL",
        house_rules: &[RiskyNexi],
        settings: &["Add no dice", "Add dice"],
    },
    Switch {
        question: "The Hindrance miscast",
        rule: "MISCAST-23",
        house_rules: &[HarmlessHindrance, RerolledHindrance],
        settings: &["Hinders", "Does nothing", "Is rolled again"],
    },
    Switch {
        question: "By the book, a wizard adds",
        rule: "MAGIC-WHEN",
        house_rules: &[FullLevel],
        settings: &["Half their level", "Their whole level"],
    },
    Switch {
        question: "Buildings",
        rule: "TERR-BUILDING",
        house_rules: &[Garrisons],
        settings: &["Are impassable", "Can be garrisoned"],
    },
    Switch {
        question: "The battle ends",
        rule: "GAME-LENGTH",
        house_rules: &[RandomLength],
        settings: &["After its last round", "When a die says so"],
    },
];

pub fn show(ui: &mut Ui, terms: &Terms) -> Option<HouseRuleChange> {
    let mut change = None;
    for Switch { question, rule, house_rules, settings } in SWITCHES {
        theme::explained(ui.label(theme::faded(question)), &RuleId::new(rule));
        let played = house_rules.iter().copied().find(|it| terms.house_rules.contains(it));
        ui.horizontal(|ui| {
            for (setting, name) in
                std::iter::once(None).chain(house_rules.iter().copied().map(Some)).zip(settings)
            {
                if theme::chip(ui, setting == played, name).clicked() {
                    change = Some(HouseRuleChange { dropped: house_rules, taken: setting });
                }
            }
        });
    }
    change
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::*;

    #[test]
    fn every_house_rule_has_one_named_setting() {
        for house_rule in HouseRule::iter() {
            assert_eq!(
                SWITCHES.iter().filter(|it| it.house_rules.contains(&house_rule)).count(),
                1,
                "{house_rule:?}"
            );
        }
        assert!(SWITCHES.iter().all(|it| it.settings.len() == it.house_rules.len() + 1));
    }
}

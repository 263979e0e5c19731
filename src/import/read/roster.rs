//! The roster tree of New Recruit and BattleScribe. It holds only what was chosen, with stat lines
//! and the text of its rules.

use serde::Deserialize;
use serde_json::Value;
use strum::IntoEnumIterator;

use super::{Flag, Number, check_game, from_json};
use crate::{
    content::{Checked, Section},
    import::{
        list::{Choice, Format, List, ListedUnit, Role},
        stat_line::{StatLine, troop_type},
        words,
    },
};

/// The roster, a force or a selection, which share their fields.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a roster, force or selection")]
struct Node {
    name: Text,
    custom_name: Text,
    custom_notes: Text,
    game_system_name: Text,
    catalogue_name: Text,
    #[serde(rename = "type")]
    kind: Text,
    /// BattleScribe has only units, models and upgrades. A mount or a crew is a model with this.
    sub_type: Text,
    group: Text,
    number: Number,
    costs: Vec<Cost>,
    cost_limits: Vec<Cost>,
    categories: Vec<Category>,
    profiles: Vec<Profile>,
    rules: Vec<Rule>,
    forces: Vec<Self>,
    selections: Vec<Self>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a cost")]
struct Cost {
    name: Text,
    value: Number,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a category")]
struct Category {
    name: Text,
    primary: Flag,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a profile")]
struct Profile {
    name: Text,
    type_name: Text,
    characteristics: Vec<Characteristic>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a characteristic")]
struct Characteristic {
    name: Text,
    #[serde(rename = "$text")]
    text: Text,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a rule")]
struct Rule {
    name: Text,
    description: Text,
}

/// New Recruit writes text that looks like a number as one.
#[derive(Default, Deserialize)]
#[serde(from = "Value")]
struct Text(String);

impl From<Value> for Text {
    fn from(value: Value) -> Self {
        let value = value.get("$text").unwrap_or(&value);
        Self(value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned()))
    }
}

impl Text {
    fn is(&self, words: &str) -> bool {
        words::key(&self.0) == words::key(words)
    }

    fn has(&self, words: &str) -> bool {
        words::has(&self.0, words)
    }
}

pub fn read(roster: Value, format: Format) -> Checked<List> {
    let roster: Node = from_json(&roster)?;
    check_game(&roster.game_system_name.0)?;
    let mut list = List {
        format,
        name: roster.name.0.clone(),
        faction: roster.forces.first().map(|it| it.catalogue_name.0.clone()).unwrap_or_default(),
        limit: Number(points(&roster.cost_limits)).whole(),
        total: Number(points(&roster.costs)).whole(),
        ..List::default()
    };
    roster.forces.iter().for_each(|force| add_force(force, &mut list));
    Ok(list)
}

fn add_force(force: &Node, list: &mut List) {
    let allied = force.name.has("allies") || force.name.has("allied");
    for node in &force.selections {
        if node.kind.is("upgrade") && node.cost() == 0.0 && node.base_lines() == 0 {
            list.remarks
                .push(format!("{} is not a unit, and is left out.", words::shown(&node.name.0)));
            continue;
        }
        let primary = node.categories.iter().filter(|it| it.primary.0);
        let section = primary
            .filter_map(|it| Section::iter().find(|section| it.name.has(&section.to_string())))
            .next();
        let mut unit = node.unit(section == Some(Section::Characters) || node.is_character());
        unit.section = if allied { Some(Section::Allies) } else { section };
        unit.faction = Some(force.catalogue_name.0.clone());
        list.units.push(unit);
    }
    force.forces.iter().for_each(|force| add_force(force, list));
}

fn points(costs: &[Cost]) -> f64 {
    costs.iter().filter(|it| it.name.is("pts") || it.name.is("points")).map(|it| it.value.0).sum()
}

impl Profile {
    fn get(&self, name: &str) -> Option<String> {
        let found = self.characteristics.iter().find(|it| it.name.0.eq_ignore_ascii_case(name));
        found.map(|it| it.text.0.clone())
    }

    /// Its prose, or else its characteristics by name.
    fn text(&self) -> String {
        let given = self.characteristics.iter().filter(|it| !matches!(&*it.text.0, "" | "-"));
        let said = given.map(|Characteristic { name, text }| {
            if name.is("description") { text.0.clone() } else { format!("{}: {}", name.0, text.0) }
        });
        said.collect::<Vec<_>>().join("; ")
    }

    fn is_equipment(&self) -> bool {
        !["Unit", "Model", "Base", "Spell", "Special Rule", "Command"]
            .iter()
            .any(|it| self.type_name.is(it))
    }
}

impl Node {
    /// Its own and its children's.
    fn cost(&self) -> f64 {
        points(&self.costs) + self.selections.iter().map(Self::cost).sum::<f64>()
    }

    fn base_lines(&self) -> usize {
        let own = self.profiles.iter().filter(|it| it.type_name.is("Model")).count();
        own + self.selections.iter().map(Self::base_lines).sum::<usize>()
    }

    fn is_character(&self) -> bool {
        let says_so =
            |it: &Profile| it.get("Troop Type").is_some_and(|it| words::has(&it, "character"));
        self.categories.iter().any(|it| it.name.has("character"))
            || self.profiles.iter().any(says_so)
            || self.selections.iter().any(|it| it.kind.is("model") && it.is_character())
    }

    /// By its subtype, if it has one.
    fn is(&self, kind: &str) -> bool {
        if self.sub_type.0.is_empty() { &self.kind } else { &self.sub_type }.is(kind)
    }

    fn has_profile(&self, kind: &str) -> bool {
        self.profiles.iter().any(|it| it.type_name.is(kind))
    }

    fn is_in_command(&self) -> bool {
        self.group.has("command") || self.has_profile("Command")
    }

    /// It has stat lines, and none of them has Leadership.
    fn is_a_beast(&self) -> bool {
        self.base_lines() > 0 && !self.is_led()
    }

    fn is_led(&self) -> bool {
        let has_it = |it: &Profile| it.get("Ld").is_some_and(|it| !matches!(&*it, "" | "-"));
        self.profiles.iter().any(has_it) || self.selections.iter().any(Self::is_led)
    }

    /// A character's. Where nothing says so, it is a model within the character's, or one that has
    /// no Leadership.
    fn is_a_mount(&self, within_a_model: bool) -> bool {
        let is_unmarked = (self.is("model") && within_a_model) || self.is_a_beast();
        self.is("mount") || is_unmarked || (self.group.has("mount") && self.base_lines() > 0)
    }

    fn unit(&self, character: bool) -> ListedUnit {
        let mut unit = ListedUnit {
            name: self.name.0.clone(),
            nickname: Some(self.custom_name.0.clone()),
            character: Some(character),
            models: self.number.whole().filter(|_| self.is("model")),
            ..ListedUnit::default()
        };
        let choices = self.describe(&mut unit, !self.is("model"));
        unit.choices.extend(choices);
        let detached: f64 = unit.detachments.iter().map(|it| f64::from(it.points)).sum();
        ListedUnit { points: (self.cost() - detached).round() as u32, ..unit }
    }

    /// Gives a unit the lines, mount and detachments of this node, and returns what else it has.
    /// Models within a model are not counted again.
    fn describe(&self, unit: &mut ListedUnit, counts: bool) -> Vec<Choice> {
        self.take_profiles(unit);
        let mut choices: Vec<_> = self.special_rules().collect();
        // Equipment that was also chosen has its profile twice, and is taken once.
        let equipment = self.profiles.iter().filter(|it| it.is_equipment());
        choices
            .extend(equipment.map(|it| Choice { text: it.text(), ..Choice::option(&it.name.0) }));
        if !self.custom_notes.0.is_empty() {
            let text = self.custom_notes.0.clone();
            choices.push(Choice { text, ..Choice::new(Role::Note, "Note") });
        }
        let mut children: Vec<_> = self.selections.iter().collect();
        // The commonest model's line comes first, and so before a champion's.
        children.sort_by_key(|it| std::cmp::Reverse(it.number.whole().filter(|_| it.is("model"))));
        for child in children {
            let can_ride = unit.character == Some(true) && unit.mount.is_none();
            let is_a_model = ["unit", "model", "crew", "mount"].iter().any(|it| child.is(it));
            if child.kind.is("unit")
                && !child.is_a_beast()
                && !(can_ride && child.is_a_mount(false))
            {
                unit.detachments.push(child.unit(false));
            } else if can_ride && child.is_a_mount(!counts) {
                let mut mount = ListedUnit { name: child.name.0.clone(), ..ListedUnit::default() };
                mount.choices = child.describe(&mut mount, false);
                unit.mount = Some(Box::new(mount));
            } else if child.is_in_command() || !(is_a_model || child.has_profile("Model")) {
                choices.push(child.choice());
            } else {
                let role = if counts && child.is("model") { Role::Models } else { Role::Aboard };
                let (count, parts) = (child.number.whole(), child.describe(unit, false));
                choices.push(Choice { count, parts, ..Choice::new(role, &child.name.0) });
            }
        }
        // After the models, so that a champion's line is never the first.
        let upgrades =
            self.selections.iter().filter(|it| it.is_in_command() || it.kind.is("upgrade"));
        upgrades.for_each(|it| it.take_nested_lines(unit));
        choices
    }

    /// Takes its troop type, base and stat lines.
    fn take_profiles(&self, unit: &mut ListedUnit) {
        for profile in &self.profiles {
            // A pack of beasts has its handlers' type too.
            let types = profile.get("Troop Type").unwrap_or_default();
            let mut types =
                words::split(&types, ',').into_iter().filter(|it| !words::has(it, "handlers"));
            unit.troop = unit.troop.or_else(|| types.find_map(troop_type));
            let base = profile.get("Base Size").and_then(|size| base(&size));
            // A rider's base gives way to the mount's.
            unit.base = unit
                .base
                .into_iter()
                .chain(base)
                .max_by_key(|it| u32::from(it.0) * u32::from(it.1));
            let line = StatLine::named(&profile.name.0, |stat| profile.get(stat));
            if profile.type_name.is("Model") && unit.lines.iter().all(|it| it.name != line.name) {
                unit.lines.push(line);
            }
        }
    }

    /// An upgrade may bring a stat line, as a champion does.
    fn take_nested_lines(&self, unit: &mut ListedUnit) {
        let (troop, base) = (unit.troop, unit.base);
        if unit.mount.as_ref().is_some_and(|mount| mount.name == self.name.0) {
            return;
        }
        self.take_profiles(unit);
        (unit.troop, unit.base) = (troop, base);
        self.selections.iter().for_each(|child| child.take_nested_lines(unit));
    }

    fn special_rules(&self) -> impl Iterator<Item = Choice> {
        let profiled = self.profiles.iter().filter(|it| it.type_name.is("Special Rule"));
        let profiled = profiled.map(|it| (&it.name, it.text()));
        let written = self.rules.iter().map(|it| (&it.name, it.description.0.clone()));
        profiled
            .chain(written)
            .map(|(name, text)| Choice { text, ..Choice::new(Role::Rule, &name.0) })
    }

    fn choice(&self) -> Choice {
        let role = match &self.group {
            _ if self.is_in_command() => Role::Command,
            group if group.has("lores of magic") => Role::Lore,
            group if group.has("magic items") || group.has("magic standards") => Role::Item,
            _ => Role::Option,
        };
        let equipment: Vec<_> =
            self.profiles.iter().filter(|it| it.is_equipment()).map(Profile::text).collect();
        let mut choice = Choice { text: equipment.join(" "), ..Choice::new(role, &self.name.0) };
        // An officer may have any title, and a profile that says which office it is.
        let office =
            self.profiles.iter().find(|it| it.type_name.is("Command") && !it.name.is(&self.name.0));
        if let Some(office) = office.filter(|_| !self.name.0.contains('(')) {
            choice.name = format!("{} ({})", self.name.0, office.name.0);
        }
        // A number of 1 may stand for the whole unit.
        choice.count = self.number.whole().filter(|&count| count > 1);
        if role != Role::Lore {
            choice.parts.extend(self.selections.iter().map(Self::choice));
        }
        // The rules beside a weapon's or an item's profile are its own, and not its bearer's.
        if role == Role::Option && equipment.is_empty() {
            choice.parts.extend(self.special_rules());
        }
        choice
    }
}

/// From `30x60`, `25 x 25 mm` or the diameter of a round base.
fn base(size: &str) -> Option<(u16, u16)> {
    let mut numbers = size.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok());
    let width = numbers.next()?;
    Some((width, numbers.next().unwrap_or(width)))
}

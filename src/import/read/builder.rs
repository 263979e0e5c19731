//! Old World Builder's JSON. A unit is a copy of its catalogue entry, with flags on what was taken,
//! and the points that it costs have to be worked out.

use serde::Deserialize;
use serde_json::Value;
use strum::IntoEnumIterator;

use super::{Flag, Number, check_game, from_json};
use crate::{
    content::{At, Checked, Flaw, Section, gather},
    import::{
        index,
        list::{Choice, Format, List, ListedUnit, Role},
        words,
    },
};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an army list")]
struct Header {
    name: String,
    game: String,
    army: String,
    army_composition: String,
    points: Number,
}

/// A unit or a detachment.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a unit")]
struct Unit {
    #[serde(rename = "name_en")]
    catalogue_name: String,
    name: String,
    army: String,
    unit_type: String,
    points: Option<Number>,
    /// The number of models.
    strength: Number,
    minimum: Number,
    command: Vec<UnitOption>,
    equipment: Vec<UnitOption>,
    armor: Vec<UnitOption>,
    /// Where a few units keep their standard armour.
    armour: Vec<UnitOption>,
    options: Vec<UnitOption>,
    mounts: Vec<UnitOption>,
    items: Vec<ItemGroup>,
    lores: Vec<String>,
    active_lore: String,
    spell_count: Number,
    special_rules: Value,
    army_composition: Value,
    profile: Value,
    detachments: Vec<Self>,
    custom_note: String,
}

/// An option, taken or not.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an option")]
struct UnitOption {
    #[serde(rename = "name_en")]
    name: String,
    points: Number,
    active: Flag,
    always_active: Flag,
    equipped_default: Flag,
    per_model: Flag,
    stackable: Flag,
    stackable_count: Number,
    minimum: Number,
    required_magic_item: String,
    army_composition: Value,
    special_rules: Value,
    options: Vec<Self>,
    magic: ItemGroup,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a group of magic items")]
struct ItemGroup {
    selected: Vec<Item>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a magic item")]
struct Item {
    #[serde(rename = "name_en")]
    name: String,
    points: Number,
    amount: Number,
    per_model_points: Number,
    per_unit_points: Number,
}

pub fn read(list: Value) -> Checked<List> {
    let header: Header = from_json(&list)?;
    check_game(&header.game)?;
    let composition =
        [&header.army_composition, &header.army].into_iter().find(|it| !it.is_empty());
    let composition = composition.map_or("", String::as_str);
    let sections = Section::iter().map(|section| {
        let key = section.to_string().to_lowercase();
        let units = list.get(&key).map_or(Some(&[][..]), |it| it.as_array().map(Vec::as_slice));
        let units = units.ok_or_else(|| Flaw::new("expected a list of units"));
        let read = |(unit, nth)| unit_in(section, unit, composition).at(format!("unit {nth}"));
        units.and_then(|units| gather(units.iter().zip(1..).map(read))).at(key)
    });
    Ok(List {
        format: Format::BuilderJson,
        units: gather(sections)?.concat(),
        faction: format!("{}, {composition}", header.army),
        limit: header.points.whole(),
        name: header.name,
        ..List::default()
    })
}

fn unit_in(section: Section, unit: &Value, composition: &str) -> Checked<ListedUnit> {
    let unit: Unit = from_json(unit)?;
    let character = section == Section::Characters || unit.unit_type == "characters";
    // An ally's category is not always recorded.
    let known = character
        || !unit.unit_type.is_empty()
        || !matches!(section, Section::Allies | Section::Mercenaries);
    let listed = Costing::of(&unit, composition, character).listed();
    Ok(ListedUnit { section: Some(section), character: known.then_some(character), ..listed })
}

/// One unit's costs, added up as its choices are found.
struct Costing<'a> {
    unit: &'a Unit,
    composition: &'a str,
    character: bool,
    models: Option<u32>,
    points: f64,
}

impl<'a> Costing<'a> {
    fn of(unit: &'a Unit, composition: &'a str, character: bool) -> Self {
        let models = unit.strength.whole().or(unit.minimum.whole());
        Self { unit, composition, character, models, points: 0.0 }
    }

    fn for_each_model(&self, cost: Number) -> f64 {
        cost.0 * f64::from(self.models.unwrap_or(1))
    }

    fn listed(mut self) -> ListedUnit {
        let unit = self.unit;
        self.points = self.for_each_model(unit.points.unwrap_or_default());
        let variant = &unit.army_composition[self.composition];
        let mut choices = rules(variant.get("specialRules").unwrap_or(&unit.special_rules));
        for options in [&unit.equipment, &unit.armor, &unit.options] {
            choices.extend(self.taken(options, Role::Option));
        }
        let worn = unit.armour.iter().filter(|it| it.active.0 || it.equipped_default.0);
        choices.extend(worn.flat_map(|it| words::split(&it.name, ',')).map(Choice::option));
        if !unit.options.iter().any(|it| it.name == "Detachment" && it.active.0) {
            choices.extend(self.taken(&unit.command, Role::Command));
        }
        let mut mount = None;
        for option in &unit.mounts {
            let Some(choice) = self.take(option, Role::Option) else { continue };
            if self.character && mount.is_none() && words::key(&choice.name) != "on foot" {
                let choices = [choice.parts, rules(&option.special_rules)].concat();
                mount = Some(Box::new(ListedUnit {
                    name: choice.name,
                    choices,
                    ..ListedUnit::default()
                }));
            } else {
                choices.push(choice);
            }
        }
        choices.extend(unit.items.iter().flat_map(|group| self.bought(group)).collect::<Vec<_>>());
        choices.extend(self.magic(variant));
        if !unit.custom_note.trim().is_empty() {
            choices
                .push(Choice { text: unit.custom_note.clone(), ..Choice::new(Role::Note, "Note") });
        }
        if unit.points.is_none() {
            let text = "The list gives no cost for its models, so they are free.".to_owned();
            choices.push(Choice { text, ..Choice::new(Role::Note, "Points") });
        }
        let detached = unit.detachments.iter().filter(|it| it.strength.whole().is_some());
        ListedUnit {
            name: unit.catalogue_name.clone(),
            nickname: Some(unit.name.clone()),
            faction: Some(unit.army.clone()).filter(|army| !army.is_empty()),
            models: self.models,
            points: self.points.round() as u32,
            lines: index::lines(&unit.profile["stats"]),
            choices,
            level: self.least_level(),
            mount,
            detachments: detached
                .map(|it| Self::of(it, self.composition, false).listed())
                .collect(),
            ..ListedUnit::default()
        }
    }

    fn taken(&mut self, options: &[UnitOption], role: Role) -> Vec<Choice> {
        let choices: Vec<_> = options.iter().filter_map(|option| self.take(option, role)).collect();
        // One option may be several things, and its parts go with the last.
        let several = choices.into_iter().flat_map(|mut choice| {
            let (name, parts) =
                (std::mem::take(&mut choice.name), std::mem::take(&mut choice.parts));
            let names =
                if role == Role::Command { vec![name.as_str()] } else { words::split(&name, ',') };
            let mut each: Vec<_> = names
                .into_iter()
                .map(|name| Choice { name: name.to_owned(), ..choice.clone() })
                .collect();
            if let Some(last) = each.last_mut() {
                last.parts = parts;
            }
            each
        });
        several.collect()
    }

    fn take(&mut self, option: &UnitOption, role: Role) -> Option<Choice> {
        let needed = words::key(&option.required_magic_item);
        let mut owned = self.unit.items.iter().flat_map(|group| &group.selected);
        if !needed.is_empty() && !owned.any(|item| words::key(&item.name) == needed) {
            return None;
        }
        let count = option
            .stackable_count
            .whole()
            .or(option.minimum.whole())
            .filter(|_| option.stackable.0);
        let chosen = !option.stackable.0 && (option.active.0 || self.is_fixed(option));
        self.points += match count {
            Some(count) => option.points.0 * f64::from(count),
            None if chosen && option.per_model.0 => self.for_each_model(option.points),
            None if chosen => option.points.0,
            None if option.equipped_default.0 => 0.0,
            None => return None,
        };
        let parts =
            [self.taken(&option.options, Role::Option), self.bought(&option.magic)].concat();
        Some(Choice { count, parts, ..Choice::new(role, &option.name) })
    }

    fn is_fixed(&self, option: &UnitOption) -> bool {
        option.always_active.0
            && match &option.army_composition {
                Value::Array(compositions) => compositions.iter().any(|it| it == self.composition),
                only => only.as_str().is_none_or(|it| it == self.composition),
            }
    }

    fn bought(&mut self, group: &ItemGroup) -> Vec<Choice> {
        let buy = |item: &Item| {
            let cost = match (item.per_model_points, item.per_unit_points) {
                _ if self.character => item.points.0,
                (each, _) if each.0 > 0.0 => self.for_each_model(each),
                (_, once) if once.0 > 0.0 => once.0,
                _ => item.points.0,
            };
            self.points += cost * f64::from(item.amount.whole().unwrap_or(1));
            Choice { count: item.amount.whole(), ..Choice::new(Role::Item, &item.name) }
        };
        group.selected.iter().map(buy).collect()
    }

    /// A model that is offered levels has the one below the lowest of them.
    fn least_level(&self) -> u8 {
        fn offered(options: &[UnitOption]) -> Option<u8> {
            let open = |it: &&UnitOption| it.active.0 || it.always_active.0;
            let deeper = options.iter().filter(open).filter_map(|it| offered(&it.options));
            options.iter().filter_map(|it| words::wizard_level(&it.name)).chain(deeper).min()
        }
        offered(&self.unit.options).map_or(0, |level| level - 1)
    }

    fn magic(&self, variant: &Value) -> impl Iterator<Item = Choice> + use<> {
        let unit = self.unit;
        let chosen = Some(unit.active_lore.as_str()).filter(|lore| !lore.is_empty());
        let first = variant["lores"][0].as_str().or(unit.lores.first().map(String::as_str));
        let lore = chosen.or(first).filter(|&lore| lore != "none").map(words::title);
        let spells = unit.spell_count.whole().map(|count| Choice {
            text: format!("It knows {count}, from {}.", lore.as_deref().unwrap_or("its own lore")),
            ..Choice::new(Role::Note, "Spells")
        });
        lore.map(|lore| Choice::new(Role::Lore, &lore)).into_iter().chain(spells)
    }
}

fn rules(special_rules: &Value) -> Vec<Choice> {
    let names = special_rules["name_en"].as_str().or(special_rules.as_str()).unwrap_or_default();
    words::split(names, ',').into_iter().map(|name| Choice::new(Role::Rule, name)).collect()
}

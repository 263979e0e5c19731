//! The limits on spells and miscasts, which keep every chain of effects short.

use super::{
    MOST_INCHES,
    army::{special, specials},
    each, name, repeated, text, within,
};
use crate::content::{
    Amount, At, Change, Effect, Flaw, Going, Harm, Lore, MiscastTable, Range, Row, RuleId, Sound,
    TemplateForm, Tier, Whom, require,
};

const DEEPEST: u8 = 8;
const LONGEST_LIST: usize = 20;

pub fn lore(lore: &Lore) -> Sound {
    name(&lore.name)?;
    each("spell", lore.all(), |spell| name(&spell.name).and(id(&spell.id)))?;
    if let Some(id) = repeated(&lore.all().map(|spell| &spell.id).collect::<Vec<_>>()) {
        return Err(Flaw::new(format!("two spells have the id `{id}`")));
    }
    lore.all().try_for_each(|spell| {
        each("tier", &spell.tiers, tier).at(format_args!("spell `{}`", spell.id))
    })
}

pub fn miscasts(table: &MiscastTable) -> Sound {
    rows(&table.rows, is_d66, Setting { table: Some(table), ..Setting::default() })
}

/// The changes of an effect that is already at work.
pub fn changes(changes: &[Change]) -> Sound {
    Setting::default().changes(changes)
}

fn tier(tier: &Tier) -> Sound {
    within("the casting `value`", tier.value, 2..=30)?;
    text(&tier.text)?;
    if let Range::Inches(range) = tier.range {
        within("the range", range, 1.0..=MOST_INCHES)?;
    }
    Setting::default().effects(&tier.effects)
}

fn id(id: &RuleId) -> Sound {
    let plain = id.as_str().chars().all(|it| it.is_alphanumeric() || matches!(it, '-' | '_'));
    let sized = (1..=40).contains(&id.as_str().chars().count());
    require(plain && sized, "an `id` is 1 to 40 letters, digits and hyphens")
}

fn is_d66(total: u8) -> bool {
    [total / 10, total % 10].iter().all(|face| (1..=6).contains(face))
}

fn rows(rows: &[Row], can_be_rolled: impl Fn(u8) -> bool, setting: Setting) -> Sound {
    within("the number of rows", rows.len(), 1..=36)?;
    each("row", rows, |row| {
        name(&row.name).and(text(&row.text)).and(row.id.as_ref().map_or(Ok(()), id))?;
        require(!row.on.is_empty(), "`on` lists no total")?;
        if let Some(total) = row.on.iter().find(|&&total| !can_be_rolled(total)) {
            return Err(Flaw::new(format!("the dice cannot roll {total}")));
        }
        setting.effects(&row.effects)
    })?;
    let totals: Vec<_> = rows.iter().flat_map(|row| &row.on).collect();
    repeated(&totals).map_or(Ok(()), |total| Err(Flaw::new(format!("{total} is listed twice"))))
}

fn harm(harm: &Harm) -> Sound {
    within("`strength`", harm.strength, 1..=10)?;
    within("`ap`", harm.ap, -6..=0)?;
    specials(&harm.rules)
}

fn length(inches: f64) -> Sound {
    within("a template's size", inches, 0.5..=48.0)
}

fn amount(amount: Amount) -> Sound {
    require(amount != Amount::PerFile(0), "`PerFile` needs a limit of at least 1")
}

fn is_crowd(whom: Whom) -> bool {
    matches!(whom, Whom::Everyone | Whom::EveryWizard | Whom::Within(_))
}

/// What an effect is nested in.
#[derive(Clone, Copy, Default)]
struct Setting<'a> {
    depth: u8,
    /// The miscast table that it is part of.
    table: Option<&'a MiscastTable>,
    /// It happens once for each of many units.
    crowded: bool,
    /// It happens whenever a lasting effect wakes.
    woken: bool,
    /// It was reached through `MiscastResult`.
    borrowed: bool,
}

impl Setting<'_> {
    fn effects(self, effects: &[Effect]) -> Sound {
        let deep = self.depth >= DEEPEST && !effects.is_empty();
        require(!deep, format_args!("effects can be nested at most {DEEPEST} deep"))?;
        within("the number of effects", effects.len(), 0..=LONGEST_LIST)?;
        each("effect", effects, |effect| Self { depth: self.depth + 1, ..self }.effect(effect))
    }

    fn effect(self, effect: &Effect) -> Sound {
        match effect {
            Effect::Hits { count, harm: force, if_wounded, .. } => {
                amount(*count).and(force.as_ref().map_or(Ok(()), harm))?;
                self.effects(if_wounded).at("if_wounded")
            }
            Effect::Blast { diameter, harm: force } => length(*diameter).and(harm(force)),
            Effect::Wounds { count, .. } => amount(*count),
            Effect::Test { on, pass, fail, .. } => {
                let inner = if is_crowd(*on) { self.for_many()? } else { self };
                inner.effects(pass).at("pass").and(inner.effects(fail).at("fail"))
            }
            Effect::Panic { leadership, .. } => within("`leadership`", *leadership, -10..=10),
            Effect::Modify { changes, .. } => self.changes(changes),
            Effect::Place { form, going, changes, .. } => {
                let (TemplateForm::Line(size)
                | TemplateForm::Round(size)
                | TemplateForm::AroundCaster(size)) = *form;
                let walls_in = matches!(form, TemplateForm::AroundCaster(_));
                require(!walls_in || *going != Going::Impassable, "its wizard would be walled in")?;
                length(size).and(self.changes(changes))
            }
            Effect::Slide { longest, strike, .. } => {
                require(self.woken, "`Slide` belongs in an `On` of a template")?;
                length(*longest).and(self.for_many()?.effects(strike).at("strike"))
            }
            Effect::Roll { dice, rows: table } => {
                let (least, most) = dice.span();
                rows(table, |total| (least..=most).contains(&total.into()), self)
            }
            Effect::IfKin { then, otherwise, .. } => {
                self.effects(then).at("then").and(self.effects(otherwise).at("otherwise"))
            }
            Effect::MiscastResult(result) => self.borrow(*result),
            Effect::Winds(by) => within("`Winds`", *by, -9..=9),
            Effect::End => require(self.woken, "`End` belongs in an `On`"),
            Effect::Describe(lines) => {
                within("the number of lines", lines.len(), 1..=100)?;
                each("line", lines, |line| text(line))
            }
            Effect::Remove(_)
            | Effect::MoveAgain(_)
            | Effect::TradeStats
            | Effect::Miscast
            | Effect::Dispel => Ok(()),
        }
    }

    fn for_many(self) -> Sound<Self> {
        require(!self.crowded, "what is done for each of many units cannot test many units again")?;
        Ok(Self { crowded: true, ..self })
    }

    fn borrow(self, result: u8) -> Sound {
        require(is_d66(result), format_args!("{result} is not a result of a D66"))?;
        require(
            !(self.borrowed || self.woken || self.crowded),
            "`MiscastResult` cannot be used in an `On`, for many units, or by a result that \
             another `MiscastResult` names",
        )?;
        let Some(table) = self.table else { return Ok(()) };
        let row = table.rows.iter().find(|row| row.on.contains(&result));
        let row = row.ok_or_else(|| Flaw::new(format!("the table has no result {result}")))?;
        let inner = Self { borrowed: true, ..Self::default() };
        inner.effects(&row.effects).at(format_args!("result {result}"))
    }

    fn changes(self, changes: &[Change]) -> Sound {
        within("the number of changes", changes.len(), 0..=LONGEST_LIST)?;
        each("change", changes, |change| match change {
            Change::Add(_, by) | Change::Casting(by) | Change::WardRolls(by) => {
                within("a modifier", *by, -10..=10)
            }
            Change::Grant(rule) => special(*rule),
            Change::On(_, effects) => {
                require(!self.woken, "an `On` cannot hold another, which would multiply")?;
                Self { woken: true, ..self }.effects(effects)
            }
            _ => Ok(()),
        })
    }
}

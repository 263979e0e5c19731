//! The limits on spells and miscasts, which keep every chain of effects short.

use super::{
    MOST_INCHES, ability,
    army::{special, specials},
    count_within, each, field_within, keyed, name, repeated, text, within,
};
use crate::content::{
    Amount, At, Change, Checked, Cue, Effect, Flaw, Going, Harm, Lore, MiscastTable, Pick, Picking,
    Profile, Range, Row, RuleId, Spell, Stat, Targets, TemplateForm, Tier, Trigger, Whom, all,
    place::Step, require,
};

const DEEPEST: u8 = 10;
const LONGEST_LIST: usize = 20;
pub const MOST_BORROWED: u8 = 200;

pub fn lore(lore: &Lore) -> Checked {
    let own_ids = lore.all().filter_map(|it| it.in_print().filter(|print| print.id != it.id));
    let ids: Vec<_> = lore.all().chain(own_ids).map(|spell| &spell.id).collect();
    let twins = repeated(&ids).map_or(Ok(()), |id| {
        Err(Flaw::new(format!("two spells have the id `{id}`"))).via(Step::Id(id.to_string()))
    });
    let spells = lore.all().map(|it| spell(it).at_id("spell", &it.id));
    let size = match lore.spells.len() {
        spells if lore.is_full() => require(
            spells == 6,
            format_args!("a lore with a `signature` has six other `spells`, not {spells}"),
        ),
        spells => within("the number of spells", spells, 1..=12),
    };
    let conjured = keyed("profile", &lore.conjures, |it| conjured(it)).via("conjures");
    all([name(&lore.name).at_field("name"), size.via("spells"), twins, all(spells), conjured])
}

/// It is never mustered, so nothing is looked up for it.
fn conjured(profile: &Profile) -> Checked {
    super::profile(profile)?;
    let is_plain = profile.wizard.is_none() && !profile.has_a_bound_spell();
    require(is_plain, "a conjured unit casts no spells")?;
    let is_whole = profile.abilities.len() == profile.abilities().count();
    require(is_whole, "a conjured unit's abilities are written out, not named").via("abilities")
}

impl Spell {
    /// Checks its three tiers, and its printed form if that is none of them.
    pub(super) fn each_tier(&self, check: impl Fn(&Tier) -> Checked) -> Checked {
        let apart = self.printed.as_ref().filter(|it| it.tier().is_none());
        all([
            each("tier", &self.tiers, &check).via("tiers"),
            apart.map_or(Ok(()), |it| check(&it.spell.tiers[0])).at_field("printed"),
        ])
    }
}

fn spell(spell: &Spell) -> Checked {
    let aspects = count_within("aspects", spell.aspects.len(), 0..=8).and_then(|()| {
        each("aspect", &spell.aspects, |it| all([name(&it.name), id(&it.id), text(&it.text)]))
            .via("aspects")
    });
    all([
        name(&spell.name).via("name"),
        id(&spell.id),
        aspects,
        spell.each_tier(tier),
        spell.in_print().map_or(Ok(()), |it| name(&it.name).and(id(&it.id))).via("printed"),
    ])
}

pub fn miscasts(table: &MiscastTable) -> Checked {
    count_within("tables", table.tables.len(), 0..=20)?;
    let nesting = Nesting::default();
    all([
        rows(&table.rows, is_d66, Nesting { table: Some(table), ..Nesting::default() }).via("rows"),
        keyed("table", &table.tables, |it| rows(it, |face| (1..=6).contains(&face), nesting)),
    ])?;
    super::tables::loops(table)
}

/// The changes of an effect that is already at work.
pub fn changes(changes: &[Change]) -> Checked {
    Nesting::default().changes(changes)
}

/// The same, where the field has another name.
pub(super) fn change_list(changes: &[Change]) -> Checked {
    Nesting::default().change_list(changes)
}

fn tier(tier: &Tier) -> Checked {
    let range = match tier.range {
        Range::Inches(range) | Range::Around(range) => {
            within("the `range`", range, 1.0..=MOST_INCHES).via("range")
        }
        _ => Ok(()),
    };
    let effects = Nesting::default().effects(&tier.effects).via("effects");
    all([
        within("the casting `value`", tier.value, 2..=30).via("value"),
        range,
        text(&tier.text).via("text"),
        all(tier.who.iter().map(ability::condition)).via("who"),
        effects,
    ])
}

fn id(id: &RuleId) -> Checked {
    let plain = id.as_str().chars().all(|it| it.is_alphanumeric() || matches!(it, '-' | '_'));
    let sized = (1..=40).contains(&id.as_str().chars().count());
    require(plain && sized, "an `id` is 1 to 40 letters, digits and hyphens").via("id")
}

pub(super) fn is_d66(total: u8) -> bool {
    [total / 10, total % 10].iter().all(|face| (1..=6).contains(face))
}

fn rows(rows: &[Row], can_be_rolled: impl Fn(u8) -> bool, nesting: Nesting) -> Checked {
    within("the number of rows", rows.len(), 1..=36)?;
    let each_row = each("row", rows, |row| {
        let unrolled = row.on.iter().filter(|&&total| !can_be_rolled(total));
        all([
            name(&row.name).via("name"),
            text(&row.text).via("text"),
            row.id.as_ref().map_or(Ok(()), id),
            require(!row.on.is_empty(), "`on` lists no total").via("on"),
            all(unrolled.map(|total| Err(Flaw::new(format!("the dice cannot roll {total}")))))
                .via("on"),
            nesting.effects(&row.effects).via("effects"),
        ])
    });
    let totals: Vec<_> = rows.iter().flat_map(|row| &row.on).collect();
    let twice = repeated(&totals).map(|total| Flaw::new(format!("{total} is listed twice")));
    all([each_row, twice.map_or(Ok(()), Err)])
}

fn harm(harm: &Harm) -> Checked {
    all([
        field_within("strength", harm.strength, 1..=10),
        field_within("ap", harm.ap, -6..=0),
        specials(&harm.rules),
    ])
}

fn length(inches: f64) -> Checked {
    within("a template's size", inches, 0.5..=48.0)
}

fn amount(amount: Amount) -> Checked {
    if let Amount::Per(dice, _) = amount {
        within("what `Per` rolls for each", dice.span().1, 1..=12)?;
    }
    require(amount != Amount::PerFile(0), "`PerFile` needs a limit of at least 1")
}

pub(super) fn is_crowd(whom: Whom) -> bool {
    !matches!(
        whom,
        Whom::Target
            | Whom::TargetsUnit
            | Whom::Caster
            | Whom::CastersUnit
            | Whom::CastersUnitOrNearest
    )
}

/// What an effect is nested in.
#[derive(Clone, Copy, Default)]
struct Nesting<'a> {
    depth: u8,
    /// The miscast table that it is part of.
    table: Option<&'a MiscastTable>,
    /// It happens once for each of many units.
    crowded: bool,
    /// It is in a lasting effect's `On`.
    woken: bool,
    /// It was reached through `MiscastResult`.
    borrowed: bool,
    /// That of the `When` that it is in.
    cue: Option<Cue>,
    /// It is in a `Once` or an `EachTurn`.
    limited: bool,
}

impl Nesting<'_> {
    fn effects(self, effects: &[Effect]) -> Checked {
        let deep = self.depth >= DEEPEST && !effects.is_empty();
        require(!deep, format_args!("effects can be nested at most {DEEPEST} deep"))?;
        within("the number of effects", effects.len(), 0..=LONGEST_LIST)?;
        each("effect", effects, |effect| Self { depth: self.depth + 1, ..self }.effect(effect))
    }

    fn effect(self, effect: &Effect) -> Checked {
        if self.cue.is_some() {
            ability::effect(effect)?;
        }
        match effect {
            Effect::Hits { count, harm: force, if_wounded, .. } => {
                amount(*count).and(force.as_ref().map_or(Ok(()), harm))?;
                self.effects(if_wounded).at_field("if_wounded")
            }
            Effect::Blast { diameter, harm: force } => length(*diameter).and(harm(force)),
            Effect::Wounds { count, .. } | Effect::Restore { count, .. } => amount(*count),
            Effect::Test { on, pass, fail, .. } => {
                let inner = if is_crowd(*on) { self.for_many()? } else { self };
                all([inner.effects(pass).at_field("pass"), inner.effects(fail).at_field("fail")])
            }
            Effect::Panic { leadership, .. } => field_within("leadership", *leadership, -10..=10),
            Effect::Modify { changes, .. } => self.changes(changes),
            Effect::Place { form, going, changes, .. } => {
                let (TemplateForm::Line(size)
                | TemplateForm::Round(size)
                | TemplateForm::Square(size)
                | TemplateForm::AroundCaster(size)
                | TemplateForm::AroundTemplate(size)) = *form;
                let walls_in = !form.is_aimed();
                require(!walls_in || *going != Going::Impassable, "its wizard would be walled in")?;
                length(size).and(self.changes(changes))
            }
            Effect::Scorch(force) | Effect::Flame(force) => harm(force),
            Effect::Tests { on, count, fail, .. } => {
                let inner = if is_crowd(*on) { self.for_many()? } else { self };
                amount(*count).and(inner.effects(fail).at_field("fail"))
            }
            Effect::For { on, who, then, .. } => {
                let (Targets::One(scope) | Targets::Each(scope)) = *on;
                let inner = if matches!(on, Targets::Each(_)) { self.for_many()? } else { self };
                all([
                    ability::scope(scope).via("on"),
                    all(who.iter().map(ability::condition)).via("who"),
                    inner.effects(then).at_field("then"),
                ])
            }
            Effect::Alter { stats, by, pick, .. } => all([
                within("the number of `stats`", stats.len(), 1..=8),
                require(!stats.contains(&Stat::W), "Wounds cannot be altered by a roll"),
                require(repeated(stats).is_none(), "`stats` lists a characteristic twice"),
                field_within("by", by.span().0, 0..=10).and(field_within(
                    "by",
                    by.span().1,
                    1..=10,
                )),
                field_within("pick", pick.map_or(1, usize::from), 1..=stats.len().max(1)),
            ]),
            Effect::Leap { within, clear, .. } => {
                field_within("within", within.span().0, 1..=48).and(length(*clear))
            }
            Effect::Conjure { count, within, .. } => amount(*count).and(length(*within)),
            Effect::Bomb { diameter, harm: force, .. } => length(*diameter).and(harm(force)),
            Effect::Unleash(whirl) => {
                require(!self.woken, "an `On` cannot `Unleash`, which would multiply")
                    .and(harm(&whirl.harm))
            }
            Effect::Whirl(whirl) => self.sweep(&[whirl.strike()]),
            Effect::Raise { who, within, clear } => {
                all([ability::condition(who), length(*within), length(*clear)])
            }
            Effect::ForEach(_, effects) => self.for_many()?.effects(effects).via(1),
            Effect::Single(effects) => self.effects(effects).via(0),
            Effect::Lift(_, called) => name(called),
            Effect::Lightning { within, harm: force, .. } => length(*within).and(harm(force)),
            Effect::Slide { longest: inches, strike, .. }
            | Effect::Fly { most: inches, strike } => length(*inches).and(self.sweep(strike)),
            Effect::Drift { strike, .. } => self.sweep(strike),
            Effect::Swoop { movement, strike } => {
                field_within("movement", *movement, 1..=20).and(self.sweep(strike))
            }
            Effect::Push { collision, .. } => {
                let hits =
                    collision.iter().all(|effect| effect.branches().iter().all(|it| it.is_empty()));
                require(hits, "a `collision` cannot hold further lists of effects")
                    .via("collision")?;
                self.effects(collision).at_field("collision")
            }
            Effect::Ray { harm: force, .. } => harm(force),
            Effect::Flow { within, clear, .. } => length(*within).and(length(*clear)),
            Effect::Square(reach) => length(*reach),
            Effect::Offer { question, then } => {
                text(question).and(self.effects(then).at_field("then"))
            }
            Effect::Repeat(times, effects) => {
                within("`Repeat`", *times, 1..=6).and(self.for_many()?.effects(effects).via(1))
            }
            Effect::ByAspect(lists) => {
                within("the number of aspects", lists.len(), 1..=8)?;
                each("aspect", lists, |effects| self.effects(effects)).via(0)
            }
            Effect::Roll { dice, rows: table } => {
                let (least, most) = dice.span();
                rows(table, |total| (least..=most).contains(&total.into()), self).via("rows")
            }
            Effect::If { when, then, otherwise } => all([
                ability::condition(when).via("when"),
                self.effects(then).at_field("then"),
                self.effects(otherwise).at_field("otherwise"),
            ]),
            Effect::MiscastResult(result) => self.borrow(*result),
            // A saved battle may hold one, in the `On` of a built-in lasting effect.
            Effect::Singular(effect) => {
                require(self.woken && effect.is_woken(), "`Singular` is for the built-in systems")
            }
            Effect::Winds(by) => within("`Winds`", *by, -9..=9),
            Effect::End => require(self.woken, "`End` belongs in an `On`"),
            Effect::Foil => require(
                self.cue == Some(Cue::EnemyCasting),
                "`Foil` belongs in a `When` at `EnemyCasting`",
            ),
            Effect::Tell(line) => text(line),
            Effect::Describe(lines) => {
                within("the number of lines", lines.len(), 1..=100)?;
                each("line", lines, |line| text(line)).via(0)
            }
            _ => Ok(()),
        }
    }

    /// What a moving template does to each unit in its way.
    fn sweep(self, strike: &[Effect]) -> Checked {
        require(self.woken, "a template moves only in an `On` of its own")?;
        self.for_many()?.effects(strike).at_field("strike")
    }

    fn for_many(self) -> Checked<Self> {
        require(!self.crowded, "what is done for each of many units cannot test many units again")?;
        Ok(Self { crowded: true, ..self })
    }

    fn borrow(self, result: u8) -> Checked {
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

    fn changes(self, changes: &[Change]) -> Checked {
        self.change_list(changes).via("changes")
    }

    fn change_list(self, changes: &[Change]) -> Checked {
        within("the number of changes", changes.len(), 0..=LONGEST_LIST)?;
        each("change", changes, |change| self.change(change))
    }

    fn change(self, change: &Change) -> Checked {
        if let Some(roll) = change.rolling() {
            let name: &str = change.into();
            require(roll.allows(change), format_args!("this `{name}` cannot sway `{roll:?}`"))?;
            require(
                self.limited || !roll.is_only_rolled_again(),
                format_args!("a re-roll of `{roll:?}` goes in a `Once` or an `EachTurn`"),
            )?;
        }
        match change {
            Change::If(..)
            | Change::To(..)
            | Change::Against(_)
            | Change::Once(_)
            | Change::Times(..)
            | Change::EachTurn(_) => {
                require(self.depth < DEEPEST, format_args!("it is nested over {DEEPEST} deep"))?;
                let limited =
                    matches!(change, Change::Once(_) | Change::Times(..) | Change::EachTurn(_));
                let inner =
                    Self { depth: self.depth + 1, limited, ..self }.change_list(change.inner());
                inner.via(usize::from(matches!(
                    change,
                    Change::If(..) | Change::To(..) | Change::Times(..)
                )))?;
                if let Change::Times(times, _) = change {
                    within("`Times`", *times, 1..=20)?;
                }
                ability::qualified(change)
            }
            Change::When(trigger) => self.trigger(trigger).via(0),
            Change::Add(_, by)
            | Change::Bonus(_, by)
            | Change::Casting(by)
            | Change::ToHit(by)
            | Change::WardRolls(by)
            | Change::Armour(by)
            | Change::Force(by)
            | Change::Piercing(by)
            | Change::MostRanks(by)
            | Change::CommandFurther(by)
            | Change::FirstTurn(by)
            | Change::Dispelling(by)
            | Change::CombatResult(by) => within("a modifier", *by, -10..=10),
            Change::Surge(_, dice) => within("`Surge`", dice.span().0, 0..=6).and(within(
                "`Surge`",
                dice.span().1,
                1..=12,
            )),
            Change::Range(by) => within("`Range`", *by, -24..=24),
            Change::Dice(_, by) => within("`Dice`", *by, -2..=2),
            Change::Spells(more) => within("`Spells`", *more, 1..=5),
            Change::Attacks(more) => within("`Attacks`", *more, 1..=10),
            Change::Needs(_, needs) => within("`Needs`", *needs, 2..=6),
            Change::AtWorst(_, needs) => within("`AtWorst`", *needs, 2..=6),
            Change::Dispels(inches) => within("`Dispels`", *inches, 1..=48),
            Change::CommandRange(inches) => within("`CommandRange`", *inches, 1..=48),
            Change::Endures(dice) => within("`Endures`", dice.span().1, 1..=12),
            Change::Festers(on) | Change::Charm(on) => within("a roll", *on, 2..=6),
            Change::EnduresMore(by) | Change::Blunts(by) => within("a modifier", *by, 1..=10),
            Change::Guarded(least) => within("`Guarded`", *least, 1..=6),
            Change::Critical(_, least) | Change::Hardy(least) => within("the roll", *least, 2..=6),
            Change::SpellRange(by) => within("`SpellRange`", *by, -24..=24),
            Change::Bounty(points) => within("`Bounty`", *points, -1000..=1000),
            Change::Defies { on, regains, .. } => {
                field_within("on", *on, 1..=6).and(field_within("regains", regains.span().0, 1..=6))
            }
            Change::Teaches(lore, names) | Change::Knows(lore, names) => {
                within("the number of spells", names.len(), 1..=12)?;
                all(names.iter().chain([lore]).map(|it| name(it)))
            }
            Change::Casts(loan) => all([
                name(&loan.lore).and(name(&loan.spell)),
                field_within("uses", loan.uses.unwrap_or(1), 1..=20),
                field_within("power", loan.power, 0..=10),
            ])
            .via(0),
            Change::Picks(Picking { lores, spells }) => {
                let (Pick::Any(spells) | Pick::Signatures(spells)) = *spells else {
                    return within("the number of `lores`", lores.len(), 1..=12);
                };
                within("the number of `lores`", lores.len(), 1..=12).and(within(
                    "the number of spells",
                    spells,
                    1..=6,
                ))
            }
            Change::Power(level) => within("`Power`", *level, 1..=10),
            Change::Trades(more) => within("`Trades`", *more, 1..=5),
            Change::Harder(by) => within("`Harder`", *by, 1..=10),
            Change::Falters(most) => within("`Falters`", *most, 1..=5),
            Change::Mires(inches) => within("`Mires`", *inches, 1..=24),
            Change::Binds(binding) => {
                field_within("uses", binding.uses.unwrap_or(1), 1..=20)?;
                all([field_within("power", binding.power, 0..=10), spell(&binding.spell)]).via(0)
            }
            Change::ArmourValue(value) => within("`ArmourValue`", *value, 2..=6),
            Change::Set(stat, value) => {
                require(*stat != Stat::W, "Wounds cannot be `Set`; use `Add`")?;
                within(stat.name(), *value, 1..=stat.most())
            }
            Change::Borrowed { wounds, .. } => {
                within("borrowed Wounds", *wounds, 1..=MOST_BORROWED)
            }
            Change::Grant(rule) => special(*rule),
            Change::Remind(words) | Change::RemindAt(_, words) => super::text(words),
            Change::On(_, effects) => {
                require(!self.woken, "an `On` cannot hold another, which would multiply")?;
                require(self.cue.is_none(), "a `When` cannot hold an `On`, which would multiply")?;
                Self { woken: true, ..self }.effects(effects).via(1)
            }
            _ => Ok(()),
        }
    }

    fn trigger(self, trigger: &Trigger) -> Checked {
        require(
            !(self.woken || self.cue.is_some()),
            "a `When` cannot be begun by an `On` or another `When`, which would multiply",
        )?;
        let inner = Self {
            cue: Some(trigger.at),
            crowded: matches!(trigger.on, Some(Targets::Each(_))),
            ..self
        };
        let modes = each("mode", &trigger.choose, |mode| inner.effects(&mode.then).via("then"));
        all([
            ability::trigger(trigger),
            inner.effects(&trigger.then).at_field("then"),
            modes.via("choose"),
        ])
    }
}

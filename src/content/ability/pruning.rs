//! An ability as it stands in one battle, without the clauses about names that nobody there has.

use super::{Condition, Trigger};
use crate::content::{Change, Effect};

/// Which names are about.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    /// Whether any unit has a name.
    pub anyones: &'a dyn Fn(&str) -> bool,
    /// Whether the bearer has, wherever a condition is asked of it.
    pub bearers: Option<&'a dyn Fn(&str) -> bool>,
}

/// A condition that has yet to be asked, or else its answer.
type Open = Result<Condition, bool>;

impl Names<'_> {
    /// Nothing if it can never apply.
    pub fn change(self, change: &Change) -> Vec<Change> {
        let kept = |wrap: &dyn Fn(Vec<Change>) -> Change, inner: Vec<Change>| {
            Vec::from_iter((!inner.is_empty()).then(|| wrap(inner)))
        };
        match change {
            Change::If(conditions, then) => match self.all(conditions) {
                Some(open) if open.is_empty() => self.changes(then),
                Some(open) => kept(&|it| Change::If(open.clone(), it), self.changes(then)),
                None => Vec::new(),
            },
            Change::To(scope, then) => {
                kept(&|it| Change::To(*scope, it), self.others().changes(then))
            }
            Change::Against(then) => kept(&Change::Against, self.others().changes(then)),
            Change::When(trigger) => {
                Vec::from_iter(self.trigger(trigger).map(|it| Change::When(it.into())))
            }
            _ => vec![change.clone()],
        }
    }

    pub fn trigger(self, trigger: &Trigger) -> Option<Trigger> {
        let (given, who) = (self.all(&trigger.given)?, self.others().all(&trigger.who)?);
        Some(Trigger { given, who, then: self.effects(&trigger.then), ..trigger.clone() })
    }

    fn changes(self, changes: &[Change]) -> Vec<Change> {
        changes.iter().flat_map(|it| self.change(it)).collect()
    }

    fn effects(self, effects: &[Effect]) -> Vec<Effect> {
        let pruned = effects.iter().flat_map(|effect| match effect {
            Effect::If { when, then, otherwise } => {
                let [then, otherwise] = [then, otherwise].map(|it| self.effects(it));
                match self.condition(when) {
                    Ok(_) if then.is_empty() && otherwise.is_empty() => Vec::new(),
                    Ok(when) => vec![Effect::If { when, then, otherwise }],
                    Err(true) => then,
                    Err(false) => otherwise,
                }
            }
            &Effect::Test { on, against, lowest, ref pass, ref fail } => {
                let (pass, fail) = (self.effects(pass), self.effects(fail));
                vec![Effect::Test { on, against, lowest, pass, fail }]
            }
            _ => vec![effect.clone()],
        });
        pruned.collect()
    }

    fn others(self) -> Self {
        Self { bearers: None, ..self }
    }

    /// Those that are open, unless one must fail.
    fn all(self, conditions: &[Condition]) -> Option<Vec<Condition>> {
        self.open(conditions, false)
    }

    /// Those that are open, unless one has the answer that settles the whole.
    fn open(self, conditions: &[Condition], settling: bool) -> Option<Vec<Condition>> {
        let each: Vec<_> = conditions.iter().map(|it| self.condition(it)).collect();
        (!each.contains(&Err(settling))).then(|| each.into_iter().flatten().collect())
    }

    fn condition(self, condition: &Condition) -> Open {
        let several = |inner, settling: bool, wrap: fn(Vec<Condition>) -> Condition| {
            let mut open = self.open(inner, settling).ok_or(settling)?;
            match open.len() {
                0 => Err(!settling),
                1 => Ok(open.remove(0)),
                _ => Ok(wrap(open)),
            }
        };
        // What is true of everybody may still have nobody to be true of.
        let of_another = |inner: &Condition, wrap: &dyn Fn(Box<Condition>) -> Condition| match self
            .others()
            .condition(inner)
        {
            Ok(inner) => Ok(wrap(inner.into())),
            Err(false) => Err(false),
            Err(true) => Ok(condition.clone()),
        };
        match condition {
            Condition::Called(name) => match self.bearers {
                Some(has) => Err(has(name)),
                None if (self.anyones)(name) => Ok(condition.clone()),
                None => Err(false),
            },
            Condition::Not(inner) => match self.condition(inner) {
                Ok(inner) => Ok(Condition::Not(inner.into())),
                Err(answer) => Err(!answer),
            },
            Condition::Any(inner) => several(inner, true, Condition::Any),
            Condition::All(inner) => several(inner, false, Condition::All),
            Condition::Foe(inner) => of_another(inner, &Condition::Foe),
            Condition::Unit(inner) => of_another(inner, &Condition::Unit),
            Condition::Most(inner) => of_another(inner, &Condition::Most),
            Condition::Fallen(inner) => of_another(inner, &Condition::Fallen),
            Condition::Near(scope, inner) => of_another(inner, &|it| Condition::Near(*scope, it)),
            _ => Ok(condition.clone()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::sentences;

    fn told(change: &str) -> String {
        let anyones = &|name: &str| ["Knight", "Serf"].contains(&name);
        let names = Names { anyones, bearers: Some(&|name| name == "Knight") };
        sentences(&names.change(&ron::from_str(change).unwrap())).join(" ")
    }

    #[test]
    fn a_clause_about_an_absent_name_goes_and_one_about_a_present_name_stays() {
        assert_eq!(told(r#"If([Foe(Called("Exile"))], [Add(S, 1)])"#), "");
        assert_eq!(
            told(r#"If([Called("Knight"), Not(Called("Serf"))], [Add(S, 1)])"#),
            "+1 Strength."
        );
        assert_eq!(
            told(r#"If([Foe(Any([Called("Exile"), Called("Serf")]))], [Add(S, 1)])"#),
            "If the foe counts as Serf: +1 Strength."
        );
        assert_eq!(
            told(r#"To(Unit, [If([Called("Serf")], [Add(S, 1)])])"#),
            "For its whole unit: if it counts as Serf: +1 Strength."
        );
    }
}

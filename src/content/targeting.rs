//! What a spell is aimed at. Its range and its effects together decide that.

use super::{Effect, Range, TemplateForm, Tier, Whom};

impl Tier {
    /// Whether the spell is aimed at its own wizard.
    pub fn is_targetless(&self) -> bool {
        let falls_on_target = |effect: &Effect| {
            effect.whom().filter(|it| matches!(it, Whom::Target | Whom::TargetsUnit))
        };
        match self.range {
            Range::Caster | Range::Around(_) => true,
            Range::WholeTable => find_aimed(&self.effects, &falls_on_target).is_none(),
            Range::Combat | Range::Inches(_) => false,
        }
    }

    /// The template that the player aims, if the spell places one.
    pub fn template(&self) -> Option<TemplateForm> {
        find_aimed(&self.effects, &|effect| {
            let &Effect::Place { form, .. } = effect else { return None };
            form.is_aimed().then_some(form)
        })
    }
}

impl TemplateForm {
    pub fn is_aimed(self) -> bool {
        matches!(self, Self::Line(_) | Self::Round(_) | Self::Square(_))
    }
}

impl Effect {
    /// The units that it picks out. Some effects can fall only on the target.
    pub fn whom(&self) -> Option<Whom> {
        use Effect::*;
        match *self {
            Hits { on, .. }
            | Wounds { on, .. }
            | Restore { on, .. }
            | Rally(on)
            | Rouse(on)
            | Tests { on, .. }
            | Alter { on, .. }
            | Remove(on)
            | Slay(on)
            | Disorder(on)
            | Jam(on)
            | Halt(on)
            | Momentum(on)
            | Stumble(on)
            | GiveGround(on)
            | FallBack(on)
            | Lift(on, _)
            | Test { on, .. }
            | Panic { on, .. }
            | Haunt(on)
            | Modify { on, .. }
            | Cleanse { on, .. } => Some(on),
            Bomb { .. } | Flame(_) | Leap { .. } | Single(_) => Some(Whom::Target),
            For { from_target, .. } | Conjure { from_target, .. } => {
                from_target.then_some(Whom::Target)
            }
            Raise { .. } | Quell { .. } | ForEach(..) => None,
            Retire | CallUp | Unleash(_) | Whirl(_) => None,
            Unmake
            | Ray { .. }
            | Doppelganger { .. }
            | MoveAgain(_)
            | Push { .. }
            | Flow { .. } => Some(Whom::Target),
            Blast { .. } | Scorch(_) | Lightning { .. } | Heal | Dismay | Place { .. } => None,
            Slide { .. } | Drift { .. } | Fly { .. } | Swoop { .. } | End => None,
            Scatter { .. } | Expel | Ascend | Crawl(_) | Square(_) | Mirror | Fade => None,
            Roll { .. } | RollOn(_) | Offer { .. } | If { .. } | Repeat(..) | ByAspect(_) => None,
            Host { .. } | Summon(..) | Possess(_) | Enlighten | TradeStats | Singular(_) => None,
            Miscast | MiscastResult(_) | Winds(_) | Dispel | Foil | Redirect(_) => None,
            Tell(_) | Describe(_) => None,
        }
    }

    /// Whether it only chooses among its lists, which then have the spell's own aim.
    fn chooses(&self) -> bool {
        use Effect::*;
        matches!(
            self,
            Roll { .. } | Offer { .. } | If { .. } | Repeat(..) | ForEach(..) | ByAspect(_)
        )
    }
}

/// Searches the effects that have the spell's own aim, the least deeply nested first.
fn find_aimed<T>(effects: &[Effect], test: &impl Fn(&Effect) -> Option<T>) -> Option<T> {
    effects.iter().find_map(test).or_else(|| {
        let mut lists = effects.iter().filter(|it| it.chooses()).flat_map(Effect::branches);
        lists.find_map(|list| find_aimed(list, test))
    })
}

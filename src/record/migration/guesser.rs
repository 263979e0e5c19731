//! Working out the actions of version 1 from the order of its events. Nothing else guesses a cause.

use std::sync::Arc;

use crate::{
    content::Purpose,
    rules::{Action, ActionId, ActionKind as Kind, Event, Id, Tableau, Unit, What},
};

pub struct Guesser {
    /// As it stands before the next event.
    pub(super) tableau: Tableau,
    /// The actions of this sub-phase, its own first.
    actions: Vec<Arc<Action>>,
    pub(super) current: Arc<Action>,
    /// Whether the current action has had the event that names it, such as its `Shot`.
    is_named: bool,
}

/// Where an event belongs.
pub(super) enum Place {
    Current,
    Earlier(Arc<Action>),
    /// In a new action of the combat or the sub-phase.
    New(Action),
    Under(Arc<Action>, Action),
}

impl Guesser {
    pub fn new(tableau: Tableau) -> Self {
        let current = Arc::<Action>::default();
        Self { tableau, actions: vec![current.clone()], current, is_named: false }
    }

    pub(super) fn sub_phase(&self) -> &Arc<Action> {
        &self.actions[0]
    }

    /// The action of the next event.
    pub fn follow(&mut self, event: &Event) -> Arc<Action> {
        let id = ActionId(self.actions[self.actions.len() - 1].id.0 + 1);
        if let What::Began(_) = event.what {
            self.current = Arc::new(Action::sub_phase(id));
            self.actions = vec![self.current.clone()];
        } else {
            self.leave_a_hazard(&event.what);
            match self.place(event).unwrap_or(Place::Current) {
                Place::Current => {}
                Place::Earlier(action) => self.current = action,
                Place::New(action) => self.begin(id, self.ground(action.kind), action),
                Place::Under(parent, action) => self.begin(id, parent, action),
            }
        }
        self.is_named |= !matches!(event.what, What::Roll(_) | What::Told { .. });
        self.tableau.show(event);
        self.current.clone()
    }

    fn begin(&mut self, id: ActionId, parent: Arc<Action>, action: Action) {
        self.current = Arc::new(Action { id, parent: Some(parent), ..action });
        self.actions.push(self.current.clone());
        self.is_named = false;
    }

    fn ground(&self, kind: Kind) -> Arc<Action> {
        let stands_alone =
            matches!(kind, Kind::Combat | Kind::Referee | Kind::TakeBack | Kind::Verdict);
        let combat = self.latest(|it| it.kind == Kind::Combat).filter(|_| !stands_alone);
        combat.unwrap_or_else(|| self.sub_phase().clone())
    }

    pub(super) fn latest(&self, wanted: impl Fn(&Action) -> bool) -> Option<Arc<Action>> {
        // A sub-phase has few actions, but a damaged file's need not.
        self.actions.iter().rev().take(200).find(|action| wanted(action)).cloned()
    }

    pub(super) fn latest_by(&self, actor: Id, kinds: &[Kind]) -> Option<Arc<Action>> {
        self.latest(|it| it.actor == Some(actor) && kinds.contains(&it.kind))
    }

    pub(super) fn unit(&self, id: Id) -> Option<&Unit> {
        self.tableau.units.get(&id)
    }

    /// Only its dice and its losses are a hazard's. The move then goes on.
    fn leave_a_hazard(&mut self, what: &What) {
        let is_own = match what {
            What::Roll(roll) => roll.reroll || roll.purpose == Purpose::MultipleWounds,
            _ => what.loss().is_some(),
        };
        if matches!(self.current.kind, Kind::DangerousTerrain | Kind::Peril)
            && let Some(parent) = self.current.parent.clone().filter(|_| !is_own)
        {
            self.current = parent;
        }
    }

    /// A new action, unless an earlier event has just begun the same.
    pub(super) fn name(&self, action: Action) -> Place {
        let is_begun = (self.current.kind, self.current.actor) == (action.kind, action.actor);
        if is_begun && !self.is_named { Place::Current } else { Place::New(action) }
    }

    /// The latest action of its kind by its actor, or else a new one.
    pub(super) fn resume(&self, action: Action) -> Place {
        let earlier = self.latest(|it| (it.kind, it.actor) == (action.kind, action.actor));
        earlier.map_or(Place::New(action), Place::Earlier)
    }

    pub(super) fn within_current(&self, action: Action) -> Place {
        // Chains of consequences are cut short, so that no file can make one too long.
        let depth = self.current.lineage().count();
        if depth < 50 { Place::Under(self.current.clone(), action) } else { Place::New(action) }
    }

    pub(super) fn is_magical(&self) -> bool {
        let kinds = [Kind::Cast, Kind::Counter, Kind::Dispel, Kind::Miscast, Kind::Referee];
        kinds.contains(&self.current.kind) || matches!(self.current.kind, Kind::Effect(_))
    }
}

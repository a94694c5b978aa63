use super::{Change, Layer, Remedy, Setting, Transition, TransitionId};

/// A layer's transitions with some changes, for trying a remedy out. Each keeps its id, and new ones follow.
#[derive(Clone)]
pub(crate) struct Draft {
    pub(crate) transitions: Vec<Transition>,
    /// New transitions, each with the one that it must outrank.
    ahead: Vec<(TransitionId, TransitionId)>,
}

impl Draft {
    pub(crate) fn of(layer: &Layer) -> Self {
        Self { transitions: layer.transitions.clone(), ahead: Vec::new() }
    }

    pub(crate) fn adding(&self, transition: Transition, ahead_of: Option<TransitionId>) -> Self {
        let mut draft = self.clone();
        draft.ahead.extend(ahead_of.map(|other| (TransitionId(self.transitions.len()), other)));
        draft.transitions.push(transition);
        draft
    }

    pub(crate) fn changing(&self, id: TransitionId, change: impl FnOnce(&mut Transition)) -> Self {
        let mut draft = self.clone();
        change(&mut draft.transitions[id.0]);
        draft
    }

    /// Every transition, best first among those of one source.
    fn order(&self) -> Vec<TransitionId> {
        let mut order: Vec<_> = (0..self.transitions.len()).map(TransitionId).collect();
        for &(new, other) in &self.ahead {
            order.retain(|&id| id != new);
            order.insert(order.iter().position(|&id| id == other).unwrap_or(0), new);
        }
        order
    }

    /// The changed layer, and for each of its transitions the id that it has here.
    pub(crate) fn apply(&self, layer: &Layer) -> (Layer, Vec<TransitionId>) {
        let (mut changed, order) = (layer.without_transitions(), self.order());
        for id in &order {
            changed.add_transition(self.transitions[id.0].clone());
        }
        (changed, order)
    }

    /// The changes that make `layer` into this draft.
    pub(crate) fn remedy(&self, layer: &Layer) -> Remedy {
        let mut changes = Vec::new();
        for id in layer.transitions_by_path() {
            let (old, new) = (&layer[id], &self.transitions[id.0]);
            let settings = [
                (old.muted && !new.muted).then_some(Setting::Unmuted),
                (old.manual != new.manual).then_some(Setting::Manual(new.manual)),
                (old.exit_time != new.exit_time).then_some(Setting::Waits(new.exit_time.is_some())),
                (old.to_self && !new.to_self).then_some(Setting::NoRestart),
                (old.guard != new.guard).then(|| Setting::Guard(new.guard.clone())),
            ];
            changes.extend(settings.into_iter().flatten().map(|one| Change::Set(id, one)));
        }
        let (order, is_old) = (self.order(), |id: &TransitionId| id.0 < layer.transitions.len());
        for (place, id) in order.iter().enumerate().filter(|(_, id)| !is_old(id)) {
            let new = &self.transitions[id.0];
            let mut below = order[place..].iter().copied().filter(is_old);
            let ahead_of = below.find(|&other| layer[other].from == new.from);
            changes.push(Change::Add { transition: new.clone().into(), like: None, ahead_of });
        }
        Remedy(changes)
    }
}

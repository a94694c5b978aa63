//! A statig machine with no controller in it.

use anim_graph::{Verdict, prove_statig};
use statig::prelude::*;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Door {
    locked: bool,
}

enum Action {
    Unlock,
    Push,
}

#[state_machine(
    initial = "State::shut()",
    state(derive(Clone, Debug, PartialEq, Eq, Hash)),
    superstate(derive(Debug))
)]
impl Door {
    #[action]
    fn lock(&mut self) {
        self.locked = true;
    }

    #[state(entry_action = "lock")]
    fn shut(&mut self, event: &Action) -> Outcome<State> {
        match event {
            Action::Unlock => self.locked = false,
            Action::Push if !self.locked => return Transition(State::open()),
            Action::Push => {}
        }
        Handled
    }

    #[state]
    fn open() -> Outcome<State> {
        Handled
    }
}

#[test]
fn the_start_is_not_mistaken_for_a_later_state_that_has_run_its_entry_action() {
    let events = [("push", Action::Push), ("unlock", Action::Unlock)];
    let proof = prove_statig(Door { locked: false }.state_machine(), &["Shut", "Open"], &events);
    assert_eq!(proof.verdict(), Verdict::Proved);
    assert_eq!(proof.states()[1].witness, Some(vec!["unlock", "push"]));
}

#[test]
fn two_events_with_one_label_are_both_tried() {
    let events = [("touch", Action::Push), ("touch", Action::Unlock)];
    let proof = prove_statig(Door { locked: false }.state_machine(), &["Shut", "Open"], &events);
    assert_eq!(proof.verdict(), Verdict::Proved, "{proof}");
    assert_eq!(proof.states()[1].witness, Some(vec!["touch", "touch"]));
}

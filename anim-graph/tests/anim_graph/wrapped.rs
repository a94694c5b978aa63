//! A user's own statig machine around the controller, written once for the game and the proof.

use anim_graph::{Animator, Declared, Machine, Probe, Proof, Verdict, prove};
use controller_fsm::{Config, Controller, Drive, Tick};
use statig::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum GameEvent {
    Tick,
    Hit,
    Recover,
}

/// What the handlers ask of the controller.
#[derive(Clone, Copy)]
enum Order {
    Step,
    Resume,
}

#[derive(Clone, Copy, PartialEq)]
struct Health {
    /// The test removes this arm of the handler.
    handles_hits: bool,
}

#[state_machine(
    initial = "State::alive()",
    state(derive(Clone, PartialEq, Eq, Hash)),
    visibility = "pub(crate)"
)]
impl Health {
    #[state]
    fn alive(&mut self, event: &GameEvent, context: &mut Option<Order>) -> Outcome<State> {
        match event {
            GameEvent::Tick => *context = Some(Order::Step),
            GameEvent::Hit if self.handles_hits => return Transition(State::hurt()),
            _ => {}
        }
        Handled
    }

    #[state]
    fn hurt(event: &GameEvent, context: &mut Option<Order>) -> Outcome<State> {
        if *event != GameEvent::Recover {
            return Handled;
        }
        *context = Some(Order::Resume);
        Transition(State::alive())
    }
}

#[derive(Clone)]
struct Hero<C> {
    health: StateMachine<Health>,
    legs: C,
}

impl<C: Probe> Machine for Hero<C> {
    type Move = (GameEvent, C::Tick);
    type Key = (State, C::Key);

    fn declared(&self) -> Vec<Declared> {
        [Declared::of_controller(&self.legs, "Alive/"), vec![Declared::new("Hurt")]].concat()
    }

    fn path(&self) -> String {
        match self.health.state() {
            State::Alive {} => format!("Alive/{}", Drive::state(&self.legs)),
            State::Hurt {} => "Hurt".to_owned(),
        }
    }

    fn key(&self) -> Self::Key {
        (self.health.state().clone(), self.legs.fingerprint())
    }

    fn moves(&self) -> Vec<Self::Move> {
        let happenings = [GameEvent::Tick, GameEvent::Hit, GameEvent::Recover];
        self.legs
            .ticks()
            .into_iter()
            .flat_map(|tick| happenings.map(|one| (one, tick.clone())))
            .collect()
    }

    fn apply(&mut self, (happening, tick): &Self::Move) -> Option<&'static str> {
        let (before, mut order) = (self.health.state().clone(), None);
        self.health.handle_with_context(happening, &mut order);
        match order {
            Some(Order::Step) => {
                self.legs.advance(tick).transition.map(|change| change.cause.name())
            }
            Some(Order::Resume) => {
                self.legs.resume([0.0, 0.0]);
                self.legs.advance(tick);
                Some("recover")
            }
            None => (before != *self.health.state()).then_some("hit"),
        }
    }
}

fn prove_hero(handles_hits: bool, model: &str, real: &str) -> Proof<(GameEvent, Tick)> {
    let controller = |text| Controller::new(toml::from_str::<Config>(text).unwrap()).unwrap();
    let health = Health { handles_hits }.state_machine();
    prove(
        Hero { health: health.clone(), legs: controller(model).model() },
        Hero { health, legs: controller(real) },
    )
}

#[test]
fn a_wrapped_controller_is_proved_and_played() {
    let proof = prove_hero(true, "", "");
    assert_eq!(proof.verdict(), Verdict::Proved, "{proof}");
    let into_hurt =
        proof.transitions().iter().filter(|edge| edge.to == "Hurt" && edge.cause == "hit");
    assert_eq!(into_hurt.count(), 5);
    assert!(proof.states().iter().all(|state| state.way_back.is_some()));

    let mut animator = Animator::new(proof.graph());
    animator.set("state", "Hurt").unwrap();
    assert_eq!(animator.advance(0.02).clip, "Hurt");
}

#[test]
fn a_machine_with_a_handlers_arm_removed_is_refuted() {
    let proof = prove_hero(false, "", "");
    assert_eq!(proof.verdict(), Verdict::Refuted);
    assert_eq!(proof.gaps(), ["Hurt cannot be reached"]);
}

#[test]
fn an_edge_with_no_witness_is_kept_and_leaves_the_proof_undecided() {
    let proof =
        prove_hero(true, "dash.enabled = false", "dash.enabled = false\njump.coyote_time = 0");
    assert_eq!(proof.verdict(), Verdict::Undecided);
    let unwitnessed: Vec<_> =
        proof.transitions().iter().filter(|edge| edge.witness.is_none()).collect();
    assert!(unwitnessed.len() == 3 && unwitnessed.iter().all(|edge| edge.cause == "coyote-jump"));
}

#[test]
fn a_model_that_misses_what_the_real_machine_does_proves_nothing() {
    let proof = prove_hero(true, "jump.coyote_time = 0", "");
    assert_eq!(proof.verdict(), Verdict::Undecided);
    assert!(
        proof.gaps()[0]
            .ends_with("(coyote-jump) is taken by the real machine but not by its model")
    );
}

#[derive(Clone)]
struct Endless(u64);

impl Machine for Endless {
    type Move = ();
    type Key = u64;

    fn declared(&self) -> Vec<Declared> {
        vec![Declared::new("Counting"), Declared::new("Done")]
    }

    fn path(&self) -> String {
        if self.0 == u64::MAX { "Done" } else { "Counting" }.to_owned()
    }

    fn key(&self) -> u64 {
        self.0
    }

    fn moves(&self) -> Vec<()> {
        vec![()]
    }

    fn apply(&mut self, (): &()) -> Option<&'static str> {
        self.0 += 1;
        None
    }
}

#[test]
fn a_search_that_hits_its_limit_refutes_nothing() {
    let proof = prove(Endless(0), Endless(0));
    assert_eq!(proof.verdict(), Verdict::Undecided);
    assert!(proof.gaps()[0].contains("stopped at its limit"));
}

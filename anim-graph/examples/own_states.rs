//! A game's own statig machine around the controller: proved, drawn and animated.
//!
//! `cargo run --example own_states > hero.svg`

use anim_graph::{Animator, Declared, Drawing, Machine, Probe, Proof, prove};
use controller_fsm::{Config, ConfigError, Contacts, Controller, Drive, Input, Step, Tick};
use statig::prelude::*;

#[derive(Clone, Copy)]
enum News {
    Nothing,
    Ladder,
    LetGo,
    Hit,
    Recovered,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Life {
    hearts: u8,
}

/// A handler's context is the cause that it gives for a change.
#[state_machine(
    initial = "State::free()",
    state(derive(Clone, Debug, PartialEq, Eq, Hash)),
    visibility = "pub(crate)"
)]
impl Life {
    #[state(superstate = "alive")]
    fn free(event: &News, context: &mut &'static str) -> Outcome<State> {
        if let News::Ladder = event { go(State::climbing(), "ladder", context) } else { Super }
    }

    #[state(superstate = "alive")]
    fn climbing(event: &News, context: &mut &'static str) -> Outcome<State> {
        if let News::LetGo = event { go(State::free(), "let-go", context) } else { Super }
    }

    #[superstate]
    fn alive(&mut self, event: &News, context: &mut &'static str) -> Outcome<State> {
        let News::Hit = event else { return Handled };
        self.hearts -= 1;
        if self.hearts > 0 {
            go(State::hurt(), "hit", context)
        } else {
            go(State::dead(), "last-hit", context)
        }
    }

    #[state]
    fn hurt(event: &News, context: &mut &'static str) -> Outcome<State> {
        if let News::Recovered = event { go(State::free(), "recovered", context) } else { Handled }
    }

    #[state]
    fn dead() -> Outcome<State> {
        Handled
    }
}

fn go(state: State, why: &'static str, cause: &mut &'static str) -> Outcome<State> {
    *cause = why;
    Transition(state)
}

/// `C` is the real controller in the game, and its float-free model in the exhaustive search.
#[derive(Clone)]
struct Hero<C> {
    life: StateMachine<Life>,
    legs: C,
}

impl<C: Drive> Hero<C> {
    /// The game's one update, which the proof runs too. Gives the cause of any change of state, and
    /// the controller's step if it made one.
    fn update(&mut self, news: News, tick: &C::Tick) -> (Option<&'static str>, Option<Step>) {
        let mut cause = "";
        self.life.handle_with_context(&news, &mut cause);
        let own = (!cause.is_empty()).then_some(cause);
        if *self.life.state() != State::free() {
            return (own, None);
        }
        if own.is_some() {
            self.legs.resume([0.0, 0.0]);
        }
        let advance = self.legs.advance(tick);
        (own.or(advance.transition.map(|change| change.cause.name())), advance.step)
    }
}

impl<C: Probe> Machine for Hero<C> {
    type Move = (News, C::Tick);
    type Key = (State, Life, C::Key);

    fn apply(&mut self, (news, tick): &Self::Move) -> Option<&'static str> {
        self.update(*news, tick).0
    }

    fn path(&self) -> String {
        match self.life.state() {
            State::Free {} => format!("Free/{}", Drive::state_path(&self.legs)),
            own => format!("{own:?}"),
        }
    }

    fn declared(&self) -> Vec<Declared> {
        [
            Declared::of_controller(&self.legs, "Free/"),
            ["Climbing", "Hurt", "Dead"].map(Declared::new).into(),
        ]
        .concat()
    }

    fn moves(&self) -> Vec<Self::Move> {
        let news = [News::Nothing, News::Ladder, News::LetGo, News::Hit, News::Recovered];
        self.legs.ticks().into_iter().flat_map(|tick| news.map(|one| (one, tick.clone()))).collect()
    }

    fn key(&self) -> Self::Key {
        (self.life.state().clone(), self.life.inner().clone(), self.legs.fingerprint())
    }
}

type HeroProof = Proof<(News, Tick)>;

fn proved_hero(hearts: u8) -> Result<(Hero<Controller>, HeroProof), ConfigError> {
    let hero =
        Hero { life: Life { hearts }.state_machine(), legs: Controller::new(Config::default())? };
    let proof = prove(Hero { life: hero.life.clone(), legs: hero.legs.model() }, hero.clone());
    Ok((hero, proof))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut hero, proof) = proved_hero(2)?;
    eprintln!("{proof}");
    print!("{}", Drawing::new(&proof.graph()).to_svg());

    let mut animator = Animator::new(proof.graph());
    let tick = Tick::new(1.0 / 60.0, Input::new().with_axis(1.0), Contacts::GROUND);
    let mut x = 0.0;
    for news in [News::Nothing, News::Ladder, News::Hit, News::Recovered, News::Hit] {
        let (_, step) = hero.update(news, &tick);
        x += step.map_or(0.0, |step| step.displacement.x);
        animator.set("state", &*hero.path())?;
        let shown = match step {
            Some(step) => animator.update(tick.dt, step.signals()),
            None => animator.advance(tick.dt),
        };
        eprintln!("showing {} at x = {x:.3}", shown.clip);
    }
    Ok(())
}

#[test]
fn it_is_proved_and_only_death_has_no_way_back() {
    let (_, proof) = proved_hero(2).unwrap();
    assert_eq!(proof.verdict(), anim_graph::Verdict::Proved, "{proof}");
    let final_states = proof.states().iter().filter(|state| state.way_back.is_none());
    assert_eq!(final_states.map(|state| &*state.name).collect::<Vec<_>>(), ["Dead"]);
}

#[test]
fn with_one_heart_nothing_leads_to_hurt() {
    assert_eq!(proved_hero(1).unwrap().1.gaps(), ["Hurt cannot be reached"]);
}

#[test]
fn the_game_gets_a_step_only_while_the_controller_is_in_charge() {
    let legs = Controller::new(Config::default()).unwrap();
    let mut hero = Hero { life: Life { hearts: 2 }.state_machine(), legs };
    let tick = Tick::new(1.0 / 60.0, Input::new().with_axis(1.0), Contacts::GROUND);
    assert!(hero.update(News::Nothing, &tick).1.is_some_and(|step| step.displacement.x > 0.0));
    assert_eq!(hero.update(News::Hit, &tick), (Some("hit"), None));
}

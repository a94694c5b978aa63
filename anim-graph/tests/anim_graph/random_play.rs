//! What the real controller does at random lies inside the derived graph, and is shown at once.

use std::sync::LazyLock;

use anim_graph::{Animator, Cue, Graph, Proof, Trace, prove_character};
use controller_fsm::{Contacts, Controller, Input, Tick, Vec2};
use proptest::bool::weighted;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::moves_proof::{EVERYTHING, character};

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

static PROOFS: LazyLock<Vec<(Controller, Proof<Cue>)>> = LazyLock::new(|| {
    let configs = [
        "",
        "jump.air_jumps = 2\ndash.cooldown = 0",
        "jump = { coyote_time = 0, buffer_time = 0 }",
        "dash.enabled = false",
        "wall = { slide = true, jump = true }",
    ];
    let proofs = configs.map(character).map(|player| (player.clone(), prove_character(&player)));
    // The character with every move has most of the transitions, so it gets most of the play.
    proofs.into_iter().chain(std::iter::repeat_n(EVERYTHING.clone(), 10)).collect()
});

pub(crate) fn trace(player: &Controller, cues: Vec<Cue>) -> Trace {
    Trace::new(*player.config(), cues).with_moves(player.own_moves().clone())
}

/// Adds what only the optional moves and the recipes read.
fn with_more(cue: impl Strategy<Value = Cue>) -> impl Strategy<Value = Cue> {
    let bits = |odds| {
        [odds; 4]
            .map(weighted)
            .prop_map(|bits| bits.iter().rev().fold(0, |all, &bit| all << 1 | u64::from(bit)))
    };
    let impulse = option::weighted(0.05, [-9.0..9.0f32, -9.0..30.0f32]);
    let more = (
        -1..=1i8,
        [0.15, 0.1, 0.03, 0.02, 0.1].map(weighted),
        [0.1, 0.3, 0.015].map(bits),
        impulse,
    );
    (cue, more).prop_map(
        |(
            mut cue,
            (up, [ladder, ledge, landing, refill, moving], [pressed, held, sensors], impulse),
        )| {
            let Tick { input, contacts, .. } = &mut cue.tick;
            (input.axis_y, input.buttons_pressed, input.buttons_held) = (up.into(), pressed, held);
            (contacts.ladder, contacts.ledge, contacts.landing, contacts.sensors) =
                (ladder, ledge, landing, sensors);
            contacts.ground_velocity = Vec2::new(moving.into(), moving.into());
            (cue.impulse, cue.refill) = (impulse.map(Into::into), refill);
            cue
        },
    )
}

pub(crate) fn cues() -> impl Strategy<Value = Vec<Cue>> {
    let push = || option::weighted(0.03, [-9.0..9.0f32, -9.0..9.0f32]);
    let switches = [0.3, 0.3, 0.05, 0.2, 0.2, 0.2, 0.6, 0.08, 0.02, 0.02].map(weighted);
    let dt = select(vec![0.0, 1.0 / 240.0, 1.0 / 60.0, 1.0 / 30.0, 0.0123, 0.5]);
    let cue = (dt, -1..=1i8, switches, push(), push()).prop_map(
        |(dt, axis, switches, launch, resume)| {
            let [ground, near, ceiling, left, right, press, hold, dash, reset, shut] = switches;
            let input = Input::new().with_axis(axis.into()).with_jump(press, hold).with_dash(dash);
            let contacts =
                Contacts::AIR.with_ground(ground).with_ground_near(near).with_ceiling(ceiling);
            let mut cue = Cue::new(Tick::new(dt, input, contacts.with_walls(left, right)));
            (cue.reset, cue.shut_windows) = (reset, shut);
            (cue.launch, cue.resume) = (launch.map(Into::into), resume.map(Into::into));
            cue
        },
    );
    let runs = prop::collection::vec((with_more(cue), 1..4usize), 1..300);
    runs.prop_map(|runs| runs.into_iter().flat_map(|(cue, times)| vec![cue; times]).collect())
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn every_transition_is_in_the_proof(which in 0..PROOFS.len(), cues in cues()) {
        let (player, proof) = &PROOFS[which];
        for change in trace(player, cues).replay().unwrap().filter_map(|(_, step)| step.transition) {
            let edge = (change.from_path(), change.to_path(), change.cause.name());
            prop_assert!(proof.transitions().iter().any(|known| (&*known.from, &*known.to, known.cause) == edge), "{edge:?}");
        }
    }

    #[test]
    fn the_animator_shows_the_state_on_the_very_tick(which in 0..PROOFS.len(), cues in cues(), stride in 1..4usize) {
        let (player, proof) = &PROOFS[which];
        let mut animator = Animator::new(proof.graph());
        let mut unproved = Animator::new(Graph::for_character(player));
        for (_, step) in trace(player, cues).replay().unwrap().step_by(stride) {
            let shown = animator.update(0.01, step.signals());
            prop_assert_eq!(Some(shown.state), step.path().rsplit('/').next());
            prop_assert!(stride > 1 || shown == unproved.update(0.01, step.signals()));
            prop_assert!(stride > 1 || shown.entered == step.transition.is_some());
        }
    }

    #[test]
    fn a_trace_survives_json(cues in cues()) {
        let trace = trace(&EVERYTHING.0, cues);
        let json = serde_json::to_string(&trace).unwrap();
        prop_assert_eq!(serde_json::from_str::<Trace>(&json).unwrap(), trace);
    }
}

use anim_graph::{Animator, Clip, Clips, Graph, Playback, prove_controller};
use controller_fsm::Config;

fn playing(playback: Playback, durations: &[f32]) -> Animator {
    let clips = Clips::new().with("only", Clip::new(playback, durations.iter().copied()).unwrap());
    Animator::new(Graph::from_toml(r#"states = ["Only"]"#).unwrap().with_clips(clips).unwrap())
}

/// The frame after each tenth of a second, with `!` where the clip ended.
fn frames(mut animator: Animator, updates: usize) -> String {
    let mut show = |_| {
        let shown = animator.advance(0.1);
        format!("{}{}", shown.frame, if shown.ended == Some("only") { "!" } else { "" })
    };
    (0..updates).map(&mut show).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_playback_shows_its_frames_for_their_own_durations() {
    let durations = [0.1, 0.2, 0.1];
    assert_eq!(frames(playing(Playback::Loop, &durations), 8), "1 1 2 0! 1 1 2 0!");
    assert_eq!(frames(playing(Playback::Once, &durations), 8), "1 1 2 2! 2 2 2 2");
    assert_eq!(frames(playing(Playback::PingPong, &durations), 8), "1 1 2 1 1 0! 1 1");
    assert_eq!(frames(playing(Playback::PingPong, &[0.2]), 2), "0 0!");
}

#[test]
fn a_pause_holds_the_frame_and_a_hitch_skips_ahead() {
    let mut animator = playing(Playback::Once, &[0.1, 0.1]);
    for dt in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert_eq!(animator.advance(dt).frame, 0);
    }
    assert_eq!(animator.advance(f32::MAX).frame, 1);
}

#[test]
fn a_senseless_clip_is_refused() {
    for durations in [&[][..], &[0.1, 0.0], &[f32::NAN]] {
        assert!(Clip::new(Playback::Loop, durations.iter().copied()).is_err());
    }
}

#[test]
fn states_without_clips_are_named() {
    let clip = Clip::new(Playback::Loop, [0.1]).unwrap();
    let clips = ["idle", "run", "jump"]
        .into_iter()
        .fold(Clips::new(), |clips, name| clips.with(name, clip.clone()));
    let error =
        prove_controller(&Config::default()).unwrap().graph().with_clips(clips).unwrap_err();
    assert_eq!(
        error.to_string(),
        "state Fall has no clip; state Dashing has no clip; the clips are: idle, jump, run"
    );
}

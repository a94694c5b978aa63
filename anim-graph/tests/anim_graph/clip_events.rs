//! Events on a clip's frames.

use anim_graph::{Animator, Clip, Clips, Graph, Playback, Shown};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::command::Folder;
use crate::random_play::seeded;

/// Whole numbers of these are exact as times, so the model below needs no rounding.
const UNIT: f32 = 1.0 / 512.0;

pub(crate) fn told(shown: Shown<'_>) -> String {
    let events: String = shown.events().map(|event| format!(" {event}")).collect();
    format!("{} {}{events}", shown.clip, shown.frame)
}

fn swing(playback: &str) -> Animator {
    let text = format!(
        "states = ['Swing', 'Idle', 'Hurt']
        transitions = [
          {{ from = '*', to = 'Hurt', when = 'hurt' }},
          {{ from = '*', to = 'Swing', when = 'again', restart = true }},
          {{ from = 'Swing', to = 'Idle', at_end = true }},
        ]
        parameters = {{ hurt = 'trigger', again = 'trigger' }}
        [clips]
        swing = {{ frames = 3, duration = 0.1, playback = '{playback}' }}
        idle = {{ duration = 1000 }}
        hurt = {{ duration = 1000 }}
        [events]
        swing = {{ whoosh = 0, hit = [1, 1], flash = 1, done = 2 }}
        Idle.rest = 0
        hurt.cry = 0"
    );
    Animator::new(Graph::from_toml(&text).unwrap())
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn each_fires_exactly_once_a_pass_at_any_dt(
        playback in select(vec![Playback::Loop, Playback::Once, Playback::PingPong]),
        frames in vec((1..20usize, any::<bool>()), 1..7),
        updates in vec(prop_oneof![0..4usize, 0..400usize], 1..40),
    ) {
        let clip = Clip::new(playback, frames.iter().map(|&(units, _)| units as f32 * UNIT));
        let mut graph = Graph::from_toml("states = ['A']").unwrap();
        for frame in (0..frames.len()).rev().filter(|&frame| frames[frame].1) {
            graph = graph.with_event("a", frame, &frame.to_string()).unwrap();
        }
        let clips = Clips::new().with("a", clip.unwrap());
        let mut animator = Animator::new(graph.with_clips(clips).unwrap());

        // What is due at each unit of one pass.
        let mut pass = Vec::new();
        for (frame, &(units, has_event)) in frames.iter().enumerate() {
            pass.extend((0..units).map(|unit| (has_event && unit == 0).then(|| frame.to_string())));
        }
        if playback == Playback::PingPong {
            let back = frames.iter().skip(1).rev().skip(1).map(|&(units, _)| units);
            pass.extend(vec![None; back.sum()]);
        }
        let due = |at: usize| {
            pass.get(if playback == Playback::Once { at } else { at % pass.len() })?.as_deref()
        };
        let (mut now, mut next) = (0, 0);
        for units in updates {
            now += units;
            let until = if units == 0 { next } else { now + 1 };
            let expected: Vec<_> = (next..until).filter_map(due).collect();
            next = until;
            let shown = animator.advance(units as f32 * UNIT);
            prop_assert_eq!(shown.fired("1"), expected.contains(&"1"));
            prop_assert_eq!(shown.events().collect::<Vec<_>>(), expected);
        }
    }

    #[test]
    fn one_fires_in_the_update_that_first_shows_its_frame(dts in vec(0.0001..0.09f32, 1..300)) {
        let text = "states = ['A']\nclips.a = { frames = 3, duration = 0.1 }\nevents.a.e = 1";
        let (mut animator, mut last) = (Animator::new(Graph::from_toml(text).unwrap()), 0);
        for dt in dts {
            let shown = animator.advance(dt);
            prop_assert_eq!(shown.events().count(), usize::from(last == 0 && shown.frame == 1));
            last = shown.frame;
        }
    }

    #[test]
    fn a_clip_that_is_waited_for_fires_one_whole_pass(
        playback in select(vec!["loop", "once", "ping-pong"]),
        dts in vec(prop_oneof![0.0..0.05f32, 0.0..2.0f32, Just(0.1)], 0..20),
    ) {
        let (mut animator, mut all) = (swing(playback), Vec::new());
        for dt in dts.into_iter().chain([1.0]) {
            all.extend(animator.advance(dt).events().map(str::to_owned));
        }
        prop_assert_eq!(all, ["whoosh", "hit", "flash", "done", "rest"]);
    }

    #[test]
    fn none_fires_once_its_clip_is_left(before in 0.0..0.29f32, dt in 0.001..2.0f32) {
        let mut animator = swing("loop");
        animator.advance(before);
        animator.set("hurt", true).unwrap();
        prop_assert_eq!(told(animator.advance(dt)), "hurt 0 cry");
        prop_assert_eq!(told(animator.advance(dt)), "hurt 0");
    }
}

#[test]
fn a_restart_is_a_new_pass_and_looking_fires_nothing() {
    let mut animator = swing("once");
    assert_eq!(told(animator.advance(0.1)), "swing 1 whoosh hit flash");
    assert_eq!(told(animator.shown()), "swing 1");
    animator.set("again", true).unwrap();
    assert_eq!(told(animator.advance(0.1)), "swing 0 whoosh");
    assert_eq!(told(animator.advance(0.1)), "swing 1 hit flash");
}

#[test]
fn the_longest_update_is_answered_at_once() {
    let text = "states = ['A']\nclips.a.duration = 0.0001\nevents.a.e = 0";
    let mut animator = Animator::new(Graph::from_toml(text).unwrap());
    let shown = animator.advance(f32::MAX);
    assert!(shown.fired("e") && !shown.fired("other"));
}

#[test]
fn a_frame_that_the_clip_lacks_is_refused_by_name_and_place() {
    const CAUSE: &str = "event `hit` is on frame 2, but clip `a` has frames 0 to 1";
    let clips = Clips::new().with("a", Clip::new(Playback::PingPong, [0.1; 2]).unwrap());
    let text = "states = ['A']\n[events]\na = { fine = 1, hit = 2 }\n";
    let folder = Folder::new().with("p.anim.toml", text);

    let later = Graph::read_toml(folder.path("p.anim.toml")).unwrap().with_clips(clips.clone());
    assert!(later.unwrap_err().to_string().ends_with(&format!("p.anim.toml:3:23: {CAUSE}")));
    let whole = format!("{text}[clips]\na.durations = [1, 1]");
    folder.with("p.anim.toml", whole).run("check").assert_refused(CAUSE);
    let in_code = Graph::from_toml("states = ['A']").unwrap().with_clips(clips).unwrap();
    assert_eq!(in_code.with_event("A", 2, "hit").unwrap_err().to_string(), CAUSE);
}

#[test]
fn a_misspelt_clip_or_frame_is_refused() {
    for (line, cause) in [
        ("rnu.step = 0", "there is no played clip `rnu`; expected one of: Run"),
        ("run.step = -1", "an event has a frame or a list of frames, counted from 0"),
    ] {
        let error = Graph::from_toml(&format!("states = ['Run']\n[events]\n{line}")).unwrap_err();
        assert_eq!((error.line(), error.reason()), (Some(3), cause));
    }
}

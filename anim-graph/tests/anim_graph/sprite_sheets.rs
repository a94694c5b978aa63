use anim_graph::{Animator, Clips, Graph};

use crate::command::Folder;

/// Three frames, 16 pixels apart and lasting 0.1, 0.2 and 0.1 s. The keys sort the wrong way round.
fn sheet(as_hash: bool, tag: &str) -> String {
    let frames = [100, 200, 100].into_iter().enumerate().map(|(index, duration)| {
        let key = if as_hash { format!("\"hero {}.ase\": ", 10 - index) } else { String::new() };
        let (x, trim) = (16 * index, r#"{"x": 1, "y": 2, "w": 14, "h": 12}"#);
        format!(r#"{key}{{"frame": {{"x": {x}, "y": 0, "w": 14, "h": 12}}, "rotated": false, "spriteSourceSize": {trim}, "duration": {duration}}}"#)
    });
    let [open, close] = if as_hash { ['{', '}'] } else { ['[', ']'] };
    format!(
        r#"{{"frames": {open}{}{close}, "meta": {{"frameTags": [{{"name": "walk", {tag}}}]}}}}"#,
        frames.collect::<Vec<_>>().join(",\n")
    )
}

fn cells(clips: Clips) -> String {
    let mut animator =
        Animator::new(Graph::from_toml("states = ['Walk']").unwrap().with_clips(clips).unwrap());
    let cell = |_| {
        let region = animator.shown().region.unwrap();
        animator.advance(0.1);
        assert_eq!((region.size, region.offset), ([14, 12], [1, 2]));
        (region.position[0] / 16).to_string()
    };
    (0..9).map(cell).collect()
}

#[test]
fn each_direction_gives_its_rectangles_in_either_form() {
    for (settings, expected) in [
        (r#""forward""#, "011201120"),
        (r#""reverse""#, "211021102"),
        (r#""pingpong""#, "011211011"),
        (r#""pingpong_reverse""#, "211011211"),
        (r#""forward", "repeat": "1""#, "011222222"),
        (r#""pingpong", "repeat": "2""#, "011211000"),
    ] {
        for as_hash in [true, false] {
            let json = sheet(as_hash, &format!(r#""from": 0, "to": 2, "direction": {settings}"#));
            assert_eq!(cells(Clips::from_aseprite(&json).unwrap()), expected, "{settings}");
        }
    }
}

#[test]
fn however_it_is_saved_it_reads_the_same() {
    for save in crate::saving::WAYS {
        let folder = Folder::new().with("英雄 1.JSON", save(&sheet(true, r#""from": 1, "to": 2"#)));
        assert_eq!(cells(Clips::read_aseprite(folder.path("英雄 1.JSON")).unwrap()), "112112112");
    }
}

#[test]
fn the_order_in_which_clips_are_given_does_not_matter() {
    let clip = anim_graph::Clip::new(anim_graph::Playback::Loop, [0.1]).unwrap();
    let given = |[a, b]: [&str; 2]| Clips::new().with(a, clip.clone()).with(b, clip.clone());
    assert_eq!(given(["walk", "WALK"]), given(["WALK", "walk"]));
}

#[test]
fn what_is_missing_or_wrong_is_named() {
    let good = sheet(false, r#""from": 0, "to": 2"#);
    for (bad, complaint) in [
        (
            good.replace("\"to\": 2", "\"to\": 3"),
            "tag `walk`: it covers frames 0 to 3, but the sheet has 3",
        ),
        (good.replace("false", "true"), "rotated"),
        (good.replace("200", "0"), "tag `walk`: a frame lasts 0 s"),
        (good.replace("frameTags", "layers"), "it has no tags"),
        (good.replace("\"x\": 16", "\"x\": -1"), "frames[1].frame.x"),
    ] {
        let error = Clips::from_aseprite(&bad).unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
    }
    let graph =
        Graph::from_toml("states = ['Walk', 'Swim', { name = 'Hit', clip = 'ouch' }]").unwrap();
    let error = graph.with_clips(Clips::from_aseprite(&good).unwrap()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "state Swim has no clip; state Hit has no clip `ouch`; the clips are: walk"
    );
}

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

type Tags = &'static [(&'static str, usize, usize)];

/// A sheet of these names. Each entry's `x` is the sprite's frame that it shows.
fn named_sheet(entries: &[(String, usize)], tags: Tags, as_hash: bool, version: &str) -> String {
    let frames = entries.iter().map(|(name, x)| {
        let body = format!(r#""frame": {{"x": {x}, "y": 0, "w": 1, "h": 1}}, "duration": 100"#);
        match as_hash {
            true => format!(r#""{name}": {{{body}}}"#),
            false => format!(r#"{{"filename": "{name}", {body}}}"#),
        }
    });
    let tags = tags.iter().map(|(name, from, to)| {
        format!(r#"{{"name": "{name}", "from": {from}, "to": {to}, "repeat": "1"}}"#)
    });
    let [frames, tags] = [frames.collect::<Vec<_>>(), tags.collect()].map(|list| list.join(","));
    let [open, close] = if as_hash { ['{', '}'] } else { ['[', ']'] };
    format!(
        r#"{{"frames": {open}{frames}{close}, "meta": {{"version": "{version}", "frameTags": [{tags}]}}}}"#
    )
}

/// What each tag shows every 0.1 s: a frame, `_` for an empty one, or `?` if it has no clip.
fn played(json: &str, tags: Tags) -> Result<String, String> {
    let clips = Clips::from_aseprite(json).map_err(|error| error.to_string())?;
    let play = |&(name, from, to): &(&str, usize, usize)| {
        let graph = Graph::from_toml(&format!("states = [{{ name = 'A', clip = '{name}' }}]"));
        let Ok(graph) = graph.unwrap().with_clips(clips.clone()) else { return "?".to_owned() };
        let mut animator = Animator::new(graph);
        let cell = |_| {
            let region = animator.shown().region.unwrap();
            animator.advance(0.1);
            if region.size == [0, 0] { "_".to_owned() } else { region.position[0].to_string() }
        };
        (from..=to).map(cell).collect()
    };
    Ok(tags.iter().map(play).collect::<Vec<_>>().join(" "))
}

/// Exports ten frames as Aseprite does, but for those in `empty`.
fn export(
    format: &str,
    tags: Tags,
    split: bool,
    layers: &[&str],
    empty: &[usize],
) -> Vec<(String, usize)> {
    let items = if split { tags.iter().copied().map(Some).collect() } else { vec![None] };
    let mut entries = Vec::new();
    for (item, layer) in items.iter().flat_map(|item| layers.iter().map(move |it| (item, it))) {
        let (_, first, last) = item.unwrap_or(("", 0, 9));
        for frame in (first..=last).filter(|frame| !empty.contains(frame)) {
            let around = tags.iter().copied().filter(|tag| (tag.1..=tag.2).contains(&frame));
            let (tag, from, _) =
                item.or(around.min_by_key(|tag| tag.2 - tag.1)).unwrap_or(("", 0, 0));
            let default = [
                (true, "hero 2"),
                (!layer.is_empty(), " ({layer})"),
                (split, " #{tag}"),
                (first < last, " {frame}"),
                (true, ".aseprite"),
            ];
            let default: String = default.iter().filter(|part| part.0).map(|part| part.1).collect();
            let name = if format.is_empty() { &default } else { format }
                .replace("{layer}", layer)
                .replace("{tag}", tag)
                .replace("{frame}", &(frame - first).to_string())
                .replace("{frame001}", &format!("{:03}", frame - first + 1))
                .replace("{tagframe}", &(frame - from).to_string())
                .replace("{tagframe1}", &(frame - from + 1).to_string());
            entries.push((name, frame));
        }
    }
    entries
}

const BACK_TO_BACK: Tags = &[("idle", 0, 2), ("run", 3, 6), ("run 2", 7, 9)];
const WITH_UNTAGGED: Tags = &[("idle", 1, 3), ("hit", 4, 4), ("run", 5, 7)];
const NESTED: Tags = &[("attack", 0, 6), ("swing", 2, 4), ("idle", 7, 9)];

#[test]
fn every_frame_keeps_its_place_with_ignore_empty_and_split_tags() {
    let formats =
        ["", "{frame}", "{tag}_{tagframe}", "hero/{tag}/{tagframe1}.png", "{tag} {frame}"];
    for (format, tags) in formats
        .iter()
        .flat_map(|format| [BACK_TO_BACK, WITH_UNTAGGED, NESTED].map(|tags| (format, tags)))
    {
        for (empty, options) in [&[][..], &[2], &[2, 3, 8], &[1, 6]]
            .iter()
            .flat_map(|empty| (0..8).map(move |bits| (empty, [1, 2, 4].map(|bit| bits & bit != 0))))
        {
            let [split, as_hash, one_layer] = options;
            let entries =
                export(format, tags, split, &[if one_layer { "Layer 1" } else { "" }], empty);
            let cell = |frame| if empty.contains(&frame) { "_".into() } else { format!("{frame}") };
            let expected: Vec<String> =
                tags.iter().map(|tag| (tag.1..=tag.2).map(cell).collect()).collect();
            let found = played(&named_sheet(&entries, tags, as_hash, "1.3.7-x64"), tags);
            // Bare numbers do not always show where one tag's frames end.
            let may_refuse = *format == "{frame}" && split && !empty.is_empty();
            if !(may_refuse && found.as_ref().is_err_and(|error| error.contains("Split Tags"))) {
                assert_eq!(found, Ok(expected.join(" ")), "{entries:?}");
            }
        }
    }
}

#[test]
fn several_layers_for_one_frame_are_refused_by_the_options_name() {
    for format in ["", "{layer}_{frame}", "{layer}/{tag}_{tagframe}"] {
        for (split, empty) in [(false, &[][..]), (true, &[]), (false, &[2]), (true, &[2])] {
            let entries = export(format, BACK_TO_BACK, split, &["body", "sword"], empty);
            let error = played(&named_sheet(&entries, BACK_TO_BACK, true, "1.3.7"), BACK_TO_BACK);
            assert!(error.as_ref().is_err_and(|it| it.contains("Split Layers")), "{entries:?}");
        }
    }
}

/// Plays a sheet of these names, whose entries show as 0, 1, 2 and so on.
fn play_names(names: &str, tags: Tags, version: &str) -> Result<String, String> {
    let entries: Vec<_> = names.split(',').map(str::to_owned).zip(0..).collect();
    played(&named_sheet(&entries, tags, false, version), tags)
}

const TWO: Tags = &[("idle", 0, 1), ("run", 2, 3)];

#[test]
fn names_that_mean_something_else_leave_the_order_alone() {
    for names in [
        "a 1.ase,a 2.ase,a 3.ase,a 4.ase",
        "a 1.ase,a 2.ase,a 3.ase,a 4.ase,a 5.ase",
        "a 100.ase,a 101.ase,a 102.ase,a 103.ase",
        "x0,x16,x32,x48,x64",
        "a_100ms,a_100ms,a_80ms,a_120ms",
        "stand_0,stand_1,dash_0,dash_1,spare_0",
        "stand_0,stand_1,run_0,run_1",
        "idle_10,idle_20,run_5,run_7",
        "run 0.ase,run 1.ase,run 2.ase,run 3.ase",
        "a #run 0.ase,a #run 1.ase,a #run 2.ase,a #run 3.ase",
        "a #stand 0.ase,a #stand 1.ase,a #run 0.ase,a #run 1.ase",
        "a (stand) 0,a (stand) 1,a (dash) 0,a (dash) 1",
        "a (1).png,a (2).png,a (3).png,a (4).png",
        "é99999999999999999999999,,#,( )",
    ] {
        for version in ["", "1.3.7"] {
            assert_eq!(play_names(names, TWO, version).as_deref(), Ok("01 23"), "{names}");
        }
    }
}

#[test]
fn a_tag_that_is_named_like_a_frame_of_another_is_not_mistaken_for_it() {
    let names = "a #run 0.ase,a #run 1.ase,a #run 2.ase,a #run 1.ase";
    let found = play_names(names, &[("run", 0, 2), ("run 1", 3, 3)], "1.3.7");
    assert_eq!(found.as_deref(), Ok("012 3"));
}

#[test]
fn tags_that_an_older_aseprite_moved_are_not_moved_again() {
    let names = "a 0.ase,a 2.ase,a 3.ase,a 4.ase";
    for (version, expected) in [("1.2.25-x64", "01 23"), ("", "01 23"), ("1.3.7", "0_ 12")] {
        assert_eq!(play_names(names, TWO, version).as_deref(), Ok(expected), "{version}");
    }
}

#[test]
fn part_of_a_sprite_is_read_if_the_names_say_which_part() {
    for (names, expected) in [
        ("a #run 0.ase,a #run 1.ase", "? 01"),
        ("a 1.ase,a 2.ase,a 3.ase", "_0 12"),
        ("a 0.ase,a 2.ase", "0_ 1_"),
        ("a001,a002,a004", "01 _2"),
        ("a (top) 2.ase,a (top) 3.ase,a (low) 0.ase,a (low) 1.ase", "23 01"),
    ] {
        assert_eq!(play_names(names, TWO, "1.3.7").as_deref(), Ok(expected), "{names}");
    }
    for names in ["a 0.ase,a 1.ase,a 2.ase", "a1,a2,a3", "idle,run,run", ",,"] {
        let error = play_names(names, TWO, "1.3.7").unwrap_err();
        assert!(error.contains("Ignore Empty"), "{error}");
    }
    let two_sprites = play_names("a 0,a 1,b 0,b 1", &[("idle", 0, 1), ("run", 0, 1)], "1.3.7");
    assert!(two_sprites.unwrap_err().contains("one sprite at a time"));
}

#[test]
fn an_empty_frame_lasts_as_long_as_the_one_before_it() {
    let (entries, tags) =
        ([("a 0.ase".to_owned(), 0), ("a 2.ase".to_owned(), 2)], &[("hit", 0, 2)]);
    let json = named_sheet(&entries, tags, true, "1.3.7").replacen("100", "200", 1);
    assert_eq!(played(&json, &[("hit", 0, 4)]).as_deref(), Ok("00__2"));
    let endless = json.replace("\"to\": 2", &format!("\"to\": {}", usize::MAX));
    assert!(played(&endless, tags).unwrap_err().contains("limit"));
}

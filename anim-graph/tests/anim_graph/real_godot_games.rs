//! Faults that the checker reports, seen in the real Godot 4, which `GODOT4` names. Each game is
//! played as it is and once mended.

use std::process::Command;

use serde_json::json;

use crate::command::{Folder, NONE, Run, godot_project};
use crate::mend_formats::first_bug_in_godot;

struct Game {
    project: &'static str,
    /// A file, a text in it, and what replaces that text.
    mend: [&'static str; 3],
    /// The actions held, and for how many ticks, once the player has landed.
    moves: &'static [(&'static str, u32)],
    /// Part of what the engine logs. Empty if it logs nothing.
    error: &'static str,
    /// What `play_game.gd` sees at the end: in both games, in the faulty one, and in the mended one.
    shown: [&'static str; 3],
}

impl Game {
    /// What is shown at the end, and the engine's errors and warnings.
    fn play(&self, folder: Folder) -> (Vec<String>, String) {
        let folder = folder
            .with("play_game.gd", include_str!("play_game.gd"))
            .with("moves.json", json!([&[("", 30)], self.moves].concat()).to_string());
        let mut engine = Command::new(std::env::var_os("GODOT4").expect("GODOT4 is not set"));
        // `--quit-after` ends a run whose script has failed.
        engine.args(["--headless", "--fixed-fps", "60", "--quit-after", "1000"]);
        let run = Run::of(engine.args(["-s", "play_game.gd", "--path"]).arg(folder.path("")));
        assert!(run.status == 0 && folder.path("shown.json").exists(), "{run:#?}");
        // Only the editor's import makes uids known. An indented line says where an error arose.
        let log = run
            .stderr
            .lines()
            .filter(|line| !line.starts_with(' ') && !line.contains("invalid UID"));
        (
            serde_json::from_str(&folder.read("shown.json")).unwrap(),
            log.collect::<Vec<_>>().join("\n"),
        )
    }

    fn confirm(&self, rule: &str) {
        let ([file, old, new], [in_both, in_faulty, in_mended]) = (self.mend, self.shown);
        let faulty = godot_project(self.project);
        let mended = godot_project(self.project).with(file, faulty.read(file).replace(old, new));
        let faults = faulty.faults();
        assert!(faults.iter().any(|fault| fault.split(' ').nth(1) == Some(rule)), "{faults:?}");
        assert_eq!(mended.faults(), NONE);

        for (folder, error, fact) in [(faulty, self.error, in_faulty), (mended, "", in_mended)] {
            let (shown, log) = self.play(folder);
            let is_shown = |fact: &&str| shown.iter().any(|one| one == fact);
            assert!([in_both, fact].iter().all(is_shown), "no {fact:?} in {shown:?}\n{log}");
            assert!(log.contains(error) && log.is_empty() == error.is_empty(), "{log}");
        }
    }
}

/// A test for each game, named for the rule that reports its fault.
macro_rules! games {
    ($($rule:ident { $($fields:tt)* })*) => {$(
        #[test]
        #[ignore = "needs Godot 4"]
        fn $rule() {
            Game { $($fields)* }.confirm(&stringify!($rule).replace('_', "-"));
        }
    )*};
}

games! {
    unknown_state {
        project: "travel-misspelt-state",
        mend: ["player.gd", "Atack", "Attack"],
        moves: &[("jump", 5), ("attack", 5)],
        error: "Atack",
        shown: ["in the air", "state Jump", "state Attack"],
    }
    unknown_clip {
        project: "sprite-missing-animation",
        mend: ["player.gd", "walk", "run"],
        moves: &[("right", 10)],
        error: "There is no animation with name 'walk'",
        shown: ["on the floor", "clip idle", "clip run"],
    }
    unknown_parameter {
        project: "playback-path-missing",
        mend: ["player.gd", "StateMachine/", ""],
        moves: &[("right", 10)],
        error: "Nonexistent function 'travel' in base 'Nil'",
        shown: ["on the floor", "state Idle", "state Run"],
    }
    unwritten_parameter {
        project: "condition-never-set",
        mend: [
            "player.gd",
            "\tvar standing",
            "\ttree.set(\"parameters/conditions/crouching\", crouching)\n\tvar standing",
        ],
        moves: &[("down", 10)],
        error: "",
        shown: ["on the floor", "state Idle", "state Crouch"],
    }
    unheard_event {
        project: "method-track-missing-function",
        mend: ["player.gd", "sword_off", "disable_sword"],
        moves: &[("attack", 90)],
        error: "disable_sword': Method not found",
        shown: ["state Idle", "sword on", "sword off"],
    }
    broken_track {
        project: "track-missing-node",
        mend: ["player.tscn", "Hitbox/", "Sword/"],
        moves: &[("attack", 12)],
        error: "couldn't resolve track:  'Hitbox/CollisionShape2D:disabled'",
        shown: ["later frame", "sword off", "sword on"],
    }
    endless_wait {
        project: "await-looping-clip",
        mend: ["player.tscn", "true,\n\"name\": &\"attack\"", "false,\n\"name\": &\"attack\""],
        moves: &[("attack", 300)],
        error: "",
        shown: ["on the floor", "clip attack", "clip idle"],
    }
    unwired_animator {
        project: "tree-without-player",
        mend: [
            "player.tscn",
            "tree_root =",
            "anim_player = NodePath(\"../AnimationPlayer\")\ntree_root =",
        ],
        moves: &[("right", 10)],
        error: "",
        shown: ["on the floor", "first frame", "later frame"],
    }
    missing_transition {
        project: "run-off-ledge",
        mend: ["player.gd", "elif playback.get_current_node() == \"Jump\"", "else"],
        moves: &[("right", 175)],
        error: "",
        shown: ["in the air", "state Run", "state Fall"],
    }
    late_clip {
        project: "travel-held-by-at-end",
        mend: ["player.tscn", "switch_mode = 2\n", ""],
        // The wait outlasts the fall at the start. The jump lands after 43 ticks.
        moves: &[("", 90), ("jump", 75)],
        error: "",
        shown: ["on the floor", "state Fall", "state Idle"],
    }
}

#[test]
#[ignore = "needs Godot 4"]
fn a_tree_that_fix_mended_shows_the_right_clip() {
    type Project = fn() -> Folder;
    let games: [(Project, &[_], _); 2] = [
        // It runs off the ledge, and jumps while the coyote time lasts.
        (first_bug_in_godot, &[("right", 158), ("right jump", 8)], ["state Fall", "state Jump"]),
        (
            || godot_project("travel-held-by-at-end"),
            &[("", 90), ("jump", 75)],
            ["state Fall", "state Idle"],
        ),
    ];
    for (project, moves, [wrong, right]) in games {
        let (game, mended) =
            (Game { project: "", mend: [""; 3], moves, error: "", shown: [""; 3] }, project());
        mended.mend();
        for (folder, fact) in [(project(), wrong), (mended, right)] {
            let (shown, log) = game.play(folder);
            assert!(
                shown.contains(&fact.to_owned()) && log.is_empty(),
                "no {fact}: {shown:?}\n{log}"
            );
        }
    }
}

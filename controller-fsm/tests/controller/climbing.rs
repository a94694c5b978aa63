//! Alternating walls, climbing them, ladders and ledges.

use crate::rig::{assert_close, rigs};

const ALTERNATE: &str = "wall = { jump = true, alternate = true }";
const CLIMB: &str = "wall = { climb = true, jump = true, stamina = 1 }";
const LADDER: &str = "ladder.enabled = true";
const LEDGE: &str = "ledge.enabled = true";

#[test]
fn a_wall_gives_no_second_jump_before_the_other_wall_or_the_ground() {
    for mut rig in rigs(ALTERNATE) {
        rig.play("A AP] A>*0.5s");
        let again = rig.after("AP>] A>]*0.2s");
        assert_eq!(again.jumps(), 1);
        assert_eq!(again.refusals(), ["no jump: already jumped off this wall"]);
        assert_eq!(rig.after("A>] AP").jumps(), 1);
        assert_eq!(rig.after("A<*0.3s AP[ A>*0.3s AP]").jumps(), 3);
        assert_eq!(rig.after("A[ A>*0.2s AP]").jumps(), 2);
        assert_eq!(rig.after("G A*0.2s AP]").jumps(), 2);
    }
}

#[test]
fn grab_holds_a_wall_and_up_and_down_climb_it() {
    for mut rig in rigs(CLIMB) {
        let hold = rig.play("A*0.2s A[+grab");
        assert_eq!((hold.path(), hold.facing), ("Airborne/Climb", -1.0));
        assert_eq!(rig.mark().after("A[>+grab*0.5s").moved_in("Climb"), [0.0, 0.0].into());
        assert_close(rig.after("A[^+grab*0.5s").moved_in("Climb").y, 2.0);
        assert_close(rig.after("A[v+grab*0.5s").moved_in("Climb").y, -2.0);
        assert_eq!(rig.after("A[^C+grab*0.5s").moved_in("Climb").y, 0.0);
        assert_eq!(rig.after("A[").story(), "wall-released Fall");
        assert_eq!(rig.after("A+grab").story(), "wall-released Fall");
        assert_eq!(rig.after("G[v+grab*0.2s").story(), "landed Idle");
    }
}

#[test]
fn on_the_ground_a_climb_starts_with_up() {
    for rig in rigs(CLIMB) {
        assert_eq!(rig.after("G]+grab*0.2s").story(), "");
        assert_eq!(rig.after("G]^+grab*0.2s").story(), "climb Climb");
    }
}

#[test]
fn a_jump_from_the_foot_of_a_wall_with_grab_held_rises_before_it_holds_on() {
    for rig in rigs(CLIMB) {
        let held = rig.after("G]+grab GP]+grab A]+grab*0.6s");
        assert_eq!(held.story(), "jump Jump, climb Climb");
        assert_close(held.highest(), 3.0);
        assert_eq!(rig.after("GP] A] A]+grab").story(), "jump Jump, climb Climb");
        assert_eq!(rig.after("GP+grab A]^+grab").story(), "jump Jump, climb Climb");
    }
}

#[test]
fn stamina_lasts_its_time_over_several_holds_and_the_ground_refills_it() {
    for mut rig in rigs("wall = { climb = true, stamina = 1.01 }") {
        rig.play("A A]^+grab*0.4s A");
        assert_close(rig.controller.stamina_left().unwrap(), 0.61);
        rig.play("A]^+grab*1s");
        assert!(rig.story().ends_with("climb Climb, exhausted Fall"));
        assert_close(rig.moved_in("Climb").y, 4.04);
        assert_eq!(rig.after("A] A]+grab").refusals(), ["no move: out of stamina"]);
        assert_eq!(rig.after("G").controller.stamina_left(), Some(1.01));
    }
}

#[test]
fn with_no_stamina_set_a_hold_never_ends() {
    for rig in rigs("wall = { climb = true, stamina = 0 }") {
        let rig = rig.after("A]+grab*20s");
        assert_eq!((rig.story(), rig.controller.stamina_left()), ("climb Climb".into(), None));
    }
}

#[test]
fn a_jump_leaves_a_climb_though_grab_is_still_held() {
    for mut rig in rigs(CLIMB) {
        rig.play("A A]+grab");
        rig.mark().play("AP]^+grab A]^+grab*0.1s");
        assert_eq!((rig.story(), rig.last().velocity.x), ("wall-jump Jump".into(), -8.0));
        assert_close(rig.peak(), 3.0);
    }
}

#[test]
fn up_or_down_takes_a_ladder_and_climbs_at_its_speed() {
    for rig in rigs(LADDER) {
        assert_eq!(rig.after("GH>*0.2s").story(), "move Run");
        let up = rig.after("G>*0.2s GH^*0.1s AH^>*0.9s AH*1s");
        assert_eq!(up.story(), "move Run, ladder-grabbed Ladder");
        assert_close(up.moved_in("Ladder").y, 5.0);
        assert_eq!((up.moved_in("Ladder").x, up.last().grounded), (0.0, false));
        assert_close(rig.after("A*0.5s AHv*1s").moved_in("Ladder").y, -5.0);
    }
}

#[test]
fn a_ladder_is_left_at_either_end_with_the_key_still_held() {
    for mut rig in rigs(LADDER) {
        assert_eq!(rig.after("GHv*2 AHv*2").story(), "ladder-grabbed Ladder");
        rig.play("AH^");
        assert_eq!(rig.mark().after("G^*0.5s").story(), "ladder-left Idle");
        assert_eq!(rig.after("Av*0.5s").story(), "ladder-left Fall");
        assert_eq!(rig.after("AHv GHv*1s").story(), "landed Idle");
        assert_eq!(rig.after("AHv GHv GH^").story(), "landed Idle, ladder-grabbed Ladder");
    }
}

#[test]
fn crawling_past_a_ladder_does_not_flash_it() {
    for rig in rigs("ladder.enabled = true\ncrouch.enabled = true") {
        assert_eq!(rig.after("Gv> GHv>*0.5s").story(), "crouch Crouch");
    }
}

#[test]
fn a_jump_leaves_a_ladder_and_up_takes_it_again_only_after_a_moment() {
    for mut rig in rigs(LADDER) {
        rig.play("AH^");
        assert_close(rig.after("AHP").peak(), 3.0);
        rig.mark().play("AHP^ AH^*0.5s");
        assert_eq!(rig.story(), "ladder-jump Jump, ladder-grabbed Ladder");
        assert_close(rig.seconds_in("Jump"), 0.2);
    }
}

#[test]
fn a_ledge_is_caught_on_the_way_down_and_held_still() {
    for rig in rigs(LEDGE) {
        let hang = rig.after("GP AE[*1s");
        assert_eq!(hang.story(), "jump Jump, ledge-grabbed Ledge");
        assert_close(hang.highest(), 3.0);
        assert_eq!((hang.moved_in("Ledge"), hang.last().facing), ([0.0, 0.0].into(), -1.0));
        assert_eq!(rig.after("GE]*2 AE]v*2").story(), "walked-off Fall");
    }
}

#[test]
fn a_hang_ends_in_a_climb_a_jump_or_a_drop() {
    for mut rig in rigs(LEDGE) {
        rig.play("A AE[");
        let climb = rig.mark().after("AE[^*2 A*0.4s");
        assert_eq!(climb.story(), "ledge-climbed Jump, apex Fall");
        assert_close(climb.highest(), 1.25);
        assert_eq!((climb.last().velocity.x, climb.jumps()), (-3.0, 0));

        assert_eq!(rig.after("AE[P AE[").story(), "ledge-jump Jump");
        assert_close(rig.after("AE[P").peak(), 3.0);
        assert_eq!(rig.after("AE[v AE[*0.1s").story(), "ledge-dropped Fall");
        assert_eq!(rig.after("A").story(), "ledge-dropped Fall");
        assert_eq!(rig.after("GE[").story(), "landed Idle");
    }
}

#[test]
fn climbing_up_to_a_ledge_goes_over_it_without_hanging() {
    for rig in rigs("ledge.enabled = true\nwall.climb = true") {
        let story = rig.after("A]^+grab*0.2s AE]^+grab*0.1s").story();
        assert_eq!(story, "climb Climb, ledge-climbed Jump");
    }
}

#[test]
fn an_upward_dash_that_ends_at_a_ledge_catches_it_without_a_fall() {
    for rig in rigs("ledge.enabled = true\ndash.directions = 4") {
        assert_eq!(rig.after("GD^ AE]*0.3s").story(), "dash Dashing, ledge-grabbed Ledge");
    }
}

#[test]
fn each_hold_is_off_by_default_and_turning_it_off_lets_go() {
    for (file, keys) in [(CLIMB, "A]+grab"), (LADDER, "AH^"), (LEDGE, "AE]")] {
        for (mut rig, off) in rigs(file).zip(rigs("")) {
            assert_eq!(off.after(keys).story(), "walked-off Fall");
            assert_ne!(rig.play(keys).path(), "Airborne/Fall");
            rig.controller.set_config(*off.controller.config()).unwrap();
            assert_eq!(rig.play(keys).path(), "Airborne/Fall");
        }
    }
}

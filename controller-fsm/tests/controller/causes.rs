//! Every cause and refusal, with all the built-in moves on at once.

use crate::rig::{EVERY_MOVE, rigs};

#[test]
fn each_change_of_state_gives_its_cause() {
    for rig in rigs(EVERY_MOVE) {
        for (script, story) in [
            ("G> G", "move Run, stop Idle"),
            ("GP AC G", "jump Jump, ceiling Fall, landed Idle"),
            ("G A AP AP", "walked-off Fall, coyote-jump Jump, air-jump Jump"),
            ("A ANP G A*0.6s", "walked-off Fall, buffered-jump Jump, apex Fall"),
            ("GD G*0.2s", "dash Dashing, dash-ended Idle"),
            ("GD GP", "dash Dashing, dash-jump Jump"),
            ("A A>] A", "walked-off Fall, wall-grabbed WallSlide, wall-released Fall"),
            ("A AP] A AP[", "walked-off Fall, wall-jump Jump, wall-jump Jump"),
            ("A] AP", "walked-off Fall, wall-coyote-jump Jump"),
            ("A>]+grab*0.6s", "climb Climb, exhausted WallSlide"),
            ("Gv G", "crouch Crouch, stand Idle"),
            ("GH^ A^", "ladder-grabbed Ladder, ladder-left Fall"),
            ("GH^ AHP", "ladder-grabbed Ladder, ladder-jump Jump"),
            ("AE] AE]^", "ledge-grabbed Ledge, ledge-climbed Jump"),
            ("AE] AE]v", "ledge-grabbed Ledge, ledge-dropped Fall"),
            ("AE] AE]P", "ledge-grabbed Ledge, ledge-jump Jump"),
        ] {
            assert_eq!(rig.after(script).story(), story);
        }
    }
}

#[test]
fn the_hosts_controls_leave_every_new_state() {
    for rig in rigs(EVERY_MOVE) {
        for place in ["A]+grab", "Gv", "AH^", "AE]"] {
            let [mut launched, mut resumed, mut reset] = [(); 3].map(|()| rig.after(place));
            launched.controller.launch([0.0, 15.0]);
            resumed.controller.resume([0.0, -1.0]);
            reset.controller.reset();
            assert_eq!(launched.mark().after(&format!("{place}*0.1s")).story(), "launch Jump");
            assert_eq!(resumed.mark().after("A").story(), "resume Fall");
            assert_eq!(reset.mark().after("G").story(), "reset Idle");
        }
    }
}

#[test]
fn the_plain_refusals_are_the_same_at_every_rate() {
    for rig in rigs("dash.enabled = false") {
        for (script, refusal) in [
            ("GD", "no dash: turned off in the config"),
            ("A AP A*0.2s", "no jump: no ground came in time"),
            ("A AP AP", "no jump: replaced by a newer press"),
        ] {
            assert_eq!(rig.after(script).refusals(), [refusal]);
        }
        let late = rig.after(&format!("G A*{} AP A*0.2s", (0.2 / rig.dt).round() as usize - 1));
        assert_eq!(late.refusals(), ["no jump: too late by 100 ms"]);
    }
}

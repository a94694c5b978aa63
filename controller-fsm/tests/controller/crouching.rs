use crate::rig::{EVERY_MOVE, assert_close, rigs};

const CROUCH: &str = "crouch.enabled = true";

#[test]
fn down_crouches_and_crawls_at_its_speed() {
    for (mut rig, off) in rigs(CROUCH).zip(rigs("")) {
        let step = rig.play("G>*0.2s Gv>*0.2s");
        assert_eq!((step.path(), step.crouched, step.grounded), ("Grounded/Crouch", true, true));
        assert_close(rig.mark().after("Gv>*1s").moved_in("Crouch").x, 3.0);
        assert_eq!(rig.after("G>").story(), "stand Run");
        assert_eq!(rig.after("G").story(), "stand Idle");
        assert_eq!(rig.after("Av Gv").story(), "walked-off Fall, landed Crouch");
        assert_close(rig.after("GPv").peak(), 3.0);
        assert_eq!(off.after("Gv").story(), "");
    }
}

#[test]
fn a_ceiling_keeps_a_crouch_but_does_not_start_one() {
    for rig in rigs(CROUCH) {
        assert_eq!(rig.after("GC*0.2s").story(), "");
        assert_eq!(rig.after("Gv GC*1s").story(), "crouch Crouch");
        assert_eq!(rig.after("Gv GC*1s G").story(), "crouch Crouch, stand Idle");
    }
}

#[test]
fn with_no_room_a_jump_waits_and_is_then_refused() {
    for rig in rigs(CROUCH) {
        assert_eq!(rig.after("Gv GCP GC*0.2s").refusals(), ["no jump: no room to stand"]);
        assert_eq!(rig.after("Gv GCP G").story(), "crouch Crouch, buffered-jump Jump");
    }
}

#[test]
fn nothing_that_the_player_presses_stands_up_under_a_ceiling() {
    for rig in rigs(EVERY_MOVE) {
        for keys in ["GCD", "GCD^", "GCD GCP", "GCH^", "GC]^+grab"] {
            let rig = rig.after(&format!("Gv {keys} GC*0.5s"));
            assert!(rig.steps.iter().all(|step| step.crouched), "{keys}: {}", rig.story());
        }
    }
}

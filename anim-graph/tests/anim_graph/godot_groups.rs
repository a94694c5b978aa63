//! Grouped machines, whose transitions from Start and to End run with their parent's settings.

use crate::command::{Folder, NONE};
use crate::scene::scene;

fn faults(sketch: &str) -> Vec<String> {
    Folder::new().with("a.tscn", scene(sketch)).faults()
}

/// A crouch of `kind` 0 (Root) or 2 (Grouped), with these inner transitions.
fn crouch(kind: u8, inner: &str) -> Vec<String> {
    faults(&format!(
        "Stand~1 Low:{kind} Low/Duck=0.1 Low/Hold~1\nStart -> Stand\nStand -> Low : down\n\
         Low -> Stand : !down\nLow/Duck -> Hold : ; switch_mode = 2\n{inner}"
    ))
}

#[test]
fn settings_that_the_parent_replaces_are_no_fault() {
    for (inner, in_a_root_machine) in [
        ("Low/Start -> Duck\nLow/Hold -> End : ; switch_mode = 2", "impossible-transition"),
        ("Low/Start -> Duck\nLow/Hold -> End : v == Vector2.ZERO", "impossible-transition"),
        ("Low/Start -> Duck : n > 1 and n < 0\nLow/Hold -> End", "impossible-transition"),
        ("Low/Start -> Duck : go ; advance_mode = 1\nLow/Hold -> End", "ignored-transition"),
        ("Low/Start -> Duck\nLow/Duck -> End : ; priority = 0", "shadowed-transition"),
    ] {
        assert_eq!(crouch(2, inner), NONE, "{inner}");
        assert!(crouch(0, inner).iter().any(|fault| fault.contains(in_a_root_machine)), "{inner}");
    }
}

#[test]
fn a_fault_between_a_groups_own_states_is_still_found() {
    let inner = "Low/Start -> Duck\nLow/Hold -> Duck : ; switch_mode = 2";
    assert_eq!(crouch(2, inner), ["error impossible-transition Hold"]);
}

#[test]
fn a_player_with_a_grouped_machine_is_played() {
    let player = |inner: &str| {
        faults(&format!(
            "Idle~1 Run~1 Air:2 Air/Jump~1 Air/Fall~1\nStart -> Idle\n\
             Idle -> Run : is_on_floor() and velocity.x != 0\n\
             Run -> Idle : is_on_floor() and velocity.x == 0\n\
             Idle Run -> Air : !is_on_floor()\nAir -> Idle : is_on_floor()\n\
             Air/Start -> Jump : ; advance_mode = 1\nAir/Fall -> End : ; advance_mode = 1\n\
             Air/Jump -> Fall : velocity.y > 0\n{inner}"
        ))
    };
    assert_eq!(player("Air/Fall -> Jump : velocity.y < 0"), NONE);
    assert_eq!(player(""), ["warning missing-transition Fall"]);
}

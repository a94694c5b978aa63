//! Own moves among the rest: what they inherit, and who wins a tick.

use crate::rig::{EVERY_MOVE, assert_close, recipe, rigs};

const SLIDE: &str = r#"
    [[moves]]
    name = "Grounded/Slide"
    from = ["Grounded"]
    button = "slide"
    lasts = 0.5
    velocity = [12, 0]
"#;

#[test]
fn a_grounded_move_inherits_every_way_out_of_grounded() {
    for mut rig in rigs(&format!("{EVERY_MOVE}{SLIDE}{}", recipe("combo"))) {
        rig.play("G+slide");
        for (keys, story) in [
            ("GP", "jump Jump"),
            ("GD", "dash Dashing"),
            ("A AP", "walked-off Fall, coyote-jump Jump"),
            ("GH^", "ladder-grabbed Ladder"),
            ("G+attack", "move-started Hit1"),
            ("Gv*0.4s", ""),
            ("Gv*0.6s", "move-ended Crouch"),
        ] {
            assert_eq!(rig.mark().after(keys).story(), story);
        }
    }
}

#[test]
fn cancel_replaces_the_inherited_presses_but_not_the_loss_of_the_ground() {
    for mut rig in rigs(&format!("{EVERY_MOVE}{SLIDE}cancel = []\n{}", recipe("combo"))) {
        rig.play("G+slide");
        assert_eq!(rig.mark().after("GP GD GH^ G+attack").story(), "");
        assert_eq!(rig.after("A").story(), "walked-off Fall");
    }
}

#[test]
fn an_airborne_move_inherits_the_jumps_and_the_grabs() {
    for mut rig in rigs(&format!("{EVERY_MOVE}{}", recipe("glide"))) {
        rig.play("A A+glide");
        for (keys, story) in
            [("AP", "air-jump Jump"), ("AP]", "wall-jump Jump"), ("AE]", "ledge-grabbed Ledge")]
        {
            assert_eq!(rig.mark().after(&format!("{keys}+glide")).story(), story);
        }
    }
}

#[test]
fn a_move_from_a_crouch_stays_low_and_ends_in_one_under_a_ceiling() {
    for rig in rigs(&format!("{EVERY_MOVE}{SLIDE}")) {
        let rig = rig.after("Gv G+slide GCP GC*0.6s");
        assert_eq!(rig.story(), "crouch Crouch, move-started Slide, move-ended Crouch");
        assert!(rig.steps.iter().all(|step| step.crouched));
    }
}

#[test]
fn a_sensor_comes_first_then_a_named_state_then_the_order_of_the_list() {
    let file = r#"moves = [
        { name = "First", from = ["Grounded"], button = "x", lasts = 1 },
        { name = "Second", from = ["Grounded"], button = "x", lasts = 1 },
        { name = "Named", from = ["Run"], button = "x", lasts = 1 },
        { name = "Sensed", from = ["Any"], sensor = "s", lasts = 1 },
    ]"#;
    for mut rig in rigs(file) {
        for (script, path) in [("G GPD+x", "First"), ("G> G>+x", "Named"), ("G> G>+x!s", "Sensed")]
        {
            assert_eq!(rig.after(script).last().path(), path);
        }
        rig.controller.launch([0.0, 5.0]);
        assert_eq!(rig.after("G+x!s").story(), "launch Jump");
    }
}

#[test]
fn a_group_in_from_names_each_move_in_it() {
    let parry = r#"[[moves]]
        name = "Parry"
        from = ["Combo"]
        button = "parry"
        lasts = 0.1"#;
    for rig in rigs(&format!("{}{parry}", recipe("combo"))) {
        assert_eq!(rig.after("G+parry").story(), "");
        assert_eq!(rig.after("G+attack G+parry").story(), "move-started Hit1, move-started Parry");
    }
}

#[test]
fn a_press_that_loses_the_tick_to_a_move_is_refused_for_that_reason() {
    for rig in rigs(&format!("jump.buffer_time = 0\n{}", recipe("combo"))) {
        let refusals = rig.after("G GPD+attack").refusals();
        assert_eq!(
            refusals,
            ["no jump: in the middle of a move", "no dash: in the middle of a move"]
        );
    }
}

#[test]
fn a_move_on_jump_or_dash_takes_the_press_and_otherwise_leaves_it() {
    let file = r#"moves = [
        { name = "Backflip", from = ["Grounded"], button = "jump", held = ["up"], height = 4, lasts = 0.2 },
        { name = "Dodge", from = ["Grounded"], button = "dash", velocity = [-10, 0], lasts = 0.2 },
    ]"#;
    for rig in rigs(file) {
        let flip = rig.after("A AP G^ A*1s");
        assert_eq!((flip.jumps(), flip.refusals()), (0, vec![]));
        assert_close(flip.seconds_in("Backflip"), 0.2);
        assert_eq!(rig.after("GP").story(), "jump Jump");
        let dodge = rig.after("GD G*0.3s");
        assert_close(dodge.moved_in("Dodge").x, -2.0);
        assert_eq!(dodge.refusals(), [""; 0]);
        assert_eq!(rig.after("A AD").last().path(), "Dashing");
    }
}

#[test]
fn a_glide_on_the_jump_button_does_not_steal_a_jump() {
    let file = r#"jump.air_jumps = 1
        moves = [{ name = "Airborne/Glide", from = ["Fall"], while_held = "jump", fall_speed = 2 }]"#;
    for rig in rigs(file) {
        assert_eq!(rig.after("G A AP A").story(), "walked-off Fall, coyote-jump Jump");
        let mut rig = rig.after("A*0.2s AP A*0.5s");
        assert_eq!(rig.story(), "walked-off Fall, air-jump Jump, move-started Glide");
        assert_eq!(rig.mark().after("AR AP A").story(), "move-ended Fall, move-started Glide");
    }
}

#[test]
fn a_held_move_does_not_flash_before_a_buffered_jump() {
    let file =
        r#"moves = [{ name = "Grounded/Block", from = ["Grounded"], while_held = "block" }]"#;
    for rig in rigs(file) {
        assert_eq!(
            rig.after("A AP G+block A+block").story(),
            "walked-off Fall, buffered-jump Jump"
        );
        assert_eq!(rig.after("A G+block").story(), "walked-off Fall, move-started Block");
    }
}

#[test]
fn a_button_with_a_move_on_the_ground_and_one_in_the_air_works_as_the_ground_comes_and_goes() {
    let file = r#"moves = [
        { name = "Grounded/Slash", from = ["Grounded"], button = "x", lasts = 0.2 },
        { name = "Airborne/Spin", from = ["Airborne"], button = "x", lasts = 0.2 },
    ]"#;
    for rig in rigs(file) {
        assert_eq!(rig.after("A G+x").last().path(), "Grounded/Slash");
        assert_eq!(rig.after("G A+x").last().path(), "Airborne/Spin");
    }
}

#[test]
fn a_new_config_keeps_the_moves_and_the_one_under_way() {
    for mut rig in rigs(SLIDE) {
        rig.play("G+slide G");
        rig.controller.set_config(rig.controller.config().scaled(2.0)).unwrap();
        assert_close(rig.after("G*1s").moved_in("Slide").x, 6.0);
    }
}

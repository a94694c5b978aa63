use controller_fsm::{Contacts, Input, State};

use crate::rig::{RATES, Rig, assert_close};

#[test]
fn run_means_a_direction_is_held() {
    let mut rig = Rig::new();
    assert_eq!(rig.play("G>]").state, State::Run);
    let sliding = rig.play("G>*20 G");
    assert_eq!((sliding.state, sliding.signals().speed), (State::Idle, 0.0));
    assert!(sliding.velocity.x > 0.0);
}

#[test]
fn each_rate_applies_where_it_should() {
    let change_a_second = |before: &str, keys: &str| {
        let mut rig = Rig::new();
        let speed = rig.play(before).velocity.x;
        (rig.play(keys).velocity.x - speed) * 60.0
    };
    assert_close(change_a_second("G", "G>"), 80.0);
    assert_close(change_a_second("G>*20", "G"), -100.0);
    assert_close(change_a_second("G>*20", "G<"), -160.0);
    assert_close(change_a_second("A", "A>"), 80.0 * 0.65);
}

#[test]
fn a_second_of_running_and_falling_covers_the_same_distance_at_every_rate() {
    for hz in RATES {
        let mut rig = Rig::new().at(hz);
        let last = rig.play(&format!("A>*{hz}"));
        assert_eq!(<[f32; 2]>::from(last.velocity), [8.0, -22.0]);
        assert_close(rig.steps.iter().map(|step| step.displacement.x).sum(), 8.0 - 32.0 / 52.0);
        assert_close(rig.steps.iter().map(|step| step.displacement.y).sum(), 242.0 / 56.25 - 22.0);
    }
}

#[test]
fn a_wall_stops_only_movement_into_it() {
    let mut rig = Rig::new();
    let blocked = rig.play("G>*20 G>]");
    assert_eq!((blocked.velocity.x, blocked.displacement.x), (0.0, 0.0));
    assert!(rig.play("G<]").velocity.x < 0.0);
}

#[test]
fn the_axis_scales_the_speed_and_is_clamped() {
    for (axis, speed) in [(0.5, 4.0), (-7.0, -8.0), (f32::NAN, 0.0), (f32::INFINITY, 0.0)] {
        let mut player = Rig::new().controller;
        for _ in 0..30 {
            player.step(0.02, Input::new().with_axis(axis), Contacts::GROUND);
        }
        assert_eq!(player.velocity().x, speed);
    }
}

//! A gamepad's events, from after the driver.

use controller_fsm::State;
use demo::workbench::PadButton::{East, LeftTrigger, Right, Select, South, Start, Up, West};
use demo::workbench::PadEvent::{self, Connected, Disconnected, Pressed, Released, StickX, StickY};

use crate::window::Window;

fn send<const N: usize>(window: &mut Window, events: [PadEvent; N]) {
    events.into_iter().for_each(|event| window.0.state_mut().handle_gamepad(event));
    window.0.step();
}

#[test]
fn the_stick_runs_as_fast_as_it_is_tilted_and_its_drift_is_ignored() {
    let mut window = Window::new();
    window.click("Moves");
    window.click("Crouch");
    send(&mut window, [StickX(0.2), StickY(-0.4)]);
    assert_eq!(window.state(), State::Idle);
    for (tilt, speed) in [(0.45, 4.0), (0.95, 8.0)] {
        send(&mut window, [StickX(tilt)]);
        window.0.run_steps(10);
        assert_eq!((window.state(), window.step().velocity.x), (State::Run, speed));
    }
    send(&mut window, [StickY(-0.7)]);
    assert_eq!(window.state(), State::Crouch);
}

#[test]
fn its_buttons_jump_dash_pause_and_respawn() {
    let mut window = Window::new();
    let start = window.feet();
    send(&mut window, [Pressed(South), Released(South)]);
    assert_eq!(window.state(), State::Jump);
    send(&mut window, [Pressed(East)]);
    assert_eq!(window.state(), State::Dashing);
    send(&mut window, [Pressed(Start), Released(Start)]);
    window.0.run_steps(3);
    assert!(window.session().is_paused());
    send(&mut window, [Pressed(Start)]);
    send(&mut window, [Pressed(Select)]);
    assert_eq!(window.feet(), start);
}

#[test]
fn it_climbs_and_does_a_move_of_the_games_own() {
    let mut window = Window::new();
    window.click("Moves");
    window.click("Combo");
    window.click("Try: Climb");
    send(&mut window, [Pressed(West), Released(West)]);
    assert_eq!(window.step().path(), "Combo/Hit1");
    send(&mut window, [Pressed(Right), Pressed(Up), Pressed(LeftTrigger)]);
    window.run_until(|window| window.state() == State::Climb && window.feet().y > 5.0);
}

#[test]
fn unplugging_it_lets_go_of_everything() {
    let mut window = Window::new();
    window.click("Moves");
    send(&mut window, [Connected("Test pad".to_owned()), StickX(1.0), Pressed(Right)]);
    assert!(window.shows("Gamepad: Test pad") && window.state() == State::Run);
    send(&mut window, [Disconnected]);
    assert!(window.shows("Gamepad: none found") && window.state() == State::Idle);
}

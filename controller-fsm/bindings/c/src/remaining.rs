//! What is left of each timer and charge, for a HUD or a debug overlay.

use controller_fsm::{Controller, Timer};

use crate::pointers::answer;
use crate::{CFSM_UNKNOWN, CfsmController, Failure};

/// Gives the seconds that a `CFSM_TIMER_` has left as the next step begins, or -1 if it is not running.
///
/// # Safety
/// `seconds` is null, or can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfsm_time_left(
    controller: Option<&CfsmController>,
    timer: i32,
    seconds: *mut f32,
) -> i32 {
    let left =
        |controller: &Controller| match Timer::ALL.iter().find(|&&known| known as i32 == timer) {
            Some(&timer) => Ok(controller.time_left(timer).unwrap_or(-1.0)),
            None => Err(Failure(CFSM_UNKNOWN, format!("no timer is numbered {timer}"))),
        };
    // SAFETY: the caller vouches for it.
    unsafe { answer(controller, seconds, left) }
}

/// Gives how many air jumps remain before the next landing.
///
/// # Safety
/// `count` is null, or can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfsm_air_jumps_left(
    controller: Option<&CfsmController>,
    count: *mut i32,
) -> i32 {
    let left = |controller: &Controller| Ok(controller.air_jumps_left() as i32);
    // SAFETY: the caller vouches for it.
    unsafe { answer(controller, count, left) }
}

/// Gives how many dashes remain before the next ground, or -1 if `dash.charges` sets no limit.
///
/// # Safety
/// `count` is null, or can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfsm_dashes_left(
    controller: Option<&CfsmController>,
    count: *mut i32,
) -> i32 {
    let left =
        |controller: &Controller| Ok(controller.dashes_left().map_or(-1, |left| left as i32));
    // SAFETY: the caller vouches for it.
    unsafe { answer(controller, count, left) }
}

/// Gives the seconds of climbing that remain, or -1 if `wall.stamina` sets no limit.
///
/// # Safety
/// `seconds` is null, or can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfsm_stamina_left(
    controller: Option<&CfsmController>,
    seconds: *mut f32,
) -> i32 {
    let left = |controller: &Controller| Ok(controller.stamina_left().unwrap_or(-1.0));
    // SAFETY: the caller vouches for it.
    unsafe { answer(controller, seconds, left) }
}

use controller_fsm::Controller;

use crate::pointers::make;
use crate::structs::{read_sized, write_sized};
use crate::{CFSM_BAD_CONFIG, CfsmConfig, CfsmStep, CfsmTick, Failure, finite, guarded, present};

/// One character.
pub struct CfsmController(pub(crate) Controller);

fn change(controller: Option<&mut CfsmController>, apply: impl FnOnce(&mut Controller)) -> i32 {
    guarded(|| present(controller, "controller").map(|controller| apply(&mut controller.0)))
}

/// Makes a controller in `*made`, or null on failure. Free it with `cfsm_free`.
///
/// # Safety
/// `made` is null, or can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfsm_new(
    config: Option<&CfsmConfig>,
    made: *mut *mut CfsmController,
) -> i32 {
    let build = || Ok(CfsmController(present(config, "config")?.0.controller()?));
    // SAFETY: the caller vouches for it.
    guarded(|| unsafe { make(made, build) })
}

/// Frees a controller.
#[unsafe(no_mangle)]
pub extern "C" fn cfsm_free(controller: Option<Box<CfsmController>>) {
    drop(controller);
}

/// Lets one tick pass, without allocating. Set the `size` of both structs first.
///
/// # Safety
/// `tick` and `step` are each null, or point to at least `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfsm_step(
    controller: Option<&mut CfsmController>,
    tick: *const CfsmTick,
    step: *mut CfsmStep,
) -> i32 {
    guarded(|| {
        let controller = &mut present(controller, "controller")?.0;
        // SAFETY: the caller vouches for both pointers.
        unsafe {
            let tick = read_sized(tick)?;
            tick.check()?;
            write_sized(step, || {
                CfsmStep::of(&controller.step(tick.dt, tick.input(), tick.contacts()))
            })
        }
    })
}

/// Makes `to` continue exactly as `from` would, for rollback. Config and own moves go with it.
///
/// # Safety
/// Each is null, or a controller that has not been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfsm_copy(to: *mut CfsmController, from: *const CfsmController) -> i32 {
    guarded(|| {
        // SAFETY: the caller vouches for it.
        let source = present(unsafe { from.as_ref() }, "from")?;
        if !std::ptr::eq(to, from) {
            // SAFETY: the caller vouches for it, and it is not the one that is borrowed.
            present(unsafe { to.as_mut() }, "to")?.0.clone_from(&source.0);
        }
        Ok(())
    })
}

/// Retunes from the next step on. On failure the old tuning stays.
/// The controller keeps its own moves, so `config` must have the same ones or none.
#[unsafe(no_mangle)]
pub extern "C" fn cfsm_set_config(
    controller: Option<&mut CfsmController>,
    config: Option<&CfsmConfig>,
) -> i32 {
    guarded(|| {
        let controller = &mut present(controller, "controller")?.0;
        let new = &present(config, "config")?.0;
        if !new.moves.is_empty() && new.moves != *controller.own_moves() {
            let fault =
                "the config's moves are not the controller's; make a new controller from it";
            return Err(Failure(CFSM_BAD_CONFIG, fault.to_owned()));
        }
        Ok(controller.set_config(new.config)?)
    })
}

/// Sets the velocity in the next step, for a spring or knockback.
#[unsafe(no_mangle)]
pub extern "C" fn cfsm_launch(controller: Option<&mut CfsmController>, x: f32, y: f32) -> i32 {
    change(controller, |controller| controller.launch([x, y]))
}

/// Takes over again with this velocity, after the game has moved the character itself.
#[unsafe(no_mangle)]
pub extern "C" fn cfsm_resume(controller: Option<&mut CfsmController>, x: f32, y: f32) -> i32 {
    change(controller, |controller| controller.resume([x, y]))
}

/// Starts afresh in the next step, for a respawn.
#[unsafe(no_mangle)]
pub extern "C" fn cfsm_reset(controller: Option<&mut CfsmController>) -> i32 {
    change(controller, Controller::reset)
}

/// Shuts every jump window in the next step, to drop through a platform.
#[unsafe(no_mangle)]
pub extern "C" fn cfsm_shut_windows(controller: Option<&mut CfsmController>) -> i32 {
    change(controller, Controller::shut_windows)
}

/// Adds to the velocity in the next step, for wind or recoil. Unlike a launch, it ends no move.
#[unsafe(no_mangle)]
pub extern "C" fn cfsm_impulse(controller: Option<&mut CfsmController>, x: f32, y: f32) -> i32 {
    guarded(|| {
        let controller = &mut present(controller, "controller")?.0;
        finite(&[x, y], "an impulse").map(|()| controller.impulse([x, y]))
    })
}

/// Refills air jumps, dashes, stamina and the charges of the game's own moves, for a pickup.
#[unsafe(no_mangle)]
pub extern "C" fn cfsm_refill(controller: Option<&mut CfsmController>) -> i32 {
    change(controller, Controller::refill)
}

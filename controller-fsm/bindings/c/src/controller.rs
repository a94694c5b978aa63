use controller_fsm::Controller;

use crate::structs::{read_sized, write_sized};
use crate::{CfsmConfig, CfsmStep, CfsmTick, guarded, present};

/// One character.
pub struct CfsmController(Controller);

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
    guarded(|| {
        present((!made.is_null()).then_some(()), "made")?;
        // SAFETY: it is not null, and the caller vouches for the rest.
        let set = |controller| unsafe { made.write(controller) };
        set(std::ptr::null_mut());
        set(Box::into_raw(Box::new(CfsmController(Controller::new(
            present(config, "config")?.0,
        )?))));
        Ok(())
    })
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
            write_sized(step, || {
                CfsmStep::of(&controller.step(tick.dt, tick.input(), tick.contacts()))
            })
        }
    })
}

/// Makes `to` continue exactly as `from` would, for rollback.
///
/// # Safety
/// Each is null, or a controller that has not been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfsm_copy(to: *mut CfsmController, from: *const CfsmController) -> i32 {
    guarded(|| {
        // SAFETY: the caller vouches for both, and the borrows do not overlap, so they may be the same.
        let copy = present(unsafe { from.as_ref() }, "from")?.0.clone();
        present(unsafe { to.as_mut() }, "to")?.0 = copy;
        Ok(())
    })
}

/// Retunes from the next step on. On failure the old tuning stays.
#[unsafe(no_mangle)]
pub extern "C" fn cfsm_set_config(
    controller: Option<&mut CfsmController>,
    config: Option<&CfsmConfig>,
) -> i32 {
    guarded(|| Ok(present(controller, "controller")?.0.set_config(present(config, "config")?.0)?))
}

/// Sets the velocity in the next step, for a spring or knockback.
#[unsafe(no_mangle)]
pub extern "C" fn cfsm_launch(controller: Option<&mut CfsmController>, x: f32, y: f32) -> i32 {
    change(controller, |controller| controller.launch([x, y]))
}

/// Takes over again with this velocity, after a ladder or a cutscene.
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

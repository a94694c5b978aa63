//! A controller as bytes, for a saved game.

use controller_fsm::Controller;

use crate::pointers::answer;
use crate::{CFSM_BAD_SAVE, CFSM_BAD_SIZE, CFSM_PANIC, CfsmController, Failure, guarded, present};

/// JSON names its fields, so later releases can read it.
fn snapshot(controller: &Controller) -> Result<Vec<u8>, Failure> {
    serde_json::to_vec(controller).map_err(|error| Failure(CFSM_PANIC, error.to_string()))
}

/// Gives how many bytes `cfsm_save` would write now. Any change to the controller may change it.
///
/// # Safety
/// `size` is null, or can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfsm_save_size(
    controller: Option<&CfsmController>,
    size: *mut u32,
) -> i32 {
    // SAFETY: the caller vouches for it.
    unsafe { answer(controller, size, |controller| Ok(snapshot(controller)?.len() as u32)) }
}

/// Writes all of a controller, with its config and own moves, as the number of bytes that
/// `cfsm_save_size` gives. They are JSON, with no zero at the end.
///
/// # Safety
/// `bytes` is null, or points to at least `size` bytes that can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfsm_save(
    controller: Option<&CfsmController>,
    bytes: *mut u8,
    size: u32,
) -> i32 {
    guarded(|| {
        let saved = snapshot(&present(controller, "controller")?.0)?;
        present((!bytes.is_null()).then_some(()), "bytes")?;
        if saved.len() > size as usize {
            let fault = format!("size is {size}, but the controller needs {}", saved.len());
            return Err(Failure(CFSM_BAD_SIZE, fault));
        }
        // SAFETY: it is not null, and has room.
        unsafe { bytes.copy_from(saved.as_ptr(), saved.len()) };
        Ok(())
    })
}

/// Makes a controller continue exactly as the saved one would. On failure it stays as it was.
///
/// # Safety
/// `bytes` is null, or points to at least `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfsm_restore(
    controller: Option<&mut CfsmController>,
    bytes: *const u8,
    size: u32,
) -> i32 {
    guarded(|| {
        let controller = present(controller, "controller")?;
        present((!bytes.is_null()).then_some(()), "bytes")?;
        // SAFETY: it is not null, and the caller vouches for the rest.
        let saved = unsafe { std::slice::from_raw_parts(bytes, size as usize) };
        controller.0 = serde_json::from_slice(saved).map_err(|error| {
            Failure(CFSM_BAD_SAVE, format!("the bytes are not a saved controller: {error}"))
        })?;
        Ok(())
    })
}

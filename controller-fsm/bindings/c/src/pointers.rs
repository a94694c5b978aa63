//! Reading a caller's strings, and writing its results.

use std::ffi::{CStr, c_char};

use controller_fsm::Controller;

use crate::{CfsmController, Failure, guarded, present};

/// Text that is not UTF-8 fails with `status`.
pub(crate) unsafe fn read_text<'a>(
    text: *const c_char,
    name: &str,
    status: i32,
) -> Result<&'a str, Failure> {
    present((!text.is_null()).then_some(()), name)?;
    // SAFETY: it is not null, and the caller vouches for the rest.
    let text = unsafe { CStr::from_ptr(text) };
    text.to_str().map_err(|error| Failure(status, format!("{name} is not UTF-8: {error}")))
}

/// Leaves a new handle in `*made`, or null on failure.
pub(crate) unsafe fn make<T>(
    made: *mut *mut T,
    build: impl FnOnce() -> Result<T, Failure>,
) -> Result<(), Failure> {
    present((!made.is_null()).then_some(()), "made")?;
    // SAFETY: it is not null, and the caller vouches for the rest.
    let set = |handle| unsafe { made.write(handle) };
    set(std::ptr::null_mut());
    set(Box::into_raw(Box::new(build()?)));
    Ok(())
}

/// Writes what `ask` reads from a controller. `result` is raw because it may be uninitialised.
pub(crate) unsafe fn answer<T>(
    controller: Option<&CfsmController>,
    result: *mut T,
    ask: impl FnOnce(&Controller) -> Result<T, Failure>,
) -> i32 {
    guarded(|| {
        let controller = &present(controller, "controller")?.0;
        present((!result.is_null()).then_some(()), "the pointer for the result")?;
        // SAFETY: it is not null, and the caller vouches for the rest.
        ask(controller).map(|value| unsafe { result.write(value) })
    })
}

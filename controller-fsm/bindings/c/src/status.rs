use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// It worked.
pub const CFSM_OK: i32 = 0;
/// A pointer was null.
pub const CFSM_NULL: i32 = 1;
/// A config field is unknown or out of range, or a controller's file has a mistake.
pub const CFSM_BAD_CONFIG: i32 = 2;
/// A struct's `size` is less than any version of it has had, or a buffer is too small.
pub const CFSM_BAD_SIZE: i32 = 3;
/// The library has a bug.
pub const CFSM_PANIC: i32 = 4;
/// No button, sensor, state or timer has that name or number.
pub const CFSM_UNKNOWN: i32 = 5;
/// An impulse, or a tick's `axis_y` or `ground_velocity`, is NaN or infinite.
pub const CFSM_NOT_FINITE: i32 = 6;
/// The bytes to restore are damaged, or were saved by a later release.
pub const CFSM_BAD_SAVE: i32 = 7;

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

pub(crate) struct Failure(pub(crate) i32, pub(crate) String);

impl From<controller_fsm::ConfigError> for Failure {
    fn from(error: controller_fsm::ConfigError) -> Self {
        Self(CFSM_BAD_CONFIG, error.to_string())
    }
}

pub(crate) fn present<T>(pointed_at: Option<T>, name: &str) -> Result<T, Failure> {
    pointed_at.ok_or_else(|| Failure(CFSM_NULL, format!("{name} is null")))
}

pub(crate) fn finite(values: &[f32], name: &str) -> Result<(), Failure> {
    match values.iter().find(|value| !value.is_finite()) {
        Some(value) => Err(Failure(CFSM_NOT_FINITE, format!("{name} must be finite, not {value}"))),
        None => Ok(()),
    }
}

/// Each entry point that can fail runs inside this, so that no panic crosses the boundary.
pub(crate) fn guarded(work: impl FnOnce() -> Result<(), Failure>) -> i32 {
    let outcome = catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(Failure(CFSM_PANIC, "the library panicked".to_owned())));
    let Err(Failure(status, cause)) = outcome else { return CFSM_OK };
    // An error may quote a TOML key, which can hold a zero byte.
    let cause = cause.replace('\0', "\\0");
    let _ = LAST_ERROR.try_with(|last| last.replace(CString::new(cause).unwrap_or_default()));
    status
}

/// Why this thread's last failed call failed, as UTF-8. It is valid until the next one fails.
#[unsafe(no_mangle)]
pub extern "C" fn cfsm_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

#[test]
fn a_panic_becomes_a_status() {
    assert_eq!(guarded(|| panic!("on purpose")), CFSM_PANIC);
}

//! From the names in a controller's file to the numbers in the structs, and back.

use std::ffi::c_char;

use controller_fsm::{Controller, MoveError, State};

use crate::pointers::{answer, read_text};
use crate::{CFSM_BAD_SIZE, CFSM_UNKNOWN, CfsmController, Failure, guarded, present};

fn unknown(error: MoveError) -> Failure {
    Failure(CFSM_UNKNOWN, error.to_string())
}

/// The number and path of each built-in state, and then of each own move.
fn states(controller: &Controller) -> Vec<(i32, String)> {
    let built_in = State::ALL.iter().map(|&state| (state as i32, state.path().to_owned()));
    let own = controller.own_moves().ids().map(|id| (id.number(), id.path().to_owned()));
    built_in.chain(own).collect()
}

/// Gives the bit in a tick's `buttons_pressed` and `buttons_held` of a button that the game's own moves name.
///
/// # Safety
/// `name` is null, or a string that ends in a zero byte. `bit` is null, or can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfsm_find_button(
    controller: Option<&CfsmController>,
    name: *const c_char,
    bit: *mut u64,
) -> i32 {
    // SAFETY: the caller vouches for both pointers.
    unsafe {
        answer(controller, bit, |controller| {
            let name = read_text(name, "name", CFSM_UNKNOWN)?;
            Ok(controller.own_moves().button(name).map_err(unknown)?.bit())
        })
    }
}

/// Gives the bit in a tick's `sensors` of a sensor that the game's own moves name.
///
/// # Safety
/// `name` is null, or a string that ends in a zero byte. `bit` is null, or can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfsm_find_sensor(
    controller: Option<&CfsmController>,
    name: *const c_char,
    bit: *mut u64,
) -> i32 {
    // SAFETY: the caller vouches for both pointers.
    unsafe {
        answer(controller, bit, |controller| {
            let name = read_text(name, "name", CFSM_UNKNOWN)?;
            Ok(controller.own_moves().sensor(name).map_err(unknown)?.bit())
        })
    }
}

/// Gives the number of the state or own move with this path or name, such as "Combo/Hit1" or "Hit1".
///
/// # Safety
/// `name` is null, or a string that ends in a zero byte. `state` is null, or can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfsm_find_state(
    controller: Option<&CfsmController>,
    name: *const c_char,
    state: *mut i32,
) -> i32 {
    let find = |controller: &Controller| {
        // SAFETY: the caller vouches for it.
        let name = unsafe { read_text(name, "name", CFSM_UNKNOWN) }?;
        let states = states(controller);
        let is_meant = |path: &str| path == name || path.rsplit('/').next() == Some(name);
        states.iter().find(|(_, path)| is_meant(path)).map(|(number, _)| *number).ok_or_else(|| {
            let known = states.iter().map(|(_, path)| path.as_str()).collect::<Vec<_>>().join(", ");
            Failure(
                CFSM_UNKNOWN,
                format!("no state or move is called `{name}`; there are: {known}"),
            )
        })
    };
    // SAFETY: the caller vouches for it.
    unsafe { answer(controller, state, find) }
}

/// Writes the path of a state or own move, such as "Airborne/Jump", as UTF-8 that ends in a zero byte.
/// A `size` of `CFSM_PATH_SIZE` is always enough.
///
/// # Safety
/// `path` is null, or points to at least `size` bytes that can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfsm_state_path(
    controller: Option<&CfsmController>,
    state: i32,
    path: *mut c_char,
    size: u32,
) -> i32 {
    guarded(|| {
        let controller = &present(controller, "controller")?.0;
        present((!path.is_null()).then_some(()), "path")?;
        let own = controller.own_moves().ids().find(|id| id.number() == state);
        let built_in = State::ALL.iter().find(|&&known| known as i32 == state);
        let text = own.as_ref().map(|id| id.path()).or(built_in.map(|known| known.path()));
        let text = text.ok_or_else(|| {
            Failure(CFSM_UNKNOWN, format!("no state or move is numbered {state}"))
        })?;
        if text.len() >= size as usize {
            let fault = format!("size is {size}, but `{text}` needs {}", text.len() + 1);
            return Err(Failure(CFSM_BAD_SIZE, fault));
        }
        // SAFETY: it is not null, and has room for the text and the zero.
        unsafe {
            path.copy_from(text.as_ptr().cast(), text.len());
            path.add(text.len()).write(0);
        }
        Ok(())
    })
}

#[test]
fn no_move_has_a_path_too_long_for_the_promised_size() {
    use controller_fsm::{Move, Moves};
    let named = |bytes| Moves::new([Move::new("a".repeat(bytes)).from(["Idle"]).while_held("z")]);
    assert!(named(8).is_ok() && named(crate::CFSM_PATH_SIZE as usize).is_err());
}

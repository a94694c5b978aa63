use std::ffi::c_char;

use controller_fsm::{ConfigWithMoves, Field};

use crate::pointers::{make, read_text};
use crate::{CFSM_BAD_CONFIG, Failure, guarded, present};

/// Tuning for a controller, and the game's own moves.
pub struct CfsmConfig(pub(crate) ConfigWithMoves);

/// The default tuning. Free it with `cfsm_config_free`.
#[unsafe(no_mangle)]
pub extern "C" fn cfsm_config_new() -> Box<CfsmConfig> {
    Box::new(CfsmConfig(ConfigWithMoves::default()))
}

/// Reads the text of a controller's TOML file, `[[moves]]` included, into a new config in `*made`, or
/// null on failure. Free it with `cfsm_config_free`.
///
/// # Safety
/// `text` is null, or a string that ends in a zero byte. `made` is null, or can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfsm_config_from_toml(
    text: *const c_char,
    made: *mut *mut CfsmConfig,
) -> i32 {
    // SAFETY: the caller vouches for both pointers.
    guarded(|| unsafe {
        make(made, || {
            let read = toml::from_str(read_text(text, "text", CFSM_BAD_CONFIG)?).map(CfsmConfig);
            read.map_err(|error| Failure(CFSM_BAD_CONFIG, error.to_string().trim_end().to_owned()))
        })
    })
}

/// Frees a config. Controllers made from it are not affected.
#[unsafe(no_mangle)]
pub extern "C" fn cfsm_config_free(config: Option<Box<CfsmConfig>>) {
    drop(config);
}

/// Sets a field such as "jump.height". A switch is 0 or 1.
///
/// # Safety
/// `name` is null, or a string that ends in a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cfsm_config_set(
    config: Option<&mut CfsmConfig>,
    name: *const c_char,
    value: f32,
) -> i32 {
    guarded(|| {
        // SAFETY: the caller vouches for it.
        let name = unsafe { read_text(name, "name", CFSM_BAD_CONFIG) }?;
        let field = Field::named(name)
            .ok_or_else(|| Failure(CFSM_BAD_CONFIG, format!("there is no field `{name}`")))?;
        Ok(field.set(&mut present(config, "config")?.0.config, value)?)
    })
}

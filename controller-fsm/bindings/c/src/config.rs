use std::ffi::{CStr, c_char};

use controller_fsm::{Config, Field};

use crate::{CFSM_BAD_CONFIG, Failure, guarded, present};

/// Tuning for a controller.
pub struct CfsmConfig(pub(crate) Config);

/// The default tuning. Free it with `cfsm_config_free`.
#[unsafe(no_mangle)]
pub extern "C" fn cfsm_config_new() -> Box<CfsmConfig> {
    Box::new(CfsmConfig(Config::default()))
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
        present((!name.is_null()).then_some(()), "name")?;
        // SAFETY: it is not null, and the caller vouches for the rest.
        let name = unsafe { CStr::from_ptr(name) }.to_string_lossy();
        let field = Field::named(&name)
            .ok_or_else(|| Failure(CFSM_BAD_CONFIG, format!("there is no field `{name}`")))?;
        Ok(field.set(&mut present(config, "config")?.0, value)?)
    })
}

//! A controller's config.

use std::path::Path;

use controller_fsm::Config;

use crate::Error;
use crate::files::Files;
use crate::source::Source;

/// Reads a controller config from a TOML file.
///
/// # Errors
/// Names the file, the line and the cause: an unknown key, say, or a value out of range.
pub fn read_config(path: impl AsRef<Path>) -> Result<Config, Error> {
    config(&Source::read(&Files::Disk, path.as_ref())?)
}

pub(crate) fn config(source: &Source) -> Result<Config, Error> {
    source.parse_toml().map_err(|error| {
        // Ranges are checked on the whole config, so the parser cannot say where the value stands.
        let named = error.reason().split(' ').next().and_then(|name| name.split_once('.'));
        let value = named.and_then(|(table, key)| {
            let document = toml::de::DeTable::parse(&source.text).ok()?;
            Some(document.get_ref().get(table)?.get_ref().get(key)?.span())
        });
        value.map_or(error.clone(), |span| source.error(span.start, error.reason()))
    })
}

use core::fmt;
use core::num::NonZeroU8;

use serde::{Serialize, Serializer};

/// Says which of a game's own moves is meant. Displays and serialises as the move's path.
///
/// It holds that path itself, so that an animator needs no list of moves to read it by.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MoveId {
    pub(crate) index: u8,
    length: NonZeroU8,
    path: [u8; Self::MAX_PATH],
}

impl MoveId {
    /// In bytes.
    pub(crate) const MAX_PATH: usize = 38;

    /// `None` if the path is empty or too long.
    pub(crate) fn new(index: usize, text: &str) -> Option<Self> {
        let mut path = [0; Self::MAX_PATH];
        path.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
        Some(Self { index: index as u8, length: NonZeroU8::new(text.len() as u8)?, path })
    }

    /// The name as it was given, such as `Grounded/Slide`.
    pub fn path(&self) -> &str {
        str::from_utf8(&self.path[..self.length.get().into()]).unwrap_or_default()
    }

    /// The name alone, such as `Slide`.
    pub fn name(&self) -> &str {
        self.path().rsplit('/').next().unwrap_or_default()
    }
}

impl fmt::Display for MoveId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.path())
    }
}

impl fmt::Debug for MoveId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("MoveId").field(&self.path()).finish()
    }
}

impl Serialize for MoveId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.path())
    }
}

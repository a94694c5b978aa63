use core::fmt;

/// A config value out of range. Displays the field's name, its value and what is allowed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ConfigError {
    pub(super) field: &'static str,
    pub(super) value: f32,
    pub(super) allowed: Allowed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Allowed {
    Between(f32, f32),
    WholeUpTo(f32),
    UpToHeight(f32),
    Directions,
}

impl ConfigError {
    pub(super) fn min_above_height(value: f32, height: f32) -> Self {
        Self { field: "jump.min_height", value, allowed: Allowed::UpToHeight(height) }
    }

    #[cfg(feature = "tiles")]
    pub(crate) fn unless_between(
        field: &'static str,
        value: f32,
        min: f32,
        max: f32,
    ) -> Result<(), Self> {
        if (min..=max).contains(&value) {
            Ok(())
        } else {
            Err(Self { field, value, allowed: Allowed::Between(min, max) })
        }
    }

    /// The field at fault, such as `jump.height`.
    pub fn field(&self) -> &'static str {
        self.field
    }
}

impl fmt::Display for ConfigError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is {}, but must be ", self.field, self.value)?;
        match self.allowed {
            Allowed::Between(min, max) => write!(f, "from {min} to {max}"),
            Allowed::Directions => f.write_str("2, 4 or 8"),
            Allowed::WholeUpTo(max) => write!(f, "a whole number from 0 to {max}"),
            Allowed::UpToHeight(height) => write!(f, "above 0 and at most jump.height ({height})"),
        }
    }
}

impl core::error::Error for ConfigError {}

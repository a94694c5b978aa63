use crate::vec2::Vec2;

/// A button other than jump and dash: grab, or one that the game's own moves name. Get those from
/// [`Moves::button`](crate::Moves::button).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Button(pub(crate) u8);

impl Button {
    /// Holds on to a wall, with `wall.climb`. Its name is `grab`.
    pub const GRAB: Self = Self(0);

    /// Its bit in [`Input::buttons_pressed`] and [`Input::buttons_held`].
    pub const fn bit(self) -> u64 {
        1 << self.0
    }
}

/// Something that the game reports for its own moves, such as a hit or water. Get one from
/// [`Moves::sensor`](crate::Moves::sensor).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sensor(pub(crate) u8);

impl Sensor {
    /// Its bit in [`Contacts::sensors`].
    pub const fn bit(self) -> u64 {
        1 << self.0
    }
}

const fn with_bit(bits: u64, bit: u64, set: bool) -> u64 {
    if set { bits | bit } else { bits & !bit }
}

#[inline(always)]
fn clamped(axis: f32) -> f32 {
    match axis {
        usual if usual.abs() <= 1.0 => usual,
        far if far.is_finite() => far.signum(),
        _ => 0.0,
    }
}

/// What the player presses during one step.
///
/// ```
/// # use controller_fsm::Input;
/// let running_jump = Input::new().with_axis(1.0).press_jump();
/// let from_keys = Input::new().with_axis(-1.0).with_jump(false, true).with_dash(false);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Input {
    /// The direction held, from -1 (left) to 1 (right). Any value but zero counts as held, so apply
    /// a stick's dead zone first. Larger values are clamped, and a non-finite one is zero.
    pub axis: f32,
    /// Jump went down since the last step.
    pub jump_pressed: bool,
    /// Jump is down now. Letting go cuts a jump short.
    pub jump_held: bool,
    /// Dash went down since the last step.
    pub dash_pressed: bool,
    /// How far up (1) or down (-1) is held. It is read as [`axis`](Self::axis) is.
    pub axis_y: f32,
    /// The [`Button`]s that went down since the last step, a bit each.
    pub buttons_pressed: u64,
    /// The [`Button`]s that are down now.
    pub buttons_held: u64,
}

impl Input {
    /// Nothing pressed.
    pub const fn new() -> Self {
        Self {
            axis: 0.0,
            jump_pressed: false,
            jump_held: false,
            dash_pressed: false,
            axis_y: 0.0,
            buttons_pressed: 0,
            buttons_held: 0,
        }
    }

    /// Sets [`axis`](Self::axis).
    #[must_use]
    pub const fn with_axis(self, axis: f32) -> Self {
        Self { axis, ..self }
    }

    /// Sets [`jump_pressed`](Self::jump_pressed) and [`jump_held`](Self::jump_held).
    #[must_use]
    pub const fn with_jump(self, pressed: bool, held: bool) -> Self {
        Self { jump_pressed: pressed, jump_held: held, ..self }
    }

    /// Jump goes down and stays down.
    #[must_use]
    pub const fn press_jump(self) -> Self {
        self.with_jump(true, true)
    }

    /// Sets [`dash_pressed`](Self::dash_pressed).
    #[must_use]
    pub const fn with_dash(self, pressed: bool) -> Self {
        Self { dash_pressed: pressed, ..self }
    }

    /// Sets [`axis_y`](Self::axis_y).
    #[must_use]
    pub const fn with_axis_y(self, axis_y: f32) -> Self {
        Self { axis_y, ..self }
    }

    /// Says whether `button` went down since the last step, and whether it is down now.
    #[must_use]
    pub const fn with_button(self, button: Button, pressed: bool, held: bool) -> Self {
        Self {
            buttons_pressed: with_bit(self.buttons_pressed, button.bit(), pressed),
            buttons_held: with_bit(self.buttons_held, button.bit(), held),
            ..self
        }
    }

    /// `button` goes down and stays down.
    #[must_use]
    pub const fn press(self, button: Button) -> Self {
        self.with_button(button, true, true)
    }

    #[inline]
    pub(crate) fn steering(&self) -> f32 {
        clamped(self.axis)
    }

    #[inline]
    pub(crate) fn steering_y(&self) -> f32 {
        clamped(self.axis_y)
    }
}

/// What the body touches as a step begins, that is, after the last step's displacement.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Contacts {
    /// Standing on something. Ignored during a rise, so a probe that still overlaps is harmless.
    pub ground: bool,
    /// About to land. A press then waits in the buffer instead of making an air or wall jump.
    pub ground_near: bool,
    /// Blocked from above.
    pub ceiling: bool,
    /// Blocked on the left.
    pub wall_left: bool,
    /// Blocked on the right.
    pub wall_right: bool,
    /// Standing on something even though the character is rising, as when a fast jump meets a slope.
    /// Set it when the last displacement was stopped by ground, and never from a probe.
    pub landing: bool,
    /// In front of a ladder.
    pub ladder: bool,
    /// The hands are at the top corner of a wall.
    pub ledge: bool,
    /// How the ground is moving, for `jump.lift_time`. The host still carries the body along.
    pub ground_velocity: Vec2,
    /// The [`Sensor`]s that are on, a bit each.
    pub sensors: u64,
}

impl Contacts {
    /// Touching nothing.
    pub const AIR: Self = Self {
        ground: false,
        ground_near: false,
        ceiling: false,
        wall_left: false,
        wall_right: false,
        landing: false,
        ladder: false,
        ledge: false,
        ground_velocity: Vec2::ZERO,
        sensors: 0,
    };
    /// Touching only the ground.
    pub const GROUND: Self = Self::AIR.with_ground(true);

    /// Sets [`ground`](Self::ground).
    #[must_use]
    pub const fn with_ground(self, ground: bool) -> Self {
        Self { ground, ..self }
    }

    /// Sets [`ground_near`](Self::ground_near).
    #[must_use]
    pub const fn with_ground_near(self, ground_near: bool) -> Self {
        Self { ground_near, ..self }
    }

    /// Sets [`ceiling`](Self::ceiling).
    #[must_use]
    pub const fn with_ceiling(self, ceiling: bool) -> Self {
        Self { ceiling, ..self }
    }

    /// Sets [`wall_left`](Self::wall_left) and [`wall_right`](Self::wall_right).
    #[must_use]
    pub const fn with_walls(self, left: bool, right: bool) -> Self {
        Self { wall_left: left, wall_right: right, ..self }
    }

    /// Sets [`landing`](Self::landing).
    #[must_use]
    pub const fn with_landing(self, landing: bool) -> Self {
        Self { landing, ..self }
    }

    /// Sets [`ladder`](Self::ladder).
    #[must_use]
    pub const fn with_ladder(self, ladder: bool) -> Self {
        Self { ladder, ..self }
    }

    /// Sets [`ledge`](Self::ledge).
    #[must_use]
    pub const fn with_ledge(self, ledge: bool) -> Self {
        Self { ledge, ..self }
    }

    /// Sets [`ground_velocity`](Self::ground_velocity).
    #[must_use]
    pub const fn with_ground_velocity(self, ground_velocity: Vec2) -> Self {
        Self { ground_velocity, ..self }
    }

    /// Turns one of the game's sensors on or off.
    #[must_use]
    pub const fn with_sensor(self, sensor: Sensor, on: bool) -> Self {
        Self { sensors: with_bit(self.sensors, sensor.bit(), on), ..self }
    }

    /// Whether a wall lies the way that `direction` points.
    #[inline]
    pub(crate) fn blocks(&self, direction: f32) -> bool {
        (self.wall_left && direction < 0.0) || (self.wall_right && direction > 0.0)
    }
}

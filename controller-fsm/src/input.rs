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
}

impl Input {
    /// Nothing pressed.
    pub const fn new() -> Self {
        Self { axis: 0.0, jump_pressed: false, jump_held: false, dash_pressed: false }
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

    #[inline]
    pub(crate) fn steering(self) -> f32 {
        match self.axis {
            usual if usual.abs() <= 1.0 => usual,
            far if far.is_finite() => far.signum(),
            _ => 0.0,
        }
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
}

impl Contacts {
    /// Touching nothing.
    pub const AIR: Self = Self {
        ground: false,
        ground_near: false,
        ceiling: false,
        wall_left: false,
        wall_right: false,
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

    /// Whether a wall lies the way that `direction` points.
    #[inline]
    pub(crate) fn blocks(self, direction: f32) -> bool {
        (self.wall_left && direction < 0.0) || (self.wall_right && direction > 0.0)
    }
}

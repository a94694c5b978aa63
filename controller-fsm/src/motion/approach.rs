/// One axis at the end of a tick.
#[derive(Clone, Copy)]
pub(crate) struct Axis {
    pub(crate) speed: f32,
    pub(crate) distance: f32,
}

impl Axis {
    pub(crate) const STILL: Self = Self { speed: 0.0, distance: 0.0 };
}

/// Changes `speed` towards `target` at `rate` for `dt` seconds, and holds it once there. The
/// distance is the exact integral, which is why movement does not depend on the tick rate.
#[inline]
pub(crate) fn approach(speed: f32, target: f32, rate: f32, dt: f32) -> Axis {
    let gap = target - speed;
    let reach = rate * dt;
    if gap == 0.0 {
        Axis { speed: target, distance: target * dt }
    } else if gap.abs() > reach {
        let end = speed + reach.copysign(gap);
        Axis { speed: end, distance: (speed + end) * 0.5 * dt }
    } else {
        Axis { speed: target, distance: target * dt - gap * (0.5 * gap.abs() / rate) }
    }
}

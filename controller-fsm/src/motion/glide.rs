/// One axis at the end of a tick.
#[derive(Clone, Copy)]
pub(super) struct Glide {
    pub(super) speed: f32,
    pub(super) distance: f32,
}

impl Glide {
    pub(super) const STILL: Self = Self { speed: 0.0, distance: 0.0 };
}

/// Changes `speed` towards `target` at `rate` for `dt` seconds, and holds it once there. The
/// distance is the exact integral, which is why movement does not depend on the tick rate.
#[inline]
pub(super) fn glide(speed: f32, target: f32, rate: f32, dt: f32) -> Glide {
    let gap = target - speed;
    let reach = rate * dt;
    if gap == 0.0 {
        Glide { speed: target, distance: target * dt }
    } else if gap.abs() > reach {
        let end = speed + reach.copysign(gap);
        Glide { speed: end, distance: (speed + end) * 0.5 * dt }
    } else {
        Glide { speed: target, distance: target * dt - gap * (0.5 * gap.abs() / rate) }
    }
}

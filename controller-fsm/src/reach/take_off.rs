//! The ways to leave an edge. Tick 0 is the last with ground, and begins at the edge.

use alloc::vec::Vec;

use super::limits::{Aim, Limits};
use crate::moves::dash::DashConfig;

#[derive(Clone, Copy, Default)]
pub(super) struct TakeOff {
    /// What is gained before the first jump, apart from falling.
    pub(super) across: f64,
    pub(super) up: f64,
    /// The speed across that it leaves.
    pub(super) speed: f64,
    /// How long the character may fall before its dash, in seconds.
    pub(super) fall_before: f64,
    /// How long it may then fall and still have the ground's jump. `None` gives that jump up.
    pub(super) fall_after: Option<f64>,
    pub(super) dashes: bool,
    pub(super) spends_charge: bool,
}

impl TakeOff {
    pub(super) fn at_edge(limits: &Limits) -> Self {
        Self { speed: limits.run_speed, fall_after: Some(0.0), ..Self::default() }
    }

    pub(super) fn in_coyote_window(limits: &Limits) -> Self {
        let level_ticks = limits.coyote_ticks.min(1.0);
        Self {
            across: limits.run_speed * level_ticks * limits.dt,
            fall_after: Some((limits.coyote_ticks - level_ticks) * limits.dt),
            ..Self::at_edge(limits)
        }
    }

    pub(super) fn all(dash: &DashConfig, limits: &Limits) -> Vec<Self> {
        let Limits { dt, coyote_ticks: window, dash_ticks, dash_time, dash_speed, .. } = *limits;
        let mut all = alloc::vec![Self::in_coyote_window(limits)];
        // A level dash that begins `lead` ticks before the edge gets its charge back.
        let starts = [
            (Aim::LEVEL, 0.0, 2),
            (Aim::LEVEL, 1.0, 2),
            (Aim::UP, 0.0, 4),
            (Aim::DIAGONAL, 0.0, 8),
        ];
        for (aim, lead, _) in starts.into_iter().filter(|start| start.2 <= dash.directions) {
            let dash_for = |time: f64, speed, fall_after| Self {
                across: aim.across * dash_speed * time.max(0.0),
                up: aim.up * dash_speed * time.max(0.0),
                speed,
                fall_before: 0.0,
                fall_after,
                dashes: true,
                spends_charge: lead == 0.0,
            };
            let (ticks, exit) = (dash_ticks - lead, limits.exit_speed(aim));
            if ticks <= window {
                // With no tick of dash past the edge, tick 0 is spent standing.
                let fall = (window - ticks.max(1.0)).max(0.0) * dt;
                all.push(dash_for(dash_time - lead * dt, exit, Some(fall)));
            } else {
                all.push(dash_for(dash_time - lead * dt, exit, None));
                if lead > 0.0 {
                    // Begun earlier still, it ends as the window does.
                    all.push(dash_for(dash_time - (dash_ticks - window) * dt, exit, Some(0.0)));
                }
            }

            let cancelled_after = (ticks - 1.0).min(window);
            if dash.jump_cancel && cancelled_after + lead >= 1.0 && cancelled_after >= 0.0 {
                let cancel = dash_for(cancelled_after * dt, aim.across * dash_speed, Some(0.0));
                all.push(cancel);
                if dash.in_air && lead == 0.0 && cancelled_after < window {
                    all.push(Self {
                        across: cancel.across + limits.run_speed * dt,
                        fall_before: (window - cancelled_after - 1.0) * dt,
                        ..cancel
                    });
                }
            }
        }
        all
    }
}

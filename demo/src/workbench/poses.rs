//! A pose for each clip. Each has its own outline, so a wrong one is obvious.

use std::f32::consts::TAU;

use controller_fsm::State;

use crate::session::ShownClip;

/// Angles in radians, forward from straight down. Each limb is its upper part, then its lower.
pub(super) struct Pose {
    pub(super) hip_height: f32,
    pub(super) lean: f32,
    pub(super) legs: [[f32; 2]; 2],
    pub(super) arms: [[f32; 2]; 2],
}

pub(super) fn pose(shown: &ShownClip) -> Pose {
    let frame = shown.frame as f32;
    match shown.pose {
        Some(State::Idle) => Pose {
            hip_height: 0.4 - 0.012 * frame,
            lean: 0.0,
            legs: [[0.2 + 0.1 * frame, 0.0], [-0.15, -0.2 - 0.08 * frame]],
            arms: [[0.25 + 0.05 * frame, 0.35], [-0.3 - 0.05 * frame, -0.2]],
        },
        Some(State::Run) => {
            let (swing, lift) = (TAU * frame / 8.0).sin_cos();
            let leg = |side: f32| [side * swing + 0.15, side * swing - 0.6 - 0.6 * side * lift];
            let arm = |side: f32| [-side * swing, 1.5 - side * swing];
            Pose {
                hip_height: 0.37 + 0.04 * swing.abs(),
                lean: 0.35,
                legs: [leg(1.0), leg(-1.0)],
                arms: [arm(1.0), arm(-1.0)],
            }
        }
        Some(State::Jump) => Pose {
            hip_height: 0.42,
            lean: -0.08,
            legs: [[0.6 + 0.35 * frame, -0.1], [-0.2, -0.3 - 0.15 * frame]],
            arms: [[1.9 + 0.25 * frame, 3.0], [-0.7, -0.3]],
        },
        Some(State::Fall) => {
            let flap = 0.22 * frame;
            Pose {
                hip_height: 0.36,
                lean: 0.0,
                legs: [[0.9, 0.3 + flap], [-0.9, -0.9 + flap]],
                arms: [[1.7 + flap, 2.3 + flap], [-2.3 + flap, -2.9 + flap]],
            }
        }
        Some(State::Dashing) => Pose {
            hip_height: 0.42,
            lean: 1.35,
            legs: [[-1.3, -1.5 - 0.08 * frame], [-1.6, -1.8 + 0.08 * frame]],
            arms: [[1.5, 1.6], [-1.3, -1.5]],
        },
        Some(State::Climb | State::Ladder) => {
            let limb =
                |high: bool| if high { ([1.7, 0.2], [2.7, 2.9]) } else { ([0.6, 0.1], [1.4, 2.5]) };
            let (near, far) = (limb(shown.frame == 0), limb(shown.frame != 0));
            Pose { hip_height: 0.38, lean: 0.0, legs: [near.0, far.0], arms: [far.1, near.1] }
        }
        Some(State::Ledge) => Pose {
            hip_height: 0.4,
            lean: 0.1,
            legs: [[0.25, -0.1], [0.0, -0.3]],
            arms: [[2.3, 2.7], [2.5, 2.5]],
        },
        Some(State::Own) => own_pose(&shown.clip, frame),
        Some(State::WallSlide) => Pose {
            hip_height: 0.38,
            lean: -0.1,
            legs: [[1.4, 0.3 + 0.15 * frame], [0.5, 0.6]],
            arms: [[2.3 - 0.15 * frame, 2.7], [1.2, 2.2]],
        },
        // Crouch, and also Land and any other clip of the graph's own.
        _ => Pose {
            hip_height: 0.24,
            lean: 0.45,
            legs: [[1.3, -0.5], [0.8, -1.0]],
            arms: [[0.9, 1.2], [0.2, 0.8]],
        },
    }
}

/// The recipes' moves by their names. Any other is a lunge.
fn own_pose(name: &str, frame: f32) -> Pose {
    let pose = |hip_height, lean, legs, arms| Pose { hip_height, lean, legs, arms };
    let (stance, tucked) = ([[0.8, 0.1], [-0.5, -0.7]], [[1.9, -0.4], [1.6, -0.6]]);
    let (wave, back) = ((TAU * frame / 4.0).sin(), [-0.8, 0.4]);
    match name {
        "Hit2" => pose(0.36, 0.0, stance, [[2.3, 2.9], back]),
        "Hit3" => pose(0.4, -0.5, [[1.7, 1.7], [0.0, -0.1]], [[0.6, 1.8], [-1.2, -1.0]]),
        "DownSlash" => pose(0.5, 0.9, [[-0.4, -1.8], [-0.8, -2.0]], [[0.1, 0.0], [0.3, 0.0]]),
        "Bounce" | "HighJump" | "Hop" => pose(0.42, 0.0, tucked, [[2.6, 3.0], [-2.6, -3.0]]),
        "Glide" => pose(0.4, 0.3, [[-0.3, -0.5], [-0.5, -0.8]], [[1.7, 1.8], [-1.7, -1.8]]),
        "Swim" => {
            let kick = |side: f32| [-1.3 + 0.3 * side * wave, -1.5 + 0.5 * side * wave];
            pose(0.45, 1.2, [kick(1.0), kick(-1.0)], [[1.4 + wave, 1.6 + wave], [1.4 - wave, 1.6]])
        }
        "WindUp" | "Pound" => pose(0.2, 0.1, [[2.0, 1.0], [1.8, 0.9]], [[1.2, 2.4], [-1.2, -2.4]]),
        "Charge" | "Impact" => {
            pose(0.2, 0.6 + 0.05 * wave, [[1.4, -0.6], [1.0, -1.1]], [[-1.0, -1.3], [-1.2, -1.5]])
        }
        "Hurt" => pose(0.42, -0.7, [[1.2, 0.7], [0.7, 0.2]], [[1.9, 2.3], [1.4, 1.8]]),
        "Dead" => pose(0.12, -1.5, [[1.9, 1.1], [1.5, 1.5]], [[2.4, 1.4], [1.4, 1.5]]),
        _ => pose(0.35, 0.4, stance, [[1.55, 1.55], back]),
    }
}

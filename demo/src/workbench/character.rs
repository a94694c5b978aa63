//! The character, drawn in code. Each clip has its own outline and colour, so a wrong one is obvious.

use std::f32::consts::TAU;

use controller_fsm::State;
use eframe::egui::{Color32, Painter, Pos2, Vec2, vec2};

use super::theme;
use crate::session::Look;

/// Angles in radians, forward from straight down. Each limb is its upper part, then its lower.
struct Pose {
    hip_height: f32,
    lean: f32,
    legs: [[f32; 2]; 2],
    arms: [[f32; 2]; 2],
}

fn pose(look: &Look) -> Pose {
    let frame = look.frame as f32;
    match look.pose {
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
        Some(State::WallSlide | State::Climb | State::Ladder | State::Ledge) => Pose {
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

/// `unit` is the pixels in one unit of the level.
pub(super) fn paint(painter: &Painter, feet: Pos2, unit: f32, facing: f32, look: &Look) {
    let pose = pose(look);
    let colour = theme::of_state(look.pose);
    let along = |angle: f32, length: f32| -> Vec2 {
        vec2(angle.sin() * facing, angle.cos()) * length * unit
    };
    let bone = |from: Pos2, to: Pos2, width: f32, colour: Color32| {
        painter.line_segment([from, to], (width * unit, colour));
        painter.circle_filled(to, width * unit / 2.0, colour);
    };
    let limb = |root: Pos2, [upper, lower]: [f32; 2], length: f32, colour: Color32| {
        let joint = root + along(upper, length);
        bone(root, joint, 0.11, colour);
        bone(joint, joint + along(lower, length), 0.11, colour);
    };
    let hip = feet - vec2(0.0, pose.hip_height * unit);
    let (shoulder, head) = (hip - along(-pose.lean, 0.26), hip - along(-pose.lean, 0.45));
    if look.is_wrong {
        painter.circle(
            hip.lerp(shoulder, 0.5),
            0.75 * unit,
            theme::WRONG.gamma_multiply(0.18),
            (2.0, theme::WRONG),
        );
    }
    let far_side = colour.lerp_to_gamma(theme::SKY, 0.35);
    limb(hip, pose.legs[1], 0.19, far_side);
    limb(shoulder, pose.arms[1], 0.17, far_side);
    bone(shoulder, hip, 0.2, colour);
    limb(hip, pose.legs[0], 0.19, colour);
    limb(shoulder, pose.arms[0], 0.17, colour);
    painter.circle_filled(head, 0.165 * unit, colour);
    painter.circle_filled(head + vec2(0.08 * facing, -0.02) * unit, 0.035 * unit, theme::SKY);
}

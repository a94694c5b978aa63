//! The character, drawn in code.

use eframe::egui::{Color32, Painter, Pos2, Vec2, vec2};

use super::poses::pose;
use super::theme;
use crate::session::ShownClip;

/// `unit` is its height in pixels.
pub(super) fn paint(painter: &Painter, feet: Pos2, unit: f32, facing: f32, shown: &ShownClip) {
    let pose = pose(shown);
    let colour = theme::of_state(shown.pose);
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
    if shown.is_wrong {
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

//! The level that `tiles` and rapier both move through. Up is +y, and the character is one unit tall.

use controller_fsm::Vec2;

pub(crate) const BODY_SIZE: Vec2 = Vec2::new(0.6, 1.0);
pub(crate) const SPAWN: Vec2 = Vec2::new(3.0, 2.0);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Material {
    Solid,
    OneWay,
}

/// A convex piece of the level.
pub(crate) struct Block {
    pub(crate) material: Material,
    /// Anticlockwise, from the bottom left.
    pub(crate) corners: [Vec2; 4],
}

impl Block {
    fn rectangle(material: Material, [left, right]: [f32; 2], [bottom, top]: [f32; 2]) -> Self {
        let corners = [[left, bottom], [right, bottom], [right, top], [left, top]];
        Self { material, corners: corners.map(Vec2::from) }
    }
}

pub(crate) fn blocks() -> Vec<Block> {
    use Material::{OneWay, Solid};
    let floor = |span, top| Block::rectangle(Solid, span, [-6.0, top]);
    let hill = [[25.0, 2.0], [35.0, 2.0], [31.0, 4.0], [29.0, 4.0]];
    vec![
        floor([-6.0, 0.0], 40.0),
        floor([0.0, 10.0], 2.0),
        floor([10.0, 17.0], 0.0),
        floor([17.0, 49.0], 2.0),
        Block { material: Solid, corners: hill.map(Vec2::from) },
        Block::rectangle(Solid, [37.0, 42.0], [3.9, 4.9]),
        Block::rectangle(OneWay, [45.0, 48.5], [4.1, 4.4]),
        floor([49.0, 57.0], 0.0),
        Block::rectangle(OneWay, [49.0, 52.0], [4.1, 4.4]),
        floor([57.0, 63.0], 2.0),
        floor([63.0, 72.0], 8.0),
        floor([72.0, 76.0], 2.0),
        floor([76.0, 82.0], 40.0),
        Block::rectangle(Solid, [-6.0, 82.0], [40.0, 46.0]),
    ]
}

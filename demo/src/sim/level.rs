//! The level, as data. Up is +y, and the character is one unit tall.

use controller_fsm::Vec2;

/// The character's width and height.
pub const BODY_SIZE: Vec2 = Vec2::new(0.6, 1.0);
/// Where the character's feet start.
pub const SPAWN: Vec2 = Vec2::new(3.0, 2.0);

/// What a block does to the character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Material {
    /// Blocks it from every side.
    Solid,
    /// Holds it only from below its feet.
    OneWay,
    /// As `OneWay`, and carries it to and fro.
    Moving,
    /// Launches it.
    Spring,
}

/// A convex piece of the level.
#[derive(Clone, Debug)]
pub struct Block {
    /// What it does.
    pub material: Material,
    /// Its corners, anticlockwise, before any movement.
    pub corners: Vec<Vec2>,
}

impl Block {
    fn rectangle(material: Material, [left, right]: [f32; 2], [bottom, top]: [f32; 2]) -> Self {
        let corners = [[left, bottom], [right, bottom], [right, top], [left, top]];
        Self { material, corners: corners.map(Vec2::from).into() }
    }

    /// How far right of its corners it is at `time`. A function of time alone, so that a run can be
    /// rewound by its clock.
    pub fn shift(&self, time: f64) -> f32 {
        const TRAVEL: f64 = 5.0;
        const PERIOD: f64 = 5.0;
        if self.material != Material::Moving {
            return 0.0;
        }
        let out = 1.0 - (time / PERIOD).fract().mul_add(2.0, -1.0).abs();
        (TRAVEL * out * out * (3.0 - 2.0 * out)) as f32
    }

    pub(super) fn top(&self) -> f32 {
        self.corners.iter().map(|corner| corner.y).fold(f32::MIN, f32::max)
    }
}

/// Every block, left to right.
pub fn blocks() -> Vec<Block> {
    use Material::{Moving, OneWay, Solid, Spring};
    let floor = |span, top| Block::rectangle(Solid, span, [-6.0, top]);
    let hill = [[25.0, 2.0], [35.0, 2.0], [31.0, 4.0], [29.0, 4.0]];
    vec![
        floor([-6.0, 0.0], 40.0),
        floor([0.0, 10.0], 2.0),
        // Too wide for any jump but a coyote jump.
        floor([10.0, 16.6], 0.0),
        floor([16.6, 49.0], 2.0),
        Block { material: Solid, corners: hill.map(Vec2::from).into() },
        Block::rectangle(Solid, [37.0, 42.0], [3.9, 4.9]),
        Block::rectangle(OneWay, [45.0, 48.5], [4.1, 4.4]),
        floor([49.0, 57.0], 0.0),
        Block::rectangle(Moving, [49.0, 52.0], [4.1, 4.4]),
        floor([57.0, 63.0], 2.0),
        Block::rectangle(Spring, [59.5, 61.5], [1.7, 2.0]),
        floor([63.0, 72.0], 8.0),
        floor([72.0, 76.0], 2.0),
        Block::rectangle(Spring, [74.8, 76.0], [1.7, 2.0]),
        floor([76.0, 82.0], 40.0),
        Block::rectangle(Solid, [-6.0, 82.0], [40.0, 46.0]),
    ]
}

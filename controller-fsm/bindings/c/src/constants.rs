//! The numbers in the structs. New ones are only ever appended.

/// Jump went down since the last step.
pub const CFSM_TICK_JUMP_PRESSED: u32 = 1 << 0;
/// Jump is down.
pub const CFSM_TICK_JUMP_HELD: u32 = 1 << 1;
/// Dash went down since the last step.
pub const CFSM_TICK_DASH_PRESSED: u32 = 1 << 2;
/// Standing on something.
pub const CFSM_TICK_GROUND: u32 = 1 << 3;
/// About to land.
pub const CFSM_TICK_GROUND_NEAR: u32 = 1 << 4;
/// Blocked above.
pub const CFSM_TICK_CEILING: u32 = 1 << 5;
/// Blocked on the left.
pub const CFSM_TICK_WALL_LEFT: u32 = 1 << 6;
/// Blocked on the right.
pub const CFSM_TICK_WALL_RIGHT: u32 = 1 << 7;

/// On the ground.
pub const CFSM_STEP_GROUNDED: u32 = 1 << 0;
/// A jump began.
pub const CFSM_STEP_JUMPED: u32 = 1 << 1;
/// It touched down.
pub const CFSM_STEP_LANDED: u32 = 1 << 2;
/// A dash began.
pub const CFSM_STEP_DASHED: u32 = 1 << 3;
/// A dash ended.
pub const CFSM_STEP_DASH_ENDED: u32 = 1 << 4;
/// A launch took effect.
pub const CFSM_STEP_LAUNCHED: u32 = 1 << 5;
/// A jump press came to nothing.
pub const CFSM_STEP_JUMP_REFUSED: u32 = 1 << 6;
/// A dash press came to nothing.
pub const CFSM_STEP_DASH_REFUSED: u32 = 1 << 7;

/// Grounded/Idle
pub const CFSM_STATE_IDLE: i32 = 0;
/// Grounded/Run
pub const CFSM_STATE_RUN: i32 = 1;
/// Airborne/Jump
pub const CFSM_STATE_JUMP: i32 = 2;
/// Airborne/Fall
pub const CFSM_STATE_FALL: i32 = 3;
/// Dashing
pub const CFSM_STATE_DASHING: i32 = 4;
/// Airborne/WallSlide
pub const CFSM_STATE_WALL_SLIDE: i32 = 5;

/// The state did not change.
pub const CFSM_CAUSE_NONE: i32 = 0;
/// `move`
pub const CFSM_CAUSE_MOVE: i32 = 1;
/// `stop`
pub const CFSM_CAUSE_STOP: i32 = 2;
/// `jump`
pub const CFSM_CAUSE_JUMP: i32 = 3;
/// `coyote-jump`
pub const CFSM_CAUSE_COYOTE_JUMP: i32 = 4;
/// `buffered-jump`
pub const CFSM_CAUSE_BUFFERED_JUMP: i32 = 5;
/// `air-jump`
pub const CFSM_CAUSE_AIR_JUMP: i32 = 6;
/// `walked-off`
pub const CFSM_CAUSE_WALKED_OFF: i32 = 7;
/// `apex`
pub const CFSM_CAUSE_APEX: i32 = 8;
/// `ceiling`
pub const CFSM_CAUSE_CEILING: i32 = 9;
/// `landed`
pub const CFSM_CAUSE_LANDED: i32 = 10;
/// `dash`
pub const CFSM_CAUSE_DASH: i32 = 11;
/// `dash-ended`
pub const CFSM_CAUSE_DASH_ENDED: i32 = 12;
/// `launch`
pub const CFSM_CAUSE_LAUNCH: i32 = 13;
/// `resume`
pub const CFSM_CAUSE_RESUME: i32 = 14;
/// `reset`
pub const CFSM_CAUSE_RESET: i32 = 15;
/// `wall-grabbed`
pub const CFSM_CAUSE_WALL_GRABBED: i32 = 16;
/// `wall-released`
pub const CFSM_CAUSE_WALL_RELEASED: i32 = 17;
/// `wall-jump`
pub const CFSM_CAUSE_WALL_JUMP: i32 = 18;
/// `wall-coyote-jump`
pub const CFSM_CAUSE_WALL_COYOTE_JUMP: i32 = 19;

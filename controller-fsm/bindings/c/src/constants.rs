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
/// The last displacement was stopped by ground, even if rising. Never set it from a probe.
pub const CFSM_TICK_LANDING: u32 = 1 << 8;
/// In front of a ladder.
pub const CFSM_TICK_LADDER: u32 = 1 << 9;
/// The hands are at the top corner of a wall.
pub const CFSM_TICK_LEDGE: u32 = 1 << 10;

/// The button that holds on to a wall. `cfsm_find_button` gives the others.
pub const CFSM_BUTTON_GRAB: u64 = 1;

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
/// A press of grab, or of a button of the game's own, came to nothing.
pub const CFSM_STEP_MOVE_REFUSED: u32 = 1 << 8;
/// Low: in Crouch, or in a dash or a move that began there. Probe for a ceiling at standing height.
pub const CFSM_STEP_CROUCHED: u32 = 1 << 9;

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
/// Airborne/Climb
pub const CFSM_STATE_CLIMB: i32 = 6;
/// Grounded/Crouch
pub const CFSM_STATE_CROUCH: i32 = 7;
/// Ladder
pub const CFSM_STATE_LADDER: i32 = 8;
/// Airborne/Ledge
pub const CFSM_STATE_LEDGE: i32 = 9;
/// The first of the game's own moves. The others follow, in the order of the file.
pub const CFSM_STATE_OWN: i32 = 100;

/// Bytes enough for any path from `cfsm_state_path`.
pub const CFSM_PATH_SIZE: u32 = 64;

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
/// `dash-jump`
pub const CFSM_CAUSE_DASH_JUMP: i32 = 20;
/// `climb`
pub const CFSM_CAUSE_CLIMB: i32 = 21;
/// `exhausted`
pub const CFSM_CAUSE_EXHAUSTED: i32 = 22;
/// `crouch`
pub const CFSM_CAUSE_CROUCH: i32 = 23;
/// `stand`
pub const CFSM_CAUSE_STAND: i32 = 24;
/// `ladder-grabbed`
pub const CFSM_CAUSE_LADDER_GRABBED: i32 = 25;
/// `ladder-left`
pub const CFSM_CAUSE_LADDER_LEFT: i32 = 26;
/// `ladder-jump`
pub const CFSM_CAUSE_LADDER_JUMP: i32 = 27;
/// `ledge-grabbed`
pub const CFSM_CAUSE_LEDGE_GRABBED: i32 = 28;
/// `ledge-climbed`
pub const CFSM_CAUSE_LEDGE_CLIMBED: i32 = 29;
/// `ledge-dropped`
pub const CFSM_CAUSE_LEDGE_DROPPED: i32 = 30;
/// `ledge-jump`
pub const CFSM_CAUSE_LEDGE_JUMP: i32 = 31;
/// `move-started`
pub const CFSM_CAUSE_MOVE_STARTED: i32 = 32;
/// `move-ended`
pub const CFSM_CAUSE_MOVE_ENDED: i32 = 33;

/// No press was refused.
pub const CFSM_REFUSAL_NONE: i32 = 0;
/// It just missed the coyote window.
pub const CFSM_REFUSAL_TOO_LATE: i32 = 1;
/// No ground came while it could wait.
pub const CFSM_REFUSAL_NO_GROUND: i32 = 2;
/// A dash was under way.
pub const CFSM_REFUSAL_DASHING: i32 = 3;
/// The last dash, or the last use of the move, was too recent.
pub const CFSM_REFUSAL_COOLING_DOWN: i32 = 4;
/// The config turns the move off.
pub const CFSM_REFUSAL_DISABLED: i32 = 5;
/// A newer press took its place in the buffer.
pub const CFSM_REFUSAL_REPLACED: i32 = 6;
/// The host launched, resumed or reset the character, or shut its windows.
pub const CFSM_REFUSAL_CANCELLED: i32 = 7;
/// Every charge is spent until the next ground.
pub const CFSM_REFUSAL_NO_CHARGES: i32 = 8;
/// `dash.in_air` is off.
pub const CFSM_REFUSAL_IN_AIR: i32 = 9;
/// With `wall.alternate`, this wall has given its jump.
pub const CFSM_REFUSAL_SAME_WALL: i32 = 10;
/// The character is crouched under a ceiling.
pub const CFSM_REFUSAL_NO_ROOM: i32 = 11;
/// Stamina is spent until the next ground.
pub const CFSM_REFUSAL_NO_STAMINA: i32 = 12;
/// One of the game's own moves was under way.
pub const CFSM_REFUSAL_BUSY: i32 = 13;
/// No move on that button could start.
pub const CFSM_REFUSAL_NOT_NOW: i32 = 14;

/// A press still jumps, though the ground is gone.
pub const CFSM_TIMER_COYOTE: i32 = 0;
/// A press waits for the ground.
pub const CFSM_TIMER_BUFFER: i32 = 1;
/// A dash is under way.
pub const CFSM_TIMER_DASH: i32 = 2;
/// No dash can start.
pub const CFSM_TIMER_COOLDOWN: i32 = 3;
/// A press still jumps off a wall that was just left.
pub const CFSM_TIMER_WALL_COYOTE: i32 = 4;
/// After a wall jump, the direction held is ignored.
pub const CFSM_TIMER_STEERING_LOCK: i32 = 5;
/// A dash press waits until a dash may start.
pub const CFSM_TIMER_DASH_BUFFER: i32 = 6;
/// A ladder, ledge or wall was just jumped or dropped from, and none can be grabbed.
pub const CFSM_TIMER_REGRAB: i32 = 7;

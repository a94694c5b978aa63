use controller_fsm::{Contacts, Event, Input, MoveId, Refusal, State, Step};

use crate::constants::*;
use crate::{CFSM_BAD_SIZE, Failure, finite, present};

/// What one step is given. Zero all of it first: zero means off.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct CfsmTick {
    /// `sizeof(CfsmTick)`.
    pub size: u32,
    /// Seconds. Zero is a pause.
    pub dt: f32,
    /// The direction held, from -1 to 1.
    pub axis: f32,
    /// `CFSM_TICK_` flags.
    pub flags: u32,
    /// The buttons that went down since the last step: `CFSM_BUTTON_GRAB`, and bits from `cfsm_find_button`.
    pub buttons_pressed: u64,
    /// The buttons that are down now.
    pub buttons_held: u64,
    /// The sensors that are on: bits from `cfsm_find_sensor`.
    pub sensors: u64,
    /// How far up (1) or down (-1) is held.
    pub axis_y: f32,
    /// How the ground is moving, for `jump.lift_time`: x, then y.
    pub ground_velocity: [f32; 2],
    /// Leave it zero. It fills what would be padding, which a later field could not trust.
    pub reserved: u32,
}

/// Why a press came to nothing.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct CfsmRefusal {
    /// A `CFSM_REFUSAL_`.
    pub reason: i32,
    /// With `CFSM_REFUSAL_TOO_LATE`, by how much. With `CFSM_REFUSAL_COOLING_DOWN`, how long is left.
    pub seconds: f32,
}

/// The end of one tick.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct CfsmStep {
    /// `sizeof(CfsmStep)`, set by the caller. It comes back as the bytes written, which is never more.
    pub size: u32,
    /// A `CFSM_STATE_`, or the number of one of the game's own moves.
    pub state: i32,
    /// A `CFSM_CAUSE_`.
    pub cause: i32,
    /// `CFSM_STEP_` flags.
    pub flags: u32,
    /// How far to move the body: x, then y.
    pub displacement: [f32; 2],
    /// The velocity at the end of the tick.
    pub velocity: [f32; 2],
    /// The direction held.
    pub axis: f32,
    /// -1 for left, 1 for right.
    pub facing: f32,
    /// With `CFSM_STEP_LANDED`, how fast it was falling.
    pub landing_speed: f32,
    /// The state that was left, numbered as `state` is. With `CFSM_CAUSE_NONE`, it equals `state`.
    pub from_state: i32,
    /// With `CFSM_STEP_JUMP_REFUSED`, why. If two presses were refused, this is the later one.
    pub jump_refusal: CfsmRefusal,
    /// With `CFSM_STEP_DASH_REFUSED`, likewise.
    pub dash_refusal: CfsmRefusal,
    /// With `CFSM_STEP_MOVE_REFUSED`, why.
    pub move_refusal: CfsmRefusal,
}

/// The sizes that the structs first had. Fields may be added, but these never change.
const FIRST_TICK_SIZE: usize = 16;
const FIRST_STEP_SIZE: usize = 44;
/// The flags that a tick of the first size can have.
const FIRST_TICK_FLAGS: u32 = 0xff;

impl CfsmTick {
    fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    /// `dt` and `axis` are left out: compiled callers count on a NaN there being a pause, or zero.
    pub(crate) fn check(&self) -> Result<(), Failure> {
        finite(&[self.axis_y], "tick.axis_y")?;
        finite(&self.ground_velocity, "tick.ground_velocity")
    }

    pub(crate) fn input(&self) -> Input {
        let mut input = Input::new()
            .with_axis(self.axis)
            .with_axis_y(self.axis_y)
            .with_jump(self.has(CFSM_TICK_JUMP_PRESSED), self.has(CFSM_TICK_JUMP_HELD))
            .with_dash(self.has(CFSM_TICK_DASH_PRESSED));
        (input.buttons_pressed, input.buttons_held) = (self.buttons_pressed, self.buttons_held);
        input
    }

    pub(crate) fn contacts(&self) -> Contacts {
        let mut contacts = Contacts::AIR
            .with_ground(self.has(CFSM_TICK_GROUND))
            .with_ground_near(self.has(CFSM_TICK_GROUND_NEAR))
            .with_ceiling(self.has(CFSM_TICK_CEILING))
            .with_walls(self.has(CFSM_TICK_WALL_LEFT), self.has(CFSM_TICK_WALL_RIGHT))
            .with_landing(self.has(CFSM_TICK_LANDING))
            .with_ladder(self.has(CFSM_TICK_LADDER))
            .with_ledge(self.has(CFSM_TICK_LEDGE))
            .with_ground_velocity(self.ground_velocity.into());
        contacts.sensors = self.sensors;
        contacts
    }
}

impl CfsmRefusal {
    fn of(refusal: Refusal) -> Self {
        let (reason, seconds) = match refusal {
            Refusal::TooLate { by, .. } => (CFSM_REFUSAL_TOO_LATE, by),
            Refusal::NoGround => (CFSM_REFUSAL_NO_GROUND, 0.0),
            Refusal::Dashing => (CFSM_REFUSAL_DASHING, 0.0),
            Refusal::CoolingDown { left, .. } => (CFSM_REFUSAL_COOLING_DOWN, left),
            Refusal::Disabled => (CFSM_REFUSAL_DISABLED, 0.0),
            Refusal::Replaced => (CFSM_REFUSAL_REPLACED, 0.0),
            Refusal::Cancelled => (CFSM_REFUSAL_CANCELLED, 0.0),
            Refusal::NoCharges => (CFSM_REFUSAL_NO_CHARGES, 0.0),
            Refusal::InAir => (CFSM_REFUSAL_IN_AIR, 0.0),
            Refusal::SameWall => (CFSM_REFUSAL_SAME_WALL, 0.0),
            Refusal::NoRoom => (CFSM_REFUSAL_NO_ROOM, 0.0),
            Refusal::NoStamina => (CFSM_REFUSAL_NO_STAMINA, 0.0),
            Refusal::Busy => (CFSM_REFUSAL_BUSY, 0.0),
            _ => (CFSM_REFUSAL_NOT_NOW, 0.0),
        };
        Self { reason, seconds }
    }
}

fn number(state: State, own_move: Option<MoveId>) -> i32 {
    own_move.map_or(state as i32, |id| id.number())
}

impl CfsmStep {
    pub(crate) fn of(step: &Step) -> Self {
        let state = number(step.state, step.own_move);
        let flag = |set, flag| if set { flag } else { 0 };
        let mut made = Self {
            state,
            cause: step.transition.map_or(CFSM_CAUSE_NONE, |change| change.cause as i32 + 1),
            flags: flag(step.grounded, CFSM_STEP_GROUNDED)
                | flag(step.crouched, CFSM_STEP_CROUCHED),
            displacement: step.displacement.into(),
            velocity: step.velocity.into(),
            axis: step.axis,
            facing: step.facing,
            from_state: step
                .transition
                .map_or(state, |change| number(change.from, change.from_move)),
            ..Self::default()
        };
        for event in step.events {
            made.flags |= match event {
                Event::Landed { speed, .. } => {
                    made.landing_speed = speed;
                    CFSM_STEP_LANDED
                }
                Event::Jumped => CFSM_STEP_JUMPED,
                Event::Dashed => CFSM_STEP_DASHED,
                Event::DashEnded => CFSM_STEP_DASH_ENDED,
                Event::Launched => CFSM_STEP_LAUNCHED,
                Event::JumpRefused(why) => {
                    made.jump_refusal = CfsmRefusal::of(why);
                    CFSM_STEP_JUMP_REFUSED
                }
                Event::DashRefused(why) => {
                    made.dash_refusal = CfsmRefusal::of(why);
                    CFSM_STEP_DASH_REFUSED
                }
                Event::MoveRefused(why) => {
                    made.move_refusal = CfsmRefusal::of(why);
                    CFSM_STEP_MOVE_REFUSED
                }
                _ => 0,
            };
        }
        made
    }
}

/// How many bytes the caller's version of a struct and ours have in common.
unsafe fn shared_size<T>(pointer: *const T, least: usize, name: &str) -> Result<usize, Failure> {
    // SAFETY: each struct starts with its size.
    let size = *present(unsafe { pointer.cast::<u32>().as_ref() }, name)? as usize;
    if size < least {
        return Err(Failure(
            CFSM_BAD_SIZE,
            format!(
                "{name}.size is {size}; set it to the struct's size, which is at least {least}"
            ),
        ));
    }
    Ok(size.min(size_of::<T>()))
}

/// Fields that the caller's version lacks read as zero.
pub(crate) unsafe fn read_sized(pointer: *const CfsmTick) -> Result<CfsmTick, Failure> {
    let mut tick = CfsmTick::default();
    // SAFETY: no more is copied than either side has, and any bytes are a valid tick.
    unsafe {
        let shared = shared_size(pointer, FIRST_TICK_SIZE, "tick")?;
        (&raw mut tick).cast::<u8>().copy_from(pointer.cast(), shared);
    }
    // A caller that knows of no higher flags may have its own use for those bits.
    if tick.size as usize == FIRST_TICK_SIZE {
        tick.flags &= FIRST_TICK_FLAGS;
    }
    Ok(tick)
}

/// `make` runs only once there is known to be room for its result.
pub(crate) unsafe fn write_sized(
    pointer: *mut CfsmStep,
    make: impl FnOnce() -> CfsmStep,
) -> Result<(), Failure> {
    // SAFETY: no more is copied than either side has.
    unsafe {
        let shared = shared_size(pointer, FIRST_STEP_SIZE, "step")?;
        let step = CfsmStep { size: shared as u32, ..make() };
        pointer.cast::<u8>().copy_from((&raw const step).cast(), shared);
    }
    Ok(())
}

use controller_fsm::{Contacts, Event, Input, Step};

use crate::constants::*;
use crate::{CFSM_BAD_SIZE, Failure, present};

/// What one step is given.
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
}

/// The end of one tick.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct CfsmStep {
    /// `sizeof(CfsmStep)`, set by the caller. It comes back as the bytes written, which is never more.
    pub size: u32,
    /// A `CFSM_STATE_`.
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
}

/// The sizes that the structs first had. Fields may be added, but these never change.
const FIRST_TICK_SIZE: usize = 16;
const FIRST_STEP_SIZE: usize = 44;

impl CfsmTick {
    fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    pub(crate) fn input(&self) -> Input {
        let jumping =
            Input::new().with_jump(self.has(CFSM_TICK_JUMP_PRESSED), self.has(CFSM_TICK_JUMP_HELD));
        jumping.with_axis(self.axis).with_dash(self.has(CFSM_TICK_DASH_PRESSED))
    }

    pub(crate) fn contacts(&self) -> Contacts {
        Contacts::AIR
            .with_ground(self.has(CFSM_TICK_GROUND))
            .with_ground_near(self.has(CFSM_TICK_GROUND_NEAR))
            .with_ceiling(self.has(CFSM_TICK_CEILING))
            .with_walls(self.has(CFSM_TICK_WALL_LEFT), self.has(CFSM_TICK_WALL_RIGHT))
    }
}

impl CfsmStep {
    pub(crate) fn of(step: &Step) -> Self {
        let (mut flags, mut landing_speed) =
            (if step.grounded { CFSM_STEP_GROUNDED } else { 0 }, 0.0);
        for event in step.events {
            flags |= match event {
                Event::Landed { speed, .. } => {
                    landing_speed = speed;
                    CFSM_STEP_LANDED
                }
                Event::Jumped => CFSM_STEP_JUMPED,
                Event::Dashed => CFSM_STEP_DASHED,
                Event::DashEnded => CFSM_STEP_DASH_ENDED,
                Event::Launched => CFSM_STEP_LAUNCHED,
                Event::JumpRefused(_) => CFSM_STEP_JUMP_REFUSED,
                Event::DashRefused(_) => CFSM_STEP_DASH_REFUSED,
                _ => 0,
            };
        }
        Self {
            size: 0,
            state: step.state as i32,
            cause: step.transition.map_or(CFSM_CAUSE_NONE, |change| change.cause as i32 + 1),
            flags,
            displacement: step.displacement.into(),
            velocity: step.velocity.into(),
            axis: step.axis,
            facing: step.facing,
            landing_speed,
        }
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
        (&raw mut tick)
            .cast::<u8>()
            .copy_from(pointer.cast(), shared_size(pointer, FIRST_TICK_SIZE, "tick")?)
    };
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

use controller_fsm::State::{Fall, Idle, Jump, Ledge, WallSlide};

use super::lesson::Switch::Tuning;
use super::lesson::{Lesson, to_the_flag};
use crate::script::Until::{Above, AtFlag, AtWall, In, OnGround, Past, Ticks};
use crate::script::{LEFT, NONE, RIGHT};
use crate::sim::rooms;

pub(super) fn lessons() -> Vec<Lesson> {
    vec![
        Lesson {
            name: "Ladder",
            hint: "Hold up or down at the ladder",
            switch: Tuning(|config, on| config.ladder.enabled = on),
            room: &rooms::LADDER,
            keys: to_the_flag(&[(RIGHT, AtWall), (RIGHT.up(), Past(6.5))]),
        },
        Lesson {
            name: "Crouch",
            hint: "Hold down to crawl. The roof keeps you low",
            switch: Tuning(|config, on| config.crouch.enabled = on),
            room: &rooms::TUNNEL,
            keys: to_the_flag(&[(RIGHT, Past(2.5)), (RIGHT.down(), Past(5.5))]),
        },
        Lesson {
            name: "Ledge",
            hint: "Jump at the wall to catch its top, then press up",
            switch: Tuning(|config, on| config.ledge.enabled = on),
            room: &rooms::LEDGE,
            keys: to_the_flag(&[
                (RIGHT, AtWall),
                (RIGHT.jump(), In(Ledge)),
                (NONE, Ticks(30)),
                (NONE.up(), In(Jump)),
            ]),
        },
        Lesson {
            name: "Wall slide",
            hint: "Hold toward a wall as you fall",
            switch: Tuning(|config, on| config.wall.slide = on),
            room: &rooms::SHAFT,
            keys: vec![(RIGHT, AtWall), (RIGHT.jump(), In(WallSlide)), (RIGHT, OnGround)],
        },
        Lesson {
            name: "Wall jump",
            hint: "Jump from wall to wall",
            switch: Tuning(|config, on| config.wall.jump = on),
            room: &rooms::SHAFT,
            keys: to_the_flag(&[
                (RIGHT, AtWall),
                (RIGHT.jump(), Ticks(22)),
                (RIGHT, Ticks(1)),
                (LEFT.jump(), Ticks(6)),
                (LEFT.jump(), AtWall),
                (LEFT, Ticks(1)),
                (RIGHT.jump(), Past(8.5)),
                (NONE, OnGround),
            ]),
        },
        Lesson {
            name: "Climb",
            hint: "Hold grab and up at the wall, while your stamina lasts",
            switch: Tuning(|config, on| {
                config.wall.climb = on;
                // Without ledges, a climb cannot get over the top.
                config.ledge.enabled |= on;
            }),
            room: &rooms::CLIFF,
            keys: to_the_flag(&[(RIGHT, AtWall), (RIGHT.up().button("grab"), Above(8.0))]),
        },
        Lesson {
            name: "Double jump",
            hint: "Jump again at the top of a jump",
            switch: Tuning(|config, on| config.jump.air_jumps = on.into()),
            room: &rooms::HIGH_STEP,
            keys: to_the_flag(&[
                (RIGHT, Past(3.5)),
                (NONE, Ticks(8)),
                (NONE.jump(), In(Fall)),
                (NONE, Ticks(1)),
                (RIGHT.jump(), In(Fall)),
            ]),
        },
        Lesson {
            name: "Aimed dash",
            hint: "Jump, then dash while you hold up and right",
            switch: Tuning(|config, on| config.dash.directions = if on { 8 } else { 2 }),
            room: &rooms::DASH_STEP,
            keys: to_the_flag(&[
                (RIGHT, Past(2.0)),
                (RIGHT.jump(), Ticks(20)),
                (RIGHT.up().dash(), Ticks(10)),
            ]),
        },
        Lesson {
            name: "Dash jump",
            hint: "Jump during a dash to keep its speed",
            switch: Tuning(|config, on| config.dash.jump_cancel = on),
            room: &rooms::LONG_GAP,
            keys: to_the_flag(&[
                (RIGHT, Past(3.0)),
                (RIGHT.dash(), Ticks(5)),
                (RIGHT.jump(), AtFlag),
            ]),
        },
        Lesson {
            name: "Apex hang",
            hint: "Keep jump held to float at the top",
            switch: Tuning(|config, on| {
                config.jump.apex_gravity_scale = if on { 0.25 } else { 1.0 };
                config.jump.apex_speed = if on { 3.0 } else { config.jump.apex_speed };
            }),
            room: &rooms::SHORT_GAP,
            keys: to_the_flag(&[(RIGHT, Past(4.9)), (RIGHT.jump(), OnGround)]),
        },
        Lesson {
            name: "Fast fall",
            hint: "Take the spring, then hold down",
            switch: Tuning(|config, on| {
                config.fall.fast_speed = if on { config.fall.max_speed * 1.5 } else { 0.0 };
            }),
            room: &rooms::SPRING,
            keys: vec![(RIGHT, Past(9.0)), (NONE.down(), OnGround), (NONE, In(Idle))],
        },
        Lesson {
            name: "Lift jump",
            hint: "Jump as the platform rises, to add its speed",
            switch: Tuning(|config, on| config.jump.lift_time = if on { 0.15 } else { 0.0 }),
            room: &rooms::LIFT,
            keys: to_the_flag(&[(RIGHT, Past(5.0)), (NONE, Above(4.5)), (RIGHT.jump(), AtFlag)]),
        },
    ]
}

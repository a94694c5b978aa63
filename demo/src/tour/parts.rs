//! The keys that the tour presses.

use controller_fsm::State::{Fall, Idle, Jump, Run};

use crate::script::Until::{AtFlag, Below, In, Past, Ticks, Time};
use crate::script::{Line, NONE, RIGHT};

/// Each part's heading, and its keys.
pub(super) const PARTS: &[(&str, &[Line])] = &[
    (
        "Run off the ledge, and press jump a little late",
        &[
            (NONE, Ticks(20)),
            (RIGHT, In(Fall)),
            (RIGHT, Ticks(3)),
            (RIGHT.jump(), In(Fall)),
            (RIGHT, Below(3.0)),
        ],
    ),
    (
        "Press jump a little early",
        &[(RIGHT.jump(), In(Jump)), (RIGHT.jump(), In(Fall)), (RIGHT, In(Run))],
    ),
    (
        "Cross the hill without leaving the ground, then jump under a low ceiling",
        &[(RIGHT, Past(37.5)), (RIGHT.jump(), In(Fall)), (RIGHT, In(Run))],
    ),
    (
        "Dash, and try again too soon",
        &[
            (RIGHT.dash(), Ticks(1)),
            (RIGHT, In(Run)),
            (RIGHT.dash(), Ticks(1)),
            (RIGHT, Past(46.0)),
        ],
    ),
    (
        "Jump up through a one-way platform",
        &[(NONE, Ticks(10)), (NONE.jump(), In(Fall)), (NONE, In(Idle))],
    ),
    ("Ride the moving platform", &[(NONE, Time(9.7)), (RIGHT, Past(50.2)), (NONE, Time(12.4))]),
    (
        "Step off, press jump too late, and take the spring",
        &[
            (RIGHT, In(Fall)),
            (RIGHT, Ticks(6)),
            (RIGHT.jump(), Ticks(4)),
            (RIGHT, AtFlag),
            (NONE, In(Idle)),
            (NONE, Ticks(10)),
        ],
    ),
];

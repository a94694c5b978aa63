use controller_fsm::State::{Fall, Idle};

use super::lesson::Switch::Own;
use super::lesson::{Lesson, to_the_flag};
use crate::recipes;
use crate::script::Until::{Above, AtFlag, Below, In, InMove, Past, Ticks};
use crate::script::{NONE, RIGHT};
use crate::sim::rooms;

pub(super) fn lessons() -> Vec<Lesson> {
    let hit = [(NONE.button("attack"), Ticks(6)), (NONE, Ticks(8))];
    vec![
        Lesson {
            name: "Combo",
            hint: "Press attack three times",
            switch: Own(recipes::COMBO.moves()),
            room: &rooms::YARD,
            keys: [&[(RIGHT, Past(5.0))][..], &hit, &hit, &hit, &[(NONE, In(Idle))]].concat(),
        },
        Lesson {
            name: "Ground pound",
            hint: "Press pound in the air",
            switch: Own(recipes::GROUND_POUND.moves()),
            room: &rooms::YARD,
            keys: vec![(RIGHT.jump(), Ticks(20)), (NONE.button("pound"), In(Idle))],
        },
        Lesson {
            name: "Down-slash",
            hint: "Hold down and press attack just above the target",
            switch: Own(recipes::DOWN_SLASH.moves()),
            room: &rooms::SPIKE_PIT,
            keys: to_the_flag(&[
                (RIGHT, Past(4.9)),
                (RIGHT.jump(), In(Fall)),
                (RIGHT, Below(4.3)),
                (RIGHT.down().button("attack"), Ticks(8)),
            ]),
        },
        Lesson {
            name: "Glide",
            hint: "Jump, then hold glide",
            switch: Own(recipes::GLIDE.moves()),
            room: &rooms::GLIDE_GAP,
            keys: to_the_flag(&[
                (RIGHT, Past(4.9)),
                (RIGHT.jump(), In(Fall)),
                (RIGHT.button("glide"), AtFlag),
            ]),
        },
        Lesson {
            name: "Swim",
            hint: "In the water, steer up and down too",
            switch: Own(recipes::SWIM.moves()),
            room: &rooms::POOL,
            keys: to_the_flag(&[
                (RIGHT, InMove("Swim")),
                (RIGHT.down(), Past(10.0)),
                (RIGHT.up(), Above(4.0)),
            ]),
        },
        Lesson {
            name: "Charged jump",
            hint: "Hold down and jump for half a second, then let go",
            switch: Own(recipes::CHARGED_JUMP.moves()),
            room: &rooms::CHARGE_STEP,
            keys: to_the_flag(&[
                (RIGHT, Past(3.0)),
                (NONE.down(), Ticks(4)),
                (NONE.down().jump(), Ticks(40)),
            ]),
        },
        Lesson {
            name: "Hurt",
            hint: "Run into the spikes",
            switch: Own(recipes::HURT.moves()),
            room: &rooms::SPIKES,
            keys: vec![(RIGHT, InMove("Hurt")), (NONE, In(Idle))],
        },
        Lesson {
            name: "Death",
            hint: "Run into the lava. Only a respawn ends it",
            switch: Own(recipes::DEATH.moves()),
            room: &rooms::LAVA,
            keys: vec![(RIGHT, InMove("Dead")), (NONE, Ticks(30))],
        },
    ]
}

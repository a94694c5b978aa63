//! The level's rooms, drawn in text. Each is sized for the default tuning and one more move.
//!
//! | Symbol | Square |
//! |---|---|
//! | `#`, `-`, `H` | Solid, a one-way platform, a ladder |
//! | `/`, a backtick | A steep slope up, and down |
//! | `ab`, `cd` | A gentle slope up, and down |
//! | `S`, `~`, `^`, `!`, `O` | A spring, water, spikes, lava, a target |
//! | `@`, `F` | The start, and a flag to reach |

use controller_fsm::Vec2;

use super::lift::Lift;

/// One stretch of the level.
#[derive(Debug, PartialEq)]
pub struct Room {
    /// Its rows, from the top. The last gives its width.
    pub map: &'static [&'static str],
    /// Words on its ground, each with the place of its middle.
    pub signs: &'static [([f32; 2], &'static str)],
    /// Its moving platform.
    pub lift: Option<Lift>,
}

impl Room {
    const fn new(map: &'static [&'static str]) -> Self {
        Self { map, signs: &[], lift: None }
    }

    pub(super) fn width(&self) -> i32 {
        self.map.last().map_or(0, |row| row.len() as i32)
    }
}

/// Left to right.
pub(super) const ALL: &[&Room] = &[
    &COURSE, &LADDER, &TUNNEL, &LEDGE, &SHAFT, &CLIFF, &HIGH_STEP, &DASH_STEP, &LONG_GAP,
    &SHORT_GAP, &SPRING, &LIFT, &YARD, &SPIKE_PIT, &GLIDE_GAP, &POOL, &CHARGE_STEP, &SPIKES, &LAVA,
];

/// Where the workbench starts. It needs only the default moves.
pub const COURSE: Room = Room {
    map: &[
        "                                                                   F",
        "                                                               #########",
        "                                                               #########",
        "                                                               #########",
        "                                     #####                     #########",
        "   @                       ab##cd            ----              #########",
        "##########               ab######cd                            #########",
        "##########       ################################        ##SSS##########S#####",
        "#################################################        #####################",
    ],
    signs: &[
        ([13.5, 0.3], "Too wide? Jump just after the edge"),
        ([21.0, 1.3], "Press jump just before you land"),
        ([39.5, 1.3], "A low ceiling"),
        ([45.6, 1.3], "Down and jump drops through"),
        ([60.5, 1.1], "A spring"),
        ([68.0, 7.2], "From here on, each room needs a move"),
    ],
    lift: Some(Lift {
        home: Vec2::new(49.0, 4.0),
        travel: Vec2::new(5.0, 0.0),
        moving: 2.0,
        waiting: 0.5,
    }),
};

pub(crate) const LADDER: Room = Room::new(&[
    "        F",
    "     H####",
    "     H####",
    "     H####",
    "     H####",
    " @   H####",
    "##############",
    "##############",
]);

pub(crate) const TUNNEL: Room = Room::new(&[
    "    #####",
    "    #####",
    "    #####",
    "    #####",
    " @         F",
    "##############",
    "##############",
]);

pub(crate) const LEDGE: Room = Room::new(&[
    "        F",
    "     #####",
    "     #####",
    "     #####",
    " @   #####",
    "##############",
    "##############",
]);

pub(crate) const SHAFT: Room = Room::new(&[
    "    #      F",
    "    #   #####",
    "    #   #####",
    "    #   #####",
    "    #   #####",
    "    #   #####",
    "        #####",
    " @      #####",
    "#################",
    "#################",
]);

pub(crate) const CLIFF: Room = Room::new(&[
    "        F",
    "     #####",
    "     #####",
    "     #####",
    "     #####",
    "     #####",
    " @   #####",
    "##############",
    "##############",
]);

pub(crate) const HIGH_STEP: Room = Room::new(&[
    "          F",
    "      ######",
    "      ######",
    "      ######",
    "      ######",
    " @    ######",
    "################",
    "################",
]);

pub(crate) const DASH_STEP: Room = Room::new(&[
    "           F",
    "       #######",
    "       #######",
    "       #######",
    " @     #######",
    "##################",
    "##################",
]);

pub(crate) const LONG_GAP: Room = Room::new(&[
    " @                 F",
    "#####            #########",
    "##########################",
]);

pub(crate) const SHORT_GAP: Room = Room::new(&[
    " @           F",
    "#####       #####",
    "#################",
]);

pub(crate) const SPRING: Room = Room::new(&[
    " @",
    "#####SS#######",
    "##############",
]);

pub(crate) const LIFT: Room = Room {
    lift: Some(Lift {
        home: Vec2::new(4.0, 2.0),
        travel: Vec2::new(0.0, 3.0),
        moving: 0.4,
        waiting: 1.4,
    }),
    ..Room::new(&[
        "            F",
        "        #######",
        "        #######",
        "        #######",
        "        #######",
        "        #######",
        "        #######",
        " @      #######",
        "####   ############",
        "###################",
    ])
};

pub(crate) const YARD: Room = Room::new(&[
    " @    O",
    "##############",
    "##############",
]);

pub(crate) const SPIKE_PIT: Room = Room::new(&[
    " @        O     F",
    "#####^^^^^^^^^######",
    "####################",
]);

pub(crate) const GLIDE_GAP: Room = Room::new(&[
    " @                F",
    "#####            ######",
    "#######################",
]);

pub(crate) const POOL: Room = Room::new(&[
    "        #",
    "        #",
    "        #",
    "        #     F",
    "   /#~~~#~~~####`",
    " @/##~~~#~~~#####`",
    "#####~~~~~~~########",
    "#####~~~~~~~########",
]);

pub(crate) const CHARGE_STEP: Room = Room::new(&[
    "         F",
    "     ######",
    "     ######",
    "     ######",
    "     ######",
    " @   ######",
    "###############",
    "###############",
]);

pub(crate) const SPIKES: Room = Room::new(&[
    " @     ^^",
    "##############",
    "##############",
]);

pub(crate) const LAVA: Room = Room::new(&[
    " @",
    "######!!!#####",
    "##############",
]);

//! The moves that one game has.

use controller_fsm::Config;

use crate::text::count;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Moves {
    pub(crate) config: Config,
    /// Without a jump, the character is kept on the ground.
    pub(crate) can_jump: bool,
    pub(crate) air_dash: bool,
}

impl Moves {
    /// A run and a jump, with the speeds of `config`, and nothing else.
    pub(crate) fn plain(mut config: Config) -> Self {
        (config.jump.coyote_time, config.jump.buffer_time, config.jump.air_jumps) = (0.0, 0.0, 0);
        config.dash.enabled = false;
        Self { config, can_jump: true, air_dash: false }
    }

    pub(crate) fn names(&self) -> Vec<String> {
        let Config { jump, dash, .. } = self.config;
        let moves = [
            (true, "run".to_owned()),
            (self.can_jump, "jump".to_owned()),
            (jump.coyote_time >= 1.0, "a jump at any time after leaving a ledge".to_owned()),
            (
                jump.coyote_time > 0.0 && jump.coyote_time < 1.0,
                format!("coyote time of about {:.2} s", jump.coyote_time),
            ),
            (jump.buffer_time > 0.0, format!("a jump buffer of about {:.2} s", jump.buffer_time)),
            (jump.air_jumps > 0, count(jump.air_jumps as usize, "air jump")),
            (dash.enabled && self.air_dash, "dash".to_owned()),
            (dash.enabled && !self.air_dash, "dash on the ground".to_owned()),
        ];
        moves.into_iter().filter_map(|(has, name)| has.then_some(name)).collect()
    }
}

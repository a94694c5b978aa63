//! What the names of probes, sensors and tags speak of.

pub(super) const GROUND: &str =
    "ground floor feet foot bottom below platform terrain solid tilemap suelo piso chao";
pub(super) const NOT_PLAIN_GROUND: &str = "moving oneway falling break ice slip background";
const OTHER_SIDE: &str = "wall ceil head roof ledge front edge corner";
const OTHER_THINGS: &str = "ladder climb stair rope enem hazard water attack spike lava trap damage hurt \
                            death dead kill interact pickup item bounc spring door push grab stomp";

/// What some names speak of.
#[derive(Clone, Copy, Default)]
pub(super) struct Mentions {
    pub(super) ground: bool,
    pub(super) other_side: bool,
    pub(super) other_things: bool,
}

pub(super) fn holds(names: &str, words: &str) -> bool {
    words.split(' ').any(|word| names.contains(word))
}

impl Mentions {
    pub(super) fn of(names: &str) -> Self {
        let [ground, other_side, other_things] =
            [GROUND, OTHER_SIDE, OTHER_THINGS].map(|words| holds(&names.to_lowercase(), words));
        Self { ground, other_side, other_things }
    }
}

use super::{Check, Definition};

pub(super) const RULE: Definition = Definition {
    finds: "A layer looks like a player's, but could not be run with the controller.",
    level: "Note.",
    why: "In a project, its scripts could not be followed as far as a run and a jump, or they play each clip by name. Outside one, its parameters' names do not say what they hold, or no reading of them makes the basic moves work. The four controller rules were skipped rather than guessed at.",
    mend: "Run `anim-graph init FILE`, and correct the binding that it writes.",
    check: Check::Checker,
};

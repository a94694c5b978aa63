use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::text::unknown;

/// What `explain` and the manual say of a rule.
pub(crate) struct Doc {
    pub(crate) finds: &'static str,
    pub(crate) level: &'static str,
    pub(crate) why: &'static str,
    pub(crate) mend: &'static str,
}

macro_rules! rules {
    ($($variant:ident $name:literal $doc:expr,)*) => {
        /// A kind of finding. Displays and serialises as its name, such as `dead-end`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Rule {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl Rule {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name used in reports and in `anim-graph.toml`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            pub(crate) fn doc(self) -> &'static Doc {
                match self {
                    $(Self::$variant => &$doc,)*
                }
            }
        }
    };
}

rules! {
    MissingTransition "missing-transition" super::missing_transition::DOC,
    LateClip "late-clip" super::late_clip::DOC,
    ClipFlash "clip-flash" super::clip_flash::DOC,
    StaleTrigger "stale-trigger" super::stale_trigger::DOC,
    UnreachableState "unreachable-state" super::unreachable_state::DOC,
    DeadEnd "dead-end" super::dead_end::DOC,
    IgnoredTransition "ignored-transition" super::ignored_transition::DOC,
    ImpossibleTransition "impossible-transition" super::impossible_transition::DOC,
    ShadowedTransition "shadowed-transition" super::shadowed_transition::DOC,
    FlickerLoop "flicker-loop" super::flicker_loop::DOC,
    RestartLoop "restart-loop" super::restart_loop::DOC,
    UndeclaredParameter "undeclared-parameter" super::undeclared_parameter::DOC,
    UnusedParameter "unused-parameter" super::unused_parameter::DOC,
    NoBinding "no-binding" NO_BINDING,
    Undecided "undecided" UNDECIDED,
    StaleSetting "stale-setting" STALE_SETTING,
    UnknownParameter "unknown-parameter" super::unknown_parameter::DOC,
    UnknownState "unknown-state" super::unknown_state::DOC,
    UnknownClip "unknown-clip" super::unknown_clip::DOC,
    UnwrittenParameter "unwritten-parameter" super::unwritten_parameter::DOC,
    UnheardEvent "unheard-event" super::unheard_event::DOC,
    BrokenTrack "broken-track" super::broken_track::DOC,
    UnwiredAnimator "unwired-animator" super::unwired_animator::DOC,
    EndlessWait "endless-wait" super::endless_wait::DOC,
}

const NO_BINDING: Doc = Doc {
    finds: "A layer looks like a player's, but could not be run with the controller.",
    level: "Note.",
    why: "In a project, its scripts could not be followed as far as a run and a jump, or they play each clip by name. Outside one, its parameters' names do not say what they hold, or no reading of them makes the basic moves work. The four controller rules were skipped rather than guessed at.",
    mend: "Run `anim-graph init FILE`, and correct the binding that it writes.",
};

const UNDECIDED: Doc = Doc {
    finds: "A search stopped at its limit.",
    level: "Note.",
    why: "The findings reported for the layer stand, but others may have been missed.",
    mend: "Nothing need change. A layer with fewer overlapping conditions is quicker to search.",
};

const STALE_SETTING: Doc = Doc {
    finds: "An `[[allow]]`, a `[[binding]]` or an `exclude` pattern in `anim-graph.toml` matches nothing.",
    level: "Note.",
    why: "The fault was mended or the file was moved. A stale allowance would hide the fault if it came back, and a stale binding checks nothing.",
    mend: "Delete the entry, or correct its `file`.",
};

impl Rule {
    pub(crate) fn is_about_the_check(self) -> bool {
        matches!(self, Self::NoBinding | Self::Undecided | Self::StaleSetting)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Rule {
    type Err = crate::error::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let mut rules = Self::ALL.iter().copied();
        rules.clone().find(|rule| rule.name() == name).ok_or_else(|| {
            crate::error::Error::new(unknown("rule", name, rules.by_ref().map(Self::name)))
        })
    }
}

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Rule {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

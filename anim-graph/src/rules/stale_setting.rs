use super::{Check, Definition};

pub(super) const RULE: Definition = Definition {
    finds: "An `[[allow]]`, a `[[binding]]` or an `exclude` pattern in `anim-graph.toml` matches nothing.",
    level: "Note.",
    why: "The fault was mended or the file was moved. A stale allowance would hide the fault if it came back, and a stale binding checks nothing.",
    mend: "Delete the entry, or correct its `file`.",
    check: Check::Checker,
};

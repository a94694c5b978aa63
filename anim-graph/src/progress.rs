//! How a long check tells of its progress.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// Scenes, prefabs and scripts.
    Files,
    /// It has no files to count, and is told once as it begins.
    Uses,
    Graphs,
}

/// Called as each file is done, with how many its stage has.
pub(crate) type Progress<'a> = &'a (dyn Fn(Stage, usize) + Sync);

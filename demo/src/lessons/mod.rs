//! For each optional move: how to turn it on, its room in the level, and keys that do it there.

mod built_in;
mod lesson;
mod own;

use std::sync::LazyLock;

pub use lesson::Lesson;

static LESSONS: LazyLock<Vec<Lesson>> =
    LazyLock::new(|| built_in::lessons().into_iter().chain(own::lessons()).collect());

/// The built-in moves and then the recipes, in the order of their rooms.
pub fn all() -> &'static [Lesson] {
    &LESSONS
}

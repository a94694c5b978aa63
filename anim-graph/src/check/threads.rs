//! The threads on which games are read.

use std::sync::LazyLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// A script at the limit of nesting takes megabytes of stack in a build with no optimisation.
const STACK_BYTES: usize = 32 << 20;

/// Runs `work`, and all that it does in parallel, with room for the deepest input that is accepted.
pub(crate) fn with_large_stacks<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    static POOL: LazyLock<Option<ThreadPool>> =
        LazyLock::new(|| ThreadPoolBuilder::new().stack_size(STACK_BYTES).build().ok());
    match &*POOL {
        Some(pool) => pool.install(work),
        None => work(),
    }
}

/// Frees `value` on another thread. A browser has none, and there a spawned job would never run.
pub(super) fn drop_aside(value: impl Send + 'static) {
    if rayon::current_num_threads() > 1 {
        rayon::spawn(move || drop(value));
    }
}

//! What `std` would provide. If anything linked `std`, a second panic handler would not compile.

use core::alloc::{GlobalAlloc, Layout};
use core::arch::wasm32::{memory_grow, unreachable};
use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::Relaxed;

#[panic_handler]
fn trap(_: &core::panic::PanicInfo<'_>) -> ! {
    unreachable()
}

/// Memory for setting up a game's own moves. While it is shut, an allocation traps.
struct SetUpHeap;

static OPEN: AtomicBool = AtomicBool::new(false);

pub(crate) fn with_heap<T>(set_up: impl FnOnce() -> T) -> T {
    OPEN.store(true, Relaxed);
    let made = set_up();
    OPEN.store(false, Relaxed);
    made
}

const PAGE: usize = 65_536;

// SAFETY: each block is fresh pages of its own, which are aligned to a page.
unsafe impl GlobalAlloc for SetUpHeap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if !OPEN.load(Relaxed) || layout.align() > PAGE {
            unreachable()
        }
        match memory_grow::<0>(layout.size().div_ceil(PAGE)) {
            usize::MAX => core::ptr::null_mut(),
            first_page => (first_page * PAGE) as *mut u8,
        }
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}

#[global_allocator]
static HEAP: SetUpHeap = SetUpHeap;

//! What the current thread has asked of any device, for tests that must not depend on a clock.

use std::cell::Cell;

thread_local! {
    pub static SUBMISSIONS: Cell<u32> = const { Cell::new(0) };
    pub static WAITS: Cell<u32> = const { Cell::new(0) };
}

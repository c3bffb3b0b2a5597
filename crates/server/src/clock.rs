//! The server's two clocks, both in milliseconds since 1970.

use tokio::time::Instant;

/// Reads the wall clock.
pub type WallClock = fn() -> u64;

/// The system's [`WallClock`].
pub fn system_time() -> u64 {
    std::time::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as u64)
}

#[derive(Clone, Copy)]
pub struct Clock {
    wall: WallClock,
    started: (Instant, u64),
}

impl Clock {
    pub fn new(wall: WallClock) -> Self {
        Self { wall, started: (Instant::now(), wall()) }
    }

    /// The wall-clock time, for dates and for times that are stored. It can jump either way.
    pub fn wall_ms(self) -> u64 {
        (self.wall)()
    }

    /// A monotonic time, for measuring durations. It starts at the wall clock's time.
    pub fn steady_ms(self) -> u64 {
        self.started.1 + self.started.0.elapsed().as_millis() as u64
    }
}

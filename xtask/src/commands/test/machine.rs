//! Shares the machine among work in parallel, and can give it to one run alone.
//!
//! Programs that run side by side share caches and memory, which can only make each slower. So a
//! verdict reached in parallel stands, unless it is TLE.

use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};
use std::time::{Duration, Instant};

#[derive(Debug, Default)]
pub struct Machine {
    turns: RwLock<()>,
    load: Mutex<Load>,
}

#[derive(Debug, Default)]
struct Load {
    running: usize,
    /// The summed duration of all the work that has ended.
    finished: Duration,
}

impl Machine {
    /// Does `work` beside other work.
    pub fn beside_others<T>(&self, work: impl FnOnce() -> T) -> T {
        let (result, _overlap) = self.measuring_overlap(work);
        result
    }

    /// The same, and tells for how long, at most, it overlapped with other work.
    pub fn measuring_overlap<T>(&self, work: impl FnOnce() -> T) -> (T, Duration) {
        let _turn = self.turns.read().unwrap_or_else(PoisonError::into_inner);
        let started = Instant::now();
        let finished_before = {
            let mut load = self.load();
            load.running += 1;
            load.finished
        };
        let result = work();
        let mut load = self.load();
        load.running -= 1;
        let overlap =
            if load.running > 0 { started.elapsed() } else { load.finished - finished_before };
        load.finished += started.elapsed();
        (result, overlap)
    }

    /// Waits for all other work to end, and does `work` with none beside it.
    pub fn alone<T>(&self, work: impl FnOnce() -> T) -> T {
        let _turn = self.turns.write().unwrap_or_else(PoisonError::into_inner);
        work()
    }

    fn load(&self) -> MutexGuard<'_, Load> {
        self.load.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

//! Counts a program's time so that a busy machine does not add to it.
//!
//! The program is looked at every few milliseconds. If it is ready to run, the interval costs it
//! only the CPU time that it got. If it is asleep, the whole interval counts.

use crate::system::platform::{Activity, Sample};
use std::time::Duration;

/// Whether the program is to blame if it is asleep.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sleep {
    /// Nothing is on its way, so the program sleeps by its own choice.
    Counts,
    /// xtask has yet to take its output, or its interactor is still working.
    Excused,
}

impl Sleep {
    /// For a solver. `partner_cpu` is what its interactor had used at the last look.
    pub fn in_dialogue(solver: Activity, partner: &Sample, partner_cpu: Duration) -> Self {
        // In a lively dialogue both sides are often asleep, while xtask passes a line between them.
        let partner_is_busy = partner.cpu > partner_cpu
            || matches!(partner.activity, Activity::Running | Activity::Sleeping);
        if solver != Activity::Sleeping && partner_is_busy { Self::Excused } else { Self::Counts }
    }
}

#[derive(Debug, Default)]
pub struct Clock {
    counted: Duration,
    cpu: Duration,
}

impl Clock {
    pub fn advance(&mut self, interval: Duration, program: &Sample, sleep: Sleep) {
        let cpu_in_interval = program.cpu.saturating_sub(self.cpu);
        self.cpu += cpu_in_interval;
        let is_asleep = program.activity != Activity::Running && sleep == Sleep::Counts;
        self.counted += if is_asleep { interval } else { cpu_in_interval };
    }

    pub fn time(&self) -> Duration {
        self.counted.max(self.cpu)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each step is 10 ms long, and gives the CPU time so far.
    fn counted_ms(steps: &[(u64, bool, Sleep)]) -> u128 {
        let mut clock = Clock::default();
        for &(cpu_ms, is_runnable, sleep) in steps {
            let cpu = Duration::from_millis(cpu_ms);
            let activity = if is_runnable { Activity::Running } else { Activity::Waiting };
            let sample = Sample { cpu, activity, ..Sample::default() };
            clock.advance(Duration::from_millis(10), &sample, sleep);
        }
        clock.time().as_millis()
    }

    #[test]
    fn waiting_for_a_processor_or_for_the_judge_is_free() {
        assert_eq!(counted_ms(&[(2, true, Sleep::Counts), (3, true, Sleep::Counts)]), 3);
        assert_eq!(counted_ms(&[(2, false, Sleep::Excused), (2, false, Sleep::Excused)]), 2);
    }

    #[test]
    fn sleep_adds_to_cpu_time() {
        assert_eq!(counted_ms(&[(8, true, Sleep::Counts), (8, false, Sleep::Counts)]), 18);
    }

    #[test]
    fn only_a_wait_for_a_busy_interactor_is_excused() {
        use Activity::{Reading, Running, Sleeping, Waiting, Writing};
        for (solver, partner, partner_ms, sleep) in [
            (Reading, Running, 0, Sleep::Excused),
            (Reading, Sleeping, 0, Sleep::Excused),
            (Waiting, Waiting, 1, Sleep::Excused),
            (Reading, Reading, 0, Sleep::Counts),
            (Writing, Writing, 0, Sleep::Counts),
            (Sleeping, Running, 1, Sleep::Counts),
        ] {
            let cpu = Duration::from_millis(partner_ms);
            let sample = Sample { cpu, activity: partner, ..Sample::default() };
            assert_eq!(Sleep::in_dialogue(solver, &sample, Duration::ZERO), sleep);
        }
    }

    #[test]
    fn every_thread_counts() {
        assert_eq!(counted_ms(&[(20, true, Sleep::Counts), (40, false, Sleep::Counts)]), 40);
    }
}

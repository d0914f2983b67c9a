//! Checks and times the contenders of one case, in interleaved rounds.

use gridpath::CpuLevel;

use super::task::{Contender, Query, Task, sort_range, view};
use super::{Call, Time};

/// Shorter runs are repeated, so that reading the clock costs nothing in comparison.
const SAMPLE_SECONDS: f64 = 0.5e-3;
const MAX_ROUNDS: usize = 25;
const POISON: u8 = 0xa5;

/// How many rounds follow the one that checks the answers.
#[derive(Clone, Copy)]
pub struct Effort {
    seconds: f64,
    min_rounds: usize,
}

impl Effort {
    pub const NONE: Effort = Effort { seconds: 0.0, min_rounds: 0 };
    pub const BRIEF: Effort = Effort { seconds: 0.05, min_rounds: 1 };
    pub const THOROUGH: Effort = Effort { seconds: 0.3, min_rounds: 3 };

    pub fn reduced(self) -> Effort {
        Effort { seconds: self.seconds / 5.0, min_rounds: self.min_rounds.min(1) }
    }
}

#[derive(PartialEq)]
pub enum Check {
    OrPanic,
    OrLeftOut,
    /// It gives the reference answers, and is not timed.
    Only,
    Never,
}

pub struct Entrant<'a> {
    label: String,
    level: Option<CpuLevel>,
    contender: Box<dyn Contender + 'a>,
    check: Check,
    /// The least time yet for the whole set of queries.
    seconds: f64,
}

impl<'a> Entrant<'a> {
    pub fn new(label: &str, contender: Box<dyn Contender + 'a>) -> Entrant<'a> {
        Entrant { label: label.into(), level: None, contender, check: Check::OrPanic, seconds: 0.0 }
    }

    pub fn at(self, level: CpuLevel) -> Entrant<'a> {
        Entrant { level: Some(level), ..self }
    }

    pub fn checked(self, check: Check) -> Entrant<'a> {
        Entrant { check, ..self }
    }

    fn answer<'o>(&mut self, task: &Task, query: Query, output: &'o mut [u32]) -> (u64, &'o [u8]) {
        let began = cpu_seconds();
        let number = self.contender.run(&[query], output);
        self.seconds += cpu_seconds() - began;
        let number = self.contender.finish(number, output);
        if task.call == Call::CellsWithin {
            sort_range(number as usize, output);
        }
        (number, &view(output)[..task.answer_len(number)])
    }

    fn sample(&mut self, queries: &[Query], output: &mut [u32]) {
        let repeats = (SAMPLE_SECONDS / self.seconds).ceil();
        let queries = queries.repeat(repeats as usize);
        // Or whoever follows a peer with buffers of its own would pay to reload the shared output.
        self.contender.run(&queries[queries.len() - 1..], output);
        let began = cpu_seconds();
        self.contender.run(&queries, output);
        self.seconds = self.seconds.min((cpu_seconds() - began) / repeats);
    }
}

/// This thread's CPU time, which leaves out the time given to other programs.
fn cpu_seconds() -> f64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `time` is a valid place for the result.
    unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) };
    time.tv_sec as f64 + time.tv_nsec as f64 * 1e-9
}

/// Gives the times of the entrants that stay in, in their order.
pub fn race(
    name: &str,
    task: &Task,
    queries: &[Query],
    mut entrants: Vec<Entrant>,
    effort: Effort,
) -> Vec<Time> {
    let output = &mut vec![u32::from_ne_bytes([POISON; 4]); task.output_len.div_ceil(4)][..];
    for &query in queries {
        let mut reference: Option<(u64, Vec<u8>)> = None;
        entrants.retain_mut(|entrant| {
            let (number, bytes) = entrant.answer(task, query, output);
            if entrant.check == Check::Never {
                return true;
            }
            let (right_number, right_bytes) = reference.get_or_insert_with(|| (number, bytes.into()));
            let agrees = number == *right_number && bytes == right_bytes;
            assert!(
                agrees || entrant.check == Check::OrLeftOut,
                "{name}: {} differs from the first peer on {query:?}: {number} against {right_number}, \
                 and the outputs first differ at byte {:?}",
                entrant.label,
                bytes.iter().zip(right_bytes).position(|(a, b)| a != b),
            );
            // Or the next contender could pass by writing nothing.
            view(output)[..right_bytes.len()].fill(POISON);
            agrees
        });
    }
    entrants.retain(|entrant| entrant.check != Check::Only);

    // Every contender gets the same number of rounds, since more would favour its minimum.
    let round: f64 = entrants.iter().map(|entrant| entrant.seconds.max(SAMPLE_SECONDS)).sum();
    for _ in 0..((effort.seconds / round) as usize).clamp(effort.min_rounds, MAX_ROUNDS) {
        for entrant in &mut entrants {
            entrant.sample(queries, output);
        }
    }
    let time = |entrant: Entrant| Time {
        label: entrant.label,
        level: entrant.level,
        seconds: entrant.seconds / queries.len() as f64,
    };
    entrants.into_iter().map(time).collect()
}

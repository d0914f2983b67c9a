//! Runs one case: puts the same queries to each contender, compares the answers and times them.

mod layout;
mod native;
mod route_length;
mod rust;
mod task;
mod timing;

use std::fmt;

use gridpath::{Cell, CpuLevel, Moves};

pub use crate::support::c::call::{Call, every_call};
use crate::support::maps::Map;
pub use layout::Layout;
use native::Library;
pub use native::Native;
use task::Task;
pub use task::{Query, distances};
pub use timing::Effort;
use timing::{Check, Entrant};

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Check,
    Quick,
    Full,
}

#[derive(Clone, Copy)]
pub enum Peer {
    /// Made by the function of this name in benches/native.
    Native(&'static str),
    /// The same, but left out of a case where it gives a wrong answer.
    WhereRight(&'static str),
    /// The same, but it answers another question and only its time is of interest.
    Yardstick(&'static str),
    /// The same, but only its answers are of interest.
    Referee(&'static str),
    /// Another of gridpath's calls that gives the same number here, through C.
    Gridpath(Call),
    PathfindingCrate,
}

pub struct Case<'a> {
    pub map: &'a Map,
    /// The targets, the other layer or the footprint, for a call that takes one.
    pub second: Option<Map>,
    pub queries: Vec<Query>,
    /// The starts of the queries that have many.
    pub crowds: &'a [Cell],
    pub call: Call,
    pub layout: Layout,
    pub moves: Moves,
    pub max_steps: u32,
    /// The first one's answers are the reference.
    pub peers: &'a [Peer],
    pub effort: Effort,
}

#[derive(Clone)]
pub struct Time {
    pub label: String,
    /// Where the contender is gridpath.
    pub level: Option<CpuLevel>,
    /// For one query.
    pub seconds: f64,
}

impl Time {
    /// To three figures or more.
    pub fn micros(&self) -> String {
        let micros = self.seconds * 1e6;
        let decimals = (2.0 - micros.log10().floor()).max(0.0) as usize;
        format!("{micros:.decimals$}")
    }
}

#[derive(Clone)]
pub struct Outcome {
    pub name: String,
    /// Through C, through Rust, and then through C at any other CPU levels.
    pub gridpath: Vec<Time>,
    /// Through C, from another build of the archive.
    pub baseline: Option<Time>,
    /// Fastest first.
    pub peers: Vec<Time>,
}

impl Outcome {
    pub const C: usize = 0;
    pub const RUST: usize = 1;

    /// How many times faster than the fastest peer that way of calling gridpath was.
    pub fn ratio(&self, way: usize) -> f64 {
        let ours = &self.gridpath[way];
        let peer = self.peers.iter().find(|peer| peer.level.is_none() || peer.level == ours.level);
        peer.unwrap().seconds / ours.seconds
    }

    /// How many times faster than the baseline the archive was.
    pub fn gain(&self) -> Option<f64> {
        Some(self.baseline.as_ref()?.seconds / self.gridpath[Self::C].seconds)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:48} {:7.2}×", self.name, self.ratio(Self::C))?;
        if let Some(gain) = self.gain() {
            write!(f, " {gain:6.2}× baseline")?;
        }
        write!(f, "  µs:")?;
        for time in self.gridpath.iter().chain(&self.baseline).chain(&self.peers) {
            write!(f, " {}={}", time.label, time.micros())?;
        }
        Ok(())
    }
}

pub struct Runner {
    pub native: Native,
    pub mode: Mode,
    /// The level of the C and Rust figures, and then any others to time through C.
    pub levels: Vec<CpuLevel>,
    words: Vec<String>,
    cases_run: std::cell::Cell<usize>,
}

impl Runner {
    pub fn new(native: Native, mode: Mode, levels: Vec<CpuLevel>, words: Vec<String>) -> Runner {
        Runner { native, mode, levels, words, cases_run: 0.into() }
    }

    pub fn cases_run(&self) -> usize {
        self.cases_run.get()
    }

    /// Builds and runs the case only if its name is wanted. Panics if the answers differ.
    pub fn run<'a>(&self, name: String, case: impl FnOnce() -> Case<'a>) -> Option<Outcome> {
        if !self.words.iter().all(|words| words.split(',').any(|word| name.contains(word))) {
            return None;
        }
        let case = case();
        let effort = match self.mode {
            Mode::Check => Effort::NONE,
            Mode::Quick => case.effort.reduced(),
            Mode::Full => case.effort,
        };
        let task = Task::new(&case);
        let baseline = self.native.baseline.filter(|library| library.can_answer(&task));
        let subjects = self.subjects(&task, baseline);
        let subject_count = subjects.len();
        let peers = case.peers.iter().flat_map(|&peer| self.peer(peer, &task));
        let entrants = peers.chain(subjects).collect();

        let mut peers = timing::race(&name, &task, self.queries(&case), entrants, effort);
        let mut gridpath = peers.split_off(peers.len() - subject_count);
        let baseline = baseline.and_then(|_| gridpath.pop());
        peers.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let outcome = Outcome { name, gridpath, baseline, peers };
        if self.mode != Mode::Check {
            println!("{outcome}");
        }
        self.cases_run.set(self.cases_run() + 1);
        Some(outcome)
    }

    fn queries<'c>(&self, case: &'c Case) -> &'c [Query] {
        let limit = if self.mode == Mode::Check { 2 } else { usize::MAX };
        &case.queries[..case.queries.len().min(limit)]
    }

    /// In the order of [`Outcome::gridpath`], and then the baseline.
    fn subjects<'a>(&self, task: &'a Task, baseline: Option<Library>) -> Vec<Entrant<'a>> {
        let through_c = |label: &str, library: Library, level| {
            Entrant::new(label, library.gridpath(task, task.call, level)).at(level)
        };
        let (archive, main) = (self.native.archive, self.levels[0]);
        let rust = Entrant::new("Rust", Box::new(rust::Api::new(task))).at(main);
        let others = self.levels[1..].iter().map(|&at| through_c(level_name(at), archive, at));
        let baseline = baseline.map(|library| through_c("baseline", library, main));
        [through_c("C", archive, main), rust].into_iter().chain(others).chain(baseline).collect()
    }

    fn peer<'a>(&self, peer: Peer, task: &'a Task) -> Vec<Entrant<'a>> {
        let native = |name, check| {
            vec![Entrant::new(name, self.native.peers.peer(name, task)).checked(check)]
        };
        match peer {
            Peer::Native(name) => native(name, Check::OrPanic),
            Peer::WhereRight(name) => native(name, Check::OrLeftOut),
            Peer::Yardstick(name) => native(name, Check::Never),
            Peer::Referee(name) => native(name, Check::Only),
            Peer::Gridpath(call) => {
                let at = |&level| {
                    let contender = self.native.archive.gridpath(task, call, level);
                    Entrant::new(&format!("{call:?}"), contender).at(level)
                };
                self.levels.iter().map(at).collect()
            }
            Peer::PathfindingCrate => {
                vec![Entrant::new("pathfinding", Box::new(rust::Pathfinding::new(task)))]
            }
        }
    }
}

pub fn level_name(level: CpuLevel) -> &'static str {
    ["Portable", "SSE2", "AVX2", "AVX-512", "NEON"][level as usize]
}

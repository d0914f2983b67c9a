//! Runs one case: puts the same queries to each contender, compares the answers and times them.

mod layout;
mod native;
mod rust;
mod task;
mod timing;

use std::cell::Cell;
use std::fmt;

use gridpath::{CpuLevel, Moves};

use crate::maps::Map;
pub use layout::Layout;
pub use native::Native;
use task::Task;
pub use task::{Call, Query, cell_at, distances};
pub use timing::Effort;
use timing::Entrant;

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
    PathfindingCrate,
}

#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub map: &'a Map,
    pub queries: &'a [Query],
    pub call: Call,
    pub layout: Layout,
    pub moves: Moves,
    /// The first one's answers are the reference.
    pub peers: &'a [Peer],
    pub every_cpu_level: bool,
    pub effort: Effort,
}

#[derive(Clone)]
pub struct Time {
    pub label: String,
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
    /// Fastest first.
    pub peers: Vec<Time>,
}

impl Outcome {
    pub const C: usize = 0;
    pub const RUST: usize = 1;

    /// How many times faster than the fastest peer that way of calling gridpath was.
    pub fn ratio(&self, way: usize) -> f64 {
        self.peers[0].seconds / self.gridpath[way].seconds
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:40} {:7.2}×  µs:", self.name, self.ratio(Self::C))?;
        for time in self.gridpath.iter().chain(&self.peers) {
            write!(f, " {}={}", time.label, time.micros())?;
        }
        Ok(())
    }
}

pub struct Runner {
    pub native: Native,
    pub mode: Mode,
    pub cpu: CpuLevel,
    words: Vec<String>,
    cases_run: Cell<usize>,
}

impl Runner {
    pub fn new(native: Native, mode: Mode, cpu: CpuLevel, words: Vec<String>) -> Runner {
        let cases_run = Cell::new(0);
        Runner { native, mode, cpu, words, cases_run }
    }

    pub fn cases_run(&self) -> usize {
        self.cases_run.get()
    }

    /// Builds and runs the case only if its name is wanted. Panics if the answers differ.
    pub fn run<'a>(&self, name: String, case: impl FnOnce() -> Case<'a>) -> Option<Outcome> {
        if !self.words.iter().all(|word| name.contains(word)) {
            return None;
        }
        let case = case();
        let (queries, effort) = match self.mode {
            Mode::Check => (&case.queries[..case.queries.len().min(2)], Effort::NONE),
            Mode::Quick => (case.queries, case.effort.reduced()),
            Mode::Full => (case.queries, case.effort),
        };
        let stored = layout::Stored::new(case.map, case.layout);
        let task = Task::new(&case, &stored);
        let subjects = self.subjects(&task, case.every_cpu_level);
        let subject_count = subjects.len();
        let peers = case.peers.iter().map(|&peer| self.peer(peer, &task));
        let entrants = peers.chain(subjects).collect();

        let mut peers = timing::race(&name, &task, queries, entrants, effort);
        let gridpath = peers.split_off(peers.len() - subject_count);
        peers.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let outcome = Outcome { name, gridpath, peers };
        if self.mode != Mode::Check {
            println!("{outcome}");
        }
        self.cases_run.set(self.cases_run() + 1);
        Some(outcome)
    }

    fn subjects<'a>(&self, task: &'a Task, every_cpu_level: bool) -> Vec<Entrant<'a>> {
        let mut subjects = vec![
            Entrant::new("C", self.native.archive(task, self.cpu)),
            Entrant::new("Rust", Box::new(rust::Api::new(task))),
        ];
        for &level in CpuLevel::ALL {
            if every_cpu_level && level != self.cpu && self.native.select(level) {
                let archive = self.native.archive(task, level);
                subjects.push(Entrant::new(&format!("{level:?}"), archive));
            }
        }
        subjects
    }

    fn peer<'a>(&self, peer: Peer, task: &'a Task) -> Entrant<'a> {
        let native = |name| Entrant::new(name, self.native.contender(name, task));
        match peer {
            Peer::Native(name) => native(name),
            Peer::WhereRight(name) => native(name).checked(timing::Check::OrLeftOut),
            Peer::Yardstick(name) => native(name).checked(timing::Check::Never),
            Peer::PathfindingCrate => {
                Entrant::new("pathfinding", Box::new(rust::Pathfinding::new(task)))
            }
        }
    }
}

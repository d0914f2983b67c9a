//! Measures routes as a walker would, where a diagonal is longer than a straight step.

use gridpath::Cell;

use super::task::{Contender, Query, Task, view};
use super::{Case, Runner};
use crate::support::plain;

/// Published lengths are rounded to as few as two decimals, or six figures.
fn rounding(length: f64) -> f64 {
    0.005 + length * 1e-5
}

/// Panics unless the route joins the query's ends by steps that the moves allow.
fn length(contender: &mut dyn Contender, task: &Task, query: Query, output: &mut [u32]) -> f64 {
    let number = contender.run(&[query], output);
    let len = contender.finish(number, output) as usize;
    let route = &view::<Cell>(output)[..len];
    assert_eq!((route.first(), route.last()), (Some(&query.start), Some(&query.goal)));
    let step = |ends: &[Cell]| {
        let (from, to) = (ends[0], ends[1]);
        assert!(plain::neighbours(task.map, task.moves.bits(), from).any(|next| next == to));
        f64::hypot(from.row.abs_diff(to.row).into(), from.col.abs_diff(to.col).into())
    };
    route.windows(2).map(step).sum()
}

impl Runner {
    /// The mean length of the archive's routes over that of the peer's, which have to be the
    /// shortest. Panics if the peer's are longer than those, or than a `published` length.
    pub fn route_stretch(&self, case: &Case, peer: &str, published: &[f64]) -> f64 {
        let task = Task::new(case);
        let output = &mut vec![0; task.output_len.div_ceil(4)];
        let mut peer = self.native.peers.peer(peer, &task);
        let mut archive = self.native.archive.gridpath(&task, task.call, self.levels[0]);
        let queries = self.queries(case);
        let stretch = |(&query, &published): (&Query, &f64)| {
            let least = length(&mut *peer, &task, query, output);
            let ours = length(&mut *archive, &task, query, output);
            let is_published = published.is_nan() || (least - published).abs() <= rounding(least);
            assert!(
                is_published && least <= ours + rounding(least),
                "{query:?}: the peer's length is {least}, ours {ours} and the published {published}"
            );
            if least == 0.0 { 1.0 } else { ours / least }
        };
        queries.iter().zip(published).map(stretch).sum::<f64>() / queries.len() as f64
    }
}

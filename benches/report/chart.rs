//! Draws the table's rows as an SVG chart, on a logarithmic axis.

use super::{times, worst};
use crate::harness::Outcome;
use crate::suites::table::{Row, Shown};

const WIDTH: f64 = 860.0;
const PLOT_LEFT: f64 = 290.0;
const PLOT_RIGHT: f64 = 780.0;
const PLOT_TOP: f64 = 76.0;
const ROW_HEIGHT: f64 = 34.0;
const TICKS: [f64; 14] =
    [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0];

const STYLE: &str = "text { font: 13px sans-serif; fill: #1f2328 } .note { font-size: 11px; fill: #59636e } \
    .title, .figure { font-weight: bold } .figure { text-anchor: end } .tick { text-anchor: middle }";

fn text(class: &str, x: f64, y: f64, words: &str) -> String {
    format!("<text class='{class}' x='{x:.1}' y='{y:.1}'>{words}</text>\n")
}

fn upright(x: f64, top: f64, bottom: f64, colour: &str, width: u32) -> String {
    format!("<path d='M{x:.1} {top}V{bottom}' stroke='{colour}' stroke-width='{width}'/>\n")
}

/// Shows the rows of the docs that have a ratio to reach.
pub fn chart(rows: &[Row]) -> String {
    let rows: Vec<(&Row, f64)> = rows
        .iter()
        .filter(|row| row.shown >= Shown::InDocs)
        .filter_map(|row| Some((row, row.must_reach?)))
        .collect();
    let outcomes = || rows.iter().flat_map(|(row, _)| &row.outcomes);
    let low = worst(outcomes(), Outcome::C).ratio(Outcome::C).min(1.0) / 1.2;
    let high = outcomes()
        .map(|outcome| outcome.ratio(Outcome::C))
        .chain(rows.iter().map(|row| row.1))
        .fold(1.0, f64::max)
        * 1.2;
    let x = |ratio: f64| PLOT_LEFT + (PLOT_RIGHT - PLOT_LEFT) * (ratio / low).log(high / low);
    let bottom = PLOT_TOP + ROW_HEIGHT * rows.len() as f64;

    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {WIDTH} {}'>\n<style>{STYLE}</style>\n\
         <rect width='100%' height='100%' fill='#fff'/>\n",
        bottom + 16.0
    );
    svg += &text("title", 16.0, 24.0, "How many times faster gridpath is than the fastest peer");
    let key = "Bars: the table's figure, through C. Dots: single inputs. \
        Black marks: the ratio to reach. Orange: short of it.";
    svg += &text("note", 16.0, 42.0, key);
    for tick in TICKS.into_iter().filter(|tick| (low..high).contains(tick)) {
        let colour = if tick == 1.0 { "#59636e" } else { "#e4e8ec" };
        svg += &upright(x(tick), PLOT_TOP, bottom, colour, 1);
        svg += &text("note tick", x(tick), PLOT_TOP - 6.0, &format!("{tick}×"));
    }
    for (index, &(row, must_reach)) in rows.iter().enumerate() {
        let (y, ratio) = (PLOT_TOP + ROW_HEIGHT * (index as f64 + 0.5), row.ratio(Outcome::C));
        let colour = if row.falls_short() { "#f5c58a" } else { "#9ecbf5" };
        svg += &text("", 16.0, y - 2.0, row.job);
        svg += &text("note", 16.0, y + 12.0, row.against);
        svg += &format!(
            "<path d='M{:.1} {y}H{:.1}' stroke='{colour}' stroke-width='18'/>\n",
            x(1.0),
            x(ratio)
        );
        for outcome in &row.outcomes {
            let at = x(outcome.ratio(Outcome::C));
            svg +=
                &format!("<circle cx='{at:.1}' cy='{y}' r='2.5' fill='#0550ae' opacity='0.6'/>\n");
        }
        svg += &upright(x(must_reach), y - 13.0, y + 13.0, "#1f2328", 2);
        svg += &text("figure", WIDTH - 16.0, y + 4.0, &times(ratio));
    }
    svg + "</svg>\n"
}

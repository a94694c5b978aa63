//! Keeps dagre from boxes that it would take too long over. A count, not a time, so that the picture is
//! the same on every machine.

use super::rank::Link;

/// dagre takes about a second for this many tangled links.
const MAX_LINKS: usize = 300;
/// Its time also grows steeply with the rows that links cross: a few seconds for this many.
const MAX_ROWS_CROSSED: usize = 3000;

/// The rows that one picture's links may yet cross.
pub(super) struct Allowance(usize);

impl Default for Allowance {
    fn default() -> Self {
        Self(4 * MAX_ROWS_CROSSED)
    }
}

impl Allowance {
    /// Whether dagre may have this box.
    pub(super) fn take(&mut self, nodes: usize, links: &[Link]) -> bool {
        if links.len() > MAX_LINKS || nodes > 2 * MAX_LINKS {
            return false;
        }
        let crossed = rows_crossed(nodes, links);
        let fits = crossed <= MAX_ROWS_CROSSED.min(self.0);
        self.0 -= if fits { crossed } else { 0 };
        fits
    }
}

/// An estimate, with each node in the row of the longest way on from it that does not loop.
fn rows_crossed(nodes: usize, links: &[Link]) -> usize {
    fn row(node: usize, links: &[Link], rows: &mut [Option<usize>]) -> usize {
        if let Some(known) = rows[node] {
            return known;
        }
        rows[node] = Some(0);
        let below = links.iter().filter(|link| link.from == node);
        let own = below.map(|link| 1 + row(link.to, links, rows)).max().unwrap_or(0);
        *rows[node].insert(own)
    }
    let mut rows = vec![None; nodes];
    let mut row = |node| row(node, links, &mut rows);
    links.iter().map(|link| row(link.from).abs_diff(row(link.to))).sum()
}

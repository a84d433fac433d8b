//! So many out of so many.

use std::fmt;

use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Ratio {
    pub count: usize,
    pub total: usize,
}

impl Ratio {
    /// Rounded down to a tenth, so that only all of them make 100.
    pub fn percent(self) -> f64 {
        (self.count * 1000).checked_div(self.total).map_or(100.0, |tenths| tenths as f64 / 10.0)
    }
}

impl std::iter::Sum for Ratio {
    fn sum<I: Iterator<Item = Self>>(ratios: I) -> Self {
        let add = |a: Self, b: Self| Self { count: a.count + b.count, total: a.total + b.total };
        ratios.fold(Self::default(), add)
    }
}

impl FromIterator<bool> for Ratio {
    fn from_iter<I: IntoIterator<Item = bool>>(items: I) -> Self {
        items.into_iter().map(|counts| Self { count: counts.into(), total: 1 }).sum()
    }
}

impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.count, self.total)
    }
}

use super::ParameterId;

/// A formula for how fast a clip plays, where 1 is as it was drawn.
#[derive(Clone, Debug)]
pub(crate) enum Speed {
    Number(f64),
    Parameter(ParameterId),
    Unary(fn(f64) -> f64, Box<Speed>),
    Binary(fn(f64, f64) -> f64, Box<[Speed; 2]>),
}

impl Speed {
    /// Zero, which holds the frame, in place of a negative or non-finite value.
    pub(crate) fn rate(&self, values: &[f64]) -> f64 {
        Some(self.value(values)).filter(|rate| *rate > 0.0 && rate.is_finite()).unwrap_or(0.0)
    }

    fn value(&self, values: &[f64]) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Parameter(id) => values[id.0],
            Self::Unary(apply, inner) => apply(inner.value(values)),
            Self::Binary(apply, sides) => apply(sides[0].value(values), sides[1].value(values)),
        }
    }
}

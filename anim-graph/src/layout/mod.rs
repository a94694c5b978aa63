//! Turns a layer into shapes with places. Every picture, live or written, starts from here.

mod allowance;
mod bundle;
mod diagram;
mod geometry;
mod grid;
mod nest;
mod place;
mod rank;
mod route;

pub(crate) use diagram::{Arrow, Diagram, End, Mark, ShapeKind};
pub(crate) use geometry::{Point, Rect};
pub(crate) use place::{LINE_HEIGHT, Placement};

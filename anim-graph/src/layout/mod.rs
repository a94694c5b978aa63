//! Turns a layer into shapes with places. Every picture, live or written, starts from here.
//!
//! What is shown: `edge` reads the transitions, `bundle`, `shared` and `focus` reduce them, and
//! `build` makes a `diagram`. Where it goes: `editor` or `search` gives each shape a rough position,
//! `spacing` makes room, `router` draws the arrows, and `place` runs those steps.

mod build;
mod bundle;
mod choice;
mod columns;
mod curve;
mod diagram;
mod edge;
mod editor;
mod focus;
mod geometry;
mod list;
mod measure;
mod place;
mod placement;
mod router;
mod search;
mod shared;
mod spacing;

pub(crate) use build::{View, diagram_of};
#[cfg(feature = "check")]
pub(crate) use diagram::End;
pub(crate) use diagram::{Arrow, Diagram, Mark, ShapeKind};
pub(crate) use geometry::{Point, Rect};
pub(crate) use measure::{LINE_HEIGHT, small_text_width};
pub(crate) use place::place;
pub(crate) use placement::{Placement, Route};

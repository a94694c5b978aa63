//! The workbench and the checker, as one WebAssembly module. The pages in `site/` call it.

mod blob;
mod project;
mod workbench;

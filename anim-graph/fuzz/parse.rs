//! One target for every parser, which `PARSER` names. See `run`.

#![no_main]

use std::sync::LazyLock;

static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("PARSER").expect("set PARSER"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| anim_graph::fuzz::parse(&PARSER, bytes));

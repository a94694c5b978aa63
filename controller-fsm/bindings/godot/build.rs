//! Writes a property for each field of the config, so that a new field needs no edit in this crate.
//!
//! They are generated, and not listed at run time, because only a registered property has a tooltip and
//! can be named in a script that extends the node.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use controller_fsm::{Field, Unit};

/// The last column of its table of fields gives the tooltips.
const TUNING_PAGE: &str = "../../../docs/tuning.md";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={TUNING_PAGE}");
    let page = fs::read_to_string(TUNING_PAGE).map_err(|why| format!("{TUNING_PAGE}: {why}"))?;

    let (mut properties, mut accessors, mut group) = (String::new(), String::new(), "");
    for (index, field) in Field::ALL.iter().enumerate() {
        let (table, name) = (table_of(field), field.name().replace('.', "_"));
        let tooltip = tooltip(field, &page)
            .ok_or_else(|| format!("{TUNING_PAGE} has no row for `{}`", field.name()))?;
        let (hint, hint_string) = hint(field);
        let (kind, from_number, to_number) = match field.unit() {
            Unit::Switch => ("bool", " != 0.0", "value.into()"),
            Unit::Count | Unit::Directions => ("i64", " as i64", "value as f32"),
            _ => ("f32", "", "value"),
        };

        if table != group {
            group = table;
            let title = table[..1].to_uppercase() + &table[1..];
            writeln!(properties, "#[export_group(name = {title:?}, prefix = \"{table}_\")]")?;
        }
        writeln!(
            properties,
            "#[doc = {tooltip:?}]
            #[var(get, set, hint = {hint}, hint_string = {hint_string:?}, usage_flags = [DEFAULT])]
            {name}: PhantomVar<{kind}>,"
        )?;
        writeln!(
            accessors,
            "#[func]
            pub(super) fn get_{name}(&self) -> {kind} {{
                controller_fsm::Field::ALL[{index}].get(&self.tuning){from_number}
            }}
            #[func]
            pub(super) fn set_{name}(&mut self, value: {kind}) {{
                self.tune(&controller_fsm::Field::ALL[{index}], {to_number});
            }}"
        )?;
    }

    let macros = prepending_macro("with_tuning_properties", &properties)
        + &prepending_macro("with_tuning_accessors", &accessors);
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("tuning.rs"), macros)?)
}

/// A macro that takes `{ HEAD } { BODY }` and gives the item `HEAD { code BODY }`. The `godot` crate
/// must see all of a class's properties in one struct, and all their accessors in one `impl`.
fn prepending_macro(name: &str, code: &str) -> String {
    format!(
        "macro_rules! {name} {{
            ({{ $($head:tt)* }} {{ $($body:tt)* }}) => {{ $($head)* {{ {code} $($body)* }} }};
        }}\n"
    )
}

fn table_of(field: &Field) -> &'static str {
    field.name().split('.').next().unwrap_or_default()
}

fn tooltip(field: &Field, page: &str) -> Option<String> {
    let start = format!("| `{}` |", field.name());
    let row = page.lines().find(|line| line.starts_with(&start))?;
    let mut text = format!("{}.", row.rsplit('|').nth(1)?.trim());
    for other in Field::ALL {
        text = text.replace(other.name(), &other.name().replace('.', "_"));
    }
    Some(text)
}

fn hint(field: &Field) -> (&'static str, String) {
    let (per_step, suffix) = match field.unit() {
        Unit::Switch => return ("NONE", String::new()),
        Unit::Directions => return ("ENUM", "2:2,4:4,8:8".into()),
        Unit::Count => (1.0, ""),
        Unit::Length => (10.0, ",hide_slider,suffix:px"),
        Unit::Speed => (10.0, ",hide_slider,suffix:px/s"),
        Unit::Acceleration => (10.0, ",hide_slider,suffix:px/s²"),
        Unit::Seconds => (1000.0, ",hide_slider,suffix:s"),
        _ => (100.0, ""),
    };
    let (least, most) = field.range().into_inner();
    // The Inspector counts its steps from the least value, which must therefore be a whole step.
    let least: f32 = (least * per_step).ceil() / per_step;
    ("RANGE", format!("{least},{most},{}{suffix}", 1.0 / per_step))
}

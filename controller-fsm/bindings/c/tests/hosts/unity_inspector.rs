//! Writes the Unity component's tuning from the config's field table, with the manual's words as tooltips.

use std::fs;

use controller_fsm::{Config, Field, Unit};

const TUNING: &str = "../unity/Runtime/PlatformerTuning.cs";
const REFRESH: &str = "WRITE_INSPECTOR=1 cargo test -p controller-fsm-c";

fn pascal_case(name: &str) -> String {
    name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

fn camel_case(name: &str) -> String {
    name[..1].to_owned() + &pascal_case(name)[1..]
}

fn table_and_key(field: &Field) -> (&'static str, &'static str) {
    field.name().split_once('.').unwrap()
}

fn tooltip(field: &Field, manual: &str) -> String {
    let start = format!("| `{}` |", field.name());
    let row = manual.lines().find(|line| line.starts_with(&start));
    let row = row.unwrap_or_else(|| panic!("docs/tuning.md has no row for {}", field.name()));
    let cells: Vec<_> = row.split('|').map(str::trim).collect();
    let (unit, feel) = (cells[3], cells[4].replace(['`', '"'], ""));
    let unit = if unit.is_empty() { String::new() } else { format!(" ({unit})") };
    format!("{}{unit}: {feel}.", field.name())
}

fn declaration(field: &Field, manual: &str) -> String {
    let (value, (min, max)) = (field.get(&Config::default()), field.range().into_inner());
    // A slider is of use only over a short range.
    let limit =
        if max <= 1.0 { format!(", Range({min}f, {max}f)") } else { format!(", Min({min}f)") };
    let (kind, default, limit) = match field.unit() {
        Unit::Switch => ("bool", (value != 0.0).to_string(), ""),
        Unit::Count => ("int", value.to_string(), limit.as_str()),
        Unit::Directions => {
            let name = ["Two", "Four", "Eight"][value as usize / 4];
            ("Directions", format!("Directions.{name}"), "")
        }
        _ => ("float", format!("{value}f"), limit.as_str()),
    };
    let (tooltip, name) = (tooltip(field, manual), camel_case(table_and_key(field).1));
    format!(
        "            [Tooltip(\"{tooltip}\"){limit}]\n            public {kind} {name} = {default};\n"
    )
}

fn source() -> String {
    let manual = fs::read_to_string("../../../docs/tuning.md").unwrap();
    let (mut members, mut classes, mut writes) = (String::new(), String::new(), String::new());
    for fields in Field::ALL.chunk_by(|a, b| table_and_key(a).0 == table_and_key(b).0) {
        let table = table_and_key(&fields[0]).0;
        let (class, member) = (pascal_case(table), camel_case(table));
        members += &format!("        public {class} {member} = new {class}();\n");
        classes +=
            &format!("\n        [Serializable]\n        public sealed class {class}\n        {{\n");
        for field in fields {
            classes += &declaration(field, &manual);
            let cast = if field.unit() == Unit::Directions { "(int)" } else { "" };
            let (name, key) = (field.name(), camel_case(table_and_key(field).1));
            writes += &format!("            config.Set(\"{name}\", {cast}{member}.{key});\n");
        }
        classes += "        }\n";
    }
    format!(
        "// Generated from the config's fields and docs/tuning.md. To make it again: {REFRESH}
using System;
using UnityEngine;

namespace ControllerFsm
{{
    /// <summary>Every field of the config, as the Inspector shows it.</summary>
    [Serializable]
    public sealed class PlatformerTuning
    {{
{members}
        public enum Directions {{ Two = 2, Four = 4, Eight = 8 }}
{classes}
        internal void WriteTo(Config config)
        {{
{writes}        }}
    }}
}}
"
    )
}

#[test]
fn the_inspector_is_current() {
    if std::env::var_os("WRITE_INSPECTOR").is_some() {
        fs::write(TUNING, source()).unwrap();
    }
    assert!(fs::read_to_string(TUNING).unwrap() == source(), "run: {REFRESH}");
}

//! Writes Godot 4 scenes from a sketch.
//!
//! ```text
//! Idle~0.5 Attack=0.3 Sub:1        states: looping, once (by default for 0.5 s), or a machine and its type
//! Sub/In Sub/Out                   states of that machine
//! Idle@40,-8 Sub/End@0,0           places on the canvas, each after its state
//! Sub/+allow_transition_to_self    a machine's flag
//! Idle -> Attack : x > 1 ; priority = 0 ; advance_condition = &"go"
//! ```
//! A transition is Auto unless it sets `advance_mode`; the part before the first `;` is its expression.

use std::collections::BTreeMap;
use std::fmt::Write;

pub(crate) fn scene(sketch: &str) -> String {
    let mut text = "[gd_scene format=3]\n".to_owned();
    let (edges, declared): (Vec<_>, Vec<_>) =
        sketch.lines().map(str::trim).partition(|line| line.contains(" -> "));
    // The properties and the transitions of each machine, by its path.
    let mut machines: BTreeMap<&str, (String, Vec<String>)> =
        BTreeMap::from([("", Default::default())]);
    let mut library = Vec::new();
    let id = |path: &str| path.bytes().fold("r".to_owned(), |id, byte| format!("{id}{byte:x}"));
    for word in declared.iter().flat_map(|line| line.split_whitespace()) {
        let (holder, last) = word.rsplit_once('/').unwrap_or(("", word));
        let place = last.split_once('@');
        let place = place.map(|(name, at)| format!("\"states/{name}/position\" = Vector2({at})"));
        if let Some(line) = place.or(last.strip_prefix('+').map(|flag| format!("{flag} = true"))) {
            writeln!(machines.entry(holder).or_default().0, "{line}").unwrap();
            continue;
        }
        let (path, detail) = word.split_once(['~', '=', ':']).unwrap_or((word, "0.5"));
        let ((holder, name), id) = (path.rsplit_once('/').unwrap_or(("", path)), id(path));
        if word.contains(':') {
            writeln!(machines.entry(path).or_default().0, "state_machine_type = {detail}").unwrap();
        } else {
            let loops = u8::from(word.contains('~'));
            write!(text, "\n[sub_resource type=\"Animation\" id=\"a{id}\"]\nlength = {detail}\nloop_mode = {loops}\n").unwrap();
            write!(text, "\n[sub_resource type=\"AnimationNodeAnimation\" id=\"{id}\"]\nanimation = &\"{id}\"\n").unwrap();
            library.push(format!("&\"{id}\": SubResource(\"a{id}\")"));
        }
        writeln!(
            machines.entry(holder).or_default().0,
            "\"states/{name}/node\" = SubResource(\"{id}\")"
        )
        .unwrap();
    }
    for (index, line) in edges.iter().enumerate() {
        let (ends, settings) = line.split_once(" :").unwrap_or((line, ""));
        let (sources, to) = ends.split_once(" -> ").unwrap();
        for (which, source) in sources.split(' ').enumerate() {
            let (holder, from) = source.rsplit_once('/').unwrap_or(("", source));
            write!(text, "\n[sub_resource type=\"AnimationNodeStateMachineTransition\" id=\"t{index}_{which}\"]\n").unwrap();
            let mut parts = settings.split(';').map(str::trim);
            let expression = parts
                .next()
                .filter(|text| !text.is_empty())
                .map(|text| format!("advance_expression = {text:?}"));
            let mode = (!settings.contains("advance_mode")).then(|| "advance_mode = 2".to_owned());
            expression
                .into_iter()
                .chain(mode)
                .chain(parts.map(str::to_owned))
                .for_each(|line| writeln!(text, "{line}").unwrap());
            machines
                .entry(holder)
                .or_default()
                .1
                .push(format!("\"{from}\", \"{to}\", SubResource(\"t{index}_{which}\")"));
        }
    }
    for (path, (properties, transitions)) in machines.iter().rev() {
        let transitions = transitions.join(", ");
        write!(text, "\n[sub_resource type=\"AnimationNodeStateMachine\" id=\"{}\"]\n{properties}transitions = [{transitions}]\n", id(path)).unwrap();
    }
    text + &format!(
        "\n[sub_resource type=\"AnimationLibrary\" id=\"library\"]\n_data = {{\n{}\n}}\n\n[node name=\"Tree\" type=\"AnimationTree\"]\n\
         libraries = {{\n&\"\": SubResource(\"library\")\n}}\ntree_root = SubResource(\"r\")\nadvance_expression_base_node = NodePath(\"..\")\n",
        library.join(",\n")
    )
}

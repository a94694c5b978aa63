//! Random Godot graphs, each with what a script does before every step.

use std::fmt::Write;

use serde_json::{Value, json};

const STEPS: usize = 200;

/// SplitMix64, fixed here because the recording depends on it.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % bound as u64) as usize
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Family {
    /// Driven by conditions and expressions alone, with Root and Nested machines.
    Automatic,
    /// Also has places on the canvas, more edges that are not Auto, Grouped machines and playback calls.
    Scripted,
}

/// A method of a machine's playback. `state` is empty for `next` and `stop`.
#[derive(Debug)]
pub(crate) struct Call {
    pub(crate) machine: String,
    pub(crate) method: &'static str,
    pub(crate) state: String,
}

#[derive(Default)]
pub(crate) struct Step {
    /// By our name, by the engine's, and the value.
    pub(crate) values: Vec<(String, String, Value)>,
    pub(crate) calls: Vec<Call>,
}

pub(crate) struct Case {
    pub(crate) sketch: String,
    pub(crate) dt: f32,
    pub(crate) steps: Vec<Step>,
}

const EXPRESSIONS: [&str; 12] = [
    "",
    "",
    "",
    "flag",
    "!flag",
    "is_on_floor()",
    "not is_on_floor() and velocity.y < 0",
    "velocity.y >= 10 || flag",
    "abs(velocity.x) > 0.5",
    "!count == 2",
    "count in [0, 1] && velocity.x",
    "flag == false or 1 < count",
];

struct Author {
    dice: Dice,
    is_scripted: bool,
    letters: std::ops::RangeInclusive<char>,
    sketch: String,
    /// The path of each machine, ending in `/` unless it is empty.
    machines: Vec<String>,
    /// Each machine that takes calls, with a state that it can be asked for.
    targets: Vec<(String, String)>,
}

impl Author {
    /// `driver` is the path of the machine that takes this one's calls: itself, unless it is Grouped.
    fn machine(&mut self, path: &str, driver: &str) {
        self.machines.push(path.to_owned());
        let most = if self.is_scripted && path.is_empty() { 7 } else { 4 };
        let names: Vec<_> =
            (0..2 + self.dice.below(most)).map(|_| self.state(path, driver)).collect();
        if self.is_scripted {
            self.lay_out(path, &names);
        }
        self.transitions(path, &names);
    }

    fn state(&mut self, path: &str, driver: &str) -> String {
        let (dice, name) = (&mut self.dice, self.letters.next().unwrap().to_string());
        let full = format!("{path}{name}");
        self.targets.push((driver.to_owned(), full[driver.len()..].to_owned()));
        let (most, odds, kinds) = if self.is_scripted { (4, 6, 4) } else { (3, 9, 2) };
        if self.machines.len() < most && dice.below(odds) == 0 {
            let (kind, inner) = (dice.below(kinds).min(2), format!("{full}/"));
            writeln!(self.sketch, "{full}:{kind}").unwrap();
            self.machine(&inner, if kind == 2 { driver } else { &inner });
        } else {
            let mode = dice.pick(&['=', '=', '~']);
            let length = dice.pick(&[0.1, 0.25, 0.33, 0.5, 0.87]);
            writeln!(self.sketch, "{full}{mode}{length}").unwrap();
        }
        name
    }

    /// On a coarse grid routes often cost the same, which tests how ties are broken.
    fn lay_out(&mut self, path: &str, names: &[String]) {
        let (dice, grid) = (&mut self.dice, [1, 1, 300]);
        let grid = dice.pick(&grid);
        for name in names.iter().map(String::as_str).chain(["Start", "End"]) {
            let [x, y] = [900, 600].map(|size| dice.below(size) / grid * grid);
            if dice.below(10) > 0 {
                write!(self.sketch, "{path}{name}@{x},{y} ").unwrap();
            }
        }
        if dice.below(4) == 0 {
            write!(self.sketch, "{path}+allow_transition_to_self").unwrap();
        }
        self.sketch.push('\n');
    }

    fn transitions(&mut self, path: &str, names: &[String]) {
        let (dice, sketch) = (&mut self.dice, &mut self.sketch);
        // Of five pairs of states, how many are joined; and one edge in how many is not Auto.
        let (density, manual) =
            if self.is_scripted { (1 + dice.below(3), dice.pick(&[1, 2, 2, 6])) } else { (3, 12) };
        let modes: &[_] = if self.is_scripted { &[0, 1, 1, 1, 1, 1] } else { &[0, 1] };
        let ends = !path.is_empty() || (self.is_scripted && dice.below(5) == 0);
        let mut pairs = vec![("Start", &*names[0])];
        for from in names.iter().map(String::as_str).chain(["Start"]) {
            let end = (ends && from != "Start").then_some("End");
            let targets = names.iter().map(String::as_str).chain(end);
            let others = targets.filter(|&to| to != from && (from, to) != ("Start", &names[0]));
            pairs.extend(others.filter(|_| dice.below(5) < density).map(|to| (from, to)));
        }
        if self.is_scripted {
            (2..pairs.len()).for_each(|index| pairs.swap(index, 1 + dice.below(index)));
        }
        for (index, (from, to)) in pairs.into_iter().enumerate() {
            let expression = if index == 0 { "" } else { dice.pick(&EXPRESSIONS) };
            write!(sketch, "{path}{from} -> {to} : {expression}").unwrap();
            let settings = [
                (3, dice.pick(&["advance_condition = &\"p\"", "advance_condition = &\"q\""])),
                (4, dice.pick(&["switch_mode = 2", "switch_mode = 2", "switch_mode = 1"])),
                (3, dice.pick(&["priority = 0", "priority = 2"])),
                (4, dice.pick(&["xfade_time = 0.05", "xfade_time = 0.2", "xfade_time = 0.25"])),
                (8, "reset = false"),
                (2, "break_loop_at_end = true"),
            ];
            let mode = dice.pick(modes);
            for (odds, setting) in settings.into_iter().skip(usize::from(index == 0)) {
                if dice.below(odds) == 0 {
                    write!(sketch, " ; {setting}").unwrap();
                }
            }
            if dice.below(manual) == 0 && (index > 0 || (self.is_scripted && dice.below(4) == 0)) {
                write!(sketch, " ; advance_mode = {mode}").unwrap();
            }
            sketch.push('\n');
        }
    }

    /// All of them before the first step, and a few before each later one.
    fn values(&mut self, first: bool) -> Vec<(String, String, Value)> {
        let (dice, machines) = (&mut self.dice, &self.machines);
        let mut all = vec![
            ("flag".to_owned(), "flag".to_owned(), json!(dice.below(2) == 0)),
            ("is_on_floor()".to_owned(), "on_floor".to_owned(), json!(dice.below(2) == 0)),
            ("count".to_owned(), "count".to_owned(), json!(dice.below(4))),
            (
                "velocity.x".to_owned(),
                "velocity:x".to_owned(),
                json!(dice.pick(&[0.0, 0.25, -3.0, 3.0])),
            ),
            (
                "velocity.y".to_owned(),
                "velocity:y".to_owned(),
                json!(dice.pick(&[0.0, -300.0, 10.0])),
            ),
        ];
        for (path, name) in machines.iter().flat_map(|path| [(path, 'p'), (path, 'q')]) {
            all.push((
                format!("{path}{name}"),
                format!("parameters/{path}conditions/{name}"),
                json!(dice.below(2) == 0),
            ));
        }
        all.retain(|_| first || dice.below(6) == 0);
        all
    }

    /// Often none, and now and then several.
    fn calls(&mut self, odds: usize) -> Vec<Call> {
        let (dice, mut calls) = (&mut self.dice, Vec::new());
        while dice.below(if calls.is_empty() { odds } else { 4 }) == 0 {
            let (machine, state) = self.targets[dice.below(self.targets.len())].clone();
            let state =
                if dice.below(30) == 0 { dice.pick(&["Start", "End"]).into() } else { state };
            let (method, state) = match dice.below(20) {
                0 => ("stop", String::new()),
                1..=3 => ("next", String::new()),
                4..=6 => ("start", state),
                _ => ("travel", state),
            };
            calls.push(Call { machine, method, state });
        }
        calls
    }
}

impl Case {
    pub(crate) fn new(family: Family, seed: u64) -> Self {
        let mut author = Author {
            dice: Dice(seed),
            is_scripted: family == Family::Scripted,
            letters: 'a'..='z',
            sketch: String::new(),
            machines: Vec::new(),
            targets: Vec::new(),
        };
        author.machine("", "");
        let step = |step| Step { values: author.values(step == 0), calls: Vec::new() };
        let mut steps: Vec<_> = (0..STEPS).map(step).collect();
        if author.is_scripted {
            let odds = author.dice.pick(&[3, 8, 20]);
            steps.iter_mut().for_each(|step| step.calls = author.calls(odds));
        }
        let dt = author.dice.pick(&[0.125, 0.05, 1.0 / 30.0, 1.0 / 60.0]);
        Self { sketch: author.sketch, dt, steps }
    }
}

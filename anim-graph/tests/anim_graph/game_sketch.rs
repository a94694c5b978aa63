//! Writes a whole Unity project from a sketch of its one scene.
//!
//! ```text
//! Hero : Hero.controller Hero.cs     an object, with an Animator and a script
//! Hero/Sword : body                  a child, with a Rigidbody2D
//! Door : none                        an Animator with no controller; `off:Door.controller` is turned off
//! ```

use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::command::{Folder, fixture};
use crate::sketch::controller;

const HEADER: &str = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";

pub(crate) fn guid(file: &str) -> String {
    let mut hasher = DefaultHasher::new();
    file.hash(&mut hasher);
    format!("a{:031x}", hasher.finish())
}

pub(crate) fn game(scene: &str) -> Folder {
    let objects: Vec<_> = scene
        .lines()
        .map(|line| line.trim().split_once(" : ").unwrap_or((line.trim(), "")))
        .collect();
    let mut text = HEADER.to_owned();
    for (index, (path, parts)) in objects.iter().enumerate() {
        let (id, (parent, name)) = (100 * (index + 1), path.rsplit_once('/').unwrap_or(("", path)));
        let parent = objects.iter().position(|one| one.0 == parent).map_or(0, |at| 100 * at + 101);
        let on = format!("  m_GameObject: {{fileID: {id}}}");
        writeln!(text, "--- !u!1 &{id}\nGameObject:\n  m_Name: {name}").unwrap();
        writeln!(text, "--- !u!4 &{}\nTransform:\n{on}\n  m_Father: {{fileID: {parent}}}", id + 1)
            .unwrap();
        for (id, part) in (id + 2..).zip(parts.split_whitespace()) {
            if part == "body" {
                writeln!(
                    text,
                    "--- !u!50 &{id}\nRigidbody2D:\n{on}\n  m_Mass: 1\n  m_GravityScale: 3"
                )
                .unwrap();
                continue;
            }
            let (is_on, file) = part.strip_prefix("off:").map_or((1, part), |file| (0, file));
            let link = match file {
                "none" => "{fileID: 0}".to_owned(),
                _ => format!("{{fileID: 9100000, guid: {}, type: 2}}", guid(file)),
            };
            let (class, kind, key) = match file.ends_with(".cs") {
                true => (114, "MonoBehaviour", "m_Script"),
                false => (95, "Animator", "m_Controller"),
            };
            writeln!(
                text,
                "--- !u!{class} &{id}\n{kind}:\n{on}\n  m_Enabled: {is_on}\n  {key}: {link}"
            )
            .unwrap();
        }
    }
    Folder::new().asset("Level.unity", &text)
}

impl Folder {
    pub(crate) fn asset(self, file: &str, text: &str) -> Self {
        let meta = format!("fileFormatVersion: 2\nguid: {}\n", guid(file));
        self.with(&format!("Assets/{file}"), text).with(&format!("Assets/{file}.meta"), meta)
    }

    /// A controller in which each state has a looping clip of its own name.
    pub(crate) fn graph(self, name: &str, sketch: &str) -> Self {
        let text = controller(sketch);
        let mut parts = text.split("AnimatorState:\n  m_Name: ");
        let (mut folder, mut text) = (self, parts.next().unwrap().to_owned());
        for part in parts {
            let state = part.lines().next().unwrap();
            let own =
                part.replace("5d1c0a7e3b9f4c2a8e6d0b1f7a3c9e42", &guid(&format!("{state}.anim")));
            write!(text, "AnimatorState:\n  m_Name: {own}").unwrap();
            folder = folder.clip(state, &[""], &[]);
        }
        folder.asset(&format!("{name}.controller"), &text)
    }

    pub(crate) fn clip(self, name: &str, paths: &[&str], events: &[&str]) -> Self {
        let text = fixture("unity/HalfSecondLoop.anim");
        let (start, end) = (text.find("  - curve:").unwrap(), text.find("  m_SampleRate").unwrap());
        let track = |path: &&str| text[start..end].replace("path: ", &format!("path: {path}"));
        let event = |name: &&str| format!("\n  - time: 0\n    functionName: {name}");
        let rest = text[end..].replace(" []", &events.iter().map(event).collect::<String>());
        let tracks: String = paths.iter().map(track).collect();
        self.asset(&format!("{name}.anim"), &[&text[..start], &tracks, &rest].concat())
    }

    /// A script whose `anim` is the Animator beside it, with these other members.
    pub(crate) fn script(self, class: &str, members: &str) -> Self {
        let text = format!(
            "class {class} : MonoBehaviour {{\n    Animator anim;\n    \
             void Awake() {{ anim = GetComponent<Animator>(); }}\n    {members}\n}}\n"
        );
        self.asset(&format!("{class}.cs"), &text)
    }

    /// Each finding of a rule as `severity name`, or else `severity state`.
    pub(crate) fn found(&self, rule: &str) -> Vec<String> {
        let report = self.run("check --format json").json();
        let all = report["findings"].as_array().unwrap().iter().filter(|one| one["rule"] == rule);
        let told = all.map(|one| {
            let name = one["name"].as_str().or(one["state"].as_str()).unwrap();
            format!("{} {name}", one["severity"].as_str().unwrap())
        });
        told.collect()
    }
}

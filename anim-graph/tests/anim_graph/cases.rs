//! Small controllers with one planted fault each, or none.

use crate::command::{fixture, unity_fixtures};

#[test]
fn each_planted_fault_is_found_and_its_trace_shows_it() {
    let table = fixture("unity/EXPECTED.tsv");
    for row in table.lines().filter(|line| !line.starts_with('#')).skip(1) {
        let [file, rule, state, expected] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let folder = unity_fixtures(&[file]);
        let run = folder.run("check --format json");
        assert_eq!(run.status, i32::from(rule != "none"), "{row}: {run:#?}");
        if rule == "none" {
            continue;
        }
        let report = run.json();
        let agrees = |wanted: &str, found: &serde_json::Value| {
            wanted.is_empty() || wanted.split('|').any(|one| found == one)
        };
        let mut findings =
            report["findings"].as_array().unwrap().iter().filter(|one| one["severity"] != "note");
        let finding = findings.find(|one| {
            one["rule"] == rule
                && agrees(state, &one["state"])
                && agrees(expected, &one["expected"])
        });
        let finding = finding.unwrap_or_else(|| panic!("{row}: {report:#}"));
        if !expected.is_empty() {
            let replay = folder
                .with("t.json", finding["trace"].to_string())
                .run(&format!("replay t.json --graph {file} --format json"))
                .json();
            let last = replay["ticks"].as_array().unwrap().last().unwrap();
            assert_eq!(
                (&last["state"], &last["shown"]),
                (&finding["expected"], &finding["state"]),
                "{row}"
            );
        }
    }
}

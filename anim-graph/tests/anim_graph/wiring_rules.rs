//! The rules about names and wiring, each with cases that fail it and near misses.

use crate::command::{Folder, NONE};
use crate::game_sketch::{game, guid};

const HERO: &str =
    "Hurt:trigger Speed:float\nIdle Ouch\nIdle -> Ouch : Hurt\nOuch -> Idle : exit=1";
const HURTS: &str = r#"void Update() { anim.SetTrigger("Hurt"); }"#;

fn hero(update: &str) -> Folder {
    game("Hero : Hero.controller Hero.cs")
        .graph("Hero", HERO)
        .script("Hero", &format!("void Update() {{ {update} }}"))
}

#[test]
fn unknown_parameter() {
    for (update, found) in [
        (r#"anim.SetTrigger("hurt"); anim.ResetTrigger("hurt");"#, "error hurt"),
        (r#"anim.SetBool("Speed", true);"#, "error Speed"),
        (r#"anim.GetFloat(Animator.StringToHash("Fuel"));"#, "error Fuel"),
        (r#"anim.SetTrigger("Combo" + Roll());"#, "warning Combo…"),
    ] {
        assert_eq!(hero(update).found("unknown-parameter"), [found], "{update}");
    }
    for update in [
        r#"anim.SetBool("Hurt", true); anim.SetFloat("Speed", 1);"#,
        r#"anim.SetTrigger("Hu" + Roll()); anim.SetTrigger(Roll());"#,
        r#"GetComponent<Renderer>().material.SetFloat("Glow", 1);"#,
        r#"Someone().GetComponent<Animator>().SetTrigger("Open");"#,
        r#"if (false) anim.SetTrigger("Open");"#,
        r#"if (Has(anim.parameters, "Open")) anim.SetTrigger("Open");"#,
        r#"anim.runtimeAnimatorController = Load(); anim.SetTrigger("Open");"#,
    ] {
        assert_eq!(hero(update).found("unknown-parameter"), NONE, "{update}");
    }
}

fn enemies() -> Folder {
    game("Bat : Bat.controller Enemy.cs\nCrab : Crab.controller Enemy.cs\nOgre : Ogre.controller Enemy.cs")
        .graph("Bat", "X:bool\nIdle")
        .graph("Crab", "X:bool\nIdle")
        .graph("Ogre", HERO)
        .script("Enemy", HURTS)
}

#[test]
fn a_shared_script_gives_one_warning_for_the_graphs_that_are_checked() {
    assert_eq!(enemies().found("unknown-parameter"), ["warning Hurt"]);
    let told = |folder: Folder, path: &str| folder.run(&format!("check {path}")).stdout;
    assert!(told(enemies(), ".").contains("no parameter of Bat.controller and Crab.controller\n"));
    assert!(told(enemies(), "Assets/Crab.controller").contains("parameter of Crab.controller\n"));
    assert!(!told(enemies(), "Assets/Ogre.controller").contains("unknown-parameter"));

    let with = |settings: &str| enemies().with("anim-graph.toml", settings);
    assert!(told(with("exclude = ['Bat.*']"), ".").contains("parameter of Crab.controller\n"));
    assert_eq!(with("exclude = ['Enemy.cs']").found("unknown-parameter"), NONE);
    assert_eq!(with("rules.unknown-parameter = 'note'").found("unknown-parameter"), ["note Hurt"]);
    let allowed = with("[[allow]]\nrule = 'unknown-parameter'\nname = 'Hurt'\nreason = 'known'");
    assert!(
        allowed.found("unknown-parameter").is_empty() && allowed.found("stale-setting").is_empty()
    );
}

#[test]
fn a_shared_script_that_is_turned_off_raises_nothing() {
    let found = |bat: &str| {
        let folder = game(&format!(
            "Ogre : Ogre.controller Enemy.cs\nPack\nPack/Bat : Bat.controller {bat}"
        ));
        folder.graph("Bat", "X:bool\nIdle").graph("Ogre", HERO).script("Enemy", HURTS)
    };
    assert_eq!(found("off:Enemy.cs").found("unknown-parameter"), NONE);
    let on = found("Enemy.cs");
    assert_eq!(on.found("unknown-parameter"), ["warning Hurt"]);
    let scene =
        on.read("Assets/Level.unity").replace("m_Name: Bat", "m_Name: Bat\n  m_IsActive: 0");
    assert_eq!(on.asset("Level.unity", &scene).found("unknown-parameter"), NONE);
}

#[test]
fn a_shared_line_is_only_a_note_of_an_object_that_is_off() {
    let folder = game("Ogre : Ogre.controller Enemy.cs\nBat : Bat.controller Enemy.cs");
    let folder = folder.graph("Bat", "X:bool\nIdle").graph("Ogre", HERO).script("Enemy", HURTS);
    assert_eq!(folder.found("unknown-parameter"), ["warning Hurt"]);
    let scene =
        folder.read("Assets/Level.unity").replace("m_Name: Bat", "m_Name: Bat\n  m_IsActive: 0");
    assert_eq!(folder.asset("Level.unity", &scene).found("unknown-parameter"), ["note Hurt"]);
}

#[test]
fn a_scene_that_is_named_as_retired_is_not_in_the_game() {
    let faulty = hero(r#"anim.SetTrigger("Open");"#);
    let (scene, level) = (faulty.read("Assets/Level.unity"), game(&"Rock\n".repeat(12)));
    let with = |name: &str| {
        let folder = hero(r#"anim.SetTrigger("Open");"#)
            .asset("Level.unity", &level.read("Assets/Level.unity"));
        folder.asset(name, &scene).found("unknown-parameter")
    };
    assert_eq!(with("Old/Cave.unity"), NONE);
    assert_eq!(with("Gold/Cave.unity"), ["error Open"]);
}

#[test]
fn a_scene_may_end_in_an_unmarked_stand_in() {
    let folder = hero(r#"anim.SetTrigger("Open");"#);
    let scene = folder.read("Assets/Level.unity")
        + "--- !u!1 &7\nGameObject:\n  m_PrefabParentObject: {fileID: 1, guid: ab, type: 2}\n  \
           m_PrefabInternal: {fileID: 8}\n";
    assert_eq!(folder.asset("Level.unity", &scene).run("check").status, 1);
}

#[test]
fn a_finding_shows_the_script_beside_the_graph() {
    let folder = hero(r#"anim.SetTrigger("hurt");"#);
    let human = folder.run("check").stdout;
    insta::assert_snapshot!(human[human.find("error[").unwrap()..].split("\n\n").next().unwrap());
    let sarif = folder.run("check --format sarif").json();
    let results = sarif["runs"][0]["results"].as_array().unwrap();
    let related = &results.iter().find(|one| one["level"] == "error").unwrap()["relatedLocations"];
    assert_eq!(related[0]["physicalLocation"]["artifactLocation"]["uri"], "Assets/Hero.controller");
    assert!(folder.run("check --format github").stdout.contains("%0AAssets/Level.unity:"));

    let opened = anim_graph::Checker::new().open(folder.path("Assets/Hero.controller")).unwrap();
    assert!(opened.findings().iter().any(|one| one.rule == anim_graph::Rule::UnknownParameter));
}

#[test]
fn unknown_state() {
    for update in
        [r#"anim.Play("ouch");"#, r#"anim.GetCurrentAnimatorStateInfo(0).IsName("ouch");"#]
    {
        assert_eq!(hero(update).found("unknown-state"), ["error ouch"], "{update}");
        assert!(hero(update).run("check").stdout.contains("did you mean `Ouch`?"));
    }
    for update in [
        r#"anim.CrossFade("Base Layer.Ouch", 0);"#,
        r#"GetComponent<Sounds>().Play("Boom");"#,
        r#"anim.Play(Roll() ? "Ouch" : "Boom");"#,
    ] {
        assert_eq!(hero(update).found("unknown-state"), NONE, "{update}");
    }
    let shared =
        |call: &str| enemies().script("Enemy", &format!("void Update() {{ anim.{call}; }}"));
    assert_eq!(shared(r#"Play("Ouch")"#).found("unknown-state"), ["warning Ouch"]);
    assert_eq!(
        shared(r#"GetCurrentAnimatorStateInfo(0).IsName("Ouch")"#).found("unknown-state"),
        NONE
    );
}

#[test]
fn unknown_clip() {
    let without_clip = |folder: Folder| {
        for file in ["Assets/Ouch.anim", "Assets/Ouch.anim.meta"] {
            std::fs::remove_file(folder.path(file)).unwrap();
        }
        folder.found("unknown-clip")
    };
    assert_eq!(without_clip(hero("").script("Hero", HURTS)), ["warning Ouch"]);
    assert_eq!(without_clip(hero("")), NONE, "nothing enters the state");
    assert_eq!(hero("").script("Hero", HURTS).found("unknown-clip"), NONE);
}

#[test]
fn unwritten_parameter() {
    let found = |sketch: &str, members: &str| {
        let folder = game("Cat : Cat.controller Cat.cs").graph("Cat", sketch);
        folder.script("Cat", members).found("unwritten-parameter")
    };
    let crouch = "IsCrouching:bool\nIdle Crouch\nIdle -> Crouch : IsCrouching\nCrouch -> Idle : !IsCrouching";
    let writes = |value| format!(r#"bool crouched; void Update() {{ anim.SetBool({value}); }}"#);
    assert_eq!(found(crouch, &writes(r#""IsCrouching", true"#)), ["warning IsCrouching"]);
    assert_eq!(found(crouch, &writes(r#""Other", true"#)), ["warning IsCrouching"]);
    assert_eq!(found(crouch, "void Update() { anim.Update(0); }"), ["note IsCrouching"]);
    assert_eq!(found(crouch, &writes(r#""IsCrouching", Roll()"#)), NONE);
    assert_eq!(found(crouch, &writes("Roll(), Roll()")), NONE);
    assert_eq!(found(crouch, &writes(r#""isCrouching", true"#)), NONE, "it is misspelt");

    let blows = "N:int\nIdle A B C\nIdle -> A : N==1\nIdle -> B : N==2\nIdle -> C : N==3";
    let draws =
        |end| format!(r#"void Start() {{ anim.SetInteger("N", Random.Range(1, {end})); }}"#);
    assert_eq!(found(blows, &draws(3)), ["warning N"]);
    assert_eq!(found(blows, &draws(4)), NONE);
}

#[test]
fn unheard_event() {
    let with = |scene: &str, members: &str| {
        let folder = game(scene).graph("Hero", HERO).clip("Idle", &[""], &["Step"]);
        folder.script("Hero", members).script("Feet", "void Step() {}")
    };
    let alone = "Hero : Hero.controller Hero.cs";
    assert_eq!(with(alone, "void Steps() {}").found("unheard-event"), ["error Step"]);
    let on_parent = with("Hero : Feet.cs\nHero/Sprite : Hero.controller", "");
    assert!(on_parent.run("check").stdout.contains("Feet has it, but is on Hero"));
    let one_of_two = with("A : Hero.controller Feet.cs\nB : Hero.controller", "");
    assert_eq!(one_of_two.found("unheard-event"), ["warning Step"]);
    for folder in [
        with(alone, "private void Step() {}"),
        with(alone, "").asset("Hero.cs", "class Hero : Feet {}"),
        with(alone, "void Start() { gameObject.AddComponent<Feet>(); }"),
        with("Hero : Hero.controller NoSource.cs", ""),
        hero("").clip("Ouch", &[""], &["Step"]),
    ] {
        assert_eq!(folder.found("unheard-event"), NONE);
    }
}

#[test]
fn broken_track() {
    let found = |others: &str, paths: &[&str]| {
        let folder = game(&format!("Hero : Hero.controller\n{others}")).graph("Hero", HERO);
        folder.clip("Idle", paths, &[]).found("broken-track")
    };
    let arm = "Hero/Arm\nHero/Arm/Blade";
    assert_eq!(found(arm, &["", "Hand/Blade"]), ["warning Hand/Blade"]);
    assert_eq!(found(arm, &["", "Arms"]), ["warning Arms"]);
    assert_eq!(found(arm, &["Tail", "Wing"]), ["warning Tail"]);
    assert_eq!(found(arm, &["", "Tail"]), ["note Tail"]);
    assert_eq!(found(arm, &["Arm/Blade", "Hand/Blade"]), ["note Hand/Blade"]);
    assert_eq!(found(arm, &["", "Arm/Blade"]), NONE);
    assert_eq!(found("Twin : Hero.controller\nTwin/Tail", &["Tail"]), NONE);
}

#[test]
fn unwired_animator() {
    let with = |animator: &str, members: &str| {
        let folder = game(&format!("Hero : {animator} Hero.cs")).graph("Hero", HERO);
        folder.script("Hero", members)
    };
    let found = |animator: &str, members: &str| with(animator, members).found("unwired-animator");
    assert_eq!(found("none", HURTS), ["error Hero"]);
    assert_eq!(found("Gone.controller", HURTS), ["warning Hero"]);
    assert_eq!(found("off:Hero.controller", HURTS), ["warning Hero"]);
    let starts = |start: &str| format!("{HURTS} void Start() {{ anim.{start}; }}");
    assert_eq!(found("off:Hero.controller", &starts("enabled = true")), NONE);
    assert_eq!(found("none", &starts("runtimeAnimatorController = Load()")), NONE);
    assert_eq!(found("none", ""), NONE);
    assert_eq!(with("none", HURTS).run("check Assets/Hero.controller").status, 0);
}

#[test]
fn endless_wait() {
    let found = |way_out: &str, condition: &str| {
        let members = format!(
            r#"IEnumerator Start() {{ anim.Play("Slash");
               while (anim.GetCurrentAnimatorStateInfo(0).{condition}) yield return null; }}"#
        );
        let folder = game("Hero : Hero.controller Hero.cs").script("Hero", &members);
        folder.graph("Hero", &format!("Done:bool\nIdle Slash\n{way_out}")).found("endless-wait")
    };
    assert_eq!(found("", r#"IsName("Slash")"#), ["warning Slash"]);
    assert_eq!(found("Slash -> Idle : Done", r#"IsName("Slash")"#), ["warning Slash"]);
    assert_eq!(found("Slash -> Idle : exit=1", r#"IsName("Slash")"#), NONE);
    assert_eq!(found("", "normalizedTime < 1"), NONE);
}

#[test]
fn many_names_that_one_graph_lacks_are_one_finding() {
    let sets = |names: &str| -> String {
        names.split(' ').map(|name| format!("anim.SetTrigger(\"{name}\");")).collect()
    };
    assert_eq!(hero(&sets("Open Shut")).found("unknown-parameter").len(), 2);
    let many = hero(&sets("Open Shut Lock Knock"));
    assert_eq!(many.found("unknown-parameter"), ["error Open"]);
    assert!(many.run("check").stdout.contains("`Open`, `Shut`, `Lock`, `Knock` are set"));
}

#[test]
fn only_a_function_that_something_calls_raises_a_finding() {
    let late = r#"void Late() { anim.SetTrigger("Open"); }"#;
    let with = |start: &str| hero("").script("Hero", &format!("{late} void Start() {{ {start} }}"));
    for folder in [with("Invoke(nameof(Late), 1);"), with("").clip("Idle", &[""], &["Late"])] {
        assert_eq!(folder.found("unknown-parameter"), ["error Open"]);
    }
    for folder in
        [with(r#"if (false) Invoke("Late", 1);"#), with("").clip("Other", &[""], &["Late"])]
    {
        assert_eq!(folder.found("unknown-parameter"), NONE);
    }
}

#[test]
fn the_first_child_in_the_hierarchy_is_the_one_found() {
    let folder = game("Top : Top.cs\nTop/Lamp : Lamp.controller\nTop/Hero : Hero.controller")
        .graph("Lamp", "X:bool\nIdle")
        .graph("Hero", HERO)
        .script(
            "Top",
            r#"void Start() { GetComponentInChildren<Animator>().SetTrigger("Hurt"); }"#,
        );
    assert_eq!(folder.found("unknown-parameter"), ["error Hurt"]);
    let listed = "  m_Children:\n  - {fileID: 301}\n  - {fileID: 201}\n  m_Father: {fileID: 0}";
    let scene = folder.read("Assets/Level.unity").replace("  m_Father: {fileID: 0}", listed);
    assert_eq!(folder.asset("Level.unity", &scene).found("unknown-parameter"), NONE);
}

#[test]
fn a_scene_that_a_kept_build_list_leaves_out_is_not_in_the_game() {
    let props: Vec<_> = (0..8).map(|index| format!("Prop{index}")).collect();
    let level = game(&props.join("\n")).read("Assets/Level.unity");
    let building = |scenes: &[&str]| {
        let folder =
            hero(r#"anim.SetTrigger("Open");"#).asset("A.unity", &level).asset("B.unity", &level);
        let entry = |scene: &&str| {
            format!("  - enabled: 1\n    path: Assets/{scene}\n    guid: {}\n", guid(scene))
        };
        let list: String = scenes.iter().map(entry).collect();
        folder.with("ProjectSettings/EditorBuildSettings.asset", list).found("unknown-parameter")
    };
    assert_eq!(building(&["A.unity"]), ["error Open"]);
    assert_eq!(building(&["A.unity", "B.unity"]), NONE);
}

#[test]
fn an_override_does_not_repeat_a_finding() {
    let replaces = format!(
        "%YAML 1.1\n--- !u!221 &22100000\nAnimatorOverrideController:\n  m_Name: Big\n  \
         m_Controller: {{fileID: 9100000, guid: {}, type: 2}}\n  m_Clips: []\n",
        guid("Hero.controller")
    );
    let folder = game("A : Hero.controller Hero.cs\nB : Big.overrideController Hero.cs")
        .graph("Hero", HERO)
        .asset("Big.overrideController", &replaces)
        .script("Hero", r#"void Update() { anim.SetTrigger("Open"); }"#);
    assert_eq!(folder.found("unknown-parameter"), ["error Open"]);
    assert_eq!(folder.found("unwritten-parameter"), ["note Hurt"]);
    assert!(folder.run("check Assets/Big.overrideController").stdout.contains("^ on B\n"));
}

use super::{Component, ComponentKind, ObjectId, Objects, Presence, Target};
use crate::files::Files;
use crate::game::{Game, Root};
use crate::unity_text::{animator, asset, instance, link, object, script, yaml};

/// Hero (1) has an Animator (3), a script (4) and a child, Arm (5).
fn hero() -> (&'static str, String) {
    let values = "  clip: Run\n  moves:\n  - name: Kick\n  hand: {fileID: 6}\n";
    let parts = [
        object(1, "Hero", 0),
        animator(3, 1, "A.controller"),
        script(4, 1, "Hero.cs", values),
        object(5, "Arm", 2),
    ];
    ("Hero.prefab", yaml(&parts))
}

fn level(objects: &[String]) -> (&'static str, String) {
    ("Level.unity", yaml(objects))
}

fn read(files: &[(&str, String)]) -> Game {
    let others = ["A.controller", "B.controller", "Hero.cs"].map(|name| (name, String::new()));
    let all: Vec<_> =
        files.iter().chain(&others).flat_map(|(name, text)| asset(name, text)).collect();
    let files = Files::in_memory(all.iter().map(|(path, text)| (&**path, text.as_bytes())));
    Game::read(&files, Root::around(&files, "Assets/A.controller".as_ref(), None), &|_, _| {})
}

/// The objects that are in the running game.
fn used(objects: &Objects) -> impl Iterator<Item = ObjectId> {
    objects.ids().filter(|&id| objects[id].presence == Presence::Used)
}

fn paths(objects: &Objects) -> Vec<String> {
    used(objects).map(|id| objects.path(None, id)).collect()
}

fn at(objects: &Objects, path: &str) -> ObjectId {
    used(objects).find(|&id| objects.path(None, id) == path).expect(path)
}

fn script_on<'a>(objects: &'a Objects, path: &str) -> &'a Component {
    let mut components = objects.components_of(at(objects, path)).map(|id| &objects[id]);
    components.find(|one| matches!(one.kind, ComponentKind::Script(_))).expect(path)
}

fn controllers(game: &Game) -> Vec<String> {
    let (objects, assets) = (&game.project.objects, &game.project.assets);
    let used = objects.animators().filter(|&id| objects[id].presence == Presence::Used);
    let held = used.filter_map(|id| objects[id].controller_asset());
    held.map(|id| assets[id].path.file_stem().unwrap().to_string_lossy().into_owned()).collect()
}

/// `source` is the id in Hero.prefab.
fn stripped(class: u32, id: i64, source: i64, instance: i64) -> String {
    format!(
        "--- !u!{class} &{id} stripped\nObject:\n  m_CorrespondingSourceObject: {}\n  \
         m_PrefabInstance: {{fileID: {instance}}}\n",
        link("Hero.prefab", source)
    )
}

#[test]
fn an_instance_has_its_prefabs_children_and_values() {
    let game = read(&[hero(), level(&[instance(10, "Hero.prefab", 0, &[])])]);
    let objects = &game.project.objects;
    assert_eq!(paths(objects), ["Hero", "Hero/Arm"]);
    assert_eq!(controllers(&game), ["A"]);
    let values = &script_on(objects, "Hero").values;
    assert_eq!(values.text("clip"), Some("Run"));
    assert_eq!(values.link("hand"), Some(&Target::Object(at(objects, "Hero/Arm"))));
    assert!(objects.is_complete);
}

#[test]
fn an_override_changes_only_its_own_instance() {
    let changes = [
        (1, "m_Name", "Twin"),
        (4, "clip", "Walk"),
        (4, "moves.Array.data[1].name", "Punch"),
        (4, "hand", "{fileID: 0}"),
    ];
    let instances = [instance(10, "Hero.prefab", 0, &changes), instance(20, "Hero.prefab", 0, &[])];
    let game = read(&[hero(), level(&instances)]);
    let [twin, plain] = ["Twin", "Hero"].map(|name| &script_on(&game.project.objects, name).values);
    assert_eq!([twin.text("clip"), plain.text("clip")], [Some("Walk"), Some("Run")]);
    let moves = twin.get("moves").unwrap().items().iter().map(|one| one.text("name").unwrap());
    assert_eq!(moves.collect::<Vec<_>>(), ["Kick", "Punch"]);
    assert_eq!(twin.link("hand"), Some(&Target::Null));
}

#[test]
fn a_scene_overrides_a_variant_which_overrides_its_base() {
    let other = link("B.controller", 9_100_000);
    let changes = [(3, "m_Controller", &*other), (4, "clip", "Walk")];
    let variant = ("Big.prefab", yaml(&[instance(64, "Hero.prefab", 0, &changes)]));
    let placed = instance(10, "Big.prefab", 0, &[(4 ^ 64, "clip", "Crawl")]);
    let game = read(&[hero(), variant, level(&[placed])]);
    assert_eq!(controllers(&game), ["B"]);
    assert_eq!(script_on(&game.project.objects, "Hero").values.text("clip"), Some("Crawl"));
}

#[test]
fn a_nested_prefab_hangs_from_its_parent() {
    let cart = ("Cart.prefab", yaml(&[object(1, "Cart", 0), instance(64, "Hero.prefab", 2, &[])]));
    let game = read(&[hero(), cart, level(&[instance(10, "Cart.prefab", 0, &[])])]);
    assert_eq!(paths(&game.project.objects), ["Cart", "Cart/Hero", "Cart/Hero/Arm"]);
}

#[test]
fn a_stripped_object_stands_for_one_within_an_instance() {
    let scene = level(&[
        instance(10, "Hero.prefab", 0, &[]),
        stripped(4, 11, 6, 10),
        stripped(1, 12, 5, 10),
        stripped(95, 13, 3, 10),
        object(20, "Sword", 11),
        script(30, 12, "Hero.cs", "  anim: {fileID: 13}\n"),
    ]);
    let objects = read(&[hero(), scene]).project.objects;
    assert!(paths(&objects).contains(&"Hero/Arm/Sword".to_owned()));
    let Some(&Target::Component(held)) = script_on(&objects, "Hero/Arm").values.link("anim") else {
        panic!("the reference was lost");
    };
    assert_eq!(
        (objects[held].kind, objects[held].object),
        (ComponentKind::Animator, Some(at(&objects, "Hero")))
    );
}

#[test]
fn a_removed_component_is_gone() {
    let removed = format!("m_RemovedComponents:\n    - {}", link("Hero.prefab", 3));
    let placed = instance(10, "Hero.prefab", 0, &[]).replace("m_RemovedComponents: []", &removed);
    assert!(controllers(&read(&[hero(), level(&[placed])])).is_empty());
}

#[test]
fn a_prefab_is_used_if_a_script_holds_it_and_may_be_if_a_scene_is_unread() {
    let presence = |values: &str, other_scene: &str| {
        let scene = level(&[object(1, "Spawner", 0), script(3, 1, "Hero.cs", values)]);
        let objects =
            read(&[hero(), scene, ("Other.unity", other_scene.to_owned())]).project.objects;
        objects.animators().map(|id| objects[id].presence).max().unwrap()
    };
    let empty = yaml(&[object(1, "Camera", 0)]);
    assert_eq!(presence(&format!("  made: {}\n", link("Hero.prefab", 1)), &empty), Presence::Used);
    assert_eq!(presence("", &empty), Presence::Unused);
    assert_eq!(presence("", "\0\0binary"), Presence::Possible);
}

#[test]
fn a_missing_prefab_or_component_may_hide_anything() {
    let lacking = object(1, "Torn", 0).replace("component: {fileID: 2}", "component: {fileID: 99}");
    let lost = instance(10, "Gone.prefab", 0, &[(1, "m_Name", "Lost")]);
    let objects = read(&[level(&[lacking, object(3, "Whole", 0), lost])]).project.objects;
    let may_have_child = |name| objects.child_at(at(&objects, name), "Arm").unwrap_err();
    assert_eq!(["Torn", "Lost", "Whole"].map(may_have_child), [true, true, false]);
}

#[test]
fn text_that_ends_in_a_line_break_is_read_as_unity_writes_it() {
    let values = "  lines:\n  - said: 'Hello\n\n'\n  clip: Run\n";
    let game = read(&[level(&[object(1, "Sign", 0), script(3, 1, "Hero.cs", values)])]);
    let values = &script_on(&game.project.objects, "Sign").values;
    assert_eq!(values.get("lines").unwrap().items()[0].text("said"), Some("Hello\n"));
    assert_eq!(values.text("clip"), Some("Run"));
}

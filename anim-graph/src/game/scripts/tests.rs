use super::model::{Class, Expr, FunctionKind, Operator, Statement};
use super::{Parsed, Program, parse};
use crate::source::Source;

fn parsed(file: &str, text: &str) -> Parsed {
    parse(&Source::new(file.as_ref(), text.to_owned()), Default::default()).unwrap()
}

fn class(file: &str, text: &str) -> Class {
    let (script, mut classes) = parsed(file, text);
    assert_eq!(script.broken_at, None);
    classes.pop().unwrap()
}

fn calls(class: &Class) -> Vec<String> {
    let mut calls = Vec::new();
    class.visit(&mut |expr| {
        if let Expr::Call(call) = expr {
            let receiver = call.receiver.as_ref().map_or("", Expr::last_name);
            let arguments: Vec<_> = call.arguments.iter().filter_map(Expr::word).collect();
            calls.push(format!("{receiver}.{}({})", call.name, arguments.join(", ")));
        }
    });
    calls
}

fn saved(class: &Class) -> Vec<&str> {
    class.fields.iter().filter_map(|field| field.saved_as.as_deref()).collect()
}

#[test]
fn both_languages_lower_to_the_same_model() {
    let csharp = r#"class Hero : Body {
        public string clip = "Run";
        int count;
        void Step(float dt) {
            if (!grounded && dt > 0) anim.Play(clip);
            else if (idle) count += 1;
            else anim.Play("Fall");
        }
    }"#;
    let gdscript = "class_name Hero\nextends Body\n@export var clip = \"Run\"\nvar count\n\
        func Step(dt):\n\tif not grounded and dt > 0:\n\t\tanim.Play(clip)\n\
        \telif idle:\n\t\tcount += 1\n\telse:\n\t\tanim.Play(\"Fall\")\n";
    for class in [class("Hero.cs", csharp), class("hero.gd", gdscript)] {
        assert_eq!((&*class.name, &*class.bases[0]), ("Hero", "Body"));
        assert_eq!(saved(&class)[0], "clip");
        assert_eq!(calls(&class), ["anim.Play(clip)", "anim.Play(Fall)"]);
        assert_eq!(&*class.functions[0].parameters[0].name, "dt");
        let [Statement::If(branches)] = &class.functions[0].body[..] else { panic!("{class:#?}") };
        let [(Expr::Binary(not, Operator::And, _), _), (_, adds), (Expr::Bool(true), _)] =
            &branches[..]
        else {
            panic!("{branches:#?}");
        };
        assert!(matches!(**not, Expr::Not(_)), "{not:?}");
        assert!(
            matches!(&adds[..], [Statement::Do(Expr::Assign(one))] if one.operator == Some(Operator::Add))
        );
    }
}

#[test]
fn the_editor_saves_public_and_marked_fields() {
    let text = "class A { public int a; [SerializeField] int b; int c; public static int d; \
                [System.NonSerialized] public int e; [field: SerializeField] int F { get; set; } }";
    assert_eq!(saved(&class("A.cs", text)), ["a", "b", "<F>k__BackingField"]);
}

#[test]
fn text_is_read_in_each_of_its_spellings() {
    for (literal, text) in [
        (r#""a\tb\u00e9""#, "a\tbé"),
        (r#"@"C:\""#, r"C:\"),
        (r#"@"say ""hi""""#, r#"say "hi""#),
        (r#"$"Run""#, "Run"),
        ("nameof(Moves.Jump)", "Jump"),
    ] {
        let class = class("A.cs", &format!("class A {{ string s = {literal}; }}"));
        assert_eq!(class.fields[0].variable.initial.as_ref().and_then(Expr::word), Some(text));
    }
}

#[test]
fn calls_are_found_wherever_they_stand() {
    let text = r#"class A {
        int P => a.Get();
        void F() {
            b?.Play("B");
            Later(() => c.Play("C"));
            switch (x) { case 1: case 2: d.Play("D"); break; }
    #if UNITY_EDITOR
            e.Play("E");
    #else
            f.Play("F");
    #endif
            // g.Play("G");
        }
    }"#;
    let expected =
        ["a.Get()", "b.Play(B)", ".Later()", "c.Play(C)", "d.Play(D)", "e.Play(E)", "f.Play(F)"];
    assert_eq!(calls(&class("A.cs", text)), expected);
}

#[test]
fn enums_count_on_from_a_given_value() {
    let gdscript = parsed("a.gd", "enum Move { A, B = 5, C }\n").1.remove(0);
    for class in [class("A.cs", "enum Move { A, B = 5, C }"), gdscript] {
        assert_eq!(class.constants, [("A".into(), 0.0), ("B".into(), 5.0), ("C".into(), 6.0)]);
    }
}

#[test]
fn a_script_that_partly_fails_to_parse_gives_the_rest() {
    let text = "class A {\n void F() { a.Play(\"A\"); }\n void G() { int = ; }\n}";
    let (script, classes) = parsed("A.cs", text);
    assert!(script.broken_at.is_some_and(|at| at > text.find("G()").unwrap()), "{script:?}");
    assert_eq!(calls(&classes[0]), ["a.Play(A)"]);
}

#[test]
fn a_class_has_the_members_of_its_parts_and_its_bases() {
    let text = "partial class A : B { int a; } partial class A { void F() {} } \
                class B : MonoBehaviour { int b; }";
    let program = Program::new(vec![parsed("A.cs", text)]);
    let class = program.of_script(0).unwrap();
    let has = |name| program.member(class, name, FunctionKind::Getter).is_some();
    assert_eq!(["a", "F", "b", "c"].map(has), [true, true, true, false]);
    assert!(program.is_a(class, "MonoBehaviour") && program.is_whole(class));
}

#[test]
fn of_two_spellings_of_a_fragment_the_first_is_read() {
    let text =
        |other| format!("class A {{\n#if OLD\nvoid F()\n#else\n{other}\n#endif\n{{ a.G(); }} }}");
    assert_eq!(calls(&class("A.cs", &text("void F(int state)"))), ["a.G()"]);
    assert!(parsed("A.cs", &text("void F(Animator a)")).0.broken_at.is_some());
}

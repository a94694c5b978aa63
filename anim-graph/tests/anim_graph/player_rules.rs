//! The rules that run the controller, and the readings that keep them from crying wolf.

use crate::command::{Folder, NONE};
use crate::sketch::sketched;

const PLAYER: &str = "
    Grounded:bool VelocityY:float Speed:float Other:bool Hit:trigger
    Idle Run Jump Fall
    Idle Run Fall -> Jump : VelocityY>0.1
    Idle Run Jump -> Fall : VelocityY<-0.1
    Idle Jump Fall -> Run : Grounded Speed>0.1
    Run Jump Fall -> Idle : Grounded Speed<0.1
";
const FALLS: &str = "Idle Run Jump -> Fall : VelocityY<-0.1";
const NO_RUN_TO_FALL: &str = "Idle Jump -> Fall : VelocityY<-0.1";

fn changed(from: &str, to: &str) -> Folder {
    assert!(PLAYER.contains(from));
    sketched(&PLAYER.replace(from, to))
}

#[test]
fn deleting_any_one_transition_is_noticed() {
    assert_eq!(sketched(PLAYER).findings(), NONE);
    for line in PLAYER.lines().filter(|line| line.contains("->")) {
        for source in line.split(" -> ").next().unwrap().split_whitespace() {
            let faults = changed(line, &line.replacen(&format!("{source} "), "", 1)).faults();
            assert_eq!(
                faults,
                [format!("warning missing-transition {source}")],
                "{source} in {line}"
            );
        }
    }
}

#[test]
fn parameters_are_known_by_their_usual_names() {
    for names in [
        ["Is_On_Ground", "Yvelocity", "AbsSpeed"],
        ["OnGround", "AirSpeedY", "HSpeed"],
        ["IsGround", "VerticalSpeed", "Velocity_x"],
    ] {
        let renamed = PLAYER
            .replace(FALLS, NO_RUN_TO_FALL)
            .replace("Speed", names[2])
            .replace("Grounded", names[0])
            .replace("VelocityY", names[1]);
        assert_eq!(sketched(&renamed).faults(), ["warning missing-transition Run"], "{names:?}");
    }
    let misleading = PLAYER
        .replace(FALLS, NO_RUN_TO_FALL)
        .replace("Grounded", "IsGroundSlamming")
        .replace("VelocityY", "VerticalAxis");
    let findings = sketched(&misleading).findings();
    assert!(
        findings.contains(&"note no-binding -".to_owned())
            && findings.iter().all(|one| one.starts_with("note")),
        "{findings:?}"
    );
}

#[test]
fn an_unbound_parameter_excuses_only_a_direct_way() {
    let with = |more: &str| changed(FALLS, &format!("{NO_RUN_TO_FALL}\n{more}")).faults();
    assert_eq!(with("Run -> Fall : Other"), NONE);
    assert_eq!(with("Run -> Fall : Other Grounded"), ["warning missing-transition Run"]);
    assert_eq!(
        with("Hurt\nRun -> Hurt : Hit\nHurt -> Fall : exit=1"),
        ["warning missing-transition Run"]
    );
}

#[test]
fn a_clip_that_a_script_plays_is_not_missing() {
    assert_eq!(
        changed(FALLS, NO_RUN_TO_FALL).with("Hero.cs", r#"anim.Play("Fall");"#).faults(),
        NONE
    );
}

#[test]
fn a_threshold_is_the_authors_choice_in_any_units() {
    assert_eq!(changed("VelocityY<-0.1", "VelocityY<-10").faults(), NONE);
    assert_eq!(changed("VelocityY<-0.1", "VelocityY<-300").faults(), NONE);
}

#[test]
fn nothing_is_claimed_of_an_unknown_length() {
    let waiting =
        PLAYER.replace(FALLS, &format!("{NO_RUN_TO_FALL}\nRun -> Fall : VelocityY<-0.1 exit=0.9"));
    assert_eq!(sketched(&waiting).faults(), ["warning late-clip Run"]);
    assert_eq!(sketched(&waiting).with("HalfSecondLoop.anim.meta", "guid: other").faults(), NONE);
    assert_eq!(sketched(&waiting).with("anim-graph.toml", "tolerance = 0.6").faults(), NONE);
}

#[test]
fn waits_behind_blends_are_one_finding_unless_they_can_be_cut() {
    let blended =
        |options: &str| sketched(&PLAYER.replace("0.1\n", &format!("0.1 {options}\n"))).faults();
    assert!(matches!(&blended("blend=0.25")[..], [only] if only.contains("late-clip")));
    assert_eq!(blended("blend=0.25 cut=2"), NONE);
    assert_eq!(blended("blend=0.05"), NONE);
}

#[test]
fn land_is_neither_a_delay_nor_a_flash() {
    let landing = "Land\nFall -> Land : Grounded\nLand -> Jump : VelocityY>0.1\nLand -> Fall : VelocityY<-0.1\n\
                   Land -> Run : Speed>0.1 exit=1\nLand -> Idle : exit=1\nIdle Jump -> Run";
    let graph = PLAYER
        .replace("Idle Jump Fall -> Run", landing)
        .replace("Run Jump Fall -> Idle", "Run Jump -> Idle");
    assert_eq!(sketched(&graph).faults(), NONE);
}

#[test]
fn one_state_may_stand_for_several() {
    let graph = |moving: &str| {
        format!(
            "IsJumping:bool Speed:float\nIdle Walk Run Jump\n{moving} -> Jump : IsJumping\nIdle Jump -> Walk : !IsJumping Speed>0.1\n\
             Walk -> Run : Speed>0.5\nWalk Run Jump -> Idle : !IsJumping Speed<0.1"
        )
    };
    assert_eq!(sketched(&graph("Idle Walk Run")).faults(), NONE);
    assert_eq!(sketched(&graph("Idle Walk")).faults(), ["warning missing-transition Run"]);
}

#[test]
fn a_flag_for_jumping_does_not_mean_airborne_beside_one_for_falling() {
    let graph = PLAYER
        .replace(FALLS, NO_RUN_TO_FALL)
        .replace("VelocityY:float", "Jumping:bool Falling:bool");
    let graph = graph.replace("VelocityY>0.1", "Jumping").replace("VelocityY<-0.1", "Falling");
    assert_eq!(sketched(&graph).faults(), ["warning missing-transition Run"]);
}

#[test]
fn a_clip_that_play_never_reached_is_named_in_the_summary() {
    let run = sketched(&PLAYER.replace("Speed", "Gait")).run("check");
    assert!(
        run.status == 0 && run.stdout.contains("play never reached the clip for Run"),
        "{run:?}"
    );
}

#[test]
fn a_graph_on_the_controllers_own_signals_gets_no_benefit_of_the_doubt() {
    let graph = "states = ['Idle', 'Run', 'Jump']\ntransitions = [{ from = '*', to = 'Jump', when = '!grounded' },\n\
                 { from = '*', to = 'Run', when = 'grounded && speed > 2' }, { from = '*', to = 'Idle', when = 'grounded && speed <= 2' }]";
    assert_eq!(
        Folder::new().with("a.anim.toml", graph).faults(),
        ["warning missing-transition Idle"]
    );
}

#[test]
fn an_int_that_names_the_state_is_bound() {
    let graph = "State:int\nIdle Run Jump Fall\nRun Jump Fall -> Idle : State==0\nIdle Jump Fall -> Run : State==5\n\
                 Idle Run -> Jump : State==2\nIdle Run Jump -> Fall : State==3";
    assert_eq!(sketched(graph).faults(), ["warning missing-transition Fall"]);
}

#[test]
fn a_trigger_that_a_script_resets_is_not_stale() {
    let graph = PLAYER.replace("Hit:", "Jump:").replace("Jump : VelocityY>0.1", "Jump : Jump");
    assert_eq!(sketched(&graph).faults(), ["warning stale-trigger Fall"]);
    assert_eq!(sketched(&graph).with("Hero.cs", r#"anim.ResetTrigger("Jump");"#).faults(), NONE);
}

#[test]
fn a_flicker_that_play_reaches_is_a_warning() {
    let graph = PLAYER.replace("Idle Run Fall -> Jump : VelocityY>0.1", "Any -> Jump : !Grounded");
    assert!(sketched(&graph).faults().contains(&"warning flicker-loop Jump".to_owned()));
}

#[test]
fn a_way_out_that_only_leads_to_death_is_none() {
    let graph = format!("{PLAYER}Attack Death\nIdle -> Attack : Other\nAny -> Death : Hit");
    assert_eq!(
        sketched(&graph)
            .findings()
            .iter()
            .filter(|one| one.contains("dead-end"))
            .collect::<Vec<_>>(),
        ["note dead-end Death", "warning dead-end Attack"]
    );
}

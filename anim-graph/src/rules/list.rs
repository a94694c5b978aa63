//! The one list of rules.

/// Hands the macro `$then` a line for each rule: its variant of `Rule`, its name and its module.
/// Add a new rule last, since programs can see the order.
macro_rules! with_every_rule {
    ($then:ident) => {
        $then! {
            MissingTransition "missing-transition" missing_transition,
            LateClip "late-clip" late_clip,
            ClipFlash "clip-flash" clip_flash,
            StaleTrigger "stale-trigger" stale_trigger,
            UnreachableState "unreachable-state" unreachable_state,
            DeadEnd "dead-end" dead_end,
            IgnoredTransition "ignored-transition" ignored_transition,
            ImpossibleTransition "impossible-transition" impossible_transition,
            ShadowedTransition "shadowed-transition" shadowed_transition,
            FlickerLoop "flicker-loop" flicker_loop,
            RestartLoop "restart-loop" restart_loop,
            UndeclaredParameter "undeclared-parameter" undeclared_parameter,
            UnusedParameter "unused-parameter" unused_parameter,
            NoBinding "no-binding" no_binding,
            Undecided "undecided" undecided,
            StaleSetting "stale-setting" stale_setting,
            UnknownParameter "unknown-parameter" unknown_parameter,
            UnknownState "unknown-state" unknown_state,
            UnknownClip "unknown-clip" unknown_clip,
            UnwrittenParameter "unwritten-parameter" unwritten_parameter,
            UnheardEvent "unheard-event" unheard_event,
            BrokenTrack "broken-track" broken_track,
            UnwiredAnimator "unwired-animator" unwired_animator,
            EndlessWait "endless-wait" endless_wait,
        }
    };
}

pub(super) use with_every_rule;

// Generated from the config's fields and docs/tuning.md. To make it again: WRITE_INSPECTOR=1 cargo test -p controller-fsm-c
using System;
using UnityEngine;

namespace ControllerFsm
{
    /// <summary>Every field of the config, as the Inspector shows it.</summary>
    [Serializable]
    public sealed class PlatformerTuning
    {
        public Run run = new Run();
        public Jump jump = new Jump();
        public Fall fall = new Fall();
        public Dash dash = new Dash();
        public Wall wall = new Wall();
        public Crouch crouch = new Crouch();
        public Ladder ladder = new Ladder();
        public Ledge ledge = new Ledge();

        public enum Directions { Two = 2, Four = 4, Eight = 8 }

        [Serializable]
        public sealed class Run
        {
            [Tooltip("run.speed (units/s): Top speed. A half-held stick gives half of it."), Min(0.0001f)]
            public float speed = 8f;
            [Tooltip("run.acceleration (units/s²): Low is heavy. Top speed takes speed / acceleration seconds."), Min(0.0001f)]
            public float acceleration = 80f;
            [Tooltip("run.braking (units/s²): Low is icy. It also sheds the speed of a launch."), Min(0.0001f)]
            public float braking = 100f;
            [Tooltip("run.turning (units/s²): Low makes turns skid."), Min(0.0001f)]
            public float turning = 160f;
            [Tooltip("run.air_control (share, 0 to 1): How much of those three rates is left in the air. 0 commits to each jump."), Range(0f, 1f)]
            public float airControl = 0.65f;
        }

        [Serializable]
        public sealed class Jump
        {
            [Tooltip("jump.height (units): A held jump."), Min(0.0001f)]
            public float height = 3f;
            [Tooltip("jump.min_height (units): A tapped jump. Letting go later leaves at most this much rise. Equal to height, all jumps are alike."), Min(0.0001f)]
            public float minHeight = 0.75f;
            [Tooltip("jump.time_to_apex (s): Short is snappy, long is floaty. Gravity is 2 × height / time_to_apex²."), Min(0.001f)]
            public float timeToApex = 0.4f;
            [Tooltip("jump.coyote_time (s): How late a press may be. Past about 0.15 it looks like walking on air. 0 is off."), Min(0f)]
            public float coyoteTime = 0.1f;
            [Tooltip("jump.buffer_time (s): How early a press may be. Past about 0.2 jumps come unbidden. 0 is off."), Min(0f)]
            public float bufferTime = 0.1f;
            [Tooltip("jump.air_jumps (count): 1 is a double jump. A coyote jump does not spend one. 0 is off."), Min(0f)]
            public int airJumps = 0;
            [Tooltip("jump.apex_gravity_scale (share, 0.05 to 1): Gravity near the top of a held jump. Low gives time to aim. The height stays, and the rise takes longer. 1 is off."), Range(0.05f, 1f)]
            public float apexGravityScale = 1f;
            [Tooltip("jump.apex_speed (units/s): That gravity applies below this speed. High makes the hang longer."), Min(0f)]
            public float apexSpeed = 2f;
            [Tooltip("jump.lift_time (s): How long after the ground moved a jump still takes its velocity. Long forgives a late jump off a lift that has stopped. 0 is off."), Min(0f)]
            public float liftTime = 0f;
        }

        [Serializable]
        public sealed class Fall
        {
            [Tooltip("fall.gravity_scale (× rising gravity): Above 1 adds weight."), Min(0.01f)]
            public float gravityScale = 1.5f;
            [Tooltip("fall.max_speed (units/s): Terminal speed. A faster launch eases down to it."), Min(0.0001f)]
            public float maxSpeed = 22f;
            [Tooltip("fall.fast_speed (units/s): Terminal speed while down is held. Above max_speed, it lets the player dive. 0 is off."), Min(0f)]
            public float fastSpeed = 0f;
        }

        [Serializable]
        public sealed class Dash
        {
            [Tooltip("dash.enabled: Off removes the Dashing state.")]
            public bool enabled = true;
            [Tooltip("dash.speed (units/s): A dash covers speed × duration, and ends with no rise, at no more than run.speed across."), Min(0.0001f)]
            public float speed = 20f;
            [Tooltip("dash.duration (s): Short is a blink, long is a glide."), Min(0.001f)]
            public float duration = 0.15f;
            [Tooltip("dash.cooldown (s): From one dash's end to the next. 0 lets dashes chain."), Min(0f)]
            public float cooldown = 0.4f;
            [Tooltip("dash.directions (2, 4 or 8): The ways that it can be aimed. More makes it a way to gain height.")]
            public Directions directions = Directions.Two;
            [Tooltip("dash.charges (count): Dashes until the next ground. 1 makes each crossing a choice. 0 is no limit."), Min(0f)]
            public int charges = 0;
            [Tooltip("dash.in_air: Off makes it a move of the ground.")]
            public bool inAir = true;
            [Tooltip("dash.jump_cancel: A jump ends a dash and keeps its speed, which rewards timing.")]
            public bool jumpCancel = false;
            [Tooltip("dash.buffer_time (s): How early a press may be. Long makes dashes come unbidden. 0 is off."), Min(0f)]
            public float bufferTime = 0f;
        }

        [Serializable]
        public sealed class Wall
        {
            [Tooltip("wall.slide: Holding into a wall slows a fall. On adds the state Airborne/WallSlide.")]
            public bool slide = false;
            [Tooltip("wall.slide_speed (units/s): Low is sticky."), Min(0.0001f)]
            public float slideSpeed = 3f;
            [Tooltip("wall.jump: A press in the air jumps off a wall, as high as any jump. It spends no air jump.")]
            public bool jump = false;
            [Tooltip("wall.push_speed (units/s): The speed away from the wall."), Min(0.0001f)]
            public float pushSpeed = 8f;
            [Tooltip("wall.coyote_time (s): How long after leaving the wall a press still works. 0 is off."), Min(0f)]
            public float coyoteTime = 0.1f;
            [Tooltip("wall.lock_time (s): How long steering is then ignored. Long keeps one wall from being climbed. 0 is off."), Min(0f)]
            public float lockTime = 0.15f;
            [Tooltip("wall.alternate: One wall gives no second jump, so only a shaft can be jumped up.")]
            public bool alternate = false;
            [Tooltip("wall.climb: Grab holds on to a wall. On adds the state Airborne/Climb.")]
            public bool climb = false;
            [Tooltip("wall.climb_speed (units/s): Low is hard work. 0 only clings."), Min(0f)]
            public float climbSpeed = 4f;
            [Tooltip("wall.stamina (s): Time on walls until the next ground. With climb_speed, it sets the tallest wall. 0 is no limit."), Min(0f)]
            public float stamina = 3f;
        }

        [Serializable]
        public sealed class Crouch
        {
            [Tooltip("crouch.enabled: Down crouches. On adds the state Grounded/Crouch.")]
            public bool enabled = false;
            [Tooltip("crouch.speed (units/s): 0 ducks on the spot, and more crawls."), Min(0f)]
            public float speed = 3f;
        }

        [Serializable]
        public sealed class Ladder
        {
            [Tooltip("ladder.enabled: Up or down takes a ladder. On adds the state Ladder.")]
            public bool enabled = false;
            [Tooltip("ladder.speed (units/s): Low makes a ladder a place of danger."), Min(0.0001f)]
            public float speed = 5f;
        }

        [Serializable]
        public sealed class Ledge
        {
            [Tooltip("ledge.enabled: A fall catches a ledge. On adds the state Airborne/Ledge.")]
            public bool enabled = false;
            [Tooltip("ledge.climb_height (units): The hop that climbs up. Make it a little more than the character's height."), Min(0.0001f)]
            public float climbHeight = 1.25f;
            [Tooltip("ledge.push_speed (units/s): That hop's speed onto the ledge. High overshoots a narrow one."), Min(0f)]
            public float pushSpeed = 3f;
        }

        internal void WriteTo(Config config)
        {
            config.Set("run.speed", run.speed);
            config.Set("run.acceleration", run.acceleration);
            config.Set("run.braking", run.braking);
            config.Set("run.turning", run.turning);
            config.Set("run.air_control", run.airControl);
            config.Set("jump.height", jump.height);
            config.Set("jump.min_height", jump.minHeight);
            config.Set("jump.time_to_apex", jump.timeToApex);
            config.Set("jump.coyote_time", jump.coyoteTime);
            config.Set("jump.buffer_time", jump.bufferTime);
            config.Set("jump.air_jumps", jump.airJumps);
            config.Set("jump.apex_gravity_scale", jump.apexGravityScale);
            config.Set("jump.apex_speed", jump.apexSpeed);
            config.Set("jump.lift_time", jump.liftTime);
            config.Set("fall.gravity_scale", fall.gravityScale);
            config.Set("fall.max_speed", fall.maxSpeed);
            config.Set("fall.fast_speed", fall.fastSpeed);
            config.Set("dash.enabled", dash.enabled);
            config.Set("dash.speed", dash.speed);
            config.Set("dash.duration", dash.duration);
            config.Set("dash.cooldown", dash.cooldown);
            config.Set("dash.directions", (int)dash.directions);
            config.Set("dash.charges", dash.charges);
            config.Set("dash.in_air", dash.inAir);
            config.Set("dash.jump_cancel", dash.jumpCancel);
            config.Set("dash.buffer_time", dash.bufferTime);
            config.Set("wall.slide", wall.slide);
            config.Set("wall.slide_speed", wall.slideSpeed);
            config.Set("wall.jump", wall.jump);
            config.Set("wall.push_speed", wall.pushSpeed);
            config.Set("wall.coyote_time", wall.coyoteTime);
            config.Set("wall.lock_time", wall.lockTime);
            config.Set("wall.alternate", wall.alternate);
            config.Set("wall.climb", wall.climb);
            config.Set("wall.climb_speed", wall.climbSpeed);
            config.Set("wall.stamina", wall.stamina);
            config.Set("crouch.enabled", crouch.enabled);
            config.Set("crouch.speed", crouch.speed);
            config.Set("ladder.enabled", ladder.enabled);
            config.Set("ladder.speed", ladder.speed);
            config.Set("ledge.enabled", ledge.enabled);
            config.Set("ledge.climb_height", ledge.climbHeight);
            config.Set("ledge.push_speed", ledge.pushSpeed);
        }
    }
}

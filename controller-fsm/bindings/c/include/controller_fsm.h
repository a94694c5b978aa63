// A 2D platformer character controller. Up is +y, and time is in seconds.
// A function that can fail returns a CFSM_ status, and cfsm_last_error() then has the cause.
// A pointer may be null, which gives CFSM_NULL. Use each handle from one thread at a time.

#ifndef CONTROLLER_FSM_H
#define CONTROLLER_FSM_H

// Generated from the Rust source. To make it again: WRITE_HEADER=1 cargo test -p controller-fsm-c

#include <stdint.h>

// Jump went down since the last step.
#define CFSM_TICK_JUMP_PRESSED (1 << 0)

// Jump is down.
#define CFSM_TICK_JUMP_HELD (1 << 1)

// Dash went down since the last step.
#define CFSM_TICK_DASH_PRESSED (1 << 2)

// Standing on something.
#define CFSM_TICK_GROUND (1 << 3)

// About to land.
#define CFSM_TICK_GROUND_NEAR (1 << 4)

// Blocked above.
#define CFSM_TICK_CEILING (1 << 5)

// Blocked on the left.
#define CFSM_TICK_WALL_LEFT (1 << 6)

// Blocked on the right.
#define CFSM_TICK_WALL_RIGHT (1 << 7)

// On the ground.
#define CFSM_STEP_GROUNDED (1 << 0)

// A jump began.
#define CFSM_STEP_JUMPED (1 << 1)

// It touched down.
#define CFSM_STEP_LANDED (1 << 2)

// A dash began.
#define CFSM_STEP_DASHED (1 << 3)

// A dash ended.
#define CFSM_STEP_DASH_ENDED (1 << 4)

// A launch took effect.
#define CFSM_STEP_LAUNCHED (1 << 5)

// A jump press came to nothing.
#define CFSM_STEP_JUMP_REFUSED (1 << 6)

// A dash press came to nothing.
#define CFSM_STEP_DASH_REFUSED (1 << 7)

// Grounded/Idle
#define CFSM_STATE_IDLE 0

// Grounded/Run
#define CFSM_STATE_RUN 1

// Airborne/Jump
#define CFSM_STATE_JUMP 2

// Airborne/Fall
#define CFSM_STATE_FALL 3

// Dashing
#define CFSM_STATE_DASHING 4

// Airborne/WallSlide
#define CFSM_STATE_WALL_SLIDE 5

// The state did not change.
#define CFSM_CAUSE_NONE 0

// `move`
#define CFSM_CAUSE_MOVE 1

// `stop`
#define CFSM_CAUSE_STOP 2

// `jump`
#define CFSM_CAUSE_JUMP 3

// `coyote-jump`
#define CFSM_CAUSE_COYOTE_JUMP 4

// `buffered-jump`
#define CFSM_CAUSE_BUFFERED_JUMP 5

// `air-jump`
#define CFSM_CAUSE_AIR_JUMP 6

// `walked-off`
#define CFSM_CAUSE_WALKED_OFF 7

// `apex`
#define CFSM_CAUSE_APEX 8

// `ceiling`
#define CFSM_CAUSE_CEILING 9

// `landed`
#define CFSM_CAUSE_LANDED 10

// `dash`
#define CFSM_CAUSE_DASH 11

// `dash-ended`
#define CFSM_CAUSE_DASH_ENDED 12

// `launch`
#define CFSM_CAUSE_LAUNCH 13

// `resume`
#define CFSM_CAUSE_RESUME 14

// `reset`
#define CFSM_CAUSE_RESET 15

// `wall-grabbed`
#define CFSM_CAUSE_WALL_GRABBED 16

// `wall-released`
#define CFSM_CAUSE_WALL_RELEASED 17

// `wall-jump`
#define CFSM_CAUSE_WALL_JUMP 18

// `wall-coyote-jump`
#define CFSM_CAUSE_WALL_COYOTE_JUMP 19

// It worked.
#define CFSM_OK 0

// A pointer was null.
#define CFSM_NULL 1

// A config field is unknown, or its value is out of range.
#define CFSM_BAD_CONFIG 2

// A struct's `size` is less than any version of it has had.
#define CFSM_BAD_SIZE 3

// The library has a bug.
#define CFSM_PANIC 4

// Tuning for a controller.
typedef struct CfsmConfig CfsmConfig;

// One character.
typedef struct CfsmController CfsmController;

// What one step is given.
typedef struct CfsmTick {
  // `sizeof(CfsmTick)`.
  uint32_t size;
  // Seconds. Zero is a pause.
  float dt;
  // The direction held, from -1 to 1.
  float axis;
  // `CFSM_TICK_` flags.
  uint32_t flags;
} CfsmTick;

// The end of one tick.
typedef struct CfsmStep {
  // `sizeof(CfsmStep)`, set by the caller. It comes back as the bytes written, which is never more.
  uint32_t size;
  // A `CFSM_STATE_`.
  int32_t state;
  // A `CFSM_CAUSE_`.
  int32_t cause;
  // `CFSM_STEP_` flags.
  uint32_t flags;
  // How far to move the body: x, then y.
  float displacement[2];
  // The velocity at the end of the tick.
  float velocity[2];
  // The direction held.
  float axis;
  // -1 for left, 1 for right.
  float facing;
  // With `CFSM_STEP_LANDED`, how fast it was falling.
  float landing_speed;
} CfsmStep;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The default tuning. Free it with `cfsm_config_free`.
struct CfsmConfig *cfsm_config_new(void);

// Frees a config. Controllers made from it are not affected.
void cfsm_config_free(struct CfsmConfig *config);

// Sets a field such as "jump.height". A switch is 0 or 1.
//
// # Safety
// `name` is null, or a string that ends in a zero byte.
int32_t cfsm_config_set(struct CfsmConfig *config, const char *name, float value);

// Makes a controller in `*made`, or null on failure. Free it with `cfsm_free`.
//
// # Safety
// `made` is null, or can be written.
int32_t cfsm_new(const struct CfsmConfig *config, struct CfsmController **made);

// Frees a controller.
void cfsm_free(struct CfsmController *controller);

// Lets one tick pass, without allocating. Set the `size` of both structs first.
//
// # Safety
// `tick` and `step` are each null, or point to at least `size` bytes.
int32_t cfsm_step(struct CfsmController *controller,
                  const struct CfsmTick *tick,
                  struct CfsmStep *step);

// Makes `to` continue exactly as `from` would, for rollback.
//
// # Safety
// Each is null, or a controller that has not been freed.
int32_t cfsm_copy(struct CfsmController *to, const struct CfsmController *from);

// Retunes from the next step on. On failure the old tuning stays.
int32_t cfsm_set_config(struct CfsmController *controller, const struct CfsmConfig *config);

// Sets the velocity in the next step, for a spring or knockback.
int32_t cfsm_launch(struct CfsmController *controller, float x, float y);

// Takes over again with this velocity, after a ladder or a cutscene.
int32_t cfsm_resume(struct CfsmController *controller, float x, float y);

// Starts afresh in the next step, for a respawn.
int32_t cfsm_reset(struct CfsmController *controller);

// Shuts every jump window in the next step, to drop through a platform.
int32_t cfsm_shut_windows(struct CfsmController *controller);

// Why this thread's last failed call failed, as UTF-8. It is valid until the next one fails.
const char *cfsm_last_error(void);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* CONTROLLER_FSM_H */

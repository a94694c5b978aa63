// The first release's header. Never edit it: programs were compiled against it.

#ifndef CONTROLLER_FSM_H
#define CONTROLLER_FSM_H

#include <stdint.h>

#define CFSM_TICK_JUMP_PRESSED (1 << 0)

#define CFSM_TICK_JUMP_HELD (1 << 1)

#define CFSM_TICK_DASH_PRESSED (1 << 2)

#define CFSM_TICK_GROUND (1 << 3)

#define CFSM_TICK_GROUND_NEAR (1 << 4)

#define CFSM_TICK_CEILING (1 << 5)

#define CFSM_TICK_WALL_LEFT (1 << 6)

#define CFSM_TICK_WALL_RIGHT (1 << 7)

#define CFSM_STEP_GROUNDED (1 << 0)

#define CFSM_STEP_JUMPED (1 << 1)

#define CFSM_STEP_LANDED (1 << 2)

#define CFSM_STEP_DASHED (1 << 3)

#define CFSM_STEP_DASH_ENDED (1 << 4)

#define CFSM_STEP_LAUNCHED (1 << 5)

#define CFSM_STEP_JUMP_REFUSED (1 << 6)

#define CFSM_STEP_DASH_REFUSED (1 << 7)

#define CFSM_STATE_IDLE 0

#define CFSM_STATE_RUN 1

#define CFSM_STATE_JUMP 2

#define CFSM_STATE_FALL 3

#define CFSM_STATE_DASHING 4

#define CFSM_STATE_WALL_SLIDE 5

#define CFSM_CAUSE_NONE 0

#define CFSM_CAUSE_MOVE 1

#define CFSM_CAUSE_STOP 2

#define CFSM_CAUSE_JUMP 3

#define CFSM_CAUSE_COYOTE_JUMP 4

#define CFSM_CAUSE_BUFFERED_JUMP 5

#define CFSM_CAUSE_AIR_JUMP 6

#define CFSM_CAUSE_WALKED_OFF 7

#define CFSM_CAUSE_APEX 8

#define CFSM_CAUSE_CEILING 9

#define CFSM_CAUSE_LANDED 10

#define CFSM_CAUSE_DASH 11

#define CFSM_CAUSE_DASH_ENDED 12

#define CFSM_CAUSE_LAUNCH 13

#define CFSM_CAUSE_RESUME 14

#define CFSM_CAUSE_RESET 15

#define CFSM_CAUSE_WALL_GRABBED 16

#define CFSM_CAUSE_WALL_RELEASED 17

#define CFSM_CAUSE_WALL_JUMP 18

#define CFSM_CAUSE_WALL_COYOTE_JUMP 19

#define CFSM_OK 0

#define CFSM_NULL 1

#define CFSM_BAD_CONFIG 2

#define CFSM_BAD_SIZE 3

#define CFSM_PANIC 4

typedef struct CfsmConfig CfsmConfig;

typedef struct CfsmController CfsmController;

typedef struct CfsmTick {
  uint32_t size;
  float dt;
  float axis;
  uint32_t flags;
} CfsmTick;

typedef struct CfsmStep {
  uint32_t size;
  int32_t state;
  int32_t cause;
  uint32_t flags;
  float displacement[2];
  float velocity[2];
  float axis;
  float facing;
  float landing_speed;
} CfsmStep;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

struct CfsmConfig *cfsm_config_new(void);

void cfsm_config_free(struct CfsmConfig *config);

int32_t cfsm_config_set(struct CfsmConfig *config, const char *name, float value);

int32_t cfsm_new(const struct CfsmConfig *config, struct CfsmController **made);

void cfsm_free(struct CfsmController *controller);

int32_t cfsm_step(struct CfsmController *controller,
                  const struct CfsmTick *tick,
                  struct CfsmStep *step);

int32_t cfsm_copy(struct CfsmController *to, const struct CfsmController *from);

int32_t cfsm_set_config(struct CfsmController *controller, const struct CfsmConfig *config);

int32_t cfsm_launch(struct CfsmController *controller, float x, float y);

int32_t cfsm_resume(struct CfsmController *controller, float x, float y);

int32_t cfsm_reset(struct CfsmController *controller);

int32_t cfsm_shut_windows(struct CfsmController *controller);

const char *cfsm_last_error(void);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* CONTROLLER_FSM_H */

// Checks the error paths, then replays the ticks on stdin and prints each step's bits.
#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "controller_fsm.h"

static uint32_t bits(float value) {
    uint32_t result;
    memcpy(&result, &value, sizeof result);
    return result;
}

int main(void) {
    CfsmConfig *config = cfsm_config_new();
    CfsmController *player, *copy;
    assert(cfsm_config_set(config, "jump.height", -1) == CFSM_BAD_CONFIG);
    assert(strstr(cfsm_last_error(), "jump.height is -1"));
    assert(cfsm_config_set(config, "jump.hieght", 1) == CFSM_BAD_CONFIG);
    assert(cfsm_config_set(config, NULL, 1) == CFSM_NULL && cfsm_reset(NULL) == CFSM_NULL);
    assert(cfsm_new(NULL, &player) == CFSM_NULL && !player && cfsm_new(config, NULL) == CFSM_NULL);
    assert(cfsm_config_set(config, "jump.min_height", 4) == CFSM_OK && cfsm_new(config, &player) == CFSM_BAD_CONFIG);
    assert(!cfsm_config_set(config, "jump.height", 5) && !cfsm_config_set(config, "jump.air_jumps", 1));
    assert(!cfsm_config_set(config, "wall.slide", 1) && !cfsm_config_set(config, "wall.jump", 1));
    assert(!cfsm_new(config, &player) && !cfsm_new(config, &copy));
    cfsm_config_free(config);

    // As a caller built against a later, larger struct would pass it.
    struct { CfsmStep step; uint32_t later; } grown = {.later = 7};
    CfsmTick tick = {.size = sizeof tick};
    assert(cfsm_step(player, &tick, &grown.step) == CFSM_BAD_SIZE && cfsm_step(player, NULL, &grown.step) == CFSM_NULL);
    grown.step.size = sizeof grown;

    unsigned control;
    while (scanf("%f %f %u %u", &tick.dt, &tick.axis, &tick.flags, &control) == 4) {
        if (control == 0) cfsm_launch(player, 3, 9);
        if (control == 1) cfsm_resume(player, -2, 0);
        if (control == 2) cfsm_reset(player);
        if (control == 3) cfsm_shut_windows(player);
        assert(!cfsm_copy(copy, player) && !cfsm_step(copy, &tick, &grown.step) && !cfsm_copy(player, copy));
        CfsmStep *step = &grown.step;
        printf("%d %d %u %08x %08x %08x %08x\n", step->state, step->cause, step->flags & 7, bits(step->displacement[0]),
               bits(step->displacement[1]), bits(step->velocity[0]), bits(step->velocity[1]));
    }
    assert(grown.later == 7 && grown.step.size == sizeof grown.step);
    cfsm_free(player);
    cfsm_free(copy);
    cfsm_free(NULL);
    return 0;
}

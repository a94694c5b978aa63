// A game compiled against the first release's header, with its smaller structs.
#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "../abi-1.h"

int main(void) {
    CfsmConfig *config = cfsm_config_new();
    CfsmController *player, *copy;
    assert(cfsm_config_set(config, "jump.\xff", 1) == CFSM_BAD_CONFIG && strlen(cfsm_last_error()));
    assert(!cfsm_new(config, &player) && !cfsm_new(config, &copy));
    assert(!cfsm_config_set(config, "jump.min_height", 4) && !cfsm_config_set(config, "jump.height", 5));
    assert(!cfsm_config_set(config, "jump.air_jumps", 1));
    assert(!cfsm_config_set(config, "wall.slide", 1) && !cfsm_config_set(config, "wall.jump", 1));
    assert(!cfsm_set_config(player, config));
    cfsm_config_free(config);

    // What follows each struct must be neither read nor written. Read as floats, it is NaN.
    struct { CfsmTick tick; unsigned char after[64]; } in;
    struct { CfsmStep step; unsigned char after[64]; } out;
    memset(&in, 0xff, sizeof in);
    memset(&out, 0xff, sizeof out);
    in.tick.size = sizeof in.tick;
    out.step.size = sizeof out.step;

    unsigned control;
    while (scanf("%f %f %u %u", &in.tick.dt, &in.tick.axis, &in.tick.flags, &control) == 4) {
        in.tick.flags |= 0xffffff00;  // bits that had no meaning
        if (control == 0) assert(!cfsm_launch(player, 3, 9));
        if (control == 1) assert(!cfsm_resume(player, -2, 0));
        if (control == 2) assert(!cfsm_reset(player));
        if (control == 3) assert(!cfsm_shut_windows(player));
        assert(!cfsm_copy(copy, player) && !cfsm_step(copy, &in.tick, &out.step) && !cfsm_copy(player, copy));
        uint32_t floats[7];
        memcpy(floats, (char *)&out.step + sizeof out.step - sizeof floats, sizeof floats);
        printf("%d %d %u", out.step.state, out.step.cause, out.step.flags);
        for (int i = 0; i < 7; i++) printf(" %08x", floats[i]);
        printf("\n");
    }
    assert(out.step.size == sizeof out.step && !memcmp(in.after, out.after, sizeof out.after));
    cfsm_free(player);
    cfsm_free(copy);
    return 0;
}

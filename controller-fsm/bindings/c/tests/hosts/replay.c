// Checks the error paths, then plays the controller in the file argv[1] through the ticks on stdin, and
// prints each step's bits.
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "controller_fsm.h"

#define FAILS(call, status, words) assert((call) == (status) && strstr(cfsm_last_error(), words))

static void check_configs(void) {
    CfsmConfig *config = cfsm_config_new(), *read = config;
    CfsmController *player;
    FAILS(cfsm_config_set(config, "jump.height", -1), CFSM_BAD_CONFIG, "jump.height is -1");
    FAILS(cfsm_config_set(config, "wall.stamina", NAN), CFSM_BAD_CONFIG, "wall.stamina is NaN");
    FAILS(cfsm_config_set(config, "dash.directions", 3), CFSM_BAD_CONFIG, "2, 4 or 8");
    FAILS(cfsm_config_set(config, "jump.hieght", 1), CFSM_BAD_CONFIG, "jump.hieght");
    assert(cfsm_config_set(config, NULL, 1) == CFSM_NULL && cfsm_reset(NULL) == CFSM_NULL);
    assert(cfsm_new(NULL, &player) == CFSM_NULL && !player && cfsm_new(config, NULL) == CFSM_NULL);
    assert(cfsm_config_set(config, "jump.min_height", 4) == CFSM_OK && cfsm_new(config, &player) == CFSM_BAD_CONFIG);
    cfsm_config_free(config);

    assert(cfsm_config_from_toml(NULL, &read) == CFSM_NULL && !read && cfsm_config_from_toml("", NULL) == CFSM_NULL);
    FAILS(cfsm_config_from_toml("# \xff", &read), CFSM_BAD_CONFIG, "not UTF-8");
    FAILS(cfsm_config_from_toml("[jump]\nhieght = 1", &read), CFSM_BAD_CONFIG, "line 2");
    FAILS(cfsm_config_from_toml("jump.height = nan", &read), CFSM_BAD_CONFIG, "jump.height is NaN");
    FAILS(cfsm_config_from_toml("\"a\\u0000b\" = 1", &read), CFSM_BAD_CONFIG, "unknown field");
    FAILS(cfsm_config_from_toml("[[moves]]\nname = 'Roll'\nfrom = ['Run']\nlasts = -1", &read), CFSM_BAD_CONFIG,
          "moves[0].lasts (Roll) is -1");
    static char nested[100000] = "a = ";
    memset(nested + 4, '[', sizeof nested - 5);
    assert(cfsm_config_from_toml(nested, &read) == CFSM_BAD_CONFIG);
    // Windows editors start a file with a byte order mark.
    assert(!cfsm_config_from_toml("\xef\xbb\xbfjump.height = 4\r\n", &read));
    cfsm_config_free(read);
}

static void check_names(const CfsmController *player) {
    uint64_t bit;
    int32_t state;
    char path[CFSM_PATH_SIZE];
    assert(!cfsm_find_button(player, "grab", &bit) && bit == CFSM_BUTTON_GRAB);
    FAILS(cfsm_find_button(player, "atack", &bit), CFSM_UNKNOWN, "attack");
    FAILS(cfsm_find_sensor(player, "lava", &bit), CFSM_UNKNOWN, "water");
    FAILS(cfsm_find_sensor(player, "\xff", &bit), CFSM_UNKNOWN, "not UTF-8");
    FAILS(cfsm_find_state(player, "Combo", &state), CFSM_UNKNOWN, "Combo/Hit1");
    assert(cfsm_find_button(NULL, "grab", &bit) == CFSM_NULL && cfsm_find_button(player, NULL, &bit) == CFSM_NULL);
    assert(cfsm_find_button(player, "grab", NULL) == CFSM_NULL && bit == CFSM_BUTTON_GRAB);
    assert(!cfsm_find_state(player, "Roulé", &state) && state == CFSM_STATE_OWN);
    assert(!cfsm_find_state(player, "Grounded/Crouch", &state) && state == CFSM_STATE_CROUCH);
    assert(!cfsm_find_state(player, "Hit2", &state) && !cfsm_state_path(player, state, path, 11));
    assert(!strcmp(path, "Combo/Hit2"));
    FAILS(cfsm_state_path(player, state, path, 10), CFSM_BAD_SIZE, "needs 11");
    FAILS(cfsm_state_path(player, 99, path, sizeof path), CFSM_UNKNOWN, "99");
    assert(cfsm_state_path(player, state, NULL, 11) == CFSM_NULL);
}

// The replay that follows shows that none of these refused calls changed the player.
static void check_refusals(CfsmController *player) {
    CfsmTick tick = {.size = 15, .dt = 0.02f, .flags = CFSM_TICK_DASH_PRESSED};
    CfsmStep step = {.size = sizeof step};
    FAILS(cfsm_step(player, &tick, &step), CFSM_BAD_SIZE, "tick.size is 15");
    tick.size = sizeof tick, step.size = 0;
    assert(cfsm_step(player, &tick, &step) == CFSM_BAD_SIZE && cfsm_step(player, NULL, &step) == CFSM_NULL);
    step.size = sizeof step, tick.axis_y = NAN;
    FAILS(cfsm_step(player, &tick, &step), CFSM_NOT_FINITE, "axis_y");
    tick.axis_y = 0, tick.ground_velocity[1] = INFINITY;
    FAILS(cfsm_step(player, &tick, &step), CFSM_NOT_FINITE, "ground_velocity");
    FAILS(cfsm_impulse(player, 5, NAN), CFSM_NOT_FINITE, "impulse");
    assert(cfsm_impulse(NULL, 0, 0) == CFSM_NULL && cfsm_refill(NULL) == CFSM_NULL);
    FAILS(cfsm_time_left(player, -1, &tick.dt), CFSM_UNKNOWN, "timer");

    uint8_t few[8];
    FAILS(cfsm_save(player, few, sizeof few), CFSM_BAD_SIZE, "size is 8");
    FAILS(cfsm_restore(player, (const uint8_t *)"{\"state\":", 9), CFSM_BAD_SAVE, "not a saved controller");
    assert(cfsm_save(player, NULL, 0) == CFSM_NULL && cfsm_save_size(player, NULL) == CFSM_NULL);
    assert(cfsm_restore(player, NULL, 0) == CFSM_NULL && cfsm_restore(NULL, few, 0) == CFSM_NULL);

    CfsmConfig *other;
    assert(!cfsm_config_from_toml("moves = [{name = 'Nap', from = ['Idle'], while_held = 'z'}]", &other));
    FAILS(cfsm_set_config(player, other), CFSM_BAD_CONFIG, "moves");
    cfsm_config_free(other);
}

static CfsmController *without_moves(void) {
    CfsmConfig *config = cfsm_config_new();
    CfsmController *made;
    int32_t dashes;
    float stamina;
    assert(!cfsm_config_set(config, "wall.stamina", 0) && !cfsm_new(config, &made));
    assert(!cfsm_dashes_left(made, &dashes) && dashes == -1 && !cfsm_stamina_left(made, &stamina) && stamina == -1);
    cfsm_config_free(config);
    return made;
}

static void print_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    printf(" %08x", bits);
}

static void print(const CfsmController *player, const CfsmStep *step) {
    char path[CFSM_PATH_SIZE];
    int32_t air_jumps, dashes;
    float left;
    assert(!cfsm_state_path(player, step->state, path, sizeof path) && !cfsm_stamina_left(player, &left));
    assert(!cfsm_air_jumps_left(player, &air_jumps) && !cfsm_dashes_left(player, &dashes));
    printf("%s %d %d %d %u %d %d %d %d %d", path, step->state, step->from_state, step->cause, step->flags, air_jumps,
           dashes, step->jump_refusal.reason, step->dash_refusal.reason, step->move_refusal.reason);
    float floats[] = {step->displacement[0], step->displacement[1], step->velocity[0], step->velocity[1],
                      step->axis, step->facing, step->landing_speed, left,
                      step->jump_refusal.seconds, step->dash_refusal.seconds, step->move_refusal.seconds};
    for (size_t i = 0; i < sizeof floats / sizeof *floats; i++) print_bits(floats[i]);
    for (int32_t timer = 0; !cfsm_time_left(player, timer, &left); timer++) print_bits(left);
    printf("\n");
}

static uint64_t chosen(unsigned choice, const uint64_t *bits) {
    return choice ? (choice & 1 ? *bits : 0) | chosen(choice >> 1, bits + 1) : 0;
}

static void copy_through_bytes(CfsmController *to, const CfsmController *from) {
    static uint8_t bytes[1 << 16];
    uint32_t size;
    assert(!cfsm_save_size(from, &size) && size <= sizeof bytes);
    assert(!cfsm_save(from, bytes, size) && !cfsm_restore(to, bytes, size));
}

int main(int count, char **arguments) {
    static char text[1 << 16];
    FILE *file = count == 2 ? fopen(arguments[1], "rb") : NULL;
    assert(file && fread(text, 1, sizeof text - 1, file) && !fclose(file));
    CfsmConfig *config;
    // The copies start with no moves, so a copy has to bring them.
    CfsmController *player, *saved = without_moves(), *copy = without_moves();
    assert(!cfsm_config_from_toml(text, &config) && !cfsm_new(config, &player) && !cfsm_copy(saved, player));
    check_configs();
    check_names(saved);
    check_refusals(player);

    const char *button_names[] = {"pound", "glide", "attack", "roulé", "grab"};
    const char *sensor_names[] = {"water", "hurt", "hit", "dead"};
    uint64_t buttons[5], sensors[4];
    for (int i = 0; i < 5; i++) assert(!cfsm_find_button(player, button_names[i], &buttons[i]));
    for (int i = 0; i < 4; i++) assert(!cfsm_find_sensor(player, sensor_names[i], &sensors[i]));

    // As a caller built against a later, larger struct would pass it.
    struct { CfsmStep step; uint32_t later; } grown = {.step.size = sizeof grown, .later = 7};
    CfsmTick tick = {.size = sizeof tick};
    unsigned pressed, held, on, control;
    while (scanf("%f %f %f %f %f %u %u %u %u %u", &tick.dt, &tick.axis, &tick.axis_y, &tick.ground_velocity[0],
                 &tick.ground_velocity[1], &tick.flags, &pressed, &held, &on, &control) == 10) {
        tick.buttons_pressed = chosen(pressed, buttons);
        tick.buttons_held = chosen(held, buttons);
        tick.sensors = chosen(on, sensors);
        if (control == 0) assert(!cfsm_launch(player, 3, 9));
        if (control == 1) assert(!cfsm_resume(player, -2, 0));
        if (control == 2) assert(!cfsm_reset(player));
        if (control == 3) assert(!cfsm_shut_windows(player));
        if (control == 4) assert(!cfsm_impulse(player, -1, 7));
        if (control == 5) assert(!cfsm_refill(player));
        if (control == 6) assert(!cfsm_copy(saved, player));
        if (control == 7) copy_through_bytes(player, saved);
        if (control >= 8 && control <= 13) {
            assert(!cfsm_config_set(config, "dash.enabled", control != 8));
            assert(!cfsm_config_set(config, "dash.in_air", control != 9) && !cfsm_set_config(player, config));
        }
        assert(!cfsm_copy(copy, player) && !cfsm_step(copy, &tick, &grown.step) && !cfsm_copy(player, copy));
        print(player, &grown.step);
    }
    assert(grown.later == 7 && grown.step.size == sizeof grown.step);
    cfsm_config_free(config);
    cfsm_free(player);
    cfsm_free(saved);
    cfsm_free(copy);
    cfsm_free(NULL);
    return 0;
}

// Checks that print their line.
#pragma once

#include <camrig.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static CamrigError error;

#define CHECK(condition) check(condition, #condition, __LINE__)
#define OK(call) CHECK((call) == CAMRIG_RESULT_OK)
#define FAILS(call, code, words) (error.message[0] = 0, CHECK((call) == (code) && strstr(error.message, words)))

static inline void check(bool holds, const char *condition, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: %s\nlast message: %s\n", line, condition, error.message);
        exit(EXIT_FAILURE);
    }
}

static inline float distance(CamrigVec3 a, CamrigVec3 b) { return hypotf(hypotf(a.x - b.x, a.y - b.y), a.z - b.z); }

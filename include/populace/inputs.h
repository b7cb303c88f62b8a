/* Recording the game's calls as a script, and playing one. Include <populace/populace.h>. */
#ifndef POPULACE_INPUTS_H
#define POPULACE_INPUTS_H

#include "world.h"

POPULACE_BEGIN

/* From now on, each call that changes the world is written down with its time. With false, the script is dropped.
 * A reload drops it too, and any that is playing. Neither is saved. */
populace_status populace_record_inputs(populace_world* world, bool recording);
/* The script so far, which ends with the present hash. POPULACE_REFUSED if nothing is being recorded. */
populace_status populace_get_inputs(populace_world* world, const char** script);

/* Steps and skips then make each of its calls at its very time, in place of any script that was playing.
 * POPULACE_BAD_ARGUMENT if it cannot be read; the hook, if any, is told where and why. */
populace_status populace_play_inputs(populace_world* world, const char* script, size_t size, populace_log_hook log,
                                     void* context);

typedef struct populace_replay {
    uint32_t size;
    uint32_t left;           /* lines that are still to come */
    double ends;             /* the game time of the last, at the present scale */
    bool ends_with_check;    /* as a recording does */
    uint32_t hashes_matched; /* of its `check` lines so far */
    uint32_t hashes_missed;
    populace_array problems; /* of populace_message: the first 100 calls that failed, and hashes that differed */
} populace_replay;

populace_status populace_get_replay(populace_world* world, populace_replay* replay);

POPULACE_END

#endif

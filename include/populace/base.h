/* Statuses, ids and arrays. Include <populace/populace.h>. */
#ifndef POPULACE_BASE_H
#define POPULACE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The shared library exports the functions declared between POPULACE_BEGIN and POPULACE_END, and no others. On Windows
 * the build lists them for the DLL. */
#if defined(__GNUC__) && !defined(_WIN32)
#define POPULACE_EXPORT_BEGIN _Pragma("GCC visibility push(default)")
#define POPULACE_EXPORT_END _Pragma("GCC visibility pop")
#else
#define POPULACE_EXPORT_BEGIN
#define POPULACE_EXPORT_END
#endif

#ifdef __cplusplus
#define POPULACE_BEGIN POPULACE_EXPORT_BEGIN extern "C" {
#define POPULACE_END                                                                                                   \
    }                                                                                                                  \
    POPULACE_EXPORT_END
#define POPULACE_INIT(type)                                                                                            \
    ([] {                                                                                                              \
        type populace_value{};                                                                                         \
        populace_value.size = sizeof(type);                                                                            \
        return populace_value;                                                                                         \
    }())
#define POPULACE_AT(type, array, i)                                                                                    \
    (*static_cast<type const*>(                                                                                        \
        static_cast<const void*>(static_cast<const char*>((array).items) + ((i) * (array).stride))))
#else
#define POPULACE_BEGIN POPULACE_EXPORT_BEGIN
#define POPULACE_END POPULACE_EXPORT_END
#define POPULACE_INIT(type) ((type){.size = sizeof(type)})
#define POPULACE_AT(type, array, i) (*(type const*)(const void*)((const char*)(array).items + ((i) * (array).stride)))
#endif

POPULACE_BEGIN

/* major x 10000 + minor x 100 + patch */
#define POPULACE_VERSION 200

typedef int32_t populace_status;
enum {
    POPULACE_OK,
    POPULACE_BAD_ARGUMENT, /* a null pointer, a NaN, a value out of range or a struct without its size */
    POPULACE_BAD_WORLD,    /* the log hook has been told what is wrong with the files */
    POPULACE_BAD_SAVE,     /* likewise for the save */
    POPULACE_BAD_VERSION,  /* the header is newer than the library */
    POPULACE_NOT_FOUND,
    POPULACE_TOO_SMALL,
    POPULACE_OUT_OF_MEMORY,
    POPULACE_END_OF_TIME, /* the step would run a clock past its limit */
    POPULACE_REFUSED,     /* the arguments are sound, but the world as it stands does not allow it */
    POPULACE_EXCEPTION    /* a hook threw a C++ exception, or the library has a bug */
};

uint32_t populace_version(void);
const char* populace_status_text(populace_status status);

typedef struct populace_world populace_world;

/* Ids are zero for none, are never reused, and survive a save; drop any made after a save that you go back to.
 * Activities, roles and needs are indices into populace_get_names, with -1 for none. */
typedef struct populace_person {
    uint64_t value;
} populace_person;

typedef struct populace_place {
    uint64_t value;
} populace_place;

typedef struct populace_point {
    float x, y, z;
} populace_point;

typedef struct populace_array {
    const void* items;
    size_t count;
    size_t stride;
} populace_array;

/* A person or a place. With neither, it is the world. */
typedef struct populace_holder {
    populace_person person;
    populace_place place;
} populace_holder;

typedef int32_t populace_outcome;
enum { POPULACE_DONE, POPULACE_FAILED, POPULACE_ABORTED };

POPULACE_END

#endif

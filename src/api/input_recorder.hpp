// Records the game's API calls as a text script, and plays such a script back to reproduce a run. A line is a time, a
// call and its arguments, as in `2.5 teleport person=duck position=50,9`. Each `populace_world` has one
// `InputRecorder`. It is not part of the world's state, so it is neither saved nor hashed.

#pragma once

#include <cstdint>
#include <list>
#include <populace/populace.h>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace populace::api {

/// One line of a script.
struct Input {
    struct Argument {
        std::string name;
        std::string value;
        std::uint32_t column = 0;
    };

    std::uint32_t line = 0;
    std::uint32_t column = 0; ///< Where the name of the call begins.
    bool play_time = false;   ///< If true, `time` is in microseconds of play; if false, in game nanoseconds.
    bool tried = false;       ///< The line has `try`, so a refusal of the call gives no warning.
    std::int64_t time = 0;
    std::string call;
    /// The arguments, split at each `and`. Only a call that takes an array has more than one part.
    std::vector<std::vector<Argument>> parts{{}};
};

/// The script that is being recorded, and the script that is being played.
struct InputRecorder {
    bool recording = false;
    std::string recorded;      ///< The script so far.
    std::string last_observer; ///< The arguments of the last `set_observer`, so that repeats can be left out.
    std::string shown;         ///< The text that `populace_get_inputs` last returned.

    std::vector<Input> playing;
    /// The answers about sight that the script has yet to give, each with its game time. The next one is last.
    std::vector<std::pair<std::int64_t, bool>> sightings;
    std::size_t next = 0;      ///< The index in `playing` of the next line to play.
    std::uint32_t matched = 0; ///< `check` lines whose hash agreed with the world's.
    std::uint32_t missed = 0;  ///< `check` lines whose hash differed.
    std::vector<populace_message> problems;
    std::list<std::string> texts; ///< Owns the text of `problems`.
};

/// Adds a call to the recording. `name` lacks the `populace_` prefix, and `values` point to the arguments that follow
/// the world. A call that was `refused` is written with `try`.
void write_call(populace_world& handle, std::string_view name, std::span<const void* const> values, bool refused);
/// Call this before each step. It records a `begin` line at the world's first step, which runs a tick however short the
/// step is, so a script has to say when that happened.
void note_step(populace_world& handle);
/// Begins a long skip, in which nobody has a body, lasting `game_ns`; 0 ends one. A recording gets a line for it.
void skip_unseen(populace_world& handle, std::int64_t game_ns);
/// Returns when the next line of the playing script is due, in game nanoseconds, or INT64_MAX if no line is left.
std::int64_t next_input_time(const populace_world& handle);
/// Plays the next line, which must exist. A failure is added to `InputRecorder::problems`.
void play_next_input(populace_world& handle);

} // namespace populace::api

#pragma once

#include <cstdint>
#include <list>
#include <populace/populace.h>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Scripts of the game's calls. None of this is state.
namespace populace::api {

/// One line of a script.
struct Input {
    struct Argument {
        std::string name;
        std::string value;
        std::uint32_t column = 0;
    };

    std::uint32_t line = 0;
    std::uint32_t column = 0; ///< Of its call.
    bool play_time = false;   ///< `time` is in microseconds of play, and else in game nanoseconds.
    bool tried = false;       ///< It may be refused without a word.
    std::int64_t time = 0;
    std::string call;
    std::vector<std::vector<Argument>> parts{{}}; ///< More than one only for a call that takes an array.
};

struct InputRecorder {
    bool recording = false;
    std::string recorded;
    std::string last_observer; ///< The call, which is left out while it repeats.
    std::string shown;

    std::vector<Input> playing;
    std::size_t next = 0;
    std::uint32_t matched = 0;
    std::uint32_t missed = 0;
    std::vector<populace_message> problems;
    std::list<std::string> texts;
};

/// `name` is without the prefix, and `values` point to the arguments that follow the world.
void write_call(populace_world& handle, std::string_view name, std::span<const void* const> values, bool refused);
/// Before a step: a world's first tick runs with its first step, however short, so a script has to say when.
void note_step(populace_world& handle);
/// Begins a long skip of that length or, with 0, ends one. A recording gets a line for it.
void skip_unseen(populace_world& handle, std::int64_t game_ns);
/// In game nanoseconds; INT64_MAX if no line is left.
std::int64_t next_input_time(const populace_world& handle);
void play_next_input(populace_world& handle);

} // namespace populace::api

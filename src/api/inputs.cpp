// The C API's functions that record the game's calls as a text script, and play a script back to reproduce a run. A
// script is checked whole when it is given, by a "rehearsal" that reads each line without making its call. Steps and
// skips then play each line when it is due. Besides API calls, a script has three lines of its own: `begin` marks the
// world's first step, `skip` begins or ends a long skip, and `check` compares the hash of the state.

#include "api/input_calls.hpp"
#include "toml/source_text.hpp"

using namespace populace;
using namespace populace::api;

namespace {

/// Returns the hash of the world's state as 16 hexadecimal digits.
std::string hash_text(const world::World& world) {
    std::string text;
    for (std::uint64_t left = save::state_hash(world.state); text.size() < 16; left >>= 4U) {
        text.insert(text.begin(), std::string_view("0123456789abcdef")[left & 15U]);
    }
    return text;
}

std::string check_line(const world::World& world) {
    return cat(stamp_of(world.state.clock.game_ns), " check hash=", hash_text(world), "\n");
}

/// Returns when the line is due, in game nanoseconds, and never a time in the past. A time in play is converted at the
/// present scale.
std::int64_t game_time_of(const Clock& clock, const Input& input) {
    const std::int64_t ahead = input.play_time ? std::min(input.time - clock.play_us, INT64_MAX / 4 / clock.scale) : 0;
    return std::max(input.play_time ? clock.game_ns + (ahead * clock.scale) - clock.spare_ns : input.time,
                    clock.game_ns);
}

void add_problem(InputRecorder& recorder, populace_severity severity, const Input& input, const InputError& error) {
    if (recorder.problems.size() < limits::messages) {
        recorder.problems.push_back(
            {severity, "", input.line, error.column, recorder.texts.emplace_back(error.text).c_str()});
    }
}

/// Plays a `check` line: counts whether the world's hash is `wanted`, and warns if it is not.
void check_hash(populace_world& handle, const Input& input, const char* wanted) {
    const std::string hash = hash_text(*handle.world);
    const bool same = hash == lower_case(wanted);
    ++(same ? handle.recorder.matched : handle.recorder.missed);
    if (!same) {
        const char* advice = &input == handle.recorder.playing.data()
                                 ? "; start from the same world, seed, settings and save as the recording"
                                 : "";
        add_problem(handle.recorder, POPULACE_WARNING, input,
                    {input.column, cat("the hash is ", hash, " here, not ", wanted, advice)});
    }
}

void play_skip(populace_world& handle, const Input& input, Codec& codec, bool rehearsal) {
    std::uint64_t nanoseconds = 0;
    codec("nanoseconds", nanoseconds);
    codec.finish();
    if (static_cast<double>(nanoseconds) / Clock::ns_per_second > limits::clock_days * day) {
        throw InputError{input.column, "this skip would go past the end of time; give fewer nanoseconds"};
    }
    if (!rehearsal) {
        skip_unseen(handle, static_cast<std::int64_t>(nanoseconds));
    }
}

/// Makes the call on one line or, with `rehearsal`, only checks the line. Throws InputError if the line is wrong. A
/// call that fails is added to the recorder's problems.
void play(populace_world& handle, const Input& input, bool rehearsal) {
    world::World& world = *handle.world;
    Codec codec(world, input, rehearsal);
    if (input.call == "skip") {
        play_skip(handle, input, codec, rehearsal);
        return;
    }
    if (input.call == "sight") {
        // Its answer is given during the tick at its time, so `populace_play_inputs` takes it beforehand.
        bool seen = false;
        codec("seen", seen);
        codec.finish();
        if (input.play_time) {
            throw InputError{1, "an answer about sight needs the game time of its tick, like @21600.5"};
        }
        return;
    }
    if (input.call == "begin" || input.call == "check") {
        const char* hash = "";
        if (input.call == "check") {
            codec("hash", hash);
        }
        codec.finish();
        if (!rehearsal && input.call == "begin") {
            note_step(handle);
            world.advance_to(world.state.clock.game_ns);
        } else if (!rehearsal) {
            check_hash(handle, input, hash);
        }
        return;
    }
    handle.problem.clear();
    const std::optional<populace_status> status = make_call(input.call, codec, rehearsal ? nullptr : &handle);
    if (!status) {
        throw InputError{input.column, cat("no call ", in_quotes(input.call), suggest(input.call, call_names()))};
    }
    if (*status != POPULACE_OK && (*status != POPULACE_REFUSED || !input.tried)) {
        add_problem(handle.recorder, *status == POPULACE_REFUSED ? POPULACE_WARNING : POPULACE_ERROR, input,
                    {input.column, cat(input.call, " failed: ",
                                       handle.problem.empty() ? populace_status_text(*status) : handle.problem)});
    }
}

/// Converts a time in play from the start of the script to the world's clock, and throws InputError if the line is
/// earlier than the last one on the same clock. `latest` holds the last game time and the last play time.
void place_in_time(const Clock& clock, Input& input, std::array<std::int64_t, 2>& latest) {
    input.time += input.play_time ? clock.play_us : 0;
    std::int64_t& before = latest.at(input.play_time ? 1 : 0);
    if (input.time < before) {
        throw InputError{1, before == clock.game_ns && !input.play_time
                                ? cat("this time has passed, as the world is at ", stamp_of(before),
                                      "; start from an earlier save, or give a later time")
                                : "this comes before the line above it; put the lines in order of time"};
    }
    before = input.time;
}

/// Parses and checks a whole script, and returns its calls. Mistakes go to `report`.
std::vector<Input> read_script(populace_world& handle, std::string_view bytes, Report& report) {
    const Where file{report.add_file(""), 0, 0};
    const std::string text = toml::clean_text(bytes, file.file, report).value_or("");
    const Clock& clock = handle.world->state.clock;
    std::array latest{clock.game_ns, clock.play_us};
    const Calendar calendar = calendar_of(handle.world->content.climate);
    std::vector<Input> inputs;
    std::uint32_t line = 1;
    for (std::size_t from = 0; from < text.size() && !report.full(); ++line) {
        const std::size_t to = std::min(text.find('\n', from), text.size());
        try {
            if (std::optional<Input> input = parse_input(std::string_view(text).substr(from, to - from), calendar,
                                                         GameTime::at(latest[0] / Clock::ns_per_second))) {
                input->line = line;
                place_in_time(clock, *input, latest);
                play(handle, *input, true);
                inputs.push_back(std::move(*input));
            }
        } catch (const InputError& error) {
            report.error({file.file, line, error.column}, error.text);
        }
        from = to + 1;
    }
    return inputs;
}

/// Takes the answers about sight out of the script that is to be played.
void take_sightings(populace_world& handle) {
    InputRecorder& recorder = handle.recorder;
    recorder.sightings.clear();
    for (auto input = recorder.playing.rbegin(); input != recorder.playing.rend(); ++input) {
        if (input->call == "sight") {
            bool seen = false;
            Codec(*handle.world, *input, true)("seen", seen);
            recorder.sightings.emplace_back(input->time, seen);
        }
    }
    std::erase_if(recorder.playing, [](const Input& input) { return input.call == "sight"; });
    if (!recorder.sightings.empty() && !handle.world->simulation().sight_hook) {
        set_sight_hook(handle, nullptr, nullptr);
    }
}

} // namespace

void populace::api::write_call(populace_world& handle, std::string_view name, std::span<const void* const> values,
                               bool refused) {
    Codec codec(*handle.world);
    InputRecorder& recorder = handle.recorder;
    if (!write_arguments(name, codec, values) ||
        (name == "set_observer" && std::exchange(recorder.last_observer, codec.text() + " ") == codec.text() + " ")) {
        return;
    }
    recorder.recorded +=
        cat(stamp_of(handle.world->state.clock.game_ns), refused ? " try " : " ", name, codec.text(), "\n");
}

void populace::api::note_step(populace_world& handle) {
    if (handle.recorder.recording && handle.world->state.begun == 0) {
        handle.recorder.recorded += stamp_of(handle.world->state.clock.game_ns) + " begin\n";
    }
}

void populace::api::skip_unseen(populace_world& handle, std::int64_t game_ns) {
    const std::int64_t now = handle.world->state.clock.game_ns;
    if (handle.recorder.recording) {
        handle.recorder.recorded += cat(stamp_of(now), " skip nanoseconds=", game_ns, "\n");
    }
    handle.world->skip_unseen_until(now + game_ns);
}

std::int64_t populace::api::next_input_time(const populace_world& handle) {
    const InputRecorder& recorder = handle.recorder;
    return recorder.next < recorder.playing.size()
               ? game_time_of(handle.world->state.clock, recorder.playing[recorder.next])
               : INT64_MAX;
}

void populace::api::play_next_input(populace_world& handle) {
    const Input& input = handle.recorder.playing[handle.recorder.next++];
    try {
        play(handle, input, false);
    } catch (const InputError& error) {
        add_problem(handle.recorder, POPULACE_ERROR, input, error);
    }
}

populace_status populace_record_inputs(populace_world* world, bool recording) {
    return world == nullptr ? POPULACE_BAD_ARGUMENT : guarded(*world, [&] {
        const world::World& in = *world->world;
        InputRecorder& recorder = world->recorder;
        recorder.recorded = recording ? cat("# Populace inputs, recorded with seed ", in.content.seed, " and ",
                                            in.content.population, " people\n", check_line(in))
                                      : "";
        recorder.last_observer.clear();
        recorder.recording = recording;
        return POPULACE_OK;
    });
}

populace_status populace_get_inputs(populace_world* world, const char** script) {
    if (world == nullptr || script == nullptr) {
        return POPULACE_BAD_ARGUMENT;
    }
    return !world->recorder.recording ? POPULACE_REFUSED : guarded(*world, [&] {
        world->recorder.shown = world->recorder.recorded + check_line(*world->world);
        *script = world->recorder.shown.c_str();
        return POPULACE_OK;
    });
}

populace_status populace_play_inputs(populace_world* world, const char* script, size_t size, populace_log_hook log,
                                     void* context) {
    return world == nullptr || (script == nullptr && size > 0)
               ? POPULACE_BAD_ARGUMENT
               : guarded(*world, [&]() -> populace_status {
                     Report report;
                     std::vector<Input> inputs = read_script(*world, {script, size}, report);
                     for (const Message& message : log != nullptr ? report.messages() : std::vector<Message>{}) {
                         const populace_message told{POPULACE_ERROR, "", message.where.line, message.where.column,
                                                     message.text.c_str()};
                         log(context, &told);
                     }
                     if (report.failed()) {
                         return POPULACE_BAD_ARGUMENT;
                     }
                     InputRecorder& recorder = world->recorder;
                     recorder.playing = std::move(inputs);
                     take_sightings(*world);
                     recorder.next = recorder.matched = recorder.missed = 0;
                     recorder.problems.clear();
                     recorder.texts.clear();
                     return POPULACE_OK;
                 });
}

populace_status populace_get_replay(populace_world* world, populace_replay* replay) {
    if (world == nullptr || !has_size(replay)) {
        return POPULACE_BAD_ARGUMENT;
    }
    const InputRecorder& recorder = world->recorder;
    const Clock& clock = world->world->state.clock;
    // The script ends at the later of its last unplayed line in game time and its last in play time.
    std::int64_t ends = clock.game_ns;
    for (const bool play_time : {false, true}) {
        const auto last = std::find_if(recorder.playing.rbegin(),
                                       recorder.playing.rend() - static_cast<std::ptrdiff_t>(recorder.next),
                                       [play_time](const Input& input) { return input.play_time == play_time; });
        if (last.base() != recorder.playing.begin() + static_cast<std::ptrdiff_t>(recorder.next)) {
            ends = std::max(ends, game_time_of(clock, *last));
        }
    }
    // Round up to a whole microsecond, so that a skip to this time plays the last line.
    const std::int64_t microseconds = (ends + 999) / 1000;
    return deliver(replay, {0, static_cast<std::uint32_t>(recorder.playing.size() - recorder.next),
                            static_cast<double>(microseconds) / 1e6,
                            !recorder.playing.empty() && recorder.playing.back().call == "check", recorder.matched,
                            recorder.missed, array_of(recorder.problems)});
}

void populace::api::set_sight_hook(populace_world& handle, populace_sight_hook hook, void* context) {
    handle.world->simulation().sight_hook = [&handle, hook, context](PersonId id, Point eye, Point target) {
        InputRecorder& recorder = handle.recorder;
        const std::int64_t now = handle.world->state.clock.game_ns;
        while (!recorder.sightings.empty() && recorder.sightings.back().first < now) {
            recorder.sightings.pop_back();
        }
        std::optional<bool> answer;
        if (!recorder.sightings.empty() && recorder.sightings.back().first == now) {
            answer = recorder.sightings.back().second;
            recorder.sightings.pop_back();
        } else if (hook != nullptr) {
            const std::array ends{outer(eye), outer(target)};
            answer = hook(context, outer(*handle.world, id), ends.data(), &ends[1]);
        }
        if (answer && recorder.recording) {
            recorder.recorded += cat(stamp_of(now), " sight seen=", *answer ? "true\n" : "false\n");
        }
        return answer;
    };
}

populace_status populace_set_sight(populace_world* world, populace_sight_hook hook, void* context) {
    return world == nullptr ? POPULACE_BAD_ARGUMENT : guarded(*world, [&] {
        set_sight_hook(*world, hook, context);
        return POPULACE_OK;
    });
}

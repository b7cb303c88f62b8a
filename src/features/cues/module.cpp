// Reads each `[cues.NAME]` of the world files, and defines the `Module` (the table of hooks) through which the loader
// and the simulation call this feature. A cue is an outward sign, such as a shiver or a remark, for the game to show.
// Cues have no state, so the hooks for tables and saves are null.

#include "features/cues/module.hpp"

#include "features/speech/read.hpp"
#include "load/reading.hpp"

namespace populace::cues {
namespace {

constexpr std::array<std::string_view, 1> sections{"cues"};

Cue read_cue(load::Reading& reading, const toml::Field& entry) {
    toml::Fields keys(entry);
    Cue cue;
    cue.name = entry.key();
    cue.when = reading.condition(keys["when"]);
    cue.every = keys["every"].seconds(cue.every, minute);
    cue.chance = keys["chance"].number(1, {0, 1});
    cue.animation = keys["animation"].text(cue.name);
    if (keys["say"].is(toml::Value::Type::table)) {
        keys["say"].fail(R"(a cue's "say" is a text or a list; give the cue the condition, or use [lines])");
    }
    cue.line = speech::read_say(reading, keys["say"], "cues." + cue.name);
    keys.finish();
    return cue;
}

void read_before_people(load::Reading& reading) {
    for (const toml::Field& entry : reading.root["cues"].entries(limits::influences)) {
        reading.out.cues.push_back(read_cue(reading, entry));
    }
}

} // namespace

constexpr Module module{
    .sections = sections,
    .read_before_people = read_before_people,
    .size_people_tables = nullptr,
    .size_place_tables = nullptr,
    .add_systems = add_systems,
    .person_added = nullptr,
    .person_removed = nullptr,
    .place_removed = nullptr,
    .map_changed = nullptr,
    .audit = nullptr,
    .carry_over = nullptr,
};

} // namespace populace::cues

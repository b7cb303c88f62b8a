// What the C API's functions that edit the map share. Each thing is known by its key, and a "put" either adds it or
// changes the one that has that key. A call that takes an array checks all of it first, so one bad entry changes
// nothing.

#pragma once

#include "api/handle.hpp"

#include <set>

namespace populace::api {

/// Fails the API call with POPULACE_BAD_ARGUMENT, and with `text` for `populace_get_problem`.
[[noreturn]] inline void refuse(std::string text) { throw Problem{POPULACE_BAD_ARGUMENT, std::move(text)}; }

/// Refuses a key that the world files would not allow. If `known` is true, the key is of something that exists, and may
/// contain `#`, as generated keys do.
inline void check_key(const char* key, bool known) {
    check_name("key", key);
    const std::string_view text = key != nullptr ? key : "";
    const auto unfit = [known](char c) { return static_cast<unsigned char>(c) < 0x20 || (c == '#' && !known); };
    if (text.empty() || text.front() == '#' || std::ranges::any_of(text, unfit)) {
        refuse("a key is not empty, and has no # or control characters; give another");
    }
}

/// Turns each of the caller's structs into an edit with `read(world, def, edit)`, and then applies them all with
/// `make(world, edits)`, which returns an empty string or why it refused. An error names the struct that is at fault.
template <class Edit, class Def>
populace_status put(populace_world* world, const Def* defs, std::size_t count, const auto& read, const auto& make) {
    return explained(world, [&](world::World& in) {
        std::vector<Edit> edits;
        std::set<std::string> keys;
        const populace_status status = receive_each(defs, count, [&](const Def& def) {
            Edit& edit = edits.emplace_back(Edit{def.key != nullptr ? def.key : ""});
            try {
                read(in, def, edit);
                if (!keys.insert(edit.name).second) {
                    refuse("its key is given twice; remove one");
                }
            } catch (Problem& problem) {
                problem.text = cat("definition ", edits.size() - 1, ", ", in_quotes(edit.name), ": ", problem.text);
                throw;
            }
            return POPULACE_OK;
        });
        if (status != POPULACE_OK) {
            refuse(lacks_size);
        }
        if (const std::string refusal = edits.empty() ? "" : make(in, edits); !refusal.empty()) {
            throw Problem{POPULACE_REFUSED, refusal};
        }
    });
}

/// Returns the name of the area, where null means outdoors. Throws a Problem if there is no such area.
inline std::string area_of(const world::World& world, const char* name) {
    return world.map.areas[require_area(world, name)].name;
}

inline Point checked_point(populace_point point) {
    if (!inner(point)) {
        refuse(cat("a coordinate is not a number within ", limits::coordinate, " m of 0"));
    }
    return *inner(point);
}

} // namespace populace::api

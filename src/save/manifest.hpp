// What a save holds besides the state, so that it can be read without the content that it was made with. Each `fields`
// lists a record's members for saving, loading and hashing. A fingerprint is a hash of the keys of a definition, by
// which a load tells whether that has changed.

#pragma once

#include "model/content.hpp"
#include "model/state.hpp"

namespace populace::save {

/// The name of everything that the state refers to by number, with each list in the order of those numbers. A save of
/// format 1 has nothing from `extra_kinds` on.
struct Manifest {
    struct SavedVar {
        std::string name;
        goods::Owner owner = goods::Owner::world;
        Type type = Type::number;
        std::uint32_t column = 0; ///< Among the variables of the same kind of owner.
        std::vector<std::string> words;
        void fields(auto& visit) {
            visit("name", name);
            visit("owner", owner);
            visit("type", type);
            visit("column", column);
            visit("words", words);
        }
    };
    /// An activity or a post. Each variant of an activity has its own, with the same name.
    struct Version {
        std::string name;
        std::uint64_t fingerprint = 0;
        void fields(auto& visit) {
            visit("name", name);
            visit("fingerprint", fingerprint);
        }
    };
    /// One entry of `[people]`. Its people have `count` rows, starting at `first`.
    struct SavedArchetype {
        std::string name;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        std::vector<ActivityId> options; ///< The activity of each of its options.
        std::vector<ActivityId> counted; ///< The activity that each column of a person's daily counts is for.
        void fields(auto& visit) {
            visit("name", name);
            visit("first", first);
            visit("count", count);
            visit("options", options);
            visit("counted", counted);
        }
    };

    /// Where a place was, and which of `fittings` lists its slots.
    struct SavedSite {
        Point point;
        AreaId area;
        FittingId fitting = bare;
        void fields(auto& visit) {
            visit("point", point);
            visit("area", area);
            visit("fitting", fitting);
        }
    };
    struct SavedSlot {
        std::string name;
        std::string anchor;
        Point offset;
        void fields(auto& visit) {
            visit("name", name);
            visit("anchor", anchor);
            visit("offset", offset);
        }
    };
    /// One entry of `[scenes]`.
    struct SavedScript {
        std::string name;
        std::uint64_t fingerprint = 0;
        std::vector<std::string> words;
        void fields(auto& visit) {
            visit("name", name);
            visit("fingerprint", fingerprint);
            visit("words", words);
        }
    };

    double scale = 0; ///< The `clock.scale` of the files.
    std::vector<std::string> needs;
    std::vector<std::string> items;
    std::vector<std::string> weathers;
    std::vector<std::string> stimuli;
    std::vector<std::string> areas;
    std::vector<std::string> places;
    std::vector<SavedSite> ground; ///< By place.
    std::vector<std::string> rules;
    std::vector<std::uint32_t> personal_rules; ///< The row in `rules` of each column of a person's rule states.
    std::vector<SavedVar> vars;
    std::vector<Version> activities;
    std::vector<Version> posts;
    std::vector<SavedArchetype> archetypes;
    /// The renames that the saving content already had, which a load must not apply again. Each is
    /// "section.former_name>name", and they are sorted.
    std::vector<std::string> renames;
    std::vector<Site> post_instances; ///< Each post at each of its places.
    std::vector<Site> watched;        ///< Each rule of the world, and each rule of places at each of its places.
    std::vector<std::string> extra_kinds;
    std::vector<std::string> looks;
    std::vector<std::string> slot_names;
    std::vector<std::vector<SavedSlot>> fittings;
    std::vector<SavedScript> scripts;
    float explored_cell = 0; ///< The side, in metres, of a cell of the map of what a person has explored.
    std::vector<std::string> factions;

    void fields(auto& visit) {
        visit("scale", scale);
        visit("needs", needs);
        visit("items", items);
        visit("weathers", weathers);
        visit("stimuli", stimuli);
        visit("areas", areas);
        visit("places", places);
        visit("ground", ground);
        visit("rules", rules);
        visit("personal_rules", personal_rules);
        visit("vars", vars);
        visit("activities", activities);
        visit("posts", posts);
        visit("archetypes", archetypes);
        visit("renames", renames);
        visit("post_instances", post_instances);
        visit("watched", watched);
        visit("extra_kinds", extra_kinds);
        visit("looks", looks);
        visit("slot_names", slot_names);
        visit("fittings", fittings);
        visit("scripts", scripts);
        visit("explored_cell", explored_cell);
        visit("factions", factions);
    }
};

/// What only the saving world can work out, since it takes that world's content.
struct DerivedState {
    /// Goods that an activity under way has set aside, and where they go back to if it cannot go on.
    struct ReservedGoods {
        static constexpr std::uint32_t on_stack = UINT32_MAX;

        PersonId person;
        /// The `SuspendedFrame::owner` of the activity's frame if an order has suspended it, and otherwise `on_stack`.
        std::uint32_t suspended_by = on_stack;
        PlaceId place; ///< None if the goods go back to the person.
        std::uint32_t item = 0;
        goods::Count count = 0;
        void fields(auto& visit) {
            visit("person", person);
            visit("suspended_by", suspended_by);
            visit("place", place);
            visit("item", item);
            visit("count", count);
        }
    };

    Array<Level> needs; ///< The levels at the instant of saving, by person and then by need.
    std::vector<ReservedGoods> reserved_goods;
    void fields(auto& visit) {
        visit("needs", needs);
        visit("reserved_goods", reserved_goods);
    }
};

/// All that a save holds after its header and schema.
struct Snapshot {
    State state;
    Manifest manifest;
    DerivedState derived;
    void fields(auto& visit) {
        visit("state", state);
        visit("manifest", manifest);
        visit("derived", derived);
    }
};

/// Returns one row of a table in a snapshot. A save does not hold a table's width, so that is worked out from `count`,
/// the number of rows.
template <class Value, class Key>
std::span<const Value> saved_row(const Columns<Value, Key>& table, std::size_t row, std::size_t count) {
    const std::size_t width = table.values.size() / count;
    return {table.values.data() + (row * width), width};
}

/// Like `saved_row`, for the person's cold row, which holds what few people need at once, such as paused activities.
template <class Value>
std::span<const Value> saved_cold_row(const State& state, const Columns<Value, ColdRowId>& table, PersonId id) {
    return saved_row(table, state.cold_row_of(id).index, state.cold_rows.free_positions.size());
}

Manifest manifest_of(const Content& content, const Map& map);
DerivedState derive_state(const Content& content, const Map& map, const State& state);

} // namespace populace::save

#pragma once

#include "model/content.hpp"
#include "model/state.hpp"

/// What a save holds besides the state, so that it can be read without the content that it was made with.
namespace populace::save {

/// The name of everything that the state refers to by number. Format 1 has nothing from `extra_kinds` on.
struct Manifest {
    struct SavedVar {
        std::string name;
        goods::Owner owner = goods::Owner::world;
        Type type = Type::number;
        std::uint32_t column = 0;
        std::vector<std::string> words;
        void fields(auto& visit) {
            visit("name", name);
            visit("owner", owner);
            visit("type", type);
            visit("column", column);
            visit("words", words);
        }
    };
    /// An activity, with its variants, or a post.
    struct Version {
        std::string name;
        std::uint64_t fingerprint = 0;
        void fields(auto& visit) {
            visit("name", name);
            visit("fingerprint", fingerprint);
        }
    };
    struct SavedArchetype {
        std::string name;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        std::vector<ActivityId> options;
        std::vector<ActivityId> counted; ///< By column of their daily counts.
        void fields(auto& visit) {
            visit("name", name);
            visit("first", first);
            visit("count", count);
            visit("options", options);
            visit("counted", counted);
        }
    };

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

    double scale = 0;
    std::vector<std::string> needs;
    std::vector<std::string> items;
    std::vector<std::string> weathers;
    std::vector<std::string> stimuli;
    std::vector<std::string> areas;
    std::vector<std::string> places;
    std::vector<SavedSite> ground; ///< By place.
    std::vector<std::string> rules;
    std::vector<std::uint32_t> personal_rules; ///< By column.
    std::vector<SavedVar> vars;
    std::vector<Version> activities;
    std::vector<Version> posts;
    std::vector<SavedArchetype> archetypes;
    std::vector<std::string> renames; ///< Those that its content had already, as "section.former_name>name", sorted.
    std::vector<Site> post_instances;
    std::vector<Site> watched;
    std::vector<std::string> extra_kinds;
    std::vector<std::string> looks;
    std::vector<std::string> slot_names;
    std::vector<std::vector<SavedSlot>> fittings;
    std::vector<SavedScript> scripts;
    float explored_cell = 0; ///< The side of a cell of what people have explored.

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
    }
};

/// What only the saving world could work out.
struct DerivedState {
    /// Goods that a frame has set aside, and where they go back to.
    struct ReservedGoods {
        static constexpr std::uint32_t on_stack = UINT32_MAX;

        PersonId person;
        std::uint32_t suspended_by = on_stack; ///< Else the owner of the shelved frame.
        PlaceId place;                         ///< None for their pockets.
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

    Array<Level> needs; ///< At this instant.
    std::vector<ReservedGoods> reserved_goods;
    void fields(auto& visit) {
        visit("needs", needs);
        visit("reserved_goods", reserved_goods);
    }
};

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

/// One row of a table in a snapshot, which does not hold the table's width.
template <class Value, class Key>
std::span<const Value> saved_row(const Columns<Value, Key>& table, std::size_t row, std::size_t count) {
    const std::size_t width = table.values.size() / count;
    return {table.values.data() + (row * width), width};
}

/// Likewise for someone's row of a table of `ColdRows`.
template <class Value>
std::span<const Value> saved_cold_row(const State& state, const Columns<Value, ColdRowId>& table, PersonId id) {
    return saved_row(table, state.cold_row_of(id).index, state.cold_rows.free_positions.size());
}

Manifest manifest_of(const Content& content, const Map& map);
DerivedState derive_state(const Content& content, const Map& map, const State& state);

} // namespace populace::save

#pragma once

#include "expr/compiler.hpp"
#include "state/state.hpp"

namespace populace {

/// Where the value of a name comes from. Keys of the world format differ in which of these they may read.
enum class Source : std::uint8_t {
    calendar,   ///< Changes at an environment tick.
    weather,    ///< Likewise, after the calendar.
    cycles,     ///< Likewise, after the weather.
    clock,      ///< Changes all the time, unannounced.
    this_cycle, ///< Only within a cycle's own value.
    exposure,   ///< Changes when a stage does.
    traits,     ///< Never change.
    world_vars, ///< A change is announced at the end of its tick.
    self,       ///< Changes only while they are awake, or wakes them.
    needs,
    place,
    home,
    work,
    partner,
    named,  ///< A person or place that the expression names.
    ground, ///< What lies about.
    stimulus,
};

/// What `Fact::index` counts, for a person or a place.
enum class Aspect : std::uint8_t {
    built_in,
    trait,
    item,
    var,
    tag,
    role,
    part,
    life,
    pair,
    site,
    progress,
    heard,
    did,
    knows,
    near
};

/// The built-in names of a place, as `Fact::index` counts them.
enum class PlaceFact : std::uint8_t { indoors, open, taken, free, distance };

inline bool is_fact(Fact fact, PlaceFact which) {
    return static_cast<Source>(fact.source) == Source::place && static_cast<Aspect>(fact.aspect) == Aspect::built_in &&
           fact.index == static_cast<std::uint16_t>(which);
}

template <class... Sources> constexpr std::uint32_t sources(Sources... each) {
    return ((1U << static_cast<unsigned>(each)) | ...);
}

inline bool reads(const Expression& expression, Source source) { return (expression.reads & sources(source)) != 0; }

constexpr std::uint32_t environment_sources = sources(Source::calendar, Source::weather, Source::cycles);

/// Every name of a world whose needs, traits, climate, roles, families, items, variables and tags are known.
Vocabulary make_vocabulary(const Definitions& definitions, const std::vector<std::string>& activities,
                           std::vector<std::string> people, std::vector<std::string> places);

/// The names that speak of kinds of place, which are known only once the map has been read.
void add_kind_names(const Map& map, Vocabulary& vocabulary);
/// Whether anything that was compiled with it needs the tables of `Society`.
bool reads_society(const Vocabulary& vocabulary);

/// Whether anything that was compiled with it counts the people at a place by role.
bool counts_roles(const Vocabulary& vocabulary);

/// The first item that they carry in view.
std::optional<std::size_t> item_in_hand(const Definitions& definitions, const State& state, PersonId id);

/// By its hours and, if it needs any, its staff.
bool is_open(const Definitions& definitions, const State& state, PlaceId place);

/// The state as an expression sees it. Fill in only what the expression's use lets it read.
struct WorldFacts final : Facts {
    const Definitions* definitions;
    const State* state;
    std::uint64_t traits = 0;
    Exposure exposure = Exposure::outside;
    PersonId self;
    PersonId partner;
    PlaceId place;
    Length way = 0;                         ///< From `self` to `place`.
    bool at_tick = false;                   ///< It sees the world's variables as they were at the environment's tick.
    const Level* levels = nullptr;          ///< Stands in for needs that are not settled.
    const Stimulus* stimulus = nullptr;     ///< Stands in for the cause of their reaction.
    const Count* pockets = nullptr;         ///< Stands in for their goods.
    const Recollection* recalled = nullptr; ///< Stands in for one place.
    std::array<double, 3> this_cycle{};     ///< Progress, count and random.

    WorldFacts(const Definitions& of, const State& in) : definitions(&of), state(&in) {}
    /// For a person whose needs are settled.
    WorldFacts(const Definitions& of, const State& in, PersonId person)
        : definitions(&of), state(&in), traits(of.natures[of.cohorts[in.people[person].cohort].nature].traits),
          exposure(in.people[person].exposure), self(person), place(in.people[person].at.place) {}

    double read(Fact fact) const override;
    Count count(Holder holder, std::size_t item) const {
        return pockets == nullptr && recalled == nullptr ? state->goods.held[holder][item]
                                                         : supposed_count(holder, item);
    }
    const Recollection* memory_of(PlaceId of) const {
        return recalled != nullptr && recalled->place == of ? recalled : nullptr;
    }
    double progress_of(PlaceId of) const;

private:
    Count supposed_count(Holder holder, std::size_t item) const;
};

bool is_met(const Ambition& goal, const WorldFacts& facts);

} // namespace populace

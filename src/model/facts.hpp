#pragma once

#include "model/content.hpp"
#include "model/state.hpp"

namespace populace::inline model {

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

/// What sort of thing a name reads of a person or a place. Code that reasons about an expression without running it,
/// such as the warnings and the search for places, goes by this.
enum class Aspect : std::uint8_t {
    built_in, ///< For a place, `Fact::index` is a `PlaceFact`.
    trait,    ///< `Fact::index` is the trait's row; likewise for the next three.
    item,
    var,
    tag,
    role,      ///< How many people of a role are at the place.
    part,      ///< How many people have a part in the place's scene.
    household, ///< Who lives at the place.
    progress,  ///< How far the place has been built.
    life,      ///< A person's age, ties, news or memories.
    other,     ///< Nothing is known of it.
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

/// By its hours and, if it needs any, its staff.
bool is_open(const Content& content, const Map& map, const State& state, PlaceId place);

/// The state as an expression sees it. Fill in only what the expression's use lets it read.
struct WorldFacts final : Facts {
    const Content* content;
    const Map* map;
    const State* state;
    std::uint64_t traits = 0;
    Exposure exposure = Exposure::outside;
    PersonId self;
    PersonId partner;
    PlaceId place;
    Length way = 0;                ///< From `self` to `place`.
    bool at_tick = false;          ///< It sees the world's variables as they were at the environment's tick.
    const Level* levels = nullptr; ///< Stands in for needs that are not settled.
    const senses::Stimulus* stimulus = nullptr;      ///< Stands in for the cause of their reaction.
    const goods::Count* pockets = nullptr;           ///< Stands in for their goods.
    const society::Recollection* recalled = nullptr; ///< Stands in for one place.
    std::array<double, 3> this_cycle{};              ///< Progress, count and random.

    WorldFacts(const Content& of, const Map& on, const State& in) : content(&of), map(&on), state(&in) {}
    /// For a person whose needs are settled.
    WorldFacts(const Content& of, const Map& on, const State& in, PersonId person)
        : content(&of), map(&on), state(&in),
          traits(of.trait_sets[of.archetypes[in.people[person].archetype].trait_set].traits),
          exposure(in.people[person].exposure), self(person), place(in.people[person].at.place) {}

    double read(Fact fact) const override { return fact.reader(*this, fact); }
    /// The person or place that a name is about, such as the person's home for `home.items.bread`. It may be nobody.
    Holder subject_of(Fact fact) const;
    goods::Count count(Holder holder, std::size_t item) const {
        return pockets == nullptr && recalled == nullptr ? state->goods.held[holder][item]
                                                         : supposed_count(holder, item);
    }
    const society::Recollection* memory_of(PlaceId of) const {
        return recalled != nullptr && recalled->place == of ? recalled : nullptr;
    }
    double progress_of(PlaceId of) const;

private:
    goods::Count supposed_count(Holder holder, std::size_t item) const;
};

} // namespace populace::inline model

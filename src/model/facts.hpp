// How expressions see the world. Each name in an expression, such as `home.items.bread`, is a "fact" with a source
// (whose value it is, and when that changes) and an aspect (what sort of thing it reads). To evaluate an expression,
// code makes a `WorldFacts`, says which person, partner and place it is about, and passes it to `Expression::value`.

#pragma once

#include "model/content.hpp"
#include "model/state.hpp"

namespace populace::inline model {

/// Where the value of a name comes from. Keys of the world format differ in which of these they may read.
enum class Source : std::uint8_t {
    calendar,   ///< Changes at an environment tick.
    weather,    ///< Changes at an environment tick, after the calendar.
    cycles,     ///< Changes at an environment tick, after the weather.
    clock,      ///< Changes all the time, and nothing is told of it.
    this_cycle, ///< Can be read only within a cycle's own `value`.
    exposure,   ///< Whether the person is sheltered or walking. Changes when their stage does.
    traits,     ///< The person's traits, which never change.
    world_vars, ///< The world's variables. A change is announced at the end of its tick.
    self,       ///< The person's own data. It changes only during their update, or else the change wakes them.
    needs,
    place,
    home,
    work,
    partner,
    named,         ///< A person or place that the expression names.
    dropped_items, ///< Dropped items, as in `lying.ball`.
    stimulus,      ///< The stimulus that the person is reacting to.
    village,       ///< The place that the person's village is named after.
    site,          ///< A point that is being weighed for a new place.
};

/// What sort of thing a name reads of a person or a place. Code that reasons about an expression without running it,
/// such as the warnings and the search for places, goes by this.
enum class Aspect : std::uint8_t {
    built_in, ///< For a place, `Fact::index` is a `PlaceFact`.
    trait,    ///< For this and the next three, `Fact::index` is the row of the trait, item, variable or tag.
    item,
    var,
    tag,
    role,      ///< How many people of a role are at the place.
    part,      ///< How many people have a part in the place's scene.
    household, ///< Who lives at the place.
    progress,  ///< How far the place has been built.
    location,  ///< Where a place lies, which never changes.
    life,      ///< A person's age, ties, news or memories.
    other,     ///< Anything else. Code may assume nothing about such a name.
};

/// The built-in names of a place, as `Fact::index` counts them.
enum class PlaceFact : std::uint8_t { indoors, open, taken, free, distance };

/// Returns true if the fact is that built-in name of a place, such as `place.open`.
inline bool is_fact(Fact fact, PlaceFact which) {
    return static_cast<Source>(fact.source) == Source::place && static_cast<Aspect>(fact.aspect) == Aspect::built_in &&
           fact.index == static_cast<std::uint16_t>(which);
}

/// Returns a mask with a bit for each of the sources, as in `Expression::reads`.
template <class... Sources> constexpr std::uint32_t sources(Sources... each) {
    return ((1U << static_cast<unsigned>(each)) | ...);
}

inline bool reads(const Expression& expression, Source source) { return (expression.reads & sources(source)) != 0; }

constexpr std::uint32_t environment_sources = sources(Source::calendar, Source::weather, Source::cycles);

/// Returns true if the place is open at present: it has not been removed, it is within its hours, and it is staffed if
/// it needs to be.
bool is_open(const Content& content, const Map& map, const State& state, PlaceId place);

/// The state as an expression sees it. The caller need only fill in what the expression's key is allowed to read. The
/// pointers from `levels` on are optional. They stand in for parts of the true state, as when a chooser looks ahead.
struct WorldFacts final : Facts {
    struct Site {
        Point point;
        float distance = 0; ///< Metres from where the deed is done.
    };

    const Content* content;
    const Map* map;
    const State* state;
    std::uint64_t traits = 0; ///< One bit for each trait of `self`.
    Exposure exposure = Exposure::outside;
    PersonId self;
    PersonId partner;
    PlaceId place;
    Length way = 0;                                  ///< The length of the walk from `self` to `place`.
    bool at_tick = false;                            ///< Read the world's variables as of the last environment tick.
    GameTime as_of = GameTime::never();              ///< If not never, the time whose date is read instead of today's.
    const Level* levels = nullptr;                   ///< Stands in for the stored levels of the person's needs.
    const senses::Stimulus* stimulus = nullptr;      ///< Stands in for the stimulus that the person reacts to.
    const goods::Count* pockets = nullptr;           ///< Stands in for the person's goods.
    const society::Recollection* recalled = nullptr; ///< A memory that stands in for one place.
    std::array<double, 3> this_cycle{};              ///< `cycle.progress`, `cycle.count` and `cycle.random`.
    std::optional<Site> site;

    WorldFacts(const Content& of, const Map& on, const State& in) : content(&of), map(&on), state(&in) {}
    /// Makes the facts for a person, at the place where they are. Their stored needs must be up to date ("settled").
    WorldFacts(const Content& of, const Map& on, const State& in, PersonId person)
        : content(&of), map(&on), state(&in),
          traits(of.trait_sets[of.archetypes[in.people[person].archetype].trait_set].traits),
          exposure(in.people[person].exposure), self(person), place(in.people[person].at.place) {}

    double read(Fact fact) const override { return fact.reader(*this, fact); }
    /// Returns a time of the day that `world.weekday`, `self.birthday` and the like are about.
    GameTime date() const { return as_of == GameTime::never() ? state->now() : as_of; }
    /// Returns the person or place that a name is about, such as the person's home for `home.items.bread`. It may be
    /// nobody.
    Holder subject_of(Fact fact) const;
    /// Returns how many of an item the holder has, allowing for `pockets` and `recalled`.
    goods::Count count(Holder holder, std::size_t item) const {
        return pockets == nullptr && recalled == nullptr ? state->goods.held[holder][item]
                                                         : supposed_count(holder, item);
    }
    /// Returns `recalled` if it is a memory of that place, and otherwise null.
    const society::Recollection* memory_of(PlaceId of) const {
        return recalled != nullptr && recalled->place == of ? recalled : nullptr;
    }
    /// Returns how far the place has been built, from 0 to 1, allowing for `recalled`.
    double progress_of(PlaceId of) const;

private:
    goods::Count supposed_count(Holder holder, std::size_t item) const;
};

} // namespace populace::inline model

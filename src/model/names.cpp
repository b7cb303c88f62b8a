// Defines the names that expressions can read in every world: those of the calendar and the weather (`world.hour`), of
// people (`self.at_home`, `needs.food`) and of places (`place.open`). Each feature adds its own through
// `Module::add_names`. The first half of the file is the readers, which return a name's value during play. The second
// half runs at load, and enters each name in the vocabulary with its reader and an index to pass to that reader.

#include "model/names.hpp"

#include "core/text.hpp"
#include "features/goods/queries.hpp"
#include "model/census.hpp"
#include "model/module.hpp"

namespace populace::inline model {
namespace {

enum class CalendarFact : std::uint8_t {
    day_number,
    weekday,
    season,
    day_of_season,
    year,
    phase,
    light,
    sun_angle,
    temperature,
    moon
};

enum class PersonFact : std::uint8_t { role, family, at_home, at_work, last, alive, activity };

double calendar_fact(const WorldFacts& facts, std::size_t fact) {
    const Content& content = *facts.content;
    const Environment& now = facts.state->environment;
    const std::int64_t days = facts.date().count / day;
    const bool is_today = facts.as_of == GameTime::never();
    const auto then = [&] { return date_of(content.climate, facts.as_of.count); };
    switch (static_cast<CalendarFact>(fact)) {
    case CalendarFact::day_number: return static_cast<double>(days + 1);
    case CalendarFact::weekday: return static_cast<double>(days % (content.climate.week() / day));
    case CalendarFact::season: return is_today ? now.season : static_cast<double>(then().season);
    case CalendarFact::day_of_season: return is_today ? now.day_of_season : static_cast<double>(then().days + 1);
    case CalendarFact::year: return is_today ? now.year : static_cast<double>(then().years + 1);
    case CalendarFact::phase: return static_cast<double>(now.phase);
    case CalendarFact::light: return now.light;
    case CalendarFact::sun_angle: return now.sun_angle;
    case CalendarFact::temperature: return now.temperature;
    default: return now.moon_phase;
    }
}

double person_fact(const WorldFacts& facts, Holder subject, std::size_t fact) {
    const Content& content = *facts.content;
    const PersonId id = subject.person;
    const Person& person = facts.state->people[id];
    const Archetype& archetype = content.archetypes[person.archetype];
    const bool standing = !person.flags.has(PersonFlag::walking) && person.at.place && !is_away(*facts.state, id);
    switch (static_cast<PersonFact>(fact)) {
    case PersonFact::role: return archetype.role.index;
    // Someone without a family gets a negative number of their own, which equals nobody else's.
    case PersonFact::family: return archetype.family ? static_cast<double>(*archetype.family) : -1.0 - id.index;
    case PersonFact::at_home: return truth(standing && person.at.place == person.home);
    case PersonFact::at_work: return truth(standing && person.at.place == person.work);
    case PersonFact::alive: return truth(!person.flags.has(PersonFlag::dead) || is_away(*facts.state, id));
    case PersonFact::last: return person.last.index;
    default: return person.top.activity ? content.activities[person.top.activity].base.index : ActivityId::none;
    }
}

double place_fact(const WorldFacts& facts, Holder subject, std::size_t fact) {
    const PlaceId place = subject.place;
    const Admission& admission = facts.map->admissions[place];
    const Occupancy& occupancy = facts.state->occupancy[place];
    switch (static_cast<PlaceFact>(fact)) {
    case PlaceFact::indoors: return truth(admission.shelters);
    case PlaceFact::open: return truth(is_open(*facts.content, *facts.map, *facts.state, place));
    case PlaceFact::taken: return occupancy.taken;
    case PlaceFact::free: return std::min(admission.slots - occupancy.taken, admission.visitors - occupancy.visitors);
    default: return place == facts.place ? metres(facts.way) : 0;
    }
}

double hour_of_day(const WorldFacts& facts, std::size_t /*index*/) {
    return static_cast<double>(facts.state->now().count % day) / hour;
}

double weather_now(const WorldFacts& facts, std::size_t /*index*/) { return facts.state->environment.weather; }

double cycle_value(const WorldFacts& facts, std::size_t cycle) { return facts.state->environment.cycles[cycle]; }

/// Reads `cycle.progress`, `cycle.count` or `cycle.random`, for the cycle whose value is being worked out.
double own_cycle_fact(const WorldFacts& facts, std::size_t fact) { return facts.this_cycle[fact]; }

double has_exposure(const WorldFacts& facts, std::size_t exposure) {
    return truth(facts.exposure == static_cast<Exposure>(exposure));
}

double need_level(const WorldFacts& facts, std::size_t need) {
    return level_value(facts.levels != nullptr ? facts.levels[need] : facts.state->needs[facts.self][need]);
}

/// Reads `traits.NAME` from the facts' own mask, so that it also works for a trait set without a person.
double has_own_trait(const WorldFacts& facts, std::size_t trait) { return truth((facts.traits & bit(trait)) != 0); }

double has_trait(const WorldFacts& facts, Holder subject, std::size_t trait) {
    const Archetype& archetype = facts.content->archetypes[facts.state->people[subject.person].archetype];
    return truth((facts.content->trait_sets[archetype.trait_set].traits & bit(trait)) != 0);
}

double has_tag(const WorldFacts& facts, Holder subject, std::size_t tag) {
    return truth(
        std::ranges::binary_search(goods::belongings_of(*facts.content, *facts.map, *facts.state, subject).tags, tag));
}

double people_of_role(const WorldFacts& facts, Holder subject, std::size_t role) {
    return facts.state->roles_at[subject.place][role];
}

Meaning built_in(FactReader reader, auto index, Type type, Vocabulary::Words words = {}) {
    return {reader, type, Aspect::built_in, static_cast<std::size_t>(index), std::move(words)};
}

void add_world_names(const Climate& climate, Vocabulary& vocabulary) {
    const auto calendar = [&](const char* name, CalendarFact fact, const Vocabulary::Words& words = {}) {
        add_name(vocabulary, name, Source::calendar,
                 built_in(read_fact<calendar_fact>, fact, words ? Type::word : Type::number, words));
    };
    calendar("world.day", CalendarFact::day_number);
    calendar("world.weekday", CalendarFact::weekday, words_of(climate.weekdays));
    calendar("world.season", CalendarFact::season, words_of(names_of(climate.seasons)));
    calendar("world.day_of_season", CalendarFact::day_of_season);
    calendar("world.year", CalendarFact::year);
    calendar("world.phase", CalendarFact::phase, words_of({phase_names.begin(), phase_names.end()}));
    calendar("world.light", CalendarFact::light);
    calendar("world.sun_angle", CalendarFact::sun_angle);
    calendar("world.temperature", CalendarFact::temperature);
    calendar("world.moon", CalendarFact::moon, words_of(climate.moon_phases));
    add_name(vocabulary, "world.hour", Source::clock, {read_fact<hour_of_day>});
    add_name(vocabulary, "world.weather", Source::weather,
             built_in(read_fact<weather_now>, 0, Type::word, words_of(names_of(climate.weathers))));
    for (std::size_t i = 0; const char* name : {"cycle.progress", "cycle.count", "cycle.random"}) {
        add_name(vocabulary, name, Source::this_cycle, built_in(read_fact<own_cycle_fact>, i++, Type::number));
    }
    for (std::size_t i = 0; i < climate.cycles.size(); ++i) {
        add_name(vocabulary, "cycles." + climate.cycles[i].name, Source::cycles,
                 built_in(read_fact<cycle_value>, i, Type::number));
    }
}

void add_person_names(const Content& content, const Vocabulary::Words& activities, Vocabulary& vocabulary) {
    const auto person = [&](const char* name, PersonFact fact, const Vocabulary::Words& words = {}) {
        add_name(vocabulary, person_scopes, name,
                 built_in(read_fact_of<person_fact>, fact, words ? Type::word : Type::condition, words));
    };
    person("role", PersonFact::role, words_of(content.roles));
    person("family", PersonFact::family, words_of(content.families));
    person("at_home", PersonFact::at_home);
    person("at_work", PersonFact::at_work);
    person("alive", PersonFact::alive);
    person("activity", PersonFact::activity, activities);
    add_name(vocabulary, "self.last", Source::self,
             built_in(read_fact_of<person_fact>, PersonFact::last, Type::word, activities));
    for (const auto& [name, exposure] :
         {std::pair{"self.sheltered", Exposure::sheltered}, {"self.walking", Exposure::walking}}) {
        add_name(vocabulary, name, Source::exposure, built_in(read_fact<has_exposure>, exposure, Type::condition));
    }
    for (std::size_t i = 0; i < content.needs.size(); ++i) {
        add_name(vocabulary, "needs." + content.needs[i].name, Source::needs,
                 built_in(read_fact<need_level>, i, Type::number));
    }
    for (std::size_t i = 0; i < content.traits.size(); ++i) {
        const std::string name = "traits." + content.traits[i].name;
        add_name(vocabulary, name, Source::traits, {read_fact<has_own_trait>, Type::condition, Aspect::trait, i});
        add_name(vocabulary, "partner." + name, Source::partner,
                 {read_fact_of<has_trait>, Type::condition, Aspect::trait, i});
    }
    for (std::size_t i = 0; i < content.tags.size(); ++i) {
        const Meaning tag{read_fact_of<has_tag>, Type::condition, Aspect::tag, i};
        add_name(vocabulary, "tags." + content.tags[i], Source::self, tag);
        add_name(vocabulary, person_scopes, "tags." + content.tags[i], tag);
    }
}

void add_place_names(const Content& content, Vocabulary& vocabulary) {
    const auto place = [&](const char* name, PlaceFact fact, Type type) {
        add_name(vocabulary, name, Source::place, built_in(read_fact_of<place_fact>, fact, type));
    };
    place("place.indoors", PlaceFact::indoors, Type::condition);
    place("place.open", PlaceFact::open, Type::condition);
    place("place.taken", PlaceFact::taken, Type::number);
    place("place.free", PlaceFact::free, Type::number);
    place("place.distance", PlaceFact::distance, Type::number);
    for (std::size_t i = 0; i < content.roles.size(); ++i) {
        add_name(vocabulary, "place.roles." + content.roles[i], Source::place,
                 {read_fact_of<people_of_role>, Type::number, Aspect::role, i});
    }
    for (std::size_t i = 0; i < content.tags.size(); ++i) {
        add_name(vocabulary, place_scopes, "tags." + content.tags[i],
                 {read_fact_of<has_tag>, Type::condition, Aspect::tag, i});
    }
}

} // namespace

void add_name(Vocabulary& vocabulary, std::string name, Source source, Meaning meaning) {
    const Fact fact{static_cast<std::uint8_t>(source), static_cast<std::uint8_t>(meaning.aspect),
                    static_cast<std::uint16_t>(meaning.index), 0, meaning.reader};
    vocabulary.names[std::move(name)] = {fact, meaning.type, std::move(meaning.words)};
}

void add_name(Vocabulary& vocabulary, std::span<const Scope> scopes, std::string_view name, const Meaning& meaning) {
    for (const Scope& scope : scopes) {
        add_name(vocabulary, cat(scope.prefix, name), scope.source, meaning);
    }
}

bool reads_alive(const Expression& expression) {
    return std::ranges::any_of(expression.steps, [](const Expression::Step& step) {
        return step.op == Op::read && step.fact.source == static_cast<std::uint8_t>(Source::self) &&
               step.fact.aspect == static_cast<std::uint8_t>(Aspect::built_in) &&
               step.fact.index == static_cast<std::uint16_t>(PersonFact::alive);
    });
}

Vocabulary::Words words_of(std::vector<std::string> list) {
    return std::make_shared<const std::vector<std::string>>(std::move(list));
}

Vocabulary make_vocabulary(const Content& content, const std::vector<std::string>& activities,
                           std::vector<std::string> people, std::vector<std::string> places) {
    Vocabulary vocabulary;
    vocabulary.subjects.push_back({"people.", "partner", std::move(people), static_cast<std::uint8_t>(Source::named)});
    vocabulary.subjects.push_back({"places.", "place", std::move(places), static_cast<std::uint8_t>(Source::named)});
    add_world_names(content.climate, vocabulary);
    add_person_names(content, words_of(activities), vocabulary);
    add_place_names(content, vocabulary);
    call_modules(content.modules, &Module::add_names, content, vocabulary);
    return vocabulary;
}

} // namespace populace::inline model

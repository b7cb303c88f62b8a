#include "state/facts.hpp"

#include "core/text.hpp"
#include "state/society_facts.hpp"

namespace populace {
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
enum class PersonFact : std::uint8_t {
    role,
    family,
    at_home,
    at_work,
    in_company,
    last,
    alive,
    activity,
    holding,
    in_group
};
enum class StimulusFact : std::uint8_t { kind, item, distance, repeats };

double calendar_fact(const Definitions& definitions, const State& state, CalendarFact fact) {
    const Environment& now = state.environment;
    const std::int64_t days = state.now().count / day;
    switch (fact) {
    case CalendarFact::day_number: return static_cast<double>(days + 1);
    case CalendarFact::weekday: return static_cast<double>(days % (definitions.climate.week() / day));
    case CalendarFact::season: return now.season;
    case CalendarFact::day_of_season: return now.day_of_season;
    case CalendarFact::year: return now.year;
    case CalendarFact::phase: return static_cast<double>(now.phase);
    case CalendarFact::light: return now.light;
    case CalendarFact::sun_angle: return now.sun_angle;
    case CalendarFact::temperature: return now.temperature;
    default: return now.moon_phase;
    }
}

double person_fact(const Definitions& definitions, const State& state, PersonId id, PersonFact fact) {
    const Person& person = state.people[id];
    const Cohort& cohort = definitions.cohorts[person.cohort];
    const bool standing = !person.flags.has(PersonFlag::walking) && person.at.place;
    switch (fact) {
    case PersonFact::role: return cohort.role.index;
    // Someone without a family shares it with nobody.
    case PersonFact::family: return cohort.family ? static_cast<double>(*cohort.family) : -1.0 - id.index;
    case PersonFact::at_home: return truth(standing && person.at.place == person.home);
    case PersonFact::at_work: return truth(standing && person.at.place == person.work);
    case PersonFact::in_company: return truth(person.flags.has(PersonFlag::in_scene));
    case PersonFact::alive: return truth(!person.flags.has(PersonFlag::dead));
    case PersonFact::holding: return truth(item_in_hand(definitions, state, id).has_value());
    case PersonFact::in_group: return truth(person.flags.has(PersonFlag::grouped));
    case PersonFact::last: return person.last.index;
    default: return person.top.activity ? definitions.activities[person.top.activity].base.index : ActivityId::none;
    }
}

double place_fact(const WorldFacts& facts, PlaceId place, PlaceFact fact) {
    const Admission& admission = facts.definitions->map.admissions[place];
    const Occupancy& occupancy = facts.state->occupancy[place];
    switch (fact) {
    case PlaceFact::indoors: return truth(admission.shelters);
    case PlaceFact::open: return truth(is_open(*facts.definitions, *facts.state, place));
    case PlaceFact::taken: return occupancy.taken;
    case PlaceFact::free: return std::min(admission.slots - occupancy.taken, admission.visitors - occupancy.visitors);
    default: return place == facts.place ? metres(facts.way) : 0;
    }
}

double cast_as(const Definitions& definitions, const Scenes& scenes, PlaceId place, std::size_t column) {
    const SceneId row = scenes.gatherings[place].staged;
    if (!row) {
        return 0;
    }
    const Play& play = scenes.plays[scenes.rows[row].play];
    return static_cast<double>(
        std::ranges::count_if(std::span(play.actors).first(scenes.rows[row].size), [&](const Actor& actor) {
            return definitions.scripts[play.script].parts[actor.part].column == column;
        }));
}

double stimulus_fact(const WorldFacts& facts, StimulusFact fact) {
    const Notice* notice = row_of(facts.state->stimuli.notices, facts.self);
    if (notice == nullptr) {
        return 0;
    }
    const Stimulus& stimulus = facts.stimulus != nullptr ? *facts.stimulus : notice->cause;
    switch (fact) {
    case StimulusFact::kind: return stimulus.kind;
    case StimulusFact::item: return stimulus.item;
    case StimulusFact::repeats: return facts.state->stimuli.repeats(*notice, stimulus.kind, facts.state->clock.play);
    default: return facts.stimulus != nullptr ? metres(facts.way) : norm(stimulus.point - notice->origin_point);
    }
}

/// Of nobody, everything reads as 0.
double holder_fact(const WorldFacts& facts, Holder holder, Fact fact) {
    if (!holder) {
        return 0;
    }
    const Definitions& definitions = *facts.definitions;
    const State& state = *facts.state;
    const auto cohort = [&]() -> const Cohort& { return definitions.cohorts[state.people[holder.person].cohort]; };
    switch (static_cast<Aspect>(fact.aspect)) {
    case Aspect::built_in:
        return holder.person ? person_fact(definitions, state, holder.person, static_cast<PersonFact>(fact.index))
                             : place_fact(facts, holder.place, static_cast<PlaceFact>(fact.index));
    case Aspect::trait: return truth((definitions.natures[cohort().nature].traits & bit(fact.index)) != 0);
    case Aspect::item: return facts.count(holder, fact.index);
    case Aspect::role: return state.roles_at[holder.place][fact.index];
    case Aspect::part: return cast_as(definitions, state.scenes, holder.place, fact.index);
    case Aspect::var: return state.vars.own[holder][fact.index];
    case Aspect::tag: {
        const Belongings& own =
            holder.person ? cohort().belongings : definitions.map.fitting_of(holder.place).belongings;
        return truth(std::ranges::binary_search(own.tags, fact.index));
    }
    default: return society_fact(facts, holder, fact);
    }
}

Holder subject_of(const WorldFacts& facts, Fact fact) {
    const auto source = static_cast<Source>(fact.source);
    if (fact.subject != 0 && source == Source::place) {
        return {{}, PlaceId(fact.subject - 1)};
    }
    if (fact.subject != 0) {
        const Cohort& cohort = facts.definitions->cohorts[CohortId(fact.subject - 1)];
        return {cohort.count > 0 ? PersonId(cohort.first) : PersonId{}};
    }
    switch (source) {
    case Source::self: return {facts.self};
    case Source::partner: return {facts.partner};
    case Source::home: return {{}, facts.state->people[facts.self].home};
    case Source::work: return {{}, facts.state->people[facts.self].work};
    default: return {{}, facts.place};
    }
}

/// What people and places hold, under each scope that can have it.
void add_belongings(const Definitions& definitions, Vocabulary& vocabulary) {
    struct Scope {
        const char* prefix;
        Source source;
        Owner owner;
    };
    const auto add = [&](std::string name, Source source, Aspect aspect, std::size_t index, Type type,
                         const Vocabulary::Words& words = {}) {
        const Fact fact{static_cast<std::uint8_t>(source), static_cast<std::uint8_t>(aspect),
                        static_cast<std::uint16_t>(index)};
        vocabulary.names[std::move(name)] = {fact, type, words};
    };
    for (const auto& [prefix, source, owner] : {Scope{"", Source::self, Owner::person},
                                                {"self.", Source::self, Owner::person},
                                                {"partner.", Source::partner, Owner::person},
                                                {"place.", Source::place, Owner::place},
                                                {"home.", Source::home, Owner::place},
                                                {"work.", Source::work, Owner::place}}) {
        for (std::size_t i = 0; i < definitions.items.size(); ++i) {
            add(cat(prefix, "items.", definitions.items[i].name), source, Aspect::item, i, Type::number);
        }
        for (std::size_t i = 0; i < definitions.tags.size(); ++i) {
            add(cat(prefix, "tags.", definitions.tags[i]), source, Aspect::tag, i, Type::condition);
        }
        for (const Var& var : definitions.vars) {
            if (var.owner == owner && !var.built_in) {
                add(cat(prefix, "vars.", var.name), source, Aspect::var, var.column, var.type, var.words);
            }
        }
    }
    for (const Var& var : definitions.vars) {
        if (var.owner != Owner::person && !var.built_in) {
            add("vars." + var.name, var.owner == Owner::world ? Source::world_vars : Source::place, Aspect::var,
                var.column, var.type, var.words);
        }
    }
    for (std::size_t i = 0; i < definitions.roles.size(); ++i) {
        add("place.roles." + definitions.roles[i], Source::place, Aspect::role, i, Type::number);
    }
    for (std::size_t i = 0; i < definitions.parts.size(); ++i) {
        add("place.parts." + definitions.parts[i], Source::place, Aspect::part, i, Type::number);
    }
    for (std::size_t i = 0; i < definitions.items.size(); ++i) {
        add("lying." + definitions.items[i].name, Source::ground, Aspect::built_in, i, Type::number);
    }
    for (std::size_t i = 0; i < definitions.traits.size(); ++i) {
        add("traits." + definitions.traits[i].name, Source::traits, Aspect::trait, i, Type::condition);
        add("partner.traits." + definitions.traits[i].name, Source::partner, Aspect::trait, i, Type::condition);
    }
}

} // namespace

bool counts_roles(const Vocabulary& vocabulary) {
    return (vocabulary.aspects_read & bit(static_cast<std::size_t>(Aspect::role))) != 0;
}

bool reads_society(const Vocabulary& vocabulary) {
    return vocabulary.aspects_read >= bit(static_cast<std::size_t>(Aspect::life));
}

bool is_met(const Ambition& goal, const WorldFacts& facts) {
    const auto has = [&facts](const auto& entry) { return facts.count({facts.self}, entry.first) >= entry.second; };
    return std::ranges::all_of(goal.has, has) && goal.reached.holds(facts);
}

std::optional<std::size_t> item_in_hand(const Definitions& definitions, const State& state, PersonId id) {
    for (std::size_t item = 0; definitions.has_hands && item < definitions.items.size(); ++item) {
        if (definitions.items[item].in_hand && state.goods.held[{id}][item] > 0) {
            return item;
        }
    }
    return std::nullopt;
}

bool is_open(const Definitions& definitions, const State& state, PlaceId place) {
    const Admission& admission = definitions.map.admissions[place];
    return !admission.gone && definitions.schedules[admission.hours].at(state.now()).open &&
           (!admission.staffed || state.posts.staff[place] > 0);
}

Vocabulary make_vocabulary(const Definitions& definitions, const std::vector<std::string>& activities,
                           std::vector<std::string> people, std::vector<std::string> places) {
    Vocabulary vocabulary;
    vocabulary.subjects.push_back({"people.", "partner", std::move(people), static_cast<std::uint8_t>(Source::named)});
    vocabulary.subjects.push_back({"places.", "place", std::move(places), static_cast<std::uint8_t>(Source::named)});
    const auto add = [&](std::string name, Source source, auto index, Type type, Vocabulary::Words words = {}) {
        const Fact fact{static_cast<std::uint8_t>(source), 0, static_cast<std::uint16_t>(index)};
        vocabulary.names[std::move(name)] = {fact, type, std::move(words)};
    };
    const auto words = [](std::vector<std::string> list) {
        return std::make_shared<const std::vector<std::string>>(std::move(list));
    };
    const Climate& climate = definitions.climate;

    add("world.hour", Source::clock, 0, Type::number);
    add("world.day", Source::calendar, CalendarFact::day_number, Type::number);
    add("world.weekday", Source::calendar, CalendarFact::weekday, Type::word, words(climate.weekdays));
    add("world.season", Source::calendar, CalendarFact::season, Type::word, words(names_of(climate.seasons)));
    add("world.day_of_season", Source::calendar, CalendarFact::day_of_season, Type::number);
    add("world.year", Source::calendar, CalendarFact::year, Type::number);
    add("world.phase", Source::calendar, CalendarFact::phase, Type::word,
        words({phase_names.begin(), phase_names.end()}));
    add("world.light", Source::calendar, CalendarFact::light, Type::number);
    add("world.sun_angle", Source::calendar, CalendarFact::sun_angle, Type::number);
    add("world.temperature", Source::calendar, CalendarFact::temperature, Type::number);
    add("world.moon", Source::calendar, CalendarFact::moon, Type::word, words(climate.moon_phases));
    add("world.weather", Source::weather, 0, Type::word, words(names_of(climate.weathers)));

    add("cycle.progress", Source::this_cycle, 0, Type::number);
    add("cycle.count", Source::this_cycle, 1, Type::number);
    add("cycle.random", Source::this_cycle, 2, Type::number);

    add("self.sheltered", Source::exposure, Exposure::sheltered, Type::condition);
    add("self.walking", Source::exposure, Exposure::walking, Type::condition);
    const auto roles = words(definitions.roles);
    const auto families = words(definitions.families);
    const auto activity_words = words(activities);
    for (const auto& [scope, source] : {std::pair{"self.", Source::self}, {"partner.", Source::partner}}) {
        add(cat(scope, "role"), source, PersonFact::role, Type::word, roles);
        add(cat(scope, "family"), source, PersonFact::family, Type::word, families);
        add(cat(scope, "at_home"), source, PersonFact::at_home, Type::condition);
        add(cat(scope, "at_work"), source, PersonFact::at_work, Type::condition);
        add(cat(scope, "in_company"), source, PersonFact::in_company, Type::condition);
        add(cat(scope, "in_group"), source, PersonFact::in_group, Type::condition);
        add(cat(scope, "holding"), source, PersonFact::holding, Type::condition);
        add(cat(scope, "alive"), source, PersonFact::alive, Type::condition);
        add(cat(scope, "activity"), source, PersonFact::activity, Type::word, activity_words);
    }
    add("self.last", Source::self, PersonFact::last, Type::word, activity_words);

    add("stimulus.kind", Source::stimulus, StimulusFact::kind, Type::word, words(names_of(definitions.stimuli)));
    add("stimulus.item", Source::stimulus, StimulusFact::item, Type::word, words(names_of(definitions.items)));
    add("stimulus.distance", Source::stimulus, StimulusFact::distance, Type::number);
    add("stimulus.repeats", Source::stimulus, StimulusFact::repeats, Type::number);

    add("place.indoors", Source::place, PlaceFact::indoors, Type::condition);
    add("place.open", Source::place, PlaceFact::open, Type::condition);
    add("place.taken", Source::place, PlaceFact::taken, Type::number);
    add("place.free", Source::place, PlaceFact::free, Type::number);
    add("place.distance", Source::place, PlaceFact::distance, Type::number);

    for (std::size_t i = 0; i < climate.cycles.size(); ++i) {
        add("cycles." + climate.cycles[i].name, Source::cycles, i, Type::number);
    }
    for (std::size_t i = 0; i < definitions.needs.size(); ++i) {
        add("needs." + definitions.needs[i].name, Source::needs, i, Type::number);
    }
    add_belongings(definitions, vocabulary);
    add_society_names(definitions, vocabulary);
    return vocabulary;
}

double WorldFacts::read(Fact fact) const {
    switch (static_cast<Source>(fact.source)) {
    case Source::calendar: return calendar_fact(*definitions, *state, static_cast<CalendarFact>(fact.index));
    case Source::weather: return state->environment.weather;
    case Source::cycles: return state->environment.cycles[fact.index];
    case Source::clock: return static_cast<double>(state->now().count % day) / hour;
    case Source::this_cycle: return this_cycle[fact.index];
    case Source::exposure: return truth(exposure == static_cast<Exposure>(fact.index));
    case Source::traits: return truth((traits & bit(fact.index)) != 0);
    case Source::world_vars: return (at_tick ? state->environment.vars : state->vars.world)[fact.index];
    case Source::needs: return level_value(levels != nullptr ? levels[fact.index] : state->needs[self][fact.index]);
    case Source::ground: return static_cast<double>(state->things.index.lying[fact.index]);
    case Source::stimulus: return stimulus_fact(*this, static_cast<StimulusFact>(fact.index));
    default: return holder_fact(*this, subject_of(*this, fact), fact);
    }
}

} // namespace populace

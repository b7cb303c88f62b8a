#include "state/society_facts.hpp"

#include "core/random.hpp"
#include "core/text.hpp"
#include "state/kinship.hpp"

namespace populace {
namespace {

enum class LifeFact : std::uint8_t {
    age,
    female,
    married,
    children,
    generation,
    has_home,
    householder,
    friends,
    enemies,
    richer
};
enum class PairFact : std::uint8_t { opinion, regard, likeness, known, spouse, kin, child, in_circle, same_origin };
enum class SiteFact : std::uint8_t { residents, householders, beds, unseen, luck };

double count_ties(const State& state, PersonId id, const auto& counts) {
    return static_cast<double>(std::ranges::count_if(
        state.society.ties[id], [&](const Tie& tie) { return living(state, tie.who) && counts(tie); }));
}

double richer_than(const Definitions& definitions, const State& state, PersonId id) {
    const auto money = [&](PersonId of) { return definitions.money ? state.goods.held[{of}][*definitions.money] : 0; };
    return count_ties(state, id, [&](const Tie& tie) { return money(tie.who.row) > money(id); });
}

double life_fact(const Definitions& definitions, const State& state, PersonId id, LifeFact fact) {
    const Life& life = state.society.lives[id];
    switch (fact) {
    case LifeFact::age:
        return static_cast<double>(state.now().count - life.born) / static_cast<double>(definitions.climate.year());
    case LifeFact::female: return life.female;
    case LifeFact::married: return living(state, life.spouse) ? 1 : 0;
    case LifeFact::children: return life.children;
    case LifeFact::generation: return life.generation;
    case LifeFact::has_home: return state.people[id].home ? 1 : 0;
    case LifeFact::householder: return state.people[id].home ? life.householder : 0;
    case LifeFact::friends: return count_ties(state, id, [](const Tie& tie) { return tie.opinion >= friendship; });
    case LifeFact::enemies: return count_ties(state, id, [](const Tie& tie) { return tie.opinion <= -friendship; });
    default: return richer_than(definitions, state, id);
    }
}

double opinion_of(const State& state, PersonId id, PersonId other) {
    const Tie* tie = tie_to(state, id, other);
    return tie == nullptr ? 0 : tie->opinion;
}

bool is_so(const State& state, PersonId id, PersonId other, PairFact fact) {
    const Life& life = state.society.lives[id];
    switch (fact) {
    case PairFact::known: return tie_to(state, id, other) != nullptr;
    case PairFact::spouse: return life.spouse.is(known_as(state, other));
    case PairFact::kin: return are_kin(state, id, other);
    case PairFact::child: return is_parent(state, id, other);
    case PairFact::same_origin: return life.origin == state.society.lives[other].origin;
    default:
        const Tie* tie = tie_to(state, id, other);
        return tie != nullptr && tie->circle == life.circle && life.circle != Life::no_circle;
    }
}

double pair_fact(const WorldFacts& facts, PersonId other, PairFact fact) {
    switch (fact) {
    case PairFact::opinion: return opinion_of(*facts.state, facts.self, other);
    case PairFact::regard: return opinion_of(*facts.state, other, facts.self);
    case PairFact::likeness: return likeness(*facts.definitions, *facts.state, facts.self, other);
    default: return is_so(*facts.state, facts.self, other, fact) ? 1 : 0;
    }
}

double site_fact(const WorldFacts& facts, PlaceId place, SiteFact fact) {
    const State& state = *facts.state;
    const Recollection* memory = facts.memory_of(place);
    switch (fact) {
    case SiteFact::residents: return state.society.households[place].residents;
    case SiteFact::householders:
        return memory != nullptr ? memory->householders : state.society.households[place].householders;
    case SiteFact::beds: return spare_beds(*facts.definitions, state, place);
    case SiteFact::unseen: return memory != nullptr ? static_cast<double>(state.now() - memory->seen) / hour : 0;
    default:
        const std::uint64_t draws = facts.self ? state.people[facts.self].draws : state.now().count;
        return Random(facts.definitions->seed, Purpose::luck, (std::uint64_t{facts.self.index} << 32U) | place.index,
                      draws)
            .unit();
    }
}

double news_of(const WorldFacts& facts, PersonId id, std::size_t kind, PersonId culprit) {
    const State& state = *facts.state;
    return static_cast<double>(std::ranges::count_if(state.society.news[id], [&](const News& news) {
        return news.kind == kind && (!culprit || news.culprit.row == culprit) &&
               is_fresh(*facts.definitions, state, news);
    }));
}

double known_places(const Definitions& definitions, const State& state, PersonId id, KindId kind) {
    if (!definitions.cohorts[state.people[id].cohort].character.explores) {
        return static_cast<double>(std::ranges::count_if(definitions.map.kinds[kind].places, [&](PlaceId place) {
            return !definitions.map.admissions[place].gone && progress_at(definitions, state, place) >= 1;
        }));
    }
    return static_cast<double>(
        std::ranges::count(shelf_of(definitions, state, id, kind), std::uint8_t{100}, &Recollection::built));
}

/// Those that stand and, if they are a source of anything, still hold something.
double places_near(const Definitions& definitions, const State& state, PlaceId place, KindId kind) {
    const Map& map = definitions.map;
    const Point middle = map.places[place].position;
    double count = 0;
    map.each_landmark(middle, middle, map.near, [&](const Landmark& other) {
        if (other.kind == kind && other.place != place && progress_at(definitions, state, other.place) >= 1) {
            const std::span<const Count> held = state.goods.held.places[other.place];
            const bool spent =
                !map.fitting_of(other.place).belongings.room.empty() && std::ranges::count(held, 0) == std::ssize(held);
            count += spent ? 0 : 1;
        }
    });
    return count;
}

Vocabulary::Name name_for(Source source, Aspect aspect, auto index, Type type) {
    return {{static_cast<std::uint8_t>(source), static_cast<std::uint8_t>(aspect), static_cast<std::uint16_t>(index)},
            type};
}

void add_life_names(Vocabulary& vocabulary) {
    using enum Type;
    constexpr std::array<std::pair<const char*, Type>, 10> lives{{{"age", number},
                                                                  {"female", condition},
                                                                  {"married", condition},
                                                                  {"children", number},
                                                                  {"generation", number},
                                                                  {"has_home", condition},
                                                                  {"householder", condition},
                                                                  {"friends", number},
                                                                  {"enemies", number},
                                                                  {"richer", number}}};
    for (std::size_t i = 0; const auto& [name, type] : lives) {
        vocabulary.names[cat("self.", name)] = name_for(Source::self, Aspect::life, i, type);
        vocabulary.names[cat("partner.", name)] = name_for(Source::partner, Aspect::life, i++, type);
    }
    for (std::size_t i = 0; const char* name : {"opinion", "regard", "likeness", "known", "spouse", "kin", "child",
                                                "in_circle", "same_origin"}) {
        const Type type = static_cast<PairFact>(i) < PairFact::known ? number : condition;
        vocabulary.names[cat("partner.", name)] = name_for(Source::partner, Aspect::pair, i++, type);
    }
}

} // namespace

void add_society_names(const Definitions& definitions, Vocabulary& vocabulary) {
    add_life_names(vocabulary);
    for (const auto& [scope, source] :
         {std::pair{"place.", Source::place}, {"home.", Source::home}, {"work.", Source::work}}) {
        for (std::size_t i = 0; const char* name : {"residents", "householders", "beds", "unseen", "luck"}) {
            vocabulary.names[cat(scope, name)] = name_for(source, Aspect::site, i++, Type::number);
        }
        vocabulary.names[cat(scope, "built")] = name_for(source, Aspect::progress, 0, Type::number);
    }
    for (std::size_t i = 0; i < definitions.stimuli.size(); ++i) {
        const std::string& name = definitions.stimuli[i].name;
        vocabulary.names["self.heard." + name] = name_for(Source::self, Aspect::heard, i, Type::number);
        vocabulary.names["partner.did." + name] = name_for(Source::partner, Aspect::did, i, Type::condition);
    }
    for (const Var& var : definitions.vars) {
        if (var.built_in && var.owner == Owner::person) {
            for (const auto& [scope, source] :
                 {std::pair{"", Source::self}, {"self.", Source::self}, {"partner.", Source::partner}}) {
                (vocabulary.names[scope + var.name] = name_for(source, Aspect::var, var.column, var.type)).words =
                    var.words;
            }
        }
    }
}

void add_kind_names(const Map& map, Vocabulary& vocabulary) {
    for (const KindId kind : map.kinds.ids()) {
        const std::string& name = map.kinds[kind].name;
        vocabulary.names["self.knows." + name] = name_for(Source::self, Aspect::knows, kind.index, Type::number);
        vocabulary.names["place.near." + name] = name_for(Source::place, Aspect::near, kind.index, Type::number);
    }
}

double society_fact(const WorldFacts& facts, Holder holder, Fact fact) {
    const Definitions& definitions = *facts.definitions;
    const State& state = *facts.state;
    switch (static_cast<Aspect>(fact.aspect)) {
    case Aspect::life: return life_fact(definitions, state, holder.person, static_cast<LifeFact>(fact.index));
    case Aspect::pair: return facts.self ? pair_fact(facts, holder.person, static_cast<PairFact>(fact.index)) : 0;
    case Aspect::site: return site_fact(facts, holder.place, static_cast<SiteFact>(fact.index));
    case Aspect::progress: return facts.progress_of(holder.place);
    case Aspect::heard: return news_of(facts, holder.person, fact.index, {});
    case Aspect::did: return facts.self && news_of(facts, facts.self, fact.index, holder.person) > 0 ? 1 : 0;
    case Aspect::knows: return known_places(definitions, state, holder.person, KindId(fact.index));
    default: return places_near(definitions, state, holder.place, KindId(fact.index));
    }
}

double WorldFacts::progress_of(PlaceId of) const {
    const Recollection* memory = memory_of(of);
    return memory != nullptr ? memory->built / 100.0 : progress_at(*definitions, *state, of);
}

Count WorldFacts::supposed_count(Holder holder, std::size_t item) const {
    if (const Recollection* memory = memory_of(holder.place)) {
        return believed_stock(*definitions, *state, *memory, item);
    }
    return pockets != nullptr && holder.person == self ? pockets[item] : state->goods.held[holder][item];
}

} // namespace populace

// Adds society's names to the expression language, such as `self.age`, `partner.opinion` and `place.beds`, and defines
// the functions that read them. The names are added as the world files are read, and a reader runs whenever an
// expression that uses its name is evaluated. In a reader, `subject` is the person or place before the dot,
// `facts.self` is the person for whom the expression is evaluated, and the last parameter is the number given with the
// name.

#include "model/names.hpp"

#include "features/households/queries.hpp"
#include "features/society/module.hpp"
#include "features/society/queries.hpp"

namespace populace::society {
namespace {

/// The values of these three enums are in the same order as the lists of names in `add_names`.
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
enum class PairFact : std::uint8_t {
    opinion,
    regard,
    likeness,
    known,
    spouse,
    kin,
    child,
    in_circle,
    same_origin,
    same_village,
    same_surname
};
enum class SiteFact : std::uint8_t { residents, householders, beds, unseen, luck };

/// Counts the person's ties to living people for which `counts` returns true.
double count_ties(const State& state, PersonId id, const auto& counts) {
    return static_cast<double>(std::ranges::count_if(
        state.society.ties[id], [&](const Tie& tie) { return living(state, tie.who) && counts(tie); }));
}

/// Counts the people whom the person knows who have more money than the person.
double count_richer_acquaintances(const Content& content, const State& state, PersonId id) {
    const auto money = [&](PersonId of) { return content.money ? state.goods.held[{of}][*content.money] : 0; };
    return count_ties(state, id, [&](const Tie& tie) { return money(tie.who.row) > money(id); });
}

/// Reads a fact of someone's life in a world that has households but keeps no lives.
double fact_from_household(const State& state, PersonId id, LifeFact fact) {
    int count = 0;
    switch (fact) {
    case LifeFact::age: return households::age_of(state, id).value_or(0);
    case LifeFact::female: return state.households.members[id].female;
    case LifeFact::married: return households::partner_of(state, id) ? 1 : 0;
    default:
        households::each_tie(state, id, [&](PersonId /*other*/, households::Bond bond) {
            count += fact == LifeFact::friends || bond == households::Bond::child ? 1 : 0;
        });
        return count;
    }
}

/// Reads a fact about a pair in a world that has households but keeps no ties.
double fact_from_bond(households::Bond bond, PairFact fact) {
    switch (fact) {
    case PairFact::known: return truth(bond != households::Bond::stranger);
    case PairFact::spouse: return truth(bond == households::Bond::partner);
    case PairFact::kin: return truth(households::is_kin(bond));
    case PairFact::child: return truth(bond == households::Bond::child);
    default: return households::opinion_for(bond);
    }
}

double life_fact(const WorldFacts& facts, Holder subject, std::size_t fact) {
    const Content& content = *facts.content;
    const State& state = *facts.state;
    const PersonId id = subject.person;
    if (!content.society.used) {
        return fact_from_household(state, id, static_cast<LifeFact>(fact));
    }
    const Life& life = state.society.lives[id];
    switch (static_cast<LifeFact>(fact)) {
    case LifeFact::age:
        return static_cast<double>(state.now().count - life.born) / static_cast<double>(content.climate.year());
    case LifeFact::female: return life.female;
    case LifeFact::married: return living(state, life.spouse) ? 1 : 0;
    case LifeFact::children: return life.children;
    case LifeFact::generation: return life.generation;
    case LifeFact::has_home: return state.people[id].home ? 1 : 0;
    case LifeFact::householder: return state.people[id].home ? life.householder : 0;
    case LifeFact::friends: return count_ties(state, id, [](const Tie& tie) { return tie.opinion >= friendship; });
    case LifeFact::enemies: return count_ties(state, id, [](const Tie& tie) { return tie.opinion <= -friendship; });
    default: return count_richer_acquaintances(content, state, id);
    }
}

double opinion_of(const State& state, PersonId id, PersonId other) {
    const Tie* tie = tie_to(state, id, other);
    return tie == nullptr ? 0 : tie->opinion;
}

/// Answers one of the yes-or-no facts about what `other` is to the person, such as `partner.spouse`.
bool is_so(const State& state, PersonId id, PersonId other, PairFact fact) {
    const Life& life = state.society.lives[id];
    switch (fact) {
    case PairFact::known: return tie_to(state, id, other) != nullptr;
    case PairFact::spouse: return life.spouse.is(known_as(state, other));
    case PairFact::kin: return are_kin(state, id, other);
    case PairFact::child: return is_parent(state, id, other);
    case PairFact::same_origin: return life.origin == state.society.lives[other].origin;
    case PairFact::same_village: return life.village && life.village == state.society.lives[other].village;
    case PairFact::same_surname: return !life.surname.empty() && life.surname == state.society.lives[other].surname;
    default:
        const Tie* tie = tie_to(state, id, other);
        return tie != nullptr && tie->circle == life.circle && life.circle != Life::no_circle;
    }
}

double pair_fact(const WorldFacts& facts, Holder subject, std::size_t index) {
    const PersonId other = subject.person;
    const auto fact = static_cast<PairFact>(index);
    if (!facts.self) {
        return 0;
    }
    if (!facts.content->society.used) {
        return fact_from_bond(households::bond_of(*facts.state, facts.self, other), fact);
    }
    switch (fact) {
    case PairFact::opinion: return opinion_of(*facts.state, facts.self, other);
    case PairFact::regard: return opinion_of(*facts.state, other, facts.self);
    case PairFact::likeness: return likeness(*facts.content, *facts.state, facts.self, other);
    default: return is_so(*facts.state, facts.self, other, fact) ? 1 : 0;
    }
}

/// Reads a fact about a place. `householders` and `unseen` (in game hours) go by the person's memory of the place, if
/// the evaluation has one.
double site_fact(const WorldFacts& facts, Holder subject, std::size_t fact) {
    const PlaceId place = subject.place;
    const State& state = *facts.state;
    const Recollection* memory = facts.memory_of(place);
    switch (static_cast<SiteFact>(fact)) {
    case SiteFact::residents: return state.society.households[place].residents;
    case SiteFact::householders:
        return memory != nullptr ? memory->householders : state.society.households[place].householders;
    case SiteFact::beds: return spare_beds(*facts.map, state, place);
    case SiteFact::unseen: return memory != nullptr ? static_cast<double>(state.now() - memory->seen) / hour : 0;
    default:
        const std::uint64_t draws = facts.self ? state.people[facts.self].draws : state.now().count;
        return Random(facts.content->seed, Purpose::luck, (std::uint64_t{facts.self.index} << 32U) | place.index, draws)
            .unit();
    }
}

/// Counts the person's fresh news of one kind of stimulus about `culprit`, or about anyone if `culprit` is none.
double news_of(const WorldFacts& facts, PersonId id, std::size_t kind, PersonId culprit) {
    const State& state = *facts.state;
    return static_cast<double>(std::ranges::count_if(state.society.news[id], [&](const News& news) {
        return news.kind == kind && (!culprit || news.culprit.row == culprit) && is_fresh(*facts.content, state, news);
    }));
}

/// Reads `self.knows.KIND`: how many fully built places of the kind the person knows. Someone who is not an explorer
/// knows them all.
double known_places(const WorldFacts& facts, Holder subject, std::size_t index) {
    const Content& content = *facts.content;
    const Map& map = *facts.map;
    const State& state = *facts.state;
    const PersonId id = subject.person;
    const KindId kind(index);
    if (!content.archetypes[state.people[id].archetype].character.explores) {
        return static_cast<double>(std::ranges::count_if(map.kinds[kind].places, [&](PlaceId place) {
            return !map.admissions[place].gone && progress_at(content, state, place) >= 1;
        }));
    }
    return static_cast<double>(
        std::ranges::count(recollections_of(content, state, id, kind), std::uint8_t{100}, &Recollection::built));
}

/// Reads `place.near.KIND`.
double places_near(const WorldFacts& facts, Holder subject, std::size_t kind) {
    return count_near(facts, facts.map->places[subject.place].position, KindId(kind), subject.place);
}

/// Reads `place.own_village`.
double is_of_own_village(const WorldFacts& facts, Holder subject, std::size_t /*index*/) {
    const PlaceId village = facts.map->villages.of(subject.place);
    return truth(facts.self && village && village == village_of(*facts.state, facts.self));
}

/// Reads `place.villagers`.
double count_villagers(const WorldFacts& facts, Holder subject, std::size_t /*index*/) {
    const PlaceId village = facts.map->villages.of(subject.place);
    return village ? facts.state->society.households[village].villagers : 0;
}

double share_built(const WorldFacts& facts, Holder subject, std::size_t /*index*/) {
    return facts.progress_of(subject.place);
}

/// Reads `self.heard.STIMULUS`.
double news_heard(const WorldFacts& facts, Holder subject, std::size_t kind) {
    return news_of(facts, subject.person, kind, {});
}

/// Reads `partner.did.STIMULUS`.
double is_culprit(const WorldFacts& facts, Holder subject, std::size_t kind) {
    return truth(facts.self && news_of(facts, facts.self, kind, subject.person) > 0);
}

} // namespace

void add_names(const Content& content, Vocabulary& vocabulary) {
    using enum Type;
    // To read a name of `Aspect::life` makes a world keep lives and ties, which is not needed if households can answer.
    const auto aspect_if = [&content](bool households_know) {
        return households_know && content.households.used ? Aspect::other : Aspect::life;
    };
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
        const auto fact = static_cast<LifeFact>(i);
        const Aspect aspect = aspect_if(fact <= LifeFact::children || fact == LifeFact::friends);
        add_name(vocabulary, person_scopes, name, {read_fact_of<life_fact>, type, aspect, i++});
    }
    for (std::size_t i = 0; const char* name : {"opinion", "regard", "likeness", "known", "spouse", "kin", "child",
                                                "in_circle", "same_origin", "same_village", "same_surname"}) {
        const auto fact = static_cast<PairFact>(i);
        const Aspect aspect = aspect_if(fact != PairFact::likeness && fact <= PairFact::child);
        add_name(vocabulary, cat("partner.", name), Source::partner,
                 {read_fact_of<pair_fact>, fact < PairFact::known ? number : condition, aspect, i++});
    }
    for (std::size_t i = 0; const char* name : {"residents", "householders", "beds", "unseen", "luck"}) {
        add_name(vocabulary, place_scopes, name, {read_fact_of<site_fact>, number, Aspect::household, i++});
    }
    add_name(vocabulary, place_scopes, "own_village", {read_fact_of<is_of_own_village>, condition, Aspect::life});
    add_name(vocabulary, place_scopes, "villagers", {read_fact_of<count_villagers>, number, Aspect::life});
    add_name(vocabulary, place_scopes, "built", {read_fact_of<share_built>, number, Aspect::progress});
    for (std::size_t i = 0; i < content.stimuli.size(); ++i) {
        const std::string& name = content.stimuli[i].name;
        add_name(vocabulary, person_scopes, "heard." + name, {read_fact_of<news_heard>, number, Aspect::life, i});
        add_name(vocabulary, "partner.did." + name, Source::partner,
                 {read_fact_of<is_culprit>, condition, Aspect::life, i});
    }
}

void add_kind_names(const Map& map, Vocabulary& vocabulary) {
    for (const KindId kind : map.kinds.ids()) {
        const std::string& name = map.kinds[kind].name;
        add_name(vocabulary, "self.knows." + name, Source::self,
                 {read_fact_of<known_places>, Type::number, Aspect::life, kind.index});
        add_name(vocabulary, "place.near." + name, Source::place,
                 {read_fact_of<places_near>, Type::number, Aspect::life, kind.index});
    }
}

} // namespace populace::society

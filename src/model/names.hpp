// How a name that expressions read, such as `self.at_home`, is added to the vocabulary. At load, the library and each
// module call `add_name` with the name's type and a reader, which is a function that returns the name's value during
// play.

#pragma once

#include "model/facts.hpp"

namespace populace::inline model {

/// A function that returns the present value of a name. `read_fact` and `read_fact_of` make one from a simpler
/// function.
using FactReader = double (*)(const Facts&, Fact);

/// Makes a reader from a function `double value(const WorldFacts&, std::size_t index)`.
template <auto value> double read_fact(const Facts& facts, Fact fact) {
    return value(static_cast<const WorldFacts&>(facts), fact.index);
}

/// Makes a reader from a function `double value(const WorldFacts&, Holder subject, std::size_t index)`, for a name that
/// is about a person or a place. If there is no such person or place, the name reads as 0.
template <auto value> double read_fact_of(const Facts& facts, Fact fact) {
    const auto& world = static_cast<const WorldFacts&>(facts);
    const Holder subject = world.subject_of(fact);
    return subject ? value(world, subject, fact.index) : 0;
}

/// What one name in an expression means.
struct Meaning {
    FactReader reader = nullptr;
    Type type = Type::number;
    Aspect aspect = Aspect::other;
    std::size_t index = 0;     ///< Passed to the reader, so that one reader can serve many names.
    Vocabulary::Words words{}; ///< For `Type::word`: the possible words. The reader returns an index into them.
};

/// A prefix of names, such as "home.", and the source that says which person or place those names are about.
struct Scope {
    const char* prefix;
    Source source;
};
constexpr std::array<Scope, 2> person_scopes{{{"self.", Source::self}, {"partner.", Source::partner}}};
constexpr std::array<Scope, 4> place_scopes{
    {{"place.", Source::place}, {"home.", Source::home}, {"work.", Source::work}, {"village.", Source::village}}};

/// Adds one name. `source` says when its value changes, and so which keys of a world file may read it.
void add_name(Vocabulary& vocabulary, std::string name, Source source, Meaning meaning);
/// Adds a name under each of some scopes, such as both `self.age` and `partner.age`.
void add_name(Vocabulary& vocabulary, std::span<const Scope> scopes, std::string_view name, const Meaning& meaning);
/// Makes a shared list of words. Two names can be compared with each other only if they share one list.
Vocabulary::Words words_of(std::vector<std::string> list);

/// Returns true if any expression that has been compiled with the vocabulary reads a name with that aspect.
inline bool was_read(const Vocabulary& vocabulary, Aspect aspect) {
    return (vocabulary.aspects_read & bit(static_cast<std::size_t>(aspect))) != 0;
}

/// Returns true if the expression reads `self.alive`.
bool reads_alive(const Expression& expression);

/// Returns every name that the world's expressions may use, including those of its modules. The content's needs,
/// traits, climate, roles, families and tags must have their names, and each module's `Module::declare` must have run.
/// `people` and `places` are the sorted keys that may be subjects, as in `places.mill.open`.
Vocabulary make_vocabulary(const Content& content, const std::vector<std::string>& activities,
                           std::vector<std::string> people, std::vector<std::string> places);

} // namespace populace::inline model

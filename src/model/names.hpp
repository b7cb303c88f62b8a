#pragma once

#include "model/facts.hpp"

/// The names that expressions read, such as `self.at_home`, and how a module adds its own.
namespace populace::inline model {

/// Gives the present value of a name. `read_fact` and `read_fact_of` make one from a plainer function.
using FactReader = double (*)(const Facts&, Fact);

/// The reader for a function `double value(const WorldFacts&, std::size_t index)`.
template <auto value> double read_fact(const Facts& facts, Fact fact) {
    return value(static_cast<const WorldFacts&>(facts), fact.index);
}

/// The reader for a function `double value(const WorldFacts&, Holder subject, std::size_t index)`, whose name is about
/// a person or a place. If there is no such person or place, the name reads as 0.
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
    std::size_t index = 0;     ///< It is passed to the reader, so that one reader can serve many names.
    Vocabulary::Words words{}; ///< For `Type::word`: the words that the value counts through.
};

/// A prefix of names, and the person or place that they are then about.
struct Scope {
    const char* prefix;
    Source source;
};
constexpr std::array<Scope, 2> person_scopes{{{"self.", Source::self}, {"partner.", Source::partner}}};
constexpr std::array<Scope, 3> place_scopes{
    {{"place.", Source::place}, {"home.", Source::home}, {"work.", Source::work}}};

/// Adds one name. `source` says when its value changes, and so which keys of a world file may read it.
void add_name(Vocabulary& vocabulary, std::string name, Source source, Meaning meaning);
/// Adds a name under each of some scopes, such as both `self.age` and `partner.age`.
void add_name(Vocabulary& vocabulary, std::span<const Scope> scopes, std::string_view name, const Meaning& meaning);
Vocabulary::Words words_of(std::vector<std::string> list);

/// Whether any expression that has been compiled with the vocabulary reads a name with that aspect.
inline bool was_read(const Vocabulary& vocabulary, Aspect aspect) {
    return (vocabulary.aspects_read & bit(static_cast<std::size_t>(aspect))) != 0;
}

/// Every name that the world's expressions may use, with those of its modules. The content's needs, traits, climate,
/// roles, families and tags must have their names, and each module must have had `Module::declare` called.
Vocabulary make_vocabulary(const Content& content, const std::vector<std::string>& activities,
                           std::vector<std::string> people, std::vector<std::string> places);

} // namespace populace::inline model

// Compiles the expressions of a world file, such as `when = "world.weather == 'rain'"`, at load. The compiler knows
// nothing of the world: a `Vocabulary` tells it which names exist, and a `Usage` tells it what one key allows. Each
// name has a "source", a number that says where its value comes from, such as the calendar or the person's needs.

#pragma once

#include "expr/expression.hpp"

#include <map>
#include <memory>
#include <string_view>

namespace populace::inline expr {

/// The type of a value. A word is one of a fixed list, such as a season, and can only be compared.
enum class Type : std::uint8_t { number, condition, duration, word };

/// Returns the name by which saves know the value, or null past the last value.
constexpr const char* saved_name(Type value) {
    switch (value) {
    case Type::number: return "number";
    case Type::condition: return "condition";
    case Type::duration: return "duration";
    case Type::word: return "word";
    }
    return nullptr;
}

/// The names that expressions may use.
struct Vocabulary {
    using Words = std::shared_ptr<const std::vector<std::string>>;
    struct Name {
        Fact fact;
        Type type = Type::number;
        Words words{}; ///< For `Type::word`: the possible values. The name reads as an index into this list.
    };
    /// The people or the places that an expression may name. It lets `places.mill.open` mean `place.open` for the mill,
    /// without an entry in `Vocabulary::names` for each pair of a place and a name.
    struct Subjects {
        std::string prefix;             ///< What comes before the subject, such as "places.".
        std::string scope;              ///< The scope whose names may follow the subject, such as "place".
        std::vector<std::string> names; ///< The subjects' keys, sorted.
        std::uint8_t source;            ///< The source that such a name counts as reading.
    };
    std::map<std::string, Name, std::less<>> names;
    std::vector<Subjects> subjects;
    mutable std::uint64_t aspects_read = 0; ///< One bit for each `Fact::aspect` that any compiled expression reads.
    mutable bool subjects_read = false;     ///< Whether any compiled expression names a subject.
    /// Each name that any compiled expression reads, as it is written there, such as `places.mill.open`.
    mutable std::map<std::string, Name, std::less<>> names_read;
};

/// What one key of a world file accepts.
struct Usage {
    Type type;
    std::uint32_t sources;   ///< One bit for each source that the key may read.
    std::string_view reason; ///< For the error message: why the key may not read other sources.
};

/// Compiles the text. Throws `TextError` for bad syntax, an unknown name, a wrong type or a name that `usage` forbids.
Expression compile(std::string_view text, const Vocabulary& vocabulary, const Usage& usage);

} // namespace populace::inline expr

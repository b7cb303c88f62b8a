#pragma once

#include "expr/expression.hpp"

#include <map>
#include <memory>
#include <string_view>

namespace populace::inline expr {

enum class Type : std::uint8_t { number, condition, duration, word };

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
        Words words{}; ///< For Type::word: its possible values. The fact reads as a position in this list.
    };
    /// Lets `places.mill.open` mean `place.open` for one subject, without a name for each pair.
    struct Subjects {
        std::string prefix;
        std::string scope;
        std::vector<std::string> names; ///< Sorted.
        std::uint8_t source;            ///< What a use must allow, and is recorded as read.
    };
    std::map<std::string, Name, std::less<>> names;
    std::vector<Subjects> subjects;
    mutable std::uint64_t aspects_read = 0; ///< One bit for each, over all that has been compiled.
    mutable bool subjects_read = false;
};

/// What one key of a world file accepts.
struct Usage {
    Type type;
    std::uint32_t sources;   ///< One bit for each source that it may read.
    std::string_view reason; ///< Why it may not read the others.
};

/// Throws TextError for bad syntax, an unknown name, a wrong type or a name that this use may not read.
Expression compile(std::string_view text, const Vocabulary& vocabulary, const Usage& usage);

} // namespace populace::inline expr

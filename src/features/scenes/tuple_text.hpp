// Parses the tuples of a scripted scene as the world files are read. A tuple is a small fact, written as a name with up
// to three terms. A term is a word such as `soup` or a variable such as `?table`, and becomes a one-byte `Term`.

#pragma once

#include "features/scenes/data.hpp"
#include "toml/field.hpp"

namespace populace::scenes {

/// Reads tuples such as "not ordered(?table, soup)" for one rule, or for the start of a script. It remembers the rule's
/// variables, and which of them are bound, that is, given a value by a condition without "not".
class TupleReader {
public:
    explicit TupleReader(Script& script) : script_(script) {}

    /// Reads a rule's `if`. Call this first, since it binds the variables that the rule's other keys may use.
    std::vector<Pattern> conditions(const toml::Field& list);
    /// Reads a list of tuples. An unbound variable is an error, unless `wildcards` lets it match anything.
    std::vector<Tuple> tuples(const toml::Field& list, bool wildcards = false);
    /// Reads one word or bound variable. Returns `no_term` if the field is missing.
    Term term(const toml::Field& field);
    /// Returns the term for a word, and adds the word to the script if it is not there yet.
    Term word(std::string_view name, const toml::Field& field);

private:
    /// Parses one tuple, with or without "not". Reports an error and returns nothing if it is malformed.
    std::optional<Pattern> parse(const toml::Field& item);
    Term term_named(std::string_view name, const toml::Field& field);
    void require_bound(Term term, const toml::Field& field) const;

    Script& script_;
    std::vector<std::string> variables_{"?me"}; ///< The rule's variables so far, in the order of their terms.
    std::uint64_t bound_ = bit(first_variable); ///< One bit for each bound variable, at its `Term` value.
};

/// Returns the name of a written tuple, such as "ordered" for "not ordered(?me)". The rest is not checked.
std::string_view tuple_name(std::string_view text);

} // namespace populace::scenes

#pragma once

#include "features/scenes/data.hpp"
#include "toml/field.hpp"

namespace populace::scenes {

/// Reads tuples such as "not ordered(?table, soup)" for one rule, or for the start of a script.
class TupleReader {
public:
    explicit TupleReader(Script& script) : script_(script) {}

    /// What the others may use has to be bound here, so this comes first.
    std::vector<Pattern> conditions(const toml::Field& list);
    /// With `wildcards`, variables that are not bound match anything.
    std::vector<Tuple> tuples(const toml::Field& list, bool wildcards = false);
    /// A bound variable, or a word.
    Term term(const toml::Field& field);
    /// It is added to the script's words if it is new.
    Term word(std::string_view name, const toml::Field& field);

private:
    std::optional<Pattern> parse(const toml::Field& item);
    Term term_named(std::string_view name, const toml::Field& field);
    void require_bound(Term term, const toml::Field& field) const;

    Script& script_;
    std::vector<std::string> variables_{"?me"};
    std::uint64_t bound_ = bit(first_variable);
};

/// The name of a tuple as it is written, without checking the rest.
std::string_view tuple_name(std::string_view text);

} // namespace populace::scenes

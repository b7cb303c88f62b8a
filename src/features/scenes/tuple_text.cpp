// Parses the tuples of a scripted scene, such as "not ordered(?table, soup)", as the world files are read. A tuple is a
// small fact: a name and up to three terms. Each word is stored once in the script and each `?variable` once for the
// rule, so that a term fits in one byte. A variable is bound if it appears in a condition without "not", and only then
// may the rule use it in what it adds, faces or walks to. Mistakes are reported at the field that holds them.

#include "features/scenes/tuple_text.hpp"

namespace populace::scenes {
namespace {

bool is_negated(std::string_view text) { return lower_case(text.substr(0, 4)) == "not "; }

bool is_plain_word(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_word); }

} // namespace

std::string_view tuple_name(std::string_view text) {
    text = trim(text);
    if (is_negated(text)) {
        text = text.substr(4);
    }
    return trim(text.substr(0, text.find('(')));
}

Term TupleReader::word(std::string_view name, const toml::Field& field) {
    std::vector<std::string>& words = script_.words;
    const std::size_t position = find_name(name, words).value_or(words.size());
    if (first_word + position >= no_term) {
        field.fail(cat("a scene has at most ", no_term - first_word, " different words; share some"));
        return first_word;
    }
    if (position == words.size()) {
        words.emplace_back(name);
    }
    return static_cast<Term>(first_word + position);
}

Term TupleReader::term_named(std::string_view name, const toml::Field& field) {
    if (!is_plain_word(name.substr(name.starts_with('?') ? 1 : 0))) {
        field.fail(cat(in_quotes(name), R"( is no word or variable; write it like "soup" or "?guest")"));
        return no_term;
    }
    if (!name.starts_with('?')) {
        return word(name, field);
    }
    const std::size_t position = find_name(name, variables_).value_or(variables_.size());
    if (position == limits::variables) {
        field.fail(cat("a rule has at most ", limits::variables, " variables, with ?me; make it two rules"));
        return no_term;
    }
    if (position == variables_.size()) {
        variables_.emplace_back(name);
    }
    return static_cast<Term>(first_variable + position);
}

std::optional<Pattern> TupleReader::parse(const toml::Field& item) {
    const std::string whole = item.text();
    const std::string_view text = trim(whole);
    const std::size_t open = text.find('(');
    const bool has_terms = open != std::string_view::npos;
    if (!is_plain_word(tuple_name(text)) || has_terms != text.ends_with(')')) {
        if (item.is(toml::Value::Type::text)) {
            item.fail(cat(in_quotes(text), R"x( is not a tuple; write it like "ordered(?me, soup)")x"));
        }
        return std::nullopt;
    }
    Pattern pattern{no_tuple, is_negated(text)};
    pattern.tuple[0] = word(tuple_name(text), item);
    const std::string_view terms = has_terms ? trim(text.substr(open + 1, text.size() - open - 2)) : "";
    for (std::size_t from = 0, count = 1; !terms.empty() && from <= terms.size(); ++count) {
        const std::size_t to = std::min(terms.find(',', from), terms.size());
        if (count == pattern.tuple.size()) {
            item.fail("a tuple has at most 3 terms; make it two tuples");
            return std::nullopt;
        }
        pattern.tuple.at(count) = term_named(trim(terms.substr(from, to - from)), item);
        from = to + 1;
    }
    return pattern;
}

std::vector<Pattern> TupleReader::conditions(const toml::Field& list) {
    std::vector<Pattern> patterns;
    for (const toml::Field& item : list.list(limits::patterns)) {
        if (const std::optional<Pattern> pattern = parse(item)) {
            patterns.push_back(*pattern);
            for (const Term each : pattern->tuple) {
                bound_ |= is_variable(each) && !pattern->negated ? bit(each) : 0;
            }
        }
    }
    // Negated patterns go last, so that their variables have values by the time they are tested.
    std::ranges::stable_sort(patterns, {}, &Pattern::negated);
    return patterns;
}

void TupleReader::require_bound(Term term, const toml::Field& field) const {
    if (is_variable(term) && (bound_ & bit(term)) == 0) {
        field.fail(cat("nothing says what ", variables_[term - first_variable],
                       R"( stands for; put it in a tuple of "if", without "not")"));
    }
}

std::vector<Tuple> TupleReader::tuples(const toml::Field& list, bool wildcards) {
    std::vector<Tuple> all;
    for (const toml::Field& item : list.list(limits::tuples)) {
        const std::optional<Pattern> pattern = parse(item);
        if (!pattern) {
            continue;
        }
        const Term name = pattern->tuple[0];
        if (pattern->negated) {
            item.fail(R"("not" belongs in "if"; to take a tuple away, list it in "remove")");
        } else if (name <= Script::free_word || std::ranges::count(script_.parts, name, &Part::word) > 0) {
            item.fail(
                cat("the scene keeps ", in_quotes(script_.words[name - first_word]), " itself; use another name"));
        }
        for (const Term each : wildcards ? no_tuple : pattern->tuple) {
            require_bound(each, item);
        }
        all.push_back(pattern->tuple);
    }
    return all;
}

Term TupleReader::term(const toml::Field& field) {
    const Term found = field ? term_named(trim(field.text()), field) : no_term;
    require_bound(found, field);
    return found;
}

} // namespace populace::scenes

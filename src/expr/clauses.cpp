// Splits the text of a condition into clauses, and compiles and evaluates each by itself against a `Snapshot`. A
// compiled expression therefore carries nothing for the sake of explanations but its text.

#include "expr/clauses.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <cmath>

namespace populace::inline expr {
namespace {

/// Returns the tokens of an expression that has compiled: names, numbers, quoted words and single symbols.
std::vector<std::string_view> tokens_of(std::string_view text) {
    const auto is_in_name = [](char c) { return is_word(c) || c == '.'; };
    std::vector<std::string_view> tokens;
    for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
        end = at + 1;
        if (text[at] == '\'' || text[at] == '"') {
            end = std::min(text.find(text[at], end), text.size() - 1) + 1;
        }
        while (is_in_name(text[at]) && end < text.size() && is_in_name(text[end])) {
            ++end;
        }
        if (static_cast<unsigned char>(text[at]) > ' ') {
            tokens.push_back(text.substr(at, end - at));
        }
    }
    return tokens;
}

using Tokens = std::span<const std::string_view>;

/// Appends the clauses among the tokens. Brackets round a whole part are opened, so "(a or b) and c" has three clauses.
/// "not (a or b)" is one.
void split_clauses(Tokens tokens, std::vector<Tokens>& clauses) {
    std::size_t depth = 0;
    std::size_t first = 0;
    bool is_bracketed = tokens.front() == "(";
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i] == "(") {
            ++depth;
        } else if (tokens[i] == ")") {
            --depth;
        } else if (depth == 0 && (tokens[i] == "and" || tokens[i] == "or")) {
            split_clauses(tokens.subspan(first, i - first), clauses);
            first = i + 1;
        }
        is_bracketed = is_bracketed && (depth > 0 || i + 1 == tokens.size());
    }
    if (first > 0) {
        split_clauses(tokens.subspan(first), clauses);
    } else if (is_bracketed) {
        split_clauses(tokens.subspan(1, tokens.size() - 2), clauses);
    } else {
        clauses.push_back(tokens);
    }
}

std::string shown_value(const Vocabulary::Name& name, double value) {
    switch (name.type) {
    case Type::condition: return value != 0 ? "true" : "false";
    case Type::duration: return shown_number(value) + "s";
    case Type::number: return shown_number(value);
    default:
        return value >= 0 && value < static_cast<double>(name.words->size())
                   ? cat("'", (*name.words)[static_cast<std::size_t>(value)], "'")
                   : "none";
    }
}

/// Lists each name among the tokens once, with its value.
std::string values_text(Tokens tokens, const Snapshot& snapshot, const Vocabulary& vocabulary) {
    std::string text;
    for (auto token = tokens.begin(); token != tokens.end(); ++token) {
        const auto name = vocabulary.names_read.find(*token);
        if (name != vocabulary.names_read.end() && std::find(tokens.begin(), token, *token) == token) {
            text += cat(text.empty() ? "" : ", ", *token, " is ",
                        shown_value(name->second, snapshot.read(name->second.fact)));
        }
    }
    return text;
}

} // namespace

Snapshot::Snapshot(const Expression& condition, const Facts& facts) : condition_(&condition) {
    std::size_t count = 0;
    for (const Expression::Step& step : condition.steps) {
        if (step.op == Op::read && count < values_.size()) {
            values_.at(count++) = facts.read(step.fact);
        } else if (step.op == Op::read) {
            more_values_.push_back(facts.read(step.fact));
        }
    }
}

double Snapshot::read(Fact fact) const {
    std::size_t position = 0;
    for (const Expression::Step& step : condition_->steps) {
        if (step.op == Op::read && step.fact == fact) {
            return position < values_.size() ? values_.at(position) : more_values_.at(position - values_.size());
        }
        position += step.op == Op::read ? 1 : 0;
    }
    return 0;
}

std::vector<Clause> clauses_of(const Snapshot& snapshot, const Vocabulary& vocabulary) {
    const std::vector<std::string_view> tokens = tokens_of(snapshot.condition().text);
    std::vector<Tokens> parts;
    if (!tokens.empty() && !snapshot.condition().constant()) {
        split_clauses(tokens, parts);
    }
    std::vector<Clause> clauses;
    clauses.reserve(parts.size());
    for (const Tokens part : parts) {
        std::string text(&part.front().front(), &part.back().back() + 1);
        std::ranges::replace_if(
            text, [](char c) { return c == '\n' || c == '\r' || c == '\t'; }, ' ');
        const bool holds = compile(text, vocabulary, {Type::number, UINT32_MAX, ""}).holds(snapshot);
        clauses.push_back({std::move(text), holds, part.size() > 1 ? values_text(part, snapshot, vocabulary) : ""});
    }
    return clauses;
}

std::string shown_number(double value) {
    const double rounded = std::floor((value * 1000) + 0.5) / 1000;
    return cat(rounded == 0 ? value + 0.0 : rounded);
}

} // namespace populace::inline expr

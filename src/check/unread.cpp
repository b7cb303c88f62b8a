// Warns of a need, a trait or a variable that nothing in the files reads, and which therefore changes nobody's
// behaviour. An entry with `for_game` is not among `Content::declarations`, and so is never warned of.

#include "check/review.hpp"
#include "core/text.hpp"
#include "features/speech/queries.hpp"

namespace populace::check {
namespace {

/// Returns the names, such as "vars.alarm", that some expression reads, without a prefix such as "partner.".
std::set<std::string> names_in_expressions(const Content& content) {
    std::set<std::string> names;
    for (const auto& [name, meaning] : content.vocabulary.names_read) {
        for (std::size_t at = 0; at != std::string::npos;) {
            names.insert(name.substr(at));
            at = name.find('.', at);
            at += at != std::string::npos ? 1 : 0;
        }
    }
    return names;
}

/// Returns each text in a `user` table, and each entry that has tags or user data of its own. The game may read those.
std::set<std::string> names_in_labels(const Content& content) {
    std::set<std::string> names;
    for (const auto& [entry, labels] : content.labels) {
        names.insert(entry);
        for (const UserValue& value : labels.user) {
            names.insert(value.text);
        }
    }
    return names;
}

/// Returns true if a chooser weighs the need, a threshold watches it or a line may speak of it.
bool is_need_heeded(const Review& review, std::size_t need) {
    const Content& content = review.content;
    const auto watches = [need](const Trigger& trigger) {
        return std::ranges::count(trigger.below, need, &Threshold::need) > 0;
    };
    const auto moves = [&](const Activity& activity) {
        return std::ranges::any_of(activity.stages, [&](const Stage& stage) {
            return may_move(review, stage, need, 1) || may_move(review, stage, need, -1);
        });
    };
    const auto minds = [need](const Archetype& archetype) {
        const auto is_its_weight = [need](const auto& weight) { return weight.first == need; };
        return std::ranges::any_of(archetype.character.need_weights, is_its_weight) ||
               std::ranges::any_of(archetype.options, [need](const Option& option) {
                   return std::ranges::count(option.stops, need, &Threshold::need) > 0;
               });
    };
    const auto names_a_need = [](const speech::Line& line) {
        return (line.blanks & speech::blanks(speech::Blank::need, speech::Blank::cause)) != 0;
    };
    return std::ranges::any_of(content.interrupts, watches) || std::ranges::any_of(content.rules, watches) ||
           std::ranges::any_of(content.activities, moves) || std::ranges::any_of(content.archetypes, minds) ||
           std::ranges::any_of(content.speech.lines, names_a_need);
}

/// Returns true if the trait's own keys make it act on people.
bool has_trait_effect(const Content& content, const std::string& name) {
    if (const auto trait = std::ranges::find(content.traits, name, &Trait::name); trait != content.traits.end()) {
        return trait->shift != 0 || !trait->enables.empty() || !trait->scales.empty();
    }
    const auto grade = std::ranges::find(content.society.grades, name, &society::Grade::name);
    return grade != content.society.grades.end() && (!grade->drains.empty() || grade->sight != 0);
}

/// Returns what to call the entry and how to put it to use, or nothing if something other than an expression reads it.
std::optional<std::pair<const char*, const char*>> advice_on_unread(const Review& review, const Declaration& entry) {
    const Content& content = review.content;
    if (entry.section == "traits") {
        return has_trait_effect(content, entry.name) ? std::nullopt : std::optional(std::pair{"trait", ""});
    }
    if (entry.section == "vars") {
        return std::pair{"variable", ""};
    }
    const std::size_t need = position_of(entry.name, names_of(content.needs)).value_or(0);
    // A need that nothing restores has a warning of its own.
    const auto is_warned_of = [&](const Archetype& archetype) { return is_never_restored(review, archetype, need); };
    if (is_need_heeded(review, need) || std::ranges::any_of(content.archetypes, is_warned_of)) {
        return std::nullopt;
    }
    return std::pair{"need", R"(give it to some activity's "effects", )"};
}

} // namespace

void check_unread(const Review& review) {
    const std::set<std::string> read = names_in_expressions(review.content);
    const std::set<std::string> labelled = names_in_labels(review.content);
    for (const Declaration& entry : review.content.declarations) {
        const std::string name = cat(entry.section, ".", entry.name);
        if (read.contains(name) || labelled.contains(name) || labelled.contains(entry.name)) {
            continue;
        }
        if (const auto advice = advice_on_unread(review, entry)) {
            review.report.warn(entry.where,
                               cat("nothing reads the ", advice->first, " ", in_quotes(entry.name), "; ",
                                   advice->second, "use ", name,
                                   " in a condition, remove it, or add for_game = true if the game reads it"));
        }
    }
}

} // namespace populace::check

// The data of speech. A "line" is one entry of `[lines]`, or the `say` of a stage, a cue or a scene's rule. It has one
// or more wordings, each with a stable id. A "topic" is an occasion to speak, and the most specific of its lines that
// fits is said. The types up to `Settings` are content, and the rest are state.

#pragma once

#include "core/ids.hpp"
#include "core/report.hpp"
#include "core/time.hpp"
#include "expr/expression.hpp"

#include <optional>
#include <string>
#include <vector>

namespace populace::speech {

constexpr std::uint32_t none = UINT32_MAX;

/// One way to put a line.
struct Wording {
    std::string id;
    std::string text;      ///< As written, with its blanks such as `{partner}`.
    std::uint64_t key = 0; ///< A hash of `id`, by which the state knows it whatever else the files change.
    std::uint32_t line = 0;
};

struct Line {
    /// Whom a line is about, beside its speaker and its listener. `asked` is whoever the question was about.
    enum class About : std::uint8_t { asked, news, kin, liked, disliked };
    /// Who it is said to. With either of the last two, the speaker's partner is its subject.
    enum class To : std::uint8_t { partner, victim, bystander };

    std::string name;
    Where where;
    std::uint64_t key = 0; ///< A hash of `name`.
    std::uint32_t topic = none;
    std::uint32_t reply = none; ///< The topic on which the listener answers.
    Expression when{1};
    std::optional<std::vector<ArchetypeId>> who; ///< Who may say it, sorted. Without it, anyone may.
    To to = To::partner;
    About about = About::asked;
    std::size_t stimulus = 0; ///< For `About::news`: its kind.
    std::uint32_t blanks = 0; ///< One bit for each `Blank` in any of its wordings.
    int specificity = 0;      ///< How many things it asks for. The highest that fits is said.
    Seconds again_after = 0;
    bool once = false;
    bool mutter = false;     ///< It needs no listener.
    float range = 0;         ///< Metres, or 0 for `Settings::earshot`.
    std::uint32_t first = 0; ///< Its wordings are `count` rows of `Settings::wordings`, from this one.
    std::uint32_t count = 0;
};

struct Topic {
    std::string name;
    std::uint64_t key = 0;
    Where where;                        ///< Of the first key that names it.
    std::vector<std::uint32_t> lines{}; ///< The most specific first.
};

/// The `say` and the `topic` of a stage, an activity, a cue or a scene's rule.
struct Prompt {
    std::uint32_t line = none;
    std::uint32_t topic = none;
};

struct Settings {
    std::vector<Line> lines;
    std::vector<Wording> wordings;
    std::vector<Topic> topics;
    std::uint32_t usual_topic = none;                ///< For those whose stage has none.
    Expression unless{0};                            ///< While it holds, someone neither speaks on a topic nor listens.
    float earshot = 6;                               ///< Metres.
    std::int64_t every = 12 * play_ticks_per_second; ///< Play ticks between one body's chances to speak on a topic.
    std::int64_t repeats = 90 * play_ticks_per_second; ///< Play ticks for which nobody repeats a wording.
};

/// A line that someone may not say again yet.
struct Spoken {
    PersonId person;
    std::uint64_t line = 0; ///< Its `key`.
    GameTime until;         ///< Never for a line that is said once.

    void fields(auto& visit) {
        visit("person", person);
        visit("line", line);
        visit("until", until);
    }
};

/// A wording that someone has lately said.
struct Echo {
    std::uint64_t wording = 0; ///< Its `key`.
    PlayTime until;

    void fields(auto& visit) {
        visit("wording", wording);
        visit("until", until);
    }
};

/// Someone who is speaking or listening, and so does not begin a line of their own.
struct Turn {
    PersonId person;
    PlayTime until;
    std::uint64_t reply = 0; ///< The `key` of the topic on which they answer at `until`, or 0 for none.
    PersonId to{};
    PersonId subject{};

    void fields(auto& visit) {
        visit("person", person);
        visit("until", until);
        visit("reply", reply);
        visit("to", to);
        visit("subject", subject);
    }
};

struct Speech {
    Array<Spoken> spoken;        ///< Sorted by person.
    Array<Echo> echoes;          ///< Sorted by wording.
    Array<Turn> turns;           ///< Sorted by person.
    Array<std::uint32_t> nearby; ///< A scratch list for finding a listener, which is not saved.

    void fields(auto& visit) {
        visit("spoken", visit.growing(spoken));
        visit("echoes", visit.growing(echoes));
        visit("turns", visit.growing(turns));
    }
};

} // namespace populace::speech

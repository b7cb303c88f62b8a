// The C API's forecast and profile of one person, and the English in which they are told. A name from the world files
// may be a verb or a noun ("sleep", "dinner", "go_to_market"), so each sentence is built to read well with either.
// Nothing here changes the world.

#include "features/households/queries.hpp"

#include "api/handle.hpp"
#include "features/society/queries.hpp"
#include "model/census.hpp"
#include "predict/prediction.hpp"
#include "sim/mood.hpp"

using namespace populace;
using namespace populace::api;

namespace {

constexpr std::size_t most_profile_ties = 5;

/// Turns a key into words, without the number that tells it from its like: "corner_shop#3" gives "corner shop".
std::string plain_words(std::string_view key) {
    std::string text(key.substr(0, key.find('#')));
    if (const std::size_t last = text.find_last_not_of("0123456789"); last != std::string::npos && text[last] == '_') {
        text.resize(last);
    }
    std::ranges::replace(text, '_', ' ');
    return text;
}

std::string capitalised(std::string text) {
    if (!text.empty() && text.front() >= 'a' && text.front() <= 'z') {
        text.front() = static_cast<char>(text.front() - 'a' + 'A');
    }
    return text;
}

std::string with_article(const std::string& noun) {
    return cat(noun.find_first_of("aeiouAEIOU") == 0 ? "an " : "a ", noun);
}

std::string role_in_words(const world::World& world, PersonId id) {
    return plain_words(world.content.roles[world.content.archetypes[world.state.people[id].archetype].role.index]);
}

/// Returns the person's name, or else their key as a name. It is empty for one of a numbered crowd.
std::string name_in_words(const world::World& world, PersonId id) {
    if (std::string name = name_of(world.content, world.state, id); !name.empty()) {
        return name;
    }
    const std::string key = key_of(world.content, world.state, id);
    return key.find('#') == std::string::npos ? capitalised(plain_words(key)) : "";
}

/// Returns how to speak of someone else, such as "Ann" or "a guard".
std::string mention_of(const world::World& world, PersonId id) {
    const std::string name = name_in_words(world, id);
    return name.empty() ? with_article(role_in_words(world, id)) : name;
}

/// Returns how the person would speak of a place, such as "home", "The Swan" or "the bakery".
std::string place_in_words(const world::World& world, PersonId id, PlaceId place) {
    const Place& own = world.map.places[place];
    if (place == world.state.people[id].home) {
        return "home";
    }
    if (!own.title.empty()) {
        return own.title;
    }
    // A key with a number was made by a generator or an import, and says less than the kind.
    if (own.kind && std::ranges::any_of(own.name, is_digit)) {
        const std::string kind = plain_words(world.map.kinds[own.kind].name);
        return place == world.state.people[id].work ? "the " + kind : with_article(kind);
    }
    const std::string words = plain_words(own.name);
    return words.starts_with("the ") ? words : "the " + words;
}

std::string activity_in_words(const Content& content, ActivityId activity) {
    return cat("\"", plain_words(content.activities[content.activities[activity].base].name), "\"");
}

std::string hour_in_words(Seconds time) {
    const Seconds minutes = time % day / minute;
    return cat(minutes / 600, minutes / 60 % 10, ":", minutes % 60 / 10, minutes % 10);
}

std::string forecast_reason(const world::World& world, PersonId id, const predict::Prediction& prediction) {
    using predict::Basis;
    const std::string where = prediction.place ? " at " + place_in_words(world, id, prediction.place) : "";
    if (prediction.certainty == 0) {
        return "There is no telling where they will be.";
    }
    if (prediction.basis == Basis::company) {
        return cat("They go wherever ", mention_of(world, prediction.companion), " goes.");
    }
    if (!prediction.activity) {
        return cat(prediction.basis == Basis::order ? "They are under orders to wait" : "They will have nothing to do",
                   where, ".");
    }
    const std::string what = activity_in_words(world.content, prediction.activity) + where;
    switch (prediction.basis) {
    case Basis::order: return cat("They are under orders for ", what, ".");
    case Basis::appointment: return cat("They have an appointment for ", what, ".");
    case Basis::post: return cat("They have a shift of ", what, ".");
    case Basis::schedule: return cat("Their schedule has ", what, " then.");
    case Basis::summons: return cat("They have been called to ", what, ".");
    case Basis::under_way: return cat("They will still be busy with ", what, ".");
    case Basis::duty: return cat("Those are their hours for ", what, ".");
    case Basis::best_time: return cat("That is about their usual time for ", what, ".");
    case Basis::minimum: return cat("They make time for ", what, " each day.");
    default: return cat("They will be free then, and their likeliest choice is ", what, ".");
    }
}

const char* relation_by_opinion(float opinion) {
    if (opinion <= -society::friendship) {
        return "enemy";
    }
    return opinion >= society::friendship ? "friend" : "acquaintance";
}

const char* relation_in_society(const State& state, PersonId id, PersonId other, float opinion) {
    if (society::living(state, state.society.lives[id].spouse) == other) {
        return "partner";
    }
    if (society::is_parent(state, other, id)) {
        return "parent";
    }
    if (society::is_parent(state, id, other)) {
        return "child";
    }
    return society::are_kin(state, id, other) ? "relative" : relation_by_opinion(opinion);
}

const char* relation_by_bond(households::Bond bond) {
    switch (bond) {
    case households::Bond::partner: return "partner";
    case households::Bond::child: return "child";
    case households::Bond::parent: return "parent";
    case households::Bond::relative: return "relative";
    case households::Bond::housemate: return "housemate";
    default: return "friend";
    }
}

void list_strongest_ties(const world::World& world, PersonId id, populace_world::Queries& out) {
    using households::Bond;
    const State& state = world.state;
    // Of equally strong feelings, the closer bond comes first.
    std::vector<std::pair<populace_profile_tie, Bond>> ties;
    if (world.content.society.used) {
        for (const society::Tie& tie : state.society.ties[id]) {
            if (const PersonId other = society::living(state, tie.who)) {
                const Bond bond =
                    state.households.members.empty() ? Bond::stranger : households::bond_of(state, id, other);
                const char* relation = bond >= Bond::housemate ? relation_by_bond(bond)
                                                               : relation_in_society(state, id, other, tie.opinion);
                ties.push_back({{outer(world, other), nullptr, relation, tie.opinion}, bond});
            }
        }
    } else {
        households::each_tie(state, id, [&](PersonId other, Bond bond) {
            ties.push_back(
                {{outer(world, other), nullptr, relation_by_bond(bond), households::opinion_for(bond)}, bond});
        });
    }
    std::ranges::stable_sort(ties, std::greater{},
                             [](const auto& tie) { return std::pair(std::abs(tie.first.opinion), tie.second); });
    ties.resize(std::min(ties.size(), most_profile_ties));
    out.ties.clear();
    out.tie_names.resize(most_profile_ties);
    for (auto& [tie, bond] : ties) {
        tie.name = (out.tie_names[out.ties.size()] = title_of(world, inner(world, tie.person))).c_str();
        out.ties.push_back(tie);
    }
}

void list_fresh_news(const world::World& world, PersonId id, std::vector<populace_news>& out) {
    out.clear();
    if (!world.content.society.used) {
        return;
    }
    const auto known = [](society::Known who) { return populace_person{who ? who.serial + std::uint64_t{1} : 0}; };
    for (const society::News& news : world.state.society.news[id]) {
        if (society::is_fresh(world.content, world.state, news)) {
            out.push_back({world.content.stimuli[news.kind].name.c_str(), known(news.culprit), known(news.teller),
                           static_cast<double>(news.time.count)});
        }
    }
    std::ranges::stable_sort(out, std::greater{}, &populace_news::time);
}

void list_done_today(const world::World& world, PersonId id, std::vector<populace_daily_count>& out) {
    out.clear();
    for (const Option& option : world.content.archetypes[world.state.people[id].archetype].options) {
        const std::int32_t activity = outer(world.content, option.activity);
        // Variants of one activity share a count.
        if (const std::uint32_t times = predict::count_today(world.view(), id, option).done;
            times > 0 && std::ranges::find(out, activity, &populace_daily_count::activity) == out.end()) {
            out.push_back({activity, times});
        }
    }
}

std::int32_t age_in_years(const world::World& world, PersonId id) {
    const std::int32_t age = households::age_of(world.state, id).value_or(-1);
    if (!world.content.society.used) {
        return age;
    }
    const society::Life& life = world.state.society.lives[id];
    const bool is_known = age >= 0 || life.generation > 0 ||
                          world.content.archetypes[world.state.people[id].archetype].character.age[1] > 0;
    return is_known ? static_cast<std::int32_t>((world.state.now().count - life.born) / world.content.climate.year())
                    : -1;
}

/// The words that stand for a person in a sentence.
struct Pronouns {
    const char* is;
    const char* has;
    const char* subject;
    const char* own;
};

/// Everyone whose age is known has a sex too. The rest are "they", and so is someone whom the designer has named
/// without giving them a sex, since the one that is drawn for them may not suit the name.
Pronouns pronouns_for(const world::World& world, PersonId id, std::int32_t age) {
    const Archetype& entry = world.content.archetypes[world.state.people[id].archetype];
    const bool is_guessed =
        id.index < world.content.population && !entry.title.empty() && !entry.profile.female && !entry.character.female;
    if (age < 0 || is_guessed) {
        return {" They are ", " They have ", " They ", "their"};
    }
    const State& state = world.state;
    const bool is_female =
        (world.content.society.used ? state.society.lives[id].female : state.households.members[id].female) != 0;
    return is_female ? Pronouns{" She is ", " She has ", " She ", "her"}
                     : Pronouns{" He is ", " He has ", " He ", "his"};
}

/// Whether the influence is one that the loader makes of a need's own drift, which is not worth a word.
bool is_ever_present(const Influence& influence) {
    return influence.channel == 0 && influence.when.constant() && influence.name.ends_with("_drift");
}

/// Writes the paragraph of a profile whose other fields have been filled.
class ProfileText {
public:
    ProfileText(const world::World& world, PersonId id, const populace_profile& profile,
                const populace_world::Queries& lists)
        : world_(world), id_(id), profile_(profile), lists_(lists), they_(pronouns_for(world, id, profile.age)) {}

    std::string write() const {
        return is_alive(world_.state, id_) ? cat(who(), doing(), feeling(), closest(), heard(), due()) : who();
    }

private:
    std::string place(populace_place id) const { return place_in_words(world_, id_, inner(world_, id)); }
    std::string activity(std::int32_t index) const {
        return activity_in_words(world_.content, ActivityId(static_cast<std::size_t>(index)));
    }

    std::string who() const {
        const std::string name = name_in_words(world_, id_);
        const std::string role = with_article(role_in_words(world_, id_));
        const std::string subject = name.empty() ? "This" : capitalised(name);
        if (is_away(world_.state, id_)) {
            return cat(subject, " is ", role, ", and is away.");
        }
        if (!is_alive(world_.state, id_)) {
            return cat(subject, " was ", role, ", and has died.");
        }
        const bool goes_out = profile_.work.value != 0 && profile_.work.value != profile_.home.value;
        // "The dog is a dog" would say nothing.
        if (lower_case(name) == "the " + role_in_words(world_, id_)) {
            return cat("This is ", name, ".");
        }
        return cat(subject, " is ", role, profile_.age >= 0 ? cat(" of ", profile_.age) : "",
                   goes_out ? " who spends most days at " + place(profile_.work) : "", ".");
    }

    std::string doing() const {
        std::string where;
        if (profile_.place.value == 0) {
            where = profile_.walking ? "on the move" : "out and about";
        } else if (profile_.walking) {
            where = cat("on ", they_.own, profile_.place.value == profile_.home.value ? " way " : " way to ",
                        place(profile_.place));
        } else {
            where = "at " + place(profile_.place);
        }
        if (profile_.activity >= 0) {
            where += (profile_.walking ? " for " : ", busy with ") + activity(profile_.activity);
        }
        const bool has_changed = profile_.last_activity >= 0 && profile_.last_activity != profile_.activity;
        return cat(they_.is, where, has_changed ? ", after " + activity(profile_.last_activity) : "", ".");
    }

    std::string feeling() const {
        if (profile_.need < 0) {
            return {};
        }
        if (profile_.level >= 0) {
            return cat(they_.is, profile_.level >= 0.3 ? "content." : "well enough.");
        }
        std::string cause;
        const std::optional<std::size_t> influence = mood_of(world_.view(), id_).influence;
        if (profile_.lowered_by != nullptr && !(influence && is_ever_present(world_.content.influences[*influence]))) {
            cause = cat(", and \"", plain_words(profile_.lowered_by), "\" is making it worse");
        }
        return cat(they_.is, profile_.level < -0.5 ? "very low on " : "low on ",
                   plain_words(world_.content.needs[static_cast<std::size_t>(profile_.need)].name), cause, ".");
    }

    std::string closest() const {
        if (lists_.ties.empty() || std::abs(lists_.ties.front().opinion) < society::friendship) {
            return {};
        }
        const populace_profile_tie& tie = lists_.ties.front();
        const std::string other = mention_of(world_, inner(world_, tie.person));
        return tie.opinion < 0 ? cat(they_.subject, "cannot stand ", other, ".")
                               : cat(they_.is, "closest to ", they_.own, " ", tie.relation, ", ", other, ".");
    }

    std::string heard() const {
        if (lists_.news.empty()) {
            return {};
        }
        const populace_news& news = lists_.news.front();
        const PersonId culprit = inner(world_, news.culprit);
        const std::optional<std::size_t> corpse = world_.content.deaths.stimulus;
        if (culprit && corpse && world_.content.stimuli[*corpse].name == news.stimulus) {
            return cat(they_.has, "heard of the death of ", mention_of(world_, culprit), ".");
        }
        return cat(they_.has, news.teller.value != 0 ? "heard of the " : "witnessed the ", plain_words(news.stimulus),
                   culprit ? " by " + mention_of(world_, culprit) : "", ".");
    }

    std::string due() const {
        if (profile_.due_activity < 0 && profile_.due_place.value == 0) {
            return {};
        }
        const auto time = static_cast<Seconds>(profile_.due_time);
        const Seconds now = world_.state.now().count;
        const std::string when = cat(time / day > now / day ? " tomorrow at " : " at ", hour_in_words(time));
        return cat(they_.is, "due", profile_.due_place.value != 0 ? " at " + place(profile_.due_place) : "",
                   profile_.due_activity >= 0 ? " for " + activity(profile_.due_activity) : "",
                   time > now ? when : " soon", ".");
    }

    const world::World& world_;
    PersonId id_;
    const populace_profile& profile_;
    const populace_world::Queries& lists_;
    Pronouns they_;
};

void describe_mood(const world::World& world, PersonId id, populace_profile& out) {
    const Mood mood = mood_of(world.view(), id);
    out.need = mood.need ? static_cast<std::int32_t>(*mood.need) : -1;
    out.level = mood.level;
    if (mood.influence) {
        out.lowered_by = world.content.influences[*mood.influence].name.c_str();
    } else if (mood.need && activity_rate(world.view(), id, *mood.need) < 0) {
        const ActivityId base = world.content.activities[world.state.people[id].top.activity].base;
        out.lowered_by = world.content.activities[base].name.c_str();
        out.lowered_by_activity = true;
    }
}

} // namespace

populace_status populace_get_forecast(populace_world* world, populace_person person, double time,
                                      populace_forecast* forecast) {
    const bool sound = world != nullptr && has_size(forecast) && time >= world->world->state.now().count &&
                       time <= limits::clock_days * day;
    return about_person(world, person, sound, [&](const world::World& in, PersonId id) {
        const Person& own = in.state.people[id];
        predict::Prediction prediction{own.at.place, {}};
        const std::optional<visitors::Timetable>& visits = in.content.archetypes[own.archetype].visits;
        const bool is_due =
            !visits || in.content.schedules[visits->hours].at(GameTime::at(static_cast<Seconds>(time))).open;
        if (is_away(in.state, id) || (is_alive(in.state, id) && !is_due)) {
            prediction.place = {};
            prediction.certainty = is_due ? 0 : 1;
            world->queries.reason = is_due ? "They are away, and may be visiting by then." : "They will be away then.";
        } else if (!is_alive(in.state, id)) {
            prediction.certainty = 1;
            world->queries.reason = "They have died.";
        } else if (own.flags.has(PersonFlag::extra) && static_cast<Seconds>(time) > in.state.now().count) {
            prediction.place = {};
            world->queries.reason = "They are only passing through.";
        } else {
            prediction = predict::predict_whereabouts(in.view(), id, static_cast<Seconds>(time));
            world->queries.reason = forecast_reason(in, id, prediction);
        }
        return deliver(forecast, {0, outer(in.content, prediction.activity), outer(in, prediction.place),
                                  prediction.certainty, world->queries.reason.c_str()});
    });
}

populace_status populace_get_profile(populace_world* world, populace_person person, populace_profile* profile) {
    return about_person(world, person, has_size(profile), [&](const world::World& in, PersonId id) {
        const Person& own = in.state.people[id];
        populace_world::Queries& lists = world->queries;
        populace_profile out{};
        lists.name = title_of(in, id);
        out.name = lists.name.c_str();
        out.role = in.content.archetypes[own.archetype].role.index;
        out.age = age_in_years(in, id);
        out.home = outer(in, own.home);
        out.work = outer(in, own.work);
        describe_mood(in, id, out);
        list_strongest_ties(in, id, lists);
        out.ties = array_of(lists.ties);
        list_fresh_news(in, id, lists.news);
        out.news = array_of(lists.news);
        out.place = outer(in, own.at.place);
        out.walking = own.flags.has(PersonFlag::walking);
        out.activity = outer(in.content, own.top.activity);
        out.last_activity = outer(in.content, own.last);
        list_done_today(in, id, lists.done_today);
        out.done_today = array_of(lists.done_today);
        out.due_activity = -1;
        const bool has_future = is_alive(in.state, id) && !own.flags.has(PersonFlag::extra);
        if (const std::optional<predict::Entry> due = has_future ? predict::next_due(in.view(), id) : std::nullopt) {
            out.due_time = static_cast<double>(due->from);
            out.due_place = outer(in, due->place);
            out.due_activity = outer(in.content, due->activity);
        }
        lists.text = ProfileText(in, id, out, lists).write();
        out.text = lists.text.c_str();
        return deliver(profile, out);
    });
}

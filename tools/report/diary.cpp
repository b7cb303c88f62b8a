// Builds a diary's entries from one person's events.
#include "report/diary.hpp"

#include "common/wording.hpp"
#include "common/wrapper.hpp"

#include <algorithm>
#include <array>
#include <fmt/core.h>
#include <map>

namespace populace::tools {
namespace {

constexpr const char* resumed = "back to ";

std::string company_text(const Simulation& simulation, const populace_event& event) {
    return " with " + holder_name(simulation, {event.partner, {}});
}

/// Returns one step of a bargain, such as "offered 2 coin for 3 bread".
std::string offer_text(const populace_event& event) {
    const std::string_view reply = event.text;
    const std::string terms = fmt::format("{:.0f} {} for {:.0f} {}", event.paid, event.item, event.amount, event.name);
    if (reply == "offered" || reply == "countered") {
        return (reply == "offered" ? "offered " : "was asked ") + terms;
    }
    return reply == "accepted" ? "struck a deal" : "struck no deal";
}

} // namespace

Diary::Diary(const Simulation& simulation, populace_person person, double from)
    : simulation_(simulation), person_(person), title_(person_text(simulation, person)),
      until_(std::max(simulation.time(), from) + day) {
    listen_to_all(simulation, person);
    // After a load, the person may be in the middle of an activity.
    if (const populace_person_info info = simulation.person(person); info.activity >= 0 && from <= simulation.time()) {
        entries_.push_back({simulation.time(), info.activity, info.place, "still: "});
    }
}

void Diary::read(const std::vector<populace_event>& events) {
    for (const populace_event& event : events) {
        if (event.person.value == person_.value && event.time >= until_ - day - 1 && event.time < until_) {
            // They may have grown up since the run began.
            if (entries_.empty() && simulation_->get_person(person_)) {
                title_ = person_text(simulation_, person_);
            }
            add(event);
            add_walk(event);
        }
    }
}

void Diary::add(const populace_event& event) {
    died_ = event.kind == POPULACE_REVIVED ? until_ : died_;
    const bool carries_on =
        !entries_.empty() && entries_.back().activity == event.activity && entries_.back().ending.empty();
    if (event.kind == POPULACE_ACTIVITY_STARTED || event.kind == POPULACE_ACTIVITY_RESUMED ||
        event.kind == POPULACE_IDLE_STARTED) {
        if (!carries_on || entries_.back().place.value != event.place.value || !entries_.back().company.empty()) {
            entries_.push_back(
                {event.time, event.activity, event.place, event.kind == POPULACE_ACTIVITY_RESUMED ? resumed : ""});
        }
    } else if (event.kind == POPULACE_DIED) {
        died_ = event.time;
        entries_.push_back({event.time, -1, event.place, fmt::format("died ({})", event.name)});
    } else if (event.kind == POPULACE_VISIT_BEGAN || event.kind == POPULACE_VISIT_ENDED) {
        entries_.push_back({event.time, -1, event.place, event.kind == POPULACE_VISIT_BEGAN ? "arrived" : "left"});
    } else if (event.kind == POPULACE_SCENE_JOINED && event.partner.value != 0) {
        if (!carries_on) {
            entries_.push_back({event.time, event.activity, event.place});
        }
        entries_.back().company = company_text(simulation_, event);
    } else if (!entries_.empty()) {
        if (carries_on) {
            add_progress(event);
        }
        add_outcome(event);
    }
}

void Diary::add_progress(const populace_event& event) {
    Entry& entry = entries_.back();
    if (event.kind == POPULACE_TRIP_STARTED) {
        // An activity that goes to a person starts where the walker stands, and only the walk tells where it leads.
        if (!entry.has_stayed && event.place.value != 0) {
            entry.place = event.place;
        }
        entry.walked += event.length;
    } else if (event.kind == POPULACE_STAGE_STARTED) {
        entry.has_stayed = true;
        if (event.partner.value != 0) {
            entry.company = company_text(simulation_, event);
        }
    } else if (event.kind == POPULACE_ACTIVITY_PAUSED) {
        entry.ending = ", interrupted";
    } else if (event.kind == POPULACE_ACTIVITY_ENDED && event.outcome != POPULACE_DONE) {
        entry.ending = event.outcome == POPULACE_FAILED
                           ? fmt::format(", in vain ({})", failure_text(simulation_, event))
                           : ", cut short";
    }
}

void Diary::add_walk(const populace_event& event) {
    constexpr std::array endings{POPULACE_TRIP_STARTED, POPULACE_TRIP_ENDED, POPULACE_ACTIVITY_PAUSED,
                                 POPULACE_ACTIVITY_ENDED, POPULACE_DIED};
    if (!walks_.empty() && std::ranges::count(endings, event.kind) > 0) {
        walks_.back().to = std::min(walks_.back().to, event.time);
    }
    if (event.kind == POPULACE_TRIP_STARTED) {
        walks_.push_back({event.time, until_});
    }
}

void Diary::add_outcome(const populace_event& event) {
    const bool theirs = event.to.person.value == person_.value;
    const bool from_here = event.from.place.value != 0 ? event.from.place.value == event.place.value
                                                       : event.from.person.value != person_.value;
    std::string what;
    switch (event.kind) {
    case POPULACE_MADE: what = "made"; break;
    case POPULACE_USED: what = "used"; break;
    case POPULACE_LOST: what = "lost"; break;
    case POPULACE_TRADED: what = theirs || from_here ? "bought" : "sold"; break;
    case POPULACE_TRANSFERRED: what = theirs || from_here ? "got" : "gave"; break;
    case POPULACE_DROPPED: what = "let go of"; break;
    case POPULACE_PICKED_UP: what = "picked up"; break;
    case POPULACE_BUILT: entries_.back().note("finished it"); break;
    case POPULACE_STAKED:
    case POPULACE_CLEARED: {
        // The map changes a little after the deed, by when the person has begun their next activity.
        const bool has_moved_on = entries_.size() > 1 && event.time < entries_.back().time + 300;
        entries_[entries_.size() - (has_moved_on ? 2 : 1)].note(
            (event.kind == POPULACE_STAKED ? "chose a site for a new " : "cleared away the ") +
            std::string(event.name));
        break;
    }
    case POPULACE_OFFERED: entries_.back().note(offer_text(event)); break;
    case POPULACE_WED: entries_.back().note("married " + holder_name(simulation_, {event.partner, {}})); break;
    case POPULACE_GOAL_REACHED: entries_.back().note(fmt::format("reached the goal {}", event.name)); break;
    case POPULACE_LEARNED:
        entries_.back().note(fmt::format("learned of {} by {}", event.name, holder_name(simulation_, event.from)));
        break;
    case POPULACE_GROUP_JOINED: entries_.back().note("left in company"); break;
    case POPULACE_CONTEST_SETTLED: entries_.back().note(event.outcome == POPULACE_DONE ? "won" : "was beaten"); break;
    case POPULACE_STORY: entries_.back().note(fmt::format("story: {}", event.name)); break;
    case POPULACE_CUE:
        entries_.back().note(event.text != nullptr ? fmt::format("\"{}\"", event.text)
                                                   : fmt::format("({})", event.name));
        break;
    default: break;
    }
    if (!what.empty()) {
        entries_.back().note(what, event.name, event.amount);
    }
}

void Diary::Entry::note(const std::string& what, const std::string& item, double count) {
    const auto same =
        std::ranges::find_if(notes, [&](const Note& each) { return each.what == what && each.item == item; });
    (same != notes.end() ? *same : notes.emplace_back(Note{what, item})).count += count;
}

std::vector<Diary::Line> Diary::lines() const {
    std::vector<Line> all;
    for (const Entry& entry : entries_) {
        // Going back to something for under a minute is not worth a line.
        if (entry.prefix == resumed && entry.notes.empty() && &entry != &entries_.back() &&
            std::next(&entry)->time < entry.time + 60) {
            continue;
        }
        std::string notes;
        for (const Note& note : entry.notes) {
            notes += fmt::format("{}{}{}", notes.empty() ? ": " : ", ", note.what,
                                 note.item.empty() ? "" : fmt::format(" {:.0f} {}", note.count, note.item));
        }
        const std::string text = fmt::format(
            "{}  {}{}{}{}{}{}{}", clock_text(entry.time), entry.prefix,
            entry.activity < 0 && entry.prefix.empty() ? "(nothing to do)"
                                                       : simulation_.name(POPULACE_ACTIVITIES, entry.activity),
            entry.company, entry.place.value == 0 ? "" : " at " + place_text(simulation_, entry.place, person_),
            entry.walked < 2 ? "" : fmt::format(", a walk of {:.0f} m", entry.walked), entry.ending, notes);
        all.push_back({entry.time, entry.activity, text});
    }
    return all;
}

void Diary::print() const {
    fmt::print("\nThe diary of {}\n", title_);
    if (const auto person = simulation_->get_person(person_); entries_.empty() && person && person->away) {
        fmt::print("  They were away all day.\n");
    }
    for (const Line& line : lines()) {
        fmt::print("  {}\n", line.text);
    }
}

populace_person typical_person(const Simulation& simulation) {
    const std::vector<populace_person> people = simulation.people();
    const std::size_t stride = (people.size() / 1000) + 1;
    // Start a fifth of the way in: a large population is housed from a corner of the map, where life is not typical.
    for (std::size_t i = stride > 1 ? people.size() / 5 : 0; i < people.size(); i += stride) {
        if (simulation.person(people[i]).work.value != 0) {
            return people[i];
        }
    }
    // If nobody has a workplace, take the first person of the commonest role.
    std::map<std::int32_t, std::vector<populace_person>> by_role;
    for (std::size_t i = 0; i < people.size(); i += stride) {
        by_role[simulation.person(people[i]).role].push_back(people[i]);
    }
    return std::ranges::max_element(by_role, {}, [](const auto& role) { return role.second.size(); })->second.front();
}

} // namespace populace::tools

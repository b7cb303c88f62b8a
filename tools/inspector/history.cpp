// Turns events into log lines and timelines, and draws the log.
#include "history.hpp"

#include "widgets.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace populace::inspector {
namespace {

constexpr std::size_t most_lines = 5000;
/// These events are rare enough to listen to for a whole city.
constexpr std::array news{POPULACE_WEATHER_CHANGED,
                          POPULACE_ACTIVITY_STALLED,
                          POPULACE_STORY,
                          POPULACE_DIED,
                          POPULACE_BORN,
                          POPULACE_STAKED,
                          POPULACE_BUILT,
                          POPULACE_CLEARED,
                          POPULACE_WED,
                          POPULACE_BURIED,
                          POPULACE_FINED,
                          POPULACE_JAILED,
                          POPULACE_VISIT_BEGAN,
                          POPULACE_VISIT_ENDED};
constexpr std::array personal{POPULACE_ACTIVITY_STARTED,
                              POPULACE_ACTIVITY_ENDED,
                              POPULACE_ACTIVITY_PAUSED,
                              POPULACE_ACTIVITY_RESUMED,
                              POPULACE_IDLE_STARTED,
                              POPULACE_TRIP_STARTED,
                              POPULACE_TRIP_ENDED,
                              POPULACE_SCENE_JOINED,
                              POPULACE_MADE,
                              POPULACE_TRADED,
                              POPULACE_TRANSFERRED,
                              POPULACE_OFFERED,
                              POPULACE_CONTEST_SETTLED,
                              POPULACE_POST_TAKEN,
                              POPULACE_POST_LEFT,
                              POPULACE_VAR_CHANGED,
                              POPULACE_CUE,
                              POPULACE_GROUP_JOINED,
                              POPULACE_DROPPED,
                              POPULACE_PICKED_UP,
                              POPULACE_GOAL_REACHED,
                              POPULACE_LEARNED,
                              POPULACE_SAID};

/// Routine events get no line: trips show on the timeline, and a completed activity is followed by the next one's
/// start. A cue that has a line is logged as that line.
bool is_worth_a_line(const populace_event& event) {
    const auto is_it = [&event](auto kind) { return kind == event.kind; };
    const bool routine = event.kind == POPULACE_TRIP_STARTED || event.kind == POPULACE_TRIP_ENDED ||
                         (event.kind == POPULACE_CUE && event.text != nullptr) ||
                         (event.kind == POPULACE_ACTIVITY_ENDED && event.outcome == POPULACE_DONE);
    return !routine &&
           (std::any_of(news.begin(), news.end(), is_it) || std::any_of(personal.begin(), personal.end(), is_it));
}

std::string verb_of(const populace_event& event) {
    switch (event.kind) {
    case POPULACE_ACTIVITY_STARTED: return "starts";
    case POPULACE_ACTIVITY_ENDED: return event.outcome == POPULACE_FAILED ? "fails at" : "breaks off";
    case POPULACE_ACTIVITY_PAUSED: return "pauses";
    case POPULACE_ACTIVITY_RESUMED: return "resumes";
    case POPULACE_IDLE_STARTED: return "idles";
    case POPULACE_CUE: return "shows";
    case POPULACE_SCENE_JOINED: return "joins in";
    case POPULACE_BURIED: return "is buried";
    case POPULACE_JAILED: return "is jailed";
    case POPULACE_VISIT_BEGAN: return "arrives";
    case POPULACE_VISIT_ENDED: return "leaves";
    case POPULACE_FINED: return "is fined " + std::to_string(std::llround(event.amount));
    case POPULACE_MADE:
    case POPULACE_TRADED:
    case POPULACE_TRANSFERRED: return event_name(event.kind) + (" " + std::to_string(std::llround(event.amount)));
    default: return words(event_name(event.kind)) + ":";
    }
}

} // namespace

History::History(populace_world* world, std::uint32_t most_followed) : world_(world), most_followed_(most_followed) {
    restart();
}

void History::restart() {
    if (const double now = time_of(world_); std::abs(now - time_) > 1e-3) {
        time_ = now;
        days_.clear();
        lines_.clear();
        last_lines_.clear();
    }
    for (const populace_event_kind kind : news) {
        world_.listen(kind);
    }
    const auto info = world_.get_world();
    follows_all_ = info && info->people <= most_followed_;
    if (follows_all_) {
        for (const populace_event_kind kind : personal) {
            world_.listen(kind);
        }
        for (const populace_person person : *world_.get_people()) {
            follow(person);
        }
    }
}

void History::follow(populace_person person) {
    const auto info = world_.get_person(person);
    if (!info || days_.count(person.value) > 0) { // NOLINT(readability-container-contains): this is C++17
        return;
    }
    days_[person.value].push_back(
        {time_of(world_), name_in(world_, POPULACE_ACTIVITIES, info->activity), info->place, info->walking, {}});
    listen_to(person);
}

void History::listen_to(populace_person person) {
    world_.watch(person, true);
    for (std::size_t i = 0; !follows_all_ && i < personal.size(); ++i) {
        world_.listen(personal.at(i), person);
    }
}

void History::read_events() {
    time_ = time_of(world_);
    const View<populace_event> events = *world_.get_events();
    for (std::size_t i = 0; i < events.size(); ++i) {
        if (events[i].kind == POPULACE_BORN && follows_all_) {
            follow(events[i].person);
        } else if (events[i].kind == POPULACE_DIED) {
            days_.erase(events[i].person.value);
        } else if (events[i].kind == POPULACE_SAID) {
            keep_line(events[i]);
        }
        extend_day(events[i]);
        // After a long skip most lines would be dropped unread, so only the last events are formatted.
        if (is_worth_a_line(events[i]) && i + (4 * most_lines) >= events.size()) {
            lines_.push_back({{events[i].person, events[i].place}, describe(events[i])});
        }
    }
    while (lines_.size() > most_lines) {
        lines_.pop_front();
    }
}

void History::keep_line(const populace_event& event) {
    if (last_lines_.size() > std::max<std::size_t>(most_followed_, most_lines)) {
        last_lines_.clear();
    }
    last_lines_[event.person.value] = clock_text(event.time) + "  \"" + event.text + "\"";
}

std::string History::last_line_of(populace_person person) const {
    const auto found = last_lines_.find(person.value);
    return found == last_lines_.end() ? "" : found->second;
}

void History::extend_day(const populace_event& event) {
    const bool begins = event.kind == POPULACE_ACTIVITY_STARTED || event.kind == POPULACE_ACTIVITY_RESUMED ||
                        event.kind == POPULACE_IDLE_STARTED;
    const auto found = days_.find(event.person.value);
    if (found == days_.end() || (!begins && event.kind != POPULACE_TRIP_STARTED && event.kind != POPULACE_TRIP_ENDED)) {
        return;
    }
    std::deque<Stretch>& day = found->second;
    const std::string activity = name_in(world_, POPULACE_ACTIVITIES, event.activity);
    std::optional<double> chosen = event.time;
    if (event.kind != POPULACE_ACTIVITY_STARTED && event.kind != POPULACE_IDLE_STARTED) {
        // A trip or a resumption goes on with an activity that was chosen earlier.
        const auto same = [&activity](const Stretch& each) { return each.activity == activity; };
        const auto earlier = std::find_if(day.rbegin(), day.rend(), same);
        chosen = earlier != day.rend() ? earlier->chosen : std::nullopt;
    }
    if (day.back().from != event.time) {
        day.emplace_back();
    }
    day.back() = {event.time, activity, event.place, event.kind == POPULACE_TRIP_STARTED, chosen};
    while (day.size() > 1 && day[1].from < event.time - seconds_a_day) {
        day.pop_front();
    }
}

std::string History::describe(const populace_event& event) {
    std::string line = clock_text(event.time) + " ";
    const auto add = [&line](const char* prefix, const std::string& part) {
        line += part.empty() ? "" : prefix + part;
    };
    add(" ", name_of(world_, {event.person, {}}));
    if (event.kind == POPULACE_SAID) {
        add(" to ", name_of(world_, {event.partner, {}}));
        return line + ": \"" + event.text + "\"";
    }
    if (event.kind == POPULACE_OFFERED) {
        add(" bargains with ", name_of(world_, {event.partner, {}}));
        return line + ": " + std::to_string(std::llround(event.paid)) + " " + words(event.item) + " for " +
               std::to_string(std::llround(event.amount)) + " " + words(event.name) + ", " + event.text;
    }
    add(" ", verb_of(event));
    add(" ", event.name != nullptr ? words(event.name) : name_in(world_, POPULACE_ACTIVITIES, event.activity));
    add(", ", event.text != nullptr ? event.text : "");
    add(" with ", name_of(world_, {event.partner, {}}));
    add(" at ", name_of(world_, {{}, event.place}));
    return line;
}

const std::deque<History::Stretch>* History::day_of(populace_person person) const {
    const auto found = days_.find(person.value);
    return found == days_.end() ? nullptr : &found->second;
}

std::vector<std::string> History::log() const {
    std::vector<std::string> texts;
    texts.reserve(lines_.size());
    for (const Line& line : lines_) {
        texts.push_back(line.text);
    }
    return texts;
}

populace_holder History::draw_log(populace_holder selected) {
    filter_.Draw("Filter", ImGui::GetFontSize() * 11);
    if (ImGui::IsItemHovered()) {
        ImGui::SetTooltip("bread,ale shows lines with either; -starts hides those with that word");
    }
    ImGui::SameLine();
    ImGui::Checkbox("Selected only", &only_selected_);
    std::vector<const Line*> shown;
    for (auto line = lines_.rbegin(); line != lines_.rend(); ++line) {
        const bool theirs = selected.person.value != 0 ? line->about.person.value == selected.person.value
                                                       : line->about.place.value == selected.place.value;
        if ((theirs || !only_selected_) && filter_.PassFilter(line->text.c_str())) {
            shown.push_back(&*line);
        }
    }
    populace_holder clicked{};
    ImGui::BeginChild("lines");
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(shown.size()));
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            const Line& line = *shown[static_cast<std::size_t>(row)];
            if (choice(line.text, static_cast<std::uint64_t>(row))) {
                clicked.person = line.about.person;
            }
        }
    }
    ImGui::EndChild();
    return clicked;
}

} // namespace populace::inspector

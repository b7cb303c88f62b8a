// Matches events to the chronicle's sentences, and fills in the names.
#include "viewer/chronicle.hpp"

#include "common/wrapper.hpp"
#include "viewer/phrases.hpp"

#include <fmt/core.h>

namespace populace::viewer {
namespace {

constexpr std::size_t most_entries = 10'000;

/// Returns the key that the event would have in the chronicle's table, or empty text if it can have none.
std::string headline_key(const tools::Simulation& simulation, const populace_event& event) {
    if (event.kind == POPULACE_STORY || event.kind == POPULACE_DIED) {
        return fmt::format("{}.{}", event.kind == POPULACE_STORY ? "story" : "died", event.name);
    }
    if (event.kind != POPULACE_STAKED && event.kind != POPULACE_BUILT) {
        return "";
    }
    const auto place = simulation->get_place(event.place);
    return place ? fmt::format("{}.{}", event.kind == POPULACE_STAKED ? "staked" : "built", place->kind) : "";
}

} // namespace

void Chronicle::after_reload() {
    headlines_ = style_of(simulation_, "world", "").chronicle;
    year_ = simulation_.environment().year;
}

double Chronicle::next_stop(double goal) const {
    return is_kept() ? std::min(goal, simulation_.environment().day * tools::day) : goal;
}

void Chronicle::forget_after(double time) {
    std::erase_if(entries_, [time](const Entry& entry) { return entry.time > time; });
}

std::string Chronicle::sentence_for(const populace_event& event, std::string text) const {
    const auto village_of = [this](populace_person person) {
        const auto life = simulation_->get_life(person);
        return life ? life->village : populace_place{};
    };
    const auto place = simulation_->get_place(event.place);
    for (const auto& [slot, holder] : {std::pair<std::string_view, populace_holder>{"{person}", {event.person, {}}},
                                       {"{partner}", {event.partner, {}}},
                                       {"{place}", {{}, event.place}},
                                       {"{place.village}", {{}, place ? place->village : populace_place{}}},
                                       {"{person.village}", {{}, village_of(event.person)}},
                                       {"{partner.village}", {{}, village_of(event.partner)}}}) {
        for (std::size_t at = text.find(slot); at != std::string::npos; at = text.find(slot, at)) {
            if (holder.person.value == 0 && holder.place.value == 0) {
                return "";
            }
            const std::string name = title_of(simulation_, holder);
            text.replace(at, slot.size(), name);
            at += name.size();
        }
    }
    return capitalised(std::move(text));
}

void Chronicle::add(Entry entry) {
    for (auto same = entries_.rbegin(); same != entries_.rend() && same->year == entry.year; ++same) {
        if (same->text == entry.text) {
            same->times += std::floor(entry.time / tools::day) > std::floor(same->latest / tools::day) ? 1 : 0;
            same->latest = entry.time;
            return;
        }
    }
    if (entries_.size() == most_entries) {
        entries_.pop_front();
    }
    entries_.push_back(std::move(entry));
}

void Chronicle::update(std::span<const populace_event> events) {
    if (!is_kept()) {
        return;
    }
    const populace_environment now = simulation_.environment();
    const std::uint32_t year_before = std::exchange(year_, now.year);
    // A skip may have passed the new year, and then its earlier events belong to the old one.
    const double midnight = (now.day - 1) * tools::day;
    for (const populace_event& event : events) {
        const auto headline = std::ranges::find(headlines_, headline_key(simulation_, event), &Headline::event);
        if (headline == headlines_.end()) {
            continue;
        }
        if (std::string text = sentence_for(event, headline->text); !text.empty()) {
            add({event.time, event.time < midnight ? year_before : now.year, std::move(text),
                 event.place.value != 0 ? populace_holder{{}, event.place} : populace_holder{event.person, {}}});
        }
    }
}

} // namespace populace::viewer

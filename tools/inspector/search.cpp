// A case-insensitive search that is spread over frames, so that a large world causes no stall.
#include "search.hpp"

#include "widgets.hpp"

#include <algorithm>

namespace populace::inspector {
namespace {

constexpr std::size_t most_results = 100;
constexpr std::size_t a_frame = 5000;

std::string folded(std::string text) {
    for (char& c : text) {
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return words(std::move(text));
}

} // namespace

void Search::restart() {
    all_.clear();
    results_.clear();
}

void Search::begin() {
    if (all_.empty()) {
        for (const populace_person person : *world_.get_people()) {
            all_.push_back({person, {}});
        }
        for (const populace_place place : *world_.get_places()) {
            all_.push_back({{}, place});
        }
    }
    sought_ = folded(typed_.data());
    next_ = 0;
    results_.clear();
    // An exact match is listed first, without waiting for the scan to reach it.
    if (const auto person = world_.find_person(typed_.data())) {
        consider({*person, {}});
    } else if (const auto place = world_.find_place(typed_.data())) {
        consider({{}, *place});
    }
}

void Search::consider(populace_holder holder) {
    std::string line;
    std::string key;
    if (const auto person = world_.get_person(holder.person)) {
        line = person->name + (", " + name_in(world_, POPULACE_ROLES, person->role));
        key = person->key;
    } else if (const auto place = world_.get_place(holder.place)) {
        line = place->name + (" (" + words(place->kind) + ")");
        key = place->key;
    }
    const bool listed = !results_.empty() && results_[0].holder.person.value == holder.person.value &&
                        results_[0].holder.place.value == holder.place.value;
    if (!line.empty() && !listed && folded(line + "\n" + key).find(sought_) != std::string::npos) {
        results_.push_back({holder, line});
    }
}

void Search::look_further() {
    for (const std::size_t end = std::min(next_ + a_frame, all_.size());
         next_ < end && results_.size() < most_results;) {
        consider(all_[next_++]);
    }
}

populace_holder Search::draw() {
    if (ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-1);
    const bool entered = ImGui::InputTextWithHint("##sought", "A name, key, role or kind", typed_.data(), typed_.size(),
                                                  ImGuiInputTextFlags_EnterReturnsTrue);
    if (all_.empty() || folded(typed_.data()) != sought_) {
        begin();
    }
    look_further();
    populace_holder clicked = entered && !results_.empty() ? results_[0].holder : populace_holder{};
    ImGui::BeginChild("results");
    for (const Result& result : results_) {
        clicked = choice(result.text, result.holder.person.value + result.holder.place.value) ? result.holder : clicked;
    }
    if (results_.size() == most_results) {
        note("There may be more; type more of the name.");
    } else if (next_ < all_.size()) {
        note("Looking...");
    } else if (results_.empty()) {
        note("Nobody and no place matches.");
    }
    ImGui::EndChild();
    return clicked;
}

} // namespace populace::inspector

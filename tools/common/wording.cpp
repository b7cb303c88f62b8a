// The text formats that the commands and the report share.
#include "common/wording.hpp"

#include "common/wrapper.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace populace::tools {

std::string clock_text(double time) {
    const auto minutes = static_cast<std::int64_t>(time / 60);
    return fmt::format("{:02}:{:02}", minutes / 60 % 24, minutes % 60);
}

std::string moment_text(double time) {
    const std::int64_t seconds = static_cast<std::int64_t>(time) % 60;
    return fmt::format("day {} {}{}", static_cast<std::int64_t>(time / day) + 1, clock_text(time),
                       seconds == 0 ? "" : fmt::format(":{:02}", seconds));
}

std::string duration_text(double seconds) {
    auto left = static_cast<std::int64_t>(seconds);
    std::string text;
    for (const auto& [unit, size] : {std::pair{"d", 86'400}, {"h", 3600}, {"min", 60}, {"s", 1}}) {
        text += left >= size ? fmt::format("{}{}", left / size, unit) : "";
        left %= size;
    }
    return text.empty() ? "0s" : text;
}

std::string counted(std::uint64_t count, std::string_view one, std::string_view many) {
    return fmt::format("{} {}", count, count == 1 ? one : many);
}

void print_repairs(const Simulation& simulation, const std::string& save) {
    for (const std::string& repair : simulation.repairs()) {
        fmt::print(stderr, "{}: repaired: {}\n", save, repair);
    }
}

std::string place_text(const Simulation& simulation, populace_place place, populace_person person) {
    const populace_person_info info = *simulation->get_person(person);
    return place.value == info.home.value && place.value != info.work.value ? "home"
                                                                            : holder_name(simulation, {{}, place});
}

std::string person_text(const Simulation& simulation, populace_person person) {
    const populace_person_info info = simulation.person(person);
    std::string text =
        fmt::format("{} ({}{}", info.name, std::string_view(info.name) == info.key ? "" : fmt::format("{}; ", info.key),
                    simulation.name(POPULACE_ROLES, info.role));
    for (const char* trait : items_of<const char*>(info.traits)) {
        text += fmt::format(", {}", trait);
    }
    return text + ")";
}

std::string failure_text(const Simulation& simulation, const populace_event& event) {
    std::string cause = event.text;
    std::ranges::replace(cause, '_', ' ');
    return fmt::format("stage {:.0f}{}: {}{}", event.amount,
                       event.place.value == 0 ? "" : ", " + holder_name(simulation, {{}, event.place}), cause,
                       event.item != nullptr ? fmt::format(" of {}", event.item) : "");
}

void print_warnings(std::optional<Script>& script) {
    for (const std::string& warning : script ? script->take_warnings() : std::vector<std::string>{}) {
        fmt::print(stderr, "{}\n", warning);
    }
}

} // namespace populace::tools

// Formats text with the standard library alone, so that a game needs nothing more to compile it.
#include "reading.hpp"

#include <algorithm>
#include <cmath>

namespace populace::inspector {
namespace {

std::string two_digits(long long number) { return (number < 10 ? "0" : "") + std::to_string(number); }

} // namespace

double time_of(const World& world) { return world.get_environment()->time; }

std::string words(std::string key) {
    std::replace(key.begin(), key.end(), '_', ' ');
    return key;
}

std::string name_in(const World& world, populace_table table, std::int32_t index, const char* none) {
    const View<const char*> names = *world.get_names(table);
    return words(static_cast<std::size_t>(index) < names.size() ? names[static_cast<std::size_t>(index)] : none);
}

std::string name_of(World& world, populace_holder holder) {
    if (const auto person = world.get_person(holder.person)) {
        return person->name;
    }
    const auto place = world.get_place(holder.place);
    return place ? place->name : "";
}

std::string clock_text(double time) {
    const auto minutes = static_cast<long long>(time / 60);
    return two_digits(minutes / 60 % 24) + ":" + two_digits(minutes % 60);
}

std::string signed_text(double number) {
    const long long hundredths = std::llround(std::min(std::abs(number), 1e12) * 100);
    return (number < 0 ? "-" : "+") + std::to_string(hundredths / 100) + "." + two_digits(hundredths % 100);
}

} // namespace populace::inspector

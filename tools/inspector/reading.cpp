#include "reading.hpp"

#include <algorithm>
#include <cmath>

namespace populace::inspector {
namespace {

std::string two_digits(long long number) { return (number < 10 ? "0" : "") + std::to_string(number); }

} // namespace

double time_of(const populace_world* world) {
    return read<populace_environment>(populace_get_environment, world).value_or(populace_environment{}).time;
}

std::string words(std::string key) {
    std::replace(key.begin(), key.end(), '_', ' ');
    return key;
}

std::string name_in(const populace_world* world, populace_table table, std::int32_t index, const char* none) {
    const View<const char*> names = list<const char*>(populace_get_names, world, table);
    return words(static_cast<std::size_t>(index) < names.size() ? names[static_cast<std::size_t>(index)] : none);
}

std::string name_of(populace_world* world, populace_holder holder) {
    if (const auto person = read<populace_person_info>(populace_get_person, world, holder.person)) {
        return person->name;
    }
    const auto place = read<populace_place_info>(populace_get_place, world, holder.place);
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

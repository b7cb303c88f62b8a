// Fills in the blanks of a line that has been said, as the game reads its event. The event has all that is needed, with
// serial numbers for its people and places.

#include "api/handle.hpp"
#include "features/speech/queries.hpp"
#include "model/census.hpp"

namespace populace::api {
namespace {

/// Turns a key into words.
std::string spaced_out(std::string key) {
    std::ranges::replace(key, '_', ' ');
    return key;
}

/// Returns the person's name or else their role, as in "the guard". With `first`, a name of several words that begins
/// with a capital letter is cut to the first of them.
std::string spoken_name(const world::World& world, PersonId serial, bool first) {
    const PersonId id = serial ? inner(world, populace_person{serial.index + std::uint64_t{1}}) : PersonId{};
    if (!id) {
        return "someone";
    }
    const std::string name = name_of(world.content, world.state, id);
    const Archetype& archetype = world.content.archetypes[world.state.people[id].archetype];
    if (name.empty()) {
        std::string key = spaced_out(archetype.name);
        if (key.front() >= 'a' && key.front() <= 'z') {
            key.front() = static_cast<char>(key.front() - 'a' + 'A');
        }
        return archetype.numbered ? "the " + spaced_out(world.content.roles[archetype.role.index]) : key;
    }
    return first && (name.front() < 'a' || name.front() > 'z') ? name.substr(0, name.find(' ')) : name;
}

/// Returns the place's name or else its kind, as in "the shop".
std::string spoken_place(const world::World& world, PlaceId serial) {
    const PlaceId id = serial ? inner(world, populace_place{serial.index + std::uint64_t{1}}) : PlaceId{};
    if (!id) {
        return "somewhere";
    }
    const Place& place = world.map.places[id];
    const bool is_numbered = place.kind && std::ranges::any_of(place.name, is_digit);
    return place.title.empty() ? "the " + spaced_out(is_numbered ? world.map.kinds[place.kind].name : place.name)
                               : place.title;
}

std::string spoken_blank(const world::World& world, const Event& event, speech::Blank blank) {
    using enum speech::Blank;
    const Content& content = world.content;
    switch (blank) {
    case self:
    case self_first: return spoken_name(world, event.person, blank == self_first);
    case partner: return spoken_name(world, event.partner, false);
    case partner_first: {
        // Nobody is addressed with an article.
        const std::string name = spoken_name(world, event.partner, true);
        return name.starts_with("the ") ? name.substr(4) : name;
    }
    case subject:
    case subject_first: return spoken_name(world, event.from.person, blank == subject_first);
    case teller:
    case teller_first: return spoken_name(world, event.to.person, blank == teller_first);
    case subject_place: return spoken_place(world, event.from.place);
    case place: return spoken_place(world, event.place);
    case activity: return event.activity ? spaced_out(content.activities[event.activity].name) : "nothing";
    case need:
        return event.amount > 0 ? spaced_out(content.needs[static_cast<std::size_t>(event.amount) - 1].name)
                                : "nothing";
    case cause:
        return event.paid > 0 ? spaced_out(content.influences[static_cast<std::size_t>(event.paid) - 1].name)
                              : "nothing";
    }
    return {};
}

} // namespace

std::string spoken_text(const world::World& world, const Event& event) {
    const std::string& written = world.content.speech.wordings[event.detail].text;
    return speech::fill_blanks(written, [&](std::string_view name) -> std::optional<std::string> {
        const std::optional<speech::Blank> blank = speech::blank_named(name);
        if (!blank) {
            return std::nullopt;
        }
        // A blank that begins a sentence begins with a capital.
        const std::string_view before = trim(std::string_view(written.data(), name.data() - 1));
        std::string words = spoken_blank(world, event, *blank);
        if ((before.empty() || std::string_view(".!?").find(before.back()) != std::string_view::npos) &&
            !words.empty() && words.front() >= 'a' && words.front() <= 'z') {
            words.front() = static_cast<char>(words.front() - 'a' + 'A');
        }
        return words;
    });
}

} // namespace populace::api

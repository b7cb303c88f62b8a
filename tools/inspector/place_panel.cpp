// The panel for a selected place: its opening hours, its slots and who is there.
#include "panels.hpp"
#include "widgets.hpp"

#include <algorithm>
#include <cmath>

namespace populace::inspector {
namespace {

constexpr std::size_t most_listed = 200;

void draw_hours(World& world, populace_place place) {
    const DayStrip strip(time_of(world));
    const double end = strip.midnight() + seconds_a_day;
    std::string line;
    for (const populace_opening& opening : *world.get_hours(place, strip.midnight(), end)) {
        strip.fill(opening.opens, opening.closes, good);
        line += (line.empty() ? "" : ", ") + clock_text(opening.opens) + "-" +
                (opening.closes == end ? "24:00" : clock_text(opening.closes));
    }
    strip.finish();
    text(line.empty() ? "Closed all day" : line);
}

void draw_slots(World& world, populace_place place, const populace_place_info& info, populace_holder& clicked) {
    if (info.slots == UINT32_MAX) {
        text("Ordinary slots taken: " + std::to_string(info.taken));
    } else {
        bar(0, static_cast<float>(info.taken) / static_cast<float>(std::max(info.slots, 1U)), plain, "taken",
            std::to_string(info.taken) + " of " + std::to_string(info.slots));
    }
    if (info.visitors < info.slots) {
        note(info.visitors == 0 ? "It takes no visitors."
                                : "It takes up to " + std::to_string(info.visitors) + " visitors.");
    }
    for (const populace_slot& slot : *world.get_slots(place)) {
        const std::string name = words(slot.name != nullptr ? slot.name : "slot") +
                                 (slot.anchor != nullptr ? " at " + words(slot.anchor) : "") + ": ";
        if (slot.holder.value == 0) {
            note(name + "free");
        }
        link(world, name, {slot.holder, {}}, clicked);
    }
    std::size_t number = 0;
    for (const populace_person person : *world.get_queue(place)) {
        if (++number <= most_listed) {
            link(world, "Number " + std::to_string(number) + " in the queue: ", {person, {}}, clicked);
        }
    }
}

void draw_holders(World& world, populace_place place, populace_holder& clicked) {
    std::size_t count = 0;
    for (const populace_person person : *world.get_people_at(place)) {
        const auto own = world.get_person(person);
        if (own && ++count <= most_listed) {
            const std::string doing = name_in(world, POPULACE_ACTIVITIES, own->activity, "no activity");
            link(world, doing + (own->walking ? ", on the way: " : ": "), {person, {}}, clicked);
        }
    }
    if (count == 0 || count > most_listed) {
        note(count == 0 ? "Nobody" : "and " + std::to_string(count - most_listed) + " more");
    }
}

/// Draws the village that the place belongs to, with what it and each other village think of each other.
void draw_village(World& world, populace_place own, populace_holder& clicked) {
    for (const populace_village& village : *world.get_villages()) {
        if (village.place.value == own.value) {
            link(world,
                 std::to_string(village.people) + " people and " + std::to_string(village.places) + " places in ",
                 {{}, own}, clicked);
        } else if (const long standing = std::lround(*world.get_relation(own, village.place)); standing != 0) {
            link(world, "Standing " + std::to_string(standing) + " with ", {{}, village.place}, clicked);
        }
    }
}

} // namespace

populace_holder draw_place(World& world, populace_place place) {
    populace_holder clicked{};
    const auto info = world.get_place(place);
    if (!info) {
        note("It has gone.");
        return clicked;
    }
    text(info->name);
    note(words(info->kind) + (info->indoors ? ", indoors, " : ", in the open, ") + (info->open ? "open" : "closed") +
         " now (" + info->key + ")");
    draw_belongings(world, {{}, place});
    std::vector<std::string> offers;
    for (const std::int32_t activity : *world.get_offers(place)) {
        offers.push_back((offers.empty() ? "Offers " : "") + name_in(world, POPULACE_ACTIVITIES, activity));
    }
    notes(offers);
    draw_company(world, {{}, place}, clicked);
    if (info->village.value != 0 && section("Village")) {
        draw_village(world, info->village, clicked);
    }
    if (section("Hours today")) {
        draw_hours(world, place);
    }
    if (section("Slots")) {
        draw_slots(world, place, *info, clicked);
    }
    if (section("Who is here")) {
        draw_holders(world, place, clicked);
    }
    return clicked;
}

} // namespace populace::inspector

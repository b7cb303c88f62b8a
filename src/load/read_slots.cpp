// Reads the `slots` key of a place or a kind. A slot is room for one person. The key is a number (`slots = 12`), a list
// of slots, or a table by name (`slots.bed = 4`), in which `any` stands for the ordinary slots that need no asking for.
// The `Admission` counts the ordinary slots. The `Fitting` lists the described ones, which have a name or a table of
// their own.

#include "load/reading.hpp"

namespace populace::load {
namespace {

/// Reads the table of one slot. `origin` is the position of the place, and is absent for a kind.
Slot read_slot(const toml::Field& field, SlotName name, std::optional<Point> origin) {
    Slot slot;
    slot.name = name;
    toml::Fields keys(field);
    const toml::Field position = keys["position"];
    const toml::Field offset = keys["offset"];
    if (position && (offset || !origin)) {
        position.fail_at_key(offset ? R"(a slot has a "position" or an "offset"; remove one)"
                                    : "the places of a kind lie apart; give offset = [x, y] from each instead");
    } else if (position) {
        const Point point = position.point(origin->z);
        slot.offset = {point.x - origin->x, point.y - origin->y, point.z - origin->z};
    } else if (offset) {
        slot.offset = offset.point();
    }
    if (const toml::Field facing = keys["facing"]) {
        slot.facing = static_cast<float>(facing.number(0, {-360, 360}));
    }
    slot.anchor = keys["anchor"].text();
    slot.pose = keys["pose"].text();
    const toml::Field approach = keys["approach"];
    if (approach && !slot.offset) {
        approach.fail_at_key(R"(only a slot that lies somewhere is approached; add "position" or "offset")");
    } else if (const std::vector<double> by = approach.numbers(2, 2, {-2, 2}, "[0, -0.6]"); !by.empty()) {
        slot.approach = {static_cast<float>(by[0]), static_cast<float>(by[1])};
    }
    keys.finish();
    return slot;
}

SlotName find_or_add_name(Reading& reading, const toml::Field& entry) {
    std::vector<std::string>& names = reading.map.slot_names;
    if (const auto position = find_name(entry.key(), names)) {
        return static_cast<SlotName>(*position);
    }
    if (names.size() >= limits::content) {
        entry.fail_at_key(cat("a world has at most ", limits::content, " names for slots; share some"));
        return ordinary;
    }
    names.push_back(entry.key());
    return static_cast<SlotName>(names.size() - 1);
}

} // namespace

bool read_slots(Reading& reading, const toml::Field& field, std::optional<Point> position, Admission& admission,
                Fitting& fitting) {
    if (!field) {
        return false;
    }
    const bool described_before = !fitting.slots.empty();
    fitting.slots.clear();
    // Reads the slots of one name: a number of them, one table or a list of tables.
    const auto read_some = [&](const toml::Field& some, SlotName name) {
        const std::size_t before = fitting.slots.size();
        if (some.is(toml::Value::Type::table) || some.is(toml::Value::Type::list)) {
            for (const toml::Field& item : some.list(limits::described_slots)) {
                fitting.slots.push_back(read_slot(item, name, position));
            }
        } else if (name != ordinary) {
            fitting.slots.resize(before + static_cast<std::size_t>(some.whole(0, {0, limits::described_slots})),
                                 {name, {}, {}, {}});
        } else {
            admission.slots = static_cast<std::uint32_t>(some.whole(admission.slots, {0, limits::people}));
            return;
        }
        if (name == ordinary) {
            admission.slots = static_cast<std::uint32_t>(fitting.slots.size() - before);
        }
    };
    if (field.is(toml::Value::Type::table)) {
        admission.slots = unlimited;
        for (const toml::Field& entry : field.entries(limits::options)) {
            read_some(entry, find_or_add_name(reading, entry));
        }
    } else {
        read_some(field, ordinary);
    }
    if (fitting.slots.size() > limits::described_slots) {
        field.fail(cat("a place has at most ", limits::described_slots, " named or placed slots; make it two places"));
    }
    return described_before || !fitting.slots.empty();
}

SlotName slot_named(Reading& reading, const toml::Field& field) {
    return static_cast<SlotName>(field.choice(reading.map.slot_names, "place with slots called").value_or(ordinary));
}

} // namespace populace::load

// Adds, moves and renames places, doors, lanes and people.
#include "common/failure.hpp"
#include "editor/edits.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace populace::editor {
namespace {

double to_centimetre(double metres) { return std::round(metres * 100) / 100; }

/// Moves a position, or both corners of a box.
Value shifted(Value numbers, Point by) {
    const std::size_t count = numbers.items.size() == 4 ? 4 : std::min<std::size_t>(numbers.items.size(), 2);
    for (std::size_t i = 0; i < count; ++i) {
        if (const double step = i % 2 == 0 ? by.x : by.y; step != 0) {
            numbers.items[i].number = to_centimetre(numbers.items[i].number + step);
        }
    }
    return numbers;
}

bool is_a_kind(const WorldFiles& files, const std::string& name) {
    return files.get({"kinds", name}) || std::ranges::any_of(files.keys("places"), [&](const std::string& place) {
               return std::ranges::count(split(files.text({"places", place, "kind"}), ','), name) > 0;
           });
}

} // namespace

Point point_of(const Value& position) {
    return {position.number_at(0), position.number_at(1),
            position.items.size() == 3 ? std::optional(position.number_at(2)) : std::nullopt};
}

Value value_of(Point point) {
    Value value = Value::numbers({to_centimetre(point.x), to_centimetre(point.y)});
    if (point.z) {
        value.items.push_back(Value::of(to_centimetre(*point.z)));
    }
    return value;
}

Value bounds_of(Point a, Point b) {
    return Value::numbers({to_centimetre(std::min(a.x, b.x)), to_centimetre(std::min(a.y, b.y)),
                           to_centimetre(std::max(a.x, b.x)), to_centimetre(std::max(a.y, b.y))});
}

void require_entry(const WorldFiles& files, const Path& entry) {
    if (!files.get(first_of(entry, 2))) {
        throw tools::Failure(
            fmt::format("No file defines {}. It has been removed, or the world makes it as it loads.", entry[1]));
    }
}

Path add_entry(WorldFiles& files, const std::string& section, const std::string& stem, const Value& entry) {
    Path path{section, files.free_key(section, stem)};
    files.set(path, entry);
    return path;
}

Path add_person(WorldFiles& files, const std::string& role, const std::string& home) {
    Value person;
    if (!role.empty()) {
        person.put("role", Value::of(role));
    }
    person.put("home", Value::of(home));
    if (files.scales_people()) {
        person.put("unique", Value::flag(true));
    }
    return add_entry(files, "people", role.empty() ? "person" : role, person);
}

Path add_door(WorldFiles& files, const std::string& from, std::string to, Point at) {
    if (to.empty()) {
        to = add_entry(files, "areas", "room", Value::table())[1];
    }
    Value door;
    if (from != "outdoors") {
        door.put("from", Value::of(from));
    }
    door.put("to", Value::of(to));
    door.put("position", value_of(at));
    return add_entry(files, "doors", "door", door);
}

void erase_door(WorldFiles& files, const std::string& door) {
    const Path area{"areas", files.text({"doors", door, "to"})};
    files.erase({"doors", door});
    if (files.text(area) == "{}" && !files.has_reference({"area", "from", "to", "extends"}, area[1])) {
        files.erase(area);
    }
}

void move_entry(WorldFiles& files, const Path& entry, Point by) {
    require_entry(files, entry);
    if (entry[0] == "places") {
        for (const Slot& slot : slots_of(files, entry[1])) {
            if (const std::optional<Value> position = files.get(slot.path / "position")) {
                files.set(slot.path / "position", shifted(*position, by));
            }
        }
    }
    for (const char* key : {"position", "bounds", "other_side"}) {
        if (const std::optional<Value> numbers = files.inherited(entry, key)) {
            files.set(entry / key, shifted(*numbers, by));
        }
    }
    if (std::optional<Value> points = files.inherited(entry, "points")) {
        for (Value& point : points->items) {
            point = shifted(point, by);
        }
        files.set(entry / "points", *points);
    }
}

void resize_place(WorldFiles& files, const std::string& place, Point a, Point b) {
    const Path entry{"places", place};
    require_entry(files, entry);
    const Value old = files.inherited(entry, "bounds").value_or(Value{});
    const Value bounds = bounds_of(a, b);
    if (bounds.number_at(0) == bounds.number_at(2) || bounds.number_at(1) == bounds.number_at(3)) {
        throw tools::Failure("Bounds need both a width and a depth.");
    }
    files.set(entry / "bounds", bounds);
    std::optional<Value> position = files.get(entry / "position");
    if (!position || position->items.size() < 2) {
        return;
    }
    for (const std::size_t axis : {0U, 1U}) {
        double& at = position->items[axis].number;
        if (at == old.number_at(axis)) {
            at = bounds.number_at(axis);
        } else if (at == old.number_at(axis + 2)) {
            at = bounds.number_at(axis + 2);
        } else if (at > old.number_at(axis) && at < old.number_at(axis + 2)) {
            at = std::clamp(at, bounds.number_at(axis), bounds.number_at(axis + 2));
        }
    }
    files.set(entry / "position", *position);
}

void set_position(WorldFiles& files, const Path& path, Point to) {
    require_entry(files, path);
    if (const std::optional<Value> old = files.get(path)) {
        to.z = point_of(*old).z;
    }
    files.set(path, value_of(to));
}

void rename_entry(WorldFiles& files, const Path& entry, const std::string& key) {
    require_entry(files, entry);
    files.rename(entry, key);
    // Where a kind has the place's old key, `at = "inn"` goes on meaning the kind.
    if (entry[0] == "places" && !is_a_kind(files, entry[1])) {
        files.replace_references({"home", "work", "start", "at", "go", "via", "place"}, entry[1], key);
    } else if (entry[0] == "places" && !files.inherited({"places", key}, "kind")) {
        files.set({"places", key, "kind"}, Value::of(entry[1]));
    } else if (entry[0] == "people") {
        files.replace_references({"owner", "key", "spouse", "parents", "staff", "on", "who"}, entry[1], key);
    } else if (entry[0] == "day_plans") {
        files.replace_references({"day_plans"}, entry[1], key);
    }
}

void list_name(WorldFiles& files, const Path& list, const std::string& name, bool listed) {
    require_entry(files, list);
    const Value old = files.get(list).value_or(Value::list({}));
    std::vector<Value> names(old.each().begin(), old.each().end());
    std::erase_if(names, [&name](const Value& each) { return in_lower_case(each.text) == in_lower_case(name); });
    if (listed) {
        names.insert(names.begin(), Value::of(name));
    }
    if (names.empty()) {
        files.erase(list);
    } else {
        files.set(list, Value::list(std::move(names)));
    }
}

void erase_day_plan(WorldFiles& files, const std::string& plan) {
    for (const char* section : {"people", "roles"}) {
        for (const std::string& key : files.keys(section)) {
            if (const Path list{section, key, "day_plans"};
                std::ranges::count(split(files.text(list), ','), plan) > 0) {
                list_name(files, list, plan, false);
            }
        }
    }
    files.erase({"day_plans", plan});
}

} // namespace populace::editor

// Edits a place's `slots`, which is a number, a list of slots, or a table that has a number, a slot or a list for each
// name.
#include "editor/edits.hpp"

#include <algorithm>

namespace populace::editor {
namespace {

Point middle_of_place(const WorldFiles& files, const Path& place) {
    if (const std::optional<Value> position = files.inherited(place, "position")) {
        return point_of(*position);
    }
    const Value box = files.inherited(place, "bounds").value_or(Value{});
    return {(box.number_at(0) + box.number_at(2)) / 2, (box.number_at(1) + box.number_at(3)) / 2};
}

bool is_placed(const Value& slot) { return slot.find("position") != nullptr || slot.find("offset") != nullptr; }

void gather_slots(const Value& value, const Path& path, Point middle, std::vector<Slot>& found) {
    if (path.size() < 4 || value.is_list()) {
        for (const Value& item : value.items) {
            gather_slots(item, path / item.key, middle, found);
        }
    } else if (is_placed(value)) {
        const Value* position = value.find("position");
        const Value* facing = value.find("facing");
        Point at = point_of(position != nullptr ? *position : *value.find("offset"));
        if (position == nullptr) {
            at = {middle.x + at.x, middle.y + at.y};
        }
        found.push_back({path, at, facing != nullptr ? std::optional(facing->number) : std::nullopt});
    }
}

/// Returns the slots of one name as a list, whichever way they are written.
Value as_slot_list(const std::optional<Value>& slots) {
    constexpr double most = 10'000;
    if (slots && slots->type == Value::Type::number) {
        return Value::list(std::vector<Value>(static_cast<std::size_t>(std::clamp(slots->number, 0.0, most))));
    }
    return slots ? Value::list({slots->each().begin(), slots->each().end()}) : Value::list({});
}

} // namespace

std::vector<Slot> slots_of(const WorldFiles& files, const std::string& place) {
    std::vector<Slot> found;
    const Path entry{"places", place};
    if (const std::optional<Value> slots = files.inherited(entry, "slots")) {
        gather_slots(*slots, entry / "slots", middle_of_place(files, entry), found);
    }
    return found;
}

void own_slots(WorldFiles& files, const std::string& place) {
    const Path entry{"places", place};
    require_entry(files, entry);
    if (const std::optional<Value> slots = files.inherited(entry, "slots")) {
        files.set(entry / "slots", *slots);
    }
}

Path add_slot(WorldFiles& files, const std::string& place, const std::string& name, Point at) {
    own_slots(files, place);
    Path path{"places", place, "slots"};
    const std::optional<Value> all = files.get(path);
    if (all && !all->is_table() && !name.empty()) {
        files.set(path, Value::table({{"any", *all}}));
    }
    if (!name.empty() || (all && all->is_table())) {
        path.push_back(name.empty() ? "any" : name);
    }
    Value slots = as_slot_list(files.get(path));
    const auto index = static_cast<std::size_t>(std::ranges::find_if_not(slots.items, is_placed) - slots.items.begin());
    slots.items.resize(std::max(slots.items.size(), index + 1));
    slots.items[index].put("position", value_of(at));
    files.set(path, slots);
    return path / std::to_string(index);
}

void move_slot(WorldFiles& files, const Path& slot, Point by) {
    own_slots(files, slot[1]);
    for (const char* key : {"position", "offset"}) {
        if (const std::optional<Value> old = files.get(slot / key)) {
            set_position(files, slot / key, {old->number_at(0) + by.x, old->number_at(1) + by.y});
        }
    }
}

void erase_slot(WorldFiles& files, const Path& slot) {
    own_slots(files, slot[1]);
    // An empty list would admit nobody, so the last slot takes its list with it.
    Path gone = slot;
    while (gone.size() > 3 && files.get(first_of(gone, gone.size() - 1)).value_or(Value{}).items.size() == 1) {
        gone.pop_back();
    }
    files.erase(gone);
}

} // namespace populace::editor

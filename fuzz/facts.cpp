#include "facts.hpp"

#include "c_calls.hpp"

#include <fmt/format.h>

namespace populace::testing {
namespace {

using tools::ask;
using tools::fill;
using tools::items_of;

std::string or_dash(const char* text) { return text != nullptr ? text : "-"; }

std::string point_text(populace_point point) { return fmt::format("{:.2f},{:.2f},{:.2f}", point.x, point.y, point.z); }

/// Each method that turns something into text also notes it among the names of the next fact that is added.
class FactFinder {
public:
    explicit FactFinder(const tools::Simulation& town) : town_(town), world_(town.world()) {}

    FactList find() {
        std::vector<populace_person> people = town_.people();
        std::ranges::copy(ask<populace_person>(populace_get_extras, world_), std::back_inserter(people));
        for (const populace_person id : people) {
            add_person(id);
            add_doings(id);
            add_life(id);
            add_holder({id, {}});
        }
        for (const populace_place id : town_.places()) {
            add_place(id);
            add_holder({{}, id});
        }
        add_holder({});
        add_ground();
        add_surroundings();
        return std::move(facts_);
    }

private:
    template <class... Parts> void add(const std::string& key, const Parts&... parts) {
        ShownFact& fact = facts_[key] = {{}, std::move(names_)};
        ((fact.value += fmt::format(" {}", parts)), ...);
        names_.clear();
    }

    std::string named(const char* name) { return name != nullptr ? *names_.insert(name).first : "-"; }
    std::string named(populace_table table, std::int32_t row) {
        return named(row < 0 ? nullptr : town_.name(table, row));
    }
    std::string who(populace_person id) { return named(fmt::format("person {}", id.value).c_str()); }
    std::string where(populace_place id) {
        if (id.value != 0) {
            named(town_.place(id).key);
        }
        return fmt::format("place {}", id.value);
    }
    std::string whose(populace_holder holder) {
        if (holder.person.value != 0) {
            return who(holder.person);
        }
        return holder.place.value != 0 ? where(holder.place) : "world";
    }

    void add_holder(populace_holder holder) {
        const bool is_world = holder.person.value == 0 && holder.place.value == 0;
        std::int32_t item = 0;
        for (const std::int32_t count : is_world ? std::vector<std::int32_t>{} : town_.items(holder)) {
            if (count != 0) {
                add(fmt::format("goods {} {}", whose(holder), named(POPULACE_ITEMS, item)), count);
            }
            ++item;
        }
        for (const char* name : town_.names(POPULACE_VARS)) {
            if (const std::optional<populace_var> var = town_.var(holder, name)) {
                add(fmt::format("variable {} {}", whose(holder), named(name)),
                    var->word != nullptr ? var->word : fmt::format("{:.6f}", var->number));
            }
        }
        if (const std::uint64_t value = value_of(holder, -1); value != 0) {
            add("value " + whose(holder), value);
        }
    }

    std::uint64_t value_of(populace_holder holder, std::int32_t slot) const {
        std::uint64_t value = 0;
        tools::require(populace_get_value(world_, holder, slot, &value));
        return value;
    }

    void add_person(populace_person id) {
        const populace_person_info info = town_.person(id);
        add("key " + who(id), holder_key(town_, {id, {}}));
        const std::string entry = town_.person(id).entry;
        add("who " + who(id), entry, or_dash(town_.person(id).died_of), info.extra);
        const std::string key = holder_key(town_, {id, {}});
        if (const char* name = town_.person(id).name; name != nullptr && key != name) {
            add("name " + who(id), holder_name(town_, {id, {}}));
        }
        add("address " + who(id), where(info.home), where(info.work));
        std::int32_t need = 0;
        for (const populace_need& each : town_.needs(id)) {
            add(fmt::format("need {} {}", who(id), named(POPULACE_NEEDS, need++)), fmt::format("{:.6f}", each.level));
        }
        // How far along an unseen walk someone is follows from their route, which is not saved.
        populace_point position{};
        const char* area = nullptr;
        if (!info.walking && populace_get_position(world_, id, &position, &area) == POPULACE_OK) {
            where(info.place);
            // On polygons the area is that of the ground, which a body that is stepping onto it has yet to take up.
            const bool is_on_polygons =
                !tools::ask<populace_polygon_info>(populace_get_polygons, world_, populace_point{-1e6, -1e6, 0},
                                                   populace_point{1e6, 1e6, 0})
                     .empty();
            add("position " + who(id), point_text(position), is_on_polygons ? "" : named(area));
        }
    }

    void add_doings(populace_person id) {
        std::string stack;
        for (const populace_frame& frame : town_.stack(id)) {
            stack += fmt::format("{}/{} at {};", named(POPULACE_ACTIVITIES, frame.activity), frame.stage,
                                 where(frame.place));
        }
        if (!stack.empty()) {
            add("doing " + who(id), stack);
        }
        for (const populace_order_info& order : ask<populace_order_info>(populace_get_orders, world_, id)) {
            add(fmt::format("order {}", order.order.value), who(id), order.kind, order.in_charge);
        }
        auto company = POPULACE_INIT(populace_scene);
        if (populace_get_group(world_, id, &company) == POPULACE_OK) {
            add("group " + who(id), members_of(company));
        }
        if (populace_get_scene(world_, {id, {}}, &company) == POPULACE_OK) {
            add("scene " + who(id), named(company.name), members_of(company),
                fmt::format("{}", fmt::join(items_of<const char*>(company.tuples), " ")));
        }
        if (const auto sensed = fill<populace_perception>(populace_get_perception, world_, id);
            sensed.stimulus != nullptr) {
            add("stimulus " + who(id), named(sensed.stimulus), point_text(sensed.position), sensed.time);
        }
    }

    std::string members_of(const populace_scene& scene) {
        std::string text;
        for (const populace_member& member : items_of<populace_member>(scene.members)) {
            text += fmt::format("{} as {};", who(member.person), or_dash(member.part));
        }
        return text;
    }

    void add_life(populace_person id) {
        auto life = POPULACE_INIT(populace_life);
        if (populace_get_life(world_, id, &life) != POPULACE_OK) {
            return;
        }
        add("life " + who(id), life.born, life.female, life.generation, life.mother.value, life.father.value);
        if (life.spouse.value != 0) {
            add("marriage " + who(id), who(life.spouse));
        }
        for (const populace_tie& tie : items_of<populace_tie>(life.ties)) {
            add(fmt::format("tie {} {}", who(id), who(tie.person)), tie.opinion, tie.met);
        }
        for (const populace_news& news : items_of<populace_news>(life.news)) {
            add(fmt::format("news {} {} {}", who(id), named(news.stimulus), who(news.culprit)), news.time);
        }
        if (auto memory = POPULACE_INIT(populace_memory); populace_get_memory(world_, id, &memory) == POPULACE_OK) {
            for (const populace_recollection& each : items_of<populace_recollection>(memory.places)) {
                add(fmt::format("memory {} {}", who(id), where(each.place)), each.seen, each.told);
            }
        }
    }

    void add_place(populace_place id) {
        const populace_place_info info = town_.place(id);
        add("site " + where(id), info.key, point_text(info.position));
        std::int32_t row = 0;
        for (const populace_slot& slot : ask<populace_slot>(populace_get_slots, world_, id)) {
            if (const std::uint64_t value = value_of({{}, id}, row++); value != 0) {
                add(fmt::format("slot {} {} {}", where(id), or_dash(slot.name), value), or_dash(slot.anchor));
            }
        }
    }

    void add_ground() {
        for (const populace_lane_info& lane : ask<populace_lane_info>(populace_get_lanes, world_)) {
            std::string points;
            for (const populace_point point : items_of<populace_point>(lane.points)) {
                points += point_text(point) + ";";
            }
            // A generated street is no part of a save.
            if (std::string_view(lane.key).find('#') == std::string_view::npos) {
                add("lane " + named(lane.key), named(lane.area), points, lane.length);
            }
        }
        for (const populace_door_info& door : ask<populace_door_info>(populace_get_doors, world_)) {
            add("door " + named(door.key), named(door.from), named(door.to), point_text(door.position), door.locked);
        }
        const auto grid = fill<populace_grid>(populace_get_grid, world_);
        std::string cells;
        for (const std::uint8_t blocked : items_of<std::uint8_t>(grid.blocked)) {
            cells += blocked != 0 ? '#' : '.';
        }
        add("cells", cells);
    }

    void add_surroundings() {
        add("time", town_.time());
        for (const populace_body& body : town_.bodies()) {
            add("body " + who(body.person), named(body.area), body.mover, body.walking);
        }
        for (const populace_request_info& request : requests_of(town_)) {
            named(POPULACE_ACTIVITIES, request.activity);
            add(fmt::format("request {}", request.request.value), who(request.person), request.kind);
        }
        for (const populace_thing_info& thing : ask<populace_thing_info>(populace_get_things, world_)) {
            add(fmt::format("thing {}", thing.thing.value), named(POPULACE_ITEMS, thing.item), thing.count,
                point_text(thing.position), named(thing.area), thing.flying);
        }
        for (const populace_tally& tally : town_.tallies()) {
            add("totals " + named(POPULACE_ACTIVITIES, tally.activity), tally.started, tally.done, tally.failed,
                tally.aborted, tally.trips, tally.seconds);
        }
        std::int32_t item = 0;
        for (const populace_account& account : accounts_of(town_)) {
            add("account " + named(POPULACE_ITEMS, item++), account.made, account.used, account.lost, account.sold);
        }
    }

    const tools::Simulation& town_;
    populace_world* world_;
    std::set<std::string> names_;
    FactList facts_;
};

} // namespace

FactList facts_of(const tools::Simulation& town) { return FactFinder(town).find(); }

std::string facts_text(const FactList& facts) {
    std::string text;
    for (const auto& [key, fact] : facts) {
        text += fmt::format("{}:{}\n", key, fact.value);
    }
    return text;
}

} // namespace populace::testing

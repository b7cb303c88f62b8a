// Gives each person a role and a schedule, each patrol an activity, and each lock its key.
#include "import/tiled/people_text.hpp"

#include "common/worlds.hpp"
#include "import/shared/sheet_text.hpp"
#include "import/shared/words.hpp"
#include "import/tiled/world_text.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

namespace populace::tools::tiled {
namespace {

constexpr std::string_view shelter = R"(["get_out_of_the_rain"])";

std::string lines_of(const Keys& keys) {
    std::string lines;
    for (const auto& [key, value] : keys) {
        lines += fmt::format("{} = {}\n", key, value);
    }
    return lines;
}

class PeopleWriter {
public:
    PeopleWriter(Plan& plan, const std::vector<NewPlace>& places, Roles& roles, Draft& draft)
        : plan_(&plan), places_(&places), roles_(&roles), draft_(&draft) {
        for (const NewPlace& place : places) {
            taken_.insert(place.key);
        }
    }

    void add_patrol(const Patrol& patrol) {
        constexpr std::size_t most_stages = 32;
        const std::string halt = R"({ do = "stand_guard", lasts = "10min", vary = "5min" })";
        const auto go = [this](std::size_t row) { return fmt::format("{{ go = {} }}", place_key(row)); };
        std::vector<std::string> stages;
        for (const std::size_t row : patrol.waypoints) {
            stages.push_back(go(row));
            if (stages.size() == 1) {
                stages.push_back(halt);
            }
        }
        stages.push_back(patrol.is_loop ? go(patrol.waypoints.front()) : halt);
        // They come back by the same points, if the stages have room for those.
        if (!patrol.is_loop && 2 * patrol.waypoints.size() <= most_stages) {
            std::transform(patrol.waypoints.rbegin() + 1, patrol.waypoints.rend() - 1, std::back_inserter(stages), go);
        }
        const std::string& key =
            patrols_.emplace_back(unique_key(fmt::format("patrol_{}", patrol.thing->object->id), taken_));
        add("activities", key,
            {{"category", R"("work")"},
             {"priority", "1"},
             {"stages", fmt::format("[\n  {},\n]", fmt::join(stages, ",\n  "))}});
    }

    void add_person(const Person& person) {
        const Thing& thing = *person.thing;
        const std::string name = person.is_added ? "" : thing.labels().name;
        const std::string role = role_of(person);
        Keys keys{{"unique", "true"},
                  {"role", toml_text(role)},
                  {"home", person.home ? place_key(*person.home) : R"("house")"},
                  {"start", place_key(person.start)}};
        const auto parent = parents_.find(role);
        const std::string& model = parent != parents_.end() ? parent->second : role;
        if (person.work) {
            keys["work"] = place_key(*person.work);
        } else if (model == "worker" || model == "innkeeper") {
            keys["work"] = toml_text(model == "worker" ? "workplace" : "tavern");
        }
        if (!name.empty()) {
            keys["name"] = toml_text(name);
        }
        if (!person.is_added) {
            add_properties(thing, keys);
        }
        circles_.insert(keys["role"]);
        if (keys.contains("family")) {
            circles_.insert(keys["family"]);
        }
        if (person.patrol) {
            if (shelters_) {
                keys["without"] = shelter;
            }
            keys["schedule"] = schedule(*plan_->patrols[*person.patrol].thing, toml_text(patrols_[*person.patrol]));
        } else if (!keys.contains("work")) {
            if (!std::exchange(has_idlers_, true)) {
                add("activities", "stand_about", {{"category", R"("leisure")"}, {"priority", "1"}});
            }
            keys["schedule"] = schedule(thing, fmt::format(R"({{ do = "stand_about", at = {} }})", keys["start"]));
        }
        add("people", key_for(thing, person.is_added ? "guard" : "person", name), keys);
    }

    void add_link(const Link& link, double tile_size) {
        const Thing& thing = *link.thing;
        const std::string from = fmt::format("[{}]", metres(link.from, tile_size));
        const std::string to = fmt::format("[{}]", metres(link.to, tile_size));
        Keys keys{{"from", from}, {"to", to}};
        const std::vector<std::string> holders = holders_of(thing);
        if (!holders.empty()) {
            keys["key"] = toml_list(holders);
        }
        if (const Property* locked = thing.property("locked")) {
            const std::optional<bool> flag = locked_flag(thing);
            const std::string value = flag ? fmt::format("{}", *flag) : toml_value(*locked);
            if (accepts(thing, "locked", fmt::format("terrains.probe.locked = {}\n", value))) {
                keys["locked"] = value;
            }
        }
        const std::string key = key_for(thing, "door", thing.labels().name);
        // A link's lock bars both directions, so the way out is a link of its own.
        if (link.leads_in) {
            keys["one_way"] = "true";
            add("links", unique_key(key + "_out", taken_), {{"from", to}, {"to", from}, {"one_way", "true"}});
        }
        add("links", key, keys);
    }

    std::vector<std::string> defined;

private:
    std::string place_key(std::size_t row) const { return toml_text((*places_)[row].key); }

    /// Returns the keys of the people, roles, families and items that open the door, and defines any new item.
    std::vector<std::string> holders_of(const Thing& door) {
        std::vector<std::string> holders;
        for (const Property& item : keys_of(door)) {
            const std::size_t before = holders.size();
            for (const auto& [person, key] : named_) {
                if (person->is_meant_by(door, item)) {
                    holders.push_back(key);
                }
            }
            if (const std::string word = short_name(key_of(item.value)); holders.size() == before && !word.empty()) {
                holders.push_back(word);
                if (!circles_.contains(toml_text(word))) {
                    define("items", word, "terrains.probe.key", "", ", a key that nobody has yet");
                }
            }
        }
        return holders;
    }

    void add(std::string_view section, const std::string& key, const Keys& keys) {
        draft_->entries.push_back({fmt::format("{}.{}", section, toml_key(key)), lines_of(keys)});
    }

    void define(std::string_view section, const std::string& name, std::string_view probe, std::string lines,
                std::string_view meaning) {
        if (tried_.emplace(section, name).second) {
            if (auto line = define_if_missing(*draft_, section, name, probe, std::move(lines), meaning)) {
                defined.push_back(std::move(*line));
            }
        }
    }

    /// Returns whether the loader takes the TOML, and lists the property if it does not.
    bool accepts(const Thing& thing, std::string_view property, const std::string& toml) {
        const std::string cause = objection(*draft_, toml);
        if (!cause.empty()) {
            plan_->passed_over.push_back(fmt::format("{} of {}: {}", shown(property), thing.title(), cause));
        }
        return cause.empty();
    }

    std::string key_for(const Thing& thing, std::string_view fallback, const std::string& name) {
        std::string key = short_name(key_of(name));
        if (key.empty() || taken_.contains(key) || is_in_template(key)) {
            key = fmt::format("{}_{}", key.empty() ? fallback : key, thing.object->id);
        }
        key = unique_key(key, taken_);
        if (thing.type == Thing::Type::person) {
            named_.emplace_back(&thing, key);
        }
        return key;
    }

    /// Returns whether life.toml starts with people of that key, whose place the person would otherwise take.
    bool is_in_template(const std::string& key) const {
        return life_.find(fmt::format("\n{} = ", key), life_.find("\n[people]")) != std::string::npos;
    }

    /// Returns the person's role, having defined it if no file does.
    std::string role_of(const Person& person) {
        if (const std::string role = Roles::stated(person); !role.empty()) {
            const std::string usual = Roles::usual(person, *plan_);
            define("roles", role, "people.probe.role", fmt::format("extends = {}\n", toml_text(usual)),
                   fmt::format(", who live as {}s do", usual));
            if (!roles_->is_defined(role)) {
                parents_.emplace(role, usual);
            }
        }
        return roles_->of(person, *plan_);
    }

    static void add_properties(const Thing& thing, Keys& keys) {
        Properties rest;
        for (const auto& [name, property] : thing.labels().properties) {
            const std::string key = letters_of(name);
            if ((key == "name" || key == "family") && !trimmed(property.value).empty()) {
                keys[key] = toml_text(key == "name" ? property.value : short_name(key_of(property.value)));
            } else if (key != "home" && key != "work" && key != "role") {
                rest.emplace(name, property);
            }
        }
        if (!rest.empty()) {
            keys["user"] = toml_table(user_keys(rest));
        }
    }

    std::string schedule(const Thing& thing, const std::string& entry) {
        const Property* own = thing.property("hours");
        const std::string hours = own != nullptr ? toml_text(own->value) : "";
        const bool sound =
            own != nullptr && accepts(thing, "hours", fmt::format("activities.probe.hours = {}\n", hours));
        return fmt::format("{{ {} = {} }}", sound ? hours : R"("08:00-12:00, 13:30-17:30")", entry);
    }

    Plan* plan_;
    const std::vector<NewPlace>* places_;
    Roles* roles_;
    Draft* draft_;
    std::string life_ = template_file("map", "life.toml").bytes;
    std::set<std::string> taken_;
    std::set<std::string> circles_; ///< The people's roles and families, in quotes.
    std::set<std::pair<std::string, std::string>> tried_;
    Keys parents_; ///< What each role that the import defines extends.
    std::vector<std::string> patrols_;
    std::vector<std::pair<const Thing*, std::string>> named_; ///< Each person's object and key.
    /// Whether the folder still has the template's activity, which a patrol would keep being broken off for.
    bool shelters_ = objection(*draft_, fmt::format("roles.probe.without = {}\n", shelter)).empty();
    bool has_idlers_ = false;
};

} // namespace

std::vector<std::string> write_people(Plan& plan, const std::vector<NewPlace>& places, double tile_size, Roles& roles,
                                      Draft& draft) {
    PeopleWriter writer(plan, places, roles, draft);
    std::ranges::for_each(plan.patrols, [&writer](const Patrol& patrol) { writer.add_patrol(patrol); });
    std::ranges::for_each(plan.people, [&writer](const Person& person) { writer.add_person(person); });
    std::ranges::for_each(plan.links, [&](const Link& link) { writer.add_link(link, tile_size); });
    return std::move(writer.defined);
}

} // namespace populace::tools::tiled

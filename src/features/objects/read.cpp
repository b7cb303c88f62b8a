// Reads each `[objects.NAME]` of the world files. A smart object is a place, such as a bench, that offers activities to
// people who walk past. A person can start only their archetype's options (the activities compiled for it), so this
// file also gives each archetype an option for every offer that it may use. The loader calls these functions through
// the module's hooks.

#include "features/objects/module.hpp"

namespace populace::objects {
namespace {

/// Returns the chance that at least one of `tries` tries succeeds. A fraction of a try has that fraction of the chance.
double over_tries(double chance, double tries) {
    double none = 1;
    for (int done = 0; done < tries; ++done) {
        none *= 1 - (chance * std::min(tries - done, 1.0));
    }
    return 1 - none;
}

void read_offers(load::Reading& reading, const toml::Field& field, Object& object) {
    const bool weighted = field.is(toml::Value::Type::table);
    for (const toml::Field& item : weighted ? field.entries(limits::options) : field.list(limits::options)) {
        const auto row =
            weighted ? item.key_choice(reading.activities, "activity") : item.choice(reading.activities, "activity");
        if (row && reading.out.activities[ActivityId(*row)].reaction) {
            item.fail(cat(in_quotes(reading.activities[*row]), " is a reaction, which only a stimulus starts"));
        } else if (row) {
            object.offers.push_back({ActivityId(*row), weighted ? item.number(1, {0.001, 1e6}) : 1});
        }
    }
}

/// Returns the archetype's option for doing the activity `base` at object number `index`, and adds that option if it is
/// missing. Unless the object is `sought`, an option added here can be started only by the object.
std::uint8_t option_for_offer(load::Reading& reading, load::ArchetypeCompiler& compiler,
                              const load::ArchetypeSpec& spec, std::size_t index, ActivityId base,
                              Archetype& archetype) {
    const Object& object = reading.out.objects[index];
    const Target own = reading.out.activities[base].target;
    const bool sought_before = object.at.kind && reading.map.kinds[object.at.kind].sought;
    const bool goes_there = own.kind == object.at.kind && own.place == object.at.place;
    const ActivityId id = compiler.variant_for(spec, base, goes_there ? toml::Value{} : reading.object_places[index]);
    if (object.at.kind) {
        // Compiling the activity marks the kind as `sought`, which makes the map list its nearest places. Someone who
        // is drawn in knows the place already, so the mark is kept only if people do have to search for the kind.
        const auto comes_back = [&](const Stage& stage) { return stage.target.kind == object.at.kind; };
        reading.map.kinds[object.at.kind].sought =
            sought_before || object.sought || std::ranges::count_if(reading.out.activities[id].stages, comes_back) > 1;
    }
    const auto known = std::ranges::find(archetype.options, id, &Option::activity);
    if (known != archetype.options.end()) {
        return static_cast<std::uint8_t>(known - archetype.options.begin());
    }
    Option& option = archetype.options.emplace_back(compiler.make_option(id, spec, archetype));
    if (!object.sought) {
        option.only_committed = option.only_offered = true;
        option.window = reading.intern({reading.out.climate.week(), {}}, archetype.where);
    }
    return static_cast<std::uint8_t>(archetype.options.size() - 1);
}

} // namespace

void read_objects(load::Reading& reading) {
    constexpr double walking_speed = 1.35; ///< Metres a second.
    for (const toml::Field& entry : reading.root["objects"].entries(limits::content)) {
        toml::Fields keys(entry);
        Object object;
        object.name = entry.key();
        object.where = entry.key_where();
        toml::Value overrides;
        overrides.where = overrides.key_where = object.where;
        overrides.put("at", load::site_or_name(entry, keys));
        object.at = reading.site(toml::Field(overrides.find("at"), reading.report));
        read_offers(reading, keys.required("offers", R"(["ACTIVITY"])"), object);
        object.users = reading.audience(keys["users"]);
        object.range = static_cast<float>(keys["range"].number(object.range, {0.5, 50}));
        // With `every`, `chance` applies to each such period of the play ticks that it takes to walk through the range.
        const double passing = 2 * object.range / walking_speed * play_ticks_per_second;
        const std::int64_t every = load::play_ticks(keys["every"], 0);
        object.chance =
            over_tries(keys["chance"].number(0.1, {0, 1}), every > 0 ? passing / static_cast<double>(every) : 1);
        object.filled = keys["filled"].number(0.3, {0, 1});
        object.sought = keys["sought"].flag(false);
        keys.finish();
        if (object.at.goal != Goal::here) {
            reading.out.objects.push_back(std::move(object));
            reading.object_places.push_back(std::move(overrides));
            reading.allow_pausing();
        }
    }
}

void list_started_activities(const load::Reading& reading, const load::ArchetypeSpec& /*habits*/,
                             const Archetype& /*archetype*/, std::set<ActivityId>& started) {
    for (const Object& object : reading.out.objects) {
        for (const Object::Offer& offer : object.offers) {
            started.insert(offer.activity);
        }
    }
}

void add_place_options(load::Reading& reading, load::ArchetypeCompiler& compiler, const load::ArchetypeSpec& spec,
                       Archetype& archetype) {
    for (std::size_t i = 0; i < reading.out.objects.size(); ++i) {
        const Object& object = reading.out.objects[i];
        // The archetype has not been added to the content yet, so its id is the number of those that have.
        if (object.users && !std::ranges::binary_search(*object.users, ArchetypeId(reading.out.archetypes.size()))) {
            continue;
        }
        for (const Object::Offer& offer : object.offers) {
            if (!spec.without.contains(offer.activity) && archetype.options.size() <= limits::options) {
                archetype.offers.push_back(
                    {i, option_for_offer(reading, compiler, spec, i, offer.activity, archetype), offer.weight});
            }
        }
    }
}

} // namespace populace::objects

#include "content/reading.hpp"
#include "core/text.hpp"

namespace populace {
namespace {

/// That at least one of so many tries succeeds, where the last may be a part of one.
double over_tries(double chance, double tries) {
    double none = 1;
    for (int done = 0; done < tries; ++done) {
        none *= 1 - (chance * std::min(tries - done, 1.0));
    }
    return 1 - none;
}

void read_offers(Reading& reading, const Field& field, Object& object) {
    const bool weighted = field.is(Value::Type::table);
    for (const Field& item : weighted ? field.entries(limits::options) : field.list(limits::options)) {
        const auto row =
            weighted ? item.key_choice(reading.activities, "activity") : item.choice(reading.activities, "activity");
        if (row && reading.out.activities[ActivityId(*row)].reaction) {
            item.fail(cat(in_quotes(reading.activities[*row]), " is a reaction, which only a stimulus starts"));
        } else if (row) {
            object.offers.push_back({ActivityId(*row), weighted ? item.number(1, {0.001, 1e6}) : 1});
        }
    }
}

} // namespace

void read_objects(Reading& reading) {
    constexpr double walking_speed = 1.35;
    for (const Field& entry : reading.root["objects"].entries(limits::definitions)) {
        Fields keys(entry);
        Object object;
        object.name = entry.key();
        object.where = entry.key_where();
        Value overrides;
        overrides.where = overrides.key_where = object.where;
        overrides.put("at", site_or_name(entry, keys));
        object.at = reading.site(Field(overrides.find("at"), reading.report));
        read_offers(reading, keys.required("offers", R"(["ACTIVITY"])"), object);
        object.users = reading.audience(keys["users"]);
        object.range = static_cast<float>(keys["range"].number(object.range, {0.5, 50}));
        const double passing = 2 * object.range / walking_speed * play_ticks_per_second;
        const std::int64_t every = play_ticks(keys["every"], 0);
        object.chance =
            over_tries(keys["chance"].number(0.1, {0, 1}), every > 0 ? passing / static_cast<double>(every) : 1);
        object.filled = keys["filled"].number(0.3, {0, 1});
        object.sought = keys["sought"].flag(false);
        keys.finish();
        if (object.at.goal != Goal::here) {
            reading.out.objects.push_back(std::move(object));
            reading.object_places.push_back(std::move(overrides));
        }
    }
}

Value site_or_name(const Field& entry, Fields& keys) {
    if (const Field at = keys["at"]) {
        return *at.raw();
    }
    Value name;
    name.type = Value::Type::text;
    name.key = "at";
    name.text = entry.key();
    name.where = name.key_where = entry.key_where();
    return name;
}

} // namespace populace

// Finds each person's start, home, work and patrol.
#include "import/tiled/people.hpp"

#include "common/failure.hpp"
#include "import/shared/sheet_text.hpp"
#include "import/shared/words.hpp"
#include "import/tiled/places.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <tuple>

namespace populace::tools::tiled {
namespace {

constexpr std::size_t most_walkers = 1000;

/// Drops the points that bend the line least, until it has no more than a patrol may.
void thin_out(std::vector<Point>& points) {
    constexpr std::size_t most_weighed = 2000;
    if (points.size() > most_weighed) {
        for (std::size_t i = 0; i < most_weighed; ++i) {
            points[i] = points[i * (points.size() - 1) / (most_weighed - 1)];
        }
        points.resize(most_weighed);
    }
    while (points.size() > most_waypoints) {
        const auto bend = [&points](std::size_t i) {
            return length_of(points[i] - points[i - 1]) + length_of(points[i + 1] - points[i]) -
                   length_of(points[i + 1] - points[i - 1]);
        };
        std::size_t least = 1;
        for (std::size_t i = 2; i + 1 < points.size(); ++i) {
            least = bend(i) < bend(least) ? i : least;
        }
        points.erase(points.begin() + static_cast<std::ptrdiff_t>(least));
    }
}

class Caster {
public:
    Caster(const Names& names, const Ground& ground, const Locks& locks, Roles& roles, Plan& plan)
        : names_(&names), ground_(&ground), locks_(&locks), roles_(&roles), plan_(&plan),
          drawn_places_(plan.places.size()) {}

    void add_patrol(const Thing& thing) {
        const Outline outline = thing.outline();
        std::vector<Point> points = outline.points;
        const bool meets_itself = points.size() > 3 && length_of(points.back() - points.front()) < 0.5;
        points.resize(points.size() - (meets_itself ? 1 : 0));
        if (points.size() > most_waypoints) {
            plan_->passed_over.push_back(fmt::format("all but {} points of {}", most_waypoints, thing.title()));
            thin_out(points);
        }
        std::vector<Point> reached;
        for (std::size_t i = 0; i < points.size(); ++i) {
            if (const auto at =
                    settle_point(points[i], fmt::format("point {} of {}", i + 1, thing.title()), *ground_, *plan_);
                at && (reached.empty() || reached.back() != *at)) {
                reached.push_back(*at);
            }
        }
        if (reached.size() < 2) {
            plan_->passed_over.push_back(
                fmt::format("the patrol of {}, as under two of its points can be reached", thing.title()));
            return;
        }
        Patrol& patrol = plan_->patrols.emplace_back(Patrol{&thing, {}, outline.closed || meets_itself});
        for (const Point at : reached) {
            patrol.waypoints.push_back(add_spot(thing, fmt::format("{}", patrol.waypoints.size() + 1), at));
        }
    }

    void add_person(const Thing& thing) {
        Person person{&thing};
        const auto own = std::ranges::find(plan_->patrols, &thing, &Patrol::thing);
        if (own != plan_->patrols.end()) {
            person.patrol = static_cast<std::size_t>(own - plan_->patrols.begin());
            person.start = own->waypoints.front();
        } else if (const std::optional<Point> at = settle_point(thing.spot(), thing.title(), *ground_, *plan_)) {
            person.patrol = named_patrol(thing);
            person.start = add_spot(thing, "spot", *at);
        } else {
            return;
        }
        // Work comes first, since it may give the role that holds the key of the home.
        person.work = named_place(person, "work");
        person.home = named_place(person, "home");
        plan_->people.push_back(person);
    }

    /// Gives each patrol that nobody walks to someone who stands at its start, to an idle guard of its map, or to a new
    /// guard.
    void staff_patrols() {
        for (std::size_t row = 0; row < plan_->patrols.size(); ++row) {
            if (std::ranges::count(plan_->people, std::optional(row), &Person::patrol) > 0) {
                continue;
            }
            const Patrol& patrol = plan_->patrols[row];
            Person* best = nullptr;
            double least = std::numeric_limits<double>::infinity();
            for (Person& person : plan_->people) {
                const double away =
                    length_of(plan_->places[person.start].position - plan_->places[patrol.waypoints.front()].position);
                const bool fits = away < 1 || (person.thing->map == patrol.thing->map && is_guard(*person.thing));
                if (!person.patrol && !person.work && away < least && fits) {
                    best = &person;
                    least = away;
                }
            }
            if (best == nullptr) {
                best = &plan_->people.emplace_back(Person{patrol.thing, true, patrol.waypoints.front()});
            }
            best->patrol = row;
        }
    }

    /// Lists those who stand or patrol where they have no key to go.
    void list_locked_posts() {
        for (const Person& person : plan_->people) {
            const std::vector<std::size_t> posts =
                person.patrol ? plan_->patrols[*person.patrol].waypoints : std::vector{person.start};
            if ((person.patrol || !person.work) &&
                !std::ranges::all_of(posts, [&](std::size_t row) { return admits(person, row); })) {
                plan_->locked.push_back(fmt::format("the {} of {}, who has no key to go there",
                                                    person.patrol ? "patrol" : "post", person.thing->title()));
            }
        }
    }

private:
    bool admits(const Person& person, std::size_t row) const {
        const Place& place = plan_->places[row];
        return !locks_->bars(place) || locks_->admits(*person.thing, roles_->of(person, *plan_), place);
    }

    bool is_guard(const Thing& thing) const {
        const Property* role = thing.property("role");
        return mentions(thing.labels().name, names_->tiled.guard) ||
               mentions(thing.labels().type, names_->tiled.guard) ||
               (role != nullptr && mentions(role->value, names_->tiled.guard));
    }

    std::size_t add_spot(const Thing& thing, std::string_view ending, Point at) {
        const std::string stem =
            short_name(key_of(thing.labels().name.empty() ? thing.labels().type : thing.labels().name));
        Place& place = plan_->places.emplace_back();
        place.key = fmt::format("{}_{}_{}", stem.empty() ? "path" : stem, thing.object->id, ending);
        place.kinds = {"waypoint"};
        place.keys = {{"user", R"({ look = "none" })"}};
        place.position = at;
        return plan_->places.size() - 1;
    }

    /// Returns the patrol that the person names, that names the person, or that is called after the person.
    std::optional<std::size_t> named_patrol(const Thing& person) const {
        const auto refers = [this](const Thing& from, const Thing& to, const Names::Words& words) {
            return std::ranges::any_of(from.labels().properties, [&](const auto& each) {
                return (mentions(each.first, words) || mentions(each.first, names_->people)) &&
                       to.is_meant_by(from, each.second);
            });
        };
        const std::string name = key_of(person.labels().name);
        std::optional<std::size_t> namesake;
        for (std::size_t row = 0; row < plan_->patrols.size(); ++row) {
            const Thing& line = *plan_->patrols[row].thing;
            if (refers(person, line, names_->tiled.patrol) || refers(line, person, names_->tiled.walker_property)) {
                return row;
            }
            const std::string title = key_of(line.labels().name);
            if (!namesake && !name.empty() && line.type == Thing::Type::patrol && line.map == person.map &&
                (title == name || title.starts_with(name + '_') || title.starts_with(name + "s_"))) {
                namesake = row;
            }
        }
        return namesake;
    }

    std::optional<std::size_t> named_place(Person person, std::string_view what) {
        const Thing& thing = *person.thing;
        const Property* property = thing.property(what);
        if (property == nullptr || trimmed(property->value).empty() || property->value == "0") {
            return std::nullopt;
        }
        // Of the places that fit, one on the person's own map comes first, and then the nearest. Any other of a kind
        // will do for one that is locked, but a namesake on another map will not.
        std::optional<std::size_t> best;
        std::tuple<bool, bool, bool, double> least;
        const std::string wanted = key_of(property->value);
        for (std::size_t row = 0; row < drawn_places_; ++row) {
            const Place& place = plan_->places[row];
            const bool by_name =
                (place.thing != nullptr && place.thing->is_meant_by(thing, *property)) || place.key == wanted;
            if (!by_name && !is_of_kind(place, wanted)) {
                continue;
            }
            if (what == "work") {
                person.work = row;
            }
            const bool barred = !admits(person, row);
            const std::tuple rank(barred && !by_name, place.thing == nullptr || place.thing->map != thing.map, barred,
                                  length_of(place.position - thing.spot()));
            if (!best || rank < least) {
                best = row;
                least = rank;
            }
        }
        if (best && !std::get<2>(least)) {
            return best;
        }
        plan_->passed_over.push_back(fmt::format("the {} of {}, as {} {}", what, thing.title(),
                                                 best ? "they have no key to" : "no place within reach is",
                                                 shown(property->value)));
        return std::nullopt;
    }

    const Names* names_;
    const Ground* ground_;
    const Locks* locks_;
    Roles* roles_;
    Plan* plan_;
    std::size_t drawn_places_; ///< The places after these are only waypoints.
};

} // namespace

bool Roles::is_defined(const std::string& name) {
    const auto [known, fresh] = defined_.try_emplace(name);
    if (fresh) {
        known->second =
            !name.empty() && objection(*draft_, fmt::format("people.probe.role = {}\n", toml_text(name))).empty();
    }
    return known->second;
}

std::string Roles::of(const Person& person, const Plan& plan) {
    if (std::string role = stated(person); !role.empty()) {
        return role;
    }
    const std::string type = person.is_added ? "" : key_of(person.thing->labels().type);
    return is_defined(type) ? type : usual(person, plan);
}

std::string Roles::stated(const Person& person) {
    const Property* role = person.is_added ? nullptr : person.thing->property("role");
    return role != nullptr ? short_name(key_of(role->value)) : "";
}

std::string Roles::usual(const Person& person, const Plan& plan) {
    if (!person.work || person.patrol) {
        return "resident";
    }
    const Names::Use* use = plan.places[*person.work].use;
    return use != nullptr && use->kind == "tavern" ? "innkeeper" : "worker";
}

void add_people(const std::vector<Thing>& things, const Names& names, const Ground& ground, const Locks& locks,
                Roles& roles, Plan& plan) {
    Caster caster(names, ground, locks, roles, plan);
    std::size_t walkers = 0;
    for (const Thing& thing : things) {
        const bool is_person = thing.type == Thing::Type::person;
        if (thing.solid || (!is_person && thing.type != Thing::Type::patrol)) {
            continue;
        }
        if (++walkers > most_walkers) {
            throw Failure(
                fmt::format("{}: an import takes at most {} people and patrols from objects; remove some, and "
                            "add people with --people",
                            thing.map->file, most_walkers));
        }
        if (!is_person || !thing.object->points.empty()) {
            caster.add_patrol(thing);
        }
    }
    for (const Thing& thing : things) {
        if (thing.type == Thing::Type::person) {
            caster.add_person(thing);
        }
    }
    caster.staff_patrols();
    caster.list_locked_posts();
}

} // namespace populace::tools::tiled

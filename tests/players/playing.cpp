#include "playing.hpp"

#include "common/failure.hpp"

#include <cmath>
#include <fmt/format.h>
#include <gtest/gtest.h>
#include <sstream>

namespace populace::testing {

using tools::require;

Hero::Hero(Town& town, const std::string& arguments) : town_(town) {
    town.script("0 add_player " + arguments);
    populace_array players{};
    require(populace_get_players(town.world(), &players));
    id_ = tools::items_of<populace_person>(players).back();
    position_ = town.position(id_);
}

void Hero::report(populace_point velocity) {
    populace_pose pose = pose_at(id_, position_, area_.c_str());
    pose.velocity = velocity;
    pose.facing = std::round(std::atan2(velocity.y, velocity.x) * 57.3F);
    require(populace_report_poses(town_.world(), &pose, 1));
}

void Hero::walk_to(populace_point goal, const char* area, float speed, const std::function<void()>& each_step) {
    auto route = POPULACE_INIT(populace_route);
    require(populace_find_route(town_.world(), position_, area_.c_str(), goal, area, &route));
    const std::vector<populace_point> points = tools::items_of<populace_point>(route.points);
    const std::vector<const char*> names = tools::items_of<const char*>(route.areas);
    const std::vector<std::string> areas(names.begin(), names.end());
    for (std::size_t i = 1; i < points.size(); ++i) {
        const populace_point from = position_;
        const populace_point way{points[i].x - from.x, points[i].y - from.y, points[i].z - from.z};
        const int steps = std::max(1, static_cast<int>(std::round(apart(from, points[i]) / speed * 10)));
        const float share = 1 / static_cast<float>(steps);
        area_ = areas[i];
        for (int step = 1; step <= steps; ++step) {
            const float done = share * static_cast<float>(step);
            step_to({from.x + (way.x * done), from.y + (way.y * done), from.z + (way.z * done)});
            if (each_step) {
                each_step();
            }
        }
    }
    report({});
}

void Hero::step_to(populace_point point) {
    const populace_point from = std::exchange(position_, point);
    report({(point.x - from.x) * 10, (point.y - from.y) * 10, 0});
    town_.step(0.1);
}

void Hero::stand(double seconds) { town_.step(seconds); }

populace_status Hero::press(const char* button, const std::string& partner) {
    const populace_status status = populace_perform_with(
        town_.world(), id_, button, partner.empty() ? populace_person{} : town_.find_person(partner));
    town_.step(0.1);
    return status;
}

populace_body body_of(const Town& town, const std::string& who) {
    for (const populace_body& body : town.bodies()) {
        if (body.person.value == town.find_person(who).value) {
            return body;
        }
    }
    throw tools::Failure(who + " has no body");
}

std::vector<std::string> said_in(const Town& town) {
    std::vector<std::string> texts;
    std::ranges::transform(town.all(POPULACE_SAID), std::back_inserter(texts), &Happening::text);
    return texts;
}

double standing_of(const Town& town, const std::string& who, const char* faction) {
    double standing = 0;
    require(populace_get_standing(town.world(), town.find_person(who), faction, &standing));
    return standing;
}

populace_price price_for(const Town& town, const std::string& who, const std::string& trader, const std::string& item) {
    auto price = POPULACE_INIT(populace_price);
    require(populace_get_price(town.world(), town.find_person(who), town.holder(trader),
                               town.index(POPULACE_ITEMS, item), &price));
    return price;
}

namespace {

std::vector<std::string> calls_in(const std::string& script) {
    std::vector<std::string> calls;
    std::istringstream lines(script);
    for (std::string line; std::getline(lines >> std::ws, line);) {
        if (!line.starts_with('#')) {
            calls.push_back(line);
        }
    }
    return calls;
}

/// The last `count` calls, as a script that begins `played` seconds later.
std::string rest_of(const std::vector<std::string>& calls, std::size_t count, double played) {
    std::string rest;
    for (std::size_t i = calls.size() - count; i < calls.size(); ++i) {
        const std::string& call = calls[i];
        rest += call.starts_with('@')
                    ? call + "\n"
                    : fmt::format("{:.9f}{}\n", std::stod(call) - played, call.substr(call.find(' ')));
    }
    return rest;
}

populace_replay progress_of(const Town& town) {
    const auto progress = tools::fill<populace_replay>(populace_get_replay, town.world());
    for (const populace_message& problem : tools::items_of<populace_message>(progress.problems)) {
        ADD_FAILURE() << problem.text;
    }
    return progress;
}

} // namespace

std::unique_ptr<Town> replay(const tools::Setup& setup, const std::string& script, double afterwards, Cuts cuts) {
    auto town = std::make_unique<Town>(setup);
    town->script(script);
    const std::vector<std::string> calls = calls_in(script);
    const double to_last_line = std::max(progress_of(*town).ends - town->time(), 0.0) / town->environment().scale;
    const auto milliseconds = static_cast<std::int64_t>(std::ceil((to_last_line + afterwards) * 1000));
    const double uncut = std::max(cuts.from - town->time(), 0.0) / town->environment().scale * 1000;
    std::int64_t played = 0;
    const auto play_to = [&](std::int64_t end) {
        while (played < end) {
            const std::int64_t next = std::min(end, played + 10'000);
            town->step(static_cast<double>(next - played) / 1000);
            played = next;
        }
    };
    for (int save = 0; save < cuts.count; ++save) {
        // Steps by the golden ratio fall on every part of a tick and of a second.
        const double share = (save + std::fmod((save + 1) * 0.618034, 1)) / cuts.count;
        play_to(std::llround(uncut + (share * (static_cast<double>(milliseconds) - uncut))));
        tools::Setup saved = setup;
        saved.save = {"play.save", town->save()};
        auto loaded = std::make_unique<Town>(saved);
        loaded->log = std::move(town->log);
        loaded->script(rest_of(calls, progress_of(*town).left, static_cast<double>(played) / 1000));
        town = std::move(loaded);
    }
    play_to(milliseconds);
    EXPECT_EQ(progress_of(*town).left, 0U);
    return town;
}

std::unique_ptr<Town> replay_across_saves(const tools::Setup& setup, const std::string& script, double afterwards,
                                          Cuts cuts) {
    auto whole = replay(setup, script, afterwards);
    const auto cut = replay(setup, script, afterwards, cuts);
    const auto [one, other] = std::ranges::mismatch(whole->log, cut->log);
    if (one != whole->log.end() && other != cut->log.end()) {
        ADD_FAILURE() << "without saves:" << *one << "\nwith saves:" << *other;
    }
    EXPECT_EQ(cut->log.size(), whole->log.size());
    EXPECT_EQ(cut->hash(), whole->hash());
    EXPECT_EQ(whole->leaks(), "");
    return whole;
}

} // namespace populace::testing

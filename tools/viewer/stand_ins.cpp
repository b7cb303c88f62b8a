// Makes bodies to draw from the library's records of people.
#include "viewer/stand_ins.hpp"

#include "common/wrapper.hpp"

namespace populace::viewer {
namespace {

constexpr std::size_t most_stand_ins = 2000;

const char* look_or_null(const tools::Simulation& simulation, std::int16_t look) {
    return look < 0 ? nullptr : simulation.name(POPULACE_LOOKS, look);
}

} // namespace

void add_stand_ins(const Easel& easel, std::vector<populace_body>& bodies) {
    const tools::Simulation& simulation = easel.simulation;
    const Box view = easel.chart.axes.under(easel.view);
    const populace_point middle =
        easel.chart.to_world(easel.view.middle(), easel.chart.level.height_near(easel.view.middle()));
    const std::vector<populace_person> near =
        tools::require(simulation->get_people_near(middle, length(view.size()) / 2));
    const std::size_t most = bodies.size() + most_stand_ins;
    for (const populace_record& record : tools::require(simulation->get_records(near.data(), near.size()))) {
        if ((record.flags & (POPULACE_HAS_BODY | POPULACE_IS_SHELTERED)) != 0 || bodies.size() == most) {
            continue;
        }
        populace_body& body = bodies.emplace_back();
        body.person = record.person;
        body.position = record.position;
        body.area = simulation.name(POPULACE_AREAS, record.area);
        body.facing = static_cast<float>(record.facing) * 360 / 256;
        body.animation = look_or_null(simulation, record.animation);
        body.held = look_or_null(simulation, record.held);
        body.activity = record.activity;
        body.slot = -1;
        body.walking = (record.flags & POPULACE_IS_WALKING) != 0;
        if (body.walking) {
            const Vec velocity = toward(body.facing * pi / 180) * simulation.person(record.person).speed;
            body.velocity = {velocity.x, velocity.y, 0};
        }
    }
}

} // namespace populace::viewer

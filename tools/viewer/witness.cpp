// Replays a copy of the world up to one decision, with that person watched.
#include "viewer/witness.hpp"

#include "common/failure.hpp"
#include "inspector/reading.hpp"

namespace populace::viewer {
namespace {

/// No copy is made of a world whose save is larger than this.
constexpr std::size_t largest_witnessed_save = 64U << 20U;

bool lacks_reasons(const tools::Simulation& simulation, populace_person person) {
    const auto stack = simulation->get_stack(person);
    if (!stack) {
        return false;
    }
    const auto why = simulation->explain(person, static_cast<std::uint32_t>(stack->empty() ? 0 : stack->size() - 1));
    return why && why->cause == POPULACE_UNRECORDED;
}

/// Returns the world at a time, or null if it cannot be run to then.
std::unique_ptr<tools::Simulation> witness_at(Excerpt excerpt, populace_person person, double time) {
    try {
        auto world = std::make_unique<tools::Simulation>(excerpt.checkpoints.front().setup());
        (*world)->watch(person, true);
        Replay replay(*world, std::move(excerpt));
        for (bool reached = false; !reached && !replay.is_over();) {
            reached = replay.skip_toward(time, UINT32_MAX);
        }
        return lacks_reasons(*world, person) ? nullptr : std::move(world);
    } catch (const tools::Failure&) {
        return nullptr;
    }
}

} // namespace

void Witness::update(const tools::Simulation& simulation, const Rewinder& rewinder, inspector::Inspector& inspector) {
    inspector.explain_from(nullptr);
    if (coming_.valid() && coming_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        world_ = coming_.get();
    }
    const populace_person person = inspector.selected().person;
    const std::optional<double> chosen = inspector.time_of_choice(person);
    if (coming_.valid() || !chosen || !lacks_reasons(simulation, person)) {
        return;
    }
    if (const Decision wanted{person.value, *chosen}; std::exchange(sought_, wanted) == wanted) {
        inspector.explain_from(world_ ? world_->world() : nullptr);
        return;
    }
    world_.reset();
    const Checkpoints& checkpoints = rewinder.checkpoints();
    const std::size_t first = checkpoints.last_save_at(*chosen - 1e-3);
    if (const Checkpoint& from = checkpoints.all()[first];
        from.time <= *chosen && !from.save.empty() && from.save.full_size() <= largest_witnessed_save) {
        coming_ = std::async(std::launch::async, witness_at, checkpoints.excerpt(first), person,
                             inspector::end_of_second(*chosen));
    }
}

} // namespace populace::viewer

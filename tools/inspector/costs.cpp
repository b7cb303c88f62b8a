// Times each phase, and draws its mean and worst cost as a bar.
#include "costs.hpp"

#include "widgets.hpp"

#include <algorithm>

namespace populace::inspector {
namespace {

constexpr int frames_a_figure = 30;

} // namespace

Costs::Costs(populace_world* world) : world_(world) {
    world_.set_profiler([](void* self, const char* phase) { static_cast<Costs*>(self)->enter(phase); }, this);
}

Costs::~Costs() { world_.set_profiler(nullptr, nullptr); }

void Costs::enter(const char* phase) {
    const auto now = std::chrono::steady_clock::now();
    if (present_ < phases_.size()) {
        phases_[present_].spent += std::chrono::duration<double, std::milli>(now - since_).count();
    }
    since_ = now;
    present_ = SIZE_MAX;
    if (phase != nullptr) {
        const auto is_it = [phase](const Phase& each) { return each.name == phase; };
        present_ = static_cast<std::size_t>(std::find_if(phases_.begin(), phases_.end(), is_it) - phases_.begin());
        if (present_ == phases_.size()) {
            phases_.push_back({phase});
        }
    }
}

void Costs::end_frame() {
    enter(nullptr);
    frames_ = (frames_ + 1) % frames_a_figure;
    for (Phase& phase : phases_) {
        phase.total += phase.spent;
        phase.most = std::max(phase.most, std::exchange(phase.spent, 0));
        if (frames_ == 0) {
            phase.shown_mean = std::exchange(phase.total, 0) / frames_a_figure;
            phase.shown_most = std::exchange(phase.most, 0);
        }
    }
}

void Costs::draw() const {
    double total = 0;
    for (const Phase& phase : phases_) {
        total += phase.shown_mean;
    }
    note("Milliseconds a frame: the mean and the worst of " + std::to_string(frames_a_figure));
    for (const Phase& phase : phases_) {
        bar(0, static_cast<float>(phase.shown_mean / std::max(total, 1e-9)), plain, phase.name,
            signed_text(phase.shown_mean).substr(1) + "    " + signed_text(phase.shown_most).substr(1));
    }
    ImGui::Text("Together %.2f", total);
}

} // namespace populace::inspector

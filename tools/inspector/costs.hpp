// The profiler panel.
#pragma once

#include "borrowed_world.hpp"

#include <chrono>
#include <string>
#include <vector>

namespace populace::inspector {

/// Measures the wall time of each phase of a frame. It holds the world's profiler hook until it is destroyed.
class Costs {
public:
    explicit Costs(populace_world* world);
    Costs(const Costs&) = delete;
    Costs(Costs&&) = delete;
    Costs& operator=(const Costs&) = delete;
    Costs& operator=(Costs&&) = delete;
    ~Costs();

    /// Starts timing a phase, which may be one of your own. The phase ends when the next begins, or when you pass null.
    void enter(const char* phase);
    void end_frame();
    /// Fills the ImGui window that you have begun.
    void draw() const;

private:
    struct Phase {
        std::string name;
        double spent = 0; ///< Milliseconds, in this frame.
        double total = 0; ///< `total` and `most` cover the frames since the shown figures last changed.
        double most = 0;
        double shown_mean = 0;
        double shown_most = 0;
    };

    BorrowedWorld world_;
    std::vector<Phase> phases_;
    std::size_t present_ = SIZE_MAX;
    std::chrono::steady_clock::time_point since_;
    int frames_ = 0;
};

} // namespace populace::inspector

#pragma once

#include "viewer/painting.hpp"

namespace populace::viewer {

/// Where people are when the camera is too far out for bodies. It follows a sample, so its cost has a ceiling.
class Density {
public:
    explicit Density(const tools::Simulation& simulation);

    /// Looks up a part of the sample or, if it has not been painted lately, all of it.
    void paint(Easel& easel, bool all);
    /// People for each hectare at the brightest, when it was last painted. 0 if they were few enough to be dots.
    float peak() const { return peak_; }

private:
    void paint_heat(Easel& easel);

    std::vector<populace_person> sample_;
    std::vector<populace_record> records_;
    float weight_ = 1; ///< How many each stands for.
    std::size_t next_ = 0;
    float peak_ = 0;
};

} // namespace populace::viewer

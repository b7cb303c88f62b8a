// The search panel.
#pragma once

#include "borrowed_world.hpp"

#include <array>
#include <string>
#include <vector>

namespace populace::inspector {

/// Finds people and places by any part of a name, key, role or kind. It scans a few thousand entries a frame.
class Search {
public:
    explicit Search(populace_world* world) : world_(world) {}

    /// Call this after a reload.
    void restart();
    /// Draws the panel. Returns the result that was clicked or, on Enter, the first result.
    populace_holder draw();

private:
    struct Result {
        populace_holder holder;
        std::string text;
    };

    void begin();
    void look_further();
    void consider(populace_holder holder);

    BorrowedWorld world_;
    std::array<char, 128> typed_{};
    std::string sought_;
    std::vector<populace_holder> all_; ///< Every person and place. It is filled on first use.
    std::size_t next_ = 0;
    std::vector<Result> results_;
};

} // namespace populace::inspector

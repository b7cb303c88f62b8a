#pragma once

#include "borrowed_world.hpp"

#include <array>
#include <string>
#include <vector>

namespace populace::inspector {

/// Finds people and places by any part of a name, key, role or kind. It looks through a few thousand a frame.
class Search {
public:
    explicit Search(populace_world* world) : world_(world) {}

    /// After a reload.
    void restart();
    /// Gives what has been clicked or, on Enter, the first result.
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
    std::vector<populace_holder> all_; ///< Empty until it is needed.
    std::size_t next_ = 0;
    std::vector<Result> results_;
};

} // namespace populace::inspector

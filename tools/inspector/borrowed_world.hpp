// Lets the inspector use the C++ wrapper on a world that the game owns.
#pragma once

#include <populace/populace.hpp>

namespace populace::inspector {

/// A World that never destroys its handle. The game's world must outlive it.
class BorrowedWorld : public World {
public:
    explicit BorrowedWorld(populace_world* world) : World(world) {}
    BorrowedWorld(const BorrowedWorld&) = delete;
    BorrowedWorld(BorrowedWorld&&) = default;
    BorrowedWorld& operator=(const BorrowedWorld&) = delete;
    BorrowedWorld& operator=(BorrowedWorld&& other) noexcept {
        // World's assignment destroys the handle that it replaces, so that handle is released first.
        populace_world* const world = other.release();
        release();
        World::operator=(World(world));
        return *this;
    }
    ~BorrowedWorld() { release(); }
};

} // namespace populace::inspector

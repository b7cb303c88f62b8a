// The data of what follows a death: the body is found, carried and buried, and the kin mourn. Only a world that uses
// the feature keeps a row for each of its dead.

#pragma once

#include "core/tables.hpp"
#include "core/time.hpp"

#include <optional>

namespace populace::deaths {

/// The `[deaths]` section.
struct Settings {
    bool used = false;
    Seconds buried_after = 3 * day;      ///< A body that nobody has buried by then is buried where it lies.
    Seconds mourned = 7 * day;           ///< How long after a death the kin count as bereaved.
    bool successors = false;             ///< A newcomer takes over the work of someone who has been buried.
    std::optional<std::size_t> stimulus; ///< The kind that a body raises.
};

/// What has become of one dead person.
struct Remains {
    /// `interred` lasts until the end of the tick in which a deed buried them, when the burial is carried out.
    enum class Status : std::uint8_t { lying, carried, interred, buried };

    PersonId person;
    Status status = Status::lying;
    std::uint8_t is_found = 0;
    PersonId bearer{}; ///< Who carries them or has interred them.

    void fields(auto& visit) {
        visit("person", person);
        visit("status", status);
        visit("is_found", is_found);
        visit("bearer", bearer);
    }
};

constexpr const char* saved_name(Remains::Status value) {
    switch (value) {
    case Remains::Status::lying: return "lying";
    case Remains::Status::carried: return "carried";
    case Remains::Status::interred: return "interred";
    case Remains::Status::buried: return "buried";
    }
    return nullptr;
}

struct Deaths {
    Array<Remains> unburied; ///< Sorted by person.
    Array<Remains> buried;   ///< Sorted by person.

    void fields(auto& visit) {
        visit("unburied", visit.growing(unburied));
        visit("buried", visit.growing(buried));
    }
};

} // namespace populace::deaths

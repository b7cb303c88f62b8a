// The records of households: the people who keep house together, though they may share a building with many others. A
// "ward" is a child who is too young to be left alone. Each household with wards has one "carer", who is responsible
// for them, and each ward has a "minder", who has them at present: the carer, a teacher or someone standing in.

#pragma once

#include "core/ids.hpp"
#include "core/time.hpp"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace populace::households {

/// The household of someone who is in none.
constexpr std::uint32_t none = UINT32_MAX;
constexpr std::uint8_t no_option = 255;
/// The greatest age, in years.
constexpr std::uint8_t oldest = 120;

/// One row of the table of households' make-up.
struct MakeUp {
    double share = 0; ///< Its weight among households.
    std::uint32_t adults = 1;
    std::uint32_t children = 0;               ///< Sons and daughters, who may be grown up.
    bool couple = false;                      ///< The first two adults are partners.
    std::optional<std::array<double, 2>> age; ///< The ages that its adults should have, if it has no children.
};

struct Settings {
    bool used = false;
    bool has_wards = false;
    std::uint8_t adult_at = 18;
    std::uint8_t minded_under = 8;
    std::vector<MakeUp> make_up;
    std::array<std::vector<std::string>, 2> names; ///< Female first names, then male ones.
    std::vector<std::string> surnames;
    std::size_t chores = 0; ///< How many activities have `one_per_household`.
};

/// What an entry of `[people]` says of its people's place in a household.
struct Profile {
    /// What the generator prefers these adults for.
    enum class Calling : std::uint8_t { other, parent, carer };

    std::optional<std::array<std::uint8_t, 2>> age; ///< In years. People without an age are in no household.
    std::optional<bool> female;
    Calling calling = Calling::other;
    bool is_staff = false;  ///< Wards may be left with these people at their workplace.
    bool has_wards = false; ///< Some of these people may be wards.
    /// These are positions in `Archetype::options`.
    std::uint8_t follow = no_option;
    std::uint8_t school = no_option;
    std::uint8_t take = no_option;
    std::uint8_t fetch = no_option;
};

/// Where a `go` stage of this feature leads.
enum class Errand : std::uint8_t { minder, childs_school, child, kin, friends };

/// What an activity has to do with households.
struct Sharing {
    std::optional<Errand> errand;
    /// As its last stage begins, each of the household who is at home starts the first of these that they have.
    std::vector<ActivityId> joins;
    Seconds rest = 0;      ///< How long the rest of the household leave the activity alone once someone has begun it.
    std::size_t chore = 0; ///< With `rest`: its column in `Households::chores`.

    bool visits() const { return errand >= Errand::kin; }
};

/// Why the feature started an activity. It is stored in `Decision::row`, for the explanation.
enum class Reason : std::uint8_t { follows, takes, fetches, left_at_school, joins };

/// What someone is to the head of their household.
enum class Part : std::uint8_t { head, partner, child, parent, relative, sharer };

constexpr const char* saved_name(Part value) {
    switch (value) {
    case Part::head: return "head";
    case Part::partner: return "partner";
    case Part::child: return "child";
    case Part::parent: return "parent";
    case Part::relative: return "relative";
    case Part::sharer: return "sharer";
    }
    return nullptr;
}

enum class Care : std::uint8_t {
    together,  ///< The ward goes wherever their minder does.
    at_school, ///< The ward has been left with a member of the staff.
    waiting,   ///< The ward has been parted from their minder, and stays put until fetched.
};

constexpr const char* saved_name(Care value) {
    switch (value) {
    case Care::together: return "together";
    case Care::at_school: return "at_school";
    case Care::waiting: return "waiting";
    }
    return nullptr;
}

struct Member {
    static constexpr std::uint8_t ageless = 255;

    std::uint32_t household = none;
    std::uint32_t visiting = none; ///< The household that the person last set out to visit.
    PersonId minder;               ///< None for anyone but a ward.
    std::uint16_t name = 0;        ///< This and `surname` pick from the lists of `Settings`, modulo their lengths.
    std::uint16_t surname = 0;
    std::uint8_t age = ageless;
    std::uint8_t female = 0;
    Part part = Part::sharer;
    Care care = Care::together;

    void fields(auto& visit) {
        visit("household", household);
        visit("visiting", visiting);
        visit("minder", minder);
        visit("name", name);
        visit("surname", surname);
        visit("age", age);
        visit("female", female);
        visit("part", part);
        visit("care", care);
    }
};

struct Household {
    PersonId carer;               ///< None unless it has wards.
    std::uint32_t parents = none; ///< The household of its head's parents. It is at most `kin_reach` rows away.
    /// 1 if parents who were in no household have formed it for their wards. It breaks up once it has none.
    std::uint8_t is_nursery = 0;
    void fields(auto& visit) {
        visit("carer", carer);
        visit("parents", parents);
        visit("is_nursery", is_nursery);
    }
};

/// Households with nearby numbers live near each other, so this keeps kin within a walk.
constexpr std::uint32_t kin_reach = 48;

/// Who last began an activity on behalf of a household, and until when the others leave it.
struct Chore {
    PersonId by;
    GameTime until;
    void fields(auto& visit) {
        visit("by", by);
        visit("until", until);
    }
};

/// A person's links in the lists of a household's members and of a minder's wards.
struct Links {
    PersonId next_member;
    PersonId first_ward;
    PersonId next_ward;
};

/// Only the main thread writes these tables, and never while workers run, so any choice may read them.
struct Households {
    Table<PersonId, Member> members; ///< Empty unless the world has `[households]`.
    Array<Household> rows;
    Array<Chore> chores; ///< `Settings::chores` for each household.

    // These are indexes, which are rebuilt after a load.
    Array<PersonId> first_members; ///< By household. The lists include the dead.
    Table<PersonId, Links> links;
    /// One bit for each ward, minder and carer. Every turn asks this, so it is small enough to stay in the cache.
    Array<std::uint64_t> involved;

    void fields(auto& visit) {
        visit("members", members);
        visit("rows", visit.growing(rows));
        visit("chores", visit.growing(chores));
    }
};

} // namespace populace::households

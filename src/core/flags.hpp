// A typed bit set, used for the flags of people, activities and the like.

#pragma once

#include <cstdint>

namespace populace::inline core {

/// A set of one enum's values. Each value is a bit position, so `Bits` needs a bit for the largest of them.
template <class Flag, class Bits = std::uint8_t> struct Flags {
    Bits bits = 0;

    /// Returns the set that holds just the given flags.
    static constexpr Flags of(auto... each) { return {static_cast<Bits>((mask(each) | ...))}; }
    bool has_any(Flags others) const { return (bits & others.bits) != 0; }
    /// Returns true if no flag outside `allowed` is set.
    bool has_only(Flags allowed) const { return (bits | allowed.bits) == allowed.bits; }
    bool has(Flag flag) const { return (bits & mask(flag)) != 0; }
    void set(Flag flag, bool on = true) { bits = static_cast<Bits>(on ? bits | mask(flag) : bits & ~mask(flag)); }
    void clear(Flag flag) { set(flag, false); }
    void fields(auto& visit) { visit(bits); }

private:
    static constexpr unsigned mask(Flag flag) { return 1U << static_cast<unsigned>(flag); }
};

} // namespace populace::inline core

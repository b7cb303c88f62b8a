// Registers the deeds feature: the `Module` constant through which the loader, the world and the save code call it.
// Deeds are what a stage or a rule does to goods, variables and needs, such as `makes`, `buys` and `set`. The feature
// has no tables of its own to size or clear, so those hooks are null. module.hpp declares the others.

#include "features/deeds/module.hpp"

namespace populace::deeds {
namespace {

/// The keys that `read_stay_keys` reads from a `do` stage.
constexpr std::array<std::string_view, 38> stay_keys{
    "fines",   "jails", "restores", "standing", "carries", "buries", "every",   "optional", "stock",     "takes",
    "sells",   "buys",  "gives",    "uses",     "makes",   "loses",  "earns",   "changes",  "set",       "raise",
    "dies",    "drops", "throws",   "distance", "emits",   "trains", "builds",  "bonds",    "impresses", "tells",
    "settles", "weds",  "claims",   "bears",    "stakes",  "clears", "spreads", "bargains"};

} // namespace

constexpr Module module{
    .stay_keys = stay_keys,
    .read_stay_keys = read_stay_keys,
    .warn = check_items,
    .size_people_tables = nullptr,
    .size_place_tables = nullptr,
    .add_systems = add_systems,
    .person_added = nullptr,
    .person_removed = nullptr,
    .place_removed = nullptr,
    .map_changed = nullptr,
    .prepare_save = prepare_save,
    .audit = audit,
    .audit_with_content = audit_with_content,
    .carry_over = carry_over,
    .finish_carry = finish_carry,
};

} // namespace populace::deeds

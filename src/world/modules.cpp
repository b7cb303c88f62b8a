// Lists the library's features. A module is one feature's table of hooks for loading, simulating and saving.
// `World::create` hands this list to the loader, and other code then finds it in `Content::modules`.

#include "world/modules.hpp"

#include "features/ageing/module.hpp"
#include "features/bodies/module.hpp"
#include "features/buildings/module.hpp"
#include "features/contests/module.hpp"
#include "features/crime/module.hpp"
#include "features/cues/module.hpp"
#include "features/deaths/module.hpp"
#include "features/deeds/module.hpp"
#include "features/extras/module.hpp"
#include "features/factions/module.hpp"
#include "features/goods/module.hpp"
#include "features/host/module.hpp"
#include "features/households/module.hpp"
#include "features/objects/module.hpp"
#include "features/orders/module.hpp"
#include "features/paths/module.hpp"
#include "features/posts/module.hpp"
#include "features/pursuit/module.hpp"
#include "features/queues/module.hpp"
#include "features/relations/module.hpp"
#include "features/rules/module.hpp"
#include "features/scenes/module.hpp"
#include "features/schedules/module.hpp"
#include "features/senses/module.hpp"
#include "features/sites/module.hpp"
#include "features/society/module.hpp"
#include "features/speech/module.hpp"
#include "features/things/module.hpp"
#include "features/visitors/module.hpp"

namespace populace::world {

Modules all_modules() {
    // Hooks are called in this order, and systems run in it, so changing the order changes results. Add a feature at
    // the end. The order must keep to these rules:
    // - A removed person loses their body, then their requests, then their goods.
    // - Variables get their columns from goods first, and then from society.
    // - Posts read a commitment as it ends, so they come before schedules, which clear the commitment.
    // - Orders come after everything that a person may do of their own accord, since they override it.
    // - Households come after everything that may set someone walking, since small children go along.
    // - Buildings come after households, to whom they give flats.
    // - Relations come after households, whose guesses at spouses and parents they overrule.
    static constexpr auto modules = std::to_array<const Module*>({
        &bodies::module,    &host::module,     &goods::module,      &society::module, &rules::module,
        &ageing::module,    &posts::module,    &schedules::module,  &deeds::module,   &contests::module,
        &cues::module,      &extras::module,   &objects::module,    &scenes::module,  &things::module,
        &senses::module,    &orders::module,   &households::module, &queues::module,  &buildings::module,
        &pursuit::module,   &factions::module, &crime::module,      &deaths::module,  &speech::module,
        &relations::module, &visitors::module, &sites::module,      &paths::module,
    });
    return modules;
}

} // namespace populace::world

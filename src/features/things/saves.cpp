// The save hooks of things, which are dropped or thrown items. `audit` runs on a loaded state, and refuses a damaged
// save through `insist`. `carry_over` runs when a save is loaded into changed content: it copies from `carry.old`, and
// translates its ids through `carry.match`.

#include "features/goods/changes.hpp"
#include "features/things/module.hpp"
#include "save/audit.hpp"

namespace populace::things {
namespace {

void audit_record(const save::Manifest& manifest, const State& state, const Thing& thing) {
    insist(thing.item < manifest.items.size() && thing.count >= 0 && thing.area && thing.thrown < thing.lands &&
               thing.id <= state.things.last_id,
           "things");
}

} // namespace

void audit(const save::Manifest& manifest, const State& state) {
    const Things& things = state.things;
    insist(save::ascends(things.rows, &Thing::id), "order of rows");
    insist(things.last_id < save::max_serial && things.next_expiry > state.now() &&
               things.next_landing > state.clock.play,
           "things");
    for (const Thing& thing : things.rows) {
        audit_record(manifest, state, thing);
    }
}

void carry_over(save::CarryOver& carry) {
    Things& things = carry.state.things;
    things.last_id = carry.old.things.last_id;
    things.next_landing = carry.old.things.next_landing;
    things.next_expiry = carry.old.things.next_expiry;
    for (Thing thing : carry.old.things.rows) {
        const std::optional<std::size_t> item = carry.match.items[thing.item];
        thing.area = carry.match.area(thing.area);
        if (item && thing.area) {
            thing.item = static_cast<std::uint16_t>(*item);
            thing.thrower = carry.match.person(thing.thrower);
            things.rows.push_back(thing);
        } else if (item) {
            // The item still exists but the thing's area does not, so the goods are counted as lost.
            carry.state.goods.accounts[*item].set_aside -= thing.count;
            goods::lose_goods(carry, *item, thing.count);
        }
    }
    if (carry.content.items.empty()) {
        things.next_landing = PlayTime::never();
        things.next_expiry = GameTime::never();
    }
}

} // namespace populace::things

// Lets `SaveFile` read saves of format 1, which the first release wrote. Later saves carry a schema, a text that names
// and types every field. These do not, so their schema is frozen here. In it, `{...}` is a record, `[]` a list, `[4]`
// an array, `u8(...)` an enum and `u16<...>` a set of flags.

#include "save/format_1.hpp"

namespace populace::save {

/// This describes files that players have, so the layout that it gives must never change.
std::string format_1_schema() {
    return R"schema(
{state:{
  edits:{added_rows:u32 places:[]{name:[]u8 kind:[]u8 area:[]u8 title:[]u8 moved:u8 position:{x:f32 y:f32 z:f32}
    resized:u8 slots:u32 gone:u8 bounds:[4]f32} lanes:[]{name:[]u8 area:[]u8 points:[]{x:f32 y:f32 z:f32} width:f32
    length:f32} doors:[]{name:[]u8 from:[]u8 to:[]u8 sides:[2]{x:f32 y:f32 z:f32} bolt:u8(as_written locked unlocked)
    bolted:u8 gone:u8} cells:[]{point:{x:f32 y:f32 z:f32} blocked:u8}}
  clock:{game_ns:i64 play_us:i64 spare_ns:i64 scale:i64 now:u32 play:u32}
  begun:u8
  environment:{next_tick:u32 year:u32 season:u32 day_of_season:u32 phase:u8(dawn daytime dusk night) light:f64
    sun_angle:f64 temperature:f64 weather:u32 weather_ends:u32 weather_set:u32 moon:f64 moon_phase:u32 cycles:[]f64
    vars:[]f64}
  history:{entries:u32 starts:[128]u32 rates:[]i32 worst:[]i32 steady_since:[]u32 triggers:[]u64 lately:[]u64
    calm_at:[]u32 shared_inputs:u64}
  backlog:{queue:[]u32 head:u32 size:u32 sweep_at:u32 sweep_exposed:u32 sweep_everyone:u32 sweep_bodies:u32
    waiting:[]u32}
  people:[]{top:{activity:u16 option:u8 stage:u8 place:u32 left:u32 day:u16 flags:u16<interrupt guest visitor
    keeps_hours returning took_time was_left committed posted timed ordered running drawn dallied reacting sought>}
    at:{place:u32 x:u16 y:u16} ends:u32 wake:u32 play_wake:u32 settled:u32 home:u32 work:u32 draws:u32 archetype:u16
    last:u16 day:u16 habit:i16 depth:u8 exposure:u8(sheltered outside walking) flags:u16<in_stage walking queued
    has_cold_row listed in_scene idled ordered asking unanswered embodied extra dead gone grouped cast>}
  needs:[]i32
  counts:[]{started:u8 done:u8}
  region_strengths:[]u16
  trips:[]{from:{place:u32 x:u16 y:u16} departed:u32 way:u32}
  cold_rows:{rows:[]u32 spare:[]u32 free_positions:[]{nav_point:{point:{x:f32 y:f32 z:f32} edge:u32 along:u32 spur:u32
    area:u16} near:[2]u32} backoffs:[]{options:u64 until:u32 rest_until:u32 resting:u8} paused:[]{activity:u16
    option:u8 stage:u8 place:u32 left:u32 day:u16 flags:u16<interrupt guest visitor keeps_hours returning took_time
    was_left committed posted timed ordered running drawn dallied reacting sought>} batches:[]{status:u8(none open
    waiting won lost allowed refused) follows:u8 partner:u32 place:u32 from_place:u32 length:u32 left:u32 lands:u32}}
  occupancy:[]{taken:u32 visitors:u32}
  scenes:{company:[]{scene:u32 group:u32 next:u32 previous:u32} gatherings:[]{first:u32 waiting:u32 staged:u32}
    rows:[]{members:[16]u32 size:u8 draw:u32 joinable_until:u32 next_free:u32 play:u32} first_free:u32
    plays:[]{place:u32 script:u16 actors:[16]{part:u8 prop:u8 rule:u8 bindings:[8]u8 until:u32} tuples:[64][4]u8
    tuple_count:u8 fired:u8 fired_at:u32} dues:[]u32 next_due:u32 spare_plays:[]u32}
  tallies:[]{started:u64 ended:[3]u64 trips:u64 staying:{people:u32 offset:i64} walking:{people:u32 offset:i64}
    in_demand_until:u32 reported:u8}
  idling:{started:u64 ended:[3]u64 trips:u64 staying:{people:u32 offset:i64} walking:{people:u32 offset:i64}
    in_demand_until:u32 reported:u8}
  person_serials:{numbers:[]u32 rows:[]u32 next:u32}
  place_serials:{numbers:[]u32 rows:[]u32 next:u32}
  goods:{held:{people:[]i32 places:[]i32} accounts:[]{start:i64 made:i64 used:i64 lost:i64 set_aside:i64 sold:i64
    paid:i64 earned:i64}}
  vars:{world:[]f64 own:{people:[]f64 places:[]f64} changed:u8}
  seating:{seats:[]{name:u16 slot:u16} holders:[]u32}
  set_out:[]u32
  commitments:[]{active:{kind:u8(none forced schedule post appointment) option:u8 present:u8 source:u32 place:u32
    from:u32 until:u32 shift_ends:u32} forced:{kind:u8(none forced schedule post appointment) option:u8 present:u8
    source:u32 place:u32 from:u32 until:u32 shift_ends:u32} own:{time:u32 place:u32} for_post:{time:u32 place:u32}
    served:u32 last_shift_ended:u32}
  posts:{post_instances:[]{shift:{from:u32 until:u32 turn:u32} review:u32 holders:[]u32} staff:[]u32}
  rules:{people:[]{holds:u8 tried:u32 fired:u32} others:[]{holds:u8 tried:u32 fired:u32} sweep_at:u32 sweep_left:u32}
  orders:{rows:[]{person:u32 id:u32 kind:u8(hold go act follow) status:u8(waiting under_way arrived acting)
    in_charge:u8 interrupts:u8 priority:i32 activity:u16 place:u32 leader:u32 by:u32 until:u32}
    suspended:[]{person:u32 owner:u32 since:u32 frame:{activity:u16 option:u8 stage:u8 place:u32 left:u32 day:u16
    flags:u16<interrupt guest visitor keeps_hours returning took_time was_left committed posted timed ordered running
    drawn dallied reacting sought>} batch:{status:u8(none open waiting won lost allowed refused) follows:u8
    partner:u32 place:u32 from_place:u32 length:u32 left:u32 lands:u32}} last_id:u32}
  requests:{rows:[]{kind:u8(choice stage walk transfer death body) person:u32 expires:u32 task:u8 quiet:u8 place:u32
    limit:u32 detail:u32 transfer:{kind:u8(plain sale wage) item:u32 count:i32 price:i32 from_person:u32
    from_place:u32 to_person:u32 to_place:u32} id:u32} last_id:u32 owned:u8}
  sight:{observers:[16]{position:{x:f32 y:f32 z:f32} area:u16 radius:f32 view:f32 facing:{x:f32 y:f32} cone:f32
    near:f32 middle:f32 everyone:u8 reports:u8} observers_used:u8 obstacles:[]{key:u32 position:{x:f32 y:f32 z:f32}
    area:u16 radius:f32 velocity:{x:f32 y:f32}} bodies:[]{person:u32 status:u8(offered refused lent vacant) until:u32
    position:{x:f32 y:f32 z:f32} area:u16 mover:u8(library advised game) tier:u8(near middle far) posture:u8(standing
    seated walking arrived absent) avoids:u8 seen:u32 velocity:{x:f32 y:f32} heading:{x:f32 y:f32} radius:f32
    corridor:u32 rest:{x:f32 y:f32} look:{x:f32 y:f32} leader:u32 rank:u8 aside:{until:u32 look:i16 holds_up:u8
    toward:{x:f32 y:f32}} goal:{x:f32 y:f32} span:f32} corridors:[]{next:u8 count:u8 ends:u8 fresh:u8 adrift:u8
    speed:f32 reach:f32 nearest:f32 gained:u32 from:{x:f32 y:f32 z:f32} waypoints:[8]{point:{x:f32 y:f32 z:f32}
    area:u16 room:f32 light:u32} origin:{point:{x:f32 y:f32 z:f32} edge:u32 along:u32 spur:u32 area:u16}}
    spare_corridors:[]u32 unstreamed:[]u16 used:u8 astir:u8}
  census:{individuals:[]{person:u32 origin:u16 number:u32 name:[]u8 own_home:u8 own_work:u8 cause:u32 died:u32
    moved_by:u8} vacant:[]u32 issued:[]u32 absent:u32 causes:[][]u8}
  extras:{rows:[]{person:u32 kind:u8} centres:[16]{set:u8 tile:[2]i32} turn:u32 draws:u32 due:u32 tally:{started:u64
    ended:[3]u64 trips:u64 staying:{people:u32 offset:i64} walking:{people:u32 offset:i64} in_demand_until:u32
    reported:u8}}
  user_data:[]{key:[3]u32 value:u64}
  move_targets:[]{person:u32 nav_point:{point:{x:f32 y:f32 z:f32} edge:u32 along:u32 spur:u32 area:u16}}
  roles_at:[]u32
  stimuli:{waiting:[]{kind:u16 point:{x:f32 y:f32 z:f32} area:u16 source:u32 source_point:{x:f32 y:f32 z:f32}
    range:f32 item:u16 time:u32} reached:u32 notices:[]{person:u32 last:{kind:u16 point:{x:f32 y:f32 z:f32} area:u16
    source:u32 source_point:{x:f32 y:f32 z:f32} range:f32 item:u16 time:u32} verdict:u8(out_of_view too_dark
    behind_wall source_unseen unless worn_off no_reaction none_fits ruled_out busy ordered glanced reacted)
    activity:u16 detail:u8 kept_until:u32 weariness:[4]{kind:u16 count:u8 until:u32} cause:{kind:u16 point:{x:f32
    y:f32 z:f32} area:u16 source:u32 source_point:{x:f32 y:f32 z:f32} range:f32 item:u16 time:u32} stood:u8
    origin:{place:u32 x:u16 y:u16} origin_point:{x:f32 y:f32 z:f32} chases_until:u32 chased:{x:f32 y:f32 z:f32}}}
  things:{rows:[]{id:u32 item:u16 count:i32 point:{x:f32 y:f32 z:f32} area:u16 thrower:u32 from:{x:f32 y:f32 z:f32}
    thrown:u32 lands:u32 expires:u32} last_id:u32 next_landing:u32 next_expiry:u32}
  society:{lives:[]{born:i64 dies:u32 review:u32 female:u8 householder:u8 circle:u8 generation:u16 children:u16
    origin:u32 spouse:{row:u32 serial:u32} parents:[2]{row:u32 serial:u32} mother_name:[]u8 father_name:[]u8}
    ties:[]{who:{row:u32 serial:u32} opinion:f32 met:u32 circle:u8} news:[]{culprit:{row:u32 serial:u32}
    teller:{row:u32 serial:u32} kind:u16 time:u32 settled:u8} recollections:[]{place:u32 seen:u32 built:u8
    householders:u8 told:u8} stocks:[]u8 fogs:[]{corner:{x:f32 y:f32 z:f32} seen:[32]u32 lifted:u8}
    quarries:[]{who:{row:u32 serial:u32} tries:u8} plans:[]{steps:[7]u8 size:u8 value:f32}
    life_events:[]{kind:u8(birth coming_of_age burial) time:u32 who:{row:u32 serial:u32} other:{row:u32 serial:u32}
    archetype:u16} standing:[]u8}
}
manifest:{
  scale:f64
  needs:[][]u8
  items:[][]u8
  weathers:[][]u8
  stimuli:[][]u8
  areas:[][]u8
  places:[][]u8
  ground:[]{point:{x:f32 y:f32 z:f32} area:u16}
  rules:[][]u8
  personal_rules:[]u32
  vars:[]{name:[]u8 owner:u8(world person place) type:u8(number condition duration word) column:u32 words:[][]u8}
  activities:[]{name:[]u8 fingerprint:u64}
  posts:[]{name:[]u8 fingerprint:u64}
  archetypes:[]{name:[]u8 first:u32 count:u32 options:[]u16 counted:[]u16}
  renames:[][]u8
  post_instances:[]{row:u32 place:u32}
  watched:[]{row:u32 place:u32}
}
derived:{
  needs:[]i32
  reserved_goods:[]{person:u32 suspended_by:u32 place:u32 item:u32 count:i32}
}}
)schema";
}

void upgrade_format_1(const Content& content, State& state) {
    std::set<std::string_view> dealt_names;
    for (const Archetype& archetype : content.archetypes) {
        for (const std::vector<std::string>& names : archetype.character.names) {
            dealt_names.insert(names.begin(), names.end());
        }
    }
    // Format 1 does not record whom the game has changed, so infer it. Where people have lives, the world itself names
    // them, moves them house and lets them die, so those things are no sign of the game.
    for (const Individual& own : state.census.individuals) {
        if (state.society.lives.empty() || own.moved_by != 0 || own.own_work != 0 ||
            (!own.name.empty() && !dealt_names.contains(own.name))) {
            state.census.mark_changed(own.person);
        }
    }
    for (const orders::Order& order : state.orders.rows) {
        state.census.mark_changed(order.person);
    }
    // The first part of a key is the person's serial number plus one.
    for (const host::UserData& entry : state.user_data) {
        state.census.mark_changed(state.person_serials.row_of(entry.key[0] - std::uint64_t{1}, state.people.size()));
    }
}

} // namespace populace::save

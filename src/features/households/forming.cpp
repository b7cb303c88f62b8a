// Puts the people of the files into households when a world is made. The counts of `[people]` say who there is, and the
// table of make-up says how many households of each sort there are, so this only matches the one to the other: brothers
// and sisters are near in age, parents are a generation older, and partners are of an age. People with a `family` form
// one household for each family and home instead.

#include "features/households/membership.hpp"
#include "features/households/module.hpp"
#include "features/households/queries.hpp"
#include "nav/nearby.hpp"

namespace populace::households {
namespace {

/// The fewest and the most years between a parent and their eldest child.
constexpr int youngest_parent = 21;
constexpr int oldest_parent = 36;
/// The years by which the ages of partners, or of brothers and sisters, are blurred before they are matched.
constexpr int age_blur = 4;

template <class Value> void shuffle(std::vector<Value>& values, Random& random) {
    for (std::size_t i = values.size(); i > 1; --i) {
        std::swap(values[i - 1], values[random.below(i)]);
    }
}

/// Adults who have no household yet, filed by age.
class Pool {
public:
    void add(PersonId id, std::uint8_t age) {
        by_age_.at(age).push_back(id);
        ++size_;
    }
    bool empty() const { return size_ == 0; }

    /// Takes someone of the nearest age to that, or returns none if the pool is empty.
    PersonId take(int age) {
        for (int gap = 0; size_ > 0; ++gap) {
            for (const int each : {age + gap, age - gap}) {
                if (each >= 0 && each <= oldest && !by_age_.at(static_cast<std::size_t>(each)).empty()) {
                    std::vector<PersonId>& people = by_age_.at(static_cast<std::size_t>(each));
                    const PersonId id = people.back();
                    people.pop_back();
                    --size_;
                    return id;
                }
            }
        }
        return {};
    }

    /// Returns the age of someone drawn at random.
    int draw_age(Random& random) const {
        std::size_t left = random.below(std::max<std::size_t>(size_, 1));
        std::size_t age = 0;
        for (; age < oldest && left >= by_age_.at(age).size(); ++age) {
            left -= by_age_.at(age).size();
        }
        return static_cast<int>(age);
    }

    /// Moves everyone into the other pool.
    void pour_into(Pool& other) {
        for (std::size_t age = 0; age <= oldest; ++age) {
            for (const PersonId id : std::exchange(by_age_.at(age), {})) {
                other.add(id, static_cast<std::uint8_t>(age));
            }
        }
        size_ = 0;
    }

private:
    std::array<std::vector<PersonId>, oldest + 1> by_age_;
    std::size_t size_ = 0;
};

/// Fills the households of the table with the people whose entries are dealt.
class Matchmaker {
public:
    Matchmaker(const Content& content, State& state, std::vector<PersonId> people)
        : settings_(content.households), members_(state.households.members),
          random_(content.seed, Purpose::home, bit(33)) {
        shuffle(people, random_);
        for (const PersonId id : people) {
            if (is_adult(content, state, id)) {
                pool(content.archetypes[state.people[id].archetype].profile.calling).add(id, members_[id].age);
                ++adults_;
            } else {
                children_.push_back(id);
            }
        }
        plan(people.size());
    }

    /// Gives each person their household and their part in it. Returns the number of households.
    std::size_t match() {
        place_children();
        for (const Family& family : families_) {
            find_parents(family);
        }
        pool(Calling::carer).pour_into(pool(Calling::other));
        pool(Calling::parent).pour_into(pool(Calling::other));
        // The households that ask for an age have the first pick.
        for (const bool is_choosy : {true, false}) {
            for (std::uint32_t household = 0; household < plans_.size(); ++household) {
                if (const MakeUp& plan = *plans_[household]; plan.children == 0 && plan.age.has_value() == is_choosy) {
                    find_adults(household, plan);
                }
            }
        }
        auto count = static_cast<std::uint32_t>(plans_.size());
        while (const PersonId id = pool(Calling::other).take(0)) {
            enrol(id, count++, Part::head);
        }
        return count;
    }

private:
    using Calling = Profile::Calling;

    /// A household with children, and the range of their ages.
    struct Family {
        std::uint32_t household = 0;
        int youngest = oldest;
        int eldest = 0;
    };

    Pool& pool(Calling calling) { return pools_.at(static_cast<std::size_t>(calling)); }
    int between(int least, int most) {
        return least + static_cast<int>(random_.below(static_cast<std::uint64_t>(most - least) + 1));
    }
    void enrol(PersonId id, std::uint32_t household, Part part) {
        if (id) {
            members_[id].household = household;
            members_[id].part = part;
        }
    }

    /// Lists households until they have room for everyone, each time of the sort that is furthest behind its share. So
    /// the shares hold at any population. No more are listed than there are adults for.
    void plan(std::size_t room) {
        std::vector<double> made(settings_.make_up.size());
        const auto lag = [&](std::size_t row) { return (made[row] + 0.5) / settings_.make_up[row].share; };
        for (std::size_t adults = adults_;;) {
            std::optional<std::size_t> next;
            for (std::size_t row = 0; row < made.size(); ++row) {
                const MakeUp& each = settings_.make_up[row];
                if (each.share > 0 && each.adults + each.children <= room && each.adults <= adults &&
                    (!next || lag(row) < lag(*next))) {
                    next = row;
                }
            }
            if (!next) {
                break;
            }
            ++made[*next];
            const MakeUp& chosen = *plans_.emplace_back(&settings_.make_up[*next]);
            room -= chosen.adults + chosen.children;
            adults -= chosen.adults;
        }
        shuffle(plans_, random_);
    }

    /// Deals the children to the families in order of age. Room that is left goes to young adults, who live with their
    /// parents, and children for whom there is no room make the families larger.
    void place_children() {
        std::size_t room = 0;
        for (std::uint32_t household = 0; household < plans_.size(); ++household) {
            if (plans_[household]->children > 0) {
                families_.push_back({household});
                room += plans_[household]->children;
            }
        }
        shuffle(families_, random_);
        while (children_.size() < room && !pool(Calling::other).empty()) {
            children_.push_back(pool(Calling::other).take(settings_.adult_at + between(0, 12)));
        }
        std::vector<std::pair<int, std::size_t>> order;
        order.reserve(children_.size());
        for (std::size_t i = 0; i < children_.size(); ++i) {
            order.emplace_back(members_[children_[i]].age + between(-age_blur, age_blur), i);
        }
        std::ranges::sort(order);
        std::size_t next = 0;
        const auto add_child = [&](Family& family) {
            const PersonId id = children_[order[next++].second];
            enrol(id, family.household, Part::child);
            family.youngest = std::min<int>(family.youngest, members_[id].age);
            family.eldest = std::max<int>(family.eldest, members_[id].age);
        };
        for (Family& family : families_) {
            for (std::size_t i = 0; i < plans_[family.household]->children && next < order.size(); ++i) {
                add_child(family);
            }
        }
        for (std::size_t i = 0; next < order.size() && !families_.empty(); ++i) {
            add_child(families_[families_.size() - 1 - (i % families_.size())]);
        }
        for (std::size_t i = 0; next < order.size() && !plans_.empty(); ++i) {
            enrol(children_[order[next++].second], static_cast<std::uint32_t>(i % plans_.size()), Part::relative);
        }
        std::ranges::sort(families_, {}, [](const Family& each) { return std::pair(each.youngest, each.household); });
    }

    /// Takes someone near that age, from the first of these callings that has anyone left.
    PersonId take_first(std::initializer_list<Calling> callings, int age) {
        const auto* found = std::ranges::find_if(callings, [this](Calling each) { return !pool(each).empty(); });
        return found == callings.end() ? PersonId{} : pool(*found).take(age);
    }

    void find_parents(const Family& family) {
        const MakeUp& plan = *plans_[family.household];
        int age = family.eldest + between(youngest_parent, oldest_parent);
        for (std::uint32_t i = 0; i < plan.adults; ++i) {
            PersonId id;
            if (i == 0 && family.youngest < settings_.minded_under) {
                id = take_first({Calling::carer, Calling::parent, Calling::other}, age);
            } else if (family.youngest < settings_.adult_at && i < 2) {
                id = take_first({Calling::parent, Calling::other, Calling::carer}, age);
            } else {
                id = take_first({Calling::other, Calling::parent, Calling::carer}, age);
            }
            const bool is_partner = i == 1 && plan.couple;
            enrol(id, family.household, i == 0 ? Part::head : Part::relative);
            if (id && is_partner) {
                members_[id].part = Part::partner;
            }
            age += between(-age_blur / 2, age_blur);
        }
    }

    void find_adults(std::uint32_t household, const MakeUp& plan) {
        Pool& adults = pool(Calling::other);
        int age = plan.age ? between(static_cast<int>((*plan.age)[0]), static_cast<int>((*plan.age)[1]))
                           : adults.draw_age(random_);
        for (std::uint32_t i = 0; i < plan.adults; ++i) {
            const Part own = i == 0 ? Part::head : Part::partner;
            enrol(adults.take(age), household, plan.adults == 1 || (plan.couple && i < 2) ? own : Part::sharer);
            age += between(-age_blur, age_blur);
        }
    }

    const Settings& settings_;
    Table<PersonId, Member>& members_;
    Random random_;
    std::array<Pool, 3> pools_; ///< By calling.
    std::size_t adults_ = 0;
    std::vector<PersonId> children_;
    std::vector<const MakeUp*> plans_; ///< By household.
    std::vector<Family> families_;
};

/// Shares the homes that these people were dealt among their households, in order along the map. Each building keeps
/// about the number of people that it had, and households with nearby numbers become neighbours.
void move_in_together(const Map& map, State& state, std::span<const PersonId> people) {
    Table<PlaceId, std::uint32_t> beds(map.places.size());
    std::vector<PlaceId> homes;
    for (const PersonId id : people) {
        if (const PlaceId home = state.people[id].home; home && beds[home]++ == 0) {
            homes.push_back(home);
        }
    }
    std::ranges::sort(homes);
    homes = nav::along_the_curve(map, std::move(homes));
    std::size_t next = 0;
    std::size_t room = 0;
    std::size_t housed = 0;
    for (std::uint32_t household = 0; household < state.households.rows.size() && !homes.empty(); ++household) {
        std::size_t size = 0;
        each_of(state, household, [&size](PersonId /*id*/) { ++size; });
        while (room <= housed + (size / 2) && next < homes.size()) {
            room += beds[homes[next++]];
        }
        housed += size;
        each_of(state, household, [&](PersonId id) { state.people[id].home = homes[next - 1]; });
    }
}

/// Links households to one nearby whose head is a generation older, as that of their own head's parents.
void link_generations(const Content& content, State& state) {
    Households& all = state.households;
    std::vector<int> ages(all.rows.size(), -1);
    for (const Member& member : all.members) {
        if (member.household != none && member.part == Part::head) {
            ages[member.household] = member.age;
        }
    }
    for (std::uint32_t household = 0; household < ages.size(); ++household) {
        Random random(content.seed, Purpose::home, bit(34) + household);
        for (int tries = 0; tries < 8 && ages[household] >= 0 && all.rows[household].parents == none; ++tries) {
            const auto other = static_cast<std::uint32_t>(household + random.around(kin_reach));
            const int gap = other < ages.size() ? ages[other] - ages[household] : 0;
            if (gap >= youngest_parent && gap <= oldest_parent) {
                all.rows[household].parents = other;
            }
        }
    }
}

/// Gives a family the surname of its eldest line, makes partners a woman and a man where their entries leave that open,
/// and keeps a household's first names apart.
void name_household(const Content& content, State& state, std::uint32_t household) {
    Households& all = state.households;
    std::uint32_t line = household;
    while (all.rows[line].parents != none) {
        line = all.rows[line].parents;
    }
    const auto surname = static_cast<std::uint16_t>(Random(content.seed, Purpose::life, bit(33) + line).bits());
    std::size_t name = Random(content.seed, Purpose::life, bit(34) + household).below(UINT16_MAX / 2);
    each_of(state, household, [&](PersonId id) {
        Member& member = all.members[id];
        member.name = static_cast<std::uint16_t>(name++);
        if (member.part != Part::sharer) {
            member.surname = surname;
        }
        if (member.part == Part::partner && !content.archetypes[state.people[id].archetype].profile.female) {
            member.female = all.members[all.first_members[household]].female != 0 ? 0 : 1;
        }
    });
}

/// Works out the parts in a hand-written family, which is sorted from the oldest. Its head is the youngest who is a
/// generation older than its youngest member or, failing that, the oldest. The partner is someone of about that age.
void assign_parts(const Content& content, State& state, std::span<const PersonId> family) {
    constexpr int generation = 16;
    Table<PersonId, Member>& members = state.households.members;
    const auto age = [&members](PersonId id) { return int{members[id].age}; };
    PersonId head = family.front();
    for (const PersonId id : family) {
        if (age(id) >= age(family.back()) + youngest_parent) {
            head = id;
        }
    }
    bool is_single = is_adult(content, state, head);
    for (const PersonId id : family) {
        const int gap = age(id) - age(head);
        Part& part = members[id].part = id == head ? Part::head : Part::relative;
        if (std::abs(gap) >= generation) {
            part = gap > 0 ? Part::parent : Part::child;
        } else if (id != head && is_single && is_adult(content, state, id)) {
            part = Part::partner;
            is_single = false;
        }
    }
}

/// Adds a household of these people, who are sorted from the oldest.
void add_household(const Content& content, State& state, std::span<const PersonId> family) {
    Households& all = state.households;
    assign_parts(content, state, family);
    for (const PersonId id : family) {
        all.members[id].household = static_cast<std::uint32_t>(all.rows.size());
        all.members[id].surname = all.members[family.front()].surname;
    }
    all.rows.emplace_back();
}

/// Adds a household for the people of each family who have an age and share a home. Those who are left without family
/// or household form one where there is a child among them. Children by themselves join one that lives in their home.
void add_families(const Content& content, const Map& map, State& state) {
    Households& all = state.households;
    constexpr std::size_t no_family = SIZE_MAX;
    std::map<std::pair<std::size_t, PlaceId>, std::vector<PersonId>> families;
    for (const PersonId id : state.people.ids()) {
        const std::optional<std::size_t> family = content.archetypes[state.people[id].archetype].family;
        if (age_of(state, id) && household_of(state, id) == none && (family || state.people[id].home)) {
            families[{family.value_or(no_family), state.people[id].home}].push_back(id);
        }
    }
    for (auto& [key, family] : families) {
        std::ranges::sort(family, {}, [&all](PersonId id) { return std::pair(-all.members[id].age, id); });
        if (is_adult(content, state, family.front()) &&
            (key.first != no_family || !is_adult(content, state, family.back()))) {
            add_household(content, state, family);
        }
    }
    Table<PlaceId, PersonId> adults(map.places.size());
    for (const PersonId id : state.people.ids()) {
        if (state.people[id].home && household_of(state, id) != none && is_adult(content, state, id)) {
            adults[state.people[id].home] = id;
        }
    }
    for (const auto& [key, family] : families) {
        if (is_adult(content, state, family.front())) {
            continue;
        }
        if (!key.second || !adults[key.second]) {
            add_household(content, state, family);
            continue;
        }
        for (const PersonId id : family) {
            all.members[id].household = household_of(state, adults[key.second]);
            all.members[id].part = Part::relative;
        }
    }
}

} // namespace

bool is_dealt(const Archetype& archetype) {
    return archetype.profile.age && !archetype.family && !archetype.home.kinds.empty();
}

void homes_dealt(const Content& content, const Map& map, State& state) {
    Households& all = state.households;
    std::vector<PersonId> dealt;
    for (const PersonId id : all.members.ids()) {
        const Archetype& archetype = content.archetypes[state.people[id].archetype];
        all.members[id] = draw_member(archetype.profile, Random(content.seed, Purpose::life, id.index, 2));
        if (is_dealt(archetype) && !content.households.make_up.empty()) {
            dealt.push_back(id);
        }
    }
    if (!dealt.empty()) {
        all.rows.resize(Matchmaker(content, state, dealt).match());
        rebuild_indexes(content, state);
        move_in_together(map, state, dealt);
        link_generations(content, state);
        for (std::uint32_t household = 0; household < all.rows.size(); ++household) {
            name_household(content, state, household);
        }
    }
    if (content.households.used) {
        add_families(content, map, state);
        rebuild_indexes(content, state);
    }
    all.chores.resize(all.rows.size() * content.households.chores);
}

} // namespace populace::households

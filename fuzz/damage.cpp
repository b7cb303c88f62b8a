#include "damage.hpp"

#include "serial/archive.hpp"

#include <cstring>
#include <limits>

namespace populace::testing {
namespace {

/// A number or a table, with the function that damages it given another row of the same field.
struct Cell {
    void* address;
    void (*harm)(void* address, const void* other, const Damage& damage);
};

template <class Word> void harm_word(void* address, const void* other, const Damage& damage) {
    constexpr Word most = std::numeric_limits<Word>::max();
    Word own = 0;
    Word theirs = 0;
    std::memcpy(&own, address, sizeof(Word));
    std::memcpy(&theirs, other, sizeof(Word));
    const std::uint64_t operand = damage.operand;
    const std::array<std::uint64_t, Damage::ways> values{0,
                                                         1,
                                                         2,
                                                         most,
                                                         most - 1U,
                                                         most / 2U,
                                                         (most / 2U) + 1U,
                                                         own + 1U,
                                                         own - 1U,
                                                         theirs,
                                                         operand,
                                                         operand % 32,
                                                         own + operand,
                                                         own ^ bit(operand % (8 * sizeof(Word))),
                                                         own ^ bit(operand % (8 * sizeof(Word))),
                                                         operand << 32U};
    own = static_cast<Word>(values.at(damage.way % values.size()));
    std::memcpy(address, &own, sizeof(Word));
}

template <class Real> void harm_real(void* address, const void* other, const Damage& damage) {
    using Limits = std::numeric_limits<Real>;
    Real& own = *static_cast<Real*>(address);
    const auto operand = static_cast<Real>(static_cast<std::int32_t>(damage.operand));
    const std::array<Real, Damage::ways> values{0,
                                                1,
                                                -1,
                                                Limits::quiet_NaN(),
                                                Limits::infinity(),
                                                Limits::max(),
                                                Limits::denorm_min(),
                                                own + 1,
                                                -own,
                                                *static_cast<const Real*>(other),
                                                operand,
                                                operand / 1024,
                                                3'999'999,
                                                -3'999'999,
                                                1000,
                                                9e14F};
    own = values.at(damage.way % values.size());
}

template <class Rows> void harm_rows(void* address, const void* /*other*/, const Damage& damage) {
    Rows& rows = *static_cast<Rows*>(address);
    if (rows.empty() || damage.way % 4 == 0) {
        rows.resize(rows.size() + 1);
        return;
    }
    const auto row = rows.begin() + static_cast<std::ptrdiff_t>(damage.operand % rows.size());
    if (damage.way % 4 == 1) {
        rows.clear();
    } else if (damage.way % 4 == 2) {
        rows.erase(row);
    } else {
        rows.insert(row, *row);
    }
}

class Surveyor : public Archive<Surveyor> {
public:
    explicit Surveyor(OpenSave& save) {
        (*this)("header", save.header);
        (*this)("snapshot", save.snapshot);
    }

    template <class Value> void field(const char* name, Value& value) {
        const std::size_t parent = node_;
        node_ = nodes_[parent].children.try_emplace(name, nodes_.size()).first->second;
        nodes_.resize(std::max(nodes_.size(), node_ + 1));
        if constexpr (std::is_floating_point_v<Value>) {
            nodes_[node_].cells.push_back({&value, harm_real<Value>});
        } else if constexpr (std::is_scalar_v<Value>) {
            nodes_[node_].cells.push_back({&value, harm_word<std::make_unsigned_t<Value>>});
        } else {
            item(value);
        }
        node_ = parent;
    }
    template <class Rows> void count(Rows& rows, bool /*grows*/) {
        nodes_[node_].cells.push_back({&rows, harm_rows<Rows>});
    }

    std::vector<std::span<const Cell>> fields() const {
        std::vector<std::span<const Cell>> found;
        for (const Node& node : nodes_) {
            if (!node.cells.empty()) {
                found.emplace_back(node.cells);
            }
        }
        return found;
    }

private:
    struct Node {
        std::map<std::string_view, std::size_t> children;
        std::vector<Cell> cells;
    };

    std::vector<Node> nodes_{1};
    std::size_t node_ = 0;
};

} // namespace

OpenSave::OpenSave(const std::string& save)
    : header(save::SaveFile(std::as_bytes(std::span(save))).header()),
      snapshot(save::SaveFile(std::as_bytes(std::span(save))).snapshot()) {}

std::string OpenSave::sealed() const {
    std::string save(save::write_save(header, snapshot.state, snapshot.manifest, snapshot.derived, {}), 0);
    save::write_save(header, snapshot.state, snapshot.manifest, snapshot.derived,
                     std::as_writable_bytes(std::span(save)));
    return save;
}

std::size_t count_fields(OpenSave& save) { return Surveyor(save).fields().size(); }

void inflict(const Damage& damage, OpenSave& save) {
    const Surveyor surveyor(save);
    const std::vector<std::span<const Cell>> fields = surveyor.fields();
    const std::span<const Cell> cells = fields[damage.field % fields.size()];
    const Cell& cell = cells[damage.row % cells.size()];
    cell.harm(cell.address, cells[damage.operand % cells.size()].address, damage);
}

} // namespace populace::testing

// The file formats of a sweep. A shard has checksums, so that a merge detects a spreadsheet's edits.
#include "cli/sweep_files.hpp"

#include "cli/csv.hpp"
#include "cli/json.hpp"
#include "common/failure.hpp"
#include "common/wording.hpp"
#include "import/sheet.hpp"

#include <fmt/format.h>

namespace populace::tools {
namespace {

constexpr SheetKind shard_kind{64, "give a file that sweep --shard wrote", false};
constexpr std::string_view label_start = R"({"shard":)";

/// Returns the text as a CSV cell on one line.
std::string sweep_cell(std::string text) {
    std::ranges::replace_if(
        text, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
    return csv_text(std::move(text));
}

/// A shard's metadata. It is stored as ASCII JSON in a single cell, since a spreadsheet would rewrite separate values
/// such as 08:00 or 0.50.
struct ShardLabel {
    SweepPlan plan;
    Shard shard;
    std::vector<std::string> measures;

    std::string text() const {
        Json axes = Json::object();
        for (const Axis& axis : plan.axes) {
            axes[axis.key] = axis.values;
        }
        const Json label{{"shard", shard.index + 1}, {"of", shard.count},     {"version", plan.version},
                         {"content", plan.content},  {"name", plan.name},     {"credit", plan.credit},
                         {"seconds", plan.seconds},  {"people", plan.people}, {"first_seed", plan.first_seed},
                         {"seeds", plan.seeds},      {"set", axes},           {"measures", measures}};
        return label.dump(-1, ' ', true, Json::error_handler_t::replace);
    }
};

std::optional<ShardLabel> parse_label(const std::string& text) {
    try {
        const Json json = Json::parse(text, [](int depth, Json::parse_event_t, Json&) { return depth < 4; });
        ShardLabel label;
        SweepPlan& plan = label.plan;
        label.shard = {json.at("shard").get<std::size_t>() - 1, json.at("of").get<std::size_t>()};
        json.at("measures").get_to(label.measures);
        json.at("version").get_to(plan.version);
        json.at("content").get_to(plan.content);
        json.at("name").get_to(plan.name);
        json.at("credit").get_to(plan.credit);
        json.at("seconds").get_to(plan.seconds);
        json.at("people").get_to(plan.people);
        json.at("first_seed").get_to(plan.first_seed);
        json.at("seeds").get_to(plan.seeds);
        for (const auto& [key, values] : json.at("set").items()) {
            plan.axes.push_back({key, values.get<std::vector<std::string>>()});
        }
        const bool sound = label.shard.index < label.shard.count && plan.seconds >= 0 && plan.seconds < 1e12 &&
                           std::max({label.shard.count, plan.seeds, plan.runs()}) <= SweepPlan::most_runs &&
                           plan.runs() > 0;
        return sound ? std::optional(std::move(label)) : std::nullopt;
    } catch (const Json::exception&) {
        return std::nullopt;
    }
}

ShardLabel find_label(const Sheet& sheet) {
    std::optional<ShardLabel> label;
    for (const Row& row : sheet.rows) {
        for (const Cell& cell : row.cells) {
            if (!cell.text.starts_with(label_start)) {
                continue;
            }
            if (label) {
                refuse(sheet.file, cell.where, "a second shard begins here; give each shard as a file of its own");
            }
            label = parse_label(cell.text);
            if (!label) {
                refuse(sheet.file, cell.where, "this cell has been changed or cut off; run the shard again");
            }
        }
    }
    if (!label) {
        refuse(sheet.file, {},
               fmt::format(R"(this is not a shard, or has lost its "sweep" column; {})", shard_kind.mend));
    }
    return std::move(*label);
}

std::string seal_of(const std::string& label_digest, std::size_t run, const std::vector<std::string>& figures) {
    return digest_of(fmt::format("{},{},{}", label_digest, run, fmt::join(figures, ",")));
}

/// Returns the column of each name, ignoring case and punctuation, or nothing for a name that the header lacks.
std::vector<std::optional<std::size_t>> columns_in(const Row& header, const std::vector<std::string>& names) {
    std::multimap<std::string, std::size_t> unclaimed;
    for (std::size_t i = 0; i < header.cells.size(); ++i) {
        unclaimed.emplace(letters_of(header.cells[i].text), i);
    }
    std::vector<std::optional<std::size_t>> columns;
    for (const std::string& name : names) {
        const auto [first, end] = unclaimed.equal_range(letters_of(name));
        columns.push_back(first == end ? std::nullopt : std::optional(unclaimed.extract(first).mapped()));
    }
    return columns;
}

/// Reads the rows of one shard into the results of the whole sweep.
class ShardRows {
public:
    ShardRows(const Sheet& sheet, const ShardLabel& label)
        : sheet_(sheet), label_(label), digest_(digest_of(label.text())), read_(label.plan.runs()) {}

    void read_into(SweepResults& results) {
        for (const Row& row : sheet_.rows) {
            if (columns_.empty()) {
                read_header(row);
            } else if (const std::optional<Number> number = cell_number(cell(row, run_column).text)) {
                read_run(row, number->value, results);
            }
        }
        for (const std::size_t run : label_.shard.runs_of(label_.plan)) {
            if (!read_[run]) {
                refuse(
                    sheet_.file, sheet_.rows.back().where(),
                    fmt::format("run {} is missing, so the file was cut off or edited; run the shard again", run + 1));
            }
        }
    }

private:
    static constexpr std::size_t run_column = 0;
    static constexpr std::size_t check_column = 1;
    static constexpr std::size_t first_measure = 2;

    /// Finds the columns if the row is the header. Any other row, such as a title, is ignored.
    void read_header(const Row& row) {
        std::vector<std::string> names{"run", "check"};
        names.insert(names.end(), label_.measures.begin(), label_.measures.end());
        const std::vector<std::optional<std::size_t>> found = columns_in(row, names);
        if (!found[run_column] && !found[check_column]) {
            return;
        }
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (!found[i]) {
                refuse(sheet_.file, row.where(),
                       fmt::format("the column {} is missing; run the shard again", in_quotes(names[i])));
            }
            columns_.push_back(*found[i]);
        }
    }

    Cell cell(const Row& row, std::size_t column) const {
        return columns_[column] < row.cells.size() ? row.cells[columns_[column]] : Cell{"", row.cells.back().where};
    }

    void read_run(const Row& row, double number, SweepResults& results) {
        Measures measures;
        std::vector<std::string> figures;
        for (std::size_t i = 0; i < label_.measures.size(); ++i) {
            const Cell own = cell(row, first_measure + i);
            const std::optional<Number> figure = cell_number(own.text);
            if (!figure) {
                refuse(sheet_.file, own.where,
                       fmt::format("{} is not a plain number, for {}; use the file as it was written",
                                   in_quotes(own.text), label_.measures[i]));
            }
            figures.push_back(figure_text(measures[label_.measures[i]] = to_millionths(figure->value)));
        }
        const auto run = static_cast<std::size_t>(std::clamp(number, 1.0, static_cast<double>(read_.size()))) - 1;
        if (letters_of(cell(row, check_column).text) != seal_of(digest_, run, figures)) {
            refuse(sheet_.file, row.where(),
                   "this row is not as the shard wrote it, perhaps as a spreadsheet rounded it or grouped its "
                   "thousands; use the file as it was written");
        }
        if (read_[run]) {
            refuse(sheet_.file, row.where(), fmt::format("run {} is here twice; remove one", run + 1));
        }
        read_[run] = true;
        results.set(run, measures);
    }

    const Sheet& sheet_;
    const ShardLabel& label_;
    std::string digest_;
    std::vector<bool> read_;
    std::vector<std::size_t> columns_;
};

/// Returns why two shards are not of the same sweep, or empty text if they are.
std::string difference(const ShardLabel& one, const ShardLabel& other) {
    const SweepPlan& a = one.plan;
    const SweepPlan& b = other.plan;
    if (a.version != b.version) {
        return "it was made by another version of Populace";
    }
    if (a.content != b.content) {
        return "its world or packs have other contents";
    }
    if (a.seconds != b.seconds) {
        return fmt::format("it ran for {}, not {}", duration_text(a.seconds), duration_text(b.seconds));
    }
    if (a.people != b.people) {
        return "it has another --people";
    }
    if (a.seeds_text() != b.seeds_text()) {
        return fmt::format("it has {}, not {}", a.seeds_text(), b.seeds_text());
    }
    if (a.axes != b.axes) {
        return "it has other --set values, or another order of them";
    }
    return one.shard.count == other.shard.count
               ? ""
               : fmt::format("it is one of {} shards, not of {}", one.shard.count, other.shard.count);
}

/// Throws Failure if a shard is missing. `files` has a path for each shard, which is empty if it was not given.
void require_all_shards(const std::vector<std::string>& files) {
    constexpr std::size_t listed = 10;
    const auto count = static_cast<std::size_t>(std::ranges::count(files, ""));
    std::vector<std::size_t> missing;
    for (std::size_t i = 0; i < files.size() && missing.size() < listed; ++i) {
        if (files[i].empty()) {
            missing.push_back(i + 1);
        }
    }
    if (count > 0) {
        throw Failure(fmt::format("--merge: {} {}{} of {} {} missing; give the file of every shard",
                                  count == 1 ? "shard" : "shards", fmt::join(missing, ", "),
                                  count > listed ? fmt::format(" and {} more", count - listed) : "", files.size(),
                                  count == 1 ? "is" : "are"));
    }
}

} // namespace

void write_sweep_csv(const Sweep& sweep, Output& output) {
    for (const Axis& axis : sweep.plan.axes) {
        output.write(sweep_cell(axis.key) + ",");
    }
    output.write("measure,runs,mean,sd,min,max\n");
    const std::vector<std::string> names = sweep.results.names();
    for (std::size_t setting = 0; setting < sweep.plan.settings(); ++setting) {
        std::string values;
        for (const std::string& value : sweep.plan.values_of(setting)) {
            values += sweep_cell(value) + ",";
        }
        for (const std::string& name : names) {
            const Spread spread = sweep.spread(name, setting);
            output.write(fmt::format("{}{},{},{},{},{},{}\n", values, sweep_cell(name), sweep.plan.seeds,
                                     figure_text(spread.mean), spread.sd ? figure_text(*spread.sd) : "",
                                     figure_text(spread.min), figure_text(spread.max)));
        }
    }
}

void print_sweep_json(const Sweep& sweep) {
    const SweepPlan& plan = sweep.plan;
    const std::vector<std::string> names = sweep.results.names();
    // Print one setting at a time, so that a large sweep is never held in memory as JSON.
    fmt::print(R"({{"name":{},"credit":{},"seconds":{},"first_seed":{},"seeds":{},"settings":[)", json_text(plan.name),
               json_text(plan.credit), figure_text(plan.seconds), plan.first_seed, plan.seeds);
    for (std::size_t setting = 0; setting < plan.settings(); ++setting) {
        Json own{{"set", Json::object()}, {"measures", Json::object()}};
        const std::vector<std::string> values = plan.values_of(setting);
        for (std::size_t i = 0; i < values.size(); ++i) {
            own["set"][plan.axes[i].key] = values[i];
        }
        for (const std::string& name : names) {
            const Spread spread = sweep.spread(name, setting);
            own["measures"][name] = {{"mean", spread.mean},
                                     {"sd", spread.sd ? Json(*spread.sd) : Json()},
                                     {"min", spread.min},
                                     {"max", spread.max}};
        }
        fmt::print("{}{}", setting > 0 ? "," : "", json_text(own));
    }
    fmt::print("]}}\n");
}

void write_shard(const SweepPlan& plan, Shard shard, const SweepResults& results, Output& output) {
    const std::vector<std::string> names = results.names();
    // Round-trip the label through JSON, so that its digest matches the one that the merge computes.
    std::string label = parse_label(ShardLabel{plan, shard, names}.text()).value().text();
    const std::string digest = digest_of(label);
    output.write("run,seed,setting,");
    for (const std::string& name : names) {
        output.write(sweep_cell(name) + ",");
    }
    output.write("check,sweep\n");
    const std::vector<std::size_t> runs = shard.runs_of(plan);
    for (std::size_t i = 0; i < runs.size(); ++i) {
        std::vector<std::string> figures;
        figures.reserve(names.size());
        for (const std::string& name : names) {
            figures.push_back(figure_text(results.value(name, i)));
        }
        output.write(fmt::format("{},{},{},{},{},{}\n", runs[i] + 1, plan.seed_of(runs[i]), (runs[i] / plan.seeds) + 1,
                                 fmt::join(figures, ","), seal_of(digest, runs[i], figures),
                                 sweep_cell(std::exchange(label, ""))));
    }
    if (runs.empty()) {
        output.write(fmt::format("none,0,0,,{}\n", sweep_cell(label)));
    }
}

Sweep merge_shards(const std::vector<std::string>& paths) {
    std::optional<ShardLabel> first;
    std::vector<std::string> files;
    SweepResults results(0);
    for (const std::string& path : paths) {
        const Sheet sheet = read_sheet({path, read_file(path, shard_kind.most_mib, shard_kind.mend)}, shard_kind);
        const ShardLabel label = find_label(sheet);
        if (!first) {
            first = label;
            files.resize(label.shard.count);
            results = SweepResults(label.plan.runs());
        }
        if (const std::string why = difference(label, *first); !why.empty()) {
            throw Failure(fmt::format("{}: this is not of the same sweep as {}, since {}; run every shard alike", path,
                                      paths.front(), why));
        }
        if (const std::string earlier = std::exchange(files[label.shard.index], path); !earlier.empty()) {
            throw Failure(fmt::format("{}: this is shard {} of {}, and so is {}; give each shard once", path,
                                      label.shard.index + 1, label.shard.count, earlier));
        }
        ShardRows(sheet, label).read_into(results);
    }
    require_all_shards(files);
    return {first.value().plan, std::move(results)};
}

} // namespace populace::tools

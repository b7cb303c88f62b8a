// The window that shows and changes the keys of what is selected.
#include "editor/folder.hpp"
#include "inspector/widgets.hpp"
#include "viewer/viewer.hpp"

#include <fmt/format.h>

namespace populace::viewer {

using editor::Path;
using editor::Value;

namespace {

/// Draws a control for each key of one table. An emptied control removes its key.
class KeyForm {
public:
    KeyForm(EditState& state, Path table) : state_(state), table_(std::move(table)) {}

    void text(const char* label, const Path& key, const std::string& hint = "") const {
        if (const auto typed = state_.widgets.field(label, own(key), hint_for(key, hint))) {
            put_text(key, *typed);
        }
    }
    /// Takes one name, or several with commas.
    void names(const char* label, const Path& key, const std::string& hint = "") const {
        if (const auto typed = state_.widgets.field(label, own(key), hint_for(key, hint))) {
            Value list = Value::list({});
            std::ranges::transform(editor::split(*typed, ','), std::back_inserter(list.items),
                                   [](const std::string& name) { return Value::of(name); });
            put_list(key, list);
        }
    }
    /// Takes one number, or several with commas. Anything else goes to the loader, which says what is wrong with it.
    void numbers(const char* label, const Path& key, const std::string& hint = "") const {
        if (const auto typed = state_.widgets.field(label, own(key), hint_for(key, hint))) {
            Value list = Value::list({});
            for (const std::string& part : editor::split(*typed, ',')) {
                char* end = nullptr;
                const double number = std::strtod(part.c_str(), &end);
                list.items.push_back(*end == 0 && std::isfinite(number) ? Value::of(number) : Value::of(part));
            }
            put_list(key, list);
        }
    }
    void choice(const char* label, const Path& key, const EditWidgets::Names& all, const std::string& none) const {
        if (const auto picked = state_.widgets.choose(label, own(key), all, hint_for(key, none))) {
            put_text(key, *picked);
        }
    }
    void flag(const char* label, const std::string& key, bool by_default) const {
        const bool is_on = state_.files().inherited(table_, key).value_or(Value::flag(by_default)).number != 0;
        if (const auto on = state_.widgets.check(label, is_on)) {
            state_.put(table_ / key, Value::flag(*on));
        }
    }

private:
    std::string own(const Path& key) const { return state_.files().text(table_ / key); }

    /// Returns what applies while the table lacks the key.
    std::string hint_for(const Path& key, const std::string& hint) const {
        const bool may_inherit = table_.size() == 2 && key.size() == 1 && own(key).empty();
        const std::optional<Value> value = may_inherit ? state_.files().inherited(table_, key[0]) : std::nullopt;
        if (!value) {
            return hint;
        }
        return (value->type == Value::Type::text ? value->text : editor::spell(*value)) + " (inherited)";
    }
    void put_text(const Path& key, const std::string& typed) const {
        state_.put(table_ / key, typed.empty() ? std::nullopt : std::optional(Value::of(typed)));
    }
    void put_list(const Path& key, const Value& list) const {
        if (list.items.empty()) {
            state_.put(table_ / key, std::nullopt);
        } else {
            state_.put(table_ / key, list.items.size() == 1 ? list.items.front() : list);
        }
    }

    EditState& state_;
    Path table_;
};

EditWidgets::Names fixed_names(std::vector<std::string> names) {
    return [names = std::move(names)] { return names; };
}

/// Returns a list of the entries of one section, and then of another.
EditWidgets::Names names_in_both(const EditState& state, const char* first, const char* second) {
    return [&state, first, second] {
        std::vector<std::string> names = state.names_in(first)();
        std::ranges::copy(state.names_in(second)(), std::back_inserter(names));
        return names;
    };
}

void draw_people_of_place(EditState& state, const std::string& place) {
    std::size_t rows = 0;
    for (const std::string& key : state.files().keys("people")) {
        for (const auto& [tie, verb] : {std::pair{"home", "lives"}, {"work", "works"}}) {
            if (rows < 12 && state.files().text({"people", key, tie}) == place) {
                if (rows++ == 0) {
                    ImGui::Separator();
                }
                if (state.widgets.row(fmt::format("{} {} here", key, verb))) {
                    state.selected = {"people", key};
                }
            }
        }
    }
}

void draw_place_keys(EditState& state, const Path& entry) {
    const KeyForm form(state, entry);
    const editor::WorldFiles& files = state.files();
    form.text("Name", {"name"});
    form.names("Kind", {"kind"}, "its own");
    form.numbers("Position", {"position"}, "its middle");
    form.numbers("Bounds", {"bounds"}, "none");
    form.choice("Plan", {"plan"}, state.names_in("plans"), "no plan");
    form.flag("Indoors", "indoors", files.inherited(entry, "plan").value_or(Value::of("none")).text != "none");
    form.choice("Look", {"user", "look"},
                fixed_names({"grass", "park", "forest", "orchard", "field", "earth", "sand", "rock", "hills",
                             "woodland", "heath", "ford", "water", "planks", "paving", "road", "market", "none"}),
                "as usual");
    if (const Value open = files.get(entry / "open").value_or(Value{}); !open.is_list()) {
        form.text("Hours", {"open"}, "always open");
    }
    if (files.inherited(entry, "slots").value_or(Value::of(0.0)).type == Value::Type::number) {
        form.numbers("Slots", {"slots"}, "no limit");
    }
    form.names("Owner", {"owner"}, "anyone may come");
    draw_people_of_place(state, entry[1]);
}

void draw_person_keys(EditState& state, const Path& entry) {
    const KeyForm form(state, entry);
    form.text("Name", {"name"});
    form.choice("Role", {"role"}, state.names_in("roles"), "the only one");
    form.numbers("Count", {"count"}, "1");
    form.text("Family", {"family"});
    form.choice("Home", {"home"}, names_in_both(state, "places", "kinds"), "none");
    form.choice("Work", {"work"}, names_in_both(state, "places", "kinds"), "none");
    form.choice("Start", {"start"}, names_in_both(state, "places", "kinds"), "at home");
    form.names("Day plans", {"day_plans"}, "none");
}

void draw_entry_keys(EditState& state, const Path& entry) {
    if (const auto key = state.widgets.field("Key", entry[1])) {
        state.edit_and_select("Rename " + entry[1], [entry, key](editor::WorldFiles& files) {
            editor::rename_entry(files, entry, *key);
            return Path{entry[0], *key};
        });
    }
    const KeyForm form(state, entry);
    if (entry[0] == "places") {
        draw_place_keys(state, entry);
    } else if (entry[0] == "people") {
        draw_person_keys(state, entry);
    } else if (entry[0] == "lanes") {
        form.numbers("Width", {"width"}, "2");
        form.flag("Frontage", "frontage", true);
    } else {
        form.choice("From", {"from"}, state.names_in("areas"), "outdoors");
        form.choice("To", {"to"}, state.names_in("areas"), "");
        form.numbers("Position", {"position"});
        form.numbers("Far end", {"other_side"}, "the same");
        form.names("Opens for", {"key"}, "anyone");
    }
}

std::string title_of_selection(const Path& selected) {
    if (selected.size() > 2) {
        return fmt::format("{} of {}", selected[0] == "lanes" ? "A point" : "A slot", selected[1]);
    }
    return fmt::format("[{}]", editor::spell_path(selected));
}

} // namespace

void draw_properties(EditState& state) {
    const Path selected = state.selected;
    const Path entry = state.selected_entry();
    const std::string file = state.files().file_of(entry);
    inspector::text(title_of_selection(selected));
    if (file.empty()) {
        inspector::note("The world makes this as it loads, so no file has it to edit.");
        return;
    }
    const std::string name = std::filesystem::path(file).filename().string();
    inspector::note(editor::is_generated(file) ? name + ", patched by patches/edits.toml" : name);
    ImGui::Separator();
    state.widgets.label_width = 78;
    ImGui::PushID(editor::spell_path(selected).c_str());
    if (selected.size() > 2 && entry[0] == "places") {
        const KeyForm form(state, selected);
        form.numbers("Facing", {"facing"}, "degrees from +x");
        form.choice("Pose", {"pose"}, fixed_names({"stand", "sit", "lie"}), "none");
        form.text("Anchor", {"anchor"});
    } else {
        draw_entry_keys(state, entry);
    }
    ImGui::PopID();
    ImGui::Separator();
    if (state.widgets.button("Delete")) {
        state.erase_selected();
    }
}

} // namespace populace::viewer

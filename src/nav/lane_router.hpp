// Finds the shortest walks that keep to the lanes and doors, as quickly as the hub labels allow.

#pragma once

#include "nav/ground_builder.hpp"
#include "nav/label_builder.hpp"

namespace populace::nav {

/// The labels are only a cache. After an edit they still answer for each walk that it cannot have changed, and guide
/// A* for the rest, while `tend` builds new ones. Each way gives the same walk. Lengths are in centimetres.
class LaneRouter {
public:
    /// Without `uses_labels`, every walk is searched for.
    LaneRouter(const Ground& ground, bool uses_labels);

    /// These two are for points on lanes or open floors that `LaneGraph::direct` does not join.
    Length length(const NavPoint& from, const NavPoint& to, Query& query) const {
        const std::optional<Length> known = labels_.length(ground_->graph, from, to, query);
        return known && is_fresh() ? *known : find_length(from, to, known, query);
    }
    /// Adds the walk to the route, and returns false if there is none.
    bool trace(const NavPoint& from, const NavPoint& to, Query& query, RouteBuilder& route) const;
    const HubLabels& labels() const { return labels_; }

    void note(const GroundChanges& changes);
    /// Builds new labels, with `effort` as in `LabelBuilder::advance`, if the graph has changed. `at_once` does not
    /// wait for a pause in the edits. Returns the removed edges that no labels refer to any more.
    std::vector<EdgeId> tend(Effort& effort, bool at_once);
    bool needs_tending() const { return has_edits_ || building_; }

private:
    /// What has changed in the graph since some labels were begun.
    struct Since {
        std::vector<EdgeId> added; ///< With every one-way link, which labels leave out.
        std::vector<EdgeId> removed;
        Patches removals;
    };

    bool is_fresh() const { return since_labels_.added.empty() && since_labels_.removed.empty(); }
    Length find_length(const NavPoint& from, const NavPoint& to, std::optional<Length> known, Query& query) const;
    /// Returns whether the labels' last route is there still.
    bool is_intact(const Query& query) const;
    /// Returns false only if no edge that has been added gives a walk of that length or less.
    bool may_be_beaten(const NavPoint& from, const NavPoint& to, Length length, Query& query) const;
    /// Marks the goal, and the ends of those added edges that lead to it sooner than the labels do. It leaves out the
    /// edges that no walk of that length can reach. Returns false, with nothing marked, if too many are left.
    bool mark_goal(const NavPoint& from, const NavPoint& to, Length length, Query& query) const;
    /// Runs A*, and calls `use(search)` if it finds a walk.
    bool search(const NavPoint& from, const NavPoint& to, Query& query, const auto& use) const;

    const Ground* ground_;
    bool uses_labels_;
    HubLabels labels_;
    Since since_labels_;
    std::optional<LabelBuilder> building_;
    Since since_building_;
    bool has_edits_ = true;    ///< The graph has changed since the last labels were begun.
    std::uint32_t quiet_ = 0;  ///< Calls to `tend` since the last edit.
    std::uint32_t waited_ = 0; ///< Calls to `tend` that have put off new labels.
};

} // namespace populace::nav

// Chooses and says a line. It finds the listener, takes the most specific lines of the topic that fit, draws one of
// their wordings, and notes the cooldowns and any answer that is due. A line changes nothing in the world but those.

#include "features/speech/speaking.hpp"

#include "features/bodies/queries.hpp"
#include "features/households/queries.hpp"
#include "features/pursuit/queries.hpp"
#include "features/scenes/queries.hpp"
#include "features/society/queries.hpp"
#include "features/speech/queries.hpp"
#include "model/census.hpp"
#include "sim/mood.hpp"
#include "sim/need_curves.hpp"

namespace populace::speech {
namespace {

/// Returns the play ticks that it takes to say the text, and draw breath.
std::int64_t speaking_ticks(const std::string& text) { return std::min<std::int64_t>(15 + (std::ssize(text) / 2), 60); }

/// What an expression reads of someone, with their needs brought up to date in a copy, so that speech moves no timer.
class PresentFacts {
public:
    PresentFacts(const View& view, PersonId id) : facts(view.content, view.map, view.state, id) {
        std::ranges::copy(view.state.needs[id], levels_.begin());
        NeedCurves(view.content, view.state, id).advance(levels_);
        facts.levels = levels_.data();
        facts.place = view.state.people[id].flags.has(PersonFlag::walking) ? PlaceId{} : facts.place;
    }
    PresentFacts(const PresentFacts&) = delete;
    PresentFacts(PresentFacts&&) = delete;
    PresentFacts& operator=(const PresentFacts&) = delete;
    PresentFacts& operator=(PresentFacts&&) = delete;
    ~PresentFacts() = default;

    WorldFacts facts;

private:
    std::array<Level, limits::needs> levels_{};
};

/// Returns where the speaker is or is going. Someone who reacts has often stepped off their spot there.
PlaceId place_of(const View& view, PersonId id) {
    const Person& person = view.state.people[id];
    return person.at.place || !person.top.flags.has(FrameFlag::reacting) ? person.at.place
                                                                         : pursuit::place_around(view, id);
}

/// A line that fits, with those whom it would name.
struct Utterance {
    std::uint32_t wording = none;
    PersonId listener{};
    PersonId subject{};
    PersonId teller{};
};

class Speaker {
public:
    Speaker(Simulation& sim, const Occasion& occasion)
        : sim_(sim), state_(sim.state), settings_(sim.content.speech), occasion_(occasion), id_(occasion.speaker),
          own_(pursuit::standpoint_of(sim.view, id_)), present_(sim.view, id_),
          random_(sim.content.seed, Purpose::speech, id_.index, state_.clock.play.count) {}

    /// Draws among the wordings of the most specific of the lines that fit. With `is_choosy`, it leaves out what has
    /// lately been said.
    Utterance choose(std::span<const std::uint32_t> lines, bool is_choosy) {
        Utterance chosen;
        std::size_t rivals = 0;
        int specificity = 0;
        for (const std::uint32_t row : lines) {
            const Line& line = settings_.lines[row];
            if (rivals > 0 && line.specificity < specificity) {
                break;
            }
            std::optional<Utterance> fit = is_resting(line, is_choosy) ? std::nullopt : fit_of(line);
            for (std::uint32_t wording = line.first; fit && wording < line.first + line.count; ++wording) {
                if ((!is_choosy || line.topic == none || !is_echo(wording)) && random_.below(++rivals) == 0) {
                    chosen = *fit;
                    chosen.wording = wording;
                    specificity = line.specificity;
                }
            }
        }
        return chosen;
    }

    /// Returns who would hear the line and whom it would be about, or nothing if it does not fit.
    std::optional<Utterance> fit_of(const Line& line) {
        if (line.who && !std::ranges::binary_search(*line.who, state_.people[id_].archetype)) {
            return std::nullopt;
        }
        Utterance fit = address(line);
        present_.facts.partner = fit.listener;
        if ((!fit.listener && !line.mutter) || !line.when.holds(present_.facts)) {
            return std::nullopt;
        }
        if (line.about == Line::About::news) {
            pick_news(line, fit);
        } else if (line.about != Line::About::asked) {
            pick_tie(line, fit);
        }
        const bool lacks_subject = !fit.subject && line.about != Line::About::asked;
        return !lacks_subject && can_fill(line.blanks, fit) ? std::optional(fit) : std::nullopt;
    }

    void say(const Utterance& utterance) {
        const Wording& wording = settings_.wordings[utterance.wording];
        const Line& line = settings_.lines[wording.line];
        Speech& speech = state_.speech;
        const PlayTime now = state_.clock.play;
        if (line.once || line.again_after > 0) {
            std::erase_if(speech.spoken, [&](const Spoken& each) {
                return each.until <= state_.now() || (each.person == id_ && each.line == line.key);
            });
            insert_row(speech.spoken, {id_, line.key, line.once ? GameTime::never() : state_.now() + line.again_after});
        }
        if (line.topic != none) {
            std::erase_if(speech.echoes,
                          [&](const Echo& each) { return each.until <= now || each.wording == wording.key; });
            speech.echoes.insert(std::ranges::lower_bound(speech.echoes, wording.key, {}, &Echo::wording),
                                 {wording.key, now + settings_.repeats});
        }
        const PlayTime ends = now + speaking_ticks(wording.text);
        // Turns are ended by a system that is there only while the world keeps track of who is where.
        const bool takes_turns = state_.sight.used != 0;
        if (takes_turns) {
            take_turn({id_, ends});
        }
        if (const PersonId other = line.mutter || !takes_turns ? PersonId{} : utterance.listener) {
            const bool answers = line.reply != none && !state_.orders.is_player(other);
            take_turn({other, ends, answers ? settings_.topics[line.reply].key : 0, id_, utterance.subject});
        }
        Event event = said_event(sim_.view, {id_, utterance.listener, utterance.subject}, utterance.wording);
        event.to.person = utterance.teller;
        sim_.events.raise(event);
    }

private:
    /// An answer that someone owes is not forgotten for a remark of somebody else's.
    void take_turn(const Turn& turn) {
        if (Turn* own = row_of(state_.speech.turns, turn.person); own == nullptr) {
            insert_row(state_.speech.turns, turn);
        } else if (own->reply == 0 || turn.reply != 0 || turn.person == id_) {
            *own = turn;
        }
    }

    bool is_resting(const Line& line, bool is_choosy) const {
        return std::ranges::any_of(rows_of(state_.speech.spoken, id_), [&](const Spoken& each) {
            return each.line == line.key && each.until > state_.now() && (is_choosy || line.once);
        });
    }

    bool is_echo(std::uint32_t wording) const {
        const auto found =
            std::ranges::equal_range(state_.speech.echoes, settings_.wordings[wording].key, {}, &Echo::wording);
        return !found.empty() && found.front().until > state_.clock.play;
    }

    /// Returns the metres to someone who can hear the speaker within that range, or nothing. Two people of one meeting
    /// hear each other across their room.
    std::optional<float> way_to(PersonId other, float range) const {
        if (!other || other == id_ || !is_receptive(sim_.view, other)) {
            return std::nullopt;
        }
        const pursuit::Standpoint theirs = pursuit::standpoint_of(sim_.view, other);
        const bool are_together = own_.building && own_.building == theirs.building && other == company();
        return are_together || pursuit::is_within_reach(sim_.view, own_, theirs, range)
                   ? std::optional(norm(theirs.point - own_.point))
                   : std::nullopt;
    }

    PersonId company() const {
        if (occasion_.listener) {
            return occasion_.listener;
        }
        if (const orders::Order* talk = state_.orders.talk_of(id_, state_.now())) {
            return talk->leader;
        }
        const PersonId partner = scenes::partner_of(state_, id_);
        return partner && is_alive(state_, partner) ? partner : PersonId{};
    }

    /// Returns the listener, and the subject if there is one already. A partner who is not spoken to is spoken of.
    Utterance address(const Line& line) {
        const PersonId partner = scenes::partner_of(state_, id_);
        const float range = line.range > 0 ? line.range : usual_range();
        const PersonId meant = line.to == Line::To::partner ? company() : PersonId{};
        if (meant) {
            // Words that are meant for someone are not said to a bystander instead.
            return {none, way_to(meant, range) ? meant : PersonId{}, occasion_.subject};
        }
        const PersonId subject = occasion_.subject ? occasion_.subject : partner;
        if (line.to != Line::To::victim) {
            return {none, nearest_within(range, subject), subject};
        }
        const senses::Notice* notice = row_of(state_.stimuli.notices, id_);
        const bool has_victim = notice != nullptr && state_.people[id_].top.flags.has(FrameFlag::reacting) &&
                                way_to(notice->cause.target, range);
        return {none, has_victim ? notice->cause.target : PersonId{}, subject};
    }

    /// Whoever reacts to someone raises their voice to reach them.
    float usual_range() const {
        constexpr float raised_voice = 30;
        const bool calls_out = state_.people[id_].top.flags.has(FrameFlag::reacting) && company();
        return calls_out ? std::max(settings_.earshot, raised_voice) : settings_.earshot;
    }

    /// Returns the nearest who can hear, other than `except`, who is the same in each call.
    PersonId nearest_within(float range, PersonId except) {
        if (range == known_range_) {
            return known_listener_;
        }
        known_range_ = range;

        known_listener_ = {};
        float least = HUGE_VALF;
        const auto consider = [&](PersonId other) {
            if (const std::optional<float> away = way_to(other, range); away && *away < least && other != except) {
                least = *away;
                known_listener_ = other;
            }
        };
        for (const bodies::Body& body : state_.sight.bodies) {
            if (body.status == bodies::Body::Status::lent && norm(body.position - own_.point) <= range) {
                consider(body.person);
            }
        }
        if (!state_.people[id_].flags.has(PersonFlag::embodied) && sim_.body_lod) {
            Array<std::uint32_t>& found = state_.speech.nearby;
            found.clear();
            sim_.body_lod->gather(own_.point, range, found, true);
            sim_.body_lod->gather_bound_for(own_.building ? sim_.map.buildings.rows[own_.building].door : own_.point, 0,
                                            found);
            std::ranges::sort(found);
            for (const std::uint32_t row : found) {
                if (!state_.people[PersonId(row)].flags.has(PersonFlag::walking) || !own_.building) {
                    consider(PersonId(row));
                }
            }
        }
        return known_listener_;
    }

    /// Takes the speaker's latest news of the kind. It is about neither the listener nor whoever told it, and a secret
    /// is kept from anyone who is not trusted.
    void pick_news(const Line& line, Utterance& fit) const {
        const PersonId asked = std::exchange(fit.subject, {});
        std::optional<GameTime> latest;
        for (const society::News& news : state_.society.news[id_]) {
            if (news.kind == line.stimulus && society::is_fresh(sim_.content, state_, news) &&
                news.culprit.row != fit.listener && (!asked || news.culprit.row == asked) &&
                (!fit.listener || news.teller.row != fit.listener) &&
                society::may_tell(sim_.content, state_, id_, fit.listener, news) && (!latest || news.time > *latest)) {
                latest = news.time;
                fit.subject = news.culprit.row;
                fit.teller = society::present(state_, news.teller);
            }
        }
    }

    void pick_tie(const Line& line, Utterance& fit) {
        const PersonId asked = std::exchange(fit.subject, {});
        std::size_t rivals = 0;
        const auto consider = [&](PersonId other, bool is_kin, double opinion) {
            const bool is_liked = !is_kin && opinion >= society::friendship;
            const bool is_so = line.about == Line::About::liked ? is_liked : opinion <= -society::friendship;
            if (other && other != fit.listener && (!asked || other == asked) &&
                (line.about == Line::About::kin ? is_kin : is_so) && random_.below(++rivals) == 0) {
                fit.subject = other;
            }
        };
        if (!sim_.content.society.used) {
            households::each_tie(state_, id_, [&](PersonId other, households::Bond bond) {
                consider(other, bond >= households::Bond::relative, households::opinion_for(bond));
            });
        }
        for (const society::Tie& tie : state_.society.ties[id_]) {
            const PersonId other = society::living(state_, tie.who);
            consider(other,
                     other && (society::are_kin(state_, id_, other) || state_.society.lives[id_].spouse.is(tie.who)),
                     tie.opinion);
        }
    }

    bool can_fill(std::uint32_t wanted, const Utterance& fit) const {
        using enum Blank;
        const Person& person = state_.people[id_];
        const auto lacks = [wanted](std::uint32_t these, bool has) { return (wanted & these) != 0 && !has; };
        const Mood mood = (wanted & blanks(need, cause)) != 0 ? mood_of(sim_.view, id_) : Mood{};
        return !lacks(blanks(partner, partner_first), static_cast<bool>(fit.listener)) &&
               !lacks(blanks(subject, subject_first), static_cast<bool>(fit.subject)) &&
               !lacks(blanks(subject_place), fit.subject && state_.people[fit.subject].at.place) &&
               !lacks(blanks(teller, teller_first), static_cast<bool>(fit.teller)) &&
               !lacks(blanks(place), (wanted & blanks(place)) != 0 && place_of(sim_.view, id_)) &&
               !lacks(blanks(activity), static_cast<bool>(person.top.activity)) &&
               !lacks(blanks(need), mood.need.has_value()) && !lacks(blanks(cause), mood.influence.has_value());
    }

    Simulation& sim_;
    State& state_;
    const Settings& settings_;
    Occasion occasion_;
    PersonId id_;
    pursuit::Standpoint own_;
    PresentFacts present_;
    Random random_;
    float known_range_ = 0; ///< The last range that `nearest_within` was asked for, and its answer.
    PersonId known_listener_;
};

} // namespace

bool is_receptive(const View& view, PersonId id) {
    const Expression& unless = view.content.speech.unless;
    return is_alive(view.state, id) &&
           (unless.constant() ? unless.fixed == 0 : !unless.holds(PresentFacts(view, id).facts));
}

Event said_event(const View& view, const Occasion& occasion, std::uint32_t wording) {
    const Settings& settings = view.content.speech;
    const Person& person = view.state.people[occasion.speaker];
    Event event{EventKind::said, view.state.now(),  occasion.speaker, person.top.activity,
                person.at.place, occasion.listener, wording};
    const std::uint32_t wanted = settings.lines[settings.wordings[wording].line].blanks;
    if ((wanted & blanks(Blank::place)) != 0) {
        event.place = place_of(view, occasion.speaker);
    }
    event.from = {occasion.subject, occasion.subject ? view.state.people[occasion.subject].at.place : PlaceId{}};
    if ((wanted & blanks(Blank::need, Blank::cause)) != 0) {
        const Mood mood = mood_of(view, occasion.speaker);
        event.amount = mood.need ? static_cast<double>(*mood.need + 1) : 0;
        event.paid = mood.influence ? static_cast<double>(*mood.influence + 1) : 0;
    }
    return event;
}

std::uint32_t speak(Simulation& sim, const Occasion& occasion, Prompt prompt) {
    if (prompt.line == none && prompt.topic == none) {
        return none;
    }
    Speaker speaker(sim, occasion);
    Utterance utterance = prompt.line != none ? speaker.choose(std::span(&prompt.line, 1), true) : Utterance{};
    if (utterance.wording == none && prompt.topic != none && is_receptive(sim.view, occasion.speaker)) {
        const std::span<const std::uint32_t> lines = sim.content.speech.topics[prompt.topic].lines;
        utterance = speaker.choose(lines, true);
        if (utterance.wording == none && occasion.is_asked) {
            utterance = speaker.choose(lines, false);
        }
    }
    if (utterance.wording != none) {
        speaker.say(utterance);
    }
    return utterance.wording;
}

} // namespace populace::speech

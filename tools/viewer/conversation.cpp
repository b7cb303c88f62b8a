// Runs a talk with an order and `populace_say`, and answers offers.
#include "viewer/conversation.hpp"

#include "common/wrapper.hpp"
#include "viewer/phrases.hpp"

#include <fmt/core.h>

namespace populace::viewer {
namespace {

std::string text_of(const Question& question) {
    return question.label.empty() ? question_from(question.topic) : question.label;
}

/// Returns the start of a question that a name will finish: "Where is" for "Where is?".
std::string stem_of(const Question& question) {
    const std::string text = text_of(question);
    return text.substr(0, text.find_last_not_of("?. ") + 1);
}

} // namespace

std::int32_t Conversation::pastime() const {
    const std::vector<const char*> keys = session_.simulation.names(POPULACE_ACTIVITIES);
    const auto found = std::ranges::find_if(
        keys, [this](const char* key) { return style_of(session_.simulation, "activities", key).talk; });
    return found == keys.end() ? -1 : static_cast<std::int32_t>(found - keys.begin());
}

void Conversation::begin(populace_person other, std::int32_t activity) {
    end();
    auto def = sized<populace_order_def>();
    def.person = other;
    def.interrupts = POPULACE_BY_STIMULI;
    if (activity >= 0) {
        def.kind = POPULACE_DO;
        def.activity = activity;
    } else {
        def.kind = POPULACE_TALK;
        def.leader = played_person(session_.simulation);
    }
    order_ = tools::require(session_.simulation->give_order(def));
    partner_ = other;
}

void Conversation::end() {
    if (std::exchange(partner_, {}).value != 0) {
        session_.simulation->release_order(order_);
    }
    answer_.clear();
    haggle_.reset();
    pending_.reset();
}

bool Conversation::is_near(populace_person other) const {
    const auto own = session_.simulation->get_position(played_person(session_.simulation));
    const auto theirs = session_.simulation->get_position(other);
    return own && theirs &&
           std::hypot(own->position.x - theirs->position.x, own->position.y - theirs->position.y,
                      own->position.z - theirs->position.z) < reach + 1.5F;
}

void Conversation::update() {
    if (partner_.value == 0) {
        return;
    }
    const View<populace_order_info> orders = *session_.simulation->get_orders(partner_);
    if (std::ranges::none_of(orders, [this](const auto& each) { return each.order.value == order_.value; })) {
        partner_ = {};
        end();
    } else if (!is_near(partner_)) {
        end();
    } else if (const Bubble* bubble = session_.bubble_of(partner_);
               bubble != nullptr && bubble->kind == Bubble::Kind::speech) {
        answer_ = "\u201c" + bubble->text + "\u201d";
    }
}

void Conversation::after_reload() {
    partner_ = {};
    end();
    // In the past the recorded inputs end the talk, and ending it here too would change the run.
    if (session_.rewinder.is_in_past()) {
        return;
    }
    for (const populace_order_info& order : tools::require(session_.simulation->get_orders())) {
        if (order.kind == POPULACE_TALK && is_near(order.person)) {
            partner_ = order.person;
            order_ = order.order;
        }
    }
}

std::optional<populace_request_info> Conversation::offer() const {
    const populace_person own = played_person(session_.simulation);
    for (const populace_request_info& request : requests_of(session_.simulation)) {
        if (request.kind == POPULACE_ASK_OFFER && request.partner.value == own.value) {
            return request;
        }
    }
    return std::nullopt;
}

std::string Conversation::prompt() const {
    const tools::Simulation& simulation = session_.simulation;
    if (const std::optional<populace_request_info> asked = offer()) {
        return fmt::format("{} would like your company: {}.", capitalised(title_of(simulation, {asked->person, {}})),
                           label_of_activity(simulation, asked->activity));
    }
    if (haggle_) {
        return haggle_->prompt();
    }
    if (partner_.value == 0 || !answer_.empty() || !played_style(simulation).asks.empty()) {
        return answer_;
    }
    const auto profile = simulation->get_profile(partner_);
    return profile ? profile->text : "";
}

bool Conversation::needs_subject(const Question& question) const {
    return std::ranges::any_of(*session_.simulation->get_lines(), [&question](const populace_line& line) {
        return line.needs_subject && line.topic != nullptr && line.topic == question.topic;
    });
}

std::vector<populace_person> Conversation::subjects() const {
    std::vector<populace_person> known;
    const populace_person own = played_person(session_.simulation);
    if (const auto profile = session_.simulation->get_profile(partner_)) {
        for (const populace_profile_tie& tie : View<populace_profile_tie>(profile->ties)) {
            if (tie.person.value != own.value) {
                known.push_back(tie.person);
            }
        }
    }
    return known;
}

void Conversation::ask(const std::string& topic, populace_person subject) {
    auto def = sized<populace_say_def>();
    def.person = partner_;
    def.topic = topic.c_str();
    def.partner = played_person(session_.simulation);
    def.subject = subject;
    session_.hush(partner_);
    answer_ = session_.simulation->say(def) ? answer_ : "You get no answer.";
    pending_.reset();
}

std::vector<Reply> Conversation::subject_replies() {
    std::vector<Reply> all;
    const Question question = pending_.value_or(Question{});
    for (const populace_person subject : subjects()) {
        all.push_back({fmt::format("{} {}?", stem_of(question), title_of(session_.simulation, {subject, {}})),
                       [this, question, subject] { ask(question.topic, subject); }});
    }
    all.push_back({"Never mind", [this] { pending_.reset(); }});
    return all;
}

std::vector<Reply> Conversation::replies() {
    if (const std::optional<populace_request_info> asked = offer()) {
        const auto answering = [this, request = asked->request](populace_outcome outcome) {
            return [this, request, outcome] { session_.simulation->answer(request, outcome); };
        };
        return {{"Accept", answering(POPULACE_DONE)}, {"Decline", answering(POPULACE_FAILED)}};
    }
    if (partner_.value == 0) {
        return {};
    }
    if (pending_) {
        return subject_replies();
    }
    if (haggle_) {
        std::vector<Reply> terms = haggle_->replies();
        terms.push_back({"That is all", [this] { haggle_.reset(); }});
        return terms;
    }
    std::vector<Reply> all;
    if (Haggle::is_possible(session_.simulation, partner_)) {
        all.push_back({"Trade", [this] { haggle_.emplace(session_.simulation, partner_, session_.notices.bid); }});
    }
    const std::vector<Question> asks = played_style(session_.simulation).asks;
    for (const Question& question : asks) {
        if (!needs_subject(question)) {
            all.push_back({text_of(question), [this, question] { ask(question.topic, {}); }});
        } else if (!subjects().empty()) {
            all.push_back({stem_of(question) + "\u2026?", [this, question] { pending_ = question; }});
        }
    }
    if (const std::int32_t activity = pastime(); activity >= 0 && !asks.empty()) {
        all.push_back({capitalised(label_of_activity(session_.simulation, activity)), [this, activity] {
                           begin(partner_, activity);
                           on_pastime(activity);
                       }});
    }
    all.push_back({"Goodbye", [this] { end(); }});
    return all;
}

} // namespace populace::viewer

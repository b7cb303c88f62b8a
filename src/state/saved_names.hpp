#pragma once

#include "state/state.hpp"

/// The name by which saves know each value of an enum and each flag; null for a number that is no value. The enums may
/// be renamed and reordered freely, but a name that has been released must stay. State with any other enum does not
/// compile, and a switch that lacks a value draws a warning.
namespace populace {

constexpr const char* saved_name(Batch::Status value) {
    switch (value) {
    case Batch::Status::none: return "none";
    case Batch::Status::open: return "open";
    case Batch::Status::waiting: return "waiting";
    case Batch::Status::won: return "won";
    case Batch::Status::lost: return "lost";
    case Batch::Status::allowed: return "allowed";
    case Batch::Status::refused: return "refused";
    }
    return nullptr;
}

constexpr const char* saved_name(Body::Posture value) {
    switch (value) {
    case Body::Posture::standing: return "standing";
    case Body::Posture::seated: return "seated";
    case Body::Posture::walking: return "walking";
    case Body::Posture::arrived: return "arrived";
    case Body::Posture::absent: return "absent";
    }
    return nullptr;
}

constexpr const char* saved_name(Body::Status value) {
    switch (value) {
    case Body::Status::offered: return "offered";
    case Body::Status::refused: return "refused";
    case Body::Status::lent: return "lent";
    case Body::Status::vacant: return "vacant";
    }
    return nullptr;
}

constexpr const char* saved_name(Bolt value) {
    switch (value) {
    case Bolt::as_written: return "as_written";
    case Bolt::locked: return "locked";
    case Bolt::unlocked: return "unlocked";
    }
    return nullptr;
}

constexpr const char* saved_name(CallKind value) {
    switch (value) {
    case CallKind::none: return "none";
    case CallKind::forced: return "forced";
    case CallKind::schedule: return "schedule";
    case CallKind::post: return "post";
    case CallKind::appointment: return "appointment";
    }
    return nullptr;
}

constexpr const char* saved_name(Exposure value) {
    switch (value) {
    case Exposure::sheltered: return "sheltered";
    case Exposure::outside: return "outside";
    case Exposure::walking: return "walking";
    }
    return nullptr;
}

constexpr const char* saved_name(FrameFlag value) {
    switch (value) {
    case FrameFlag::interrupt: return "interrupt";
    case FrameFlag::guest: return "guest";
    case FrameFlag::visitor: return "visitor";
    case FrameFlag::keeps_hours: return "keeps_hours";
    case FrameFlag::returning: return "returning";
    case FrameFlag::took_time: return "took_time";
    case FrameFlag::was_left: return "was_left";
    case FrameFlag::called: return "committed";
    case FrameFlag::posted: return "posted";
    case FrameFlag::timed: return "timed";
    case FrameFlag::ordered: return "ordered";
    case FrameFlag::running: return "running";
    case FrameFlag::drawn: return "drawn";
    case FrameFlag::dallied: return "dallied";
    case FrameFlag::reacting: return "reacting";
    case FrameFlag::sought: return "sought";
    }
    return nullptr;
}

constexpr const char* saved_name(Mover value) {
    switch (value) {
    case Mover::library: return "library";
    case Mover::advised: return "advised";
    case Mover::game: return "game";
    }
    return nullptr;
}

constexpr const char* saved_name(Order::Kind value) {
    switch (value) {
    case Order::Kind::hold: return "hold";
    case Order::Kind::go: return "go";
    case Order::Kind::act: return "act";
    case Order::Kind::follow: return "follow";
    }
    return nullptr;
}

constexpr const char* saved_name(Order::Status value) {
    switch (value) {
    case Order::Status::waiting: return "waiting";
    case Order::Status::under_way: return "under_way";
    case Order::Status::arrived: return "arrived";
    case Order::Status::acting: return "acting";
    }
    return nullptr;
}

constexpr const char* saved_name(Owner value) {
    switch (value) {
    case Owner::world: return "world";
    case Owner::person: return "person";
    case Owner::place: return "place";
    }
    return nullptr;
}

constexpr const char* saved_name(Passage::Kind value) {
    switch (value) {
    case Passage::Kind::birth: return "birth";
    case Passage::Kind::coming_of_age: return "coming_of_age";
    case Passage::Kind::burial: return "burial";
    }
    return nullptr;
}

constexpr const char* saved_name(PersonFlag value) {
    switch (value) {
    case PersonFlag::in_stage: return "in_stage";
    case PersonFlag::walking: return "walking";
    case PersonFlag::queued: return "queued";
    case PersonFlag::annexed: return "has_cold_row";
    case PersonFlag::listed: return "listed";
    case PersonFlag::in_scene: return "in_scene";
    case PersonFlag::idled: return "idled";
    case PersonFlag::ordered: return "ordered";
    case PersonFlag::asking: return "asking";
    case PersonFlag::unanswered: return "unanswered";
    case PersonFlag::embodied: return "embodied";
    case PersonFlag::extra: return "extra";
    case PersonFlag::dead: return "dead";
    case PersonFlag::gone: return "gone";
    case PersonFlag::grouped: return "grouped";
    case PersonFlag::cast: return "cast";
    }
    return nullptr;
}

constexpr const char* saved_name(Phase value) {
    switch (value) {
    case Phase::dawn: return "dawn";
    case Phase::daytime: return "daytime";
    case Phase::dusk: return "dusk";
    case Phase::night: return "night";
    }
    return nullptr;
}

constexpr const char* saved_name(Request::Kind value) {
    switch (value) {
    case Request::Kind::choice: return "choice";
    case Request::Kind::stage: return "stage";
    case Request::Kind::walk: return "walk";
    case Request::Kind::transfer: return "transfer";
    case Request::Kind::death: return "death";
    case Request::Kind::body: return "body";
    }
    return nullptr;
}

constexpr const char* saved_name(Tier value) {
    switch (value) {
    case Tier::near: return "near";
    case Tier::middle: return "middle";
    case Tier::far: return "far";
    }
    return nullptr;
}

constexpr const char* saved_name(Transfer::Kind value) {
    switch (value) {
    case Transfer::Kind::plain: return "plain";
    case Transfer::Kind::sale: return "sale";
    case Transfer::Kind::wage: return "wage";
    }
    return nullptr;
}

constexpr const char* saved_name(Type value) {
    switch (value) {
    case Type::number: return "number";
    case Type::condition: return "condition";
    case Type::duration: return "duration";
    case Type::word: return "word";
    }
    return nullptr;
}

constexpr const char* saved_name(Verdict value) {
    switch (value) {
    case Verdict::out_of_view: return "out_of_view";
    case Verdict::too_dark: return "too_dark";
    case Verdict::behind_wall: return "behind_wall";
    case Verdict::source_unseen: return "source_unseen";
    case Verdict::unless: return "unless";
    case Verdict::worn_off: return "worn_off";
    case Verdict::no_reaction: return "no_reaction";
    case Verdict::none_fits: return "none_fits";
    case Verdict::ruled_out: return "ruled_out";
    case Verdict::busy: return "busy";
    case Verdict::ordered: return "ordered";
    case Verdict::glanced: return "glanced";
    case Verdict::reacted: return "reacted";
    }
    return nullptr;
}

} // namespace populace

// Decides when to take a checkpoint, and switches the world between recording and replaying.
#include "viewer/rewinder.hpp"

#include "common/failure.hpp"
#include "common/script.hpp"

namespace populace::viewer {
namespace {

/// A rewind is a load and then a replay of about this many seconds at most.
constexpr double longest_replay = 0.08;
/// The cost of reading and making a frame's inputs again, which timing the step does not see.
constexpr double seconds_a_frame_of_inputs = 50e-6;
/// The cost of saving and hashing, for each byte of a checkpoint.
constexpr double seconds_a_byte = 5e-9;
/// A checkpoint that takes longer than this is seen as a stutter.
constexpr double unnoticed_seconds = 0.015;

} // namespace

Rewinder::Rewinder(tools::Simulation& simulation, inspector::Inspector& inspector, tools::Setup files,
                   std::size_t budget)
    : simulation_(simulation), inspector_(inspector), checkpoints_(budget) {
    after_load(std::move(files));
}

void Rewinder::step(double play_seconds) {
    began_ = Clock::now();
    stepped_ = true;
    if (replay_) {
        replay_->step(play_seconds);
    } else {
        tools::require(simulation_->step(play_seconds));
    }
}

bool Rewinder::skip_toward(double time, std::uint32_t budget) {
    began_ = Clock::now();
    stepped_ = false;
    return replay_ ? replay_->skip_toward(time, budget) : tools::require(simulation_->skip_toward(time, budget));
}

bool Rewinder::after_advance() {
    if (replay_) {
        const bool is_at_edit = replay_->is_over() && has_old_files();
        if (is_at_edit) {
            replay_from(checkpoints_.last_save_at(replay_->ends()));
        }
        return is_at_edit;
    }
    work_ += std::chrono::duration<double>(Clock::now() - began_).count() + (stepped_ ? seconds_a_frame_of_inputs : 0);
    if (is_checkpoint_due()) {
        go_on_from(cut());
    }
    return false;
}

double Rewinder::cost_of_checkpoint() const { return static_cast<double>(checkpoint_size_) * seconds_a_byte; }

bool Rewinder::is_light() const { return cost_of_checkpoint() < unnoticed_seconds; }

bool Rewinder::is_checkpoint_due() const {
    // Checkpoints add at most a tenth to the work. Those that would stutter are rare while the world is watched.
    if (work_ < cost_of_checkpoint() * (stepped_ && !is_light() ? 300 : 10)) {
        return false;
    }
    return work_ >= longest_replay || simulation_.time() >= checkpoints_.all().back().time + tools::day;
}

bool Rewinder::load_for(double time) {
    const double now = simulation_.time();
    if (time >= now && (!replay_ || checkpoints_.all()[checkpoints_.last_save_at(time)].time <= now)) {
        return false;
    }
    if (!replay_) {
        go_on_from(cut());
    }
    if (!can_rewind()) {
        throw tools::Failure("this world is too large to rewind");
    }
    replay_from(checkpoints_.last_save_at(time));
    return true;
}

void Rewinder::load(const Checkpoint& checkpoint) {
    simulation_.reload(checkpoint.setup());
    files_ = checkpoint.files;
    inspector_.after_rewind(checkpoint.history.unpack());
}

void Rewinder::replay_from(std::size_t index) {
    load(checkpoints_.all()[index]);
    replay_.emplace(simulation_, checkpoints_.excerpt(index));
    inspector_.after_step();
}

Rewinder::Cut Rewinder::cut() const {
    if (!replay_) {
        return {checkpoints_.all().size() - 1, tools::recorded_calls(simulation_)};
    }
    const double now = simulation_.time();
    const std::size_t index = checkpoints_.last_at(now);
    std::string inputs = checkpoints_.all()[index].inputs.unpack();
    inputs.resize(tools::length_until(inputs, now));
    // A recording that has just begun holds only a check of the hash.
    tools::require(simulation_->record_inputs(true));
    inputs += tools::recorded_calls(simulation_);
    tools::require(simulation_->record_inputs(false));
    return {index, std::move(inputs)};
}

Rewinder::Cut Rewinder::cut_at_present() const {
    const std::deque<Checkpoint>& all = checkpoints_.all();
    return replay_ && all.size() > 1 ? Cut{all.size() - 2, all[all.size() - 2].inputs.unpack()} : cut();
}

std::string Rewinder::inputs_until(const Cut& cut) const {
    std::string inputs;
    for (std::size_t i = 0; i < cut.index; ++i) {
        inputs += tools::without_checks(checkpoints_.all()[i].inputs.unpack());
    }
    return inputs + tools::without_checks(cut.inputs) + cut.inputs.substr(cut.inputs.rfind('@'));
}

void Rewinder::branch() {
    if (has_caught_up() && !has_strayed()) {
        // The newest checkpoint is of this very moment already.
        replay_.reset();
        tools::require(simulation_->play_inputs("", 0));
        tools::require(simulation_->record_inputs(true));
        return;
    }
    Cut here = cut();
    tools::require(simulation_->play_inputs("", 0));
    go_on_from(std::move(here));
}

void Rewinder::after_edit(Cut cut, tools::Setup files) {
    set_files(std::move(files));
    go_on_from(std::move(cut));
}

void Rewinder::after_load(tools::Setup files) {
    set_files(std::move(files));
    checkpoints_.clear();
    take_checkpoint();
}

void Rewinder::replace_from(const Checkpoint& checkpoint) {
    load(checkpoint);
    set_files(*checkpoint.files);
    if (checkpoint.time <= checkpoints_.all().front().time) {
        checkpoints_.clear();
        take_checkpoint();
        return;
    }
    const std::size_t index = checkpoints_.last_at(checkpoint.time);
    std::string inputs = checkpoints_.all()[index].inputs.unpack();
    inputs.resize(tools::length_until(inputs, checkpoint.time));
    go_on_from({index, std::move(inputs)});
}

void Rewinder::set_files(tools::Setup files) {
    files.save.reset();
    files_ = std::make_shared<const tools::Setup>(std::move(files));
}

void Rewinder::go_on_from(Cut cut) {
    checkpoints_.end_at(cut.index, std::move(cut.inputs));
    take_checkpoint();
}

void Rewinder::take_checkpoint() {
    replay_.reset();
    work_ = 0;
    tools::require(simulation_->record_inputs(true));
    Checkpoint checkpoint{simulation_.time(), files_, {}, {}, {}};
    checkpoint_size_ = *simulation_->save(nullptr, 0);
    if (checkpoint_size_ <= checkpoints_.budget()) {
        checkpoint.save = Packed(simulation_.save());
        checkpoint.history = Packed(inspector_.snapshot());
        checkpoint_size_ += checkpoint.history.full_size();
    } else {
        // A rewind needs a save of the present to come back to, so the earlier saves are of no use either.
        checkpoints_.clear();
    }
    checkpoints_.add(std::move(checkpoint));
}

} // namespace populace::viewer

#include "editor/document.hpp"

#include <fmt/core.h>

#include "editor/files.hpp"

namespace berm::editor {

Result<std::unique_ptr<Document>> Document::open(const std::filesystem::path& file, Host host,
                                                 Messages& messages) {
  // The document logs an edit's warnings itself.
  host.log = {};
  Result<World> world = World::open(file, host);
  if (!world) return world.error();
  Result<WriterLock> lock = WriterLock::take(file);
  if (!lock) return lock.error();
  // It changes nothing, and fails while another program is writing.
  if (const Result<void> saved = world->save(); !saved) return saved.error();
  return std::make_unique<Document>(file, std::move(*lock), std::move(*world), messages);
}

Document::Document(std::filesystem::path file, WriterLock lock, World world, Messages& messages)
    : file_(std::move(file)),
      lock_(std::move(lock)),
      world_(std::move(world)),
      messages_(messages),
      status_{world_.history()},
      saved_at_(time_on_disk()),
      thread_(std::bind_front(&Document::work, this)) {}

Document::~Document() {
  finish();
  wait();
  if (status_.unsaved.empty() || world_.save()) return;
  std::error_code ignored;
  // The first may be on the disk that is full.
  for (const std::filesystem::path& folder :
       {file_.parent_path(), std::filesystem::temp_directory_path(ignored)}) {
    const std::filesystem::path copy =
        free_name(folder / (file_.stem().string() + "-unsaved.berm"));
    if (!messages_.succeeded(world_.save_as(copy))) continue;
    messages_.add({fmt::format("{} could not be saved, so your edits are in {}", file_.string(),
                               copy.string()),
                   true});
    return;
  }
}

void Document::edit(const std::string& label, Plan plan) {
  finish();
  push_edit(Job::Kind::step, label, std::move(plan));
}

void Document::add(const std::string& label, Plan plan) {
  push_edit(Job::Kind::part_of_stroke, label, std::move(plan));
}

void Document::revise(const std::string& label, Plan plan) {
  push_edit(Job::Kind::revision, label, std::move(plan));
}

void Document::push_edit(Job::Kind kind, const std::string& label, Plan plan) {
  if (kind != Job::Kind::step && !std::exchange(is_stroking_, true)) {
    push({Job::Kind::other, label,
          [this, label] { messages_.succeeded(world_.begin_stroke(label)); }});
  }
  push({kind, label, [this, kind, label, own = std::move(plan)] {
          if (kind != Job::Kind::revision || (revision_ && revision_->label != label))
            keep_revision();
          apply(kind, label, own);
          if (kind == Job::Kind::step) save();
        }});
}

void Document::finish() {
  if (!std::exchange(is_stroking_, false)) return;
  push({Job::Kind::end_of_stroke, "save", [this] {
          keep_revision();
          if (messages_.succeeded(world_.end_stroke())) save();
        }});
}

bool Document::cancel() {
  bool was_stroking = std::exchange(is_stroking_, false);
  {
    const std::scoped_lock lock(mutex_);
    // A stroke that was let go can be stopped until its end is reached.
    was_stroking =
        was_stroking || (!jobs_.empty() && jobs_.back().kind == Job::Kind::end_of_stroke);
    while (was_stroking && !jobs_.empty() && jobs_.back().kind != Job::Kind::other)
      jobs_.pop_back();
    // With jobs behind it, the one that is running belongs to an earlier step.
    if (running_.value_or(Job::Kind::other) != Job::Kind::other && jobs_.empty() &&
        (was_stroking || running_ == Job::Kind::step))
      is_cancelled_ = true;
    if (!was_stroking) return is_cancelled_;
  }
  push({Job::Kind::other, "cancel", [this] {
          warnings_.clear();
          messages_.succeeded(world_.cancel_stroke());
          set_revision(std::nullopt);
        }});
  return true;
}

void Document::undo() {
  finish();
  push({Job::Kind::other, "undo", [this] {
          if (messages_.succeeded(world_.undo())) save();
        }});
}

void Document::redo() {
  finish();
  push({Job::Kind::other, "redo", [this] {
          if (messages_.succeeded(world_.redo())) save();
        }});
}

Snapshot Document::ground() const {
  const std::scoped_lock lock(mutex_);
  return revision_ ? revision_->preview : world_.snapshot();
}

Document::Status Document::status() const {
  const std::scoped_lock lock(mutex_);
  Status status = status_;
  status.waiting = jobs_.size();
  return status;
}

bool Document::is_outdated() const {
  const std::scoped_lock lock(mutex_);
  if (is_stroking_ || running_ || !jobs_.empty()) return false;
  return status_.unsaved.empty() ? time_on_disk() != saved_at_ : is_overtaken_;
}

void Document::wait() const {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return jobs_.empty() && !running_; });
}

void Document::push(Job job) {
  const std::scoped_lock lock(mutex_);
  if (job.kind == Job::Kind::revision && !jobs_.empty() && jobs_.back().kind == job.kind)
    jobs_.pop_back();
  jobs_.push_back(std::move(job));
  changed_.notify_all();
}

void Document::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return !jobs_.empty(); })) {
    const Job job = std::move(jobs_.front());
    jobs_.pop_front();
    running_ = job.kind;
    status_.work = job.label;
    lock.unlock();
    job.run();
    lock.lock();
    status_ = {.history = world_.history(), .unsaved = status_.unsaved};
    running_.reset();
    is_cancelled_ = false;
    changed_.notify_all();
  }
}

ApplySettings Document::settings_for(const std::string& label) {
  return {label, [this](double done) {
            const std::scoped_lock lock(mutex_);
            status_.done = done;
            return !is_cancelled_;
          }};
}

void Document::apply(Job::Kind kind, const std::string& label, const Plan& plan) {
  const Snapshot start = world_.snapshot();
  Result<std::vector<Edit>> edits = plan(start);
  if (!edits || kind != Job::Kind::revision) {
    report(edits ? world_.apply(*edits, settings_for(label)) : edits.error());
  } else if (Result<Snapshot> preview = start.with(*edits, settings_for(label))) {
    warnings_.clear();
    // Or whoever draws would wait for its trees.
    messages_.succeeded(preview->applied());
    set_revision(Revision{label, std::move(*edits), std::move(*preview)});
  } else {
    report(preview.error());
  }
}

void Document::keep_revision() {
  if (!revision_) return;
  // The refusal of a later one is how the drag ended.
  const std::vector<Message> refusals = warnings_;
  report(world_.apply(revision_->edits, settings_for(revision_->label)));
  std::ranges::copy(refusals, std::back_inserter(warnings_));
  set_revision(std::nullopt);
}

void Document::set_revision(std::optional<Revision> revision) {
  const std::scoped_lock lock(mutex_);
  std::swap(revision_, revision);
}

void Document::report(const Result<Applied>& applied) {
  if (!applied && is_cancelled_) return;
  // What went wrong on the way matters less than how a drag ends.
  warnings_.clear();
  if (!applied) {
    warnings_.push_back({applied.error().message, true});
    return;
  }
  // The last is about the actors, which get lines of their own, with their places.
  const std::size_t others = applied->warnings.size() - (applied->stranded.empty() ? 0 : 1);
  for (const std::string& warning : std::span(applied->warnings).first(others))
    warnings_.push_back({warning});
  const Snapshot now = ground();
  for (const auto& [id, reason] : applied->stranded) {
    const Result<Instance> actor = now.instance(id);
    if (!actor) continue;
    messages_.add({fmt::format("{} {} is left on unfit ground: {}",
                               now.instance_types()[actor->type].name, id, name_of(reason)),
                   false, actor->position});
  }
}

void Document::save() {
  for (Message& warning : std::exchange(warnings_, {}))
    messages_.add({std::move(warning.text), warning.is_error});
  const Result<void> saved = world_.save();
  messages_.succeeded(saved);
  const std::scoped_lock lock(mutex_);
  is_overtaken_ = !saved && saved.error().code == ErrorCode::conflict &&
                  time_on_disk() != std::filesystem::file_time_type();
  status_.unsaved = saved.error().message;
  saved_at_ = time_on_disk();
}

std::filesystem::file_time_type Document::time_on_disk() const {
  std::error_code gone;
  const auto time = std::filesystem::last_write_time(file_, gone);
  return gone ? std::filesystem::file_time_type() : time;
}

}  // namespace berm::editor

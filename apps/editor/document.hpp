#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <thread>

#include <berm/world.hpp>

#include "editor/messages.hpp"
#include "editor/writer_lock.hpp"

namespace berm::editor {

/// Makes edits from the world as it is when their turn comes.
using Plan = std::function<Result<std::vector<Edit>>(const Snapshot& ground)>;

inline Plan just(Edit edit) {
  return [edits = std::vector{std::move(edit)}](const Snapshot& /*ground*/) { return edits; };
}

/// An open world. Its methods return at once: a thread of its own does what they ask, in order, and
/// saves each finished step. Failures go to the log.
class Document {
 public:
  static Result<std::unique_ptr<Document>> open(const std::filesystem::path& file, Host host,
                                                Messages& messages);

  Document(std::filesystem::path file, WriterLock lock, World world, Messages& messages);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  /// Finishes and saves what was asked. If that cannot be saved, it goes to a new file beside it,
  /// or in the temporary folder.
  ~Document();

  const std::filesystem::path& file() const { return file_; }
  const World& world() const { return world_; }
  /// The world, or the preview of a drag that is under way. Any thread may ask.
  Snapshot ground() const;

  /// One undo step.
  void edit(const std::string& label, Plan plan);

  /// Each begins a stroke, unless one is under way. A revision is only a preview, and takes the
  /// place of the last one of its label, so that a drag never falls behind. The last to be shown is
  /// applied.
  void add(const std::string& label, Plan plan);
  void revise(const std::string& label, Plan plan);
  bool is_stroking() const { return is_stroking_; }
  void finish();
  /// Takes back the stroke, and stops a long edit. False if there was neither.
  bool cancel();

  void undo();
  void redo();

  struct Status {
    History history{};
    /// What it is doing, and how much of that is done.
    std::string work{};
    double done = 0;
    std::size_t waiting = 0;
    /// Why the last save failed.
    std::string unsaved{};

    bool is_working() const { return waiting > 0 || !work.empty(); }
  };
  Status status() const;
  /// Whether another program has saved the file, so that it should be opened again.
  bool is_outdated() const;
  void wait() const;

 private:
  struct Job {
    enum class Kind : std::uint8_t { step, part_of_stroke, revision, end_of_stroke, other };

    Kind kind;
    std::string label;
    std::function<void()> run;
  };

  struct Revision {
    std::string label;
    std::vector<Edit> edits;
    Snapshot preview;
  };

  void push(Job job);
  void push_edit(Job::Kind kind, const std::string& label, Plan plan);
  void work(const std::stop_token& stop);
  ApplySettings settings_for(const std::string& label);
  void apply(Job::Kind kind, const std::string& label, const Plan& plan);
  void keep_revision();
  void set_revision(std::optional<Revision> revision);
  void report(const Result<Applied>& applied);
  void save();
  std::filesystem::file_time_type time_on_disk() const;

  std::filesystem::path file_;
  WriterLock lock_;
  World world_;
  Messages& messages_;
  bool is_stroking_ = false;
  std::atomic<bool> is_cancelled_ = false;
  /// Of the last edit. They are logged when its step ends.
  std::vector<Message> warnings_;

  mutable std::mutex mutex_;
  mutable std::condition_variable_any changed_;
  /// Only the document's thread changes it.
  std::optional<Revision> revision_;
  std::deque<Job> jobs_;
  std::optional<Job::Kind> running_;
  Status status_;
  std::filesystem::file_time_type saved_at_;
  /// The last save failed because of another program's.
  bool is_overtaken_ = false;
  std::jthread thread_;
};

}  // namespace berm::editor

#include <berm/import.hpp>

#include "editor/editor.hpp"
#include "editor/ui/file_browser.hpp"
#include "editor/ui/start_screen.hpp"
#include "editor/ui/style.hpp"
#include "editor/ui/workspace.hpp"

namespace berm::editor {
namespace {

namespace fs = std::filesystem;

/// The longest waits for a frame, in seconds.
constexpr double busy_patience = 0.03;
constexpr double idle_patience = 0.25;

constexpr std::chrono::seconds notice_time(6);
constexpr std::chrono::milliseconds software_rest(25);

class Application final : public Shell {
 public:
  Application(Window& window, Messages& messages, Host host)
      : window_(window), messages_(messages), host_(std::move(host)) {
    host_.log = [&messages](std::string_view line) { messages.add({std::string(line)}); };
  }

  void work_on(std::unique_ptr<Document> document) {
    const fs::path file = document->file();
    workspace_.reset();
    start_screen_ = {};
    note_recent(file);
    window_.set_title(file.filename().string() + " - Berm");
    workspace_ = std::make_unique<Workspace>(std::move(document), *this);
  }

  void run() {
    while (!window_.is_closing()) {
      const bool is_busy = task_ || (workspace_ && workspace_->is_busy());
      const std::vector<Event> events =
          window_.begin_frame(is_busy ? busy_patience : idle_patience);
      if (workspace_) {
        workspace_->show(events);
      } else {
        start_screen_.show(*this);
      }
      for (const Event& event : events) take(event);
      if (const std::optional<fs::path> file = browser_.show()) take_up({*file});
      show_notice();
      follow_task();
      window_.end_frame();
      // The picture needs the processor more than the panels do.
      if (workspace_ && workspace_->is_software() && window_.has_caught_up())
        std::this_thread::sleep_for(software_rest);
      if (std::exchange(is_closing_world_, false)) show_start_screen();
      if (workspace_ && workspace_->bench().document().is_outdated()) reopen();
    }
  }

  Window& window() override { return window_; }
  Messages& messages() override { return messages_; }
  const Host& host() const override { return host_; }
  void browse(const std::string& title) override { browser_.open(title); }
  void close_world() override { is_closing_world_ = true; }

  void take_up(const std::vector<fs::path>& files) override {
    const FileUse use = use_of(files.front());
    if (use == FileUse::world) {
      if (std::error_code ignored;
          workspace_ &&
          fs::equivalent(files.front(), workspace_->bench().document().file(), ignored))
        return;
      start("Opening", [files](const Progress& /*progress*/) { return files.front(); });
      return;
    }
    // With no ground for a line to lie on, LandXML can only be a surface.
    if (use == FileUse::elevation || (!workspace_ && files.front().extension() == ".xml")) {
      start("Importing", [files, host = host_](const Progress& progress) {
        return save_new(import_elevation(files, {.progress = progress}, host),
                        files.front().filename().replace_extension(".berm"), progress);
      });
      return;
    }
    if (!workspace_) {
      messages_.add(
          {files.front().string() + ": needs a world to go in; make or open one first", true});
      return;
    }
    Workbench& bench = workspace_->bench();
    if (use == FileUse::line) bench.frame_next_feature();
    for (const fs::path& file : files)
      bench.document().edit(file.filename().string(), plan_of_file(file, bench.rig().target()));
  }

  void create(const WorldSettings& settings, const fs::path& file) override {
    start("Creating", [=, host = host_](const Progress& progress) {
      return save_new(World::create(settings, host), file, progress);
    });
  }

  void create_of_blocks(const fs::path& file) override {
    start("Creating",
          [=](const Progress& progress) { return save_new(World::of_blocks(), file, progress); });
  }

 private:
  using Opened = Result<std::unique_ptr<Document>>;

  /// `make` gives the file to open.
  void start(const std::string& work,
             const std::function<Result<fs::path>(const Progress&)>& make) {
    if (task_) return;
    work_ = work;
    task_.emplace([this, make](const Progress& progress) -> Opened {
      const Result<fs::path> file = make(progress);
      return file ? Document::open(*file, host_, messages_) : file.error();
    });
  }

  void follow_task() {
    if (!task_) return;
    if (show_progress(work_, task_->done())) task_->cancel();
    std::optional<Opened> opened = task_->take();
    if (!opened) return;
    task_.reset();
    if (messages_.succeeded(*opened)) work_on(std::move(**opened));
  }

  void take(const Event& event) {
    if (event.kind == Event::Kind::drop) take_up(event.files);
    if (event.kind != Event::Kind::key || !event.is_down || !event.has_control) return;
    if (event.letter == 'Q') window_.close();
    if (event.letter == 'W') close_world();
    if (event.letter == 'O') browse("Open a world, or import elevation");
  }

  void show_start_screen() {
    workspace_.reset();
    start_screen_ = {};
    window_.clear_picture();
    window_.set_title("Berm");
  }

  /// After another program has saved the world.
  void reopen() {
    const fs::path file = workspace_->bench().document().file();
    const Rig rig = workspace_->bench().rig();
    const char key = workspace_->bench().tool().card().key;
    workspace_.reset();
    Opened opened = Document::open(file, host_, messages_);
    if (!messages_.succeeded(opened)) {
      show_start_screen();
      return;
    }
    work_on(std::move(*opened));
    workspace_->bench().rig() = rig;
    workspace_->bench().pick(key);
    messages_.add({"Another program changed the file, so it was opened again"});
  }

  void show_notice() {
    const std::deque<Message> all = messages_.all();
    // The start screen has no log to look in.
    if (all.empty() ||
        std::chrono::steady_clock::now() > all.back().time + notice_time * (workspace_ ? 1 : 5))
      return;
    begin_panel("Notice", {ImGui::GetIO().DisplaySize.x / 2, lines(2.2F)}, {0.5F, 0},
                {lines(36), 0});
    write(all.back().text, all.back().is_error ? colours::error : colours::accent);
    ImGui::End();
  }

  Window& window_;
  Messages& messages_;
  Host host_;
  StartScreen start_screen_;
  FileBrowser browser_;
  std::unique_ptr<Workspace> workspace_;
  bool is_closing_world_ = false;
  std::string work_;
  std::optional<Task<Opened>> task_;
};

}  // namespace

Result<void> run(const std::optional<fs::path>& file, const Host& host) {
  Messages messages;
  std::unique_ptr<Document> document;
  if (file && use_of(*file) == FileUse::world) {
    Result<std::unique_ptr<Document>> opened = Document::open(*file, host, messages);
    if (!opened) return opened.error();
    document = std::move(*opened);
  }
  const Result<std::unique_ptr<Window>> window = Window::open();
  if (!window) return window.error();
  auto application = std::make_unique<Application>(**window, messages, host);
  if (document) {
    application->work_on(std::move(document));
  } else if (file) {
    application->take_up({*file});
  }
  application->run();
  const auto closed = std::chrono::steady_clock::now();
  application.reset();
  for (const Message& message : messages.all()) {
    if (message.is_error && message.time >= closed && host.log) host.log(message.text);
  }
  return {};
}

}  // namespace berm::editor

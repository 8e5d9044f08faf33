// changes, patch and repair.

#include <fmt/ranges.h>

#include <berm/export.hpp>
#include <berm/repair.hpp>

#include "command.hpp"
#include "report.hpp"

namespace berm::cli {
namespace {

std::vector<std::string_view> names_of_bits(std::uint16_t bits) {
  std::vector<std::string_view> names;
  for (unsigned bit = 1; bit <= bits; bit *= 2) {
    if ((bits & bit) != 0) names.push_back(name_of_bit(static_cast<std::uint16_t>(bit)));
  }
  return names;
}

class Changes final : public WorldCommand {
  Help help() const override {
    return {"changes", "List the journal's entries", "berm changes w.berm --since 12"};
  }

  void declare_rest(Options& options) override {
    options.value("--since", "N", "The last entry that you know of (0)", since_);
    options.flag("--far", "Only the entries for the far field", far_);
  }

  Result<void> run_on(World& world, Console& console) override {
    Cursor cursor{.sequence = since_,
                  .entries = far_ ? Cursor::Entries::far_field : Cursor::Entries::all};
    const std::vector<Change> changes = world.changes_since(cursor);
    if (since_ > cursor.sequence) {
      return Error{fmt::format("{}: there is no sequence {} yet; the newest is {}", world_file(),
                               since_, cursor.sequence)};
    }
    if (!changes.empty() && changes.front().cause == Cause::overrun) {
      return Error{
          fmt::format("{}: the journal no longer reaches back to {}; rebuild from the world as it "
                      "is, and go on from {}",
                      world_file(), since_, cursor.sequence)};
    }
    if (!console.json()) {
      console.print(fmt::format("{:>8}  {:<11}  {:<32}  {:<6}  {}\n", "sequence", "cause", "what",
                                "far", "area"));
    }
    for (const Change& change : changes)
      console.print_rows(console.json() ? as_json(change) : as_row(change));
    return {};
  }

  static std::string as_json(const Change& change) {
    return Report{{"sequence", change.sequence},
                  {"cause", name_of(change.cause)},
                  {"bits", change.bits},
                  {"what", names_of_bits(change.bits)},
                  {"area", report_of(change.area)},
                  {"levels", change.levels}}
               .dump() +
           '\n';
  }

  static std::string as_row(const Change& change) {
    const auto [min, max] = change.area;
    return fmt::format("{:>8}  {:<11}  {:<32}  {:<6}  {:.10g},{:.10g},{:.10g},{:.10g}\n",
                       change.sequence, name_of(change.cause),
                       fmt::to_string(fmt::join(names_of_bits(change.bits), ", ")),
                       change.levels != 0 ? "far" : "", min.x, min.y, max.x, max.y);
  }

  std::uint64_t since_ = 0;
  bool far_ = false;
};

class WritePatch final : public WorldCommand {
  Help help() const override {
    return {"patch", "Write what a replica needs to catch up",
            "berm patch w.berm w.patch --since 12 && berm apply replica.berm w.patch"};
  }

  void declare_rest(Options& options) override {
    options.argument("OUT", "The patch to write; - is standard output", file_);
    options.value("--since", "N",
                  "The replica's source_sequence, or this world's sequence when it was copied (0)",
                  since_);
    options.force(force_);
  }

  Result<void> run_on(World& world, Console& console) override {
    const auto patch = world.patch_since(since_);
    if (!patch) return in_input(world_file(), patch.error());
    if (file_ == "-") {
      console.print({reinterpret_cast<const char*>(patch->data()), patch->size()});
      return {};
    }
    if (Result<void> saved = save_patch(*patch, file_, {force_, console.saving("Saving")}); !saved)
      return saved;
    console.print_receipt({{"files", {file_}},
                           {"bytes", patch->size()},
                           {"since", since_},
                           {"sequence", world.snapshot().sequence()},
                           {"hash", world.hash().hex()}});
    return {};
  }

  std::string file_;
  std::uint64_t since_ = 0;
  bool force_ = false;
};

class RepairReplica final : public WorldCommand {
  Help help() const override {
    return {"repair", "Make a replica that has drifted the same as its source",
            "berm repair replica.berm w.berm"};
  }

  void declare_rest(Options& options) override {
    options.argument("SOURCE", "The .berm file to follow", source_);
  }

  Result<void> run_on(World& world, Console& console) override {
    const Result<World> source = World::open(source_, console.host());
    if (!source) return source.error();
    std::size_t bytes = 0;
    Repair repair(world.snapshot());
    while (!repair.done()) {
      const std::vector<std::byte> question = repair.question();
      const auto answer = Repair::answer(source->snapshot(), question);
      if (!answer) return answer.error();
      if (Result<void> taken = repair.take(*answer); !taken) return taken;
      bytes += question.size() + answer->size();
    }
    const auto patch = repair.patch();
    const Result<Applied> applied = patch ? world.apply_patch(*patch) : patch.error();
    if (!applied) return applied.error();
    return save_and_report(world, {{"bytes", bytes}, {"changed", applied->changed}}, console);
  }

  std::string source_;
};

}  // namespace

void add_replicating_commands(Commands& commands) {
  commands.push_back(std::make_unique<Changes>());
  commands.push_back(std::make_unique<WritePatch>());
  commands.push_back(std::make_unique<RepairReplica>());
}

}  // namespace berm::cli

// The two stacks: that of the features, and that of the sea and the lakes.

#include <map>
#include <set>

#include "base/spelling.hpp"
#include "store/parts/stack_repair.hpp"
#include "store/record_set.hpp"
#include "water/water_body.hpp"

namespace berm {
namespace {

/// A splice's index is stored with these above it, none of which format 1 sets.
constexpr std::uint64_t another_follows = std::uint64_t{1} << 32U;
constexpr std::uint64_t was_digested = another_follows << 1U;
constexpr std::uint64_t is_digested = another_follows << 2U;

void write_entry_hashes(const FeatureStack::Entries& entries, ByteWriter& out) {
  std::vector<Hash> hashes(entries.size());
  std::ranges::transform(entries, hashes.begin(), &FeatureEntry::hash);
  write_hashes(hashes, out);
}

Result<void> save_entries(const FeatureStack::Entries& entries, RecordSet& records) {
  for (const FeatureEntry* entry : entries) BERM_TRY(entry->save(records));
  return {};
}

/// The splices of a difference, in the direction that it is being followed.
struct StoredSplices {
  StoredSplices(ByteReader& in, Direction direction) {
    // Each index counts in the later stack, so it is ahead by what the splices below it added.
    std::uint64_t ahead = 0;
    for (std::uint64_t head = another_follows; (head & another_follows) != 0;) {
      head = in.get_count();
      const std::uint64_t index = head % another_follows;
      std::vector<Hash> removed = read_hashes(in);
      std::vector<Hash> added = read_hashes(in);
      const std::uint64_t earlier = index - ahead;
      ahead += added.size() - removed.size();
      const bool is_forward = direction == Direction::forward;
      is_listed = (head & (is_forward ? is_digested : was_digested)) == 0;
      if (removed.empty() && added.empty()) continue;
      const std::uint64_t place = as_size(is_forward ? earlier : index);
      planned.push_back({static_cast<std::size_t>(place), (is_forward ? removed : added).size()});
      coming.push_back(std::move(is_forward ? added : removed));
    }
  }

  std::vector<PlannedSplice> planned;
  std::vector<std::vector<Hash>> coming;
  bool is_listed = true;
};

/// Finds each feature that comes among those that go, or else in `records`.
Result<void> fill_in(StoredSplices& splices, const FeatureStack& stack, FeatureKinds kinds,
                     RecordSet& records) {
  std::map<Hash, const FeatureEntry*> going;
  for (const PlannedSplice& splice : splices.planned) {
    const Result<FeatureStack::Entries> entries = stack.entries(splice.from, splice.removed);
    BERM_TRY(entries);
    for (const FeatureEntry* entry : *entries) going[entry->hash] = entry;
  }
  std::map<Hash, const FeatureEntry*> gone = going;
  for (const std::vector<Hash>& hashes : splices.coming) {
    for (const Hash& hash : hashes) gone.erase(hash);
  }
  // A feature that replaces another brings only the records that the other lacked.
  for (const auto& [hash, entry] : gone) {
    const Result<const Feature*> feature = entry->feature();
    BERM_TRY(feature);
    BERM_TRY((*feature)->save(records));
  }
  for (std::size_t index = 0; index < splices.planned.size(); ++index) {
    for (const Hash& hash : splices.coming[index]) {
      std::vector<FeatureEntry>& added = splices.planned[index].added;
      if (const auto moved = going.find(hash); moved != going.end()) {
        added.push_back(*moved->second);
        continue;
      }
      const Result<SharedFeature> feature = load_feature(kinds, records, hash);
      BERM_TRY(feature);
      added.push_back(FeatureEntry::of(*feature));
    }
  }
  return {};
}

void add_flooded(std::span<const Splice> splices, Comparison& comparison) {
  const Turnover turnover(splices);
  std::set<std::array<double, 4>> known;
  for (const FeatureStack::Entries* entries : {&turnover.gone, &turnover.come}) {
    for (const FeatureEntry* entry : *entries) {
      if (entry->bounds.water.empty()) continue;
      const Area area = Waters::flooded_by(entry->bounds, comparison.after.grid);
      if (!known.insert({area.min.x, area.min.y, area.max.x, area.max.y}).second) continue;
      comparison.flooded.push_back(area);
      comparison.entries.push_back({.cause = Cause::water, .bits = changed::water, .area = area});
    }
  }
}

class StackPart final : public Part {
 public:
  StackPart(std::string_view noun, StoredStack stored) : noun_(noun), stored_(stored) {}

  void describe(const Content& content, RecordWriter& out) const override {
    stack_of(content).describe(out);
  }

  Result<void> save(const Content& content, Archive& archive, RecordWriter& out) const override {
    return stack_of(content).save(archive, out);
  }

  Result<void> load(const Record& section, const std::shared_ptr<const Archive>& archive,
                    Content& content) const override {
    return put(FeatureStack::load(section, source_of(archive, content)), content);
  }

  Result<void> salvage(const Record& section, Remains& remains, Content& content) const override {
    FeatureStack::Losses losses;
    BERM_TRY(
        put(FeatureStack::salvage(section, source_of(remains.blobs(), content), losses), content));
    for (const std::string& name : losses.names)
      remains.lose(name == sea_name ? "the sea" : fmt::format("the {} {}", noun_, quote(name)));
    if (losses.unnamed > 0) {
      remains.lose(fmt::format("{} {}{} of no known name", losses.unnamed, noun_,
                               losses.unnamed == 1 ? "" : "s"));
    }
    return {};
  }

  Result<void> compare(Comparison& comparison, const Executor& /*executor*/,
                       Zstd* /*zstd*/) const override {
    const FeatureStack& before = stack_of(comparison.before);
    const FeatureStack& after = stack_of(comparison.after);
    Result<std::vector<Splice>> splices = compare_stacks(before, after);
    BERM_TRY(splices);
    if (!splices->empty()) {
      if (!before.bounds().water.empty() || !after.bounds().water.empty())
        add_flooded(*splices, comparison);
      comparison.stacks.emplace_back(stored_.member, std::move(*splices));
    } else if (before.is_listed() != after.is_listed()) {
      // Only the hash changes, but patches need a sequence number for every state.
      comparison.entries.push_back({.cause = Cause::commit,
                                    .bits = changed::features,
                                    .area = first_cell_of(comparison.after)});
    }
    return {};
  }

  Result<bool> write_difference(const Comparison& comparison, bool reversible,
                                const Packing& /*packing*/, ByteWriter& out) const override {
    const bool was_listed = stack_of(comparison.before).is_listed();
    const bool is_listed = stack_of(comparison.after).is_listed();
    const std::span<const Splice> splices = comparison.splices_in(stored_.member);
    const Splice none;
    for (const Splice& splice : splices.empty() ? std::span(&none, 1) : splices) {
      const bool is_last = splices.empty() || &splice == &splices.back();
      out.put_count(splice.to | (is_last ? 0 : another_follows) | (was_listed ? 0 : was_digested) |
                    (is_listed ? 0 : is_digested));
      write_entry_hashes(splice.removed, out);
      write_entry_hashes(splice.added, out);
    }
    const Turnover turnover(splices);
    RecordSet removed;
    RecordSet added;
    BERM_TRY(save_entries(turnover.gone, removed));
    BERM_TRY(save_entries(turnover.come, added));
    removed.write(out, reversible ? added : removed);
    added.write(out, removed);
    return !splices.empty() || was_listed != is_listed;
  }

  Result<void> follow_difference(ByteReader& in, Direction direction, const Packing& /*packing*/,
                                 Content& content) const override {
    StoredSplices splices(in, direction);
    RecordSet records;
    records.read(in);
    records.read(in);
    if (in.failed()) return unsound_difference();
    BERM_TRY(fill_in(splices, stack_of(content), stored_.kinds(content), records));
    const Result<FeatureStack> next = with_splices(stack_of(content), std::move(splices.planned));
    return put(next ? next->listed(splices.is_listed) : next, content);
  }

  Result<void> write_overview(const Content& source, ByteWriter& out) const override {
    return write_stack_overview(stack_of(source), out);
  }

  Result<Mending::Next> take_overview(ByteReader& in, Content& mended) const override {
    return take_stack_overview(stored_, in, mended);
  }

  Result<void> answer(const Content& source, ByteReader& question, const Packing& /*packing*/,
                      ByteWriter& out) const override {
    return answer_about_stack(stack_of(source), question, out);
  }

 private:
  const FeatureStack& stack_of(const Content& content) const { return content.*stored_.member; }

  std::shared_ptr<FeatureSource> source_of(std::shared_ptr<const Archive> archive,
                                           const Content& content) const {
    return std::make_shared<FeatureSource>(std::move(archive), stored_.kinds(content));
  }

  Result<void> put(Result<FeatureStack> stack, Content& content) const {
    BERM_TRY(stack);
    content.*stored_.member = std::move(*stack);
    return {};
  }

  std::string_view noun_;
  StoredStack stored_;
};

}  // namespace

const Part& features_part() {
  static const StackPart part("feature", {&Content::features, [](const Content& content) {
                                            return content.feature_kinds;
                                          }});
  return part;
}

const Part& waters_part() {
  static const StackPart part(
      "lake", {&Content::waters, [](const Content&) { return FeatureKinds(&water_kind, 1); }});
  return part;
}

}  // namespace berm

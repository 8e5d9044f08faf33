// The replica walks down the source's tree, a height for each round. It is told the digests of the
// branches there, looks for each in its own tree, and asks further only about those that it lacks.
// In the last round it is sent the features themselves. A feature that has merely moved is found at
// the lowest height, so it never travels.

#include "store/parts/stack_repair.hpp"

#include "store/record_set.hpp"

namespace berm {
namespace {

using Theirs = StackMatcher::Theirs;

/// In place of a height, a question with this asks for the features themselves.
constexpr int with_records = -1;

/// The branches of a height that make up some of the features.
Result<void> write_branches(const FeatureStack& source, int height, std::uint64_t first,
                            std::uint64_t count, ByteWriter& out) {
  return source.by_label().walk([&](const FeatureTree::Branch& branch, std::uint64_t index) {
    if (index + branch.count <= first || index >= first + count) return false;
    if (branch.height > height) return true;
    out.put(branch.digest);
    if (height > 0) out.put_count(branch.count);
    return false;
  });
}

std::vector<Theirs> read_branches(ByteReader& in, int height, std::span<const Theirs> asked) {
  std::vector<Theirs> branches;
  for (const Theirs& parent : asked) {
    for (std::size_t done = 0; done < parent.count && !in.failed(); done += branches.back().count) {
      const Theirs& branch = branches.emplace_back(
          Theirs{in.get<Hash>(), parent.index + done, height > 0 ? in.get_index() : 1});
      if (branch.count - 1 >= parent.count - done) in.reject();
    }
  }
  return branches;
}

class StackMending final : public Mending {
 public:
  /// It is about to be told of the whole of the source's stack.
  StackMending(const StoredStack& stored, const Content& mended, ByteReader& overview)
      : stored_(stored),
        own_(std::make_shared<const FeatureStack>(mended.*stored.member)),
        matcher_(*own_),
        size_(overview.get_index()),
        is_listed_(overview.get_count() != 0),
        height_(overview.get<std::uint8_t>()),
        asked_{{{}, 0, size_}} {}

  void ask(ByteWriter& question) const override {
    question.put_signed(height_);
    for (const Theirs& branch : asked_) {
      question.put_count(branch.index);
      question.put_count(branch.count);
    }
  }

  Result<Next> take(ByteReader& answer, const Packing& /*packing*/,
                    Content& mended) const override {
    return take(answer, mended);
  }

  Result<Next> take(ByteReader& answer, Content& mended) const {
    const std::vector<Theirs> branches = read_branches(answer, height_, asked_);
    if (height_ == with_records) {
      RecordSet records;
      records.read(answer);
      if (answer.failed()) return malformed_answer();
      return finish(branches, records, mended);
    }
    if (answer.failed()) return malformed_answer();
    auto next = std::make_shared<StackMending>(*this);
    Result<std::vector<Theirs>> lacking = next->matcher_.match(branches, height_);
    BERM_TRY(lacking);
    if (lacking->empty()) return next->finish({}, RecordSet(), mended);
    next->asked_ = std::move(*lacking);
    next->height_ = next->matcher_.is_spent() ? with_records : height_ - 1;
    return next;
  }

 private:
  Result<Next> finish(std::span<const Theirs> sent, const RecordSet& records,
                      Content& mended) const {
    const std::vector<StackMatcher::Run> runs = matcher_.runs();
    const auto entry_at = [&](std::size_t index) -> Result<FeatureEntry> {
      const auto own = std::ranges::upper_bound(runs, index, {}, &StackMatcher::Run::to);
      if (own != runs.begin() && index < own[-1].to + own[-1].count) {
        const auto moved = own_->entries(own[-1].from + index - own[-1].to, 1);
        BERM_TRY(moved);
        return *moved->front();
      }
      const auto theirs = std::ranges::lower_bound(sent, index, {}, &Theirs::index);
      if (theirs == sent.end()) return malformed_answer();
      const auto feature = load_feature(stored_.kinds(mended), records, theirs->digest);
      BERM_TRY(feature);
      return FeatureEntry::of(*feature);
    };
    std::vector<PlannedSplice> splices;
    for (const StackMatcher::Stretch& stretch : matcher_.stretches(size_)) {
      PlannedSplice& splice = splices.emplace_back(PlannedSplice{stretch.from, stretch.removed});
      for (std::size_t index = stretch.to; index < stretch.to + stretch.added; ++index) {
        Result<FeatureEntry> entry = entry_at(index);
        BERM_TRY(entry);
        splice.added.push_back(std::move(*entry));
      }
    }
    Result<FeatureStack> stack = with_splices(*own_, std::move(splices));
    if (stack) stack = stack->listed(is_listed_);
    BERM_TRY(stack);
    mended.*stored_.member = std::move(*stack);
    return nullptr;
  }

  StoredStack stored_;
  std::shared_ptr<const FeatureStack> own_;
  StackMatcher matcher_;
  /// These two are the source's.
  std::size_t size_;
  bool is_listed_;
  /// The next answer has the branches of this height that make up `asked_`.
  int height_;
  std::vector<Theirs> asked_;
};

}  // namespace

Result<void> write_stack_overview(const FeatureStack& source, ByteWriter& out) {
  const int height =
      source.size() <= FeatureStack::most_listed ? 0 : source.by_label().root()->height - 1;
  out.put_count(source.size());
  out.put_count(source.is_listed() ? 1 : 0);
  out.put(static_cast<std::uint8_t>(height));
  return write_branches(source, height, 0, source.size(), out);
}

Result<Mending::Next> take_stack_overview(const StoredStack& stored, ByteReader& in,
                                          Content& mended) {
  return StackMending(stored, mended, in).take(in, mended);
}

Result<void> answer_about_stack(const FeatureStack& source, ByteReader& question, ByteWriter& out) {
  const auto height = static_cast<int>(std::clamp<std::int64_t>(question.get_signed(), -1, 255));
  RecordSet records;
  // They are in order and apart, so no question can ask for more than the stack has.
  for (std::uint64_t end = 0; !question.at_end();) {
    const std::size_t first = question.get_index();
    const std::size_t count = question.get_index();
    if (first < end || first > source.size() || count > source.size() - first) question.reject();
    if (question.failed()) break;
    end = first + count;
    BERM_TRY(write_branches(source, std::max(0, height), first, count, out));
    const auto wanted = source.entries(first, height == with_records ? count : 0);
    BERM_TRY(wanted);
    for (const FeatureEntry* entry : *wanted) BERM_TRY(entry->save(records));
  }
  if (height == with_records) records.write(out);
  return {};
}

}  // namespace berm

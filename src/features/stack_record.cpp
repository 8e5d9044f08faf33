// How a FeatureStack is saved, loaded and salvaged.

#include <map>

#include "features/feature_stack.hpp"

namespace berm {
namespace {

enum class StackForm : std::uint8_t {
  /// Links to the features alone: an empty stack, or one of format 1.
  plain,
  indexed,
  indexed_and_listed,
};

}  // namespace

Result<void> FeatureStack::save(Archive& archive, RecordWriter& out) const {
  if (empty()) {
    out.put(StackForm::plain);
    return {};
  }
  out.put(is_listed() ? StackForm::indexed_and_listed : StackForm::indexed);
  for (const FeatureTree* tree : {&by_label_, &by_name_, &by_place_})
    BERM_TRY(tree->save(archive, out));
  return {};
}

FeatureStack FeatureStack::of_trees(RecordReader& in,
                                    const std::shared_ptr<FeatureSource>& source) {
  FeatureStack stack;
  stack.by_label_ = FeatureTree::load(FeatureTree::Order::stack, in, source);
  stack.by_name_ = FeatureTree::load(FeatureTree::Order::name, in, source);
  stack.by_place_ = FeatureTree::load(FeatureTree::Order::place, in, source);
  if (stack.by_name_.size() != stack.size() || stack.by_place_.size() != stack.size()) in.reject();
  return stack;
}

Result<FeatureStack> FeatureStack::load(const Record& record,
                                        const std::shared_ptr<FeatureSource>& source) {
  RecordReader in(record);
  const auto form = in.get<StackForm>();
  if (form != StackForm::plain) {
    const FeatureStack stack = of_trees(in, source);
    if (!in.complete() || form > StackForm::indexed_and_listed)
      return malformed("list of features", hash_of(record));
    return stack.listed(form == StackForm::indexed_and_listed);
  }
  std::vector<FeatureEntry> all;
  all.reserve(record.links.size());
  for (const Hash& hash : record.links) {
    const Result<SharedFeature> feature = source->load(hash);
    BERM_TRY(feature);
    all.push_back(FeatureEntry::of(*feature));
  }
  const Result<FeatureStack> stack = FeatureStack().spliced(0, 0, std::move(all));
  return stack ? stack->listed(true) : stack;
}

Result<FeatureStack> FeatureStack::salvage(const Record& record,
                                           const std::shared_ptr<FeatureSource>& source,
                                           Losses& losses) {
  RecordReader in(record);
  const auto form = in.get<StackForm>();
  using Named = std::pair<Hash, std::optional<std::string>>;
  std::map<Label, Named> found;
  std::size_t size = record.links.size();
  if (form == StackForm::plain) {
    for (const Hash& hash : record.links) found.emplace(found.size(), Named{hash, std::nullopt});
  } else {
    // Each tree has every entry, so one is lost only if all three have lost it.
    const FeatureStack stack = of_trees(in, source);
    if (!in.complete()) return malformed("list of features", hash_of(record));
    size = stack.size();
    for (const FeatureTree* tree : {&stack.by_label_, &stack.by_name_, &stack.by_place_}) {
      tree->visit_remains(
          [&](const FeatureEntry& entry) { found[entry.label] = {entry.hash, entry.name}; });
    }
  }
  std::vector<FeatureEntry> sound;
  for (const auto& [label, named] : found) {
    if (const Result<SharedFeature> feature = source->load(named.first)) {
      sound.push_back(FeatureEntry::of(*feature));
    } else if (named.second) {
      losses.names.push_back(*named.second);
    }
  }
  losses.unnamed = size - std::min(size, sound.size() + losses.names.size());
  const bool is_whole = sound.size() == size;
  const Result<FeatureStack> stack = FeatureStack().spliced(0, 0, std::move(sound));
  return stack && is_whole ? stack->listed(form != StackForm::indexed) : stack;
}

}  // namespace berm

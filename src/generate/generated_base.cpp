#include "generate/generated_base.hpp"

#include "base/try.hpp"
#include "generate/bounds.hpp"
#include "generate/evaluate.hpp"
#include "generate/recipe.hpp"
#include "generate/scenery.hpp"

namespace berm {
namespace {

class GeneratedBase final : public Base {
 public:
  GeneratedBase(const Recipe& recipe, std::uint64_t seed, const Grid& grid,
                std::shared_ptr<const Base> below)
      : scenery_(recipe, seed, grid), below_(std::move(below)) {
    ByteWriter out;
    out.put(below_ ? Method::detailed : Method::generated, seed);
    write_recipe(recipe, out);
    record_.payload = out.take();
    if (below_) record_.links = {below_->hash()};
    hash_ = hash_of(record_);
  }

  Result<void> read(const Window& window, std::span<std::int32_t> heights) const override {
    evaluate(scenery_.program(), window, heights);
    if (below_) {
      std::vector<std::int32_t> samples(window.size());
      BERM_TRY(below_->read(window, samples));
      for (std::size_t i = 0; i < samples.size(); ++i) {
        heights[i] =
            samples[i] == no_data ? no_data : clamp_height(std::int64_t{samples[i]} + heights[i]);
      }
    }
    if (const Carving* carving = scenery_.carving()) carving->carve(window, heights);
    return {};
  }

  HeightRange range(const PostBox& box) const override {
    HeightRange range = bound(scenery_.program(), box);
    if (below_) {
      const HeightRange samples = below_->range(box);
      if (samples.empty()) return samples;
      range = {clamp_height(std::int64_t{samples.low} + range.low),
               clamp_height(std::int64_t{samples.high} + range.high)};
    }
    if (const Carving* carving = scenery_.carving()) range.include(carving->range(box));
    return range;
  }

  Result<void> save(Archive& archive) const override {
    if (below_) {
      BERM_TRY(below_->save(archive));
    }
    BERM_TRY(archive.put(record_));
    return {};
  }

  Hash hash() const override { return hash_; }
  std::optional<PostBox> extent() const override {
    return below_ ? below_->extent() : std::nullopt;
  }
  const Scenery* scenery() const override { return &scenery_; }

 private:
  Scenery scenery_;
  std::shared_ptr<const Base> below_;
  Record record_;
  Hash hash_;
};

}  // namespace

Result<std::shared_ptr<const Base>> make_generated_base(const Recipe& recipe, std::uint64_t seed,
                                                        const Grid& grid,
                                                        std::shared_ptr<const Base> below) {
  BERM_TRY(validate(recipe));
  return std::make_shared<GeneratedBase>(recipe, seed, grid, std::move(below));
}

Result<std::shared_ptr<const Base>> load_generated_base(const Record& record, const Grid& grid,
                                                        std::shared_ptr<const Base> below) {
  ByteReader in(record.payload);
  in.get<Base::Method>();
  const auto seed = in.get<std::uint64_t>();
  const Recipe recipe = read_recipe(in);
  if (!in.complete()) return malformed("recipe", hash_of(record));
  return make_generated_base(recipe, seed, grid, std::move(below));
}

}  // namespace berm

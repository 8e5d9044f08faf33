#include "generate/generated_base.hpp"

#include "base/try.hpp"
#include "generate/bounds.hpp"
#include "generate/evaluate.hpp"
#include "generate/recipe.hpp"

namespace berm {
namespace {

class GeneratedBase final : public Base {
 public:
  GeneratedBase(const Recipe& recipe, std::uint64_t seed, double spacing)
      : program_(Program::compile(recipe, seed, spacing)) {
    ByteWriter out;
    out.put(Method::generated, seed);
    write_recipe(recipe, out);
    record_.payload = out.take();
  }

  Result<void> read(const Window& window, std::span<std::int32_t> heights) const override {
    evaluate(program_, window, heights);
    return {};
  }

  HeightRange range(const PostBox& box) const override { return bound(program_, box); }

  Result<void> save(Archive& archive) const override {
    BERM_TRY(archive.put(record_));
    return {};
  }

  Hash hash() const override { return hash_of(record_); }
  std::optional<PostBox> extent() const override { return std::nullopt; }

 private:
  Program program_;
  Record record_;
};

}  // namespace

Result<std::shared_ptr<const Base>> make_generated_base(const Recipe& recipe, std::uint64_t seed,
                                                        double spacing) {
  BERM_TRY(validate(recipe));
  return std::make_shared<GeneratedBase>(recipe, seed, spacing);
}

Result<std::shared_ptr<const Base>> load_generated_base(const Record& record, double spacing) {
  ByteReader in(record.payload);
  in.get<Base::Method>();
  const auto seed = in.get<std::uint64_t>();
  const Recipe recipe = read_recipe(in);
  if (!in.complete()) return malformed("recipe", hash_of(record));
  return make_generated_base(recipe, seed, spacing);
}

}  // namespace berm

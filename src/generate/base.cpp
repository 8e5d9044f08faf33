#include "generate/base.hpp"

#include "base/try.hpp"
#include "generate/generated_base.hpp"
#include "generate/sampled_base.hpp"

namespace berm {
namespace {

class NoBase final : public Base {
 public:
  Result<void> read(const Window& window, std::span<std::int32_t> heights) const override {
    std::ranges::fill(heights.first(window.size()), no_data);
    return {};
  }
  HeightRange range(const PostBox& /*box*/) const override { return {}; }
  std::optional<PostBox> extent() const override { return std::nullopt; }

  Result<void> save(Archive& archive) const override {
    BERM_TRY(archive.put(record_));
    return {};
  }
  Hash hash() const override { return hash_of(record_); }

 private:
  Record record_{{}, {static_cast<std::byte>(Method::none)}};
};

}  // namespace

const std::shared_ptr<const Base>& Base::none() {
  static const std::shared_ptr<const Base> base = std::make_shared<NoBase>();
  return base;
}

Result<std::shared_ptr<const Base>> Base::load(std::shared_ptr<const Archive> archive,
                                               const Hash& hash, const Grid& grid) {
  const Result<Record> record = archive->record(hash);
  BERM_TRY(record);
  switch (ByteReader(record->payload).get<Method>()) {
    case Method::generated:
      return load_generated_base(*record, grid, nullptr);
    case Method::detailed: {
      if (record->links.size() != 1) return malformed("recipe", hash);
      const Result<Record> samples = archive->record(record->links.front());
      BERM_TRY(samples);
      const auto below = load_sampled_base(*samples, std::move(archive));
      BERM_TRY(below);
      return load_generated_base(*record, grid, *below);
    }
    case Method::none:
      return none();
    case Method::sampled:
      return load_sampled_base(*record, std::move(archive));
  }
  return fail(ErrorCode::newer_version,
              "its ground was made by a method that this version of Berm lacks; use a newer one");
}

}  // namespace berm

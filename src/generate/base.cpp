#include "generate/base.hpp"

#include "base/try.hpp"
#include "generate/generated_base.hpp"
#include "generate/sampled_base.hpp"

namespace berm {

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
    case Method::sampled:
      return load_sampled_base(*record, std::move(archive));
  }
  return fail("its ground was made by a method that this version of Berm lacks; use a newer one");
}

}  // namespace berm

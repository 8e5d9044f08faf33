#include "generate/base.hpp"

#include "base/try.hpp"
#include "generate/generated_base.hpp"
#include "generate/sampled_base.hpp"

namespace berm {

Result<std::shared_ptr<const Base>> Base::load(std::shared_ptr<const Archive> archive,
                                               const Hash& hash, double spacing) {
  const Result<Record> record = archive->record(hash);
  BERM_TRY(record);
  switch (ByteReader(record->payload).get<Method>()) {
    case Method::generated:
      return load_generated_base(*record, spacing);
    case Method::sampled:
      return load_sampled_base(*record, std::move(archive));
  }
  return fail("its ground was made by a method that this version of Berm lacks; use a newer one");
}

}  // namespace berm

#include <berm/export.hpp>

#include "base/staged_file.hpp"
#include "base/try.hpp"
#include "store/database.hpp"

namespace berm {

Result<void> save_patch(std::span<const std::byte> patch, const std::filesystem::path& file) {
  std::error_code ignored;
  if (std::filesystem::is_regular_file(file, ignored) && is_database(file))
    return fail(ErrorCode::already_exists,
                "{}: is a world, and a patch would replace it; choose another name", file.string());
  Result<StagedFile> staged = StagedFile::create(file);
  BERM_TRY(staged);
  BERM_TRY(staged->write({reinterpret_cast<const char*>(patch.data()), patch.size()}));
  return staged->commit();
}

}  // namespace berm

#include <berm/export.hpp>

#include "formats/export/output_file.hpp"

namespace berm {

Result<void> save_patch(std::span<const std::byte> patch, const std::filesystem::path& file,
                        const SaveSettings& settings) {
  return write_output({reinterpret_cast<const char*>(patch.data()), patch.size()}, file, settings);
}

}  // namespace berm

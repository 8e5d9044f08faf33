#include "world/edits/edits.hpp"

#include "base/parallel.hpp"
#include "base/try.hpp"
#include "world/edits/array_edits.hpp"
#include "world/edits/art_edits.hpp"
#include "world/edits/block_edits.hpp"
#include "world/edits/brush_edits.hpp"
#include "world/edits/erosion_edits.hpp"
#include "world/edits/feature_edits.hpp"
#include "world/edits/instance_edits.hpp"
#include "world/edits/river_edits.hpp"
#include "world/edits/water_edits.hpp"

namespace berm {

Result<void> perform_all(std::span<const Edit> edits, bool names_edits, Draft& draft) {
  const Progress whole = draft.progress;
  const auto share = [&](std::size_t done) {
    return static_cast<double>(done) / static_cast<double>(edits.size());
  };
  for (std::size_t i = 0; i < edits.size(); ++i) {
    draft.progress = part_of(whole, share(i), share(i + 1));
    const std::size_t warned = draft.warnings.size();
    const Result<void> done =
        std::visit([&](const auto& edit) { return perform(edit, draft); }, edits[i]);
    const auto placed = [&](const Error& error) {
      if (!names_edits) return error;
      return within(fmt::format("edit {} ({})", i + 1, label_of(edits.subspan(i, 1))), error);
    };
    if (!done) return placed(done.error());
    for (std::string& warning : std::span(draft.warnings).subspan(warned))
      warning = placed({warning}).message;
  }
  return {};
}

std::string label_of(std::span<const Edit> edits) {
  if (edits.size() != 1) return fmt::format("{} edits", edits.size());
  return std::visit([](const auto& edit) { return label(edit); }, edits.front());
}

}  // namespace berm

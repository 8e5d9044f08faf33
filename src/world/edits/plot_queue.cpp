#include "world/edits/plot_queue.hpp"

#include "base/try.hpp"
#include "world/edits/reaching.hpp"
#include "world/population.hpp"

namespace berm {

Result<void> require_room_in_plot(const Grid& grid, TileKey plot, std::size_t count) {
  if (count <= max_placed_in_plot) return {};
  const Vec2 corner = plot_area(grid, plot).min;
  return fail(ErrorCode::limit,
              "the 64 m square from {}, {} would have {} instances; the limit is {}", corner.x,
              corner.y, count, max_placed_in_plot);
}

Result<void> flush_plot_queue(Draft& draft) {
  std::vector<TileKey> plots;
  plots.reserve(draft.newcomers.size() + draft.thinned.size());
  for (const auto& [plot, waiting] : draft.newcomers) plots.push_back(plot);
  for (const auto& [plot, items] : draft.thinned) plots.push_back(plot);
  if (plots.empty()) return {};
  std::vector<char> is_crowded(plots.size());
  const auto change = [&](std::size_t index, Plot& plot) {
    if (draft.newcomers.empty()) {
      plot = std::move(draft.thinned.find(plots[index])->second);
      std::erase_if(plot, [](const Item& item) { return item.state == Item::erased; });
      return Result<void>();
    }
    auto [items, places] = std::move(draft.newcomers.find(plots[index])->second);
    is_crowded[index] = static_cast<char>(add_items(plot, items, false));
    for (std::size_t i = 0; i < items.size(); ++i)
      draft.placed[places[i]] = id_of(plots[index], items[i].serial);
    return Result<void>();
  };
  auto changes = Population(draft.content, draft.cache).rewritten(plots, change, draft.executor);
  BERM_TRY(changes);
  BERM_TRY(draft.content.change_record_map(plots_key, std::move(*changes)));
  for (std::size_t index = 0; index < plots.size(); ++index) {
    if (is_crowded[index] != 0) reach_area(plot_area(draft.content.grid, plots[index]), draft);
  }
  draft.newcomers.clear();
  draft.thinned.clear();
  return {};
}

}  // namespace berm

#include "ground/footing.hpp"

#include "ground/paint.hpp"
#include "ground/queries.hpp"

namespace berm {

namespace {

/// A reader mostly serves one plot of 64 m, so this is about four cells for each tile in that.
/// Where a tile holds many plots, it is always worth building.
int lone_cells_at(double spacing) {
  return spacing > 2 ? 0 : static_cast<int>(std::min(4 / (spacing * spacing), 1e4));
}

}  // namespace

FootingReader::FootingReader(const ResidentSurface& surface, int level)
    : surface_(surface),
      spacing_(spacing_at(surface.grid(), level)),
      posts_per_metre_(1 / spacing_),
      key_{.level = level},
      lone_cells_left_(lone_cells_at(spacing_)) {}

std::optional<Footing> FootingReader::at(Vec2 point) {
  const Vec2 posts = (point - surface_.grid().origin) * posts_per_metre_;
  cell_ = {floor_to_int(posts.x), floor_to_int(posts.y)};
  across_ = posts - Vec2{static_cast<double>(cell_.x), static_cast<double>(cell_.y)};
  const TileKey key = tile_of(cell_);
  if (!tile_ || key.x != key_.x || key.y != key_.y) {
    if (!status_) return std::nullopt;
    key_ = {key.x, key.y, key_.level};
    tile_ = surface_.find(key_);
    if (!tile_ && lone_cells_left_ > 0) return in_lone_cell(point);
    if (!tile_) {
      auto fetched = surface_.fetch(key_);
      if (!fetched) {
        status_ = fetched.error();
        return std::nullopt;
      }
      tile_ = std::move(*fetched);
    }
  }
  const Location place{cell_, 0, 0};
  corner_ = place.row() * tile_posts + place.column();
  return on_quad(Quad::at(&tile_->posts[corner_]), tile_->cell(place.column(), place.row()), point);
}

std::optional<Footing> FootingReader::in_lone_cell(Vec2 point) {
  --lone_cells_left_;
  std::array<std::int32_t, 4> posts{};
  Cells cells;
  status_ = surface_.source().read(last_cell(), posts, &cells);
  if (!status_) return std::nullopt;
  return on_quad(Quad::at(posts.data(), 2), cells.empty() ? CellState{} : cells.front(), point);
}

inline std::optional<Footing> FootingReader::on_quad(const Quad& quad, CellState cell, Vec2 point) {
  if (!quad.whole()) return quad.absent() ? std::nullopt : on_rim(point);
  return Footing{to_metres(quad.height_mm(across_.x, across_.y)),
                 quad.fall_mm(across_.x, across_.y) * (-posts_per_metre_ / mm_per_metre), cell};
}

std::optional<Footing> FootingReader::on_rim(Vec2 point) {
  const auto found = sample_at(surface_, point);
  if (!found) status_ = found.error();
  const std::optional<Sample> sample = found ? *found : std::nullopt;
  if (!sample) return std::nullopt;
  Footing footing{sample->height, plan(sample->normal) * (-1 / sample->normal.z)};
  footing.cell.set_class(sample->ground_class);
  footing.cell.set_hole(sample->hole);
  return footing;
}

PaintMix FootingReader::paint() {
  if (!tile_) {
    std::vector<PaintMix> posts;
    status_ = surface_.source().read_paint(last_cell(), posts);
    if (!status_ || posts.empty()) return {};
    return paint_in_cell({posts[0], posts[1], posts[2], posts[3]}, across_.x, across_.y);
  }
  if (tile_->paint.empty()) return {};
  const PaintMix* post = &tile_->paint[corner_];
  return paint_in_cell({post[0], post[1], post[tile_posts], post[tile_posts + 1]}, across_.x,
                       across_.y);
}

}  // namespace berm

#include "ground/footing.hpp"

#include "ground/paint.hpp"
#include "ground/queries.hpp"

namespace berm {

FootingReader::FootingReader(const ResidentSurface& surface, int level)
    : surface_(surface),
      spacing_(spacing_at(surface.grid(), level)),
      posts_per_metre_(1 / spacing_),
      key_{.level = level} {}

std::optional<Footing> FootingReader::at(Vec2 point) {
  const Vec2 posts = (point - surface_.grid().origin) * posts_per_metre_;
  const Location place{{floor_to_int(posts.x), floor_to_int(posts.y)}, 0, 0};
  const TileKey key = tile_of(place.cell);
  if (!tile_ || key.x != key_.x || key.y != key_.y) {
    if (!status_) return std::nullopt;
    key_ = {key.x, key.y, key_.level};
    auto fetched = surface_.fetch(key_);
    if (!fetched) status_ = fetched.error();
    tile_ = fetched ? std::move(*fetched) : nullptr;
    if (!tile_) return std::nullopt;
  }
  corner_ = place.row() * tile_posts + place.column();
  across_ = posts - Vec2{static_cast<double>(place.cell.x), static_cast<double>(place.cell.y)};
  const Quad quad = Quad::at(&tile_->posts[corner_]);
  if (!quad.whole()) return quad.absent() ? std::nullopt : on_rim(point);
  return Footing{to_metres(quad.height_mm(across_.x, across_.y)),
                 quad.fall_mm(across_.x, across_.y) * (-posts_per_metre_ / mm_per_metre),
                 tile_->cell(place.column(), place.row())};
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

PaintMix FootingReader::paint() const {
  if (tile_->paint.empty()) return {};
  const PaintMix* post = &tile_->paint[corner_];
  return paint_in_cell({post[0], post[1], post[tile_posts], post[tile_posts + 1]}, across_.x,
                       across_.y);
}

}  // namespace berm

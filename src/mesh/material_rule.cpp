// Each kind of cover takes its share of what those before it have left: paint, the formation, the
// batters, and the classes of the four cells about the post. What is left then is bare ground,
// which is snow, rock, scree or grass by its slope and its height. A steep cutting is rock too.

#include "mesh/material_rule.hpp"

#include <algorithm>

#include "base/vectors.hpp"
#include "ground/materials.hpp"
#include "mesh/normals.hpp"

namespace berm {
namespace {

double eased(double from, double to, double value) {
  const double share = std::clamp((value - from) / (to - from), 0.0, 1.0);
  return share * share * (3 - 2 * share);
}

class Shares {
 public:
  /// Gives a material a share of all that is left.
  void take(std::uint16_t material, double share) { add(material, left_ * share); }

  void add(std::uint16_t material, double amount) {
    if (amount <= 0) return;
    left_ -= amount;
    const auto known = std::span(all_).first(count_);
    const auto place = std::ranges::find(known, material, &Share::material) - known.begin();
    if (place == std::ssize(known)) all_[count_++] = {material, 0};
    all_[place].amount += amount;
  }

  void move(std::uint16_t from, std::uint16_t to, double share) {
    const auto known = std::span(all_).first(count_);
    const auto found = std::ranges::find(known, from, &Share::material);
    if (found == known.end()) return;
    const double amount = found->amount * share;
    found->amount -= amount;
    left_ += amount;
    add(to, amount);
  }

  double left() const { return left_; }

  MaterialMix mix() {
    MaterialMix mix;
    const auto known = std::span(all_).first(count_);
    std::ranges::sort(known, {},
                      [](Share share) { return std::pair(-share.amount, share.material); });
    const auto strongest = known.first(std::min(count_, mix.materials.size()));
    double total = 0;
    for (const Share& share : strongest) total += share.amount;
    for (std::size_t i = 0; i < strongest.size(); ++i) {
      if (i > 0) mix.weights[i] = static_cast<std::uint8_t>(255 * strongest[i].amount / total);
      if (i > 0) mix.weights[0] -= mix.weights[i];
      if (mix.weights[i] > 0) mix.materials[i] = strongest[i].material;
    }
    return mix;
  }

 private:
  struct Share {
    std::uint16_t material;
    double amount;
  };

  /// The usual materials, and four layers of paint.
  std::array<Share, usual_materials.size() + 4> all_;
  std::size_t count_ = 0;
  double left_ = 1;
};

/// Classes that are earthworks are passed over: the others about the post stand for them.
void take_classes(const TilePosts& ground, int x, int y, Shares& shares) {
  std::array<GroundClass, 4> classes{};
  std::size_t count = 0;
  for (int corner = 0; corner < 4; ++corner) {
    const GroundClass own = ground.cell(x - corner % 2, y - corner / 2).ground_class();
    if (own < GroundClass::formation) classes[count++] = own;
  }
  const double left = shares.left();
  for (const GroundClass own : std::span(classes).first(count)) {
    if (own != GroundClass::soil) shares.add(material_of(own), left / static_cast<double>(count));
  }
}

/// Of bare ground: the share that is snow, that of the rest which is rock, and then scree.
struct BareShares {
  /// `fall` is how far the ground drops for each metre east and north.
  BareShares(double height, Vec2 fall) {
    const double slope = length(fall);
    const double alpine = eased(1500, 2700, height);
    const double northness = fall.y / std::sqrt(1 + slope * slope);
    snow = eased(2080, 2880, height + 220 * northness - 650 * std::max(slope - 0.8, 0.0));
    rock = eased(0.85, 1.6, slope + 0.5 * alpine);
    scree = eased(0.25, 1.15, 1.25 * alpine + 0.3 * (std::min(slope, 1.4) - 0.6));
  }

  double snow;
  double rock;
  double scree;
};

}  // namespace

std::vector<MaterialMix> MaterialRule::materials_on(const Grid& grid,
                                                    const TilePosts& ground) const {
  std::vector<MaterialMix> mixes(std::size_t{tile_posts} * tile_posts);
  const double run = 2 * spacing_at(grid, ground.key.level) * mm_per_metre;
  for (int index = 0; index < std::ssize(mixes); ++index) {
    const int x = index % tile_posts;
    const int y = index / tile_posts;
    const std::int32_t* post = ground.post(x, y);
    if (*post == no_data) continue;
    const Vec2 fall{fall_across(post[-1], *post, post[1]) / run,
                    fall_across(post[-bordered_posts], *post, post[bordered_posts]) / run};
    const BareShares bare(to_metres(*post) - climate_lift, fall);
    Shares shares;
    const PaintMix paint = ground.paint.empty() ? PaintMix{} : ground.paint[index];
    for (std::size_t i = 0; i < paint.layers.size(); ++i) {
      if (paint.layers[i] > 0 && paint.layers[i] < layers.size())
        shares.add(layers[paint.layers[i]], paint.weights[i] / 255.0);
    }
    if (!ground.earthworks.empty()) {
      const auto [inside, depth] = ground.earthworks[index];
      shares.take(material::formation, std::clamp(0.5 + (inside - 127) / 63.5, 0.0, 1.0));
      shares.take(depth > 127 ? material::cut : material::fill, std::abs(depth - 127) / 127.0);
    }
    if (!ground.cells.empty()) take_classes(ground, x, y, shares);
    shares.take(material::snow, bare.snow);
    shares.take(material::rock, bare.rock);
    shares.take(material::gravel, bare.scree);
    shares.take(material::grass, 1);
    shares.move(material::cut, material::rock, bare.rock);
    mixes[index] = shares.mix();
  }
  return mixes;
}

}  // namespace berm

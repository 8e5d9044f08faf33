// A rule's pattern gives candidate places, each with its own random bits. One takes root if the
// product of its clump, paint and habitat strengths beats those bits. Serials count candidates,
// whether they root or not, so a filter never renumbers the others.

#include "instances/sower.hpp"

#include <algorithm>
#include <bit>

#include "base/hash.hpp"
#include "base/vectors.hpp"
#include "instances/pose.hpp"

namespace berm {
namespace {

/// The part of the range of clumpiness over which a patch thins out.
constexpr double patch_edge = 0.1;

unsigned bit_of_class(GroundClass ground_class) {
  return 1U << (static_cast<unsigned>(ground_class) % 32);
}

double rank_at(std::uint16_t x_mm, std::uint16_t y_mm) {
  return share_in(scramble(std::uint64_t{x_mm} << 16U | y_mm));
}

double weight_of(const PaintMix& mix, std::uint8_t layer) {
  double weight = 0;
  for (std::size_t i = 0; i < mix.layers.size(); ++i)
    weight += mix.layers[i] == layer ? mix.weights[i] : 0;
  return weight / 255;
}

}  // namespace

double rank_of(const Item& item, const InstanceType& type) {
  return type.kind == InstanceType::Kind::foliage ? rank_at(item.x_mm, item.y_mm) : 0;
}

bool is_in_share(const Item& item, const InstanceType& type, double share) {
  return share >= 1 || type.kind != InstanceType::Kind::foliage || rank_of(item, type) < share;
}

Sower::Sower(ScatterRule rule, Setting setting)
    : rule_(std::move(rule)),
      setting_(std::move(setting)),
      habitat_(Habitat::of(rule_)),
      // Two types that are scattered with one seed must not stand in each other.
      pattern_seed_(hash_of(std::as_bytes(std::span(rule_.type)), rule_.seed).low),
      classes_(rule_.classes.empty() ? ~0U : 0),
      steepest_(gradient_at(setting_.type.max_slope + 1e-6)) {
  for (const GroundClass ground_class : rule_.classes) classes_ |= bit_of_class(ground_class);
}

std::vector<TileKey> Sower::plots_reached(const Area& area) const {
  const Grid& grid = setting_.grid;
  std::vector<TileKey> plots;
  if (2 * to_mm(rule_.spacing) < plot_mm) {
    const TileBox box = plots_in(grid, area);
    for (std::int64_t index = 0; index < box.count(); ++index) plots.push_back(box[index]);
    return plots;
  }
  const Area from_origin{area.min - grid.origin, area.max - grid.origin};
  for (const Seedling& seedling : pattern_about(from_origin, rule_.spacing, pattern_seed_))
    plots.push_back(plot_point({}, seedling.position).plot);
  sort_tiles(plots);
  return plots;
}

void Sower::sow(TileKey plot, FootingReader& ground, const Portion& portion, std::uint32_t& serial,
                Plot& items) const {
  // The pattern is laid from the grid's origin.
  const std::vector<Seedling> seedlings =
      pattern_about(plot_area(Grid{}, plot), rule_.spacing, pattern_seed_);
  // From afar nearly all are passed over, at random, so they are sifted with no branch.
  struct Candidate {
    std::uint64_t bits;
    std::uint32_t serial;
    std::uint16_t x_mm;
    std::uint16_t y_mm;
  };
  std::vector<Candidate> candidates(seedlings.size() + 1);
  std::size_t count = 0;
  const double share = setting_.type.kind == InstanceType::Kind::foliage ? portion.share : 1;
  for (const Seedling& seedling : seedlings) {
    const auto x =
        static_cast<std::uint64_t>(to_mm(seedling.position.x) - std::int64_t{plot.x} * plot_mm);
    const auto y =
        static_cast<std::uint64_t>(to_mm(seedling.position.y) - std::int64_t{plot.y} * plot_mm);
    const auto is_in_plot = static_cast<std::uint32_t>(std::max(x, y) < plot_mm);
    serial += is_in_plot;
    const Candidate& own = candidates[count] = {
        seedling.bits, serial, static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y)};
    count += is_in_plot & static_cast<std::uint32_t>(rank_at(own.x_mm, own.y_mm) < share);
  }
  const auto [lowest, highest] = setting_.heights;
  if (const std::optional<Band>& band = rule_.height;
      band && (band->from - band->edge > highest || band->to + band->edge < lowest))
    return;
  Clumpiness clumpiness(
      scramble(rule_.seed ^ std::bit_cast<std::uint64_t>(rule_.clumps.value_or(Clumps{}).size)));
  for (const Candidate& own : std::span(candidates).first(count)) {
    Item item{
        .serial = own.serial, .type = setting_.type_index, .x_mm = own.x_mm, .y_mm = own.y_mm};
    const Vec2 position = position_of(setting_.grid, plot, item);
    if (portion.area && !is_owned_by(*portion.area, position)) continue;
    const std::optional<Footing> footing = root(position, share_in(own.bits), clumpiness, ground);
    if (!footing) continue;
    set_pose(item, setting_.type, draw_placement(scramble(own.bits)), *footing);
    items.push_back(item);
  }
}

std::optional<Footing> Sower::root(Vec2 position, double luck, Clumpiness& clumpiness,
                                   FootingReader& ground) const {
  double chance = 1;
  if (const std::optional<Clumps>& clumps = rule_.clumps) {
    const double here = clumpiness.at(position * (1 / clumps->size));
    chance = std::min(1.0, (clumps->cover * (1 + patch_edge) - here) / patch_edge);
    if (chance <= luck) return std::nullopt;
  }
  const std::optional<Footing> footing = ground.at(position);
  if (!footing || footing->cell.hole() ||
      (classes_ & bit_of_class(footing->cell.ground_class())) == 0)
    return std::nullopt;
  const double gradient = length(footing->gradient);
  if (gradient > steepest_) return std::nullopt;
  if (setting_.paint_layer) chance *= weight_of(ground.paint(), *setting_.paint_layer);
  const Context context = habitat_.needs_context() ? setting_.context_at(position) : Context{};
  chance *= habitat_.strength_at({footing->height, gradient, context});
  return chance > luck ? footing : std::nullopt;
}

Placement Sower::draw_placement(std::uint64_t bits) const {
  const auto draw = [&](unsigned part, std::array<double, 2> range) {
    return range[0] + (range[1] - range[0]) * share_in(bits >> 16 * part);
  };
  const double scale = draw(0, rule_.scale);
  return {.offset = rule_.offset,
          .heading = draw(1, rule_.heading),
          .pitch = draw(2, {-rule_.lean, rule_.lean}),
          .roll = draw(3, {-rule_.lean, rule_.lean}),
          .scale = {scale, scale, scale}};
}

}  // namespace berm

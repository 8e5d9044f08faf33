#include "ground/paint.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/units.hpp"

namespace berm {
namespace {

constexpr std::size_t places = 4;
constexpr std::int64_t whole = 255;

void sort_by_strength(std::span<Coat> coats) {
  std::ranges::sort(coats, {},
                    [](const Coat& coat) { return std::tuple(-coat.amount, coat.layer); });
}

void add_coats(const PaintMix& mix, double share, Coat* coats) {
  for (std::size_t i = 0; i < places; ++i) coats[i] = {mix.layers[i], mix.weights[i] * share};
}

}  // namespace

PaintMix mix_of(std::span<Coat> coats) {
  for (Coat& coat : coats) {
    Coat& first = *std::ranges::find(coats, coat.layer, &Coat::layer);
    if (&first != &coat) first.amount += std::exchange(coat.amount, 0);
  }
  sort_by_strength(coats);
  coats = coats.first(std::min(coats.size(), places));

  double total = 0;
  for (const Coat& coat : coats) total += coat.amount;
  // Rounding the running sum keeps the total exact.
  double sum = 0;
  std::int64_t given = 0;
  for (Coat& coat : coats) {
    sum += coat.amount;
    const std::int64_t due = round_to_int(sum / total * whole);
    coat.amount = static_cast<double>(due - std::exchange(given, due));
  }
  sort_by_strength(coats);

  PaintMix mix;
  for (std::size_t i = 0; i < coats.size() && coats[i].amount > 0; ++i) {
    mix.layers[i] = coats[i].layer;
    mix.weights[i] = static_cast<std::uint8_t>(coats[i].amount);
  }
  return mix;
}

PaintMix painted(const PaintMix& mix, std::uint8_t layer, double share) {
  if (share >= 1 || (mix.layers[0] == layer && mix.weights[0] == whole)) return {.layers = {layer}};
  // The layer gains at least one step, or a soft brush would stall on the rounding.
  const std::size_t place = std::ranges::find(mix.layers, layer) - mix.layers.begin();
  const double had = place < places ? mix.weights[place] : 0;
  const auto gain =
      static_cast<double>(std::max<std::int64_t>(1, round_to_int((whole - had) * share)));
  if (mix.weights[0] == whole && gain < whole) {
    const auto weight = static_cast<std::uint8_t>(gain);
    const auto rest = static_cast<std::uint8_t>(whole - weight);
    return weight > rest ? PaintMix{{layer, mix.layers[0]}, {weight, rest}}
                         : PaintMix{{mix.layers[0], layer}, {rest, weight}};
  }
  std::array<Coat, places + 1> coats;
  add_coats(mix, 1 - gain / (whole - had), coats.data());
  for (Coat& coat : coats) coat.amount = coat.layer == layer ? 0 : coat.amount;
  coats.back() = {layer, had + gain};
  // One that is too weak for a place wears the weakest away, until it has one.
  if (Coat& weakest = coats[places - 1]; had == 0 && weakest.amount >= gain) weakest.amount -= gain;
  return mix_of(coats);
}

PaintMix paint_in_cell(const std::array<PaintMix, 4>& posts, double x, double y) {
  const PaintMix& corner = posts[x >= y ? 1 : 2];
  if (posts[0] == corner && posts[3] == corner) return corner;
  std::array<Coat, 3 * places> coats;
  add_coats(posts[0], 1 - std::max(x, y), coats.data());
  add_coats(corner, std::abs(x - y), &coats[places]);
  add_coats(posts[3], std::min(x, y), &coats[2 * places]);
  return mix_of(coats);
}

}  // namespace berm

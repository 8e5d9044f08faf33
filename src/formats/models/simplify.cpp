// A solid shape is simplified by meshoptimizer, which collapses edges. Leaves on cards have none to
// spare, so most cards are left out and the rest are enlarged to cover as much: the stochastic
// simplification of Cook, Halstead, Planck and Ryu.

#include "formats/models/simplify.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <meshoptimizer.h>

#include "art/models.hpp"
#include "base/hash.hpp"
#include "base/vectors.hpp"

namespace berm {
namespace {

using Part = TexturedModel::Part;
using Indices = std::vector<std::uint32_t>;

/// For each detail after the first: its most triangles, and how far it may stray as a share of the
/// model's size. Hosts turn to them at about 150, 40 and 12 pixels.
constexpr std::array<std::pair<double, float>, model_details - 1> detail_budgets{
    {{2500, 0.012F}, {400, 0.04F}, {60, 0.12F}}};

/// With fewer loose pieces than this, a part is no foliage.
constexpr std::size_t least_cards = 12;

/// Vertex i becomes `numbers[i]`, or goes if that is not under `count`.
void renumber(const Indices& numbers, std::size_t count, Part& part) {
  const auto move = [&]<class T>(std::vector<T>& list) {
    std::vector<T> moved(list.empty() ? 0 : count);
    meshopt_remapVertexBuffer(moved.data(), list.data(), list.size(), sizeof(T), numbers.data());
    list = std::move(moved);
  };
  move(part.positions);
  move(part.normals);
  move(part.uvs);
  move(part.colours);
  for (std::uint32_t& index : part.indices) index = numbers[index];
}

void drop_unused_vertices(Part& part) {
  Indices numbers(part.positions.size());
  const std::size_t count = meshopt_optimizeVertexFetchRemap(numbers.data(), part.indices.data(),
                                                             part.indices.size(), numbers.size());
  renumber(numbers, count, part);
}

/// Its indices, with the first vertex at each place standing for all that are there.
Indices welded_indices(const Part& part) {
  Indices welded(part.indices.size());
  constexpr std::size_t stride = sizeof part.positions[0];
  meshopt_generateShadowIndexBuffer(welded.data(), part.indices.data(), welded.size(),
                                    part.positions.data(), part.positions.size(), stride, stride);
  return welded;
}

/// For each triangle, a number that it shares with all that hang together with it.
Indices pieces_of(const Part& part) {
  Indices parents(part.positions.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto root = [&](std::uint32_t vertex) {
    while (parents[vertex] != vertex) vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
  };
  const Indices welded = welded_indices(part);
  for (std::size_t corner = 0; corner < welded.size(); ++corner) {
    const std::uint32_t first = root(welded[corner / 3 * 3]);
    parents[root(welded[corner])] = first;
  }
  Indices pieces(welded.size() / 3);
  for (std::size_t i = 0; i < pieces.size(); ++i) pieces[i] = root(welded[3 * i]);
  return pieces;
}

/// Keeps about a share of its pieces, and enlarges each about its middle. False if they are too
/// few.
bool thin_out(double share, Part& part) {
  const Indices pieces = pieces_of(part);
  Indices chosen = pieces;
  std::ranges::sort(chosen, {}, [](std::uint32_t piece) { return scramble(piece); });
  chosen.erase(std::ranges::unique(chosen).begin(), chosen.end());
  const auto all = static_cast<double>(chosen.size());
  if (chosen.size() < least_cards) return false;
  chosen.resize(std::max(least_cards, static_cast<std::size_t>(all * share)));

  struct Card {
    bool is_kept = false;
    Vec3 sum{};
    double corners = 0;
  };
  std::vector<Card> cards(part.positions.size());
  for (const std::uint32_t piece : chosen) cards[piece].is_kept = true;
  const auto position = [whole = part.positions](std::uint32_t vertex) {
    return Vec3{whole[vertex][0], whole[vertex][1], whole[vertex][2]};
  };
  Vec3 low = position(0);
  Vec3 high = low;
  for (std::size_t corner = 0; corner < part.indices.size(); ++corner) {
    const Vec3 at = position(part.indices[corner]);
    Card& card = cards[pieces[corner / 3]];
    card = {card.is_kept, card.sum + at, card.corners + 1};
    low = {std::min(low.x, at.x), std::min(low.y, at.y), std::min(low.z, at.z)};
    high = {std::max(high.x, at.x), std::max(high.y, at.y), std::max(high.z, at.z)};
  }
  // Cards that overlapped covered less than their area, so the rest need not make up for all of it.
  const double growth = std::pow(all / static_cast<double>(chosen.size()), 0.42);
  Indices kept;
  for (std::size_t corner = 0; corner < part.indices.size(); ++corner) {
    const Card& card = cards[pieces[corner / 3]];
    if (!card.is_kept) continue;
    const Vec3 middle = card.sum * (1 / card.corners);
    const Vec3 at = middle + (position(part.indices[corner]) - middle) * growth;
    part.positions[kept.emplace_back(part.indices[corner])] = {
        static_cast<float>(std::clamp(at.x, low.x, high.x)),
        static_cast<float>(std::clamp(at.y, low.y, high.y)),
        static_cast<float>(std::clamp(at.z, low.z, high.z))};
  }
  part.indices = std::move(kept);
  return true;
}

Indices collapsed(const Part& part, const Indices& indices, std::size_t most_indices, float error) {
  Indices fewer(indices.size());
  fewer.resize(meshopt_simplify(fewer.data(), indices.data(), indices.size(),
                                part.positions[0].data(), part.positions.size(),
                                sizeof part.positions[0], most_indices, error, 0, nullptr));
  return fewer;
}

Part simplified(Part part, double share, float error, bool is_cut_out) {
  const std::size_t wanted =
      3 * std::max<std::size_t>(
              8, static_cast<std::size_t>(share * static_cast<double>(part.indices.size()) / 3));
  const auto is_too_many = [&] { return part.indices.size() > wanted * 3 / 2; };
  const auto thin = [&] {
    return is_too_many() &&
           thin_out(static_cast<double>(wanted) / static_cast<double>(part.indices.size()), part);
  };
  const auto take = [&](Indices fewer) {
    if (!fewer.empty()) part.indices = std::move(fewer);
  };
  // Collapsing would fold a small card away to nothing.
  if (!is_cut_out || !thin()) {
    take(collapsed(part, part.indices, wanted, error));
    // Seams in its normals or its uvs pin their edges. From afar they may as well go.
    if (is_too_many()) take(collapsed(part, welded_indices(part), wanted, error));
    thin();
  }
  drop_unused_vertices(part);
  return part;
}

}  // namespace

Part indexed(Part part) {
  const auto stream = []<class T>(const std::vector<T>& list) {
    return meshopt_Stream{list.data(), sizeof(T), sizeof(T)};
  };
  const std::array streams{stream(part.positions), stream(part.normals), stream(part.uvs),
                           stream(part.colours)};
  Indices numbers(part.positions.size());
  const std::size_t count = meshopt_generateVertexRemapMulti(
      numbers.data(), nullptr, numbers.size(), numbers.size(), streams.data(), streams.size());
  part.indices.resize(numbers.size());
  std::iota(part.indices.begin(), part.indices.end(), 0);
  renumber(numbers, count, part);
  if (std::ranges::count(part.uvs, std::array<float, 2>{}) == std::ssize(part.uvs))
    part.uvs.clear();
  if (std::ranges::count(part.colours, std::array<float, 3>{1, 1, 1}) == std::ssize(part.colours))
    part.colours.clear();
  return part;
}

void add_coarser_details(TexturedModel& model) {
  const std::vector<Part> last_given = model.details.back();
  double triangles = 0;
  for (const Part& part : last_given) triangles += static_cast<double>(part.indices.size()) / 3;
  while (model.details.size() < model_details) {
    const auto [budget, error] = detail_budgets[model.details.size() - 1];
    std::vector<Part>& parts = model.details.emplace_back(last_given);
    if (triangles <= budget) continue;
    for (Part& part : parts) {
      const bool is_cut_out = model.materials[part.material].alpha_cutoff > 0;
      part = simplified(std::move(part), budget / triangles, error, is_cut_out);
    }
  }
}

}  // namespace berm

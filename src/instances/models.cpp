// The built-in trees and rocks. Each is made 1 tall from cones, blobs and loose leaves. A crown's
// normals point away from its heart, so that it is lit as a mass and not as its triangles.

#include <algorithm>
#include <numbers>

#include "base/angles.hpp"
#include "base/hash.hpp"
#include "base/vectors.hpp"
#include "instances/pattern.hpp"
#include "instances/pose.hpp"

namespace berm {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;
constexpr Vec3 upward{0, 0, 1};

/// Details.
constexpr int closest = 0;
constexpr int middling = 2;
constexpr int distant = 3;

constexpr Vec3 bark{0.075, 0.052, 0.034};
constexpr Vec3 needles{0.030, 0.056, 0.024};
constexpr Vec3 beech_leaves{0.060, 0.096, 0.027};
constexpr Vec3 bush_leaves{0.066, 0.088, 0.032};
constexpr Vec3 granite{0.20, 0.19, 0.175};

Vec3 outward_at(double turns) {
  const Vec2 direction = direction_at(turns * full_turn);
  return {direction.x, direction.y, 0};
}

class Modeller {
 public:
  explicit Modeller(double height) : height_(height) {}

  InstanceModel take() && { return std::move(model_); }

  void conifer(int detail) {
    if (detail == distant) {
      cone({0.04, 0.22, 1, 0}, 4, needles * 0.85, 0);
      return;
    }
    cone({-0.06, 0.016, detail < middling ? 0.7 : 0.3, 0.004}, detail < middling ? 6 : 3, bark, 0);
    const auto radius_at = [](double z) { return 0.012 + 0.215 * (1 - z); };
    if (detail == middling) {
      for (const double z : {0.09, 0.27, 0.45, 0.62, 0.78})
        cone({z, radius_at(z) * 0.88, std::min(1.0, z + 0.38), 0}, 8, needles * 0.9, 0.28);
      return;
    }
    const bool is_close = detail == closest;
    cone({is_close ? 0.2 : 0.14, is_close ? 0.035 : 0.08, 1, 0}, 6, needles * 0.4, 0.1);
    const int boughs = is_close ? 190 : 150;
    for (int index = 0; index < boughs; ++index) {
      const double z =
          0.99 - 0.84 * (index + 14 * std::sqrt(index)) / (boughs + 14 * std::sqrt(boughs));
      const Vec3 out = outward_at(index * std::numbers::phi);
      const double reach = radius_at(z) * between(0.72, 1.18);
      if (is_close) {
        sprays(z, out, reach);
      } else {
        bough(z, out, reach);
      }
    }
  }

  /// Lobes about a heart, within an ellipsoid.
  void crown(Vec3 heart, Vec3 size, Vec3 colour, int detail, int leaves) {
    if (detail == distant) {
      blob({heart, scaled(size, {1.3, 1.3, 1}), heart, colour * 0.85}, 2, 4);
      return;
    }
    const int lobes = detail < middling ? 13 : 6;
    for (int index = 0; index < lobes; ++index) {
      const double z = 1 - 1.75 * index / (lobes - 1);
      const Vec3 way = outward_at(index * std::numbers::phi) * std::sqrt(1 - z * z) + upward * z;
      const double reach = detail < middling ? between(0.5, 0.7) : 0.45;
      const Lobe lobe{heart + scaled(way, size) * reach, size * (1.06 - reach), heart,
                      colour * between(0.82, 1.2)};
      if (detail == middling) {
        blob(lobe, 3, 5);
        continue;
      }
      const bool is_close = detail == closest;
      blob({lobe.middle, lobe.size * (is_close ? 0.6 : 0.8), heart, lobe.colour * 0.45}, 3, 4);
      for (int count = 0; count < leaves * (is_close ? 9 : 1); ++count) leaf(lobe, is_close);
    }
  }

  void broadleaf(int detail) {
    if (detail < distant)
      cone({-0.06, 0.026, 0.55, 0.012}, detail < middling ? 7 : 3, bark * 1.4, 0);
    crown({0, 0, 0.58}, {0.36, 0.36, 0.42}, beech_leaves, detail, 70);
  }

  void rock(int detail) {
    const Vec3 middle{0, 0, 0.25};
    blob({middle, {1.05, 0.8, 0.75}, middle, granite}, detail < middling ? 5 : 3,
         detail < middling ? 7 : 7 - detail);
    facet();
  }

  void post() {
    cone({-0.1, 0.05, 0.8, 0.05}, 8, {0.6, 0.6, 0.58}, 0);
    cone({0.8, 0.05, 0.98, 0.05}, 8, {0.6, 0.1, 0.02}, 0);
    cone({0.98, 0.05, 1, 0}, 8, {0.6, 0.1, 0.02}, 0);
  }

 private:
  struct Cone {
    double bottom;
    double bottom_radius;
    double top;
    double top_radius;
  };
  struct Lobe {
    Vec3 middle;
    Vec3 size;
    Vec3 heart;
    Vec3 colour;
  };

  static Vec3 scaled(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
  static std::array<float, 3> floats(Vec3 vector) {
    return {static_cast<float>(vector.x), static_cast<float>(vector.y),
            static_cast<float>(vector.z)};
  }

  double between(double low, double high) {
    return low + (high - low) * share_in(scramble(++draws_));
  }

  Vec3 any_direction() {
    const double z = between(-1, 1);
    return outward_at(between(0, 1)) * std::sqrt(1 - z * z) + upward * z;
  }

  int vertex(Vec3 position, Vec3 normal, Vec3 colour) {
    model_.positions.push_back(floats(position * height_));
    model_.normals.push_back(floats(normalized(normal)));
    model_.colours.push_back(floats(colour));
    return static_cast<int>(model_.positions.size()) - 1;
  }

  void triangle(std::array<int, 3> corners) {
    for (const int corner : corners) model_.indices.push_back(static_cast<std::uint16_t>(corner));
  }

  /// `ragged` pulls in every second corner of its rim.
  void cone(const Cone& shape, int sides, Vec3 colour, double ragged) {
    const double start = between(0, 1);
    const bool is_pointed = shape.top_radius == 0;
    const int first = static_cast<int>(model_.positions.size());
    for (int side = 0; side < sides; ++side) {
      const Vec3 out = outward_at(start + static_cast<double>(side) / sides);
      const Vec3 normal = out + upward * (is_pointed ? 0.6 : 0);
      const double pull = side % 2 == 0 ? ragged : -ragged;
      const double radius = shape.bottom_radius * (1 - pull * between(0.5, 1));
      const Vec3 rim = out * radius + upward * (shape.bottom + pull * 0.1);
      vertex(rim, normal, colour * (1 - pull));
      vertex(out * shape.top_radius + upward * shape.top, normal, colour * (1 - ragged));
    }
    for (int side = 0; side < sides; ++side) {
      const int here = first + 2 * side;
      const int next = first + 2 * ((side + 1) % sides);
      triangle({here, next, here + 1});
      if (!is_pointed) triangle({next, next + 1, here + 1});
    }
  }

  /// A ridge that droops from the trunk, with needles that hang to each side.
  void bough(double z, Vec3 out, double reach) {
    const Vec3 aside = cross(upward, out);
    const Vec3 colour = needles * between(0.8, 1.25);
    const double droop = reach * between(0.3, 0.55) * (1.3 - z);
    const Vec3 normal = out + upward * 0.7;
    const int root = vertex(upward * (z + 0.025), normal, colour * 0.5);
    const int tip = vertex(out * reach + upward * (z - droop), normal, colour * 1.5);
    for (const double side : {-1.0, 1.0}) {
      const double along = between(0.55, 0.75);
      const Vec3 hem = out * (reach * along) + aside * (side * (0.006 + reach * 0.22)) +
                       upward * (z - droop - 0.012 - reach * between(0.03, 0.16));
      const int corner = vertex(hem, normal + aside * (side * 0.6), colour * 0.8);
      triangle(side < 0 ? std::array{root, corner, tip} : std::array{root, tip, corner});
    }
  }

  /// A bough that dips and rises again, as thin sprays of needles along it.
  void sprays(double z, Vec3 out, double reach) {
    const Vec3 aside = cross(upward, out);
    const double droop = reach * between(0.5, 0.9) * (1 - z);
    const auto along = [&](double share) {
      return out * (reach * share) + upward * (z - droop * share * (1.5 - 0.7 * share));
    };
    const int count = 6 + static_cast<int>(reach * 190);
    for (int index = 0; index < count; ++index) {
      const double share = 0.95 - 0.8 * index / count;
      const double side = between(-1, 1) * (1.15 - share) * 1.6;
      const Vec3 way = normalized(out * 0.8 + aside * side - upward * between(0, 1.3 - share));
      const Vec3 across =
          normalized(cross(way, upward + any_direction() * 0.9)) * (0.003 + reach * 0.022);
      const Vec3 root = along(share);
      const Vec3 normal = out + upward * 0.7 + any_direction() * 0.5;
      const Vec3 colour = needles * (between(0.8, 1.25) * (0.55 + 0.7 * share));
      triangle(
          {vertex(root + across, normal, colour * 0.7), vertex(root - across, normal, colour * 0.7),
           vertex(root + way * ((0.014 + reach * 0.2) * between(0.7, 1.2)), normal, colour * 1.4)});
    }
  }

  int lobe_vertex(const Lobe& lobe, Vec3 position, Vec3 way, double shade) {
    const Vec3 normal = way + normalized(position - lobe.heart) * 0.9;
    return vertex(position, normal, lobe.colour * (shade * (0.85 + 0.25 * normalized(normal).z)));
  }

  void blob(const Lobe& lobe, int bands, int sides) {
    const auto add = [&](Vec3 way) {
      const double shade = between(0.85, 1.15);
      return lobe_vertex(lobe, lobe.middle + scaled(way, lobe.size) * between(0.82, 1.14), way,
                         shade);
    };
    const int top = add(upward);
    const double start = between(0, 1);
    for (int ring = 1; ring < bands; ++ring) {
      const Vec2 latitude = direction_at(ring * full_turn / (2 * bands));
      for (int side = 0; side < sides; ++side)
        add(outward_at(start + (side + ring * 0.5) / sides) * latitude.y + upward * latitude.x);
    }
    const int bottom = add(upward * -1);
    const auto at = [&](int ring, int side) { return top + 1 + (ring - 1) * sides + side % sides; };
    for (int side = 0; side < sides; ++side) {
      triangle({top, at(1, side), at(1, side + 1)});
      for (int ring = 1; ring + 1 < bands; ++ring) {
        triangle({at(ring, side), at(ring + 1, side), at(ring, side + 1)});
        triangle({at(ring, side + 1), at(ring + 1, side), at(ring + 1, side + 1)});
      }
      triangle({bottom, at(bands - 1, side + 1), at(bands - 1, side)});
    }
  }

  void leaf(const Lobe& lobe, bool is_close) {
    const Vec3 way = any_direction();
    const Vec3 middle = lobe.middle + scaled(way, lobe.size) * between(is_close ? 0.62 : 0.8, 1.18);
    const Vec3 facing = normalized(way + any_direction() * 0.8);
    const double size = lobe.size.x * between(0.2, 0.36) * (is_close ? 0.36 : 1);
    const Vec3 along = normalized(cross(facing, any_direction())) * size;
    const Vec3 across = cross(facing, along) * 0.8;
    const double shade = between(0.75, 1.4);
    triangle({lobe_vertex(lobe, middle + along, facing, shade),
              lobe_vertex(lobe, middle - along * 0.5 + across, facing, shade),
              lobe_vertex(lobe, middle - along * 0.5 - across, facing, shade)});
  }

  /// Gives each triangle vertices of its own, so that it looks flat.
  void facet() {
    InstanceModel smooth = std::exchange(model_, {});
    const auto corner = [&](std::size_t index) {
      const auto [x, y, z] = smooth.positions[smooth.indices[index]];
      return Vec3{x, y, z} * (1 / height_);
    };
    for (std::size_t index = 0; index < smooth.indices.size(); index += 3) {
      const Vec3 normal =
          cross(corner(index + 1) - corner(index), corner(index + 2) - corner(index));
      const Vec3 colour = granite * between(0.8, 1.1);
      triangle({vertex(corner(index), normal, colour), vertex(corner(index + 1), normal, colour),
                vertex(corner(index + 2), normal, colour)});
    }
  }

  double height_;
  std::uint64_t draws_ = 0;
  InstanceModel model_;
};

}  // namespace

InstanceModel model_of(const InstanceType& type, int detail) {
  using Model = InstanceType::Model;
  const InstanceType whole = completed(type);
  detail = std::clamp(detail, closest, distant);
  Modeller modeller(whole.height.value_or(1));
  switch (whole.model.value_or(Model::post)) {
    case Model::conifer:
      modeller.conifer(detail);
      break;
    case Model::broadleaf:
      modeller.broadleaf(detail);
      break;
    case Model::bush:
      modeller.crown({0, 0, 0.36}, {0.8, 0.7, 0.64}, bush_leaves, detail, 36);
      break;
    case Model::rock:
      modeller.rock(detail);
      break;
    case Model::post:
      modeller.post();
      break;
  }
  return std::move(modeller).take();
}

}  // namespace berm

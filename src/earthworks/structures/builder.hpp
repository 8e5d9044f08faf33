#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include <berm/feature.hpp>

#include "earthworks/structures/draping.hpp"
#include "earthworks/structures/volumes.hpp"
#include "earthworks/structures/warping.hpp"

namespace berm {

/// Where the ground's cells are wider than this, in metres, a running surface has only its top,
/// which is draped.
inline constexpr double widest_true_cell = 1;

/// Gathers flat faces into meshes, by their material, and cuts them to an area.
class StructureBuilder {
 public:
  using Material = Structure::Material;

  StructureBuilder(std::string feature, const BuildScope& scope, std::vector<Structure>& structures)
      : feature_(std::move(feature)), scope_(scope), structures_(structures) {}

  const Area& area() const { return scope_.area; }
  const std::optional<BuildScope::CoarseGround>& coarse() const { return scope_.coarse; }
  /// Whether details are wanted that show only where cells are at most so many metres across.
  bool is_finer_than(double cell) const { return !scope_.coarse || scope_.coarse->cell <= cell; }

  /// While it is set, faces that coarse ground would bury are lifted onto it.
  void set_draping(bool is_draping) { is_draping_ = is_draping; }

  /// What is done to each face from now on, in this order. Either may be null, and each must last
  /// until another is set.
  struct Finish {
    const Lift* lift = nullptr;
    const Volumes* cuts = nullptr;
  };
  void set_finish(const Finish& finish) { finish_ = finish; }

  /// Convex, and counter-clockwise from the side that is seen.
  void add_face(Material material, std::initializer_list<Vec3> corners);

  /// Draws a line of lateral and height points along frames. Its seen side is the outside of one
  /// that runs from left to right over the top.
  void sweep(Material material, std::span<const Frame> frames, std::span<const Vec2> section);

  /// The same, with a line that `section_of(frame)` gives.
  template <class SectionOf>
  void loft(Material material, std::span<const Frame> frames, SectionOf section_of) {
    for (std::size_t frame = 1; frame < frames.size(); ++frame) {
      const Frame& back = frames[frame - 1];
      const Frame& front = frames[frame];
      const auto from = section_of(back);
      const auto to = section_of(front);
      Vec2 uv{-from[0].x, -back.station};
      for (std::size_t i = 1; i < from.size(); ++i) {
        add_panel(material, {back.point(from[i - 1]), back.point(from[i])},
                  {front.point(to[i - 1]), front.point(to[i])}, back, front, uv);
        uv.x += length(from[i] - from[i - 1]);
      }
    }
  }

  /// A closed block, with the section that runs from one corner to the opposite one.
  void add_block(Material material, std::span<const Frame> frames, Vec2 low_left, Vec2 high_right);
  /// Its two ends alone.
  void add_ends(Material material, std::span<const Frame> frames, Vec2 low_left, Vec2 high_right);

 private:
  /// Lays a texture on a face, with a unit of u or v to each metre along these.
  struct Unwrapping {
    static Unwrapping for_plane(Vec3 corner, Vec3 normal);
    static Unwrapping for_panel(Material material, std::array<Vec3, 2> back, Vec3 front_corner,
                                double run, Vec2 uv);

    Vec3 origin;
    /// There.
    Vec2 uv;
    Vec3 u_axis;
    Vec3 v_axis;
  };

  /// The face between two edges that lie across a line. `uv` is that of its first corner.
  void add_panel(Material material, std::array<Vec3, 2> back, std::array<Vec3, 2> front,
                 const Frame& from, const Frame& to, Vec2 uv);
  void add_unwrapped(Material material, Polygon3 polygon);
  Structure& mesh_for(Material material, Vec3 near);
  void add_clipped(Material material, Polygon3 polygon, Vec3 normal);
  void add_cut(Material material, Polygon3 polygon, Vec3 normal);
  void add_draped(Material material, Polygon3 polygon, Vec3 normal);
  void add_polygon(Material material, const Polygon3& polygon, Vec3 normal);

  std::string feature_;
  const BuildScope& scope_;
  bool is_draping_ = false;
  Finish finish_;
  /// Of the face that is being added.
  Unwrapping unwrapping_{};
  std::vector<Structure>& structures_;
  /// The index of the mesh that is being filled.
  std::map<Material, std::size_t> open_;
};

}  // namespace berm

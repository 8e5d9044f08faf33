#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <berm/art.hpp>
#include <berm/blocks.hpp>
#include <berm/brush.hpp>
#include <berm/earthworks.hpp>
#include <berm/geometry.hpp>
#include <berm/grid.hpp>
#include <berm/instances.hpp>

/// Every change to a world is one of these plain values, given to World::apply.

namespace berm {

/// Takes a feature, or all the lines of a Network, off the stack. That gives the ground under it
/// back exactly.
struct Remove {
  std::string name{};
};

/// Gives a feature a name that no other has.
struct Rename {
  std::string name{};
  std::string to{};
};

/// Moves a feature within the stack. Profiles and spans stay as they were worked out.
struct Reorder {
  std::string name{};
  /// In Snapshot::features(), afterwards: 0 is the bottom.
  std::size_t index = 0;
};

/// Adds a name to Snapshot::paint_layers(), unless it is there. There may be 255.
struct AddPaintLayer {
  std::string name{};
  /// As in SetTextures.
  Textures textures{};
};

/// A host's own values for a window of level 0. Each array is empty, or has one value for each
/// post. Those beyond a world's bounds are passed over.
struct Arrays {
  Window window{};
  /// Of Surface::natural, whatever it was before; `no_data` leaves a post as it is.
  std::vector<std::int32_t> heights_mm{};
  std::vector<PaintMix> paint{};
  /// Of the cell to the north-east of each post.
  std::vector<GroundClass> classes{};
};

/// Replaces an area's ground with the host's.
struct HostImport {
  Arrays arrays{};
};

/// What a module of the host's own writes: snow, ruts or erosion, say.
struct Extension {
  /// Also names its cover layer. There may be 64 of those.
  std::string name{};
  Arrays arrays{};
  /// Empty, or the depth of its cover on each post: 0 to 1 km, or `no_data` to leave it as it is.
  /// Surface::top is the ground with all cover layers on it.
  std::vector<std::int32_t> cover_mm{};
};

/// Sets the height of Surface::water wherever there is no lake. With no level, it removes the sea.
struct Sea {
  std::optional<double> level{};
};

/// Level water over a polygon, in place of any lake of the same name. Where lakes overlap, the
/// higher one counts. It covers every cell that the polygon touches, so up to a cell and a half
/// more.
struct Lake {
  std::string name{};
  /// 3 to 100,000 corners, either way round.
  std::vector<Vec2> polygon{};
  double level = 0;
};

struct RemoveLake {
  std::string name{};
};

using Edit = std::variant<Corridor, MovePoint, Plate, Remove, Rename, Reorder, Raise, Smooth,
                          Flatten, Ramp, Stamp, Paint, Classify, Hole, AddPaintLayer, HostImport,
                          Extension, Sea, Lake, RemoveLake, InstanceType, Place, Scatter, Erase,
                          EraseById, BlockGrid, Atlas, BlockAnimation, BlockType, FillBlocks,
                          PlaceBlocks, BlocksToGround, Network, SetTextures, River, Erode>;

}  // namespace berm

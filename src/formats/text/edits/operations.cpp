#include "formats/text/edits/operations.hpp"

#include "formats/text/edits/block_keys.hpp"
#include "formats/text/edits/feature_keys.hpp"
#include "formats/text/edits/instance_keys.hpp"
#include "formats/text/edits/network_keys.hpp"
#include "formats/text/edits/sculpting_keys.hpp"

namespace berm {
namespace {

template <class... Kinds>
bool is_edit_of(const Edit& edit) {
  return (std::holds_alternative<Kinds>(edit) || ...);
}

template <class Kind>
constexpr Operation operation(std::string_view op, std::string_view about) {
  return {op, about, is_edit_of<Kind>, [](EditKeys& keys, Edit& edit) {
            declare_keys(keys,
                         is_edit_of<Kind>(edit) ? std::get<Kind>(edit) : edit.emplace<Kind>());
          }};
}

}  // namespace

std::span<const Operation> edit_operations() {
  static constexpr std::array operations{
      operation<Corridor>("corridor", "Lays a road or railway."),
      operation<Network>("network", "Lays many roads and railways, fitted together."),
      operation<MovePoint>("move_point", "Moves one point of a corridor."),
      operation<Plate>("plate", "Lays a platform with batters."),
      operation<River>("river", "Lays a river, with a bed and banks."),
      operation<Remove>("remove", "Takes a feature, or a network, off the stack."),
      operation<Rename>("rename", "Gives a feature a name that no other has."),
      operation<Reorder>("reorder", "Moves a feature within the stack."),
      operation<Raise>("raise", "Adds metres to the ground."),
      operation<Smooth>("smooth", "Moves posts to the mean of those about them."),
      operation<Flatten>("flatten", "Moves posts to one height."),
      operation<Ramp>("ramp", "Moves posts to an even slope."),
      operation<Stamp>("stamp", "Adds noise, or a heightmap scaled to an amount."),
      operation<Erode>("erode", "Cuts channels and lays fans, as rain would."),
      operation<Paint>("paint", "Lays a paint layer."),
      operation<Classify>("class", "Sets the class of cells."),
      operation<Hole>("hole", "Opens or closes cells."),
      operation<AddPaintLayer>("paint_layer", "Adds a paint layer, or gives it textures."),
      operation<SetTextures>("material", "Gives textures to a layer, a class or a structure."),
      operation<HostImport>("import", "Replaces the ground with a raster."),
      operation<InstanceType>("instance_type", "Adds or changes a type of foliage or object."),
      operation<Place>("place", "Places one instance, a list of them, or those of a file."),
      operation<Scatter>("scatter", "Fills an area with instances."),
      Operation{"erase", "Takes away instances, by brush, by region or by id.",
                is_edit_of<Erase, EraseById>, declare_erasure},
      operation<FillBlocks>("blocks", "Fills a box with blocks, both corners included."),
      operation<PlaceBlocks>("vox", "Places a MagicaVoxel scene."),
      operation<BlocksToGround>("blocks_to_ground", "Fills an area with blocks up to the ground."),
      operation<BlockGrid>("block_grid", "Moves and scales all blocks."),
      operation<Atlas>("atlas", "Adds a sheet of tiles."),
      operation<BlockAnimation>("block_animation", "Adds a group of frames."),
      operation<BlockType>("block_type", "Adds or changes a type of block."),
      operation<Sea>("sea", "Sets the sea level."),
      operation<Lake>("lake", "Lays level water over a polygon."),
      operation<RemoveLake>("remove_lake", "Takes a lake away."),
  };
  return operations;
}

}  // namespace berm

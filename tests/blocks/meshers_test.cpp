#include <cmath>
#include <map>
#include <set>

#include "base/vectors.hpp"
#include "support/support.hpp"

namespace berm::test {
namespace {

using Blocks = std::map<BlockIndex, std::string>;

/// One block's side: where it is, its Face, its tile and its type.
using UnitFace = std::tuple<BlockIndex, int, int, std::string>;

constexpr std::array<std::array<int, 3>, 6> outward{
    {{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}}};

BlockIndex beside(BlockIndex at, std::array<int, 3> step) {
  return {at.i + step[0], at.j + step[1], at.k + step[2]};
}

Vec3 vector_of(std::array<float, 3> of) { return {of[0], of[1], of[2]}; }

void build(World& world, const Blocks& blocks) {
  PlaceBlocks place;
  for (const auto& [at, type] : blocks) {
    place.blocks.push_back({at, static_cast<std::uint16_t>(place.types.size())});
    place.types.push_back(type);
  }
  must(world.apply(place));
}

/// Boxes about the corner where eight chunks meet.
Blocks jumble(Random& random) {
  const std::array types{"stone", "grass", "leaves", "glass", "water",
                         "blink", "lava",  "air",    "crate"};
  Blocks blocks;
  for (int box = 0; box < 70; ++box) {
    const BlockIndex from{random.whole(-7, 4), random.whole(-7, 4), random.whole(25, 36)};
    const std::array size{random.whole(1, 5), random.whole(1, 5), random.whole(1, 5)};
    const std::string type = types[random.whole(0, types.size() - 1)];
    for (int n = 0; n < size[0] * size[1] * size[2]; ++n)
      blocks[beside(from, {n % size[0], n / size[0] % size[1], n / size[0] / size[1]})] = type;
  }
  return blocks;
}

/// Calls `use` with each block's side that a quad of cubes covers, and that quad's first vertex.
template <class Use>
void for_each_square(const BlockMesh& mesh, const BlockSet& set, Use use) {
  for (std::size_t first = 0; first < mesh.positions.size(); first += 4) {
    const BlockType& type = set.types[mesh.types[first]];
    if (type.shape != BlockType::Shape::cube) continue;
    const Vec3 corner = vector_of(mesh.positions[first]);
    const Vec3 right = vector_of(mesh.positions[first + 1]) - corner;
    const Vec3 up = vector_of(mesh.positions[first + 3]) - corner;
    const Vec3 normal = vector_of(mesh.normals[first]);
    ASSERT_EQ(normalized(cross(right, up)), normal);
    ASSERT_EQ(mesh.uvs[first + 1][0] - mesh.uvs[first][0], length(right)) << "a tile to a block";
    ASSERT_EQ(mesh.uvs[first][1] - mesh.uvs[first + 3][1], length(up));
    const std::array step{static_cast<int>(normal.x), static_cast<int>(normal.y),
                          static_cast<int>(normal.z)};
    const auto face = static_cast<int>(std::ranges::find(outward, step) - outward.begin());
    const auto width = static_cast<int>(length(right));
    for (int n = 0; n < width * static_cast<int>(length(up)); ++n) {
      const int row = n / width;
      const Vec3 at = mesh.origin + corner + normalized(right) * (n % width + 0.5) +
                      normalized(up) * (row + 0.5) - normal * 0.5;
      const BlockIndex block{static_cast<int>(std::floor(at.x)), static_cast<int>(std::floor(at.y)),
                             static_cast<int>(std::floor(at.z))};
      use(UnitFace{block, face, mesh.textures[first].tile, type.name}, first);
    }
  }
}

std::multiset<UnitFace> squares_of(const Snapshot& world, const BlockMeshSettings& settings,
                                   std::uint64_t phase) {
  std::multiset<UnitFace> squares;
  const auto add = [&](const UnitFace& square, std::size_t /*vertex*/) { squares.insert(square); };
  for (const ChunkKey key : world.chunks()) {
    const auto [still, animated] = must(world.block_meshes(key, settings));
    if (still) for_each_square(*still, world.block_set(), add);
    BlockAnimator animator(world.block_set(), animated.value_or(BlockMesh{}));
    animator.update(phase);
    if (animator.mesh()) for_each_square(*animator.mesh(), world.block_set(), add);
  }
  return squares;
}

bool is_solid(const Blocks& blocks, BlockIndex at) {
  const auto found = blocks.find(at);
  return found != blocks.end() &&
         (found->second == "stone" || found->second == "grass" || found->second == "lava");
}

bool is_hidden(const Blocks& blocks, const UnitFace& square) {
  const auto& [at, face, tile, type] = square;
  const BlockIndex next = beside(at, outward[face]);
  return is_solid(blocks, next) ||
         ((type == "water" || type == "glass") && blocks.contains(next) && blocks.at(next) == type);
}

class Meshers : public testing::TestWithParam<int> {
 protected:
  Meshers() { build(world, blocks); }

  Random random{static_cast<std::uint64_t>(GetParam())};
  Blocks blocks = jumble(random);
  World world = must(World::of_blocks());
};

TEST_P(Meshers, AllThreeShowTheSameSurfaceWithTheSameTexturesAtEachPhase) {
  for (const std::uint64_t phase : {0, 1, 2}) {
    std::multiset<UnitFace> seen = squares_of(world.snapshot(), {Mesher::cubes}, phase);
    const auto cubes = std::ranges::count_if(blocks, [&](const auto& block) {
      return block.second != "air" && block.second != "crate" &&
             (block.second != "blink" || phase != 1);
    });
    ASSERT_EQ(std::ssize(seen), 6 * cubes);
    std::erase_if(seen, [&](const UnitFace& square) { return is_hidden(blocks, square); });
    EXPECT_TRUE(squares_of(world.snapshot(), {Mesher::culled}, phase) == seen);
    EXPECT_TRUE(squares_of(world.snapshot(), {Mesher::greedy}, phase) == seen);
    EXPECT_TRUE(squares_of(world.snapshot(), {Mesher::greedy, true}, phase) == seen);
  }
}

TEST_P(Meshers, EveryCornerOfAMergedFaceIsShadedByTheSolidBlocksAboutIt) {
  for (const ChunkKey key : world.snapshot().chunks()) {
    for (const BlockFace& face : must(world.snapshot().block_faces(key, {Mesher::greedy, true}))) {
      if (world.snapshot().block_set().types[face.type].name == "crate") continue;
      const int normal = static_cast<int>(face.face) / 2;
      const auto moved = [&](BlockIndex at, int first, int second) {
        std::array<int, 3> step{};
        step[normal == 0 ? 1 : 0] = first;
        step[normal == 2 ? 1 : 2] = second;
        return beside(at, step);
      };
      const BlockIndex start =
          beside({key.x * 32 + face.at[0], key.y * 32 + face.at[1], key.z * 32 + face.at[2]},
                 outward[static_cast<int>(face.face)]);
      for (int n = 0; n < 4 * face.size[0] * face.size[1]; ++n) {
        const BlockIndex front = moved(start, n / 4 % face.size[0], n / 4 / face.size[0]);
        const auto solid = [&](int first, int second) {
          return is_solid(blocks, moved(front, first, second)) ? 1 : 0;
        };
        const int a = n % 2 * 2 - 1;
        const int b = n / 2 % 2 * 2 - 1;
        const int sides = solid(a, 0) + solid(0, b);
        ASSERT_EQ(face.occlusion >> (n % 4 * 2) & 3, sides == 2 ? 3 : sides + solid(a, b));
      }
    }
  }
}

TEST_P(Meshers, ChangedChunksNamesEveryChunkWhoseMeshAnEditChanges) {
  const BlockMeshSettings settings{.ambient_occlusion = GetParam() % 2 == 0};
  for (int edit = 0; edit < 25; ++edit) {
    const Snapshot before = world.snapshot();
    const BlockIndex at{random.whole(-2, 1), random.whole(-2, 1), random.whole(30, 33)};
    must(world.apply(FillBlocks{at, at, edit % 2 == 0 ? "air" : "brick"}));
    const std::vector<ChunkKey> changed = must(world.snapshot().changed_chunks(before, settings));
    for (const ChunkKey key : before.chunks()) {
      if (std::ranges::count(changed, key) == 0) {
        ASSERT_EQ(must(before.block_faces(key, settings)),
                  must(world.snapshot().block_faces(key, settings)));
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, Meshers, testing::Range(1, 5));

ChunkMeshes meshes_of(const Blocks& blocks, Mesher mesher = Mesher::greedy) {
  World world = must(World::of_blocks());
  build(world, blocks);
  return must(world.snapshot().block_meshes({}, {mesher}));
}

TEST(BlockMeshes, OneCubeHas24VerticesAnd36IndicesAndSoHasAMergedBox) {
  const BlockMesh cube = must(meshes_of({{{3, 4, 5}, "stone"}}, Mesher::cubes).still);
  EXPECT_EQ(cube.positions.size(), 24);
  EXPECT_EQ(cube.indices.size(), 36);
  World world = must(World::of_blocks());
  must(world.apply(FillBlocks{{0, 0, 0}, {31, 20, 9}, "stone"}));
  EXPECT_EQ(must(must(world.snapshot().block_meshes({})).still).indices.size(), 36);
}

TEST(BlockMeshes, ThereIsNoneForABlockWithNoFacesOrAChunkBeyondTheLimits) {
  World world = must(World::of_blocks());
  must(world.apply(std::vector<Edit>{
      BlockType{.name = "barrier", .opacity = Opacity::blended, .tiles = {}},
      FillBlocks{{0, 0, 0}, {1, 1, 1}, "barrier"}, FillBlocks{{-1, 0, 0}, {-1, 0, 0}, "stone"}}));
  for (const ChunkKey key : {ChunkKey{}, {INT32_MAX, 0, 0}})
    EXPECT_THAT(must(world.snapshot().block_faces(key)), testing::IsEmpty());
}

TEST(BlockMeshes, EachShapeStaysInItsBlockAndFacesOutward) {
  for (const auto& [type, triangles] : {std::pair("crate", 12), std::pair("grate", 4),
                                        std::pair("tuft", 12), std::pair("spike", 6)}) {
    const BlockMesh mesh = must(meshes_of({{{0, 0, 0}, type}}).still);
    ASSERT_EQ(std::ssize(mesh.indices), 3 * triangles) << type;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
      const auto corner = [&](std::size_t n) {
        return vector_of(mesh.positions[mesh.indices[i + n]]);
      };
      EXPECT_NEAR(dot(normalized(cross(corner(1) - corner(0), corner(2) - corner(0))),
                      vector_of(mesh.normals[mesh.indices[i]])),
                  1, 1e-6);
    }
    for (const auto& position : mesh.positions)
      EXPECT_THAT(position, testing::Each(AllOf(testing::Ge(0), testing::Le(1))));
  }
}

TEST(BlockMeshes, OpaqueComesBeforeCutOutAndThatBeforeBlended) {
  const BlockMesh mesh =
      must(meshes_of({{{0, 0, 0}, "glass"}, {{2, 0, 0}, "leaves"}, {{4, 0, 0}, "stone"}}).still);
  EXPECT_THAT(mesh.counts, testing::Each(36));
  for (std::size_t pass = 0; pass < 3; ++pass) {
    EXPECT_NEAR(mesh.positions[mesh.indices[36 * pass]][0], 4.5 - 2.0 * static_cast<double>(pass),
                0.5);
  }
}

TEST(BlockMeshes, AnAnimatorBuildsEachFrameOnceAndHasNoMeshWhileAllAreBlank) {
  const auto [still, animated] = meshes_of({{{0, 0, 0}, "stone"}, {{1, 0, 0}, "blink"}});
  EXPECT_EQ(must(still).indices.size(), 36)
      << "the still mesh serves every phase: nothing of it is hidden";
  EXPECT_FALSE(meshes_of({{{0, 0, 0}, "stone"}}).animated);

  BlockAnimator animator(must(World::of_blocks()).snapshot().block_set(), must(animated));
  EXPECT_TRUE(animator.update(0));
  const auto first = animator.mesh();
  EXPECT_EQ(first->indices.size(), 30);
  const std::size_t before = allocations();
  EXPECT_FALSE(animator.update(0));
  EXPECT_EQ(allocations(), before);
  EXPECT_TRUE(animator.update(1));
  EXPECT_EQ(animator.mesh(), nullptr);
  for (std::uint64_t phase = 2; phase <= 40; ++phase) EXPECT_TRUE(animator.update(phase));
  EXPECT_EQ(animator.mesh(), first);
  EXPECT_EQ(animator.built(), 3);
}

TEST(BlockMeshes, ABlockReMeshesItsChunkAndANeighbourOnlyAtTheBorder) {
  World world = must(World::of_blocks());
  must(world.apply(FillBlocks{{-32, -32, -32}, {63, 63, 63}, "stone"}));
  const auto changed_by = [&](BlockIndex at, bool is_shaded) {
    const Snapshot before = world.snapshot();
    must(world.apply(FillBlocks{at, at, "air"}));
    return must(world.snapshot().changed_chunks(before, {.ambient_occlusion = is_shaded}));
  };
  using testing::ElementsAre;
  EXPECT_THAT(changed_by({1, 30, 7}, true), ElementsAre(ChunkKey{}));
  EXPECT_THAT(changed_by({0, 5, 7}, false), ElementsAre(ChunkKey{-1, 0, 0}, ChunkKey{}));
  EXPECT_EQ(changed_by({31, 31, 31}, false).size(), 4);
  EXPECT_EQ(changed_by({0, 0, 0}, true).size(), 8);
}

}  // namespace
}  // namespace berm::test

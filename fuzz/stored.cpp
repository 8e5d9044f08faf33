// What Berm itself wrote. A checksum would stop every mutation, so these go in behind it.

#include <algorithm>
#include <cstdlib>

#include <berm/berm.hpp>

#include "art/images.hpp"
#include "art/models.hpp"
#include "blocks/chunk.hpp"
#include "instances/plot_codec.hpp"
#include "store/content_record.hpp"
#include "store/difference.hpp"
#include "store/plane_codec.hpp"
#include "store/record_set.hpp"
#include "store/world_file.hpp"
#include "targets.hpp"
#include "world/replication/message.hpp"
#include "world/surfaces.hpp"
#include "world/view.hpp"

namespace berm::fuzz {
namespace {

using Seeds = std::vector<std::string>;

std::span<const std::byte> bytes_of(std::string_view text) {
  return std::as_bytes(std::span(text));
}

std::string text_of(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

constexpr const char* sample_world = BERM_ROOT "/tests/released/format-1/sampled.berm";

bool read_plane(std::string_view bytes) {
  static Zstd zstd;
  Plane plane{};
  if (!decode_plane(bytes_of(bytes), zstd, plane)) return false;
  Plane again{};
  if (!decode_plane(encode_plane(plane, zstd), zstd, again) || again != plane) std::abort();
  return true;
}

Seeds plane_seeds() {
  Zstd zstd;
  Seeds seeds;
  for (const int step : {0, 1, 1000}) {
    Plane plane{};
    for (int i = 0; i < std::ssize(plane); ++i)
      plane[i] = step == 1 && i % 50 == 0 ? no_data : i * i % 97 * step;
    seeds.push_back(text_of(encode_plane(plane, zstd)));
  }
  return seeds;
}

/// The sample world's patches, one for each of its steps; and it, with all of those undone.
struct Replay {
  Replay() {
    while (!world.history().undo.empty()) world.undo().value();
    while (!world.history().redo.empty()) {
      const std::uint64_t sequence = world.snapshot().sequence();
      world.redo().value();
      patches.push_back(
          text_of(unseal(MessageKind::patch, world.patch_since(sequence).value()).value()));
    }
  }

  World world = World::open(sample_world).value();
  Seeds patches;
};

/// Follows a difference from the sample world's last state, whatever hash it claims to start from.
bool read_patch(std::string_view body) {
  static const Content content = WorldFile::open(sample_world, 1U << 24U).value().state.content;
  static Zstd zstd;
  const Bytes sealed = seal(MessageKind::patch, bytes_of(body));
  const Result<Patch> patch = Patch::read(sealed);
  if (!patch) return false;
  for (const Direction direction : {Direction::forward, Direction::backward}) {
    static_cast<void>(follow_difference(content, patch->difference, direction, {Executor(), zstd}));
  }
  return true;
}

/// Some of everything that a step records, on a plain.
std::vector<Edit> sample_edits() {
  const Brush brush{{{0, 0}, {9, 9}}};
  return {Corridor{.name = "a",
                   .points = {{0, 500, 1}, {90, 500, 2}, {90, 590, 1}},
                   .curve_radius = 30,
                   .spans = {{Span::Kind::bridge, 9, 30}}},
          Plate{"b", {{900, 0}, {930, 0}, {900, 30}}, 2},
          Stamp{brush, Noise{.wavelength = 30, .amplitude = 2}},
          HostImport{{{40, 0, 2, 1}, {5, 9}, {{}, {}}, {GroundClass::ice, GroundClass::mud}}},
          Scatter{{.type = "spruce", .spacing = 9, .clumps = Clumps{}}, {{0, -900}, {50, -850}}},
          BlockType{.name = "c"},
          FillBlocks{{}, {2, 2, 2}, "stone"},
          Remove{"a"}};
}

World wooded_plain() { return World::create({.recipe = with_foliage({}), .spacing = 8}).value(); }

/// The edits as they are inside their frame.
bool read_edit_bytes(std::string_view plain) {
  static const Snapshot ground = wooded_plain().snapshot();
  ByteWriter body;
  body.put_count(plain.size());
  body.put_raw(Zstd().compress(bytes_of(plain)));
  const Result<std::vector<Edit>> edits =
      decode_edits(seal(MessageKind::edits, body.bytes()), 1U << 16U);
  const auto impatience = [calls = 0](double /*done*/) mutable { return ++calls < 30; };
  return edits && ground.with(*edits, {.progress = impatience});
}

Seeds edit_bytes_seeds() {
  Seeds seeds;
  const std::vector<Edit> edits = sample_edits();
  for (const std::span<const Edit> some :
       {std::span(edits).first(1), std::span(edits).subspan(2, 3), std::span(edits)}) {
    const Bytes message = encode_edits(some);
    ByteReader in(unseal(MessageKind::edits, message).value());
    const std::size_t size = in.get_count();
    seeds.push_back(text_of(Zstd().decompress(in.take_rest(), size).value_or(Bytes())));
  }
  return seeds;
}

bool read_save_game(std::string_view body) {
  static const Snapshot shipped = wooded_plain().snapshot();
  Result<World> world = World::load_game(shipped, seal(MessageKind::save_game, bytes_of(body)));
  if (!world) return false;
  for (const StepInfo& step : world->steps().value()) static_cast<void>(world->revert(step.id));
  return true;
}

Seeds save_game_seeds() {
  World world = wooded_plain();
  const Snapshot shipped = world.snapshot();
  for (const Edit& edit : sample_edits()) world.apply(edit).value();
  return {text_of(unseal(MessageKind::save_game, world.save_game(shipped).value()).value())};
}

/// An archive, with other bytes in one of its records.
class Tampered final : public Archive {
 public:
  Tampered(std::shared_ptr<const Archive> file, const Hash& hash, Bytes payload)
      : file_(std::move(file)), hash_(hash), payload_(std::move(payload)) {}

  Result<Record> record(const Hash& hash) const override {
    Result<Record> found = file_->record(hash);
    if (found && hash == hash_) found->payload = payload_;
    return found;
  }
  Result<bool> has(const Hash& hash) const override { return file_->has(hash); }
  Result<std::shared_ptr<const Plane>> plane(const Hash& hash) const override {
    return file_->plane(hash);
  }
  Result<Hash> put(const Record& /*record*/) override { return Error{"it is only read"}; }
  Result<Hash> put(const Plane& /*plane*/) override { return Error{"it is only read"}; }

 private:
  std::shared_ptr<const Archive> file_;
  Hash hash_;
  Bytes payload_;
};

/// The records of the sample world that lie near its root.
struct Records {
  Records() {
    for (std::size_t part = 0; part < 3; ++part) {
      std::vector<Hash>& list = part == 0 ? of_content : of_history;
      list.push_back(root.links[part]);
      for (const Hash& link : file->record(root.links[part]).value().links) {
        list.push_back(link);
        const Record below = file->record(link).value();
        if (part == 0 && !below.links.empty()) list.push_back(below.links.front());
      }
    }
  }

  static const Records& get() {
    static const Records records;
    return records;
  }

  /// The first byte says which of a list the rest stand in for.
  std::shared_ptr<const Archive> tampered(const std::vector<Hash>& list,
                                          std::string_view bytes) const {
    ByteReader in(bytes_of(bytes));
    const Hash& hash = list[in.get<std::uint8_t>() % list.size()];
    const auto rest = bytes_of(bytes).subspan(std::min<std::size_t>(1, bytes.size()));
    return std::make_shared<Tampered>(file, hash, Bytes(rest.begin(), rest.end()));
  }

  Seeds seeds(const std::vector<Hash>& list) const {
    Seeds all;
    for (const Hash& hash : list)
      all.push_back(static_cast<char>(all.size()) + text_of(file->record(hash).value().payload));
    return all;
  }

  std::shared_ptr<BlobFile> file = BlobFile::open(sample_world).value();
  Record root = file->record(LeasedFile::open(sample_world).value().root).value();
  std::vector<Hash> of_content;
  std::vector<Hash> of_history;
};

bool read_history(std::string_view bytes) {
  const Records& records = Records::get();
  const auto archive = records.tampered(records.of_history, bytes);
  const bool has_past = bool(load_past(archive, records.root.links[1]));
  return load_journal(archive, records.root.links[2]) && has_past;
}

bool read_content(std::string_view bytes) {
  const Records& records = Records::get();
  const Result<Content> content =
      load_content(records.tampered(records.of_content, bytes), records.root.links[0],
                   {.pool = std::make_shared<SpillingPool>(records.file, 0)});
  if (!content) return false;
  BlockHeights heights{};
  Cells cells;
  for (const Surface surface : {Surface::top, Surface::water}) {
    static_cast<void>(
        make_surface(*content, surface)->read({20, 10, 12, 12, 2}, heights, &(cells = {})));
  }
  // Saving it elsewhere reads all that opening it left unread.
  RecordSet elsewhere;
  return bool(save_content(*content, elsewhere));
}

/// A world with enough features for its trees to have several heights, saved in memory.
struct Town {
  Town() {
    for (int number = 0; number < 90; ++number) {
      const double x = 9.0 * number;
      world.apply(Plate{std::to_string(number), {{x, 0}, {x + 5, 0}, {x, 5}}, 1}).value();
    }
    root = save_content(View::of(world.snapshot()).content(), *records).value();
    nodes = {root};
    const Record top = records->record(root).value();
    for (const Hash& tree : top.links) {
      nodes.push_back(tree);
      std::ranges::copy(records->record(tree).value().links, std::back_inserter(nodes));
    }
  }

  static const Town& get() {
    static const Town town;
    return town;
  }

  World world = World::create().value();
  std::shared_ptr<RecordSet> records = std::make_shared<RecordSet>();
  Hash root;
  std::vector<Hash> nodes;
};

/// The first byte says which node the rest stand in for.
bool read_stack(std::string_view text) {
  const Town& town = Town::get();
  const Hash& node = town.nodes[ByteReader(bytes_of(text)).get<std::uint8_t>() % town.nodes.size()];
  const auto rest = bytes_of(text).subspan(std::min<std::size_t>(1, text.size()));
  const Result<Content> content =
      load_content(std::make_shared<Tampered>(town.records, node, Bytes(rest.begin(), rest.end())),
                   town.root, {});
  if (!content) return false;
  const FeatureStack& stack = content->features;
  const Result<const FeatureEntry*> entry = stack.find("40");
  const Result<std::size_t> index = entry && *entry != nullptr ? stack.index_of(**entry) : 0;
  const Result<FeatureStack> next = index ? stack.spliced(*index, 1, {}) : index.error();
  const bool is_compared = next && compare_stacks(stack, *next);
  return features_of(stack.near({{0, 0}, {300, 9}})) && is_compared;
}

Seeds stack_seeds() {
  Seeds seeds;
  for (const Hash& node : Town::get().nodes) {
    seeds.push_back(static_cast<char>(seeds.size()) +
                    text_of(Town::get().records->record(node).value().payload));
  }
  return seeds;
}

/// Repairs the town's neighbour from it. `alter` may change the body of each answer, by its round.
bool mend_neighbour(const std::function<void(int round, Bytes& body)>& alter) {
  static const Snapshot neighbour = [] {
    World world = World::create().value();
    world.apply_patch(Town::get().world.patch_since(0).value()).value();
    world.apply(std::vector<Edit>{Remove{"7"}, Reorder{"9", 70}, Sea{1}, Raise{{{{0, 0}}, 3}, 1}})
        .value();
    return world.snapshot();
  }();
  Repair search(neighbour);
  for (int round = 0; !search.done(); ++round) {
    const Result<Bytes> answer = Repair::answer(Town::get().world.snapshot(), search.question());
    if (!answer) return false;
    const std::span<const std::byte> sent = unseal(MessageKind::answer, *answer).value();
    Bytes body(sent.begin(), sent.end());
    alter(round, body);
    if (!search.take(seal(MessageKind::answer, body))) return false;
  }
  return bool(search.patch());
}

/// The first byte says which answer the rest stand in for. They are also asked as a question.
bool read_repair(std::string_view text) {
  const auto rest = bytes_of(text).subspan(std::min<std::size_t>(1, text.size()));
  static_cast<void>(
      Repair::answer(Town::get().world.snapshot(), seal(MessageKind::question, rest)));
  bool is_used = false;
  const bool is_mended = mend_neighbour([&](int round, Bytes& body) {
    if (round != ByteReader(bytes_of(text)).get<std::uint8_t>()) return;
    body.assign(rest.begin(), rest.end());
    is_used = true;
  });
  return is_mended && is_used;
}

Seeds repair_seeds() {
  Seeds seeds;
  mend_neighbour([&](int round, const Bytes& body) {
    seeds.push_back(static_cast<char>(round) + text_of(body));
  });
  return seeds;
}

bool read_tile_record(std::string_view text) {
  const std::span bytes = bytes_of(text);
  const auto half = bytes.first(bytes.size() / 2);
  toggle_items(bytes, half);
  toggle_blocks(bytes, half);
  toggle_blocks(bytes, bytes);
  return count_placed(bytes) || count_blocks(bytes);
}

Seeds tile_record_seeds() {
  const Content content = WorldFile::open(sample_world, 0).value().state.content;
  Seeds seeds;
  for (const auto& [key, map] : content.record_maps) {
    if (key.kind == RecordMapKey::Kind::atlas_tiles) continue;
    for (const TileKey tile : map.keys().value())
      seeds.push_back(text_of(content.record_map(key).tile_record(tile).value()->payload));
  }
  return seeds;
}

bool read_art(std::string_view bytes) {
  const std::optional<RgbaImage> image = decode_image(bytes_of(bytes));
  if (image && decode_image(encode_image(*image)) != image) std::abort();
  return decode_shape(bytes_of(bytes), {RgbaImage::plain(1, 2, 3)}) || image;
}

Seeds art_seeds() {
  const TexturedModel::Part part{
      0, {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}}, {3, {0, -1, 0}}, {3, {0, 1}}, {}, {0, 1, 2}};
  const TexturedModel model{{{part}, {part}}, {{.name = "a", .albedo_image = 0}}};
  return {text_of(encode_image({2, 1, {1, 2, 3, 4, 5, 6, 7, 8}})), text_of(encode_shape(model))};
}

}  // namespace

std::vector<Target> stored_targets() {
  return {{"planes", read_plane, plane_seeds},
          {"edit_bytes", read_edit_bytes, edit_bytes_seeds},
          {"save_games", read_save_game, save_game_seeds},
          {"patches", read_patch, [] { return Replay().patches; }},
          {"history", read_history, [] { return Records::get().seeds(Records::get().of_history); }},
          {"content", read_content, [] { return Records::get().seeds(Records::get().of_content); }},
          {"stacks", read_stack, stack_seeds},
          {"repairs", read_repair, repair_seeds},
          {"art", read_art, art_seeds},
          {"tile-records", read_tile_record, tile_record_seeds}};
}

}  // namespace berm::fuzz

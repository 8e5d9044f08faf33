// The part that no edit changes: the grid, its coordinate system and the base.

#include "base/require.hpp"
#include "generate/generated_base.hpp"
#include "generate/ingest.hpp"
#include "ground/planes.hpp"
#include "store/parts/part.hpp"

namespace berm {
namespace {

/// Gives the base's hash.
Result<Hash> read_grid(const Record& section, Content& content) {
  RecordReader in(section);
  Grid& grid = content.grid;
  in.get_into(grid.origin.x, grid.origin.y, grid.spacing);
  content.crs = in.get_text();
  const Hash base = in.get_link();
  if (!require_position("", grid.origin) || !require_spacing("", grid.spacing)) in.reject();
  BERM_TRY(require_complete(in, section));
  return base;
}

/// If any level of imported ground is damaged, they are all made again from the sound samples.
Result<std::shared_ptr<const Base>> salvage_base(const Hash& hash, const Grid& grid,
                                                 Remains& remains) {
  const std::shared_ptr<BlobFile>& blobs = remains.blobs();
  const Result<Record> record = blobs->record(hash);
  BERM_TRY(record);
  const auto method = ByteReader(record->payload).get<Base::Method>();
  if (method == Base::Method::detailed && record->links.size() == 1) {
    const auto below = salvage_base(record->links.front(), grid, remains);
    BERM_TRY(below);
    return load_generated_base(*record, grid, *below);
  }
  if (method != Base::Method::sampled) return Base::load(blobs, hash, grid);

  const auto layout = SampledBase::Layout::of(*record);
  BERM_TRY(layout);
  Remains::Tiles tiles = remains.planes_of(record->links.front());
  remains.lose("imported ground", tiles.gaps);
  const auto is_whole = [&](const Hash& level) { return remains.planes_of(level).gaps.empty(); };
  if (tiles.gaps.empty() && std::ranges::all_of(std::span(record->links).subspan(1), is_whole))
    return Base::load(blobs, hash, grid);
  remains.is_base_new = true;
  const TileMap samples = TileMap::of(std::move(tiles.sound));
  const auto read = [&](const Window& window, std::span<std::int32_t> out) {
    return read_planes(*blobs, samples, 0, window, no_data, out);
  };
  return ingest(blobs, *layout, read, {}, {});
}

class FoundationPart final : public Part {
 public:
  void describe(const Content& content, RecordWriter& out) const override {
    out.put(content.grid.origin.x, content.grid.origin.y, content.grid.spacing);
    out.put_text(content.crs);
    out.link(content.base->hash());
  }

  Result<void> save(const Content& content, Archive& archive, RecordWriter& out) const override {
    describe(content, out);
    const Result<bool> stored = archive.has(content.base->hash());
    BERM_TRY(stored);
    return *stored ? Result<void>() : content.base->save(archive);
  }

  Result<void> load(const Record& section, const std::shared_ptr<const Archive>& archive,
                    Content& content) const override {
    const Result<Hash> hash = read_grid(section, content);
    BERM_TRY(hash);
    const auto base = Base::load(archive, *hash, content.grid);
    BERM_TRY(base);
    content.base = *base;
    return {};
  }

  Result<void> salvage(const Record& section, Remains& remains, Content& content) const override {
    const Result<Hash> hash = read_grid(section, content);
    BERM_TRY(hash);
    const auto base = salvage_base(*hash, content.grid, remains);
    BERM_TRY(base);
    content.base = *base;
    return {};
  }

  Result<bool> write_difference(const Comparison& /*comparison*/, bool /*reversible*/,
                                const Packing& /*packing*/, ByteWriter& /*out*/) const override {
    return false;
  }

  Result<void> follow_difference(ByteReader& /*in*/, Direction /*direction*/,
                                 const Packing& /*packing*/, Content& /*content*/) const override {
    return {};
  }

  Result<void> write_overview(const Content& source, ByteWriter& out) const override {
    out.put(source.base->hash());
    return {};
  }

  Result<Mending::Next> take_overview(ByteReader& /*in*/, Content& /*mended*/) const override {
    return fail(ErrorCode::conflict,
                "the source and the replica were not made from the same ground, so neither can "
                "mend the other");
  }
};

}  // namespace

const Part& foundation_part() {
  static const FoundationPart part;
  return part;
}

}  // namespace berm

// The blobs that are whole are picked out of the file. Each part of the content is then read from
// those on its own, down to single tiles, and those that fail are left
// out. Coarse levels are made again from what remains.

#include "store/salvage.hpp"

#include "base/parallel.hpp"
#include "base/try.hpp"
#include "generate/generated_base.hpp"
#include "generate/ingest.hpp"
#include "ground/planes.hpp"
#include "store/check.hpp"
#include "store/recovery.hpp"
#include "store/world_file.hpp"

namespace berm {
namespace {

constexpr std::size_t salvage_pool_bytes = std::size_t{32} << 20U;

class Salvager {
 public:
  explicit Salvager(std::shared_ptr<BlobFile> damaged)
      : damaged_(std::move(damaged)), file_(damaged_, salvage_pool_bytes) {}

  Result<Salvaged> run(const Recovered& found, const std::filesystem::path& copy,
                       const SaveSettings& settings) {
    const Result<Record> top = damaged_->record(found.root.value_or(Hash{}));
    const std::vector<Hash> links =
        top && top->links.size() == 3 ? top->links : std::vector<Hash>(3);
    const Result<ContentRecord> parts = find_content(links[0], found.branches);
    BERM_TRY(parts);
    content_ = parts->bare;
    content_.pool = file_.pool();
    const auto base = keep_base(parts->base);
    BERM_TRY(base);
    content_.base = *base;
    keep_sound("feature", parts->features, content_.features);
    keep_sound("body of water", parts->waters, content_.waters);
    for (const auto& [key, hash] : parts->record_maps) keep_record_map(key, hash);
    BERM_TRY(keep_channels(parts->channels));
    if (is_base_new_) BERM_TRY(drop_baseless_sculpting());

    Saved state{content_};
    keep_past(links, state);
    BERM_TRY(file_.save_as(state, copy, settings));
    return salvaged_;
  }

 private:
  using Changes = std::vector<TileMap::Change>;

  /// The content of that hash, or failing that the one that was written last.
  Result<ContentRecord> find_content(const Hash& hash, std::span<const Hash> others) {
    if (Result<ContentRecord> parts = ContentRecord::load(*damaged_, hash)) return parts;
    for (const Hash& other : others) {
      Result<ContentRecord> parts = ContentRecord::load(*damaged_, other);
      if (!parts) continue;
      salvaged_.lost.emplace_back("perhaps the latest saves: the file's root is gone");
      return parts;
    }
    return fail(ErrorCode::damaged, "the record of the world's grid and types is gone");
  }

  /// The tiles of a map that pass `is_sound`.
  template <class IsSound>
  Changes remains_of(const Hash& map, const std::string& what, IsSound is_sound) {
    Changes sound;
    TileMap::read_remains(*damaged_, map, [&](const Square& square, const PlaneRef* tile) {
      if (tile != nullptr && is_sound(tile->hash)) {
        sound.push_back({square.corner,
                         PlaneRef{tile->hash, tile->range, file_.pool()->hold_saved(tile->hash)}});
        return;
      }
      const auto [min, max] = gaps_.emplace_back(square.tiles());
      salvaged_.lost.push_back(
          square.depth == Square::whole().depth ? "all " + what
          : square.depth == 0
              ? fmt::format("{} in tile {},{}", what, min.x, min.y)
              : fmt::format("{} in tiles {},{} to {},{}", what, min.x, min.y, max.x, max.y));
    });
    return sound;
  }

  Changes sound_planes(const Hash& map, const std::string& what) {
    return remains_of(map, what, [&](const Hash& hash) { return bool(damaged_->plane(hash)); });
  }

  Result<std::shared_ptr<const Base>> keep_base(const Hash& hash) {
    const Result<Record> record = damaged_->record(hash);
    BERM_TRY(record);
    const auto method = ByteReader(record->payload).get<Base::Method>();
    if (method == Base::Method::detailed && record->links.size() == 1) {
      const auto below = keep_base(record->links.front());
      BERM_TRY(below);
      return load_generated_base(*record, content_.grid, *below);
    }
    if (method != Base::Method::sampled) return Base::load(damaged_, hash, content_.grid);

    const auto layout = SampledBase::Layout::of(*record);
    BERM_TRY(layout);
    const std::size_t lost_before = salvaged_.lost.size();
    const TileMap samples = TileMap().with(sound_planes(record->links.front(), "imported ground"));
    const std::size_t lost = salvaged_.lost.size();
    for (const Hash& level : std::span(record->links).subspan(1)) sound_planes(level, "");
    if (salvaged_.lost.size() == lost_before) return Base::load(damaged_, hash, content_.grid);
    salvaged_.lost.resize(lost);
    is_base_new_ = true;
    const auto read = [&](const Window& window, std::span<std::int32_t> out) {
      return read_planes(*damaged_, samples, 0, window, no_data, out);
    };
    return ingest(damaged_, *layout, read, {}, {});
  }

  template <class Part>
  void keep_sound(std::string_view what, std::span<const Hash> hashes,
                  std::vector<std::shared_ptr<const Part>>& parts) {
    for (std::size_t index = 0; index < hashes.size(); ++index) {
      if (const auto part = Part::load(*damaged_, hashes[index])) {
        parts.push_back(*part);
      } else {
        salvaged_.lost.push_back(fmt::format("{} {} of {}", what, index + 1, hashes.size()));
      }
    }
  }

  void keep_record_map(const RecordMapKey& key, const Hash& map) {
    constexpr std::array names{"instances", "blocks", "an atlas's pixels"};
    content_.change_record_map(
        key, remains_of(map, names[static_cast<std::size_t>(key.kind)],
                        [&](const Hash& hash) { return bool(damaged_->record(hash)); }));
  }

  Result<void> keep_channels(const std::map<ChannelKey, Hash>& channels) {
    using Kind = ChannelKey::Kind;
    constexpr std::array names{"sculpting", "classes and holes", "paint", "paint", "cover"};
    const auto is_paint = [](Kind kind) {
      return kind == Kind::paint_layers || kind == Kind::paint_weights;
    };
    std::vector<TileBox> unpainted;
    for (const auto& [key, hash] : channels) {
      const Result<Record> record = damaged_->record(hash);
      gaps_.clear();
      const Hash map = record && !record->links.empty() ? record->links.front() : Hash{};
      BERM_TRY(content_.change_channel(
          key, sound_planes(map, names[static_cast<std::size_t>(key.kind)]), {}));
      if (is_paint(key.kind)) std::ranges::copy(gaps_, std::back_inserter(unpainted));
    }
    // Layers and weights mean nothing without each other.
    for (const Kind kind : {Kind::paint_layers, Kind::paint_weights}) {
      for (const TileBox& gap : unpainted) {
        Changes removals;
        content_.channel({kind})->tiles().for_each(
            gap, [&](TileKey key, const PlaneRef& /*plane*/) { removals.push_back({key}); });
        BERM_TRY(content_.change_channel({kind}, std::move(removals), {}));
      }
    }
    return {};
  }

  /// An offset from ground that was lost would be read as one from the floor of a void.
  Result<void> drop_baseless_sculpting() {
    const ChannelKey sculpt{ChannelKey::Kind::sculpt};
    std::vector<TileKey> tiles;
    content_.channel(sculpt)->tiles().for_each(
        Square::whole().tiles(),
        [&](TileKey key, const PlaneRef& /*plane*/) { tiles.push_back(key); });
    Changes removals;
    const auto base = std::make_unique<Plane>();
    const auto offsets = std::make_unique<Plane>();
    for (const TileKey key : tiles) {
      BERM_TRY(content_.base->read(own_window_of(key), *base));
      BERM_TRY(content_.channel(sculpt)->read(own_window_of(key), *offsets));
      const auto has_footing = [](std::int32_t height, std::int32_t offset) {
        return height != no_data || offset == 0 || offset >= max_height_mm;
      };
      if (std::ranges::equal(*base, *offsets, has_footing)) continue;
      removals.push_back({key});
      salvaged_.lost.push_back(fmt::format("sculpting in tile {},{}", key.x, key.y));
    }
    return content_.change_channel(sculpt, std::move(removals), {});
  }

  /// Steps can be undone only from the very state that they led to.
  void keep_past(std::span<const Hash> root_links, Saved& state) {
    const Result<JournalEntries> journal = load_journal(*damaged_, root_links[2]);
    const Result<Past> past = load_past(*damaged_, root_links[1]);
    const auto is_sound = [&](const auto& item) {
      return bool(damaged_->record(item.difference->hash));
    };
    if (!is_base_new_ && hash_of(content_) == root_links[0] && journal && past &&
        std::ranges::all_of(past->steps, is_sound) &&
        std::ranges::all_of(past->publishes, is_sound)) {
      state = {content_, *past, *journal};
      return;
    }
    salvaged_.lost.emplace_back("the history and the journal");
    // Whoever has read the old journal must be told that they have missed something.
    state.past.publishes_after = state.journal.forgotten = state.journal.newest =
        journal ? journal->newest + 1 : 0;
  }

  std::shared_ptr<BlobFile> damaged_;
  WorldFile file_;
  Content content_;
  bool is_base_new_ = false;
  /// Where tiles were lost.
  std::vector<TileBox> gaps_;
  Salvaged salvaged_;
};

}  // namespace

Result<Salvaged> salvage_file(const std::filesystem::path& damaged,
                              const std::filesystem::path& copy, const SaveSettings& settings) {
  if (std::error_code ignored; std::filesystem::equivalent(damaged, copy, ignored))
    return fail("{}: is the damaged file itself; give the copy another name", copy.string());
  const Result<CheckReport> checked = check_file(damaged, part_of(settings.progress, 0, 0.25));
  if (!checked && checked.error().code != ErrorCode::damaged) return checked.error();
  const SaveSettings saving{settings.replace, part_of(settings.progress, 0.5, 1)};
  // A sound file may be in use, so it is read through SQLite, as any world is.
  if (checked && checked->damage.empty()) {
    const Result<WorldFile::Opened> sound = WorldFile::open(damaged, salvage_pool_bytes);
    BERM_TRY(sound);
    BERM_TRY(sound->file.save_as(sound->state, copy, saving));
    return Salvaged{};
  }
  const Result<Recovered> found = recover_blobs(damaged, part_of(settings.progress, 0.25, 0.5));
  BERM_TRY(found);
  found->blobs->set_name(damaged.string());
  const Result<Salvaged> salvaged = Salvager(found->blobs).run(*found, copy, saving);
  return salvaged ? salvaged : within("nothing was salvaged", salvaged.error());
}

}  // namespace berm

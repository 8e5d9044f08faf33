#include "store/shelf_difference.hpp"

#include "base/parallel.hpp"
#include "base/try.hpp"

namespace berm {
namespace {

/// A tile's difference, which is compressed if that makes it shorter.
struct Toggle {
  TileKey key;
  bool compressed = false;
  std::span<const std::byte> bytes;
};

Result<void> write_toggle(const Shelf& before, const Shelf& after, TileKey key, Zstd& zstd,
                          ByteWriter& out) {
  const Result<Parcel> was = before.parcel(key);
  BERM_TRY(was);
  const Result<Parcel> now = after.parcel(key);
  BERM_TRY(now);
  const Result<Bytes> plain = before.toggle((*was)->payload, (*now)->payload);
  BERM_TRY(plain);
  const Bytes frame = zstd.compress(*plain);
  const bool compressed = frame.size() < plain->size();
  out.put_signed(key.x);
  out.put_signed(key.y);
  out.put_count(compressed ? 1 : 0);
  out.put_bytes(compressed ? frame : *plain);
  return {};
}

Result<std::optional<TileMap::Change>> follow_toggle(const Shelf& shelf, const Toggle& toggle,
                                                     Zstd& zstd) {
  const std::optional<Bytes> plain = toggle.compressed
                                         ? zstd.decompress(toggle.bytes, max_parcel_bytes)
                                         : Bytes(toggle.bytes.begin(), toggle.bytes.end());
  if (!plain) return fail(ErrorCode::damaged, "it is damaged");
  const Result<Parcel> old = shelf.parcel(toggle.key);
  BERM_TRY(old);
  Result<Bytes> toggled = shelf.toggle((*old)->payload, *plain);
  BERM_TRY(toggled);
  return shelf.change(toggle.key, std::move(*toggled));
}

}  // namespace

Result<void> write_shelves(const Content& before, const Content& after, const Executor& executor,
                           Zstd& zstd, ByteWriter& out) {
  const std::vector<ShelfDifference> shelves = compare_shelves(before, after);
  out.put_count(shelves.size());
  for (const ShelfDifference& shelf : shelves) {
    const Shelf was = before.shelf(shelf.key);
    const Shelf now = after.shelf(shelf.key);
    std::vector<ByteWriter> toggles(shelf.tiles.size());
    BERM_TRY(parallel_for(executor, toggles.size(), [&](std::size_t index) {
      return write_toggle(was, now, shelf.tiles[index], zstd, toggles[index]);
    }));
    shelf.key.write(out);
    out.put_count(toggles.size());
    for (ByteWriter& toggle : toggles) out.put_raw(toggle.take());
  }
  return {};
}

Result<void> follow_shelves(ByteReader& in, const Executor& executor, Zstd& zstd,
                            Content& content) {
  const auto number = [&] { return static_cast<std::int32_t>(in.get_signed()); };
  for (std::size_t left = in.get_size(); left > 0; --left) {
    const ShelfKey key = ShelfKey::read(in);
    std::vector<Toggle> toggles;
    for (std::size_t count = in.get_size(); count > 0 && !in.failed(); --count) {
      toggles.push_back({{number(), number()}, in.get_count() != 0, in.get_bytes()});
      if (!Square{toggles.back().key}.is_valid()) in.reject();
    }
    if (in.failed()) break;
    const Shelf shelf = content.shelf(key);
    auto changes = changes_of(executor, toggles.size(), [&](std::size_t index) {
      return follow_toggle(shelf, toggles[index], zstd);
    });
    BERM_TRY(changes);
    content.change_shelf(key, std::move(*changes));
  }
  return {};
}

}  // namespace berm

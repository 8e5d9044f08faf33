#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "ground/tile_map.hpp"
#include "store/blob_file.hpp"

namespace berm {

/// The whole blobs of a damaged file, and the list of what a salvage has found to be lost.
class Remains {
 public:
  Remains(std::shared_ptr<BlobFile> blobs, std::shared_ptr<PlanePool> pool)
      : blobs_(std::move(blobs)), pool_(std::move(pool)) {}

  const std::shared_ptr<BlobFile>& blobs() const { return blobs_; }

  struct Tiles {
    std::vector<TileMap::Change> sound;
    /// Where tiles are lost.
    std::vector<TileBox> gaps;
  };
  /// Of a map of planes, and of one of tile records.
  Tiles planes_of(const Hash& map) const;
  Tiles tile_records_of(const Hash& map) const;

  void lose(std::string what) { lost_.push_back(std::move(what)); }
  void lose(const std::string& what, std::span<const TileBox> gaps);
  const std::vector<std::string>& lost() const { return lost_; }

  /// Whether the imported ground had to be stored anew.
  bool is_base_new = false;

 private:
  Tiles tiles_of(const Hash& map, const std::function<bool(const Hash&)>& is_sound) const;

  std::shared_ptr<BlobFile> blobs_;
  std::shared_ptr<PlanePool> pool_;
  std::vector<std::string> lost_;
};

}  // namespace berm

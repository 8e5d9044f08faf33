#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

#include <berm/export.hpp>

/// Part of berm::formats.

namespace berm {

/// An export of any size, as OGC 3D Tiles 1.1: a quadtree of glb files, from coarse to fine. It
/// takes little memory, and goes on from wherever it was stopped. Its bytes are the same however
/// the work is shared out.
class Tileset {
 public:
  /// `file` ends in .json, and the rest goes in a folder beside it, named like it with ".tiles".
  /// That must be new, or be from the same export. Of the settings, it uses the area and those for
  /// what a mesh holds.
  static Result<Tileset> plan(const Snapshot& ground, const std::filesystem::path& file,
                              const ExportSettings& settings = {});

  /// Squares of 2,048 cells.
  std::int64_t parts() const;
  /// Unless it is there. Threads, processes and machines may each write some, in any order.
  Result<void> write_part(std::int64_t part, const Progress& progress = {}) const;
  /// Writes the parts that are missing, the coarse levels, and last of all the file. No other
  /// writer may be at work.
  Result<Exported> finish(const Progress& progress = {}) const;

 private:
  class Writer;
  explicit Tileset(std::shared_ptr<const Writer> writer);

  std::shared_ptr<const Writer> writer_;
};

}  // namespace berm

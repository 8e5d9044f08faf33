// Every third level of the quadtree starts a subtree with a folder and a tileset of its own. That
// file is written after all that it names, so it marks the subtree as done.

#include <fstream>

#include <nlohmann/json.hpp>

#include <berm/tileset.hpp>

#include "base/coordinates.hpp"
#include "base/parallel.hpp"
#include "base/spelling.hpp"
#include "base/try.hpp"
#include "base/vectors.hpp"
#include "formats/export/globe.hpp"
#include "formats/export/tileset_node.hpp"
#include "world/view.hpp"

namespace berm {
namespace {

constexpr int subtree_levels = 3;
/// Each node holds its own copy of the textures that it needs, so they are small.
constexpr int tileset_texture_side = 256;
constexpr std::int64_t most_parts = std::int64_t{1} << 22U;

/// Null if it is missing or is not JSON.
nlohmann::json json_in(const std::filesystem::path& file) {
  const nlohmann::json json = nlohmann::json::parse(std::ifstream(file), nullptr, false);
  return json.is_discarded() ? nlohmann::json() : json;
}

Result<void> write_json(const nlohmann::json& json, const std::filesystem::path& file) {
  Result<StagedFile> staged = StagedFile::create(file);
  BERM_TRY(staged);
  BERM_TRY(
      staged->write(json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n'));
  return staged->commit();
}

Result<void> make_folder(const std::filesystem::path& folder) {
  std::error_code failed;
  std::filesystem::create_directories(folder, failed);
  if (failed) return cannot_write(folder, failed);
  return {};
}

std::string as_uri(const std::string& name) {
  std::string uri;
  for (const unsigned char byte : name) {
    uri += std::isalnum(byte) != 0 ||
                   std::string_view("-._").find(static_cast<char>(byte)) != std::string_view::npos
               ? std::string(1, static_cast<char>(byte))
               : fmt::format("%{:02X}", byte);
  }
  return uri;
}

/// `root` is null if there is nothing in it.
nlohmann::json tileset_of(nlohmann::json root) {
  if (root.is_null()) return nlohmann::json::object();
  root["refine"] = "REPLACE";
  // Of showing none of it.
  const NodeBounds bounds = NodeBounds::of(root);
  return {{"asset", {{"version", "1.1"}}},
          {"geometricError", std::ceil(length(bounds.max - bounds.min))},
          {"root", std::move(root)}};
}

}  // namespace

class Tileset::Writer {
 public:
  Writer(Snapshot ground, std::filesystem::path file, ExportSettings settings, const Area& area)
      : ground_(std::move(ground)),
        file_(std::move(file)),
        folder_(std::filesystem::path(file_).replace_extension(".tiles")),
        settings_(std::move(settings)),
        area_(area),
        art_(ground_, tileset_texture_side),
        globe_(Globe::about(ground_.crs(), centre(area))) {
    settings_.progress = {};
    // An area about the origin is in four nodes at any level.
    while (top_ < limits::level - subtree_levels &&
           std::max(extent(area_).x, extent(area_).y) >
               node_cells * spacing_at(ground_.grid(), top_))
      top_ += subtree_levels;
  }

  TileBox nodes_at(int level) const {
    const PostBox posts = posts_around(ground_.grid(), area_);
    const auto node = [&](std::int64_t post) {
      return static_cast<std::int32_t>(post >> (level + std::countr_zero(unsigned{node_cells})));
    };
    return {{node(posts.min.x), node(posts.min.y), level},
            {node(posts.max.x - 1), node(posts.max.y - 1), level}};
  }

  Result<void> claim_folder() const {
    const auto& [min, max] = area_;
    const ExportSettings& s = settings_;
    nlohmann::json source{{"hash", ground_.hash().hex()},
                          {"surface", View::of(ground_).surface()},
                          {"area", {min.x, min.y, max.x, max.y}},
                          {"holds",
                           {s.with_ground, s.with_structures, s.with_instances, s.with_blocks,
                            s.with_water, s.instancing}},
                          {"mesher", s.mesher},
                          {"phase", s.phase}};
    if (globe_) source["on_globe"] = true;
    const nlohmann::json found = json_in(folder_ / "source.json");
    if (found == source) return {};
    std::error_code ignored;
    if (settings_.replace && found.contains("hash") && found.contains("holds"))
      std::filesystem::remove_all(folder_, ignored);
    if (std::filesystem::exists(folder_, ignored) && !std::filesystem::is_empty(folder_, ignored)) {
      return fail(
          ErrorCode::already_exists,
          "{}: holds another export, or one of the world as it was; remove it, or choose another "
          "name",
          folder_.string());
    }
    BERM_TRY(make_folder(folder_));
    return write_json(source, folder_ / "source.json");
  }

  /// Gives a node that refers to it, from a sibling's folder or from `from`; null if it is empty.
  Result<nlohmann::json> subtree(TileKey key, const Progress& progress,
                                 const std::string& from = "..") const {
    const std::filesystem::path file = folder_ / name_of_node(key) / "tileset.json";
    nlohmann::json tileset = json_in(file);
    if (!tileset.is_object()) {
      BERM_TRY(make_folder(file.parent_path()));
      const Result<nlohmann::json> root = node(key, file.parent_path(), progress);
      BERM_TRY(root);
      tileset = tileset_of(*root);
      BERM_TRY(write_json(tileset, file));
    }
    if (tileset.empty()) return nlohmann::json();
    try {
      nlohmann::json link = NodeBounds::of(tileset.at("root")).to_json();
      link["content"]["uri"] = fmt::format("{}/{}/tileset.json", from, name_of_node(key));
      return link;
    } catch (const nlohmann::json::exception&) {
      return fail(ErrorCode::damaged, "{}: is not as it was written; remove it, and export again",
                  file.string());
    }
  }

  Result<Exported> finish(const Progress& progress) const {
    const TileBox parts = nodes_at(subtree_levels);
    const auto share = [&](std::int64_t done) {
      return 0.97 * static_cast<double>(done) / static_cast<double>(parts.count());
    };
    for (std::int64_t part = 0; part < parts.count(); ++part) {
      BERM_TRY(subtree(parts[part], part_of(progress, share(part), share(part + 1))));
    }
    nlohmann::json children;
    NodeBounds bounds;
    for (std::int64_t index = 0; index < nodes_at(top_).count(); ++index) {
      const Result<nlohmann::json> child =
          subtree(nodes_at(top_)[index], part_of(progress, 0.97, 0.97),
                  as_uri(folder_.filename().string()));
      BERM_TRY(child);
      if (child->is_null()) continue;
      bounds.include(NodeBounds::of(*child));
      children.push_back(*child);
    }
    if (std::error_code ignored; bounds.empty()) {
      std::filesystem::remove_all(folder_, ignored);
      return fail("{}: there is nothing to export in the area", file_.string());
    }
    bounds.error = std::max(bounds.error, length(extent(area_)));
    nlohmann::json root = bounds.to_json();
    root["children"] = children;
    if (globe_) root["transform"] = globe_->matrix();
    nlohmann::json tileset = tileset_of(root);
    tileset["extras"] = {
        {"crs", ground_.crs().empty() ? nlohmann::json() : nlohmann::json(ground_.crs())},
        {"hash", ground_.hash().hex()}};
    sweep();
    BERM_TRY(report(progress, 1));
    BERM_TRY(write_json(tileset, file_));
    return Exported{{file_, folder_}, area_};
  }

 private:
  static std::string name_of_node(TileKey key) {
    return fmt::format("{}_{}_{}", key.level, key.x, key.y);
  }

  Result<nlohmann::json> node(TileKey key, const std::filesystem::path& folder,
                              const Progress& progress) const {
    BERM_TRY(report(progress, 0));
    const Area area = area_of_node(key);
    if (!(area.min.x < area.max.x && area.min.y < area.max.y)) return nlohmann::json();
    nlohmann::json children;
    NodeBounds below;
    for (int quarter = 0; quarter < 4 && key.level > 0; ++quarter) {
      const TileKey own{2 * key.x + quarter % 2, 2 * key.y + quarter / 2, key.level - 1};
      const Area part = area_of_node(own);
      if (!(part.min.x < part.max.x && part.min.y < part.max.y)) continue;
      const Progress share = part_of(progress, quarter / 4.0, (quarter + 1) / 4.0);
      const Result<nlohmann::json> child = own.level > 0 && own.level % subtree_levels == 0
                                               ? subtree(own, share)
                                               : node(own, folder, share);
      BERM_TRY(child);
      if (child->is_null()) continue;
      below.include(NodeBounds::of(*child));
      children.push_back(*child);
    }
    if (key.level > 0 && children.is_null()) return nlohmann::json();

    const std::string name = name_of_node(key) + ".glb";
    Result<StagedFile> staged = StagedFile::create(folder / name);
    BERM_TRY(staged);
    // All but the ground and the water is in the finest level alone.
    ExportSettings settings = key.level == 0 ? settings_
                                             : ExportSettings{.with_ground = settings_.with_ground,
                                                              .with_structures = false,
                                                              .with_instances = false,
                                                              .with_blocks = false,
                                                              .with_water = settings_.with_water};
    settings.area = area;
    settings.with_ground = settings.with_ground && ground_.has_ground();
    ExportJob job{.ground = ground_,
                  .area = area,
                  .settings = settings,
                  .name = (folder / name).string(),
                  .path = staged->path(),
                  .art = art_,
                  .level = key.level,
                  .whole = area_};
    if (globe_) {
      const auto curvature = globe_->curvature_over(area);
      if (!curvature) return within(file_.string(), curvature.error());
      job.curvature = *curvature;
    }
    const Result<bool> has_content = try_glb(job);
    BERM_TRY(has_content);
    Result<NodeBounds> bounds = measure_node(job);
    BERM_TRY(bounds);
    if (*has_content) BERM_TRY(staged->commit());
    if (!*has_content && children.is_null()) return nlohmann::json();
    // Ground that is exact at a coarse level still lacks its paint, and what stands on it.
    const double error = key.level > 0 ? std::max(bounds->error + below.error,
                                                  spacing_at(ground_.grid(), key.level + 1))
                                       : 0;
    bounds->include(below);
    bounds->error = error;
    nlohmann::json own = bounds->to_json();
    if (*has_content) own["content"]["uri"] = name;
    if (!children.is_null()) own["children"] = std::move(children);
    return own;
  }

  Area area_of_node(TileKey key) const {
    const std::int64_t side = std::int64_t{node_cells} << key.level;
    return shared(area_,
                  area_of(ground_.grid(), PostBox{{key.x * side, key.y * side},
                                                  {(key.x + 1) * side, (key.y + 1) * side}}));
  }

  /// Removes what writers that were killed have left half-written.
  void sweep() const {
    std::error_code failed;
    std::error_code ignored;
    for (std::filesystem::recursive_directory_iterator entry(folder_, failed);
         !failed && entry != end(entry); entry.increment(failed)) {
      if (entry->path().extension() == ".part") std::filesystem::remove(entry->path(), ignored);
    }
  }

  Snapshot ground_;
  std::filesystem::path file_;
  std::filesystem::path folder_;
  ExportSettings settings_;
  Area area_;
  ExportArt art_;
  std::optional<Globe> globe_;
  int top_ = subtree_levels;
};

Tileset::Tileset(std::shared_ptr<const Writer> writer) : writer_(std::move(writer)) {}

Result<Tileset> Tileset::plan(const Snapshot& ground, const std::filesystem::path& file,
                              const ExportSettings& settings) {
  if (lowercase(file.extension().string()) != ".json")
    return fail("{}: a tileset's name must end in .json", file.string());
  if (settings.viewer || settings.origin || settings.channel != ExportSettings::Channel::heights) {
    return fail(
        "{}: a tileset has meshes at every level of detail, each in its place; leave out the eye, "
        "the origin and the channel",
        file.string());
  }
  if (const std::string_view flag = settings.error ? "--error" : raster_flag_in(settings);
      !flag.empty())
    return fail("{}: {} is not for a tileset; leave it out", file.string(), flag);
  BERM_TRY(require_replaceable(file, settings.replace));
  const Result<Area> area = area_to_export(ground, settings);
  BERM_TRY(area);
  Tileset tileset(std::make_shared<Writer>(ground, file, for_surface(ground, settings), *area));
  if (tileset.parts() > most_parts) {
    return fail(ErrorCode::limit,
                "{}: would have {} parts, and the limit is {}; choose a smaller --area",
                file.string(), tileset.parts(), most_parts);
  }
  BERM_TRY(tileset.writer_->claim_folder());
  return tileset;
}

std::int64_t Tileset::parts() const { return writer_->nodes_at(subtree_levels).count(); }

Result<void> Tileset::write_part(std::int64_t part, const Progress& progress) const {
  if (part < 0 || part >= parts())
    return fail(ErrorCode::not_found, "there is no part {}; they are 0 to {}", part, parts() - 1);
  BERM_TRY(writer_->subtree(writer_->nodes_at(subtree_levels)[part], progress));
  return {};
}

Result<Exported> Tileset::finish(const Progress& progress) const {
  return writer_->finish(progress);
}

}  // namespace berm

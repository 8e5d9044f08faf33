#include <fstream>
#include <set>

#include <fmt/compile.h>

#include "base/try.hpp"
#include "base/units.hpp"
#include "base/vectors.hpp"
#include "formats/export/block_parts.hpp"
#include "formats/export/piece_cutter.hpp"

namespace berm {
namespace {

/// Coordinates are written in tenths of a millimetre, which is also how vertices are matched.
constexpr std::int64_t units_per_metre = 10'000;

class ObjWriter {
 public:
  explicit ObjWriter(Vec3 origin) : origin_(origin) {}

  /// The text of one piece.
  std::string_view add(const Piece& piece, std::span<const std::string> layers) {
    text_.clear();
    std::vector<std::int64_t> numbers;
    numbers.reserve(piece.vertices.size());
    for (const Piece::Vertex& vertex : piece.vertices)
      numbers.push_back(number_of(vertex, piece.origin));
    for (const auto& [makeup, indices] : piece.triangles) {
      fmt::format_to(std::back_inserter(text_), "g {}\n", makeup.name(layers));
      for (std::size_t first = 0; first < indices.size(); first += 3) {
        fmt::format_to(fmt::appender(text_), FMT_COMPILE("f {0}//{0} {1}//{1} {2}//{2}\n"),
                       numbers[indices[first]], numbers[indices[first + 1]],
                       numbers[indices[first + 2]]);
      }
    }
    return {text_.data(), text_.size()};
  }

  /// The text of one part of a chunk.
  std::string_view add(const BlockPart& part, Vec3 origin, std::string_view material) {
    text_.clear();
    for (std::size_t i = 0; i < part.positions.size(); ++i) {
      add_line("v", y_up(origin - origin_ + part.positions[i]));
      add_line("vn", y_up(part.normals[i]));
      fmt::format_to(fmt::appender(text_), FMT_COMPILE("vt {} {}\n"), part.uvs[i][0],
                     1 - part.uvs[i][1]);
    }
    fmt::format_to(fmt::appender(text_), "g {0}\nusemtl {0}\n", material);
    for (std::size_t i = 0; i < part.indices.size(); ++i) {
      fmt::format_to(fmt::appender(text_), FMT_COMPILE("{0} {1}/{2}/{1}{3}"), i % 3 == 0 ? "f" : "",
                     vertices_ + 1 + part.indices[i], uvs_ + 1 + part.indices[i],
                     i % 3 == 2 ? "\n" : "");
    }
    vertices_ += std::ssize(part.positions);
    uvs_ += std::ssize(part.positions);
    return {text_.data(), text_.size()};
  }

 private:
  static std::int64_t in_units(double metres) { return round_to_int(metres * units_per_metre); }

  /// Writes a vertex, unless a neighbouring tile has: the file is one connected mesh.
  std::int64_t number_of(const Piece::Vertex& vertex, Vec3 origin) {
    if (vertex.on_border) {
      const Vec3 position = origin + vertex.position;
      const auto [known, is_new] =
          border_.try_emplace({in_units(position.x), in_units(position.y)}, vertices_ + 1);
      if (!is_new) return known->second;
    }
    add_line("v", y_up(origin - origin_ + vertex.position));
    add_line("vn", y_up(vertex.normal));
    return ++vertices_;
  }

  void add_line(std::string_view kind, Vec3 vector) {
    text_.append(kind);
    for (const double value : {vector.x, vector.y, vector.z}) {
      const std::int64_t units = in_units(value);
      fmt::format_to(fmt::appender(text_), FMT_COMPILE(" {}{}.{:04}"), units < 0 ? "-" : "",
                     std::abs(units) / units_per_metre, std::abs(units) % units_per_metre);
    }
    text_.push_back('\n');
  }

  Vec3 origin_;
  fmt::memory_buffer text_;
  std::int64_t vertices_ = 0;
  std::int64_t uvs_ = 0;
  std::map<std::array<std::int64_t, 2>, std::int64_t> border_;
};

/// About the model's own origin. A piece numbers its vertices in 16 bits, so it may take several.
std::vector<Piece> pieces_of(const std::string& name, const TexturedModel& model) {
  std::vector<Piece> pieces;
  for (const TexturedModel::Part& part : model.details.front()) {
    std::vector<Piece::Vertex> vertices;
    for (std::size_t i = 0; i < part.positions.size(); ++i) {
      const auto [x, y, z] = part.positions[i];
      const auto [east, north, up] = part.normals[i];
      vertices.push_back({{x, y, z}, {east, north, up}});
    }
    PieceCutter cutter({name}, std::move(vertices), grown(Area{}, limits::coordinate));
    for (auto first = part.indices.begin(); first != part.indices.end(); first += 3) {
      cutter.add(
          {static_cast<int>(first[0]), static_cast<int>(first[1]), static_cast<int>(first[2])},
          {.thing = name});
      if (cutter.is_full()) pieces.push_back(cutter.take());
    }
    pieces.push_back(cutter.take());
  }
  return pieces;
}

Piece posed(Piece model, const Instance& instance) {
  const auto turned = [&](Vec3 vector) {
    return instance.forward * vector.x + cross(instance.up, instance.forward) * vector.y +
           instance.up * vector.z;
  };
  const auto [x, y, z] = instance.scale;
  model.origin = instance.position;
  for (auto& [position, normal, on_border, paint, uv] : model.vertices) {
    position = turned({position.x * x, position.y * y, position.z * z});
    normal = normalized(turned({normal.x / x, normal.y / y, normal.z / z}));
  }
  return model;
}

Result<void> add_material(const BlockMaterial& material, ExportJob& job) {
  const std::string picture =
      fmt::format(".{}-{}.png", material.texture.atlas, material.texture.tile);
  if (!job.companions.contains(picture)) {
    Result<std::string> png = png_of(job, material.texture);
    BERM_TRY(png);
    job.companions[picture] = std::move(*png);
  }
  const BlockType& type = job.ground.block_set().types[material.type];
  const auto [red, green, blue, alpha] = linear_colour(type);
  const auto out =
      std::back_inserter(job.companions.try_emplace(".mtl", signature::mtl).first->second);
  fmt::format_to(out, "newmtl {}\nKd {} {} {}\nKs 0 0 0\nmap_Kd {}{}\n",
                 material.name(job.ground.block_set()), red, green, blue, job.stem, picture);
  if (type.opacity != Opacity::opaque)
    fmt::format_to(out, "d {}\nmap_d {}{}\n", alpha, job.stem, picture);
  return {};
}

Result<void> write_blocks(ExportJob& job, ObjWriter& writer, std::ostream& out) {
  std::set<BlockMaterial> materials;
  return for_each_chunk(job, [&](const ChunkParts& chunk) -> Result<void> {
    if (materials.empty()) out << "mtllib " << job.stem << ".mtl\no blocks\n";
    for (const auto& [key, part] : chunk.parts) {
      if (materials.insert(key.second).second) BERM_TRY(add_material(key.second, job));
      out << writer.add(part, chunk.origin, key.second.name(job.ground.block_set()));
    }
    return out ? Result<void>() : cannot_write(job.name);
  });
}

}  // namespace

Result<void> write_obj(ExportJob& job) {
  std::ofstream out(job.path, std::ios::binary);
  out << signature::obj;
  if (job.origin != Vec3{}) {
    out << fmt::format("# origin: {},{},{} (east, north and up in the world)\n", job.origin.x,
                       job.origin.y, job.origin.z);
  }
  out << "o ground\n";
  ObjWriter writer(job.origin);
  const auto write = [&](const Piece& piece) -> Result<void> {
    if (!(out << writer.add(piece, job.ground.paint_layers()))) return cannot_write(job.name);
    return {};
  };
  const Result<bool> has_pieces = for_each_piece(job, false, write);
  BERM_TRY(has_pieces);
  const auto instances = job.settings.with_ground ? std::vector<Instance>() : instances_of(job);
  BERM_TRY(instances);

  std::map<std::size_t, std::vector<Piece>> models;
  for (const Instance& instance : *instances) {
    const Result<const ExportArt::Model*> model = job.art.model(instance.type);
    BERM_TRY(model);
    std::vector<Piece>& pieces = models[instance.type];
    if (pieces.empty())
      pieces = pieces_of(job.ground.instance_types()[instance.type].name, (*model)->shape);
    for (const Piece& piece : pieces) BERM_TRY(write(posed(piece, instance)));
  }
  BERM_TRY(write_blocks(job, writer, out));
  if (!*has_pieces && instances->empty() && job.companions.empty()) return nothing_to_export(job);
  out.close();
  if (!out) return cannot_write(job.name);
  return {};
}

}  // namespace berm

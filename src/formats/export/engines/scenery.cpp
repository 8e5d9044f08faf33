// What stands on an engine's ground: a table of instances with a .glb of each model, and one .glb
// of the structures, the water and the blocks.

#include "base/vectors.hpp"
#include "formats/export/engines/engine.hpp"
#include "formats/export/gltf_file.hpp"
#include "formats/export/pieces.hpp"

namespace berm {
namespace {

Vec3 along(const Engine::Axes& axes, Vec3 vector) {
  return {dot(axes[0], vector), dot(axes[1], vector), dot(axes[2], vector)};
}

std::string row_of(const Instance& instance, const std::string& type, const Engine::Facts& facts,
                   Vec3 zero) {
  const Vec3 left = cross(instance.up, instance.forward);
  const auto turned = [&](std::size_t axis) {
    const Vec3 own = facts.model_axes[axis];
    return along(facts.axes, instance.forward * own.x + left * own.y + instance.up * own.z);
  };
  const auto [qx, qy, qz, qw] = quaternion_of(turned(0), turned(1), turned(2));
  const Vec3 at = along(facts.axes, instance.position - zero) * facts.units_to_a_metre;
  const Vec3 scale = along(facts.model_axes, instance.scale);
  return fmt::format("{},{:.3f},{:.3f},{:.3f},{:.6f},{:.6f},{:.6f},{:.6f},{},{},{}\n",
                     csv_text(type), at.x, at.y, at.z, qx, qy, qz, qw, std::abs(scale.x),
                     std::abs(scale.y), std::abs(scale.z));
}

Result<void> add_model_file(const ExportJob& whole, std::size_t type,
                            const std::filesystem::path& file, OutputSet& output) {
  const Result<const ExportArt::Model*> model = whole.art.model(type);
  BERM_TRY(model);
  const Result<std::filesystem::path> path = output.stage(file);
  BERM_TRY(path);
  const ExportJob job{whole.ground, {}, whole.settings, file.string(), *path, whole.art};
  GltfFile gltf(job);
  const std::string& name = job.ground.instance_types()[type].name;
  gltf.add_node(name, {}, add_model(name, **model, gltf));
  return gltf.write(job);
}

Result<std::string> add_instance_files(const EngineJob& job, const Engine& engine,
                                       const ExportJob& whole) {
  const Result<std::vector<Instance>> instances = instances_of(whole);
  BERM_TRY(instances);
  if (instances->empty()) return std::string();
  std::string table(signature::instances);
  std::map<std::size_t, std::size_t> counts;
  for (const Instance& instance : *instances) {
    table += row_of(instance, job.ground.instance_types()[instance.type].name, engine.facts(),
                    engine.zero_of(job));
    ++counts[instance.type];
  }
  BERM_TRY(job.output.add(job.folder / "instances.csv", table));
  std::string text =
      "\ninstances.csv has a position, a quaternion and a scale for each instance, in the engine's "
      "own\n"
      "axes and units. The engine has no importer for it: loop over its rows, and place these "
      "models.\n";
  std::vector<std::string> names;
  for (const auto& [type, count] : counts) {
    const std::string& name = job.ground.instance_types()[type].name;
    const std::string file =
        fmt::format("model_{}.glb", names.emplace_back(file_name_for(name, names)));
    BERM_TRY(add_model_file(whole, type, job.folder / file, job.output));
    text += fmt::format("  {}  {} of type {}\n", file, count, name);
  }
  return text;
}

}  // namespace

Result<std::string> add_scenery(const EngineJob& job, const Engine& engine,
                                const ExportSettings& settings) {
  const ExportArt art(job.ground);
  const std::filesystem::path file = job.folder / "structures.glb";
  Result<StagedFile> trial = StagedFile::create(file);
  BERM_TRY(trial);
  ExportSettings own = settings;
  own.area = shared(job.area, job.ground.bounds().value_or(job.area));
  own.with_ground = false;
  own.progress = part_of(settings.progress, 0.9, 0.99);
  ExportJob whole{job.ground, own.area.value_or(job.area), own, file.string(), trial->path(), art};
  whole.origin = engine.zero_of(job);
  Result<std::string> text = add_instance_files(job, engine, whole);
  BERM_TRY(text);

  own.with_instances = false;
  const Result<bool> has_structures = try_glb(whole);
  BERM_TRY(has_structures);
  if (!*has_structures) return text;
  BERM_TRY(job.output.adopt(file, std::move(*trial)));
  const bool is_turned = engine.facts().axes != engine.facts().model_axes;
  return *text + fmt::format(
                     "\nstructures.glb has the track, roads, walls, bridges, water and blocks. Put "
                     "it at 0, 0, 0{}.\n",
                     is_turned ? ",\nand turn it 180 degrees about Y" : "");
}

}  // namespace berm

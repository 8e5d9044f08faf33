#include <cmath>

#include <berm/text.hpp>

#include "boundary.hpp"

namespace berm::c {
namespace {

template <class From, class To>
berm_status read_window(const berm_window* window, To* values, std::size_t capacity,
                        std::size_t* count, auto read) {
  return guarded([&] {
    const Window own = from_c(need(window, "the window"));
    const std::int64_t posts =
        own.width > 0 && own.height > 0 ? std::int64_t{own.width} * own.height : 0;
    require_room(fitted(posts), capacity, count);
    value_of(read(own, array_of<From>(values, *count, "the buffer")));
  });
}

berm_instance instance_in_c(const Instance& own) {
  return {0,
          static_cast<std::uint32_t>(own.type),
          own.id,
          to_c(own.position),
          to_c(own.forward),
          to_c(own.up),
          to_c(own.scale),
          own.hidden ? 1 + static_cast<int>(*own.hidden) : BERM_VISIBLE};
}

}  // namespace

berm_mesh to_c(const Mesh& mesh) {
  berm_mesh own = triangles_in_c(mesh, mesh.origin);
  own.normals = start_of<float>(mesh.normals);
  own.classes = start_of<std::uint8_t>(mesh.classes);
  own.paint = start_of<berm_paint_mix>(mesh.paint);
  own.context = start_of<std::uint8_t>(mesh.context);
  return own;
}

berm_mesh to_c(const Structure& structure) {
  berm_mesh own = triangles_in_c(structure, structure.origin);
  own.normals = start_of<float>(structure.normals);
  own.uvs = start_of<float>(structure.uvs);
  own.feature = structure.feature.c_str();
  own.material =
      name_of(structure.material).data();  // NOLINT(*-stringview-data-usage): it is a literal.
  return own;
}

berm_instance_batch to_c(const InstanceBatch& batch) {
  return {sizeof(berm_instance_batch),
          static_cast<std::uint32_t>(batch.type),
          to_c(batch.origin),
          batch.ids.size(),
          batch.ids.data(),
          start_of<float>(batch.transforms),
          batch.ranks.data()};
}

}  // namespace berm::c

using namespace berm;
using namespace berm::c;

berm_status berm_world_snapshot(const berm_world* world, int32_t surface,
                                berm_snapshot** snapshot) {
  return make_snapshot(snapshot, [&] {
    return world_of(world).snapshot().surface(one_of(surface, Surface::water, "the surface"));
  });
}

berm_status berm_snapshot_copy(const berm_snapshot* snapshot, berm_snapshot** copy) {
  return make_snapshot(copy, [&] { return ground_of(snapshot); });
}

void berm_snapshot_destroy(berm_snapshot* snapshot) { delete snapshot; }

berm_status berm_snapshot_heights(const berm_snapshot* snapshot, const berm_vec2* points,
                                  size_t count, double* heights) {
  return guarded([&] {
    ask(snapshot, [&](const Snapshot& ground) {
      ground.heights(array_of<const Vec2>(points, count, "the points"),
                     array_of<double>(heights, count, "the heights"));
    });
  });
}

berm_status berm_snapshot_samples(const berm_snapshot* snapshot, const berm_vec2* points,
                                  size_t count, berm_sample* samples) {
  return guarded([&] {
    std::vector<std::optional<Sample>> found(count);
    ask(snapshot, [&](const Snapshot& ground) {
      ground.samples(array_of<const Vec2>(points, count, "the points"), found);
    });
    const auto convert = [](const std::optional<Sample>& sample) {
      const Sample own = sample.value_or(Sample{NAN});
      return berm_sample{0,
                         sample.has_value(),
                         own.hole,
                         static_cast<std::uint8_t>(own.ground_class),
                         own.height,
                         own.slope,
                         to_c(own.normal),
                         std::bit_cast<berm_paint_mix>(own.paint)};
    };
    write_list(found, convert, samples, count, &count);
  });
}

berm_status berm_snapshot_raycasts(const berm_snapshot* snapshot, const berm_ray* rays,
                                   size_t count, berm_hit* hits) {
  return guarded([&] {
    std::vector<std::optional<Hit>> found(count);
    ask(snapshot, [&](const Snapshot& ground) {
      ground.raycasts(array_of<const Ray>(rays, count, "the rays"), found);
    });
    const auto convert = [](const std::optional<Hit>& hit) {
      return hit ? berm_hit{0, true, to_c(hit->position), to_c(hit->normal), hit->distance}
                 : berm_hit{};
    };
    write_list(found, convert, hits, count, &count);
  });
}

berm_status berm_snapshot_visible(const berm_snapshot* snapshot, berm_vec3 from, berm_vec3 to,
                                  bool* visible) {
  return guarded([&] {
    ask(snapshot, [&](const Snapshot& ground) {
      need(visible, "the place for the answer") = ground.visible(from_c(from), from_c(to));
    });
  });
}

berm_status berm_snapshot_read_heights(const berm_snapshot* snapshot, const berm_window* window,
                                       int32_t* heights_mm, size_t capacity, size_t* count) {
  return read_window<std::int32_t>(
      window, heights_mm, capacity, count,
      [&](const Window& at, auto out) { return ground_of(snapshot).read_heights(at, out); });
}

berm_status berm_snapshot_read_classes(const berm_snapshot* snapshot, const berm_window* window,
                                       berm_ground_class* classes, size_t capacity, size_t* count) {
  return read_window<GroundClass>(
      window, classes, capacity, count,
      [&](const Window& at, auto out) { return ground_of(snapshot).read_classes(at, out); });
}

berm_status berm_snapshot_read_paint(const berm_snapshot* snapshot, const berm_window* window,
                                     berm_paint_mix* paint, size_t capacity, size_t* count) {
  return read_window<PaintMix>(window, paint, capacity, count, [&](const Window& at, auto out) {
    return ground_of(snapshot).read_paint(at, out);
  });
}

berm_status berm_snapshot_read_materials(const berm_snapshot* snapshot, const berm_window* window,
                                         berm_material_mix* materials, size_t capacity,
                                         size_t* count) {
  return read_window<MaterialMix>(
      window, materials, capacity, count,
      [&](const Window& at, auto out) { return ground_of(snapshot).read_materials(at, out); });
}

berm_status berm_snapshot_read_holes(const berm_snapshot* snapshot, const berm_window* window,
                                     uint8_t* holes, size_t capacity, size_t* count) {
  return read_window<std::uint8_t>(window, holes, capacity, count, [&](const Window& at, auto out) {
    return ground_of(snapshot).read_holes(at, out);
  });
}

berm_status berm_snapshot_read_cover(const berm_snapshot* snapshot, const char* extension,
                                     const berm_window* window, int32_t* depths_mm, size_t capacity,
                                     size_t* count) {
  return read_window<std::int32_t>(
      window, depths_mm, capacity, count, [&](const Window& at, auto out) {
        return ground_of(snapshot).read_cover(text_of(extension, "the extension"), at, out);
      });
}

berm_status berm_snapshot_load(const berm_snapshot* snapshot, berm_area area, int32_t level) {
  return guarded([&] { value_of(ground_of(snapshot).load(from_c(area), level)); });
}

berm_status berm_snapshot_estimate(const berm_snapshot* snapshot, berm_vec2 point,
                                   berm_estimate* estimate) {
  return guarded([&] {
    Estimate own;
    ask(snapshot, [&](const Snapshot& ground) { own = ground.estimate(from_c(point)); });
    write(estimate, "the estimate", {0, own.level, own.height.value_or(NAN)});
  });
}

berm_status berm_snapshot_context(const berm_snapshot* snapshot, berm_vec2 point,
                                  berm_context* context) {
  return guarded([&] {
    const Context own = ground_of(snapshot).context(from_c(point));
    const NearestZones nearest = ground_of(snapshot).nearest_zones(from_c(point));
    const auto index = [](std::optional<std::size_t> zone) {
      return zone ? static_cast<int>(*zone) : -1;
    };
    write(context, "the context",
          {0, index(nearest.cluster), index(nearest.room), index(nearest.path), own.cluster,
           own.room, own.path, own.biome});
  });
}

berm_status berm_snapshot_feature_json(const berm_snapshot* snapshot, const char* feature,
                                       char* json, size_t capacity, size_t* count) {
  return guarded([&] {
    const std::string text = value_of(
        format_edit(value_of(ground_of(snapshot).feature(text_of(feature, "the feature")))));
    require_room(text.size() + 1, capacity, count);
    std::memcpy(&need(json, "the buffer"), text.c_str(), text.size() + 1);
  });
}

berm_status berm_snapshot_quantities(const berm_snapshot* snapshot, const char* feature,
                                     berm_quantities* quantities) {
  return guarded([&] {
    const Quantities own = value_of(
        ground_of(snapshot).quantities(text_of(feature, "the feature"), current_progress()));
    write(quantities, "the quantities", {0, own.cut_m3, own.fill_m3, own.hole_cells});
  });
}

berm_status berm_snapshot_mesh(const berm_snapshot* snapshot, berm_tile_key tile,
                               berm_take_mesh take, void* user) {
  return guarded([&] {
    const Mesh mesh = value_of(ground_of(snapshot).mesh({std::bit_cast<TileKey>(tile)}));
    const berm_mesh own = to_c(mesh);
    need(take, "the callback")(user, &own);
  });
}

berm_status berm_snapshot_structures(const berm_snapshot* snapshot, berm_area area,
                                     berm_take_mesh take, void* user) {
  return guarded([&] {
    for (const Structure& structure : value_of(ground_of(snapshot).structures(from_c(area)))) {
      const berm_mesh own = to_c(structure);
      need(take, "the callback")(user, &own);
    }
  });
}

berm_status berm_snapshot_instance(const berm_snapshot* snapshot, uint64_t id,
                                   berm_instance* instance) {
  return guarded([&] {
    write(instance, "the instance", instance_in_c(value_of(ground_of(snapshot).instance(id))));
  });
}

berm_status berm_snapshot_instances(const berm_snapshot* snapshot, berm_area area,
                                    berm_instance* instances, size_t capacity, size_t* count) {
  return guarded([&] {
    write_list(value_of(ground_of(snapshot).instances(from_c(area))), instance_in_c, instances,
               capacity, count);
  });
}

berm_status berm_snapshot_instance_batches(const berm_snapshot* snapshot, berm_tile_key tile,
                                           double share,
                                           void (*take)(void*, const berm_instance_batch*),
                                           void* user) {
  return guarded([&] {
    for (const InstanceBatch& batch :
         value_of(ground_of(snapshot).instance_batches(std::bit_cast<TileKey>(tile), {share}))) {
      const berm_instance_batch own = to_c(batch);
      need(take, "the callback")(user, &own);
    }
  });
}

berm_status berm_snapshot_instance_model(const berm_snapshot* snapshot, uint32_t type,
                                         int32_t detail, berm_take_mesh take, void* user) {
  return guarded([&] {
    const std::vector<InstanceType>& types = ground_of(snapshot).instance_types();
    if (type >= types.size())
      throw Failure{BERM_BAD_ARGUMENT, "there is no instance type " + std::to_string(type)};
    const InstanceModel model = model_of(types[type], one_of(detail, 3, "the detail"));
    berm_mesh own = triangles_in_c(model, {});
    own.normals = start_of<float>(model.normals);
    own.colours = start_of<float>(model.colours);
    need(take, "the callback")(user, &own);
  });
}

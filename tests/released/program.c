/* Opens the sampled world of format 1, whose file is its argument, and works on it. */

#include <stdio.h>
#include <string.h>

#include <berm/berm.h>

static int failures = 0;

static void expect(bool holds, int line) {
  if (holds) return;
  (void)fprintf(stderr, "line %d: %s\n", line, berm_last_error());
  ++failures;
}

#define EXPECT(condition) expect(condition, __LINE__)
#define OK(call) expect((call) == BERM_OK, __LINE__)

/* Programs that were built with these sizes and places go on passing them. */
static void check_layout(void) {
  if (sizeof(void*) != 8) return;
  EXPECT(offsetof(berm_host, submit) == 40 && offsetof(berm_world_settings, spacing) == 32);
  EXPECT(offsetof(berm_sample, paint) == 48 && offsetof(berm_hit, distance) == 56);
  EXPECT(offsetof(berm_mesh, material) == 96 && offsetof(berm_instance, hidden) == 112);
  EXPECT(sizeof(berm_ray) == 56 && sizeof(berm_window) == 32 && sizeof(berm_placed_block) == 16);
}

static void count_triangles(void* total, const berm_mesh* mesh) {
  *(size_t*)total += mesh->index_count / 3;
}

int main(int count, char** words) {
  check_layout();
  berm_host host = BERM_HOST_INIT;
  host.threads = 2;
  berm_world* world = NULL;
  berm_snapshot* ground = NULL;
  berm_applied applied = {.size = sizeof applied};
  OK(berm_world_open(count > 1 ? words[1] : "", &host, &world));
  OK(berm_world_apply_json(
      world, "{\"op\": \"raise\", \"at\": [30, 150], \"radius\": 4, \"amount\": 1}", &applied));
  EXPECT(applied.changed);
  OK(berm_world_undo(world));
  OK(berm_world_snapshot(world, BERM_SURFACE_MODIFIED, &ground));

  berm_info info = {.size = sizeof info};
  OK(berm_snapshot_info(ground, &info));
  EXPECT(strcmp(info.hash, "b6607b50789a3d57f974b135f9a6f8ad") == 0 && info.spacing == 1.25);
  const char* names[3] = {"", "", ""};
  size_t found = 0;
  OK(berm_snapshot_names(ground, BERM_NAMES_FEATURES, names, 3, &found));
  EXPECT(found == 3 && strcmp(names[0], "yard") == 0);

  const berm_vec2 on_the_plate = {175, 20};
  berm_sample sample = {.size = sizeof sample};
  OK(berm_snapshot_samples(ground, &on_the_plate, 1, &sample));
  EXPECT(sample.height > 103.249 && sample.height < 103.251);
  const berm_ray ray = {{63.5, 7, 200}, {0, 0, -1}, 500};
  berm_block_hit hit = {.size = sizeof hit};
  OK(berm_snapshot_raycast_blocks(ground, &ray, &hit));
  EXPECT(hit.hit && hit.position.z == 118);
  size_t triangles = 0;
  OK(berm_snapshot_mesh(ground, (berm_tile_key){2, 0, 0}, count_triangles, &triangles));
  EXPECT(triangles > 4096);

  berm_snapshot_destroy(ground);
  berm_world_destroy(world);
  return failures;
}

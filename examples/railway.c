/* Berm from C: cuts a railway through some hills, asks about it, streams it, and saves it. */

#include <stdio.h>

#include <berm/berm.h>

/* A game would upload the tile's mesh and its structures here. */
static bool create_tile(void* pieces, const berm_tile* tile) {
  *(size_t*)pieces += tile->structure_count;
  return true;
}

static berm_status stream(const berm_world* world, size_t* pieces) {
  berm_mesh_host host = BERM_MESH_HOST_INIT;
  host.user = pieces;
  host.create_tile = create_tile;
  berm_stream_settings settings = BERM_STREAM_SETTINGS_INIT;
  settings.view_distance = settings.structure_distance = 2000;
  berm_viewer viewer = BERM_VIEWER_INIT;
  viewer.eye = (berm_vec3){450, 0, 160};

  berm_streamer* streamer = NULL;
  berm_status status = berm_streamer_create(world, &host, &settings, &streamer);
  /* After that, a game would call berm_streamer_tick once a frame. */
  if (status == BERM_OK) status = berm_streamer_finish(streamer, &viewer, 1, NULL);
  berm_streamer_destroy(streamer);
  return status;
}

int main(void) {
  berm_world_settings settings = BERM_WORLD_SETTINGS_INIT;
  settings.recipe = "hills";
  settings.seed = 7;
  const char* railway =
      "{\"op\": \"corridor\", \"name\": \"line\", \"points\": [[0, 0, 110], [900, 120, 125]]}";
  const berm_vec2 middle = {450, 60};

  berm_world* world = NULL;
  berm_snapshot* ground = NULL;
  double height = 0;
  size_t pieces = 0;
  berm_quantities moved = {.size = sizeof moved};
  const int has_failed = berm_world_create(&settings, NULL, &world) != BERM_OK ||
                         berm_world_apply_json(world, railway, NULL) != BERM_OK ||
                         berm_world_snapshot(world, BERM_SURFACE_MODIFIED, &ground) != BERM_OK ||
                         berm_snapshot_heights(ground, &middle, 1, &height) != BERM_OK ||
                         berm_snapshot_quantities(ground, "line", &moved) != BERM_OK ||
                         stream(world, &pieces) != BERM_OK ||
                         berm_world_save_as(world, "railway.berm", true) != BERM_OK;
  if (has_failed) {
    (void)fprintf(stderr, "%s\n", berm_last_error());
  } else {
    printf("The formation is at %g m, after %.0f m3 of cut\n", height, moved.cut_m3);
    printf("%lu pieces of track were streamed\n", (unsigned long)pieces);
  }
  berm_snapshot_destroy(ground);
  berm_world_destroy(world);
  return has_failed;
}

/* Berm from C: cuts a railway through some hills, asks about it, and saves the world. */

#include <stdio.h>

#include <berm/berm.h>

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
  berm_quantities moved = {.size = sizeof moved};
  const int has_failed = berm_world_create(&settings, NULL, &world) != BERM_OK ||
                         berm_world_apply_json(world, railway, NULL) != BERM_OK ||
                         berm_world_snapshot(world, BERM_SURFACE_MODIFIED, &ground) != BERM_OK ||
                         berm_snapshot_heights(ground, &middle, 1, &height) != BERM_OK ||
                         berm_snapshot_quantities(ground, "line", &moved) != BERM_OK ||
                         berm_world_save_as(world, "railway.berm", true) != BERM_OK;
  if (has_failed) {
    (void)fprintf(stderr, "%s\n", berm_last_error());
  } else {
    printf("The formation is at %g m, after %.0f m3 of cut\n", height, moved.cut_m3);
  }
  berm_snapshot_destroy(ground);
  berm_world_destroy(world);
  return has_failed;
}

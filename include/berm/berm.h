/* Berm for C99, and for any language that can call C. Link libberm_c.
 *
 * - The C++ header of the same subject gives each value's meaning, unit and range.
 * - A call that can fail returns a berm_status, and berm_last_error() then says why, in
 *   words. berm_last_error_code() says it for a program.
 * - A struct that starts with `size` may grow in later versions. Set it to the struct's sizeof,
 *   also in one that a call fills in; for an array, in its first element. The _INIT macros do so,
 *   and give the defaults. New fields will start past that size, never in its padding.
 * - A call that fills a list takes its capacity, and sets `count`. If that is more, it returns
 *   BERM_SHORT_BUFFER and has done nothing else; ask with a capacity of 0 to learn the count.
 * - An enumeration is a typedef of an integer. Those of uint32_t are sets of bits.
 * - Text is UTF-8. What a callback is given lasts until it returns.
 * - Any thread may use a snapshot. One thread at a time may use any other handle.
 */
#ifndef BERM_BERM_H
#define BERM_BERM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(BERM_BUILDING_C)
#define BERM_API __declspec(dllexport)
#elif defined(__EMSCRIPTEN__) && defined(BERM_BUILDING_C)
#define BERM_API __attribute__((used, visibility("default")))
#elif defined(__GNUC__) && !defined(_WIN32)
#define BERM_API __attribute__((visibility("default")))
#else
#define BERM_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t berm_status;
enum {
  BERM_OK = 0,
  /* The input, the file or the world does not allow it. Nothing has changed. */
  BERM_REFUSED = 1,
  /* A null pointer, or a wrong `size`. */
  BERM_BAD_ARGUMENT = 2,
  BERM_SHORT_BUFFER = 3,
  BERM_OUT_OF_MEMORY = 4
};

/* The kind of a failure: ErrorCode in result.hpp. Later versions may add more. */
typedef int32_t berm_error_code;
enum {
  BERM_ERROR_NONE = 0,
  BERM_ERROR_BAD_INPUT = 1,
  BERM_ERROR_LIMIT = 2,
  BERM_ERROR_NOT_FOUND = 3,
  BERM_ERROR_ALREADY_EXISTS = 4,
  BERM_ERROR_BUSY = 5,
  BERM_ERROR_CONFLICT = 6,
  BERM_ERROR_DAMAGED = 7,
  BERM_ERROR_DISK_FULL = 8,
  BERM_ERROR_CANCELLED = 9,
  BERM_ERROR_NEWER_VERSION = 10,
  BERM_ERROR_IO = 11,
  BERM_ERROR_UNAVAILABLE = 12
};

/* Of this thread's last failure. They last until the next. */
BERM_API const char* berm_last_error(void);
BERM_API berm_error_code berm_last_error_code(void);
BERM_API const char* berm_version(void);

/* Each has a _destroy, which takes null too. */
typedef struct berm_world berm_world;
typedef struct berm_snapshot berm_snapshot;
typedef struct berm_edits berm_edits;
typedef struct berm_streamer berm_streamer;
typedef struct berm_prediction berm_prediction;
typedef struct berm_repair berm_repair;

/* These never change. Metres; x east, y north, z up. */
typedef struct berm_vec2 {
  double x, y;
} berm_vec2;
typedef struct berm_vec3 {
  double x, y, z;
} berm_vec3;
typedef struct berm_area {
  berm_vec2 min, max;
} berm_area;
typedef struct berm_ray {
  berm_vec3 origin, direction;
  double max_distance;
} berm_ray;
typedef struct berm_window {
  int64_t x, y;
  int32_t width, height, level;
} berm_window;
typedef struct berm_tile_key {
  int32_t x, y, level;
} berm_tile_key;
typedef struct berm_chunk_key {
  int32_t x, y, z;
} berm_chunk_key;
typedef struct berm_block_index {
  int32_t i, j, k;
} berm_block_index;
typedef struct berm_placed_block {
  berm_block_index at;
  uint16_t type;
  uint8_t state;
} berm_placed_block;
typedef struct berm_paint_mix {
  uint8_t layers[4], weights[4];
} berm_paint_mix;
typedef struct berm_material_mix {
  uint16_t materials[4];
  uint8_t weights[4];
} berm_material_mix;

typedef uint64_t berm_instance_id;
typedef int32_t berm_visibility;
enum { BERM_VISIBLE, BERM_HIDDEN_HOLE, BERM_HIDDEN_FEATURE, BERM_HIDDEN_SLOPE, BERM_HIDDEN_WATER };

typedef uint8_t berm_ground_class;
enum {
  BERM_CLASS_SOIL,
  BERM_CLASS_ROCK,
  BERM_CLASS_GRAVEL,
  BERM_CLASS_SAND,
  BERM_CLASS_MUD,
  BERM_CLASS_ICE,
  BERM_CLASS_PAVED,
  BERM_CLASS_FORMATION,
  BERM_CLASS_CUT,
  BERM_CLASS_FILL
};

/* A height in millimetres where there is no ground. */
#define BERM_NO_DATA INT32_MIN

/* Worlds: world.hpp, host.hpp */

typedef struct berm_host {
  uint32_t size;
  /* Berm's own, the caller's included; 0 for one to each core. With `submit`, how many the host
   * has. */
  int32_t threads;
  uint64_t memory;
  uint64_t history_bytes;
  void* user;
  /* May be null. Called from any thread. */
  void (*log)(void* user, const char* line);
  /* May be null. The host's job system: it must call task(data) once, on another thread. */
  void (*submit)(void* user, void (*task)(void* data), void* data);
  uint64_t journal_entries;
} berm_host;
#define BERM_HOST_INIT {sizeof(berm_host), 1, 128U << 20U, 32U << 20U, NULL, NULL, NULL, 65536}

/* This thread's long calls tell it the share that is done, from now until it is set to null. If it
 * returns false, the call fails as BERM_ERROR_CANCELLED, and changes nothing. */
BERM_API void berm_set_progress(bool (*progress)(void* user, double done), void* user);

typedef struct berm_world_settings {
  uint32_t size;
  /* A preset's name, or a recipe in JSON. Null for a world of blocks alone, each as large as the
   * spacing. */
  const char* recipe;
  bool with_foliage;
  uint64_t seed;
  double spacing;
} berm_world_settings;
#define BERM_WORLD_SETTINGS_INIT {sizeof(berm_world_settings), "flat", false, 0, 1}

typedef struct berm_sample_settings {
  uint32_t size;
  /* `columns` times `rows` of them, from west to east and then from south to north. */
  const int32_t* heights_mm;
  int64_t columns, rows;
  berm_vec2 origin;
  double sample_spacing, spacing;
  const char* crs;
  uint64_t seed;
  /* May be null. A recipe in JSON, which details, paints and plants the samples. */
  const char* recipe;
  /* In place of `heights_mm`, for more than fit in memory: it fills a window, or returns false. */
  bool (*read)(void* user, const berm_window* window, int32_t* heights_mm);
  void* user;
} berm_sample_settings;
#define BERM_SAMPLE_SETTINGS_INIT \
  {sizeof(berm_sample_settings), NULL, 0, 0, {0, 0}, 1, 0, NULL, 0, NULL, NULL, NULL}

/* `host` may be null. */
BERM_API berm_status berm_world_create(const berm_world_settings* settings, const berm_host* host,
                                       berm_world** world);
BERM_API berm_status berm_world_from_samples(const berm_sample_settings* settings,
                                             const berm_host* host, berm_world** world);
BERM_API berm_status berm_world_open(const char* file, const berm_host* host, berm_world** world);
/* A world with no ground, and all of another's blocks. */
BERM_API berm_status berm_world_of_blocks(const berm_snapshot* source, const berm_host* host,
                                          berm_world** world);
BERM_API void berm_world_destroy(berm_world* world);
BERM_API berm_status berm_world_save(berm_world* world);
BERM_API berm_status berm_world_save_as(berm_world* world, const char* file, bool replace);
BERM_API berm_status berm_world_prepare_for_fork(berm_world* world);

/* Worlds as bytes: file.hpp */

typedef struct berm_byte_source {
  uint32_t size;
  uint64_t byte_count;
  void* user;
  /* Fills all of `out`, or returns false. It is called from any thread, one at a time. */
  bool (*read)(void* user, uint64_t offset, uint8_t* out, size_t count);
  /* May be null. Called once, when nothing can read any more; also if the opening is refused. */
  void (*close)(void* user);
  /* May be null. What errors begin with. */
  const char* name;
} berm_byte_source;
#define BERM_BYTE_SOURCE_INIT {sizeof(berm_byte_source), 0, NULL, NULL, NULL, NULL}

typedef void (*berm_take_bytes)(void* user, const uint8_t* bytes, size_t count);
typedef void (*berm_take_text)(void* user, const char* text);

BERM_API berm_status berm_world_from_bytes(const uint8_t* bytes, size_t count,
                                           const berm_host* host, berm_world** world);
BERM_API berm_status berm_world_from_source(const berm_byte_source* source, const berm_host* host,
                                            berm_world** world);
BERM_API berm_status berm_world_load_game(const berm_snapshot* shipped, const uint8_t* saved,
                                          size_t count, const berm_host* host, berm_world** world);
BERM_API berm_status berm_world_to_bytes(const berm_world* world, bool history,
                                         berm_take_bytes take, void* user);
BERM_API berm_status berm_world_save_game(const berm_world* world, const berm_snapshot* shipped,
                                          bool history, berm_take_bytes take, void* user);

/* The history: transaction.hpp */

typedef struct berm_step {
  uint32_t size;
  uint64_t id, reverts, reverted_by;
  const char *label, *author;
} berm_step;
typedef void (*berm_take_step)(void* user, const berm_step* step);

/* Each gives the newest first. */
BERM_API berm_status berm_world_steps(const berm_world* world, uint64_t oldest, berm_take_step take,
                                      void* user);
BERM_API berm_status berm_world_steps_overlapping(const berm_world* world, uint64_t step,
                                                  berm_take_step take, void* user);

typedef struct berm_history {
  uint32_t size;
  size_t undo_count, redo_count, bytes;
  /* The labels of the steps. The next of each comes first. */
  const char* const* undo;
  const char* const* redo;
} berm_history;
BERM_API berm_status berm_world_history(const berm_world* world,
                                        void (*take)(void* user, const berm_history* history),
                                        void* user);

BERM_API berm_status berm_world_undo(berm_world* world);
BERM_API berm_status berm_world_redo(berm_world* world);
BERM_API berm_status berm_world_begin_stroke(berm_world* world, const char* label);
BERM_API berm_status berm_world_begin_stroke_by(berm_world* world, const char* label,
                                                const char* author);
BERM_API berm_status berm_world_end_stroke(berm_world* world);
BERM_API berm_status berm_world_cancel_stroke(berm_world* world);

/* Edits: edit.hpp. A list of them is applied as one step, or not at all. */

BERM_API berm_status berm_edits_create(berm_edits** edits);
BERM_API void berm_edits_destroy(berm_edits* edits);

/* As an edit file has them. That covers all but those below, which hold arrays. Of files, it reads
 * only .vox and lists of places. */
BERM_API berm_status berm_edits_add_json(berm_edits* edits, const char* json);

typedef struct berm_arrays {
  uint32_t size;
  berm_window window;
  /* Each is null, or has a value for each of the window's posts. */
  const int32_t* heights_mm;
  const berm_paint_mix* paint;
  const uint8_t* classes;
  /* With a name it is an Extension, which may have cover; with none, a HostImport. */
  const char* extension;
  const int32_t* cover_mm;
} berm_arrays;
#define BERM_ARRAYS_INIT {sizeof(berm_arrays), {0, 0, 0, 0, 0}, NULL, NULL, NULL, NULL, NULL}
BERM_API berm_status berm_edits_add_arrays(berm_edits* edits, const berm_arrays* arrays);

typedef struct berm_stamp {
  uint32_t size;
  berm_vec2 at;
  double radius, hardness;
  const int32_t* heights_mm;
  int32_t columns, rows;
} berm_stamp;
#define BERM_STAMP_INIT {sizeof(berm_stamp), {0, 0}, 8, 0.5, NULL, 0, 0}
BERM_API berm_status berm_edits_add_stamp(berm_edits* edits, const berm_stamp* stamp);

typedef struct berm_placement {
  uint32_t size;
  berm_vec2 at;
  double offset, heading, pitch, roll;
  berm_vec3 scale;
} berm_placement;
#define BERM_PLACEMENT_INIT {sizeof(berm_placement), {0, 0}, 0, 0, 0, 0, {1, 1, 1}}
BERM_API berm_status berm_edits_add_placements(berm_edits* edits, const char* type,
                                               const berm_placement* placements, size_t count);

/* Each block's type is an index into `types`. */
BERM_API berm_status berm_edits_add_blocks(berm_edits* edits, const char* const* types,
                                           size_t type_count, const berm_placed_block* blocks,
                                           size_t count);

typedef struct berm_atlas {
  uint32_t size;
  const char* name;
  const uint8_t* rgba;
  int32_t width, height;
  /* A pitch of 0 is the tile's size. */
  int32_t tile_size, pitch, margin;
} berm_atlas;
#define BERM_ATLAS_INIT {sizeof(berm_atlas), NULL, NULL, 0, 0, 16, 0, 0}
BERM_API berm_status berm_edits_add_atlas(berm_edits* edits, const berm_atlas* atlas);

/* SetTextures. What is null or 0 stays as it is, so give images of other sizes one at a time. */
typedef struct berm_textures {
  uint32_t size;
  const char* material;
  /* Each has four bytes to a pixel. */
  const uint8_t *albedo, *normal, *roughness;
  int32_t width, height;
  double scale;
} berm_textures;
#define BERM_TEXTURES_INIT {sizeof(berm_textures), NULL, NULL, NULL, NULL, 0, 0, 0}
BERM_API berm_status berm_edits_add_textures(berm_edits* edits, const berm_textures* textures);

/* Its pointers last until the world's next edit. */
typedef struct berm_applied {
  uint32_t size;
  bool changed;
  const berm_instance_id* placed;
  size_t placed_count;
  /* The ids of actors on unfit ground. */
  const berm_instance_id* stranded;
  size_t stranded_count;
  uint64_t step;
  /* One for each of those actors. */
  const berm_visibility* stranded_reasons;
  /* Of what was done, but may not be what was meant. */
  const char* const* warnings;
  size_t warning_count;
} berm_applied;

typedef struct berm_apply_settings {
  uint32_t size;
  /* Each may be null. */
  const char *label, *author;
  bool hide_actors;
} berm_apply_settings;
#define BERM_APPLY_SETTINGS_INIT {sizeof(berm_apply_settings), NULL, NULL, false}

/* `label` and `applied` may be null. */
BERM_API berm_status berm_world_apply(berm_world* world, const berm_edits* edits, const char* label,
                                      berm_applied* applied);
BERM_API berm_status berm_world_apply_json(berm_world* world, const char* json,
                                           berm_applied* applied);
/* Wherever they are asked for, the settings may be null too. */
BERM_API berm_status berm_world_apply_with(berm_world* world, const berm_edits* edits,
                                           const berm_apply_settings* settings,
                                           berm_applied* applied);
BERM_API berm_status berm_world_revert(berm_world* world, uint64_t step,
                                       const berm_apply_settings* settings, berm_applied* applied);

/* The journal and patches: journal.hpp */

typedef uint32_t berm_changed;
enum {
  BERM_CHANGED_HEIGHTS = 1,
  BERM_CHANGED_PAINT = 2,
  BERM_CHANGED_GROUND_CLASS = 4,
  BERM_CHANGED_HOLES = 8,
  BERM_CHANGED_FEATURES = 16,
  BERM_CHANGED_COVER = 32,
  BERM_CHANGED_WATER = 64,
  BERM_CHANGED_RESIDENCY = 128,
  BERM_CHANGED_INSTANCES = 256,
  BERM_CHANGED_BLOCKS = 512,
  BERM_CHANGED_ANYTHING = 0xFFFF
};

typedef int32_t berm_cause;
enum {
  BERM_CAUSE_OVERRUN,
  BERM_CAUSE_COMMIT,
  BERM_CAUSE_UNDO,
  BERM_CAUSE_SCULPT,
  BERM_CAUSE_HOST_IMPORT,
  BERM_CAUSE_EXTENSION,
  BERM_CAUSE_STREAM,
  BERM_CAUSE_WATER,
  BERM_CAUSE_INSTANCES,
  BERM_CAUSE_BLOCKS
};
typedef struct berm_change {
  uint32_t size;
  uint64_t sequence;
  /* BERM_CAUSE_OVERRUN means that entries were missed. */
  berm_cause cause;
  berm_changed bits;
  uint32_t levels;
  berm_area area;
} berm_change;

/* The entries after `*sequence` that have any of some bits. It moves `*sequence` past them. */
BERM_API berm_status berm_world_changes_since(const berm_world* world, uint64_t* sequence,
                                              berm_changed bits, berm_change* changes,
                                              size_t capacity, size_t* count);
BERM_API berm_status berm_world_patch_since(const berm_world* world, uint64_t sequence,
                                            uint8_t* patch, size_t capacity, size_t* count);
BERM_API berm_status berm_world_apply_patch(berm_world* world, const uint8_t* patch, size_t count);
BERM_API bool berm_is_patch(const uint8_t* bytes, size_t count);
/* 0 before the first patch. */
BERM_API berm_status berm_world_source_sequence(const berm_world* world, uint64_t* sequence);

/* Several players: multiplayer.hpp */

BERM_API berm_status berm_edits_encode(const berm_edits* edits, berm_take_bytes take, void* user);
/* Adds them to the list. With a `max_bytes` of 0 they may take 64 MiB. */
BERM_API berm_status berm_edits_add_encoded(berm_edits* edits, const uint8_t* bytes, size_t count,
                                            size_t max_bytes);
/* Lends each edit as JSON, in turn; or null for one that holds arrays. */
BERM_API berm_status berm_edits_list(const berm_edits* edits, berm_take_text take, void* user);

typedef struct berm_prediction_figures {
  uint32_t size;
  uint64_t sequence;
  size_t pending, waiting;
} berm_prediction_figures;

/* It keeps the replica alive. */
BERM_API berm_status berm_prediction_create(berm_world* replica, uint64_t sequence,
                                            berm_prediction** prediction);
BERM_API berm_status berm_prediction_add(berm_prediction* prediction, const berm_edits* edits,
                                         const berm_apply_settings* settings, uint64_t* ticket);
BERM_API berm_status berm_prediction_take_patch(berm_prediction* prediction, const uint8_t* patch,
                                                size_t count, uint64_t answered);
BERM_API berm_status berm_prediction_snapshot(const berm_prediction* prediction,
                                              berm_snapshot** snapshot);
BERM_API berm_status berm_prediction_get_figures(const berm_prediction* prediction,
                                                 berm_prediction_figures* figures);
BERM_API void berm_prediction_destroy(berm_prediction* prediction);

/* Repairs: repair.hpp, file.hpp */

BERM_API berm_status berm_repair_create(const berm_snapshot* replica, berm_repair** repair);
BERM_API berm_status berm_repair_done(const berm_repair* repair, bool* done);
BERM_API berm_status berm_repair_question(const berm_repair* repair, berm_take_bytes take,
                                          void* user);
/* The source's side. All of one repair's answers must come from one snapshot. */
BERM_API berm_status berm_repair_answer(const berm_snapshot* source, const uint8_t* question,
                                        size_t count, berm_take_bytes take, void* user);
BERM_API berm_status berm_repair_take(berm_repair* repair, const uint8_t* answer, size_t count);
/* Once it is done, for berm_world_apply_patch. */
BERM_API berm_status berm_repair_patch(const berm_repair* repair, berm_take_bytes take, void* user);
BERM_API void berm_repair_destroy(berm_repair* repair);

/* Each gives a line for every thing that is damaged or lost, and none for a sound file. */
BERM_API berm_status berm_file_check(const char* file, berm_take_text take_damage, void* user);
BERM_API berm_status berm_file_salvage(const char* damaged, const char* copy, bool replace,
                                       berm_take_text take_lost, void* user);

/* Queries: snapshot.hpp, ground.hpp, feature.hpp */

typedef int32_t berm_surface;
enum { BERM_SURFACE_NATURAL, BERM_SURFACE_MODIFIED, BERM_SURFACE_TOP, BERM_SURFACE_WATER };

/* Any thread may call this one. */
BERM_API berm_status berm_world_snapshot(const berm_world* world, berm_surface surface,
                                         berm_snapshot** snapshot);
/* Another handle to the same moment, such as to keep a tile's beyond its callback. */
BERM_API berm_status berm_snapshot_copy(const berm_snapshot* snapshot, berm_snapshot** copy);
BERM_API void berm_snapshot_destroy(berm_snapshot* snapshot);

typedef struct berm_info {
  uint32_t size;
  char hash[33];
  uint64_t sequence;
  berm_vec2 origin;
  double spacing;
  bool has_ground, has_bounds;
  berm_area bounds;
  berm_vec3 block_origin;
  double block_size;
  uint64_t seed, feature_count, instance_count;
  /* NaN if there is no sea. */
  double sea_level;
  bool is_preview;
  /* It lasts as long as the snapshot. */
  const char* crs;
} berm_info;
BERM_API berm_status berm_snapshot_info(const berm_snapshot* snapshot, berm_info* info);

typedef int32_t berm_names;
enum {
  BERM_NAMES_FEATURES,
  BERM_NAMES_PAINT_LAYERS,
  BERM_NAMES_INSTANCE_TYPES,
  BERM_NAMES_BLOCK_TYPES,
  BERM_NAMES_GROUND_CLASSES,
  BERM_NAMES_BLOCK_ANIMATIONS,
  BERM_NAMES_ATLASES,
  BERM_NAMES_GROUND_MATERIALS
};
/* What indices stand for. They last as long as the snapshot. */
BERM_API berm_status berm_snapshot_names(const berm_snapshot* snapshot, berm_names list,
                                         const char** names, size_t capacity, size_t* count);

/* These lend edits as JSON: those that would define the instance types and the block animations and
 * types as they stand, and those that would fill the lakes. */
BERM_API berm_status berm_snapshot_definitions(const berm_snapshot* snapshot, berm_take_text take,
                                               void* user);
BERM_API berm_status berm_snapshot_lakes(const berm_snapshot* snapshot, berm_take_text take,
                                         void* user);
/* Lends the recipe as JSON, with the layout of its rooms filled in; or nothing if there is none. */
BERM_API berm_status berm_snapshot_recipe(const berm_snapshot* snapshot, berm_take_text take,
                                          void* user);

typedef struct berm_extent {
  uint32_t size;
  bool is_edited;
  /* The area that is worth showing, and one that holds all edits. */
  berm_area content, edited;
} berm_extent;
BERM_API berm_status berm_snapshot_extent(const berm_snapshot* snapshot, berm_extent* extent);

typedef struct berm_area_summary {
  uint32_t size;
  bool is_hand_made;
  /* All of its ground lies between these. They are NaN where there is no data. */
  double low, high;
} berm_area_summary;
BERM_API berm_status berm_snapshot_summarise(const berm_snapshot* snapshot, berm_area area,
                                             berm_area_summary* summary);
BERM_API berm_status berm_snapshot_load(const berm_snapshot* snapshot, berm_area area,
                                        int32_t level);

typedef struct berm_estimate {
  uint32_t size;
  /* 0 if it is exact. */
  int32_t level;
  /* NaN where there is no data. */
  double height;
} berm_estimate;
BERM_API berm_status berm_snapshot_estimate(const berm_snapshot* snapshot, berm_vec2 point,
                                            berm_estimate* estimate);

typedef struct berm_context {
  uint32_t size;
  /* Indices into the layout's lists, or -1. */
  int32_t nearest_cluster, nearest_room, nearest_path;
  double cluster, room, path, biome;
} berm_context;
BERM_API berm_status berm_snapshot_context(const berm_snapshot* snapshot, berm_vec2 point,
                                           berm_context* context);

typedef struct berm_sample {
  uint32_t size;
  bool has_data, hole;
  berm_ground_class ground_class;
  double height, slope;
  berm_vec3 normal;
  berm_paint_mix paint;
} berm_sample;

typedef struct berm_hit {
  uint32_t size;
  bool hit;
  berm_vec3 position, normal;
  double distance;
} berm_hit;

typedef int32_t berm_hit_kind;
enum { BERM_HIT_GROUND, BERM_HIT_STRUCTURE, BERM_HIT_BLOCK, BERM_HIT_WATER };
/* A filter has the bit 1 << kind for each kind that it meets. */
typedef uint32_t berm_meet;
enum {
  BERM_MEET_GROUND = 1,
  BERM_MEET_STRUCTURES = 2,
  BERM_MEET_BLOCKS = 4,
  BERM_MEET_WATER = 8,
  BERM_MEET_SOLIDS = 7
};
typedef struct berm_scene_hit {
  uint32_t size;
  bool hit;
  berm_vec3 position, normal;
  double distance;
  berm_hit_kind kind;
  /* Of a structure, and otherwise null. */
  const char *feature, *material;
  /* Of a block, and otherwise of type 0. */
  berm_placed_block block;
} berm_scene_hit;
typedef void (*berm_take_scene_hit)(void* user, const berm_scene_hit* hit);

/* Each gives `count` answers. A height is NaN where there is no data. */
BERM_API berm_status berm_snapshot_heights(const berm_snapshot* snapshot, const berm_vec2* points,
                                           size_t count, double* heights);
BERM_API berm_status berm_snapshot_samples(const berm_snapshot* snapshot, const berm_vec2* points,
                                           size_t count, berm_sample* samples);
BERM_API berm_status berm_snapshot_raycasts(const berm_snapshot* snapshot, const berm_ray* rays,
                                            size_t count, berm_hit* hits);
/* Each hit is lent to the callback in turn. */
BERM_API berm_status berm_snapshot_raycasts_scene(const berm_snapshot* snapshot,
                                                  const berm_ray* rays, size_t count,
                                                  berm_meet filter, berm_take_scene_hit take,
                                                  void* user);
BERM_API berm_status berm_snapshot_floors(const berm_snapshot* snapshot, const berm_vec3* points,
                                          size_t count, berm_meet filter, double step_up,
                                          berm_take_scene_hit take, void* user);
BERM_API berm_status berm_snapshot_visible(const berm_snapshot* snapshot, berm_vec3 from,
                                           berm_vec3 to, bool* visible);
BERM_API berm_status berm_snapshot_read_heights(const berm_snapshot* snapshot,
                                                const berm_window* window, int32_t* heights_mm,
                                                size_t capacity, size_t* count);
BERM_API berm_status berm_snapshot_read_classes(const berm_snapshot* snapshot,
                                                const berm_window* window,
                                                berm_ground_class* classes, size_t capacity,
                                                size_t* count);
BERM_API berm_status berm_snapshot_read_paint(const berm_snapshot* snapshot,
                                              const berm_window* window, berm_paint_mix* paint,
                                              size_t capacity, size_t* count);
BERM_API berm_status berm_snapshot_read_materials(const berm_snapshot* snapshot,
                                                  const berm_window* window,
                                                  berm_material_mix* materials, size_t capacity,
                                                  size_t* count);
BERM_API berm_status berm_snapshot_read_holes(const berm_snapshot* snapshot,
                                              const berm_window* window, uint8_t* holes,
                                              size_t capacity, size_t* count);
BERM_API berm_status berm_snapshot_read_cover(const berm_snapshot* snapshot, const char* extension,
                                              const berm_window* window, int32_t* depths_mm,
                                              size_t capacity, size_t* count);

/* The edit that would lay a feature as it stands, which berm_world_apply_json takes. It is a list
 * of bytes, whose count includes the zero at its end. */
BERM_API berm_status berm_snapshot_feature_json(const berm_snapshot* snapshot, const char* feature,
                                                char* json, size_t capacity, size_t* count);

typedef struct berm_quantities {
  uint32_t size;
  double cut_m3, fill_m3;
  int64_t hole_cells;
} berm_quantities;
BERM_API berm_status berm_snapshot_quantities(const berm_snapshot* snapshot, const char* feature,
                                              berm_quantities* quantities);

typedef struct berm_interval {
  uint32_t size;
  double from, to, cut_m3, fill_m3;
} berm_interval;
BERM_API berm_status
berm_snapshot_intervals(const berm_snapshot* snapshot, const char* corridor, double step,
                        void (*take)(void* user, const berm_interval* interval), void* user);

typedef int32_t berm_wall_kind;
enum { BERM_WALL_RETAINING, BERM_WALL_FACE, BERM_WALL_ABUTMENT, BERM_WALL_PORTAL_FOLD };
typedef int32_t berm_wall_side;
enum { BERM_SIDE_LEFT, BERM_SIDE_RIGHT, BERM_SIDE_ACROSS };
typedef struct berm_wall {
  uint32_t size;
  berm_wall_kind kind;
  berm_wall_side side;
  double from, to, max_height;
  size_t point_count;
  const berm_vec3 *top, *foot;
} berm_wall;
BERM_API berm_status berm_snapshot_walls(const berm_snapshot* snapshot, const char* feature,
                                         void (*take)(void* user, const berm_wall* wall),
                                         void* user);

typedef struct berm_curve {
  uint32_t size;
  /* Infinite for a line that is straight. */
  double radius;
  double station;
} berm_curve;
BERM_API berm_status berm_snapshot_tightest_curve(const berm_snapshot* snapshot,
                                                  const char* corridor, berm_curve* curve);

typedef int32_t berm_span_kind;
enum { BERM_SPAN_NONE, BERM_SPAN_TUNNEL, BERM_SPAN_BRIDGE };
typedef struct berm_station {
  uint32_t size;
  berm_span_kind span;
  double station, distance, cant;
  berm_vec3 position;
  /* NaN where there is no data. */
  double ground;
  double heading, grade, curvature;
} berm_station;
BERM_API berm_status berm_snapshot_stations(const berm_snapshot* snapshot, const char* corridor,
                                            double step, berm_station* stations, size_t capacity,
                                            size_t* count);

/* Lines: line.hpp */

typedef struct berm_pose {
  uint32_t size;
  berm_span_kind span;
  int32_t lanes;
  double station, distance;
  berm_vec3 position, tangent, up;
  double heading, grade, cant, curvature;
} berm_pose;
enum { BERM_NO_LANE = -1 };
/* Each gives `count` poses, or none. */
BERM_API berm_status berm_snapshot_poses(const berm_snapshot* snapshot, const char* corridor,
                                         int32_t lane, const double* stations, size_t count,
                                         berm_pose* poses);
BERM_API berm_status berm_snapshot_poses_at_distances(const berm_snapshot* snapshot,
                                                      const char* corridor, int32_t lane,
                                                      const double* distances, size_t count,
                                                      berm_pose* poses);

typedef struct berm_line_point {
  uint32_t size;
  /* Null if the world has no line. */
  const char* feature;
  double station, offset, distance;
  berm_vec3 position;
} berm_line_point;
typedef void (*berm_take_line_point)(void* user, const berm_line_point* point);
/* Lends one for each point: of that corridor or, if it is null, of the nearest. */
BERM_API berm_status berm_snapshot_locate(const berm_snapshot* snapshot, const char* corridor,
                                          const berm_vec2* points, size_t count,
                                          berm_take_line_point take, void* user);
/* Lends one for each corridor within `reach` metres, the nearest first. */
BERM_API berm_status berm_snapshot_lines_near(const berm_snapshot* snapshot, berm_vec2 point,
                                              double reach, berm_take_line_point take, void* user);

typedef struct berm_flow {
  uint32_t size;
  /* Null where there is none. */
  const char* river;
  double distance, height;
  berm_vec2 velocity;
  double rapids;
} berm_flow;
/* Lends one for each point. */
BERM_API berm_status berm_snapshot_flows(const berm_snapshot* snapshot, const berm_vec2* points,
                                         size_t count,
                                         void (*take)(void* user, const berm_flow* flow),
                                         void* user);

/* A tunnel or a bridge, between two stations. */
typedef struct berm_line_span {
  berm_span_kind kind;
  double from, to;
} berm_line_span;
typedef struct berm_feature_info {
  uint32_t size;
  /* The kind is null for one that was removed. */
  const char *name, *kind;
  double length, width;
  berm_area area;
  /* Of a corridor: "track", "road" or "none". */
  const char* running;
  size_t span_count, corner_count;
  const berm_line_span* spans;
  /* Of a plate. */
  const berm_vec3* corners;
} berm_feature_info;
typedef void (*berm_take_feature)(void* user, const berm_feature_info* feature);
/* A null area is the whole world. */
BERM_API berm_status berm_snapshot_features_in(const berm_snapshot* snapshot, const berm_area* area,
                                               berm_take_feature take, void* user);

typedef int32_t berm_junction_kind;
enum { BERM_JUNCTION, BERM_TURNOUT, BERM_LEVEL_CROSSING, BERM_OVERPASS };
typedef struct berm_arm {
  const char* feature;
  double station;
  bool forward;
} berm_arm;
typedef struct berm_junction {
  uint32_t size;
  berm_junction_kind kind;
  berm_vec3 position;
  size_t feature_count, arm_count;
  const char* const* features;
  const berm_arm* arms;
} berm_junction;

typedef int32_t berm_conflict_kind;
enum {
  BERM_CONFLICT_CLEARANCE,
  BERM_CONFLICT_STEP,
  BERM_CONFLICT_BURIED,
  BERM_CONFLICT_OVERLAP,
  BERM_CONFLICT_NO_GROUND,
  BERM_CONFLICT_RAMP,
  BERM_CONFLICT_RAILS,
  BERM_CONFLICT_WATER
};
typedef struct berm_conflict {
  uint32_t size;
  berm_conflict_kind kind;
  berm_vec3 position;
  double amount;
  size_t feature_count;
  const char* const* features;
} berm_conflict;

/* Each lends those in an area to the callback in turn. A null area is the whole world. */
BERM_API berm_status berm_snapshot_junctions(const berm_snapshot* snapshot, const berm_area* area,
                                             void (*take)(void* user,
                                                          const berm_junction* junction),
                                             void* user);
BERM_API berm_status berm_snapshot_conflicts(const berm_snapshot* snapshot, const berm_area* area,
                                             void (*take)(void* user,
                                                          const berm_conflict* conflict),
                                             void* user);

/* Previews: snapshot.hpp */

BERM_API berm_status berm_snapshot_with(const berm_snapshot* snapshot, const berm_edits* edits,
                                        const berm_apply_settings* settings,
                                        berm_snapshot** preview);
/* Its pointers last as long as the preview. */
BERM_API berm_status berm_snapshot_applied(const berm_snapshot* preview, berm_applied* applied);

typedef struct berm_instance_changes {
  uint32_t size;
  size_t placed_count, erased_count, moved_count, hidden_count, returned_count, unlisted_count;
  const berm_instance_id *placed, *erased, *moved, *hidden, *returned;
  /* Where water came or went over more instances than can be listed. */
  const berm_area* unlisted;
} berm_instance_changes;

/* Each lends what differs from an earlier snapshot of the same world. */
BERM_API berm_status
berm_snapshot_changes_since(const berm_snapshot* snapshot, const berm_snapshot* earlier,
                            void (*take)(void* user, const berm_change* change), void* user);
BERM_API berm_status berm_snapshot_changed_features(const berm_snapshot* snapshot,
                                                    const berm_snapshot* earlier,
                                                    berm_take_feature take, void* user);
BERM_API berm_status berm_snapshot_instance_changes(
    const berm_snapshot* snapshot, const berm_snapshot* earlier,
    void (*take)(void* user, const berm_instance_changes* changes), void* user);

/* Meshes: mesh.hpp, block_mesh.hpp */

/* Of a tile, a structure, water or a model. An array that Mesh would leave empty is null. */
typedef struct berm_mesh {
  uint32_t size;
  berm_vec3 origin;
  size_t vertex_count, index_count;
  /* Three for each vertex. */
  const float *positions, *normals;
  const uint16_t* indices;
  /* Four for each vertex. */
  const uint8_t* classes;
  const berm_paint_mix* paint;
  /* Of a structure; null for the ground. */
  const char *feature, *material;
  /* Of an instance's model: three for each vertex. */
  const float* colours;
  /* Of the ground, where its recipe has rooms or a biome: four for each vertex. */
  const uint8_t* context;
  /* Of a structure: two for each vertex. */
  const float* uvs;
  /* Of water that is not still: three for each vertex. */
  const float* flow;
} berm_mesh;

typedef struct berm_block_mesh {
  uint32_t size;
  bool is_animated;
  berm_vec3 origin;
  size_t vertex_count, index_count;
  /* Three, three and two for each vertex. */
  const float *positions, *normals, *uvs;
  /* Two for each vertex: an atlas and a tile. */
  const uint16_t* textures;
  const uint16_t* types;
  const uint8_t* light;
  const uint32_t* indices;
  /* How many of the indices are opaque, cut-out and blended. */
  size_t counts[3];
} berm_block_mesh;

typedef void (*berm_take_mesh)(void* user, const berm_mesh* mesh);
typedef void (*berm_take_block_mesh)(void* user, const berm_block_mesh* mesh);

BERM_API berm_status berm_snapshot_mesh(const berm_snapshot* snapshot, berm_tile_key tile,
                                        berm_take_mesh take, void* user);
BERM_API berm_status berm_snapshot_structures(const berm_snapshot* snapshot, berm_area area,
                                              berm_take_mesh take, void* user);

/* Instances: instances.hpp */

typedef struct berm_instance {
  uint32_t size;
  uint32_t type;
  berm_instance_id id;
  berm_vec3 position, forward, up, scale;
  berm_visibility hidden;
} berm_instance;
BERM_API berm_status berm_snapshot_instance(const berm_snapshot* snapshot, berm_instance_id id,
                                            berm_instance* instance);
BERM_API berm_status berm_snapshot_instances(const berm_snapshot* snapshot, berm_area area,
                                             berm_instance* instances, size_t capacity,
                                             size_t* count);

typedef struct berm_instance_batch {
  uint32_t size;
  uint32_t type;
  berm_vec3 origin;
  size_t count;
  const berm_instance_id* ids;
  /* Twelve for each. */
  const float* transforms;
  const float* ranks;
} berm_instance_batch;
BERM_API berm_status berm_snapshot_instance_batches(
    const berm_snapshot* snapshot, berm_tile_key tile, double share,
    void (*take)(void* user, const berm_instance_batch* batch), void* user);
/* The built-in model of a type, at a detail from 0 to 3. */
BERM_API berm_status berm_snapshot_instance_model(const berm_snapshot* snapshot, uint32_t type,
                                                  int32_t detail, berm_take_mesh take, void* user);

/* A user's own art: art.hpp */

typedef struct berm_image {
  uint32_t size;
  int32_t width, height, layers;
  size_t byte_count;
  const uint8_t* rgba;
} berm_image;

typedef struct berm_model_material {
  uint32_t size;
  const char* name;
  float colour[4];
  float roughness, metalness, alpha_cutoff;
  bool is_two_sided;
  /* Each is an index into the model's images, or -1. */
  int32_t albedo_image, normal_image, surface_image;
} berm_model_material;

typedef struct berm_model_part {
  uint32_t size;
  /* From 0, which is the finest, to 3. */
  int32_t detail;
  uint32_t material;
  size_t vertex_count, index_count;
  /* Three, three, two and three for each vertex. The last two may be null. */
  const float *positions, *normals, *uvs, *colours;
  const uint32_t* indices;
} berm_model_part;

typedef struct berm_model {
  uint32_t size;
  size_t part_count, material_count, image_count;
  const berm_model_part* const* parts;
  const berm_model_material* const* materials;
  const berm_image* const* images;
} berm_model;
/* Lends the model that an edit gave to a type; nothing if it has a built-in one. */
BERM_API berm_status berm_snapshot_own_model(const berm_snapshot* snapshot, uint32_t type,
                                             void (*take)(void* user, const berm_model* model),
                                             void* user);

/* Blocks: blocks.hpp */

typedef int32_t berm_face;
enum {
  BERM_FACE_WEST,
  BERM_FACE_EAST,
  BERM_FACE_SOUTH,
  BERM_FACE_NORTH,
  BERM_FACE_BOTTOM,
  BERM_FACE_TOP
};
typedef struct berm_block_hit {
  uint32_t size;
  bool hit;
  berm_placed_block block;
  berm_face face;
  berm_vec3 position;
  double distance;
} berm_block_hit;

typedef int32_t berm_mesher;
enum { BERM_MESHER_CUBES, BERM_MESHER_CULLED, BERM_MESHER_GREEDY };
typedef struct berm_block_mesh_settings {
  uint32_t size;
  berm_mesher mesher;
  bool ambient_occlusion;
  /* If set, the animated mesh is as it is at `phase`, with its frames in its textures. */
  bool has_phase;
  uint64_t phase;
} berm_block_mesh_settings;
#define BERM_BLOCK_MESH_SETTINGS_INIT \
  {sizeof(berm_block_mesh_settings), BERM_MESHER_GREEDY, false, false, 0}

typedef struct berm_block_look {
  uint32_t size;
  uint8_t colour[4];
  double glow;
  /* The tile that its animation shows; -1 if it has none, and -2 if the frame is blank. */
  int32_t frame;
} berm_block_look;

typedef struct berm_block_summary {
  uint32_t size;
  uint64_t count;
  berm_vec3 centroid;
} berm_block_summary;

/* A rectangle of like faces, for hosts that make their own vertices. */
typedef struct berm_block_face {
  uint8_t at[3], face, extent[2], occlusion, state;
  uint16_t type;
} berm_block_face;

BERM_API berm_status berm_snapshot_block_summary(const berm_snapshot* snapshot,
                                                 berm_block_summary* summary);
BERM_API berm_status berm_snapshot_block_faces(const berm_snapshot* snapshot, berm_chunk_key chunk,
                                               const berm_block_mesh_settings* settings,
                                               berm_block_face* faces, size_t capacity,
                                               size_t* count);
BERM_API berm_status berm_snapshot_changed_chunks(const berm_snapshot* snapshot,
                                                  const berm_snapshot* earlier,
                                                  const berm_block_mesh_settings* settings,
                                                  berm_chunk_key* chunks, size_t capacity,
                                                  size_t* count);
BERM_API berm_status berm_snapshot_block(const berm_snapshot* snapshot, berm_block_index at,
                                         berm_placed_block* block);
BERM_API berm_status berm_snapshot_raycast_blocks(const berm_snapshot* snapshot,
                                                  const berm_ray* ray, berm_block_hit* hit);
/* With a null area, all of them. */
BERM_API berm_status berm_snapshot_chunks(const berm_snapshot* snapshot, const berm_area* area,
                                          berm_chunk_key* chunks, size_t capacity, size_t* count);
BERM_API berm_status berm_snapshot_block_meshes(const berm_snapshot* snapshot, berm_chunk_key chunk,
                                                const berm_block_mesh_settings* settings,
                                                berm_take_block_mesh take, void* user);
BERM_API berm_status berm_snapshot_block_look(const berm_snapshot* snapshot, uint16_t type,
                                              uint64_t phase, berm_block_look* look);
/* A square of pixels, four bytes each. */
BERM_API berm_status berm_snapshot_block_texture(const berm_snapshot* snapshot, uint16_t atlas,
                                                 uint16_t tile, uint8_t* rgba, size_t capacity,
                                                 size_t* count);

/* The scene: scene.hpp, tile_images.hpp, look.hpp */

/* An image that TileImages would leave empty is null. */
typedef struct berm_tile_images {
  uint32_t size;
  berm_vec3 origin;
  double spacing;
  /* 65 x 65, with two bytes for each normal. */
  const float* heights;
  const uint8_t* normals;
  /* 66 x 66, and 64 x 64. */
  const uint8_t *classes, *holes;
  size_t layer_count;
  /* The paint has 65 x 65 for each of the layers. */
  const uint8_t *layers, *paint;
  /* 65 x 65, with two bytes for each. */
  const uint8_t* earthworks;
} berm_tile_images;

typedef struct berm_tile_morph {
  float inside;
  float edges[4];
} berm_tile_morph;

typedef struct berm_collider {
  uint32_t size;
  /* One of these three is set; the others are -1 or null. */
  int32_t ground_class, block_type;
  const char* structure;
  berm_vec3 origin;
  size_t vertex_count, index_count;
  const float* positions;
  const uint32_t* indices;
} berm_collider;

/* What was not asked for, or is not there, is null. */
typedef struct berm_tile {
  uint32_t size;
  berm_tile_key key;
  berm_area area;
  double low, high, error, instance_share;
  bool wants_collider;
  const berm_mesh *mesh, *water;
  const berm_tile_images* images;
  size_t batch_count, structure_count, collider_count;
  const berm_instance_batch* const* batches;
  const berm_mesh* const* structures;
  const berm_collider* const* colliders;
  /* What it was built from. Do not destroy it. */
  const berm_snapshot* snapshot;
} berm_tile;

typedef struct berm_chunk {
  uint32_t size;
  berm_chunk_key key;
  size_t mesh_count, collider_count;
  const berm_block_mesh* const* meshes;
  const berm_collider* const* colliders;
  const berm_snapshot* snapshot;
} berm_chunk;

/* Where the shader puts a vertex of the grid, from the tile's origin; NaN if it has no data. */
BERM_API berm_status berm_grid_vertex(const berm_tile_images* images, const berm_tile_morph* morph,
                                      int32_t index, berm_vec3* position);
/* A list of indices. */
BERM_API berm_status berm_tile_grid(int32_t skip, uint16_t* indices, size_t capacity,
                                    size_t* count);
/* The textures that all tiles share. The palette is a list of 272 x 3 x 4 floats. */
typedef void (*berm_take_image)(void* user, const berm_image* image);
BERM_API berm_status berm_pattern_texture(berm_take_image take, void* user);
BERM_API berm_status berm_snapshot_art_texture(const berm_snapshot* snapshot, uint64_t most_bytes,
                                               berm_take_image take, void* user);
BERM_API berm_status berm_snapshot_palette_texture(const berm_snapshot* snapshot, float* texels,
                                                   size_t capacity, size_t* count);
/* It changes whenever those last two do, or any own model. */
BERM_API berm_status berm_snapshot_look_hash(const berm_snapshot* snapshot, uint64_t* hash);
/* Three numbers: linear red, green and blue. */
BERM_API berm_status berm_albedo_of(const char* name, double* albedo);

/* Streaming: stream.hpp */

/* Any may be null. They are called only within a tick, and as the streamer is destroyed. If one
 * returns false, the tick fails and leaves the scene as it was, and the next tries again. */
typedef struct berm_mesh_host {
  uint32_t size;
  void* user;
  /* For the ground's mesh alone. It is not called if there is a `create_tile`. */
  bool (*create)(void* user, berm_tile_key key, const berm_mesh* mesh, bool wants_collider);
  void (*remove)(void* user, berm_tile_key key);
  /* For one or two meshes alone. It is not called if there is a `create_whole_chunk`. */
  bool (*create_chunk)(void* user, berm_chunk_key key, const berm_block_mesh* const* meshes,
                       size_t count);
  void (*remove_chunk)(void* user, berm_chunk_key key);
  bool (*create_tile)(void* user, const berm_tile* tile);
  void (*morph)(void* user, berm_tile_key key, const berm_tile_morph* morph);
  bool (*prepare)(void* user, const berm_tile* tile);
  void (*abandon)(void* user, berm_tile_key key);
  bool (*create_whole_chunk)(void* user, const berm_chunk* chunk);
} berm_mesh_host;
#define BERM_MESH_HOST_INIT \
  {sizeof(berm_mesh_host), NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL}

typedef int32_t berm_ground_form;
enum { BERM_GROUND_MESHES, BERM_GROUND_IMAGES, BERM_GROUND_NONE };
typedef struct berm_stream_settings {
  uint32_t size;
  berm_surface surface;
  double view_distance;
  /* Of a tick. */
  double budget_seconds;
  uint64_t memory;
  /* 0 for no colliders. */
  double collision_distance;
  int32_t block_distance;
  bool ambient_occlusion;
  /* Each is 0 for none of them. */
  double instance_distance, structure_distance;
  double instance_full_distance, morph_seconds, least_move, slow_frame;
  /* Of a tick, until the first view is built. */
  double first_budget_seconds;
  /* 0 for no limit. */
  uint64_t max_tiles;
  berm_ground_form ground;
  int32_t batch, first_batch;
  berm_mesher mesher;
  bool water, colliders, normals, follow, keep_far_tiles;
} berm_stream_settings;
#define BERM_STREAM_SETTINGS_INIT \
  {sizeof(berm_stream_settings),  \
   BERM_SURFACE_TOP,              \
   100e3,                         \
   0.001,                         \
   512U << 20U,                   \
   0,                             \
   512,                           \
   false,                         \
   0,                             \
   0,                             \
   800,                           \
   0.5,                           \
   2,                             \
   1.0 / 30,                      \
   0.01,                          \
   0,                             \
   BERM_GROUND_MESHES,            \
   64,                            \
   256,                           \
   BERM_MESHER_GREEDY,            \
   false,                         \
   false,                         \
   true,                          \
   true,                          \
   false}

typedef struct berm_viewer {
  uint32_t size;
  berm_vec3 eye;
  /* It matters only with `frustum_only`. */
  berm_vec3 direction;
  double aspect, field_of_view, pixel_error;
  int32_t lines;
  /* 0 for no limit. */
  double cell_pixels;
  bool frustum_only;
} berm_viewer;
#define BERM_VIEWER_INIT \
  {sizeof(berm_viewer), {0, 0, 0}, {0, 0, 0}, 16.0 / 9, 60, 2, 1080, 0, false}

typedef struct berm_stream_figures {
  uint32_t size;
  bool is_built;
  size_t tiles, chunks, bytes, pending;
  double coarsening;
  uint64_t sent_bytes, created, dropped;
  size_t building;
  int32_t block_distance;
} berm_stream_figures;

typedef int32_t berm_tile_event_kind;
enum { BERM_TILE_READY, BERM_TILE_REMOVED };
typedef struct berm_tile_event {
  uint32_t size;
  berm_tile_event_kind kind;
  berm_tile_key key;
  berm_area area;
} berm_tile_event;

/* It keeps the world alive. `settings` and `figures` may be null. */
BERM_API berm_status berm_streamer_create(const berm_world* world, const berm_mesh_host* host,
                                          const berm_stream_settings* settings,
                                          berm_streamer** streamer);
BERM_API berm_status berm_streamer_tick(berm_streamer* streamer, const berm_viewer* viewers,
                                        size_t count, double frame_time,
                                        berm_stream_figures* figures);
BERM_API berm_status berm_streamer_finish(berm_streamer* streamer, const berm_viewer* viewers,
                                          size_t count, berm_stream_figures* figures);
BERM_API berm_status berm_streamer_set_collision_areas(berm_streamer* streamer,
                                                       const berm_area* areas, size_t count);
/* With a null snapshot, it follows the world again. The snapshot may be destroyed at once. */
BERM_API berm_status berm_streamer_show(berm_streamer* streamer, const berm_snapshot* snapshot);
/* What the last tick did, in order. */
BERM_API berm_status berm_streamer_events(const berm_streamer* streamer, berm_tile_event* events,
                                          size_t capacity, size_t* count);
/* The world as the host's tiles show it, for you to destroy. It is refused before the first tick.
 */
BERM_API berm_status berm_streamer_snapshot(const berm_streamer* streamer,
                                            berm_snapshot** snapshot);
/* Where the host has no tile, the level is -1. */
BERM_API berm_status berm_streamer_rendered_at(const berm_streamer* streamer, berm_vec2 point,
                                               berm_tile_key* key);
BERM_API berm_status berm_streamer_has_blocks_at(const berm_streamer* streamer, berm_vec2 point,
                                                 bool* has_blocks);
BERM_API void berm_streamer_destroy(berm_streamer* streamer);

/* One view, with no ticks: select.hpp, stream.hpp */

/* A tile, and by how many levels its neighbours are coarser. */
typedef struct berm_mesh_tile {
  berm_tile_key key;
  int32_t coarser[4], coarser_at_corners[4];
} berm_mesh_tile;

BERM_API berm_status berm_snapshot_select_tiles(const berm_snapshot* snapshot, berm_area area,
                                                const berm_viewer* viewer, berm_mesh_tile* tiles,
                                                size_t capacity, size_t* count);
/* Of the settings, these two use what says which parts a tile has. A view uses those of blocks too,
 * and gives them half of `memory`. With a null area it is of the imported data, or 100 km all
 * round. */
BERM_API berm_status berm_snapshot_stream_tiles(const berm_snapshot* snapshot,
                                                const berm_mesh_tile* tiles, size_t count,
                                                const berm_mesh_host* host,
                                                const berm_stream_settings* settings);
BERM_API berm_status berm_snapshot_stream_view(const berm_snapshot* snapshot, const berm_area* area,
                                               const berm_viewer* viewer,
                                               const berm_mesh_host* host,
                                               const berm_stream_settings* settings);

#ifdef __cplusplus
}
#endif

#endif

#include <berm/text.hpp>

#include "boundary.hpp"

namespace berm::c {
namespace {

static_assert(BERM_CAUSE_BLOCKS == static_cast<int>(Cause::blocks) &&
              BERM_FACE_TOP == static_cast<int>(Face::top) &&
              BERM_MESHER_GREEDY == static_cast<int>(Mesher::greedy));

constexpr berm_error_code number_of(ErrorCode code) { return static_cast<int>(code) + 1; }
static_assert(BERM_ERROR_UNAVAILABLE == number_of(ErrorCode::unavailable));

Failure& last_failure() {
  thread_local Failure failure{BERM_OK};
  return failure;
}

std::filesystem::path path_of(const char* file) {
  const std::string name = text_of(file, "the file");
  return std::u8string(name.begin(), name.end());
}

Executor executor_of(const berm_host& host) {
  if (host.threads < 0 || host.threads > 1024)
    throw Failure{BERM_BAD_ARGUMENT, "the host's threads must be from 0 to 1024"};
  if (host.submit == nullptr) return host.threads == 1 ? Executor() : thread_pool(host.threads);
  using Job = std::function<void()>;
  return {[host](Job job) {
            host.submit(
                host.user, [](void* data) { (*std::unique_ptr<Job>(static_cast<Job*>(data)))(); },
                new Job(std::move(job)));
          },
          [host] { return std::max(2, host.threads); }};
}

Host host_of(const berm_host* given) {
  if (given == nullptr) return {};
  const berm_host own = read(given, "the host");
  Host host{.executor = executor_of(own), .memory = own.memory, .history_bytes = own.history_bytes};
  if (own.log != nullptr)
    host.log = [own](std::string_view line) { own.log(own.user, std::string(line).c_str()); };
  return host;
}

template <class Make>
berm_status make_world(berm_world** world, Make make) {
  return guarded([&] {
    need(world, "the place for the world") = nullptr;
    *world = new berm_world{std::make_shared<World>(value_of(make()))};
  });
}

}  // namespace

berm_status failed(Failure failure) { return (last_failure() = std::move(failure)).status; }

}  // namespace berm::c

using namespace berm;
using namespace berm::c;

const char* berm_last_error() { return last_failure().message.c_str(); }

berm_error_code berm_last_error_code() {
  return last_failure().status == BERM_OK ? BERM_ERROR_NONE : number_of(last_failure().code);
}

const char* berm_version() {
  static const std::string text(version());
  return text.c_str();
}

berm_status berm_world_create(const berm_world_settings* settings, const berm_host* host,
                              berm_world** world) {
  return make_world(world, [&] {
    const berm_world_settings& own = read(settings, "the settings");
    if (own.recipe == nullptr) return World::of_blocks(host_of(host), {.size = own.spacing});
    const Recipe recipe = value_of(
        std::strchr(own.recipe, '{') != nullptr ? parse_recipe(own.recipe) : preset(own.recipe));
    return World::create({own.with_foliage ? with_foliage(recipe) : recipe, own.seed, own.spacing},
                         host_of(host));
  });
}

berm_status berm_world_from_samples(const berm_sample_settings* settings, const berm_host* host,
                                    berm_world** world) {
  return make_world(world, [&] {
    const berm_sample_settings& own = read(settings, "the settings");
    const std::int32_t* all = &need(own.heights_mm, "heights_mm");
    const auto copy = [&](const Window& window, std::span<std::int32_t> heights_mm) {
      for (std::int64_t row = 0; row < window.height; ++row) {
        std::copy_n(all + (window.y + row) * own.columns + window.x, window.width,
                    &heights_mm[row * window.width]);
      }
      return Result<void>();
    };
    return World::from_samples({.origin = from_c(own.origin),
                                .columns = own.columns,
                                .rows = own.rows,
                                .sample_spacing = own.sample_spacing,
                                .spacing = own.spacing,
                                .crs = own.crs != nullptr ? own.crs : "",
                                .read = copy},
                               host_of(host));
  });
}

berm_status berm_world_open(const char* file, const berm_host* host, berm_world** world) {
  return make_world(world, [&] { return World::open(path_of(file), host_of(host)); });
}

void berm_world_destroy(berm_world* world) { delete world; }

berm_status berm_world_save(berm_world* world) {
  return guarded([&] { value_of(world_of(world).save()); });
}

berm_status berm_world_save_as(berm_world* world, const char* file, bool replace) {
  return guarded([&] { value_of(world_of(world).save_as(path_of(file), {replace})); });
}

berm_status berm_world_undo(berm_world* world) {
  return guarded([&] { value_of(world_of(world).undo()); });
}

berm_status berm_world_redo(berm_world* world) {
  return guarded([&] { value_of(world_of(world).redo()); });
}

berm_status berm_world_begin_stroke(berm_world* world, const char* label) {
  return guarded([&] { value_of(world_of(world).begin_stroke(text_of(label, "the label"))); });
}

berm_status berm_world_end_stroke(berm_world* world) {
  return guarded([&] { value_of(world_of(world).end_stroke()); });
}

berm_status berm_world_cancel_stroke(berm_world* world) {
  return guarded([&] { value_of(world_of(world).cancel_stroke()); });
}

berm_status berm_world_changes_since(const berm_world* world, uint64_t* sequence, uint32_t bits,
                                     berm_change* changes, size_t capacity, size_t* count) {
  return guarded([&] {
    Cursor cursor{need(sequence, "the sequence"), static_cast<std::uint16_t>(bits)};
    const auto convert = [](const Change& change) {
      return berm_change{0,           change.sequence, static_cast<int>(change.cause),
                         change.bits, change.levels,   to_c(change.area)};
    };
    write_list(world_of(world).changes_since(cursor), convert, changes, capacity, count);
    *sequence = cursor.sequence;
  });
}

berm_status berm_world_patch_since(const berm_world* world, uint64_t sequence, uint8_t* patch,
                                   size_t capacity, size_t* count) {
  return guarded(
      [&] { copy_list(value_of(world_of(world).patch_since(sequence)), patch, capacity, count); });
}

berm_status berm_world_apply_patch(berm_world* world, const uint8_t* patch, size_t count) {
  return guarded([&] {
    value_of(world_of(world).apply_patch(array_of<const std::byte>(patch, count, "the patch")));
  });
}

berm_status berm_world_source_sequence(const berm_world* world, uint64_t* sequence) {
  return guarded(
      [&] { need(sequence, "the sequence") = world_of(world).source_sequence().value_or(0); });
}

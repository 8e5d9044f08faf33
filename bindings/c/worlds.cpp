#include <berm/text.hpp>

#include "boundary.hpp"

namespace berm::c {

template <>
struct Growth<berm_host> {
  static constexpr std::size_t first_size = offsetof(berm_host, journal_entries);
  static constexpr berm_host defaults = BERM_HOST_INIT;
};

template <>
struct Growth<berm_sample_settings> {
  static constexpr std::size_t first_size = offsetof(berm_sample_settings, seed);
  static constexpr berm_sample_settings defaults{};
};

namespace {

static_assert(BERM_CLASS_FILL == static_cast<int>(GroundClass::fill) &&
              BERM_WALL_PORTAL_FOLD == static_cast<int>(Wall::Kind::portal_fold) &&
              BERM_SIDE_ACROSS == static_cast<int>(Wall::Side::across));
static_assert(BERM_CAUSE_BLOCKS == static_cast<int>(Cause::blocks) &&
              BERM_FACE_TOP == static_cast<int>(Face::top) &&
              BERM_MESHER_GREEDY == static_cast<int>(Mesher::greedy));

constexpr berm_error_code number_of(ErrorCode code) { return static_cast<int>(code) + 1; }
static_assert(BERM_ERROR_UNAVAILABLE == number_of(ErrorCode::unavailable));

Failure& last_failure() {
  thread_local Failure failure{BERM_OK};
  return failure;
}

Progress& progress_of_thread() {
  thread_local Progress progress;
  return progress;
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
  Host host{.executor = executor_of(own),
            .memory = fitted(own.memory),
            .history_bytes = fitted(own.history_bytes),
            .journal_entries = fitted(own.journal_entries)};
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

ByteSource source_of(const berm_byte_source* given) {
  const std::shared_ptr<const berm_byte_source> own(new berm_byte_source(read(given, "the source")),
                                                    [](const berm_byte_source* source) {
                                                      if (source->close != nullptr)
                                                        source->close(source->user);
                                                      delete source;
                                                    });
  need(own->read, "the source's `read`");
  ByteSource source{
      own->byte_count, [own](std::uint64_t offset, std::span<std::byte> out) -> Result<void> {
        if (own->read(own->user, offset, reinterpret_cast<std::uint8_t*>(out.data()), out.size()))
          return {};
        return Error{"the host's `read` failed at byte " + std::to_string(offset)};
      }};
  if (own->name != nullptr) source.name = own->name;
  return source;
}

}  // namespace

Progress current_progress() { return progress_of_thread(); }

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

void berm_set_progress(bool (*progress)(void*, double), void* user) {
  progress_of_thread() = progress != nullptr ? std::bind_front(progress, user) : Progress();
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
    if (own.read == nullptr) need(own.heights_mm, "heights_mm");
    const auto copy = [&](const Window& window,
                          std::span<std::int32_t> heights_mm) -> Result<void> {
      if (own.read != nullptr) {
        const berm_window at{window.x, window.y, window.width, window.height, window.level};
        if (own.read(own.user, &at, heights_mm.data())) return {};
        return Error{"the host's `read` failed at row " + std::to_string(window.y), ErrorCode::io};
      }
      for (int row = 0; row < window.height; ++row) {
        std::copy_n(own.heights_mm + (window.y + row) * own.columns + window.x, window.width,
                    &heights_mm[static_cast<std::size_t>(row) * window.width]);
      }
      return {};
    };
    std::optional<Recipe> recipe;
    if (own.recipe != nullptr) recipe = value_of(parse_recipe(own.recipe));
    return World::from_samples({.origin = from_c(own.origin),
                                .columns = own.columns,
                                .rows = own.rows,
                                .sample_spacing = own.sample_spacing,
                                .spacing = own.spacing,
                                .crs = own.crs != nullptr ? own.crs : "",
                                .recipe = recipe,
                                .seed = own.seed,
                                .read = copy,
                                .progress = current_progress()},
                               host_of(host));
  });
}

berm_status berm_world_open(const char* file, const berm_host* host, berm_world** world) {
  return make_world(world, [&] { return World::open(path_of(file), host_of(host)); });
}

berm_status berm_world_of_blocks(const berm_snapshot* source, const berm_host* host,
                                 berm_world** world) {
  return make_world(world, [&] { return World::of_blocks(ground_of(source), host_of(host)); });
}

berm_status berm_world_from_bytes(const uint8_t* bytes, size_t count, const berm_host* host,
                                  berm_world** world) {
  return make_world(world,
                    [&] { return World::from_bytes(bytes_of(bytes, count), host_of(host)); });
}

berm_status berm_world_from_source(const berm_byte_source* source, const berm_host* host,
                                   berm_world** world) {
  return make_world(world, [&] {
    ByteSource own = source_of(source);
    return World::from_source(std::move(own), host_of(host));
  });
}

berm_status berm_world_load_game(const berm_snapshot* shipped, const uint8_t* saved, size_t count,
                                 const berm_host* host, berm_world** world) {
  return make_world(world, [&] {
    return World::load_game(ground_of(shipped), bytes_of(saved, count), host_of(host));
  });
}

void berm_world_destroy(berm_world* world) { delete world; }

berm_status berm_world_save(berm_world* world) {
  return guarded([&] { value_of(world_of(world).save(current_progress())); });
}

berm_status berm_world_save_as(berm_world* world, const char* file, bool replace) {
  return guarded(
      [&] { value_of(world_of(world).save_as(path_of(file), {replace, current_progress()})); });
}

berm_status berm_world_prepare_for_fork(berm_world* world) {
  return guarded([&] { value_of(world_of(world).prepare_for_fork()); });
}

berm_status berm_world_to_bytes(const berm_world* world, bool history, berm_take_bytes take,
                                void* user) {
  return guarded([&] { lend(value_of(world_of(world).to_bytes({history})), take, user); });
}

berm_status berm_world_save_game(const berm_world* world, const berm_snapshot* shipped,
                                 bool history, berm_take_bytes take, void* user) {
  return guarded([&] {
    lend(value_of(world_of(world).save_game(ground_of(shipped), {history})), take, user);
  });
}

#include "world/dense_model.hpp"

#include <algorithm>
#include <cmath>

namespace berm::test {
namespace {

constexpr int width = model_window.width;
constexpr Window far_window{0, 0, (width + 3) / 4, (model_window.height + 3) / 4, 2};
constexpr Area surroundings{{-10, -10}, {220, 150}};

double base_height(std::int64_t x, std::int64_t y) {
  return std::abs(x - 130) < 5 && std::abs(y - 60) < 9 ? NAN : rough_height(x, y);
}

Vec2 position_of(std::size_t index, const Window& window, double offset = 0) {
  const auto [row, column] = std::div(static_cast<int>(index), window.width);
  return {(column << window.level) + offset, (row << window.level) + offset};
}

bool is_cell(std::size_t index) {
  return holds({{0, 0}, {width - 2, model_window.height - 2}}, position_of(index, model_window));
}

}  // namespace

Reading::Reading(const Snapshot& ground)
    : natural(posts_of(ground.surface(Surface::natural), model_window)),
      modified(posts_of(ground, model_window)),
      top(posts_of(ground.surface(Surface::top), model_window)),
      water(posts_of(ground.surface(Surface::water), model_window)),
      far(posts_of(ground, far_window)),
      paint(model_window.size()),
      classes(model_window.size()),
      holes(model_window.size()) {
  must(ground.read_paint(model_window, paint));
  must(ground.read_classes(model_window, classes));
  must(ground.read_holes(model_window, holes));
}

void Reading::refresh(const Change& change, const Reading& truth) {
  const auto take = [&](auto Reading::* array, int bits, const Window& window, double offset) {
    for (std::size_t i = 0; i < window.size() && (change.bits & bits) != 0; ++i) {
      if (holds(change.area, position_of(i, window, offset))) (this->*array)[i] = (truth.*array)[i];
    }
  };
  if ((change.levels & 1U << far_window.level) != 0)
    take(&Reading::far, changed::heights, far_window, 0);
  if (change.levels != 0 && change.cause != Cause::overrun) return;
  take(&Reading::natural, changed::heights, model_window, 0);
  take(&Reading::modified, changed::heights, model_window, 0);
  take(&Reading::top, changed::heights | changed::cover, model_window, 0);
  take(&Reading::water, changed::water, model_window, 0);
  take(&Reading::paint, changed::paint, model_window, 0);
  take(&Reading::classes, changed::ground_class, model_window, 0.5);
  take(&Reading::holes, changed::holes, model_window, 0.5);
}

std::string Reading::first_difference(const Reading& other) const {
  for (const auto& [name, same] : {std::pair("natural", natural == other.natural),
                                   {"modified", modified == other.modified},
                                   {"top", top == other.top},
                                   {"water", water == other.water},
                                   {"far", far == other.far},
                                   {"paint", paint == other.paint},
                                   {"classes", classes == other.classes},
                                   {"holes", holes == other.holes}}) {
    if (!same) return name;
  }
  return "";
}

World DenseModel::new_world(const Host& host) {
  return sampled_world({.columns = width, .rows = model_window.height}, base_height, host);
}

DenseModel::DenseModel()
    : heights_(posts_of(new_world().snapshot(), model_window)),
      cover_(model_window.size()),
      paint_(model_window.size()),
      classes_(model_window.size()),
      holes_(model_window.size()) {}

void DenseModel::for_each_under(const Brush& brush, double offset,
                                const std::function<void(std::size_t)>& change) {
  for (std::size_t i = 0; i < model_window.size(); ++i) {
    const Vec2 at = position_of(i, model_window, offset);
    if (std::hypot(at.x - brush.path[0].x, at.y - brush.path[0].y) <= brush.radius &&
        (offset == 0 || is_cell(i)))
      change(i);
  }
}

Edit DenseModel::random_brush(Random& random) {
  const Vec2 at = random.in(surroundings);
  const Brush brush = hard({std::round(at.x), std::round(at.y)}, random.whole(1, 50));
  const auto set_heights = [&](const auto& height) {
    for_each_under(brush, 0, [&](std::size_t i) {
      heights_[i] = heights_[i] == no_data ? no_data : height(heights_[i]);
    });
  };
  const int value = random.whole(0, 4);
  switch (random.whole(0, 4)) {
    case 0:
      set_heights([&](std::int32_t old) { return old + (value - 2) * 3000; });
      return Raise{brush, (value - 2) * 3.0};
    case 1:
      set_heights([&](std::int32_t /*old*/) { return 95'000 + value * 5000; });
      return Flatten{brush, 95.0 + value * 5};
    case 2:
      for_each_under(brush, 0,
                     [&](std::size_t i) { paint_[i] = {{static_cast<std::uint8_t>(value)}}; });
      return Paint{brush, std::array{"grass", "dirt", "rock", "sand", "snow"}[value]};
    case 3:
      for_each_under(brush, 0.5,
                     [&](std::size_t i) { classes_[i] = static_cast<GroundClass>(value); });
      return Classify{brush, static_cast<GroundClass>(value)};
    default:
      for_each_under(brush, 0.5,
                     [&](std::size_t i) { holes_[i] = static_cast<std::uint8_t>(value % 2); });
      return Hole{brush, value % 2 == 1};
  }
}

Edit DenseModel::random_arrays(Random& random) {
  const Window window{random.whole(-10, 200), random.whole(-10, 130), random.whole(1, 80),
                      random.whole(1, 80)};
  const bool is_extension = random.whole(0, 1) == 0;
  Extension given{"snow", {window}};
  Arrays& arrays = given.arrays;
  for (std::size_t i = 0; i < window.size(); ++i) {
    const auto weight = static_cast<std::uint8_t>(random.whole(1, 127));
    arrays.heights_mm.push_back(random.whole(0, 9) == 0 ? no_data : random.whole(90'000, 120'000));
    arrays.paint.push_back({{2, 0}, {static_cast<std::uint8_t>(255 - weight), weight}});
    arrays.classes.push_back(static_cast<GroundClass>(random.whole(0, 6)));
    given.cover_mm.push_back(random.whole(0, 900));

    const auto x = static_cast<int>(window.x + i % window.width);
    const auto y = static_cast<int>(window.y + i / window.width);
    if (x < 0 || y < 0 || x >= width || y >= model_window.height) continue;
    const std::size_t post = y * width + x;
    if (arrays.heights_mm[i] != no_data) heights_[post] = arrays.heights_mm[i];
    paint_[post] = arrays.paint[i];
    if (is_cell(post)) classes_[post] = arrays.classes[i];
    if (is_extension) cover_[post] = given.cover_mm[i];
  }
  if (is_extension) return given;
  return HostImport{arrays};
}

Edit DenseModel::random_feature(Random& random) {
  const std::string name = std::to_string(random.whole(1, 3));
  auto place = std::ranges::find(corridors_, name, &Corridor::name);
  const bool is_new = place == corridors_.end();
  if (is_new) {
    place = corridors_.insert(
        place,
        {.name = name, .points = {{30, 30, 100}, {100, 70, 100}, {190, 90, 100}}, .reach = 12});
  } else if (random.whole(0, 2) == 0) {
    corridors_.erase(place);
    return Remove{name};
  }
  const Vec2 at = random.in(surroundings);
  if (!is_new && place->spans.empty() && random.whole(0, 1) == 0) {
    place->points[1] = {at.x, at.y, 95};
    return MovePoint{name, 1, at, 95};
  }
  place->points[random.whole(0, 2)] = {at.x, at.y, random.between(90, 120)};
  const double run =
      std::hypot(place->points[1].x - place->points[0].x, place->points[1].y - place->points[0].y);
  place->spans.assign(random.whole(0, 1),
                      {static_cast<Span::Kind>(random.whole(0, 1)), run / 3, run});
  return *place;
}

Edit DenseModel::random_edit(Random& random) {
  const int kind = random.whole(0, 11);
  if (kind < 6) return random_brush(random);
  if (kind < 8) return random_arrays(random);
  if (kind < 10) return random_feature(random);
  if (kind == 10) return sea_ = {sea_.level ? std::nullopt : std::optional(90.0)};
  return lake_.emplace(Lake{
      "tarn", {random.in(surroundings), random.in(surroundings), random.in(surroundings)}, 110});
}

Reading DenseModel::expected() const {
  World world = sampled_world(
      {.columns = width, .rows = model_window.height}, [&](std::int64_t x, std::int64_t y) {
        return heights_[y * width + x] == no_data ? NAN : heights_[y * width + x] / 1000.0;
      });
  for (const Corridor& corridor : corridors_) must(world.apply(corridor));
  must(world.apply(sea_));
  if (lake_) must(world.apply(*lake_));

  Reading reading(world.snapshot());
  reading.paint = paint_;
  for (std::size_t i = 0; i < model_window.size(); ++i) {
    if (reading.classes[i] == GroundClass::soil) reading.classes[i] = classes_[i];
    reading.holes[i] |= holes_[i];
    if (reading.top[i] != no_data) reading.top[i] += cover_[i];
  }
  for (std::size_t i = 0; i < far_window.size(); ++i) {
    const Vec2 at = position_of(i, far_window);
    reading.far[i] = reading.modified[static_cast<std::size_t>(at.y * width + at.x)];
  }
  return reading;
}

}  // namespace berm::test

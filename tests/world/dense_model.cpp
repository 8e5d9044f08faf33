#include "world/dense_model.hpp"

#include <algorithm>
#include <cmath>

#include "earthworks/corridor.hpp"
#include "earthworks/junctions/shared_ground.hpp"
#include "earthworks/plate.hpp"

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

std::vector<DenseModel::Laid>::iterator DenseModel::find(const std::string& name) {
  return std::ranges::find(features_, name,
                           [](const Laid& laid) { return laid.feature->info().name; });
}

Edit DenseModel::lay(const Edit& edit) {
  const auto no_ground = [](std::span<const Vec2> /*points*/, std::span<double> heights) {
    std::ranges::fill(heights, NAN);
    return Result<void>();
  };
  const Corridor* line = std::get_if<Corridor>(&edit);
  const SharedFeature made =
      must(line != nullptr ? make_corridor(*line, {1, no_ground, [](std::string_view) {}})
                           : make_plate(std::get<Plate>(edit)));
  const auto place = find(made->info().name);
  (place == features_.end() ? features_.emplace_back() : *place) = {edit, made};
  return edit;
}

Edit DenseModel::random_line(Random& random) {
  const std::string name = std::to_string(random.whole(1, 3));
  const auto place = find(name);
  const bool is_new = place == features_.end();
  if (!is_new && random.whole(0, 2) == 0) {
    features_.erase(place);
    return Remove{name};
  }
  Corridor line{
      .name = name, .points = {{30, 30, 100}, {100, 70, 100}, {190, 90, 100}}, .reach = 12};
  if (!is_new) line = std::get<Corridor>(place->edit);
  const Vec2 at = random.in(surroundings);
  if (!is_new && line.spans.empty() && random.whole(0, 1) == 0) {
    line.points[1] = {at.x, at.y, 95};
    lay(line);
    return MovePoint{name, 1, at, 95};
  }
  line.points[random.whole(0, 2)] = {at.x, at.y, random.between(90, 120)};
  const double run =
      std::hypot(line.points[1].x - line.points[0].x, line.points[1].y - line.points[0].y);
  line.spans.assign(random.whole(0, 1),
                    {static_cast<Span::Kind>(random.whole(0, 1)), run / 3, run});
  return lay(line);
}

Edit DenseModel::small_feature(const std::string& name, Random& random) {
  const Vec2 at = random.in({{0, 0}, {200, 130}});
  const Vec2 run = random.in({{4, -15}, {15, 15}});
  const double z = random.between(95, 110);
  if (random.whole(0, 19) == 0)
    return lay(Plate{name, {at, {at.x + 9, at.y}, {at.x, at.y + 9}}, z, {}, 1, 1, 4});
  return lay(
      Corridor{name, {{at.x, at.y, z}, {at.x + run.x, at.y + run.y, z + 1}}, {2, 2}, 1, 1, 4});
}

std::vector<Edit> DenseModel::crowd(int count, Random& random) {
  std::vector<Edit> edits;
  while (std::ssize(edits) < count)
    edits.push_back(small_feature("small " + std::to_string(++named_), random));
  return edits;
}

Edit DenseModel::random_feature(Random& random) {
  if (named_ == 0 || random.whole(0, 4) == 0) return random_line(random);
  const auto any_index = [&] { return random.whole(0, static_cast<int>(features_.size()) - 1); };
  const auto place = features_.begin() + any_index();
  Laid laid = *place;
  const std::string name = laid.feature->info().name;
  const int kind = name.starts_with("small") ? random.whole(0, 5) : 5;
  if (kind == 0) return crowd(1, random).front();
  if (kind == 1) return small_feature(name, random);
  if (kind == 2) {
    const std::string to = "small " + std::to_string(++named_);
    place->feature = must(laid.feature->renamed(to));
    return Rename{name, to};
  }
  const int index = any_index();
  features_.erase(place);
  if (kind == 3) return Remove{name};
  features_.insert(features_.begin() + index, std::move(laid));
  return Reorder{name, static_cast<std::size_t>(index)};
}

Edit DenseModel::random_edit(Random& random) {
  if (named_ > 0 && random.whole(0, 2) > 0) return random_feature(random);
  const int kind = random.whole(0, 11);
  if (kind < 6) return random_brush(random);
  if (kind < 8) return random_arrays(random);
  if (kind < 10) return random_feature(random);
  if (kind == 10) return sea_ = {sea_.level ? std::nullopt : std::optional(90.0)};
  return lake_.emplace(Lake{
      "tarn", {random.in(surroundings), random.in(surroundings), random.in(surroundings)}, 110});
}

void DenseModel::bake(TileKey tile, Reading& reading) const {
  const Window window = window_of(tile);
  // Calls `use(x, y, index in the model)` for those of a square of the tile that the model has.
  const auto for_each_within = [&](int side, const auto& use) {
    for (int y = 0; y < side && window.y + y < model_window.height; ++y) {
      for (int x = 0; x < side && window.x + x < width; ++x)
        use(x, y, (window.y + y) * width + window.x + x);
    }
  };
  std::vector<std::int32_t> heights(window.size(), no_data);
  for_each_within(tile_posts,
                  [&](int x, int y, auto i) { heights[y * tile_posts + x] = heights_[i]; });
  Cells cells;
  std::vector<const Feature*> stack;
  stack.reserve(features_.size());
  for (const Laid& laid : features_) stack.push_back(laid.feature.get());
  bake_together(stack, {}, window, heights, &cells);
  cells.resize(std::size_t{tile_cells} * tile_cells);
  for_each_within(tile_cells, [&](int x, int y, auto i) {
    reading.modified[i] = reading.top[i] = heights[y * tile_posts + x];
    reading.classes[i] = cells[y * tile_cells + x].ground_class();
    reading.holes[i] = cells[y * tile_cells + x].hole() ? 1 : 0;
  });
}

Reading DenseModel::expected() const {
  World world = sampled_world(
      {.columns = width, .rows = model_window.height}, [&](std::int64_t x, std::int64_t y) {
        return heights_[y * width + x] == no_data ? NAN : heights_[y * width + x] / 1000.0;
      });
  must(world.apply(sea_));
  if (lake_) must(world.apply(*lake_));

  Reading reading(world.snapshot());
  const TileBox tiles = tiles_owning(box_of(model_window));
  for (std::int64_t index = 0; index < tiles.count(); ++index) bake(tiles[index], reading);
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

#include <algorithm>
#include <cmath>

#include <berm/export.hpp>

#include "base/spelling.hpp"
#include "base/try.hpp"
#include "base/units.hpp"
#include "formats/export/output_file.hpp"

namespace berm {
namespace {

/// Where the plot lies in the picture, whose y runs down.
constexpr Area plot{{70, 20}, {1380, 370}};

class SectionDrawing {
 public:
  explicit SectionDrawing(std::span<const Station> stations) : stations_(stations) {
    for (const Station& row : stations) {
      low_ = std::min({low_, row.position.z - 2, row.ground.value_or(HUGE_VAL) - 2});
      high_ = std::max({high_, row.position.z + 2, row.ground.value_or(-HUGE_VAL) + 2});
    }
  }

  std::string svg() const {
    const auto ground = [](const Station& row) { return row.ground; };
    const auto formation = [](std::optional<Span::Kind> kind) {
      return [=](const Station& row) {
        return !kind || row.span == kind ? std::optional(row.position.z) : std::nullopt;
      };
    };
    return std::string(signature::svg) + R"(<rect width="1400" height="420" fill="white"/>)" +
           path(ground, true, R"(fill="#e6dcc3" stroke="#8a7a52")") + axes() +
           path(formation({}), false, R"(fill="none" stroke="#b3261e" stroke-width="2")") +
           path(formation(Span::Kind::tunnel), false,
                R"(fill="none" stroke="#222" stroke-width="6")") +
           path(formation(Span::Kind::bridge), false,
                R"(fill="none" stroke="#1f6fb2" stroke-width="6")") +
           R"(<text x="70" y="412">Stations and heights in metres. Red: the formation. Black: tunnel. Blue: bridge.</text></svg>)"
           "\n";
  }

 private:
  double x_of(double distance) const {
    return std::lerp(plot.min.x, plot.max.x,
                     (distance - stations_.front().distance) /
                         (stations_.back().distance - stations_.front().distance));
  }

  double y_of(double height) const {
    return std::lerp(plot.max.y, plot.min.y, (height - low_) / (high_ - low_));
  }

  /// Each run of stations that have a height is one stroke, which may be closed along the bottom.
  template <class Height>
  std::string path(Height height_of, bool closed, std::string_view style) const {
    std::string steps;
    bool drawing = false;
    for (const Station& row : stations_) {
      const std::optional<double> height = height_of(row);
      if (!height) continue;
      if (!drawing) {
        steps +=
            fmt::format("M{:.1f} {:.1f}", x_of(row.distance), closed ? plot.max.y : y_of(*height));
      }
      steps += fmt::format("L{:.1f} {:.1f}", x_of(row.distance), y_of(*height));
      drawing = &row != &stations_.back() && height_of((&row)[1]);
      if (!drawing && closed) steps += fmt::format("V{}", plot.max.y);
    }
    return fmt::format(R"(<path d="{}" {}/>)", steps, style);
  }

  std::string axes() const {
    std::string text;
    const auto each_tick = [](double first, double last, auto draw) {
      const double step = round_interval((last - first) / 12);
      for (std::int64_t i = ceil_to_int(first / step); static_cast<double>(i) * step <= last; ++i)
        draw(static_cast<double>(i) * step);
    };
    const double start = stations_.front().station - stations_.front().distance;
    each_tick(stations_.front().station, start + stations_.back().distance, [&](double tick) {
      // Beyond an equation, a tick's station is no longer round.
      const Station& row = *std::ranges::lower_bound(stations_.begin(), stations_.end() - 1,
                                                     tick - start, {}, &Station::distance);
      const Station& before = &row == stations_.data() ? row : (&row)[-1];
      const bool counts_down =
          to_mm(before.station - row.station - (row.distance - before.distance)) == 0;
      const double onward = tick - start - row.distance;
      const double station = to_metres(to_mm(row.station + (counts_down ? -onward : onward)));
      text += fmt::format(
          R"(<path d="M{0:.1f} {1}V{2}" stroke="black" opacity="0.12"/><text x="{0:.1f}" y="{3}" text-anchor="middle">{4:.8g}</text>)",
          x_of(tick - start), plot.min.y, plot.max.y, plot.max.y + 18, station);
    });
    each_tick(low_, high_, [&](double height) {
      text += fmt::format(
          R"(<path d="M{1} {0:.1f}H{2}" stroke="black" opacity="0.12"/><text x="{3}" y="{0:.1f}" dy="4" text-anchor="end">{4:.8g}</text>)",
          y_of(height), plot.min.x, plot.max.x, plot.min.x - 8, height);
    });
    return text;
  }

  std::span<const Station> stations_;
  double low_ = HUGE_VAL;
  double high_ = -HUGE_VAL;
};

}  // namespace

Result<void> save_long_section(std::span<const Station> stations, const std::filesystem::path& file,
                               const SaveSettings& settings) {
  if (lowercase(file.extension().string()) != ".svg")
    return fail("{}: a long section is an SVG; end the name in .svg", file.string());
  if (stations.size() < 2 || !(stations.front().distance < stations.back().distance))
    return fail("{}: a long section needs two stations or more, in order", file.string());
  return write_output(SectionDrawing(stations).svg(), file, settings);
}

}  // namespace berm

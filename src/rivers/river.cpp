// A river as a Feature. Its bed is a parabola, and its banks rise from the water's edge. Where the
// ground is lower they are dikes. The water is laid on the posts as far as a cell's diagonal beyond
// its edge, and all of those have ground that is no lower, so the rim of its mesh is never in the
// air.

#include "rivers/river.hpp"

#include <numbers>

#include "base/angles.hpp"
#include "base/require.hpp"
#include "base/try.hpp"
#include "base/units.hpp"

namespace berm {
namespace {

/// The steepest that a line's earthworks are left beside a channel, as metres across for each up.
constexpr double abutment_slope = 1.25;

/// Water that is whiter than this has worn its bed down to rock.
constexpr double rocky_rapids = 0.3;

class RiverFeature final : public Watercourse {
 public:
  RiverFeature(const River& river, std::vector<RiverNode> nodes, double spacing)
      : banks_{.name = river.name,
               .bank_slope = river.bank_slope,
               .reach = river.reach,
               .bed = river.bed,
               .rounded = false,
               .in_network = river.in_network},
        course_(std::move(nodes)),
        spacing_(spacing),
        rims_(course_.margins_for(std::numbers::sqrt2 * spacing + to_metres(1))),
        widest_rim_(std::ranges::max(rims_)),
        hash_(hash_of(record())),
        info_{river.name, "river", course_.length(), grown(course_.boxes().whole().area, reach())} {
    info_.width = std::ranges::min(course_.nodes(), {}, &RiverNode::width).width;
  }

  const FeatureInfo& info() const override { return info_; }
  const Hash& hash() const override { return hash_; }
  bool is_in_a_network() const override { return banks_.in_network; }

  Result<void> save(Archive& archive) const override {
    BERM_TRY(archive.put(record()));
    return {};
  }

  Result<Edit> as_edit() const override {
    River river = banks_;
    const std::vector<RiverNode>& nodes = course_.nodes();
    for (const RiverNode& node : nodes)
      river.points.push_back({node.at, node.level, node.width, node.depth});
    river.width = {nodes.front().width, nodes.back().width};
    river.depth = {nodes.front().depth, nodes.back().depth};
    return river;
  }

  Result<SharedFeature> renamed(const std::string& name) const override {
    River river = banks_;
    river.name = name;
    river.in_network = false;
    return river_of(river, course_.nodes(), spacing_);
  }

  bool reaches(const Area& area) const override { return !range(area).empty(); }

  double posts_reached(double spacing) const override {
    const double width = std::ranges::max(course_.nodes(), {}, &RiverNode::width).width +
                         2 * reach() + tile_cells * spacing;
    return (course_.length() + width) * width / (spacing * spacing);
  }

  HeightRange range(const Area& area) const override {
    HeightRange range;
    const Area around = grown(area, reach());
    const auto take_whole = [&](const BoxTree::Box& box) {
      const bool is_inside = shared(box.area, around) == box.area;
      if (is_inside) range.include(box.heights);
      return is_inside;
    };
    course_.boxes().search(
        around, take_whole,
        [&](std::size_t /*stretch*/, const BoxTree::Box& box) { range.include(box.heights); });
    if (!range.empty()) range.high = clamp_height(range.high + to_mm(freeboard));
    return range;
  }

  HeightRange water_range() const override {
    return {clamp_height(to_mm(course_.nodes().back().level)),
            clamp_height(to_mm(course_.nodes().front().level))};
  }

  void flood(const Grid& grid, const Window& window,
             std::span<std::int32_t> heights) const override {
    std::vector<std::pair<double, double>> nearest(window.size(), {HUGE_VAL, 0});
    course_.sweep(grid, window, widest_rim_,
                  [&](int post, const ChannelPass& pass, std::size_t stretch) {
                    if (pass.gap <= rims_[stretch])
                      nearest[post] = std::min(nearest[post], {pass.gap, pass.level});
                  });
    for (std::size_t post = 0; post < nearest.size(); ++post) {
      const auto [gap, level] = nearest[post];
      if (gap != HUGE_VAL) heights[post] = std::max(heights[post], clamp_height(to_mm(level)));
    }
  }

  void limit(const Grid& grid, const Window& window,
             std::span<ChannelLimits> limits) const override {
    course_.sweep(grid, window, reach(),
                  [&](int post, const ChannelPass& pass, std::size_t stretch) {
                    tighten(pass, rims_[stretch], limits[post]);
                  });
  }

  void add_passes(Vec2 point, double reach, std::vector<ChannelPass>& passes) const override {
    course_.for_stretches_near({point, point}, std::max(reach, 0.0), [&](std::size_t stretch) {
      if (const std::optional<ChannelPass> pass = course_.pass_of(stretch, point, reach))
        passes.push_back({*pass, this, pass->gap});
    });
  }

  ChannelSection section_at(double distance) const override { return course_.section_at(distance); }

  std::vector<std::array<ChannelSection, 2>> stretches_in(const Area& area,
                                                          double step) const override {
    std::vector<std::array<ChannelSection, 2>> stretches;
    std::int64_t next = 0;
    course_.for_stretches_near(area, step, [&](std::size_t stretch) {
      const auto [from, to] = course_.ends_of(stretch);
      for (next = std::max(next, floor_to_int(from / step)); static_cast<double>(next) * step < to;
           ++next) {
        stretches.push_back({section_at(static_cast<double>(next) * step),
                             section_at(static_cast<double>(next + 1) * step)});
      }
    });
    return stretches;
  }

  Result<std::vector<Station>> stations(double step) const override {
    BERM_TRY(require_range("the step", step, std::max(0.001, course_.length() / 1e7), 1e9));
    std::vector<Station> rows;
    for (std::int64_t index = 0; rows.empty() || rows.back().distance < course_.length(); ++index) {
      const double wanted = static_cast<double>(index) * step;
      const double distance =
          wanted > course_.length() - to_metres(0.5) ? course_.length() : wanted;
      const ChannelSection section = section_at(distance);
      rows.push_back({.station = distance,
                      .position = {section.centre.x, section.centre.y, section.level},
                      .distance = distance,
                      .heading = in_degrees_from_east(angle_of(section.direction)),
                      .grade = -section.grade});
    }
    return rows;
  }

  std::function<double(Vec2)> distances_in(const Area& /*area*/) const override {
    return [this](Vec2 point_mm) { return course_.distance_at(in_metres(point_mm)); };
  }

 private:
  /// From the water's edge.
  double reach() const { return banks_.reach + widest_rim_; }

  /// Over some metres from the foot of a slope, which steepens without end toward the reach and so
  /// needs no wall.
  double rise_over(double run, double slope) const {
    const double share = run / reach();
    return run / slope / std::max(1 - share * share, 1e-9);
  }

  void tighten(const ChannelPass& pass, double rim, ChannelLimits& limits) const {
    const double across = 1 + pass.gap / pass.half_width;
    const double bed = pass.level - pass.depth * (1 - across * across);
    if (pass.gap < 0) {
      limits.bed = std::min(limits.bed, bed);
      if (!pass.is_open) limits.raised_bed = std::max(limits.raised_bed, bed);
    } else {
      const double bank = pass.level + rise_over(pass.gap, banks_.bank_slope);
      limits.bank = std::min(limits.bank, bank);
      const double beyond = std::max(pass.gap - rim - freeboard * banks_.bank_slope, 0.0);
      const double fall = rise_over(pass.gap, banks_.bank_slope) * beyond / std::max(pass.gap, rim);
      const double dike = std::min(bank, pass.level + freeboard - fall);
      double& least = pass.gap <= rim ? limits.crest : limits.dike;
      if (!pass.is_open) least = std::max(least, dike);
    }

    const double opening =
        pass.gap < 0
            ? bed
            : pass.level + rise_over(pass.gap, std::min(abutment_slope, banks_.bank_slope));
    if (!pass.is_small() && opening < limits.under_bridge) {
      limits.under_bridge = opening;
      limits.bridged_level = pass.level;
    } else if (pass.is_small() && opening < limits.beside_culvert) {
      limits.beside_culvert = opening;
      limits.stream = this;
      limits.stream_distance = pass.distance;
    }
    if (pass.gap >= limits.gap) return;
    limits.gap = pass.gap;
    limits.bed_class = pass.rapids() > rocky_rapids ? GroundClass::rock : banks_.bed;
  }

  /// docs/format-parts.md gives the layout.
  Record record() const {
    ByteWriter out;
    out.put(river_kind.number, spacing_, banks_.bank_slope, banks_.reach,
            static_cast<std::uint8_t>(banks_.bed));
    out.put_count(banks_.in_network ? 1 : 0);
    out.put_text(banks_.name);
    std::array<std::int64_t, 5> last{};
    for (const RiverNode& node : course_.nodes()) {
      const std::array now{to_mm(node.at.x), to_mm(node.at.y), to_mm(node.level), to_mm(node.width),
                           to_mm(node.depth)};
      for (std::size_t i = 0; i < now.size(); ++i) out.put_signed(now[i] - last[i]);
      out.put_count(node.is_open ? 1 : 0);
      last = now;
    }
    return {{}, out.take()};
  }

  /// All of its edit but its course.
  River banks_;
  Course course_;
  double spacing_;
  /// For each stretch, how far beyond the water's edge its posts go.
  std::vector<double> rims_;
  double widest_rim_;
  Hash hash_;
  FeatureInfo info_;
};

bool may_follow(const RiverNode& node, const RiverNode* before) {
  return require_position("", Vec3{node.at.x, node.at.y, node.level}) &&
         require_width_and_depth(node.width, node.depth) &&
         (before == nullptr || (node.at != before->at && node.level <= before->level));
}

}  // namespace

Result<void> require_width_and_depth(double width, double depth) {
  BERM_TRY(require_range("\"width\"", width, 0.1, 2000));
  return require_range("\"depth\"", depth, 0.05, 200);
}

Result<void> require_sound_section(const River& river) {
  BERM_TRY(require_name("\"name\"", river.name));
  for (const std::size_t end : {0, 1})
    BERM_TRY(require_width_and_depth(river.width[end], river.depth[end]));
  BERM_TRY(require_range("\"bank_slope\"", river.bank_slope, 0.1, 100));
  BERM_TRY(require_range("\"reach\"", river.reach, 5, 500));
  if (river.bed < GroundClass::formation) return {};
  return fail(R"("bed" must be soil, rock, gravel, sand, mud, ice or paved)");
}

SharedFeature river_of(const River& river, std::vector<RiverNode> nodes, double spacing) {
  return std::make_shared<RiverFeature>(river, std::move(nodes), spacing);
}

Result<SharedFeature> load_river(const Archive& /*archive*/, const Record& record) {
  ByteReader in(record.payload);
  in.get<std::uint8_t>();
  River river;
  double spacing = 0;
  in.get_into(spacing, river.bank_slope, river.reach);
  river.bed = static_cast<GroundClass>(in.get<std::uint8_t>());
  river.in_network = in.get_count() != 0;
  river.name = in.get_text();
  std::vector<RiverNode> nodes;
  for (std::array<double, 5> mm{}; !in.at_end();) {
    for (double& value : mm) value += static_cast<double>(in.get_signed());
    const RiverNode node{in_metres(Vec2{mm[0], mm[1]}), to_metres(mm[2]), to_metres(mm[3]),
                         to_metres(mm[4]), in.get_count() != 0};
    if (!may_follow(node, nodes.empty() ? nullptr : &nodes.back())) in.reject();
    nodes.push_back(node);
  }
  if (!in.complete() || nodes.size() < 2 || !require_sound_section(river) ||
      !require_spacing("", spacing))
    return malformed("river", hash_of(record));
  return river_of(river, std::move(nodes), spacing);
}

}  // namespace berm

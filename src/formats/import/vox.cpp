// MagicaVoxel's format is a list of chunks: models, a palette, and the nodes of a scene graph. Its
// axes are Berm's.

#include <algorithm>
#include <charconv>
#include <map>
#include <set>
#include <span>

#include <berm/import.hpp>
#include <berm/text.hpp>

#include "base/bytes.hpp"
#include "base/paths.hpp"
#include "base/spelling.hpp"
#include "base/try.hpp"

namespace berm {
namespace {

constexpr std::int32_t max_model_side = 4096;
constexpr std::size_t max_voxels = std::size_t{1} << 26U;
constexpr std::size_t max_visits = std::size_t{1} << 20U;
constexpr int max_scene_depth = 256;

using Triple = std::array<std::int64_t, 3>;
using VoxColour = std::array<std::uint8_t, 4>;
using Attributes = std::map<std::string, std::string>;

struct VoxModel {
  std::array<std::int32_t, 3> size{};
  /// x, y, z and a colour's number.
  std::vector<std::array<std::uint8_t, 4>> voxels;
};

/// Quarter turns and mirrors, and then a shift.
struct VoxPose {
  std::array<int, 3> axes{0, 1, 2};
  Triple signs{1, 1, 1};
  Triple shift{};

  Triple turned(const Triple& at) const {
    return {signs[0] * at[axes[0]], signs[1] * at[axes[1]], signs[2] * at[axes[2]]};
  }

  VoxPose after(const VoxPose& inner) const {
    VoxPose both{.signs = turned(inner.signs), .shift = turned(inner.shift)};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      both.axes[axis] = inner.axes[axes[axis]];
      both.shift[axis] += shift[axis];
    }
    return both;
  }
};

struct VoxNode {
  VoxPose pose;
  std::vector<std::int32_t> children;
  std::optional<std::int32_t> model;
  bool is_hidden = false;
  std::int32_t layer = -1;
};

/// Of a file with none of its own: a cube of colours, and then ramps of red, green, blue and grey.
std::array<VoxColour, 256> usual_palette() {
  std::array<VoxColour, 256> palette{};
  const auto level = [](int step) { return static_cast<std::uint8_t>(255 - 51 * (step % 6)); };
  for (int i = 0; i < 215; ++i) palette[i + 1] = {level(i / 36), level(i / 6), level(i), 255};
  constexpr std::array<std::uint8_t, 10> ramp{238, 221, 187, 170, 136, 119, 85, 68, 34, 17};
  for (int i = 0; i < 40; ++i) {
    for (int part = 0; part < 3; ++part)
      palette[216 + i][part] = i / 10 == part || i >= 30 ? ramp[i % 10] : 0;
  }
  return palette;
}

std::string_view text_of(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Calls `read` as often as the next number says, or until the bytes run out.
template <class Read>
void read_counted(ByteReader& in, Read read) {
  for (auto count = in.get<std::uint32_t>(); count > 0 && !in.failed(); --count) read();
}

Attributes read_attributes(ByteReader& in) {
  Attributes attributes;
  read_counted(in, [&] {
    const std::string key(text_of(in.take(in.get<std::uint32_t>())));
    attributes[key] = text_of(in.take(in.get<std::uint32_t>()));
  });
  return attributes;
}

bool parse_numbers(std::string_view text, std::span<std::int64_t> numbers) {
  for (std::int64_t& number : numbers) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(' ')));
    std::int32_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc()) return false;
    number = value;
    text.remove_prefix(end - text.data());
  }
  return text.find_first_not_of(' ') == std::string_view::npos;
}

bool says_hidden(const Attributes& attributes) {
  const auto hidden = attributes.find("_hidden");
  return hidden != attributes.end() && hidden->second == "1";
}

/// A key frame that has no number is the first.
std::int64_t frame_number_of(const Attributes& frame) {
  std::int64_t number = 0;
  if (const auto given = frame.find("_f"); given != frame.end())
    parse_numbers(given->second, {&number, 1});
  return number;
}

Result<VoxPose> pose_of(const Attributes& frame) {
  VoxPose pose;
  if (const auto shift = frame.find("_t");
      shift != frame.end() && !parse_numbers(shift->second, pose.shift))
    return fail("a translation is {}, and not three whole numbers", quote(shift->second));
  const auto turn = frame.find("_r");
  if (turn == frame.end()) return pose;
  std::int64_t bits = 0;
  const bool is_number = parse_numbers(turn->second, {&bits, 1}) && bits >= 0 && bits < 128;
  const auto first = static_cast<int>(bits & 3);
  const auto second = static_cast<int>(bits >> 2 & 3);
  if (!is_number || first == second || std::max(first, second) > 2)
    return fail("a rotation is {}, which stands for none", quote(turn->second));
  pose.axes = {first, second, 3 - first - second};
  for (int axis = 0; axis < 3; ++axis) pose.signs[axis] = (bits >> (4 + axis) & 1) != 0 ? -1 : 1;
  return pose;
}

class VoxScene {
 public:
  Result<void> read(std::span<const std::byte> bytes) {
    ByteReader file(bytes);
    if (text_of(file.take(4)) != "VOX ")
      return fail("is not a MagicaVoxel file: it does not start with \"VOX \"");
    file.get<std::int32_t>();  // Every version has the same chunks.
    const bool has_main = text_of(file.take(4)) == "MAIN";
    const auto [own, nested] = file.get<std::array<std::uint32_t, 2>>();
    file.take(own);
    ByteReader chunks(file.take(nested));
    if (file.failed()) return fail(ErrorCode::damaged, "is cut short; copy or save it again");
    if (!has_main) return fail("has no MAIN chunk");
    while (!chunks.at_end()) {
      const std::string_view name = text_of(chunks.take(4));
      const auto [size, inner] = chunks.get<std::array<std::uint32_t, 2>>();
      ByteReader content(chunks.take(size));
      chunks.take(inner);
      if (chunks.failed())
        return fail(ErrorCode::damaged, "its chunk {} runs past the end of the file", quote(name));
      const Result<void> sound = read_chunk(name, content);
      if (content.failed())
        return fail(ErrorCode::damaged, "its chunk {} holds less than it says", quote(name));
      BERM_TRY(sound);
    }
    return {};
  }

  Result<PlaceBlocks> place(BlockIndex at) {
    if (nodes_.empty()) {
      if (is_animation_ && models_.size() > 1) models_.resize(1);
      // With no graph, they would all lie in one place.
      for (std::int64_t next = 0; const VoxModel& model : models_) {
        const auto [x, y, z] = model.size;
        BERM_TRY(add(model, {.shift = {next + x / 2, y / 2, z / 2}}));
        next += std::int64_t{x} + 1;
      }
    } else {
      BERM_TRY(visit(0, {}, 0));
    }
    if (count_ == 0) return fail("has no voxels{}", has_hidden_ ? " but hidden ones" : "");
    Triple least{INT64_MAX, INT64_MAX, INT64_MAX};
    for_each_voxel([&](const Triple& cell, std::uint8_t /*colour*/) {
      for (std::size_t axis = 0; axis < 3; ++axis) least[axis] = std::min(least[axis], cell[axis]);
    });
    PlaceBlocks edit;
    edit.blocks.reserve(count_);
    std::array<std::optional<std::uint16_t>, 256> types;
    for_each_voxel([&](const Triple& cell, std::uint8_t colour) {
      if (!types[colour]) {
        const auto [red, green, blue, alpha] = palette_[colour];
        types[colour] = edit.types.size();
        edit.types.push_back(fmt::format("#{:02x}{:02x}{:02x}", red, green, blue));
      }
      // One that is out of range stays so, for World::apply to refuse.
      const auto index = [&](std::size_t axis, std::int32_t start) {
        return static_cast<std::int32_t>(
            std::min<std::int64_t>(cell[axis] - least[axis] + start, INT32_MAX));
      };
      edit.blocks.push_back({{index(0, at.i), index(1, at.j), index(2, at.k)}, *types[colour]});
    });
    return edit;
  }

 private:
  Result<void> read_chunk(std::string_view name, ByteReader& in) {
    if (name == "SIZE") size_ = in.get<std::array<std::int32_t, 3>>();
    if (name == "PACK") is_animation_ = true;
    if (name == "LAYR") {
      const auto layer = in.get<std::int32_t>();
      if (says_hidden(read_attributes(in))) hidden_layers_.insert(layer);
    }
    if (name == "XYZI") return read_model(in);
    if (name == "RGBA") {
      for (VoxColour& colour : std::span(palette_).subspan(1)) in.get_into(colour);
    }
    if (name == "nTRN" || name == "nGRP" || name == "nSHP") return read_node(name, in);
    return {};
  }

  Result<void> read_model(ByteReader& in) {
    if (!size_) return fail("model {} has voxels and no size", models_.size() + 1);
    if (std::ranges::max(*size_) > max_model_side) {
      return fail(ErrorCode::limit, "model {} is {} voxels across, and the limit is {}",
                  models_.size() + 1, std::ranges::max(*size_), max_model_side);
    }
    VoxModel& model = models_.emplace_back(VoxModel{*size_});
    size_.reset();
    read_counted(in, [&] { in.get_into(model.voxels.emplace_back()); });
    for (const auto& [x, y, z, colour] : model.voxels) {
      if (x < model.size[0] && y < model.size[1] && z < model.size[2]) continue;
      return fail("model {} is {} x {} x {}, and has a voxel at {},{},{}", models_.size(),
                  model.size[0], model.size[1], model.size[2], x, y, z);
    }
    return {};
  }

  Result<void> read_node(std::string_view name, ByteReader& in) {
    const auto [entry, is_new] = nodes_.try_emplace(in.get<std::int32_t>());
    if (!is_new) return fail("its scene has two nodes numbered {}", entry->first);
    VoxNode& node = entry->second;
    node.is_hidden = says_hidden(read_attributes(in));
    if (name == "nGRP") {
      read_counted(in, [&] { in.get_into(node.children.emplace_back()); });
      return {};
    }
    if (name == "nTRN") {
      const auto [child, reserved, layer] = in.get<std::array<std::int32_t, 3>>();
      node.children = {child};
      node.layer = layer;
    }
    // Of an animation, the first frame counts.
    std::optional<Attributes> first;
    read_counted(in, [&] {
      const auto model = name == "nSHP" ? std::optional(in.get<std::int32_t>()) : std::nullopt;
      Attributes frame = read_attributes(in);
      if (first && frame_number_of(*first) <= frame_number_of(frame)) return;
      first = std::move(frame);
      node.model = model;
    });
    const Result<VoxPose> pose = pose_of(first.value_or(Attributes()));
    BERM_TRY(pose);
    node.pose = *pose;
    return {};
  }

  Result<void> visit(std::int32_t number, const VoxPose& outer, int depth) {
    const auto found = nodes_.find(number);
    if (found == nodes_.end()) return fail("its scene refers to node {}, which it lacks", number);
    if (depth > max_scene_depth)
      return fail("node {} of its scene holds itself, or lies too deep", number);
    if (++visits_ > max_visits)
      return fail(ErrorCode::limit, "its scene has more than {} parts", max_visits);
    const auto& [own, children, model, is_hidden, layer] = found->second;
    if (is_hidden || hidden_layers_.contains(layer)) {
      has_hidden_ = true;
      return {};
    }
    const VoxPose pose = outer.after(own);
    for (const std::int32_t child : children) {
      BERM_TRY(visit(child, pose, depth + 1));
    }
    if (!model) return {};
    if (*model < 0 || *model >= std::ssize(models_)) {
      return fail("its scene refers to model {}, and it has {}", std::int64_t{*model} + 1,
                  models_.size());
    }
    return add(models_[*model], pose);
  }

  Result<void> add(const VoxModel& model, const VoxPose& pose) {
    count_ += model.voxels.size();
    if (count_ > max_voxels)
      return fail(ErrorCode::limit, "its scene has more than {} voxels, the limit", max_voxels);
    posed_.emplace_back(&model, pose);
    return {};
  }

  template <class Use>
  void for_each_voxel(Use use) const {
    for (const auto& [model, pose] : posed_) {
      for (const auto& voxel : model->voxels) {
        // In halves, from the corner nearest the model's middle, which is what it turns about.
        Triple cell{};
        for (std::size_t axis = 0; axis < 3; ++axis)
          cell[axis] = 2 * (std::int64_t{voxel[axis]} - model->size[axis] / 2) + 1;
        cell = pose.turned(cell);
        for (std::size_t axis = 0; axis < 3; ++axis)
          cell[axis] = (cell[axis] >> 1) + pose.shift[axis];
        use(cell, voxel[3]);
      }
    }
  }

  std::optional<std::array<std::int32_t, 3>> size_;
  std::vector<VoxModel> models_;
  std::array<VoxColour, 256> palette_ = usual_palette();
  std::map<std::int32_t, VoxNode> nodes_;
  std::vector<std::pair<const VoxModel*, VoxPose>> posed_;
  std::set<std::int32_t> hidden_layers_;
  /// Whether its models are frames, as in files from before there were scenes.
  bool is_animation_ = false;
  bool has_hidden_ = false;
  std::size_t visits_ = 0;
  std::size_t count_ = 0;
};

}  // namespace

Result<PlaceBlocks> read_vox(const std::filesystem::path& file, BlockIndex at) {
  const Result<std::string> bytes = read_text(file);
  BERM_TRY(bytes);
  VoxScene scene;
  const Result<void> sound = scene.read(std::as_bytes(std::span(*bytes)));
  Result<PlaceBlocks> edit = sound ? scene.place(at) : sound.error();
  if (!edit) return within(utf8_of(file), edit.error());
  return edit;
}

}  // namespace berm

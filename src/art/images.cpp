#include "art/images.hpp"

#include <algorithm>
#include <cmath>

#include <berm/limits.hpp>

#include "base/try.hpp"
#include "base/units.hpp"

namespace berm {
namespace {

constexpr std::size_t channel_count = 4;

/// What a channel is stored less: red and blue mostly follow green.
std::uint8_t guide_of(const std::uint8_t* pixel, std::size_t channel) {
  return channel % 2 == 0 ? pixel[1] : 0;
}

/// Resamples each row with a tent filter, and gives the outcome with its rows as columns.
RgbaImage resampled_and_turned(const RgbaImage& image, int width) {
  RgbaImage turned{image.height, width};
  turned.rgba.resize(channel_count * width * image.height);
  const double stride = static_cast<double>(image.width) / width;
  const double radius = std::max(stride, 1.0);
  std::vector<std::pair<std::size_t, float>> taps;
  std::uint8_t* out = turned.rgba.data();
  for (int x = 0; x < width; ++x) {
    const double middle = (x + 0.5) * stride - 0.5;
    float total = 0;
    taps.clear();
    for (std::int64_t at = ceil_to_int(middle - radius); at <= floor_to_int(middle + radius);
         ++at) {
      const auto weight =
          static_cast<float>(1 - std::abs(static_cast<double>(at) - middle) / radius);
      taps.emplace_back(channel_count * (at - floor_div(at, image.width) * image.width), weight);
      total += weight;
    }
    for (int y = 0; y < image.height; ++y) {
      const std::uint8_t* row = &image.rgba[channel_count * y * image.width];
      std::array<float, channel_count> sums{};
      for (const auto& [start, weight] : taps) {
        for (std::size_t i = 0; i < channel_count; ++i)
          sums[i] += weight * static_cast<float>(row[start + i]);
      }
      for (const float sum : sums) *out++ = static_cast<std::uint8_t>((2 * sum / total + 1) / 2);
    }
  }
  return turned;
}

}  // namespace

Result<void> require_image_size(std::int64_t width, std::int64_t height) {
  if (std::max(width, height) <= limits::image_side) return {};
  return fail(ErrorCode::limit, "is {} x {} pixels, and the limit is {} a side; scale it down",
              width, height, limits::image_side);
}

Result<void> validate(const RgbaImage& image) {
  BERM_TRY(require_image_size(image.width, image.height));
  if (image.width > 0 && image.height > 0 &&
      image.rgba.size() == channel_count * image.width * image.height)
    return {};
  return fail("is {} x {} pixels and has {} bytes; it needs some pixels, and four bytes for each",
              image.width, image.height, image.rgba.size());
}

Bytes encode_image(const RgbaImage& image) {
  ByteWriter out;
  out.put_count(image.width);
  out.put_count(image.height);
  Bytes bytes = out.take();
  bytes.reserve(bytes.size() + image.rgba.size() + 1);
  for (const std::size_t channel : {1, 0, 2, 3}) {
    std::uint8_t last = 0;
    for (std::size_t at = 0; at < image.rgba.size(); at += channel_count) {
      const auto value =
          static_cast<std::uint8_t>(image.rgba[at + channel] - guide_of(&image.rgba[at], channel));
      bytes.push_back(static_cast<std::byte>(value - last));
      last = value;
    }
  }
  return bytes;
}

std::optional<RgbaImage> decode_image(std::span<const std::byte> bytes) {
  ByteReader in(bytes);
  const auto side = [&] {
    return static_cast<int>(std::min<std::uint64_t>(in.get_count(), limits::image_side + 1));
  };
  RgbaImage image{side(), side()};
  const std::span<const std::byte> steps = in.take_rest();
  image.rgba.resize(steps.size());
  if (!validate(image)) return std::nullopt;
  const std::byte* step = steps.data();
  for (const std::size_t channel : {1, 0, 2, 3}) {
    std::uint8_t value = 0;
    for (std::size_t at = 0; at < image.rgba.size(); at += channel_count) {
      value += static_cast<std::uint8_t>(*step++);
      image.rgba[at + channel] = value + guide_of(&image.rgba[at], channel);
    }
  }
  return image;
}

RgbaImage resampled(const RgbaImage& image, int width, int height) {
  if (image.width == width && image.height == height) return image;
  return resampled_and_turned(resampled_and_turned(image, width), height);
}

RgbaImage shrunk_to(RgbaImage image, int most_side) {
  const int longer = std::max(image.width, image.height);
  if (longer <= most_side) return image;
  return resampled(image, std::max(1, image.width * most_side / longer),
                   std::max(1, image.height * most_side / longer));
}

double linear_from_srgb(std::uint8_t byte) {
  const double share = byte / 255.0;
  return share <= 0.04045 ? share / 12.92 : std::pow((share + 0.055) / 1.055, 2.4);
}

std::uint8_t srgb_from_linear(double share) {
  const double encoded =
      share <= 0.0031308 ? 12.92 * share : 1.055 * std::pow(share, 1 / 2.4) - 0.055;
  return static_cast<std::uint8_t>(round_to_int(std::clamp(encoded, 0.0, 1.0) * 255));
}

std::array<double, 3> mean_colour(const RgbaImage& image) {
  std::array<std::array<double, 256>, 3> counts{};
  for (std::size_t at = 0; at < image.rgba.size(); at += channel_count) {
    for (std::size_t i = 0; i < counts.size(); ++i) ++counts[i][image.rgba[at + i]];
  }
  std::array<double, 3> mean{};
  for (int byte = 0; byte < 256; ++byte) {
    const double share =
        linear_from_srgb(static_cast<std::uint8_t>(byte)) / image.width / image.height;
    for (std::size_t i = 0; i < mean.size(); ++i) mean[i] += counts[i][byte] * share;
  }
  return mean;
}

}  // namespace berm

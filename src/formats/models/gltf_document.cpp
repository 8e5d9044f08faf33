#include "formats/models/gltf_document.hpp"

#include <algorithm>
#include <limits>

#include <berm/text.hpp>

#include "base/bytes.hpp"
#include "base/paths.hpp"
#include "base/spelling.hpp"
#include "base/try.hpp"
#include "formats/import/images.hpp"
#include "formats/text/json.hpp"
#include "store/raw_file.hpp"

namespace berm {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_model_bytes = std::size_t{1} << 30U;

/// A file that needs any other cannot be drawn without it.
constexpr std::array<std::string_view, 5> known_extensions{
    "KHR_mesh_quantization", "KHR_texture_transform", "KHR_materials_unlit", "KHR_lights_punctual",
    "EXT_texture_webp"};

/// Gives tinygltf the files that a model names, if they are in its folder.
struct ModelFolder {
  Result<std::string> read(const std::string& uri) {
    std::error_code failed;
    const fs::path named = path_from_utf8(uri);
    const fs::path file = fs::weakly_canonical(folder / named, failed);
    const bool is_inside = std::ranges::mismatch(folder, file).in1 == folder.end();
    if (failed || !is_inside || uri.find(':') != std::string::npos) {
      return fail(
          "names {}, which is outside its own folder; export it as a .glb, with its textures "
          "inside",
          quote(uri));
    }
    if (!fs::is_regular_file(file, failed))
      return fail(ErrorCode::not_found, "names {}, which is missing", quote(uri));
    bytes_read += fs::file_size(file, failed);
    if (bytes_read > max_model_bytes)
      return fail(ErrorCode::limit, "names files of more than 1 GiB in all, which is the limit");
    return read_text(file);
  }

  tinygltf::FsCallbacks callbacks() {
    return {[](const std::string& /*uri*/, void* /*own*/) { return true; },
            [](const std::string& uri, void* /*own*/) { return uri; },
            [](std::vector<unsigned char>* out, std::string* /*error*/, const std::string& uri,
               void* own) {
              auto& self = *static_cast<ModelFolder*>(own);
              const Result<std::string> bytes = self.status ? self.read(uri) : self.status.error();
              if (bytes) out->assign(bytes->begin(), bytes->end());
              if (!bytes) self.status = bytes.error();
              return bool(bytes);
            },
            nullptr, this};
  }

  fs::path folder;
  std::uintmax_t bytes_read = 0;
  Result<void> status{};
};

/// An image is decoded only if it is used. The bytes of one in a buffer are not yet known to be
/// there.
bool keep_encoded(tinygltf::Image* image, int /*index*/, std::string* /*error*/,
                  std::string* /*warning*/, int /*width*/, int /*height*/,
                  const unsigned char* bytes, int size, void* /*own*/) {
  if (image->bufferView < 0) image->image.assign(bytes, bytes + size);
  return true;
}

/// What tinygltf would not survive, or would pass over in silence.
Result<void> require_usable(std::string_view text) {
  const Result<Json> json = parse_json(text);
  if (!json || !json->is_object()) {
    return fail(ErrorCode::damaged,
                "is not a .glb or a .gltf, or is damaged or cut short; export it as a .glb");
  }
  for (const Json& name : json->value("extensionsRequired", Json::array())) {
    if (std::ranges::count(known_extensions, name.is_string() ? name.get<std::string>() : "") ==
        0) {
      return fail("needs the extension {}; export it with no compression",
                  quote(name.is_string() ? name.get<std::string>() : ""));
    }
  }
  double bytes = 0;
  for (const Json& buffer : json->value("buffers", Json::array())) {
    if (buffer.contains("byteLength") && buffer["byteLength"].is_number())
      bytes += std::abs(buffer["byteLength"].get<double>());
  }
  if (bytes > max_model_bytes)
    return fail(ErrorCode::limit, "has buffers of more than 1 GiB, which is the limit");
  return {};
}

template <class T>
double number_at(const unsigned char* bytes, bool is_normalised) {
  T value{};
  std::memcpy(&value, bytes, sizeof value);
  if (!std::is_integral_v<T> || !is_normalised) return value;
  return std::max(-1.0, static_cast<double>(value) / std::numeric_limits<T>::max());
}

/// Null for a type that glTF does not have.
double (*reader_of(int component))(const unsigned char*, bool) {
  switch (component) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return number_at<std::int8_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return number_at<std::uint8_t>;
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return number_at<std::int16_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return number_at<std::uint16_t>;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return number_at<std::uint32_t>;
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
      return number_at<float>;
    default:
      return nullptr;
  }
}

}  // namespace

Result<GltfDocument> GltfDocument::open(const fs::path& file) {
  Result<std::string> bytes = read_text(file);
  BERM_TRY(bytes);
  // A glb's fourth number is the length of its JSON, which follows the fifth.
  const auto header =
      ByteReader(std::as_bytes(std::span(*bytes))).get<std::array<std::uint32_t, 5>>();
  const bool is_binary = bytes->starts_with("glTF") && bytes->size() > sizeof header;
  BERM_TRY(require_usable(is_binary ? std::string_view(*bytes).substr(sizeof header, header[3])
                                    : *bytes));
  const auto size = static_cast<unsigned>(bytes->size());
  // tinygltf lets the last chunk run this far past the end.
  bytes->append(8, '\0');

  std::error_code ignored;
  ModelFolder folder{fs::weakly_canonical(fs::absolute(file, ignored).parent_path(), ignored)};
  tinygltf::TinyGLTF loader;
  loader.SetFsCallbacks(folder.callbacks());
  loader.SetImageLoader(keep_encoded, nullptr);
  GltfDocument document;
  std::string error;
  std::string warning;
  const bool is_read =
      is_binary
          ? loader.LoadBinaryFromMemory(&document.model_, &error, &warning,
                                        reinterpret_cast<const unsigned char*>(bytes->data()), size)
          : loader.LoadASCIIFromString(&document.model_, &error, &warning, bytes->data(), size, "");
  BERM_TRY(folder.status);
  if (is_read) return document;
  return fail(ErrorCode::damaged, "is damaged or cut short: {}",
              quote(error.substr(0, error.find('\n'))));
}

Result<std::span<const unsigned char>> GltfDocument::bytes_of(int view) const {
  const auto own = item(model_.bufferViews, view, "buffer view");
  BERM_TRY(own);
  const auto buffer = item(model_.buffers, (*own)->buffer, "buffer");
  BERM_TRY(buffer);
  const std::span bytes((*buffer)->data);
  if ((*own)->byteOffset > bytes.size() || (*own)->byteLength > bytes.size() - (*own)->byteOffset)
    return fail(ErrorCode::damaged, "is damaged: buffer view {} runs past its buffer", view);
  return bytes.subspan((*own)->byteOffset, (*own)->byteLength);
}

Result<std::size_t> GltfDocument::count_of(int accessor) const {
  const auto own = item(model_.accessors, accessor, "accessor");
  BERM_TRY(own);
  return std::min((*own)->count, max_model_bytes);
}

Result<std::vector<double>> GltfDocument::numbers(int accessor, int width) const {
  const auto found = item(model_.accessors, accessor, "accessor");
  BERM_TRY(found);
  const tinygltf::Accessor& own = **found;
  if (own.sparse.isSparse) return fail("has sparse vertices; export it without them");
  const auto bytes = bytes_of(own.bufferView);
  BERM_TRY(bytes);
  const auto read = reader_of(own.componentType);
  const int stride = own.ByteStride(model_.bufferViews[own.bufferView]);
  const std::size_t size = tinygltf::GetComponentSizeInBytes(own.componentType);
  if (read == nullptr || stride <= 0 || tinygltf::GetNumComponentsInType(own.type) < width ||
      std::max(own.count, own.byteOffset) > bytes->size() ||
      (own.count > 0 && own.byteOffset + (own.count - 1) * stride + width * size > bytes->size())) {
    return fail(ErrorCode::damaged, "is damaged: accessor {} does not fit its buffer view",
                accessor);
  }
  std::vector<double> values(own.count * width);
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] =
        read(&(*bytes)[own.byteOffset + i / width * stride + i % width * size], own.normalized);
  }
  return values;
}

Result<RgbaImage> GltfDocument::image(int index) const {
  const auto own = item(model_.images, index, "image");
  BERM_TRY(own);
  const auto bytes =
      (*own)->bufferView >= 0 ? bytes_of((*own)->bufferView) : std::span((*own)->image);
  BERM_TRY(bytes);
  Result<RgbaImage> image = image_in(*bytes);
  if (image) return image;
  const std::string& name = (*own)->uri.empty() ? (*own)->name : (*own)->uri;
  return within(name.empty() ? fmt::format("image {}", index) : "image " + quote(name),
                image.error());
}

}  // namespace berm

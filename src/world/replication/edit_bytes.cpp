// Edits are written by their types alone, member by member, so a new edit or member needs no code
// here. Each struct starts with its count of members: one from an older Berm has fewer, and the
// rest keep their defaults. docs/format-messages.md gives the layout.

#include <utility>

#include <berm/multiplayer.hpp>

#include "base/members.hpp"
#include "base/try.hpp"
#include "store/zstd.hpp"
#include "world/replication/message.hpp"

namespace berm {
namespace {

// The last enumerator of each kind that an edit holds.
constexpr auto last_of(GroundClass /*tag*/) { return GroundClass::fill; }
constexpr auto last_of(Span::Kind /*tag*/) { return Span::Kind::bridge; }
constexpr auto last_of(Corridor::Running /*tag*/) { return Corridor::Running::none; }
constexpr auto last_of(Noise::Shape /*tag*/) { return Noise::Shape::billow; }
constexpr auto last_of(Noise::Basis /*tag*/) { return Noise::Basis::cellular; }
constexpr auto last_of(InstanceType::Kind /*tag*/) { return InstanceType::Kind::actor; }
constexpr auto last_of(InstanceType::Mode /*tag*/) { return InstanceType::Mode::fixed; }
constexpr auto last_of(InstanceType::Model /*tag*/) { return InstanceType::Model::post; }
constexpr auto last_of(BlockType::Shape /*tag*/) { return BlockType::Shape::tip; }
constexpr auto last_of(Opacity /*tag*/) { return Opacity::blended; }

template <class T>
concept Whole = std::is_integral_v<T> || std::is_enum_v<T>;
template <class T>
concept PlainStruct = std::is_aggregate_v<T> && !std::ranges::range<T>;

struct EditWriter {
  void put(double value) { out.put(value); }
  void put(float value) { out.put(value); }
  void put(const std::string& text) { out.put_text(text); }

  template <Whole T>
  void put(T value) {
    if constexpr (std::is_signed_v<T>) {
      out.put_signed(value);
    } else {
      out.put_count(static_cast<std::uint64_t>(value));
    }
  }

  template <class T>
  void put(const std::optional<T>& value) {
    put(value.has_value());
    if (value) put(*value);
  }

  template <class T, std::size_t size>
  void put(const std::array<T, size>& items) {
    for (const T& item : items) put(item);
  }

  template <class T>
  void put(std::span<const T> items) {
    put(items.size());
    for (const T& item : items) put(item);
  }

  template <class T>
  void put(const std::vector<T>& items) {
    put(std::span(items));
  }

  template <class... T>
  void put(const std::variant<T...>& value) {
    put(value.index());
    std::visit([this](const auto& held) { this->put(held); }, value);
  }

  template <PlainStruct T>
  void put(const T& value) {
    put(member_count<T>());
    std::apply([this](const auto&... members) { (this->put(members), ...); }, members_of(value));
  }

  ByteWriter out;
};

class EditReader {
 public:
  EditReader(std::span<const std::byte> bytes, std::size_t max_bytes)
      : in_(bytes), room_(max_bytes) {}

  bool is_complete() const { return in_.complete(); }
  bool is_newer() const { return is_newer_; }
  bool is_too_large() const { return is_too_large_; }

  void get(double& value) { value = in_.get<double>(); }
  void get(float& value) { value = in_.get<float>(); }
  void get(bool& value) { value = choice(1) != 0; }

  void get(std::string& text) {
    text = in_.get_text();
    take_room(text.size(), 1);
  }

  template <Whole T>
  void get(T& value) {
    if constexpr (std::is_enum_v<T>) {
      value = static_cast<T>(choice(static_cast<std::size_t>(last_of(value))));
    } else if constexpr (std::is_signed_v<T>) {
      narrow(in_.get_signed(), value);
    } else {
      narrow(in_.get_count(), value);
    }
  }

  template <class T>
  void get(std::optional<T>& value) {
    value.reset();
    if (choice(1) != 0) get(value.emplace(T{}));
  }

  template <class T, std::size_t size>
  void get(std::array<T, size>& items) {
    for (T& item : items) get(item);
  }

  template <class T>
  void get(std::vector<T>& items) {
    items.resize(take_room(in_.get_size(), sizeof(T)));
    for (T& item : items) get(item);
  }

  template <class... T>
  void get(std::variant<T...>& value) {
    std::size_t index = choice(sizeof...(T) - 1);
    ((index-- == 0 ? get(value.template emplace<T>()) : void()), ...);
  }

  template <PlainStruct T>
  void get(T& value) {
    const std::size_t count = choice(member_count<T>());
    std::size_t index = 0;
    std::apply([&](auto&... members) { ((index++ < count ? this->get(members) : void()), ...); },
               members_of(value));
  }

 private:
  /// From 0 to `last`. A later Berm may have more.
  std::size_t choice(std::size_t last) {
    const std::uint64_t number = in_.get_count();
    if (number <= last) return static_cast<std::size_t>(number);
    is_newer_ = true;
    in_.reject();
    return 0;
  }

  template <class Wide, class T>
  void narrow(Wide number, T& value) {
    if (!std::in_range<T>(number)) in_.reject();
    value = static_cast<T>(number);
  }

  /// Gives the count, or 0 if there is no room.
  std::size_t take_room(std::size_t count, std::size_t bytes_each) {
    if (count > room_ / bytes_each) {
      is_too_large_ = true;
      in_.reject();
      return 0;
    }
    room_ -= count * bytes_each;
    return count;
  }

  ByteReader in_;
  std::size_t room_;
  bool is_newer_ = false;
  bool is_too_large_ = false;
};

}  // namespace

std::vector<std::byte> encode_edits(std::span<const Edit> edits) {
  EditWriter writer;
  writer.put(edits);
  ByteWriter body;
  body.put_count(writer.out.bytes().size());
  body.put_raw(Zstd().compress(writer.out.bytes()));
  return seal(MessageKind::edits, body.bytes());
}

Result<std::vector<Edit>> decode_edits(std::span<const std::byte> bytes, std::size_t max_bytes) {
  const Result<std::span<const std::byte>> body = unseal(MessageKind::edits, bytes);
  BERM_TRY(body);
  const Error too_large = fail(
      ErrorCode::limit, "the edits take more than {} bytes; send fewer, or allow more", max_bytes);
  ByteReader in(*body);
  const std::uint64_t size = in.get_count();
  if (size > max_bytes) return too_large;
  const std::optional<Bytes> plain =
      Zstd().decompress(in.take_rest(), static_cast<std::size_t>(size));
  EditReader reader(plain ? *plain : std::span<const std::byte>(), max_bytes);
  std::vector<Edit> edits;
  reader.get(edits);
  if (reader.is_complete()) return edits;
  if (reader.is_too_large()) return too_large;
  if (!reader.is_newer()) return fail(ErrorCode::damaged, "the list of edits is malformed");
  return fail(ErrorCode::newer_version,
              "the edits have something that this version of Berm lacks; use a newer one");
}

}  // namespace berm

#include "store/format_1.hpp"

#include "base/try.hpp"
#include "store/content.hpp"

namespace berm {

Result<std::vector<Record>> sections_of_format_1(const Record& content) {
  RecordReader in(content);
  std::vector<Record> sections;
  RecordWriter out;
  const auto end_section = [&](std::uint64_t links) {
    for (; links > 0 && !in.failed(); --links) out.link(in.get_link());
    sections.push_back(std::exchange(out, {}).take_record());
  };
  const auto copy_texts = [&](std::size_t count) {
    for (; count > 0; --count) out.put_bytes(in.get_bytes());
  };
  const auto copy_size = [&](std::size_t size) {
    out.put_count(size);
    return size;
  };

  // The grid, the coordinate system and the base; the paint layers; and the catalogue.
  out.put_raw(in.take(3 * sizeof(double)));
  copy_texts(1);
  end_section(1);
  copy_texts(copy_size(in.get_size()));
  end_section(0);
  end_section(1);
  // The features, and the water.
  for (const std::uint64_t count : {in.get_count(), in.get_count()}) {
    out.put(std::uint8_t{0});
    end_section(count);
  }
  const std::size_t record_maps = copy_size(in.get_size());
  for (std::size_t left = record_maps; left > 0; --left) RecordMapKey::read(in).write(out);
  end_section(record_maps);
  while (!in.at_end()) ChannelKey::read(in).write(out);
  end_section(in.links_left());

  if (in.failed()) return malformed("world", hash_of(content));
  return sections;
}

}  // namespace berm

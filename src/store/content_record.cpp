#include "store/content_record.hpp"

#include "store/format_1.hpp"
#include "store/parts/part.hpp"

namespace berm {
namespace {

/// A record of format 1 starts with the origin's x, and no origin is this NaN.
constexpr std::uint64_t sectioned = UINT64_MAX;

}  // namespace

Result<Hash> save_content(const Content& content, Archive& archive) {
  RecordWriter whole;
  whole.put(sectioned);
  for (const Part* part : all_parts()) {
    RecordWriter out;
    BERM_TRY(part->save(content, archive, out));
    const Record section = out.take_record();
    whole.put_count(section.links.size());
    for (const Hash& link : section.links) whole.link(link);
    whole.put_bytes(section.payload);
  }
  return archive.put(whole.take_record());
}

Result<std::vector<Record>> sections_of(const Archive& archive, const Hash& hash) {
  const Result<Record> record = archive.record(hash);
  BERM_TRY(record);
  RecordReader in(*record);
  if (in.get<std::uint64_t>() != sectioned) return sections_of_format_1(*record);
  std::vector<Record> sections;
  while (!in.at_end()) {
    Record& section = sections.emplace_back();
    for (std::uint64_t left = in.get_count(); left > 0 && !in.failed(); --left)
      section.links.push_back(in.get_link());
    const std::span<const std::byte> payload = in.get_bytes();
    section.payload.assign(payload.begin(), payload.end());
  }
  if (in.failed() || in.links_left() > 0 || sections.empty()) return malformed("world", hash);
  if (sections.size() <= all_parts().size()) return sections;
  return fail(ErrorCode::newer_version,
              "it stores a kind of thing that this version of Berm lacks; use a newer one");
}

Result<Content> load_content(const std::shared_ptr<const Archive>& archive, const Hash& hash,
                             Content blank) {
  const Result<std::vector<Record>> sections = sections_of(*archive, hash);
  BERM_TRY(sections);
  for (std::size_t index = 0; index < sections->size(); ++index)
    BERM_TRY(all_parts()[index]->load((*sections)[index], archive, blank));
  return blank;
}

}  // namespace berm

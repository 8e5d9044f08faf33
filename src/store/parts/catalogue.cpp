// The types of instances and blocks. They are one record, which travels whole.

#include "store/parts/part.hpp"

namespace berm {
namespace {

Result<void> read_catalogue(std::span<const std::byte> payload, Content& content) {
  const auto catalogue = Catalogue::read(payload);
  BERM_TRY(catalogue);
  content.catalogue = *catalogue;
  return {};
}

class CataloguePart final : public Part {
 public:
  void describe(const Content& content, RecordWriter& out) const override {
    out.link(content.catalogue->hash());
  }

  Result<void> save(const Content& content, Archive& archive, RecordWriter& out) const override {
    describe(content, out);
    BERM_TRY(archive.put(content.catalogue->record()));
    return {};
  }

  Result<void> load(const Record& section, const std::shared_ptr<const Archive>& archive,
                    Content& content) const override {
    RecordReader in(section);
    const Hash hash = in.get_link();
    BERM_TRY(require_complete(in, section));
    const Result<Record> record = archive->record(hash);
    BERM_TRY(record);
    return read_catalogue(record->payload, content);
  }

  Result<bool> write_difference(const Comparison& comparison, bool /*reversible*/,
                                const Packing& /*packing*/, ByteWriter& out) const override {
    const bool differs = comparison.before.catalogue->hash() != comparison.after.catalogue->hash();
    for (const Content* content : {&comparison.before, &comparison.after})
      out.put_bytes(differs ? content->catalogue->record().payload : Bytes());
    return differs;
  }

  Result<void> follow_difference(ByteReader& in, Direction direction, const Packing& /*packing*/,
                                 Content& content) const override {
    const auto payload = read_target(direction, [&] { return in.get_bytes(); });
    if (!payload.empty() && !read_catalogue(payload, content)) return unsound_difference();
    return {};
  }

  Result<void> write_overview(const Content& source, ByteWriter& out) const override {
    out.put_bytes(source.catalogue->record().payload);
    return {};
  }

  Result<Mending::Next> take_overview(ByteReader& in, Content& mended) const override {
    BERM_TRY(read_catalogue(in.get_bytes(), mended));
    return nullptr;
  }
};

}  // namespace

const Part& catalogue_part() {
  static const CataloguePart part;
  return part;
}

}  // namespace berm

// The names of the paint layers. They are few, so they always travel whole.

#include "store/parts/part.hpp"

namespace berm {
namespace {

void write_layer_names(const Content& content, ByteWriter& out) {
  out.put_count(content.paint_layers.size());
  for (const std::string& name : content.paint_layers) out.put_text(name);
}

std::vector<std::string> read_layer_names(ByteReader& in) {
  const std::size_t count = in.get_size();
  if (count == 0 || count > max_paint_layers) in.reject();
  std::vector<std::string> names(in.failed() ? 0 : count);
  for (std::string& name : names) name = in.get_text();
  return names;
}

class PaintLayersPart final : public Part {
 public:
  void describe(const Content& content, RecordWriter& out) const override {
    write_layer_names(content, out);
  }

  Result<void> save(const Content& content, Archive& /*archive*/,
                    RecordWriter& out) const override {
    write_layer_names(content, out);
    return {};
  }

  Result<void> load(const Record& section, const std::shared_ptr<const Archive>& /*archive*/,
                    Content& content) const override {
    RecordReader in(section);
    content.paint_layers = read_layer_names(in);
    return require_complete(in, section);
  }

  Result<void> compare(Comparison& comparison, const Executor& /*executor*/,
                       Zstd* /*zstd*/) const override {
    if (comparison.before.paint_layers == comparison.after.paint_layers) return {};
    comparison.entries.push_back(
        {.cause = Cause::sculpt, .bits = changed::paint, .area = whole_area(comparison.after)});
    return {};
  }

  Result<bool> write_difference(const Comparison& comparison, bool /*reversible*/,
                                const Packing& /*packing*/, ByteWriter& out) const override {
    write_layer_names(comparison.before, out);
    write_layer_names(comparison.after, out);
    return comparison.before.paint_layers != comparison.after.paint_layers;
  }

  Result<void> follow_difference(ByteReader& in, Direction direction, const Packing& /*packing*/,
                                 Content& content) const override {
    content.paint_layers = read_target(direction, [&] { return read_layer_names(in); });
    return {};
  }

  Result<void> write_overview(const Content& source, ByteWriter& out) const override {
    write_layer_names(source, out);
    return {};
  }

  Result<Mending::Next> take_overview(ByteReader& in, Content& mended) const override {
    mended.paint_layers = read_layer_names(in);
    return nullptr;
  }
};

}  // namespace

const Part& paint_layers_part() {
  static const PaintLayersPart part;
  return part;
}

}  // namespace berm

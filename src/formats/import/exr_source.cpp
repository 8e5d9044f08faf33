#include <algorithm>
#include <exception>

#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>

#include "base/try.hpp"
#include "formats/choice.hpp"
#include "formats/import/source.hpp"

namespace berm {
namespace {

constexpr Question which_channel{"channel", "give --select"};

/// Lets OpenEXR read a file that may be inside an archive.
class ExrStream final : public Imf::IStream {
 public:
  explicit ExrStream(OpenFile file) : Imf::IStream(""), file_(std::move(file)) {}

  bool read(char* bytes, int count) override {
    if (!file_.read(at_, bytes, count)) throw Iex::InputExc("it ends early");
    at_ += count;
    return at_ < file_.size;
  }
  std::uint64_t tellg() override { return at_; }
  void seekg(std::uint64_t position) override { at_ = static_cast<std::int64_t>(position); }

 private:
  OpenFile file_;
  std::int64_t at_ = 0;
};

/// OpenEXR fails by throwing.
template <class Work>
auto catching_exr(const Work& work) -> decltype(work()) {
  try {
    return work();
  } catch (const std::exception& error) {
    return fail(ErrorCode::damaged, "cannot be read as OpenEXR: it is cut short or damaged ({})",
                error.what());
  }
}

class ExrReader {
 public:
  explicit ExrReader(const OpenFile& file) : stream_(file), image_(stream_, 0) {}

  const Imath::Box2i& box() const { return image_.header().dataWindow(); }
  double columns() const { return 1.0 + box().max.x - box().min.x; }
  double rows() const { return 1.0 + box().max.y - box().min.y; }

  /// Tools write a height as Y, as R alone, or as the same value in R, G and B.
  Result<void> choose_channel(const std::string& select) {
    const Imf::ChannelList& channels = image_.header().channels();
    for (auto channel = channels.begin(); channel != channels.end(); ++channel)
      choices_.push_back({channel.name()});
    if (choices_.empty()) return fail(ErrorCode::damaged, "has no channels");
    for (const Choice& choice : choices_) {
      if (choice.name != "A") names_.push_back(choice.name);
    }
    const auto is_colour = [](const std::string& name) {
      return name == "R" || name == "G" || name == "B";
    };
    std::ranges::reverse(names_);  // They come in the order of the alphabet, and R is to be first.
    if (select.empty() && !names_.empty() &&
        (names_.size() == 1 || std::ranges::all_of(names_, is_colour)))
      return {};
    const Result<std::size_t> chosen = choose(choices_, select, which_channel);
    BERM_TRY(chosen);
    names_ = {choices_[*chosen].name};
    return {};
  }

  Result<void> read(const Pixels& pixels, std::span<double> out) {
    if (shared(pixels, band_).size() < pixels.size()) BERM_TRY(load(pixels.row, pixels.height));
    for (int y = pixels.row; y < pixels.row + pixels.height; ++y) {
      std::copy_n(&values_[band_.index(pixels.column, y)], pixels.width,
                  &out[pixels.index(pixels.column, y)]);
    }
    return {};
  }

 private:
  /// Rows are decoded whole, so they are kept for the windows beside this one.
  Result<void> load(int row, int height) {
    const Pixels band{0, row, static_cast<int>(columns()), height};
    const Imath::V2i corner(box().min.x, box().min.y + row);
    band_ = {};
    values_.resize(band.size() * names_.size());
    Imf::FrameBuffer frame;
    for (std::size_t i = 0; i < names_.size(); ++i) {
      frame.insert(names_[i], Imf::Slice::Make(Imf::FLOAT, &values_[i * band.size()], corner,
                                               band.width, band.height));
    }
    image_.setFrameBuffer(frame);
    image_.readPixels(corner.y, corner.y + height - 1);
    for (std::size_t i = band.size(); i < values_.size(); ++i) {
      if (std::abs(values_[i]) > 0 && values_[i] != values_[i % band.size()])
        return ask_which(choices_, "", which_channel);
    }
    band_ = band;
    return {};
  }

  ExrStream stream_;
  Imf::InputFile image_;
  std::vector<Choice> choices_;
  /// The channel of heights, and then those that must be the same or zero.
  std::vector<std::string> names_;
  Pixels band_;
  std::vector<float> values_;
};

}  // namespace

Result<StoredRaster> open_exr(const LocalFile& file, const ImportSettings& settings,
                              const Log& /*log*/) {
  const Result<OpenFile> bytes = open_bytes(file.gdal_path);
  BERM_TRY(bytes);
  return catching_exr([&]() -> Result<StoredRaster> {
    const auto reader = std::make_shared<ExrReader>(*bytes);
    BERM_TRY(require_size(reader->columns(), reader->rows()));
    BERM_TRY(reader->choose_channel(settings.select));
    return StoredRaster{{static_cast<int>(reader->columns()), static_cast<int>(reader->rows()),
                         [reader](const Pixels& pixels, std::span<double> out) {
                           return catching_exr([&] { return reader->read(pixels, out); });
                         }},
                        true};
  });
}

}  // namespace berm

// SQLite finds a row by going down a tree of pages, and an index's pages lie all over the file. So
// once the end of a file is lost, it finds hardly any of the rows that are left. This goes through
// the pages instead, and reads the rows of each that looks like a table's leaf, as "Database File
// Format" in SQLite's documentation lays them out. A blob is known by the hash of its content, so
// it needs no index, and a stale or a false row does no harm.

#include "store/recovery.hpp"

#include <algorithm>
#include <bit>

#include "base/parallel.hpp"
#include "store/plane_codec.hpp"
#include "store/raw_file.hpp"

namespace berm {
namespace {

/// Takes bytes from the front of some. Past their end it gives zeros.
struct PageCursor {
  std::string_view rest;

  std::string_view take(std::uint64_t count) {
    const std::string_view taken = rest.substr(0, std::min<std::uint64_t>(count, rest.size()));
    rest.remove_prefix(taken.size());
    return taken;
  }

  std::uint64_t big_endian(int bytes) {
    std::uint64_t number = 0;
    for (const char byte : take(bytes)) number = number << 8U | static_cast<unsigned char>(byte);
    return number;
  }

  /// Seven bits a byte, the highest first.
  std::uint64_t varint() {
    std::uint64_t number = 0;
    for (int bytes = 0; bytes < 8; ++bytes) {
      const std::uint64_t byte = big_endian(1);
      number = number << 7U | (byte & 0x7FU);
      if (byte < 0x80) return number;
    }
    return number << 8U | big_endian(1);
  }
};

/// A row's columns, with nothing for a null. It is empty if any is neither that nor a whole blob.
std::vector<std::optional<std::span<const std::byte>>> columns_of(std::string_view row) {
  PageCursor header{row};
  PageCursor values{row};
  const std::size_t header_bytes = values.take(header.varint()).size();
  std::vector<std::optional<std::span<const std::byte>>> columns;
  while (row.size() - header.rest.size() < header_bytes && columns.size() <= 3) {
    const std::uint64_t type = header.varint();
    if (type == 0) {
      columns.emplace_back();
    } else if (type >= 12 && type % 2 == 0 && (type - 12) / 2 <= values.rest.size()) {
      columns.emplace_back(std::as_bytes(std::span(values.take((type - 12) / 2))));
    } else {
      return {};
    }
  }
  return columns;
}

class PageScanner {
 public:
  PageScanner(RawFile file, std::shared_ptr<BlobFile> blobs)
      : file_(std::move(file)), found_{std::move(blobs)} {
    const std::uint64_t stated = PageCursor{file_.read(16, 2)}.big_endian(2);
    if (stated >= 512 && std::has_single_bit(stated)) page_bytes_ = stated;
  }

  Result<Recovered> run(const Progress& progress) {
    const std::uint64_t pages = (file_bytes_ + page_bytes_ - 1) / page_bytes_;
    overflow_allowance_ = 8 * pages;
    // The first page has the schema.
    for (std::uint64_t number = 2; number <= pages; ++number) {
      BERM_TRY(report(progress, static_cast<double>(number) / static_cast<double>(pages + 1)));
      BERM_TRY(scan(page(number)));
    }
    std::ranges::sort(branches_, std::greater());
    for (const auto& [row, hash] : branches_) found_.branches.push_back(hash);
    return std::move(found_);
  }

 private:
  std::string page(std::uint64_t number) const {
    return file_.read(static_cast<std::int64_t>((number - 1) * page_bytes_),
                      static_cast<std::int64_t>(page_bytes_));
  }

  Result<void> scan(std::string_view bytes) {
    constexpr std::uint64_t leaf_of_table = 13;
    PageCursor header{bytes};
    if (header.big_endian(1) != leaf_of_table) return {};
    header.take(2);
    const std::uint64_t cells = header.big_endian(2);
    header.take(3);
    for (std::uint64_t index = 0; index < cells && !header.rest.empty(); ++index) {
      PageCursor cell{bytes};
      cell.take(header.big_endian(2));
      const std::uint64_t size = cell.varint();
      const std::uint64_t row = cell.varint();
      if (size <= file_bytes_) BERM_TRY(keep(row, payload_of(cell, size)));
    }
    return {};
  }

  /// What does not fit in a row's own page is in a chain of others.
  std::string payload_of(PageCursor cell, std::uint64_t size) {
    const std::uint64_t most_here = page_bytes_ - 35;
    if (size <= most_here) return std::string(cell.take(size));
    const std::uint64_t least_here = (page_bytes_ - 12) * 32 / 255 - 23;
    const std::uint64_t spare = least_here + (size - least_here) % (page_bytes_ - 4);
    std::string payload(cell.take(spare <= most_here ? spare : least_here));
    for (std::uint64_t next = cell.big_endian(4);
         next != 0 && payload.size() < size && overflow_allowance_ > 0; --overflow_allowance_) {
      const std::string bytes = page(next);
      PageCursor overflow{bytes};
      next = overflow.big_endian(4);
      payload += overflow.take(size - payload.size());
    }
    return payload;
  }

  /// A row of `root` is null and a hash. One of `body` is null, its links and its data.
  Result<void> keep(std::uint64_t row, std::string_view payload) {
    const auto columns = columns_of(payload);
    if (columns.size() < 2 || columns.size() > 3) return {};
    const auto last = columns.back().value_or(std::span<const std::byte>());
    if (columns.size() == 2) {
      if (!found_.root && last.size() == sizeof(Hash)) found_.root = ByteReader(last).get<Hash>();
      return {};
    }
    StoredBlob blob{.data = Bytes(last.begin(), last.end())};
    const auto& links = columns[1];
    if (!links) {
      if (!decode_plane(blob.data, zstd_, *plane_)) return {};
      return found_.blobs->put(hash_of(*plane_), blob);
    }
    const std::optional<Bytes> content = zstd_.decompress(blob.data, max_record_bytes);
    if (!content) return {};
    const Hash hash = hash_of_record(blob.links.emplace(hashes_in(*links)), *content);
    if (links->size() >= 2 * sizeof(Hash)) branches_.emplace_back(row, hash);
    return found_.blobs->put(hash, blob);
  }

  RawFile file_;
  std::uint64_t file_bytes_ = file_.size();
  /// Berm's own, unless the header says otherwise.
  std::uint64_t page_bytes_ = 1024;
  /// How many more pages of chains to read. Damage may make the chains loop.
  std::uint64_t overflow_allowance_ = 0;
  Zstd zstd_;
  std::unique_ptr<Plane> plane_ = std::make_unique<Plane>();
  std::vector<std::pair<std::uint64_t, Hash>> branches_;
  Recovered found_;
};

}  // namespace

Result<Recovered> recover_blobs(const std::filesystem::path& path, const Progress& progress) {
  Result<RawFile> file = RawFile::open(path);
  BERM_TRY(file);
  const auto blobs = BlobFile::temporary();
  BERM_TRY(blobs);
  return PageScanner(std::move(*file), *blobs).run(progress);
}

}  // namespace berm

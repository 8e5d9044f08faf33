#pragma once

#include <memory>
#include <vector>

#include "store/content.hpp"

/// A content in a file: one record with a section for each part. docs/format.md gives the layout.

namespace berm {

/// Puts the records that the archive lacks, but no planes or tile records, and gives the hash of
/// the content's own. That is not the world's hash, since it also covers the indexes.
Result<Hash> save_content(const Content& content, Archive& archive);

/// In the order of the table of parts. The last parts have none if they are newer than the file.
Result<std::vector<Record>> sections_of(const Archive& archive, const Hash& hash);

/// It reads no more than the tops of the maps and stacks. `blank` has its pool and its kinds.
Result<Content> load_content(const std::shared_ptr<const Archive>& archive, const Hash& hash,
                             Content blank);

}  // namespace berm

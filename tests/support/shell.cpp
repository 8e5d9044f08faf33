#include <cstdlib>

#include <fmt/core.h>
#include <sys/wait.h>

#include "support/support.hpp"

namespace berm::test {

Outcome run(const Scratch& folder, const std::string& command, std::string_view input) {
  const Scratch streams;
  streams.write("in", input);
  const std::string line =
      fmt::format("cd '{0}' && PATH='{1}':$PATH && ({2}) <'{3}/in' >'{3}/out' 2>'{3}/err'",
                  folder.path().string(), BERM_BIN, command, streams.path().string());
  // NOLINTNEXTLINE(concurrency-mt-unsafe, bugprone-command-processor): tests have one thread.
  const int status = std::system(line.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(streams / "out"),
          read_file(streams / "err")};
}

}  // namespace berm::test

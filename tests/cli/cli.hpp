#pragma once

#include <algorithm>
#include <sstream>

#include <nlohmann/json.hpp>

#include "support/support.hpp"

namespace berm::test {

using Json = nlohmann::json;

/// A folder with w.berm: flat ground at 10 m, with a cutting.
class Cli : public testing::Test {
 protected:
  void SetUp() override {
    folder.write("cutting.json",
                 R"({"op": "corridor", "name": "line", "points": [[0, 0, 4], [200, 0, 4]]})");
    succeed("berm new w.berm --preset flat --height 10 && berm apply w.berm cutting.json");
  }

  std::string succeed(const std::string& command, std::string_view input = "") {
    const Outcome outcome = run(folder, command, input);
    EXPECT_EQ(outcome.status, 0) << command << '\n' << outcome.err;
    return outcome.out;
  }

  std::vector<Json> json_lines(const std::string& command, std::string_view input = "") {
    std::istringstream out(succeed(command + " --json", input));
    std::vector<Json> lines;
    for (std::string line; std::getline(out, line);) lines.push_back(Json::parse(line));
    return lines;
  }

  /// Also checks that the failure is one line, and that it changes no file.
  std::string failure(int status, const std::string& command, std::string_view input = "") {
    const std::pair before(folder.files(), read_file(folder / "w.berm"));
    const Outcome outcome = run(folder, command, input);
    EXPECT_EQ(outcome.status, status) << command;
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
    EXPECT_TRUE(std::pair(folder.files(), read_file(folder / "w.berm")) == before) << command;
    return outcome.err;
  }

  Scratch folder;
};

}  // namespace berm::test

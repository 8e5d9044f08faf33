#include "editor/tools/stock.hpp"

#include <algorithm>

namespace berm::editor {
namespace {

std::vector<InstanceType> types_missing_from(const Snapshot& ground) {
  using enum InstanceType::Kind;
  std::vector<InstanceType> types{{.name = "pine", .max_slope = 42, .clear_margin = 2},
                                  {.name = "beech", .max_slope = 35, .clear_margin = 2},
                                  {.name = "bush", .max_slope = 45, .clear_margin = 1},
                                  {.name = "boulder", .kind = mesh, .align = true, .max_slope = 50},
                                  {.name = "signpost", .kind = actor, .max_slope = 30}};
  std::erase_if(types, [&](const InstanceType& type) {
    return std::ranges::count(ground.instance_types(), type.name, &InstanceType::name) > 0;
  });
  return types;
}

}  // namespace

void choose_type(Form& form, std::string& type, const Snapshot& ground) {
  std::vector<std::string> names = names_in(ground.instance_types());
  std::ranges::move(names_in(types_missing_from(ground)), std::back_inserter(names));
  form.choice("Type", type, names);
}

Plan with_type(const std::string& type, Edit edit) {
  return [type, own = std::move(edit)](const Snapshot& ground) {
    std::vector<Edit> edits;
    for (const InstanceType& missing : types_missing_from(ground)) {
      if (missing.name == type) edits.emplace_back(missing);
    }
    edits.push_back(own);
    return edits;
  };
}

}  // namespace berm::editor
